"""Asks a solver process, and kills it when its time is up: timeouts inside a solver are not reliable."""

import atexit
import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from legality.arith.formats import F16, F32, F64
from legality.terms.smtlib import Script, lower
from legality.terms.term import FALSE, TRUE, Term

SOLVERS = ("auto", "z3", "bitwuzla")
MEMORY_BYTES = 800 << 20
_BITWUZLA_FORMATS = frozenset({F16, F32, F64})

Status = Literal["sat", "unsat", "unknown"]
_Reply = tuple[Status, dict[str, int]]


class Disagreement(Exception):
    """Under cross-checking, one solver said `sat` and the other `unsat`."""


@dataclass(frozen=True)
class Answer:
    status: Status
    model: dict[Term, int] = field(default_factory=dict)


_children: dict[tuple[int, int, str], "subprocess.Popen[str]"] = {}
"""By process, thread and solver: starting one costs more than most queries."""


def _stop(key: tuple[int, int, str]) -> None:
    child = _children.pop(key)
    child.kill()
    with suppress(OSError):
        child.__exit__(None, None, None)


@atexit.register
def _stop_all() -> None:
    for key in [key for key in _children if key[0] == os.getpid()]:
        _stop(key)


def _ask(name: str, script: Script, seconds: float) -> _Reply:
    key = (os.getpid(), threading.get_ident(), name)
    if key in _children and _children[key].poll() is not None:
        _stop(key)
    if key not in _children:
        program = str(Path(__file__).with_name("child.py"))
        command = [sys.executable, "-P", program, name, str(MEMORY_BYTES), str(os.getpid())]
        pipe = subprocess.PIPE
        _children[key] = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True)
    child, line = _children[key], ""
    assert child.stdin and child.stdout
    timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), child.kill)
    timer.start()
    try:
        with suppress(OSError):
            print(json.dumps([script.text, list(script.variables)]), file=child.stdin, flush=True)
            line = child.stdout.readline()
    finally:
        timer.cancel()
        if not line.endswith("\n"):
            _stop(key)
    if not line.endswith("\n"):
        return "unknown", {}
    status, model = json.loads(line)
    return status, model


class Solver:
    """Answers queries until a deadline. Each is put to a fresh solver, and only once."""

    def __init__(self, name: str = "auto", *, cross_check: bool = False, seconds: float = 30) -> None:
        self.name, self.cross_check = name, cross_check
        self.deadline = time.monotonic() + seconds
        self.used: set[str] = set()
        self.proved: list[str] = []
        """The scripts that were found unsatisfiable."""
        self._replies: dict[str, _Reply] = {}

    def within(self, seconds: float) -> "Solver":
        """One with its own deadline, that shares this one's answers."""
        other = Solver(self.name, cross_check=self.cross_check, seconds=seconds)
        other._replies = self._replies
        return other

    def check(
        self, assertions: Sequence[Term], *, seconds: float | None = None, opaque_arithmetic: bool = False
    ) -> Answer:
        """Whether the conditions can all hold. Gives `unknown` when time is up, or if the solver dies."""
        assertions = [assertion for assertion in assertions if assertion is not TRUE]
        if FALSE in assertions or not assertions:
            return Answer("unsat" if assertions else "sat")
        script = lower(assertions, opaque_arithmetic=opaque_arithmetic)
        reply = self._replies.get(script.text) or self._decide(script, seconds)
        return Answer(reply[0], {script.variables[name]: value for name, value in reply[1].items()})

    def _decide(self, script: Script, seconds: float | None) -> _Reply:
        able = ["bitwuzla", "z3"] if script.formats <= _BITWUZLA_FORMATS else ["z3"]
        names = able if self.cross_check else [self.name if self.name in able else able[0]]
        replies = []
        for name in names:
            left = min(self.deadline - time.monotonic(), float("inf") if seconds is None else seconds)
            replies.append(_ask(name, script, left) if left > 0 else ("unknown", {}))
            if replies[-1][0] == "unknown":
                return "unknown", {}
            self.used.add(name)
        if len({status for status, _ in replies}) > 1:
            raise Disagreement(f"Bitwuzla says {replies[0][0]} and z3 says {replies[1][0]}")
        if replies[0][0] == "unsat":
            self.proved.append(script.text)
        self._replies[script.text] = replies[0]
        return replies[0]
