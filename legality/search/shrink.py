"""Makes a counterexample small: no other threads, few and low lanes, no odd choices, and plain numbers."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from legality.arith.formats import Float, Format, Int, ones
from legality.program import Pointer, Struct, Vector, scalars
from legality.replaying.concrete import Inconclusive
from legality.replaying.describe import tidy
from legality.replaying.replay import Replay
from legality.search.pools import nicest
from legality.spec.pair import Pair
from legality.spec.result import Datum, Scenario
from legality.wave.wave import MAX_ITERATIONS, OutOfTime

_MOST_WORK = 300
"""The budget, counted in replays of a few lanes."""
_PLAIN = 6
"""The first this many numbers of a pool are simple enough to keep."""
Pool = Callable[[Format], Sequence[int]]


def shrink(
    pair: Pair,
    scenario: Scenario,
    deadline: float,
    keep: Callable[[Replay], bool] = lambda _: True,
    pool: Pool = nicest,
) -> Replay:
    """Shrinks the counterexample `scenario`. The result is one too, and satisfies `keep` if `scenario` did."""
    best = Replay(pair, tidy(Replay(pair, scenario)))
    work, failed = 0, list[Scenario]()

    def improved(candidates: Iterator[Scenario]) -> bool:
        nonlocal best, work
        for candidate in (each for each in candidates if each not in failed):
            work += 1 + len(candidate.lanes) // 6
            if work > _MOST_WORK or time.monotonic() > deadline:
                return False
            with suppress(Inconclusive, OutOfTime):
                # A simpler number may be a loop bound. Cap the iterations, since a longer run is no improvement.
                replay = Replay(
                    pair, candidate, deadline, iterations=min(len(best.target.accesses) + 3, MAX_ITERATIONS)
                )
                if replay.is_counterexample and keep(replay):
                    best = Replay(pair, tidy(replay))
                    return True
            failed.append(candidate)
        return False

    passes = (_fewer_others, _fewer_inputs, _fewer_lanes, _lower_lanes)
    for _ in range(2):
        before = best.scenario
        for smaller in passes:
            while improved(smaller(pair, best.scenario)):
                pass
        improved(_all_plain(best, pool))
        for place in _places(pair, best.scenario):
            improved(_plainer(best.scenario, place, pool))
        if best.scenario == before or (len(before.lanes) == len(best.scenario.lanes) <= 2 and not best.scenario.others):
            break
    return best


def _halves(size: int) -> Iterator[range]:
    """Runs of indices to leave out, long ones first."""
    length = size
    while length:
        yield from (range(start, min(start + length, size)) for start in reversed(range(0, size, length)))
        length = length // 2 if length != 3 else 2


def _fewer_others(_: Pair, scenario: Scenario) -> Iterator[Scenario]:
    for dropped in _halves(len(scenario.others)):
        yield replace(scenario, others=tuple(x for index, x in enumerate(scenario.others) if index not in dropped))


def _on_lanes(scenario: Scenario, moves: dict[int, int]) -> Scenario:
    """Keeps the lanes that are keys, each moved to its value."""
    kept = sorted((moves[lane], index) for index, lane in enumerate(scenario.lanes) if lane in moves)
    arguments = {name: tuple(values[index] for _, index in kept) for name, values in scenario.arguments.items()}
    inputs = {}
    for name, value in scenario.inputs.items():
        family, _, lane = name.rpartition("@")
        if not (family and lane.isdigit()):
            inputs[name] = value
        elif int(lane) in moves:
            inputs[f"{family}@{moves[int(lane)]}"] = value + (moves[int(lane)] - int(lane)) * (family == "item.x")
    return replace(scenario, lanes=tuple(lane for lane, _ in kept), arguments=arguments, inputs=inputs)


def _fewer_lanes(pair: Pair, scenario: Scenario) -> Iterator[Scenario]:
    for dropped in () if pair.options.lanes or pair.options.items else _halves(len(scenario.lanes)):
        if len(dropped) < len(scenario.lanes):
            yield _on_lanes(scenario, {lane: lane for index, lane in enumerate(scenario.lanes) if index not in dropped})


def _lower_lanes(_: Pair, scenario: Scenario) -> Iterator[Scenario]:
    lanes = scenario.lanes
    if lanes[-1] >= len(lanes):
        yield _on_lanes(scenario, {lane: index for index, lane in enumerate(lanes)})
    for lane in lanes if len(lanes) <= 4 else ():
        for lower in sorted({0, 1, 2, lane & ~15, lane & ~31} - set(lanes)):
            if lower < lane:
                yield _on_lanes(scenario, {each: lower if each == lane else each for each in lanes})


def _fewer_inputs(pair: Pair, scenario: Scenario) -> Iterator[Scenario]:
    # First all choices of a line at once, as that leaves far fewer to drop.
    everywhere = {":".join(key.split(":")[:2]): value for key, value in scenario.choices.items()}
    if everywhere != scenario.choices:
        yield replace(scenario, choices=everywhere)
    keys = list(scenario.choices)
    for dropped in _halves(len(keys)):
        yield replace(
            scenario, choices={key: scenario.choices[key] for index, key in enumerate(keys) if index not in dropped}
        )
    flat = {f"&{each.name}" for each in pair.parameters if each.type == Pointer()}
    moved = {k: v & ones(32) | (v >> 24 & 255) << 40 for k, v in scenario.inputs.items() if k.partition("@")[0] in flat}
    if moved.items() - scenario.inputs.items():  # to global memory
        yield replace(scenario, inputs={**scenario.inputs, **moved})
    aligned = {name: value & ~0xFFF if name.startswith("&") else value for name, value in scenario.inputs.items()}
    if aligned != scenario.inputs:
        yield replace(scenario, inputs=aligned)
    # Drop related ids together, so that they remain those of a real launch.
    for group in ("item.", "group", "helper", "denormal-mode", "&"):
        inputs = {
            k: v
            for k, v in scenario.inputs.items()
            if not k.startswith(group) or (group == "&" and not k.rpartition("@")[2].isdigit())
        }
        if inputs != scenario.inputs:
            yield replace(scenario, inputs=inputs)


def _all_plain(replay: Replay, pool: Pool) -> Iterator[Scenario]:
    """Makes all floats simple at once, since unusual ones may expose the bug only together. Those that are only read
    all get the same number."""
    scenario, written = replay.scenario, replay.source.written
    data = [*scenario.memory.values(), *(datum for values in scenario.arguments.values() for datum in values)]
    if all(datum.bits in pool(datum.type)[:_PLAIN] for datum in data if isinstance(datum.type, Float)):
        return

    def plain(datum: Datum, rank: int) -> Datum:
        return Datum(datum.type, pool(datum.type)[rank]) if isinstance(datum.type, Float) else datum

    arguments = {name: tuple(plain(datum, 0) for datum in values) for name, values in scenario.arguments.items()}
    for rank in range(_PLAIN):
        memory = {x: plain(datum, rank * (replay.layout.address(x) in written)) for x, datum in scenario.memory.items()}
        yield replace(scenario, memory=memory, arguments=arguments)


_Place = tuple[str, str, tuple[int, ...]]
"""A value to simplify: `memory`, `arguments` or `others`; a name; and indices into the lanes or into `others`."""


def _places(pair: Pair, scenario: Scenario) -> Iterator[_Place]:
    every = tuple(range(len(scenario.lanes)))
    for parameter in pair.parameters:
        if parameter.name in scenario.arguments:
            yield "arguments", parameter.name, every
            if not parameter.uniform and 1 < len(every) <= 8:
                yield from (("arguments", parameter.name, (index,)) for index in every)
    yield from (("memory", name, ()) for name in list(scenario.memory)[:16])
    yield from (("others", x.location, (index,)) for index, x in enumerate(scenario.others) if x.writes is not None)


def _plainer(scenario: Scenario, place: _Place, pool: Pool) -> Iterator[Scenario]:
    kind, name, indices = place
    if kind == "others":
        other = scenario.others[indices[0]]
        cell = scenario.memory.get(name)
        old = [Datum(cell.type if cell and cell.width == other.width else Int(other.width), other.writes)]
    elif kind == "memory" and name not in scenario.memory:
        return
    else:
        old = [scenario.memory[name]] if kind == "memory" else [scenario.arguments[name][index] for index in indices]
    type = old[0].type
    element = scalars(type)[0]
    if isinstance(type, Struct) or isinstance(element, Pointer):
        return
    values = pool(element)
    if isinstance(element, Float) and type == element and all(element.is_nan(x.bits or 0) for x in old):
        values = [*values[:2], *filter(element.is_nan, values)]  # If no plain number will do, no odd one will.
    for value in values:
        new = Datum(
            type, sum(value << index * element.bits for index in range(type.count if isinstance(type, Vector) else 1))
        )
        if all(datum.bits == new.bits for datum in old):
            return
        if kind == "memory":
            yield replace(scenario, memory={**scenario.memory, name: new})
        elif kind == "arguments":
            given = tuple(new if index in indices else x for index, x in enumerate(scenario.arguments[name]))
            yield replace(scenario, arguments={**scenario.arguments, name: given})
        else:
            others = tuple(
                replace(x, writes=new.bits) if index in indices else x for index, x in enumerate(scenario.others)
            )
            yield replace(scenario, others=others)
