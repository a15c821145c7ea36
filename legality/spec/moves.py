"""Lists relaxed RMWs of the target under the lanes that they are made for.

No thread can tell which lane makes a relaxed RMW. Nor can it tell the order of neighbouring ones, if none needs
another's result and those for one lane are to different bytes.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from legality.errors import Unsupported
from legality.program import Pointer
from legality.spec.memory_model.orderings import Scope
from legality.spec.pair import Pair
from legality.terms import build as t
from legality.terms.term import FALSE, variables
from legality.wave import pointers
from legality.wave.trace import Event, Note, Trace

Origin = tuple[int, int]
"""One lane's access: the number of its event within a move, and the lane."""


class Move(NamedTuple):
    first: int
    """The index of the first of some neighbouring events."""
    origins: tuple[tuple[Origin | None, ...], ...]
    """For each of those, and each lane: the access that takes its place."""


def kind_of(pair: Pair, event: Event) -> object:
    """Equal for events that may trade their accesses. None for one that may not."""
    how, each = event.access, event.instruction
    is_relaxed = event.op in ("atomicrmw", "cmpxchg") and {how.ordering, how.failure} <= {"plain", "monotonic"}
    is_simple = event.in_step and not (how.volatile or event.poison or event.known_read or event.place.loops)
    if not (is_relaxed and is_simple) or how.space not in ("generic", "global", "shared"):
        return None
    if any(isinstance(type, Pointer) for type in event.types) or not Scope.of(event).includes(Scope("wave", True)):
        return None
    promises = each.flags - {"elementwise"}, each.denormals, pair.target_objects.of(event)
    return event.op, event.name, event.types, replace(how, align=1), promises


def apply_moves(pair: Pair, trace: Trace, moves: Sequence[Move]) -> None:
    """Raises `Unsupported` where one does not fit."""
    emptied = set[Event]()
    for first, origins in moves:
        events = trace.events[max(first, 0) : first + len(origins)]
        _check(pair, events, origins)
        moved = [_gathered(event, events, lanes) for event, lanes in zip(events, origins)]
        trace.events[first : first + len(origins)] = moved
        trace.side_conditions += (note for a, b in combinations(moved, 2) for note in _apart(a, b))
        emptied.update(event for event in moved if not event.lanes)
    trace.events[:] = (event for event in trace.events if event not in emptied)


def _check(pair: Pair, events: Sequence[Event], origins: Sequence[Sequence[Origin | None]]) -> None:
    accesses = [(number, lane) for number, event in enumerate(events) for lane in event.lanes]
    is_one_for_one = sorted(origin for lanes in origins for origin in lanes if origin) == accesses
    if not is_one_for_one or [len(lanes) for lanes in origins] != [pair.width] * len(events):
        raise Unsupported("a move that loses or repeats an access")
    kinds = {kind_of(pair, event) for event in events}
    if len(kinds) != 1 or None in kinds or any(event.is_moved for event in events):
        raise Unsupported("a move among these accesses")
    inputs = (x for event in events for x in (*event.guards, *event.addresses, *sum(sum(event.operands, ()), ())))
    is_dependent = not {x for event in events for x in event.read}.isdisjoint(variables(*inputs))
    if is_dependent or (len(events) > 1 and pair.source.crosses_lanes):
        raise Unsupported("a move among accesses that have an order")


def _gathered(event: Event, events: Sequence[Event], origins: Sequence[Origin | None]) -> Event:
    filler = next(filter(None, origins), (0, 0))
    picks = [(events[number], lane) for number, lane in (origin or filler for origin in origins)]
    return replace(
        event,
        guards=tuple(x.guards[lane] if origin else FALSE for origin, (x, lane) in zip(origins, picks)),
        addresses=tuple(x.addresses[lane] for x, lane in picks),
        operands=[x.operands[lane] for x, lane in picks],
        read=[x.read[lane] for x, lane in picks],
        written=[x.written[lane] for x, lane in picks],
        succeeds=tuple(x.succeeds[lane] for x, lane in picks if x.succeeds),
        is_moved=True,
    )


def _apart(a: Event, b: Event) -> list[Note]:
    def note(lane: int) -> Note:
        is_apart = t.not_(pointers.overlap(a.addresses[lane], a.width // 8, b.addresses[lane], b.width // 8, 32))
        cause = "the RMWs that are made for one lane are to different bytes"
        return Note(t.and_(a.guards[lane], b.guards[lane]), is_apart, cause, a.place, "equality")

    return list(map(note, sorted({*a.lanes} & {*b.lanes})))
