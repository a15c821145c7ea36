"""One climb of the ladder, for one pair under one set of relaxations.

The algebra goes first, as it is the cheapest rung that can say `legal`; what it leaves open steers the search, and
what the search cannot refute goes to the solver.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations, takewhile
from typing import Literal

from legality.arith.formats import ones
from legality.decide.pair import Pair, base_of
from legality.decide.preconditions import Preconditions, is_about_memory, is_atomic
from legality.decide.proof.attempt import Attempt
from legality.decide.proof.claims import Claim
from legality.decide.proof.matching import Witness
from legality.decide.proof.shapes import representatives
from legality.decide.refute.search import Search
from legality.decide.result import Scenario
from legality.decide.samples import Flavour, Samples
from legality.decide.stage import PAIRING, PROVING, SEARCHING, Stage
from legality.solvers import Solver
from legality.terms import build as t
from legality.terms.diagram import as_term
from legality.terms.operations import FLOAT_RMWS
from legality.terms.term import FALSE, TRUE, Term, const, variables
from legality.wave.wave import Style

FEW_LANES = 4
_MORE_ORDERS, _MOST_FORKS = 6, 3

Stages = dict[tuple[Style, int | None], Stage]


@dataclass(frozen=True)
class Proved:
    attempts: list[Attempt]
    rung: Literal["algebra", "solver"]
    witness: str


@dataclass(frozen=True)
class Refuted:
    scenario: Scenario
    rung: Literal["search", "solver"]
    query: Callable[[], list[Term]] | None = None
    """Gives the conditions that it was found by."""


class Climb:
    def __init__(self, pair: Pair, solver: Solver, preconditions: Preconditions | None, stages: Stages) -> None:
        """`stages` keeps the runs of the target from one climb to the next."""
        self.pair, self.solver, self._preconditions, self._stages = pair, solver, preconditions, stages
        self.ascending = tuple(range(pair.width))
        self.covered: list[str] = []
        """What was shown on the way, for when the verdict is `unknown`."""
        self._attempts: dict[tuple[Stage, Witness], Attempt] = {}
        self._own: Stages = {}

    def stage(self, style: Style, mask: int | None = None) -> Stage:
        key = style, mask
        if key not in self._own:
            if key not in self._stages:
                self._stages[key] = Stage(self.pair, style, self.solver.deadline, mask)
            self._own[key] = self._stages[key].with_pair(self.pair, self.solver.deadline)
        return self._own[key]

    @property
    def stages(self) -> list[Stage]:
        return list(self._own.values())

    @property
    def unproved(self) -> Claim | None:
        """One that was left open, if the algebra got that far."""
        left = vars(vars(self).get("first") or self).get("open")
        return left[0] if left else None

    def search_stage(self, mask: int | None = None) -> Stage:
        stage = self.stage(PROVING, mask)
        return stage if stage.is_exact else self.stage(SEARCHING, mask)

    def _attempt(self, stage: Stage, witness: Witness) -> Attempt:
        if (stage, witness) not in self._attempts:
            launches = None if witness.assumes_memory else self._launches
            self._attempts[stage, witness] = Attempt(stage, witness, self.solver, launches)
        return self._attempts[stage, witness]

    def _proof(self, stage: Stage, order: tuple[int, ...], free_choices: bool = False) -> Attempt:
        return self._attempt(stage, Witness(order, free_choices, self._memory_is_as_assumed))

    @cached_property
    def _memory_is_as_assumed(self) -> bool:
        """With --items, a precondition on memory is of the launch. It need not hold of what a later access finds."""
        items, stage = self.pair.options.items, self.stage(PROVING)
        is_straight = not any(event.op == "loop-enter" for event in stage.trace.events)
        if not items or (items == 1 and is_straight) or not any(map(is_about_memory, self.pair.conditions)):
            return True
        accesses = [event for event in stage.trace.events if is_atomic(event)]
        bases = {base_of(event.addresses[-1]) for event in accesses}
        is_once = is_straight and items <= self.pair.width and len(bases - {None}) == len(accesses)
        if is_once and all(stage.world.lone(event.guards) for event in accesses):
            return True
        return bool(self._launches and self._preconditions and self._preconditions.are_preserved)

    @cached_property
    def _launches(self) -> int | None:
        """The number of work-items, if each writes to each location of an atomic with just that one instruction."""
        trace = self.stage(PROVING).source_alone
        writes = [(is_atomic(event), base_of(event.addresses[-1])) for event in trace.events if event.stored]
        bases = [base for _, base in writes]
        is_once = None not in bases and all(bases.count(base) == 1 for atomic, base in writes if atomic)
        is_closed = trace.cut_short is FALSE and not any(event.op == "call" for event in trace.events)
        return self.pair.options.items if is_once and is_closed else None

    @property
    def _left(self) -> float:
        return max(self.solver.deadline - time.monotonic(), 0.001)

    @cached_property
    def first(self) -> Attempt:
        return self._proof(self.stage(PROVING), self.ascending)

    def _alternatives(self) -> Iterator[Attempt]:
        stage = self.stage(PROVING)
        if any(group.merged for group in self.first.matching.groups):
            yield self._proof(stage, self.ascending[::-1])
        if self.pair.width == 1 and self.first.matching.made_choices:
            yield self._proof(stage, self.ascending, free_choices=True)
        if self.pair.width > 1 and any(term.param[0] == "item.x" for term in stage.inputs):
            yield self._proof(self.stage(replace(PROVING, in_one_dimension=True)), self.ascending)
        if stage.trace.given and any(each.op == "cmpxchg" for each in self.pair.source.body.instructions):
            yield self._proof(self.stage(PAIRING), self.ascending)

    def search(self, mask: int | None = None, orders: list[tuple[int, ...]] | None = None) -> Search:
        stage = self.search_stage(mask)
        attempts = [self._attempt(stage, Witness(order)) for order in orders or [self.ascending]]
        if stage.mask is not None and attempts[0].matching.made_choices:
            attempts += [self._attempt(stage, replace(each.witness, free_choices=True)) for each in attempts]
        if not orders and any(group.merged for group in attempts[0].matching.groups):
            attempts.append(self._attempt(stage, Witness(self.ascending[::-1])))
        return Search([attempt.matching for attempt in attempts])

    @property
    def flavours(self) -> list[Flavour]:
        reassociates = any("reassoc" in self.pair.leave(each) for each in self.pair.source.body.instructions)
        return ["exact", "any"] if reassociates else ["any"]

    def run(self) -> Proved | Refuted | None:
        # Where floats are merged, refuting takes less than failing to prove. Elsewhere a proof is quick either way.
        has_floats = any(each.variant in FLOAT_RMWS for each in self.pair.source.body.instructions)
        if has_floats and (refuted := self._search_few_lanes(2048)):
            return refuted
        if not self.first.open:
            return _by(self.first)
        if refuted := self._search_few_lanes(16384 if has_floats else 2048):
            return refuted
        search = self.search()
        if found := next(search.run(self.flavours[0], 1024), None):
            return Refuted(found, "search", lambda: [search.is_suspect])
        attempts = [self.first, *self._alternatives()]
        if proved := next((attempt for attempt in attempts if not attempt.open), None):
            return _by(proved)
        if outcome := self._by_cases() or self._follow_leads(search, attempts):
            return outcome
        for attempt in attempts:
            attempt.settle_small_claims(self._left / 3)
            if not attempt.open:
                return _by(attempt)
        for seed, flavour in enumerate(self.flavours * 2, 1):
            if found := next(search.run(flavour, 2048, seed), None):
                return Refuted(found, "search")
        self.covered.append("a directed search found no counterexample")
        return self._few_lanes() or self._full_width(search, attempts)

    def _search_few_lanes(self, size: int) -> Refuted | None:
        """Under a constant mask the terms are small, and most faults show with one lane or two."""
        options = self.pair.options
        for count in (1, 2) if self.pair.width > 1 else ():
            if (options.lanes or options.items or count) == count:
                search = self.search(ones(count), list(permutations(range(count))))
                if found := next(search.run(self.flavours[0], size, seed=size), None):
                    return Refuted(found, "search", lambda: [search.is_suspect])  # noqa: B023 (the loop ends here)
        return None

    def _by_cases(self) -> Proved | None:
        """A target may choose at run time whether to merge its lanes. Each way then has a witness of its own."""
        stage = self.stage(PROVING)
        forks = [
            fork
            for fork in stage.trace.forks
            if all(term in stage.inputs or term in stage.active for term in variables(fork))
        ]
        for fork in forks[:_MOST_FORKS] if self.pair.width > 1 else ():
            sides = (self.stage(replace(PROVING, decided=((fork, way),))) for way in (TRUE, FALSE))
            proofs = list(takewhile(lambda attempt: not attempt.open, (self._proof(x, self.ascending) for x in sides)))
            if len(proofs) == 2:
                return Proved(proofs, "algebra", f"{proofs[0].witness}, on either side of a branch")
        return None

    def _follow_leads(self, search: Search, attempts: list[Attempt]) -> Proved | Refuted | None:
        """Tries the orders that explained the search's inputs, and looks where the algebra had its doubts."""
        width = self.pair.width
        if width > 1 and search.stage.is_exact:
            every_lane = dict.fromkeys(search.stage.active, 1)
            if found := next(search.run("any", 64, fixed=every_lane), None):
                return Refuted(found, "search")
        for order in list({order: None for order in search.orders if sorted(order) == list(self.ascending)})[:3]:
            if not (attempt := self._proof(self.stage(PROVING), order)).open:
                return _by(attempt)
        bounded = self._attempt(search.stage, search.matchings[0].witness)
        if not bounded.open:
            return None
        algebra = bounded.algebra
        leads = [t.all_(t.eq(*pair) for pair in suspect.items()) for suspect in algebra.suspects[:2]]
        for doubt in list(dict.fromkeys(algebra.doubts))[:4]:
            leads.append(as_term(doubt))
        for lead in leads:
            facts = [t.implies(*fact) for fact in search.stage.facts_on_arguments]
            query = [lead, search.stage.mask_is_allowed, *facts, *_one_dimensional(lead)]
            answer = self.solver.check(query, seconds=min(self._left / 8, 3))
            fixed = {x: answer.model.get(x, 0) for x in variables(lead)}
            for flavour in self.flavours if answer.status == "sat" else ():
                if found := next(search.run(flavour, 256, fixed=fixed), None):
                    return Refuted(found, "solver")
        return None

    def _solve(self, search: Search, attempts: list[Attempt], seconds: float) -> tuple[str, Scenario | None]:
        """Asks for an input that none of the attempts explains, and replays it."""
        failing = [t.all_(attempt.failing(attempt.open)) for attempt in attempts]
        answer = attempts[0].ask(failing, seconds)
        real = t.all_([*_one_dimensional(*failing), t.not_(search.matchings[0].source.cut_short)])
        if answer.status == "sat" and real is not TRUE:
            answer = replace(self.solver.check([*failing, real], seconds=seconds), status="sat")
        found = next(search.run("any", 4, fixed=answer.model), None) if answer.model else None
        return answer.status, found

    def _few_lanes(self) -> Proved | Refuted | None:
        """The solver over every serial order, on one mask for each shape that the terms take."""
        stage, lanes = self.stage(PROVING), self.pair.options.lanes
        if self.pair.width == 1 or not stage.is_exact:
            return None
        masks = stage.masks or (representatives(stage, lanes) if lanes and lanes <= FEW_LANES else None)
        if not masks or any(mask.bit_count() > FEW_LANES for mask in masks):
            return None
        proofs = []
        for mask in masks:
            outcome = self._every_order(mask, self._left)
            if not isinstance(outcome, Proved):
                return outcome
            proofs += outcome.attempts
        return Proved(proofs, "solver", "one of all the orders of the active lanes, chosen for each input")

    def _every_order(self, mask: int, seconds: float) -> Proved | Refuted | None:
        stage = self.stage(PROVING, mask)
        orders = list(permutations(lane for lane in self.ascending if mask >> lane & 1))
        attempts = [self._proof(stage, order) for order in orders]
        if attempts[0].matching.made_choices:
            attempts += [self._proof(stage, order, free_choices=True) for order in orders]
        if proved := next((attempt for attempt in attempts if not attempt.open), None):
            return _by(proved)
        # One order often explains everything, and is a far smaller query than all of them.
        search = self.search(mask, orders)
        samples = Samples(512, "any", stage.hints, attempts[0].case.facts)
        misses = [samples.holds(t.all_(attempt.failing(attempt.open))).sum() for attempt in attempts]
        for chosen in [[attempts[misses.index(0)]], attempts] if 0 in misses and len(attempts) > 1 else [attempts]:
            status, found = self._solve(search, chosen, seconds / 2 if len(chosen) < len(attempts) else seconds)
            if found or status == "unsat":
                return Refuted(found, "solver") if found else Proved(chosen, "solver", "")
        return None

    def _full_width(self, search: Search, attempts: list[Attempt]) -> Proved | Refuted | None:
        stage, width = search.stage, self.pair.width
        if width > 1 and stage.is_exact and not (stage.masks or self.pair.options.lanes):
            for mask in (1, 3):  # a needle in the operands is far easier to find in few lanes
                outcome = self._every_order(mask, self._left / 8)
                if isinstance(outcome, Refuted):
                    return outcome
                if outcome:
                    self.covered.append(
                        f"it holds when just {'lane 0 is' if mask == 1 else 'lanes 0 and 1 are'} active"
                    )
        if not stage.is_exact:
            bounded = [self._attempt(stage, matching.witness) for matching in search.matchings]
            if found := self._solve(search, bounded, self._left / 3)[1]:
                return Refuted(found, "solver")
            for attempt in attempts:
                if attempt.ask(attempt.failing(attempt.open), self._left / 2).status == "unsat":
                    return Proved([attempt], "solver", str(attempt.witness))
            return None
        known = attempts if width == 1 else attempts[:1]
        for _ in range(_MORE_ORDERS):
            search.orders.clear()
            status, found = self._solve(search, known, self._left)
            if found or status == "unsat":
                return (
                    Refuted(found, "solver")
                    if found
                    else Proved(known, "solver", ", or ".join(dict.fromkeys(str(x.witness) for x in known)))
                )
            orders = [(*order, *(lane for lane in self.ascending if lane not in order)) for order in search.orders]
            fresh = [x for x in (*attempts, *(self._proof(stage, order) for order in orders)) if x not in known]
            if status != "sat" or not fresh:
                break
            known = [*known, fresh[0]]
        return None


def _by(attempt: Attempt) -> Proved:
    return Proved([attempt], "solver" if attempt.needed_solver else "algebra", str(attempt.witness))


def _one_dimensional(*terms: Term) -> list[Term]:
    """A proof is for any work-item ids. A counterexample needs those of a real launch."""
    ids = [x for x in variables(*terms) if x.param[0].startswith("item.")]
    width = max((x.lane for x in ids), default=0).bit_length()
    along = [x for x in ids if x.param[0] == "item.x"]
    first = along and t.sub(along[0], const(10, along[0].lane))
    conditions = [t.eq(x, t.add(first, const(10, x.lane))) for x in along if first]
    conditions += [t.equals(t.resize(first, width), 0)] if first and width else []
    return [*conditions, *(t.equals(x, 0) for x in ids if x not in along)]
