"""The names of registers. A lane's state has an entry for each one that has been written."""

import re
from functools import lru_cache

from legality.terms.term import Term

Registers = dict[str, Term | None]
"""None where the value depends on what other lanes did while this one was turned off."""

SCC, STACK = "scc", "stack+"
BIT = "?"
"""After an SGPR's name: this lane's bit of the mask that starts there."""

_SPECIAL = {
    "vcc": ("s106", "s107"),
    "vcc_lo": ("s106",),
    "vcc_hi": ("s107",),
    "m0": ("m0",),
    "exec": ("exec_lo", "exec_hi"),
    "exec_lo": ("exec_lo",),
    "exec_hi": ("exec_hi",),
}
_COUNTS = {"s": 106, "v": 256, "a": 256, "ttmp": 16}
_NUMBERED = re.compile(r"(s|v|a|ttmp)(?:(\d{1,3})|\[(0|[1-9]\d{0,2}):(0|[1-9]\d{0,2})\])", re.ASCII)
_MENTIONED = re.compile(r"\b(?:[sva](?:\d+\b|\[\d+:\d+\])|vcc\w*|m0)")


@lru_cache(4096)
def named(operand: str) -> tuple[str, ...]:
    """Its 32-bit registers, lowest first. Empty if it is no register."""
    if not (match := _NUMBERED.fullmatch(operand)):
        return _SPECIAL.get(operand, ())
    first, last = int(match[2] or match[3]), int(match[2] or match[4])
    is_aligned = match[1] in "va" or first == last or first % 2 == 0
    return tuple(f"{match[1]}{x}" for x in range(first, last + 1)) if last < _COUNTS[match[1]] and is_aligned else ()


def mentioned(*operands: str) -> set[str]:
    """Whatever modifiers stand around them."""
    return {name for operand in operands for word in _MENTIONED.findall(operand) for name in named(word)}


def is_per_lane(name: str) -> bool:
    return name[0] in "va" or name.startswith(STACK)


def is_scalar(name: str) -> bool:
    return not is_per_lane(name) and not name.endswith(BIT)
