"""A wave whose ALU instructions run in tinygrad's emulator, which executes the pseudocode of AMD's manuals."""

import ctypes
import os
import re
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

import numpy as np
from isa_wave import Wave

ARCHITECTURES = {("gfx1100", 32): "rdna3", ("gfx1201", 32): "rdna4", ("gfx942", 64): "cdna"}


class Unreached(Exception):
    """The emulator cannot run this instruction."""


def load(checkout: Path) -> ModuleType:
    os.environ.setdefault("CC", "clang-22")  # it compiles each instruction for the host
    sys.path.insert(0, str(checkout))
    return import_module("test.mockgpu.amd.emu")


def assemble(lines: list[str], cpu: str, size: int) -> dict[str, bytes]:
    """The encodings of those lines that assemble. A branch's is cut short, since its label is not resolved."""
    command = ["llvm-mc-22", "-triple=amdgcn-amd-amdhsa", f"-mcpu={cpu}", f"-mattr=+wavefrontsize{size}"]
    run = subprocess.run([*command, "-show-encoding"], input="\n".join(lines) + "\n", text=True, capture_output=True)
    bad = {int(number) - 1 for number in re.findall(r"<stdin>:(\d+):\d+: error", run.stderr)}
    good = [line for i, line in enumerate(lines) if i not in bad]
    codes = [bytes.fromhex("".join(re.findall(r"0x(..)", x))) for x in re.findall(r"encoding: \[(.*)\]", run.stdout)]
    return dict(zip(good, codes, strict=True))


class EmulatedWave(Wave):
    def __init__(self, emulator: ModuleType, cpu: str, size: int) -> None:
        super().__init__(cpu, size)
        self.emulator, self.state = emulator, emulator.WaveState(size, size)
        self.s, self.v = np.asarray(self.state._sgpr_mv), np.asarray(self.state._vgpr_mv).reshape(256, size)
        self.encodings: dict[str, bytes] = {}
        self._compiled = cache(self._compile)

    def _compile(self, line: str):
        code = ctypes.create_string_buffer(self.encodings[line], 32)
        try:
            (program, runtime), _ = self.emulator._decode_at(ctypes.addressof(code), ARCHITECTURES[self.cpu, self.size])
        except Exception as error:
            raise Unreached(line) from error
        buffers = {0: self.state.sgpr_buf, 1: self.state.vgpr_buf, 5: self.state.accvgpr_buf}
        # Its memory is the host's, at address 0, and it fetches the instruction's fields from there.
        addresses = [buffers[i]._buf.va_addr if i in buffers else 0 for i in program.arg.globals]
        return code, runtime.fxn, [ctypes.c_uint64(address) for address in addresses]

    def execute(self, line: str) -> None:
        # Its DPP computes in the lanes that a mask leaves out, and reads inactive lanes, against LLVM's manual.
        if "row_mask" in line or "permlane" in line:
            return super().execute(line)
        code, function, arguments = self._compiled(line)
        self.state.pc = ctypes.addressof(code)
        function(*arguments)
