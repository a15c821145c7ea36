"""What lanes hold: a scalar with its poison flag, and a register of them across the wave."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from legality.program import Denormals, Pointer, Scalar, Type, scalars
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term, const


class Value(NamedTuple):
    bits: Term
    poison: Term = FALSE


Values = tuple[Value, ...]
"""One lane's scalar, or the flattened elements of its aggregate."""

Lanes = tuple[Term, ...]
"""One term for each lane."""


@dataclass(frozen=True, slots=True)
class Register:
    lanes: Sequence[Values]
    uniform: bool = False
    whole_wave: bool = False
    """It was computed with every lane enabled. If it is neither this nor uniform, inactive lanes hold stale values."""
    factors: "tuple[Register, ...]" = ()
    """If it is a product that a later add may fuse with, the operands of the multiply."""
    factors_mode: Denormals | None = None

    @staticmethod
    def same(values: Values, width: int) -> "Register":
        return Register((values,) * width, uniform=True)

    @staticmethod
    def of(bits: Sequence[Term]) -> "Register":
        return Register([(Value(term),) for term in bits])

    @property
    def bits(self) -> Lanes:
        """Each lane's bits. The register must hold a scalar."""
        return tuple([values[0].bits for values in self.lanes])


def width_of(scalar: Scalar) -> int:
    """In a register, every address has at least 64 bits."""
    return max(scalar.bits, 64) if isinstance(scalar, Pointer) else scalar.bits


def widths(type: Type) -> list[int]:
    return [width_of(scalar) for scalar in scalars(type)]


def all_poison(width: int) -> Value:
    return Value(const(width, 0), TRUE)


def any_poison(values: Sequence[Value]) -> Term:
    return values[0].poison if len(values) == 1 else t.any_([value.poison for value in values])


def choose(condition: Term, a: Value, b: Value) -> Value:
    # The bits of a poison value do not matter, so use those of the other arm.
    bits = b.bits if a.poison is TRUE else a.bits if b.poison is TRUE else t.select(condition, a.bits, b.bits)
    return Value(bits, t.select(condition, a.poison, b.poison))


def choose_all(condition: Term, a: Values, b: Values) -> Values:
    if condition is TRUE or a == b:
        return a
    return b if condition is FALSE else tuple([choose(condition, x, y) for x, y in zip(a, b)])


def first_of(cases: Sequence[tuple[Term, Values]]) -> Values:
    """The values of the first case whose condition holds, or else of the last."""
    result = cases[-1][1]
    for condition, values in reversed(cases[:-1]):
        result = choose_all(condition, values, result)
    return result


def all_same(lanes: Sequence[object]) -> bool:
    return lanes.count(lanes[0]) == len(lanes)


def blend(conditions: Lanes, a: Register, b: Register) -> Register:
    """`a` in the lanes whose condition holds, and `b` in the others."""
    if a is b:
        return a
    if a.uniform and b.uniform and all_same(conditions):
        lanes: Sequence[Values] = (choose_all(conditions[0], a.lanes[0], b.lanes[0]),) * len(conditions)
    else:
        lanes = list(map(choose_all, conditions, a.lanes, b.lanes))
    return Register(lanes, a.uniform and b.uniform and all_same(lanes))


def join(values: Sequence[Value]) -> Value:
    """All the bits as one scalar, element 0 lowest."""
    return Value(t.concat([value.bits for value in values]), any_poison(values))


def split(value: Value, sizes: Sequence[int]) -> Values:
    if len(sizes) == 1 and sizes[0] == value.bits.width:
        return (value,)
    starts = accumulate(sizes, initial=0)
    return tuple(Value(t.extract(value.bits, start, size), value.poison) for start, size in zip(starts, sizes))


def regroup(values: Values, sizes: Sequence[int]) -> Values:
    """The same bits as scalars of other sizes. Each is poison if any part of it was."""
    if [value.bits.width for value in values] == list(sizes):
        return values
    whole = join(values).bits
    spans, start = [], 0
    for value in values:
        spans.append((start, start + value.bits.width, value.poison))
        start += value.bits.width
    result, start = [], 0
    for size in sizes:
        poison = t.any_([flag for low, high, flag in spans if low < start + size and start < high])
        result.append(Value(t.extract(whole, start, size), poison))
        start += size
    return tuple(result)


def map_bits(function: Callable[[Term], Term], values: Values) -> Values:
    return tuple(Value(function(value.bits), value.poison) for value in values)
