"""What the prover is asked: that a condition holds, or that a value refines a fold of RMWs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from legality.program import Denormals, Scalar
from legality.terms import build as t
from legality.terms.agreement import same_bits
from legality.terms.fact import Fact
from legality.terms.term import FALSE, Term


@dataclass(frozen=True, eq=False)
class Operation:
    """One access of the source, in all its lanes."""

    name: str
    """The operation of an `atomicrmw`. Empty for any other access."""
    types: tuple[Scalar, ...]
    denormals: Denormals


class Origin(NamedTuple):
    """Under `--items`, what a fold can start from: `initial` plus some of the operands of `items` work-items."""

    items: int
    initial: Term
    facts: tuple[Fact, ...]
    """What is known of `initial`."""


@dataclass(frozen=True, eq=False)
class Fold:
    """A scalar in memory after some of the source's accesses, in the witness order. The root is what was read."""

    type: Scalar
    value: Term
    poison: Term = FALSE
    relaxations: frozenset[str] = frozenset()
    """The relaxations that every access so far allows."""
    origin: Origin | None = None
    before: "Fold | None" = None
    operation: Operation | None = None
    guard: Term = FALSE
    operand: Term = FALSE
    changed: Term = FALSE
    """Whether any access so far takes place."""

    def steps(self) -> Iterator["Fold"]:
        """The steps from last to first, without the root."""
        fold = self
        while fold.before:
            yield fold
            fold = fold.before

    @cached_property
    def root(self) -> "Fold":
        return self.before.root if self.before else self

    @property
    def start(self) -> Term:
        return self.root.value

    @cached_property
    def operations(self) -> tuple[Operation, ...]:
        earlier = self.before.operations if self.before else ()
        return earlier if not self.operation or self.operation in earlier else (*earlier, self.operation)

    @property
    def modes(self) -> set[Denormals]:
        return {operation.denormals for operation in self.operations}

    @property
    def is_determined(self) -> bool:
        """Whether `value` is what the source leaves. The algebra may take another tree, or other flushes."""
        return self.relaxations.isdisjoint({"reassoc", "ftz"}) and self.modes <= {Denormals()}


@dataclass(frozen=True, eq=False)
class Refines:
    """The goal that the target's value refines the source's."""

    type: Scalar
    source: Term
    target: Term
    any_zero: bool
    fold: Fold | None = None
    """Where the source's value is that of a fold, the algebra may use its structure and its relaxations."""
    whole: Fold | None = None
    """The whole fold, of which `fold` is a prefix. What is proved of all its partial sums holds for `fold` too."""

    @cached_property
    def condition(self) -> Term:
        return same_bits(self.type, self.source, self.target, any_zero=self.any_zero)


class Goal(NamedTuple):
    guard: Term
    content: Term | Refines

    @property
    def condition(self) -> Term:
        """The goal as a term. Under `reassoc` it is stronger than `content`, as no term can say "some tree of these
        summands"."""
        return self.content.condition if isinstance(self.content, Refines) else self.content

    @property
    def term(self) -> Term:
        return t.implies(self.guard, self.condition)
