"""Each operation four ways: the oracle, NumPy, constant folding, and each solver."""

from functools import partial
from itertools import product
from random import Random

import gmpy2
import pytest
from arith import oracle

from legality.arith.formats import F16, F32, F64, Float, Int
from legality.arith.primitives import PRIMITIVES
from legality.solvers import Solver
from legality.terms import build as t
from legality.terms import floats as f
from legality.terms.evaluate import Batch, column
from legality.terms.operations import FLOAT_OPERATIONS, FLOAT_RMWS, INTEGER_RMWS, FloatUnit, stored_by
from legality.terms.term import const, var, walk

SOLVED = 3
"""How many of an operation's cases go to the solvers."""


def inputs(formats, count=150):
    random = Random(str(formats))

    def draw(format):
        return (
            oracle.some_integer(random, format.bits) if isinstance(format, Int) else oracle.some_float(random, format)
        )

    cases = [tuple(map(draw, formats)) for _ in range(count)]
    if len(formats) < 3 and all(isinstance(format, Float) for format in formats):
        cases += product(*map(oracle.special_floats, formats))
    random.shuffle(cases)
    return cases


class Checker:
    """Evaluates operations on NumPy. Folding, and in the end the solvers, must give the same bits."""

    def __init__(self):
        self.facts, self.results = [], []

    def evaluate(self, build, formats, cases):
        widths = [format.bits for format in formats]
        columns = {var(f"x{i}", width): column(xs, width) for i, (width, xs) in enumerate(zip(widths, zip(*cases)))}
        results = Batch(len(cases), columns.__getitem__)[build(*columns)].tolist()
        for case, result in list(zip(cases, results))[:100]:
            assert build(*map(const, widths, case)).value == result, case
        for case, result in Random(len(self.results)).sample(list(zip(cases, results)), SOLVED):
            operands = [var(f"x{i}", width, len(self.results)) for i, width in enumerate(widths)]
            self.facts += map(t.equals, operands, case)
            self.results.append((build(*operands), result))
        return results

    def check(self, build, formats, expected):
        cases = inputs(formats)
        for case, result in zip(cases, self.evaluate(build, formats, cases)):
            assert result == expected(*case), (build, case)

    def solve(self):
        solver = Solver(cross_check=True, seconds=120)
        agree = t.all_(t.equals(term, result) for term, result in self.results)
        assert solver.check([*self.facts, agree]).status == "sat"
        assert solver.check([*self.facts, t.not_(agree)]).status == "unsat"
        return solver.used


def integer_operations(width):
    signed = partial(oracle.as_signed, width=width)
    return [
        (t.mul, lambda a, b: a * b),
        (t.udiv, lambda a, b: a // b if b else -1),
        (t.urem, lambda a, b: a % b if b else a),
        (t.shl, lambda a, n: a << min(n, width)),
        (t.lshr, lambda a, n: a >> min(n, width)),
        (t.ashr, lambda a, n: signed(a) >> min(n, width)),
        (t.eq, lambda a, b: a == b),
        (t.ult, lambda a, b: a < b),
        (t.slt, lambda a, b: signed(a) < signed(b)),
        *[(partial(stored_by, name, None), partial(meaning, w=width)) for name, meaning in oracle.INTEGER_RMWS.items()],
    ]


@pytest.mark.parametrize("width", oracle.WIDTHS)
def test_integers(width):
    checker, pair = Checker(), [Int(width)] * 2
    for build, meaning in integer_operations(width):
        checker.check(build, pair, lambda a, b, meaning=meaning: meaning(a, b) % 2**width)
    checker.check(lambda a, b: t.concat([a, b]), pair, lambda a, b: a + (b << width))
    checker.check(lambda a: t.extract(a, width // 2, (width + 1) // 2), pair[:1], lambda a: a >> width // 2)
    checker.check(lambda a: t.resize_signed(a, 130), pair[:1], lambda a: oracle.as_signed(a, width) % 2**130)
    assert checker.solve() == {"z3", "bitwuzla"}


def units(format):
    """One for each way to take the freedoms that are a yes or a no."""
    for taken in product((0, 1), repeat=3):
        choices = dict(zip(("stays-signalling", "nan-wins", "fused"), taken))
        yield FloatUnit(format, lambda kind, width, _, choices=choices: const(width, choices.get(kind, -taken[0])))  # noqa: B023


@pytest.mark.parametrize("format", oracle.FLOATS, ids=str)
def test_float_operations(format):
    checker = Checker()
    operations = [(name, arity, build) for name, (arity, build) in FLOAT_OPERATIONS.items()]
    operations += [(meaning, 2, partial(stored_by, name)) for name, meaning in oracle.FLOAT_RMWS.items()]
    for name, arity, build in operations:
        cases, operands = inputs([format] * arity), [var(f"x{i}", format.bits) for i in range(arity)]
        distinct = {build(unit, *operands): unit for unit in units(format)}.values()
        results = [checker.evaluate(partial(build, unit), [format] * arity, cases) for unit in distinct]
        for case, *possible in zip(cases, *results):
            computed = name not in ("fneg", "fabs", "copysign")
            found = {oracle.kind(format, result) if computed else result for result in possible}
            assert found == oracle.float_results(name, format, *case), (name, case)
    assert checker.solve() == ({"z3", "bitwuzla"} if format in (F16, F32, F64) else {"z3"})


@pytest.mark.parametrize("format", oracle.FLOATS, ids=str)
def test_comparisons_and_conversions(format):
    checker, real = Checker(), partial(oracle.real, format)
    checker.check(partial(f.less, format), [format] * 2, lambda a, b: real(a) < real(b))
    checker.check(partial(f.equal, format), [format] * 2, lambda a, b: real(a) == real(b))
    checker.check(partial(f.is_signalling, format), [format], partial(oracle.is_signalling, format))
    for other in oracle.FLOATS:
        checker.check(
            partial(f.convert, format, other), [format], lambda a, to=other: oracle.rounded(to, gmpy2.mul, real(a), 1)
        )
    for width in (1, 8, 64, 128):
        checker.check(partial(f.from_unsigned, format), [Int(width)], partial(oracle.exactly, format))
        checker.check(
            partial(f.from_signed, format),
            [Int(width)],
            lambda a, width=width: oracle.exactly(format, oracle.as_signed(a, width)),
        )
        checker.check(
            partial(f.to_unsigned, format, width=width),
            [format],
            lambda a, width=width: int(gmpy2.trunc(abs(real(a)))) if abs(real(a)) < 2**width else 0,
        )
    assert checker.solve()


@pytest.mark.parametrize("format", oracle.FLOATS[:4], ids=str)
def test_an_integer_is_rounded_only_once(format):
    for top in (63, 127, 1023):
        tie = (1 << top) + (1 << top - format.precision)
        for value in (tie - 1, tie, tie + 1, 2 * (1 << top) - 1):
            assert f.from_unsigned(format, const(top + 1, value)).value == oracle.exactly(format, value)


def test_nothing_is_left_out_above():
    assert (INTEGER_RMWS.keys(), FLOAT_RMWS) == (oracle.INTEGER_RMWS.keys(), oracle.FLOAT_RMWS)
    for_lemmas = {"sum_between", "product_between"}  # tested with them
    x, y, z = (var(name, 16) for name in "xyz")
    terms = [build(x, y) for build, _ in integer_operations(16)]
    terms += [build(FloatUnit(F16), *(x, y, z)[:arity]) for arity, build in FLOAT_OPERATIONS.values()]
    terms += [t.resize_signed(x, 32), f.convert(F16, F32, x), f.from_signed(F16, x), f.to_unsigned(F16, x, 8)]
    assert {term.op for term in walk([*terms, f.less(F16, x, y)])} >= PRIMITIVES.keys() - for_lemmas
