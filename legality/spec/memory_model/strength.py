"""Each happens-before edge that the source can take part in, the target must take part in too.

So each acquire, release and seq_cst of the source needs **providers** in the target, between the right events. A
provider is a fence, or the access or barrier that stands for the source's own.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from legality.arith.formats import Float
from legality.program import Machine
from legality.program.form import FOR_LDS, PENDING
from legality.spec.memory_model.orderings import WEAK, Scope, effects, effects_on_failure, is_reduction
from legality.spec.pair import Pair
from legality.terms import build as t
from legality.terms.term import FALSE, Term
from legality.wave import promises
from legality.wave.trace import Event
from legality.wave.values import Lanes

_FOR_THE_WAVE = "a lane's acquire or release also orders the RMW that another lane makes for it"
Convention = Literal["leading", "trailing", "risc-v"]
_CONVENTIONS: dict[Convention, str] = {
    "leading": "every seq_cst access of the program has a seq_cst fence before it",
    "trailing": "every seq_cst access of the program has a seq_cst fence after it",
    "risc-v": "every seq_cst load of the program has a seq_cst fence before it, as RISC-V's psABI has it",
}


def convention_of(machine: Machine) -> Convention:
    """How fences stand for seq_cst accesses."""
    trails = re.match("arm(?!64)|thumb|mips", machine.triple)
    return "trailing" if trails else "risc-v" if machine.triple.startswith("riscv") else "leading"


class Moment(NamedTuple):
    """A time of the target at which some lanes make an event of the source."""

    time: float
    lanes: Lanes
    event: Event | None
    """The target's, unless the access is eliminated there."""


class Placement(NamedTuple):
    """Where an event of the source, other than a fence, happens in the target."""

    event: Event
    moments: Sequence[Moment]
    group: Sequence[Event] = ()
    """The source's accesses that happen together with it, and itself."""
    is_merged: bool = False
    """One lane makes it for the whole wave."""
    may_be_skipped: bool = False


class Loss(NamedTuple):
    kind: Literal["ordering", "lockstep", "progress", "volatile"]
    cause: str
    target: Event | None = None


class _Need(NamedTuple):
    effect: str
    scope: Scope
    event: Event
    lanes: Lanes
    own: Sequence[Moment] = ()
    """Where the event itself is in the target, as far as it has the effect there."""


def _orders(event: Event) -> frozenset[str]:
    return effects(event) - {"atomic", "coherent"}


def _name(event: Event) -> str:
    return f"the {event.kind} of line {event.instruction.line}"


def _makes_progress(access: Event) -> bool:
    return access.access.ordering not in WEAK or access.access.volatile


def _changes_class(event: Event, commit: Event) -> bool:
    """AtomicExpand does that to atomics, but LangRef forbids it for a plain `volatile` access."""
    return not event.is_atomic and isinstance(event.types[0], Float) != isinstance(commit.types[0], Float)


def _carries(event: Event, effect: str) -> bool:
    """Whether a fence may release through this later event, or acquire through this earlier one."""
    if not event.addresses:
        return True
    is_coherent = event.is_atomic or event.access.space == "buffer"  # A cache policy may make it so.
    return is_coherent and (event.op != "load" if effect == "release" else event.op != "store")


class Strength:
    def __init__(
        self,
        pair: Pair,
        source: Sequence[Event],
        target: Sequence[Event],
        placements: Sequence[Placement],
        is_valid: Callable[[Term], bool],
    ) -> None:
        self._pair, self._source, self._is_valid = pair, source, is_valid
        self._convention = convention_of(pair.source.function.machine)
        self._placements = {each.event: each for each in placements}
        self._fences = [Moment(x.time, x.guards, x) for x in target if x.op in ("fence", "barrier") and _orders(x)]
        # An access that is gone, and had no company, changed nothing. Private memory is no other thread's concern.
        kept = (x for x in placements if len(x.group) > 1 or any(moment.event for moment in x.moments))
        self._placed = [x for x in kept if x.event.op != "alloca" and x.event.access.space != "private"]
        self._acquired: list[Moment] = []
        """The providers of all acquires so far. A later release passes on what they got."""
        self.assumptions: set[str] = set()
        self.losses: dict[str, Loss] = {}
        """The first of each kind that is not waived."""
        for event in (each for each in source if each.lanes):
            waived = pair.relaxations(event.instruction)
            for loss in self._of(event):
                if waived.isdisjoint({loss.kind, "volatile" if loss.kind == "volatile" else "ordering"}):
                    self.losses.setdefault(loss.kind, loss)

    def _of(self, event: Event) -> Iterator[Loss]:
        placement, scope = self._placements.get(event), Scope.of(event)
        if event.op == "fence":
            cause = f"the {event.access.ordering} fence of line {event.instruction.line} is gone, moved or weaker"
            for effect in sorted(_orders(event)):  # It acquires first, and then releases that too.
                yield from self._provide(_Need(effect, scope, event, event.guards), Loss("ordering", cause))
        elif placement and event.addresses:
            yield from self._of_volatile(placement)
            yield from self._of_atomic(placement) if event.is_atomic else ()
        elif placement:
            for effect in sorted(_orders(event), reverse=True):
                own = [x for x in placement.moments if x.event and effect in effects(x.event)]
                loss = Loss("ordering", f"{_name(event)} no longer orders memory", placement.moments[0].event)
                yield from self._provide(_Need(effect, scope, event, event.guards, own), loss)

    def _of_volatile(self, placement: Placement) -> Iterator[Loss]:
        event, commits = placement.event, [each.event for each in placement.moments if each.event]
        if not event.access.volatile:
            return
        if placement.may_be_skipped:
            yield Loss("volatile", f"{_name(event)} {'may be skipped' if commits else 'is gone'}", *commits[:1])
        others = [each for each in placement.group if each is not event]
        seen = [each for each in others if event.op != "store" or each.time > event.time]  # A store hides older ones.
        for commit in commits:
            if not commit.access.volatile:
                yield Loss("volatile", f"{_name(event)} is no longer volatile", commit)
            elif placement.is_merged or any(x.access.volatile for x in others) or any(x.written for x in seen):
                yield Loss(
                    "volatile", f"volatile accesses of line {event.instruction.line} were merged into one", commit
                )
            elif (commit.op, commit.width) != (event.op, event.width) and (commit.op == "load" or not event.is_atomic):
                yield Loss("volatile", f"{_name(event)} became a {commit.op} of {commit.width} bits", commit)
            elif not commit.written if event.written else commit.op not in ("load", "cmpxchg"):
                yield Loss("volatile", f"{_name(event)} became a {commit.op}", commit)
            elif self._pair.target.function.language == "llvm" and _changes_class(event, commit):
                yield Loss("volatile", f"{_name(event)} changed between integer and floating point", commit)

    def _of_atomic(self, placement: Placement) -> Iterator[Loss]:
        event, ours = placement.event, placement.event.access
        moments = [x for x in placement.moments if x.event and x.event.access.space != "private"]
        commits = [each.event for each in placement.moments if each.event]
        if event.place.loops and _makes_progress(event) and not any(map(_makes_progress, commits)):
            if event.op == "load" and commits and not moments:
                yield Loss("progress", f"{_name(event)}, which a loop polls, is no longer atomic", commits[0])
            elif self._promises_progress:  # The loop may well end anyway, so this raises no alarm by itself.
                yield Loss("ordering", f"{_name(event)} may be all that lets its loop go on for ever", *commits[:1])
        is_shared = ours.ordering != "unordered" and ours.space != "private"
        if placement.may_be_skipped and is_shared and not self._stands_alone(event):
            yield Loss("ordering", f"{_name(event)} {'may be skipped' if commits else 'is gone'}", *commits[:1])
        if not moments or self._is_hidden(placement):
            return
        scope = self._scope_needed(event, commits[0], orders=True)
        for moment in moments:
            if commit := moment.event:
                may_write = event.op != "cmpxchg" or commit.op != "load" or self._meet(moment.lanes, event.succeeds)
                changes = self._of_commit(placement, commit, may_write=may_write)
                yield from (Loss("ordering", f"{_name(event)} {change}", commit) for change in changes)
        private = [x.lanes for x in placement.moments if x.event and x not in moments]
        guards = tuple(t.and_(guard, t.not_(t.any_(some))) for guard, *some in zip(event.guards, *private))
        orders, where = _orders(event), guards
        if event.op == "cmpxchg" and any(commit.op == "load" for commit in commits):
            where = tuple(map(t.and_, guards, event.succeeds))
        if event.op == "store" and self._convention == "risc-v" and "total" in orders - effects(commits[-1]):
            orders -= {"total"}
            self.assumptions.add(_CONVENTIONS["risc-v"])
        needs = [(effect, event.op == "load", where) for effect in orders]
        if event.op == "cmpxchg":
            fails = tuple(t.and_(guard, t.not_(succeeds)) for guard, succeeds in zip(guards, event.succeeds))
            needs += [(effect, True, fails) for effect in ("total", "acquire") if effect in effects_on_failure(event)]
        for effect, only_reads, lanes in sorted(needs, key=lambda need: need[0], reverse=True):
            own = [x for x in moments if x.event and effect in _kept(x.event, only_reads)]
            lacking = next((x.event for x in moments if x not in own), None) or commits[0]
            loss = Loss("ordering", f"{_name(event)} {_change(event, lacking, only_reads)}", lacking)
            yield from self._provide(_Need(effect, scope, event, lanes, own), loss)

    def _stands_alone(self, access: Event) -> bool:
        """In a kernel that orders nothing, an atomic that no other may alias matters only through its values."""
        others, objects = [each for each in self._source if each is not access], self._pair.source_objects
        is_relaxed = all(x.addresses and not (_orders(x) or effects_on_failure(x) & {"acquire"}) for x in self._source)
        return (
            self._pair.source.function.kind == "kernel"
            and is_relaxed
            and not any(x.is_atomic and objects.may_alias(x, access) for x in others)
        )

    @cached_property
    def _runs_other_code(self) -> bool:
        return self._pair.source.function.kind != "kernel" or any(each.op == "call" for each in self._source)

    @cached_property
    def _promises_progress(self) -> bool:
        target = self._pair.target.function
        flags = target.attributes.union(*(each.flags for each in target.instructions()))
        return any(flag.endswith(("mustprogress", "willreturn")) for flag in flags)

    def _is_hidden(self, placement: Placement) -> bool:
        """A load of what the lane has just stored takes nothing from another thread. A store that is overwritten at
        once need show nothing to one."""
        event = placement.event
        if event.op == "load":
            return "total" not in effects(event) and self._is_beside_a_store(placement, before=True)
        return event.op == "store" and not _orders(event) and self._is_beside_a_store(placement, before=False)

    def _is_beside_a_store(self, placement: Placement, *, before: bool) -> bool:
        event, at = placement.event, placement.group.index(placement.event)
        others = placement.group[:at][::-1] if before else placement.group[at + 1 :]
        stores = [each.guards for each in others if each.op == "store"]
        return not placement.is_merged and bool(stores) and self._covers(stores, event.guards)

    def _scope_needed(self, event: Event, commit: Event, *, orders: bool) -> Scope:
        """Only a work-group reaches its shared memory, or on NVPTX a cluster. On AMDGPU that limits ordering too."""
        scope, family = Scope.of(event), self._pair.source.function.machine.family
        if commit.access.space != "shared" or (orders and family != "amdgpu"):
            return scope
        return scope.at_most("workgroup" if family in ("amdgpu", "spirv") else "cluster")

    def _of_commit(self, placement: Placement, commit: Event, *, may_write: bool) -> Iterator[str]:
        """What no fence can make up for."""
        event, ours, theirs = placement.event, placement.event.access, commit.access
        must_read = event.op != "store" and not is_reduction(event)
        must_read = must_read and not self._is_beside_a_store(placement, before=True)
        if event.written and may_write and (not commit.written or (commit.op == "store" and must_read)):
            yield f"became a {commit.op}"
        elif must_read and (commit.op == "store" or is_reduction(commit)):
            lost = "is gone" if commit.op == "store" else "is now a `red`"
            if "acquire" in effects(event):
                yield f"was {ours.ordering} and {lost}, which no fence makes acquire"
            elif fence := self._acquirer(event):
                yield f"{lost}, through which {_name(fence)} cannot acquire"
            elif commit.op == "store" and "coherent" in effects(event):
                yield "is gone, and a fence outside the function may acquire through it"
            elif commit.op != "store" and self._runs_other_code:
                self.assumptions.add("no fence of a caller or a callee acquires through what is now a `red`")
        if effects(event) & {"atomic", "coherent"} - effects(commit):
            yield _change(event, commit, only_reads=False)
        if not Scope.of(commit).includes(self._scope_needed(event, commit, orders=False)):
            yield f"had {ours.scope} scope and now has {theirs.scope}"

    def _acquirer(self, access: Event) -> Event | None:
        """A later fence of the source that may acquire through it: also one in another iteration."""
        loops = access.place.loops
        is_ptx = self._pair.source.function.language == "ptx"  # There an acquire of its location may too.
        later = (x for x in self._source if x.time > (loops[0] if loops else access).time and x is not access)
        later = (x for x in later if x.op == "fence" or (is_ptx and x.addresses))
        return next(
            (x for x in later if "acquire" in effects(x) and (loops or self._meet(x.guards, access.guards))), None
        )

    def _provide(self, need: _Need, loss: Loss) -> Iterator[Loss]:
        """Looks in each lane's own path. Failing that, one lane's provider serves the wave if it acts as one thread,
        or if each lane's own path orders it with that lane."""
        event = need.event
        before, after = self._window(need)
        own = [x for x in need.own if x.event and Scope.of(x.event).includes(need.scope)]
        own = [x for x in own if not self._has_a_sibling(x, event, [*before, *after])]
        merged = (x for other in self._placed if other.is_merged and other.event is not event for x in other.moments)
        if any(x in before or x in after for x in merged):
            self.assumptions.add(_FOR_THE_WAVE)
        if need.effect == "total" and event.addresses:
            own = own if self._may_keep_seq_cst(need) else []
        candidates = [*own, *self._fences_for(need, need.scope, ("fence",))]
        in_own_lanes = [x._replace(lanes=tuple(map(t.and_, x.lanes, x.event.guards))) for x in candidates if x.event]
        found = self._providers(need.lanes, in_own_lanes, before, after)
        if found is None and self._pair.lockstep:
            for_wave = [x if x in own else x._replace(lanes=(t.any_(x.lanes),) * len(x.lanes)) for x in candidates]
            found = self._providers(need.lanes, for_wave, before, after)
            if found and need.effect != "total":
                near = [*in_own_lanes, *self._fences_for(need, need.scope.at_most("wave"), ("fence", "barrier"))]
                sides = (before, after + found) if need.effect == "release" else (before + found, after)
                if (each_lane := self._providers(need.lanes, near, *sides)) is None:
                    cause = f"{_name(event)} {need.effect}s only in the lane that acts for the wave"
                    yield Loss("lockstep", cause, found[0].event)
                found += each_lane or ()
        if found is None:
            yield loss
        elif need.effect == "acquire":
            self._acquired += found
        elif need.effect == "total" and event.addresses and any(x.event and x.event.op == "fence" for x in found):
            self.assumptions.add(_CONVENTIONS[self._convention])

    def _has_a_sibling(self, own: Moment, event: Event, window: Sequence[Moment]) -> bool:
        """Whether it is one element of a packed access, and would have to order another. Those have no order."""
        others = (x for each in self._placed if each.event.place.site != event.place.site for x in each.moments)
        site = own.event and own.event.place.site
        return any(x.event and x.event is not own.event and x.event.place.site == site and x in window for x in others)

    def _may_keep_seq_cst(self, need: _Need) -> bool:
        """Where a leading fence stands for seq_cst, nothing else orders that access before a later one."""
        event = need.event
        return self._convention == "risc-v" or not any(
            (
                other.event.time < event.time
                or set(other.event.place.loops) & set(event.place.loops)
                or self._convention == "trailing"
            )
            and other.event.addresses
            and any(
                x.event and "total" in of(other.event) - of(x.event)
                for x in other.moments
                for of in (effects, effects_on_failure if other.event.op == "cmpxchg" else effects)
            )
            for other in self._placed
        )

    def _window(self, need: _Need) -> tuple[list[Moment], list[Moment]]:
        """What must come before a provider, and what after it."""
        event, effect, before, after = need.event, need.effect, list[Moment](), list[Moment]()
        trails = effect == "total" and self._convention == "trailing" and bool(event.addresses)
        follows = effect == "acquire" or trails
        for other in self._placed:
            is_earlier = follows if other.event is event else other.event.time < event.time
            if event.op != "fence" and other.event is not event and is_earlier == follows:
                continue  # An access releases and acquires only through itself.
            if is_earlier == (effect == "acquire") and effect != "total" and not _carries(other.event, effect):
                continue
            (before if is_earlier else after).extend(other.moments)
        return before + self._acquired * (effect != "acquire"), after

    def _fences_for(self, need: _Need, scope: Scope, ops: tuple[str, ...]) -> list[Moment]:
        own = [x.event for x in self._placements[need.event].moments if x.event] if need.event.addresses else []

        def serves(fence: Event) -> bool:
            is_strong = need.effect in effects(fence) and Scope.of(fence).includes(scope)
            if pending := promises.stated(fence.instruction.flags, PENDING):
                is_strong &= bool(own) and not any(str(x.instruction.line) in pending for x in own)
            if FOR_LDS in fence.instruction.flags:
                is_strong &= {x.access.space for x in own} == {"shared"}
            return fence.op in ops and is_strong and not promises.added(need.event.instruction, fence.instruction)

        return [each for each in self._fences if each.event and serves(each.event)]

    def _providers(
        self, needed: Lanes, candidates: list[Moment], before: list[Moment], after: list[Moment]
    ) -> list[Moment] | None:
        """The earliest that lie in the window and together serve these lanes."""
        found: list[Moment] = []
        for candidate in sorted(candidates, key=lambda each: each.time):
            wrong = [*(x for x in before if x.time > candidate.time), *(x for x in after if x.time < candidate.time)]
            lanes = tuple(map(t.and_, candidate.lanes, needed))
            if not any(self._meet(lanes, each.lanes) for each in wrong):
                found.append(candidate._replace(lanes=lanes))
                if self._covers([each.lanes for each in found], needed):
                    return found
        return found if self._covers([each.lanes for each in found], needed) else None

    def _meet(self, a: Lanes, b: Lanes) -> bool:
        return not all(self._is_valid(t.not_(both)) for both in map(t.and_, a, b) if both is not FALSE)

    def _covers(self, parts: Sequence[Lanes], whole: Lanes) -> bool:
        return all(self._is_valid(t.implies(guard, t.any_(some))) for guard, *some in zip(whole, *parts))


def _kept(commit: Event, only_reads: bool) -> frozenset[str]:
    """Where the source only reads, a `cmpxchg` may fail or succeed."""
    return effects(commit) & effects_on_failure(commit) if only_reads else effects(commit)


def _change(event: Event, commit: Event, only_reads: bool) -> str:
    ours, theirs = event.access, commit.access
    was = f"{ours.failure} on failure" if only_reads and event.op == "cmpxchg" else ours.ordering
    now = theirs.failure if only_reads and commit.op == "cmpxchg" else theirs.ordering
    if not was.startswith(now):
        return f"was {was} and is now {now}"
    if ours.scope != theirs.scope:
        return f"had {ours.scope} scope and now has {theirs.scope}"
    return "orders fewer accesses"
