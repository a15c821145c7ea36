"""Times whole processes: each kernel through `default<O2>`, many branches round one RMW, and CUDA helpers."""

import argparse
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median

from measure import LEGALITY, ROOT, measure

TRIPLE = 'target triple = "amdgcn-amd-amdhsa"\n'


def kernels(folder):
    runs, flags = [], "--offload-device-only --offload-arch=gfx1201 -nogpulib -nogpuinc -O2 -S -emit-llvm"
    for path in sorted((ROOT / "benchmarks/kernels").glob("*.hip")):
        file = folder / f"{path.stem}.ll"
        subprocess.run(["clang-22", *flags.split(), "-Xclang", "-disable-llvm-passes", path, "-o", file], check=True)
        runs.append(measure(*LEGALITY, "check", file, "--passes=default<O2>", "--json", "--jobs=1", "--timeout=10"))
    verdicts = Counter(each["verdict"] for run in runs for each in run.results)
    seconds, most = [run.seconds for run in runs], max(run.total_mb for run in runs)
    print(f"default<O2>: {dict(verdicts)}; median {median(seconds):.1f} s, most {max(seconds):.1f} s and {most:.0f} MB")


def with_branches(count, uniform):
    """Half of them before the RMW, and half after it."""
    lines = [f"define i32 @f(ptr addrspace(1) inreg %p, i32 %v0, i32 {'inreg' * uniform} %c) {{", "br label %b0"]
    for n in range(count):
        step = f"atomicrmw add ptr addrspace(1) %p, i32 %v{n} monotonic" if n == count // 2 else f"add i32 %v{n}, 0"
        lines += [f"b{n}:", f"%x{n} = {step}", f"%c{n} = icmp ult i32 %c, {n + 1}"]
        lines += [f"br i1 %c{n}, label %t{n}, label %j{n}", f"t{n}:", f"%y{n} = xor i32 %x{n}, {n}", f"br label %j{n}"]
        lines += [f"j{n}:", f"%v{n + 1} = phi i32 [ %x{n}, %b{n} ], [ %y{n}, %t{n} ]", f"br label %b{n + 1}"]
    return TRIPLE + "\n".join([*lines, f"b{count}:", f"ret i32 %v{count}", "}\n"])


def branches(folder):
    for uniform in (True, False):
        for count in (100, 1000):
            (file := folder / "branches.ll").write_text(with_branches(count, uniform))
            run = measure(*LEGALITY, "check", file, "--passes=amdgpu-atomic-optimizer", "--mcpu=gfx1201", "--json")
            kind, verdict = "uniform" if uniform else "divergent", run.results[0]["verdict"]
            print(f"{count} {kind} branches: {verdict}, {run.seconds:.1f} s, {run.total_mb:.0f} MB")


def helpers(folder):
    source, ptx = ROOT / "examples/helpers.cu", folder / "helpers.ptx"
    for arguments in (
        ["--pair=count=count_by_key", "--signature=uniform ptr, i32"],
        ["--pair=sum=sum_by_warp", "--signature=uniform ptr, i32", "--full-warps"],
        ["--pair=total=total_by_block"],
        ["--spec=fmax f32", "--function=max_by_sign"],
    ):
        whole = measure(*LEGALITY, "check", source, *arguments, "--json", "--save-after", ptx)
        own = measure(*LEGALITY, "check", ptx, *arguments, "--json")
        print(f"{arguments[0]}: {own.results[0]['verdict']}, {own.seconds:.1f} s, and {whole.seconds:.1f} s with nvcc")


JOBS = {job.__name__: job for job in (kernels, branches, helpers)}
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("jobs", nargs="*", default=list(JOBS), help=", ".join(JOBS))
with tempfile.TemporaryDirectory() as scratch:
    for name in parser.parse_args().jobs:
        JOBS[name](Path(scratch))
