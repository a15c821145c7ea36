"""What registers hold: terms, with a few more operations that become instructions of the program form."""

from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

from legality.program import Access, Denormals, Operand, Type
from legality.program.building import Builder
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term, const, intern, var

APPLY, GIVEN, PHI, CARRIED, IN_EVERY_LANE = "apply", "given", "phi", "carried", "in every lane"
"""The operations that are no term's own."""

BALLOT, READ_LANE, READ_FIRST_LANE = "amdgcn.ballot", "amdgcn.readlane", "amdgcn.readfirstlane"
OWN, LANE_BIT, JUNK = "machine.own", "machine.lane.bit", "machine.junk"

_unknowns = count()


class Site(NamedTuple):
    """Where an operation must stay, as it depends on which lanes are there."""

    block: int
    loop: int | None
    """The header of the innermost machine loop around it."""
    is_whole_wave: bool = False
    number: int = 0
    """Tells apart those of a block that have an effect."""


class Operation(NamedTuple):
    name: str
    types: tuple[Type | None, ...] = ()
    """Of the result, and then of the operands. Any that is left out is an integer."""
    variant: str = ""
    flags: frozenset[str] = frozenset()
    denormals: Denormals = Denormals()
    access: Access | None = None
    site: Site | None = None


class Given(NamedTuple):
    make: Callable[[Builder], Operand]
    is_uniform: bool


class Phi(NamedTuple):
    site: Site
    is_shared: bool
    """All the lanes there come in by one edge, or it is an SGPR."""


class Carried(NamedTuple):
    """What one register, or two as one number, hold at a loop's header."""

    header: int
    registers: tuple[str, ...]
    is_uniform: bool


def apply(name: str, width: int, *operands: Term, **fields: Any) -> Term:
    return intern(APPLY, width, operands, Operation(name, **fields))


def name_of(value: Term) -> str:
    return str(value.param.name) if value.op == APPLY else value.op


def given(width: int, make: Callable[[Builder], Operand], *, is_uniform: bool = True) -> Term:
    return intern(GIVEN, width, (), Given(make, is_uniform))


def junk(width: int, name: str, *, is_uniform: bool = False) -> Term:
    """What a register starts with."""
    return apply(JUNK, width, variant="uniform" if is_uniform else "", flags=frozenset({name}))


def clobbered(width: int, name: str, site: Site) -> Term:
    """Some value that the hardware fixes, and this reader does not work out."""
    return apply(JUNK, width, variant="clobbered", flags=frozenset({name}), site=site)


def unknown(width: int) -> Term:
    """The same, for a lane that is turned off. Only these have a lane number, and whatever is made of them."""
    return var(f"unknown {next(_unknowns)}", width, 0)


def known(value: Term) -> Term | None:
    return value if value.lane < 0 else None


def in_every_lane(value: Term) -> Term:
    """Marks a register that was written in whole-wave mode."""
    return intern(IN_EVERY_LANE, value.width, (value,))


def own(value: Term) -> Term:
    """This lane's part of a register."""
    return only_own(value.args[0]) if value.op == IN_EVERY_LANE else value


def only_own(value: Term) -> Term:
    """The same value, with anything in the lanes that are off."""
    return value if name_of(value) == OWN else apply(OWN, value.width, value)


def lane_bit(mask: Term, site: Site | None = None) -> Term:
    if mask.value == 0 or mask is const(mask.width, -1):
        return TRUE if mask.value else FALSE
    if mask.op == "select" and not site:
        return t.select(mask.args[0], *map(lane_bit, mask.args[1:]))
    return apply(LANE_BIT, 1, mask, site=site)


def sign_extended(value: Term, width: int) -> Term:
    if value.value is not None or value.width >= width:
        return t.resize_signed(value, width)
    return apply("sext", width, value)


class Uniformity:
    def __init__(self) -> None:
        self._loops: dict[Term, frozenset[int | None] | None] = {}

    def is_uniform(self, value: Term, around: tuple[int, ...]) -> bool:
        """Inside these loops. Lanes may leave a loop at different times, each with the value that it had then."""
        loops = self._of(value)
        return loops is not None and loops <= {None, *around}

    def _of(self, value: Term) -> frozenset[int | None] | None:
        """The loops that it is made in, or None if it may differ between lanes even there."""
        if value not in self._loops:
            self._loops[value] = self._find(value)
        return self._loops[value]

    def _find(self, value: Term) -> frozenset[int | None] | None:
        name, about = name_of(value), value.param
        if value.op == CARRIED:
            return frozenset({about.header}) if about.is_uniform else None
        if name in (BALLOT, READ_LANE, READ_FIRST_LANE):
            return frozenset({about.site.loop})
        site = about.site if value.op in (APPLY, PHI) else None
        if value.op == PHI:
            may_be = about.is_shared
        elif site:
            may_be = name == "load" and about.access.space in ("global", "shared")
        else:
            may_be = about.is_uniform if value.op == GIVEN else name not in (JUNK, LANE_BIT, "var", "amdgcn.mbcnt.lo")
            may_be &= name != "amdgcn.mbcnt.hi"
        parts = [self._of(each) for each in value.args] if may_be else [None]
        return None if None in parts else frozenset({site and site.loop}).union(*filter(None, parts))
