"""The wave, as an instruction's meaning sees it, and the table of those meanings."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from legality.arith.formats import Float, Int
from legality.errors import Unsupported
from legality.program import Function, Global, Instruction, Pointer, Type, Vector, scalars
from legality.terms import build as t
from legality.terms.operations import Freedom
from legality.terms.term import FALSE, TRUE, Term, const
from legality.wave.environment import Choice, Environment
from legality.wave.trace import Event, Note, Place, SideCondition, Trace
from legality.wave.values import Lanes, Register, Value, Values, all_same, any_poison, choose_all, first_of, widths

if TYPE_CHECKING:
    from legality.wave.loops.plans import Planner

MAX_ITERATIONS = 256
Input = Callable[[str, int, int], Term]
"""Gives a value from its name, its width, and its lane or -1."""


class OutOfTime(Exception):
    """The time for this function is up."""


@dataclass(frozen=True)
class Launch:
    """What one wave starts with, the same for a source and its target."""

    active: Lanes
    live: Lanes
    """False for the helper lanes of a pixel shader."""
    arguments: Sequence[Register]
    types: Sequence[Type]
    """Those of the arguments in the source."""
    input: Input
    address: Callable[[Global], Term]
    deadline: float = float("inf")
    infeasible: Lanes = ()
    """For each lane, when no real launch has it active. Both sides then have undefined behaviour."""
    waves: int = 1
    """More than one where the lanes are those of a whole work-group."""

    def check_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise OutOfTime


@dataclass(frozen=True)
class ExecutionConfig:
    """How to run a function."""

    planner: "Planner" = lambda *_: None
    """Says how to run each loop. One that it gives no plan for is unrolled, within the two limits below."""
    iterations: int = 2
    """Of a loop that may or may not go on."""
    most_iterations: int = MAX_ITERATIONS
    """Of a loop with accesses, even where it is known to go on."""
    undef_is_poison: bool = False
    """Covers, for a proof about a target, that every use of a value made from undef may see another value."""
    undef_by_lane: bool = False
    """An undef that goes straight to memory, a call or `ret` may be another value in each lane."""
    branches: tuple[tuple[Term, Term], ...] = ()
    """Conditions of uniform branches, each with the constant that it is taken to be."""
    keys: Lanes = ()
    """The operand of a `match.any`, for `wave.keys` to split the warp by."""
    may_split: bool = False
    """The active lanes may be only a part of those that run the function: the other side reads `activemask`."""
    embedded: bool = False
    """OpenCL's embedded profile."""
    relaxations: Callable[[Instruction], frozenset[str]] = lambda _: frozenset()
    """The relaxations of each instruction of a source."""


@dataclass
class Wave:
    function: Function
    launch: Launch
    environment: Environment
    config: ExecutionConfig
    trace: Trace = field(default_factory=Trace)
    guards: Lanes = ()
    """The lanes that run the instruction."""
    instruction: Instruction = field(default_factory=lambda: Instruction("entry"))
    history: set[str] = field(default_factory=set)
    """For meanings that depend on what ran before."""
    known: set[Term] = field(default_factory=set)
    """Conditions that hold wherever the instruction runs."""
    element: int = 0
    """Of a vector. Each makes its own choices."""
    choices: dict[tuple[Choice, int], Term] = field(default_factory=dict)
    """Those of this instruction: lanes that give it the same operands get the same result."""
    iterations: tuple[int, ...] = ()
    """The current one of each unrolled loop."""
    loops: tuple[Event, ...] = ()
    is_retry: bool = False
    in_step: bool = True
    """`Place` and `Event` explain these three."""
    _identity: int = 0

    @property
    def place(self) -> Place:
        return Place(self.instruction, (self._identity, self.iterations), self.trace.time, self.loops, self.is_retry)

    @property
    def width(self) -> int:
        return len(self.launch.active)

    @property
    def op(self) -> str:
        """The instruction's operation, less its type suffixes."""
        return known_name(self.instruction.op) or self.instruction.op

    @property
    def observed(self) -> Lanes:
        """The lanes whose effects count."""
        return tuple(map(t.and_, self.guards, self.launch.live))

    def begin(self, instruction: Instruction, guards: Lanes) -> None:
        self.launch.check_time()
        self.instruction, self.guards, self.choices = instruction, guards, {}
        self._identity, self.element = id(instruction), 0
        self.trace.time += 1

    def record(self, event: Event) -> Event:
        """Adds an event to the trace, at a time of its own."""
        self.trace.time += 1
        event.place, event.in_step = self.place, self.in_step
        self.trace.events.append(event)
        return event

    def choose(self, kind: Freedom, width: int, about: tuple[Term, ...]) -> Term:
        choice = Choice(kind, width, about)
        if (key := (choice, self.element)) not in self.choices:
            self.choices[key] = self.environment.choose(choice, self.place)
        return self.choices[key]

    def unsupported(self, cause: str) -> Unsupported:
        return Unsupported(cause, self.function.file, self.instruction.line)

    def undefined_if(self, conditions: Sequence[Term], cause: str) -> None:
        if conditions.count(FALSE) < len(conditions):
            self.trace.undefined += self._notes(self.observed, conditions, cause, FALSE)

    def waived_if(self, conditions: Sequence[Term]) -> None:
        self.trace.waived += self._notes(self.observed, conditions, "", FALSE)

    def _notes(self, guards: Lanes, conditions: Sequence[Term], cause: str, idle: Term) -> list[Note]:
        by_condition: dict[Term, Term] = {}
        for guard, condition in zip(guards, conditions):
            if guard is not FALSE and condition is not idle:
                by_condition[condition] = t.or_(by_condition.get(condition, FALSE), guard)
        place = self.place
        return [Note(guard, condition, cause, place) for condition, guard in by_condition.items()]

    def require(self, conditions: Sequence[Term], cause: str, obligation: SideCondition = "convergence") -> None:
        """The trace stands for the run only if each condition holds, in the lanes that run."""
        notes = self._notes(self.guards, conditions, cause, TRUE)
        self.trace.side_conditions += [note._replace(obligation=obligation) for note in notes]

    def define(self, conditions: Sequence[Term]) -> None:
        """From here on, each condition holds by definition in the lanes that run."""
        self.trace.path_conditions += self._notes(self.guards, conditions, "", TRUE)

    def each(self, meaning: Callable[..., Values], *registers: Register) -> Register:
        """Applies a meaning to each lane's operands."""
        if all(register.uniform for register in registers):
            result = Register.same(meaning(*[register.lanes[0] for register in registers]), self.width)
        else:
            results: dict[tuple[Values, ...], Values] = {}
            operands = list(zip(*[register.lanes for register in registers]))
            for guard, key in zip(self.guards, operands):
                if guard is not FALSE and key not in results:
                    results[key] = meaning(*key)
            unused = next(iter(results.values()), None) or meaning(*operands[0])
            result = Register([results.get(key, unused) for key in operands])
        if self.in_step or not self.choices or self.environment.at_most_one(self.guards):
            return result
        lanes = []
        for lane in range(self.width):  # lanes in different iterations share no choice
            self.choices = {}
            lanes.append(meaning(*[register.lanes[lane] for register in registers]))
        return Register(lanes)

    def elementwise(self, meaning: Callable[..., Term | Value], *registers: Register) -> Register:
        """Applies a meaning to the bits of each element. Poison spreads, and a scalar goes with every element."""

        def element(index: int, *values: Value) -> Value:
            self.element = index
            result = meaning(*[value.bits for value in values])
            bits, poison = result if isinstance(result, Value) else (result, FALSE)
            return Value(bits, t.or_(any_poison(values), poison))

        def lane(*operands: Values) -> Values:
            size = max(map(len, operands))
            return tuple(map(element, range(size), *[values * (size // len(values)) for values in operands]))

        return self.each(lane, *registers)

    def peek(self, register: Register, lane: int) -> Values:
        """What another lane sees in this one, be it active or not."""
        values, guard = register.lanes[lane], self.guards[lane]
        if register.uniform or register.whole_wave or guard is TRUE:
            return values
        if guard in self.known or (guard.op == "and" and self.known.issuperset(guard.args)):
            return values
        return choose_all(guard, values, self.stale(values, lane))

    def stale(self, like: Values, lane: int) -> Values:
        places = [(const(16, lane), const(16, index)) for index in range(len(like))]
        # In machine code, a lane that has run holds what it was left with. A replay may not pick that.
        is_fixed = self.function.language == "amdgcn" and self.environment.concrete and self.launch.active[lane] is TRUE
        kind: Freedom = "opaque" if is_fixed else "stale"
        return tuple(Value(self.choose(kind, value.bits.width, place)) for value, place in zip(like, places))

    def first_lane(self, register: Register) -> Values:
        cases = [(guard, values) for guard, values in zip(self.guards, register.lanes) if guard is not FALSE]
        return register.lanes[0] if all_same(register.lanes) else first_of(cases)

    def scalar(self, register: Register) -> Values:
        """An operand that must be uniform: poison if it is not."""
        values = self.first_lane(register)
        if all_same(register.lanes):
            return values
        differs = t.any_(
            t.and_(guard, t.or_(any_poison(other), t.any_(t.ne(x.bits, y.bits) for x, y in zip(values, other))))
            for guard, other in zip(self.guards, register.lanes)
        )
        return tuple(Value(value.bits, t.or_(value.poison, differs)) for value in values)

    def gather(self, index: Value, read: Callable[[int], Values]) -> Values:
        """`read` of the lane with this number, modulo the wave size."""
        lane = t.resize(index.bits, max((self.width - 1).bit_length(), 1))
        if lane.value is not None and index.poison is FALSE:
            return read(lane.value % self.width)
        lanes = range(self.width) if lane.value is None else [lane.value % self.width]
        values = first_of([(t.equals(lane, other), read(other)) for other in lanes])
        return tuple(Value(value.bits, t.or_(value.poison, index.poison)) for value in values)

    def constant(self, register: Register) -> int:
        value = register.lanes[0][0]
        if not register.uniform or value.bits.value is None or value.poison is not FALSE:
            raise self.unsupported(f"an operand of {self.instruction.op} that must be a constant is not")
        return value.bits.value

    def input(self, name: str, width: int, *, uniform: bool) -> Register:
        if uniform:
            return Register.same((Value(self.launch.input(name, width, -1)),), self.width)
        return Register.of([self.launch.input(name, width, lane) for lane in range(self.width)])

    def announce(self, op: str, name: str, operands: Sequence[Register], guards: Lanes | None = None) -> Register:
        """An event that is not an access. The environment says what it gives back."""
        instruction = self.instruction
        types = tuple(scalar for operand in instruction.operands for scalar in scalars(operand.type))
        lanes = [sum((register.lanes[lane] for register in operands), ()) for lane in range(self.width)]
        event = self.record(Event(op, self.place, guards or self.observed, lanes, types, name))
        event.access = instruction.access or event.access
        self.environment.observe(event, widths(instruction.type))
        return Register(event.results)


@dataclass(frozen=True)
class Meaning:
    run: Callable[..., Register | None]
    """From the wave and the operands."""
    signature: str | None
    """Of an intrinsic, as `result:operand,...`; see `_fits`. Readers check the types of instructions."""
    kind: Literal["local", "lanes", "effect"]
    """What it rests on besides its lane's operands: nothing, other lanes or the lane's position, or the environment."""


MEANINGS: dict[str, Meaning] = {}
_TYPE_SUFFIX = re.compile(r"(?:(?:[vp]|i|f|bf)\d+)+p?")


def means(
    *names: str, signature: str | None = None, kind: Literal["local", "lanes", "effect"] = "local"
) -> Callable[[Callable[..., Register | None]], Callable[..., Register | None]]:
    """Registers the meaning of the operations with these names, whatever their type suffix."""

    def register(run: Callable[..., Register | None]) -> Callable[..., Register | None]:
        MEANINGS.update(dict.fromkeys(names, Meaning(run, signature, kind)))
        return run

    return register


def known_name(op: str) -> str | None:
    """`op` less its type suffixes, if that is modelled. Any other suffix makes it another operation."""
    while op not in MEANINGS:
        op, _, suffix = op.rpartition(".")
        if not _TYPE_SUFFIX.fullmatch(suffix):
            return None
    return op


def meaning_of(instruction: Instruction, file: str) -> Meaning:
    name = known_name(instruction.op)
    if name is None:
        raise Unsupported(f"{instruction.op} is not modelled", file, instruction.line)
    meaning = MEANINGS[name]
    if meaning.signature and not _fits(meaning.signature, instruction):
        raise Unsupported(f"{instruction.op} is not modelled with these operands", file, instruction.line)
    return meaning


def _fits(signature: str, instruction: Instruction) -> bool:
    """`T` is any one type, `F` and `I` one of floats or integers, `P` a pointer, `_` anything; else a type's name."""
    patterns = signature.replace(":", ",").rstrip(",").split(",")
    types = [instruction.type, *(operand.type for operand in instruction.operands)]
    bound: dict[str, Type] = {}

    def fits(pattern: str, type: Type) -> bool:
        element = type.element if isinstance(type, Vector) else type
        if pattern in ("T", "F", "I"):
            kind = isinstance(element, {"T": object, "F": Float, "I": Int}[pattern])
            return kind and bool(scalars(type)) and bound.setdefault(pattern, type) == type
        return isinstance(type, Pointer) if pattern == "P" else pattern in ("_", str(type))

    return len(patterns) == len(types) and all(map(fits, patterns, types))
