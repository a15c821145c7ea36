"""What is fuzzed. Each target takes text, and may raise `InputError` and nothing else."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import legality
from legality import readers
from legality.api.pairing import within_one
from legality.arith.formats import F32, I32
from legality.decide import pipeline
from legality.errors import InputError
from legality.program import Function
from legality.readers import amdgcn, llvm, precondition, ptx, spirv
from legality.spec.options import Options
from legality.terms.term import forget, var

ROOT = Path(__file__).parent.parent


class Target(NamedTuple):
    run: Callable[[str], object]
    seeds: Callable[[], Iterator[str]]


def _files(suffix: str) -> Iterator[str]:
    for folder in ("examples", "proofs"):
        for path in sorted((ROOT / folder).rglob(f"*{suffix}")):
            yield path.read_text(encoding="utf-8")


def _pairs() -> Iterator[str]:
    """Without comments, in which a mutation is wasted."""
    return (re.sub(r"(?m)^;.*\n", "", text) for text in _files(".ll") if "@tgt" in text)


def _decide(text: str) -> None:
    pairs, *_ = within_one(readers.read(text, "fuzz.ll"), ())
    pipeline.decide(*pairs[0], Options(timeout=1, needs=False))


def _machine_code(text: str) -> None:
    """Against each source that has a function of that name, as machine code has no signature."""
    for target in amdgcn.read(text, "fuzz.s").functions.values():
        for source in (each for each in _machine_code_sources() if each.name == target.name):
            with suppress(InputError):
                amdgcn.lifted(source, target)
            forget()
    readers.read(text, "fuzz.s")


@cache
def _machine_code_sources() -> list[Function]:
    modules = (llvm.read(path.read_text(), path.name) for path in sorted(ROOT.glob("proofs/isa/*.ll")))
    return list({(x.name, x.kind): x for module in modules for x in module.functions.values()}.values())


def _preconditions() -> Iterator[str]:
    for text in _files(".ll"):
        yield from (quoted for _, quoted in re.findall(r"""--assume (['"])(.*?)\1""", text))


def _precondition(text: str) -> None:
    try:
        for condition in precondition.parse(text):
            for format_ in (F32, I32):
                condition.holds({name: (format_, var(name, 32)) for name in condition.names})
    finally:
        forget()


def _counterexamples() -> Iterator[str]:
    for name in ("proofs/wave/uniform-fadd.ll", "examples/gate.ll", "proofs/ordering/sinks-store-below-release.ll"):
        yield legality.counterexamples(ROOT / name, needs=False, jobs=1).emit("json")


def _replay(text: str) -> None:
    if text.startswith("{"):  # Anything else would be opened as a path.
        replayed = legality.replay(text)
        str(replayed), replayed.to_json()


TARGETS = {
    "llvm": Target(lambda text: llvm.read(text, "fuzz.ll"), lambda: _files(".ll")),
    "ptx": Target(lambda text: ptx.read(text, "fuzz.ptx"), lambda: _files(".ptx")),
    "spirv": Target(lambda text: spirv.read(text, "fuzz.spvasm"), lambda: _files(".spvasm")),
    "amdgcn": Target(_machine_code, lambda: _files(".s")),
    "precondition": Target(_precondition, _preconditions),
    "saved": Target(_replay, _counterexamples),
    "decide": Target(_decide, _pairs),
}
