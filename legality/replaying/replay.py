"""Runs the target on a scenario, and asks whether any order of the source gives the same. No solver takes part."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, product
from typing import NamedTuple

from legality.arith.formats import Format, ones
from legality.program import Denormals, Pointer
from legality.replaying.concrete import ConcreteAccess, ConcreteRun, Inconclusive, Layout, Memory, is_on_stack, play
from legality.replaying.orders import Orders
from legality.replaying.promises import may_break_a_promise
from legality.replaying.threads import Thread, other_thread, source_threads
from legality.serial import find_order
from legality.spec.forms.host import TAKEN_AS_GLOBAL
from legality.spec.memory_model.barriers import is_of_group
from legality.spec.pair import Pair
from legality.spec.preconditions import Bindings
from legality.spec.refinement import refines
from legality.spec.result import Scenario
from legality.spec.variables import not_comparable, scratch_variables
from legality.terms.term import FALSE, TRUE
from legality.wave import pointers
from legality.wave.executor import Prepared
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

    def _reads_a_constant(self) -> bool:
        constants = {name for name, variable in self.pair.globals.items() if variable.constant}
        return any(
            self.layout.base(access.address) in constants
            for run in (self.source, self.target)
            for access in run.accesses
        )

    @cached_property
    def is_counterexample(self) -> bool:
        if self.source.undefined() or self.source.endless() or self._is_as_ascending() or not self.is_in_scope:
            return False
        is_modelled = self.source.is_modelled() and (self.target.is_modelled() or self.target.deadlock())
        if not is_modelled or self._reads_a_constant():
            raise Inconclusive
        pair, layout = self.pair, self.layout
        if may_break_a_promise(pair, self.scenario, layout, self.source) or self._lacks_part_of_a_group():
            raise Inconclusive
        if (
            self._is_apart_on_one_side()
            or self._uses_a_global_of_one_side()
            or self._is_undefined_by_another_lanes_poison()
        ):
            raise Inconclusive
        if (
            self._reads_an_argument_in_two_ways()
            or self._returns_from_a_last_call()
            or self.target.stores_past_a_write()
        ):
            raise Inconclusive
        if _made_up(pair.source, self.source, layout) != _made_up(pair.target, self.target, layout):
            raise Inconclusive
        is_broken = self.target.undefined() or self.target.endless() or self.target.deadlock()
        return bool(is_broken or not self.can_match(self.threads, self.target.memory)) and not self._is_excused()

    def _is_apart_on_one_side(self) -> bool:
        """The source's lanes could be apart at an `activemask` too, which its threads leave out."""
        is_apart = any(key.endswith(":apart") for key in self.target.choices)
        return is_apart and any(each.op == "nvvm.activemask" for each in self.pair.source.body.instructions)

    def _uses_a_global_of_one_side(self) -> bool:
        """A pass may rename or split an internal global, or remove one that its module only loads or only stores."""
        touched = {self.layout.base(access.address) for run in (self.source, self.target) for access in run.accesses}
        return not touched.isdisjoint(not_comparable(self.pair.source.function, self.pair.target.function))

    def _is_undefined_by_another_lanes_poison(self) -> bool:
        """Other threads are taken to store no poison. Else no RMW of an `add nsw` could become a CAS loop."""
        source_stores_poison = any(value.poison is TRUE for x in self.source.accesses for value in x.written)
        return source_stores_poison and bool(self.target.undefined()) and self.target.passes_poison_between_lanes()

    def _reads_an_argument_in_two_ways(self) -> bool:
        """A scenario's words of a `byref` argument are not tied to its memory."""
        by_reference = {each.name for each in self.pair.parameters if each.byref}
        touched = {self.layout.base(access.address) for run in (self.source, self.target) for access in run.accesses}
        ops = (each.op for side in (self.pair.source, self.pair.target) for each in side.body.instructions)
        return bool(by_reference & touched) and "launch.argument" in ops

    def _returns_from_a_last_call(self) -> bool:
        """The source ends at a call before `unreachable`, so the target's call of that function may not return."""

        def callees(side: Prepared, run: ConcreteRun, *, are_last: bool) -> set[str]:
            calls = (x for *_, trace in run.waves for x in trace.events if x.op == "call" and x.lanes)
            return {
                x.name
                for x in calls
                if x.instruction.op == "call" and (id(x.instruction) in side.last_calls) == are_last
            }

        last = callees(self.pair.source, self.source, are_last=True)
        return bool(last & callees(self.pair.target, self.target, are_last=False))

    def _lacks_part_of_a_group(self) -> bool:
        """After a barrier, a kernel may rely on what work-items that the scenario leaves out have written."""
        pair, count, runs = self.pair, len(self.scenario.lanes), (self.source, self.target)
        has_barrier = [any(is_of_group(x) for *_, trace in run.waves for x in trace.events) for run in runs]
        is_whole = count % pair.groups.usual_size == 0 and not (pair.has_full_warps and count % pair.wave_size)
        if count == pair.options.items or is_whole:
            return False
        if not any(has_barrier):  # Its first work-items may still be all that a group has.
            is_staged = pair.source.function.kind == "kernel" and scratch_variables(*pair.normal)
            return bool(is_staged) and (bool(pair.groups.shape) or self.scenario.lanes[-1] >= count)
        if not has_barrier[0] and any(pointers.window_of(x.address) == "shared" for x in self.target.accesses):
            return True
        reads = [{x.address for x in run.accesses if x.event and x.event.op == "load"} for run in runs]
        return bool(pair.options.items) or (pair.source.function.kind == "kernel" and reads[0] != reads[1])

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


def _made_up(side: Prepared, run: ConcreteRun, layout: Layout) -> tuple[object, ...]:
    """What a run takes from the model's own inventions: where allocas lie, and what the launch's tables hold.

    A compiler may know better, so a counterexample needs both sides to take the same.
    """
    events = [event for *_, trace in run.waves for event in trace.events]
    passed = [event.operands[lane] for event in events if event.op == "call" for lane in event.lanes]
    stored = [access.written for access in run.accesses if not is_on_stack(access.address)]
    shown = (value.bits.value or 0 for values in (*passed, *stored, *run.returned().values()) for value in values)
    slots = [(event.instruction.result, event.operands[0]) for event in events if event.op == "alloca"]
    tables = {
        (access.address, access.width, access.event.instruction.flags, access.event.instruction.result in side.used)
        for access in run.accesses
        if access.event and access.event.access.space == "constant" and layout.base(access.address) is None
    }
    addresses = list(filter(is_on_stack, shown))
    return slots if addresses else [], addresses if len(slots) > 1 else [], tables


def refutes(pair: Pair, scenario: Scenario, deadline: float = float("inf")) -> bool:
    try:
        return Replay(pair, scenario, deadline).is_counterexample
    except Inconclusive:
        return False
