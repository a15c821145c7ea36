"""One try at a proof: a drafted matching, and the obligations that the checker derives from it."""

from dataclasses import replace
from functools import cached_property

from legality.checker.check import Obligation, Problem, opening
from legality.prover.goals import Refines
from legality.search.drafting import Draft, Guess
from legality.search.runs import SampledRun
from legality.search.samples import Samples
from legality.terms import build as t
from legality.terms.term import Term, variables

_UNSEEN_IN_A_REPLAY = ("strength", "promise", "memory-invariant")


class Attempt:
    def __init__(self, problem: Problem, sampled: SampledRun, guess: Guess) -> None:
        self.problem, self.sampled, self.run, self.guess = problem, sampled, sampled.run, guess
        self.draft = Draft(sampled, guess, problem.preconditions)
        self.matching = self.draft.finished()
        self.derivation = problem.derive(self.run, self.matching)
        if not self._seem_true([x for x in self.derivation.obligations if x.name == "strength"]):
            self.matching = replace(self.matching, may_fail=True)
            self.derivation = problem.derive(self.run, self.matching)
        self.source = self.derivation.simulation.source

    def _seem_true(self, obligations: list[Obligation]) -> bool:
        return self.sampled.seems_true((each.goal for each in obligations), (), self.assumed)

    @cached_property
    def assumed(self) -> Term:
        """All its facts."""
        return t.all_(t.implies(*fact) for fact in self.derivation.facts)

    @cached_property
    def visible(self) -> list[Obligation]:
        """The obligations whose failure a concrete run may show."""
        return [each for each in self.derivation.obligations if each.name not in _UNSEEN_IN_A_REPLAY]

    @cached_property
    def explains(self) -> Term:
        return t.all_(each.goal.term for each in self.visible)

    @cached_property
    def plainly_fails(self) -> bool:
        """The algebra is spared such a wave."""
        values = [each for each in self.derivation.obligations if isinstance(each.goal.content, Refines)]
        return self.run.pair.width > 1 and not self._seem_true(values)

    @property
    def open(self) -> list[Obligation]:
        if self.plainly_fails:
            return sorted(self.derivation.obligations, key=lambda each: not isinstance(each.goal.content, Refines))
        return self.derivation.open

    @property
    def fails(self) -> Term:
        return t.not_(self.derivation.holds(self.open))

    @property
    def unproved_equalities(self) -> frozenset[tuple[int, int]]:
        lines = {id(each.source) for each in self.open if each.name == "read-value"}
        return frozenset(x for x in self.matching.equalities if id(self.source.events[x[0]].instruction) in lines)

    @cached_property
    def example(self) -> tuple[tuple[Term, int], ...] | None:
        """An input that meets its first facts, if one is found."""
        wanted = opening(self.derivation)
        for samples in (self.sampled.plain, None):  # Most terms already have their values on the first.
            samples = samples or Samples(32, "tame", self.sampled.hints, list(self.derivation.facts))
            if (rows := samples.holds(wanted).nonzero()[0]).size:
                return tuple((variable, int(samples[variable][rows[0]])) for variable in variables(wanted))
        answer = self.problem.solver.check([wanted])
        return tuple(answer.model.items()) if answer.status == "sat" else None
