"""From the code of a wave to that of one lane, whose branches stand for the changes of its bit of EXEC."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from legality.errors import Unsupported
from legality.program import VOID, Function
from legality.program.form import WAVE_BARRIER
from legality.readers.amdgcn import values
from legality.readers.amdgcn.abi import Abi
from legality.readers.amdgcn.accesses import SYSTEM
from legality.readers.amdgcn.code import Code
from legality.readers.amdgcn.fences import Fence, Fences
from legality.readers.amdgcn.inactive import EXEC, Walk
from legality.readers.amdgcn.memory import deliver_scalar
from legality.readers.amdgcn.registers import BIT, SCC, Registers, is_per_lane, is_scalar
from legality.readers.amdgcn.step import Context, Step
from legality.readers.amdgcn.syntax import Statement
from legality.readers.amdgcn.values import CARRIED, PHI, Carried, Phi, Site, apply
from legality.readers.amdgcn.waits import State, Waits
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term, intern


@dataclass(eq=False)
class Block:
    number: int
    loops: tuple[int, ...]
    dominator: "Block | None"
    predecessors: list["Block"] = field(default_factory=list)
    effects: list[Term] = field(default_factory=list)
    successors: list["Block"] = field(default_factory=list)
    condition: Term | None = None
    results: list[Term] | None = None
    """What it returns, if it does."""
    statement: Statement | None = None
    """The one that ends it."""
    sites: int = 0
    """How many effects it has had that are no statement's own."""

    @property
    def site(self) -> Site:
        return Site(self.number, self.loops[-1] if self.loops else None)


@dataclass
class _Lane:
    block: Block
    registers: Registers
    was_off: bool = False
    """It has been turned on again, and has not met the others since."""
    state: State | None = None
    fences: tuple[Fence, ...] = ()
    """Those that it has passed, and that another of the same kind would add nothing to."""


@dataclass
class Header:
    block: Block
    registers: Registers
    arrivals: list[Registers]
    """From each predecessor."""


@dataclass
class Loops:
    """What earlier passes have found."""

    carried: dict[int, dict[str, tuple[str, ...]]] = field(default_factory=dict)
    """By header, the registers that change. Each has those that it makes one number with."""
    divergent: set[tuple[int, str]] = field(default_factory=set)
    """Those that may come to differ between lanes."""


class Lifting:
    """One pass. It takes each register to stay the same in a loop, or else to stay uniform, unless `loops` says
    otherwise. It adds what it finds to that, and its blocks are right if it `is_stable`."""

    def __init__(self, code: Code, abi: Abi, waits: Waits, fences: Fences, loops: Loops) -> None:
        self._code, self._abi, self._waits, self._fences = code, abi, waits, fences
        self._carried, self._divergent = loops.carried, loops.divergent
        self.context, self.is_stable = Context(abi), True
        self.blocks: list[Block] = []
        self.headers: dict[int, Header] = {}
        self.origins: dict[Term, Statement] = {}
        """The statement that first made each value."""
        self._arrivals = defaultdict[int, list[_Lane]](list)
        self._at, self._statement = -1, None
        self._with_accesses = {loop for at, kind in waits.kinds.items() for loop in code.loops[at]}
        self._has_volatile = any(x.access and x.access.volatile for x in abi.source.instructions())
        self._needs_barriers = _lacks_barriers(abi.source, code)
        self._scalar_loads = defaultdict[int, list[tuple[Term, Registers]]](list)
        self._overtaken: set[int] = set()
        """The accesses that have been pending at a write. One that is reached only later came by a back edge."""
        self._go(0, _Lane(self._block((), []), {}))
        for at in code.loops:
            if at in self._arrivals:
                self._at, self._statement = at, code.statements[min(at, code.end - 1)] if code.end else None
                lane = self._meet(at, self._arrivals.pop(at))
                if at != code.end:
                    self._run(at, code.statements[at], lane)

    def _block(self, loops: tuple[int, ...], predecessors: list[Block]) -> Block:
        dominator = predecessors[0] if predecessors else None
        for other in predecessors:
            while dominator and dominator is not other:
                later, other = (dominator, other) if dominator.number > other.number else (other, dominator)
                dominator = later.dominator
        self.blocks.append(block := Block(len(self.blocks), loops, dominator, statement=self._statement))
        for each in predecessors:
            self._link(each, block)
        return block

    def _link(self, origin: Block, to: Block) -> None:
        origin.successors.append(to)
        to.predecessors.append(origin)

    def held(self, registers: Registers, name: str) -> Term:
        return registers.get(name) or self._abi.initial(name)

    def _go(self, to: int, lane: _Lane) -> None:
        header = self.headers.get(to)
        if to in self._code.targets:  # What only this path has done is forgotten there.
            self._settle(lane)
        if not header:
            return self._arrivals[to].append(lane)
        self._link(lane.block, header.block)
        header.arrivals.append(lane.registers)
        for name in (x for x in lane.registers if x not in self._carried[to]):
            if lane.registers[name] is not self.held(header.registers, name):
                self._carried[to][name], self.is_stable = (name,), False
        for name in (x for x in self._carried[to] if (to, x) not in self._divergent and not is_scalar(x)):
            if lane.was_off or not self._is_uniform(lane, name):
                self._divergent.add((to, name))
                self.is_stable = self.is_stable and not self._is_uniform(_Lane(header.block, header.registers), name)

    def _is_uniform(self, lane: _Lane, name: str) -> bool:
        return self.context.uniformity.is_uniform(self.held(lane.registers, name), lane.block.loops)

    def _meet(self, at: int, lanes: list[_Lane]) -> _Lane:
        loops, is_header = self._code.loops[at], self._code.is_header(at)
        if len(lanes) > 1 or lanes[0].block.loops != loops[: len(loops) - is_header]:
            lanes = [self._merged(loops[: len(loops) - is_header], lanes)]
        if not is_header:
            return lanes[0]
        self._settle(lanes[0])
        registers = dict(lanes[0].registers)
        for name, names in self._carried.setdefault(at, {}).items():
            width = 1 if name == SCC or name.endswith(BIT) else 32 * len(names)
            are_uniform = ((at, x) not in self._divergent and self._is_uniform(lanes[0], x) for x in names)
            whole = intern(CARRIED, width, (), Carried(at, names, is_scalar(name) or all(are_uniform)))
            registers[name] = self.context.halves.split(whole)[names.index(name)] if width == 64 else whole
        self.headers[at] = Header(self._block(loops, [lanes[0].block]), dict(registers), [lanes[0].registers])
        return _Lane(self.headers[at].block, registers)

    def _merged(self, loops: tuple[int, ...], lanes: list[_Lane]) -> _Lane:
        for lane in lanes:
            self._settle(lane)
        block, registers = self._block(loops, [lane.block for lane in lanes]), Registers()
        was_off = any(lane.was_off for lane in lanes)
        for name in {name: None for lane in lanes for name in lane.registers}:
            first, *others = arriving = [self.held(lane.registers, name) for lane in lanes]
            if any(each is not first for each in others):
                first, *others = arriving = list(map(values.own, arriving))
            is_one = all(each is first for each in others)
            registers[name] = (
                first if is_one else intern(PHI, first.width, tuple(arriving), Phi(block.site, not was_off))
            )
        return _Lane(block, registers, was_off and len(lanes) == 1)

    def _settle(self, lane: _Lane) -> None:
        """Adds the fences that the code so far amounts to, and a barrier, as the lanes that are on run in step. A loop
        with no access needs neither."""
        loops = lane.block.loops
        if not lane.state or (loops and loops[-1] not in self._with_accesses):
            return
        self._add_fences(lane, lane.state)
        if self._needs_barriers:
            self._add(lane, apply(WAVE_BARRIER, 0, types=(VOID,), site=_next_site(lane)))
            lane.fences = ()
            self._add_fences(lane, lane.state)

    def _add_fences(self, lane: _Lane, state: State) -> None:
        for fence in self._fences.at(state):
            if fence not in lane.fences:
                self._add(lane, apply("fence", 0, access=fence.access, flags=fence.flags, site=_next_site(lane)))
                lane.fences = (*(_acquires(lane) if fence.access.ordering == "acquire" else lane.fences), fence)

    def _add(self, lane: _Lane, effect: Term) -> None:
        lane.block.effects.append(effect)
        if self._statement:
            self.origins[effect] = self._statement

    def _run(self, at: int, statement: Statement, lane: _Lane) -> None:
        step = Step(self.context, statement, lane.registers, lane.block.site, lane.block.loops)
        step.is_volatile = self._is_volatile
        lane.state, opcode = self._waits.before[at], statement.opcode
        if opcode in ("s_endpgm", "s_setpc_b64"):
            return self._end(lane, step)
        if opcode.startswith(("s_branch", "s_cbranch")):
            return self._branch(at, lane, step)
        step.run()
        for effect in step.effects:
            self._settle(lane)
            self._add(lane, effect)
        if step.effects:  # No fence acquires through a plain access.
            is_plain = all(x.param.access and x.param.access.ordering == "plain" for x in step.effects)
            lane.fences = _acquires(lane) if is_plain else ()
        lane.state = self._waits.after[at]
        lane.registers.update(step.written)
        for value in filter(None, (*step.written.values(), step.exec)):
            self.origins.setdefault(value, statement)
        if opcode.startswith("s_load") and step.effects:
            if at in self._overtaken:
                cause = "a scalar load that is pending at a write of the next iteration is not modelled"
                raise Unsupported(cause, line=statement.line)
            self._scalar_loads[at].append((step.effects[-1], _words(step)))
        elif opcode.startswith("s_barrier") or ((x := self._waits.kinds.get(at)) and x.op != "load" and x.is_shared):
            self._overtaken.update(earlier for earlier, _ in lane.state.pending)
            self._load_again(lane, [earlier for earlier, _ in lane.state.pending if earlier in self._scalar_loads])
        self._enable(at + 1, lane, step.exec or TRUE)

    def _load_again(self, lane: _Lane, pending: list[int]) -> None:
        """A write or a barrier may overtake a scalar load that has not been waited for."""
        for at in pending:
            statement, held = self._code.statements[at], lane.registers.items()
            loads = (x for x, words in self._scalar_loads[at] if words.items() <= held)
            if not (load := next(loads, None)):
                cause = "a scalar load that is pending at a write, on only some paths, is not modelled"
                raise Unsupported(cause, line=statement.line)
            first = self.blocks[load.param.site.block]  # There it is now made only if another path uses it.
            first.effects = [each for each in first.effects if each is not load]
            load = intern(load.op, load.width, load.args, load.param._replace(site=_next_site(lane)))
            deliver_scalar(again := Step(self.context, statement, lane.registers, lane.block.site), load)
            lane.block.effects.append(load)
            lane.registers.update(again.written)
            self.origins[load] = statement
            self._scalar_loads[at].append((load, _words(again)))

    def _is_volatile(self, scope: str, is_unmarked: bool) -> bool:
        """LDS and atomics have no code of their own for that."""
        return self._has_volatile and (is_unmarked or (scope == SYSTEM and self._waits.is_awaited(self._at)))

    def _branch(self, at: int, lane: _Lane, step: Step) -> None:
        condition, following = (
            step.statement.opcode.removeprefix("s_cbranch_"),
            self._code.when_exec(at, is_empty=False),
        )
        if condition in ("s_branch", "execz", "execnz"):
            return self._go(following[0], lane)
        if condition not in ("scc0", "scc1", "vccz", "vccnz"):
            raise Unsupported(f"the opcode `{step.statement.opcode[:40]}` is not modelled", line=step.statement.line)
        vcc = "vcc" if self._abi.wave_size == 64 else "vcc_lo"
        is_set = step.get(SCC) if condition[0] == "s" else step.is_nonzero(step.mask(vcc).word)
        for to, taken in zip(following, self._fork(lane, t.not_(is_set) if condition in ("scc0", "vccz") else is_set)):
            if taken:
                self._go(to, taken)

    def _fork(self, lane: _Lane, condition: Term) -> tuple[_Lane | None, _Lane | None]:
        """Where it holds, and where it does not."""
        if condition.value is not None:
            return (lane, None) if condition is TRUE else (None, lane)
        self._settle(lane)
        lane.block.condition, lane.block.statement, opposite = condition, self._statement, t.not_(condition)

        def side(true: Term, false: Term) -> _Lane:
            known = {
                x: TRUE if bit is true else FALSE for x, bit in lane.registers.items() if bit is true or bit is false
            }
            block = self._block(lane.block.loops, [lane.block])
            return replace(lane, block=block, registers=lane.registers | known)

        return side(condition, opposite), side(opposite, condition)

    def _enable(self, following: int, lane: _Lane, bit: Term) -> None:
        on, off = self._fork(lane, bit)
        if on:
            self._go(following, on)
        if off:
            self._settle(off)
            walk = Walk(self._code, self.context, following, off.registers)
            for at in walk.after_its_loop():  # llc may leave a fence there, before it turns the lanes on again.
                if self._code.statements[at].opcode.endswith(("_inv", "_vol", "invl1")):
                    self._abi.assumptions.add("an invalidate works even with no lane on")
                    self._add_fences(off, self._waits.after[at])
            self._resume(off, walk)

    def _resume(self, lane: _Lane, walk: Walk) -> None:
        """Where the wave may take several ways, so may the lane."""
        opcodes = {self._code.statements[at].opcode if at != self._code.end else "": at for at in walk.ends}
        ways = [*walk.resumes, *opcodes.values()]
        for number, at in enumerate(ways, 1):
            either = values.clobbered(1, f"way {number}", lane.block.site) if number < len(ways) else TRUE
            taken, rest = self._fork(lane, either)
            assert taken
            if number <= len(walk.resumes):
                site, left = taken.block.site, walk.resumes[at].items()
                registers = {x: value or values.clobbered(self.held({}, x).width, x, site) for x, value in left}
                self._enable(at, _Lane(taken.block, registers, was_off=True), registers.pop(EXEC))  # type: ignore[arg-type]
            elif at != self._code.end:
                self._end_off(taken, self._code.statements[at])
            lane = rest or lane

    def _require(self, lane: _Lane, condition: Term, breach: str) -> None:
        if condition is not TRUE:
            self._add(lane, apply("machine.require", 0, condition, variant=breach, site=_next_site(lane)))

    def _check_end(self, statement: Statement) -> None:
        expected = ("s_endpgm", ()) if self._abi.is_kernel else ("s_setpc_b64", ("s[30:31]",))
        if (statement.opcode, statement.operands) != expected or statement.modifiers:
            raise Unsupported(f"`{statement.text}` is not modelled in a {self._abi.source.kind}", line=statement.line)

    def _end_off(self, lane: _Lane, statement: Statement) -> None:
        self._check_end(statement)
        if self._abi.is_kernel:
            lane.block.results = []
        else:
            self._require(lane, FALSE, "a return with this lane turned off")

    def _end(self, lane: _Lane, step: Step) -> None:
        abi = self._abi
        self._check_end(step.statement)
        self._settle(lane)
        for name in () if abi.is_kernel else filter(abi.is_kept, lane.registers):
            self._require(lane, t.eq(step.get(name), abi.initial(name)), f"a change of {name}, which its caller keeps")
        lane.block.results, lane.block.statement = [], step.statement
        for _, names in abi.results() if abi.source.returns != VOID else ():
            lane.block.results.append(step.whole([step.get(name) for name in names]))


def _words(step: Step) -> Registers:
    return {name: value for name, value in step.written.items() if not name.endswith(BIT)}


def _next_site(lane: _Lane) -> Site:
    lane.block.sites += 1
    return lane.block.site._replace(number=-lane.block.sites)


def _lacks_barriers(source: Function, code: Code) -> bool:
    """Whether the source has one that no instruction may stand for."""
    ops = {each.op for each in source.instructions()}
    has_own = any(each.opcode.startswith("s_barrier") for each in code.statements)
    return WAVE_BARRIER in ops or (not has_own and any(op.startswith("amdgcn.s.barrier") for op in ops))


def _acquires(lane: _Lane) -> tuple[Fence, ...]:
    return tuple(each for each in lane.fences if each.access.ordering == "acquire")


def check_inactive_lanes(code: Code, abi: Abi) -> None:
    """One that is off on entry must stay so, and a function must keep what it holds."""
    walk = Walk(code, Context(abi), 0, {}, is_entry=True)
    for at in walk.resumes:
        cause = "this may turn on a lane that was off on entry, which is not modelled"
        raise Unsupported(cause, line=code.statements[at - 1].line)
    for at, registers in () if abi.is_kernel else walk.ends.items():
        for name in (x for x in registers if x[0] in "va" and is_per_lane(x) and registers[x] is not abi.initial(x)):
            cause = f"{name} could not be shown to be kept in the lanes that are off"
            raise Unsupported(cause, line=code.statements[min(at, code.end - 1)].line)
