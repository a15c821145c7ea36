"""What a run did."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from legality.program import Access, Instruction, Scalar
from legality.terms import build as t
from legality.terms.term import FALSE, Term
from legality.wave import pointers
from legality.wave.values import Lanes, Register, Value, Values

if TYPE_CHECKING:
    from legality.wave.loops.plans import LoopSite, Plan

Site = tuple[int, tuple[int, ...]]
"""An instruction's identity, and the iteration of each unrolled loop around it. It is the same in every run."""


class Place(NamedTuple):
    """Where and when in a run something happens."""

    instruction: Instruction
    site: Site = (0, ())
    time: int = 0
    """Grows with each instruction and each event."""
    loops: "tuple[Event, ...]" = ()
    """The `loop-enter` of each cut loop around it, outermost first."""
    is_retry: bool = False
    """It is in the iteration that stands for all failed ones of a retry loop."""


@dataclass(eq=False)
class Event:
    """One instruction's dealings with the outside, in all its lanes.

    `op` is an access (`load`, `store`, `atomicrmw`, `cmpxchg`); `fence`, `call`, `barrier` or `alloca`; or a cut point
    of a loop (`loop-enter`, `loop-next`, `loop-exit`).
    """

    op: str
    place: Place
    guards: Lanes
    operands: Sequence[Values]
    types: tuple[Scalar, ...] = ()
    """Of an access, the scalars in memory; else those of the operands."""
    name: str = ""
    """The RMW operation, or the callee."""
    access: Access = field(default_factory=Access)
    relaxations: frozenset[str] = frozenset()
    addresses: Lanes = ()
    update: Callable[[int, Term], Values] = lambda _lane, _read: ()
    """What a lane writes, given the bits that it read."""
    read: Sequence[Term] = ()
    """What memory held before the access, even if that is a store."""
    poison: Sequence[Term] = ()
    """Where what was read is poison: one bit for all scalars, or one for each. Empty if nowhere."""
    written: Sequence[Values] = ()
    """Empty for a load."""
    succeeds: Lanes = ()
    """Of a `cmpxchg`."""
    results: Sequence[Values] = ()
    """What an event other than an access gave back."""
    known_read: Lanes | None = None
    """Set where the run goes on only if the access reads these values."""
    is_one_read: bool = False
    """A load that gives one value to all the lanes that name one address."""
    in_step: bool = True
    """False in a retry loop, where each lane may be in another iteration."""
    repeats: Lanes = ()
    """In the failed iteration of a retry loop: the lanes that do repeat."""
    is_moved: bool = False
    """Other lanes make these accesses, for the lanes that they are listed under."""

    @property
    def instruction(self) -> Instruction:
        return self.place.instruction

    @property
    def time(self) -> int:
        return self.place.time

    @property
    def kind(self) -> str:
        """As users know it."""
        return self.op.partition("-")[0]

    @property
    def width(self) -> int:
        return sum(scalar.bits for scalar in self.types)

    @property
    def lanes(self) -> list[int]:
        """Those that may take part."""
        return [lane for lane, guard in enumerate(self.guards) if guard is not FALSE]

    @property
    def is_atomic(self) -> bool:
        return bool(self.addresses) and self.access.ordering != "plain"

    @property
    def may_not_return(self) -> bool:
        """LangRef lets a volatile store end the program."""
        return self.op in ("call", "barrier") or (self.op == "store" and self.access.volatile)

    @property
    def may_be_private(self) -> bool:
        return any(pointers.may_be_private(self.access.space, address) for address in set(self.addresses))

    def poison_read(self, lane: int) -> list[Term]:
        """For each scalar, whether the lane read poison."""
        bits = t.bits_of(self.poison[lane]) if self.poison else [FALSE]
        return list(bits) * (len(self.types) // len(bits))

    def writes(self, lane: int, read: Term, poison: Sequence[Term]) -> Values:
        """`update`, with the poison that was read carried into a result that depends on it."""
        values = self.update(lane, read)
        if self.op == "store" or self.name == "xchg":
            return values
        return tuple(Value(value.bits, t.or_(value.poison, bit)) for value, bit in zip(values, poison))


SideCondition = Literal["convergence", "unwinding", "equality", "invariant", "progress"]
"""The obligation that a side condition belongs to."""


class Note(NamedTuple):
    """A condition that matters where its guard holds."""

    guard: Term
    condition: Term
    cause: str
    place: Place
    obligation: SideCondition | None = None

    @property
    def line(self) -> int:
        return self.place.instruction.line


class Meeting(NamedTuple):
    """An `activemask`, or a `.sync` operation with each lane's member mask."""

    op: str
    place: Place
    guards: Lanes
    masks: Lanes = ()


class Computed(NamedTuple):
    place: Place
    guards: Lanes
    register: Register


@dataclass
class Trace:
    events: list[Event] = field(default_factory=list)
    returned: Sequence[Values] = ()
    """For each lane; it counts where `returning` holds."""
    returning: Lanes = ()
    undefined: list[Note] = field(default_factory=list)
    """When the run has undefined behaviour."""
    waived: list[Note] = field(default_factory=list)
    """When the run meets a NaN or an infinity that a relaxation leaves out."""
    side_conditions: list[Note] = field(default_factory=list)
    """What must be proved for this trace to stand for every run."""
    path_conditions: list[Note] = field(default_factory=list)
    """What holds by definition from its place on: that a failed iteration repeats, and that the last one exits."""
    imagined: list[Event] = field(default_factory=list)
    """Accesses from the termination check of a retry loop. They are not part of the run, but preconditions on `mem`
    apply to them."""
    plans: "dict[LoopSite, Plan]" = field(default_factory=dict)
    """How each loop was run."""
    endless: Instruction | None = None
    """The branch of a loop that was seen to repeat itself for ever."""
    meetings: list[Meeting] = field(default_factory=list)
    registers: list[Computed] = field(default_factory=list)
    forks: dict[Term, None] = field(default_factory=dict)
    """The conditions of the branches that all lanes take alike."""
    assumptions: set[str] = field(default_factory=set)
    time: int = 0

    @property
    def bound_exceeded(self) -> Term:
        """When a loop needs more iterations than were run."""
        notes = (note for note in self.side_conditions if note.obligation == "unwinding")
        return t.any_(t.and_(note.guard, t.not_(note.condition)) for note in notes)

    @property
    def has_cuts(self) -> bool:
        """Whether one iteration of some loop stands for many."""
        return bool(self.path_conditions) or any(x.op == "loop-enter" or not x.in_step for x in self.events)
