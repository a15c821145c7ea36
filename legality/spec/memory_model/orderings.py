"""What each ordering gives, and which scopes include which."""

import re
from typing import Literal, NamedTuple

from legality.program import Instruction, Ordering
from legality.program.form import ONLY_TOTAL
from legality.wave.trace import Event

LEVELS = ("thread", "wave", "workgroup", "cluster", "device", "system")
WEAK = ("plain", "unordered")
"""These give a location no one order of writes."""
_EFFECTS: dict[Ordering, frozenset[str]] = {
    "plain": frozenset(),
    "unordered": frozenset({"atomic"}),
    "monotonic": frozenset({"atomic", "coherent"}),
    "acquire": frozenset({"atomic", "coherent", "acquire"}),
    "release": frozenset({"atomic", "coherent", "release"}),
    "acq_rel": frozenset({"atomic", "coherent", "acquire", "release"}),
    "seq_cst": frozenset({"atomic", "coherent", "acquire", "release", "total"}),
}
Reads = Literal["nothing", "arguments", "anything"]
_READS: dict[str, Reads] = {"none": "nothing", "argmem: read": "arguments", "read": "anything"}


def effects(event: Event) -> frozenset[str]:
    """Even under seq_cst, a load releases nothing and a store acquires nothing. Nor does PTX's `red` acquire."""
    if ONLY_TOTAL in event.instruction.flags:
        return frozenset({"total"})
    lacks = "release" if event.op == "load" else "acquire" if event.op == "store" or is_reduction(event) else ""
    return _EFFECTS[event.access.ordering] - {lacks}


def effects_on_failure(event: Event) -> frozenset[str]:
    """Of an event where it only reads."""
    return (_EFFECTS[event.access.failure] if event.op == "cmpxchg" else effects(event)) - {"release"}


def is_reduction(event: Event) -> bool:
    """PTX's `red` does not count as a read, so a fence after it synchronises with no release that it saw."""
    return "reduction" in event.instruction.flags


def reads_of(instruction: Instruction) -> Reads | None:
    """What a call may read, if it is promised to do nothing else, and to come back."""
    promised = {flag.partition(":")[2] for flag in instruction.flags if flag.startswith(("promise:", "callee:"))}
    is_convergent = any(flag.endswith("convergent") for flag in instruction.flags)
    if instruction.op != "call" or is_convergent or not promised >= {"nounwind", "willreturn"}:
        return None
    return next((reads for text, reads in _READS.items() if f"memory({text})" in promised), None)


class Scope(NamedTuple):
    level: str
    """One of `LEVELS`, or else a name that only equals itself."""
    one_as: bool = False
    """It orders each address space apart from the others."""
    only: str | None = None
    """The one address space that it orders."""

    @staticmethod
    def of(event: Event) -> "Scope":
        parts = re.fullmatch(rf"({'|'.join(LEVELS)})(-one-as)?(?:-only-(\w+))?", event.access.scope)
        return Scope(parts[1], bool(parts[2]), parts[3]) if parts else Scope(event.access.scope)

    def includes(self, other: "Scope") -> bool:
        if other.level == "thread" and self.only in (None, other.only):
            return self.one_as <= other.one_as
        is_known = self.level in LEVELS and other.level in LEVELS
        is_wider = LEVELS.index(self.level) >= LEVELS.index(other.level) if is_known else self.level == "system"
        has_spaces = self.one_as <= other.one_as and self.only in (None, other.only)
        return (is_wider or self.level == other.level) and has_spaces

    def at_most(self, level: str) -> "Scope":
        is_wider = self.level in LEVELS and LEVELS.index(self.level) > LEVELS.index(level)
        return self._replace(level=level) if is_wider else self
