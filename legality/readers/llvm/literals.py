"""Every spelling of a scalar constant, to its bit pattern."""

import math
import re
import struct
from fractions import Fraction

from legality.arith.formats import BF16, F16, F64, Float, Int, ones, signed
from legality.errors import InputError, Unsupported
from legality.program import Pointer, Type
from legality.readers.llvm.outline import shorten


def literal(word: str, type: Type) -> int:
    pattern = None
    if isinstance(type, Int):
        pattern = _integer(word, type)
    elif isinstance(type, Float):
        pattern = _float(word, type)
    elif isinstance(type, Pointer) and word == "null":
        pattern = 0
    elif word.startswith('c"'):
        raise Unsupported("a string constant is not modelled")
    if pattern is None:
        advice = f": write {word}.0" if isinstance(type, Float) and word.lstrip("-").isdigit() else ""
        raise InputError(f"`{shorten(word)}` is no constant of type {type}{advice}")
    return pattern


def _integer(word: str, type: Int) -> int | None:
    if re.fullmatch(r"-?[0-9]+", word):
        return int(word) & ones(type.bits)
    if word in ("true", "false") and type.bits == 1:
        return int(word == "true")
    if re.fullmatch(r"[us]0x[0-9a-fA-F]+", word):
        value = int(word[1:], 16)
        # LLVM takes the highest bit that is set for the sign.
        return (signed(value, value.bit_length()) if word[0] == "s" and value else value) & ones(type.bits)
    return None


def _float(word: str, type: Float) -> int | None:
    if bits := re.fullmatch(r"(f0x|0xH|0xR|0x)([0-9a-fA-F]+)", word):
        format = {"0xH": F16, "0xR": BF16, "0x": F64}.get(bits[1], type)
        pattern = int(bits[2], 16)
        if pattern >> format.bits or (bits[1] == "f0x" and len(bits[2]) * 4 != type.bits):
            return None
        return pattern if format == type else _narrow(word, pattern, type) if format == F64 else None

    sign = type.sign if word[0] == "-" else 0
    word = word[1:] if word[0] in "+-" else word
    if word in ("inf", "nan", "qnan"):
        return sign | (type.infinity if word == "inf" else type.nan)
    if nan := re.fullmatch(r"(s?)nan\s*\(\s*0x([0-9a-fA-F]+)\s*\)", word):
        payload = int(nan[2], 16)
        if payload >= type.quiet or (nan[1] and not payload):
            return None
        return sign | (type.infinity if nan[1] else type.nan) | payload
    if hexadecimal := re.fullmatch(r"0x([0-9a-fA-F]+)\.([0-9a-fA-F]*)[pP]([-+]?[0-9]{1,4})", word):
        whole, fraction, exponent = hexadecimal.groups()
        return sign | type.round(int(whole + fraction, 16) * Fraction(2) ** (int(exponent) - 4 * len(fraction)))
    if not word.isdigit() and re.fullmatch(r"[0-9]+\.?[0-9]*([eE][-+]?[0-9]+)?", word):
        # The double settles those whose exponent is too large to work with exactly.
        double = float(word)
        return sign | (type.infinity if math.isinf(double) else type.round(Fraction(word)) if double else 0)
    return None


def _narrow(word: str, double: int, type: Float) -> int:
    """LLVM writes a narrower float as the double that equals it."""
    sign = type.sign if double & F64.sign else 0
    if F64.is_finite(double):
        pattern = type.round(abs(F64.value(double)))
        exact = type.is_finite(pattern) and type.value(pattern) == abs(F64.value(double))
    else:
        payload, lost = divmod(double & ones(F64.precision - 1), 1 << (F64.precision - type.precision))
        pattern, exact = type.infinity | payload, not lost
    if not exact:
        value = struct.unpack("<d", struct.pack("<Q", double))[0]
        raise InputError(f"`{word}` is the double {value}, which {type} cannot hold: for its own bits, write `f0x...`")
    return sign | pattern
