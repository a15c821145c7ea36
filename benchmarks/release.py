"""Runs the same jobs on this checkout and on an earlier one, and compares their verdicts and their CPU time."""

import argparse
import json
import resource
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from matrix import FUNCTIONS, TRIPLE, targets
from measure import LEGALITY, ROOT, one_rmw

Command = tuple[object, ...]


def commands(job: str, folder: Path) -> Iterator[Command]:
    file = folder / f"{job.replace('/', '-')}.ll"
    if job == "example":
        yield from [("check", ROOT / "examples/count.ll", ROOT / "examples/count-optimized.ll")] * 10
    elif job == "matrix":
        file.write_text(TRIPLE + "".join(FUNCTIONS.values()))
        yield from (("check", file, *target) for target in targets())
    elif job == "bf16":
        body = one_rmw("f", "fadd", "bfloat", pointer="ptr addrspace(1)")
        file.write_text(f'target triple = "nvptx64-nvidia-cuda"\n{body}')
        yield "check", file, "--lower=ptx", "--mcpu=sm_70"
    elif job == "function":
        functions = (one_rmw(f"f{n}", "add", "i32", pointer="ptr addrspace(1) inreg") for n in range(2000))
        file.write_text(TRIPLE + "".join(functions))
        yield "check", file, "--passes=amdgpu-atomic-optimizer", "--mcpu=gfx1201", "--function=f7"
    else:
        yield "sweep", Path(job).resolve()


def run(checkout: Path, command: Command) -> tuple[float, list[dict]]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    words = [*LEGALITY, *map(str, command), "--jobs=1", "--json"]
    words += ["--no-machine-code"] * (command[0] == "sweep" and checkout == ROOT)
    output = subprocess.run(words, cwd=checkout, stdout=subprocess.PIPE, check=False).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, json.loads(output)["results"]


def compare(job: str, earlier: Path, folder: Path) -> None:
    seconds, changes, total = Counter(), Counter(), 0
    for command in commands(job, folder):
        verdicts = []
        for checkout in (earlier, ROOT):
            spent, results = run(checkout, command)
            seconds[checkout] += spent
            verdicts.append({(x.get("command"), x["function"]): x for x in results})
        for key in verdicts[0].keys() & verdicts[1].keys():
            old, new = (each[key] for each in verdicts)
            total += 1
            if old["verdict"] != new["verdict"]:
                changes[old["verdict"], new["verdict"]] += 1
                print(f"  {old['verdict']} -> {new['verdict']}: {key[0] or key[1]}: {new['reason']}")
    old, new = seconds[earlier], seconds[ROOT]
    summary = "".join(f", {count} from {a} to {b}" for (a, b), count in changes.items())
    print(f"{job}: {old:.1f} s, now {new:.1f} s: {new / old:.2f} times; {total} verdicts{summary}", flush=True)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("earlier", type=Path, help="a checkout of the release to compare with")
parser.add_argument("jobs", nargs="+", help="example, matrix, bf16, function, or a folder of lit tests")
arguments = parser.parse_args()
with tempfile.TemporaryDirectory() as scratch:
    for name in arguments.jobs:
        compare(name, arguments.earlier.resolve(), Path(scratch))
