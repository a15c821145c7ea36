"""Holds the engine's verdict on a pair against concrete runs."""

import traceback
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import NamedTuple

from soundness.interpreter import Fault, Input, Other, Program, choosers, store
from soundness.serial import Source, TooHard

from legality.decide.pipeline import decide
from legality.errors import InputError
from legality.program import Function
from legality.spec.options import Options

SAMPLED, EXHAUSTED = "legal, and so in sampled runs", "legal, and so in every run"
CONFIRMED, EMPTY = "illegal, and confirmed", "refused, and no input is admitted"
FAULTS = ("WRONG legal", "WRONG illegal", "WRONG refusal", "CRASH")


@dataclass(frozen=True)
class Trial:
    name: str
    text: str
    """The pair as a file, to show."""
    source: Function
    target: Function
    options: Options
    inputs: Callable[[], Iterable[Input]]
    admits: Callable[[Input], bool]
    """The preconditions, in Python."""
    choices: int
    """How many ways to choose and to interleave are tried on each input."""
    is_exhaustive: bool = False
    is_orderless: bool = False


class Finding(NamedTuple):
    kind: str
    detail: str = ""


def _offset(location):
    if "@" in location:  # a lane's private memory, which the interpreter lacks
        raise TooHard
    return int(location[1:] or 0)


def _as_input(scenario):
    memory = 0
    for location, datum in scenario.memory.items():
        memory = store(memory, _offset(location), datum.width, datum.bits)
    arguments = {name: tuple(datum.bits for datum in data) for name, data in scenario.arguments.items()}
    others = tuple(Other(_offset(each.location), each.width, each.writes) for each in scenario.others)
    return Input(scenario.lanes, memory, arguments, others)


def _first_fault(trial, runs, guesses=True):
    """`runs` gives inputs, each with its ways to choose."""
    source = Source(trial.source, trial.options.allow, trial.is_orderless)
    target = Program(trial.target, guesses)
    for input, ways in runs:
        outcomes = set()
        for choose in () if source.is_left_out(input) else ways:
            try:
                outcome = target.run(input, choose)
            except Fault as fault:
                return f"{fault} on {input}"
            if outcome not in outcomes and not source.explains(input, outcome):
                return f"{outcome} on {input}"
            outcomes.add(outcome)
    return None


def _confirm(trial, counterexample):
    input = _as_input(counterexample.scenario)
    garbage = (0, *dict.fromkeys(counterexample.scenario.choices.values()), -1)
    if trial.admits(input) and _first_fault(trial, [(input, choosers(20 if len(input.lanes) > 4 else 400, garbage))]):
        return Finding(CONFIRMED)
    return Finding("WRONG illegal", f"{counterexample.reason}: {input} {counterexample.target}")


def judge(trial):
    try:
        result = decide(trial.source, trial.target, trial.options)
    except InputError as error:
        is_empty = all(map(Source(trial.source, trial.options.allow).is_left_out, trial.inputs()))
        return Finding(EMPTY) if is_empty else Finding("WRONG refusal", error.cause)
    except Exception:
        return Finding("CRASH", traceback.format_exc())
    try:
        if result.verdict == "illegal":
            return _confirm(trial, result.counterexample)
        if result.verdict == "unsupported":
            return Finding("unsupported", result.reason)
        cut_short = []
        runs = ((x, choosers(trial.choices, on_overflow=partial(cut_short.append, x))) for x in trial.inputs())
        # `weakened` may be about just that: the target trusts a plain load.
        fault = _first_fault(trial, runs, guesses=result.verdict != "weakened")
    except TooHard:
        return Finding(f"{result.verdict}, and too hard to check")
    is_only_a_litmus_test = result.verdict == "weakened" and not result.evidence
    if result.verdict == "unknown" or is_only_a_litmus_test:
        return Finding(f"unknown, and {'a' if fault else 'no'} run differs", f"{result.reason}; {fault}")
    if fault:
        return Finding("WRONG legal", fault)
    return Finding(EXHAUSTED if trial.is_exhaustive and not cut_short else SAMPLED)


def tally(trials):
    """Counts the findings by kind, and shows each trial on which the two sides do not agree."""
    kinds = Counter()
    for trial in trials:
        kind, detail = judge(trial)
        kinds[kind] += 1
        if kind not in (SAMPLED, EXHAUSTED, CONFIRMED, EMPTY):
            options = trial.options
            arguments = chain((f"--assume '{x}'" for x in options.assume), (f"--allow {x}" for x in options.allow))
            print(f"; {kind}: {trial.name}\n; {detail}\n; ARGS: {' '.join(arguments)}\n{trial.text}", flush=True)
    return kinds


def report(trials):
    """Prints the tally, and says whether any verdict was wrong."""
    kinds = tally(trials)
    for kind, number in [*sorted(kinds.items()), ("in all", kinds.total())]:
        print(f"{number:6}  {kind}")
    return any(kinds[kind] for kind in FAULTS)
