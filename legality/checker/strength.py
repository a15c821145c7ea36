"""Each access, fence and barrier of the source must keep its ordering, its scope and `volatile`. This alone may fail
without costing the proof: the verdict is then `weakened`."""

from collections.abc import Callable, Iterator

from legality.checker.groups import GroupRun
from legality.checker.obligation import VALUE, Obligation, Obligations
from legality.checker.simulation import Simulation
from legality.checker.timeline import Timeline
from legality.prover.context import Context
from legality.prover.goals import Goal
from legality.spec.memory_model import Loss, Placement
from legality.spec.memory_model.strength import Moment
from legality.terms import build as t
from legality.terms.term import Term
from legality.wave.trace import Event


def strength(simulation: Simulation, _: Timeline) -> Obligations:
    """A `cmpxchg` that fails is only a load, so one that stands for an atomic write must succeed."""
    for member, group in simulation.group_of.items() if not simulation.matching.may_fail else ():
        claim = "$target succeeds whenever $source writes"
        for event, goal in _successes(simulation, group, member):
            yield Obligation((group.time, VALUE), goal, claim, member.instruction, event.instruction)


def _successes(simulation: Simulation, group: GroupRun, member: Event) -> Iterator[tuple[Event, Goal]]:
    if member.written and member.is_atomic and "ordering" not in simulation.pair.relaxations(member.instruction):
        writes = list(map(t.and_, member.guards, member.succeeds)) or member.guards
        for _, (event, lane, commits) in group.entries():
            if event.op == "cmpxchg" and event.access.space != "private":
                guard = t.and_(commits, t.any_(writes[other] for other in group.lanes_with(lane)))
                yield event, Goal(guard, event.succeeds[lane])


def _placement(member: Event, group: GroupRun, is_valid: Callable[[Term], bool]) -> Placement:
    lanes = range(len(member.guards))
    moments = [Moment(x.time, tuple(group.happens(member, x, lane) for lane in lanes), x.commit) for x in group.moments]
    live = [each for each in moments if not all(is_valid(t.not_(guard)) for guard in each.lanes)]
    may_be_skipped = group.has_ghost and not all(is_valid(t.implies(x.runs, x.covered)) for x in group.slots.values())
    return Placement(member, live, group.members, group.merged, may_be_skipped)


def losses(simulation: Simulation, given: Term, context: Context) -> tuple[dict[str, Loss], set[str]]:
    """The first of each kind that is not waived, and what the memory model assumed. `given` may be assumed."""
    given = t.all_([given, *(t.implies(x.guard, x.condition) for x in simulation.target.path_conditions)])

    def follows(condition: Term) -> bool:
        return simulation.diagrams.is_valid(condition) or context.solve([given, t.not_(condition)], 1).status == "unsat"

    found = _losses(simulation, simulation.diagrams.is_valid)
    return _losses(simulation, follows) if found[0].keys() - {"lockstep"} else found


def _losses(simulation: Simulation, is_valid: Callable[[Term], bool]) -> tuple[dict[str, Loss], set[str]]:
    placements = [_placement(*each, is_valid) for each in simulation.group_of.items()]
    placements += (Placement(x, [Moment(y.time, y.guards, y)]) for x, y in simulation.partners.items())
    found = simulation.model.losses(simulation.source.events, simulation.target.events, placements, is_valid)
    for member, group in simulation.group_of.items() if simulation.matching.may_fail else ():
        for event, goal in _successes(simulation, group, member):
            if not is_valid(goal.term):
                cause = f"the {member.op} of line {member.instruction.line} became a cmpxchg that may fail"
                found.losses.setdefault("ordering", Loss("ordering", f"{cause}, and is then a load", event))
    return found.losses, found.assumptions
