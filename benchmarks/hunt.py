"""Runs generated kernels through -O3 to AMDGPU machine code and to PTX, and groups the alarms by their reasons."""

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from small_kernels import module

import legality
from legality import toolchain

BATCH = 20
AMDGPU = ("gfx900", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1201")
BACK_ENDS = {"sdag": ("amdgcn", AMDGPU), "gisel": ("amdgcn", AMDGPU), "ptx": ("nvptx", ("sm_70", "sm_90"))}


def processor(seed: int, back_end: str) -> str:
    names = BACK_ENDS[back_end][1]
    return names[seed // BATCH % len(names)]


def compiled(seeds: list[int], back_end: str) -> tuple[str, str]:
    source, target = module(seeds, BACK_ENDS[back_end][0]), [f"-mcpu={processor(seeds[0], back_end)}"]
    target += ["-mattr=+ptx87"] * (back_end == "ptx")
    optimized = toolchain.find("opt").run(["-O3", *target], source.encode())
    return source, toolchain.find("llc").run(
        ["-O3", *target, *["-global-isel"] * (back_end == "gisel")], optimized
    ).decode()


def results(seeds: list[int], back_end: str, timeout: float) -> Iterator[dict]:
    """A batch that does not compile is halved, down to the kernel that is to blame."""
    try:
        source, target = compiled(seeds, back_end)
    except (toolchain.Crash, toolchain.Rejection) as error:
        if len(seeds) > 1:
            yield from results(seeds[: len(seeds) // 2], back_end, timeout)
            yield from results(seeds[len(seeds) // 2 :], back_end, timeout)
        else:
            yield {"seed": seeds[0], "verdict": "no code", "reason": error.cause.partition("` ")[2], "seconds": 0}
        return
    # llc 22 drops these from every native `atom`, which would hide all else.
    allow = "ordering,volatile" if back_end == "ptx" else ()
    for each in legality.check(source, target, allow=allow, timeout=timeout, needs=False, jobs=1).results:
        yield {"seed": int(each.function[1:]), "verdict": each.verdict, "reason": each.reason, "seconds": each.seconds}


def batch(job: tuple[int, str, float]) -> list[dict]:
    first, back_end, timeout = job
    found = results(list(range(first, first + BATCH)), back_end, timeout)
    return [each | {"back end": back_end, "processor": processor(first, back_end)} for each in found]


def summary(rows: list[dict]) -> None:
    groups = defaultdict(list)
    for back_end in BACK_ENDS:
        print(back_end, dict(Counter(x["verdict"] for x in rows if x["back end"] == back_end).most_common()))
    for row in (x for x in rows if x["verdict"] != "legal"):
        reason = re.sub(r"\(`.*?`\)|\b\d+\b|%\w+", "", " ".join(row["reason"].split()))
        groups[row["verdict"], row["back end"] == "ptx", reason[:110]].append(row)
    for (verdict, _, reason), group in sorted(groups.items()):
        examples = " ".join(f"{x['back end']}:{x['seed']}:{x['processor']}" for x in group[:3])
        print(f"{len(group):5} {verdict}: {reason} | {examples}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path, help="each result is added here, and those that it holds are not run again")
    parser.add_argument("--seeds", type=int, default=10_000)
    parser.add_argument("--timeout", type=float, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--save", metavar="BACK_END:SEED", help="only write that kernel and its code beside the log")
    options = parser.parse_args()
    if options.save:
        back_end, seed = options.save.split(":")[:2]
        for suffix, text in zip((".ll", ".s"), compiled([int(seed)], back_end)):
            options.log.with_name(f"{back_end}-{seed}{suffix}").write_text(text)
        parser.exit()
    rows = list(map(json.loads, options.log.read_text().splitlines())) if options.log.exists() else []
    done = {(row["seed"], row["back end"]) for row in rows}
    jobs = [(x, y, options.timeout) for x in range(0, options.seeds, BATCH) for y in BACK_ENDS if (x, y) not in done]
    with ProcessPoolExecutor(options.jobs) as pool, options.log.open("a") as log:
        for found in pool.map(batch, jobs):
            print(*map(json.dumps, found), sep="\n", file=log, flush=True)
            rows += found
    summary(rows)
