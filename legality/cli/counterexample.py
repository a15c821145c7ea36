"""Find counterexamples to a rewrite, and emit them as a saved file, a lit or litmus test, a GPU program or a report."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from legality import outputs
from legality.api.counterexamples import find_all
from legality.api.reporting import decide_all
from legality.cli import arguments, terminal
from legality.cli.parser import positive
from legality.errors import InputError
from legality.report.findings import FORMS, NO_OUTCOME, Findings, Form
from legality.report.report import Report
from legality.report.text import note_lines
from legality.report.words import count, joined

_EPILOG = """\
examples:
  legality counterexample pair.ll --count 5
  legality counterexample pair.ll --realistic --emit cuda -o found.cu
  legality counterexample count.ll --passes amdgpu-atomic-optimizer --mcpu gfx1201 --emit lit -o count-test.ll
  legality counterexample weakened.ll -o found.litmus

exit codes:
  0  a counterexample, or the litmus test of a weakened function, was emitted
  1  there is none: the rewrite is legal or invalid, or loses only volatile or forward progress
  2  bad usage, unreadable input, a failed tool, or a form that cannot show the finding
  3  none was found: the verdict is unknown or unsupported, or no realistic one turned up
"""
_SUFFIXES: dict[str, Form] = {
    ".json": "json",
    ".ll": "lit",
    ".hip": "hip",
    ".cu": "cuda",
    ".md": "markdown",
    ".litmus": "litmus",
}


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s BEFORE [AFTER | --passes P | --lower TO] [--emit FORM] [options]"
    parser.epilog = _EPILOG
    add = parser.add_argument_group("the counterexamples").add_argument
    add("--emit", choices=FORMS, help="the form (default: by the suffix of -o, or else text)")
    add("--count", metavar="N", type=positive, default=1, help="up to N of different kinds, for each function")
    add("--realistic", action="store_true", help="only normal numbers of everyday size, and no litmus tests")
    add("-o", "--output", metavar="FILE", help="write there, not to standard output")
    arguments.add_inputs(parser)
    arguments.add_running(parser)


def run(args: Namespace) -> int:
    if args.json and args.emit not in (None, "json"):
        raise InputError(f"--json is short for --emit json: give it or --emit {args.emit}, not both")
    output = None if args.output == "-" else args.output
    form: Form = "json" if args.json else args.emit or _SUFFIXES.get(Path(output or "").suffix, "text")
    options, inputs = arguments.options(args), arguments.inputs(args)
    outputs.vet("-o", output, [*inputs.files, inputs.save_after])
    rewrite = inputs.read()
    with terminal.progress_bar("checking") as progress:
        report = decide_all(rewrite, options, args.jobs, progress)
        findings = find_all(report, args.count, args.realistic, args.jobs, progress)
    if not findings:
        if form == "json" and not output:
            terminal.show(findings.emit(form).removesuffix("\n"))
        print(joined([findings.why_none, *note_lines(report)]), file=sys.stderr)
        return 3 if any(result.verdict in ("illegal", "unknown", "unsupported") for result in report) else 1
    text = findings.emit(form)
    if output:
        outputs.write(output, text)
    else:
        terminal.show(text.removesuffix("\n"))
    if notes := _notes(report, findings, form, args.count):
        print(joined(notes), file=sys.stderr)
    return 0


def _notes(report: Report, findings: Findings, form: Form, wanted: int) -> list[str]:
    notes = note_lines(report)
    for result in report:
        found = sum(finding.function == result.function for finding in findings)
        if result.verdict in ("unknown", "unsupported"):
            notes.append(f"note: {result.function} is {result.verdict}: {result.reason}")
        elif (result.counterexample or result.litmus) and result not in findings.report.results:
            notes.append(f"note: {result.function} is {result.verdict} in another step: pick it with --function")
        elif result.verdict == "weakened" and not found:
            why = "--realistic leaves out its litmus test" if result.litmus else NO_OUTCOME
            notes.append(f"note: {result.function} is weakened, but {why}")
        elif found and (form in ("hip", "cuda") if result.litmus else form == "litmus"):
            notes.append(f"note: {result.function} is {result.verdict}, which --emit {form} cannot show")
        elif result.verdict == "illegal" and found < wanted:
            notes.append(f"note: {count(found, 'kind')} found for {result.function}, of the {wanted} asked for")
    return notes
