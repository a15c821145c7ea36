"""Floating-point sums.

Two sums of the same terms agree, up to the sign of a zero, if the source may reassociate or every partial sum is exact.
The sign of a zero is proved separately. A sum is -0 only if all its terms are, but a target that adds +0, or negates a
sum that cancels, can get the other sign.
"""

from legality.arith.formats import Float, ones
from legality.prover.context import Context
from legality.prover.goals import Fold
from legality.prover.monoids import FloatMonoid, Form
from legality.terms import build as t
from legality.terms import floats as f
from legality.terms.diagram import Diagram, leaves
from legality.terms.term import FALSE, TRUE, Term, const, walk

_MOST_COPIES, _COUNT_BITS = 64, 32
_TOO_MANY = ones(_COUNT_BITS)
"""Counts stop here, which no fold of a source reaches."""
_MULTIPLIES = "a term is a product, which fast-math flags may fuse"
_ARITHMETIC = ("fadd", "fmul", "fdiv", "fma", "fsqrt")
ODD_ZERO, NOT_A_SUM, FUSED = "a zero may change sign", "it may be no sum of the terms", "a product is fused"


class Sum(FloatMonoid):
    laws = ("commutative", "identity", "zero", "negation", "zero-sign")

    def __init__(self, format: Float, context: Context, reassociates: bool) -> None:
        super().__init__("fadd", format, context)
        self.none, self.once = const(_COUNT_BITS, 0), const(_COUNT_BITS, 1)
        self._reassociates = reassociates
        self._leaves: dict[Term, Term] = {}
        self._has_computed_leaves: bool | None = None
        self._signs: dict[tuple[Term, bool], Diagram] = {}

    def learn(self, fold: Fold, guard: Term) -> None:
        if fold not in self._known:
            super().learn(fold, guard)
            self._leaves = {f.number(self.format, value): guard for value, guard in self.inputs.items()}
            self._has_computed_leaves = None
            self._forms.clear()
            self._signs.clear()

    def plus(self, a: Diagram, b: Diagram) -> Diagram:
        return self.diagrams.apply("count", lambda x, y: const(_COUNT_BITS, min(x.param + y.param, _TOO_MANY)), a, b)

    def form(self, term: Term, negated: bool = False) -> Form:
        if (term, negated) not in self._forms:
            self._forms[term, negated] = self._terms_of(f.number(self.format, term), negated)
        return self._forms[term, negated]

    def contribution(self, step: Fold) -> Form:
        assert step.operation
        return self.form(step.operand, step.operation.name == "fsub")

    def _is_leaf(self, term: Term) -> bool:
        return term in self._leaves or f.neg(term) in self._leaves

    def _terms_of(self, term: Term, negated: bool) -> Form:
        signed, format = f.neg(term) if negated else term, self.format
        if signed.value in (0, format.sign):
            return {} if signed.value else {ODD_ZERO: TRUE}
        if self._is_leaf(term):
            return {signed: self.once}
        if term.op == "fneg":
            return self.form(term.args[0], not negated)
        if term.op == "flush" and term.param[0] == format:
            return self.form(term.args[0], negated)
        if term.op == "select":
            if term.args[0].role == "rewritten" and _is_sum(term.args[2]) and self._only_regroups():
                form = self.form(term.args[2], negated)
                return self.total(form, {FUSED: form[_MULTIPLIES]}) if _MULTIPLIES in form else form
            return self._by_case(term, lambda arm: self.form(arm, negated))
        if term.op in ("fadd", "fma") and term.param == format:
            first = self.form(term.args[0], negated) if term.op == "fadd" else self._product(term.args[:2], negated)
            marks: Form = {ODD_ZERO: const(1, negated), FUSED: const(1, term.op == "fma")}
            return self.total(first, self.form(term.args[-1], negated), {k: v for k, v in marks.items() if v is TRUE})
        if term.op == "fmul" and term.param == format:
            return self._product(term.args, negated) | {_MULTIPLIES: TRUE}
        # The target may have constant-folded `operand * count` into a table of constants.
        constants = [leaf for leaf in self._leaves if leaf.value and format.is_finite(leaf.value)]
        constants = [leaf for leaf in constants if f.is_subnormal(format, leaf) is FALSE]  # The source may flush it.
        for leaf in [*constants, *map(f.neg, constants)] if constants and self.diagrams.of(term) else ():
            if (copies := self._multiple_of(leaf, term, negated)) is not None:
                return copies
        return {signed: self.once}

    def _only_regroups(self) -> bool:
        """Whether fast-math flags on an add give just another tree of the leaves, and cannot reach into one."""
        if self._reassociates and self._has_computed_leaves is None:
            self._has_computed_leaves = any(x.op in _ARITHMETIC or x.role == "opaque" for x in walk(list(self._leaves)))
        return self._reassociates and not self._has_computed_leaves

    def _product(self, factors: tuple[Term, ...], negated: bool) -> Form:
        for value, times in (factors, factors[::-1]):
            while value.op == "flush" and not self._is_leaf(value):
                value = value.args[0]
            count = self.diagrams.of(times.args[0] if times.op == "flush" else times) if self._is_leaf(value) else None
            if count and all(self._copies(leaf).value != _TOO_MANY for leaf in leaves(count)):
                return self._copies_of(
                    value, self.diagrams.apply(("copies", self.format), self._copies, count), negated
                )
        return {NOT_A_SUM: TRUE}

    def _copies(self, factor: Term) -> Term:
        """A float constant as a count of copies, or all ones if it is not a small whole number."""
        number = self.format.value(factor.param) if factor.param < self.format.infinity else -1
        return const(_COUNT_BITS, int(number) if number in range(_MOST_COPIES + 1) else -1)

    def _multiple_of(self, leaf: Term, term: Term, negated: bool) -> Form | None:
        values = self.diagrams.of(term)
        products = {
            f.mul(self.format, leaf, const(leaf.width, self.format.round(k))): k for k in range(_MOST_COPIES, -1, -1)
        }
        if not values or not leaves(values) <= products.keys():
            return None
        return self._copies_of(
            leaf,
            self.diagrams.apply(("multiple", self.format, leaf), lambda x: const(_COUNT_BITS, products[x]), values),
            negated,
        )

    def _copies_of(self, value: Term, count: Diagram, negated: bool) -> Form:
        nothing = self.diagrams.apply("eq", t.eq, count, self.none)
        finite = self._where(value, f.is_finite(self.format, value)) if nothing is not FALSE else FALSE
        form: Form = {ODD_ZERO: nothing, NOT_A_SUM: self.diagrams.select(finite, FALSE, nothing)}
        if value.value not in (0, self.format.sign):
            return form | {f.neg(value) if negated else value: count}
        return form | {ODD_ZERO: TRUE}

    def _where(self, leaf: Term, condition: Term) -> Diagram:
        """When a condition on a leaf is known to hold: under the leaf's guard if it is proved there, and else never."""
        guard = self._leaves.get(leaf) or self._leaves.get(f.neg(leaf), FALSE)
        return (
            TRUE
            if condition is TRUE
            else self.diagrams.condition(guard)
            if self.context.always(guard, condition)
            else FALSE
        )

    def is_marked(self, region: Diagram, mark: str, *forms: Form) -> bool:
        return not all(self.context.entails(region, self.diagrams.not_(form.get(mark, FALSE))) for form in forms)

    def has_same_terms(self, region: Diagram, fold: Fold, target: Term) -> bool:
        form = self.form(target)
        return not self.differing(region, self.expected(fold), form) and not self.is_marked(region, NOT_A_SUM, form)

    def has_same_zero(self, region: Diagram, fold: Fold, target: Term) -> bool:
        """Whether both sides give a zero the same sign, assuming that they are otherwise equal."""
        in_source, in_target = (self._is_zero(f.number(self.format, term), True) for term in (fold.value, target))
        same = self.diagrams.select(in_source, in_target, self.diagrams.not_(in_target))
        if not self.context.entails(region, same):
            self.failing_condition = self.diagrams.select(same, FALSE, region)
            return False
        return True

    def _is_zero(self, term: Term, negative: bool) -> Diagram:
        """When a term is the zero of this sign."""
        if (term, negative) not in self._signs:
            self._signs[term, negative] = self._find_zero(term, negative)
        return self._signs[term, negative]

    def _find_zero(self, term: Term, negative: bool) -> Diagram:
        d, pattern = self.diagrams, self.format.sign * negative
        if term.op == "fneg" and term not in self._leaves:
            return self._is_zero(term.args[0], not negative)
        if term.value is not None:
            return t.equals(term, pattern)
        if term in self._leaves:
            test = t.equals(term, pattern)
            # Diagrams treat atoms as independent, so state that a value cannot be both +0 and -0.
            excluded = d.condition(t.equals(term, 0)) if negative else FALSE
            return d.select(d.or_(self._where(term, t.not_(test)), excluded), FALSE, d.condition(test))
        if term.op == "select":
            return d.select(d.condition(term.args[0]), *[self._is_zero(arm, negative) for arm in term.args[1:]])
        if term.op == "fadd" and term.param == self.format:
            a, b = term.args
            minus = self._is_zero(a, True)
            minus = minus if minus is FALSE else d.and_(minus, self._is_zero(b, True))
            if negative:
                return minus
            zeros = [d.or_(self._is_zero(x, True), self._is_zero(x, False)) for x in (a, b)]
            return d.select(
                minus, FALSE, d.and_(*zeros) if self._cannot_cancel(term) else d.atom(f.is_zero(self.format, term))
            )
        for value, times in (term.args, term.args[::-1]) if term.op == "fmul" and term.param == self.format else ():
            count = d.of(times)
            if count and self._is_leaf(value) and all(self._copies(leaf).value != _TOO_MANY for leaf in leaves(count)):
                nothing = d.apply("eq", t.eq, count, const(times.width, 0))
                return d.select(nothing, d.condition(t.equals(term, pattern)), self._is_zero(value, negative))
        return d.condition(t.equals(term, pattern))

    def _cannot_cancel(self, term: Term) -> bool:
        form, zero = self.form(term), const(term.width, 0)
        terms = [leaf for leaf in form if isinstance(leaf, Term)]

        def is_known(leaf: Term, condition: Term) -> bool:
            occurs = self.diagrams.not_(self.diagrams.apply("eq", t.eq, form[leaf], self.none))
            return self.diagrams.implies(occurs, self._where(leaf, condition))

        return NOT_A_SUM not in form and any(
            all(is_known(leaf, t.not_(f.less(self.format, *(leaf, zero)[::way]))) for leaf in terms) for way in (1, -1)
        )


def _is_sum(term: Term) -> bool:
    return term.op in ("fadd", "one_nan")
