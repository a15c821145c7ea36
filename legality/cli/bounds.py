"""For an illegal floating-point rewrite, find the widest precondition under which it is proved."""

from argparse import ArgumentParser, Namespace

from legality.api.bounds import bound_all, exponent_of
from legality.cli import arguments, terminal

_EPILOG = """\
examples:
  legality bounds count.ll --passes amdgpu-atomic-optimizer --mcpu gfx1201
  legality bounds pair.ll --step 0.25
  legality bounds pair.ll --assume 'isinteger(operand) and 0 <= operand <= 255'

The timeout is for one function's whole search. The exit codes are those of `legality check`, with a function
that has a region counted as legal.
"""


def configure(parser: ArgumentParser) -> None:
    parser.usage, parser.epilog = "%(prog)s BEFORE [AFTER | --passes P | --lower TO] [options]", _EPILOG
    arguments.add_inputs(parser)
    help = "look at multiples of X, a power of two (default: the operands' own step, or else 1)"
    parser.add_argument_group("the regions").add_argument("--step", metavar="X", help=help)
    arguments.add_running(parser)


def run(args: Namespace) -> int:
    options, exponent = arguments.options(args), exponent_of(args.step)
    rewrite = arguments.inputs(args).read()
    with terminal.progress_bar("bounding") as progress:
        report = bound_all(rewrite, options, exponent, args.jobs, progress)
    if args.json:
        terminal.show_json(report.to_json())
    else:
        terminal.show(str(report))
    return report.exit_code
