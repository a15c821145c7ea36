"""An LLVM regression test that fails while the tool makes this rewrite.

It forbids the fault and demands no one cure, so that a pass may be mended either by leaving the RMW alone or by
rewriting it rightly.
"""

import re
import shlex
from collections.abc import Iterator
from itertools import count, groupby, takewhile

from legality.errors import InputError
from legality.report.emit.text import entry
from legality.report.findings import AnyFinding, Findings
from legality.report.words import printable

_SUMS = ("fadd", "fsub", "fmul")
_COMMENT = re.compile(r'("[^"]*")|[ \t]*;[^\n]*')
_KEYWORD_END = re.compile(r"(?<=[A-Z}\d]):|(?<=END)\.")
"""What makes a directive of a word, for lit and for FileCheck."""
_LANDMARKS = {
    "llvm": ("define {{.*}}", r'@(?:"[^"]*"|[-\w$.]+)\(', "[}]"),
    "ptx": ("{{^[^/]* }}", r"[\w$%]+\((?=\)?\s*(//.*)?$)", "[}]"),
    "amdgcn": ("{{^}}", r'(?:"[^"]*"|[\w$.]+):', "[.]Lfunc_end"),
}
"""Of a function: what precedes its name, the name, and its last line."""


def _literal(text: str) -> str:
    """The FileCheck pattern that matches just this text."""
    special = re.compile(rf"[{{}}]|\[(?=\[)|{_KEYWORD_END.pattern}")
    return special.sub(lambda found: f"{{{{[{found[0]}]}}}}", " ".join(text.split()))


def _comment(text: str) -> str:
    return f"; {re.sub(r'(?<=[A-Z}]):|(?<=END)[.]', lambda found: ' ' + found[0], printable(text))}".rstrip()


def _forbidden(findings: Findings, finding: AnyFinding, body: list[str]) -> tuple[str, list[str]]:
    """Why, and the patterns. Where one kind of instruction is the fault wherever it stands, that; else this code."""
    (source, target), options, report = finding.pair, findings.report.options, findings.report
    needs = set(report[finding.function].needs or ()) - options.allow
    if finding.counterexample and target.language == "ptx" and needs == {"ftz"}:
        lines = "\n".join(map(report.after.line, finding.counterexample.target_lines))
        if opcodes := re.findall(r"\b(?:atom|red)\S*\.f32\b", lines):
            return "This instruction flushes subnormals.", [_literal(x) for x in dict.fromkeys(opcodes)]
    if (
        finding.counterexample
        and target.language == "llvm"
        and "reassoc" in needs
        and not (options.assume or options.opt_in)
    ):
        new = {each.op for each in target.instructions()} - {each.op for each in source.instructions()}
        if ops := [op for op in _SUMS if op in new]:
            return "Operands may not be combined before they reach memory.", [f"= {op}{{{{ }}}}" for op in ops]
    why = "Any change to this code passes, so run `legality check` on the mended pass too."
    return why, ["{{[[:space:]]+}}".join(_literal(line) for line in body if line.strip())]


def _checks(findings: Findings, examples: list[AnyFinding], prefix: str) -> Iterator[str]:
    target, after = examples[0].pair.target, findings.report.after.text.split("\n")
    start, label, end = _LANDMARKS[target.language]
    header, *body = takewhile(lambda line: not re.match(end, line), after[target.line - 1 :])
    for finding in examples:
        yield from map(_comment, [*entry(finding), ""])
    why, patterns = _forbidden(findings, examples[0], body)
    name = re.search(label, header)
    yield _comment(why)
    yield f"; {prefix}-LABEL: " + (start + _literal(name[0]) if name else _literal(header))
    yield from (f"; {prefix}-NOT: {pattern}" for pattern in patterns)
    yield f"; {prefix}: {{{{^{end}}}}}"
    yield ""


def write(findings: Findings) -> str:
    report = findings.report
    if not report.tool:
        raise InputError(
            "a lit test runs the pass, and two given functions name none: give --passes or --lower, or use --emit json"
        )
    if findings[0].pair.target.language == "spirv":
        raise InputError("a lit test cannot show a finding in SPIR-V, which is read from llc's binary: use --emit json")
    # The source's own RUN and CHECK lines must not take part.
    source = _COMMENT.sub(r"\1", report.before.text.removeprefix("\ufeff").replace("\r\n", "\n"))
    source = re.sub(r"\n{3,}", "\n\n", source).strip()
    comments = "\n".join(line for finding in findings for line in entry(finding))
    prefixes = ("CHECK" if number == 0 else f"CHECK{number}" for number in count())
    prefix = next(each for each in prefixes if each not in source + comments)
    command = printable(shlex.join([report.tool.name, *report.command[1:-2]])).replace("%", "%%")
    lines = [f"; RUN: {command} < %s | FileCheck %s" + f" --check-prefix={prefix}" * (prefix != "CHECK"), "; END.", ""]
    # FileCheck reads the output once, from the top.
    in_order = sorted(findings, key=lambda finding: finding.pair.target.line)
    for _, examples in groupby(in_order, lambda finding: finding.function):
        lines += _checks(findings, list(examples), prefix)
    return "\n".join([*lines, source, ""])
