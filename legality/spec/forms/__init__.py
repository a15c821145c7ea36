"""Rewrites that keep a function's meaning, and leave less for a proof to match. They are trusted.

`normalised` applies those that always help. A `Form` is the search's choice among the others.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from legality.program import Function, ssa
from legality.spec.forms import annotations, hints, host, loads, slots, tables, variants
from legality.spec.lowering.promises import with_invariant_loads
from legality.spec.objects import Objects
from legality.wave.pointers import AVOIDS_NULL


class Peel(NamedTuple):
    """The arguments of `variants.peeled`. Any are sound."""

    labels: frozenset[str]
    header: str


@dataclass(frozen=True)
class Form:
    peels: tuple[tuple[Peel, ...], tuple[Peel, ...]] = ((), ())
    """For the source and for the target."""
    piece_bits: int | None = None
    lanes_as_events: bool = False
    layout: variants.Layout = field(default_factory=dict)
    reused: tuple[str, ...] = ()
    """Loads of the source, by their results, that take an earlier value where there is one."""
    elementwise: bool = False
    whole_group: bool = False
    """The lanes are those of a work-group, which `Pair` sees to."""

    def apply(self, source: Function, target: Function) -> tuple[Function, Function]:
        """To a normalised pair. Raises `Unsupported` where it does not fit."""
        for name in self.reused:
            source = loads.Reuse(source, name).applied()
        sides = [variants.laid_out(source, self.layout) if self.layout else source, target]
        if self.elementwise:
            sides[1] = variants.elementwise(target)
        for index, peels in enumerate(self.peels):
            for peel in peels:
                sides[index] = variants.peeled(sides[index], *peel)
            if self.piece_bits and not source.machine.is_big_endian:
                sides[index] = variants.in_pieces(sides[index], self.piece_bits)
            if self.lanes_as_events:
                sides[index] = variants.with_lanes_as_events(sides[index])
        return sides[0], sides[1]


def normalised(source: Function, target: Function) -> tuple[Function, Function]:
    source, target = (_plain(side) if side.language == "llvm" else side for side in (source, target))
    source, target = _with_slots_promoted(source, target)
    if host.relies_on_host(source, target):
        source = host.with_host_pointers(source)
    source, target = (tables.with_tables_read(side) if side.language == "llvm" else side for side in (source, target))
    if _nonnull(target) > _nonnull(source) and "null_pointer_is_valid" not in source.attributes:
        source = replace(source, attributes=source.attributes | {AVOIDS_NULL})
    source = with_invariant_loads(source, target) if source.language == "llvm" else source
    return source, hints.without_true_hints(target, Objects(target, source.parameters))


def _nonnull(function: Function) -> int:
    flags = (flag for each in function.instructions() for flag in each.flags)
    return sum(flag.endswith("nonnull") for flag in (*flags, *function.attributes))


def _plain(function: Function) -> Function:
    return annotations.without_annotations(ssa.without_trivial_phis(ssa.reachable(function)))


def _with_slots_promoted(source: Function, target: Function) -> tuple[Function, Function]:
    """Unless that would leave one side alone with an alloca that both have."""

    def count(side: Function) -> int:
        return sum(each.op == "alloca" for each in side.instructions())

    sides = source, target
    promoted = [slots.promoted(side, is_source=side is source) if side.language == "llvm" else side for side in sides]
    is_lopsided = count(source) == count(target) and count(promoted[0]) != count(promoted[1])
    source, target = (side.without(*slots.MARKERS) for side in (sides if is_lopsided else promoted))
    return source, target


def assumptions(source: Function, target: Function) -> Iterator[str]:
    """Of a normalised pair."""
    if any(host.TAKEN_AS_GLOBAL in each.flags for each in source.instructions()):
        yield "the pointers that the host hands to a kernel lead into global memory"
    if slots.DROPPED_TAGS in target.attributes:
        yield "the `!tbaa` tags on local variables are right"
