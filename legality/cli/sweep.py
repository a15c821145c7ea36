"""Check LLVM lit tests, unedited: each RUN line gives the passes, triple, processor, features and strategy."""

from argparse import ArgumentParser, Namespace

from legality.cli import arguments, batch, terminal
from legality.cli.parser import path
from legality.files import find_files
from legality.sweep.run import sweep

_EPILOG = """\
An llc line for amdgcn is checked twice: as the atomic optimizer alone, and as its machine code. RUN lines are data,
and never reach a shell. A line with an unknown flag, or that this opt rejects, is skipped and listed.

examples:
  legality sweep llvm/test/Transforms/AtomicExpand/AMDGPU --opt build/bin/opt
  legality sweep tests --write-baseline known.json
  legality sweep tests --baseline known.json

The exit codes are those of `legality check`, so a crash of opt or llc, or a test that cannot be read, gives 2. With
--baseline, only what is new counts.
"""


def configure(parser: ArgumentParser) -> None:
    parser.usage, parser.epilog = "%(prog)s PATH [PATH ...] [options]", _EPILOG
    parser.add_argument("paths", metavar="PATH", nargs="+", type=path, help="a lit test, or a folder of them")
    help = "follow an llc line for amdgcn through all its IR passes, and check each pipeline step by step"
    parser.add_argument("--each-pass", action="store_true", help=help)
    help = "leave out AMDGPU machine code, as is done under a baseline that was written without it"
    parser.add_argument("--no-machine-code", action="store_true", help=help)
    arguments.add_batch(parser)
    arguments.add_tools(parser)
    arguments.add_relaxations(parser.add_argument_group("the scope"))
    arguments.add_effort(parser)
    arguments.add_running(parser)


def run(args: Namespace) -> int:
    options, tests = arguments.options(args), find_files(args.paths, (".ll",))
    known, how = batch.prepare(args, tests), {"opt": args.opt, "llc": args.llc, "each_pass": args.each_pass}
    machine_code = not args.no_machine_code and (not known or known.has_machine_code or bool(args.write_baseline))
    with terminal.progress_bar("sweeping") as progress:
        done = sweep(tests, options, **how, machine_code=machine_code, jobs=args.jobs, progress=progress)
    return batch.conclude(args, args.paths, done, known, "legality sweep")
