"""From a witness to a theorem. With `witness`, this is all that the rest of the package may import."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from legality.checker import events, states, strength
from legality.checker.derivation import Derivation
from legality.checker.groups import GroupRun
from legality.checker.obligation import Obligation
from legality.checker.problem import Problem
from legality.checker.simulation import Equality, Simulation, has_shape_of, holds_scalars_of
from legality.checker.symmetry import representatives
from legality.checker.witness import Case, Malformed, Witness
from legality.program import Function
from legality.prover.goals import Goal
from legality.prover.lemmas import Lemma
from legality.spec.memory_model import Loss
from legality.spec.runs import listed_masks
from legality.terms import build as t
from legality.terms.diagram import Diagrams
from legality.terms.evaluate import Batch, column
from legality.terms.term import FALSE, TRUE, Term, variables
from legality.wave import keys

__all__ = ["Failure", "Obligation", "Problem", "Theorem", "check", "check_unchanged"]
# What a search needs to draft a witness. Nothing that it does with these can make a theorem.
__all__ += ["Equality", "GroupRun", "Simulation", "events", "has_shape_of", "holds_scalars_of", "opening"]
__all__ += ["representatives", "states"]

_SECONDS_FOR_VACUITY = 5


@dataclass(frozen=True)
class Theorem:
    """Every outcome of the target is one of the source, under these assumptions."""

    assumptions: frozenset[str]
    losses: dict[str, Loss]
    """By kind. With any, the rewrite is only `weakened`."""
    lemmas: tuple[Lemma, ...]
    derivations: tuple[Derivation, ...] = field(repr=False)
    is_vacuous: bool
    """The source has undefined behaviour on every input."""

    @property
    def needs(self) -> set[str]:
        """The relaxations that waive its losses."""
        names = {"ordering" if kind == "progress" else kind for kind in self.losses}
        return names - {"lockstep"} if "ordering" in names else names


class Failure(NamedTuple):
    obligation: Obligation


def _assumptions(simulation: Simulation) -> Iterator[str]:
    """What the scope must say of a matching."""
    yield from simulation.source.assumptions | simulation.target.assumptions
    if simulation.run.in_one_dimension:
        yield "work-items are numbered along x alone, so that an id's low bits are its lane"
    if any(events.is_taken_as_shared(group, member) for member, group in simulation.group_of.items()):
        yield "a generic pointer that lanes share is not into private memory"
    objects, members = simulation.pair.source_objects, simulation.group_of.items()
    near = (objects.may_alias(x, y.first) for y in simulation.groups if y.merged for x, own in members if own is not y)
    calls = any(x.op == "call" for x in simulation.partners) and any(x.merged for x in simulation.groups)
    if not simulation.pair.is_whole_group and (calls or any(near)):
        yield "an access that one lane makes for another keeps its order with that lane's other accesses"
    entries = [(slot, entry.event) for group in simulation.groups for slot, entry in group.entries()]
    swaps = (group for member, group in simulation.group_of.items() if member.op == "cmpxchg")
    writes_on_failure = any(x.op in ("store", "atomicrmw") for group in swaps for x in group.commits)
    if writes_more := writes_on_failure or any(x.written and slot.writes is not slot.may_write for slot, x in entries):
        yield "what is loaded atomically may be written, and no thread reads it plainly meanwhile"
    has_noalias = any(each.endswith(":noalias") for each in simulation.pair.target.function.attributes)
    if has_noalias and (writes_more or any(event.width > slot.width for slot, event in entries)):
        yield "no other pointer reaches the word around an access through a `noalias` one"


def _theorem(derivations: Sequence[Derivation], *, is_vacuous: bool = False) -> Theorem:
    assumptions, losses = set[str](), dict[str, Loss]()
    for each in derivations:
        simulation = each.simulation
        assumptions.update(_assumptions(simulation))
        if not is_vacuous:
            lost, assumed = strength.losses(simulation, opening(each), each.algebra.context)
            losses, assumptions = lost | losses, assumptions | assumed
    lemmas = {lemma: None for each in derivations for lemma in each.algebra.lemmas}
    return Theorem(frozenset(assumptions), losses, tuple(lemmas), tuple(derivations), is_vacuous)


def check_unchanged(source: Function, target: Function) -> Theorem | None:
    """The same code, for the same machine, needs no witness. This rests on the readers' fingerprints."""
    is_same = source.fingerprint and source.fingerprint == target.fingerprint
    return _theorem([]) if is_same and source.machine.agrees_with(target.machine) else None


def check(problem: Problem, witness: Witness, seconds: float = 0) -> Theorem | Failure:
    """What the algebra leaves open goes to a solver, for this long in each case."""
    try:
        for name, (holds, claim) in CONDITIONS.items():
            if not holds(problem, witness):
                return Failure(Obligation((), Goal(TRUE, FALSE), claim, name=name))
        derived = [_derive(problem, case) for case in witness.cases]
    except Malformed as error:
        return Failure(Obligation((), Goal(TRUE, FALSE), str(error), name="well-formed"))
    if witness.example is None:
        return _theorem([derivations[0] for derivations in derived], is_vacuous=True)
    used: list[Derivation] = []
    for derivations in derived:
        if proved := next((each for each in derivations if not each.open), None):
            used.append(proved)
        elif seconds and derivations[0].ask(_failing(derivations), seconds).status == "unsat":
            used += derivations
        else:
            return Failure(derivations[0].open[0])
    return _theorem(used)


def _derive(problem: Problem, case: Case) -> list[Derivation]:
    if not case.matchings:
        raise Malformed("each case has a matching")
    return [problem.derive(problem.run(case.setting), matching) for matching in case.matchings]


def _failing(derivations: Sequence[Derivation]) -> list[Term]:
    """Conditions that hold together just where none of these matchings of one run works."""
    return [derivations[0].simulation.run.scope, *(t.not_(each.holds(each.open)) for each in derivations)]


def opening(derivation: Derivation) -> Term:
    """The launches in scope that meet the facts up to the first call, barrier or cut point."""
    simulation = derivation.simulation
    ends: list[float] = [x.time for x in simulation.target.events if x.may_not_return or x.kind == "loop"]
    ends += (group.time for x, group in simulation.group_of.items() if x.may_not_return)
    end = min(ends, default=float("inf"))
    facts = (t.implies(*fact) for fact, when in derivation.facts.items() if when < (end,))
    return t.all_([simulation.run.scope, *facts])


def _covers_every_input(problem: Problem, witness: Witness) -> bool:
    pair, settings = problem.pair, [case.setting for case in witness.cases]
    if any(each.in_one_dimension for each in settings) and not pair.may_assume_one_dimension:
        return False
    if any(each.keys for each in settings):
        return len(settings) == 1 and _covers_every_key(problem, witness.cases[0])
    # Threads that meet in cross-lane events must all be matched alike.
    if any(x.op == "lanes" for x in pair.source.body.instructions) and sum(len(x.matchings) for x in witness.cases) > 1:
        return False
    # One iteration stands for many, and each of those could need another matching.
    for case in (each for each in witness.cases if len(each.matchings) > 1):
        if problem.run(case.setting).trace.has_cuts or len({each.memory for each in case.matchings}) > 1:
            return False
    if len({(x.setting.in_one_dimension, y.memory) for x in witness.cases for y in x.matchings}) > 1:
        return False
    conditions = [term for setting in settings for term, _ in setting.branches]
    if any(variable.role not in ("input", "active") for variable in variables(*conditions)):
        return False
    whole = (t.all_(t.eq(*branch) for branch in each.branches) for each in settings if each.mask is None)
    if Diagrams().is_valid(t.any_(whole)):
        return True
    needed = listed_masks(pair)
    if needed is None and witness.symmetry and pair.options.lanes:
        needed = representatives(problem.run(witness.symmetry), pair.options.lanes)
    return needed is not None and set(needed) <= {each.mask for each in settings if not each.branches}


def _covers_every_key(problem: Problem, case: Case) -> bool:
    pair, run = problem.pair, problem.run(case.setting)
    is_open = run.mask is None and not (case.setting.branches or pair.options.items or pair.conditions)
    is_straight = not run.trace.has_cuts and not any(x.op in ("barrier", "call") for x in run.trace.events)
    return is_open and is_straight and len(case.matchings) == 1 and keys.may_split(pair.source, pair.target)


def _is_nonvacuous(problem: Problem, witness: Witness) -> bool:
    """Facts that contradict each other would prove anything."""
    if witness.example is None:
        return all(_is_always_undefined(_derive(problem, case)[0]) for case in witness.cases)
    values = dict(witness.example)
    example = Batch(1, lambda variable: column([values.get(variable, 0) % (1 << variable.width)], variable.width))
    return any(example.holds(opening(each)).all() for case in witness.cases for each in _derive(problem, case))


def _is_always_undefined(derivation: Derivation) -> bool:
    """By the source alone, before it makes a call, meets a barrier or enters a loop."""
    simulation = derivation.simulation
    alone, run = simulation.alone, simulation.run
    blockers = [x.place for x in alone.events if x.may_not_return or x.kind == "loop"]
    end = min((place.time for place in (*blockers, *(x.place for x in alone.side_conditions))), default=float("inf"))
    defined = [t.not_(t.and_(note.guard, note.condition)) for note in alone.undefined if note.place.time < end]
    feasible = [t.not_(t.and_(*lane)) for lane in zip(run.active, run.launch.infeasible)]
    answers = (derivation.ask([run.scope, *feasible, *more], _SECONDS_FOR_VACUITY).status for more in ([], defined))
    return tuple(answers) == ("sat", "unsat")


CONDITIONS: dict[str, tuple[Callable[[Problem, Witness], bool], str]] = {
    "cases": (_covers_every_input, "the cases cover every input"),
    "nonvacuous": (_is_nonvacuous, "some input meets the preconditions and leaves the source defined"),
}
"""The obligations on a witness as a whole. `derivation.OBLIGATIONS` has those on each matching."""
