"""Random inputs for a symbolic run, biased towards those that expose bugs. A row is one input.

Each row has a style. Its mask is sparse, dense or lacks one lane. Its lanes may share a few values, which keeps the set
of serial outcomes small. Its numbers are plain, include one special value, or lie at the preconditions' bounds.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from legality.arith.formats import Format, Int, ones
from legality.arith.numbers import position
from legality.search import pools
from legality.search.noise import Noise
from legality.search.pools import Flavour
from legality.spec import ids
from legality.spec.whole_group import LAST
from legality.terms.evaluate import Batch, Column, column
from legality.terms.fact import Fact
from legality.terms.term import Substitution, Term, var, variables
from legality.wave.pointers import WINDOWS


@dataclass(frozen=True)
class Hints:
    """What is known of a run's variables."""

    formats: Mapping[str, tuple[Format, ...]]
    """For each family of variables that is not a single integer, the scalars that it is made of."""
    ties: Mapping[str, str]
    """Families with the same label read one location, so they read the same value if no other thread interferes."""
    numbers: Sequence[Fraction]
    patterns: Mapping[int, Sequence[int]]
    """The constants in the programs and preconditions, by width."""
    masks: Sequence[int] | None
    """The only sets of active lanes to draw, if there are few."""
    lanes: int | None
    width: int
    flat: frozenset[str]
    """The pointers that may point into shared or private memory."""
    elements: Mapping[int, Format]
    """The types of the source's RMWs, by width."""
    group_size: int
    bases: dict[str, int] = field(default_factory=dict)

    def formats_of(self, variable: Term) -> tuple[Format, ...]:
        family, plain = variable.param.family, Int(variable.width)
        usual = self.elements.get(variable.width, plain) if family.startswith("source.read#") else plain
        return self.formats.get(family, (usual,))


class Samples(Batch):
    """The same variable gets the same column whenever it is asked for. `fixed` overrides the draw."""

    def __init__(
        self,
        size: int,
        flavour: Flavour,
        hints: Hints,
        facts: Sequence[Fact],
        seed: int = 0,
        fixed: Mapping[Term, int] | None = None,
    ) -> None:
        super().__init__(size, self._draw)
        self._flavour, self._hints, self._seed, self._fixed = flavour, hints, seed, fixed or {}
        self._pools: dict[tuple[str, int], tuple[Column, NDArray[np.int_]]] = {}
        """Each with the places of its special values."""
        self._ascending: dict[tuple[str, int], NDArray[np.int_]] = {}
        self._limits: dict[str, dict[Term, None]] = defaultdict(dict)
        for _, condition in facts:
            if len(found := variables(condition)) == 1:
                anonymous = Substitution({found[0]: var("x", found[0].width)})(condition)
                self._limits[self._label(found[0])][anonymous] = None
        random = self._random("rows")
        self._edge = random.choice([0] * 10 + [1, -1], size) * bool(self._limits and flavour != "tame")
        self._active = self._masks(random)
        self._spread = random.choice([1, 1, 2, 3, 64], size)
        self.quiet = random.uniform(size) < 0.6
        self._choosing = random.choice([0, 0.5, 0.5], size) * (flavour != "tame")
        self._theme = np.where(random.uniform(size) < 0.35, random.below(1000, size), -1)
        self._is_far = (random.uniform(size) < 0.3).astype(np.uint64)  # the wave is not the launch's first
        self._steepness = random.choice([4, 4, 8, 16, 1000], size)

    def fingerprint(self, term: Term) -> tuple[int, ...]:
        return tuple(np.broadcast_to(self[term], self.size).tolist())

    def _random(self, name: str) -> Noise:
        return Noise(self._seed, name)

    def _label(self, variable: Term) -> str:
        return self._hints.ties.get(variable.param.family, variable.param.family)

    def _masks(self, random: Noise) -> NDArray[np.bool_]:
        width, hints = self._hints.width, self._hints
        if hints.masks:
            chosen = random.choice(np.array(hints.masks, np.uint64), self.size)
            return np.asarray(chosen[:, None] >> np.arange(width, dtype=np.uint64) & np.uint64(1), np.bool_)
        counts = random.choice([1, 1, 2, 2, 2, 2, 3, 3, 4, 5, 8, width // 2, width - 1, width, width], self.size)
        counts = np.where(self._edge, width - (random.uniform(self.size) < 0.2), counts)
        counts = np.full(self.size, hints.lanes) if hints.lanes else counts.clip(1, width)
        # A third of the rows use the lowest lanes, and the others any.
        keys = np.where(
            random.uniform(self.size)[:, None] < 1 / 3,
            np.arange(width),
            random.uniform(self.size * width).reshape(-1, width),
        )
        active: NDArray[np.bool_] = keys.argsort(1).argsort(1) < counts[:, None]
        for row, mask in enumerate(mask for mask in hints.patterns.get(width, ()) if mask and not hints.lanes):
            active[row :: max(self.size // 4, 64)] = [mask >> lane & 1 for lane in range(width)]
        return active

    def _draw(self, variable: Term) -> Column:
        family, lane, role = variable.param
        if family.startswith("&"):
            return self._address(variable)
        if variable in self._fixed:
            return column([self._fixed[variable]], variable.width)
        if role == "active":
            return self._active[:, lane].astype(np.uint64)
        if family == "helper":
            return np.asarray(self._random(variable.name).uniform(self.size) < self._choosing / 2, np.uint64)
        if family.startswith(LAST):
            bit = (self._hints.group_size - 1) >> int(family.removeprefix(LAST)) & 1
            return np.where(self._is_far, self._random(family).below(2, self.size), bit).astype(np.uint64)
        if family.startswith("item."):
            first = self._pick(f"first {family}", variable) * self._is_far * self._hints.width % (1 << variable.width)
            return np.asarray(
                first + np.uint64(max(lane, 0)) if family in ("item.x", ids.FIRST) else first * np.uint64(0)
            )
        if role not in ("input", "read", "result"):
            return self._choice(variable)
        if family.startswith("group."):
            return np.asarray(self._pick(family, variable) * self._is_far)
        if family.startswith(("group-size.", "groups.")):
            usual = np.uint64(ids.usual_input(family, 0, self._hints.group_size))
            return np.where(self._is_far, self._pick(family, variable), usual)
        label = self._label(variable)
        common = self._pick(label, variable)
        if label != family:
            return np.where(self.quiet, common, self._pick(variable.name, variable))
        if lane < 0:
            return common
        few = self._random(variable.name).below(192, self.size) % self._spread
        shared = np.choose(few.clip(0, 2), [common, *(self._pick(f"{label} {n}", variable) for n in (1, 2))])
        return np.where(few > 2, self._pick(variable.name, variable), shared)

    def _choice(self, variable: Term) -> Column:
        family, random = variable.param.family, self._random(variable.name)
        if variable.role in ("rewritten", "poison", "retried", "earlier", "opaque"):
            return column([0], variable.width)
        kind = family.partition("#")[0]
        taken = random.uniform(self.size) < self._choosing * self._random(kind).choice([0, 1, 2], self.size)
        return (taken if variable.width == 1 else np.where(taken, self._pick(variable.name, variable), 0)).astype(
            np.uint64 if variable.width <= 64 else object
        )

    def _address(self, variable: Term) -> Column:
        """An address far from every other base. A per-lane pointer is the same in all lanes, or 16 bytes apart."""
        family, lane, _ = variable.param
        random, number = self._random(family), self._hints.bases.setdefault(family, len(self._hints.bases) + 1)
        windows = [*[0] * 4, *WINDOWS.values()] if family in self._hints.flat else [0]
        high = random.choice(windows, self.size)
        low = random.choice([0] * 9 + [1, 2, 3], self.size) + random.choice([0, 0, 16], self.size) * max(lane, 0)
        if variable in self._fixed:
            high, low = np.full(1, self._fixed[variable] >> 32 & ones(31)), np.full(1, self._fixed[variable] & ones(12))
        highs = [x if x in windows[4:] else number << 8 for x in high.tolist()]
        return column([int(x) << 32 | (number & 255) << 24 | int(y) for x, y in zip(highs, low)], variable.width)

    def _pick(self, name: str, variable: Term) -> Column:
        key = (self._label(variable), variable.width)
        formats = self._hints.formats_of(variable)
        if key not in self._pools:
            pool, special = self._pool(variable), set(pools.special(formats[0]))
            self._pools[key] = pool, np.flatnonzero([value in special for value in pool.tolist()])
        (pool, places), random = self._pools[key], self._random(f"pick {name}")
        front = (np.log1p(-random.uniform(self.size)) * -self._steepness).astype(int)
        picks = np.where(self._steepness > 100, random.below(len(pool), self.size), front % len(pool))
        # In some rows, one special value appears among plain ones.
        if len(places) and self._flavour != "tame":
            themed = np.where(
                random.uniform(self.size) < 0.4, places[self._theme % len(places)], front % min(len(pool), 4)
            )
            picks = np.where(self._theme >= 0, themed, picks)
        # In others, every value is near one end of what the preconditions allow, and so is the number of lanes.
        if key[0] in self._limits and len(formats) == 1 and self._edge.any():
            if key not in self._ascending:
                distinct = {position(int(value), formats[0]): place for place, value in enumerate(pool)}
                self._ascending[key] = np.array([distinct[each] for each in sorted(distinct)])
            inward = random.choice([0, 0, 0, 1, 2], self.size).clip(0, len(self._ascending[key]) - 1)
            ends = self._ascending[key][np.where(self._edge > 0, -1 - inward, inward)]
            picks = np.where(self._edge, ends, picks)
        return pool[picks]

    def _pool(self, variable: Term) -> Column:
        formats = self._hints.formats_of(variable)
        columns = [pools.of(each, self._flavour, tuple(self._suggested(each)), self._seed) for each in formats]
        random, values, low = self._random(f"pool {self._label(variable)}"), [0] * max(map(len, columns)), 0
        for index, (format, pool) in enumerate(zip(formats, columns)):
            places = random.below(np.arange(len(values)) * 2 + 8, len(values)) if index else range(len(values))
            values = [value | pool[place % len(pool)] << low for value, place in zip(values, places)]
            low += format.bits
        limits = [x for x in self._limits.get(self._label(variable), ()) if all(v.width == low for v in variables(x))]
        if not limits:
            return column(values, low)
        for candidates in (values, self._suggested(formats[0]) if len(formats) == 1 else values):
            every = column(candidates or values, low)
            batch = Batch(len(every), partial(_constantly, every))
            kept = every[np.logical_and.reduce([batch.holds(limit) for limit in limits])]
            if len(kept):
                return kept
        return column(values, low)

    def _suggested(self, format: Format) -> list[int]:
        return pools.near(format, tuple(self._hints.numbers), tuple(self._hints.patterns.get(format.bits, ())))


def _constantly(values: Column, _: Any) -> Column:
    return values
