"""Text to the program form: LLVM IR, PTX, SPIR-V assembly or AMDGPU assembly."""

import re
from importlib import import_module

from legality.errors import InputError
from legality.program import Function, Machine, Module

__all__ = ["lifted", "read"]

# Each language is known by its first statement, after any comments.
_COMMENTS = re.compile(r"(?:[\s\ufeff]+|;[^\n]*|//[^\n]*|/\*.*?\*/)*+", re.DOTALL)
_OPENINGS = {
    "amdgcn": r"\.(amd|text\b|section\s+\.AMDGPU|file\s+\"[^\n]*\s+\.(amd|text))",
    "ptx": r"\.[a-z]",
    "spirv": r"(?:%\S+\s*=\s*)?Op[A-Z]",
}


def read(text: str, file: str, defaults: Machine = Machine(), *, lazily: bool = False) -> Module:  # noqa: B008
    """Read a module in whichever language it is in. `defaults` fills in what LLVM IR leaves unsaid."""
    comments = _COMMENTS.match(text)
    assert comments
    for language, opening in _OPENINGS.items():
        if re.compile(opening).match(text, comments.end()):
            module: Module = import_module(f"legality.readers.{language}").read(text, file)
            return module

    from legality.readers import llvm

    return llvm.read(text, file, defaults, lazily=lazily)


def lifted(source: Function, target: Function) -> Function:
    """The target. Machine code gets its blocks only here, as it takes its signature from the source."""
    if source.listing:
        raise InputError("machine code can only be the target: give its IR first", source.file)
    if not target.listing:
        return target
    from legality.readers import amdgcn

    return amdgcn.lifted(source, target)
