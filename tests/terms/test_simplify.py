"""Random expressions, built by the simplifying builders, must have the values that the oracle gives step by step."""

from functools import cache, partial
from random import Random

import gmpy2
import pytest
from arith import oracle

from legality.arith.formats import BF16, F16
from legality.solvers import Solver
from legality.terms import build as t
from legality.terms import floats as f
from legality.terms.evaluate import Batch, column
from legality.terms.term import Substitution, const, var

INPUTS = 24
real, is_nan = cache(oracle.real), cache(oracle.is_nan)

BINARY = {
    "and_": lambda width, a, b: a & b,
    "or_": lambda width, a, b: a | b,
    "xor": lambda width, a, b: a ^ b,
    "add": lambda width, a, b: a + b,
    "sub": lambda width, a, b: a - b,
    "mul": lambda width, a, b: a * b,
    "udiv": lambda width, a, b: a // b if b else -1,
    "urem": lambda width, a, b: a % b if b else a,
    "shl": lambda width, a, n: a << min(n, width),
    "lshr": lambda width, a, n: a >> min(n, width),
    "ashr": lambda width, a, n: oracle.as_signed(a, width) >> min(n, width),
    "eq": lambda width, a, b: a == b,
    "ne": lambda width, a, b: a != b,
    "ult": lambda width, a, b: a < b,
    "slt": lambda width, a, b: oracle.as_signed(a, width) < oracle.as_signed(b, width),
}


def joined(widths, *parts):
    return sum(part << sum(widths[:index]) for index, part in enumerate(parts))


@cache
def arithmetic(name, format, *operands):
    return oracle.rounded(format, oracle.ARITHMETIC[name], *(real(format, operand) for operand in operands))


@cache
def extremum(format, op, keeps_nan, a, b):
    if keeps_nan and (is_nan(format, a) or is_nan(format, b)):
        return format.nan
    return oracle.rounded(format, gmpy2.minnum if op == "fmin" else gmpy2.maxnum, real(format, a), real(format, b))


def any_nan(format, result, payload, stays, signals):
    if not is_nan(format, result):
        return result
    if not (stays and signals):
        return payload | format.nan
    return payload & format.sign | format.infinity | (payload % format.quiet or 1)


def is_subnormal(format, a):
    _, exponent, fraction = oracle.fields(format, a)
    return exponent == 0 and fraction != 0


class Expressions:
    """A growing list of terms. Each step keeps its plain meaning, and the earlier steps that it takes."""

    def __init__(self, seed, width):
        self.random, self.width = Random(seed), width
        self.terms, self.steps = [], []
        self.variables = [var(f"v{i}", w, i % 3 - 1) for i, w in enumerate([1, 1, 1, 1, width, width, width])]
        for variable in self.variables:
            self.terms.append(variable)
            self.steps.append((variable, ()))
        self.inputs = {variable: [self.value(variable.width) for _ in range(INPUTS)] for variable in self.variables}

    def value(self, width):
        if width == 16:
            return oracle.some_float(self.random, self.random.choice([F16, BF16]))
        return oracle.some_integer(self.random, width)

    def apply(self, build, meaning, *operands):
        self.terms.append(build(*(self.terms[operand] for operand in operands)))
        self.steps.append((meaning, operands))
        return len(self.terms) - 1

    def constant(self, width, value):
        return self.apply(lambda: const(width, value), lambda: value)

    def pick(self, width):
        """Mostly something recent, so that the operands of a step are related."""
        fitting = [index for index, term in enumerate(self.terms) if term.width == width]
        chance = self.random.random()
        if not fitting or chance < 0.15:
            units = [0x8000, 0x3C00, 0x3F80] if width == 16 else [0, 1, -1]
            return self.constant(width, self.random.choice([self.value(width), self.random.choice(units)]))
        symbolic = [index for index in fitting if self.terms[index].value is None] or fitting
        return self.random.choice(symbolic[-3:] if chance < 0.7 else fitting)

    def select(self, condition, a, b):
        return self.apply(t.select, lambda c, a, b: a if c else b, condition, a, b)

    def binary(self, name, a, b):
        return self.apply(getattr(t, name), partial(BINARY[name], self.terms[a].width), a, b)

    def extract(self, a, low, width):
        return self.apply(lambda a: t.extract(a, low, width), lambda a: a >> low, a)

    def concat(self, *parts):
        widths = [self.terms[part].width for part in parts]
        return self.apply(lambda *parts: t.concat(parts), partial(joined, widths), *parts)

    def integer_step(self):
        random, pick, apply, binary = self.random, self.pick, self.apply, self.binary
        choice = random.choice
        width = choice([1, self.width, self.width, self.width])
        a, b, c, cut = pick(width), pick(width), pick(1), random.randrange(1, self.width)

        def bits(count):
            return [pick(1) for _ in range(count)]

        def word():
            return pick(self.width)

        def negated(a):
            return apply(t.not_, lambda a: ~a, a)

        def mask():
            known = [self.constant(1, random.getrandbits(1)) for _ in range(choice([0, cut]))]
            return apply(
                lambda *xs: t.mask(xs), partial(joined, [1] * self.width), *known, *bits(self.width - len(known))
            )

        def count(width=self.width):
            return apply(lambda *xs: t.count(xs, width), lambda *xs: sum(xs), *bits(random.randint(1, 5)))

        def resized(a, to):
            if random.getrandbits(1):
                return apply(lambda a: t.resize(a, to), lambda a: a, a)
            return apply(lambda a: t.resize_signed(a, to), partial(oracle.as_signed, width=self.terms[a].width), a)

        def small():
            return self.constant(self.width, choice([0, 0, 1, 1, -1, cut, self.width]))

        def part(a):
            low = choice([0, cut])
            return self.extract(a, low, random.randint(1, self.width - low))

        def spliced(a):
            return self.concat(self.extract(a, 0, cut), self.extract(choice([a, word()]), cut, self.width - cut))

        def aligned_plus_offset():
            aligned = self.concat(
                self.constant(cut, random.getrandbits(cut)), self.extract(word(), cut, self.width - cut)
            )
            return binary("add", aligned, self.constant(self.width, self.value(self.width)))

        def field():
            low = self.concat(self.extract(word(), 0, cut), self.constant(self.width - cut, 0))
            return choice(
                [low, binary("shl", choice([low, word()]), self.constant(self.width, random.randrange(self.width)))]
            )

        def halves(*order):
            parts = [self.extract(word(), 0, cut), self.constant(self.width - cut, 0), self.constant(cut, 0)]
            return self.concat(*([*parts, self.extract(word(), cut, self.width - cut)][at] for at in order))

        operations = list(BINARY)
        special = choice([mask, mask, count, word, lambda: self.select(c, small(), small())])
        choice(
            [
                *[lambda: binary(choice(operations), a, b)] * 3,
                *[lambda: binary(choice(operations), *random.sample([special(), choice([small, special])()], 2))] * 5,
                lambda: binary(choice(["and_", "or_", "xor"]), a, negated(choice([a, b]))),
                lambda: binary("or_", binary("and_", a, b), binary("and_", choice([a, negated(a)]), negated(b))),
                lambda: binary("add", binary("add", word(), small()), small()),
                lambda: binary(choice(["eq", "ult"]), count(2), self.constant(2, random.getrandbits(1))),
                lambda: part(binary("add", resized(aligned_plus_offset(), self.width), small())),
                lambda: binary(choice(["and_", "eq"]), aligned_plus_offset(), small()),
                lambda: binary("sub", *(binary("add", x, small()) for x in [word()] * 2)),
                lambda: part(binary("or_", choice([field(), binary("or_", field(), field())]), field())),
                lambda: binary("or_", halves(0, 1), halves(*choice([(2, 3), (0, 3)]))),
                lambda: self.select(c, a, b),
                lambda: self.select(c, special(), special()),
                lambda: self.select(binary(choice(["eq", "ne", "ult", "slt"]), a, b), *random.sample([a, b], 2)),
                lambda: resized(part(special()), width),
                lambda: resized(resized(choice([special(), count(1), count(2)]), choice([1, 2, 9, 70])), self.width),
                lambda: spliced(special()),
                lambda: self.extract(self.concat(special(), choice([small, special])()), cut, self.width),
                lambda: apply(lambda *xs: t.index_of_first(xs, width), lambda *xs: [*xs, 1].index(1), *bits(3)),
                lambda: apply(t.neg, lambda a: -a, special()),
            ]
        )()

    def float_step(self):
        random, pick, apply = self.random, self.pick, self.apply
        format, other = random.choice([(F16, BF16)] * 3 + [(BF16, F16)])
        op, flag, value = random.choice(["fmin", "fmax"]), random.random() < 0.5, partial(real, format)
        a, b, c = pick(16), pick(16), pick(1)
        builders = {"fadd": f.add, "fsub": f.sub, "fmul": f.mul, "fdiv": f.div, "sqrt": f.sqrt, "fma": f.fma}
        name = random.choice(list(builders))
        operands = [a, b, pick(16)][: {"sqrt": 1, "fma": 3}.get(name, 2)]

        def flushed(a, when):
            return (0 if flag else a & 0x8000) if when and is_subnormal(format, a) else a

        def from_wide(a):
            return f.from_unsigned(format, t.concat([const(112, 0), a]))

        def whole(a):
            return int(gmpy2.trunc(abs(value(a)))) if abs(value(a)) < 2**16 else 0

        build, meaning, *operands = random.choice(
            [
                *[(partial(builders[name], format), partial(arithmetic, name, format), *operands)] * 4,
                *[(partial(f.any_nan, format), partial(any_nan, format), a, b, c, pick(1))] * 3,
                *[(t.select, lambda c, a, b: a if c else b, c, a, b)] * 2,
                *[(f.neg, lambda a: a ^ 0x8000, a)] * 2,
                *[(partial(f.flush, format, positive=flag), flushed, a, c)] * 2,
                *[(partial(f.is_signalling, format), partial(oracle.is_signalling, format), a)] * 2,
                (f.magnitude, lambda a: a & 0x7FFF, a),
                (partial(f.one_nan, format), lambda a: format.nan if is_nan(format, a) else a, a),
                (partial(f.extremum, format, op, keeps_nan=flag), partial(extremum, format, op, flag), a, b),
                (partial(f.convert, format, other), lambda a: oracle.rounded(other, gmpy2.mul, value(a), 1), a),
                (partial(f.from_unsigned, format), partial(oracle.exactly, format), a),
                (from_wide, lambda a: oracle.exactly(format, a << 112), a),
                (partial(f.from_signed, format), lambda a: oracle.exactly(format, oracle.as_signed(a, 16)), a),
                (partial(f.to_unsigned, format, width=16), whole, a),
                (partial(f.is_nan, format), partial(is_nan, format), a),
                (partial(f.is_infinite, format), lambda a: gmpy2.is_infinite(value(a)), a),
                (partial(f.is_finite, format), lambda a: gmpy2.is_finite(value(a)), a),
                (partial(f.is_zero, format), lambda a: value(a) == 0, a),
                (partial(f.is_subnormal, format), partial(is_subnormal, format), a),
                (partial(f.equal, format), lambda a, b: value(a) == value(b), a, b),
                (partial(f.less, format), lambda a, b: value(a) < value(b), a, b),
            ]
        )
        apply(build, meaning, *operands)

    def meanings(self, inputs):
        columns = []
        for term, (meaning, operands) in zip(self.terms, self.steps):
            rows = zip(*(columns[operand] for operand in operands)) if operands else [()] * INPUTS
            columns.append(inputs[meaning] if meaning in inputs else [meaning(*row) % 2**term.width for row in rows])
        return columns

    def batch(self):
        return Batch(INPUTS, lambda variable: column(self.inputs[variable], variable.width))


def grown(seed, width):
    expressions = Expressions(seed, width)
    for _ in range(40 if width == 16 else 20):
        (expressions.float_step if width == 16 and expressions.random.random() < 0.97 else expressions.integer_step)()
    return expressions


def check(expressions):
    terms, batch, meanings = expressions.terms, expressions.batch(), expressions.meanings(expressions.inputs)
    for term, expected in zip(terms, meanings):
        assert batch[term].tolist() == expected, term.show(6)

    replaced = {variable: expressions.pick(variable.width) for variable in expressions.random.sample(terms[:7], 3)}
    meanings = expressions.meanings(expressions.inputs)
    substitute = Substitution({variable: terms[index] for variable, index in replaced.items()})
    inputs = expressions.inputs | {variable: meanings[index] for variable, index in replaced.items()}
    for term, expected in zip(terms, expressions.meanings(inputs)):
        assert batch[substitute(term)].tolist() == expected, term.show(6)


@pytest.mark.parametrize(("width", "seeds"), [(2, 40), (4, 80), (8, 20), (66, 4), (16, 100)])
def test_builders_and_substitution_keep_the_meaning(width, seeds):
    for seed in range(seeds):
        check(grown(seed, width))


def test_what_is_signalling_may_signal():
    for seed in range(30):
        expressions = grown(seed, 16)
        batch = expressions.batch()
        for term in (term for term in expressions.terms if term.width == 16):
            signals, may = batch.holds(f.is_signalling(F16, term)), batch.holds(f.may_signal(F16, term))
            assert (signals <= may).all() and (may <= batch.holds(f.is_nan(F16, term))).all()


@pytest.mark.parametrize("width", [4, 16])
def test_lowering_keeps_the_meaning(width):
    solver = Solver(cross_check=True, seconds=120)
    for seed in range(8):
        expressions = grown(seed, width)
        facts = [t.equals(variable, values[0]) for variable, values in expressions.inputs.items()]
        meanings = expressions.meanings(expressions.inputs)
        agree = t.all_(t.equals(term, values[0]) for term, values in zip(expressions.terms, meanings))
        assert solver.check([*facts, t.not_(agree)]).status == "unsat"
        assert solver.check([*facts, agree]).status == "sat"
        assert solver.check([*facts, agree], opaque_arithmetic=True).status == "sat"
