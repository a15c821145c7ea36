"""From the user's files and tools to the pairs of functions to check."""

import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from legality import outputs, readers, toolchain
from legality.api import helpers, mistaken
from legality.api.pairing import by_name, within_one
from legality.errors import InputError, NothingToCheck
from legality.program import Machine, Module, Problem
from legality.readers.llvm.processors import family_of
from legality.report.report import Rewrite, Stage, Text
from legality.spec.options import Options
from legality.toolchain import clang, logs
from legality.toolchain.invocation import Lowering

Source = str | os.PathLike[str]
"""A string with a line break in it is the program's text. Anything else is a path, with `-` for standard input."""


@dataclass(frozen=True)
class Inputs:
    before: Source
    after: Source | None = None
    passes: str | None = None
    lower: Lowering | None = None
    mcpu: str | None = None
    mattr: str | None = None
    mtriple: str | None = None
    opt: str | None = None
    llc: str | None = None
    opt_args: tuple[str, ...] = ()
    save_after: str | None = None
    functions: tuple[str, ...] = ()
    timeout: float = Options.timeout
    """The timeout for one function. The tools' time limit is derived from it."""
    each_pass: bool = False
    clang: str | None = None
    clang_args: tuple[str, ...] = ()
    pairs: tuple[str, ...] = ()
    spec: str | None = None
    nvcc: str | None = None

    def __post_init__(self) -> None:
        if self.passes is not None and not self.passes.strip():
            raise InputError("--passes is empty: name a pass, such as amdgpu-atomic-optimizer")
        if self.invocation and self.after is not None:
            option = "--lower" if self.lower else "--passes"
            raise InputError(f"{option} makes the target itself: give either a second file or {option}")
        if self.compares_helpers and (self.invocation or self.each_pass):
            raise InputError("--pair and --spec run no passes: leave out --passes, --lower and --each-pass")
        if self.pairs and (self.spec is not None or self.functions):
            raise InputError("--pair names both functions: leave out --spec and --function")
        if self.spec is not None and self.after is not None:
            raise InputError("--spec is the source, so give just the file with the helper")
        if self.nvcc and not self.compares_helpers:
            raise InputError("nvcc shows no passes, so --nvcc needs --pair or --spec")
        if clang.is_source(self.before) and not self.pairs and (self.invocation or self.after is not None):
            cure = "give it alone, with clang's flags after `--`"
            raise InputError(f"a source is checked through its own compilation: {cure}", os.fspath(self.before))
        if self.clang_args and not clang.is_source(self.before):
            raise InputError(f"flags after `--` are for clang, which compiles only {', '.join(clang.SUFFIXES)} files")
        for option, given in (("--opt-arg", self.opt_args), ("--save-after", self.save_after)):
            if given and not (self.invocation or (option == "--save-after" and self._compiles_helpers)):
                raise InputError(f"{option} needs --passes or --lower: without them no tool is run")
        if str(self.before) == str(self.after) == "-":
            raise InputError("only one of the two files can be standard input")
        outputs.vet("--save-after", self.save_after, self.files)

    @property
    def files(self) -> tuple[Source | None, ...]:
        """The files that it reads or runs."""
        return self.before, self.after, self.opt, self.llc, self.clang, self.nvcc

    @property
    def compares_helpers(self) -> bool:
        return bool(self.pairs) or self.spec is not None

    @property
    def _compiles_helpers(self) -> bool:
        return self.compares_helpers and clang.is_source(self.before if self.after is None else self.after)

    @property
    def invocation(self) -> toolchain.Invocation | None:
        if not (self.passes or self.lower):
            return None
        tool = self.llc if self.lower else self.opt
        return toolchain.Invocation(self.passes, self.lower, self.mcpu, self.mattr, self.mtriple, tool, self.opt_args)

    def read(self) -> Rewrite:
        """Reads both sides, running the tool if there is one, and pairs their functions."""
        if self.compares_helpers:
            return helpers.read(self)
        if clang.is_source(self.before):
            return self._compiled(os.fspath(self.before))
        before, invocation = self.load(self.before, "<before>"), self.invocation
        if self.after is None and not invocation and logs.is_log(before.text):
            return self._logged(before)
        if self.each_pass and not invocation:
            raise InputError("--each-pass needs a pipeline: --passes, --lower, a log or a source file")
        triple = invocation.triple(before.text) if invocation else self.mtriple or ""
        machine = self.machine(triple)
        given, before = before, Text(before.file, invocation.source(before.text)) if invocation else before
        source, output = self.module(before, machine), None
        if not source.functions:
            raise NothingToCheck("nothing to check: it defines no function", before.file)
        if invocation:
            output = _run(invocation, given, toolchain.time_limit(self.timeout))
            after = self.save(output)
        else:
            after = before if self.after is None else self.load(self.after, "<after>")
        if after is before:
            target, pairing = source, within_one(source, self.functions)
        else:
            target = self.module(after, machine)
            pairing = by_name(source, target, self.functions)
        # A definition missing from a pasted dump may differ between the sides, so it is an error. It is harmless if a
        # tool made the target or both texts are the same: both sides then treat it alike.
        for module in (source, target) if not invocation and (after is before or after.text != before.text) else ():
            if module.incomplete:
                raise InputError(module.incomplete.cause, module.file, module.incomplete.line)
        rewrite = Rewrite(before, after, *pairing, machine=machine, arguments=tuple(self.arguments(before, after)))
        if not (invocation and output):
            return rewrite
        stages = partial(_run_for_stages, invocation, given, toolchain.time_limit(self.timeout))
        stepping = "always" if self.each_pass else "first" if invocation.is_long else "if undecided"
        return replace(rewrite, tool=output.tool, command=output.command, stages=stages, stepping=stepping)  # type: ignore[arg-type]

    def _compiled(self, path: str) -> Rewrite:
        toolchain.load(path)  # If it cannot be read, say so as for any other file.
        output = clang.compile(path, self.clang_args, self.mcpu, self.clang, toolchain.time_limit(self.timeout))
        first, *stages = _stages(output.dumps)
        rewrite = self._stepwise(Text(f"<IR of {path}>", first.text.text), stages, Text("<clang output>", output.text))
        arguments = tuple(self.arguments(Text(path, ""), rewrite.after))
        return replace(rewrite, tool=output.tool, command=output.command, arguments=arguments)

    def _logged(self, log: Text) -> Rewrite:
        try:
            dumps = logs.dumps(log.text)
        except InputError as error:
            raise InputError(error.cause, log.file, error.line) from None
        if not dumps:
            raise NothingToCheck("nothing to check: this log holds no dump of IR", log.file)
        stages = _stages(dumps)
        try:
            problem = readers.read(dumps[-1].text, log.file).incomplete
        except InputError as error:
            problem = Problem(error.cause, error.line or 0)
        if problem:
            cause = (
                f"the log's last dump is cut off, or is followed by other text ({problem.cause}): save the log again"
            )
            raise InputError(
                f"{cause}, or end it before line {dumps[-1].line}", log.file, dumps[-1].line + problem.line
            )
        rewrite = self._stepwise(stages[0].text, stages[1:], stages[-1].text)
        return replace(rewrite, stepping="always", arguments=tuple(self.arguments(log, log)))

    def _stepwise(self, before: Text, stages: list[Stage], after: Text) -> Rewrite:
        machine = self.machine(self.mtriple or "")
        source = self.module(before, machine)
        if not source.functions:
            raise NothingToCheck("nothing to check: it defines no function for the GPU", before.file)
        pairing = by_name(source, self.module(after, machine), self.functions)
        rewrite = Rewrite(before, after, *pairing, machine=machine, stages=lambda _: stages, stepping="first")
        return replace(rewrite, stepping="always") if self.each_pass else rewrite

    def machine(self, triple: str) -> Machine:
        return Machine(family_of(triple), triple, self.mcpu or "", self.mattr or "")

    def arguments(self, before: Text, after: Text) -> Iterator[str]:
        yield before.file
        if self.after is not None:
            yield after.file
        for name in ("passes", "lower", "mcpu", "mattr", "mtriple", "spec"):
            if value := getattr(self, name):
                yield from (f"--{name}", value)
        for name in self.functions:
            yield from ("--function", name)
        yield from (f"--pair={each}" for each in self.pairs)
        yield from ["--each-pass"] * self.each_pass
        yield from (f"--opt-arg={argument}" for argument in self.opt_args)
        yield from ("--", *self.clang_args) if self.clang_args else ()

    def load(self, source: Source, name: str) -> Text:
        if isinstance(source, str) and "\n" in source:
            return Text(name, source)
        path = os.fspath(source)
        if isinstance(source, str) and source.lstrip().startswith("define ") and not os.path.exists(path):
            raise InputError("a string with no line break is taken as a path: end the IR with one", name)
        text = toolchain.load(path, self.opt, toolchain.time_limit(self.timeout))
        return Text("<stdin>" if path == "-" else path, text)

    def save(self, output: toolchain.Output) -> Text:
        if self.save_after is None:
            return Text(f"<{output.tool.name} output>", output.text)
        outputs.write(self.save_after, output.text)
        return Text(self.save_after, output.text)

    def module(self, side: Text, machine: Machine) -> Module:
        try:
            module = readers.read(side.text, side.file, machine, lazily=bool(self.functions))
        except InputError:
            if cause := mistaken.advice(side.file, side.text):
                raise InputError(cause, side.file) from None
            raise
        if not module.functions and (cause := mistaken.advice(side.file, side.text)):
            raise InputError(cause, side.file)
        return module


def _stages(dumps: Sequence[logs.Dump]) -> list[Stage]:
    return [Stage(x.name, Text(f"<after {x.name}>" if x.name else "<at the start>", x.text)) for x in dumps]


def _run_for_stages(
    invocation: toolchain.Invocation, before: Text, seconds: float, functions: Collection[str]
) -> list[Stage]:
    dumps = invocation.run(before.text, seconds, dumps_of=functions).dumps
    return [x._replace(name=x.name or "reading the input") for x in _stages(dumps)]


def _run(invocation: toolchain.Invocation, before: Text, seconds: float) -> toolchain.Output:
    try:
        return invocation.run(before.text, seconds)
    except InputError as error:
        # The tool read the file from a pipe, and so does not know its name.
        raise type(error)(error.cause.replace("<stdin>:", f"{before.file}:")) from None
