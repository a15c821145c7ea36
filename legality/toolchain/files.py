"""A user's file as text."""

import sys
from pathlib import Path

from legality.errors import InputError
from legality.toolchain.invocation import disassemble
from legality.toolchain.tools import find

MAX_BYTES = 64 << 20

_BITCODE = (b"BC\xc0\xde", b"\xde\xc0\x17\x0b")
_SPIRV = (b"\x03\x02\x23\x07", b"\x07\x23\x02\x03")


def load(path: str | Path, opt: str | None = None) -> str:
    """The text of a file, or of standard input for `-`. Bitcode goes through `opt`, and SPIR-V through spirv-dis."""
    name = "<stdin>" if str(path) == "-" else str(path)
    try:
        data = _bytes(path)
        if len(data) > MAX_BYTES:
            raise InputError(f"the file is larger than the limit of {MAX_BYTES >> 20} MiB")
        if data.startswith(_BITCODE):
            data = find("opt", opt).run(["-S", "-o", "-"], data)
        elif data.startswith(_SPIRV):
            data = disassemble(data)
        return _text(data)
    except InputError as error:
        raise InputError(error.cause, name, error.line) from None


def _bytes(path: str | Path) -> bytes:
    try:
        if str(path) == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        with open(path, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read it: {getattr(error, 'strerror', None) or error}") from None


def _text(data: bytes) -> str:
    if b"\0" in data:
        raise InputError("this is neither UTF-8 text (LLVM IR, PTX or SPIR-V assembly), nor bitcode, nor SPIR-V")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"byte {error.object[error.start]:#x} is not UTF-8: save the file as UTF-8", line=line
        ) from None
