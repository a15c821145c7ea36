"""A user's file as text."""

import re
import sys
from contextlib import nullcontext
from pathlib import Path

from legality.errors import InputError
from legality.toolchain.invocation import disassemble
from legality.toolchain.logs import without_machine_code
from legality.toolchain.tools import TIMEOUT_SECONDS, find

MAX_BYTES = 64 << 20

_BITCODE = (b"BC\xc0\xde", b"\xde\xc0\x17\x0b")
_OBJECT_FILES = (b"\x7fELF", b"__CLANG_OFFLOAD_BUNDLE__", b"CCOB")
_SPIRV = (b"\x03\x02\x23\x07", b"\x07\x23\x02\x03")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
"""What `surrogateescape` makes of a byte that is not UTF-8."""
_UP_TO_COMMENT = re.compile(r'(?:"[^"]*"|[^"])*?(?:;|//|/\*)')


def load(path: str | Path, opt: str | None = None, timeout: float = TIMEOUT_SECONDS) -> str:
    """The text of a file, or of standard input for `-`. Bitcode goes through `opt`, and SPIR-V through spirv-dis."""
    name = "<stdin>" if str(path) == "-" else str(path)
    try:
        data = read_bytes(path)
        if data.startswith(_BITCODE):
            data = find("opt", opt).run(["-S", "-o", "-"], data, timeout)
        elif data.startswith(_SPIRV):
            data = disassemble(data, timeout)
        return without_machine_code(_text(data))
    except InputError as error:
        raise type(error)(error.cause, name, error.line) from None


def read_bytes(path: str | Path) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read it: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"the file is larger than the limit of {MAX_BYTES >> 20} MiB")
    return data


def _text(data: bytes) -> str:
    if data.startswith(_OBJECT_FILES):
        raise InputError(
            "this is an object file, and machine code is read as assembly: compile with -S, or -filetype=asm"
        )
    if b"\0" in data:
        raise InputError("this is neither UTF-8 text, nor bitcode, nor SPIR-V: if it is UTF-16, save it as UTF-8")
    text = re.sub(r"\r{1,2}\n" if b"\n" in data else r"\r", "\n", data.decode("utf-8-sig", "surrogateescape"))
    if (at := text.rstrip().find("\r")) >= 0:  # It ends a comment for opt, and not for ptxas or spirv-as.
        raise InputError("a carriage return stands within this line: remove it", line=text.count("\n", 0, at) + 1)
    if text.isascii() or not _STRAY_BYTE.search(text):
        return text
    # LLVM accepts any bytes in a comment. Anywhere else, guessing the encoding could change a name or a constant.
    for number, line in enumerate(text.split("\n"), 1):
        if (stray := _STRAY_BYTE.search(line)) and not _UP_TO_COMMENT.match(line, 0, stray.start()):
            raise InputError(f"byte {ord(stray[0]) & 0xFF:#x} is not UTF-8: save the file as UTF-8", line=number)
    return _STRAY_BYTE.sub(lambda stray: chr(ord(stray[0]) & 0xFF), text)  # as Latin-1
