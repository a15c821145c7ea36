"""Standard output and error: colour and a progress bar on a terminal, plain text anywhere else."""

import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from legality.errors import InputError
from legality.workers import Progress

_COLOURS = {
    "green": "legal|ok",
    "red": "illegal|invalid|crashed|FAILED",
    "magenta": "weakened",
    "yellow": "unknown|unsupported|skipped",
}
_STYLES = {
    **{rf"(?m)(?:^|(?<=: )|(?<=\d ))(?:{words})(?=$|[,:]|  )": f"bold {colour}" for colour, words in _COLOURS.items()},
    r"\(0x[0-9a-f]+\)": "dim",
    r"(?m)^  the rewrite gives": "bold red",
}
_BAR_AFTER_SECONDS = 0.5
"""Most checks end sooner, and need not wait for rich to be imported."""


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def show(text: str) -> None:
    if not _is_terminal(sys.stdout) or os.environ.get("NO_COLOR"):
        return _print(text)
    from rich.console import Console
    from rich.text import Text

    styled = Text(text)
    for pattern, style in _STYLES.items():
        styled.highlight_regex(pattern, style)
    console = Console()
    with console.capture() as capture:
        console.print(styled, soft_wrap=True, end="")
    _print(capture.get())


def show_json(data: Any) -> None:
    _print(json.dumps(data, indent=2))


def _print(text: str) -> None:
    _bar.clear()
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except OSError as error:
        # Python would try again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # That reader has seen enough, and the exit code still counts.
            raise InputError(f"cannot write the report: {error.strerror}") from None


class _Bar:
    """On standard error. It has no thread of its own, since workers are forked while it shows."""

    def __init__(self) -> None:
        self._shown: Any = None
        self.label, self._began, self._drawn = "", 0.0, 0.0

    def begin(self, label: str) -> None:
        self.label, self._began = label, time.monotonic()

    def update(self, done: int, total: int) -> None:
        now = time.monotonic()
        if now < self._began + _BAR_AFTER_SECONDS or done == total or not _is_terminal(sys.stderr):
            return
        if self._shown is None:
            self._shown = self._make()
            self._shown.add_task(self.label, completed=done, total=total)
            self._shown.start()
        elif now > self._drawn + 0.1:
            self._shown.update(self._shown.task_ids[0], completed=done, total=total, refresh=True)
            self._drawn = now

    def clear(self) -> None:
        """Until the next update."""
        if self._shown is not None:
            self._shown.stop()
            self._shown = None

    def _make(self) -> Any:
        from rich import progress
        from rich.console import Console

        columns = "{task.description}", progress.BarColumn(), progress.MofNCompleteColumn()
        redirects: Any = {"redirect_stdout": False, "redirect_stderr": False}
        return progress.Progress(
            *columns, console=Console(stderr=True), auto_refresh=False, transient=True, **redirects
        )


_bar = _Bar()


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """It makes way for whatever is shown meanwhile, and is gone afterwards."""
    _bar.begin(label)
    try:
        yield _bar.update
    finally:
        _bar.clear()
