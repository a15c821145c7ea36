"""Builds floating-point terms.

Arithmetic here is deterministic, and gives one NaN. The freedom in a NaN's bits is a separate term, `any_nan`, around
the result. Arithmetic looks through it, since no result but a NaN depends on it.
"""

from legality.arith.formats import Float
from legality.terms import build as t
from legality.terms.term import BUILDERS, DEFINITIONS, FALSE, Term, const, intern, make

_GIVE_ONE_NAN = frozenset(
    {"fadd", "fmul", "fdiv", "fsqrt", "fma", "fconvert", "from_unsigned", "fmin", "fmax", "one_nan"}
)


def number(a: Term) -> Term:
    """The same value, but for which NaN it is."""
    if a.op not in ("any_nan", "one_nan", "select", "fneg", "flush"):
        return a
    if a.view is None:
        if a.op == "select":
            a.view = t.select(a.args[0], number(a.args[1]), number(a.args[2]))
        elif a.op == "fneg":
            a.view = neg(number(a.args[0]))
        elif a.op == "flush":
            a.view = flush(a.param[0], number(a.args[0]), a.args[1], positive=a.param[1])
        else:
            a.view = number(a.args[0])
    return a.view  # type: ignore[no-any-return]


def magnitude(a: Term) -> Term:
    return t.and_(a, const(a.width, (1 << a.width - 1) - 1))


def neg(a: Term) -> Term:
    return a.args[0] if a.op == "fneg" else make("fneg", a.width, (a,))


def is_nan(format: Float, a: Term) -> Term:
    a = number(a)
    if a.value is not None:
        return const(1, format.is_nan(a.value))
    if a.op == "fneg":
        return is_nan(format, a.args[0])
    return FALSE if a.op == "from_unsigned" and a.param == format else intern("isnan", 1, (a,), format)


def is_infinite(format: Float, a: Term) -> Term:
    return t.equals(magnitude(number(a)), format.infinity)


def is_finite(format: Float, a: Term) -> Term:
    return t.ult(magnitude(number(a)), const(a.width, format.infinity))


def is_zero(a: Term) -> Term:
    return t.equals(magnitude(number(a)), 0)


def is_subnormal(format: Float, a: Term) -> Term:
    return t.and_(t.not_(is_zero(a)), t.ult(magnitude(number(a)), const(a.width, format.least_normal)))


def is_signalling(format: Float, a: Term) -> Term:
    if a.op == "any_nan" and a.param == format:
        return t.and_(a.args[2], may_signal(format, a))
    if a.op == "select":
        return _signalling_by_case(format, a, exactly=True)
    if a.op in ("fneg", "flush"):
        return is_signalling(format, a.args[0])
    return FALSE if a.op in _GIVE_ONE_NAN else make("issnan", 1, (a,), format)


def may_signal(format: Float, a: Term) -> Term:
    """Whether some choice of the NaNs that were computed on the way makes it a signalling NaN."""
    if a.op == "any_nan" and a.param == format:
        return t.and_(a.args[3], is_nan(format, a.args[0]))
    if a.op == "select":
        return _signalling_by_case(format, a, exactly=False)
    return may_signal(format, a.args[0]) if a.op in ("fneg", "flush") else is_signalling(format, a)


def _signalling_by_case(format: Float, a: Term, exactly: bool) -> Term:
    # Remembered on a term of its own, or a chain of selects would be walked once for each use.
    note = intern("note", 1, (a,), (format, exactly))
    if note.view is None:
        test = is_signalling if exactly else may_signal
        note.view = t.select(a.args[0], test(format, a.args[1]), test(format, a.args[2]))
    return note.view  # type: ignore[no-any-return]


def _define_is_signalling(format: Float, a: Term) -> Term:
    return t.and_(is_nan(format, a), t.not_(t.extract(a, format.precision - 2, 1)))


def any_nan(format: Float, result: Term, payload: Term, stays_signalling: Term, operand_signals: Term) -> Term:
    """`result`, or where that is a NaN, the NaN with the sign and payload of `payload`.

    It is a signalling one if both conditions hold.
    """
    if result.value is not None and not format.is_nan(result.value):
        return result
    return make("any_nan", result.width, (result, payload, stays_signalling, operand_signals), format)


def _define_any_nan(format: Float, result: Term, payload: Term, stays_signalling: Term, operand_signals: Term) -> Term:
    quiet = t.or_(payload, const(format.bits, format.nan))
    cleared = t.xor(quiet, const(format.bits, format.quiet))
    signalling = t.select(is_infinite(format, cleared), t.or_(cleared, const(format.bits, 1)), cleared)
    chosen = t.select(t.and_(stays_signalling, operand_signals), signalling, quiet)
    return t.select(is_nan(format, result), chosen, result)


def flush(format: Float, a: Term, when: Term, *, positive: bool = False) -> Term:
    """A zero for a subnormal, `when` asked: of the same sign, unless `positive`."""
    if when is FALSE or (a.value is not None and is_subnormal(format, a) is FALSE):
        return a
    return make("flush", a.width, (a, when), (format, positive))


def _define_flush(how: tuple[Float, bool], a: Term, when: Term) -> Term:
    format, positive = how
    zero = t.and_(a, const(a.width, 0 if positive else format.sign))
    return t.select(t.and_(when, is_subnormal(format, a)), zero, a)


def one_nan(format: Float, a: Term) -> Term:
    """The result of arithmetic that leaves `a` as it is."""
    return a if a.op in _GIVE_ONE_NAN else make("one_nan", a.width, (a,), format)


def _commutative(op: str, format: Float, a: Term, b: Term, identity: int) -> Term:
    a, b = sorted((number(a), number(b)), key=lambda term: (term.value == identity, term.id))
    return one_nan(format, a) if b.value == identity else make(op, format.bits, (a, b), format)


def add(format: Float, a: Term, b: Term) -> Term:
    return _commutative("fadd", format, a, b, format.sign)


def sub(format: Float, a: Term, b: Term) -> Term:
    return add(format, a, neg(b))


def mul(format: Float, a: Term, b: Term) -> Term:
    return _commutative("fmul", format, a, b, format.max_exponent * format.least_normal)


def div(format: Float, a: Term, b: Term) -> Term:
    return make("fdiv", format.bits, (number(a), number(b)), format)


def sqrt(format: Float, a: Term) -> Term:
    return make("fsqrt", format.bits, (number(a),), format)


def fma(format: Float, a: Term, b: Term, c: Term) -> Term:
    return make("fma", format.bits, (*sorted((number(a), number(b)), key=lambda term: term.id), number(c)), format)


def convert(source: Float, target: Float, a: Term) -> Term:
    return make("fconvert", target.bits, (number(a),), (source, target))


def from_unsigned(format: Float, a: Term) -> Term:
    return make("from_unsigned", format.bits, (a,), format)


def from_signed(format: Float, a: Term) -> Term:
    return t.select(t.sign_bit(a), neg(from_unsigned(format, t.neg(a))), from_unsigned(format, a))


def to_unsigned(format: Float, a: Term, width: int) -> Term:
    """The integer part of the magnitude, or 0 where that does not fit."""
    return make("to_unsigned", width, (number(a),), format)


def rank(a: Term) -> Term:
    """An unsigned integer that sorts as the float does, with -0 below +0."""
    return t.select(t.sign_bit(a), t.not_(a), t.or_(a, const(a.width, 1 << a.width - 1)))


def unordered(format: Float, a: Term, b: Term) -> Term:
    return t.or_(is_nan(format, a), is_nan(format, b))


def equal(format: Float, a: Term, b: Term) -> Term:
    same = t.or_(t.eq(number(a), number(b)), t.and_(is_zero(a), is_zero(b)))
    return t.and_(t.not_(unordered(format, a, b)), same)


def less(format: Float, a: Term, b: Term) -> Term:
    neither = t.or_(unordered(format, a, b), t.and_(is_zero(a), is_zero(b)))
    return t.and_(t.not_(neither), t.ult(rank(number(a)), rank(number(b))))


def extremum(format: Float, op: str, a: Term, b: Term, *, keeps_nan: bool) -> Term:
    """`fmin` or `fmax`, with -0 below +0. Beside a number, a NaN wins if `keeps_nan`, and else loses."""
    return make(op, format.bits, tuple(sorted((number(a), number(b)), key=lambda x: x.id)), (format, op, keeps_nan))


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
    one_nan=lambda old, a: one_nan(old.param, number(a)),
    flush=lambda old, a, when: flush(old.param[0], a, when, positive=old.param[1]),
    fadd=lambda old, a, b: add(old.param, a, b),
    fmul=lambda old, a, b: mul(old.param, a, b),
    fdiv=lambda old, a, b: div(old.param, a, b),
    fsqrt=lambda old, a: sqrt(old.param, a),
    fma=lambda old, a, b, c: fma(old.param, a, b, c),
    fconvert=lambda old, a: convert(old.param[0], old.param[1], a),
    **dict.fromkeys(("fmin", "fmax"), lambda old, a, b: extremum(old.param[0], old.op, a, b, keeps_nan=old.param[2])),
)
