"""Checks one-edit mutants of llc's AMDGPU assembly, and judges each verdict by running the mutant.

Each mutant is a line of JSON in the log, and a second run goes on where the first stopped.
"""

import argparse
import json
import random
import re
import subprocess
from collections import Counter
from functools import cache
from itertools import chain, product
from pathlib import Path

from isa_emulator import ARCHITECTURES, EmulatedWave, Unreached, assemble, load
from isa_judge import HINTS, Inputs, Source, fault, samples
from isa_wave import Wave, register
from matrix import FUNCTIONS, TRIPLE

import legality

TARGETS = {("gfx1100", 32): 4, ("gfx1201", 32): 3, ("gfx906", 64): 2, ("gfx1030", 32): 0.5, ("gfx1201", 64): 0.5}
STRATEGIES = {"DPP": 5, "Iterative": 4, "None": 1}
ORIGINALS = 250  # each costs a check of its own
SIBLINGS = [
    group.split()
    for group in (
        "add sub subrev", "addc subb", "and or xor xnor and_not1 andn2 or_not1 orn2", "min max", "u32 i32", "u64 i64",
        "eq ne lt le gt ge", "lo hi", "lshl lshr", "bcnt0 bcnt1", "mov not brev bfrev", "ubyte0 ubyte1", "cmp cmpx",
        "permlane16 permlanex16", "mul add", "add xor or swap",
    )
]  # fmt: skip
BRANCHES = ["s_branch", *(f"s_cbranch_{x}" for x in ("execz", "execnz", "scc0", "scc1", "vccz", "vccnz"))]
CONTROLS = [f"row_{x}:{n}" for x in ("shr", "shl", "ror", "xmask", "share") for n in (1, 2, 3, 4, 8)]
CONTROLS += ["row_mirror", "row_half_mirror", "row_bcast:15", "row_bcast:31", "wave_shr:1", "wave_shl:1", "wave_ror:1"]
CONTROLS += ["quad_perm:[0,1,2,3]", "quad_perm:[1,0,3,2]", "quad_perm:[0,0,1,2]"]
REGISTER = r"\b(?:[sv]\d+\b|[sv]\[\d+:\d+\]|(?:vcc|exec)(?:_lo|_hi)?\b)"
CONSTANT = r"(?<=, )-?(?:0x[0-9a-f]+|\d+)\b|(?<=offset:)\d+"
KINDS = {"opcode": 5, "operand": 5, "constant": 3, "dpp": 3, "swap operands": 2, "delete": 2, "duplicate": 1}
KINDS |= {"swap": 2, "wait": 1, "returning": 1, "branch": 1.5}


def pick(rng: random.Random, weights: dict):
    return rng.choices(list(weights), list(weights.values()))[0]


def drawn(seed: int) -> tuple[str, str, int, str]:
    """A function, a processor, a wave size and a scan strategy."""
    rng = random.Random(f"original {seed}")
    name = rng.choice(list(FUNCTIONS))
    # Merged FP sums are illegal before any edit, so these serve as plain CAS loops.
    return name, *pick(rng, TARGETS), "None" if name.startswith(("fadd", "fsub")) else pick(rng, STRATEGIES)


def replaced(line: str, pattern: str, choices) -> list[str]:
    return [line[: x.start()] + str(new) + line[x.end() :] for x in re.finditer(pattern, line) for new in choices(x[0])]


def rewrites(kind: str, line: str, lines: list[str]) -> list[str]:
    """What one edit of this kind can turn a line into. Many will not assemble."""
    if kind == "opcode":
        words = [(rf"(?<=_)(?:{'|'.join(group[::-1])})(?=[_ ])(?=\w* )(?<!exec_..)", group) for group in SIBLINGS]
        return [new for pattern, group in words for new in replaced(line, pattern, lambda _, group=group: group)]
    if kind == "operand":
        seen = sorted(set(re.findall(REGISTER, " ".join(lines))))
        return replaced(line, REGISTER, lambda old: [x for x in seen if register(x)[2] == register(old)[2]])
    if kind == "constant":
        return replaced(line, CONSTANT, lambda old: [0, 1, -1, *(int(old, 0) + step for step in (-1, 1, 4, 16, 32))])
    if kind == "dpp" and "row_mask" in line:
        bound = line.replace(" bound_ctrl:1", "") if "bound_ctrl" in line else line + " bound_ctrl:1"
        masks = replaced(line, r"(?<=_mask:)\w+", lambda old: [hex(int(old, 0) ^ 1 << i) for i in range(4)])
        return replaced(line, r"\S+(?= row_mask)", lambda _: CONTROLS) + masks * 3 + [bound] * 8 + [line + " fi:1"]
    if kind == "swap operands":
        return replaced(line, r"(?<=, )[^ ,]+, [^ ,]+", lambda old: [", ".join(old.split(", ")[::-1])])
    if kind == "wait" and re.search("vmcnt|loadcnt", line):
        return ["", line.replace("vmcnt(0)", "vmcnt(1)").replace("loadcnt 0x0", "loadcnt 0x1")]
    if kind == "returning" and "atomic" in line:
        silent = re.sub(r" \S+,(.*) (?:glc|th:TH_ATOMIC_RETURN)", r"\1", line)
        return [silent, silent, line.replace("SCOPE_SYS", "SCOPE_DEV")]
    if kind == "branch" and "branch" in line:
        labels = [x[:-1] for x in lines if x.endswith(":")]
        return replaced(line, r"^\w+", lambda _: BRANCHES) + replaced(line, r"\.L\w+", lambda _: labels)
    return [""] if kind == "delete" else []


def mutate(rng: random.Random, kind: str, lines: list[str], target: tuple[str, int]) -> list[str] | None:
    places = [i for i, line in enumerate(lines) if not line.endswith(":")]
    if kind in ("duplicate", "swap"):
        i = rng.choice(places[:-1])
        changed = [lines[i], lines[i], lines[i + 1]] if kind == "duplicate" else [lines[i + 1], lines[i]]
        return lines[:i] + changed + lines[i + 2 :] if lines[i] != lines[i + 1] else None
    edits = [(i, new) for i in places for new in rewrites(kind, lines[i], lines) if new != lines[i]]
    edits = rng.sample(edits, min(len(edits), 20))
    valid = assemble([new for _, new in edits if new], *target)
    return next((lines[:i] + [new] * bool(new) + lines[i + 1 :] for i, new in edits if not new or new in valid), None)


@cache
def compiled(name: str, cpu: str, size: int, strategy: str) -> tuple[str, list[str], str]:
    """The text before the function's code, its lines without comments and hints, and the text after."""
    command = ["llc-22", f"-mcpu={cpu}", f"-amdgpu-atomic-optimizer-strategy={strategy}"]
    text = subprocess.check_output(command, input=source_text(name, size), text=True)
    head, body, tail = re.fullmatch(rf"(.*?\n{name}:[^\n]*\n)(.*?)(\.Lfunc_end.*)", text, re.DOTALL).groups()
    lines = [line.split(";")[0].strip() for line in body.splitlines()]
    return head, [line for line in lines if line and not line.startswith(HINTS)], tail


def source_text(name: str, size: int) -> str:
    return TRIPLE + FUNCTIONS[name].replace(") {", f') "target-features"="+wavefrontsize{size}" {{')


def listing(key: tuple, lines: list[str]) -> str:
    head, _, tail = compiled(*key)
    return head + "".join("\t" * (not line.endswith(":")) + line + "\n" for line in lines) + tail


def check(key: tuple, lines: list[str]):
    return legality.check(source_text(key[0], key[2]), listing(key, lines), timeout=2, needs=False, jobs=1).results[0]


def suggested(example) -> list[Inputs]:
    """A counterexample's inputs. Its junk and its schedule are in the reader's terms, so a few of each are tried."""
    scenario = example.scenario
    memory = scenario.memory["p"].bits or 0 if "p" in scenario.memory else 0
    values = [each.bits or 0 for each in scenario.arguments.get("v", ())] or [0] * len(scenario.lanes)
    schedules = [{}, {other.before: other.writes for other in scenario.others}]
    choices = product(schedules, (None, 1, 2, 3, 4), (False, True))
    return [Inputs(memory, dict(zip(scenario.lanes, values)), junk, late, False, x) for x, junk, late in choices]


def judge(wave: Wave, name: str, lines: list[str], count: int, example=None) -> str:
    source = Source.named(name)
    if isinstance(wave, EmulatedWave):
        wave.encodings |= assemble([line for line in lines if not line.endswith(":")], wave.cpu, wave.size)
    inputs = chain(suggested(example) if example else (), samples(source, wave.size, count))
    try:
        return next(filter(None, (fault(wave, source, lines, each) for each in inputs)), "none")
    except Unreached:
        return "unreached"


@cache
def original(key: tuple) -> tuple[str, str]:
    lines = compiled(*key)[1]
    return str(check(key, lines).verdict), judge(Wave(*key[1:3]), key[0], lines, 8)


def trial(seed: int, emulated: dict, keep: Path | None) -> dict:
    rng = random.Random(seed)
    kind, lines = pick(rng, KINDS), None
    while not lines:
        key = drawn(rng.randrange(ORIGINALS))
        name, target = key[0], key[1:3]
        lines = mutate(rng, kind, compiled(*key)[1], target)
        lines = lines if lines and original(key)[0] == "legal" else None
    result, before = check(key, lines), compiled(*key)[1]
    at = next((i for i, (old, new) in enumerate(zip(before, lines)) if old != new), len(lines) - 1)
    record = {"seed": seed, "of": key, "kind": kind, "was": before[at : at + 2], "is": lines[at : at + 2]}
    record |= {"verdict": str(result.verdict), "reason": result.reason, "original": original(key)[1]}
    count = 200 if record["verdict"] in ("legal", "illegal") else 48
    record["fault"] = judge(Wave(*target), name, lines, count, result.counterexample)
    if target in emulated:
        record["emulated"] = judge(emulated[target], name, lines, 16, result.counterexample)
    if keep and is_suspect(record):
        keep.mkdir(exist_ok=True)
        (keep / f"{seed}.ll").write_text(source_text(name, target[1]))
        (keep / f"{seed}.s").write_text(listing(key, lines))
    return record


def is_suspect(record: dict) -> bool:
    faults = {record["fault"], record.get("emulated", "unreached")} - {"unreached"}
    wrong = {"legal": faults != {"none"}, "illegal": "none" in faults, "weakened": "none" in faults}
    return wrong.get(record["verdict"], False) or record["original"] != "none"


def summarise(records: list[dict]) -> None:
    for field in ("fault", "emulated"):
        print("the interpreter finds:" if field == "fault" else "with the emulator's ALU:")
        for verdict in sorted({x["verdict"] for x in records}):
            counts = Counter(x[field] for x in records if x["verdict"] == verdict and field in x)
            print(f"  {counts.total():4} {verdict}:", dict(counts.most_common()))
    print(dict(Counter(f"{x['of'][1]} wave{x['of'][2]}" for x in records)), dict(Counter(x["kind"] for x in records)))
    for record in filter(is_suspect, records):
        print("suspect:", json.dumps(record))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--tinygrad", type=Path, help="a checkout, whose emulator judges gfx11 and gfx12 again")
    parser.add_argument("--keep", type=Path, help="a folder for the mutants whose verdict is in doubt")
    options = parser.parse_args()
    targets = TARGETS.keys() & ARCHITECTURES.keys() if options.tinygrad else ()
    emulated = {target: EmulatedWave(load(options.tinygrad), *target) for target in targets}
    with options.log.open("a+") as log:
        log.seek(0)
        records = [json.loads(line) for line in log]
        for seed in range(len(records), options.count):
            records.append(trial(seed, emulated, options.keep))
            print(json.dumps(records[-1]), file=log, flush=True)
    summarise(records)


if __name__ == "__main__":
    main()
