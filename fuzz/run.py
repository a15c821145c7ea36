"""Fuzzes one target with atheris. An exception other than `InputError`, or a hang, stops it and saves the input.

uv run --group fuzz python fuzz/run.py llvm -max_total_time=90     # any of libFuzzer's flags
uv run --group fuzz python fuzz/run.py llvm crash-0a1b...          # that input again
"""

import random
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["legality"]):
    from targets import TARGETS, Target

    from legality.errors import InputError

_PIECES = re.compile(rb"\s+|[\w.%@!$#]+|.", re.DOTALL)
_EXTREMES = [b"0", b"1", b"-1", b"64", b"65536", b"4294967296", b"9" * 30, b"1e999", b"null", b"[]", b"{}", b'""', b""]


def fuzz(target: Target, flags: list[str]) -> None:
    seeds = [seed.encode() for seed in target.seeds()]
    words = sorted({piece for seed in seeds for piece in _PIECES.findall(seed)})

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        """Mostly whole words and lines, since few changes of bytes get past a parser."""
        rng, pieces, lines = random.Random(seed), _PIECES.findall(data), data.splitlines(keepends=True)
        if not data or rng.random() < 0.2:
            return bytes(atheris.Mutate(data, most))
        if rng.random() < 0.3:
            at, others = rng.randrange(len(lines)), rng.choice([data, rng.choice(seeds)]).splitlines(keepends=True)
            lines[at : at + rng.randrange(2)] = rng.sample(others, rng.randrange(2))
            return b"".join(lines)[:most]
        at = rng.choice([index for index, piece in enumerate(pieces) if piece.strip()] or [0])
        alike = [word for word in rng.choice([words, pieces]) if word[:1] == pieces[at][:1]]
        pieces[at] = rng.choice(rng.choice([alike or words, alike or words, words, _EXTREMES]))
        return b"".join(pieces)[:most]

    def test(data: bytes) -> None:
        with suppress(InputError):
            target.run(data.decode(errors="replace"))

    with tempfile.TemporaryDirectory(prefix="legality-fuzz-") as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed)
        paths = [] if any(not flag.startswith("-") for flag in flags) else [corpus]
        atheris.Setup([sys.argv[0], "-timeout=20", *flags, *paths], test, custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nThe targets are {', '.join(TARGETS)}.")
    fuzz(TARGETS[sys.argv[1]], sys.argv[2:])
