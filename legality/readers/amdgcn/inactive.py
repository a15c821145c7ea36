"""Follows the wave while one lane is turned off, up to where that lane is turned on again.

The lane's VGPRs stay as they are, and its bits of the masks change in ways that need no other lane. So this finds the
lane's own control flow, whatever idiom made it.
"""

import re
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush
from itertools import takewhile

from legality.errors import Unsupported
from legality.readers.amdgcn import values
from legality.readers.amdgcn.code import ENDS, Code
from legality.readers.amdgcn.registers import Registers
from legality.readers.amdgcn.step import Context, Step
from legality.terms.term import FALSE, TRUE

EXEC = "exec"
_ONLY_ORDERS = re.compile(r"s_wait\w+|(buffer|global)_\w*(inv|wb)\w*")


@dataclass
class _State:
    registers: Registers
    repeated: frozenset[int] = frozenset()
    """The loops whose back edge the wave may have taken meanwhile."""


class Walk:
    def __init__(
        self, code: Code, context: Context, start: int, registers: Registers, *, is_entry: bool = False
    ) -> None:
        """The lane is off from the statement `start` on. With `is_entry`, it was never on."""
        self._code, self._context = code, context
        self._states, self._queue = dict[int, _State](), list[tuple[int, int]]()
        self._origin = start if is_entry else start - 1
        self._resumed: dict[int, _State] = {}
        self._ignoring_exec: set[int] = set()
        self.ends: dict[int, Registers] = {}
        """By statement, where the function may end with the lane still off."""
        self._reach(self._origin - is_entry, start, _State(dict(registers)))
        while self._queue:
            self._run_from(heappop(self._queue)[1])
        self.resumes = self._resumes()
        """By the statement that it goes on with. The lane's new bit is under `EXEC`."""
        if not (self.resumes or self.ends or is_entry):
            raise self._refusal("the wave goes on for ever once this has turned a lane off")
        if not is_entry:
            self._check_with_no_lane_on(start)

    def after_its_loop(self) -> list[int]:
        """The statements that the wave is sure to run with the lane still off, once it leaves the loop that the lane
        has just left. They make no access."""
        code, latch = self._code, self._origin + 1
        if not (loops := code.loops.get(latch)) or code.statements[latch].opcode != "s_cbranch_execnz":
            return []
        inside = {at for at, around in code.loops.items() if loops[-1] in around}
        exits = {(at, to) for at in inside for to in code.successors[at] if to not in inside}
        if exits != {(latch, latch + 1)} or not inside.isdisjoint({*self._resumed, *self.ends}):
            return []
        return list(takewhile(lambda at: _ONLY_ORDERS.fullmatch(code.statements[at].opcode), code.straight_from(latch)))

    def _refusal(self, cause: str) -> Unsupported:
        return Unsupported(f"{cause}, which is not modelled", line=self._code.statements[self._origin].line)

    def _join(self, table: dict[int, _State], at: int, new: _State) -> bool:
        """Whether that changes anything."""
        if not (old := table.get(at)):
            table[at] = _State(dict(new.registers), new.repeated)
            return True
        initial, registers = self._context.abi.initial, Registers()
        for name in old.registers | new.registers:
            a, b = (x.registers[name] if name in x.registers else initial(name) for x in (old, new))
            registers[name] = a if a is b else values.own(a) if a and b and values.own(a) is values.own(b) else None
        table[at] = _State(registers, old.repeated | new.repeated)
        return table[at] != old

    def _reach(self, origin: int, at: int, state: _State) -> None:
        position = self._code.position
        if origin >= 0 and position[at] <= position[origin]:
            state = _State(state.registers, state.repeated | {at})
        if self._join(self._states, at, state) and (position[at], at) not in self._queue:
            heappush(self._queue, (position[at], at))

    def _run_from(self, at: int) -> None:
        code, state = self._code, _State(dict(self._states[at].registers), self._states[at].repeated)
        while at != code.end and code.statements[at].opcode not in ENDS:
            if not code.statements[at].opcode.startswith(("s_branch", "s_cbranch")):
                step = Step(self._context, code.statements[at], state.registers).run()
                state.registers.update(step.written)
                self._ignoring_exec |= {at} if step.ignores_exec else set()
                if step.exec not in (None, FALSE):
                    assert step.exec
                    self._join(
                        self._resumed, at, _State(state.registers | {EXEC: values.known(step.exec)}, state.repeated)
                    )
                    return
            if code.successors[at] != (at + 1,) or at + 1 in code.targets:
                for following in code.successors[at]:
                    self._reach(at, following, state)
                return
            at += 1
        self.ends[at] = self._merged_end(at, state)

    def _merged_end(self, at: int, state: _State) -> Registers:
        ends = {at: _State(self.ends[at])} if at in self.ends else {}
        self._join(ends, at, state)
        return ends[at].registers

    def _resumes(self) -> dict[int, Registers]:
        """A lane must not miss an iteration and then come back, or it would meet lanes that are further on."""
        code, landings = self._code, dict[int, _State]()
        for at, state in self._resumed.items():
            if state.registers[EXEC] is None:
                raise self._refusal("whether a lane is turned on again after this depends on other lanes")
            if not state.repeated.isdisjoint(code.loops[at]) or not {*code.loops[at]} <= {*code.loops[self._origin]}:
                raise self._refusal("a lane that this turns off is turned on again in a later iteration")
            self._join(landings, self._landing(at + 1) if state.registers[EXEC] is TRUE else at + 1, state)
        if any(state.registers[EXEC] is None for state in landings.values()):
            raise self._refusal("whether a lane is turned on again after this depends on other lanes")
        return {at: state.registers for at, state in landings.items()}

    def _landing(self, at: int) -> int:
        """Past the branches that a lane which is on always takes. llc copies these into several blocks."""
        code = self._code
        while (
            at != code.end
            and not code.is_header(at)
            and code.statements[at].opcode.startswith(("s_branch", "s_cbranch_exec"))
        ):
            (following,) = code.when_exec(at, is_empty=False)
            if code.loops[following] != code.loops[at] or code.is_header(following):
                break
            at = following
        return at

    def _check_with_no_lane_on(self, start: int) -> None:
        """This may have been the last lane. No lane's view would then show a barrier, a fault or an endless loop."""
        code, successors, pending = self._code, dict[int, tuple[int, ...]](), [start]
        for at in (x for x in pending if x != code.end and x not in self._resumed and x not in successors):
            if at in self._ignoring_exec:
                raise self._refusal(f"`{code.statements[at].text.split()[0]}` may run with no lane on after this")
            successors[at] = code.when_exec(at, is_empty=True)
            pending += successors[at]
        try:
            TopologicalSorter(successors).prepare()
        except CycleError:
            raise self._refusal("a loop may run with no lane on after this") from None
