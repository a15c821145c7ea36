"""One symbolic run of the target. It stands for all runs, whatever other threads do."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from math import inf

from legality.arith.formats import ones
from legality.errors import Unsupported
from legality.spec.ids import Shape
from legality.spec.interference import left_by, published
from legality.spec.memory_model.barriers import is_same_in_group
from legality.spec.moves import Move, apply_moves
from legality.spec.pair import Pair
from legality.spec.promises import may_read_poison
from legality.spec.scratch import Scratch
from legality.spec.whole_group import WholeGroup
from legality.terms import build as t
from legality.terms.diagram import Diagrams
from legality.terms.term import Term, const, var
from legality.wave.environment import Environment
from legality.wave.executor import execute
from legality.wave.loops.plans import Planner
from legality.wave.trace import Event, Trace
from legality.wave.values import Lanes, Value, Values
from legality.wave.wave import ExecutionConfig

States = tuple[tuple[int, Values], ...]
"""For one thread: by the index of a `loop-enter`, what the loop's phis hold at the start of any iteration."""


def parameter(loop: int, number: int, width: int) -> Value:
    """An unknown of the state of the target's loop whose `loop-enter` has this index."""
    return Value(
        var(f"state {loop}.{number}", width, 0, "result"), var(f"state {loop}.{number} poison", 1, 0, "poison")
    )


def is_parameter(variable: Term, loop: int) -> bool:
    return bool(variable.param.family.startswith(f"state {loop}.")) and variable.role in ("result", "poison")


class _TargetEnvironment(Environment):
    def __init__(self, run: "TargetRun", reads_poison: bool, states: States) -> None:
        super().__init__("target", run.diagrams)
        self._states = dict(states)
        self._pair, self._active, self._reads_poison = run.pair, run.active, reads_poison
        self._events, self._assumptions = run.trace.events, run.trace.assumptions
        self._is_for_some_waves = run.is_for_some_waves
        self._last: Event | None = None
        self._writes: list[Event] = []
        self.scratch = Scratch(run.pair, run.launch, run.trace, self) if run.pair.is_whole_group else None

    def access(self, event: Event) -> None:
        if self.scratch and self.scratch.takes(event):
            return
        last, self._last = self._last, event
        known = event.known_read or (left_by(last, event, self._pair) if last else None)
        if not (known or self._is_for_some_waves):
            known = published(self._events, event, self._pair, self._active)
        event.known_read = known
        if known and event.op == "load" and event.access.volatile:
            self._assumptions.add("a `volatile` load gives what was last stored, where no other thread writes")
        function, objects = self._pair.target.function, self._pair.target_objects
        may_see, is_unknown = objects.may_see, event.op != "store" and not event.known_read
        may_be_unset = is_unknown and (objects.may_be_on_stack(event) or may_read_poison(function, objects, event))
        if may_be_unset or (self._reads_poison and (event.place.loops or any(may_see(event, x) for x in self._writes))):
            event.poison = self.fresh_lanes("poison", len(event.types), len(event.guards), shared=False)
        super().access(event)
        self._writes += [event] * bool(event.written)

    def observe(self, event: Event, sizes: Sequence[int], uniform: Sequence[bool] = ()) -> None:
        self._last, index = None, len(self._events) - 1
        if event.op == "loop-enter" and self._pair.width == 1:
            event.results = [self._states.get(index) or tuple(parameter(index, *each) for each in enumerate(sizes))]
            if [value.bits.width for value in event.results[0]] != list(sizes):
                raise Unsupported("a state that does not fit its loop")
        else:
            super().observe(event, sizes, uniform)


class TargetRun:
    """`checker.witness.Setting` explains the options. With a `shape`, it covers only work-groups of that shape."""

    def __init__(
        self,
        pair: Pair,
        config: ExecutionConfig,
        deadline: float,
        *,
        mask: int | None = None,
        in_one_dimension: bool = False,
        reads_poison: bool = False,
        shape: Shape | None = None,
        states: States = (),
        moves: Sequence[Move] = (),
    ) -> None:
        self.pair, self.config, self.diagrams = pair, config, Diagrams(budget=200_000)
        self.in_one_dimension, self.shape = in_one_dimension, shape
        is_full = pair.width == 1 or (pair.is_full and mask is None and not config.keys)
        self.mask = ones(pair.width) if is_full else mask
        self.active: Lanes = tuple(
            var("active", 1, lane, "active") if self.mask is None else const(1, self.mask >> lane)
            for lane in range(pair.width)
        )
        self.inputs: dict[Term, None] = {}
        if isinstance(pair.groups, WholeGroup):
            self.active = pair.groups.active(self._input)
        self.launch = pair.launch(self.active, self._input, deadline, shape)
        self.trace = Trace()
        self.environment = _TargetEnvironment(self, reads_poison, states)
        execute(pair.target, self.launch, self.environment, pair.configs(config)[1], self.trace)
        if scratch := self.environment.scratch:
            if self.trace.has_cuts or config.keys or mask is not None:
                raise Unsupported(
                    "following values through the target's own shared memory needs loops with known bounds"
                )
            self.trace.events[:] = (event for event in self.trace.events if event not in scratch.accesses)
        apply_moves(pair, self.trace, moves)
        self._numbers: dict[object, int] = {}

    def _input(self, name: str, width: int, lane: int) -> Term:
        if name == "item.x" and self.in_one_dimension:
            low = (self.pair.width - 1).bit_length()
            return t.concat([const(low, lane), var("wave number", width - low)])
        self.inputs[term := var(name, width, lane)] = None
        return term

    @property
    def is_for_some_waves(self) -> bool:
        """Whether its guards leave out a mask or a branch that may differ between the waves of a group."""
        has_mask = self.mask is not None and self.pair.width > 1 and (self.pair.options.items or inf) > self.pair.width
        return has_mask or not is_same_in_group(*(condition for condition, _ in self.config.branches))

    def with_pair(self, pair: Pair, deadline: float) -> "TargetRun":
        """The same run of the target, for the same functions under other relaxations."""
        run = copy(self)
        run.pair, run.launch = pair, replace(self.launch, deadline=deadline)
        return run

    def run_source(self, environment: Environment, planner: Planner, trace: Trace | None = None) -> Trace:
        """On the same launch."""
        config = self.pair.configs(replace(self.config, planner=planner))[0]
        return execute(self.pair.source, self.launch, environment, config, trace)

    def variable_for(self, subject: object, role: str, width: int, lane: int) -> Term:
        """A variable of the source. Two runs of the source beside this one share it just if it is about the same."""
        return var(f"source.{role}#{self._numbers.setdefault(subject, len(self._numbers))}", width, lane, role)

    @cached_property
    def masks(self) -> list[int] | None:
        """The sets of active lanes, if they can be listed."""
        return None if self.config.keys else listed_masks(self.pair) if self.mask is None else [self.mask]

    @cached_property
    def scope(self) -> Term:
        """The launches that this run is about."""
        lanes = None if self.config.keys else self.pair.options.lanes
        if self.masks:
            allowed = t.any_(t.equals(t.mask(self.active), mask) for mask in self.masks)
        else:
            allowed = t.equals(t.count(self.active, 8), lanes) if lanes else t.any_(self.active)
        return t.all_([allowed, *(t.eq(*branch) for branch in self.config.branches)])


def listed_masks(pair: Pair) -> list[int] | None:
    """Every set of active lanes that the options allow, if there are few."""
    width, options = pair.width, pair.options
    if width in (1, options.lanes):
        return [ones(width)]
    if options.items:
        return sorted({ones(min(options.items, width)), ones(options.items % width or width)})
    return None
