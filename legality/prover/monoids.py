"""Normal forms for operations that are associative and commutative.

Such an expression is fixed by how often each leaf occurs in it. Under a symbolic mask that number is a function of
the mask, kept as a diagram. A scan network, a loop over the active lanes and `v * count` then all have the form of the
serial fold, whatever their shape. Every law used here is in `lemmas`.
"""

from collections.abc import Callable, Iterable
from functools import partial

from legality.arith.formats import Float, Format, Int
from legality.prover.context import Context
from legality.prover.goals import Fold
from legality.prover.lemmas import identity
from legality.terms import build as t
from legality.terms import floats as f
from legality.terms.diagram import Diagram, leaves
from legality.terms.term import FALSE, TRUE, Term, const, walk

Form = dict[Term | str, Diagram]
"""How often each leaf occurs. A string key is a flag, such as `sums.FUSED`, and maps to the condition that sets it."""


class Monoid:
    """An idempotent operation, for which it matters only whether a leaf occurs. Subclasses count occurrences."""

    laws: tuple[str, ...] = ("associative", "commutative", "identity", "idempotent")

    def __init__(self, operation: str, format: Format, context: Context) -> None:
        self.operation, self.format, self.context, self.diagrams = operation, format, context, context.diagrams
        self.none, self.once = FALSE, TRUE
        self.neutral = const(format.bits, identity(operation, format))
        self.failing_condition: Diagram = FALSE
        """Where the last two forms that were compared differ."""
        self._forms: dict[object, Form] = {}

    def plus(self, a: Diagram, b: Diagram) -> Diagram:
        return self.diagrams.or_(a, b)

    def total(self, *forms: Form) -> Form:
        largest, *others = sorted(forms, key=len, reverse=True)
        result = dict(largest)
        for form in others:
            for leaf, count in form.items():
                known = result.get(leaf)
                plus = self.diagrams.or_ if isinstance(leaf, str) else self.plus
                result[leaf] = count if known is None else plus(known, count)
        return result

    def either(self, test: Diagram, a: Form, b: Form) -> Form:
        result = {}
        for leaf in a | b:
            none = FALSE if isinstance(leaf, str) else self.none
            x, y = a.get(leaf, none), b.get(leaf, none)
            if (count := x if x is y else self.diagrams.select(test, x, y)) is not none:
                result[leaf] = count
        return result

    def keep_whole(self, terms: Iterable[Term]) -> None:
        for term in terms:
            self._forms.setdefault(term, {term: self.once})

    def form(self, term: Term) -> Form:
        if term not in self._forms:
            self._forms[term] = self._decompose(term)
        return self._forms[term]

    def _by_case(self, term: Term, form: Callable[[Term], Form]) -> Form:
        test = self.diagrams.condition(term.args[0])
        if isinstance(test, Term):
            return form(term.args[1 if test is TRUE else 2])
        return self.either(test, form(term.args[1]), form(term.args[2]))

    def _decompose(self, term: Term) -> Form:
        if term.op == self.operation:
            return self.total(*[self.form(arg) for arg in term.args])
        if term.op == "select":
            return self._by_case(term, self.form)
        return {} if term is self.neutral else {term: self.once}

    def contribution(self, step: Fold) -> Form:
        return self.form(step.operand)

    def expected(self, fold: Fold) -> Form:
        if fold not in self._forms:
            if fold.before:
                own = self.either(self.diagrams.condition(fold.guard), self.contribution(fold), {})
                self._forms[fold] = self.total(self.expected(fold.before), own)
            else:
                self._forms[fold] = self.form(fold.start)
        return self._forms[fold]

    def differing(self, region: Diagram, a: Form, b: Form) -> list[Term]:
        """The leaves that do not occur equally often throughout `region`."""
        found = []
        for leaf in a | b:
            x, y = a.get(leaf, self.none), b.get(leaf, self.none)
            if x is not y and isinstance(leaf, Term):
                x, y = (self.diagrams.select(region, count, self.none) for count in (x, y))
                if x is not y and not self.context.entails(region, same := self.diagrams.apply("eq", t.eq, x, y)):
                    self.failing_condition = self.diagrams.select(same, FALSE, region)
                    found.append(leaf)
        return found

    def proves(self, region: Diagram, fold: Fold, target: Term) -> bool:
        return self.agree(region, self.expected(fold), self.form(target))

    def agree(self, region: Diagram, a: Form, b: Form) -> bool:
        rest = self.differing(region, a, b)
        # The leaves that differ may be constants and counts that one side has folded together, so compare their totals.
        values = [self.diagrams.of(leaf) for leaf in rest]
        if not rest or None in values:
            return not rest
        totals = []
        for form in (a, b):
            total: Diagram = self.neutral
            for leaf, value in zip(rest, values):
                assert value
                part = self.diagrams.apply(("times", self.operation), self._times, value, form.get(leaf, self.none))
                total = self.diagrams.apply(self.operation, _COMBINE[self.operation], total, part)
            totals.append(total)
        return self.context.entails(region, self.diagrams.apply("eq", t.eq, *totals))

    def _times(self, value: Term, count: Term) -> Term:
        return t.select(count, value, self.neutral)

    def absorbs(self, value: Term, other: Term) -> Term:
        """When the operation gives the first of these."""
        return t.eq(_COMBINE[self.operation](value, other), value)


_COMBINE: dict[str, Callable[[Term, Term], Term]] = {"add": t.add, "and": t.and_, "or": t.or_, "xor": t.xor}
_COMBINE |= {name: partial(t.extremum, name) for name in ("smin", "smax", "umin", "umax")}


class Parity(Monoid):
    laws = ("associative", "commutative", "identity", "self-inverse", "multiple")

    def plus(self, a: Diagram, b: Diagram) -> Diagram:
        return self.diagrams.select(a, self.diagrams.not_(b), b)

    def _decompose(self, term: Term) -> Form:
        if term.op == "not":
            return self.total(self.form(term.args[0]), {const(term.width, -1): TRUE})
        for value, times in (term.args, term.args[::-1]) if term.op == "mul" else ():
            count = self.diagrams.of(times)
            if count and all(leaf.value in (0, 1) for leaf in leaves(count)):
                return self.either(
                    self.diagrams.apply("odd", lambda k: t.extract(k, 0, 1), count), self.form(value), {}
                )
        return super()._decompose(term)


class Ring(Monoid):
    laws = ("associative", "commutative", "identity", "inverse", "multiple")

    def __init__(self, operation: str, format: Format, context: Context) -> None:
        super().__init__(operation, format, context)
        self.none, self.once = const(format.bits, 0), const(format.bits, 1)

    def plus(self, a: Diagram, b: Diagram) -> Diagram:
        return self.diagrams.apply("add", t.add, a, b)

    def _scaled(self, form: Form, factor: Diagram) -> Form:
        return {
            leaf: factor if count is self.once else self.diagrams.apply("mul", t.mul, count, factor)
            for leaf, count in form.items()
        }

    def _times(self, value: Term, count: Term) -> Term:
        return t.mul(value, count)

    def _negated(self, term: Term) -> Form:
        return self._scaled(self.form(term), const(term.width, -1))

    def _decompose(self, term: Term) -> Form:
        if term.op == "sub":
            return self.total(self.form(term.args[0]), self._negated(term.args[1]))
        if term.op == "not":
            return self.total(self._negated(term.args[0]), {self.once: const(term.width, -1)})
        if term.op == "shl" and term.args[1].value is not None:
            return self._scaled(self.form(term.args[0]), t.shl(self.once, term.args[1]))
        for value, times in (term.args[::-1], term.args) if term.op == "mul" else ():
            if factor := self.diagrams.of(times):
                return self._scaled(self.form(value), factor)
        return super()._decompose(term)

    def contribution(self, step: Fold) -> Form:
        assert step.operation
        return self._negated(step.operand) if step.operation.name == "sub" else self.form(step.operand)


def integer_monoid(operation: str, format: Int, context: Context) -> Monoid:
    monoid = {"add": Ring, "xor": Parity}.get(operation, Monoid)(operation, format, context)
    if operation.endswith(("min", "max")):
        monoid.laws += ("select",)
    return monoid


class FloatMonoid(Monoid):
    """Treats all NaNs as equal. Its leaves are the source's inputs: the value read, and the operands."""

    format: Float

    def __init__(self, operation: str, format: Float, context: Context) -> None:
        super().__init__(operation, format, context)
        self.inputs: dict[Term, Term] = {}
        """Each leaf, with the guard under which the source uses it."""
        self._known: set[Fold] = set()
        self._quieted: set[Term] | None = None
        self._moves: dict[tuple[Term, Term | None], Diagram] = {}

    def learn(self, fold: Fold, guard: Term) -> None:
        """Records a fold's start and operands as leaves. `guard` holds whenever the start is read."""
        self.inputs.setdefault(fold.start, guard)
        for step in fold.steps():
            if step in self._known:
                break
            self._known.add(step)
            self._quieted = None
            self.inputs[step.operand] = t.or_(self.inputs.get(step.operand, FALSE), step.guard)

    def keeps_quiet(self, target: Term) -> bool:
        """Whether the target takes no input as it was before the source quieted it."""

        def tests(values: Iterable[Term]) -> set[Term]:
            return {x for x in walk([f.may_signal(self.format, each) for each in values]) if x.op == "issnan"}

        if self._quieted is None:
            self._quieted = tests(f.number(self.format, each) for each in self.inputs) - tests(self.inputs)
        return not self._quieted or self._quieted.isdisjoint(tests([target]))

    def _may_be_subnormal_input(self, term: Term) -> bool:
        is_input = term in self.inputs or f.neg(term) in self.inputs
        return is_input and f.is_subnormal(self.format, term) is not FALSE

    def _moved(self, term: Term, start: Term | None) -> Diagram:
        """When `term` is a copy of `start`, with no arithmetic done on it. If `start` is None, when it is a copy of
        any input that may be subnormal."""
        is_copy = term is start if start else self._may_be_subnormal_input(term)
        if is_copy or term.op != "select":
            return const(1, is_copy)
        if (term, start) not in self._moves:
            test = self.diagrams.condition(term.args[0])
            self._moves[term, start] = self.diagrams.select(test, *[self._moved(arm, start) for arm in term.args[1:]])
        return self._moves[term, start]

    def copies_initial_bits(self, region: Diagram, fold: Fold, target: Term, flushes: bool) -> bool:
        """The first lane gets memory's exact bits, so the target must copy them: arithmetic could change a NaN's
        payload. After an RMW that must flush, a copy will not do, as it keeps a subnormal."""
        changed, moved = self.diagrams.condition(fold.changed), self._moved(target, fold.start)
        if any("always" in (mode.input, mode.output) for mode in fold.modes):
            is_computed = self.diagrams.not_(self.diagrams.or_(moved, self._moved(target, None)))
            if not self.context.entails(region, self.diagrams.select(changed, is_computed, TRUE)):
                return False
        fine = self.diagrams.or_(changed, moved)
        if self.context.entails(region, fine):
            return True
        self.failing_condition = self.diagrams.select(fine, FALSE, region)
        return not flushes and self.context.always(self.inputs[fold.start], t.not_(f.is_nan(self.format, fold.start)))


class Extremum(FloatMonoid):
    """With `flushes`, both sides flush every input, which commutes with the operation."""

    def __init__(self, operation: str, format: Float, context: Context, flushes: bool) -> None:
        super().__init__(operation, format, context)
        self._parameter, self._flushes = (format, operation[:4], operation.endswith("imum")), flushes
        self._quiet: set[Term] = set()
        self.laws += ("flush",) * flushes

    def rules_out_signalling(self, target: Term) -> bool:
        """With a signalling NaN, `maxnum` may drop a number, and is not associative."""
        tests = walk([f.number(self.format, target)], self._quiet)
        values = {term.args[0] for term in tests if term.op == "issnan"}
        for value, guard in self.inputs.items() if values else ():
            signals = f.may_signal(self.format, value)
            atoms = {term.args[0] for term in walk([signals]) if term.op == "issnan"} & values
            if atoms and self.context.always(guard, t.not_(signals)):
                values -= atoms
                for test in {signals, f.is_signalling(self.format, value)} - {FALSE}:
                    quiet = self.diagrams.condition(guard)
                    self.diagrams.define(test, self.diagrams.select(quiet, FALSE, self.diagrams.atom(test)))
        if values & self.inputs.keys():  # the proof would fail, after building large diagrams
            return False
        self._quiet.update(tests)
        return True

    def _decompose(self, term: Term) -> Form:
        term = f.number(self.format, term)
        if term.op in ("fmin", "fmax") and term.param == self._parameter:
            return self.total(*[self.form(arg) for arg in term.args])
        if term.op == "flush" and self._flushes and term.param == (self.format, False):
            return self.form(term.args[0])
        if term.op == "select":
            return self._by_case(term, self.form)
        is_quiet = term.value is not None and term.value & self.format.nan == self.format.nan
        return {} if term is self.neutral or (is_quiet and not self._parameter[2]) else {term: TRUE}

    def absorbs(self, value: Term, other: Term) -> Term:
        low, high = (other, value) if self.operation.startswith("fmax") else (value, other)
        is_beyond = t.or_(f.less(self.format, low, high), t.and_(t.eq(low, high), t.not_(f.is_nan(self.format, low))))
        return FALSE if self._flushes else is_beyond

    def agree(self, region: Diagram, a: Form, b: Form) -> bool:
        return not self.differing(region, a, b)

    def proves(self, region: Diagram, fold: Fold, target: Term) -> bool:
        rest = self.differing(region, self.expected(fold), self.form(target))
        if rest == [const(self.format.bits, identity(self.operation[:4] + "imum", self.format))]:
            if not self.context.always(self.inputs[fold.start], t.not_(f.is_nan(self.format, fold.start))):
                return False
            rest, self.laws = [], (*self.laws, "bottom")
        return not rest and self.copies_initial_bits(region, fold, target, self._flushes)
