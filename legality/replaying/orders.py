"""Explores the orders in which the source's threads can make their accesses.

Only accesses to one location keep their program order, and with --items those around a barrier. In any doubt it
allows the source more behaviours, so "no order matches" can be relied on.
"""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple

from legality.arith.formats import Float, Int
from legality.program import Denormals, Scalar
from legality.replaying.concrete import Inconclusive, Layout, Memory, is_on_stack
from legality.replaying.threads import NAN, Access, Shown, Thread
from legality.replaying.trees import Trees
from legality.spec.pair import Pair
from legality.spec.refinement import refines
from legality.terms import build as t
from legality.terms import floats as f
from legality.terms.operations import COMMUTING
from legality.terms.term import FALSE, TRUE, Substitution, Term, const, var, variables, walk
from legality.wave.values import Value, join

_WORD = 16


class Cell(NamedTuple):
    """A scalar that the source stored. Under `reassoc` it may still be any sum of its `terms`."""

    address: int
    type: Scalar
    value: Value
    any_zero: bool = False
    terms: tuple[int, ...] = ()
    flushes: bool = False


Cells = Mapping[int, Cell]
"""By the address of each byte."""


def _put(cells: Cells, *new: Cell) -> Cells:
    return {**cells, **{cell.address + index: cell for cell in new for index in range(cell.type.bits // 8)}}


def _unbound(terms: Sequence[Term], family: str) -> list[Term]:
    return [x for x in variables(*[term for term in terms if term.value is None]) if x.param[0].startswith(family)]


def _flat(values: Sequence[Value]) -> list[Term]:
    return [term for value in values for term in value]


def _independent(threads: Sequence[Thread]) -> list[tuple[list[Thread], list[int]]]:
    """Sets of threads that share no word, each with its bytes. None unless every address is known."""
    parts: list[tuple[list[Thread], set[int]]] = []
    for thread in threads:
        if any(access.address.value is None for access in thread.accesses):
            return []
        spans = (range(x.address.param, x.address.param + x.read.width // 8) for x in thread.accesses)
        members, words = [thread], {byte // _WORD for span in spans for byte in span}
        for part in [each for each in parts if not each[1].isdisjoint(words)]:
            parts = [each for each in parts if each is not part]
            members, words = part[0] + members, part[1] | words
        parts.append((members, words))
    return [(part, [x * _WORD + at for x in sorted(words) for at in range(_WORD)]) for part, words in parts]


class Orders:
    def __init__(
        self,
        pair: Pair,
        layout: Layout,
        initial: Memory,
        fixed: set[int],
        budget: int,
        deadline: float,
        dying: set[int],
    ) -> None:
        self._pair, self._layout, self._initial, self._fixed, self._budget = pair, layout, initial, fixed, budget
        self._deadline, self._dying = deadline, dying
        self._trees = cache(Trees)
        self._place = cache(self._locate)
        self._needs, self._ready, self._used = cache(self._reads_of), cache(self._find_ready), cache(self._reads_used)
        self._final: Memory | None = None
        self._nsz_cells: set[Cell] = set()
        """The floats that the source accesses under `nsz`. There +0 and -0 compare equal, whoever wrote them."""
        self._reassociates = self._keeps_shown = False

    def can_match(self, threads: Sequence[Thread], final: Memory | None) -> bool:
        """Whether some order gives the expected observable values and, if `final` is given, leaves that in memory."""
        self._final, self._reassociates, self._keeps_shown = final, True, False
        plain = [
            replace(thread, excused=FALSE, shown=tuple(s._replace(label=None) for s in thread.shown))
            for thread in threads
        ]
        if len(parts := _independent(plain)) < 2:
            return any(self._leaves(cells, [*(final.bytes if final else ()), *cells]) for _, cells in self._run(plain))
        touched = {byte for _, bytes in parts for byte in bytes}
        return self._leaves({}, [x for x in (final.bytes if final else ()) if x not in touched]) and all(
            any(self._leaves(cells, bytes) for _, cells in self._run(part)) for part, bytes in parts
        )

    def can_be_excused(self, threads: Sequence[Thread]) -> bool:
        self._final, self._reassociates, self._keeps_shown = None, False, False
        silent = [replace(thread, shown=()) for thread in threads]
        parts = [part for part, _ in _independent(silent)] or [silent]
        runs = (self._run(part) for part in parts if any(thread.excused is not FALSE for thread in part))
        return any(thread.excused is not FALSE for run in runs for ended, _ in run for thread in ended)

    def outcomes(self, threads: Sequence[Thread]) -> Iterator[tuple[list[Shown], Cells]]:
        """What is returned, and what is left in memory."""
        self._final, self._reassociates, self._keeps_shown = None, True, True
        returning = [replace(x, excused=FALSE, shown=tuple(s for s in x.shown if s.label is not None)) for x in threads]
        for ended, cells in self._run(returning):
            for definite in self._definite(cells, list(cells)):
                yield [shown for thread in ended for shown in thread.shown], definite

    def read(self, cells: Cells, address: int, width: int) -> Value:
        parts = []
        for place in self._initial.bytes_of(address, width):
            if cell := cells.get(place):
                low = 8 * self._initial.bytes_of(cell.address, cell.type.bits).index(place)
                parts.append(Value(t.extract(cell.value.bits, low, 8), cell.value.poison))
            else:
                parts.append(self._initial.value(place, 8))
        return join(parts)

    def _run(self, threads: Sequence[Thread]) -> Iterator[tuple[Sequence[Thread], Cells]]:
        self._nsz_cells = {cell for thread in threads for access in thread.accesses for cell in self._under_nsz(access)}
        seen: set[object] = set()
        stack: list[Iterator[tuple[Sequence[Thread], Cells]]] = [
            ((x, {}) for x in product(*[list(self._settled(x)) for x in threads]))
        ]
        while stack:
            state = next(stack[-1], None)
            if state is None:
                stack.pop()
            elif (key := (frozenset(Counter(state[0]).items()), frozenset(state[1].items()))) not in seen:
                seen.add(key)
                self._spend(1)
                if any(thread.accesses for thread in state[0]):
                    stack.append(self._moves(*state))
                elif any(thread.bound_exceeded is not FALSE for thread in state[0]):
                    raise Inconclusive
                else:
                    yield state

    def _spend(self, work: int) -> None:
        self._budget -= work
        if self._budget < 0 or time.monotonic() > self._deadline:
            raise Inconclusive

    def _settled(self, thread: Thread) -> Iterator[Thread]:
        """Branches on the free choices that an observable value depends on, and checks each such value once it is
        known."""
        for shown in thread.shown:
            terms = [shown.guard, *_flat(shown.values)]
            if _unbound(terms, "read"):
                continue
            if choices := _unbound(terms, "choice"):
                for way in (FALSE, TRUE):
                    self._spend(1)
                    yield from self._settled(thread.map(Substitution({choices[0]: way})))
                return
            if not self._keeps_shown:
                if shown.guard is TRUE and not self._matches(shown):
                    return
                thread = replace(thread, shown=tuple(other for other in thread.shown if other is not shown))
        yield thread

    def _matches(self, shown: Shown) -> bool:
        any_zero = "nsz" in self._pair.relaxations()
        return shown.expected is not None and all(
            refines(type, ours, theirs, any_zero=any_zero) is not FALSE
            for type, ours, theirs in zip(shown.types, shown.values, shown.expected)
        )

    def _locate(self, address: Term) -> tuple[str | None, int | None]:
        """Its object, and its word once that is known."""
        if address.value is not None:
            return self._layout.base(address.value), address.value // _WORD
        zeros = {x: const(x.width, 0) for x in variables(address)}
        arms = [{x: Substitution(zeros)(arm)} for x in walk([address]) if x.op == "select" for arm in x.args[1:]]
        bases = {self._layout.base(Substitution(zeros | arm)(address).param) for arm in arms or [{}]}
        return bases.pop() if len(bases) == 1 else None, None

    def _reads_of(self, access: Access) -> frozenset[Term]:
        return frozenset(_unbound([access.guard, access.address, *_flat(access.written)], "read")) - {
            access.read,
            access.poison,
        }

    def _may_alias(self, a: Access, b: Access) -> bool:
        if a.address.value is not None and b.address.value is not None:
            return bool(-b.read.width < 8 * (b.address.value - a.address.value) < a.read.width)
        objects = self._place(a.address)[0], self._place(b.address)[0]
        return objects[0] == objects[1] or None in objects

    def _find_ready(self, thread: Thread) -> tuple[list[int], set[object]]:
        """The positions of the accesses that wait for no other, and the places whose order may matter elsewhere."""
        ready, entangled = list[int](), set[object]()
        for position, access in enumerate(thread.accesses):
            place, needs = self._place(access.address), self._needs(access)
            waits = [x for x in thread.accesses[:position] if x.lane == access.lane and self._may_alias(x, access)]
            waits += [x for x in thread.accesses if x.read in needs or x.poison in needs]
            ready += [] if waits else [position]
            last = self._place(t.add(access.address, const(access.address.width, access.read.width // 8 - 1)))
            if place[1] is None or last != place or any(self._place(x.address) != place for x in waits):
                entangled |= {place[0] if place[1] is None or last != place else place}
        return ready, entangled

    def _moves(self, threads: Sequence[Thread], cells: Cells) -> Iterator[tuple[Sequence[Thread], Cells]]:
        ready: dict[tuple[str | None, int | None], list[tuple[int, Access]]] = {}
        entangled: set[object] = set()
        phase = min((x.phase for thread in threads for x in thread.accesses if x.phase is not None), default=None)
        for index in {thread: index for index, thread in enumerate(threads)}.values():
            thread = threads[index]
            positions, places = self._ready(thread)
            accesses = [thread.accesses[position] for position in positions]
            entangled |= places
            for access in (each for each in accesses if each.phase in (None, phase)):
                ready.setdefault(self._place(access.address), []).append((index, access))
            if phase is not None:  # One with no phase may come after those of a later one.
                entangled.update(self._place(each.address) for each in thread.accesses if each.phase is None)
        # Partial-order reduction: if no other access can alias a word or must come first, try only that word's
        # accesses.
        apart = [moves for place, moves in ready.items() if entangled.isdisjoint((place, place[0], None))]
        moves = min(apart, key=len) if apart else [move for moves in ready.values() for move in moves]
        moves = moves[:1] if apart and len(moves) > 1 and self._commutes(threads, moves[0][1]) else moves
        self._spend(len(threads) // 8 * (len(moves) > 1))
        for index, access in moves:
            for thread, after in self._make(threads[index], access, cells):
                others = [*threads[:index], thread, *threads[index + 1 :]]
                if not apart or self._may_reach_final(others, after, access):
                    yield others, after

    def _commutes(self, threads: Sequence[Thread], first: Access) -> bool:
        """Whether it alone touches its bytes; or all that do are one commuting RMW, with results that go unused."""
        place = self._place(first.address)
        near = ((x, thread) for thread in threads for x in thread.accesses if self._place(x.address) == place)
        rivals = [(x, thread) for x, thread in near if self._may_alias(x, first)]
        if len(rivals) > 1 and (first.name not in COMMUTING or not isinstance(first.types[0], Int)):
            return False
        kinds = {(x.name, x.types, x.address) for x, _ in rivals}
        return len(rivals) == 1 or (len(kinds) == 1 and not any(x.read in self._used(thread) for x, thread in rivals))

    def _reads_used(self, thread: Thread) -> set[Term]:
        """Other than for what their own access writes."""
        shown = (term for each in thread.shown for term in (each.guard, *_flat(each.values)))
        used = set(variables(*shown, thread.excused, thread.bound_exceeded)).union(*map(self._needs, thread.accesses))
        return {access.read for access in thread.accesses if access.read in used or access.poison in used}

    def _may_reach_final(self, threads: Sequence[Thread], cells: Cells, made: Access) -> bool:
        if not (self._final and made.written) or made.address.value is None:
            return True
        if any(self._may_alias(made, access) for thread in threads for access in thread.accesses):
            return True
        return self._leaves(cells, range(made.address.value, made.address.value + made.read.width // 8))

    def _make(self, thread: Thread, access: Access, cells: Cells) -> Iterator[tuple[Thread, Cells]]:
        self._spend(1)
        if choices := _unbound([access.guard, access.address], "choice"):
            for way in (FALSE, TRUE):
                yield from ((each, cells) for each in self._settled(thread.map(Substitution({choices[0]: way}))))
            return
        if access.guard is not TRUE or access.address.value is None:
            raise Inconclusive
        span = range(access.address.value, access.address.value + access.read.width // 8)
        if access.written and not self._fixed.isdisjoint(span):
            raise Inconclusive
        rest = replace(thread, accesses=tuple(other for other in thread.accesses if other is not access))
        relaxations = self._pair.relaxations(access.instruction) if access.instruction else frozenset()
        sums = self._extended_sums(access, cells) if self._reassociates and "reassoc" in relaxations else None
        is_seen = sums is None or access.read in variables(*rest.terms())
        for before in self._definite(cells, span) if is_seen else [cells]:
            value = self.read(before, span.start, access.read.width)
            for read in self._with_either_zero(access, value.bits, before) if is_seen else [value.bits]:
                known = {access.read: read, access.poison: value.poison}
                bind = Substitution(known)
                written = [Value(bind(x.bits), bind(x.poison)) for x in access.written] if sums is None else []
                choices = _unbound(_flat(written), "choice")
                for ways in product((FALSE, TRUE), repeat=len(choices)):
                    self._spend(1)
                    bind = Substitution(known | dict(zip(choices, ways)))
                    new = sums or self._cells(
                        access, [Value(bind(x.bits), bind(x.poison)) for x in access.written], relaxations
                    )
                    yield from ((each, _put(before, *new)) for each in self._settled(rest.map(bind)))

    @staticmethod
    def _cells(access: Access, values: Sequence[Value], relaxations: frozenset[str]) -> list[Cell]:
        cells, address = [], access.address.param
        for type, value in zip(access.types, values):
            cells.append(Cell(address, type, value, "nsz" in relaxations))
            address += type.bits // 8
        return cells

    def _under_nsz(self, access: Access) -> list[Cell]:
        relaxations = self._pair.relaxations(access.instruction) if access.instruction else frozenset()
        if "nsz" not in relaxations or access.address.value is None:
            return []
        cells = self._cells(access, [Value(FALSE)] * len(access.types), relaxations)
        return [cell for cell in cells if isinstance(cell.type, Float)]

    def _is_zero_on_both_sides(self, cells: Cells, final: Memory, address: int) -> bool:
        for place in self._nsz_cells:
            size = place.type.bits
            if 0 <= address - place.address < size // 8 and not (address in cells and cells[address].terms):
                sides = self.read(cells, place.address, size), final.value(place.address, size)
                return all(x.poison is FALSE and f.magnitude(x.bits).value == 0 for x in sides)
        return False

    def _with_either_zero(self, access: Access, read: Term, cells: Cells) -> list[Term]:
        """Under `nsz`, a zero in memory may be read with either sign."""
        start, size = access.address.param, read.width // 8
        nsz_cells = {cells[x] for x in range(start, start + size) if x in cells and cells[x].any_zero}
        nsz_cells.update(self._nsz_cells, self._under_nsz(access))
        readings = {read: None}
        for cell in nsz_cells:
            low = 8 * (cell.address - start)
            low = read.width - cell.type.bits - low if self._layout.is_big_endian else low
            if not isinstance(cell.type, Float) or not 0 <= low <= read.width - cell.type.bits:
                continue
            if t.extract(read, low, cell.type.bits).value in (0, cell.type.sign):
                readings |= {t.xor(each, const(read.width, cell.type.sign << low)): None for each in readings}
        return list(readings)

    def _extended_sums(self, access: Access, cells: Cells) -> list[Cell] | None:
        assert access.instruction
        relaxations, format = self._pair.relaxations(access.instruction), access.types[0]
        if access.name not in ("fadd", "fsub") or not isinstance(format, Float):
            return None
        extended = []
        for cell in self._cells(access, access.operand, relaxations):
            old = cells.get(cell.address)
            is_sum = old and old.terms and (old.address, old.type) == (cell.address, format)
            if not is_sum and any(
                cells[x].terms for x in range(cell.address, cell.address + format.bits // 8) if x in cells
            ):
                raise Inconclusive
            start, term = self.read(cells, cell.address, format.bits), cell.value.bits
            patterns = [_pattern(format, x) for x in (start.bits, f.neg(term) if access.name == "fsub" else term)]
            terms = tuple(sorted([*(old.terms if old and is_sum else patterns[:1]), patterns[1]]))
            flushes = "ftz" in relaxations or access.instruction.denormals != Denormals()
            value = Value(const(format.bits, 0), t.or_(start.poison, cell.value.poison))
            extended.append(cell._replace(value=value, terms=terms, flushes=flushes))
        return extended

    def _definite(self, cells: Cells, addresses: Sequence[int]) -> Iterator[Cells]:
        """Each way of giving a value to the sums at these addresses."""
        sums = list({cells[x]: None for x in addresses if x in cells and cells[x].terms})
        for values in product(*[self._values(cell) for cell in sums]):
            self._spend(len(sums))
            yield (
                _put(cells, *[cell._replace(value=value, terms=()) for cell, value in zip(sums, values)])
                if sums
                else cells
            )

    def _values(self, cell: Cell) -> list[Value]:
        format = cell.type
        if not cell.terms or not isinstance(format, Float):
            return [cell.value]
        signals = t.any_(f.is_signalling(format, const(format.bits, term)) for term in cell.terms)
        numbers = (const(format.bits, x) for x in self._trees(format, cell.flushes).values(cell.terms))
        return [Value(f.any_nan(format, x, var(NAN, format.bits), TRUE, signals), cell.value.poison) for x in numbers]

    def _leaves(self, cells: Cells, addresses: Sequence[int]) -> bool:
        """Whether the bytes at these addresses are those of the final memory."""
        final = self._final
        for address in addresses if final else ():
            cell = cells.get(address)
            is_dead = is_on_stack(address) or address in self._dying
            if not final or is_dead or self._is_zero_on_both_sides(cells, final, address):
                continue
            if not cell or any(cells.get(cell.address + index) != cell for index in range(cell.type.bits // 8)):
                if cell and cell.terms:
                    raise Inconclusive
                cell = Cell(address, Int(8), self.read(cells, address, 8))
            theirs = final.value(cell.address, cell.type.bits)
            if all(refines(cell.type, ours, theirs, any_zero=cell.any_zero) is FALSE for ours in self._values(cell)):
                return False
        return True


def _pattern(format: Float, term: Term) -> int:
    """The term's bits. A computed NaN is given as a signalling one if it may be one."""
    if term.value is not None:
        return term.value
    if f.is_nan(format, term) is not TRUE:
        raise Inconclusive
    return format.nan if f.may_signal(format, term) is FALSE else format.infinity + 1
