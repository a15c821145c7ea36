"""Turns the values that a lane needs into instructions. The rest are left out."""

from collections import defaultdict
from dataclasses import replace

from legality.arith.formats import I32, Int
from legality.errors import Unsupported
from legality.program import VOID, Block, Constant, Function, Instruction, Local, Operand, Struct, Type, size_of, ssa
from legality.program.building import Builder
from legality.program.form import WHOLE_WAVE
from legality.program.nest import loops_around
from legality.readers.amdgcn import lifting, values
from legality.readers.amdgcn.abi import Abi
from legality.readers.amdgcn.lifting import Lifting
from legality.readers.amdgcn.syntax import Statement
from legality.readers.amdgcn.values import APPLY, CARRIED, GIVEN, JUNK, OWN, PHI, Carried, name_of
from legality.terms import build as t
from legality.terms.term import Term

_INDIFFERENT = ("fence", "store", "machine.require", JUNK)
"""These mean the same whichever lanes run them together."""


class Emitter:
    def __init__(self, lifted: Lifting, abi: Abi) -> None:
        self._lifted, self._abi = lifted, abi
        self._made: dict[tuple[Term, lifting.Block], Operand] = {}
        self._earliest: dict[Term, lifting.Block] = {}
        self._whole_wave: dict[Term, bool] = {}
        self._code = defaultdict[lifting.Block, list[Instruction]](list)
        self._phis = defaultdict[lifting.Block, list[Instruction]](list)
        self._open: list[tuple[Term, lifting.Block, Local]] = []
        self._in_step: dict[lifting.Block, int] = {}
        """The blocks whose meaning depends on which lanes are there together, each with a line."""
        self._count = 0
        ends = [self._finish(block) for block in lifted.blocks]
        for value, block, phi in self._open:  # The list grows as it is read.
            operands = tuple(
                self._value(*each, block.statement) for each in zip(self._incoming(value), block.predecessors)
            )
            labels = tuple(map(_label, block.predecessors))
            self._phis[block].append(
                self._at(block.statement, Instruction("phi", phi.name, phi.type, operands, labels=labels))
            )
        self.blocks = tuple(
            Block(_label(x), (*self._phis[x], *self._code[x], end)) for x, end in zip(lifted.blocks, ends)
        )

    @property
    def carried(self) -> list[Carried]:
        """Those that are needed."""
        return [value.param for value, *_ in self._open if value.op == CARRIED]

    def check_loops(self, function: Function) -> None:
        """Lanes that leave a loop meet after it. On the machine they do not, in code that is still part of the loop."""
        around = loops_around(function)
        for block, line in self._in_step.items():
            if len(around[_label(block)]) - 1 != len(block.loops):
                raise Unsupported(
                    "a loop that gives each lane its own turn, such as a waterfall, is not modelled", line=line
                )

    def _incoming(self, value: Term) -> list[Term]:
        if value.op == PHI:
            return list(value.args)
        lifted = self._lifted
        arrivals = lifted.headers[value.param.header].arrivals
        words = ([values.own(lifted.held(each, name)) for name in value.param.registers] for each in arrivals)
        return [lifted.context.halves.joined(*each) if len(each) == 2 else each[0] for each in words]

    @staticmethod
    def _at(statement: Statement | None, instruction: Instruction) -> Instruction:
        return replace(instruction, line=statement.line, text=statement.text) if statement else instruction

    def _builder(self, statement: Statement | None) -> Builder:
        self._count += 1
        return Builder(self._at(statement, Instruction("")), f"t{self._count}")

    def _finish(self, block: lifting.Block) -> Instruction:
        for effect in block.effects:
            self._value(effect, block, block.statement)
        if block.results is not None:
            end = Instruction("ret", operands=self._returned(block, block.results))
        elif block.successors:
            condition = (self._value(block.condition, block, block.statement),) if block.condition else ()
            end = Instruction("br", operands=condition, labels=tuple(map(_label, block.successors)))
        else:
            end = Instruction("unreachable")
        return self._at(block.statement, end)

    def _returned(self, block: lifting.Block, results: list[Term]) -> tuple[Operand, ...]:
        source, code = self._abi.source, self._builder(block.statement)
        parts, whole, offset = list[Operand](), ssa.undef(source.returns, "poison"), 0
        for value, (type, _) in zip(results, self._abi.results()):
            low = t.resize(value, size_of(type))
            parts.append(code.cast(self._value(low, block, block.statement), type))  # type: ignore[arg-type]
            if source.result_extension and low.width < 32:  # The caller reads all of the register.
                wide = values.sign_extended(low, 32) if source.result_extension == "sign" else t.resize(low, 32)
                is_extended = self._value(t.eq(wide, value), block, block.statement)
                parts[-1] = code.emit("select", type, is_extended, parts[-1], ssa.undef(type, "poison"))
        if isinstance(source.returns, Struct) and parts:
            built: Operand = whole
            for part in parts:
                built = code.emit("insertvalue", source.returns, built, part, Constant(I32, (offset,)))
                offset += len(ssa.undef(part.type).elements)
            parts = [built]
        self._code[block] += code.made
        return tuple(parts)

    def _first_block(self, value: Term) -> lifting.Block:
        """In which it can be worked out."""
        if value not in self._earliest:
            blocks = self._lifted.blocks
            if value.op == CARRIED:
                block = self._lifted.headers[value.param.header].block
            elif value.op in (APPLY, PHI) and value.param.site:
                block = blocks[value.param.site.block]
            else:
                block = max(map(self._first_block, value.args), key=lambda each: each.number, default=blocks[0])
            self._earliest[value] = block
        return self._earliest[value]

    def _home(self, value: Term, user: lifting.Block) -> lifting.Block:
        """The first block on the way to its user that is in the fewest loops."""
        first = self._first_block(value)
        if value.op in (CARRIED, PHI) or (value.op == APPLY and value.param.site) or not first.loops:
            return first
        if any(each.op == CARRIED and value in self._incoming(each) for each in value.args):
            return first  # A running total is needed in its loop anyway.
        home, block = user, user
        while block is not first:
            assert block.dominator
            block = block.dominator
            home = block if len(block.loops) <= len(home.loops) else home
        return home

    def _is_whole_wave(self, value: Term) -> bool:
        if value not in self._whole_wave:
            if value.op == APPLY and value.param.site:
                self._whole_wave[value] = value.param.site.is_whole_wave
            else:
                is_cut = value.op == PHI or name_of(value) == OWN
                self._whole_wave[value] = not is_cut and any(map(self._is_whole_wave, value.args))
        return self._whole_wave[value]

    def _value(self, value: Term, user: lifting.Block, statement: Statement | None) -> Operand:
        if value.value is not None:
            return Constant(Int(value.width), (value.value,))
        home = self._home(value, user)
        if (value, home) not in self._made:
            statement = self._lifted.origins.get(value, statement)
            code = self._builder(statement)
            if value.op in (PHI, CARRIED):
                result: Operand = Local(f"t{self._count}", Int(value.width))
                self._open.append((value, home, result))  # type: ignore[arg-type]
            else:
                operands = [self._value(each, home, statement) for each in value.args]
                result = self._instructions(code, value, operands, statement)
            if value.op == APPLY and value.param.site and value.param.name not in _INDIFFERENT:
                self._in_step.setdefault(home, statement.line if statement else 0)
            marked = (replace(each, flags=each.flags | {WHOLE_WAVE}) for each in code.made)
            self._code[home] += marked if self._is_whole_wave(value) else code.made
            self._made[value, home] = result
        return self._made[value, home]

    @staticmethod
    def _instructions(code: Builder, value: Term, operands: list[Operand], statement: Statement | None) -> Operand:
        bits: Type = Int(value.width) if value.width else VOID
        if value.op == GIVEN:
            try:
                return code.cast(value.param.make(code), Int(value.width))
            except Unsupported as error:
                raise Unsupported(error.cause, line=statement.line if statement else None) from None
        if value.op == "select":
            return code.emit("select", bits, *operands)
        if value.op != APPLY:
            low = [Constant(I32, (value.param,))] if value.op == "extract" else []
            return code.emit("machine.bits", bits, *operands, *low, variant=value.op)
        name, types, variant, flags, denormals, access, _ = value.param
        type, *others = list(types) + [None] * (len(operands) + 1)
        typed = (code.cast(each, wanted) if wanted else each for each, wanted in zip(operands, others))
        flags = frozenset() if name == JUNK else flags
        result = code.emit(name, type or bits, *typed, variant=variant, flags=flags, denormals=denormals, access=access)
        if name == "cmpxchg":
            return code.emit("extractvalue", bits, result, Constant(I32, (0,)))
        return code.cast(result, Int(value.width)) if value.width else result


def _label(block: lifting.Block) -> str:
    return f"b{block.number}"
