"""Runs one wave of AMDGPU assembly on concrete values. It shares no code with the reader, which it is there to judge.

It covers the opcodes of the atomic optimizer's matrix and their siblings, and no hazards or caches.
"""

import operator
import re
from dataclasses import dataclass
from functools import cache

import numpy as np

VCC, NULL, EXEC, SCC = 106, 124, 126, 253
NAMED = {"vcc": (VCC, 2), "vcc_lo": (VCC, 1), "m0": (125, 1), "null": (NULL, 1)}
NAMED |= {"exec": (EXEC, 2), "exec_lo": (EXEC, 1), "exec_hi": (EXEC + 1, 1)}
ALIASES = {"andn2": "and_not1", "orn2": "or_not1", "ff1": "ctz", "_nc_": "_", "_num_": "_", "dual_": ""}
ALIASES |= {"addc_co": "add_co_ci", "subb_co": "sub_co_ci", "subbrev_co": "subrev_co_ci", "mad_co": "mad"}
ALIASES |= {"s_add_co_i32": "s_add_i32", "s_sub_co_i32": "s_sub_i32", "_e32": "", "_e64": "", "_dpp": ""}
BITWISE = {"and": operator.and_, "or": operator.or_, "xor": operator.xor, "xnor": lambda a, b: ~(a ^ b)}
BITWISE |= {"and_not1": lambda a, b: a & ~b, "or_not1": lambda a, b: a | ~b}
ARITHMETIC = {"add": operator.add, "sub": operator.sub, "subrev": lambda a, b: b - a, "mul": operator.mul}
COMPARISONS = {name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")}
TYPES = {"u32": np.uint32, "i32": np.int32, "f32": np.float32, "u64": np.uint64, "i64": np.int64, "f64": np.float64}
TYPES |= {"b32": np.uint32, "b64": np.uint64}


@dataclass(frozen=True)
class Instruction:
    text: str
    opcode: str
    operands: tuple[str, ...]
    modifiers: dict[str, str]


@cache
def parse(text: str) -> Instruction:
    opcode, _, rest = text.strip().partition(" ")
    *operands, last = rest.split(", ")
    last, *words = last.split() or [""]
    for old, new in ALIASES.items():
        opcode = opcode.replace(old, new)
    return Instruction(text, opcode, (*operands, last), dict(word.partition(":")[::2] for word in words))


@cache
def register(text: str) -> tuple[str, int, int] | None:
    """Its file, its first number and how many dwords it has."""
    if text in NAMED:
        return "s", *NAMED[text]
    if found := re.fullmatch(r"([sv])\[?(\d+)(?::(\d+)\])?", text):
        return found[1], int(found[2]), int(found[3] or found[2]) - int(found[2]) + 1
    return None


def signed(value: int, bits: int) -> int:
    return value - (value >> (bits - 1) << bits)


def reverse(value: int) -> int:
    return int(f"{value:032b}"[::-1], 2)


def extremum(name: str, a: np.ndarray, b: np.ndarray, *, signalling_wins: bool) -> np.ndarray:
    if a.dtype.kind != "f":
        return np.maximum(a, b) if name == "max" else np.minimum(a, b)
    x, y = (each.view(f"u{a.itemsize}") for each in (a, b))
    quiet = 1 << (np.finfo(a.dtype).nmant - 1)
    tie = x & y if name == "max" else x | y  # -0 is below +0
    result = np.where(a == b, tie, np.where(np.isnan(b) | (a > b if name == "max" else a < b), x, y))
    result = np.where(np.isnan(a) & np.isnan(b), x | quiet, result)
    for number, bits in ((b, y), (a, x)) if signalling_wins else ():
        result = np.where(np.isnan(number) & (bits & quiet == 0), bits | quiet, result)
    return result


class Wave:
    """The registers, and the instructions that touch nothing else."""

    def __init__(self, cpu: str, size: int) -> None:
        self.cpu, self.size, self.lanes = cpu, size, np.arange(size, dtype=np.uint64)
        self.s, self.v = np.zeros(256, np.uint32), np.zeros((256, size), np.uint32)

    def scalar(self, text: str, bits: int = 32) -> int:
        if text == "null":
            return 0
        if not (found := register(text)):
            return int(text, 0) % 2**bits
        return int(self.s[found[1]]) | (int(self.s[found[1] + 1]) << 32 if bits == 64 else 0)

    def set_scalar(self, text: str, value: int) -> None:
        _, first, count = register(text)
        for i in range(count * (text != "null")):
            self.s[first + i] = value >> 32 * i & 0xFFFFFFFF

    @property
    def exec_name(self) -> str:
        return "exec" if self.size == 64 else "exec_lo"

    @property
    def vcc_name(self) -> str:
        return "vcc" if self.size == 64 else "vcc_lo"

    def mask(self, text: str) -> np.ndarray:
        return (np.uint64(self.scalar(text, self.size)) >> self.lanes & 1).astype(bool)

    def set_mask(self, text: str, bits: np.ndarray) -> None:
        self.set_scalar(text, int((bits.astype(np.uint64) << self.lanes).sum()))

    def vector(self, text: str, type: str = "u32") -> np.ndarray:
        if text[0] == "-" and register(text[1:]):
            return -self.vector(text[1:], type)
        found, bits = register(text), int(type[1:])
        if found and found[0] == "v":
            value = self.v[found[1]].astype(f"u{bits // 8}")
            if bits == 64:
                value |= self.v[found[1] + 1].astype(np.uint64) << 32
            return value.view(TYPES[type])
        # A literal is the high half of a double, but an inline integer is the whole of it.
        shift = 32 if type == "f64" and not found and not -16 <= int(text, 0) <= 64 else 0
        return np.full(self.size, (self.scalar(text, bits) << shift) % 2**bits, f"u{bits // 8}").view(TYPES[type])

    def set_vector(self, text: str, value: np.ndarray, where: np.ndarray) -> None:
        _, first, count = register(text)
        bits = value.view(f"u{value.itemsize}").astype(np.uint64)
        for i in range(count):
            np.copyto(self.v[first + i], bits >> 32 * i, "unsafe", where)

    def execute(self, line: str) -> None:
        if "::" in line:
            halves, active = [parse(half) for half in line.split("::")], self.mask(self.exec_name)
            for half, value in [(half, self._compute(half, half.operands[1:], self.vector)) for half in halves]:
                self.set_vector(half.operands[0], value, active)
        elif line.startswith("s_"):
            self._scalar(parse(line))
        elif "lane" in line:
            self._across(parse(line))
        else:
            self._vector(parse(line))

    def _scalar(self, inst: Instruction) -> None:
        name, type = inst.opcode[2:].rsplit("_", 1)
        bits, scc = int(type[1:]), int(self.s[SCC])
        a, b, *_ = *(self.scalar(x, 32 if "sh" in name and i else bits) for i, x in enumerate(inst.operands[1:])), 0
        if type == "i32":
            a, b = signed(a, 32), signed(b, 32)
        if name.endswith("_saveexec"):
            value = self.scalar(self.exec_name, bits)
            self.set_scalar(self.exec_name, BITWISE[name.removesuffix("_saveexec")](a, value))
            scc = self.scalar(self.exec_name, bits) != 0
        elif name in BITWISE:
            scc = (value := BITWISE[name](a, b) % 2**bits) != 0
        elif name in ("lshl", "lshr"):
            scc = (value := (a << b % bits if name == "lshl" else a >> b % bits) % 2**bits) != 0
        elif name in ("bcnt0_i32", "bcnt1_i32"):
            scc = (value := a.bit_count() if name == "bcnt1_i32" else bits - a.bit_count()) != 0
        elif name == "not":
            scc = (value := ~a % 2**bits) != 0
        elif name in ("min", "max"):
            value = min(a, b) if name == "min" else max(a, b)
            scc = a < b if name == "min" else a >= b if self.cpu.startswith(("gfx11", "gfx12")) else a > b
        elif type == "f32":
            value = int(ARITHMETIC[name](*np.array([a, b], np.uint32).view(np.float32)).view(np.uint32))
        elif name in ("add", "sub", "addc", "subb"):
            value = ARITHMETIC[name[:3]](a, b + scc * (len(name) == 4))
            if bits == 32:
                scc = not (-(2**31) <= value < 2**31 if type == "i32" else 0 <= value < 2**32)
        else:
            value = {
                "mov": a,
                "mul": a * b,
                "mul_hi": a * b >> 32,
                "brev": reverse(a % 2**32),
                "ctz_i32": (a & -a).bit_length() - 1,
                "cselect": a if scc else b,
            }[name]
        self.set_scalar(inst.operands[0], value)
        self.s[SCC] = scc

    def _across(self, inst: Instruction) -> None:
        (target, source, *rest), active = inst.operands, self.mask(self.exec_name)
        if inst.opcode == "v_readfirstlane_b32":
            self.set_scalar(target, int(self.vector(source)[active.argmax()]))
        elif inst.opcode == "v_readlane_b32":
            self.set_scalar(target, int(self.vector(source)[self.scalar(rest[0]) % self.size]))
        elif inst.opcode == "v_writelane_b32":
            self.set_vector(target, self.vector(source), self.lanes == self.scalar(rest[0]) % self.size)
        else:
            lanes = self.lanes ^ 32
            if inst.opcode != "v_permlane64_b32":
                selectors = np.uint64(self.scalar(rest[0]) | self.scalar(rest[1]) << 32)
                row = (self.lanes & 48) ^ (16 if inst.opcode == "v_permlanex16_b32" else 0)
                lanes = row | selectors >> self.lanes % 16 * 4 & 15
                active &= active[lanes]
            self.set_vector(target, self.vector(source)[lanes], active)

    def _dpp(self, modifiers: dict[str, str], active: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each lane: the lane that it reads, whether it can read that, and whether it writes."""
        (control, argument), lane = next(iter(modifiers.items())), np.arange(self.size)
        row, column = lane & 48, lane & 15
        if control == "quad_perm":
            source, valid = lane & 60 | np.array(argument[1:-1].split(","), int)[lane & 3], True
        else:
            n = int(argument or 0)
            source, valid = {
                "row_shr": (lane - n, column >= n),
                "row_shl": (lane + n, column + n < 16),
                "row_ror": (row | (column - n) & 15, True),
                "row_xmask": (lane ^ n, True),
                "row_share": (row | n, True),
                "row_mirror": (lane ^ 15, True),
                "row_half_mirror": (lane ^ 7, True),
                "row_bcast": (row - 1, lane >= 16) if n == 15 else (lane * 0 + 31, lane >= 32),
                "wave_shr": (lane - 1, lane > 0),
                "wave_shl": (lane + 1, lane < 63),
                "wave_ror": (lane - 1, True),
            }[control]
        source = source % self.size
        valid = valid & (active[source] | ("fi" in modifiers))
        enabled = int(modifiers["row_mask"], 0) >> lane // 16 & int(modifiers["bank_mask"], 0) >> column // 4 & 1
        return source, valid, active & (enabled == 1) & (valid | ("bound_ctrl" in modifiers))

    def _vector(self, inst: Instruction) -> None:
        name, type = inst.opcode[2:].rsplit("_", 1)
        active, first = self.mask(self.exec_name), self.vector
        if "row_mask" in inst.modifiers:
            source, valid, active = self._dpp(inst.modifiers, active)

            def first(text: str, type: str) -> np.ndarray:
                return np.where(valid, self.vector(text, type)[source], 0)

        if name.startswith("cmp"):
            *target, a, b = inst.operands
            holds = active & COMPARISONS[name[-2:]](first(a, type), self.vector(b, type))
            for each in target + [self.exec_name] * name.startswith("cmpx"):
                self.set_mask(each, holds)
        elif "_co" in name:
            target, carry, a, b, *carry_in = inst.operands
            a, b = first(a, "u32").astype(np.int64), self.vector(b).astype(np.int64)
            value = ARITHMETIC[name.split("_")[0]](a, b)
            if carry_in:
                value = ARITHMETIC[name[:3]](value, self.mask(carry_in[0]))
            self.set_vector(target, value, active)
            self.set_mask(carry, active & (value >> 32 != 0))
        elif name == "mad_u64":
            target, carry, a, b, c = inst.operands
            addend = self.vector(c, "u64")
            value = self.vector(a).astype(np.uint64) * self.vector(b) + addend
            self.set_vector(target, value, active)
            self.set_mask(carry, active & (value < addend))
        else:
            self.set_vector(inst.operands[0], self._compute(inst, inst.operands[1:], first), active)

    def _compute(self, inst: Instruction, sources: tuple[str, ...], first) -> np.ndarray:
        name, type = inst.opcode[2:].rsplit("_", 1)
        if type.startswith("ubyte"):
            return (first(sources[0], "u32") >> 8 * int(type[-1]) & 255).astype(np.float32)
        a = first(sources[0], type)
        if name.startswith("cvt"):
            return a.astype(TYPES[name[4:]])
        if name == "bfrev":
            return np.array([reverse(int(x)) for x in a], np.uint32)
        if name in ("mov", "not"):
            return a if name == "mov" else ~a
        b = self.vector(sources[1], type)
        if name == "cndmask":
            return np.where(self.mask((*sources, self.vcc_name)[2]), b, a)
        if name.startswith("mbcnt"):
            below = ((np.uint64(1) << self.lanes) - 1 >> (32 if "hi" in name else 0)).astype(np.uint32)
            return np.bitwise_count(a & below) + b
        if name in ("min", "max"):
            return extremum(name, a, b, signalling_wins=not self.cpu.startswith("gfx12"))
        if name in ("mul_lo", "mul_hi"):
            return a.astype(np.uint64) * b >> (32 if name == "mul_hi" else 0)
        return (BITWISE | ARITHMETIC)[name](a, b)
