"""Finds lanes of a warp that wait for each other at two different instructions."""

from legality.terms.term import FALSE, TRUE
from legality.wave.barriers import ARRIVE
from legality.wave.trace import Event, Meeting, Place, Trace
from legality.wave.values import Lanes


def deadlock(trace: Trace, active: Lanes) -> tuple[Place, Place] | None:
    """A concrete run is real only up to its first `.sync` that is not complete, so that is the first of the two."""
    failed = (x.place.time for x in trace.side_conditions if x.guard is TRUE and x.condition is FALSE)
    time = min(failed, default=None)
    first = next((each for each in trace.meetings if each.place.time == time and each.masks), None)
    for lane in range(len(active)) if first else ():
        assert first
        waiting = [x for x, guard in enumerate(first.guards) if guard is TRUE and first.masks[x].param >> lane & 1]
        if waiting and active[lane] is TRUE and first.guards[lane] is FALSE:
            steps: list[Meeting | Event] = [*trace.meetings, *trace.events]
            later = (x for x in steps if x.place.time > first.place.time and x.guards[lane] is TRUE)
            step = min(later, key=lambda each: each.place.time, default=None)
            if step and _waits_for(step, lane, waiting) and step.op != first.op:
                return first.place, step.place
    return None


def _waits_for(step: Meeting | Event, lane: int, others: list[int]) -> bool:
    if isinstance(step, Meeting):
        return bool(step.masks) and any(step.masks[lane].param >> other & 1 for other in others)
    return step.op == "barrier" and step.name.endswith(ARRIVE) and len(step.types) == 1
