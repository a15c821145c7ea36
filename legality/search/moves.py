"""Guesses, from sample inputs, for which lane of the source each RMW of the target is made."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby

from legality.search.attempt import Attempt
from legality.search.samples import Samples
from legality.spec.moves import Move, Origin, kind_of
from legality.wave.trace import Event

_Owner = tuple[int, int]
"""An RMW of the source, by its number, and a lane."""


def likely_moves(attempt: Attempt) -> tuple[Move, ...]:
    run, moves = attempt.run, list[Move]()
    if run.pair.width == 1 or any(group.merged and group.row > 1 and group.row != 2 for group in attempt.draft.groups):
        return ()
    owner_of = _owners(attempt)
    for kind, neighbours in groupby(enumerate(run.trace.events), key=lambda each: kind_of(run.pair, each[1])):
        indices, events = zip(*neighbours)
        if kind and (origins := _origins(events, owner_of)):
            moves.append(Move(indices[0], origins))
    return tuple(moves)


def _owners(attempt: Attempt) -> Callable[[Event, int], _Owner | None]:
    """The source's one access with the same address and operands, or else with either."""
    everyone = {lane: 1 for lane in attempt.run.active if lane.op == "var"}
    samples = Samples(32, "tame", attempt.sampled.hints, [], fixed=everyone)

    def keys(event: Event, lane: int) -> list[object]:
        terms = event.addresses[lane], *(value.bits for value in event.operands[lane])
        address, *operands = (samples.fingerprint(term) for term in terms)
        return [(address, *operands), ("at", address), ("of", *operands)]

    found = defaultdict[object, list[_Owner]](list)
    for number, event in enumerate(x for x in attempt.source.events if x.op in ("atomicrmw", "cmpxchg")):
        for lane in event.lanes:
            for key in keys(event, lane):
                found[key].append((number, lane))
    return lambda event, lane: next((found[key][0] for key in keys(event, lane) if len(found[key]) == 1), None)


def _origins(
    events: Sequence[Event], owner_of: Callable[[Event, int], _Owner | None]
) -> tuple[tuple[Origin | None, ...], ...]:
    """Nothing if each lane makes its own, or if one has no owner."""
    made = defaultdict[_Owner, list[Origin]](list)
    for number, event in enumerate(events):
        for lane in event.lanes:
            if not (owner := owner_of(event, lane)):
                return ()
            made[owner].append((number, lane))
    rows = defaultdict[tuple[int, int], dict[int, Origin]](dict)
    for (number, lane), origins in made.items():
        for turn, origin in enumerate(origins):
            rows[number, turn][lane] = origin
    if len(rows) > len(events) or all(origin[1] == lane for (_, lane), each in made.items() for origin in each):
        return ()
    padded = [*(rows[key] for key in sorted(rows)), *[{}] * (len(events) - len(rows))]
    return tuple(tuple(map(row.get, range(len(events[0].guards)))) for row in padded)
