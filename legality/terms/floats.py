"""Builds floating-point terms.

Arithmetic here is deterministic, and gives one NaN. The freedom in a NaN's bits is a separate term, `any_nan`, around
the result. Arithmetic looks through it, since no result but a NaN depends on it.
"""

from collections.abc import Callable

from legality.arith.formats import BF16, F32, Float
from legality.terms import build as t
from legality.terms.term import BUILDERS, DEFINITIONS, FALSE, Term, const, intern, make


def number(format: Float, a: Term) -> Term:
    """The same value without the choice of NaN bits, for uses that do not care which NaN it is."""
    if a.op in ("any_nan", "one_nan"):
        return number(format, a.args[0]) if a.param == format else a
    if a.op == "fneg":
        return neg(number(format, a.args[0]))
    if a.op == "flush" and a.param[0] == format:
        return flush(format, number(format, a.args[0]), a.args[1], positive=a.param[1])
    return _by_case(number, format, a) if a.op == "select" else a


def _by_case(view: Callable[[Float, Term], Term], format: Float, a: Term) -> Term:
    """Applies `view` to each arm of a select. The result is cached, or every use would walk the chain again."""
    key = (view, format)
    waiting = [a]  # a chain may be longer than Python's stack
    while key not in (a.views or ()):
        top = waiting[-1]
        if arms := [arm for arm in top.args[1:] if arm.op == "select" and key not in (arm.views or ())]:
            waiting.append(arms[0])
        else:
            viewed = t.select(top.args[0], view(format, top.args[1]), view(format, top.args[2]))
            waiting.pop().views = (top.views or {}) | {key: viewed}
    assert a.views
    return a.views[key]


def _gives_one_nan(format: Float, a: Term) -> bool:
    if a.op in ("fconvert", "fmin", "fmax"):
        return bool(a.param[a.op == "fconvert"] == format)
    return a.op in ("fadd", "fmul", "fdiv", "fsqrt", "fma", "from_unsigned", "one_nan") and a.param == format


def _keeps_nans(format: Float, a: Term) -> bool:
    return a.op == "fneg" or (a.op == "flush" and a.param[0] == format)


def magnitude(a: Term) -> Term:
    return t.and_(a, const(a.width, (1 << a.width - 1) - 1))


def neg(a: Term) -> Term:
    return a.args[0] if a.op == "fneg" else make("fneg", a.width, (a,))


def is_nan(format: Float, a: Term) -> Term:
    a = number(format, a)
    if a.value is not None:
        return const(1, format.is_nan(a.value))
    if a.op == "fneg":
        return is_nan(format, a.args[0])
    return FALSE if a.op == "from_unsigned" and a.param == format else intern("isnan", 1, (a,), format)


def is_infinite(format: Float, a: Term) -> Term:
    return t.equals(magnitude(number(format, a)), format.infinity)


def is_finite(format: Float, a: Term) -> Term:
    return t.ult(magnitude(number(format, a)), const(a.width, format.infinity))


def is_zero(format: Float, a: Term) -> Term:
    return t.equals(magnitude(number(format, a)), 0)


def is_subnormal(format: Float, a: Term) -> Term:
    return t.and_(t.not_(is_zero(format, a)), t.ult(magnitude(number(format, a)), const(a.width, format.least_normal)))


def is_signalling(format: Float, a: Term) -> Term:
    if a.op == "any_nan" and a.param == format:
        return t.and_(a.args[2], may_signal(format, a))
    if a.op == "select":
        return _by_case(is_signalling, format, a)
    if _keeps_nans(format, a):
        return is_signalling(format, a.args[0])
    return FALSE if _gives_one_nan(format, a) else make("issnan", 1, (a,), format)


def is_computed_nan(format: Float, a: Term) -> Term:
    """Whether it is a NaN that arithmetic produced, rather than one that was only copied."""
    if a.op == "any_nan" and a.param == format:
        return is_nan(format, a)
    if a.op == "select":
        return _by_case(is_computed_nan, format, a)
    return is_computed_nan(format, a.args[0]) if _keeps_nans(format, a) else FALSE


def may_signal(format: Float, a: Term) -> Term:
    """Whether it is a signalling NaN for some choice of the bits of the NaNs that it was computed from."""
    if a.op == "any_nan" and a.param == format:
        return t.and_(a.args[3], is_nan(format, a.args[0]))
    if a.op == "select":
        return _by_case(may_signal, format, a)
    return may_signal(format, a.args[0]) if _keeps_nans(format, a) else is_signalling(format, a)


def _define_is_signalling(format: Float, a: Term) -> Term:
    return t.and_(is_nan(format, a), t.not_(t.extract(a, format.precision - 2, 1)))


def any_nan(format: Float, result: Term, payload: Term, stays_signalling: Term, operand_signals: Term) -> Term:
    """`result`, or where that is a NaN, the NaN with the sign and payload of `payload`.

    That NaN is signalling if `stays_signalling` and `operand_signals` both hold.
    """
    if result.value is not None and not format.is_nan(result.value):
        return result
    if operand_signals is FALSE:
        stays_signalling = FALSE
    return make("any_nan", result.width, (result, payload, stays_signalling, operand_signals), format)


def _define_any_nan(format: Float, result: Term, payload: Term, stays_signalling: Term, operand_signals: Term) -> Term:
    quiet = t.or_(payload, const(format.bits, format.nan))
    cleared = t.xor(quiet, const(format.bits, format.quiet))
    signalling = t.select(is_infinite(format, cleared), t.or_(cleared, const(format.bits, 1)), cleared)
    chosen = t.select(t.and_(stays_signalling, operand_signals), signalling, quiet)
    return t.select(is_nan(format, result), chosen, result)


def flush(format: Float, a: Term, when: Term, *, positive: bool = False) -> Term:
    """Flushes a subnormal to zero if `when` holds. The zero keeps the sign, unless `positive`."""
    if when is FALSE or (a.value is not None and is_subnormal(format, a) is FALSE):
        return a
    return make("flush", a.width, (a, when), (format, positive))


def _define_flush(how: tuple[Float, bool], a: Term, when: Term) -> Term:
    format, positive = how
    zero = t.and_(a, const(a.width, 0 if positive else format.sign))
    return t.select(t.and_(when, is_subnormal(format, a)), zero, a)


def one_nan(format: Float, a: Term) -> Term:
    """`a`, with any NaN made the canonical one: the result of arithmetic such as `a * 1.0`."""
    return a if _gives_one_nan(format, a) else make("one_nan", a.width, (a,), format)


def _commutative(op: str, format: Float, a: Term, b: Term, identity: int) -> Term:
    a, b = sorted((number(format, a), number(format, b)), key=lambda term: (term.value == identity, term.id))
    return one_nan(format, a) if b.value == identity else make(op, format.bits, (a, b), format)


def add(format: Float, a: Term, b: Term) -> Term:
    return _commutative("fadd", format, a, b, format.sign)


def add_through_f32(a: Term, b: Term) -> Term:
    """The sum of two bf16, as hardware without one makes it. Rounding twice does no harm, as f32 has the same range and
    over twice the precision."""
    wide = add(F32, *(t.concat([const(16, 0), each]) for each in (a, b)))
    nearest = t.add(t.add(wide, t.resize(t.extract(wide, 16, 1), 32)), const(32, 0x7FFF))
    return t.select(is_nan(F32, wide), const(16, BF16.nan), t.extract(nearest, 16, 16))


def sub(format: Float, a: Term, b: Term) -> Term:
    return add(format, a, neg(b))


def mul(format: Float, a: Term, b: Term) -> Term:
    return _commutative("fmul", format, a, b, format.max_exponent * format.least_normal)


def div(format: Float, a: Term, b: Term) -> Term:
    return make("fdiv", format.bits, (number(format, a), number(format, b)), format)


def sqrt(format: Float, a: Term) -> Term:
    return make("fsqrt", format.bits, (number(format, a),), format)


def fma(format: Float, a: Term, b: Term, c: Term) -> Term:
    if format.round(1) in (a.value, b.value):  # the product is exact
        return add(format, mul(format, a, b), c)
    factors = sorted((number(format, a), number(format, b)), key=lambda term: term.id)
    return make("fma", format.bits, (*factors, number(format, c)), format)


def convert(source: Float, target: Float, a: Term) -> Term:
    return make("fconvert", target.bits, (number(source, a),), (source, target))


def from_unsigned(format: Float, a: Term) -> Term:
    return make("from_unsigned", format.bits, (a,), format)


def from_signed(format: Float, a: Term) -> Term:
    return t.select(t.sign_bit(a), neg(from_unsigned(format, t.neg(a))), from_unsigned(format, a))


def to_unsigned(format: Float, a: Term, width: int) -> Term:
    """The integer part of the magnitude, or 0 where that does not fit."""
    return make("to_unsigned", width, (number(format, a),), format)


def rank(a: Term) -> Term:
    """An unsigned integer that sorts as the float does, with -0 below +0."""
    return t.select(t.sign_bit(a), t.not_(a), t.or_(a, const(a.width, 1 << a.width - 1)))


def unordered(format: Float, a: Term, b: Term) -> Term:
    return t.or_(is_nan(format, a), is_nan(format, b))


def equal(format: Float, a: Term, b: Term) -> Term:
    same = t.or_(t.eq(number(format, a), number(format, b)), t.and_(is_zero(format, a), is_zero(format, b)))
    return t.and_(t.not_(unordered(format, a, b)), same)


def less(format: Float, a: Term, b: Term) -> Term:
    neither = t.or_(unordered(format, a, b), t.and_(is_zero(format, a), is_zero(format, b)))
    return t.and_(t.not_(neither), t.ult(rank(number(format, a)), rank(number(format, b))))


def extremum(format: Float, op: str, a: Term, b: Term, *, keeps_nan: bool) -> Term:
    """`fmin` or `fmax`, with -0 below +0. A NaN and a number give a NaN if `keeps_nan`, and else the number."""
    return make(
        op,
        format.bits,
        tuple(sorted((number(format, a), number(format, b)), key=lambda x: x.id)),
        (format, op, keeps_nan),
    )


def _define_extremum(how: tuple[Float, str, bool], a: Term, b: Term) -> Term:
    format, op, keeps_nan = how
    a_is_lower = t.ult(rank(a), rank(b))
    winner = t.select(a_is_lower, a, b) if op == "fmin" else t.select(a_is_lower, b, a)
    if keeps_nan:
        return t.select(unordered(format, a, b), const(a.width, format.nan), winner)
    return t.select(is_nan(format, a), one_nan(format, b), t.select(is_nan(format, b), a, winner))


DEFINITIONS.update(
    fneg=lambda _, a: t.xor(a, const(a.width, 1 << a.width - 1)),
    issnan=_define_is_signalling,
    any_nan=_define_any_nan,
    one_nan=lambda format, a: t.select(is_nan(format, a), const(a.width, format.nan), a),
    flush=_define_flush,
    fmin=_define_extremum,
    fmax=_define_extremum,
)
BUILDERS.update(
    fneg=lambda _, a: neg(a),
    isnan=lambda old, a: is_nan(old.param, a),
    issnan=lambda old, a: is_signalling(old.param, a),
    any_nan=lambda old, *args: any_nan(old.param, *args),
    one_nan=lambda old, a: one_nan(old.param, number(old.param, a)),
    flush=lambda old, a, when: flush(old.param[0], a, when, positive=old.param[1]),
    fadd=lambda old, a, b: add(old.param, a, b),
    fmul=lambda old, a, b: mul(old.param, a, b),
    fdiv=lambda old, a, b: div(old.param, a, b),
    fsqrt=lambda old, a: sqrt(old.param, a),
    fma=lambda old, a, b, c: fma(old.param, a, b, c),
    fconvert=lambda old, a: convert(old.param[0], old.param[1], a),
    **dict.fromkeys(("fmin", "fmax"), lambda old, a, b: extremum(old.param[0], old.op, a, b, keeps_nan=old.param[2])),
)
