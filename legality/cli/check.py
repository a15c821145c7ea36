"""Prove or refute a rewrite: every outcome of the target must be that of one serial order of the source."""

import hashlib
import os
import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from legality import outputs
from legality.api.inputs import Inputs
from legality.api.reporting import decide_all
from legality.cli import arguments, terminal
from legality.cli.parser import path
from legality.errors import InputError
from legality.report.report import Report
from legality.report.text import render
from legality.toolchain.clang import is_source

_TARGETS = (".ptx", ".spv", ".spvasm", ".mir", ".s")
_EPILOG = """\
examples:
  legality check before.ll after.ll          functions paired by name
  legality check pair.ll                     @src against @tgt, @src_NAME against @tgt_NAME
  legality check count.ll --passes amdgpu-atomic-optimizer --mcpu gfx1201
  legality check add.ll --lower ptx --mcpu sm_70
  legality check in.ll --passes 'default<O2>' --each-pass
  legality check histogram.hip -- --offload-arch=gfx1201 -O3
  legality check kernels/ --baseline known.json --junit out.xml -- --offload-arch=gfx942
  legality check helpers.cu --pair naive=tuned --signature 'uniform ptr, f32'
  legality check helpers.cu --spec 'fmax f32 relaxed device' --function tuned
  legality check pair.ll --allow reassoc --assume 'isfinite(v)'

exit codes:
  0  legal
  1  illegal, weakened or invalid
  2  bad usage, unreadable input or a failed tool
  3  unknown or unsupported
"""


def configure(parser: ArgumentParser) -> None:
    parser.usage, parser.epilog = "%(prog)s BEFORE [AFTER | --passes P | --lower TO] [options]", _EPILOG
    arguments.add_inputs(parser)
    parser.add_argument(
        "more", metavar="MORE", nargs="*", type=path, help="with a tool or sources: more files or folders"
    )
    arguments.add_batch(parser)
    add = arguments.add_running(parser).add_argument
    add("-v", "--verbose", action="store_true", help="show each verdict's strategy, lane order, lemmas and solvers")
    add("--smt2", metavar="DIR", type=Path, help="write the obligations behind each verdict there, as SMT-LIB")


def run(args: Namespace) -> int:
    if _is_batch(args, paths := [args.before, *filter(None, [args.after, *args.more])]):
        from legality.cli import batch

        return batch.check(args, paths)
    options = arguments.options(args, keep_obligations=args.smt2 is not None)
    inputs = arguments.inputs(args)
    rewrite = inputs.read()
    if args.smt2:
        _make_folder(args.smt2)
    with terminal.progress_bar("checking") as progress:
        report = decide_all(rewrite, options, args.jobs, progress)
    if args.smt2:
        _write_obligations(report, args.smt2, inputs)
    if args.json:
        terminal.show_json(report.to_json())
    else:
        terminal.show(render(report, verbose=args.verbose))
    return report.exit_code


def _is_batch(args: Namespace, paths: list[str]) -> bool:
    """Otherwise a second file is the target."""
    is_for_ci = bool(args.baseline or args.write_baseline or args.junit)
    if args.pairs or args.spec is not None:
        if is_for_ci or args.more:
            raise InputError("--pair and --spec take one file or two, and no baseline or JUnit: put them in claims")
        return False
    if args.passes or args.lower:
        are_sources = not any(each.endswith(_TARGETS) for each in paths[1:])
    else:
        are_sources = len(paths) == 1 or all(is_source(each) or os.path.isdir(each) for each in paths)
    if not are_sources and (is_for_ci or args.more):
        raise InputError(
            "to check several files, give --passes, --lower or sources for clang; a baseline and JUnit need that too"
        )
    return are_sources and (is_for_ci or len(paths) > 1 or os.path.isdir(paths[0]))


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make this folder: {error.strerror}", str(folder)) from None


def _write_obligations(report: Report, folder: Path, inputs: Inputs) -> None:
    for result in report:
        for name, script in result.evidence.obligations.items() if result.evidence else ():
            file = folder / f"{_file_name(result.function)}.{_file_name(name)}.smt2"
            outputs.vet("--smt2", file, [*inputs.files, inputs.save_after])
            outputs.write(file, script)


def _file_name(name: str) -> str:
    """Short, free of dots and slashes, and distinct for distinct names."""
    safe = re.sub(r"[^A-Za-z0-9_-]+|^-", "_", name)[:80]
    return safe if safe == name else f"{safe}~{hashlib.sha256(ascii(name).encode()).hexdigest()[:8]}"
