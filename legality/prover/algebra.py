"""Proves goals for all lane masks at once by algebra, since a whole wave's terms are too much for a solver."""

from functools import cache

from legality.arith.formats import Float, Int
from legality.program import Denormals
from legality.prover.context import Context
from legality.prover.exactness import Exactness
from legality.prover.goals import Fold, Goal, Refines
from legality.prover.lemmas import STANDARD, Lemma
from legality.prover.monoids import Extremum, FloatMonoid, Monoid, integer_monoid
from legality.prover.operands import Operands
from legality.prover.sums import FUSED, ODD_ZERO, Sum
from legality.terms import build as t
from legality.terms import floats as f
from legality.terms.agreement import same_bits
from legality.terms.diagram import Diagram, TooLarge
from legality.terms.term import FALSE, Substitution, Term, const, walk

_FAMILIES = {"sub": "add", "max": "smax", "min": "smin", "fsub": "fadd", "fmaximumnum": "fmax", "fminimumnum": "fmin"}
_FAMILIES |= {name: name for name in ("add", "and", "or", "xor", "umax", "umin")}
_FAMILIES |= {name: name for name in ("fadd", "fmax", "fmin", "fmaximum", "fminimum")}
_TRUSTED = frozenset(STANDARD)


def _covers_flushing(modes: set[Denormals], fold: Fold) -> bool:
    """Whether the source may flush every subnormal that a target in these modes flushes, even when it adds zero."""
    if any(x.positive_input or x.positive_output or "dynamic" in (x.input, x.output) for x in modes):
        return False
    if "ftz" in fold.relaxations and fold.modes == {Denormals()}:
        return True
    return len(modes) == 1 and all({mode.input, mode.output} <= {"always", "maybe"} for mode in modes)


class Algebra:
    def __init__(self, context: Context) -> None:
        self.context, self.diagrams = context, context.diagrams
        self.lemmas: dict[Lemma, None] = {}
        self.failing_conditions: list[Diagram] = []
        """For goals that were not proved, conditions under which they may fail. They guide the search."""
        self.overflows = 0
        self.suspects: list[dict[Term, Term]] = []
        """Inputs on which a sum is inexact and the two sides may differ. They guide the search."""
        self._monoids: dict[object, Monoid] = {}
        self._selections: dict[Fold, set[Term]] = {}
        self._exactness: dict[Monoid, Exactness] = {}
        self._operands = cache(Operands)
        self._from_zero: dict[Fold, Substitution | None] = {}
        self._ranges: dict[Fold, list[Substitution] | None] = {}

    def proves(self, goal: Goal) -> bool:
        if self.overflows > 1:
            return False
        try:
            region = self.diagrams.condition(goal.guard)
            if isinstance(goal.content, Refines):
                return self._agree(region, goal.content, goal.content.target)
            return self._holds(region, goal.content)
        except TooLarge:
            self.diagrams.make_room()
            self.overflows += 1
            return False

    def _holds(self, region: Diagram, condition: Term) -> bool:
        context = self.context
        if context.is_stated(region, condition):
            return True
        conclusion = self.diagrams.condition(condition)
        if context.entails(region, conclusion):
            return True
        if condition.op == "eq" and len({self._resolved(region, side) for side in condition.args}) == 1:
            return True
        narrowed = region
        for fact in context.about(region, [condition], only=True):
            narrowed = self.diagrams.and_(narrowed, self.diagrams.condition(fact))
        return narrowed is not region and context.entails(narrowed, conclusion)

    def _resolved(self, region: Diagram, term: Term) -> Term:
        """Strips the outer selects whose conditions are known throughout `region`."""
        while term.op == "select":
            test = self.diagrams.condition(term.args[0])
            if self.context.entails(region, test):
                term = term.args[1]
            elif self.context.entails(region, self.diagrams.not_(test)):
                term = term.args[2]
            else:
                break
        return term

    def _agree(self, region: Diagram, goal: Refines, target: Term, depth: int = 0) -> bool:
        if self.context.entails(region, FALSE):
            return True
        fold, target = goal.fold, self._resolved(region, target)
        unchanged = fold and self.context.entails(region, self.diagrams.not_(self.diagrams.condition(fold.changed)))
        if fold and unchanged and target is fold.start:
            return True
        # An outer select usually separates the first lane from the others. Their forms have little in common, so prove
        # each arm on its own.
        if target.op == "select" and depth == 0 and fold and fold.before and fold.start in target.args[1:]:
            test = self.diagrams.condition(target.args[0])
            sides = self.diagrams.and_(region, test), self.diagrams.select(test, FALSE, region)
            return all(self._agree(side, goal, arm, 1) for side, arm in zip(sides, target.args[1:]))
        if fold and self._by_laws(region, fold, goal.whole or fold, target, goal.any_zero):
            return True
        source = self._resolved(region, goal.source)
        if source is target:
            name = fold.operation.name if fold and fold.operation else ""
            if fold and name in ("fmax", "fmin") and fold.before and fold.before.before:
                return self._uses(name, fold.type, "repeat")
            return True
        if fold and fold.before and fold.before.before:
            return False
        return self._holds(region, same_bits(goal.type, source, target, any_zero=goal.any_zero))

    def _uses(self, operation: str, format: object, *laws: str) -> bool:
        """Records the lemmas used, and gives whether they hold. One that the test suite does not prove is proved
        here."""
        assert isinstance(format, Int | Float)
        for lemma in (Lemma(law, operation, format) for law in laws):
            if lemma not in self.lemmas and lemma not in _TRUSTED and not lemma.prove(self.context.solver):
                return False
            self.lemmas[lemma] = None
        return True

    def _by_laws(self, region: Diagram, fold: Fold, whole: Fold, target: Term, any_zero: bool) -> bool:
        operations = fold.operations or whole.operations[:1]
        families = {_FAMILIES.get(operation.name) for operation in operations} or {None}
        family, format = families.pop(), fold.type
        if families or family is None or any(type != format for each in operations for type in each.types):
            return False
        if isinstance(format, Int):
            selected = self._selected(whole)
            for owner in (whole.root, format) if selected else (format,):
                monoid = self._monoids.setdefault((family, owner), integer_monoid(family, format, self.context))
                monoid.keep_whole(selected if owner is whole.root else ())
                if proved := monoid.proves(region, fold, target):
                    break
            proved = proved or self._operands(monoid, whole).proves(region, fold, target)
        elif isinstance(format, Float) and family == "fadd":
            key = (fold.root, format, "reassoc" in fold.relaxations)
            monoid = self._monoids.setdefault(key, Sum(format, self.context, "reassoc" in fold.relaxations))
            assert isinstance(monoid, Sum)
            proved = self._sums_agree(monoid, region, fold, whole, target, any_zero)
        elif isinstance(format, Float):
            modes = self.context.scope.modes.get(format, set()) | whole.modes
            flushes = modes != {Denormals()}
            if flushes and (len(modes) > 1 or (mode := modes.pop()).input != "always" or mode.positive_input):
                return False
            monoid = self._monoids.setdefault((family, fold.root), Extremum(family, format, self.context, flushes))
            assert isinstance(monoid, Extremum)
            monoid.learn(whole, whole.changed)
            # The laws let a number beat a signalling NaN, so neither side may be given another choice.
            proved = all(map(monoid.rules_out_signalling, (target, whole.value))) and (
                monoid.proves(region, fold, target)
                or (
                    self._operands(monoid, whole).proves(region, fold, target)
                    and monoid.copies_initial_bits(region, fold, target, flushes)
                )
            )
        else:
            return False
        proved = proved and (not isinstance(monoid, FloatMonoid) or monoid.keeps_quiet(target))
        if not proved and monoid.failing_condition is not FALSE:
            self.failing_conditions.append(monoid.failing_condition)
        return proved and self._uses(family, format, *monoid.laws)

    def _selected(self, fold: Fold) -> set[Term]:
        """Its operands that come out of branches. They are first tried as leaves, since their cases may be many."""
        if fold not in self._selections:
            self._selections[fold] = {step.operand for step in fold.steps() if step.operand.op == "select"}
        return self._selections[fold]

    def _sums_agree(self, sums: Sum, region: Diagram, fold: Fold, whole: Fold, target: Term, any_zero: bool) -> bool:
        format = sums.format
        sums.learn(whole, whole.changed)
        modes = self.context.scope.modes.get(format, set()) | whole.modes
        flushes = modes != {Denormals()}
        if not sums.has_same_terms(region, fold, target):
            return False
        forms = sums.expected(fold), sums.form(target)
        if (
            not any_zero
            and sums.is_marked(region, ODD_ZERO, *forms)
            and (flushes or not sums.has_same_zero(region, fold, target))
        ):
            return False
        may_flush = _covers_flushing(modes, whole)
        # A sum of two terms has only one tree, so it needs no `reassoc`.
        is_single = len(whole.operations) == 1 and (whole.before is whole.root or self.context.scope.most_lanes == 1)
        if (
            ("reassoc" in fold.relaxations or is_single)
            and (may_flush or not flushes)
            and not sums.is_marked(region, FUSED, forms[1])
        ):
            return sums.copies_initial_bits(region, fold, target, flushes)
        if not flushes and self._is_same_tree_from_zero(sums, region, fold, target):
            return True
        if any(_FAMILIES.get(operation.name) != "fadd" for operation in whole.operations):
            return False
        exceptions = self._range(sums, whole, flushes)
        if exceptions is None or not self._uses("fadd", format, "exact-sum", "exact-multiple"):
            return False
        for pinned in exceptions:
            source_sum, target_sum = (f.number(format, pinned(term)) for term in (fold.value, target))
            same = t.and_(f.is_finite(format, source_sum), same_bits(format, source_sum, target_sum, any_zero=any_zero))
            if not self.context.entails(region, self.diagrams.condition(same)):
                self.suspects.append({term: pinned(term) for term in sums.inputs})
                return False
        return True

    def _is_same_tree_from_zero(self, sums: Sum, region: Diagram, fold: Fold, target: Term) -> bool:
        """Whether memory starts at zero and both sides add the rest in one tree, wherever they add that zero."""
        format = sums.format
        if fold.root not in self._from_zero:
            is_zero = self.context.always(sums.inputs[fold.start], f.is_zero(format, fold.start))
            self._from_zero[fold.root] = (
                Substitution({fold.start: const(format.bits, format.sign)}) if is_zero else None
            )
        if not (drop := self._from_zero[fold.root]):
            return False
        sides = [f.number(format, term) for term in (fold.value, target)]
        reached = {fold.start}
        for term in walk(sides, [fold.start]):
            if not reached.isdisjoint(term.args):
                if term.op not in ("fadd", "select") or (term.op == "select" and term.args[0] in reached):
                    return False  # this operation might distinguish +0 from -0
                reached.add(term)
        source_sum, target_sum = (f.number(format, drop(side)) for side in sides)
        return source_sum is target_sum or self._resolved(region, source_sum) is self._resolved(region, target_sum)

    def _range(self, sums: Sum, fold: Fold, flushes: bool) -> list[Substitution] | None:
        """The inputs on which a partial sum may be inexact, or None if they cannot all be listed."""
        if fold not in self._ranges:
            exactness = self._exactness.setdefault(sums, Exactness(self.context, sums.format, sums.inputs, flushes))
            safe, exceptions = exactness.safe_start(fold), None
            start = exactness.start_of(fold)
            if safe and start and safe.low <= start.low and start.high <= safe.high:
                exceptions = []
            elif start and not fold.root.origin and (found := exactness.exceptions(fold, safe)) is not None:
                exceptions = [Substitution(pinned) for pinned in found]
            self._ranges[fold] = exceptions
        return self._ranges[fold]
