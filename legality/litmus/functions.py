"""A pair of real functions on given inputs, as the subject of litmus tests."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace

from legality.litmus.body import Body
from legality.litmus.comparison import Side, Subject
from legality.litmus.events import STRONG, WEAK, Budget, Program
from legality.litmus.translation import NotModelled, space_of
from legality.litmus.values import number
from legality.program import Global, Struct, Type
from legality.replaying.concrete import Layout, Memory
from legality.spec.litmus import Location, Place
from legality.spec.pair import Pair
from legality.spec.result import Scenario
from legality.wave import pointers
from legality.wave.trace import Event

_EXCLUSIVE = re.compile(r"promise:(invariant\.|alias\.scope|noalias(\(|$)|amdgpu\.noclobber)")
"""Promises that an access of another thread might break."""


class Functions(Subject):
    def __init__(
        self,
        pair: Pair,
        scenario: Scenario,
        budget: Budget,
        *,
        locations: Iterable[Location] = (),
        fill: Iterator[int] | None = None,
        calls_synchronise: bool = False,
    ) -> None:
        """While `fill` is set, a location that a run is the first to touch joins the others, with its next number."""
        self.pair, self.scenario, self.budget = pair, scenario, budget
        self.fill, self.calls_synchronise = fill, calls_synchronise
        self.without_lanes = copy(pair)
        self.without_lanes.lockstep = False
        self.layout, self._memory = Layout(pair, scenario), Memory()
        self._initial: dict[tuple[int, int], int] = {}
        self.locations: dict[str, Location] = {}
        self.observed: list[Location] = []
        self.exclusive: set[str] = set()
        """The locations that other threads must leave alone."""
        operands = (
            (x for each in side.body.instructions for x in each.operands) for side in (pair.source, pair.target)
        )
        self._common = set.intersection(*({f"@{x.name}" for x in each if isinstance(x, Global)} for each in operands))
        """A global that only one side names may have been moved or renamed, for all its users."""
        self.types: dict[str, Type] = {}
        for each in locations:
            self._add(each)
        self.models = {"source": WEAK, "target": replace(STRONG, lockstep=is_in_lockstep(pair))}
        self._programs = {side: list(self._bodies(side == "target")) for side in self.models}

    @property
    def places(self) -> tuple[Place, ...]:
        return tuple(Place(item % self.pair.wave_size, item // self.pair.wave_size) for item in self.scenario.lanes)

    def thread_of(self, item: int) -> int:
        return self.scenario.lanes.index(item)

    def _bodies(self, is_target: bool) -> Iterable[Body]:
        """A target's lanes are in step if either side has cross-lane operations."""
        pair, scenario, waves = self.pair, self.scenario, dict[int, list[int]]()
        together = pair.lockstep if is_target else pair.source.crosses_lanes
        for index, item in enumerate(scenario.lanes):
            waves.setdefault(item // pair.wave_size if together else item, []).append(index)
        for indices in waves.values():
            arguments = {name: tuple(values[x] for x in indices) for name, values in scenario.arguments.items()}
            items = tuple(scenario.lanes[x] for x in indices)
            yield Body(self, is_target, replace(scenario, lanes=items, arguments=arguments))

    def programs(self, side: Side) -> Sequence[Program]:
        return self._programs[side]

    def initial(self, address: int, size: int) -> int:
        if (address, size) not in self._initial:
            self._initial[address, size] = self._memory.read(address, 8 * size) or 0
        return self._initial[address, size]

    def type_of(self, result: str) -> Type:
        return self.types[result]

    def _add(self, location: Location) -> None:
        self.locations[location.name] = location
        self._initial.clear()
        self._memory.write(location.address, 8 * location.size, location.initial)
        if location.space == "global" or self.pair.source.function.kind != "kernel":
            self.observed.append(location)

    def location(self, access: Event, address: int, is_target: bool) -> str | None:
        """The name of what an access touches. None if no other thread can write there."""
        base = self.layout.base(address)
        variable = self.pair.globals.get(base or "")
        if variable and variable.constant:
            raise NotModelled
        if pointers.window_of(address) == "private" or (access.access.space == "constant" and base is None):
            return None
        name, size = "%" * bool(base and not variable) + self.layout.name(address), access.width // 8
        if variable and base not in self._common:
            self.exclusive.add(name)
        is_new = not any(byte in self._memory.bytes for byte in range(address, address + size))
        if self.fill is not None and is_new:
            type = access.types[0] if len(access.types) == 1 else Struct(access.types)
            self._add(Location(name, address, number(access.types, next(self.fill)), space_of(address), type))
        if not is_target:
            noalias = [x.name for at, x in enumerate(self.pair.parameters) if self._is_noalias(at)]
            is_fixed = access.access.space == "constant" or (variable and variable.read_only)
            if is_fixed or base in noalias or any(map(_EXCLUSIVE.match, access.instruction.flags)):
                self.exclusive.add(name)
        known = self.locations.get(name)
        if self.layout.is_big_endian and not is_new and (known is None or known.size != size):
            raise NotModelled  # The enumerator puts the first byte lowest.
        return name if known is None or known.size == size else f"{name}:i{access.width}"

    def _is_noalias(self, parameter: int) -> bool:
        return f"promise:{parameter}:noalias" in self.pair.source.function.attributes


def is_in_lockstep(pair: Pair) -> bool:
    return "lockstep" in pair.relaxations()
