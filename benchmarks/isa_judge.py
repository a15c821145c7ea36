"""Calls a compiled function of one RMW on concrete inputs, and says whether the outcome is a serial order's."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations

import numpy as np
from isa_wave import ARITHMETIC, BITWISE, SCC, Instruction, Wave, extremum, parse, register, signed

POINTER, STACK, FRAME, RETURN = 0x7F12_FFFF_FF00, 0x4000, 256, 0x7F00_1234_5600
KEPT_SGPRS = [*range(32, 40), *range(48, 56), *range(64, 72), *range(80, 88), *range(96, 102)]
KEPT_VGPRS = [i for i in range(40, 256) if i % 16 >= 8]
HINTS = ("s_nop", "s_clause", "s_delay_alu", "s_wait_alu", ".p2align", "s_inst_prefetch", "s_set_inst_prefetch")
FEW = 4  # lanes, whose orders can all be tried


class Fault(Exception):
    pass


@dataclass(frozen=True)
class Source:
    op: str
    bits: int
    uniform: bool
    used: bool

    @classmethod
    def named(cls, name: str) -> "Source":
        op, type, uniform, used = name.split(".")
        return cls(op, 32 if type in ("i32", "float") else 64, uniform == "uniform", used == "used")

    def number(self, bits: int) -> np.ndarray:
        return np.array([bits], f"u{self.bits // 8}").view(f"f{self.bits // 8}")

    def pattern(self, number: float | np.ndarray) -> int:
        return np.asarray(number, f"f{self.bits // 8}").view(f"u{self.bits // 8}").item()

    def canonical(self, bits: int) -> int:
        """Any NaN matches any other."""
        return self.pattern(np.nan) if self.op[0] == "f" and np.isnan(self.number(bits)) else bits

    def apply(self, old: int, value: int) -> int:
        if self.op in ("fadd", "fsub"):
            return self.canonical(self.pattern(ARITHMETIC[self.op[1:]](self.number(old), self.number(value))))
        if self.op[0] == "f":
            return self.canonical(extremum(self.op[1:], *map(self.number, (old, value)), signalling_wins=False).item())
        if self.op[-3:] in ("min", "max"):
            key = None if self.op[0] == "u" else lambda x: signed(x, self.bits)
            return (min if self.op[-3:] == "min" else max)(old, value, key=key)
        return (ARITHMETIC | BITWISE)[self.op](old, value) % 2**self.bits


@dataclass
class Inputs:
    memory: int
    operands: dict[int, int]
    """By active lane."""
    junk: int | None
    """The seed of the other registers, or None for zeros."""
    late: bool = False
    """Whether a load arrives only when it is waited for."""
    late_arguments: bool = False
    """Whether the caller's load of the operand is still on its way."""
    others: dict[int, int] = field(default_factory=dict)
    """What another thread stores before the wave's Nth global instruction."""


def samples(source: Source, size: int, count: int) -> Iterator[Inputs]:
    rng, top = random.Random(0), 2**source.bits

    def value(style: int) -> int:
        if source.op[0] == "f" and style < 2:
            return source.pattern(rng.randint(-999, 999))
        if source.op[0] == "f":
            return source.pattern(rng.choice((0.0, -0.0, np.inf, -np.inf, np.nan, 1e-40, 2**24, 1, rng.gauss(0, 9))))
        if style == 2:
            return (rng.choice((0, 2**31, 2**32, top // 2)) + rng.randint(-2, 2)) % top
        bit = 1 << rng.randrange(source.bits)  # random bits would soon saturate these two
        return {"or": bit, "and": top - 1 - bit}.get(source.op, rng.randrange(top)) if style else rng.randrange(top)

    for i in range(count):
        lanes = sorted(rng.sample(range(size), rng.choice((1, 2, 2, 3, FEW, 8, size // 2, size - 1, size))))
        is_few = len(lanes) <= FEW
        style = rng.randrange(3 if is_few or source.op not in ("fadd", "fsub") else 2)
        shared = value(style)
        operands = {lane: shared if source.uniform else value(style) for lane in lanes}
        others = {rng.randrange(1, 3): value(style)} if is_few and i % 3 == 2 else {}
        yield Inputs(value(style), operands, i if i % 8 else None, i % 2 == 1, i >= count - 2, others)


class Call:
    """Branches, waits and memory, around a wave."""

    def __init__(self, wave: Wave, source: Source, inputs: Inputs) -> None:
        self.wave, self.source, self.inputs = wave, source, inputs
        self.memory, self.accesses, self.exchanges = inputs.memory, 0, []
        self.pending: list[tuple[str, np.ndarray, np.ndarray] | None] = []
        rng = np.random.default_rng(inputs.junk)
        limit = 1 if inputs.junk is None else 2**32
        wave.s[:128], wave.v[:] = rng.integers(limit, size=128), rng.integers(limit, size=wave.v.shape)
        wave.s[124], wave.s[SCC], wave.s[32] = 0, wave.s[0] & 1, STACK
        self.frame = rng.integers(limit, size=(FRAME, wave.size)).astype(np.uint8)
        wave.set_scalar("s[30:31]", RETURN)
        wave.set_scalar("exec", sum(1 << lane for lane in inputs.operands))
        first = 0 if wave.cpu.startswith(("gfx11", "gfx12")) else 16
        wave.set_scalar(f"s[{first}:{first + 1}]", POINTER)
        self.active, self.result = wave.mask("exec"), "v0" if source.bits == 32 else "v[0:1]"
        values = np.array([inputs.operands.get(lane, 0) for lane in range(wave.size)], np.uint64)
        if source.uniform:
            wave.set_scalar(f"s[{first + 2}:{first + 1 + source.bits // 32}]", int(values.max()))
        else:
            self._deliver(self.result, values, self.active, inputs.late_arguments)
        self.entry_s, self.entry_v = wave.s.copy(), wave.v.copy()

    def _deliver(self, target: str, values: np.ndarray, where: np.ndarray, late: bool) -> None:
        self.pending.append((target, values, where) if late else None)
        if not late:
            self.wave.set_vector(target, values, where)

    def _wait(self, line: str) -> None:
        if found := re.search(r"vmcnt\((\d+)|s_wait_loadcnt\w* (\w+)", line):
            left = int(found[1] or found[2], 0) >> (8 if "dscnt" in line else 0)
            while len(self.pending) > left:
                if load := self.pending.pop(0):
                    self.wave.set_vector(*load)

    def _no_result(self) -> None:
        if self.wave.cpu.startswith("gfx9"):  # later processors count these apart
            self.pending.append(None)

    def _scratch(self, inst: Instruction, size: int) -> None:
        wave, active = self.wave, self.wave.mask(self.wave.exec_name)
        data, index = inst.operands[1::-1] if inst.opcode.startswith("scratch_store") else inst.operands[:2]
        offset, base = int(inst.modifiers.get("offset", "0"), 0), inst.operands[-1]
        moved = "buffer" in inst.opcode and (inst.operands[2] != "s[0:3]" or any(wave.s[:4] != self.entry_s[:4]))
        if active.any() and (moved or index != "off" or wave.scalar(base) != STACK or not 0 <= offset <= FRAME - size):
            raise Fault("address")
        rows = range(offset, offset + size) if active.any() else ()
        if "store" in inst.opcode:
            for i, row in enumerate(rows):
                np.copyto(self.frame[row], wave.vector(data, f"u{size * 8}") >> 8 * i, "unsafe", active)
            self._no_result()
        else:
            values = sum((self.frame[row].astype(np.uint64) << 8 * i for i, row in enumerate(rows)), wave.lanes * 0)
            self._deliver(data, values, active, self.inputs.late)

    def _global(self, inst: Instruction, size: int) -> None:
        wave, active, type = self.wave, self.wave.mask(self.wave.exec_name), f"u{size * 8}"
        is_load, operands = "load" in inst.opcode, list(inst.operands)
        target = operands.pop(0) if is_load or len(operands) == 4 else None
        if self.accesses in self.inputs.others:
            self.exchanges.append((self.memory, self.inputs.others[self.accesses]))
            self.memory = self.inputs.others[self.accesses]
        self.accesses += 1
        if not is_load and active.any() and wave.cpu.startswith("gfx12") and inst.modifiers.get("scope") != "SCOPE_SYS":
            raise Fault("scope")
        start = wave.scalar(operands[-1], 64) + int(inst.modifiers.get("offset", "0"), 0) - POINTER
        offsets, found = wave.vector(operands[0]).tolist(), np.zeros(wave.size, np.uint64)
        data = None if is_load else wave.vector(operands[1], type).tolist()
        if "cmpswap" in inst.opcode:
            expected = wave.vector(f"v{register(operands[1])[1] + size // 4}", type).tolist()
        for lane in np.flatnonzero(active)[:: -1 if (self.inputs.junk or 0) & 2 else 1]:
            shift = 8 * (start + offsets[lane])
            if not 0 <= shift <= self.source.bits - size * 8:
                raise Fault("address")
            found[lane] = new = old = (self.memory >> shift) % 256**size
            if "cmpswap" in inst.opcode:
                new = data[lane] if old == expected[lane] else old
            elif not is_load:
                op = inst.opcode.split("_")[2]
                new = data[lane] if op == "swap" else (ARITHMETIC | BITWISE)[op](old, data[lane]) % 256**size
            self.memory ^= (old ^ new) << shift
        if target:
            self._deliver(target, found, active, self.inputs.late)
        else:
            self._no_result()

    def _is_taken(self, opcode: str) -> bool:
        if opcode == "s_branch":
            return True
        if "scc" in opcode:
            return self.wave.s[SCC] == int(opcode[-1])
        return self.wave.mask("exec" if "exec" in opcode else "vcc").any() == opcode.endswith("nz")

    def run(self, lines: list[str]) -> None:
        wave, at = self.wave, 0
        # No correct loop here goes round more than once for each lane and for each store of another thread.
        for _ in range(len(lines) * (len(self.inputs.operands) + 70)):
            if at == len(lines):
                raise Fault("return")
            line, at = lines[at], at + 1
            if line.endswith(":") or line.startswith(HINTS):
                continue
            inst = parse(line)
            if line.startswith("s_setpc"):
                if wave.scalar(inst.operands[0], 64) != RETURN:
                    raise Fault("return")
                return
            if line.startswith("s_wait"):
                self._wait(line)
            elif "branch" in line:
                at = lines.index(inst.operands[0] + ":") if self._is_taken(inst.opcode) else at
            elif line.startswith(("global", "scratch", "buffer")):
                access = self._global if line.startswith("global") else self._scratch
                access(inst, 8 if inst.opcode.endswith(("64", "x2")) else 4)
            else:
                wave.execute(line)
        raise Fault("hang")

    def keeps_registers(self) -> bool:
        changed = self.wave.v != self.entry_v
        return not (
            changed[:, ~self.active].any()
            or changed[KEPT_VGPRS].any()
            or (self.wave.s != self.entry_s)[KEPT_SGPRS].any()
            or (self.wave.mask("exec") != self.active).any()
        )

    def is_serial(self) -> bool:
        same, apply, operands = self.source.canonical, self.source.apply, self.inputs.operands
        start, end = same(self.inputs.memory), same(self.memory)
        exchanges = [(same(old), same(new)) for old, new in self.exchanges]
        if self.source.used:
            olds = self.wave.vector(self.result, f"u{self.source.bits}").tolist()
            return is_trail(start, end, exchanges + [(same(olds[i]), apply(olds[i], x)) for i, x in operands.items()])
        # With many lanes the inputs are such that the order does not matter.
        steps = [*operands.values(), *exchanges]
        for order in permutations(steps) if len(operands) <= FEW else [steps]:
            value = start
            for step in order:
                if isinstance(step, tuple) and step[0] != value:
                    break
                value = step[1] if isinstance(step, tuple) else apply(value, step)
            else:
                if value == end:
                    return True
        return False


def is_trail(start: int, end: int, edges: list[tuple[int, int]]) -> bool:
    """Whether the steps (found, left) chain up in some order, by Euler's conditions."""
    if Counter([start, *(new for _, new in edges)]) != Counter([end, *(old for old, _ in edges)]):
        return False
    reached = {start}
    while more := {new for old, new in edges if old in reached} - reached:
        reached |= more
    return all(old in reached for old, _ in edges)


def fault(wave: Wave, source: Source, lines: list[str], inputs: Inputs) -> str | None:
    call = Call(wave, source, inputs)
    with np.errstate(all="ignore"):
        try:
            call.run(lines)
        except Fault as error:
            return str(error)
        if not call.is_serial():
            return "outcome"
    if any(call.pending):
        return "exit wait"
    return None if call.keeps_registers() else "kept register"
