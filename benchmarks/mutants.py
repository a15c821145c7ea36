"""Mutates the atomic optimizer's output, and compares each verdict with concrete runs. Exits 1 on a wrong one."""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from soundness import judge, mutants, optimizer

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--count", type=int, default=2000)
parser.add_argument("--seed", type=int, default=0, help="of the first mutant; each next one takes the next number")
parser.add_argument("--timeout", type=float, default=3, help="seconds for one verdict")
parser.add_argument("--runs", type=int, default=48, help="concrete runs against each `legal`")
parser.add_argument("--opt", default="opt-22")
args = parser.parse_args()

bodies = optimizer.matrix(args.opt)
seeds = range(args.seed, args.seed + args.count)
sys.exit(judge.report(mutants.mutant(bodies, seed, timeout=args.timeout, runs=args.runs) for seed in seeds))
