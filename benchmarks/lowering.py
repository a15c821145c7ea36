"""Checks what llc makes of every RMW operation and type, in PTX and in SPIR-V."""

import tempfile
from itertools import product
from pathlib import Path

from measure import LEGALITY, measure, one_rmw, summary

from legality.terms.operations import INTEGER_RMWS

PTX = [
    *product(INTEGER_RMWS, ("i8", "i16", "i32", "i64")),
    *product(["xchg"], ("half", "bfloat", "float", "double")),
    *product(
        ("fadd", "fsub", "fmax", "fmin", "fmaximum", "fminimum"),
        ("half", "bfloat", "float", "double", "<2 x half>", "<2 x bfloat>"),
    ),
]
SPIRV = [
    *product(("xchg", "add", "sub", "and", "or", "xor", "max", "min", "umax", "umin"), ("i32", "i64")),
    *product(("fadd", "fsub", "fmax", "fmin"), ("half", "float", "double")),
]


def run(title: str, triple: str, rmws: list[tuple[str, str]], spaces: tuple[int, ...], *options: str) -> None:
    text = f'target triple = "{triple}"\n'
    for (operation, type), space in product(rmws, spaces):
        name = f"{operation}_{type.strip('<>').replace(' ', '')}_{space}"
        text += one_rmw(name, operation, type, pointer=f"ptr addrspace({space})", rest='syncscope("device") monotonic')
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "all.ll")
        file.write_text(text)
        measured = measure(*LEGALITY, "check", file, *options, "--jobs=2", "--json")
    print(f"{title}: {measured.seconds:.0f} s\n  {summary(measured.results)}")
    print(" ", *(f"{x['function']}={x['verdict']}" for x in measured.results if x["verdict"] != "legal"), flush=True)


for cpu in ("sm_60", "sm_70", "sm_90"):
    run(cpu, "nvptx64-nvidia-cuda", PTX, (0, 1, 3), "--lower=ptx", f"--mcpu={cpu}", "--mattr=+ptx78")
run("SPIR-V", "spirv64-unknown-unknown", SPIRV, (1, 3), "--lower=spirv")
