"""The values that a search draws from: ties, binade edges, signed zeros, infinities, subnormals and NaNs."""

from fractions import Fraction
from functools import cache, lru_cache
from random import Random
from typing import Literal

from legality.arith.formats import Float, Format, Int, ones

Flavour = Literal["tame", "exact", "any", "realistic"]
"""Which values to draw. `tame`: small integers. `exact`: small integers, zeros and non-finite values, whose sums
never round. `any`: everything. `realistic`: normal numbers of everyday size."""


def _patterns(format: Format, *numbers: int | Fraction) -> list[int]:
    return [format.round(x) if isinstance(format, Float) else int(x) & ones(format.bits) for x in numbers]


def special(format: Format) -> list[int]:
    if isinstance(format, Int):
        return [ones(format.bits), ones(format.bits - 1), 1 << format.bits - 1]
    return [format.sign, format.infinity, format.sign | format.infinity, format.nan, format.infinity + 1, 1]


@cache
def nicest(format: Format) -> tuple[int, ...]:
    """Values likely to expose a bug, the easiest to read first."""
    if isinstance(format, Int):
        top = 1 << format.bits - 1
        small = _patterns(format, 0, 1, 2, -1, 3, 4, 5, -2, 8, 10, 100, 255, 256)
        return tuple(dict.fromkeys(small + _patterns(format, top - 1, top, top + 1, top >> 1, 1 << format.bits // 2)))
    edge, ulp, minus = 1 << format.precision, Fraction(2) ** (1 - format.precision), format.sign
    values = _patterns(format, 1, 0, 2, -1, edge, -edge, 3, -2, Fraction(1, 2), 10, 1000)
    values += _patterns(format, edge - 1, edge + 2, edge // 2, -3, -edge + 1) + special(format)
    values += [minus | 1, format.least_normal, format.least_normal - 1, minus | format.least_normal + 1]
    values += [format.infinity - 1, minus | format.infinity - 1, format.infinity - format.least_normal]
    values += _patterns(
        format, Fraction(1, 10), Fraction(3, 100), Fraction(3, 10), 1 + ulp, ulp / 2, -1 - ulp, 1 - ulp / 2
    )
    values += [minus | format.nan, format.nan + 1, minus | format.infinity - format.least_normal]
    return tuple(dict.fromkeys(values))


@cache
def everyday(format: Format) -> tuple[int, ...]:
    if isinstance(format, Int):
        return nicest(format)[:11]
    hundredths = [100, 10, 3, 30, 100_000, 10_000, 1000, 20, 70, 110, 1, 250, 200, 300, -100, -10, -3, -30, -100_000]
    return tuple(format.round(Fraction(number, 100)) for number in hundredths)


def is_everyday(format: Format, pattern: int) -> bool:
    if isinstance(format, Int):
        return True
    normal = format.least_normal <= pattern & ~format.sign < format.infinity
    return normal and Fraction(1, 1000) <= abs(format.value(pattern)) <= 10_000


@lru_cache(256)
def near(format: Format, numbers: tuple[Fraction, ...], patterns: tuple[int, ...]) -> list[int]:
    """The constants in a program or its preconditions, and their neighbours."""
    if isinstance(format, Int):
        return [x + step & ones(format.bits) for x in (*map(int, numbers), *patterns) for step in (0, -1, 1)]
    rounded = [format.round(sign * (x + step)) for x in numbers for sign in (1, -1) for step in (0, 0, -1, -2, 1)]
    return [x + step & ones(format.bits) for x in (*rounded, *patterns) for step in (0, 0, -1, 1)]


@lru_cache(256)
def of(format: Format, flavour: Flavour, suggested: tuple[int, ...], seed: int) -> list[int]:
    """The pool of this flavour. Values near the front are drawn most often."""
    directed = nicest(format)
    if flavour == "tame":
        return _patterns(format, 3, 1, 2, 5, 7, 4, 6, *(-3, 77, -1000, 0) * isinstance(format, Int))
    if flavour == "realistic":
        return [x for x in (*everyday(format), *suggested) if is_everyday(format, x)]
    random = Random(f"{seed} {format}")
    wild = [random.getrandbits(format.bits) for _ in range(24)]
    if isinstance(format, Int):
        return [*directed[:6], *dict.fromkeys(suggested), *directed[6:], *wild]
    if flavour == "exact":
        return [x for x in (*directed, *suggested) if not format.is_finite(x) or format.value(x) in range(-3, 4)]
    plain = [format.round(random.gauss() * 10.0 ** random.randrange(-2, 4)) for _ in range(16)]
    return [*directed[:6], *suggested, *directed[6:], *plain, *wild[:8]]
