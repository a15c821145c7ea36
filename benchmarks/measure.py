"""Runs a command as a whole process, for its time and its memory."""

import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).parent.parent
LEGALITY = (sys.executable, "-m", "legality")


@dataclass(frozen=True)
class Measured:
    seconds: float
    output: str
    total_mb: float
    """The peak of the whole process tree."""
    worker_mb: float
    """The peak of any one process, with its solvers."""
    cut_off: bool

    @property
    def results(self) -> list[dict]:
        return json.loads(self.output)["results"]


def _megabytes(processes: list[psutil.Process]) -> float:
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 1e6


def measure(*command: object, cut_off: float = float("inf"), every: float = 0.1) -> Measured:
    with tempfile.TemporaryFile("w+") as output:
        started, total, worker = time.perf_counter(), 0.0, 0.0
        process = psutil.Popen([str(word) for word in command], stdout=output)
        while time.perf_counter() - started < cut_off:
            with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
                process.wait(every)
                break
            with suppress(psutil.Error):
                total = max(total, _megabytes([process, *process.children(recursive=True)]))
                families = [[child, *child.children(recursive=True)] for child in process.children()]
                worker = max(worker, _megabytes([process]), *map(_megabytes, families))
        seconds = time.perf_counter() - started
        if was_cut_off := seconds >= cut_off:
            process.kill()
            process.wait()
        output.seek(0)
        return Measured(seconds, output.read(), total, worker, was_cut_off)


def median_run(*command: object, runs: int = 5) -> Measured:
    return sorted((measure(*command, every=0.02) for _ in range(runs)), key=lambda run: run.seconds)[runs // 2]


def summary(results: list[dict]) -> str:
    changed = [result for result in results if result["changed"]]
    seconds, verdicts = sorted(result["seconds"] for result in changed), Counter(x["verdict"] for x in changed)
    decided = 1 - (verdicts["unknown"] + verdicts["unsupported"]) / len(changed)
    tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    times = f"median {seconds[len(seconds) // 2]:.2f} s, most {seconds[-1]:.1f} s"
    return f"{len(changed)} changed: {tally}; {decided:.1%} decided; {times}"


def one_rmw(
    name: str,
    operation: str,
    type: str,
    *,
    pointer: str,
    uniform: bool = False,
    used: bool = True,
    rest: str = "monotonic",
) -> str:
    """`pointer` is the type of the address, with its attributes."""
    return f"""
define {type if used else "void"} @{name}({pointer} %p, {type} {"inreg" * uniform} %v) {{
  %old = atomicrmw {operation} {pointer.removesuffix(" inreg")} %p, {type} %v {rest}
  ret {f"{type} %old" if used else "void"}
}}
"""
