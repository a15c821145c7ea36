"""The `legality` command.

A command is a module here with `configure(parser)` and `run(args)`, which gives the exit code, and a line in
`COMMANDS`. Only the one that is asked for is imported.
"""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import legality
from legality.cli.parser import Parser
from legality.errors import InputError
from legality.report.words import joined

COMMANDS = {
    "check": "prove or refute a rewrite",
    "bounds": "find where an illegal floating-point rewrite is safe",
    "counterexample": "emit counterexamples: a saved file, a lit or litmus test, a GPU program or a bug report",
    "replay": "run a saved counterexample or litmus test again, and trace it",
    "outcomes": "list what the serial orders of some RMWs can leave in memory",
    "prove": "re-derive the claims kept in files",
    "sweep": "check LLVM lit tests, through their own RUN lines",
}

_EPILOG = """\
examples:
  legality check before.ll after.ll
  legality check count.ll --passes amdgpu-atomic-optimizer --mcpu gfx1201
  legality outcomes --op fadd --type f32 --init 1000 --values 0.03 0.03

`legality COMMAND --help` describes a command.
"""


def main(argv: Sequence[str] | None = None) -> int:
    # NumPy would start a thread for each core, for linear algebra that is never used.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)  # A check keeps its terms to the end, so frequent collections find nothing.
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return 130
    except InputError as error:
        message = str(error)
    except MemoryError:
        message = "out of memory: split the input into smaller files, as llvm-extract does"
    except Exception as error:
        from legality.workers import internal_error

        message = internal_error(error)
    print(joined(f"error: {message}".split("\n")), file=sys.stderr)
    return 2


def _run(argv: list[str]) -> int:
    parser = Parser(prog="legality", description=legality.__doc__, epilog=_EPILOG)
    parser.add_version()
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary)
        if argv[:1] == [name]:
            command = import_module(f"legality.cli.{name}")
            subparser.description = command.__doc__
            command.configure(subparser)
            subparser.add_version()
            # Before any file, `--` only ends the options.
            at = argv.index("--") if "--" in argv[2:] and subparser.get_default("clang_args") is not None else len(argv)
            at = at if any(map(os.path.exists, argv[1:at])) else len(argv)
            args = subparser.parse_intermixed_args(argv[1:at])
            args.clang_args = argv[at + 1 :]
            atexit.register(gc.freeze)  # The last collection would only free what the exit does.
            code: int = command.run(args)
            return code
    if not argv:
        parser.print_help(sys.stderr)
        return 2
    parser.parse_args(argv)
    parser.error("the command must come first")
