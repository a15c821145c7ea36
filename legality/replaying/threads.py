"""Runs the source on a scenario with its shared reads left symbolic. That gives threads to interleave in any order."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from legality.errors import Unsupported
from legality.program import Instruction, Pointer, Scalar, scalars
from legality.replaying.concrete import Calls, ConcreteRun, Inconclusive, Layout, Memory
from legality.spec.memory_model.barriers import separating
from legality.spec.memory_model.orderings import reads_of
from legality.spec.pair import Pair
from legality.spec.result import Scenario
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Substitution, Term, const, var, variables
from legality.wave.environment import Choice
from legality.wave.executor import Prepared, execute
from legality.wave.promises import stated
from legality.wave.trace import Event, Place, Trace
from legality.wave.values import Value, Values
from legality.wave.wave import ExecutionConfig

NAN = "any NaN"
"""The family of the variable for a computed NaN's bits."""


class Access(NamedTuple):
    lane: int
    guard: Term
    address: Term
    read: Term
    poison: Term
    written: Values
    operand: Values
    types: tuple[Scalar, ...]
    name: str
    instruction: Instruction | None
    phase: int | None = None
    """How many barriers come before it, where each separates all accesses of the scenario."""


class Shown(NamedTuple):
    """Observable values, which must match the target's. For a return value, `label` is the work-item."""

    guard: Term
    values: Values
    types: tuple[Scalar, ...]
    expected: Values | None
    label: int | None = None


@dataclass(frozen=True)
class Thread:
    """One lane; or a whole wave, if its lanes exchange values."""

    accesses: tuple[Access, ...]
    shown: tuple[Shown, ...]
    excused: Term
    """When the source has undefined behaviour, or meets a value that a relaxation rules out. Any target is then
    right."""
    bound_exceeded: Term = FALSE

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((*((x.guard, x.address, x.written) for x in self.accesses), *(x.expected for x in self.shown)))

    def map(self, change: Callable[[Term], Term]) -> "Thread":
        def each(values: Values) -> Values:
            return tuple(Value(change(value.bits), change(value.poison)) for value in values)

        accesses = tuple(
            Access(
                a.lane,
                guard,
                change(a.address),
                change(a.read),
                change(a.poison),
                each(a.written),
                each(a.operand),
                *a[7:],
            )
            for a in self.accesses
            if (guard := change(a.guard)) is not FALSE
        )
        shown = tuple(Shown(change(s.guard), each(s.values), *s[2:]) for s in self.shown)
        return Thread(accesses, shown, change(self.excused), change(self.bound_exceeded))

    def terms(self) -> Iterator[Term]:
        for access in self.accesses:
            yield from (access.guard, access.address, *(term for value in access.written for term in value))
        for shown in self.shown:
            yield from (shown.guard, *(term for value in shown.values for term in value))
        yield from (self.excused, self.bound_exceeded)


class _SymbolicReads(Calls):
    """Makes each read a fresh variable, except that a load from memory that nobody writes gets its contents."""

    def __init__(self, scenario: Scenario, memory: Memory, written: set[int]) -> None:
        super().__init__("open", scenario)
        self._memory, self._written = memory, written
        self.taken_as_fixed: set[int] = set()

    def choose(self, choice: Choice, place: Place) -> Term:
        if choice.kind == "nan-payload":
            return var(NAN, choice.width)
        return self.fresh("choice" if choice.width == 1 else "anything", choice.width)

    def observe(self, event: Event, sizes: Sequence[int], uniform: Sequence[bool] = ()) -> None:
        """A trap or a barrier gives nothing back, so whether it runs may depend on what was read."""
        if event.op == "barrier" or _is_trap(event):
            event.results = [()] * len(event.guards)
        else:
            super().observe(event, sizes, uniform)

    def access(self, event: Event) -> None:
        read = list(self.fresh_lanes("read", event.width, len(event.guards), False))
        poison = list(self.fresh_lanes("read", 1, len(event.guards), False))
        for lane in event.lanes if event.op == "load" else ():
            address = event.addresses[lane].value
            if address is not None and self._written.isdisjoint(span := range(address, address + event.width // 8)):
                self.taken_as_fixed.update(span)
                read[lane], poison[lane] = self._memory.value(address, event.width)
        event.poison = poison
        self.settle(event, read)


def _is_trap(event: Event) -> bool:
    return event.instruction.op == "trap"


def _calls(trace: Trace, lane: int) -> list[Event]:
    return [x for x in trace.events if x.op == "call" and x.guards[lane] is TRUE and not _is_trap(x)]


def _stand_in(calls: Sequence[Event], side: Prepared, other: Prepared) -> Instruction | None:
    """The first extra call on `side` that may be a library routine replacing some code of `other`."""
    ours, theirs = (Counter((x.op, x.variant) for x in each.body.instructions) for each in (side, other))
    extra, missing = ours - theirs, theirs - ours
    needs_no_data = side.function.language != other.function.language or ("fence", "") in missing
    for call in (event.instruction for event in calls):
        handles_data = scalars(call.type) or any(isinstance(operand.type, Pointer) for operand in call.operands)
        if call.op == "call" and (call.op, call.variant) in extra and missing and (handles_data or needs_no_data):
            return call
    return None


def _only_reads(call: Instruction) -> bool:
    effects = stated(call.flags, "promise:memory(")
    return "pure" in call.flags or bool(reads_of(call)) or any("write" not in each for each in effects)


def _may_commute(calls: Sequence[Event]) -> bool:
    return any(flag.startswith("promise:memory(") for call in calls for flag in call.instruction.flags)


def _are_reordered(ours: Sequence[Event], theirs: Sequence[Event], lane: int) -> bool:
    """Whether some argument list of the source is that of a call at another place in the target."""
    given = [call.operands[lane] for call in theirs]
    return any(call.operands[lane] != own and call.operands[lane] in given for call, own in zip(ours, given))


def _shown(pair: Pair, ours: Trace, theirs: Trace, first: int, lane: int) -> Iterator[Shown]:
    calls = _calls(ours, lane), _calls(theirs, lane)
    outlines = [[(call.name, [value.bits.width for value in call.operands[lane]]) for call in side] for side in calls]
    quiet = [[call.name for call in side if _only_reads(call.instruction)] for side in calls]
    if len(set(quiet[0])) < len(quiet[0]):  # A scenario answers each call on its own, where these may have to agree.
        raise Inconclusive
    if outlines[0] != outlines[1]:
        if any(quiet):
            raise Inconclusive
        if sorted(outlines[0]) == sorted(outlines[1]) and _may_commute(calls[0]):
            raise Inconclusive
        for side, other, made in ((pair.source, pair.target, calls[0]), (pair.target, pair.source, calls[1])):
            if call := _stand_in(made, side, other):
                cause = f"@{call.variant} is called more often on one side, and what it does is not modelled"
                raise Unsupported(cause, side.function.file, call.line)
        yield Shown(TRUE, (), (), None)
    elif _may_commute(calls[0]) and _are_reordered(*calls, lane):
        raise Inconclusive
    else:
        yield from (Shown(TRUE, a.operands[lane], a.types, b.operands[lane]) for a, b in zip(*calls))
    traps = (t.any_(event.guards[lane] for event in trace.events if _is_trap(event)) for trace in (ours, theirs))
    if (differs := t.xor(*traps)) is not FALSE:
        yield Shown(differs, (), (), None)
    types = scalars(pair.source.function.returns)
    if types and ours.returning[lane] is not FALSE:
        expected = pair.as_returned(theirs.returned[lane]) if theirs.returning[lane] is TRUE else None
        yield Shown(ours.returning[lane], ours.returned[lane], types, expected, first + lane)


def _accesses(events: Sequence[Event], lane: int, label: int, barriers: list[int]) -> Iterator[Access]:
    for event in events:
        if event.addresses and event.guards[lane] is not FALSE and event.read[lane].value is None:
            written = event.written[lane] if event.written else ()
            place = event.guards[lane], event.addresses[lane], event.read[lane], event.poison[lane]
            phase = bisect(barriers, event.time) if barriers else None
            yield Access(
                label, *place, written, event.operands[lane], event.types, event.name, event.instruction, phase
            )


def _with_own_names(thread: Thread) -> Thread:
    """Renumbers the thread's variables from zero, so that lanes which do the same thing compare equal."""
    read = [term for access in thread.accesses for term in (access.read, access.poison)]
    # A value that may be anything is never bound, so under one name two lanes would have to agree on it.
    found = dict.fromkeys([*read, *variables(*thread.terms())])
    own = [x for x in found if x.param[0] != NAN and x.role != "anything"]
    names = {
        x: var(f"{x.param[0].partition('.')[2].partition('#')[0]} {number}", x.width) for number, x in enumerate(own)
    }
    return thread.map(Substitution(names))


def source_threads(
    pair: Pair, scenario: Scenario, layout: Layout, target: ConcreteRun, written: set[int], deadline: float
) -> tuple[list[Thread], set[int]]:
    """The source's threads, and the bytes that they assume nobody writes."""
    environment, threads = _SymbolicReads(scenario, Memory.of(scenario, layout), written), []
    config = pair.configs(ExecutionConfig(iterations=min(len(scenario.lanes), 4) + len(scenario.others) + 1))[0]
    config = replace(config, undef_is_poison=True)  # Each use of undef may see another value.
    is_one_group = pair.source.function.kind == "kernel" and 0 < (pair.options.items or 0) <= pair.groups.usual_size
    for (environment.first, launch), (_, _, theirs) in zip(layout.launches(deadline), target.waves):
        ours = execute(pair.source, launch, environment, config)
        if any(
            t.implies(x.guard, x.condition) is not TRUE for x in ours.side_conditions if x.obligation != "unwinding"
        ):
            raise Inconclusive
        lanes = [lane for lane, active in enumerate(launch.active) if active is TRUE]
        excuses = _by_lane([t.and_(note.guard, note.condition) for note in (*ours.undefined, *ours.waived)])
        overruns = _by_lane([ours.bound_exceeded])
        barriers = separating(ours.events, launch.active) if is_one_group else []
        for members in [lanes] if _exchanges_values(pair.source) else [[lane] for lane in lanes]:
            accesses = [x for lane in members for x in _accesses(ours.events, lane, lane - members[0], barriers)]
            shown = [x for lane in members for x in _shown(pair, ours, theirs, environment.first, lane)]
            excused, bound_exceeded = (_part_of(terms, members, lanes) for terms in (excuses, overruns))
            threads.append(_with_own_names(Thread(tuple(accesses), tuple(shown), excused, bound_exceeded)))
    return threads, environment.taken_as_fixed


def _exchanges_values(source: Prepared) -> bool:
    """Whether a lane does more with its wave than to ask its own place in it."""
    ops = (each.op for each in source.body.instructions if source.kind(each) == "lanes")
    return not all(".sreg." in op or ".mbcnt." in op for op in ops)


def _by_lane(conditions: Sequence[Term]) -> list[Term]:
    """Their disjuncts, split as long as those mention several lanes."""
    parts, pending = [], list(conditions)
    while pending:
        term = pending.pop()
        if term.op == "or" and len({x.lane for x in variables(term)} - {-1}) > 1:
            pending += term.args
        else:
            parts.append(term)
    return parts


def _part_of(parts: Sequence[Term], members: list[int], lanes: list[int]) -> Term:
    """The disjunction of those that are about `members`."""
    return t.any_(each for each in parts if members == lanes or each.lane in (-1, members[0]))


def other_thread(target: ConcreteRun) -> Thread:
    """The other threads' accesses. They must read the same values in the source's run as in the target's."""
    accesses, shown = [], []
    for number, access in enumerate(access for access in target.accesses if access.event is None):
        read, poison = var(f"read {number}", access.width), var(f"read {number} poison", 1)
        address = const(max(access.address.bit_length(), 64), access.address)
        accesses.append(Access(0, TRUE, address, read, poison, access.written, (), access.types, "", None))
        shown.append(Shown(TRUE, (Value(read, poison),), access.types, (access.read,)))
    return Thread(tuple(accesses), tuple(shown), FALSE)
