"""The fences that waits, writebacks and invalidates amount to, after AMDGPUUsage's memory model."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from legality.program import Access, Function, Ordering
from legality.program.form import FOR_LDS, ONLY_TOTAL, PENDING
from legality.readers.amdgcn.abi import Abi
from legality.readers.amdgcn.accesses import DEVICE, LEVELS, SYSTEM, WAVE, WORKGROUP
from legality.readers.amdgcn.code import Code
from legality.readers.amdgcn.waits import CALLER, Entry, State, Waits

_NEEDED_BY: dict[Ordering, set[str]] = {
    "acquire": {"acquire", "acq_rel", "seq_cst"},
    "release": {"release", "acq_rel", "seq_cst"},
    "seq_cst": {"seq_cst"},
}
_WRITES_BACK = {"gfx90a": (SYSTEM,), "gfx942": (DEVICE, SYSTEM), "gfx12": (SYSTEM,)}
"""The scopes at which a release needs that."""


class Fence(NamedTuple):
    access: Access
    flags: frozenset[str] = frozenset()


class Fences:
    """Only the kinds that the source has are made, as no other can stand for anything."""

    def __init__(self, code: Code, abi: Abi, waits: Waits, source: Function) -> None:
        self._code, self._abi, self._waits = code, abi, waits
        ordered = [x.access for x in source.instructions() if x.access]
        ordered = [x for x in ordered if {x.ordering, x.failure} - {"plain", "unordered", "monotonic"}]
        orderings = {each for x in ordered for each in (x.ordering, x.failure)}
        self._orderings = [name for name, needers in _NEEDED_BY.items() if needers & orderings]
        in_lds = {"-one-as-only-shared" for x in ordered if x.space == "shared" and x.scope.endswith("-one-as")}
        self._suffixes = sorted({"", *in_lds, *(re.sub(r"^\w*", "", x.scope) for x in ordered)})
        has_narrow = any(x.scope.startswith(("wave", "thread")) for x in ordered)
        self._releases_in_lds = any(x.space == "shared" and x.ordering in _NEEDED_BY["release"] for x in ordered)
        self._levels = LEVELS[::-1][: 3 + has_narrow]

    def at(self, state: State) -> Iterator[Fence]:
        """The widest of each kind. An acquire comes first, so that a release passes on what it got."""
        for ordering in self._orderings:
            floor = len(self._levels)
            for suffix in self._suffixes:
                for rank, level in enumerate(self._levels[:floor]):
                    if (flags := self._gives(state, ordering, level, suffix)) is not None:
                        yield Fence(Access(ordering, level + suffix), flags)
                        floor = floor if suffix or flags - {ONLY_TOTAL} else rank
                        if not flags - {ONLY_TOTAL}:
                            break

    def _gives(self, state: State, ordering: Ordering, level: str, suffix: str) -> frozenset[str] | None:
        """The flags of such a fence, or None if there is none."""
        is_global, kinds = level != WAVE and not suffix.endswith("-only-shared"), self._waits.kinds
        if ordering != "acquire":
            is_due = ordering == "release" and is_global and level in _WRITES_BACK.get(self._abi.processor.family, ())
            is_due &= not (state.is_clean and level == DEVICE)  # Earlier kernels have released only that far.
            waiting = [kinds.get(x) for x, _ in self._in_the_way(state.pending, level, suffix, writebacks=is_due)]
            if not all(x and x.unit == "ds" for x in waiting) or (is_due and state.written_back < LEVELS.index(level)):
                return None
            if not waiting:
                return frozenset({ONLY_TOTAL} if ordering == "seq_cst" else ())
            return frozenset({FOR_LDS}) if ordering == "release" and self._releases_in_lds else None
        caches = LEVELS[1 + self._abi.shares_a_cache : LEVELS.index(level) + 1] if is_global else ()
        if not state.invalidated.keys() >= set(caches):
            return None
        pending = frozenset[Entry]().union(*(state.invalidated[x] for x in caches)) if caches else state.pending
        if level == WORKGROUP and self._abi.shares_a_cache:
            pending = frozenset(x for x in pending if x[1] == "ds")
        reads = {at for at, _ in self._in_the_way(pending, level, suffix) if at == CALLER or kinds[at].op != "store"}
        if reads & state.latest:
            return None
        return frozenset(f"{PENDING}{self._code.statements[at].line if at != CALLER else 0}" for at in reads)

    def _in_the_way(
        self, pending: Iterable[Entry], level: str, suffix: str, *, writebacks: bool = False
    ) -> Iterator[Entry]:
        """A wave's own accesses need no wait. Nor do those to LDS among themselves, or on gfx9 those of a work-group to
        global memory, as they go through one cache in order."""
        is_near = level == WORKGROUP and self._abi.processor.generation == 9
        for at, counter in pending if level != WAVE else ():
            kind = self._waits.kinds.get(at)
            if at != CALLER and not (kind.is_shared if kind else writebacks):
                continue
            if counter in ("load", "store"):
                yield from [(at, counter)] * (not is_near and not suffix.endswith("-only-shared"))
            elif counter == "ds" and suffix in ("", "-only-shared"):
                yield at, counter
