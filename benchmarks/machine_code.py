"""Checks the optimizer's matrix down to machine code, beside the same functions in IR."""

import tempfile
from collections import Counter
from pathlib import Path
from statistics import median

from matrix import FUNCTIONS, TRIPLE, targets
from measure import LEGALITY, measure, summary

OPTIONS = "--jobs=1", "--json", "--no-needs", "--timeout=10"

with tempfile.TemporaryDirectory() as folder:
    file, pairs, megabytes = Path(folder, "matrix.ll"), [], 0
    file.write_text(TRIPLE + "".join(FUNCTIONS.values()))
    for passes, *machine in targets():
        strategy = f"--opt-arg=-amdgpu-atomic-optimizer-strategy={'DPP' if 'dpp' in passes else 'Iterative'}"
        in_ir = measure(*LEGALITY, "check", file, passes, *machine, *OPTIONS, every=1)
        lowered = measure(*LEGALITY, "check", file, "--lower=amdgcn", strategy, *machine, *OPTIONS, every=1)
        print(*machine, strategy.rpartition("=")[2], summary(lowered.results), flush=True)
        for each in (x for x in lowered.results if x["verdict"] in ("unknown", "unsupported")):
            print(f"  {each['function']}: {each['reason'][:200]}", flush=True)
        pairs += zip(in_ir.results, lowered.results)
        megabytes = max(megabytes, lowered.worker_mb)

print(summary([lowered for _, lowered in pairs]))
ratio = median(lowered["seconds"] / in_ir["seconds"] for in_ir, lowered in pairs)
print(f"a median of {ratio:.1f} times the check in IR, and {megabytes:.0f} MB")
for kind, count in Counter((a["function"].split(".")[0], a["verdict"], b["verdict"]) for a, b in pairs).items():
    if kind[1] != kind[2]:
        print("{:4} {}: {} in IR, {} in machine code".format(count, *kind))
