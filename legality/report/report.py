"""What was checked, and the results."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from legality.program import Function, Machine
from legality.report.origins import Origins
from legality.report.words import some
from legality.spec.options import Options
from legality.spec.result import Result, Verdict
from legality.toolchain import Tool

EXIT_CODES: dict[Verdict, int] = {"illegal": 1, "invalid": 1, "weakened": 1, "unsupported": 3, "unknown": 3, "legal": 0}
"""The gravest verdict first."""


def gravest(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=list(EXIT_CODES).index)


def notes_of(results: Iterable[Result]) -> list[str]:
    return list(dict.fromkeys(note for result in results for note in result.notes))


@dataclass(frozen=True)
class Text:
    file: str
    """A path, or a name in angle brackets for text that no file holds."""
    text: str = field(repr=False)

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _origins(self) -> Origins:
        return Origins(self.text)

    def origin(self, number: int) -> str | None:
        return self._origins.of(self.line(number))

    def line(self, number: int) -> str:
        return self._lines[number - 1] if 0 < number <= len(self._lines) else ""


class Pair(NamedTuple):
    source: Function
    target: Function

    @property
    def changed(self) -> bool:
        return not self.source.fingerprint or self.source.fingerprint != self.target.fingerprint


class Stage(NamedTuple):
    """The module after a pass."""

    name: str
    text: Text


@dataclass(frozen=True)
class Rewrite:
    before: Text
    after: Text
    """The same as `before` for a file of `@src` and `@tgt`."""
    pairs: tuple[Pair, ...] = field(repr=False)
    only_before: tuple[str, ...] = ()
    """The functions that have no counterpart, and so are not checked."""
    only_after: tuple[str, ...] = ()
    tool: Tool | None = None
    command: tuple[str, ...] = ()
    """The tool's command line. It reads `before` from standard input, and writes `after`."""
    machine: Machine = field(default_factory=Machine)
    """The machine, as far as the options name it. The files may say more."""
    arguments: tuple[str, ...] = ()
    """The command-line arguments that read this rewrite again."""
    stages: Callable[[Collection[str]], Sequence[Stage]] | None = field(default=None, repr=False, compare=False)
    """Of a pipeline: gives what lies between `before` and `after`, which may take another run of the tool."""
    stepping: Literal["if undecided", "first", "always"] = "if undecided"
    """When to check a pipeline step by step."""


@dataclass(frozen=True, repr=False)
class Report:
    """One result for each function. Iterate over it, or index it by a function's name or position."""

    results: tuple[Result, ...]
    rewrite: Rewrite
    options: Options = field(default_factory=Options)
    blamed: Mapping[str, Rewrite] = field(default_factory=dict)
    """By function, the step of a pipeline that its result is about."""

    @property
    def verdict(self) -> Verdict:
        """The gravest of the functions' verdicts: `legal` only if all are."""
        return gravest(result.verdict for result in self)

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.verdict]

    def text_of(self, result: Result, file: str | None) -> Text:
        """The side that a line of this result refers to."""
        rewrite = self.blamed.get(result.function, self.rewrite)
        return rewrite.before if file == rewrite.before.file else rewrite.after

    def origin(self, result: Result) -> str | None:
        """Where debug info puts what the result is about."""
        before = self.blamed.get(result.function, self.rewrite).before
        places = [(before, line) for line in result.counterexample.source_lines] if result.counterexample else []
        places += [(self.text_of(result, result.file), result.line)] if result.line else []
        return next(filter(None, (text.origin(line) for text, line in places)), None)

    @property
    def before(self) -> Text:
        return self.rewrite.before

    @property
    def after(self) -> Text:
        return self.rewrite.after

    @property
    def tool(self) -> Tool | None:
        """The opt or llc that made `after`."""
        return self.rewrite.tool

    @property
    def command(self) -> tuple[str, ...]:
        return self.rewrite.command

    def to_json(self) -> dict[str, Any]:
        from legality.report.json import report_to_json

        return report_to_json(self)

    @cached_property
    def _by_name(self) -> dict[str, Result]:
        return {result.function: result for result in self}

    def __getitem__(self, key: str | int) -> Result:
        if not isinstance(key, str):
            return self.results[key]
        if key not in self:
            raise KeyError(f"no function {key} was checked: choose from {some(list(self._by_name))}")
        return self._by_name[key]

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __bool__(self) -> bool:
        # Otherwise `assert check(...)` would pass whatever the verdict.
        raise TypeError("a report is neither true nor false: compare its `verdict`")

    def __str__(self) -> str:
        from legality.report.text import render

        return render(self)

    def __repr__(self) -> str:
        return f"<Report: {some([f'{result.function} is {result.verdict}' for result in self])}>"
