"""Runs each distinct configuration of each test, and decides each distinct pair of functions."""

from collections.abc import Hashable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from legality import workers
from legality.api.deciding import decide_each
from legality.api.inputs import Inputs
from legality.api.reporting import decide_all
from legality.errors import InputError, NothingToCheck
from legality.files import Found
from legality.report.report import Pair, Report
from legality.spec.options import Options
from legality.spec.result import Result
from legality.sweep import lit
from legality.toolchain import Crash, Invocation, MissingTool, Rejection, Tool, find, load, time_limit


class Run(NamedTuple):
    """One configuration of one file."""

    file: Found
    line: int | None
    """The number of the first RUN line that asks for it."""
    invocation: Invocation
    clang_args: tuple[str, ...] = ()

    @property
    def arguments(self) -> list[str]:
        """Those of `legality check` that follow the file."""
        return [*lit.arguments(self.invocation), *(["--", *self.clang_args] if self.clang_args else [])]

    @property
    def is_of_machine_code(self) -> bool:
        return self.invocation.lower == "amdgcn"

    @property
    def place(self) -> str:
        return f"{self.file.path}:{self.line}" if self.line else str(self.file.path)


class Checked(NamedTuple):
    run: Run
    result: Result
    operations: str
    """The source's RMWs, such as `fadd, fsub`."""


class Skipped(NamedTuple):
    file: Found
    line: int | None
    cause: str
    is_unread: bool = False
    """It should have been checked, but could not be read. Unlike any other skip, that fails the sweep."""


class Crashed(NamedTuple):
    run: Run
    cause: str


@dataclass
class Sweep:
    checked: list[Checked] = field(default_factory=list)
    crashed: list[Crashed] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    tools: dict[str, Tool] = field(default_factory=dict)
    distinct_pairs: int = 0

    def add(self, run: Run, report: Report) -> None:
        self.checked += (Checked(run, x, _operations(pair)) for pair, x in zip(report.rewrite.pairs, report))
        self.distinct_pairs += len(report)
        self.tools |= {report.tool.name: report.tool} if report.tool else {}

    def add_failure(self, run: Run, error: InputError | workers.Lost) -> None:
        if isinstance(error, Crash):
            self.crashed.append(Crashed(run, error.cause))
        elif isinstance(error, NothingToCheck) or (isinstance(error, Rejection) and run.line):
            self.skipped.append(Skipped(run.file, run.line, error.cause))
        else:
            cause = str(error) if isinstance(error, InputError) and error.line else error.cause
            self.skipped.append(Skipped(run.file, run.line, cause, is_unread=True))

    def follow(self, run: Run, inputs: Inputs, options: Options, jobs: int | None, progress: workers.Progress) -> None:
        """Checks one run as `check` does, step by step where that helps."""
        try:
            self.add(run, decide_all(inputs.read(), options, jobs, progress))
        except MissingTool:
            raise
        except InputError as error:
            self.add_failure(run, error)


def sweep(
    tests: Sequence[Found],
    options: Options,
    *,
    opt: str | None = None,
    llc: str | None = None,
    each_pass: bool = False,
    machine_code: bool = True,
    jobs: int | None = None,
    progress: workers.Progress = workers.no_progress,
) -> Sweep:
    done = Sweep()
    runs = [run for file in tests for run in _runs(file, done.skipped, each_pass)]
    if not machine_code:
        cause = "its machine code is left out, by --no-machine-code or by a baseline that has none"
        done.skipped += [Skipped(run.file, run.line, cause) for run in runs if run.is_of_machine_code]
        runs = [run for run in runs if not run.is_of_machine_code]
    tools = {"opt": opt, "llc": llc}
    done.tools = {name: find(name, tools[name]) for name in sorted({_tool(run) for run in runs})}

    distinct: dict[Hashable, Pair] = {}
    uses: list[tuple[Run, Hashable]] = []
    with closing(
        workers.run(partial(_read, opt, llc, options.timeout), runs, jobs=jobs, progress=progress)
    ) as readings:
        for run, reading in zip(runs, readings):
            if isinstance(reading, InputError | workers.Lost):
                done.add_failure(run, reading)
            elif each_pass:
                inputs = replace(_inputs(opt, llc, options.timeout, run), each_pass=True)
                done.follow(run, inputs, options, jobs, progress)
            else:
                for pair in reading:
                    distinct.setdefault(key := _identity(pair), pair)
                    uses.append((run, key))

    with closing(decide_each([(pair, options) for pair in distinct.values()], jobs, progress)) as answers:
        results = {key: _result(pair, answer) for (key, pair), answer in zip(distinct.items(), answers)}
    done.checked += [Checked(run, results[key], _operations(distinct[key])) for run, key in uses]
    done.distinct_pairs += len(distinct)
    return done


def _tool(run: Run) -> str:
    return "llc" if run.invocation.lower else "opt"


def _runs(file: Found, skipped: list[Skipped], each_pass: bool) -> list[Run]:
    depths: list[lit.Depth] = ["isel" if each_pass else "optimizer", "machine code"]
    try:
        text = load(file.path)
    except InputError as error:
        skipped.append(Skipped(file, error.line, error.cause, is_unread=True))
        return []
    runs: dict[Invocation, Run] = {}
    before = len(skipped)
    for number, line in lit.run_lines(text):
        errors: list[InputError] = []
        for invocation in (x for depth in depths for x in lit.invocations(line, text, errors.append, up_to=depth)):
            runs.setdefault(invocation, Run(file, number, invocation))
        skipped += [Skipped(file, number, cause) for cause in dict.fromkeys(error.cause for error in errors)]
    if not runs and len(skipped) == before:
        skipped.append(Skipped(file, None, "no RUN line runs opt or llc"))
    return list(runs.values())


def _inputs(opt: str | None, llc: str | None, timeout: float, run: Run) -> Inputs:
    how, path = run.invocation, run.file.path
    return Inputs(
        path, None, how.passes, how.lower, how.mcpu, how.mattr, how.mtriple, opt, llc, how.args, timeout=timeout
    )


def _read(opt: str | None, llc: str | None, timeout: float, run: Run) -> tuple[Pair, ...] | InputError:
    how, path = run.invocation, run.file.path
    try:
        return _inputs(opt, llc, timeout, run).read().pairs
    except (Crash, Rejection, NothingToCheck) as error:
        return error
    except InputError as error:
        # The test is read before the tool runs. If the tool rejects it too, there is no rewrite to miss.
        try:
            replace(how, tool=llc if how.lower else opt).run(load(path), time_limit(timeout))
        except Rejection as rejection:
            return Rejection(rejection.cause.replace("<stdin>:", f"{path}:"))
        except InputError:
            pass
        return error


def _identity(pair: Pair) -> Hashable:
    """Equal for pairs that need only one check. It adds the machine, which a fingerprint leaves out, because the
    meaning of an intrinsic may depend on it."""
    source, target = pair
    code = target.listing.identity if target.listing else target.fingerprint or target
    return source.file, source.name, source.fingerprint, source.machine, target.machine, code


def _result(pair: Pair, answer: Result | InputError) -> Result:
    """Turns an input error into `unsupported`: it is not the user's fault if, say, a pass changes a signature."""
    if isinstance(answer, Result):
        return answer
    return Result(pair.source.name, "unsupported", answer.cause, pair.changed, file=answer.file, line=answer.line)


def _operations(pair: Pair) -> str:
    atomics = (each for each in pair.source.instructions() if each.op == "atomicrmw")
    return ", ".join(sorted({each.variant for each in atomics}))
