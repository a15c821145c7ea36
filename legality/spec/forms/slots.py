"""Keeps an alloca in registers, if its address goes nowhere and each access to it is at a constant offset."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, pairwise
from typing import NamedTuple

from legality.arith.formats import Int
from legality.program import (
    VOID,
    Access,
    Function,
    Instruction,
    Local,
    Operand,
    Pointer,
    Scalar,
    flow,
    provenance,
    scalars,
    size_of,
    ssa,
)
from legality.program.building import Builder, Places, constant_of, in_memory, known_elements
from legality.spec.callees import INLINED
from legality.spec.objects import SLOT, Objects
from legality.spec.promises import CASTS_A_SLOT, split
from legality.wave.promises import LIFETIME, PROMISE, about_value, is_modelled, stated

MARKERS = ("lifetime.start", "lifetime.end")
DROPPED_TAGS = "\0dropped tags"
_READS_ANY_LANE = ("amdgcn.readlane", "amdgcn.writelane", "amdgcn.permlane")
_MOST_BYTES, _LARGEST_PIECE = 1024, 8


class _Use(NamedTuple):
    slot: str
    offset: int
    size: int


def promoted(function: Function, *, is_source: bool) -> Function:
    """One that only another holds the address of goes after that one."""
    casts = (scalars(each.operands[0].type)[0] for each in function.instructions() if each.op == "addrspacecast")
    if any(isinstance(type, Pointer) and type.space == "private" for type in casts):
        function = replace(function, attributes=function.attributes | {CASTS_A_SLOT})
    if any(".wwm" in each.op for each in function.instructions()):  # Memory would not keep the inactive lanes.
        return function
    for round in count():
        if not (slots := _Slots(function, round, is_source)).pieces:
            break
        tags, function = _tags(function), ssa.from_variables(ssa.expanded(function, slots.expand))
        if _tags(function) < tags:
            function = replace(function, attributes=function.attributes | {DROPPED_TAGS})
        function = ssa.without_dead_code(ssa.substituted(function, known_elements(function)))
    return function


def _read_in_inactive_lanes(function: Function) -> set[str | None]:
    """The values that may be. A register can have its value there, and a load of private memory cannot."""
    defining, found = {each.result: each for each in function.instructions()}, set[str | None]()
    pending = [each for each in function.instructions() if each.op.startswith(_READS_ANY_LANE)]
    while pending:
        for operand in pending.pop().operands:
            if isinstance(operand, Local) and operand.name in defining and operand.name not in found:
                found.add(operand.name)
                pending.append(defining[operand.name])
    return found


def _tags(function: Function) -> int:
    return sum(flag.startswith("promise:tbaa") for each in function.instructions() for flag in each.flags)


def _name(root: Operand) -> str:
    return root.name if isinstance(root, Local) else ""


def _copied(each: Instruction) -> int | None:
    """The bytes that a `memcpy` or a `memset` writes."""
    is_copy = each.op.split(".")[0] in ("memcpy", "memset") and ".element." not in each.op and len(each.operands) == 4
    return constant_of(each.operands[2]) if is_copy and constant_of(each.operands[3]) == 0 else None


def _alignment(each: Instruction, index: int) -> int:
    stated = (flag.partition(f"promise:{index}:align(")[2] for flag in each.flags)
    return each.access.align if each.access else max((int(text[:-1]) for text in stated if text), default=1)


class _Slots:
    def __init__(self, function: Function, round: int, is_source: bool) -> None:
        self._function, self._round, self._numbers = function, round, count()
        self._steps = frozenset({"inbounds", "nusw", "nuw"} if is_source else ())
        """The bytes of a copy lie in one object. A target has nothing to gain by saying so."""
        self._allocas = {x.result or "": x for x in function.instructions() if x.op == "alloca"}
        self.pieces: dict[str, list[tuple[int, Scalar]]] = {}
        """Of each slot that can be promoted: the offset and the type of each variable that it becomes."""
        if self._allocas:
            self._places = Places(function)
            self._objects = Objects(function, function.parameters)
            slots = set(self._allocas).difference(self._misused(), self._used_when_dead())
            while stuck := slots.intersection(self._copied_with_another_alloca(slots)):
                slots -= stuck
            self._divide(slots)
            if function.machine.is_big_endian and any(len(each) > 1 for each in self.pieces.values()):
                self.pieces = {}  # `Builder` puts the first byte lowest.

    def _copied_with_another_alloca(self, slots: set[str]) -> Iterator[str]:
        """With one that stays in memory, whose lifetime and poison the pieces would lose."""
        staying = {SLOT + name for name in self._allocas.keys() - slots}
        for each in (x for x in self._function.instructions() if staying and _copied(x) and "memcpy" in x.op):
            roots = self._objects.of_values(each.operands[:2])
            if roots & staying or any(not root.startswith((SLOT, "%", "@")) for root in roots):
                yield from (_name(self._places[operand].root) for operand in each.operands[:2])

    def _use(self, each: Instruction, index: int) -> _Use | None:
        """None unless the operand is the address of a plain access within a slot."""
        root, offset, reach = self._places[each.operands[index]]
        size, alloca = _copied(each), self._allocas.get(_name(root))
        if each.op in ("load", "store") and each.access and not index:
            parts = in_memory(each.type if each.op == "load" else each.operands[1].type)
            is_plain = each.access.ordering == "plain" and not each.access.volatile
            size = parts[-1][0] + parts[-1][1].bits // 8 if parts and is_plain else None
        if not (size and alloca and alloca.access) or index > 1:
            return None
        room, align = constant_of(alloca.operands[0]) or 0, _alignment(each, index)
        fits = max(offset + size, reach) <= room <= _MOST_BYTES and offset % align == 0 and align <= alloca.access.align
        return _Use(_name(root), offset, size) if fits and self._may_drop_promises(each, size) else None

    def _may_drop_promises(self, each: Instruction, size: int) -> bool:
        """Each is true of any access that fits, or is kept. The scope says that tags for aliasing are right."""

        def is_harmless(promise: str) -> bool:
            index, name = split(promise)
            if index is None:
                is_of_result = is_modelled(name) and "addrspace" not in name and each.op == "load"
                return is_of_result or (name.startswith((*LIFETIME, "tbaa", INLINED)) and "target " not in name)
            type, room = each.operands[index].type, re.fullmatch(r"dereferenceable\((\d{1,9})\)", name)
            if name == "nonnull":
                return type == Pointer() and "null_pointer_is_valid" not in self._function.attributes
            is_true = name == "noundef" or name.startswith("align(") or bool(room and int(room[1]) <= size)
            return isinstance(type, Pointer) and is_true

        return all(map(is_harmless, stated(each.flags)))

    def _may_copy_poison(self, copy: Instruction) -> bool:
        """In from memory that the function writes. A piece has one poison bit, and a `memcpy` has one for each byte."""

        def access(pointer: Operand) -> Instruction:
            return Instruction("load", operands=(pointer,))

        def is_outside(pointer: Operand) -> bool:
            return _name(self._places[pointer].root) not in self._allocas

        if not (copy.op.startswith("memcpy") and _copied(copy)):
            return False
        objects, origin = self._objects, copy.operands[1]
        writes = (x for x in self._function.instructions() if x.op in ("store", "atomicrmw", "cmpxchg") or _copied(x))
        written = filter(is_outside, (each.operands[0] for each in writes))
        return is_outside(origin) and any(objects.may_overlap(access(origin), access(x)) for x in written)

    def _misused(self) -> Iterator[str]:
        read_by_others = _read_in_inactive_lanes(self._function)
        for each in self._function.instructions():
            if each.op == "load" and each.result in read_by_others:
                yield _name(self._places[each.operands[0]].root)
            if self._places.is_step(each):
                root, _, reach = self._places[Local(each.result or "", each.type)]
                if (alloca := self._allocas.get(_name(root))) and reach > (constant_of(alloca.operands[0]) or 0):
                    yield _name(root)  # The step may be poison.
            elif each.op not in MARKERS:
                roots = [_name(self._places[operand].root) for operand in each.operands]
                is_inexact = _copied(each) and (roots[0] == roots[1] or self._may_copy_poison(each))
                yield from (
                    x for at, x in enumerate(roots) if x in self._allocas and (is_inexact or not self._use(each, at))
                )

    def _used_when_dead(self) -> set[str]:
        def slots(each: Instruction) -> set[str]:
            return {_name(self._places[operand].root) for operand in each.operands}

        started = {name for x in self._function.instructions() if x.op == MARKERS[0] for name in slots(x)}
        entering, found, size = defaultdict[str, set[str]](set), set[str](), -1
        while size < (size := sum(map(len, entering.values()))):
            for block in self._function.blocks:
                dead = set(entering[block.label])
                for each in block.instructions:
                    if each.op in MARKERS:
                        dead = dead - slots(each) if each.op == MARKERS[0] else dead | slots(each)
                    elif each.op == "alloca":
                        dead = dead | {each.result or ""} if each.result in started else dead - {each.result}
                    elif dead and not self._places.is_step(each):
                        found |= dead & slots(each)
                for label in flow.successors(block):
                    entering[label] |= dead
        return found

    def _divide(self, slots: set[str]) -> None:
        """Wherever an access starts or ends, or a scalar of one. A copy between slots divides both alike."""
        bounds, types, copies = {name: {0} for name in slots}, dict[tuple[str, int, int], Scalar](), []
        for each in self._function.instructions():
            uses = [x for at in range(len(each.operands[:2])) if (x := self._use(each, at)) and x.slot in slots]
            for slot, offset, size in uses:
                parts = in_memory(each.type if each.op == "load" else each.operands[1].type) if each.access else None
                for at, scalar in parts or ():
                    types.setdefault((slot, offset + at, scalar.bits // 8), scalar)
                starts = [at for at, _ in parts] if parts else range(-offset % _LARGEST_PIECE, size, _LARGEST_PIECE)
                bounds[slot] |= {offset, offset + size, *(offset + at for at in starts)}
            copies += [uses, uses[::-1]] if len(uses) == 2 else []
        total = -1
        while total < (total := sum(map(len, bounds.values()))):
            for ours, theirs in copies:
                moved = (at - ours.offset for at in bounds[ours.slot])
                bounds[theirs.slot] |= {theirs.offset + at for at in moved if 0 < at < ours.size}
        for slot, found in bounds.items():
            spans = pairwise(sorted(found))
            self.pieces[slot] = [
                (low, types.get((slot, low, high - low), Int(8 * (high - low)))) for low, high in spans
            ]

    def _own(self, each: Instruction, index: int) -> _Use | None:
        use = self._use(each, index) if index < len(each.operands) else None
        return use if use and use.slot in self.pieces else None

    def _within(self, use: _Use) -> list[tuple[str, int, Scalar]]:
        """Each variable, with its offset from the start of the use."""
        pieces = ((at, type) for at, type in self.pieces[use.slot] if 0 <= at - use.offset < use.size)
        return [(f"{use.slot}\0{at}", at - use.offset, type) for at, type in pieces]

    def expand(self, each: Instruction) -> list[Instruction]:
        code = Builder(each, f"\0slot{self._round}.{next(self._numbers)}")
        named = Local(each.result or "", each.type) if each.op == "alloca" or self._places.is_step(each) else None
        slot = _name(self._places[named or each.operands[0]].root) if named or each.op in MARKERS else ""
        if slot in self.pieces:
            for at, type in self.pieces[slot] if not self._places.is_step(each) else ():
                code.emit("set", VOID, ssa.undef(type), variant=f"{slot}\0{at}")
        elif each.op == "load" and (use := self._own(each, 0)):
            fields = self._get(code, use)
            code.give([code.read(fields, at, type) for at, type in in_memory(each.type) or ()], about_value(each))
        elif each.op == "store" and (use := self._own(each, 0)):
            offsets = (at for at, _ in in_memory(each.operands[1].type) or ())
            self._set(code, use, list(zip(offsets, code.elements(each.operands[1]))))
        elif _copied(each) and (self._own(each, 0) or self._own(each, 1)):
            self._copy(code, each)
        else:
            return [each]
        return code.made

    def _get(self, code: Builder, use: _Use) -> list[tuple[int, Operand]]:
        return [(at, code.emit("get", type, variant=name)) for name, at, type in self._within(use)]

    def _set(self, code: Builder, use: _Use, fields: list[tuple[int, Operand]]) -> None:
        for name, at, type in self._within(use):
            code.emit("set", VOID, code.read(fields, at, type), variant=name)

    def _copy(self, code: Builder, each: Instruction) -> None:
        def access(op: str, index: int, at: int, type: Scalar, *value: Operand) -> Operand:
            pointer, align = each.operands[index], _alignment(each, index)
            assert isinstance(pointer.type, Pointer)
            how = Access(space=pointer.type.space, align=min(align, at & -at or align))
            size = size_of(value[0].type if value else type) // 8
            flags = frozenset(f"implied:{tag}" for tag in stated(each.flags, f"field {at} {size}:"))
            flags |= {x for x in each.flags if x.startswith(("promise:tbaa", "implied:", PROMISE + INLINED))}
            if f"{provenance.READ_ONLY_OPERAND}{index}" in each.flags:
                flags |= {"read-only" if value else "promise:invariant.load"}
            return code.emit(
                op,
                VOID if value else type,
                code.step(pointer, at, self._steps if at else frozenset()),
                *value,
                access=how,
                flags=flags,
            )

        to, origin, fields = self._own(each, 0), self._own(each, 1), list[tuple[int, Operand]]()
        if origin:
            fields = self._get(code, origin)
        elif to and each.op.startswith("memset"):
            fields = [(at, each.operands[1]) for at in range(to.size)]
        elif to:
            fields = [(at, access("load", 1, at, type)) for _, at, type in self._within(to)]
        if to:
            self._set(code, to, fields)
        for at, value in () if to else fields:
            access("store", 0, at, Int(8), value)
