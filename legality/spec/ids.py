"""Work-groups: which ids and sizes a launch can have. x runs fastest, and consecutive work-items fill a wave."""

import re
from collections.abc import Iterable
from math import prod

from legality.program import Function
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term, const
from legality.wave.grid import COORDINATES, Coordinate
from legality.wave.values import Lanes
from legality.wave.wave import Input, known_name

Shape = tuple[int, ...]
"""The sizes along x, y and z."""
MOST_ITEMS, BITS = 1024, 10
USUAL_SIZE = 256
"""Of a counterexample's groups, where the source allows it."""
FIRST = "item.first"
"""The input that numbers a wave's first work-item within its group."""
SHAPE_INPUTS = ("group-shape.x", "group-shape.y", "group-shape.z")
"""Of a scenario, for a function that states no shape."""


def checked(shape: Shape) -> Shape | None:
    return shape if 1 <= prod(shape) <= MOST_ITEMS else None


def _stated(function: Function, promise: str) -> Shape | None:
    for attribute in function.attributes:
        if stated := re.fullmatch(rf"promise:{promise}\((\d{{1,4}}(?:, \d{{1,4}}){{0,2}})\)", attribute):
            return checked((*map(int, stated[1].split(",")), 1, 1)[:3])
    return None


def usual_input(name: str, item: int, size: int) -> int:
    """In a launch along x."""
    along = {"item.x": item % size, FIRST: item % size, "group.x": item // size, "group-size.x": size}
    return along.get(name, int(name.startswith(("group-size.", "groups."))))


class Groups:
    """What a source says of its work-groups. `width` is the number of lanes that run in step."""

    def __init__(self, source: Function, ops: Iterable[str], width: int, shape: Shape | None = None) -> None:
        """`ops` are those of both sides. `shape` is for a source that states none."""
        self.width, self.shape = width, _stated(source, "reqd_work_group_size") or shape
        self.most = prod(self.shape or _stated(source, "max_work_group_size") or (MOST_ITEMS,))
        self.are_whole = source.machine.family == "nvptx" or "uniform-work-group-size" in source.attributes
        """OpenCL lets the last group of a launch be a partial one, unless the kernel says otherwise."""
        is_required = source.kind == "kernel" and _stated(source, "reqd_work_group_size") is not None
        self.fills_its_waves = self.are_whole and is_required and self.most % width == 0
        self.usual_size = self.most if self.shape else min(self.most, USUAL_SIZE)
        read = (COORDINATES[name] for op in sorted(set(ops)) if (name := known_name(op)) in COORDINATES)
        self.read = {each.input: each for each in read}

    def numbering(self, input: Input) -> Input:
        """The same inputs, but under a known shape, ids and sizes follow from `FIRST`."""

        def derived(name: str, width: int, lane: int) -> Term:
            family, _, axis = name.partition(".")
            if not self.shape or family not in ("item", "group-size"):
                return input(name, width, lane)
            *before, size = self.shape[: "xyz".index(axis) + 1]
            if family == "group-size":
                return const(width, size)
            number = self._number(input, lane)
            for each in before:
                number, _ = _divided(number, each)
            return _divided(number, size)[1]

        return derived

    def _number(self, input: Input, lane: int) -> Term:
        first, low = input(FIRST, BITS, -1), self.width.bit_length() - 1
        if not low:
            return t.add(first, const(BITS, lane))
        if self.most <= self.width:
            return const(BITS, lane)
        return t.concat([const(low, lane), t.extract(first, low, BITS - low)])

    def _is_numbered(self) -> bool:
        """Whether `numbering` gives only ids and sizes that a launch can have."""
        return bool(self.shape)

    def infeasible(self, input: Input, lanes: int) -> Lanes:
        """For each lane, when no launch has it active with these inputs."""
        numbered = self.numbering(input)

        def value(coordinate: Coordinate, lane: int) -> Term:
            return numbered(coordinate.input, coordinate.width, -1 if coordinate.is_uniform else lane)

        def is_outside(coordinate: Coordinate, lane: int) -> Term:
            family, _, axis = coordinate.input.partition(".")
            if self._is_numbered() and family in ("item", "group-size"):
                return FALSE
            most = {"item": self.most, "group-size": self.most + 1}.get(family, coordinate.values.stop)
            number, size = value(coordinate, lane), self.read.get(f"group-size.{axis}") if family == "item" else None
            fits = t.ult(t.resize(number, size.width), value(size, lane)) if size else TRUE
            is_low = _is_below(number, coordinate.values.start)
            return t.or_(is_low, t.not_(t.and_(_is_below(number, min(most, coordinate.values.stop)), fits)))

        def is_past_end(lane: int) -> Term:
            if self.most < self.width and lane >= self.most:
                return TRUE
            ends_within_a_wave = self.shape and self.most % self.width
            return t.not_(_is_below(self._number(input, lane), self.most)) if ends_within_a_wave else FALSE

        return tuple(t.any_([is_past_end(x), *(is_outside(c, x) for c in self.read.values())]) for x in range(lanes))


def _is_below(number: Term, limit: int) -> Term:
    return TRUE if limit >> number.width else t.ult(number, const(number.width, limit))


def _divided(number: Term, size: int) -> tuple[Term, Term]:
    """The power of two is taken out first, so that what the lanes share is one term."""
    twos = (size & -size).bit_length() - 1
    if twos >= BITS:
        return const(BITS, 0), number
    high, odd = t.resize(t.extract(number, twos, BITS - twos), BITS), const(BITS, size >> twos)
    quotient, rest = (high, const(BITS, 0)) if odd.value == 1 else (t.udiv(high, odd), t.urem(high, odd))
    return quotient, t.resize(t.concat([t.extract(number, 0, twos), rest]), BITS) if twos else rest
