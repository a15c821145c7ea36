"""Work-group barriers: which may be added, which may be dropped, and which separate all accesses around them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from legality.spec.memory_model.orderings import Scope, effects
from legality.terms import build as t
from legality.terms.diagram import Diagrams
from legality.terms.term import FALSE, TRUE, Substitution, Term, const, variables
from legality.wave.barriers import ARRIVE, WAIT
from legality.wave.trace import Event
from legality.wave.values import Lanes, Value

_GROUP = Scope("workgroup")
_BARRIERS = 16
"""Of a work-group, on NVPTX."""


def is_of_group(event: Event) -> bool:
    return event.op == "barrier" and event.name.endswith((ARRIVE, WAIT))


def is_same_in_group(*terms: Term) -> bool:
    """Whether they are made only of a kernel's arguments, addresses, and the ids and sizes of its group."""
    return all(x.lane < 0 and x.param.family.startswith(("%", "&", "group")) for x in variables(*terms))


def is_all_or_none(event: Event, active: Lanes, diagrams: Diagrams) -> bool:
    """Whether, in a kernel, either every work-item of a group runs it once, or none does."""
    own = next((guard for guard, lane in zip(event.guards, active) if lane is not FALSE), FALSE)
    shared = Substitution({lane: TRUE for lane in active if lane.op == "var"})(own)
    is_shared = (t.eq(guard, t.and_(lane, shared)) for guard, lane in zip(event.guards, active))
    is_once = event.in_step and not event.place.loops
    return is_once and is_same_in_group(shared) and all(map(diagrams.is_valid, is_shared))


def _whole(events: Sequence[Event]) -> Iterator[tuple[Event, Event]]:
    """Each arrival that is followed at once by its wait, at one barrier of all work-items."""
    for arrive, wait in pairwise(events):
        is_pair = (
            is_of_group(arrive) and arrive.name.endswith(ARRIVE) and wait.name == arrive.name.replace(ARRIVE, WAIT)
        )
        if is_pair and wait.op == "barrier" and (arrive.guards, arrive.operands) == (wait.guards, wait.operands):
            operands = {value for values in arrive.operands for value in values}
            if len(arrive.types) == len(operands) == 1 and is_same_in_group(*operands.pop()):
                yield arrive, wait


def _exists(number: Value) -> bool:
    return number.poison is FALSE and number.bits.value in range(_BARRIERS)


def harmless(events: Sequence[Event], matched: Collection[Event], is_together: Callable[[Event], bool]) -> set[Event]:
    """A new barrier only removes schedules, if every work-item gets to it without waiting for another."""
    whole = _regular(events, is_together)
    return {
        x for pair in whole if _exists(pair[0].operands[0][0]) and not any(x in matched for x in pair) for x in pair
    }


def _regular(events: Sequence[Event], is_together: Callable[[Event], bool]) -> list[tuple[Event, Event]]:
    """The barriers that all work-items reach together, before any of them can have waited somewhere else."""
    whole = [pair for pair in _whole(events) if is_together(pair[0])]
    regular = {event for pair in whole for event in pair}
    may_wait = (x for x in events if x.op in ("call", "loop-enter") or (is_of_group(x) and x not in regular))
    end = next((event.time for event in may_wait), float("inf"))
    return [pair for pair in whole if pair[1].time < end]


def _nearest(fences: Sequence[Event], other: str) -> Sequence[Event]:
    """Up to the first with the other effect, which passes on only what those before it did."""
    return fences[: next((at + 1 for at, each in enumerate(fences) if other in effects(each)), None)]


def _fences(events: Sequence[Event]) -> list[Event]:
    return list(takewhile(lambda event: event.op == "fence", events))


def _gives(events: Sequence[Event], effect: str, scope: Scope) -> bool:
    return any(effect in effects(event) and Scope.of(event).includes(scope) for event in events)


def redundant(events: Sequence[Event], matched: Collection[Event], is_together: Callable[[Event], bool]) -> set[Event]:
    """Of barriers with only fences between them, the first serves for all, and the outer fences for the inner."""
    found, regular = set[Event](), _regular(events, is_together)
    for guards, run in groupby(events, key=lambda x: x.guards if x.op == "fence" or is_of_group(x) else None):
        adjacent = list(run)
        whole = list(_whole(adjacent)) if guards else []
        if len(whole) < 2 or 2 * len(whole) != sum(map(is_of_group, adjacent)) or whole[0] not in regular:
            continue
        before, after = _fences(adjacent)[::-1], _fences(adjacent[::-1])[::-1]
        outer = {"release": _nearest(before, "acquire"), "acquire": _nearest(after, "release")}
        inner = [x for x in adjacent if x.op == "fence" and whole[0][0].time < x.time < whole[-1][0].time]
        needs = [(effect, Scope.of(x)) for x in inner for effect in effects(x) - {"atomic", "coherent"}]
        are_alike = len({(arrive.name, arrive.access) for arrive, _ in whole}) == 1
        if are_alike and all(_GROUP.includes(scope) and _gives(outer.get(x, ()), x, scope) for x, scope in needs):
            found.update(inner, *(pair for pair in whole[1:] if not any(x in matched for x in pair)))
    return found


def separating(events: Sequence[Event], active: Lanes, scope: Scope = _GROUP) -> list[int]:
    """The times of the barriers that put all earlier accesses of a kernel's group before all later ones."""
    whole = list(_whole(events))
    if 2 * len(whole) != sum(map(is_of_group, events)) or any(x.guards != active or x.place.loops for x, _ in whole):
        return []
    return [wait.time for arrive, wait in whole if _is_fenced(events, arrive, wait, scope)]


def separating_lanes(events: Sequence[Event], active: Lanes, lanes: slice, scope: Scope) -> list[int]:
    """The same for the barriers of one wave."""

    def has_all(barrier: Event) -> bool:
        names_all = barrier.name == "wave" or set(barrier.operands[lanes]) == {(Value(const(32, -1)),)}
        return names_all and barrier.guards[lanes] == active[lanes]

    barriers = (x for x in events if x.op == "barrier" and not is_of_group(x) and has_all(x))
    return [each.time for each in barriers if _is_fenced(events, each, each, scope.at_most("wave"))]


def _is_fenced(events: Sequence[Event], arrive: Event, wait: Event, scope: Scope) -> bool:
    sides = [arrive, *_fences(events[: events.index(arrive)][::-1])], [wait, *_fences(events[events.index(wait) + 1 :])]
    before, after = ([event for event in side if event.guards == arrive.guards] for side in sides)
    return _gives(before, "release", scope) and _gives(after, "acquire", scope)
