"""What the search proposes. Nothing in it is believed. An event is named by its index in its side's trace."""

from dataclasses import dataclass
from typing import Literal

from legality.spec.moves import Move
from legality.spec.runs import States
from legality.terms.term import Term
from legality.wave.environment import Choice
from legality.wave.loops.plans import LoopSite, Plan
from legality.wave.trace import Site

Plans = tuple[tuple[LoopSite, Plan], ...]
Pick = Term | Literal["some"]
"""For a choice of the source: a constant, the target's variable for that choice, or whichever bit works."""
Memory = Literal["found", "invariant", "launch"]
"""What a precondition on `mem` is assumed of: each value read that the function cannot have written itself; every
value read; or only the value at launch."""


class Malformed(Exception):
    """A witness that does not describe a run of the source."""


@dataclass(frozen=True)
class Setting:
    """How to run the target."""

    mask: int | None = None
    """The active lanes. With None, each lane's bit is a variable."""
    branches: tuple[tuple[Term, Term], ...] = ()
    """Conditions on the inputs, each with the constant that it is taken to be."""
    in_one_dimension: bool = False
    """The low bits of a work-item's id are taken to be its lane. The scope then says so."""
    reads_poison: bool = False
    """A read may give poison that the function stored."""
    keys: tuple[Term, ...] = ()
    """Each lane's operand of a `match.any`. The run is then of the lanes that share one key."""
    moves: tuple[Move, ...] = ()
    """RMWs that count as those of other lanes."""
    plans: Plans = ()
    states: States = ()
    """Terms over a loop's parameters and what the target has before it. By default each phi is a parameter."""


@dataclass(frozen=True)
class Group:
    """Accesses of the source to one location, which all happen at one moment of the target."""

    members: tuple[int, ...]
    """The source's accesses."""
    commits: tuple[int, ...] = ()
    """The target's. The members happen at the last of these that runs."""
    introduced: tuple[int, ...] = ()
    """More of the target's, to the same location. They change nothing."""
    merged: bool = False
    """One lane commits for the whole wave. Otherwise each lane commits for itself."""
    may_skip: bool = False
    """Where no commit runs, the members are eliminated: they happen at a ghost load in the last one's place."""
    after: int = -1
    """With no commits at all, the target's event that the ghost load follows."""
    row: int | None = None
    """Where it is merged: one lane commits for each run of so many, and not for the whole wave."""


@dataclass(frozen=True)
class Matching:
    """How to run the source beside a run of the target."""

    order: tuple[int, ...]
    """Of the lanes, wherever a group is merged."""
    groups: tuple[Group, ...] = ()
    partners: tuple[tuple[int, int], ...] = ()
    """A call, barrier, alloca or cut point of the source, and the target's."""
    equalities: tuple[tuple[int, int], ...] = ()
    """An access of the source, and the register of the target that holds its result. The source goes on with that
    register's term, so whatever both sides do with it afterwards is one term."""
    choices: tuple[tuple[tuple[Site, Choice], Pick], ...] = ()
    """One that is not listed ranges over all values."""
    plans: Plans = ()
    states: States = ()
    """Of the source's loops, each under its partner's index. By default a loop starts as its partner does."""
    invariants: tuple[tuple[int, Term], ...] = ()
    """Conditions on the parameters of the target's loop with that index."""
    memory: Memory = "found"
    may_fail: bool = False
    """A `cmpxchg` may fail where its members write. That loses their ordering."""


@dataclass(frozen=True)
class Case:
    """For every input in the setting, one of the matchings works."""

    setting: Setting
    matchings: tuple[Matching, ...]


@dataclass(frozen=True)
class Witness:
    cases: tuple[Case, ...]
    example: tuple[tuple[Term, int], ...] | None
    """An input that the first case covers, on which the source is defined. None claims that it is defined on none."""
    symmetry: Setting | None = None
    """The cases' masks stand for all that give this run the same terms, up to the numbering of the lanes."""
