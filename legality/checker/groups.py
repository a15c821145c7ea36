"""A group as it runs. Its fold starts at what its commit read, and applies each member in turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from legality.checker.witness import Malformed
from legality.prover.goals import Fold, Operation, Origin
from legality.spec.runs import TargetRun
from legality.terms import build as t
from legality.terms.term import FALSE, Term, const
from legality.wave import pointers
from legality.wave.trace import Event
from legality.wave.values import Value, Values, all_same, choose, split

_WORD_BYTES = 4


class Entry(NamedTuple):
    """One lane's access in the target."""

    event: Event
    lane: int
    commits: Term = FALSE

    @property
    def guard(self) -> Term:
        return self.event.guards[self.lane]


@dataclass
class Slot:
    """One atomic step of the source: a lane's, or in a merged group a row's or the whole wave's."""

    address: Term
    width: int
    entries: list[Entry]
    covered: Term
    """Whether a commit runs."""
    is_big_endian: bool
    folds: list[Fold] = field(default_factory=list)
    """One for each scalar."""
    runs: Term = FALSE
    """Whether a member does."""
    writes: Term = FALSE
    """Whether one that writes does."""
    may_write: Term = FALSE
    """Whether one that writes or is atomic does."""

    def shift(self, entry: Entry) -> Term:
        offset = t.sub(self.address, entry.event.addresses[entry.lane])
        if self.is_big_endian:
            offset = t.sub(const(offset.width, (entry.event.width - self.width) // 8), offset)
        return t.shl(t.resize(offset, entry.event.width), const(entry.event.width, 3))

    def part(self, entry: Entry, word: Term) -> Term:
        """The source's bytes, out of those of a target's access."""
        return word if word.width == self.width else t.resize(t.lshr(word, self.shift(entry)), self.width)

    def rest(self, entry: Entry, word: Term) -> Term:
        return t.and_(word, t.not_(t.shl(t.resize(const(self.width, -1), word.width), self.shift(entry))))

    def is_reached(self, entry: Entry, align: int) -> Term:
        """Whether the access is to the source's bytes, or to the aligned word around them."""
        address, size = entry.event.addresses[entry.lane], entry.event.width // 8
        if address.width != self.address.width:
            return FALSE
        if size * 8 < self.width:  # An added load may be of a part.
            inside = t.ult(t.sub(address, self.address), const(address.width, self.width // 8 - size + 1))
            return inside if entry.commits is FALSE and not entry.event.written and entry.event.is_atomic else FALSE
        if size * 8 == self.width:
            return t.eq(address, self.address)
        if size > min(max(_WORD_BYTES, align), 2 * _WORD_BYTES):
            return FALSE
        inside = t.ult(t.sub(self.address, address), const(address.width, size - self.width // 8 + 1))
        return t.and_(inside, t.not_(pointers.misaligned(address, size)))


class Moment(NamedTuple):
    """A time of the target at which a member may happen, with the commit there unless that is a ghost load."""

    time: float
    commit: Event | None


class GroupRun:
    def __init__(
        self,
        run: TargetRun,
        first: Event,
        commits: Sequence[Event],
        *,
        introduced: Sequence[Event] = (),
        merged: bool = False,
        may_skip: bool = False,
        after: Event | None = None,
        row: int | None = None,
        origin: Origin | None = None,
    ) -> None:
        """`first` is its first member, and `witness.Group` explains the rest."""
        self.commits, self.introduced = sorted(commits, key=lambda event: event.time), list(introduced)
        self.first, self.members, self.merged = first, list[Event](), merged
        self.has_ghost, self.after = may_skip or not commits, after
        if any(not x.addresses or x.addresses[0].width != first.addresses[0].width for x in (*commits, *introduced)):
            raise Malformed("a group holds accesses to one kind of address")
        # Ghost loads that follow one event come in the order of the source.
        ghost = Moment((after.time if after else -1) + 1 - 1 / (2 + first.time), None)
        self.moments = [Moment(event.time, event) for event in self.commits] or [ghost]
        self.time = self.moments[-1].time
        self.slots: dict[int, Slot] = {}
        self.row = (row or len(first.guards)) if merged else 1
        """The lanes of each slot."""
        if self.row < 1 or len(first.guards) % self.row:
            raise Malformed("a wave is a whole number of rows")
        if not merged and any(event.is_moved for event in (*commits, *introduced)):
            raise Malformed("an access that another lane makes is in a merged group")
        self.is_whole = merged and self.row == len(first.guards)
        for key, lanes in {self._key(lane): self.lanes_with(lane) for lane in range(len(first.guards))}.items():
            entries, covered = self._entries(run, lanes)
            if entries or any(first.guards[lane] is not FALSE for lane in lanes):
                # Members on different paths may have different addresses, and share a commit.
                is_shared = (
                    len(self.commits) == 1 and not merged and not self.has_ghost and commits[0].width == first.width
                )
                cases = [(first.guards[lane], (commits[0] if is_shared else first).addresses[lane]) for lane in lanes]
                address, is_big_endian = (
                    t.first(cases[:-1], cases[-1][1]),
                    run.pair.source.function.machine.is_big_endian,
                )
                slot = self.slots[key] = Slot(address, first.width, entries, covered, is_big_endian)
                contents = run.variable_for((self.time, first.addresses), "read", first.width, key)
                poison = run.variable_for((self.time, first.addresses), "poison", len(first.types), key)
                roots = zip(first.types, self._read(slot, contents, t.bits_of(poison)))
                slot.folds = [Fold(type, *value, first.relaxations, origin) for type, value in roots]

    def _entries(self, run: TargetRun, lanes: Sequence[int]) -> tuple[list[Entry], Term]:
        entries, later = list[Entry](), FALSE
        for event in reversed(self.commits):
            guards = {lane: event.guards[lane] for lane in lanes if event.guards[lane] is not FALSE}
            runs = t.any_(guards.values())
            is_followed = later is not FALSE and run.diagrams.is_valid(t.implies(runs, later))
            is_last = FALSE if is_followed else t.not_(later)
            entries[:0] = [Entry(event, lane, t.and_(guard, is_last)) for lane, guard in guards.items()]
            later = t.or_(later, runs)
        entries += (
            Entry(event, lane) for event in self.introduced for lane in lanes if event.guards[lane] is not FALSE
        )
        return entries, later

    def _read(self, slot: Slot, contents: Term, unknown: Sequence[Term]) -> Values:
        """What the commit read, or else the ghost load, which sees `contents`. `unknown` is any poison."""
        sizes, cases = [type.bits for type in self.first.types], list[tuple[Term, tuple[Term, ...]]]()
        for event in self.commits:
            entries = [entry for entry in slot.entries if entry.event is event and entry.commits is not FALSE]
            is_alike = [type.bits for type in event.types] == sizes
            other = unknown if event.poison else [FALSE] * len(sizes)
            flags = [event.poison_read(x.lane) if is_alike else other for x in entries]
            found = [(slot.part(x, event.read[x.lane]), *each) for x, each in zip(entries, flags)]
            guards = [entry.commits for entry in entries]
            cases += [(t.any_(guards), found[0])] if found and all_same(found) else zip(guards, found)
        if self.has_ghost or not cases:
            cases.append((FALSE, (contents, *unknown)))
        guards, columns = [guard for guard, _ in cases], zip(*(found for _, found in cases))
        bits, *poison = (t.first(list(zip(guards, column))[:-1], column[-1]) for column in columns)
        return tuple(Value(part.bits, flag) for part, flag in zip(split(Value(bits), sizes), poison))

    def slot(self, lane: int) -> Slot:
        return self.slots[self._key(lane)]

    def _key(self, lane: int) -> int:
        return -1 if self.is_whole else lane - lane % self.row

    def lanes_with(self, lane: int) -> range:
        """Those of its slot, which `lane` may also be the key of."""
        return range(first := max(lane - lane % self.row, 0), first + self.row)

    def can_take(self, event: Event) -> bool:
        sizes = [[type.bits for type in each.types] for each in (event, self.first)]
        fits = sizes[0] == sizes[1] and event.addresses[0].width == self.first.addresses[0].width
        return fits and (self.is_whole or all(self._key(lane) in self.slots for lane in event.lanes))

    def take(self, event: Event, order: Sequence[int]) -> dict[int, list[Fold]]:
        """Lets a member happen in each lane, in `order`. Gives what each lane reads."""
        found, repeats = {}, self.is_whole and not self.members and _absorbs_repeats(event)
        operation, once = Operation(event.name, event.types, event.instruction.denormals), ()
        self.members.append(event)
        for lane in (lane for lane in order if event.guards[lane] is not FALSE):
            slot, guard = self.slot(lane), event.guards[lane]
            found[lane], slot.runs = slot.folds, t.or_(slot.runs, guard)
            if event.op != "load" or event.is_atomic:
                slot.may_write = t.or_(slot.may_write, guard)
            if event.op == "load":
                continue
            slot.writes = t.or_(slot.writes, guard)
            read = t.concat([fold.value for fold in slot.folds])
            written: Values = once or event.writes(lane, read, [fold.poison for fold in slot.folds])
            once = written if repeats else ()  # type: ignore[assignment]
            slot.folds = list(slot.folds)
            for index, (new, operand) in enumerate(zip(written, event.operands[lane][-len(written) :])):
                fold = slot.folds[index]
                changed, old = t.or_(fold.changed, guard), fold.root if repeats else fold
                value = choose(changed if repeats else guard, new, Value(old.value, old.poison))
                type, relaxations = event.types[index], event.relaxations & fold.relaxations
                step = Fold(type, *value, relaxations, None, fold, operation, guard, operand.bits, changed)
                slot.folds[index] = replace(step, type=fold.type) if fold.type in event.types else step
        return found

    def entries(self) -> Iterator[tuple[Slot, Entry]]:
        return ((slot, entry) for slot in self.slots.values() for entry in slot.entries)

    def happens(self, member: Event, moment: Moment, lane: int) -> Term:
        """Whether a lane's member happens at this moment. The last moment takes whatever no earlier one does."""
        if member.guards[lane] is FALSE:
            return FALSE
        is_last, entries = moment is self.moments[-1], self.slot(lane).entries
        commits = t.any_(x.commits for x in entries if (x.event is moment.commit) != is_last)
        return t.and_(member.guards[lane], t.not_(commits) if is_last else commits)

    @property
    def is_arithmetic(self) -> bool:
        """Then each value that a member computes is read by at most one other."""
        return all(member.op == "atomicrmw" and member.name != "xchg" for member in self.members)


def _absorbs_repeats(event: Event) -> bool:
    """By the lemma "repeat", one fmax or fmin of an operand can stand for several, even with signalling NaNs."""
    modes = event.instruction.denormals
    if not {modes.input, modes.output} <= {"never", "always", "maybe"} or modes.positive_input or modes.positive_output:
        return False
    operands = [event.operands[lane] for lane in event.lanes]
    is_usual = event.name in ("fmax", "fmin") and not event.instruction.flags & {"strict", "either-zero"}
    return is_usual and bool(operands) and all_same(operands)
