"""What rewrites of a function share: constant offsets, and values put together from their bytes."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from legality.arith.formats import I32, I64, Int, ones, signed
from legality.program import (
    VOID,
    Constant,
    Function,
    Instruction,
    Local,
    Operand,
    Pointer,
    Scalar,
    Type,
    Vector,
    scalars,
    ssa,
)


class Place(NamedTuple):
    """A pointer that is a constant number of bytes past another."""

    root: Operand
    offset: int = 0
    reach: int = 0
    """The largest offset on the way to it."""


class Places:
    def __init__(self, function: Function) -> None:
        """Its blocks must be in reverse post-order."""
        self._found: dict[str | None, Place] = {}
        for each in function.instructions():
            if (steps := _steps(each)) is not None:
                root, offset, reach = self[each.operands[0]]
                for step in steps:
                    offset, reach = offset + step, max(reach, offset + step)
                self._found[each.result] = Place(root, offset, reach)

    def __getitem__(self, pointer: Operand) -> Place:
        return self._found.get(pointer.name, Place(pointer)) if isinstance(pointer, Local) else Place(pointer)

    def is_step(self, instruction: Instruction) -> bool:
        return instruction.result in self._found


def _steps(each: Instruction) -> list[int] | None:
    """Forward ones only, which break no flag of a `getelementptr` within an object."""
    if not isinstance(each.type, Pointer) or each.op not in ("gep", "bitcast", "addrspacecast"):
        return None
    if each.op == "addrspacecast":
        return [] if each.type.space == "generic" else None
    if any(x.startswith("promise:") and x.rpartition(":")[2] not in ("noundef", "amdgpu.uniform") for x in each.flags):
        return None
    steps = []
    for index, stride in zip(each.operands[1::2], each.operands[2::2]):
        if (number := constant_of(index)) is None or not isinstance(index.type, Int) or index.type.bits > 64:
            return None
        if not 0 <= signed(number, index.type.bits) < 1 << min(each.type.bits, 32) - 1:
            return None
        steps.append(number * (constant_of(stride) or 0))
    return steps


def constant_of(operand: Operand) -> int | None:
    is_number = isinstance(operand, Constant) and len(operand.elements) == 1 and isinstance(operand.elements[0], int)
    return operand.elements[0] if is_number else None  # type: ignore[union-attr, return-value]


def in_memory(type: Type) -> list[tuple[int, Scalar]] | None:
    """Each scalar with its offset. None unless they are whole bytes, and end to end."""
    parts = scalars(type)
    if not (isinstance(type, Vector) or parts == (type,)) or parts[0].bits % 8:
        return None
    return [(index * part.bits // 8, part) for index, part in enumerate(parts)]


class Builder:
    """Makes the instructions that stand for one."""

    def __init__(self, original: Instruction, stem: str) -> None:
        """`stem` is unique to that instruction. No name in a text has a NUL."""
        self.made: list[Instruction] = []
        self._original, self._stem = original, stem

    def emit(self, op: str, type: Type, *operands: Operand, result: str | None = None, **fields: Any) -> Local:
        name, at = result or f"{self._stem}\0{len(self.made)}", self._original
        self.made.append(
            Instruction(op, name if type != VOID else None, type, operands, line=at.line, text=at.text, **fields)
        )
        return Local(name, type)

    def cast(self, value: Operand, type: Scalar) -> Operand:
        """The same bytes."""
        if value.type == type:
            return value
        if isinstance(value.type, Pointer):
            return self.cast(self.emit("ptrtoint", Int(value.type.bits), value), type)
        if isinstance(type, Pointer):
            return self.emit("inttoptr", type, self.cast(value, Int(type.bits)))
        return self.emit("bitcast", type, value)

    def bytes_of(self, value: Operand, offset: int, type: Scalar) -> Operand:
        whole = Int(scalars(value.type)[0].bits)
        if whole.bits == type.bits:
            return self.cast(value, type)
        shifted = self.emit("lshr", whole, self.cast(value, whole), Constant(whole, (8 * offset,)))
        return self.cast(self.emit("trunc", Int(type.bits), shifted), type)

    def read(self, fields: Iterable[tuple[int, Operand]], offset: int, type: Scalar) -> Operand:
        """From scalars at these offsets, which must cover it."""
        parts, end = list[tuple[int, Operand]](), offset + type.bits // 8
        for start, value in fields:
            low, high = max(start, offset), min(start + scalars(value.type)[0].bits // 8, end)
            if (low, high) == (offset, end):
                return self.bytes_of(value, low - start, type)
            if low < high:
                parts.append((low - offset, self.bytes_of(value, low - start, Int(8 * (high - low)))))
        whole = Int(type.bits)
        total: Operand = Constant(whole, (0,))
        for at, part in parts:
            moved = self.emit("shl", whole, self.emit("zext", whole, part), Constant(whole, (8 * at,)))
            total = self.emit("or", whole, total, moved)
        return self.cast(total, type)

    def elements(self, value: Operand) -> list[Operand]:
        if not isinstance(type := value.type, Vector):
            return [value]
        return [self.emit("extractelement", type.element, value, Constant(I32, (x,))) for x in range(type.count)]

    def step(self, pointer: Operand, offset: int, flags: frozenset[str] = frozenset()) -> Operand:
        steps = Constant(I64, (offset & ones(64),)), Constant(I64, (1,))
        return self.emit("gep", pointer.type, pointer, *steps, flags=flags)

    def give(self, elements: Sequence[Operand], flags: frozenset[str]) -> None:
        """As the result of the original, which is a load."""
        type, value = self._original.type, elements[0]
        if isinstance(type, Vector):
            value = ssa.undef(type, "poison")
            for index, element in enumerate(elements):
                value = self.emit("insertelement", type, value, element, Constant(I32, (index,)))
        self.emit("bitcast", type, value, result=self._original.result, flags=flags)


def known_elements(function: Function) -> dict[str, Operand]:
    """The values that results plainly are: copies that promise nothing, and elements that were just inserted."""
    defining, found = {each.result: each for each in function.instructions()}, dict[str, Operand]()
    for each in function.instructions():
        if each.op == "bitcast" and each.type == each.operands[0].type and not each.flags:
            found[each.result or ""] = each.operands[0]
        index, vector = constant_of(each.operands[1]) if each.op == "extractelement" else None, each.operands[:1]
        while index is not None and isinstance(vector[0], Local) and (maker := defining.get(vector[0].name)):
            is_copy = maker.op == "bitcast" and maker.type == maker.operands[0].type and maker.flags <= {"noundef"}
            at = constant_of(maker.operands[2]) if maker.op == "insertelement" else None
            if at == index and at < len(scalars(maker.type)):
                found[each.result or ""] = maker.operands[1]
            if not is_copy and (at in (None, index) or (at or 0) >= len(scalars(maker.type))):
                break
            vector = maker.operands[:1]
    return found
