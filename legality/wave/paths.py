"""Tracks which lanes are at a block. A path is the branches taken to get there; paths merge where they forked.

Merging at the fork leaves out every condition that the paths share. So a uniform value stays one term, and the guard
after an if-else is the same term as before it.
"""

from collections.abc import Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import count

from legality.terms import build as t
from legality.terms.term import FALSE, TRUE
from legality.wave.values import Lanes, Register, all_same, blend

Registers = dict[str, Register]


def both(a: Lanes, b: Lanes) -> Lanes:
    if all_same(a) and all_same(b):
        return (t.and_(a[0], b[0]),) * len(a)
    return tuple(map(t.and_, a, b))


def negated(a: Lanes) -> Lanes:
    return (t.not_(a[0]),) * len(a) if all_same(a) else tuple(map(t.not_, a))


class Path:
    def __init__(self, test: Lanes, parent: "Path | None" = None) -> None:
        self.test, self.parent = test, parent
        self.depth: int = parent.depth + 1 if parent else 0
        self._before: Lanes = parent.guards if parent else (TRUE,) * len(test)

    @cached_property
    def guards(self) -> Lanes:
        return both(self._before, self.test)

    def fork(self, test: Lanes) -> "Path":
        return self if test.count(TRUE) == len(test) else Path(test, self)

    @property
    def dead(self) -> bool:
        return all(guard is FALSE for guard in map(t.and_, self._before, self.test))

    def since(self, ancestor: "Path") -> Lanes:
        """The condition for reaching this path from `ancestor`."""
        path, test = self, (TRUE,) * len(self.test)
        while path is not ancestor:
            assert path.parent
            path, test = path.parent, both(path.test, test)
        return test


def merge(arrivals: Sequence[tuple[Path, Registers]]) -> tuple[Path, Registers]:
    """Joins the paths that arrive at a block. Each lane keeps the values from the path that it took."""
    if len(arrivals) == 1:
        return arrivals[0]
    reached: dict[Path, tuple[Lanes, Registers]] = {}
    deepest: list[tuple[int, int, Path]] = []
    order = count()

    def arrive(path: Path, test: Lanes, values: Registers) -> None:
        if path in reached:
            earlier_test, earlier = reached[path]
            mixed = {name: blend(earlier_test, earlier[name], values[name]) for name in earlier if name in values}
            reached[path] = tuple(map(t.or_, earlier_test, test)), earlier | values | mixed
        else:
            reached[path] = test, values
            heappush(deepest, (-path.depth, next(order), path))

    for path, values in arrivals:
        arrive(path, (TRUE,) * len(path.test), values)
    while len(deepest) > 1:
        path = heappop(deepest)[2]
        test, values = reached.pop(path)
        assert path.parent
        arrive(path.parent, both(path.test, test), values)
    fork = deepest[0][2]
    test, values = reached[fork]
    return fork.fork(test), values
