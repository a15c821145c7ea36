"""Preconditions: Python expressions about exact values, turned into terms. They are never run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from legality.arith.formats import Format
from legality.readers.precondition.meaning import Meaning
from legality.readers.precondition.syntax import conjuncts
from legality.readers.precondition.tree import Constant, Name, Node, leaves
from legality.terms.term import Term

__all__ = ["Condition", "parse"]


@dataclass(frozen=True)
class Condition:
    text: str
    names: tuple[str, ...]
    """The free names as written, with `mem:p` for `mem('p')`."""
    constants: tuple[Fraction, ...]
    """The finite values of its largest constant parts."""
    _tree: Node = field(repr=False, compare=False)

    def holds(self, values: Mapping[str, tuple[Format, Term]]) -> Term:
        """One bit, given each of `names`. Raises InputError where their formats do not suit an operation."""
        return Meaning(self.text, values).truth(self._tree)


def parse(text: str) -> list[Condition]:
    """The conditions that `and` joins at the top level."""
    conditions = []
    for tree in conjuncts(text):
        found = leaves(tree)
        names = [leaf.name for leaf in found if isinstance(leaf, Name)]
        values = [leaf.value for leaf in found if isinstance(leaf, Constant) and isinstance(leaf.value, Fraction)]
        conditions.append(Condition(tree.text, tuple(dict.fromkeys(names)), tuple(dict.fromkeys(values)), tree))
    return conditions
