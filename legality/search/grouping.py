"""Guesses, from sample inputs, which accesses of the target stand for an access of the source."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import TYPE_CHECKING

from legality.checker.check import GroupRun, events
from legality.prover.goals import Goal
from legality.spec.objects import base_of
from legality.terms import build as t
from legality.terms.operations import FLOAT_RMWS
from legality.terms.term import FALSE, TRUE, const
from legality.wave.trace import Event

if TYPE_CHECKING:
    from legality.search.drafting import Draft

_LONGEST_GROUP, _WIDEST_BYTES = 12, 16


def group_for(draft: "Draft", event: Event) -> GroupRun:
    """A new group; or the last one at that place, if the target did both in one access; or one with no commits."""
    earlier = next((each for each in reversed(draft.groups) if _is_at(draft, each, event)), None)
    if earlier and earlier.commits and not draft.seems_true(events.effect_of(earlier)):
        return earlier
    targets = _best_targets(draft, event)
    if not targets and not earlier and (shared := _shared_with_another_path(draft, event)):
        return _group(draft, event, [shared])
    matters = event.op != "load" or event.instruction.result in draft.pair.source.used
    return earlier if earlier and matters and not targets else _group(draft, event, targets)


def _shared_with_another_path(draft: "Draft", event: Event) -> Event | None:
    """A pass may hoist or sink what two branches both do."""
    for other in draft.unmatched if len(event.guards) == 1 else ():
        if (other.op, other.name, other.width, other.place.loops) == (
            event.op,
            event.name,
            event.width,
            draft.loops_of(event.place),
        ):
            a, b = other.addresses[0], event.addresses[0]
            if a.width == b.width and draft.seems_true([Goal(event.guards[0], t.and_(other.guards[0], t.eq(a, b)))]):
                return other
    return None


def is_always_made(draft: "Draft", group: GroupRun) -> bool:
    return all(draft.diagrams.is_valid(t.implies(slot.runs, slot.covered)) for slot in group.slots.values())


def leftovers(draft: "Draft") -> dict[GroupRun, list[Event]]:
    """Puts each access of the target that stands for nothing with the nearest group at its address."""
    found = defaultdict(list)
    for event in (x for x in draft.unmatched if x.addresses and not (x.op == "load" and x.known_read)):
        place = event.addresses, event.width
        alike = [x for x in draft.groups if any((y.addresses, y.width) == place for y in (*x.commits, x.first))]
        wider = (x for x in draft.groups if x.first.width > event.width and event.op == "load" and event.is_atomic)
        if alike := alike or [x for x in wider if base_of(x.first.addresses[-1]) == base_of(event.addresses[-1])]:
            found[min(alike, key=lambda group: abs(group.time - event.time))].append(event)
    return found


def _group(draft: "Draft", event: Event, targets: Sequence[Event]) -> GroupRun:
    commits, failed = ([x for x in targets if x.place.is_retry == is_retry] for is_retry in (False, True))
    row, after = _row(draft, event, targets), None if commits else draft.latest
    return GroupRun(draft.run, event, commits, introduced=failed, merged=bool(row), after=after, row=row)


def _row(draft: "Draft", event: Event, targets: Sequence[Event]) -> int | None:
    """For how many lanes one of the target acts, if it merges them."""
    width = len(event.guards)
    for size in (width >> shift for shift in range(width.bit_length() - 1) if targets):
        rows = (other.guards[start : start + size] for other in targets for start in range(0, width, size))
        if event.guards != targets[0].guards and all(map(draft.at_most_one, rows)):
            return size
    return 1 if any(other.is_moved for other in targets) else None


def _is_at(draft: "Draft", group: GroupRun, event: Event) -> bool:
    first = group.first
    if not group.can_take(event) or base_of(first.addresses[-1]) != base_of(event.addresses[-1]):
        return False
    lanes = event.lanes if first.addresses != event.addresses else ()
    is_shared = len(event.guards) == 1 and group.slot(0).address is not first.addresses[0]
    guard = event.guards[0] if is_shared and not draft.seems_true([Goal(event.guards[0], FALSE)]) else TRUE
    is_same = (Goal(guard, t.eq(group.slot(lane).address, event.addresses[lane])) for lane in lanes)
    return first.place.loops == event.place.loops and draft.seems_true(is_same)


def _outline(event: Event) -> tuple[object, ...]:
    return event.op, event.name, event.width, event.guards, event.addresses, [event.operands[x] for x in event.lanes]


def _candidates(draft: "Draft", event: Event) -> Iterator[Event]:
    """The target's accesses that are to this place, and only in lanes that make this access."""
    size, base, anyone = event.addresses[0].width, base_of(event.addresses[-1]), t.any_(event.guards)

    def goals(other: Event) -> Iterator[Goal]:
        merges = _row(draft, event, [other])
        is_plain_pair = other.width == event.width and event.op == other.op and not event.is_atomic
        reach = 1 if is_plain_pair else _WIDEST_BYTES
        for lane in other.lanes:
            near = t.ult(t.sub(event.addresses[lane], other.addresses[lane]), const(size, reach))
            if _is_by_sign(event, other):
                yield Goal(TRUE, t.eq(event.addresses[lane], other.addresses[lane]))
            yield Goal(other.guards[lane], t.and_(anyone if (merges or 1) > 1 else event.guards[lane], near))

    wide = [x for x in draft.unmatched if x.addresses and x.width >= event.width and x.addresses[0].width == size]
    # Where no sample gets to the access, every target would seem to fit.
    if len(event.guards) == 1 and draft.seems_true([Goal(event.guards[0], FALSE)]):
        wide = [x for x in wide if draft.seems_true([Goal(TRUE, t.eq(x.addresses[0], event.addresses[0]))])] or wide
    for other in wide:
        is_alike = (other.addresses[0].width, base_of(other.addresses[-1])) == (size, base)
        if is_alike and other.place.loops == draft.loops_of(event.place) and draft.seems_true(goals(other)):
            yield other


def _is_by_sign(event: Event, other: Event) -> bool:
    """A float's extremum may be one integer RMW for each sign. No sample gets to that for negative floats."""
    return event.name in FLOAT_RMWS and other.name in ("max", "min", "umax", "umin")


def _shape(group: GroupRun) -> Iterator[Goal]:
    yield from (each.goal for each in chain(events.addresses_of(group), events.frame_of(group)))
    yield from (Goal(entry.guard, slot.runs) for slot, entry in group.entries())
    yield from (Goal(slot.runs, slot.covered) for slot in group.slots.values())


def _best_targets(draft: "Draft", event: Event) -> list[Event]:
    """The shortest run of candidates that seems to do what the event does, or else the one that comes closest."""
    writes, first = event.op != "load", next(iter(draft.unmatched), None)
    if first and not first.place.is_retry and _outline(first) == _outline(event):
        return [first]
    best: tuple[tuple[bool, ...], list[Event]] = (), []
    targets: list[Event] = []
    for other, following in pairwise(chain(islice(_candidates(draft, event), _LONGEST_GROUP), [None])):
        assert other
        targets.append(other)
        is_unrolled = following and other.op == "cmpxchg" and following.instruction is other.instruction
        goes_on = following and not (other.in_step or following.in_step or following.place.is_retry)
        if other.place.is_retry or is_unrolled or goes_on:
            continue  # the iterations of a retry loop go together
        trial = _group(draft, event, targets)
        trial.take(event, draft.guess.order)
        fits, has_effect = draft.seems_true(_shape(trial)), draft.seems_true(events.effect_of(trial))
        score = fits, has_effect, is_always_made(draft, trial), any(x.written for x in targets) == writes
        if score > best[0] or (score == best[0] and _is_by_sign(event, other)):
            best = score, list(targets)
        if all(score):
            break
    return best[1]
