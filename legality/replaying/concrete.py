"""Runs a function on a scenario: real memory, real loops, and no solver."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from math import inf
from typing import NamedTuple

from legality.arith.formats import Int, ones
from legality.errors import InputError
from legality.program import Pointer, Scalar
from legality.program.form import CONDITIONAL
from legality.replaying.deadlock import deadlock
from legality.spec import ids
from legality.spec.pair import Pair
from legality.spec.result import Other, Scenario
from legality.terms.diagram import Diagrams
from legality.terms.term import FALSE, TRUE, Term, const
from legality.wave import pointers
from legality.wave.barriers import WAIT
from legality.wave.environment import Choice, Environment
from legality.wave.executor import Prepared, execute
from legality.wave.trace import Event, Place, Trace
from legality.wave.values import Lanes, Value, Values
from legality.wave.wave import ExecutionConfig, Launch

_STACK = pointers.WINDOWS["private"] << 32 | 1 << 31
"""Allocas start here."""
_BUFFER_SHIFT, _PAGE = 72, 4096


class Inconclusive(Exception):
    """The replay cannot tell whether the scenario is a counterexample."""


class _Waiting(Exception):
    """A wave has come to a barrier that the others have yet to reach."""


def is_on_stack(location: int) -> bool:
    return _STACK <= pointers.owner(location)[0] < _STACK + (1 << 31)


def are_near(address: int, base: int) -> bool:
    """Whether they count as one object."""
    return abs(address - base) < 1 << (23 if pointers.window_of(address) else 39)


def choice_key(line: int, kind: str, about: Sequence[int]) -> str:
    """The key of a free choice on the operands `about`. With no operands, it covers every such choice on that line."""
    return ":".join([str(line), kind, *(f"{value:#x}" for value in sorted(about))])


def launches(pair: Pair, scenario: Scenario, deadline: float) -> Iterator[tuple[int, Launch]]:
    """Each wave, with the number of its first work-item."""
    size, place = scenario.wave_size, {item: index for index, item in enumerate(scenario.lanes)}
    shape = ids.checked(tuple(scenario.inputs.get(name, 0) for name in ids.SHAPE_INPUTS))
    for first in sorted({item - item % size for item in scenario.lanes}):

        def input(name: str, width: int, lane: int, first: int = first) -> Term:
            item = first + max(lane, 0)
            if name.startswith("%"):
                index = place.get(item) if lane >= 0 else 0
                return const(width, 0 if index is None else scenario.arguments[name[1:]][index].bits or 0)
            common = scenario.inputs.get(name, ids.usual_input(name, item, pair.groups.usual_size))
            return const(width, common if lane < 0 else scenario.inputs.get(f"{name}@{item}", common))

        width = size if pair.lockstep else min(size, scenario.lanes[-1] + 1)
        active = tuple(const(1, first + lane in place) for lane in range(width))
        yield first, pair.launch(active, input, deadline, shape)


class Layout:
    """Names addresses after the nearest pointer argument or global. `q@1` is work-item 1's private `q`."""

    def __init__(self, pair: Pair, scenario: Scenario) -> None:
        self._launches = list(launches(pair, scenario, inf))
        first, launch = self._launches[0]
        family = pair.source.function.machine.family
        self.is_big_endian = pair.source.function.machine.is_big_endian
        self.bases: dict[str, int] = {
            name: pointers.flat(each.type.space, launch.address(each), family).param
            for name, each in pair.globals.items()
        }
        for parameter, register in zip(pair.parameters, launch.arguments):
            if isinstance(parameter.type, Pointer):
                address = pointers.flat(parameter.type.space, register.bits[scenario.lanes[0] - first], family).param
                self.bases[parameter.name] = address << _BUFFER_SHIFT * (parameter.type.space == "buffer")

    def launches(self, deadline: float) -> list[tuple[int, Launch]]:
        return [(first, replace(launch, deadline=deadline)) for first, launch in self._launches]

    def base(self, address: int) -> str | None:
        return next((name for name, base in self.bases.items() if are_near(pointers.owner(address)[0], base)), None)

    def overlapping(self) -> list[tuple[str, str]]:
        return [(a, b) for a, b in combinations(self.bases, 2) if are_near(self.bases[a], self.bases[b])]

    def name(self, address: int) -> str:
        base, (address, item) = self.base(address), pointers.owner(address)
        name = f"{address:#x}" if base is None else f"{base}{address - self.bases[base]:+}".removesuffix("+0")
        return f"{name}@{item}" if item else name

    def address(self, name: str) -> int:
        if name not in self.bases and (owned := re.fullmatch(r"(?s)(.+)@(\d{1,9})", name)):
            return pointers.own(const(64, self._address(owned[1])), int(owned[2])).param  # type: ignore[no-any-return]
        return self._address(name)

    def _address(self, name: str) -> int:
        base, offset = (name, "") if name in self.bases else re.fullmatch(r"(?s)(.*?)([+-]\d{1,20})?", name).groups("")  # type: ignore[union-attr]
        if base in self.bases:
            return self.bases[base] + int(offset or 0)
        if re.fullmatch(r"0x[0-9a-f]{1,64}", name):
            return int(name, 16)
        raise InputError(f"`{name}` is not a location of this function")


class Memory:
    """A map of bytes, with None for poison. A byte that was never set reads as zero."""

    def __init__(self, bytes: dict[int, int | None] | None = None, *, is_big_endian: bool = False) -> None:
        self.bytes, self.is_big_endian = dict(bytes or {}), is_big_endian

    @staticmethod
    def of(scenario: Scenario, layout: Layout) -> "Memory":
        memory = Memory(is_big_endian=layout.is_big_endian)
        for name, datum in scenario.memory.items():
            memory.write(layout.address(name), datum.width, datum.bits)
        return memory

    def bytes_of(self, address: int, width: int) -> range:
        """Their addresses, the least significant first."""
        return range(address, address + width // 8)[:: -1 if self.is_big_endian else 1]

    def read(self, address: int, width: int) -> int | None:
        parts = [self.bytes.get(each, 0) for each in self.bytes_of(address, width)]
        return None if None in parts else sum((part or 0) << 8 * index for index, part in enumerate(parts))

    def value(self, address: int, width: int) -> Value:
        bits = self.read(address, width)
        return Value(const(width, bits or 0), const(1, bits is None))

    def write(self, address: int, width: int, bits: int | None) -> None:
        for index, each in enumerate(self.bytes_of(address, width)):
            self.bytes[each] = None if bits is None else bits >> 8 * index & 255


class ConcreteAccess(NamedTuple):
    """One lane's access, or another thread's if `event` is None."""

    item: int | None
    event: Event | None
    address: int
    types: tuple[Scalar, ...]
    read: Value
    operand: Values
    written: Values

    @property
    def width(self) -> int:
        return sum(type.bits for type in self.types)


@dataclass
class ConcreteRun:
    memory: Memory
    accesses: list[ConcreteAccess] = field(default_factory=list)
    waves: list[tuple[int, Launch, Trace]] = field(default_factory=list)
    choices: dict[str, int] = field(default_factory=dict)
    """The non-zero choices that the run used."""

    @property
    def written(self) -> set[int]:
        return {
            access.address + index for access in self.accesses if access.written for index in range(access.width // 8)
        }

    def returned(self) -> dict[int, Values]:
        traces = [(first, trace) for first, _, trace in self.waves]
        return {
            first + lane: trace.returned[lane]
            for first, trace in traces
            for lane, x in enumerate(trace.returning)
            if x is TRUE
        }

    def undefined(self) -> str | None:
        notes = (note for _, _, trace in self.waves for note in trace.undefined)
        return next(
            (f"{note.cause} at line {note.line}" for note in notes if note.guard is note.condition is TRUE), None
        )

    def endless(self) -> int | None:
        return next((trace.endless.line for _, _, trace in self.waves if trace.endless), None)

    def deadlock(self) -> tuple[Place, Place] | None:
        return next(filter(None, (deadlock(trace, launch.active) for _, launch, trace in self.waves[:1])), None)

    def passes_poison_between_lanes(self) -> bool:
        writers: dict[int, int | None] = {}
        for access in self.accesses:
            span = range(access.address, access.address + access.width // 8)
            is_read = access.event and access.event.op != "store" and access.read.poison is TRUE
            if is_read and any(writers.get(byte, access.item) != access.item for byte in span):
                return True
            writers |= dict.fromkeys(span, access.item) if access.written else {}
        return False

    def stores_past_a_write(self) -> bool:
        """Whether a store-conditional succeeds although another thread has written since its load."""
        disturbed = set[int | None]()
        items = {x.item for x in self.accesses if x.event and CONDITIONAL in x.event.instruction.flags}
        for access in self.accesses if items else ():
            is_conditional = access.event and CONDITIONAL in access.event.instruction.flags
            if is_conditional and access.item in disturbed and access.read == access.operand[0]:
                return True
            disturbed -= {access.item} if access.event and access.event.op == "load" else set()
            if access.written and not (is_conditional and access.read != access.operand[0]):
                disturbed |= items - {access.item}
        return False

    def is_modelled(self) -> bool:
        notes = (note for _, _, trace in self.waves for note in trace.side_conditions)
        return not any(note.guard is TRUE and note.condition is FALSE for note in notes)


class Calls(Environment):
    """Answers calls from a scenario."""

    def __init__(self, name: str, scenario: Scenario) -> None:
        super().__init__(name, Diagrams())
        self.scenario, self.first = scenario, 0
        self._turns: Counter[tuple[str, int]] = Counter()
        self._stacks: Counter[int] = Counter()

    def locations(self, addresses: Lanes) -> Lanes:
        return tuple(pointers.own(address, self.first + lane) for lane, address in enumerate(addresses))

    def observe(self, event: Event, sizes: Sequence[int], uniform: Sequence[bool] = ()) -> None:
        if any(guard.value is None for guard in event.guards) or "defined" in event.instruction.flags:
            raise Inconclusive
        results = []
        for lane, guard in enumerate(event.guards):
            item = self.first + lane
            turn = self._turns[event.name, item]
            self._turns[event.name, item] += guard is TRUE
            if event.op == "alloca":
                numbers = [self._allocate(item, event.operands[lane][0].bits.param * (guard is TRUE))]
            else:
                names = (result_name(event.name, turn, index, item) for index in range(len(sizes)))
                numbers = [self.scenario.inputs.get(name, 0) for name in names]
            results.append(tuple(Value(const(size, number)) for size, number in zip(sizes, numbers)))
        event.results = results

    def _allocate(self, item: int, size: int) -> int:
        address = _STACK + self._stacks[item]
        self._stacks[item] += -(-size // _PAGE) * _PAGE
        if not is_on_stack(_STACK + self._stacks[item]):
            raise Inconclusive
        return address


def result_name(callee: str, turn: int, element: int, item: int) -> str:
    return f"{callee}()#{turn}{f'.{element}' if element else ''}@{item}"


class _Concrete(Calls):
    concrete = True

    def __init__(self, scenario: Scenario, layout: Layout, run: ConcreteRun, is_target: bool) -> None:
        super().__init__("concrete", scenario)
        self._layout, self._run, self._count = layout, run, 0
        self._others: list[Other] = sorted(scenario.others, key=lambda other: other.before) if is_target else []
        self._is_target = is_target
        self._spurious = 0
        """Spurious cmpxchg failures so far. They are finite, so an iteration that has one is not an endless loop."""
        self._given = scenario.choices if is_target else {}
        self._made: dict[int, list[Event]] = defaultdict(list)
        """Each wave's accesses so far."""
        self._again: list[Event] = []
        self._barriers_left = inf

    def resume(self, first: int, lanes: int, barriers: float) -> None:
        """A wave runs from its start again, and gets the answers that it got before, until it waits at a barrier."""
        self.first, self._again, self._barriers_left = first, self._made[first][::-1], barriers
        self._turns = Counter({key: turn for key, turn in self._turns.items() if not 0 <= key[1] - first < lanes})
        self._stacks = Counter({item: size for item, size in self._stacks.items() if not 0 <= item - first < lanes})

    def observe(self, event: Event, sizes: Sequence[int], uniform: Sequence[bool] = ()) -> None:
        if event.op == "barrier" and event.name.endswith(WAIT):
            if not self._barriers_left:
                raise _Waiting
            self._barriers_left -= 1
        super().observe(event, sizes, uniform)

    def choose(self, choice: Choice, place: Place) -> Term:
        if choice.kind == "opaque":
            raise Inconclusive
        line = place.instruction.line
        key = choice_key(line, choice.kind, [term.param for term in choice.about])
        if key not in self._given and choice.kind != "spurious":
            key = choice_key(line, choice.kind, ())
        if value := self._given.get(key, 0) & ones(choice.width) * (choice.kind != "rewritten"):
            self._run.choices[key] = value
            self._spurious += choice.kind == "spurious"
        return const(choice.width, value)

    def run_others(self, at_end: bool = False) -> None:
        memory = self._run.memory
        while self._others and (at_end or self._others[0].before <= self._count):
            other = self._others.pop(0)
            address = self._layout.address(other.location)
            written = () if other.writes is None else (Value(const(other.width, other.writes)),)
            self._run.accesses.append(
                ConcreteAccess(
                    None, None, address, (Int(other.width),), memory.value(address, other.width), (), written
                )
            )
            if written:
                memory.write(address, other.width, other.writes)

    def _is_undef(self, address: int, width: int) -> bool:
        """Whether the source reads an uninitialized alloca. That may hold anything, even what the target read."""
        if self._is_target or not is_on_stack(address):
            return False
        return any(address + index not in self._run.memory.bytes for index in range(width // 8))

    def access(self, event: Event) -> None:
        if self._again:
            earlier = self._again.pop()
            event.read, event.poison, event.written = earlier.read, earlier.poison, earlier.written
            return
        self._made[self.first].append(event)
        memory, nothing = self._run.memory, Value(const(event.width, 0))
        read, written = [nothing] * len(event.guards), dict[int, Values]()
        for lane in event.lanes:
            # All lanes of one load read memory at the same moment.
            if event.op != "load" or lane == event.lanes[0]:
                self.run_others()
            address = event.addresses[lane].param
            if event.op != "store" and self._is_undef(address, event.width):
                raise Inconclusive
            read[lane], self._count = memory.value(address, event.width), self._count + 1
            values = event.update(lane, read[lane].bits)
            if event.op == "atomicrmw" and event.name != "xchg" and read[lane].poison is TRUE:
                values = tuple(Value(value.bits, TRUE) for value in values)
            written[lane], place = values, address
            for value in values:
                memory.write(place, value.bits.width, None if value.poison is TRUE else value.bits.value)
                place += value.bits.width // 8
            self._run.accesses.append(
                ConcreteAccess(self.first + lane, event, address, event.types, read[lane], event.operands[lane], values)
            )
        filler = read[event.lanes[0]] if event.lanes else nothing
        read = [value if lane in written else filler for lane, value in enumerate(read)]
        event.read, event.poison = [value.bits for value in read], [value.poison for value in read]
        if event.op != "load":
            event.written = [
                written.get(lane) or event.operands[lane][-len(event.types) :] for lane in range(len(read))
            ]

    def moment(self) -> object:
        waiting = self._count if self._others else -1
        progress = self._spurious, sum(self._turns.values()), len(self._again), self._barriers_left
        return tuple(self._run.memory.bytes.items()), waiting, progress


def play(
    pair: Pair, function: Prepared, scenario: Scenario, layout: Layout, deadline: float, iterations: int
) -> ConcreteRun:
    """The target runs with the scenario's choices and other threads. The source runs alone, lowest lane first. Waves
    run in turn, each up to its next barrier."""
    is_target = function is pair.target
    run = ConcreteRun(Memory.of(scenario, layout))
    environment = _Concrete(scenario, layout, run, is_target)
    config = pair.configs(ExecutionConfig(most_iterations=iterations))[is_target]
    config = replace(config, undef_is_poison=not is_target)  # Each use of undef may see another value.
    waiting = layout.launches(deadline)
    for barriers in range(iterations) if len(waiting) > 1 else [inf]:
        running, waiting = waiting, []
        for first, launch in running:
            environment.resume(first, len(launch.active), barriers)
            try:
                run.waves.append((first, launch, execute(function, launch, environment, config)))
            except _Waiting:
                waiting.append((first, launch))
            if run.waves and run.waves[-1][2].endless:
                break
        if not waiting or run.endless():
            break
    if waiting:
        raise Inconclusive
    run.waves.sort(key=lambda wave: wave[0])
    environment.run_others(at_end=True)
    return run
