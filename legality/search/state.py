"""Cached symbolic runs and proof attempts, for one pair of functions under one set of relaxations."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal

from legality.checker.check import Failure, Obligation, Problem, Theorem, check
from legality.checker.witness import Case, Memory, Setting, Witness
from legality.search import loops
from legality.search.attempt import Attempt
from legality.search.drafting import Guess
from legality.search.pools import Flavour
from legality.search.ranges import find_range
from legality.search.runs import SampledRun
from legality.search.suspects import Search
from legality.solvers import Solver
from legality.spec.ids import Shape
from legality.spec.pair import Pair
from legality.spec.preconditions import is_about_memory
from legality.spec.result import Scenario
from legality.spec.runs import TargetRun
from legality.terms.term import Term
from legality.wave.wave import ExecutionConfig

_SEARCHING = ExecutionConfig(loops.for_search, iterations=3)
_EVERY_MASK = Setting()


@dataclass(frozen=True)
class Proved:
    theorem: Theorem
    attempts: list[Attempt]
    witness: str
    """In words."""

    @property
    def rung(self) -> Literal["algebra", "solver"]:
        return "solver" if any(each.needed_solver for each in self.theorem.derivations) else "algebra"


@dataclass(frozen=True)
class Refuted:
    scenario: Scenario
    rung: Literal["search", "solver"]
    query: Callable[[], list[Term]] | None = None
    """Gives the conditions that it was found by."""


Decision = Proved | Refuted | None


class SearchState:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.pair, self.solver = problem, problem.pair, problem.solver
        self.ascending = tuple(range(self.pair.width))
        self.covered: list[str] = []
        """What was shown on the way, for when the verdict is `unknown`."""
        self.unproved: Obligation | None = None
        """What was not."""
        self.with_losses: Proved | None = None
        """A proof in another form, which loses an ordering."""
        self.as_given = self.pair
        """In no form, for a replay."""
        self.runs: dict[object, SampledRun] = {}
        self._attempts: dict[tuple[SampledRun, Guess], Attempt] = {}
        # These two do not depend on the relaxations.
        self._planned: dict[tuple[Setting, bool], Setting] = {}
        self._bounded: dict[tuple[int | None, Shape | None], TargetRun] = {}

    @staticmethod
    def of(pair: Pair, solver: Solver) -> "SearchState":
        numbers = [number for condition in pair.conditions for number in condition.constants]
        return SearchState(Problem(pair, solver, partial(find_range, numbers)))

    def allowing(self, relaxations: Sequence[str], seconds: float) -> "SearchState":
        state = SearchState(self.problem.allowing(relaxations, seconds))
        state._planned, state._bounded = self._planned, self._bounded
        return state

    def run(self, setting: Setting = _EVERY_MASK, *, in_pairs: bool = False) -> SampledRun:
        """For a proof. With `in_pairs`, a CAS loop of the target is matched with one of the source."""
        if (key := (setting, in_pairs)) not in self._planned:
            self._planned[key] = self.problem.planned(setting, loops.in_pairs if in_pairs else loops.for_target)
        if key not in self.runs:
            planner = loops.in_pairs if in_pairs else loops.for_source
            self.runs[key] = SampledRun(self.problem.run(self._planned[key]), planner, self._planned[key])
        return self.runs[key]

    def search_run(self, mask: int | None = None, shape: Shape | None = None) -> SampledRun:
        if not shape and (exact := self.run(Setting(mask))).is_exact:
            return exact
        if (key := (mask, shape)) not in self._bounded:
            self._bounded[key] = TargetRun(self.pair, _SEARCHING, self.solver.deadline, mask=mask, shape=shape)
        if key not in self.runs:
            self.runs[key] = SampledRun(self._bounded[key].with_pair(self.pair, self.solver.deadline), loops.for_search)
        return self.runs[key]

    def attempt(self, sampled: SampledRun, guess: Guess) -> Attempt:
        if (sampled, guess) not in self._attempts:
            self._attempts[sampled, guess] = Attempt(self.problem, sampled, guess)
        return self._attempts[sampled, guess]

    def varied(self, attempt: Attempt, **changes: object) -> Attempt:
        return self.attempt(attempt.sampled, replace(attempt.guess, **changes))  # type: ignore[arg-type]

    def proof(self, sampled: SampledRun, order: tuple[int, ...]) -> Attempt:
        return self.attempt(sampled, Guess(order, self._memory))

    @cached_property
    def first(self) -> Attempt:
        return self.proof(self.run(), self.ascending)

    @cached_property
    def _memory(self) -> Memory:
        """With --items, a precondition on memory is of the launch. It need not hold of what a later access reads."""
        pair, items, run = self.pair, self.pair.options.items, self.run().run
        if not items or not any(map(is_about_memory, pair.conditions)):
            return "found"
        accesses = [event for event in run.trace.events if event.is_atomic]
        objects = {pair.target_objects.of(event) for event in accesses}
        is_once = len(objects) == len(accesses) and all(run.environment.at_most_one(x.guards) for x in accesses)
        if items == 1 or (is_once and items <= pair.width):
            return "found"
        return "invariant" if self.problem.preconditions.are_preserved else "launch"

    def conclude(
        self, cases: Sequence[Sequence[Attempt]], witness: str = "", seconds: float = 0, symmetry: Setting | None = None
    ) -> Proved | None:
        """Puts a witness to the checker. The attempts of one case share a run, and one of them must work."""
        attempts = [attempt for case in cases for attempt in case]
        listed = tuple(Case(case[0].sampled.setting or Setting(), tuple(x.matching for x in case)) for case in cases)
        example = next((each.example for each in attempts if each.example is not None), None)
        outcome = check(self.problem, Witness(listed, example, symmetry), seconds)
        if isinstance(outcome, Failure):
            self.unproved = outcome.obligation
            return None
        return Proved(outcome, attempts, witness or ", or ".join(dict.fromkeys(str(x.guess) for x in attempts)))

    def with_solver(self, attempt: Attempt, seconds: float) -> Proved | None:
        """For one that seems to work: what the algebra leaves goes to a solver."""
        if not attempt.sampled.seems_true((each.goal for each in attempt.open), (), attempt.assumed):
            self.unproved = next(
                x for x in attempt.open if not attempt.sampled.seems_true([x.goal], (), attempt.assumed)
            )
            return None
        if proved := self.conclude([[attempt]], seconds=min(self.seconds_left / 4, seconds, 1)):
            return proved
        if seconds > 1:  # Many small queries are often quicker than one of them all.
            attempt.derivation.settle_small(min(self.seconds_left / 4, seconds))
            return self.conclude([[attempt]], seconds=min(self.seconds_left / 2, seconds))
        return None

    @property
    def seconds_left(self) -> float:
        return max(self.solver.deadline - time.monotonic(), 0.001)

    def search(
        self, mask: int | None = None, orders: list[tuple[int, ...]] | None = None, shape: Shape | None = None
    ) -> Search:
        sampled = self.search_run(mask, shape)
        # At full width this is mostly the first proof attempt. Elsewhere, looking for equalities would not pay.
        equalities = sampled.is_exact and mask is None
        attempts = [self.attempt(sampled, Guess(order, equalities=equalities)) for order in orders or [self.ascending]]
        first = attempts[0]
        if sampled.run.mask is not None and first.draft.has_choices:
            attempts += [self.varied(each, free_choices=True) for each in attempts]
        if first.draft.skips:
            attempts.append(self.varied(first, may_skip=True))
        if not orders and any(group.merged for group in first.matching.groups):
            attempts.append(self.varied(first, order=self.ascending[::-1]))
        return Search(attempts)

    @property
    def flavours(self) -> list[Flavour]:
        reassociates = any("reassoc" in self.pair.relaxations(each) for each in self.pair.source.body.instructions)
        return ["exact", "any"] if reassociates else ["any"]
