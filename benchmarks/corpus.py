"""Sweeps LLVM lit tests, checks each of their functions against itself, and sees how cost grows with a module."""

import argparse
import tempfile
from pathlib import Path

from measure import LEGALITY, measure, one_rmw, summary

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("paths", nargs="+", type=Path, help="folders of lit tests")
paths = parser.parse_args().paths

sweep = measure(*LEGALITY, "sweep", *paths, "--jobs=2", "--json")
print(f"sweep: {sweep.seconds:.0f} s, {sweep.worker_mb:.0f} MB a worker\n  {summary(sweep.results)}", flush=True)
for result in sweep.results:
    if result["verdict"] in ("unknown", "unsupported"):
        print(f"  {result['verdict']}: {result['command']}")

files = [file for path in paths for file in sorted(path.glob("*.ll"))]
runs = [measure(*LEGALITY, "check", file, file, "--no-identity", "--jobs=2", "--json") for file in files]
verdicts = [result["verdict"] for run in runs for result in run.results]
print(f"against themselves: {verdicts.count('legal')} of {len(verdicts)} legal")

seconds = {}
with tempfile.TemporaryDirectory() as folder:
    for size in (100, 1000):
        file = Path(folder, "module.ll")
        functions = (
            one_rmw(f"f{n}", "add", "i32", pointer="ptr addrspace(1) inreg", uniform=n % 2 == 0) for n in range(size)
        )
        file.write_text('target triple = "amdgcn-amd-amdhsa"\n' + "".join(functions))
        run = measure(
            *LEGALITY, "check", file, "--passes=amdgpu-atomic-optimizer", "--mcpu=gfx1201", "--jobs=2", "--json"
        )
        assert [result["verdict"] for result in run.results] == ["legal"] * size
        seconds[size] = run.seconds
print(f"100 functions: {seconds[100]:.1f} s; 1,000: {seconds[1000]:.1f} s; ratio {seconds[1000] / seconds[100]:.1f}")
