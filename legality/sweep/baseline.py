"""Findings that are already known, so that a sweep fails only on what is new.

A finding is identified by its test's name within the swept folder, its configuration and its function. None of these
depends on a line number or on the checkout. A crash of the tool is a finding with no function, and a test that could
not be read is one with no configuration either.
"""

import json
import shlex
from collections import defaultdict
from pathlib import PurePosixPath
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from legality.errors import InputError
from legality.report.decoding import convert, parse
from legality.report.json import SCHEMA
from legality.sweep.run import Checked, Crashed, Skipped, Sweep
from legality.toolchain import load


class _Finding(Struct, frozen=True, order=True):
    file: str
    function: str
    args: str
    verdict: str
    needs: str
    """The relaxations that make it legal, `none` if none does, or empty if that is not known."""


class _File(Struct):
    schema: Literal[1]
    findings: list[_Finding]
    machine_code: bool = False
    """Whether the sweep that wrote it checked any."""


def _finding(entry: Checked | Crashed | Skipped) -> _Finding:
    if isinstance(entry, Skipped):
        return _Finding(entry.file.name, "", "", "unread", "")
    file, args = entry.run.file.name, shlex.join(entry.run.arguments)
    if isinstance(entry, Crashed):
        return _Finding(file, "", args, "crashed", "")
    result = entry.result
    needs = "none" if result.no_relaxation_helps else ",".join(result.needs or ())
    return _Finding(file, result.function, args, result.verdict, "" if result.needs_cut_short else needs)


def dump(sweep: Sweep) -> str:
    """JSON, sorted and with one finding a line, so that it diffs well."""
    not_legal = [each for each in sweep.checked if each.result.verdict != "legal"]
    unread = [each for each in sweep.skipped if each.is_unread]
    findings = sorted({*map(_finding, not_legal), *map(_finding, sweep.crashed), *map(_finding, unread)})
    lines = ",".join(f"\n  {json.dumps(asdict(finding))}" for finding in findings)
    mark = '"machine_code": true, ' * any(each.run.is_of_machine_code for each in sweep.checked)
    return f'{{"schema": {SCHEMA}, {mark}"findings": [{lines}\n]}}\n'


class Baseline:
    def __init__(self, path: str) -> None:
        text, self._known = load(path), defaultdict(list)
        try:
            file = convert(parse(text), _File)
        except InputError as error:
            advice = "Make one with `--write-baseline FILE`."
            raise InputError(f"not a baseline of this release: {error.cause}\n  {advice}", path, error.line) from None
        self.has_machine_code = file.machine_code
        for finding in file.findings:
            self._known[PurePosixPath(finding.file).name, finding.function, finding.args].append(finding)

    def has(self, entry: Checked | Crashed | Skipped) -> bool:
        found, path = _finding(entry), (entry if isinstance(entry, Skipped) else entry.run).file.path
        # The sweep may be of a part of the folder that the baseline was made from.
        whole = path.absolute().as_posix()
        # The first release dropped most flags, so its baselines name a configuration without them.
        configurations = {found.args, shlex.join(x for x in shlex.split(found.args) if not x.startswith("--opt-arg"))}
        return any(
            whole.endswith(f"/{known.file}") and len(known.file) >= len(found.file) and _covers(known, found)
            for args in configurations
            for known in self._known.get((path.name, found.function, args), ())
        )


def _covers(known: _Finding, found: _Finding) -> bool:
    """A timeout on a known finding is not a new finding. A change in the relaxations that it needs is."""
    if found.verdict == "unknown" and known.verdict != "unsupported":
        return True
    return known.verdict == found.verdict and (known.needs == found.needs or not (known.needs and found.needs))
