"""Runs the target on a scenario, and asks whether any order of the source gives the same. No solver takes part."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, product
from typing import NamedTuple

from legality.arith.formats import Format, ones
from legality.program import Denormals, Pointer
from legality.replaying.concrete import ConcreteAccess, ConcreteRun, Inconclusive, Layout, Memory, play
from legality.replaying.doubts import is_in_doubt
from legality.replaying.orders import Orders
from legality.replaying.threads import Thread, other_thread, source_threads
from legality.serial import find_order
from legality.spec.forms.host import TAKEN_AS_GLOBAL
from legality.spec.pair import Pair
from legality.spec.preconditions import Bindings
from legality.spec.refinement import refines
from legality.spec.result import Scenario
from legality.spec.variables import scratch_variables
from legality.terms.term import FALSE, TRUE
from legality.wave import pointers
from legality.wave.wave import MAX_ITERATIONS

BUDGET = 12_000
"""Steps through the source's orders."""
SERIAL_WORK = 1 << 22
_FEW_THREADS = 4


class Simple(NamedTuple):
    """Every thread makes one RMW of one kind at one address, and returns what it found or nothing of that."""

    operation: str
    format: Format
    address: int
    operands: list[int]
    returned: list[int | None]


class Replay:
    """Its properties raise `Inconclusive` where the work runs out, or where the model does not say."""

    def __init__(
        self, pair: Pair, scenario: Scenario, deadline: float = float("inf"), iterations: int = MAX_ITERATIONS
    ) -> None:
        self.pair, self.scenario, self._deadline = pair, scenario, deadline
        self._iterations = iterations
        self.layout = Layout(pair, scenario)
        self.initial = Memory.of(scenario, self.layout)
        self.source = play(pair, pair.source, scenario, self.layout, deadline, iterations)
        self.order: tuple[int, ...] | None = None
        """Of a simple source, the lanes in an order that matched."""

    @cached_property
    def target(self) -> ConcreteRun:
        return play(self.pair, self.pair.target, self.scenario, self.layout, self._deadline, self._iterations)

    @cached_property
    def is_in_scope(self) -> bool:
        """Whether the scenario meets the preconditions, and others touch only what the source shares with them."""
        atomics = [access for access in self.source.accesses if access.event and access.event.is_atomic]
        shared = {byte for access in atomics for byte in range(access.address, access.address + access.width // 8)}
        if self._share_a_private_argument(atomics) or self._is_handed_a_local_pointer():
            return False
        # A pointer is as aligned as the source says, even where the source does not get to use it.
        touched = {self.layout.base(access.address) for access in self.source.accesses}
        if any(address % 16 for address in self.layout.bases.values() if self.layout.base(address) not in touched):
            return False
        memories = [self.initial]
        for other in sorted(self.scenario.others, key=lambda other: other.before):
            address = self.layout.address(other.location)
            reach = range(address, address + other.width // 8)
            if self.pair.options.items or pointers.window_of(address) == "private" or shared.isdisjoint(reach):
                return False
            if other.writes is not None:
                memories.append(Memory(self.initial.bytes, is_big_endian=self.layout.is_big_endian))
                memories[-1].write(address, other.width, other.writes)
        for _, launch, trace in self.source.waves if self.pair.conditions else ():
            bindings = Bindings(self.pair, launch)
            for event in (each for each in trace.events if each.is_atomic):
                bindings.add_operands(event)
                for lane, memory in product(event.lanes, memories):
                    address = event.addresses[lane].param
                    bindings.add_memory(
                        self.layout.base(address), lane, TRUE, event.types, memory.value(address, event.width).bits
                    )
            if any(fact.guard is TRUE and fact.condition is not TRUE for fact in bindings.facts(self.pair.conditions)):
                return False
        return True

    def _share_a_private_argument(self, atomics: Sequence[ConcreteAccess]) -> bool:
        """A proof of merged atomics on a generic pointer assumes that lanes do not."""
        generic = {each.name for each in self.pair.parameters if each.type == Pointer()}
        private = {x.address for x in atomics if pointers.window_of(x.address) == "private"}
        addresses = [pointers.owner(x)[0] for x in private if self.layout.base(x) in generic]
        return self.pair.lockstep and len(set(addresses)) < len(addresses)

    def _is_handed_a_local_pointer(self) -> bool:
        """Where the scope says that the host hands over none. An offset could still lead from it into global memory."""
        if not any(TAKEN_AS_GLOBAL in each.flags for each in self.pair.source.body.instructions):
            return False
        given = chain(self.scenario.memory.values(), *self.scenario.arguments.values())
        words = ((x.bits or 0) >> at & ones(64) for x in given for at in range(0, x.width - 63, 64))
        return any(pointers.window_of(word) in ("shared", "private") for word in words)

    @cached_property
    def _source_threads(self) -> tuple[list[Thread], set[int]]:
        written = self.source.written | self.target.written
        return source_threads(self.pair, self.scenario, self.layout, self.target, written, self._deadline)

    @property
    def threads(self) -> list[Thread]:
        others = other_thread(self.target)
        return [*self._source_threads[0], *([others] if others.accesses else [])]

    def orders(self, budget: int = BUDGET) -> Orders:
        work = budget + 8 * len(self.scenario.lanes)
        return Orders(self.pair, self.layout, self.initial, self._source_threads[1], work, self._deadline, self._dying)

    @cached_property
    def _dying(self) -> set[int]:
        """A kernel's shared memory dies with it. Other waves may still see what it shares atomically, unless only
        the target has that variable."""
        accesses = (*self.source.accesses, *self.target.accesses) if self.pair.source.function.kind == "kernel" else ()
        spans = [(x, range(x.address, x.address + x.width // 8)) for x in accesses]
        shared = {byte for x, span in spans if pointers.window_of(x.address) == "shared" for byte in span}
        scratch = scratch_variables(self.pair.source.function, self.pair.target.function)
        own = (x for x in self.target.accesses if self.layout.base(x.address) in scratch) if scratch else ()
        shared -= {byte for x, span in spans if not x.event or x.event.is_atomic for byte in span}
        return shared | {byte for x in own for byte in range(x.address, x.address + x.width // 8)}

    @cached_property
    def is_counterexample(self) -> bool:
        if self.source.undefined() or self.source.endless() or self._is_as_ascending() or not self.is_in_scope:
            return False
        if is_in_doubt(self):
            raise Inconclusive
        is_broken = self.target.undefined() or self.target.endless() or self.target.deadlock()
        return bool(is_broken or not self.can_match(self.threads, self.target.memory)) and not self._is_excused()

    def _is_as_ascending(self) -> bool:
        """Most scenarios end here: the target does just what the source does, lowest lane first."""
        source, target = self.source, self.target
        calls = any(event.op == "call" for run in (source, target) for *_, trace in run.waves for event in trace.events)
        if calls or self.scenario.others or target.undefined() or target.endless() or not target.is_modelled():
            return False
        returned = {item: self.pair.as_returned(values) for item, values in target.returned().items()}
        return source.memory.bytes == target.memory.bytes and source.returned() == returned

    def _is_excused(self) -> bool:
        return self.orders().can_be_excused(self.threads)

    def can_match(self, threads: Sequence[Thread], final: Memory | None) -> bool:
        simple = self.simple(threads) if final and len(threads) > _FEW_THREADS else None
        if not simple or not final:
            return self.orders().can_match(threads, final)
        operation, format, address, operands, returned = simple
        others = [x for x in final.bytes.keys() - self._dying if not address <= x < address + format.bits // 8]
        last = final.read(address, format.bits)
        if last is None or any(final.read(x, 8) != self.initial.read(x, 8) for x in others):
            return False
        found = find_order(
            operation, format, self.initial.read(address, format.bits) or 0, operands, last, returned, limit=SERIAL_WORK
        )
        if found.holds is None:
            raise Inconclusive
        self.order = found.order and tuple(
            self.scenario.lanes[index] for index in found.order if len(operands) == len(self.scenario.lanes)
        )
        return found.holds

    def simple(self, threads: Sequence[Thread]) -> Simple | None:
        """Such a source's orders are the `serial` package's job, which is exact at any width."""
        kinds, operands, returned = set(), [], list[int | None]()
        for thread in threads:
            if len(thread.accesses) != 1 or thread.bound_exceeded is not FALSE:
                return None
            access = thread.accesses[0]
            each, value = access.instruction, access.operand[0] if len(access.operand) == 1 else None
            if not (each and value and access.name and access.guard is TRUE) or value.poison is not FALSE:
                return None
            usual = each.denormals == Denormals() and "either-zero" not in each.flags
            if (
                not usual
                or self.pair.relaxations(each) & {"reassoc", "nsz", "ftz"}
                or None in (value.bits.value, access.address.value)
            ):
                return None
            kinds.add((access.name, access.types[0], access.address.param))
            operands.append(value.bits.param)
            returned.append(None)
            for shown in thread.shown:
                if shown.guard is not TRUE or shown.expected is None or any(x.poison is TRUE for x in shown.expected):
                    return None
                if (
                    shown.values == ((access.read, access.poison),)
                    and returned[-1] is None
                    and shown.types == access.types
                ):
                    returned[-1] = shown.expected[0].bits.value
                elif any(refines(*parts) is not TRUE for parts in zip(shown.types, shown.values, shown.expected)):
                    return None
        if len(kinds) != 1:
            return None
        operation, format, address = kinds.pop()
        return None if isinstance(format, Pointer) else Simple(operation, format, address, operands, returned)


def refutes(pair: Pair, scenario: Scenario, deadline: float = float("inf")) -> bool:
    try:
        return Replay(pair, scenario, deadline).is_counterexample
    except Inconclusive:
        return False
