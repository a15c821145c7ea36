"""The arguments of `check`, in groups that other commands share, and their conversion to `Inputs` and `Options`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import fields
from typing import Any, get_args

from legality.api.check import relaxations
from legality.api.inputs import Inputs
from legality.cli.parser import path, positive
from legality.solvers import SOLVERS
from legality.spec.options import RELAXATIONS, Options
from legality.toolchain.invocation import Lowering


def add_inputs(parser: ArgumentParser) -> None:
    """Adds every argument that `inputs` and `options` read."""
    parser.add_argument(
        "before",
        metavar="BEFORE",
        type=path,
        help="LLVM IR or bitcode, - for standard input, a log of passes, or a source",
    )
    parser.set_defaults(clang_args=[])
    add_rewrite(parser)
    tools = add_tools(parser)
    tools.add_argument("--clang", metavar="PATH", help="the clang to run (default: likewise)")
    tools.add_argument("--nvcc", metavar="PATH", help="the nvcc to run, for --pair and --spec")
    add_opt_arg(tools)
    tools.add_argument("--save-after", metavar="FILE", help="keep the tool's output, which line numbers refer to")
    add_scope(parser)
    add_effort(parser)


def add_rewrite(parser: ArgumentParser) -> None:
    parser.add_argument(
        "after", metavar="AFTER", nargs="?", type=path, help="the target: IR, PTX, SPIR-V or AMDGPU assembly"
    )
    add = parser.add_argument_group("the rewrite").add_argument
    add("--passes", metavar="P", help="make the target with `opt -passes=P`")
    add(
        "--lower",
        choices=get_args(Lowering),
        help="make the target with llc: amdgcn is machine code, and isel stops after the IR passes",
    )
    add(
        "--each-pass",
        action="store_const",
        const=True,
        help="check a pipeline step by step, and name the pass to blame",
    )
    add("--mcpu", metavar="C", help="the processor, such as gfx1201 or sm_70")
    add("--mattr", metavar="A", help="its features, such as +wavefrontsize64")
    add("--mtriple", metavar="T", help="the target triple, in place of the file's")
    add("--function", dest="functions", metavar="NAME", action="append", help="only this function; may be repeated")
    add("--pair", dest="pairs", metavar="A=B", action="append", help="function B against function A; may be repeated")
    add("--spec", metavar="RMW", help="the source of a helper `T f(T*, T)`, such as 'fmax f32 relaxed device'")


def add_tools(parser: ArgumentParser) -> Any:
    group = parser.add_argument_group("tools")
    group.add_argument("--opt", metavar="PATH", help="the opt to run (default: the newest of opt and opt-NN on PATH)")
    group.add_argument("--llc", metavar="PATH", help="the llc to run (default: likewise)")
    return group


def add_opt_arg(group: Any) -> None:
    help = "pass ARG on to the tool; may be repeated. Write --opt-arg=--flag if it has two dashes"
    group.add_argument("--opt-arg", dest="opt_args", metavar="ARG", action="append", help=help)


def add_scope(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the scope")
    add = group.add_argument
    add("--assume", metavar="EXPR", action="append", help="a precondition, such as 'not isnan(mem)'; may be repeated")
    add_relaxations(group)
    add("--lanes", metavar="N", type=positive, help="exactly N active lanes of one wave, at any positions")
    add("--items", metavar="N", type=positive, help="a launch of N work-items, over as many waves as that takes")
    add("--signature", metavar="TYPES", help="the parameters' types and which are uniform, such as 'uniform ptr, f32'")
    add("--wave-size", metavar="N", type=positive, help="32 or 64, where the files do not say")


def add_relaxations(group: Any) -> None:
    add = group.add_argument
    add(
        "--allow", metavar="A,B", action="append", help=f"relaxations that the target may use: {', '.join(RELAXATIONS)}"
    )
    help = "like --allow, but only for RMWs with metadata NAME or functions with attribute NAME"
    add("--opt-in", metavar="NAME=A,B", action="append", type=_opt_in, help=help)
    add("--may-alias", action="store_const", const=True, help="pointer arguments may overlap, unless they are noalias")
    add("--full-warps", action="store_const", const=True, help="every lane of the wave is active on entry")
    add("--profile", choices=("full", "embedded"), help="the OpenCL profile, for SPIR-V (default: full)")


def add_effort(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("deciding").add_argument
    add("--timeout", metavar="S", type=float, help=f"seconds for one function (default: {Options.timeout})")
    add("--solver", choices=SOLVERS, help="default: auto, which is Bitwuzla for the formats that it has")
    add("--cross-check", action="store_const", const=True, help="demand that both solvers agree on each query")
    add("--no-identity", dest="identity", action="store_const", const=False, help="prove unchanged functions too")
    add("--no-needs", dest="needs", action="store_const", const=False, help="do not look for relaxations that help")


def add_batch(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("for CI").add_argument
    add("--baseline", metavar="FILE", help="show, and fail on, only the findings that FILE does not have")
    add("--write-baseline", metavar="FILE", help="write all findings to FILE, and exit with 0")
    add("--junit", metavar="FILE", help="also write the report as JUnit XML")


def add_running(parser: ArgumentParser) -> Any:
    """Returns the group, so that a command can add its own output options."""
    group = parser.add_argument_group("running")
    group.add_argument("--jobs", metavar="N", type=positive, help="worker processes (default: the cores)")
    group.add_argument("--json", action="store_true", help="print the report as JSON, and nothing else")
    return group


def inputs(args: Namespace, **more: Any) -> Inputs:
    """`inputs(args).read().pairs` are the pairs of functions."""
    return Inputs(**_given(args, Inputs) | more)


def options(args: Namespace, **more: Any) -> Options:
    given = _given(args, Options)
    opt_in: dict[str, frozenset[str]] = {}
    for name, granted in given.get("opt_in", ()):
        opt_in[name] = granted | opt_in.get(name, frozenset())
    given.update(allow=relaxations(given.get("allow", ())), opt_in=opt_in)
    return Options(**given | more)


def _given(args: Namespace, kind: Any) -> dict[str, Any]:
    """The arguments that are named like fields of the dataclass. One that was left out keeps the field's default."""
    values = {field.name: getattr(args, field.name, None) for field in fields(kind)}
    return {
        name: tuple(value) if isinstance(value, list) else value for name, value in values.items() if value is not None
    }


def _opt_in(text: str) -> tuple[str, frozenset[str]]:
    name, _, granted = text.rpartition("=")
    if not name or not relaxations([granted]):
        raise ArgumentTypeError(f"`{text}` is not of the form NAME=A,B, such as my.metadata=reassoc")
    return name.removeprefix("!"), relaxations([granted])
