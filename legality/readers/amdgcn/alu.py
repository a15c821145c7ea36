"""The arithmetic that the scalar and the vector unit share."""

from collections.abc import Callable
from functools import partial

from legality.arith.formats import Float, ones
from legality.errors import Unsupported
from legality.readers.amdgcn.step import FLOATS, Step
from legality.readers.amdgcn.values import apply, name_of, sign_extended
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term, const

Binary = Callable[[Term, Term], Term]

LOGIC: dict[str, Binary] = {
    "and": t.and_,
    "or": t.or_,
    "xor": t.xor,
    "andn2": lambda a, b: t.and_(a, t.not_(b)),
    "orn2": lambda a, b: t.or_(a, t.not_(b)),
    "nand": lambda a, b: t.not_(t.and_(a, b)),
    "nor": lambda a, b: t.not_(t.or_(a, b)),
    "xnor": lambda a, b: t.not_(t.xor(a, b)),
}
CARRY, BORROW = "machine.carry", "machine.borrow"
_QUIETS = frozenset({"strict"})
"""In IEEE mode no arithmetic gives a signalling NaN."""
_FLOAT_PREDICATES = dict(
    zip(
        ["lt", "eq", "le", "gt", "lg", "ge", "o", "u", "nge", "nlg", "ngt", "nle", "neq", "nlt"],
        ["olt", "oeq", "ole", "ogt", "one", "oge", "ord", "uno", "ult", "ueq", "ule", "ugt", "une", "uge"],
    )
)


def shifted(name: str, value: Term, count: Term) -> Term:
    """The count wraps."""
    shift = {"lshl": t.shl, "lshr": t.lshr, "ashr": t.ashr}[name]
    return shift(value, t.resize(t.and_(count, const(count.width, value.width - 1)), value.width))


def extended(kind: str, value: Term, width: int) -> Term:
    return sign_extended(value, width) if kind == "i" else t.resize(value, width)


def extremum(name: str, kind: str) -> Binary:
    return partial(t.extremum, ("s" if kind == "i" else "u") + name)


def high_product(kind: str, a: Term, b: Term) -> Term:
    return t.extract(t.mul(extended(kind, a, 64), extended(kind, b, 64)), 32, 32)


def bit_field(kind: str, value: Term, offset: Term, size: Term) -> Term:
    """Both numbers are less than the value's width."""
    if offset.value is not None and size.value and offset.value + size.value <= value.width:
        return extended(kind, t.extract(value, offset.value, size.value), value.width)
    if kind == "i":
        raise Unsupported("a signed bit field is modelled only at a constant place within its register")
    return t.and_(shifted("lshr", value, offset), low_ones(size, value.width))


def low_ones(count: Term, width: int) -> Term:
    return t.sub(shifted("lshl", const(width, 1), count), const(width, 1))


def population(value: Term) -> Term:
    return t.resize(apply("ctpop", value.width, value), 32)


def zeros_before_one(name: str, value: Term) -> Term:
    """`cttz` or `ctlz`, but -1 for zero."""
    return t.select(t.equals(value, 0), const(32, -1), t.resize(apply(name, value.width, value, FALSE), 32))


def reversed_bits(value: Term) -> Term:
    return apply("bitreverse", value.width, value) if value.value is None else t.mask(t.bits_of(value)[::-1])


def with_carry(step: Step, subtracts: bool, a: Term, b: Term, carry: Term) -> tuple[Term, Term]:
    """A sum or a difference, and the carry or the borrow out of it."""
    operation, name = (t.sub, BORROW) if subtracts else (t.add, CARRY)
    if carry is FALSE:
        return operation(a, b), FALSE if b.value == 0 else apply(name, 1, a, b)
    wide = operation(operation(t.resize(a, 33), t.resize(b, 33)), t.resize(carry, 33))
    if name_of(carry) != name:
        return operation(operation(a, b), t.resize(carry, 32)), t.sign_bit(wide)
    lows = carry.args
    operands = map(step.halves.joined, lows, (a, b)) if subtracts else step.halves.paired(lows, (a, b))
    return step.halves.split(operation(*operands), operation(*lows))[1], t.sign_bit(wide)


def compared(step: Step, predicate: str, kind: str, a: Term, b: Term) -> Term:
    if kind == "f" and predicate in _FLOAT_PREDICATES:
        format, variant = FLOATS[a.width], _FLOAT_PREDICATES[predicate]
        return apply(
            "fcmp", 1, a, b, types=(None, format, format), variant=variant, denormals=step.denormals(format, None)
        )
    if predicate not in ("eq", "ne", "lg", "lt", "le", "gt", "ge") or kind == "f":
        raise Unsupported(f"the predicate `{predicate}` is not modelled")
    less = t.slt if kind == "i" else t.ult
    if predicate in ("lt", "le", "gt", "ge"):
        result = less(a, b) if predicate in ("lt", "ge") else less(b, a)
    else:
        result = t.not_(step.is_nonzero(a)) if b.value == 0 else t.eq(a, b)
    return result if predicate in ("eq", "lt", "gt") else t.not_(result)


def on_sign(name: str, value: Term) -> Term:
    """`fneg` or `fabs`."""
    return apply(name, value.width, value, types=(FLOATS[value.width],) * 2)


def arithmetic(step: Step, name: str, *operands: Term) -> Term:
    """By the opcode's own word for it."""
    format, is_extremum = FLOATS[operands[0].width], name.startswith(("min", "max"))
    if name in ("mad", "mac"):
        if format.bits != 32 or step.abi.modes[0].input != "always" or step.abi.modes[0].output == "never":
            raise Unsupported("an unfused multiply-add is modelled only for f32 that is flushed")
        return arithmetic(step, "add", arithmetic(step, "mul", *operands[:2]), operands[2])
    if name == "subrev":
        name, operands = "sub", operands[::-1]
    if is_extremum and operands[0] is operands[1]:
        name, operands = "canonicalize", operands[:1]
    elif name in ("min", "max", "min_num", "max_num"):  # Before gfx12 a signalling NaN wins.
        name = name[:3] + ("imumnum" if step.abi.processor.generation == 12 else "num")
    elif not is_extremum:
        name = "fma" if name.startswith("fma") else f"f{name}"
    types, modes = (format,) * (len(operands) + 1), step.denormals(format, format)
    return apply(name, format.bits, *operands, types=types, flags=_QUIETS, denormals=modes)


def converted(step: Step, to: str, of: str, value: Term) -> Term:
    """Each type is spelled as in an opcode."""
    width = int(to[1:])
    if of[0] != "f":
        return apply("sitofp" if of[0] == "i" else "uitofp", width, value, types=(FLOATS[width],))
    format = FLOATS[value.width]
    if to[0] != "f":
        return _saturated(step, format, to[0] == "i", value)
    name, modes = "fpext" if width > value.width else "fptrunc", step.denormals(format, FLOATS[width])
    return apply(name, width, value, types=(FLOATS[width], format), flags=_QUIETS, denormals=modes)


def _saturated(step: Step, format: Float, is_signed: bool, value: Term) -> Term:
    least, most = (-1 << 31, ones(31)) if is_signed else (0, ones(32))
    inside = apply("fptosi" if is_signed else "fptoui", 32, value, types=(None, format))
    bounds = ("u", 0, 0), ("ge", most + 1, most), ("le", least, least)
    cases = [
        (compared(step, how, "f", value, const(format.bits, format.round(at))), const(32, to)) for how, at, to in bounds
    ]
    return t.first([*cases, (TRUE, inside)], inside)
