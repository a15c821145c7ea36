"""Compares verdicts on random pairs over 8-bit values and few lanes with brute force. Exits 1 on a wrong one."""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from soundness import judge, toys

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--count", type=int, default=3000)
parser.add_argument("--seed", type=int, default=0, help="of the first pair; each next one takes the next number")
parser.add_argument("--timeout", type=float, default=2, help="seconds for one verdict")
args = parser.parse_args()

sys.exit(judge.report(toys.pair(seed, timeout=args.timeout) for seed in range(args.seed, args.seed + args.count)))
