"""Arithmetic from outside the product: MPFR for floats, and LangRef's words in plain Python for the rest."""

import gmpy2
from gmpy2 import mpfr

from legality.arith.formats import BF16, F16, F32, F64, Float

TOY = Float("toy", 3, 4)
FLOATS = [F16, BF16, F32, F64, TOY]
WIDTHS = [1, 2, 7, 8, 32, 63, 64, 65, 128]


def fields(format, pattern):
    """Sign, exponent and fraction."""
    stored = format.precision - 1
    return pattern >> format.bits - 1, pattern >> stored & 2**format.exponent_bits - 1, pattern % 2**stored


def bias(format):
    return 2 ** (format.exponent_bits - 1) - 1


def real(format, pattern):
    sign, exponent, fraction = fields(format, pattern)
    if exponent == 2**format.exponent_bits - 1:
        value = mpfr("nan" if fraction else "inf")
    else:
        significand = fraction + (exponent > 0) * 2 ** (format.precision - 1)
        value = gmpy2.mul_2exp(mpfr(significand), max(exponent, 1)) / mpfr(2) ** (bias(format) + format.precision - 1)
    return -value if sign else value


def rounded(format, operation, *operands):
    """The pattern of an MPFR operation, done in the format."""
    top, stored = bias(format), format.precision - 1
    with gmpy2.context(precision=format.precision, emax=top + 1, emin=2 - top - stored, subnormalize=True):
        value = operation(*operands)
    if gmpy2.is_nan(value):
        return format.nan
    if gmpy2.is_infinite(value):
        pattern = 2**format.exponent_bits - 1 << stored
    else:
        exponent = max(gmpy2.get_exp(value) - 1, 1 - top) if value else 1 - top
        pattern = (exponent + top - 1 << stored) + int(abs(value) * mpfr(2) ** (stored - exponent))
    return pattern | gmpy2.is_signed(value) << format.bits - 1


def exactly(format, value):
    """The pattern nearest to an integer or a fraction."""
    return rounded(format, mpfr, gmpy2.mpq(value))


def is_nan(format, pattern):
    return gmpy2.is_nan(real(format, pattern))


def is_signalling(format, pattern):
    return is_nan(format, pattern) and not pattern >> format.precision - 2 & 1


def kind(format, pattern):
    """A pattern, or for a NaN only its kind."""
    return pattern if not is_nan(format, pattern) else "snan" if is_signalling(format, pattern) else "nan"


ARITHMETIC = {
    "fadd": gmpy2.add,
    "fsub": gmpy2.sub,
    "fmul": gmpy2.mul,
    "fdiv": gmpy2.div,
    "sqrt": gmpy2.sqrt,
    "fma": gmpy2.fma,
}


def float_results(name, format, *operands):
    """Every result that LangRef allows an instruction, as `kind` gives it."""
    sign, a = 1 << format.bits - 1, operands[0]
    if name in ("fneg", "fabs", "copysign"):
        return {{"fneg": a ^ sign, "fabs": a % sign, "copysign": a % sign | operands[-1] & sign}[name]}
    reals = [real(format, operand) for operand in operands]
    signals = any(is_signalling(format, operand) for operand in operands)
    if name in ARITHMETIC:
        results = {rounded(format, ARITHMETIC[name], *reals)}
    elif name == "fmuladd":
        product = real(format, rounded(format, gmpy2.mul, *reals[:2]))
        results = {rounded(format, gmpy2.fma, *reals), rounded(format, gmpy2.add, product, reals[2])}
    else:
        results = {rounded(format, gmpy2.minnum if name.startswith("min") else gmpy2.maxnum, *reals)}
        if name in ("minimum", "maximum") and any(map(gmpy2.is_nan, reals)):
            results = {format.nan}
        if name in ("minnum", "maxnum") and signals:
            results.add(format.nan)
    return {kind(format, result) for result in results} | ({"snan"} if signals and format.nan in results else set())


FLOAT_RMWS = {
    "fadd": "fadd",
    "fsub": "fsub",
    "fmax": "maxnum",
    "fmin": "minnum",
    "fmaximum": "maximum",
    "fminimum": "minimum",
    "fmaximumnum": "maximumnum",
    "fminimumnum": "minimumnum",
}


def as_signed(pattern, width):
    return pattern - 2**width if pattern >= 2 ** (width - 1) else pattern


INTEGER_RMWS = {
    "xchg": lambda m, v, w: v,
    "add": lambda m, v, w: (m + v) % 2**w,
    "sub": lambda m, v, w: (m - v) % 2**w,
    "and": lambda m, v, w: m & v,
    "nand": lambda m, v, w: ~(m & v) % 2**w,
    "or": lambda m, v, w: m | v,
    "xor": lambda m, v, w: m ^ v,
    "max": lambda m, v, w: m if as_signed(m, w) > as_signed(v, w) else v,
    "min": lambda m, v, w: m if as_signed(m, w) < as_signed(v, w) else v,
    "umax": lambda m, v, w: max(m, v),
    "umin": lambda m, v, w: min(m, v),
    "uinc_wrap": lambda m, v, w: 0 if m >= v else m + 1,
    "udec_wrap": lambda m, v, w: v if m == 0 or m > v else m - 1,
    "usub_cond": lambda m, v, w: m - v if m >= v else m,
    "usub_sat": lambda m, v, w: m - v if m >= v else 0,
}


def special_floats(format):
    one, normal = bias(format) << format.precision - 1, 1 << format.precision - 1
    infinity = 2**format.exponent_bits - 1 << format.precision - 1
    numbers = [0, 1, normal - 1, normal, one, one + 1, one + normal + normal // 2, infinity - 1, infinity]
    nans = [infinity + 1, infinity + normal // 2, infinity + normal - 1]
    return [pattern | sign << format.bits - 1 for pattern in numbers + nans for sign in (0, 1)]


def some_float(random, format):
    """A special value, any pattern, or a number near 1, where operands meet and round."""
    near_one = (bias(format) + random.randint(-2, 3) << format.precision - 1) + random.getrandbits(format.precision - 1)
    near_one |= random.getrandbits(1) << format.bits - 1
    return random.choice([random.choice(special_floats(format)), random.getrandbits(format.bits), near_one])


def some_integer(random, width):
    edge = random.choice([0, 2 ** (width - 1), width, 2 ** random.randrange(width)]) + random.randint(-2, 2)
    return random.choice([edge, edge, random.getrandbits(width)]) % 2**width
