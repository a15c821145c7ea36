"""Times the main job, then legality beside the direct encoding from 2 to 64 lanes. Draws the plot."""

import sys
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
from measure import LEGALITY, ROOT, measure, median_run, one_rmw

CUT_OFF, LANES = 30, (2, 4, 8, 16, 32, 64)
PROBLEMS = {
    "fadd": ("Refute m + v * n", "float", True, "illegal", "sat"),
    "umax": ("Prove a scan of umax", "i32", False, "legal", "unsat"),
}

floor = median_run(sys.executable, "-c", "import numpy")
main = median_run(
    *LEGALITY, "check", ROOT / "proofs/real/count.ll", "--passes=amdgpu-atomic-optimizer", "--mcpu=gfx1201"
)
print(
    f"main job: {main.seconds:.2f} s, {main.total_mb:.0f} MB; {main.seconds / floor.seconds:.1f} times `import numpy`"
)

figure, panels = plt.subplots(1, 2, figsize=(9, 3.4), sharey=True, layout="constrained")
for panel, (operation, (title, type, uniform, verdict, status)) in zip(panels, PROBLEMS.items()):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "one.ll")
        function = one_rmw("f", operation, type, pointer="ptr addrspace(1) inreg", uniform=uniform, used=not uniform)
        file.write_text('target triple = "amdgcn-amd-amdhsa"\n' + function)
        check = (
            *LEGALITY,
            "check",
            file,
            "--passes=amdgpu-atomic-optimizer<strategy=dpp>",
            "--mcpu=gfx906",
            "--json",
            "--no-needs",
        )
        ours = {lanes: median_run(*check, f"--lanes={lanes}", runs=3) for lanes in LANES}
        every_mask = median_run(*check)
    assert all(run.results[0]["verdict"] == verdict for run in (*ours.values(), every_mask))
    series = {"legality": {lanes: run.seconds for lanes, run in ours.items()}}
    for solver in ("z3", "bitwuzla"):
        series[solver] = {}
        for lanes in LANES:
            run = measure(sys.executable, ROOT / "benchmarks/direct.py", operation, lanes, solver, cut_off=CUT_OFF)
            assert run.cut_off or run.output.strip() == status
            series[solver][lanes] = min(run.seconds, CUT_OFF)
            if run.cut_off and operation == "umax":  # a wider proof only takes longer
                break
    print(f"{title}; every mask of 64 lanes: {every_mask.seconds:.2f} s")
    for name, seconds in series.items():
        print(
            f"  {name:9}",
            *(f"{lanes}: {'over ' * (x >= CUT_OFF)}{x:.2f}" for lanes, x in seconds.items()),
            sep="  ",
            flush=True,
        )
        panel.loglog(seconds.keys(), seconds.values(), "o-", label=name if name == "legality" else f"direct, {name}")
    if operation == "fadd":
        for part, seconds in (("the process", ours[64].seconds), ("deciding", ours[64].results[0]["seconds"])):
            print(f"  at 64 lanes, direct z3 over {part} ({seconds:.2f} s): {series['z3'][64] / seconds:.0f}")
    else:
        print(f"  direct z3 at 16 lanes over legality at 64: {series['z3'].get(16, CUT_OFF) / every_mask.seconds:.0f}")
    panel.axhline(CUT_OFF, color="gray", linestyle=":")
    panel.set(title=title, xlabel="lanes")
    panel.set_xticks(LANES, map(str, LANES))
    panel.minorticks_off()
panels[0].set(ylabel=f"seconds (cut off at {CUT_OFF})")
panels[1].legend(loc="lower right")
figure.savefig(ROOT / "docs/images/widths.png", dpi=100)
