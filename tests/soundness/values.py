"""LangRef's instructions on plain integers. None is poison."""

import operator
from functools import lru_cache

import gmpy2
from arith import oracle
from arith.oracle import as_signed

RELATIONS = {name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")}
WRAPPING = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": operator.lshift,
    "lshr": operator.rshift,
}
EXTREMES = {"smax": "max", "smin": "min", "umax": "umax", "umin": "umin"}
FLOAT_OPERATIONS = {"fmul", "fneg", "fabs", *oracle.FLOAT_RMWS.values()}

float_results = lru_cache(maxsize=2**18)(oracle.float_results)


def nans(format, kind):
    """A few patterns of the kind `nan` or `snan`."""
    if kind == "nan":
        return [format.nan, format.nan | format.sign | 1]
    return [format.infinity | 1, format.infinity | format.sign | 2]


def patterns(format, results):
    return sorted(x for result in results for x in (nans(format, result) if isinstance(result, str) else [result]))


def stored(op, type, found, operand):
    """What an RMW may leave. A computed NaN is given by its kind."""
    if op in oracle.FLOAT_RMWS:
        return float_results(oracle.FLOAT_RMWS[op], type, found, operand)
    return {oracle.INTEGER_RMWS[op](found, operand, type.bits)}


def _integer(op, flags, width, a, b):
    if op in ("shl", "lshr", "ashr") and b >= width:
        return None
    if op == "ashr":
        return (as_signed(a, width) >> b) % 2**width
    exact = WRAPPING[op](a, b)
    signed = WRAPPING[op](as_signed(a, width), b if op == "shl" else as_signed(b, width)) if "nsw" in flags else 0
    wraps = ("nuw" in flags and not 0 <= exact < 2**width) or signed != as_signed(signed % 2**width, width)
    return None if wraps or ("disjoint" in flags and a & b) else exact % 2**width


def _compare_floats(predicate, format, a, b):
    if format.is_nan(a) or format.is_nan(b):
        return predicate[0] == "u"
    if predicate in ("ord", "uno"):
        return predicate == "ord"
    return RELATIONS[predicate[1:]](oracle.real(format, a), oracle.real(format, b))


def compute(instruction, choose, a, b=0, c=0):
    op, type, predicate = instruction.op.partition(".")[0], instruction.type, instruction.variant
    if op == "select":
        return None if a is None else b if a else c
    if op == "extractvalue":
        return a[b]
    if op == "freeze":
        return choose.junk(type.bits) if a is None else a
    if a is None or b is None:
        return None
    given = instruction.operands[0].type
    width = given.bits
    if op in WRAPPING or op == "ashr":
        return _integer(op, instruction.flags, width, a, b)
    if op in FLOAT_OPERATIONS:
        assert not instruction.flags
        return choose(patterns(type, float_results(op, type, *(a, b)[: len(instruction.operands)])))
    match op:
        case "icmp":
            a, b = (as_signed(a, width), as_signed(b, width)) if predicate[0] == "s" else (a, b)
            return int(RELATIONS[predicate[-2:]](a, b))
        case "fcmp":
            return int(_compare_floats(predicate, given, a, b))
        case "smax" | "smin" | "umax" | "umin":
            return oracle.INTEGER_RMWS[EXTREMES[op]](a, b, width)
        case "bitcast" | "zext" | "trunc":
            return a % 2**type.bits
        case "sext":
            return as_signed(a, width) % 2**type.bits
        case "uitofp" | "sitofp":
            return oracle.rounded(type, gmpy2.mpfr, a if op == "uitofp" else as_signed(a, width))
        case "gep":
            return a + b * c
        case "ctpop":
            return a.bit_count()
        case "cttz" | "ctlz" if a == 0:
            return None if b else width
        case "cttz":
            return (a & -a).bit_length() - 1
        case "ctlz":
            return width - a.bit_length()
    raise NotImplementedError(instruction.text)
