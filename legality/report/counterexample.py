"""A counterexample as labelled rows, which a reviewer can paste into a thread."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from legality.decide.result import Counterexample, Datum, Outcome, Step
from legality.report.values import remark, show
from legality.report.words import count, ranges, some, table

Row = tuple[str, list[str]]

_MOST_LINES = 64
"""A whole wave of distinct operands fits."""
_MOST_OUTCOMES = 12
_MOST_STEPS = 40


def rows(example: Counterexample) -> Iterator[Row]:
    """A row with no lines is to be left out."""
    scenario = example.scenario
    yield "initial memory", [f"{name} = {show(value)}" for name, value in scenario.memory.items()]
    yield "work-items" if _is_launch(example) else "active lanes", _operands(example)
    yield "other inputs", _numbers(scenario.inputs)
    yield "choices", _numbers(scenario.choices)
    yield "schedule", _schedule(example) if _schedule_matters(example) else []
    if example.legal_is_complete:
        yield "legal outcome" + "s" * (len(example.legal) > 1), _legal(example)
    else:
        yield "some legal outcomes", _legal(example)
    yield "the rewrite gives", _target(example)


def _is_launch(example: Counterexample) -> bool:
    return max(example.scenario.lanes, default=0) >= example.scenario.wave_size > 1


def _by_lane(example: Counterexample, texts: Sequence[str]) -> list[tuple[str, str]]:
    """Each distinct text once, after the lanes that have it."""
    lanes = defaultdict(list)
    for lane, text in zip(example.scenario.lanes, texts):
        lanes[text].append(lane)
    noun = "item" if _is_launch(example) else "lane"
    return [(f"{noun}{'s' * (len(group) > 1)} {ranges(group)}", text) for text, group in lanes.items()]


def _operands(example: Counterexample) -> list[str]:
    """Each lane's arguments, and what its RMWs apply where that is not simply an argument."""
    scenario, steps = example.scenario, defaultdict(list)
    for step in example.serial:
        steps[step.lane].append(step)
    texts = []
    for index, lane in enumerate(scenario.lanes):
        arguments = {name: values[index] for name, values in scenario.arguments.items()}
        applied = [
            f"{step.op} {show(step.operand)}" + (f" at {step.location}" if len(scenario.memory) > 1 else "")
            for step in steps[lane]
            if step.operand and step.op not in ("store", "cmpxchg") and step.operand not in arguments.values()
        ]
        texts.append(some([*(f"{name} = {show(value)}" for name, value in arguments.items()), *applied], 16))
    lines = [f"{lanes}: {text}".removesuffix(": ") for lanes, text in _by_lane(example, texts)]
    return _at_most(lines, _MOST_LINES, "line")


def _numbers(values: Mapping[str, int]) -> list[str]:
    lines = [f"{name} = {value if value < 1024 else hex(value)}" for name, value in values.items()]
    return _at_most(lines, _MOST_LINES, "value")


def _schedule_matters(example: Counterexample) -> bool:
    """Not where each wave makes one access: the outcome says it all."""
    size, steps = max(example.scenario.wave_size, 1), example.schedule
    waves = {step.lane // size for step in steps if step.lane is not None}
    return len(steps) > len(waves)


def _schedule(example: Counterexample) -> list[str]:
    noun = "item" if _is_launch(example) else "lane"
    steps = [
        (f"{number}.", "another thread" if step.lane is None else f"{noun} {step.lane}, line {step.line}", _step(step))
        for number, step in enumerate(example.schedule[:_MOST_STEPS], 1)
    ]
    more = len(example.schedule) - len(steps)
    return table(steps) + ([f"... and {count(more, 'more step')}"] if more else [])


def _step(step: Step) -> str:
    if step.op == "store" and step.stored:
        return f"store to {step.location}: {show(step.stored)} replaces {show(step.found)}"
    operand = f" {show(step.operand)}" if step.operand and step.operand != step.stored else ""
    ending = f", leaves {show(step.stored)}" if step.stored else ", and fails" if step.op == "cmpxchg" else ""
    return f"{step.op}{operand} at {step.location}: finds {show(step.found)}{ending}"


def _legal(example: Counterexample) -> list[str]:
    lines, several = [], len(example.legal) > 1
    for number, outcome in enumerate(example.legal[:_MOST_OUTCOMES]):
        first, *rest = _outcome(example, outcome, ()) or ["it returns"]
        lines += [f"{'or ' if number else '   ' * several}{first}", *(f"{'   ' * several}{line}" for line in rest)]
    if (more := len(example.legal) - _MOST_OUTCOMES) > 0:
        lines.append(f"... and {more} more, which --json lists")
    return lines


def _target(example: Counterexample) -> list[str]:
    if not example.target.ends:
        return ["nothing: it never ends"]
    if example.fault == "undefined":
        return ["undefined behaviour"]
    return _outcome(example, example.target, example.legal)


def _outcome(example: Counterexample, outcome: Outcome, legal: Sequence[Outcome]) -> list[str]:
    """With `legal`, each value that none of them has is told its distance."""

    def value(datum: Datum, others: Iterable[Datum]) -> str:
        return f"{show(datum)}, {remark(datum, list(others), example.legal_is_complete)}".removesuffix(", ")

    memory = [
        f"{name} = {value(datum, (each.memory[name] for each in legal if name in each.memory))}"
        for name, datum in outcome.memory.items()
    ]
    returned = [
        value(datum, (each.returned[index] for each in legal if each.returned))
        for index, datum in enumerate(outcome.returned)
    ]
    gets = [f"{lanes} {'get' if 's ' in lanes else 'gets'} {text}" for lanes, text in _by_lane(example, returned)]
    return _at_most(memory, _MOST_LINES, "location") + _at_most(gets, _MOST_LINES, "value")


def _at_most(lines: list[str], most: int, noun: str) -> list[str]:
    return lines if len(lines) <= most else [*lines[:most], f"... and {count(len(lines) - most, f'more {noun}')}"]
