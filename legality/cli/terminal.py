"""Standard output and error: colour and a progress bar on a terminal, plain text anywhere else."""

import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TextIO

from legality.workers import Progress

_COLOURS = {
    "green": "legal|ok",
    "red": "illegal|invalid|FAILED",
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
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except BrokenPipeError:
        # The reader has seen enough. The exit code still tells the verdict.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """On standard error, and gone afterwards. It has no thread of its own, since workers are forked meanwhile."""
    due = time.monotonic() + _BAR_AFTER_SECONDS
    bars: list[Any] = []

    def update(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() < due or not _is_terminal(sys.stderr) or (done == total and not bars):
            return
        if not bars:
            bars.append(stack.enter_context(_bar(label)))
        bars[0].update(bars[0].task_ids[0], completed=done, total=total, refresh=True)
        due = time.monotonic() + 0.1

    with ExitStack() as stack:
        yield update


def _bar(label: str) -> Any:
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        label,
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task(label)
    return bar
