"""Builds integer and Boolean terms, and simplifies as it goes.

A `mask` is a word made of one-bit terms, as a ballot is. Operations on masks work bit by bit, so that what is known of
one bit stays known: that is what lets a loop over the set bits of a symbolic mask run.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import accumulate

from legality.arith.formats import ones
from legality.terms.term import BUILDERS, DEFINITIONS, FALSE, TRUE, Term, const, intern, make

_ALIGNMENT_BITS = 8


def _apply(op: str, width: int, args: tuple[Term, ...], param: object = None) -> Term:
    """Like `make`, but folds the operation into a chain of selects between constants, such as the number of the
    first active lane, if all other operands are constant."""
    unknown = [arg for arg in args if arg.value is None]
    if len(unknown) != 1 or unknown[0].op != "select":
        return make(op, width, args, param)
    cases, rest = list[tuple[Term, Term]](), unknown[0]
    while rest.op == "select" and rest.args[1].value is not None:
        cases.append((rest.args[0], rest.args[1]))
        rest = rest.args[2]
    if rest.value is None or len(cases) < (1 if width == 1 else 3):
        return make(op, width, args, param)

    def at(value: Term) -> Term:
        return make(op, width, tuple([value if arg.value is None else arg for arg in args]), param)

    if width > 1:
        return first([(condition, at(value)) for condition, value in cases], at(rest))
    result, earlier = FALSE, FALSE  # in this form, the tests for each lane share their prefixes
    for condition, value in (*cases, (TRUE, rest)):
        if at(value) is TRUE:
            result = or_(result, and_(not_(earlier), condition))
        earlier = or_(earlier, condition)
    return result


def mask(bits: Sequence[Term]) -> Term:
    """The word with these bits, lowest first."""
    return bits[0] if len(bits) == 1 else make("mask", len(bits), tuple(bits))


def bits_of(a: Term) -> Sequence[Term]:
    if a.op == "mask":
        return a.args
    if a.value is not None:
        return [TRUE if a.value >> index & 1 else FALSE for index in range(a.width)]
    return [extract(a, index, 1) for index in range(a.width)]


def _are_masks(a: Term, b: Term) -> bool:
    return (a.op == "mask" and b.op in ("mask", "const")) or (b.op == "mask" and a.op == "const")


def _ordered(a: Term, b: Term) -> tuple[Term, Term]:
    """The canonical order of a commutative operation's operands: a constant last, else the older term first."""
    return (b, a) if b.value is None and (a.value is not None or b.id < a.id) else (a, b)


def _opposite(a: Term, b: Term) -> bool:
    return (a.op == "not" and a.args[0] is b) or (b.op == "not" and b.args[0] is a)


def not_(a: Term) -> Term:
    if a.op == "not":
        return a.args[0]
    if a.op == "mask":
        return mask([not_(bit) for bit in a.args])
    return make("not", a.width, (a,))


def and_(a: Term, b: Term) -> Term:
    if a is TRUE or b is FALSE or a is b:
        return b
    if b is TRUE or a is FALSE:
        return a
    a, b = _ordered(a, b)
    if b.value == 0 or (b.op == "and" and a in b.args):
        return b
    if a.width == 1:
        return FALSE if _opposite(a, b) else intern("and", 1, (a, b))
    if b.value == ones(a.width):
        return a
    if _opposite(a, b):
        return const(a.width, 0)
    if _are_masks(a, b):
        return mask(list(map(and_, bits_of(a), bits_of(b))))
    is_alignment = a.op == "add" and b.value is not None and not b.value >> _ALIGNMENT_BITS
    if is_alignment and (known := low_bits(a, b.param.bit_length()).value) is not None:
        return const(a.width, known & b.param)
    if a.op == "concat" and b.value is not None:
        lows = accumulate(a.param, initial=0)
        return concat([and_(part, extract(b, low, part.width)) for part, low in zip(a.args, lows)])
    return _apply("and", a.width, (a, b))


def or_(a: Term, b: Term) -> Term:
    if a is FALSE or b is TRUE or a is b:
        return b
    if b is FALSE or a is TRUE:
        return a
    a, b = _ordered(a, b)
    if (b.value and b.value == ones(a.width)) or (b.op == "or" and a in b.args):
        return b
    if b.value == 0:
        return a
    if _opposite(a, b):
        return const(a.width, -1)
    if a.op == b.op == "and":  # the two arms of a branch meet again
        for shared, rest in (a.args, a.args[::-1]):
            if shared in b.args and _opposite(rest, b.args[b.args[0] is shared]):
                return shared
    if _are_masks(a, b):
        return mask(list(map(or_, bits_of(a), bits_of(b))))
    if a.op == b.op == "concat" and a.param == b.param and all(0 in (x.value, y.value) for x, y in zip(a.args, b.args)):
        return concat(list(map(or_, a.args, b.args)))
    return make("or", a.width, (a, b))


def xor(a: Term, b: Term) -> Term:
    a, b = _ordered(a, b)
    if a is b:
        return const(a.width, 0)
    if b.value == 0:
        return a
    if b.value == ones(a.width):
        return not_(a)
    if _are_masks(a, b):
        return mask(list(map(xor, bits_of(a), bits_of(b))))
    return _apply("xor", a.width, (a, b))


def implies(a: Term, b: Term) -> Term:
    return or_(not_(a), b)


def all_(conditions: Iterable[Term]) -> Term:
    return reduce(and_, conditions, TRUE)


def any_(conditions: Iterable[Term]) -> Term:
    return reduce(or_, conditions, FALSE)


def select(condition: Term, a: Term, b: Term) -> Term:
    if condition is TRUE or a is b:
        return a
    if condition is FALSE:
        return b
    if condition.op == "not":
        return select(condition.args[0], b, a)
    if a.op == "select" and a.args[0] is condition:
        return select(condition, a.args[1], b)
    if b.op == "select" and b.args[0] is condition:
        return select(condition, a, b.args[2])
    if a.width == 1 and a.value is not None:
        return or_(condition, b) if a.value else and_(not_(condition), b)
    if a.width == 1 and b.value is not None:
        return implies(condition, a) if b.value else and_(condition, a)
    if condition.op in ("ult", "slt") and condition.args in ((a, b), (b, a)):
        return extremum(condition.op[0] + ("min" if condition.args[0] is a else "max"), a, b)
    if condition.op == "eq" and condition.args in ((a, b), (b, a)):
        return b
    if _are_masks(a, b):
        return mask([select(condition, x, y) for x, y in zip(bits_of(a), bits_of(b))])
    return intern("select", a.width, (condition, a, b))


def first(cases: Sequence[tuple[Term, Term]], otherwise: Term) -> Term:
    """The value of the first case whose condition holds."""
    for condition, value in reversed(cases):
        otherwise = select(condition, value, otherwise)
    return otherwise


def extremum(op: str, a: Term, b: Term) -> Term:
    """`smin`, `smax`, `umin` or `umax`."""
    return a if a is b else make(op, a.width, _ordered(a, b), op)


def _define_extremum(op: str, a: Term, b: Term) -> Term:
    less = (slt if op[0] == "s" else ult)(a, b)
    return make("select", a.width, (less, a, b) if op.endswith("min") else (less, b, a))


def add(a: Term, b: Term) -> Term:
    a, b = _ordered(a, b)
    if b.value == 0:
        return a
    if a.op == b.op == "count":
        return count(sorted(a.args + b.args, key=lambda bit: bit.lane), a.width)
    if a.op == "mask" and b.value is not None and (total := _add_to_known_bits(a.args, b.value)):
        return total
    if a.op == "add" and b.value is not None and a.args[1].value is not None:
        return add(a.args[0], add(a.args[1], b))
    return _apply("add", a.width, (a, b))


def _add_to_known_bits(bits: Sequence[Term], addend: int) -> Term | None:
    """The sum, or None if it changes more than the mask's constant low bits. This folds `m - 1` when the lowest set
    bit is known."""
    known = next(index for index, bit in enumerate(bits) if bit.value is None)
    if not known:
        return None
    low = mask(bits[:known]).param + addend & ones(len(bits))
    return None if low >> known else mask([*bits_of(const(known, low)), *bits[known:]])


def sub(a: Term, b: Term) -> Term:
    if a is b:
        return const(a.width, 0)
    if b.value is not None:
        return add(a, const(a.width, -b.value))
    if b.op == "mask" and a.value is not None:
        return add(not_(b), const(a.width, a.value + 1))
    (x, i), (y, j) = with_offset(a), with_offset(b)
    if x is y:
        return const(a.width, i - j)
    return _apply("sub", a.width, (a, b))


def with_offset(a: Term) -> tuple[Term, int]:
    """As a term plus a constant."""
    return (a.args[0], a.args[1].param) if a.op == "add" and a.args[1].value is not None else (a, 0)


def neg(a: Term) -> Term:
    return sub(const(a.width, 0), a)


def mul(a: Term, b: Term) -> Term:
    a, b = _ordered(a, b)
    if b.value and b.value.bit_count() == 1:
        return shl(a, const(a.width, b.value.bit_length() - 1))
    return b if b.value == 0 else make("mul", a.width, (a, b))


def udiv(a: Term, b: Term) -> Term:
    return make("udiv", a.width, (a, b))


def urem(a: Term, b: Term) -> Term:
    if b.value and b.value.bit_count() == 1:
        return and_(a, const(a.width, b.value - 1))
    return make("urem", a.width, (a, b))


def shl(a: Term, n: Term) -> Term:
    if a.op == "mask" and n.value is not None:
        return mask([*[FALSE] * min(n.value, a.width), *a.args][: a.width])
    return a if n.value == 0 else make("shl", a.width, (a, n))


def lshr(a: Term, n: Term) -> Term:
    if a.op in ("mask", "concat") and n.value is not None and n.value < a.width:
        return resize(extract(a, n.value, a.width - n.value), a.width)
    return a if n.value == 0 else make("lshr", a.width, (a, n))


def ashr(a: Term, n: Term) -> Term:
    if a.op == "mask" and n.value is not None:
        return mask([*a.args[n.value :], *[a.args[-1]] * min(n.value, a.width)])
    return a if n.value == 0 else make("ashr", a.width, (a, n))


def eq(a: Term, b: Term) -> Term:
    if a is b:
        return TRUE
    a, b = _ordered(a, b)
    if a.width == 1:
        return not_(xor(a, b))
    if _are_masks(a, b):
        return not_(any_(map(xor, bits_of(a), bits_of(b))))
    if b.op == "select" and b.args[2] is a:  # as when a failed cmpxchg writes back what it read
        return implies(b.args[0], eq(a, b.args[1]))
    if a.op == "add" and b.value is not None and low_bits(a, 1).value == ~b.value & 1:
        return FALSE
    if a.op == "count" and b.value == 0 and not len(a.args) >> a.width:
        return not_(any_(a.args))
    return _apply("eq", 1, (a, b))


def ne(a: Term, b: Term) -> Term:
    return not_(eq(a, b))


def equals(a: Term, value: int) -> Term:
    return eq(a, const(a.width, value))


def ult(a: Term, b: Term) -> Term:
    if a is b or b.value == 0:
        return FALSE
    if a.op in ("mask", "count") and b.value == 1:
        return equals(a, 0)
    if b.op in ("mask", "count") and a.value == 0:
        return ne(a, b)
    return make("ult", 1, (a, b))


def slt(a: Term, b: Term) -> Term:
    if a.value in (0, ones(a.width)) and b.value is None and a.width > 1:
        return not_(slt(b, const(a.width, a.param + 1)))  # So `x > -1` and `x < 0` share an atom.
    return FALSE if a is b else make("slt", 1, (a, b), 1 << (a.width - 1))


def sign_bit(a: Term) -> Term:
    return extract(a, a.width - 1, 1)


def extract(a: Term, low: int, width: int) -> Term:
    if width == a.width:
        return a
    if a.op == "mask":
        return mask(a.args[low : low + width])
    if a.op == "extract":
        return extract(a.args[0], a.param + low, width)
    if a.op == "lshr" and (shift := a.args[1].value) is not None and shift + low + width <= a.width:
        return extract(a.args[0], shift + low, width)
    if a.op == "shl" and (shift := a.args[1].value) is not None and not low < shift < low + width:
        return extract(a.args[0], low - shift, width) if low >= shift else const(width, 0)
    for rest, field in (a.args, a.args[::-1]) if a.op == "or" else ():  # as when words are put together
        if field.op == "shl" and (shift := field.args[1].value) is not None:
            if low + width <= shift:
                return extract(rest, low, width)
            if low >= shift and _bits_used(rest) <= shift:
                return extract(field, low, width)
    if a.op == "add" and low == 0 and width <= _ALIGNMENT_BITS and (known := low_bits(a, width)).value is not None:
        return known
    if a.op == "count" and low == 0 and len(a.args) < 1 << width:
        return count(a.args, width)
    if a.op == "concat":
        pieces, start = [], 0
        for part in a.args:
            begin, end = max(low - start, 0), min(low + width - start, part.width)
            if begin < end:
                pieces.append(extract(part, begin, end - begin))
            start += part.width
        return concat(pieces)
    return _apply("extract", width, (a,), low)


def low_bits(a: Term, width: int) -> Term:
    """With the constants that were added on the way brought together, as those of an address."""
    if a.op == "add" and a.args[1].value is not None:
        return add(low_bits(a.args[0], width), const(width, a.args[1].value))
    if (a.op == "concat" or (a.op == "extract" and a.param == 0)) and a.args[0].width >= width:
        return low_bits(a.args[0], width)
    return make("extract", width, (a,), 0) if a.op == "add" and width < a.width else extract(a, 0, width)


def _bits_used(a: Term) -> int:
    """All higher ones are zero."""
    if a.op == "or" and any(each.op == "shl" for each in a.args):
        return max(map(_bits_used, a.args))
    if a.op == "shl" and a.args[1].value is not None:
        return _bits_used(a.args[0]) + a.args[1].value
    return a.width - a.args[-1].width if a.op == "concat" and a.args[-1].value == 0 else a.width


def concat(parts: Sequence[Term]) -> Term:
    """Joins parts, lowest first."""
    if any(part.op == "mask" for part in parts) and all(part.op in ("mask", "const") for part in parts):
        return mask([bit for part in parts for bit in bits_of(part)])
    joined: list[Term] = []
    for part in (piece for whole in parts for piece in (whole.args if whole.op == "concat" else (whole,))):
        last = joined[-1] if joined else None
        if last and last.value is not None and part.value is not None:
            joined[-1] = const(last.width + part.width, last.value | part.value << last.width)
        elif (
            last and last.op == part.op == "extract" and (last.args, last.param + last.width) == (part.args, part.param)
        ):
            joined[-1] = extract(last.args[0], last.param, last.width + part.width)
        else:
            joined.append(part)
    return joined[0] if len(joined) == 1 else _plain_concat(joined)


def _plain_concat(parts: Sequence[Term]) -> Term:
    widths = tuple(part.width for part in parts)
    return _apply("concat", sum(widths), tuple(parts), widths)


def resize(a: Term, width: int) -> Term:
    """Truncates, or extends with zeros."""
    if width <= a.width:
        return extract(a, 0, width)
    if a.op == "count" and len(a.args) < 1 << a.width:
        return count(a.args, width)
    return concat([a, const(width - a.width, 0)])


def resize_signed(a: Term, width: int) -> Term:
    if width <= a.width:
        return extract(a, 0, width)
    if a.op == "mask":
        return mask([*a.args, *[a.args[-1]] * (width - a.width)])
    return concat([a, select(sign_bit(a), const(width - a.width, -1), const(width - a.width, 0))])


def count(bits: Iterable[Term], width: int) -> Term:
    """How many of the conditions hold."""
    bits = tuple(bit for bit in bits if bit is not FALSE)
    if all(bit is TRUE for bit in bits):
        return const(width, len(bits))
    return intern("count", width, bits, width)


def _define_count(width: int, *bits: Term) -> Term:
    return resize(reduce(add, [resize(bit, max(len(bits).bit_length(), 8)) for bit in bits]), width)


def index_of_first(bits: Sequence[Term], width: int) -> Term:
    """The position of the first condition that holds, or `len(bits)` if none does."""
    end = next((index for index, bit in enumerate(bits) if bit is TRUE), len(bits))
    cases = [(bit, const(width, index)) for index, bit in enumerate(bits[:end]) if bit is not FALSE]
    return first(cases, const(width, end))


def _of_operands(builder: Callable[..., Term]) -> Callable[..., Term]:
    return lambda _, *args: builder(*args)


_EXTREMA = ("smin", "smax", "umin", "umax")
DEFINITIONS.update(
    dict.fromkeys(_EXTREMA, _define_extremum), mask=lambda _, *bits: _plain_concat(bits), count=_define_count
)
BUILDERS.update(
    {op: lambda old, a, b: extremum(old.op, a, b) for op in _EXTREMA},
    **{
        builder.__name__.rstrip("_"): _of_operands(builder)
        for builder in (not_, and_, or_, xor, select, add, sub, mul, shl, lshr, ashr, eq, ult, slt)
    },
    mask=lambda _, *bits: mask(bits),
    concat=lambda _, *parts: concat(parts),
    count=lambda old, *bits: count(bits, old.width),
    extract=lambda old, a: extract(a, old.param, old.width),
)
