"""What amdgpu-atomic-optimizer makes of one RMW, for each operation, type, operand, use, strategy and processor."""

import re
import subprocess
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

SAMPLE = Path(__file__).with_name("optimized.ll")
TRIPLE = 'target triple = "amdgcn-amd-amdhsa"\n'
INTEGER_OPERATIONS = ("add", "sub", "and", "or", "xor", "max", "min", "umax", "umin")
FLOAT_OPERATIONS = ("fadd", "fsub", "fmax", "fmin")


class Setting(NamedTuple):
    op: str
    type: str
    operand: str
    result: str
    strategy: str
    processor: str
    wave: str

    def header(self, name):
        return (
            f"define {self.type if self.result == 'used' else 'void'} @{name}(ptr addrspace(1) inreg %p, {self.type}"
            f'{" inreg" * (self.operand == "uniform")} %v) "target-cpu"="{self.processor}"'
            f' "target-features"="+wavefrontsize{self.wave}" {{\n'
        )

    def source(self, name):
        return (
            f'{self.header(name)}  %r = atomicrmw {self.op} ptr addrspace(1) %p, {self.type} %v syncscope("agent")'
            f" monotonic\n  ret {f'{self.type} %r' if self.result == 'used' else 'void'}\n}}\n"
        )


def _bodies(text):
    functions = re.findall(r"^define [^@]*@([\w.]+)\([^\n]*\n(.*?)^}", text, re.MULTILINE | re.DOTALL)
    return {Setting(*name.split(".")): re.sub(r" *;.*", "", body).replace("\n\n", "\n") for name, body in functions}


@cache
def sample():
    """The bodies that are checked in, by setting."""
    return _bodies(SAMPLE.read_text())


def matrix(opt):
    """All 1,040 bodies."""
    typed = [*product(INTEGER_OPERATIONS, ("i32", "i64")), *product(FLOAT_OPERATIONS, ("float", "double"))]
    machines = [("gfx906", "64"), *product(("gfx1030", "gfx1201"), ("32", "64"))]
    bodies = {}
    for strategy, machine in product(("dpp", "iterative"), machines):
        uses = product(typed, ("uniform", "divergent"), ("used", "unused"))
        settings = [Setting(*pair, operand, result, strategy, *machine) for pair, operand, result in uses]
        text = TRIPLE + "".join(each.source(".".join(each)) for each in settings)
        command = [opt, "-S", f"-passes=amdgpu-atomic-optimizer<strategy={strategy}>"]
        bodies |= _bodies(subprocess.run(command, input=text, text=True, capture_output=True, check=True).stdout)
    return bodies
