"""The term graph. Every term is a bit-vector: a condition has one bit, and a float is its pattern.

Terms are interned, so `is` tests structural equality. Build them with `build` and `floats`, which simplify.
"""

from collections.abc import Callable, Container, Iterable
from functools import lru_cache
from itertools import count
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from legality.arith.primitives import PRIMITIVES

_ids = count()
_interned: dict[tuple[object, ...], "Term"] = {}


class Key(NamedTuple):
    """What tells variables apart."""

    family: str
    """The name that it shares with the same variable of the other lanes."""
    lane: int
    role: str
    """`input`, `active`, or what a run made it for: `read`, `result`, a kind of choice. No name can fake a role."""


class Term:
    __slots__ = ("args", "id", "lane", "op", "param", "value", "views", "width")

    def __init__(self, op: str, width: int, args: tuple["Term", ...], param: Any) -> None:
        self.op, self.width, self.args, self.param = op, width, args, param
        self.id = next(_ids)
        self.value: int | None = param if op == "const" else None
        lane = param[1] if op == "var" else -1
        for arg in args:
            if arg.lane > lane:
                lane = arg.lane
        self.lane: int = lane
        """The highest lane whose variables it reads, or -1."""
        self.views: dict[object, Term] | None = None
        """A cache for `floats`."""

    @property
    def name(self) -> str:
        family, lane, _ = self.param
        return str(family) if lane < 0 else f"{family}@{lane}"

    @property
    def role(self) -> str | None:
        return self.param.role if self.op == "var" else None

    def __repr__(self) -> str:
        return self.show(4)

    def show(self, depth: int) -> str:
        if not self.args:
            return self.name if self.op == "var" else hex(self.param)
        return f"{self.op}({', '.join(arg.show(depth - 1) for arg in self.args)})" if depth else f"#{self.id}"


def intern(op: str, width: int, args: tuple[Term, ...] = (), param: Any = None) -> Term:
    key = (op, width, args, param)
    term = _interned.get(key)
    if term is None:
        term = _interned[key] = Term(op, width, args, param)
    return term


def const(width: int, value: int) -> Term:
    value &= (1 << width) - 1
    return _interned.get((width, value)) or _interned.setdefault((width, value), Term("const", width, (), value))


def var(family: str, width: int, lane: int = -1, role: str = "input") -> Term:
    return intern("var", width, (), Key(family, lane, role))


FALSE, TRUE = const(1, 0), const(1, 1)
_KEPT = dict(_interned)


def forget() -> None:
    """Frees the terms of a finished check. Any still held keep their meaning, and only share less."""
    global _interned
    _interned = dict(_KEPT)


DEFINITIONS: dict[str, Callable[..., Term]] = {}
"""For each operation that is not a primitive, its meaning: from the parameter and the operands to simpler terms."""

BUILDERS: dict[str, Callable[..., Term]] = {}
"""For each operation, the simplifying way to make such a term anew: from the old term and the new operands."""


def expand(term: Term) -> Term:
    return DEFINITIONS[term.op](term.param, *term.args)


def rebuild(term: Term, args: tuple[Term, ...]) -> Term:
    if args == term.args:
        return term
    builder = BUILDERS.get(term.op)
    return builder(term, *args) if builder else make(term.op, term.width, args, term.param)


def make(op: str, width: int, args: tuple[Term, ...], param: Any = None) -> Term:
    """A term as it is, unless its operands are constants."""
    for arg in args:
        if arg.value is None:
            return intern(op, width, args, param)
    key = (op, width, args, param)
    return _interned.get(key) or _interned.setdefault(key, _folded(op, width, args, param))


def _folded(op: str, width: int, args: tuple[Term, ...], param: Any) -> Term:
    primitive = PRIMITIVES.get(op)
    if primitive is None:
        return DEFINITIONS[op](param, *args)
    values = [arg.param for arg in args]
    if primitive.needs_arrays:
        return const(width, _fold_as_arrays(op, width, param, *values))
    return const(width, int(primitive.compute(width, param, *values)))


@lru_cache(1 << 16)
def _fold_as_arrays(op: str, width: int, param: Any, *values: int) -> int:
    arrays = (np.array([value], object if value >> 64 else np.uint64) for value in values)
    return int(PRIMITIVES[op].compute(width, param, *arrays)[0])


def walk(roots: Iterable[Term], known: Container[Term] = ()) -> list[Term]:
    """The terms under `roots`, operands first. It does not enter those that are `known`."""
    seen: set[Term] = set()
    stack = list(roots)
    while stack:
        term = stack.pop()
        if term not in seen and term not in known:
            seen.add(term)
            stack += term.args
    return sorted(seen, key=attrgetter("id"))


def variables(*roots: Term) -> list[Term]:
    return [term for term in walk(roots) if term.op == "var"]


class Substitution:
    """Replaces terms, and simplifies what holds them. It remembers its work from one call to the next."""

    def __init__(self, replacements: dict[Term, Term]) -> None:
        self._done = dict(replacements)

    def __call__(self, root: Term) -> Term:
        done = self._done
        for term in walk([root], done):
            done[term] = rebuild(term, tuple([done[arg] for arg in term.args]))
        return done[root]
