"""Merges that are right only for some operands. A solver shows of each operand that the facts allow a law."""

from collections.abc import Iterator
from functools import reduce

from legality.arith.formats import Int
from legality.prover.goals import Fold
from legality.prover.monoids import Form, Monoid, Parity, Ring, integer_monoid
from legality.terms import build as t
from legality.terms.diagram import Diagram
from legality.terms.term import FALSE, Term, const, walk

_OTHER_SIGN = {"smax": "umax", "umax": "smax", "smin": "umin", "umin": "smin"}


class Operands:
    def __init__(self, monoid: Monoid, whole: Fold) -> None:
        self._monoid, self._context, self._diagrams = monoid, monoid.context, monoid.diagrams
        self._guards = {whole.start: whole.changed}
        """Each input of the fold, with the guard under which the source uses it."""
        for step in whole.steps():
            self._guards[step.operand] = t.or_(self._guards.get(step.operand, FALSE), step.guard)
        self._known: dict[tuple[Term, Term], Diagram] = {}
        self._other: Monoid | None = None
        if monoid.operation in _OTHER_SIGN and isinstance(monoid.format, Int):
            self._other = integer_monoid(_OTHER_SIGN[monoid.operation], monoid.format, monoid.context)
        self._are_limited = bool(self._context.about(self._diagrams.condition(whole.guard), [whole.operand], only=True))

    def proves(self, region: Diagram, fold: Fold, target: Term) -> bool:
        monoid = self._monoid
        if not self._are_limited:
            return False
        forms = [monoid.expected(fold), monoid.form(target)]
        if isinstance(monoid, Ring | Parity):
            forms = [self._with_flags(region, form, target) for form in forms]
        else:
            forms = [self._with_own_sign(region, form) for form in forms]
            for seed in (each for each in monoid.differing(region, *forms) if each.value is not None):
                forms = [self._with_seed(form, seed) for form in forms]
        return monoid.agree(region, *forms)

    def _where(self, leaf: Term, condition: Term) -> Diagram:
        """When a condition on a leaf is known to hold."""
        if condition.value is not None or leaf not in self._guards:
            return condition if condition.value is not None else FALSE
        if (key := (leaf, condition)) not in self._known:
            guard = self._guards[leaf]
            self._known[key] = self._diagrams.condition(guard) if self._context.always(guard, condition) else FALSE
        return self._known[key]

    def _holds(self, region: Diagram, leaf: Term, count: Diagram, condition: Term) -> bool:
        """Wherever the leaf occurs."""
        is_absent = self._diagrams.apply("eq", t.eq, count, self._monoid.none)
        return self._context.entails(region, self._diagrams.or_(is_absent, self._where(leaf, condition)))

    def _with_seed(self, form: Form, seed: Term) -> Form:
        """A scan may start from a constant that each operand outweighs. So that may as well occur beside each."""
        monoid, both = self._monoid, self._diagrams.and_
        beside = (both(count, self._where(leaf, monoid.absorbs(leaf, seed))) for leaf, count in _leaves(form))
        return monoid.total(form, {seed: reduce(self._diagrams.or_, [FALSE, *beside])})

    def _with_own_sign(self, region: Diagram, form: Form) -> Form:
        """Signed and unsigned extrema agree on numbers that are not negative."""
        if not (other := self._other):
            return form
        parts: list[Form] = [{}]
        for leaf, count in _leaves(form):
            inner, here = other.form(leaf) if leaf.op == other.operation else {}, self._diagrams.and_(region, count)
            if inner and all(self._holds(here, x, times, t.not_(t.sign_bit(x))) for x, times in _leaves(inner)):
                is_empty = self._diagrams.not_(reduce(self._diagrams.or_, inner.values()))
                parts.append(self._monoid.either(count, inner | {other.neutral: is_empty}, {}))
            else:
                parts.append({leaf: count})
        return {x: count for x, count in self._monoid.total(*parts).items() if x is not self._monoid.neutral}

    def _with_flags(self, region: Diagram, form: Form, target: Term) -> Form:
        """An operand that is 0 or 1 is the outcome of any test that tells those apart, such as one in a ballot."""
        variables, parts = self._context.variables, list[Form]([{}])
        tests = {
            tuple(variables(x)): x for x in walk([target]) if x.width == 1 and x.op in ("eq", "ult", "slt", "extract")
        }
        for leaf, count in _leaves(form):
            test = tests.get(tuple(variables(leaf))) if leaf in self._guards else None
            flags = (
                t.select(x, const(leaf.width, 1), const(leaf.width, 0)) for x in ((test, t.not_(test)) if test else ())
            )
            parts.append({next((x for x in flags if self._holds(region, leaf, count, t.eq(leaf, x))), leaf): count})
        return self._monoid.total(*parts)


def _leaves(form: Form) -> Iterator[tuple[Term, Diagram]]:
    return ((leaf, count) for leaf, count in form.items() if isinstance(leaf, Term))
