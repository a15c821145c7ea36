"""Which accesses may still be pending at each statement, and what has been done to the caches since the last one."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from legality.errors import Unsupported
from legality.program import Problem
from legality.readers.amdgcn import accesses
from legality.readers.amdgcn.abi import Abi
from legality.readers.amdgcn.accesses import DEVICE, LEVELS, SYSTEM, WAVE, WORKGROUP, Kind
from legality.readers.amdgcn.code import ADDRESS, Code
from legality.readers.amdgcn.registers import mentioned
from legality.readers.amdgcn.step import Step, means
from legality.readers.amdgcn.syntax import Statement, number

CALLER = -1
"""Stands for the accesses that were made before a function was called."""

Entry = tuple[int, str]
"""A statement, and a counter that it is on: `load`, `store`, `ds` or `km`. Before gfx12, `km` is part of `ds`."""

_WAIT = r"s_waitcnt(?:_vscnt)?|s_wait_(?:(?:load|store)cnt(?:_dscnt)?|(?:ds|km|exp|sample|bvh)cnt)"
_INVALIDATES: dict[str, dict[str, tuple[str, ...]]] = {
    "gfx900": {"buffer_wbinvl1_vol": (DEVICE, SYSTEM), "buffer_wbinvl1": (DEVICE, SYSTEM)},
    "gfx90a": {"buffer_wbinvl1_vol": (DEVICE,), "buffer_wbinvl1": (DEVICE,), "buffer_invl2": (SYSTEM,)},
    **{family: {"buffer_gl0_inv": (WORKGROUP,), "buffer_gl1_inv": (DEVICE, SYSTEM)} for family in ("gfx10", "gfx11")},
}
"""A cache goes by the scopes that it stands in the way of."""
_WITH_A_SCOPE = {"gfx942": "buffer_inv", "gfx12": "global_inv"}
_WRITEBACKS = {"gfx90a": "buffer_wbl2", "gfx942": "buffer_wbl2", "gfx12": "global_wb"}


@means(_WAIT)
def _wait(step: Step) -> None:
    step.operands.clear()


@means(r"buffer_(?:wbinvl1(?:_vol)?|invl2|gl[01]_inv|inv|wbl2)|global_(?:inv|wb)")
def _cache_control(step: Step) -> None:
    family, opcode = step.abi.processor.family, step.statement.opcode
    if opcode not in (*_INVALIDATES.get(family, ()), _WITH_A_SCOPE.get(family), _WRITEBACKS.get(family)):
        raise Unsupported(f"`{opcode}` is not modelled on {step.abi.processor.name}")
    for name in {"gfx942": ["sc0", "sc1"], "gfx12": ["scope"]}.get(family, []):
        step.modifiers.pop(name, None)


class State(NamedTuple):
    pending: Mapping[Entry, int]
    """Each with how many later accesses on its counter are sure to finish after it."""
    latest: frozenset[int]
    """The last access that another thread can tell, on each path."""
    written_back: int
    """Since then, as an index of `LEVELS`."""
    invalidated: Mapping[str, frozenset[Entry]]
    """Since then, on every path. Each cache has what was still pending at that time."""
    is_clean: bool = False
    """It is a kernel that has neither written nor acquired anything."""

    def joined(self, other: "State") -> "State":
        ages = {x: min(age, other.pending.get(x, age)) for x, age in self.pending.items()}
        caches = {x: each | other.invalidated[x] for x, each in self.invalidated.items() if x in other.invalidated}
        written_back, is_clean = min(self.written_back, other.written_back), self.is_clean and other.is_clean
        return State({**other.pending, **ages}, self.latest | other.latest, written_back, caches, is_clean)


class Waits:
    def __init__(self, code: Code, abi: Abi) -> None:
        self._code, self._abi, self._generation = code, abi, abi.processor.generation
        self.kinds = {at: kind for at, each in code.reachable() if (kind := accesses.kind_of(each, abi))}
        counters = (
            ()
            if abi.is_kernel
            else ("load", "ds", *["store"] * (self._generation > 9), *["km"] * (self._generation > 11))
        )
        self.before = {0: State({(CALLER, x): 0 for x in counters}, frozenset({CALLER}), 0, {}, abi.is_kernel)}
        self.after: dict[int, State] = {}
        stale = {0}
        while stale:
            for at, statement in (each for each in code.reachable() if each[0] in stale):
                stale.remove(at)
                self.after[at] = state = self._stepped(at, statement, self.before[at])
                for following in code.successors[at]:
                    old = self.before.get(following)
                    self.before[following] = old.joined(state) if old and following in code.targets else state
                    stale |= {following} if self.before[following] != old else set()
            stale.discard(code.end)

    def _counters(self, kind: Kind) -> tuple[str, ...]:
        if kind.unit in ("ds", "s"):
            return ("km" if kind.unit == "s" and self._generation > 11 else "ds",)
        return ("load" if kind.returns or self._generation == 9 else "store", *["ds"] * (kind.unit == "flat"))

    def _is_in_order(self, at: int, counter: str) -> bool:
        kind = self.kinds.get(at)
        return bool(kind and kind.unit != "s" and counter != "store" and (kind.unit != "flat" or self._generation > 9))

    def _stepped(self, at: int, statement: Statement, state: State) -> State:
        family, opcode = self._abi.processor.family, statement.opcode
        if kind := self.kinds.get(at):
            own = self._counters(kind)
            ticks = [counter for counter in own if self._is_in_order(at, counter)]
            ages = {x: age + (x[1] in ticks and self._is_in_order(*x)) for x, age in state.pending.items()}
            state = state._replace(pending=ages | {(at, counter): 0 for counter in own})
            is_seen = kind.is_shared and "permute" not in opcode
            is_plain = kind[:2] == ("global", "load") and accesses.scope_of(statement, kind, self._abi) == WAVE
            return State(state.pending, frozenset({at}), 0, {}, state.is_clean and is_plain) if is_seen else state
        if re.fullmatch(_WAIT, opcode):
            most = dict(self._limits(statement))
            return state._replace(pending={x: age for x, age in state.pending.items() if age < most.get(x[1], age + 1)})
        if opcode in ("s_barrier", "s_barrier_wait"):  # Other waves have used the caches meanwhile.
            return state._replace(written_back=0, invalidated={}, is_clean=False)
        if opcode == _WRITEBACKS.get(family):
            reads = (self.kinds.get(x) for x, counter in state.pending if counter == "ds")
            if self._abi.may_acquire_in_lds and any(x and x.is_shared and x.returns for x in reads):
                cause = "a writeback while a read of LDS that may acquire is pending is not modelled"
                raise Unsupported(cause, line=statement.line)
            scope = SYSTEM if family == "gfx90a" else accesses.stated_scope(statement, self._abi)
            pending = {**state.pending, (at, "store" if family == "gfx12" else "load"): 0}
            return state._replace(pending=pending, written_back=max(state.written_back, LEVELS.index(scope)))
        caches: tuple[str, ...] = _INVALIDATES.get(family, {}).get(opcode, ())
        if opcode == _WITH_A_SCOPE.get(family):
            caches = LEVELS[1 : LEVELS.index(accesses.stated_scope(statement, self._abi)) + 1]
        if not caches:
            return state
        if family == "gfx12":  # It counts as a load.
            ages = {x: age + (x[1] == "load" and self._is_in_order(*x)) for x, age in state.pending.items()}
            state = state._replace(pending=ages)
        # A nearer cache may have been filled from this one in the meantime.
        kept = {x: each for x, each in state.invalidated.items() if LEVELS.index(x) > LEVELS.index(caches[0])}
        return state._replace(invalidated=kept | dict.fromkeys(caches, frozenset(state.pending)))

    def _limits(self, statement: Statement) -> Iterator[tuple[str, int]]:
        """How many accesses it leaves pending on each counter."""
        opcode, operands = statement.opcode, statement.operands
        refusal = Unsupported(f"this wait is not modelled on {self._abi.processor.name}", line=statement.line)
        if opcode.startswith("s_waitcnt") == (self._generation > 11):
            raise refusal
        if opcode == "s_waitcnt":
            for word in ("vmcnt(0)", "lgkmcnt(0)") if operands == ("0",) else operands:
                if not (part := re.fullmatch(r"(vm|lgkm|exp)cnt\((\d\d?)\)", word)):
                    raise refusal
                yield {"vm": "load", "lgkm": "ds", "exp": "exp"}[part[1]], int(part[2])
            return
        if not operands or operands[:-1] != ("null",) * (opcode == "s_waitcnt_vscnt"):
            raise refusal
        if not re.fullmatch(r"0x[0-9a-f]{1,4}|\d", operands[-1]):
            raise refusal
        count, names = number(operands[-1]), re.findall(r"(vs|load|store|ds|km)cnt", opcode)
        if count & ~(0x3F3F if len(names) == 2 else 0x3F if names != ["km"] else 0x1F):
            raise refusal
        yield from zip((x.replace("vs", "store") for x in names), (count >> 8, count & 0x3F)[-len(names) :])

    def first_early_use(self) -> Problem | None:
        """Of a register that a load may not have written yet."""
        statements = self._code.statements
        for at, statement in self._code.reachable():
            halves = (statement, *filter(None, [statement.partner]))
            has_symbol = statement.opcode.startswith(("s_branch", "s_cbranch", ADDRESS))
            operands = [x for each in halves for x in each.operands][
                : statement.opcode == ADDRESS if has_symbol else None
            ]
            for earlier, counter in self.before[at].pending if at in self.before and mentioned(*operands) else ():
                if earlier == CALLER and counter != "store":
                    return Problem("this uses a register before waiting for the caller's loads", statement.line)
                if statement.opcode == "s_setpc_b64" and counter != "store" and earlier in self.kinds:
                    return Problem(f"this returns before the wait for line {statements[earlier].line}", statement.line)
                if earlier in self.kinds and self.kinds[earlier].returns:
                    names = mentioned(*statements[earlier].operands[:1])
                    if used := names & mentioned(*operands[self._writes_in_order((earlier, counter), at) :]):
                        cause = f"{min(used)} is used before the wait for line {statements[earlier].line}"
                        return Problem(cause, statement.line)
        return None

    def _writes_in_order(self, earlier: Entry, later: int) -> bool:
        """Whether two loads may have one destination."""
        if not (second := self.kinds.get(later)) or not second.returns:
            return False
        if earlier[1] == "load":
            return self._generation < 12 and second.unit in ("global", "scratch", "buffer")
        return self.kinds[earlier[0]].unit == second.unit == "ds"

    def is_awaited(self, access: int) -> bool:
        """Before any other is made, and before a function returns. llc makes a `volatile` access so."""
        later = (
            at
            for at, x in self._code.reachable()
            if x.opcode == "s_setpc_b64" or (at in self.kinds and self.kinds[at].is_shared)
        )
        return not any((access, counter) in self.before[at].pending for at in later for counter in ("load", "store"))
