"""Runs a cross-lane operation in each wave of a whole work-group. Other operations need not know of waves."""

from collections.abc import Sequence
from dataclasses import replace

from legality.terms.term import FALSE
from legality.wave.values import Register
from legality.wave.wave import Meaning, Wave


def run(group: Wave, meaning: Meaning, operands: Sequence[Register]) -> Register | None:
    if group.launch.waves == 1 or meaning.kind != "lanes":
        return meaning.run(group, *operands)
    size, results = group.width // group.launch.waves, dict[int, Register | None]()
    for first in range(0, group.width, size):
        lanes = slice(first, first + size)
        if any(guard is not FALSE for guard in group.guards[lanes]):
            results[first] = _in_wave(group, lanes, meaning, operands)
    if not (filler := next(iter(results.values()), None)):
        return None
    parts = (results.get(first) or filler for first in range(0, group.width, size))
    return Register([values for part in parts for values in part.lanes], whole_wave=filler.whole_wave)


def _in_wave(group: Wave, lanes: slice, meaning: Meaning, operands: Sequence[Register]) -> Register | None:
    launch = replace(group.launch, active=group.launch.active[lanes], live=group.launch.live[lanes], waves=1)
    wave = replace(group, launch=launch, guards=group.guards[lanes], trace=replace(group.trace, events=[]), choices={})
    result = meaning.run(wave, *(Register(each.lanes[lanes], each.uniform, each.whole_wave) for each in operands))
    for event in wave.trace.events:
        guards, waves = [FALSE] * group.width, group.launch.waves
        guards[lanes] = event.guards
        operands_of_all, results = [*event.operands] * waves, [*event.results] * waves
        group.record(replace(event, guards=tuple(guards), operands=operands_of_all, results=results))
    return result
