"""Holds the reader's meaning of each ALU opcode against tinygrad's emulator.

The emulator runs the opcode on constants. Assembly that does the same, and returns the bits in which its results
differ from the emulator's, must then be legal for IR that returns 0. With one expected bit flipped, it must not be.
"""

import argparse
import random
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np
from isa_emulator import ARCHITECTURES, EmulatedWave, Unreached, assemble, load
from isa_wave import SCC, VCC

import legality

CASES = 32
SOURCE = 'target triple = "amdgcn-amd-amdhsa"\ndefine i32 @f() {\n  ret i32 0\n}\n'
# These are no functions of one lane's operands. The mutants cover those among them that llc uses.
LEFT_OUT = re.compile("exec|cmpx|lane|mbcnt|pc_|rfe|call|reg_|movrel|swap|msg|barrier|wait|fork|join|gpr|mfma|wmma")
FIELDS = {"vdst": 4, "sdst": 4, "src0": 6, "ssrc0": 6, "vsrc0": 6, "src1": 8, "ssrc1": 8, "vsrc1": 8, "src2": 10}
FIELDS |= {"simm16": 0x8005}
# The reader models these bit fields only at a constant place.
PLACES = {("s_bfe", "ssrc1"): 0x90005, ("v_bfe_i", "src1"): 3, ("v_bfe_i", "src2"): 5}
INTEGERS = [0, 1, 2, 5, 15, 16, 31, 32, 33, 63, 64, 0x80, 0xFF, 0x8000, 0xFFFF, 0x80004, 2**23, 2**24 - 1, 2**31, 2**32]
FLOATS = [0.0, 1.0, 0.5, 1.5, 2.5, 3.0, 0.1, 255.5, 65504.0, 2.0**24, 2.0**31, 2.0**32, np.inf, np.nan]


@dataclass(frozen=True)
class Operand:
    file: str
    """`v` or `s`, `vcc` for a lane mask, or `k` for an immediate."""
    first: int
    """The register's number, or the immediate."""
    bits: int
    format: str

    @property
    def float_bits(self) -> int:
        return int(found[1]) if (found := re.search(r"_F(16|32|64)$", self.format)) else 0

    @property
    def dwords(self) -> range:
        return range(self.first, self.first + (2 if self.bits == 64 else 1))

    def text(self, size: int, half: str) -> str:
        if self.file in ("vcc", "k"):
            return hex(self.first) if self.file == "k" else "vcc" if size == 64 else "vcc_lo"
        if self.bits == 64:
            return f"{self.file}[{self.first}:{self.first + 1}]"
        return f"{self.file}{self.first}" + half * (self.bits == 16 and self.file == "v")

    def sample(self, rng: random.Random) -> int:
        if bits := self.float_bits:
            info = np.finfo(f"f{bits // 8}")
            numbers = [rng.choice([*FLOATS, info.max, info.tiny, info.smallest_subnormal]), rng.gauss(0, 100)]
            halves = np.array([rng.choice((1, -1)) * rng.choice(numbers) for _ in range(64 // bits)], info.dtype)
            return int(halves.view(np.uint64)[0])
        corner = rng.choice([*INTEGERS, 2 ** (self.bits - 1), 2 ** (self.bits - 1) - 1]) * rng.choice((1, 1, -1))
        return rng.choice((corner, corner, rng.getrandbits(64))) % 2**64


def opcodes(architecture: str) -> dict[str, list[Operand]]:
    """Each opcode's operands, in the order of its assembly. The VOP3 form, which shows them all, is preferred."""
    table, found = import_module(f"tinygrad.runtime.autogen.amd.{architecture}.operands").OPERANDS, {}
    for op, fields in sorted(table.items(), key=lambda item: type(item[0]).__name__.startswith("VOP3")):
        name = re.sub("_e32$|_e64$", "", op.name.lower())
        if not re.match("SOP[12CK]|VOP[123C]", type(op).__name__) or not fields or fields.keys() - FIELDS.keys():
            continue
        found[name] = []
        for field in filter(fields.__contains__, FIELDS):
            format, bits, kind = fields[field]
            is_mask = name[0] == "v" and (format.name.endswith("M64") or re.search("SREG|SDST", kind.name))
            place = next((PLACES[start, x] for start, x in PLACES if x == field and name.startswith(start)), None)
            file = "k" if field == "simm16" or place else "vcc" if is_mask else name[0]
            found[name].append(Operand(file, place or FIELDS[field], bits, format.name))
    return {name: found[name] for name in sorted(found) if all(x.bits <= 64 for x in found[name])}


def spelled(table: dict[str, list[Operand]], cpu: str, size: int) -> dict[str, str]:
    """The opcodes that assemble, as llc would print them."""
    lines = {}
    for half in (".l", ""):
        texts = {name: f"{name} " + ", ".join(x.text(size, half) for x in table[name]) for name in table}
        valid = assemble(list(texts.values()), cpu, size)
        lines |= {name: text for name, text in texts.items() if text in valid}
    command = ["llvm-mc-22", "-triple=amdgcn-amd-amdhsa", f"-mcpu={cpu}"]
    printed = subprocess.check_output(command, input="\n".join(lines.values()), text=True)
    return dict(zip(lines, re.findall(r"^\t([sv]_.*)", printed, re.MULTILINE), strict=True))


def nan_mask(value: int, bits: int) -> int:
    """The bits to compare. A NaN's sign and payload are free."""
    if not bits:
        return 2**64 - 1
    numbers = np.array([value], np.uint64).view(f"f{bits // 8}")
    kept = np.array([np.nan], numbers.dtype).view(f"u{bits // 8}")
    return int(np.where(np.isnan(numbers), kept, ~(kept * 0)).view(np.uint64)[0])


@dataclass(frozen=True)
class Case:
    setup: list[str]
    results: list[tuple[str, int, int]]
    """An instruction that puts a result in v1, the bits to compare, and what the emulator gave."""


def cases(wave: EmulatedWave, line: str, operands: list[Operand], *, run: bool) -> Iterator[Case]:
    rng, vcc = random.Random(line), wave.vcc_name
    for i in range(CASES):
        flag, setup, value = rng.randrange(2), [], 0
        for operand in (x for x in operands if x.file in ("v", "s")):
            value = value if i % 8 == 7 and operand.first > 6 else operand.sample(rng)  # equal sources, at times
            for n, number in enumerate(operand.dwords):
                getattr(wave, operand.file)[number] = dword = value >> 32 * n & 0xFFFFFFFF
                move = "v_mov_b32_e32 v" if operand.file == "v" else "s_mov_b32 s"
                setup.append(f"{move}{number}, {dword:#x}")
        wave.s[SCC] = flag
        wave.set_scalar(vcc, -flag)
        setup += [f"s_cmp_eq_u32 1, {flag}" if line[0] == "s" else f"s_mov_b{wave.size} {vcc}, {-flag}", line]
        if run:
            wave.execute(line)
        results = []
        if line[0] == "s":
            results.append(("s_cselect_b32 s12, 1, 0\n\tv_mov_b32_e32 v1, s12", 1, int(wave.s[SCC])))
        if "vcc" in line:
            results.append((f"v_cndmask_b32_e64 v1, 0, 1, {vcc}", 1, int(wave.s[VCC]) & 1))
        if (target := operands[0]).first == 4 and target.file != "vcc":
            value = int(wave.vector(f"{target.file}[4:5]", "u64")[0])
            for n, number in enumerate(target.dwords):
                mask = nan_mask(value, target.float_bits) >> 32 * n & 0xFFFFFFFF
                results.append((f"v_mov_b32_e32 v1, {target.file}{number}", mask, value >> 32 * n & mask))
        assert results, line
        yield Case(setup, results)


@cache
def returning_zero(cpu: str) -> str:
    return subprocess.check_output(["llc-22", f"-mcpu={cpu}"], input=SOURCE, text=True)


def listing(cpu: str, some: list[Case], flip: int = 0) -> str:
    lines = ["v_mov_b32_e32 v0, 0"]
    for case in some:
        lines += case.setup
        for fetch, mask, value in case.results:
            value ^= flip * (case is some[-1])
            lines += [fetch, f"v_and_b32_e32 v1, {mask:#x}, v1", f"v_xor_b32_e32 v1, {value:#x}, v1"]
            lines.append("v_or_b32_e32 v0, v0, v1")
    return returning_zero(cpu).replace("v_mov_b32_e32 v0, 0", "\n\t".join(lines))


def verdict(cpu: str, some: list[Case], flip: int = 0) -> str:
    return str(legality.check(SOURCE, listing(cpu, some, flip), timeout=2, needs=False, jobs=1).verdict)


def compare(wave: EmulatedWave, line: str, operands: list[Operand], keep: Path | None) -> str:
    cpu = wave.cpu
    if verdict(cpu, [next(cases(wave, line, operands, run=False))]) == "unsupported":
        return "refused by the reader"
    try:
        every = list(cases(wave, line, operands, run=True))
    except Unreached:
        return "not reached by the emulator"
    if verdict(cpu, every) == "legal":
        return "agree" if verdict(cpu, every[:1], flip=1) != "legal" else "LEGAL WITH A WRONG RESULT"
    found = ((case, verdict(cpu, [case])) for case in every)
    case, first = next((each for each in found if each[1] != "legal"), (None, "unknown"))
    if case:
        print(f"  {first}:", "; ".join(case.setup), "gives", *(hex(value) for _, _, value in case.results), flush=True)
    if case and keep:
        (keep / "zero.ll").write_text(SOURCE)
        (keep / f"{cpu}-{line.split()[0]}.s").write_text(listing(cpu, [case]))
    return "differ" if first == "illegal" else "undecided"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tinygrad", type=Path, help="a checkout")
    parser.add_argument("--only", default="", help="a pattern for 'PROCESSOR OPCODE'")
    parser.add_argument("--keep", type=Path, help="a folder for the first case on which each opcode differs")
    options = parser.parse_args()
    emulator = load(options.tinygrad)
    for (cpu, size), architecture in ARCHITECTURES.items():
        table = opcodes(architecture)
        table = {x: table[x] for x in table if re.search(options.only, f"{cpu} {x}") and not LEFT_OUT.search(x)}
        wave, lines, groups = EmulatedWave(emulator, cpu, size), spelled(table, cpu, size), defaultdict(list)
        wave.encodings = assemble(list(lines.values()), cpu, size)
        for name, operands in table.items():
            groups[compare(wave, lines[name], operands, options.keep) if name in lines else "not assembled"] += [name]
        for group, names in sorted(groups.items()):
            print(f"{cpu}, {len(names)} {group}:", *names, flush=True)


if __name__ == "__main__":
    with np.errstate(all="ignore"):
        main()
