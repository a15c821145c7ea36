"""Runs the source beside a run of the target, by a matching. That picks one behaviour of the source for each of the
target. This module only runs it: whether it is a real run, with the same outcome, is up to the obligations."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from legality.checker.groups import GroupRun
from legality.checker.witness import Malformed, Matching, Pick
from legality.prover.goals import Fold, Origin
from legality.spec.memory_model import MemoryModel
from legality.spec.preconditions import Bindings, Preconditions, is_about_memory
from legality.spec.runs import TargetRun
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term, const, var
from legality.wave.environment import Choice, Environment
from legality.wave.loops.plans import Cut, Planner, following
from legality.wave.trace import Computed, Event, Place, Trace
from legality.wave.values import Value, Values

_Item = TypeVar("_Item")


class Equality(NamedTuple):
    member: Event
    computed: Computed
    found: dict[int, list[Fold]]
    """By lane."""


class Simulation(Environment):
    """A search may override `group_for`, `partner_for`, `register_for`, `state_for` and `pick`, to draft a matching."""

    def __init__(
        self, run: TargetRun, matching: Matching, preconditions: Preconditions, planner: Planner | None = None
    ) -> None:
        super().__init__("source", run.diagrams)
        self.run, self.matching, self.pair, self.target = run, matching, run.pair, run.trace
        self.preconditions, self.model = preconditions, MemoryModel(run)
        self.groups: list[GroupRun] = []
        self.group_of: dict[Event, GroupRun] = {}
        self.partners: dict[Event, Event] = {}
        self.equalities: list[Equality] = []
        self.picked: list[tuple[Place, Choice, Term]] = []
        self.open_bits: dict[Term, Place] = {}
        """The choices that are whichever bit makes values agree."""
        self._plans = {member: plan for plan in matching.groups for member in plan.members}
        self._running: dict[object, GroupRun] = {}
        self._partners, self._registers = dict(matching.partners), dict(matching.equalities)
        self._picks = dict(matching.choices)
        self.source = Trace()
        run.run_source(self, planner or following(dict(matching.plans)), self.source)

    @property
    def index(self) -> int:
        """Of the source's current event."""
        return len(self.source.events) - 1

    def group_for(self, event: Event) -> GroupRun:
        if (plan := self._plans.get(self.index)) is None:
            raise Malformed(f"the access of line {event.instruction.line} is in a group")
        if plan not in self._running:
            events = self.target.events
            self._running[plan] = GroupRun(
                self.run,
                event,
                [_item(events, index) for index in plan.commits],
                introduced=[_item(events, index) for index in plan.introduced],
                merged=plan.merged,
                may_skip=plan.may_skip,
                after=None if plan.after == -1 else _item(events, plan.after),
                row=plan.row,
                origin=self._origin(event),
            )
        return self._running[plan]

    def partner_for(self, event: Event, sizes: Sequence[int]) -> Event | None:
        return _item(self.target.events, self._partners[self.index]) if self.index in self._partners else None

    def register_for(self, event: Event, found: dict[int, list[Fold]]) -> Computed | None:
        return _item(self.target.registers, self._registers[self.index]) if self.index in self._registers else None

    def state_for(self, entry: Event, sizes: Sequence[int]) -> Values:
        return dict(self.matching.states).get(self.target.events.index(entry), entry.results[0])

    def pick(self, choice: Choice, place: Place) -> Pick | None:
        return self._picks.get((place.site, choice))

    def access(self, event: Event) -> None:
        group = self.group_of[event] = self.group_for(event)
        if not group.can_take(event):
            raise Malformed("a group's members have the same scalars and lanes")
        self.groups += [group] * (not group.members)
        found = group.take(event, self.matching.order)
        if len(found) != len(event.lanes) or len(set(self.matching.order)) != len(self.matching.order):
            raise Malformed("the order has each lane once")
        read: dict[int, Values] = {
            lane: tuple(Value(x.value, x.poison) for x in folds) for lane, folds in found.items()
        }
        if computed := self.register_for(event, found):
            if not holds_scalars_of(computed, event):
                raise Malformed("an equality has the access's scalars")
            self.equalities.append(Equality(event, computed, found))
            read = {lane: computed.register.lanes[lane] for lane in found}
        filler = next(iter(read.values()), tuple(Value(const(type.bits, 0)) for type in event.types))
        lanes = [read.get(lane, filler) for lane in range(len(event.guards))]
        event.poison = [t.mask([value.poison for value in values]) for values in lanes]
        self.settle(event, [t.concat([value.bits for value in values]) for values in lanes])

    def observe(self, event: Event, sizes: Sequence[int], uniform: Sequence[bool] = ()) -> None:
        if (partner := self.partner_for(event, sizes)) is None:
            return super().observe(event, sizes, uniform)
        if not has_shape_of(partner, event, sizes):
            raise Malformed("partners have the same operands and results")
        self.partners[event], event.results = partner, partner.results
        if event.op == "loop-enter" and self.pair.width == 1:
            event.results = [self.state_for(partner, sizes)]
            if [value.bits.width for value in event.results[0]] != list(sizes):
                raise Malformed("a state has its loop's scalars")

    def choose(self, choice: Choice, place: Place) -> Term:
        if choice.kind == "opaque":  # a function of its operands, the same on both sides
            same = self.run.environment.choices.get(choice)
            return same[0] if same else self.run.variable_for(choice, choice.kind, choice.width, choice.lane)
        pick = self.pick(choice, place)
        if isinstance(pick, Term):
            if pick.width != choice.width:
                raise Malformed("a choice has its width")
            self.picked.append((place, choice, pick))
            return pick
        variable = self.run.variable_for((place.site, choice), choice.kind, choice.width, choice.lane)
        if pick == "some" and choice.width == 1 and choice.kind != "rewritten":
            self.open_bits[variable] = place
        return variable

    def loops_of(self, place: Place) -> tuple[Event | None, ...]:
        """The target's cut loops that stand for those around a place of the source."""
        return tuple(self.partners.get(entry) for entry in place.loops)

    def is_visible(self, defined: Place, user: Place) -> bool:
        """Whether what the target defines has just one value each time that the source gets to a place."""
        return not defined.is_retry and defined.loops == self.loops_of(user)[: len(defined.loops)]

    @cached_property
    def alone(self) -> Trace:
        """The source with its own reads. Its terms show what depends on what, which an equality could hide."""
        return self.run.run_source(Environment("alone", self.diagrams), following(dict(self.matching.plans), Cut()))

    def _origin(self, access: Event) -> Origin | None:
        """With --items, a location that each work-item writes just once holds its first value plus some operands."""
        pair, items = self.pair, self.pair.options.items
        if self.matching.memory != "launch" or not items or len(access.types) > 1:
            return None
        covers_every_wave = not self.run.config.branches and (self.run.mask is None or pair.width == 1)
        is_closed = not self.alone.has_cuts and self.alone.bound_exceeded is FALSE
        others = [
            x for x in self.alone.events if x.op == "call" or (x.written and pair.source_objects.may_alias(x, access))
        ]
        if not (covers_every_wave and is_closed and [x.place.site for x in others] == [access.place.site]):
            return None
        bindings, initial = Bindings(pair, self.run.launch), var("at launch", access.width)
        bindings.add_memory(pair.source_objects.location(access), -1, TRUE, access.types, initial)
        facts = bindings.facts(x for x in pair.conditions if is_about_memory(x) and len(x.names) == 1)
        return Origin(items, initial, tuple(facts))


def holds_scalars_of(computed: Computed, access: Event) -> bool:
    return [value.bits.width for value in computed.register.lanes[0]] == [type.bits for type in access.types]


def has_shape_of(partner: Event, event: Event, sizes: Sequence[int]) -> bool:
    if partner.addresses or not partner.results:
        return False
    if event.kind == "loop" and len(event.guards) == 1:
        return partner.op == event.op
    ours, theirs, results = (
        [x.bits.width for x in each[0]] for each in (event.operands, partner.operands, partner.results)
    )
    return ours == theirs and results == list(sizes)


def _item(items: Sequence[_Item], index: int) -> _Item:
    if not 0 <= index < len(items):
        raise Malformed("each event and register that it names exists")
    return items[index]
