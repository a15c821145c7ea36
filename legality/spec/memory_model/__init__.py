"""What a rewrite may do to the events of one thread, whatever the other threads are. `docs/memory-model.md` gives the
reason for each rule."""

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING

from legality.program import Pointer
from legality.spec.memory_model import barriers
from legality.spec.memory_model.orderings import WEAK, Scope, effects, effects_on_failure, reads_of
from legality.spec.memory_model.strength import Loss, Placement, Strength
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term
from legality.wave import pointers
from legality.wave.promises import unmodelled
from legality.wave.trace import Event

if TYPE_CHECKING:
    from legality.spec.runs import TargetRun

__all__ = ["Loss", "MemoryModel", "Placement"]


class MemoryModel:
    def __init__(self, run: "TargetRun") -> None:
        self._pair, self._run = run.pair, run

    def may_swap(self, first: Event, second: Event, lane: int) -> Term:
        """When a lane may make its second event before its first, if neither needs the other's result."""
        both = first, second
        if not all(x.addresses or reads_of(x.instruction) for x in both) or all(x.access.volatile for x in both):
            return FALSE
        if any(x.addresses and x.may_not_return for x in both) and not (first.op == "load" and first.addresses):
            return FALSE  # The run may end at a volatile store.
        if not any(event.access.space == "private" for event in both):
            are_seq_cst = all("seq_cst" in (event.access.ordering, event.access.failure) for event in both)
            if are_seq_cst or self.holds_back(first, is_earlier=True) or self.holds_back(second, is_earlier=False):
                return FALSE
        reads = {reads_of(event.instruction) for event in both}
        if "nothing" in reads or all(not event.written and event.access.ordering in WEAK for event in both):
            return TRUE
        if "anything" not in reads and not self._pair.source_objects.may_alias(first, second):
            return TRUE
        if self._pair.is_whole_group and self._pair.source_objects.have_two_bases(first, second, lane):
            return TRUE
        if not all(event.addresses and event.addresses[lane].width == 64 for event in both):
            return FALSE  # two buffer resources may name the same bytes
        # A 32-bit generic pointer has no room for the window that it points into.
        bits = 32 if any(Pointer("generic", 32) in (x.type for x in each.instruction.operands) for each in both) else 64
        x, y = (event.addresses[lane] for event in both)
        return t.not_(pointers.overlap(x, first.width // 8, y, second.width // 8, bits))

    @staticmethod
    def holds_back(event: Event, *, is_earlier: bool) -> bool:
        """Whether a later access may not be made earlier than this event; or else an earlier one later."""
        return ("acquire" if is_earlier else "release") in effects(event) | effects_on_failure(event)

    def fences_bound_loads(self, source: Sequence[Event]) -> bool:
        """Whether an added load must stay on its side of the target's fences. In machine code a race does no harm."""
        return self._pair.target.function.language != "amdgcn" and any(event.op == "fence" for event in source)

    def may_rewrite(self, members: Sequence[Event], event: Event) -> bool:
        """Whether an access may write back what it read: it is atomic with every thread that the source's are."""
        if event.access.space == "private" or not event.is_atomic:
            return True  # A plain one must store what memory holds whatever others do, which no run can know.
        needed = [Scope.of(x)._replace(one_as=True) for x in members if x.is_atomic] or [Scope("system", True)]
        sharing = "cluster" if self._pair.source.function.machine.family == "nvptx" else "workgroup"
        widest = sharing if event.access.space == "shared" else "system"
        return all(Scope.of(event).includes(x.at_most(widest)) for x in needed)

    @staticmethod
    def may_skip(event: Event) -> bool:
        """Whether nothing depends on a call but through its result."""
        return bool(reads_of(event.instruction))

    def may_drop(self, source: Sequence[Event], matched: Collection[Event]) -> set[Event]:
        """The source's events that need nothing of the target to stand for them."""
        unseen = {event for event in source if event.op == "alloca" or self.may_skip(event)}
        return unseen | barriers.redundant(source, matched, self._is_reached_together)

    def may_add(self, target: Sequence[Event], matched: Collection[Event]) -> set[Event]:
        """The target's events that need stand for nothing."""

        def is_harmless(event: Event) -> bool:
            if event.op == "load":  # Its value is known only where nobody can race with it.
                return bool(event.known_read) and not event.access.volatile
            return event.op in ("fence", "alloca") or (event.op == "barrier" and not barriers.is_of_group(event))

        found = set(filter(is_harmless, target)) | barriers.harmless(target, matched, self._is_reached_together)
        return {event for event in found if not unmodelled(event.instruction)}

    def losses(
        self,
        source: Sequence[Event],
        target: Sequence[Event],
        placements: Sequence[Placement],
        is_valid: Callable[[Term], bool],
    ) -> Strength:
        """Of ordering, scope and `volatile`."""
        dropped = self.may_drop(source, {each.event for each in placements})
        kept = [event for event in source if event.op != "fence" or event not in dropped]
        return Strength(self._pair, kept, target, placements, is_valid)

    def _is_reached_together(self, event: Event) -> bool:
        run, is_kernel = self._run, self._pair.source.function.kind == "kernel"
        return is_kernel and not run.is_for_some_waves and barriers.is_all_or_none(event, run.active, run.diagrams)
