"""What modifiers do to the operands and the result of a vector instruction: DPP, SDWA, halves and signs."""

import re

from legality.arith.formats import Float
from legality.errors import Unsupported
from legality.readers.amdgcn import alu
from legality.readers.amdgcn.registers import named
from legality.readers.amdgcn.step import Step
from legality.readers.amdgcn.values import name_of
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term, const

_CONTROLS = {
    **{
        (name, str(k)): base + k
        for name, base in (("row_shl", 0x100), ("row_shr", 0x110), ("row_ror", 0x120))
        for k in range(1, 16)
    },
    **{(name, str(k)): base + k for name, base in (("row_share", 0x150), ("row_xmask", 0x160)) for k in range(16)},
    **{(name, "1"): 0x130 + 4 * k for k, name in enumerate(("wave_shl", "wave_rol", "wave_shr", "wave_ror"))},
    **{("quad_perm", f"[{k & 3},{k >> 2 & 3},{k >> 4 & 3},{k >> 6}]"): k for k in range(256)},
    ("row_mirror", ""): 0x140,
    ("row_half_mirror", ""): 0x141,
    ("row_bcast", "15"): 0x142,
    ("row_bcast", "31"): 0x143,
}
"""As `llvm.amdgcn.update.dpp` numbers them."""
_SAME_LANE = 0xE4
_PARTS = {"DWORD": (0, 32), "WORD_0": (0, 16), "WORD_1": (16, 16), **{f"BYTE_{k}": (8 * k, 8) for k in range(4)}}
_OPERAND = re.compile(
    r"(?P<sign>-(?![\d.])|neg\()?(?P<around>\||sext\(|abs\()?(?P<bare>[^|()]+?)(?:\.(?P<half>[lh]))?[|)]*"
)


def bit_list(step: Step, name: str, length: int, default: int) -> list[int]:
    if name not in step.modifiers:
        return [default] * length
    if not re.fullmatch(rf"\[[01](,[01]){{{length - 1}}}\]", text := step.modifiers.pop(name)):
        raise Unsupported(f"`{name}:{text[:20]}` is not modelled here")
    return [int(bit) for bit in text[1::2]]


class Encoding:
    def __init__(self, step: Step) -> None:
        self._step, self._count = step, 0
        self._is_sdwa, self._dpp = step.encoding == "sdwa", list[Term]()
        self._moved: Term | None = None
        self._fills, self._is_written = False, TRUE
        """DPP leaves some lanes out."""
        self._picks: list[int] | None = None
        if step.encoding == "dpp":
            self._read_dpp()
        step.encoding = None

    def _read_dpp(self) -> None:
        step = self._step
        if not (control := next((each for each in step.modifiers.items() if each in _CONTROLS), None)):
            raise Unsupported("this DPP control is not modelled")
        del step.modifiers[control[0]]
        rows, banks, bound = step.setting("row_mask", 15), step.setting("bank_mask", 15), step.setting("bound_ctrl", -1)
        if not (0 <= rows <= 15 and 0 <= banks <= 15 and -1 <= bound <= 1):
            raise Unsupported("these DPP masks are not modelled")
        self._dpp = [const(32, _CONTROLS[control]), const(32, rows), const(32, banks), FALSE]
        self._fills = fills = bound == 1 or (bound == 0 and step.abi.processor.generation < 11)
        if not (fills and rows == banks == 15):
            how = const(32, _SAME_LANE) if fills else self._dpp[0]
            self._is_written = step.pinned("amdgcn.update.dpp", 1, FALSE, TRUE, how, *self._dpp[1:])

    def _picks_high(self, index: int) -> bool:
        """`op_sel` has a bit for each source, and then one for the result."""
        if self._picks is None:
            length = self._step.modifiers.get("op_sel", "").count(",") + 1
            self._picks = bit_list(self._step, "op_sel", length, 0) if "op_sel" in self._step.modifiers else []
        if self._picks and (len(self._picks) != self._count + 1 if index < 0 else len(self._picks) <= index + 1):
            raise Unsupported("this `op_sel` is not modelled")
        return bool(self._picks and self._picks[index])

    def _part(self, name: str) -> tuple[int, int]:
        if (part := self._step.modifiers.pop(name, "DWORD")) not in _PARTS:
            raise Unsupported(f"`{name}:{part[:20]}` is not modelled")
        return _PARTS[part]

    def source(self, width: int, format: Float | None = None) -> Term:
        step, index, self._count = self._step, self._count, self._count + 1
        operand = _OPERAND.fullmatch(text := step.take())
        is_extended = bool(operand and operand["around"] == "sext(")
        if not operand or (operand["half"] and width != 16) or (is_extended and (format or not self._is_sdwa)):
            raise Unsupported(f"the operand `{text[:40]}` is not modelled")
        is_odd_constant = width == 16 and (not format or "cndmask" in step.statement.opcode) and "." in operand["bare"]
        if is_odd_constant or (not format and (operand["sign"] or (operand["around"] and not is_extended))):
            raise Unsupported(f"the operand `{text[:40]}` is not modelled for an integer")
        value = step.read(operand["bare"], max(width, 32), format)
        if self._dpp and index == 0:
            step.registers(operand["bare"], 32, per_lane=True)
            value = self._moved = step.pinned("amdgcn.update.dpp", 32, const(32, 0), value, *self._dpp)
        if self._is_sdwa:
            value = alu.extended("i" if is_extended else "u", t.extract(value, *self._part(f"src{index}_sel")), width)
        elif width == 16:
            if (is_high := self._picks_high(index) or operand["half"] == "h") and not named(operand["bare"]):
                raise Unsupported("the high half of a constant is not modelled")
            value = t.extract(value, 16 * is_high, 16)
        value = alu.on_sign("fabs", value) if operand["around"] and not is_extended else value
        return alu.on_sign("fneg", value) if operand["sign"] else value

    def destination(self, operand: str, width: int) -> Term:
        """What it holds before."""
        if self._is_sdwa or "op_sel" in self._step.statement.modifiers:
            raise Unsupported("an accumulator with SDWA or `op_sel` is not modelled")
        name, _, half = operand.partition(".")
        return t.extract(self._step.read(name, max(width, 32)), 16 * (half == "h"), width)

    def give(self, operand: str, value: Term, *, keeps_half: bool = False) -> None:
        """On gfx9 a 16-bit result clears the high half, unless the opcode `keeps_half`."""
        step, (name, _, half) = self._step, operand.partition(".")
        if half not in (("", "l", "h") if value.width == 16 else ("",)):
            raise Unsupported(f"the operand `{operand[:40]}` is not modelled")
        clears = step.abi.processor.generation == 9 and not keeps_half
        if self._is_sdwa:
            value = self._placed(name, value, clears)
        elif value.width == 16:
            low = 16 * (self._picks_high(-1) or half == "h")
            value = _inserted(const(32, 0) if clears else step.read(name, 32), low, value)
        if self._is_written is not TRUE:
            value = self._where_written(value, step.read(name, value.width))
        step.write(name, value, per_lane=True)

    def _where_written(self, value: Term, old: Term) -> Term:
        """A lane that is left out has 0 as its moved operand, so often it needs no select."""
        if value is self._moved and not self._fills and self._step.site:
            return self._step.pinned("amdgcn.update.dpp", 32, old, *value.args[1:])
        if value.op in ("add", "or", "xor") and {*value.args} == {self._moved, old}:
            return value
        return t.select(self._is_written, value, old)

    def _placed(self, name: str, value: Term, clears: bool) -> Term:
        step, (low, width) = self._step, self._part("dst_sel")
        if (unused := step.modifiers.pop("dst_unused", "UNUSED_PRESERVE")) not in ("UNUSED_PAD", "UNUSED_PRESERVE"):
            raise Unsupported(f"`dst_unused:{unused[:20]}` is not modelled")
        if width > value.width:
            return t.concat([value, const(16, 0) if clears else step.unspecified(16)])
        return _inserted(const(32, 0) if unused == "UNUSED_PAD" else step.read(name, 32), low, t.resize(value, width))

    def give_mask(self, operand: str, bit: Term) -> None:
        if self._is_written is not TRUE:
            self._step.abi.assumptions.add("a lane that DPP leaves out gets a 0 in a mask, as llc takes it to")
            is_zero_there = name_of(bit) == alu.CARRY and self._moved in bit.args
            bit = bit if is_zero_there else t.and_(self._is_written, bit)
        self._step.write_mask(operand, self._step.ballot(bit))


def _inserted(word: Term, low: int, part: Term) -> Term:
    end = low + part.width
    pieces = [t.extract(word, 0, low)] if low else []
    return t.concat([*pieces, part, *([t.extract(word, end, 32 - end)] if end < 32 else [])])
