"""Removes what the translation to SSA leaves behind: idle phis, casts that cancel, needless clamps and dead code."""

import operator
from collections import OrderedDict, defaultdict
from collections.abc import Callable
from dataclasses import replace

from legality.arith.formats import I1, Float, Int, ones
from legality.program import Block, Constant, Instruction, Local, Operand, scalars

_FOLDS: dict[str, Callable[..., int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": lambda value, amount: value << min(amount, 64),
    "lshr": operator.rshift,
    "umin": min,
    "zext": int,
    "trunc": int,
    "bitcast": int,
}
_UNDOES = {("bitcast", "bitcast"), ("trunc", "zext"), ("trunc", "sext"), ("inttoptr", "ptrtoint")}


def tidy(blocks: dict[str, list[Instruction]]) -> tuple[Block, ...]:
    """`blocks` is in reverse postorder."""
    values = _Values()
    instructions = [each for block in blocks.values() for each in block]
    values.drop_trivial([each for each in instructions if each.op == "phi"])
    for instruction in instructions:
        values.simplify(instruction)

    live: set[str | None] = {each.result for each in instructions if _has_effect(each)} | {None}
    needed = [each for each in instructions if each.result in live]
    for instruction in needed:  # The list grows as it is read.
        for operand in map(values.resolve, instruction.operands):
            if isinstance(operand, Local) and operand.name not in live and operand.name in values.definitions:
                live.add(operand.name)
                needed.append(values.definitions[operand.name])
    return tuple(
        Block(label, tuple(values.rewrite(each) for each in block if each.result in live))
        for label, block in blocks.items()
    )


def _has_effect(instruction: Instruction) -> bool:
    return instruction.access is not None or instruction.op == "call" or ".sync" in instruction.op


def _pattern(operand: Operand) -> int | None:
    if isinstance(operand, Constant) and len(operand.elements) == 1 and isinstance(operand.elements[0], int):
        return operand.elements[0]
    return None


class _Values:
    def __init__(self) -> None:
        self.definitions: dict[str, Instruction] = {}
        self._same: dict[str, Operand] = {}
        self._bounds: dict[str, int] = {}

    def resolve(self, operand: Operand) -> Operand:
        path = []
        while isinstance(operand, Local) and operand.name in self._same:
            path.append(operand.name)
            operand = self._same[operand.name]
        self._same.update(dict.fromkeys(path, operand))
        return operand

    def rewrite(self, instruction: Instruction) -> Instruction:
        operands = tuple(map(self.resolve, instruction.operands))
        return instruction if operands == instruction.operands else replace(instruction, operands=operands)

    def drop_trivial(self, phis: list[Instruction]) -> None:
        """Removes each phi of only one value besides itself, and those which that leaves so."""
        by_result = {Local(phi.result or "", phi.type): phi for phi in phis}
        mentions: dict[Operand, list[Local]] = defaultdict(list)
        for result, phi in by_result.items():
            for value in (result, *phi.operands):
                mentions[value].append(result)
        waiting = OrderedDict.fromkeys(by_result)
        while waiting:
            result, _ = waiting.popitem(last=False)
            others = (value for value in map(self.resolve, by_result[result].operands) if value != result)
            only = next(others, None)
            if result.name not in self._same and only and all(value == only for value in others):
                self._same[result.name] = only
                # Only a phi that mentions both values can have become trivial, so the shorter list will do.
                fewer, mentions[only] = sorted((mentions.pop(result), mentions[only]), key=len)
                mentions[only] += fewer
                waiting.update(dict.fromkeys(fewer))

    def simplify(self, instruction: Instruction) -> None:
        name = instruction.result
        if name is None or name in self._same:
            return
        instruction = self.rewrite(instruction)
        if same := self._fold(instruction) or self._forward(instruction):
            self._same[name] = same
            return
        self.definitions[name] = instruction
        if isinstance(instruction.type, Int):
            self._bounds[name] = min(self._result_bound(instruction), ones(instruction.type.bits))

    def _definition(self, operand: Operand) -> Instruction | None:
        return self.definitions.get(operand.name) if isinstance(operand, Local) else None

    def _bound(self, operand: Operand) -> int:
        """An unsigned value that it never exceeds."""
        if (pattern := _pattern(operand)) is not None:
            return pattern
        widest = ones(scalars(operand.type)[0].bits)
        return self._bounds.get(operand.name, widest) if isinstance(operand, Local) else widest

    def _result_bound(self, instruction: Instruction) -> int:
        if instruction.op in ("and", "umin", "zext", "trunc"):
            return min(map(self._bound, instruction.operands))
        if instruction.op == "shl" and (amount := _pattern(instruction.operands[1])) is not None:
            return _FOLDS["shl"](self._bound(instruction.operands[0]), amount)
        return ones(scalars(instruction.type)[0].bits)

    def _fold(self, instruction: Instruction) -> Constant | None:
        op, type, operands = instruction.op, instruction.type, instruction.operands
        patterns = [_pattern(each) for each in operands]
        if op in _FOLDS and isinstance(type, Int | Float) and None not in patterns:
            return Constant(type, (_FOLDS[op](*patterns) & ones(type.bits),))
        if op == "bitcast" and isinstance(operands[0], Constant) and set(operands[0].elements) == {"undef"}:
            return Constant(type, operands[0].elements[:1] * len(scalars(type)))
        if op == "icmp" and instruction.variant == "ult" and (limit := patterns[1]) is not None:
            below = self._bound(operands[0]) < limit
            if below or patterns[0] is not None:
                return Constant(I1, (int(below),))
        return None

    def _forward(self, instruction: Instruction) -> Operand | None:
        """An earlier value that it only passes on."""
        op, operands = instruction.op, instruction.operands
        if op == "select" and (condition := _pattern(operands[0])) is not None:
            return operands[1 if condition else 2]
        source = self._definition(operands[0]) if operands else None
        if source and (op, source.op) in _UNDOES and source.operands[0].type == instruction.type:
            return source.operands[0]
        if op == "extractelement":
            vector = operands[0]
            while (source := self._definition(vector)) and source.op == "insertelement":
                vector, element, index = source.operands
                if index == operands[1]:
                    return element
            if isinstance(vector, Constant):
                return Constant(instruction.type, (vector.elements[_pattern(operands[1]) or 0],))
        return None
