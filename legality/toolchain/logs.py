"""The modules in a log of `-print-changed` or `-print-after-all`, and the one in the output of `llc -stop-before`."""

import re
from itertools import pairwise
from typing import NamedTuple

from legality.errors import InputError

PRINT_CHANGED = ("-print-changed", "-print-module-scope")
PRINT_ALL = ("-print-after-all", "-print-module-scope")
"""For llc, whose IR passes ignore `-print-changed`."""

_HEADING = re.compile(r"^([;#] )?\*\*\* IR (?:Dump|Pass|Deleted) .*\*\*\*.*\n?", re.MULTILINE)
_DUMP = re.compile(r"(?:; )?\*\*\* IR Dump (?:(At Start|Before)|After (.*?))(?: on .*| .*)? \*\*\*")
_LEGACY_NAME = re.compile(r"\(([-\w]+)\) \*\*\*")
_MODULE = re.compile(r"^; ModuleID = ", re.MULTILINE)
_DIAGNOSTIC = re.compile(r"^(?:\S*:? ?(?:warning|remark|note): |\d+ warnings? generated|\s*\d* \| ).*", re.MULTILINE)
_EMBEDDED = re.compile(r"--- \|\n((?:(?:  .*)?\n)*)")


class Dump(NamedTuple):
    name: str
    """Of the pass that made it. Empty for the module that the passes start from."""
    text: str
    line: int = 0
    """Of its heading in the log."""


def is_log(text: str) -> bool:
    return "*** IR Dump " in text and bool(_HEADING.search(text))


def dumps(log: str, *, is_filtered: bool = False) -> list[Dump]:
    """Those of IR that differ from the one before. Under `-filter-print-funcs`, llc's module passes print no module."""
    found, unseen, line, counted = list[Dump](), list[str](), 1, 0
    for heading, following in pairwise([*_HEADING.finditer(log), None]):
        assert heading
        line, counted = line + log.count("\n", counted, heading.start()), heading.start()
        text = log[heading.end() : following.start() if following else None]
        if not (parts := _DUMP.match(heading[0])):
            continue
        legacy = _LEGACY_NAME.search(heading[0]) if " on (" not in heading[0] else None
        name = legacy[1] if legacy else parts[2] or "an earlier pass" * bool(found)
        if not re.search(r"^[-+ ]?\s*(define|; ModuleID) ", text, re.MULTILINE):
            unseen += [name] * (name == "structurizecfg" and not unseen)  # It prints only a region.
            continue
        starts = [each.start() for each in _MODULE.finditer(text)]
        if not starts and is_filtered:
            if found and not unseen and _instructions(text) - _instructions(found[-1].text):
                unseen.append(name)
            continue
        if not starts:
            cure = "print it with -print-module-scope, and with -print-changed in no `diff` form"
            raise InputError(f"this dump is not of a whole module, so attributes are missing: {cure}", line=line)
        # The tool's own output may follow the last dump.
        text = _DIAGNOSTIC.sub("", text[: starts[1] if len(starts) > 1 else None]).rstrip() + "\n"
        if not found or text.lstrip() != found[-1].text.lstrip():
            found.append(Dump(" or ".join([*unseen, name]), text, line))
        unseen = []
    return found


def _instructions(text: str) -> set[str]:
    return {line for line in text.split("\n") if line.startswith("  ")}


def without_machine_code(text: str) -> str:
    """`llc -stop-before` indents the module, and puts machine functions after it."""
    embedded = _EMBEDDED.match(text)
    return "\n" + embedded[1] if embedded else text
