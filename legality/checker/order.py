"""Each lane of the source keeps its program order, but for swaps that the memory model allows."""

from itertools import product

from legality.checker.groups import Moment
from legality.checker.obligation import PLACE, Obligation, Obligations
from legality.checker.simulation import Simulation
from legality.checker.timeline import START, Timeline
from legality.prover.goals import Goal
from legality.terms import build as t
from legality.terms.term import FALSE, Term
from legality.wave.trace import Event


def order(simulation: Simulation, timeline: Timeline) -> Obligations:
    earlier, latest = list[Event](), START
    for b in (event for event in timeline.moments if event.op != "alloca"):
        moments = timeline.moments[b]
        is_in_order = moments[0].time > latest and all(not x.commit or x.commit.in_step for x in moments)
        for a in () if is_in_order and not simulation.pair.is_whole_group else earlier:
            for x, y in product(timeline.moments[a], moments):
                if _may_be_reversed(simulation, timeline, a, x, b, y):
                    yield from _swap(simulation, timeline, a, x, b, y)
        earlier.append(b)
        latest = max(latest, moments[-1].time)


def _may_be_reversed(simulation: Simulation, timeline: Timeline, a: Event, x: Moment, b: Event, y: Moment) -> bool:
    groups = simulation.group_of.get(a), simulation.group_of.get(b)
    if groups[0] and groups[0] is groups[1]:  # Unless merged, one lane's members may all come before another's.
        return not groups[0].is_whole and simulation.pair.source.crosses_lanes and timeline.depends_on(b, a)
    # In a retry loop, or in two waves, nothing orders what two lanes do.
    is_unordered = simulation.pair.is_whole_group or all(each.commit and not each.commit.in_step for each in (x, y))
    return x.time >= y.time or (is_unordered and any(group and group.merged for group in groups))


def _swap(simulation: Simulation, timeline: Timeline, a: Event, x: Moment, b: Event, y: Moment) -> Obligations:
    def happens(event: Event, moment: Moment, lane: int) -> Term:
        group = simulation.group_of.get(event)
        return group.happens(event, moment, lane) if group else event.guards[lane]

    lanes = range(len(a.guards))
    first, second = ([happens(event, moment, lane) for lane in lanes] for event, moment in ((a, x), (b, y)))
    is_needed = not (simulation.pair.is_whole_group and x.time < y.time) and timeline.depends_on(b, a)
    if is_needed and simulation.pair.source.crosses_lanes:
        first, second = [t.any_(first)], [t.any_(second)]
    for lane, both in enumerate(map(t.and_, first, second)):
        if both is not FALSE:
            goal = Goal(both, FALSE if is_needed else simulation.model.may_swap(a, b, lane))
            claim = f"$source may come before the {a.kind} of line {a.instruction.line}"
            claim += ", as $target does" * bool(y.commit)
            yield Obligation(
                (min(x.time, y.time), PLACE), goal, claim, b.instruction, y.commit.instruction if y.commit else None
            )
