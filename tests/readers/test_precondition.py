"""Preconditions, against Python's own operators on fractions."""

import ast
import math
import operator
import pickle
import random
from fractions import Fraction
from itertools import pairwise

import pytest

from legality.arith.formats import BF16, F16, F32, F64, I8, I32, I64, Float, Int, ones, signed
from legality.errors import InputError
from legality.readers.precondition import parse
from legality.solvers import Solver
from legality.terms import build as t
from legality.terms.evaluate import Batch, column
from legality.terms.exact import is_multiple
from legality.terms.term import FALSE, TRUE, const, var, walk

TOY = Float("toy", 3, 4)
OPERATORS = {
    **{ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv},
    **{ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod, ast.Pow: operator.pow},
    **{ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge, ast.Eq: operator.eq},
    **{ast.NotEq: lambda a, b: a < b or a > b, ast.USub: operator.neg, ast.UAdd: operator.pos, ast.Not: operator.not_},
}
BITWISE = {
    **{ast.BitAnd: operator.and_, ast.BitOr: operator.or_, ast.BitXor: operator.xor},
    **{ast.LShift: operator.lshift, ast.RShift: operator.rshift},
}
FUNCTIONS = {
    "abs": abs,
    "isnan": lambda x: x != x,
    "isinf": lambda x: abs(x) == math.inf,
    "isfinite": lambda x: isinstance(x, Fraction),
    "isinteger": lambda x: isinstance(x, Fraction) and x.denominator == 1,
}
ON_PATTERNS = {
    "bits": lambda _, x: Fraction(x),
    "unsigned": lambda _, x: Fraction(x),
    "issnan": lambda f, x: isinstance(f, Float) and f.is_nan(x) and not x & f.quiet,
    "issubnormal": lambda f, x: isinstance(f, Float) and 0 < x & ~f.sign < f.least_normal,
}


def value_of(format, pattern):
    if isinstance(format, Int):
        return Fraction(signed(pattern, format.bits))
    if format.is_finite(pattern):
        return format.value(pattern)
    return math.nan if format.is_nan(pattern) else -math.inf if pattern & format.sign else math.inf


def unsigned_part(node):
    while isinstance(node, ast.UnaryOp) or (isinstance(node, ast.Call) and node.func.id == "abs"):
        node = node.operand if isinstance(node, ast.UnaryOp) else node.args[0]
    return node


def oracle(node, inputs):
    def beside(node, other):
        value, literal, name = oracle(node, inputs), unsigned_part(node), getattr(unsigned_part(other), "id", None)
        if isinstance(getattr(literal, "value", None), float) and name in inputs:
            format = inputs[name][0]
            if isinstance(format, Float) and format.is_finite(format.round(value)):
                return format.value(format.round(value))
        return value

    def compare(op, a, b):
        if isinstance(op, ast.In):
            return any(compare(ast.Eq(), a, item) for item in b.elts)
        if isinstance(op, ast.NotIn):
            return all(compare(ast.NotEq(), a, item) for item in b.elts)
        return OPERATORS[type(op)](beside(a, b), beside(b, a))

    match node:
        case ast.Constant(value):
            return value if isinstance(value, bool) else Fraction(repr(value))
        case ast.Name(name):
            return value_of(*inputs[name]) if name in inputs else float(name)
        case ast.Call(ast.Name(name), [a]):
            return ON_PATTERNS[name](*inputs[a.id]) if name in ON_PATTERNS else FUNCTIONS[name](oracle(a, inputs))
        case ast.BoolOp(op, values):
            return (all if isinstance(op, ast.And) else any)(oracle(value, inputs) for value in values)
        case ast.UnaryOp(op, a):
            return -oracle(a, inputs) - 1 if isinstance(op, ast.Invert) else OPERATORS[type(op)](oracle(a, inputs))
        case ast.Compare(left, ops, rest):
            return all(compare(op, a, b) for op, (a, b) in zip(ops, pairwise([left, *rest])))
    op, a, b = type(node.op), oracle(node.left, inputs), oracle(node.right, inputs)
    if op in BITWISE:
        return Fraction(BITWISE[op](int(a), int(b)))
    if isinstance(a, float) or isinstance(b, float):
        a, b = (x if isinstance(x, float) else (x > 0) - (x < 0) for x in (a, b))
        return OPERATORS[ast.Div if op is ast.FloorDiv else op](a, b)
    return Fraction(OPERATORS[op](a, b))


def patterns(format, rng, count):
    if isinstance(format, Int):
        half = 1 << format.bits - 1
        special = [x & ones(format.bits) for x in (*range(-8, 9), half, half - 1, half + 1, 1024, 2**24)]
    else:
        near = [format.round(Fraction(x)) for x in ("0", "0.03", "0.1", "0.25", "1", "1.5", "2", "3", "7", "1024")]
        near += [format.round(2**24), format.infinity, format.least_normal, format.nan]
        special = [max(x + step, 0) | sign for x in near for step in (-1, 0, 0, 0, 1) for sign in (0, format.sign)]
    return [rng.choice(special) if rng.random() < 0.85 else rng.getrandbits(format.bits) for _ in range(count)]


def holds(text, values):
    return t.all_(condition.holds(values) for condition in parse(text))


def agrees(text, formats, rng, count):
    """Evaluates the term on many inputs, and folds it on a few."""
    samples = {name: patterns(format, rng, count) for name, format in formats.items()}
    term = holds(text, {name: (format, var(name, format.bits)) for name, format in formats.items()})
    got = Batch(count, lambda variable: column(samples[variable.name], variable.width)).holds(term)
    tree = ast.parse(text, mode="eval").body
    for index in range(count):
        inputs = {name: (format, samples[name][index]) for name, format in formats.items()}
        expected = oracle(tree, inputs)
        assert got[index] == expected, (text, inputs)
        if index < 2:
            values = {name: (format, const(format.bits, x)) for name, (format, x) in inputs.items()}
            assert holds(text, values) is (TRUE if expected else FALSE), (text, inputs)


CHEAP = [
    *("v == 0.03", "-v == -0.03", "abs(v) <= 0.1", "0 <= v <= 2**24 - 32", "v > 0", "v >= -0.0", "v != 1", "v < inf"),
    *("v != nan", "-inf < -v", "v * 4 < 7", "abs(v) / 1024 >= 1", "-abs(2 * v) > -3", "v + 32 <= 2**24", "v < 1e40"),
    *("v in (1, 0.1, -2)", "v not in (0, 3)", "v == 2**24 + 1", "v < 1/3", "v <= -2**1100", "v > 2**-1100"),
    *("v < w", "v >= w", "v == w", "v != w", "abs(v) <= w", "abs(v) < abs(w)", "-v < -w", "bits(v) < bits(w)"),
    *("isnan(v)", "issnan(v)", "isinf(-v)", "isfinite(v)", "issubnormal(v)", "isnan(v) == isnan(w)", "bits(v) == 1"),
    *("isinteger(v)", "isinteger(v * 4)", "isinteger(v / 2**10)", "v % 0.25 == 0", "0 != v % -2", "True", "not False"),
]


@pytest.mark.parametrize("format", [TOY, F16, BF16, F32, F64, I8, I64], ids=str)
def test_common_shapes_are_right_and_small(format):
    rng = random.Random(1)
    for text in CHEAP:
        agrees(text, {"v": format, "w": format}, rng, 120)
        terms = walk([holds(text, {name: (format, var(name, format.bits)) for name in "vw"})])
        assert len(terms) < 45 and all(term.width <= 64 for term in terms), text


def random_integer(rng, depth):
    if not depth:
        return rng.choice(["i", "j", "unsigned(i)", "unsigned(j)", "bits(v)", "3", "-8", "0", "255"])
    a, b = random_integer(rng, depth - 1), random_integer(rng, rng.randrange(depth))
    return rng.choice(
        [f"({a} {rng.choice('&|^&|^+-*')} {b})"] * 3
        + [f"({a} {rng.choice(['<<', '>>', '//', '%'])} {rng.choice([1, 3, 4, 70])})", f"(~{a})", f"abs({a})"]
    )


def random_number(rng, depth):
    if not depth:
        return rng.choice([*"vvvvwwwij", "0", "1", "-3", "0.1", "0.25", "1.5", "2**10", "inf", "-inf", "nan"])
    a, b = random_number(rng, depth - 1), random_number(rng, rng.randrange(depth))
    divisor = rng.choice(["1", "2", "-4", "3", "0.25", "-0.1", "1.5", "2**200"])
    return rng.choice(
        [f"({a} {rng.choice('+-*')} {b})"] * 3
        + [f"({a} {rng.choice(['/', '//', '%'])} {divisor})"] * 2
        # A constant xor is refused beside a float, so the integer has a name in it.
        + [f"(-{a})", f"abs({a})", f"({random_integer(rng, depth)} + j)"]
    )


@pytest.mark.parametrize("seed", range(6))
def test_random_expressions(seed):
    rng = random.Random(seed)
    for _ in range(250):
        formats = {name: rng.choice([TOY, TOY, F16, F32]) for name in "vw"}
        formats |= {name: rng.choice([Int(1), Int(3), I8, I64]) for name in "ij"}
        a, b = random_number(rng, rng.randrange(4)), random_number(rng, rng.randrange(3))
        relation = rng.choice(["<", "<=", "==", "!=", ">=", ">"])
        predicate = rng.choice(["isnan", "isinf", "isfinite", "isinteger", "isinteger"])
        agrees(f"{a} {relation} {b}" if rng.random() < 0.75 else f"{predicate}({a})", formats, rng, 30)


@pytest.mark.parametrize("text", ["v + 32*w <= 2**24", "v * w * w > 1", "v % 3 == 1", "v // 0.1 < w", "v < i < w"])
def test_wide_arithmetic_on_doubles(text):
    agrees(text, {"v": F64, "w": F64, "i": I64}, random.Random(2), 200)


@pytest.mark.parametrize("format", [TOY, Float("tiny", 2, 2), Float("long", 2, 7), Int(5)], ids=str)
def test_is_multiple_on_every_pattern(format):
    every = range(1 << format.bits)
    batch = Batch(len(every), lambda _: column(list(every), format.bits))
    for exponent in range(-9, 9):
        expected = [FUNCTIONS["isinteger"](value_of(format, x) / Fraction(2) ** exponent) for x in every]
        assert batch.holds(is_multiple(format, var("x", format.bits), exponent)).tolist() == expected


@pytest.mark.parametrize(
    ("text", "pattern", "expected"),
    [
        ("v == 0.03", 0x3CF5C28F, True),
        ("v == 3 / 100", 0x3CF5C28F, False),
        ("v == 16777217", 0x4B800000, False),
        ("v == 16777217.0", 0x4B800000, True),
        ("v == 1.00000005960464477539062500001", 0x3F800001, True),  # by way of a double, it would round down
        ("v <= 1e40", 0x7F800000, False),
        ("v == 0x1.8p+1 and v > 0X1P-2", 0x40400000, True),
        ("bits(v) == 0x4b800000", 0x4B800000, True),
        ("v != 1", 0x7FC00000, False),
        ("not v == 1", 0x7FC00000, True),
        ("isinteger(v) and v == 0.0", 0x80000000, True),
        ("isnan(v * 0) and isnan(v - v) and isnan(v % 2)", 0xFF800000, True),
        ("\ufeff  v >  0 # positive\r\n\tand v < 1_0.5\n", 0x7F000000, False),
    ],
)
def test_known_answers(text, pattern, expected):
    assert holds(text, {"v": (F32, const(32, pattern))}) is const(1, expected)


@pytest.mark.parametrize(
    "text",
    [
        *("i == 0xff", "i & 0b11 == 2", "bits(v) ^ 0x80000000 < 0x7f800000", "v < i & 0xff", "v < i + 0x10"),
        *("i ^ 2 == 0", "2 ^ i == 1", "i == 0x2 ^ 4", "i == 2 ^ 0x4", "i == 5 ^ 3", "i == 12 ^ 1", "i >> 2 ^ 1 == 0"),
        *("i ^ 2 ^ 4 == 0", "(i & 2) ^ 2 == 0"),
    ],
)
def test_hex_and_xor_on_integers(text):
    agrees(text, {"v": F32, "i": I32}, random.Random(3), 60)


def test_a_solver_reads_wide_terms():
    m, v = var("m", 32), var("v", 32)
    values = {"mem": (F32, m), "v": (F32, v)}
    answer = Solver().check([holds("mem + 32*v == 2**24 and v == 3", values)])
    assert F32.value(answer.model[m]) == 2**24 - 96


def test_parts_names_and_constants():
    conditions = parse("isinteger(mem('p+4')) and (0 <= mem <= 2**24 - 32 and (é > -0.5 or arg0 * 4 < é < inf))")
    assert [(c.text, c.names, c.constants) for c in conditions] == [
        ("isinteger(mem('p+4'))", ("mem:p+4",), ()),
        ("0 <= mem <= 2**24 - 32", ("mem",), (0, 2**24 - 32)),
        ("é > -0.5 or arg0 * 4 < é < inf", ("é", "arg0"), (Fraction(-1, 2), 4)),
    ]
    copies = pickle.loads(pickle.dumps(conditions))
    assert copies == conditions and len({*copies, *conditions}) == 3
    assert copies[1].holds({"mem": (F32, const(32, 0))}) is TRUE


def test_the_deepest_nesting_allowed_works():
    for text in ["True == (" * 98 + "i > 0" + ") == True" * 98, "i & " * 98 + "i > 0", "-" * 98 + "i > 0"]:
        assert pickle.loads(pickle.dumps(parse(text)[0])).holds({"i": (I32, const(32, 1))}) is TRUE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "is empty"),
        ("v >", "invalid syntax"),
        ("v > 0 && v < 1", "write `and`"),
        ("v = 1", "write `==`"),
        ("%v > 0", "without `%`"),
        ("v > 0\0", "null"),
        ("v > \udc80", "not text"),
        ("is_nan(v)", "did you mean `isnan`"),
        ("math.isinf(v)", "did you mean `isinf`"),
        ("open('x')", "the functions are"),
        ("isnan(v, v)", "exactly one argument"),
        ("mem(p) > 0", "in quotes"),
        ("v.x > 0", "`arg0`"),
        ("v + 1", "`v + 1` is a number"),
        ("v > 0 and not 1", "`1` is a number"),
        ("(v > 0) & (v < 1)", "`v > 0` is a condition"),
        ("v == True", "is a condition"),
        ("v is nan", "uses `is`"),
        ("v in 3", "list of values"),
        ("v == 'a'", "not allowed"),
        ("v == 1j", "not allowed"),
        ("[v for v in (1, 2)]", "not allowed"),
        ("1 / v > 0", "finite constant"),
        ("v % 0 == 0", "other than zero"),
        ("v < 0 ** -1", "divides by zero"),
        ("v ** 2 < 4", "`v * v`"),
        ("v < 2 ** 0.5", "constant integer"),
        ("v < 9 ** 9 ** 9", "4096 bits"),
        ("v < 1e999999999", "4096 bits"),
        ("v < 0x1p-999999999", "4096 bits"),
        ("v < 1 << 10**9", "should shift"),
        ("1 << i > 0", "should shift"),
        ("i & 0.5 == 0", "not an integer"),
        ("bits(v + 1) == 0", "no bit pattern"),
        *((f"{left} 0x4b800000", "`bits(v) == 0x4b800000`") for left in ("v ==", "abs(v) <", "v != -", "0 < v + i -")),
        *((text, "not a bit pattern") for text in ("0X10 > v", "v in (1, 0b1)", "v < 0x7f << 23", "v % 0x10 == 0")),
        *((text, "write `2**") for text in ("v < 2^24", "i < 2 ^ 24 - i", "i + 2^8 > 0", "i > -2^(31)", "v > 2^-10")),
        ("v < 3 * 10^6", "`10**6`"),
        ("v < 16^3", "write `**`"),
        ("v^2 < 4", "`v * v`"),
        ("v & 1 == 0", "write `bits(v)`"),
        ("unsigned(v) > 1", "`v` is f32"),
        ("(i / 2) & 1 == 0", "divide with `//`"),
        ("v * " * 60 + "v > 0", "too wide"),
        ("v * 2**4000 * 2**4000 > 0", "too wide"),
        ("(" * 500 + "v > 0" + ")" * 500, "nests more than"),
        ("-" * 3900 + "v > 0", "nests more than"),
        ("v+" * 1900 + "v > 0", "nests more than"),
        ("v > 0 and " * 100_000, "longer than"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_refusals(text, message):
    with pytest.raises(InputError) as caught:
        holds(text, {"v": (F32, var("v", 32)), "i": (I32, var("i", 32))})
    assert message in str(caught.value)
    assert len(str(caught.value)) < 350 and str(caught.value).isprintable()
