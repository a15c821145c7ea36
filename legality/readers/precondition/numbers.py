"""Exact arithmetic on terms. A number stays a function of one bit pattern for as long as it can, as that is cheap."""

from dataclasses import dataclass, replace
from fractions import Fraction

from legality.arith.formats import Float, Format, Int
from legality.readers.precondition.constants import bounded
from legality.terms import build as t
from legality.terms import exact
from legality.terms import floats as f
from legality.terms.exact import Fixed, Real, Relation
from legality.terms.term import FALSE, TRUE, Term

_MIRRORED: dict[Relation, Relation] = {"<": ">", "<=": ">=", "==": "==", ">=": "<=", ">": "<"}
_BITWISE = {"&": t.and_, "|": t.or_, "^": t.xor}


@dataclass(frozen=True)
class Linear:
    """`factor`, which is not zero, times the value of a pattern, plus `offset`."""

    format: Format
    term: Term
    signed: bool = True
    factor: Fraction = Fraction(1)
    offset: Fraction = Fraction(0)


Number = Real | Linear | Fixed


def _fixed(a: Number) -> Fixed:
    if not isinstance(a, Linear):
        return a if isinstance(a, Fixed) else Fixed.constant(a)
    scaled = _scale(Fixed.of(a.format, a.term, signed=a.signed), a.factor)
    return scaled + Fixed.constant(a.offset) if a.offset else scaled


def _scale(a: Fixed, factor: Fraction) -> Fixed:
    return replace(a if factor > 0 else -a, scale=a.scale * abs(factor))


def add(a: Number, b: Number) -> Number:
    if isinstance(a, Fraction):
        a, b = b, a
    if isinstance(a, Linear) and isinstance(b, Fraction):
        return replace(a, offset=bounded(a.offset + b))
    return _fixed(a) + _fixed(b)


def multiply(a: Number, b: Number) -> Number:
    if isinstance(a, Fraction):
        a, b = b, a
    if not (isinstance(b, Fraction) and b):
        return _fixed(a) * _fixed(b)
    if isinstance(a, Linear):
        return replace(a, factor=bounded(a.factor * b), offset=bounded(a.offset * b))
    return _scale(_fixed(a), b)


def negate(a: Number) -> Number:
    return -a if isinstance(a, Real) else multiply(a, Fraction(-1))


def absolute(a: Number) -> Number:
    if not isinstance(a, Linear) or a.offset:
        return abs(_fixed(a))
    if isinstance(a.format, Float):
        size = f.magnitude(f.number(a.format, a.term))
    else:
        size = t.select(_is_negative(a), t.neg(a.term), a.term)
    return Linear(a.format, size, signed=False, factor=abs(a.factor))


def floor(a: Number) -> Number:
    return _fixed(a).floor()


def bitwise(op: str, a: Number, b: Number) -> Number:
    """On two integers, in two's complement of unbounded width."""
    x, y = (_fixed(number).in_units_of(Fraction(1)) for number in (a, b))
    width = max(x.width, y.width)
    return Fixed(_BITWISE[op](t.resize_signed(x, width), t.resize_signed(y, width)))


def is_nan(a: Number) -> Term:
    if isinstance(a, Linear):
        return f.is_nan(a.format, a.term) if isinstance(a.format, Float) else FALSE
    return _fixed(a).nan


def is_finite(a: Number) -> Term:
    if isinstance(a, Linear):
        return f.is_finite(a.format, a.term) if isinstance(a.format, Float) else TRUE
    return _fixed(a).finite


def is_integer(a: Number) -> Term:
    if isinstance(a, Linear) and a.offset % 1 == 0:
        up, down = abs(a.factor).as_integer_ratio()
        if (up * down).bit_count() == 1:
            return exact.is_multiple(a.format, a.term, down.bit_length() - up.bit_length())
    return _fixed(a).is_integer()


def compare(a: Number, relation: Relation, b: Number) -> Term:
    if isinstance(a, Linear) and isinstance(b, Real):
        bound = (b - a.offset) / a.factor if isinstance(b, Fraction) else b if a.factor > 0 else -b
        relation = relation if a.factor > 0 else _MIRRORED[relation]
        return exact.compare(a.format, a.term, relation, bound, signed=a.signed)
    if isinstance(a, Real) and isinstance(b, Linear):
        return compare(b, _MIRRORED[relation], a)
    less, equal = _order(b, a) if relation[0] == ">" else _order(a, b)
    return t.or_(FALSE if relation == "==" else less, equal if relation[-1] == "=" else FALSE)


def _order(a: Number, b: Number) -> tuple[Term, Term]:
    """Whether a < b, and whether a == b."""
    if isinstance(a, Linear) and isinstance(b, Linear) and (abs(a.factor), a.offset) == (abs(b.factor), b.offset):
        if isinstance(a.format, Float) and a.format == b.format:
            x, y = (side.term if side.factor > 0 else f.neg(side.term) for side in (a, b))
            return f.less(a.format, x, y), f.equal(a.format, x, y)
        if isinstance(a.format, Int) and isinstance(b.format, Int) and a.factor == b.factor:
            return _order_integers(a, b) if a.factor > 0 else _order_integers(b, a)
    wide_a, wide_b = _fixed(a), _fixed(b)
    return wide_a.less(wide_b), wide_a.equal(wide_b)


def _is_negative(a: Linear) -> Term:
    return t.sign_bit(a.term) if a.signed else FALSE


def _order_integers(a: Linear, b: Linear) -> tuple[Term, Term]:
    width = max(a.format.bits, b.format.bits)
    x, y = ((t.resize_signed if side.signed else t.resize)(side.term, width) for side in (a, b))
    if a.signed and b.signed:
        return t.slt(x, y), t.eq(x, y)
    signs_differ = t.xor(_is_negative(a), _is_negative(b))
    return t.select(signs_differ, _is_negative(a), t.ult(x, y)), t.and_(t.not_(signs_differ), t.eq(x, y))
