"""Turns a replay into the counterexample that users see."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import groupby, zip_longest

from legality.arith.formats import Float, Int
from legality.program import Instruction, Scalar, Type, Vector, scalars, size_of
from legality.program.recovery import float_held
from legality.replaying.concrete import ConcreteAccess, ConcreteRun, Inconclusive, Memory, is_on_stack
from legality.replaying.replay import SERIAL_WORK, Replay
from legality.replaying.threads import Shown, Thread
from legality.serial import final_values
from legality.spec.result import Computed, Counterexample, Datum, Outcome, Scenario, Step
from legality.terms.term import TRUE, Substitution, const, variables
from legality.wave import pointers
from legality.wave.values import Value, join

_MOST_OUTCOMES, _MOST_COMPUTED = 24, 4000

_REASONS = {
    "memory": "no serial order leaves this value in memory",
    "returned": "no serial order returns these values",
    "together": "the memory and the returned values each come from some serial order, but not from the same one",
    "observed": "another thread sees a value that no serial order shows it",
}


def _datum(type: Type, values: Sequence[Value]) -> Datum:
    """The values as one datum. A computed NaN gets the canonical bits."""
    whole = join(
        [Value(pointers.to_memory(s, v.bits), v.poison) for s, v in zip(scalars(type), values)]
        if len(values) > 1
        else values
    )
    usual = Substitution({x: const(x.width, 0) for x in variables(*whole)})
    return Datum(type, None if usual(whole.poison) is TRUE else usual(whole.bits).param & (1 << size_of(type)) - 1)


def _type_of(types: Sequence[Scalar]) -> Type:
    return types[0] if len(types) == 1 else Vector(types[0], len(types))


def cells(replay: Replay) -> dict[int, Type]:
    """The memory that the runs touch, cut up as the source accesses it."""
    found: dict[int, Type] = {}
    covered: set[int] = set()
    recovers_types = replay.pair.options.signature is not None
    swaps = (x for x in replay.source.accesses if recovers_types and x.event and x.event.op == "cmpxchg")
    held = {x.address: format for x in swaps if x.event and (format := float_held(x.event.instruction))}
    for access in (*replay.source.accesses, *replay.target.accesses):
        span = range(access.address, access.address + access.width // 8)
        for is_new, group in groupby(span, lambda address: address not in covered):
            run = list(group)
            if is_new and not is_on_stack(run[0]):
                count, rest = divmod(8 * len(run), access.types[0].bits)
                found[run[0]] = Int(8 * len(run)) if rest else _type_of(access.types[:count])
        covered.update(span)
    return found | {at: format for at, format in held.items() if found.get(at) == Int(format.bits)}


def tidy(replay: Replay) -> Scenario:
    """The scenario with just the memory and choices that its runs use."""
    memory = {
        replay.layout.name(x): Datum(type, replay.initial.read(x, size_of(type))) for x, type in cells(replay).items()
    }
    return replace(replay.scenario, memory=memory, choices=replay.target.choices)


def _calls(run: ConcreteRun, item: int) -> list[tuple[Instruction, Sequence[Value]]]:
    waves = ((item - first, trace) for first, launch, trace in run.waves if 0 <= item - first < len(launch.active))
    calls = ((lane, event) for lane, trace in waves for event in trace.events if event.op == "call")
    return [(event.instruction, event.operands[lane]) for lane, event in calls if event.guards[lane] is TRUE]


def _callee(call: Instruction) -> str:
    return f"@{call.variant}" if call.op == "call" else f"@llvm.{call.op}"


def _next_call(call: tuple[Instruction, Sequence[Value]] | None) -> str:
    return f"calls {_callee(call[0])} at line {call[0].line}" if call else "makes no more calls"


class _Description:
    def __init__(self, replay: Replay) -> None:
        self.replay, self.pair, self.cells = replay, replay.pair, cells(replay)
        written = replay.source.written | replay.target.written
        self.written = {address: type for address, type in self.cells.items() if address in written}

    def step(self, access: ConcreteAccess) -> Step:
        cell = self.cells.get(access.address)
        is_bits = not access.event or (isinstance(cell, Float) and access.types == (Int(cell.bits),))
        type = cell if cell and size_of(cell) == access.width and is_bits else _type_of(access.types)
        op = (access.event.name or access.event.op) if access.event else "xchg" if access.written else "load"
        operand = access.operand[: len(access.types)]
        return Step(
            access.item,
            access.event.instruction.line if access.event else 0,
            op,
            self.replay.layout.name(access.address),
            _datum(type, [access.read]),
            _datum(type, operand) if operand else None,
            _datum(type, [join(access.written)]) if access.written else None,
        )

    def contents(self, memory: Memory) -> dict[str, Datum]:
        name = self.replay.layout.name
        return {
            name(address): Datum(type, memory.read(address, size_of(type))) for address, type in self.written.items()
        }

    def returned(self, values: dict[int, Sequence[Value]]) -> tuple[Datum, ...]:
        type = self.pair.source.function.returns
        lanes = self.replay.scenario.lanes if scalars(type) else ()
        return tuple(_datum(type, values[item]) if item in values else Datum(type, None) for item in lanes)

    @cached_property
    def target(self) -> Outcome:
        run = self.replay.target
        values: dict[int, Sequence[Value]] = {item: self.pair.as_returned(x) for item, x in run.returned().items()}
        ends = not (run.endless() or run.deadlock())
        return Outcome(self.contents(run.memory), self.returned(values) if ends else (), ends)

    def fault(self) -> tuple[str, str]:
        replay, threads = self.replay, self.replay.threads
        if places := replay.target.deadlock():
            first, second = (each.instruction.line for each in places)
            return "endless", f"lanes at line {first} and at line {second} wait for each other for ever"
        if cause := replay.target.undefined():
            return "undefined", f"the target has undefined behaviour where the source has none: {cause}"
        if line := replay.target.endless():
            return "endless", f"the loop at line {line} never ends, even if no other thread interferes"

        def kind(thread: Thread, shown: Shown) -> str:
            is_other = bool(thread.accesses) and thread.accesses[0].instruction is None
            return "returned" if shown.label is not None else "observed" if is_other else "call"

        def fails(*parts: str) -> bool:
            """Whether no order matches even these parts of the outcome alone."""
            kept = [replace(x, shown=tuple(shown for shown in x.shown if kind(x, shown) in parts)) for x in threads]
            with suppress(Inconclusive):
                return not replay.can_match(kept, replay.target.memory if "memory" in parts else None)
            return False

        present = {kind(thread, shown) for thread in threads for shown in thread.shown}
        alone = ("memory", *(part for part in ("returned", "call") if part in present))
        fault = next((part for part in alone if not present or fails(part)), None)
        fault = fault or ("observed" if "observed" in present and not fails(*alone) else "together")
        return fault, self._call_fault() if fault == "call" else _REASONS[fault]

    def _call_fault(self) -> str:
        """Names the first call in which a work-item's two runs differ."""
        for item in self.replay.scenario.lanes:
            ours, theirs = (_calls(run, item) for run in (self.replay.source, self.replay.target))
            for old, new in zip_longest(ours, theirs):
                if not old or not new or old[0].variant != new[0].variant or old[0].op != new[0].op:
                    return f"the target {_next_call(new)}, where the source {_next_call(old)}"
                if old[1] != new[1]:
                    return f"no serial order gives {_callee(new[0])} the arguments that it gets at line {new[0].line}"
        return "no serial order gives its calls these arguments"

    def legal(self) -> tuple[list[Outcome], bool]:
        replay, threads = self.replay, self.replay.threads
        simple = replay.simple([replace(thread, shown=()) for thread in threads])
        if simple and len(threads) > 4:
            operation, format, address, operands, _ = simple
            finals = final_values(
                operation, format, replay.initial.read(address, format.bits) or 0, operands, limit=SERIAL_WORK
            )
            name, before = replay.layout.name(address), self.contents(replay.initial)
            outcomes = [Outcome(before | {name: Datum(format, value)}) for value in finals.values]
            return outcomes[:_MOST_OUTCOMES], finals.complete and len(outcomes) <= _MOST_OUTCOMES
        found: list[Outcome] = []
        with suppress(Inconclusive):
            orders, written = replay.orders(4000), replay.source.written | replay.target.written
            for shown, final_cells in orders.outcomes(threads):
                places = self.written | {
                    cell.address: cell.type for cell in final_cells.values() if cell.address not in written
                }
                memory = {
                    replay.layout.name(x): _datum(type, [orders.read(final_cells, x, size_of(type))])
                    for x, type in places.items()
                }
                values: dict[int, Sequence[Value]] = {
                    s.label: s.values for s in shown if s.label is not None and s.guard is TRUE
                }
                if (outcome := Outcome(memory, self.returned(values))) not in found:
                    found.append(outcome)
                if len(found) > _MOST_OUTCOMES:
                    raise Inconclusive
            return found, True
        ascending = Outcome(self.contents(replay.source.memory), self.returned(dict(replay.source.returned())))
        return found[:_MOST_OUTCOMES] or ([] if replay.scenario.others else [ascending]), False

    def computed(self) -> Iterator[Computed]:
        first, _, trace = self.replay.target.waves[0]
        for (instruction, *_), guards, register in trace.registers[:_MOST_COMPUTED]:
            lanes = [item - first for item in self.replay.scenario.lanes]
            values = [
                _datum(instruction.type, register.lanes[x]) if x < len(guards) and guards[x] is TRUE else None
                for x in lanes
            ]
            yield Computed(instruction.line, instruction.text, tuple(values))


def _lines(run: ConcreteRun, function_lines: Sequence[int]) -> tuple[int, ...]:
    events = [access.event for access in run.accesses if access.event and access.written]
    lines = [event.instruction.line for event in [e for e in events if e.is_atomic] or events]
    return tuple(dict.fromkeys(lines or function_lines))


def describe(replay: Replay) -> Counterexample:
    """The replay must be a counterexample."""
    description, pair = _Description(replay), replay.pair
    fault, reason = description.fault()
    if any(":inexact" in key for key in replay.target.choices):
        source = "OpenCL's embedded profile" if pair.target.function.language == "spirv" else "less-precise-fpmad"
        reason += f"; {source} permits the target's value, which is not to say that any device produces it"
    legal, is_complete = description.legal()
    stuck = replay.target.deadlock()
    ends = [[each.line for each in side.body.instructions if each.op == "ret"] for side in (pair.source, pair.target)]
    return Counterexample(
        tidy(replay),
        description.target,
        fault,  # type: ignore[arg-type]
        reason,
        tuple(
            description.step(x)
            for x in replay.target.accesses
            if not (stuck and x.event and x.event.time > stuck[0].time)
        ),
        tuple(legal),
        is_complete,
        tuple(map(description.step, replay.source.accesses)),
        _lines(replay.source, ends[0]),
        _lines(replay.target, ends[1]),
        tuple(description.computed()) if len(replay.scenario.lanes) <= 64 else (),
    )
