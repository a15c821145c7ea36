"""What follows from the facts so far: by diagrams where they suffice, and else by small solver queries."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from legality.arith.formats import Float
from legality.program import Denormals
from legality.prover.ranges import RangeFinder
from legality.solvers import Answer, Solver
from legality.terms import build as t
from legality.terms.diagram import Diagram, Diagrams
from legality.terms.fact import Fact
from legality.terms.term import FALSE, TRUE, Term, variables, walk

__all__ = ["Answer", "Context", "Scope", "Solver"]

_QUICK_SECONDS = 2


class Scope(NamedTuple):
    """What holds throughout a proof."""

    launches: Term
    most_lanes: int
    """The most lanes that are active together."""
    modes: Mapping[Float, set[Denormals]]
    """How the arithmetic in the target's terms treats subnormals."""
    find_range: RangeFinder


class Context:
    def __init__(self, scope: Scope, solver: Solver, facts: Iterable[Fact] = ()) -> None:
        self.scope, self.solver, self.diagrams = scope, solver, Diagrams(deadline=solver.deadline)
        self.facts: dict[Fact, None] = {}
        self._guards: dict[Term, list[Term]] = defaultdict(list)
        self._mentioning: dict[Term, list[Fact]] = defaultdict(list)
        self._variables: dict[Term, list[Term]] = {}
        self._unindexed: list[Fact] = []
        self.add(facts)

    @cached_property
    def allowed(self) -> Diagram:
        return self.diagrams.condition(self.scope.launches)

    def add(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            if fact not in self.facts and fact.guard is not FALSE and fact.condition is not TRUE:
                self.facts[fact] = None
                self._guards[fact.condition].append(fact.guard)
                self._unindexed.append(fact)
                if fact.condition.op == "not" and (denied := fact.condition.args[0]).op == "or":
                    for each in denied.args:
                        self._guards[t.not_(each)].append(fact.guard)

    def entails(self, region: Diagram, conclusion: Diagram) -> bool:
        """Whether `region` implies `conclusion` for every launch in scope, by the diagrams alone."""
        failing = self.diagrams.select(conclusion, FALSE, region) if region is not conclusion else FALSE
        return failing is FALSE or self.diagrams.and_(failing, self.allowed) is FALSE

    def is_stated(self, region: Diagram, condition: Term) -> bool:
        guards = self._guards.get(condition)
        return bool(guards) and self.entails(region, self.diagrams.condition(t.any_(guards or ())))

    def variables(self, term: Term) -> list[Term]:
        if term not in self._variables:
            self._variables[term] = variables(term)
        return self._variables[term]

    def about(self, region: Diagram, terms: Sequence[Term], *, only: bool = False) -> list[Term]:
        """The facts that hold throughout `region` and share variables with these terms, directly or through other
        facts. With `only`, just those that mention no other variable."""
        while self._unindexed:
            fact = self._unindexed.pop(0)
            for variable in self.variables(fact.condition):
                self._mentioning[variable].append(fact)
        known = dict.fromkeys(variable for term in terms for variable in self.variables(term))
        pending, found, seen = list(known), dict[Term, None](), set()
        for variable in pending:
            for fact in self._mentioning.get(variable, ()) if variable.role != "active" else ():
                if fact.condition not in seen:
                    seen.add(fact.condition)
                    new = [each for each in self.variables(fact.condition) if each not in known]
                    if not (only and new) and self.is_stated(region, fact.condition):
                        found[fact.condition] = None
                        known |= dict.fromkeys(new)
                        pending += new
        return list(found)

    def ask(self, guard: Term, condition: Term) -> Answer:
        """Looks for a counterexample to a condition on one lane's values. `unsat` means that there is none."""
        region = self.diagrams.condition(guard)
        if condition is TRUE or self.is_stated(region, condition):
            return Answer("unsat")
        near = self.about(region, [condition], only=True)
        answer = self.solver.check([*near, t.not_(condition)], seconds=_QUICK_SECONDS)
        if answer.status == "sat" and len(wider := self.about(region, [condition])) > len(near) and len(wider) < 20:
            return self.solver.check([*wider, t.not_(condition)], seconds=_QUICK_SECONDS)
        return answer

    def always(self, guard: Term, condition: Term) -> bool:
        return self.ask(guard, condition).status == "unsat"

    def solve(self, query: Sequence[Term], seconds: float) -> Answer:
        """Solves a query without adding facts. It first tries FP operations as uninterpreted functions, which is
        quick when both sides compute the same way."""
        if any(term.op in ("fadd", "fmul", "fma", "fdiv", "fsqrt", "fconvert") for term in walk(query)):
            answer = self.solver.check(query, seconds=seconds / 2, opaque_arithmetic=True)
            if answer.status == "unsat":
                return answer
        return self.solver.check(query, seconds=seconds)
