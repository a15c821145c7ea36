"""The counterexamples of one rewrite."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import Literal, get_args

from legality.errors import InputError
from legality.report.finding import Finding
from legality.report.report import Report
from legality.report.words import joined, some

Form = Literal["text", "json", "lit", "hip", "cuda", "markdown"]
FORMS: tuple[Form, ...] = get_args(Form)


@dataclass(frozen=True, repr=False)
class Findings:
    """A sequence, with up to the number asked for of each illegal function. It is empty where none was found."""

    findings: tuple[Finding, ...]
    report: Report
    arguments: tuple[str, ...]
    """Those of the command that finds them again."""

    def emit(self, form: Form) -> str:
        """A whole file. Raises `InputError` where that form cannot show them, naming one that can.

        Only JSON can say that there is none.
        """
        if form not in FORMS:
            raise InputError(f"unknown form `{form}`: choose from {', '.join(FORMS)}")
        if not self.findings and form != "json":
            raise InputError(self.why_none)
        write: Callable[[Findings], str] = import_module(f"legality.report.emit.{form}").write
        return write(self)

    @property
    def why_none(self) -> str:
        verdicts = some([f"{result.function} is {result.verdict}" for result in self.report])
        if self.report.verdict == "illegal":
            return f"no realistic counterexample was found, though {verdicts}: leave out --realistic"
        return f"there is no counterexample to show: {verdicts}"

    def __getitem__(self, index: int) -> Finding:
        return self.findings[index]

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)

    def __len__(self) -> int:
        return len(self.findings)

    def __str__(self) -> str:
        return self.emit("text").rstrip() if self.findings else joined([self.why_none])

    def __repr__(self) -> str:
        return f"<Findings: {some([f'{each.function}: {each.title}' for each in self]) or 'none'}>"
