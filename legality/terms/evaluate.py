"""Evaluates terms on many inputs at once."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from legality.arith.primitives import PRIMITIVES
from legality.terms.term import Term, expand, walk

Column = NDArray[Any]
"""One bit pattern for each input: uint64, or Python integers past 64 bits."""


def column(values: Any, width: int) -> Column:
    return (
        np.asarray(values).astype(np.uint64)
        if width <= 64 and isinstance(values, np.ndarray)
        else np.array(values, np.uint64 if width <= 64 else object)
    )


class Batch:
    """`size` inputs. `assign` gives a variable's column when it is first needed."""

    def __init__(self, size: int, assign: Callable[[Term], Column]) -> None:
        self.size = size
        self._assign = assign
        self._columns: dict[Term, Column] = {}

    def __getitem__(self, term: Term) -> Column:
        values = self._evaluate(term)
        return values if values.shape == (self.size,) else np.broadcast_to(values, self.size)

    def force(self, term: Term, value: int) -> None:
        """Whatever its operands are. That serves guesses only."""
        self._columns[term] = column([value], term.width)

    def holds(self, condition: Term) -> NDArray[np.bool_]:
        return np.asarray(self[condition] != 0)

    def _evaluate(self, root: Term) -> Column:
        columns = self._columns
        if root not in columns:
            for term in walk([root], columns):
                if term not in columns:
                    columns[term] = self._compute(term)
        return columns[root]

    def _compute(self, term: Term) -> Column:
        if term.op == "const":
            return column([term.value], term.width)
        if term.op == "var":
            return self._assign(term)
        primitive = PRIMITIVES.get(term.op)
        if primitive is None:
            return self._evaluate(expand(term))
        operands = [self._columns[arg] for arg in term.args]
        if term.width > 64 and not primitive.needs_arrays:
            operands = [operand.astype(object) for operand in operands]
        result: Column = primitive.compute(term.width, term.param, *operands)
        return result.astype(np.uint64 if term.width <= 64 else object, copy=False)
