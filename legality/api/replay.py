"""`legality.replay`: runs a saved counterexample again, with no solver and no LLVM."""

import json
import os
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from legality import readers
from legality.api.inputs import Source
from legality.api.pairing import called
from legality.errors import InputError, Unsupported
from legality.litmus.events import GaveUp
from legality.litmus.search import run_again
from legality.program import Module, Pointer, size_of
from legality.replaying.concrete import Inconclusive
from legality.replaying.describe import describe
from legality.replaying.replay import Replay
from legality.report import saved
from legality.report.emit.json import result
from legality.report.finding import Finding
from legality.report.findings import AnyFinding
from legality.report.litmus_finding import LitmusFinding
from legality.report.replayed import Replayed, Rerun
from legality.report.report import Pair
from legality.search.kinds import kind_of
from legality.spec import pair as deciding
from legality.spec.options import Options
from legality.spec.result import Datum, Litmus, Scenario
from legality.spec.signatures import check_signatures
from legality.terms.term import forget
from legality.toolchain.files import read_bytes
from legality.wave.wave import OutOfTime

SECONDS = 60
"""For one counterexample."""
SECONDS_FOR_A_LITMUS_TEST = 10


class _Fails(Exception):
    """The saved inputs are no counterexample."""


def replay(file: Source) -> Replayed:
    """Recomputes each finding that `emit("json")` saved, and compares it with every value that the file claims.

    `file` is a path, except that a string which opens with `{` is the JSON itself. Raises `InputError` if it is
    malformed, or from a newer release. A file that is well formed but wrong gives a result that is false.
    """
    if not isinstance(file, str | os.PathLike):
        raise TypeError(f"file must be a path or JSON text, not {type(file).__name__}")
    is_text = isinstance(file, str) and file.lstrip("\ufeff \t\r\n").startswith("{") and not os.path.exists(file)
    name = "<json>" if is_text else "<stdin>" if file == "-" else os.fspath(file)
    try:
        contents = saved.read(str(file) if is_text else _load(file))
    except InputError as error:
        raise InputError(error.cause, name, error.line) from None
    try:
        source, target = (readers.read(x.text, x.file, contents.machine) for x in (contents.source, contents.target))
        return Replayed(tuple(_rerun(source, target, contents.options, each) for each in contents.results))
    except InputError as error:
        raise InputError(f"in the saved program: {error}", name) from None


def _load(path: Source) -> str:
    try:
        return read_bytes(os.fspath(path)).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text: save the file as UTF-8") from None


def _rerun(source: Module, target: Module, options: Options, claimed: saved.Claimed) -> Rerun:
    try:
        for module, name in ((source, claimed.source), (target, claimed.target)):
            if name not in module.functions:
                raise _Fails(f"{module.file} does not define @{name}")
        function = called(source.functions[claimed.source], claimed.name)
        finding = _recompute(
            Pair(function, readers.lifted(function, target.functions[claimed.target])), options, claimed
        )
    except (_Fails, Unsupported) as error:
        return Rerun(claimed.name, None, (str(error),))
    except (Inconclusive, OutOfTime, RecursionError):
        return Rerun(claimed.name, None, ("the replay cannot tell whether these inputs are a counterexample",))
    except GaveUp:
        return Rerun(claimed.name, None, ("the replay cannot tell: the litmus test is too large to enumerate",))
    finally:
        forget()
    recomputed = result(finding)
    if finding.counterexample:
        del recomputed["counterexample"]["reason"]  # a later release may word it differently
    return Rerun(claimed.name, finding, tuple(_differences(claimed.result, recomputed, "")))


def _recompute(functions: Pair, options: Options, claimed: saved.Claimed) -> AnyFinding:
    for function in functions:
        if problem := function.unsupported or function.invalid:
            raise Unsupported(problem.cause, function.file, problem.line)
    check_signatures(*functions)
    pair = deciding.runnable(*functions, options)
    try:
        if isinstance(claimed.inputs, Litmus):
            return LitmusFinding(functions, _enumerated(pair, claimed.inputs))
        run = Replay(pair, _fitted(pair, claimed.inputs), time.monotonic() + SECONDS)
        if not run.is_in_scope:
            raise _Fails("these inputs are outside the saved preconditions, or another thread's access is")
        if not run.is_counterexample:
            raise _Fails("on these inputs, the target does nothing that the source may not")
    except InputError as error:
        raise _Fails(error.cause) from None
    example = describe(run)
    return Finding(functions, kind_of(pair, example).cause, example)


def _enumerated(pair: deciding.Pair, litmus: Litmus) -> Litmus:
    assert litmus.scenario
    if litmus.scenario.wave_size != pair.wave_size:
        raise _Fails(f"the function runs in waves of {pair.wave_size}, not of {litmus.scenario.wave_size}")
    deadline = time.monotonic() + SECONDS_FOR_A_LITMUS_TEST
    if found := run_again(pair, replace(litmus, scenario=_typed(pair, litmus.scenario)), deadline):
        return found
    raise _Fails("beside these threads, the target lacks the saved outcome, or the source may have it too")


def _fitted(pair: deciding.Pair, scenario: Scenario) -> Scenario:
    """Fails unless a check with these options covers the launch."""
    options, lanes = pair.options, scenario.lanes
    if scenario.wave_size != pair.wave_size and (pair.lockstep or scenario.wave_size > pair.wave_size):
        raise _Fails(f"the function runs in waves of {pair.wave_size}, not of {scenario.wave_size}")
    if options.items and lanes != tuple(range(options.items)):
        raise _Fails(f"the lanes are not those of a launch of {options.items} work-items")
    if not options.items and lanes[-1] >= scenario.wave_size:
        raise _Fails(f"a wave of {scenario.wave_size} has no lane {lanes[-1]}")
    if pair.lockstep and options.lanes not in (None, len(lanes)):
        raise _Fails(f"the saved options ask for {options.lanes} lanes, not {len(lanes)}")
    return _typed(pair, scenario)


def _typed(pair: deciding.Pair, scenario: Scenario) -> Scenario:
    """Gives the arguments their parameters' types."""
    arguments = {}
    for parameter in pair.parameters:
        if not isinstance(parameter.type, Pointer):
            if not (values := scenario.arguments.get(parameter.name)):
                raise _Fails(f"the argument `{parameter.name}` has no value")
            if any((value.bits or 0) >> size_of(parameter.type) for value in values):
                raise _Fails(f"a value of `{parameter.name}` does not fit in {parameter.type}")
            if parameter.uniform and len({value.bits for value in values}) > 1:
                raise _Fails(f"`{parameter.name}` is uniform, but its values differ between lanes")
            arguments[parameter.name] = tuple(Datum(parameter.type, value.bits) for value in values)
    return replace(scenario, arguments=arguments)


def _differences(claimed: Any, actual: Any, path: str) -> Iterator[str]:
    if path == ".counterexample.legal" and isinstance(claimed, list):  # its order does not matter
        claimed, actual = (sorted(each, key=lambda x: _brief(x, sys.maxsize)) for each in (claimed, actual))
    if isinstance(claimed, dict) and isinstance(actual, dict):
        # Keys that are names from the program must match exactly. Other extra keys may come from a later release.
        is_named = path.endswith((".memory", ".arguments", ".inputs", ".choices", ".locations"))
        for key in actual | claimed if is_named else actual:
            yield from _differences(claimed.get(key), actual.get(key), f"{path}.{key}")
    elif isinstance(claimed, list) and isinstance(actual, list) and len(claimed) == len(actual):
        for index, each in enumerate(zip(claimed, actual)):
            yield from _differences(*each, f"{path}[{index}]")
    elif _brief(claimed, sys.maxsize) != _brief(actual, sys.maxsize):
        yield f"`{path[1:]}`: the file says {_brief(claimed)}, but the replay gives {_brief(actual)}"


def _brief(value: Any, most: int = 80) -> str:
    is_pattern = isinstance(value, str) and value.startswith("0x")
    text = json.dumps(value.lower() if is_pattern else value, sort_keys=True)
    return text if len(text) <= most else f"{text[:most]}..."
