"""Work-item ids in a work-group of known shape: x runs fastest, and consecutive work-items fill a wave."""

import re
from math import prod

from legality.program import Function
from legality.terms import build as t
from legality.terms.term import Term, const
from legality.wave.wave import Input

Shape = tuple[int, ...]
"""The sizes along x, y and z."""
MOST_ITEMS, BITS = 1024, 10
FIRST = "item.first"
"""The input that numbers a wave's first work-item within its group."""
SHAPE_INPUTS = ("group-shape.x", "group-shape.y", "group-shape.z")
"""Of a scenario, for a function that states no shape."""


def stated_shape(function: Function) -> Shape | None:
    for attribute in function.attributes:
        if stated := re.fullmatch(r"promise:reqd_work_group_size\((\d{1,4}(?:, \d{1,4}){0,2})\)", attribute):
            return checked((*map(int, stated[1].split(",")), 1, 1)[:3])
    return None


def checked(shape: Shape) -> Shape | None:
    return shape if 1 <= prod(shape) <= MOST_ITEMS else None


def in_groups_of(shape: Shape, lanes: int, input: Input) -> Input:
    """The same inputs, but for ids and sizes, which follow from `FIRST`. That counts as a multiple of `lanes`."""

    def derived(name: str, width: int, lane: int) -> Term:
        family, _, axis = name.partition(".")
        if family not in ("item", "group-size"):
            return input(name, width, lane)
        *before, size = shape[: "xyz".index(axis) + 1]
        if family == "group-size":
            return const(width, size)
        first, low = input(FIRST, BITS, -1), lanes.bit_length() - 1
        waves = t.extract(first, low, BITS - low)
        number = t.concat([const(low, lane), waves]) if low else t.add(first, const(BITS, lane))
        for each in before:
            number, _ = _divided(number, each)
        return _divided(number, size)[1]

    return derived


def _divided(number: Term, size: int) -> tuple[Term, Term]:
    """The power of two is taken out first, so that what the lanes share is one term."""
    twos = (size & -size).bit_length() - 1
    if twos >= BITS:
        return const(BITS, 0), number
    high, odd = t.resize(t.extract(number, twos, BITS - twos), BITS), const(BITS, size >> twos)
    quotient, rest = (high, const(BITS, 0)) if odd.value == 1 else (t.udiv(high, odd), t.urem(high, odd))
    return quotient, t.resize(t.concat([t.extract(number, 0, twos), rest]), BITS) if twos else rest
