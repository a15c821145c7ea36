"""Runs a loop: round by round where it is known to end, and otherwise in one of three ways that hold for any length.

- A loop over the set bits of a mask is one guarded pass over the lanes.
- A retry loop is its last round, after any number of rounds that change nothing.
- Any other loop is one arbitrary round between marker events, for the other side's loop to be matched with.

What a way takes for granted about the loop goes into the trace's premises, so a wrong guess cannot lead to a proof.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import TYPE_CHECKING

from legality.arith.formats import I1, I32
from legality.program import Local, Type, scalars
from legality.program.nest import Loop
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term, const
from legality.wave.paths import Path, Registers, merge, negated
from legality.wave.trace import Event, Trace, World
from legality.wave.values import Lanes, Register, Value, Values, all_same, any_poison, blend, join, widths
from legality.wave.wave import MAX_ROUNDS

if TYPE_CHECKING:
    from legality.wave.executor import Edges, Run

_PURE_ROUNDS, _ACCESS_ROUNDS = 130, 64
"""How far a proof unrolls a loop without and with accesses."""


@dataclass
class Round:
    start: Path
    again: Path | None
    """The lanes that go round again."""
    phis: Registers
    exits: list[tuple[tuple[str, str], Path]]
    live_out: Registers

    @property
    def repeats(self) -> Lanes:
        return self.again.since(self.start) if self.again else (FALSE,) * len(self.start.test)


def run(runner: "Run", loop: Loop, path: Path, phis: Registers) -> "Edges":
    style, kinds = runner.wave.style, runner.prepared.kinds(loop)
    if "effect" not in kinds and (pass_ := _find_lane_pass(runner, loop, path, phis)):
        trace = runner.wave.trace
        notes = len(trace.undefined), len(trace.waived)
        if (edges := _lane_pass(runner, loop, path, phis, *pass_)) is not None:
            return edges
        del trace.undefined[notes[0] :], trace.waived[notes[1] :]
    if style.loops == "unroll" or _ends_soon(runner, loop, path, phis):
        return _unroll(runner, loop, path, phis)
    is_flat = not any(isinstance(member, Loop) for member in loop.members)
    effects = {each.op for each in loop.instructions if runner.prepared.kind(each) == "effect"}
    retries = is_flat and "lanes" not in kinds and "cmpxchg" in effects and effects <= {"cmpxchg", "load", "fence"}
    if retries and style.loops == "summarise":
        return _last_round(runner, loop, path, phis)
    if retries and style.loops == "one-round":
        only = _round(runner, loop, path, phis)
        _require(runner, loop, path, negated(only.repeats), "the source's loop can end in its first round")
        return _leave(runner, [only], exhaustive=True)
    return _any_round(runner, loop, path, phis)


def _round(runner: "Run", loop: Loop, path: Path, phis: Registers) -> Round:
    for local in loop.live_out:
        runner.registers.pop(local.name, None)
    edges = runner.run_once(loop, path, phis)
    back = {edge: paths for edge, paths in edges.items() if edge[1] == loop.header.label}
    again, following = runner.arrive(loop.header, back) if back else (None, phis)
    exits = [(edge, exit) for edge, paths in edges.items() if edge not in back for exit in paths]
    live_out = {local.name: runner.registers[local.name] for local in loop.live_out if local.name in runner.registers}
    return Round(path, again, following, exits, live_out)


def _leave(runner: "Run", rounds: Sequence[Round], *, exhaustive: bool = False) -> "Edges":
    """Gives each lane the values of the round in which it left. If `exhaustive`, every lane leaves in the one round."""
    edges: Edges = {}
    arrivals = []
    for round in rounds:
        for edge, path in round.exits:
            path = round.start if exhaustive and len(round.exits) == 1 else path
            edges.setdefault(edge, []).append(path)
            arrivals.append((path, round.live_out))
    if arrivals:
        runner.registers.update(merge(arrivals)[1])
    return {edge: [merge([(path, {}) for path in paths])[0]] for edge, paths in edges.items()}


def _require(runner: "Run", loop: Loop, path: Path, conditions: Sequence[Term], cause: str) -> None:
    runner.wave.begin(loop.header.instructions[-1], path.guards)
    runner.wave.require(conditions, cause)


def _rehearsal(runner: "Run", world: World | None = None) -> "Run":
    """A copy of the run, whose doings go nowhere."""
    wave = runner.wave
    world = world or World(wave.world.fresh("rehearsal", 1).name, wave.world.diagrams)
    return type(runner)(
        runner.prepared, replace(wave, world=world, trace=Trace(), history=set(wave.history)), runner.registers
    )


def _is_decided(round: Round) -> bool:
    return all(test.value is not None or guard is FALSE for test, guard in zip(round.repeats, round.start.guards))


def _unroll(runner: "Run", loop: Loop, path: Path, phis: Registers) -> "Edges":
    wave, rounds, open_rounds = runner.wave, [], 0
    is_pure, states = "effect" not in runner.prepared.kinds(loop), set()
    while True:
        rounds.append(round := _round(runner, loop, path, phis))
        if not round.again or wave.trace.endless:
            break
        path, phis = round.again, round.phis
        if wave.world.concrete:
            state = (path.guards, *(tuple(register.lanes) for register in phis.values()), wave.world.moment())
            if state in states:
                wave.trace.endless = loop.header.instructions[-1]
                break
            states.add(state)
        open_rounds += not _is_decided(round)
        limit = _PURE_ROUNDS if wave.style.loops != "unroll" or (is_pure and _advances(phis)) else wave.style.rounds
        if open_rounds >= limit or len(rounds) >= (MAX_ROUNDS if is_pure else wave.style.most_rounds):
            wave.trace.cut_short = t.any_([wave.trace.cut_short, *path.guards])
            break
    return _leave(runner, rounds)


def _advances(phis: Registers) -> bool:
    return any(value.bits.op in ("const", "mask") for register in phis.values() for value in register.lanes[0])


def _ends_soon(runner: "Run", loop: Loop, path: Path, phis: Registers) -> bool:
    trial, is_pure = _rehearsal(runner), "effect" not in runner.prepared.kinds(loop)
    for _ in range(_PURE_ROUNDS if is_pure else _ACCESS_ROUNDS):
        round = _round(trial, loop, path, phis)
        if not round.again:
            return True
        if not (_advances(round.phis) if is_pure else _is_decided(round)):
            return False
        path, phis = round.again, round.phis
    return False


def _with_bits(register: Register, bits: Sequence[Term]) -> Register:
    return Register.same((Value(t.mask(bits), register.lanes[0][0].poison),), len(register.lanes))


def _find_lane_pass(runner: "Run", loop: Loop, path: Path, phis: Registers) -> tuple[str, list[int]] | None:
    """The phi of a mask that loses one set bit a round, and the order in which its bits go."""
    for name, register in phis.items():
        if register.uniform and len(register.lanes[0]) == 1 and (mask := register.lanes[0][0].bits).op == "mask":
            places = [place for place, bit in enumerate(mask.args) if bit is not FALSE]
            for order in (places, places[::-1]):
                if _step(_rehearsal(runner), loop, path, phis, name, list(mask.args), order[0]):
                    return name, order
    return None


def _step(
    runner: "Run", loop: Loop, path: Path, phis: Registers, name: str, bits: list[Term], place: int
) -> Round | None:
    """The round in which `place` is the next set bit, if it clears just that bit."""
    bit, bits[place] = bits[place], TRUE
    taken = path.fork((bit,) * len(path.test))
    runner.wave.known.update((bit, *(bit.args if bit.op == "and" else ())))
    round = _round(runner, loop, taken, phis | {name: _with_bits(phis[name], bits)})
    runner.wave.known.clear()
    bits[place] = FALSE
    rest, after = t.mask(bits), round.phis[name]
    if len(round.exits) > 1 or (rest.value != 0 and not round.again):
        return None
    return round if not round.again or (after.uniform and after.lanes[0][0].bits is rest) else None


def _lane_pass(runner: "Run", loop: Loop, path: Path, phis: Registers, name: str, order: list[int]) -> "Edges | None":
    """None if a later round turns out not to be like the first."""
    mask, width = phis[name].lanes[0][0].bits, len(path.test)
    bits, passes = list(mask.args), list[tuple[Lanes, Round, Registers, Term]]()
    for place in order:
        taken = (bits[place],) * width
        round = _step(runner, loop, path, phis, name, bits, place)
        if round is None:
            return None
        following = round.phis if round.again else _latch_values(runner, loop)
        phis = {key: old if key == name else blend(taken, following.get(key, old), old) for key, old in phis.items()}
        passes.append((taken, round, following, t.not_(t.equals(t.mask(bits), 0))))
    exits = {edge for _, round, _, _ in passes for edge, _ in round.exits}
    if len(exits) > 1:
        return None
    for _, round, _, more in passes:
        as_expected = [t.eq(test, more if exits else TRUE) for test in round.repeats]
        _require(runner, loop, round.start, as_expected, "the loop runs once for each set bit")
    if not exits:  # it tests first, and leaves with the mask empty
        last = _round(runner, loop, path, phis | {name: _with_bits(phis[name], bits)})
        _require(runner, loop, path, negated(last.repeats), "the loop ends when its mask is empty")
        return _leave(runner, [last], exhaustive=True)
    _require(runner, loop, path, [t.not_(t.equals(mask, 0))] * width, "the loop starts with a bit set in its mask")
    leaving = [each for each in passes if each[1].exits]
    for key in {key: None for _, round, _, _ in leaving for key in round.live_out}:
        # What leaves is mostly the next value of a phi, whose term is there already.
        twins = (x for x in phis if x != name and all(each[2].get(x) is each[1].live_out.get(key) for each in leaving))
        if all(key in each[1].live_out for each in leaving) and (twin := next(twins, None)):
            runner.registers[key] = phis[twin]
        else:
            values = [(taken, round.live_out[key]) for taken, round, _, _ in leaving if key in round.live_out]
            runner.registers[key] = reduce(lambda old, new: blend(*new, old), values, values[0][1])
    return {exits.pop(): [path]}


def _latch_values(runner: "Run", loop: Loop) -> Registers:
    """What the phis would be next, after a round that did not come back. Any that it did not compute are left out."""
    values = {}
    for phi in loop.phis:
        inner = [operand for operand, label in zip(phi.operands, phi.labels) if label in loop.labels]
        if len(inner) == 1 and isinstance(inner[0], Local) and inner[0].name in runner.registers:
            values[phi.result or ""] = runner.registers[inner[0].name]
    return values


class _Undisturbed(World):
    """Memory that nobody changes."""

    def __init__(self, outer: World) -> None:
        super().__init__(outer.fresh("undisturbed", 1).name, outer.diagrams)
        self._contents: dict[tuple[Term, int], Term] = {}

    def access(self, event: Event) -> None:
        for lane, address in enumerate(event.addresses):
            self._contents.setdefault((address, event.width), self.fresh("found", event.width, lane))
        self.settle(event, [self._contents[address, event.width] for address in event.addresses])


def _last_round(runner: "Run", loop: Loop, path: Path, phis: Registers) -> "Edges":
    wave, world = runner.wave, runner.wave.world
    width, lone = wave.width, world.lone(path.guards)

    def arbitrary(register: Register) -> Register:
        columns = [world.fresh_lanes("earlier", value.bits.width, width, lone) for value in register.lanes[0]]
        return Register([tuple(map(Value, lane)) for lane in zip(*columns)])

    anywhere = {name: arbitrary(register) for name, register in phis.items()}
    quiet = _rehearsal(runner, _Undisturbed(world))
    quiet.wave.history.add("undisturbed")
    stuck, state = (TRUE,) * width, anywhere
    for _ in range(2):
        round = _round(quiet, loop, path, state)
        stuck, state = tuple(map(t.and_, stuck, round.repeats)), round.phis
    wave.trace.imagined += [event for event in quiet.wave.trace.events if event.addresses]
    _require(runner, loop, path, negated(stuck), "the loop ends once nobody interferes")
    clean = [t.not_(t.any_([any_poison(register.lanes[lane]) for register in phis.values()])) for lane in range(width)]
    _require(runner, loop, path, clean, "the loop starts without poison")

    retried, start = world.fresh_lanes("retried", 1, width, lone), len(wave.trace.events)
    failed = _round(runner, loop, path.fork(retried), anywhere)
    harmless = [t.not_(t.any_([any_poison(x.lanes[lane]) for x in failed.phis.values()])) for lane in range(width)]
    swaps = [event for event in wave.trace.events[start:] if event.op == "cmpxchg"]
    exits_by_swapping = len(swaps) == 1 and _exit_implies_success(world, failed, swaps[0])
    for event in swaps:
        for lane in event.lanes:
            stored = join(event.stored[lane])
            kept = t.and_(t.eq(stored.bits, event.found[lane]), t.not_(stored.poison))
            harmless[lane] = t.and_(harmless[lane], t.implies(event.guards[lane], kept))
        event.stored = ()
    _require(
        runner, loop, failed.start, list(map(t.implies, failed.repeats, harmless)), "a failed round changes nothing"
    )
    wave.trace.given += zip(failed.start.guards, failed.repeats)

    if exits_by_swapping:
        wave.history.add("succeeding")
    last = _round(runner, loop, path, {name: blend(retried, failed.phis[name], phis[name]) for name in phis})
    wave.history.discard("succeeding")
    wave.trace.given += zip(path.guards, negated(last.repeats))
    return _leave(runner, [last], exhaustive=True)


def _exit_implies_success(world: World, round: Round, swap: Event) -> bool:
    """If so, the last round may take what it found to be what it expected, which spares the solver that step."""
    if "weak" in swap.instruction.flags:
        return False
    leaves = map(t.and_, round.start.guards, negated(round.repeats))
    swapped = (
        t.and_(guard, t.eq(x, values[0].bits)) for guard, x, values in zip(swap.guards, swap.found, swap.operands)
    )
    return all(map(world.diagrams.is_valid, map(t.implies, leaves, swapped)))


def _mark(
    runner: "Run", loop: Loop, op: str, guards: Lanes, values: Sequence[Register], types: Sequence[Type]
) -> Event:
    lanes: list[Values] = [sum((register.lanes[lane] for register in values), ()) for lane in range(len(guards))]
    event = Event(op, loop.header.instructions[-1], guards, lanes, tuple(s for type in types for s in scalars(type)))
    runner.wave.trace.events.append(event)
    return event


def _answers(runner: "Run", event: Event, types: Sequence[Type], uniform: Sequence[bool]) -> list[Register]:
    sizes = [widths(type) for type in types]
    flags = [flag for flag, size in zip(uniform, sizes) for _ in size]
    runner.wave.world.observe(event, [each for size in sizes for each in size], flags)
    registers, start = [], 0
    for size in sizes:
        lanes = [values[start : start + len(size)] for values in event.results]
        registers.append(Register(lanes, all_same(lanes) and lanes[0][0].bits.lane < 0))
        start += len(size)
    return registers


def _arbitrary_round(runner: "Run", loop: Loop, path: Path, phis: Registers, uniform: dict[str, bool]) -> Round:
    """`uniform` says which phis are the same in all lanes, and under "" whether all lanes leave together."""
    types = [phi.type for phi in loop.phis]
    entry = _mark(runner, loop, "loop-enter", path.guards, list(phis.values()), types)
    *state, running = _answers(runner, entry, [*types, I1], [*(uniform[name] for name in phis), uniform[""]])
    return _round(runner, loop, path if running.uniform else path.fork(running.bits), dict(zip(phis, state)))


def _any_round(runner: "Run", loop: Loop, path: Path, phis: Registers) -> "Edges":
    phis = {phi.result or "": phis[phi.result or ""] for phi in loop.phis}
    uniform = {name: register.uniform for name, register in phis.items()} | {"": True}
    while True:  # assume all that can be uniform is, and drop what a round does not keep so
        trial = _arbitrary_round(_rehearsal(runner), loop, path, phis, uniform)
        kept = {name: trial.phis[name].uniform for name in phis} | {"": all_same(trial.repeats)}
        if all(kept[name] for name in uniform if uniform[name]):
            break
        uniform = {name: uniform[name] and kept[name] for name in uniform}

    round = _arbitrary_round(runner, loop, path, phis, uniform)
    wave, width = runner.wave, runner.wave.width
    again = round.again.guards if round.again else (FALSE,) * width
    step = _mark(runner, loop, "loop-next", again, [round.phis[name] for name in phis], [phi.type for phi in loop.phis])
    wave.world.observe(step, ())
    if not round.exits:
        return {}
    numbered = [(exit, {"": Register.same((Value(const(32, n)),), width)}) for n, (_, exit) in enumerate(round.exits)]
    leaving, way = merge(numbered)
    outs = [local for local in loop.live_out if local.name in round.live_out]
    values, types = [way[""], *(round.live_out[local.name] for local in outs)], [I32, *(local.type for local in outs)]
    end = _mark(runner, loop, "loop-exit", leaving.guards, values, types)
    taken, *results = _answers(runner, end, types, [uniform[""] and register.uniform for register in values])
    runner.registers.update(zip((local.name for local in outs), results))
    edges: Edges = {}
    for number, (edge, _) in enumerate(round.exits):
        test = (TRUE,) * width if number == len(round.exits) - 1 else tuple(t.equals(x, number) for x in taken.bits)
        edges.setdefault(edge, []).append(path.fork(test))
        path = path.fork(negated(test))
    return edges
