"""How often, and how far, one wave's merged f32 add falls outside the serial set on everyday data.

The merged values are those of the AMDGPU optimizer's uniform path and iterative scan. Prints a Markdown table.
"""

import argparse
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import legality

WORKLOADS = {
    "one value in (0, 1)": lambda rng, lanes: np.full(lanes, rng.random()),
    "each in (0, 1)": lambda rng, lanes: rng.random(lanes),
    "each standard normal": lambda rng, lanes: rng.standard_normal(lanes),
}
TOTALS = (0, 10, 100, 1_000, 10_000, 100_000, 1_000_000)


@dataclass(frozen=True)
class Wave:
    is_serial: bool | None
    """Whether some order leaves the merged value in memory. None where the search ran out."""
    is_serial_with_results: bool | None
    """Whether one order also gives each lane its returned value."""
    ulps: int | None
    """From the nearest serial value, where all of those are known."""
    merged_error: float
    ascending_error: float
    """This and `merged_error` are distances from the exact sum, in ulps."""


def merge(memory, operands):
    """The value that each lane gets back, and last the value left in memory."""
    if len(set(operands)) == 1:
        sums = operands[0] * np.arange(1, len(operands) + 1, dtype=np.float32)
    else:
        sums = np.add.accumulate(operands)
    return [memory, *(memory + sums)]


def position(value):
    """A float's place among all floats, so that neighbours differ by one."""
    return int(np.sign(value)) * int(np.abs(value).view(np.int32))


def judge(memory, operands):
    *returned, final = merge(memory, operands)
    serial = legality.outcomes("fadd", "f32", memory, operands)
    is_serial = serial.contains(final)
    ulps = None
    if is_serial is False and serial.complete:
        ulps = min(abs(position(final) - position(value)) for value in serial)
    exact = math.fsum([memory, *operands])
    ulp = float(np.spacing(np.float32(abs(exact))))
    ascending = np.add.accumulate([memory, *operands])[-1]
    errors = (abs(float(value) - exact) / ulp for value in (final, ascending))
    return Wave(is_serial, serial.contains(final, returned), ulps, *errors)


def run(workload, total, lanes, count, seed):
    rng = np.random.default_rng([seed, list(WORKLOADS).index(workload), total])
    draw = WORKLOADS[workload]
    return [judge(np.float32(total * rng.uniform(1, 2)), draw(rng, lanes).astype(np.float32)) for _ in range(count)]


def percent(waves, field, answer):
    return 100 * sum(getattr(wave, field) is answer for wave in waves) / len(waves)


def distances(waves):
    return [wave.ulps for wave in waves if wave.ulps is not None]


def print_table(results):
    print("| Operands | Total | Outside | Unknown | Ulps: median, most, waves measured ", end="")
    print("| Outside, with results | Unknown | Mean error: merged, ascending |\n" + "|---" * 8 + "|")
    for (workload, total), waves in results.items():
        ulps = distances(waves)
        memory, results = (
            [f"{percent(waves, field, answer):.0f}%" for answer in (False, None)]
            for field in ("is_serial", "is_serial_with_results")
        )
        far = f"{np.median(ulps):g}, {max(ulps)}, {len(ulps)}" if ulps else "-"
        merged, ascending = np.mean([(wave.merged_error, wave.ascending_error) for wave in waves], axis=0)
        cells = [workload, f"{total:,}", *memory, far, *results, f"{merged:.2f}, {ascending:.2f}"]
        print("| " + " | ".join(cells) + " |")


def plot(results, lanes, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.2), layout="constrained")
    often, far = figure.subplots(1, 2)
    places = np.arange(len(TOTALS))
    for index, workload in enumerate(WORKLOADS):
        rows, colour = [results[workload, total] for total in TOTALS], f"C{index}"
        outside, unknown = (np.array([percent(row, "is_serial", answer) for row in rows]) for answer in (False, None))
        at = places + (index - 1) * 0.27
        often.bar(at, outside, 0.25, color=colour, label=workload)
        often.bar(at, unknown, 0.25, bottom=outside, color=colour, alpha=0.3)
        for place, ulps in zip(at, map(distances, rows)):
            if ulps:
                far.plot([place, place], [min(ulps), max(ulps)], color=colour)
                far.plot(place, np.median(ulps), "o", color=colour)
    often.set(title="Outside the serial set (pale: unknown)", ylabel="% of waves", ylim=(0, 100))
    far.set(title="How far outside (median, range)", ylabel="ulps", ylim=(0, None))
    far.yaxis.get_major_locator().set_params(integer=True)
    for axes in (often, far):
        axes.set_xticks(places, [f"$10^{round(math.log10(total))}$" if total else "0" for total in TOTALS])
        axes.set(xlabel="total already in memory", xlim=(-0.6, len(TOTALS) - 0.4))
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=3, frameon=False, title=f"operands of the {lanes} lanes")
    figure.savefig(path, dpi=100)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--waves", type=int, default=500, help="for each workload and total")
    parser.add_argument("--lanes", type=int, default=32)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--plot", type=Path, help="draw the results in this file; needs matplotlib")
    args = parser.parse_args()
    cases = [(workload, total) for workload in WORKLOADS for total in TOTALS]
    results = {case: run(*case, args.lanes, args.waves, args.seed) for case in cases}
    print_table(results)
    if args.plot:
        plot(results, args.lanes, args.plot)


if __name__ == "__main__":
    main()
