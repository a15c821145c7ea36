"""Drafts a matching, by running the source beside the target and guessing at each step from sample inputs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from legality.checker.check import Equality, GroupRun, Simulation, events, has_shape_of, holds_scalars_of
from legality.checker.witness import Group, Matching, Memory, Pick
from legality.program import ssa
from legality.prover.goals import Fold, Goal
from legality.search import grouping
from legality.search.runs import SampledRun
from legality.spec.forms.loads import is_weak_load
from legality.spec.preconditions import Preconditions
from legality.spec.runs import States, parameter
from legality.terms import build as t
from legality.terms.term import TRUE, Term, const
from legality.wave.environment import Choice
from legality.wave.trace import Computed, Event, Place, Site
from legality.wave.values import Values

_MOST_ALIKE = 12


@dataclass(frozen=True)
class Guess:
    """What a draft is told. It works out the rest."""

    order: tuple[int, ...]
    """Of the lanes, wherever the target has merged their accesses."""
    memory: Memory = "found"
    free_choices: bool = False
    """The source may make any of its small choices. Otherwise it makes the target's, or the usual one."""
    may_skip: bool = False
    """The target need not make an access that changes nothing."""
    equalities: bool = True
    banned: frozenset[tuple[int, int]] = frozenset()
    """Equalities that could not be proved."""
    states: States = ()
    invariants: tuple[tuple[int, Term], ...] = ()

    def __str__(self) -> str:
        lanes = list(self.order)
        if len(lanes) == 1:
            return "each source access happens at the target's last"
        named = {"ascending": sorted(lanes), "descending": sorted(lanes, reverse=True)}
        return next((f"{name} lanes" for name, order in named.items() if order == lanes), f"lanes in the order {lanes}")


class Draft(Simulation):
    def __init__(self, sampled: SampledRun, guess: Guess, preconditions: Preconditions) -> None:
        self.sampled, self.guess = sampled, guess
        self.unmatched = {event: None for event in sampled.run.trace.events if event.op != "fence"}
        self.latest: Event | None = None
        """Of the target's events that are matched so far."""
        self.has_choices = False
        """Whether the source makes any that `free_choices` would change."""
        self._registers_taken: list[tuple[int, int]] = []
        self._picks_made: dict[tuple[Site, Choice], Pick | None] = {}
        self._states: dict[int, Values] = {}
        self._times: Counter[Choice] = Counter()
        super().__init__(sampled.run, Matching(guess.order), preconditions, sampled.source_planner)

    def seems_true(self, goals: Iterable[Goal]) -> bool:
        return self.sampled.seems_true(goals, self.source.undefined)

    def _match(self, matched: Iterable[Event]) -> None:
        for event in matched:
            self.unmatched.pop(event, None)
            self.latest = event if not self.latest or event.time > self.latest.time else self.latest

    def group_for(self, event: Event) -> GroupRun:
        group = grouping.group_for(self, event)
        self._match((*group.introduced, *group.commits))
        return group

    def partner_for(self, event: Event, sizes: Sequence[int]) -> Event | None:
        def runs_with(other: Event) -> bool:
            return self.seems_true(Goal(TRUE, t.eq(a, b)) for a, b in zip(event.guards, other.guards))

        same = (x for x in self.unmatched if (x.op, x.name) == (event.op, event.name) and has_shape_of(x, event, sizes))
        if (event.op, event.name) == ("barrier", "wave") and (latest := self.latest):  # The target may have spare ones.
            same = (x for x in sorted(same, key=lambda other: other.time < latest.time))
        alike = list(islice(same, _MOST_ALIKE))
        partner = next(filter(runs_with, alike), alike[0] if alike else None)
        self._match([partner] if partner else [])
        return partner

    def state_for(self, entry: Event, sizes: Sequence[int]) -> Values:
        index, theirs = self.target.events.index(entry), entry.results[0]
        own = tuple(parameter(index, len(theirs) + number, size) for number, size in enumerate(sizes))
        default = theirs if [value.bits.width for value in theirs] == list(sizes) else own
        given = dict(self.guess.states).get(index, default)
        self._states[index] = given if [value.bits.width for value in given] == list(sizes) else own
        return self._states[index]

    def register_for(self, event: Event, found: dict[int, list[Fold]]) -> Computed | None:
        """Of those that seem to hold the result, the one that is used as the source's is; else the last on the first
        one's path."""
        group, is_folded = self.group_of[event], any(folds[0].before for folds in found.values())
        if not (
            self.guess.equalities and is_folded and group.commits and event.instruction.result in self.pair.source.used
        ):
            return None
        lanes, is_rare = list(found), group.merged and event.guards != self.run.active
        probes, chosen = {lane: found[lane] for lane in (*lanes[:3], *lanes[3:][-1:])}, list[tuple[int, Computed]]()
        for index, computed in enumerate(self.target.registers):
            if (
                computed.place.time >= group.commits[0].time
                and computed.place.instruction.result in self.pair.target.used
                and (self.index, index) not in self.guess.banned
                and (not chosen or chosen[0][1].guards == computed.guards)
                and holds_scalars_of(computed, event)
                and self.is_visible(computed.place, event.place)
                and self.seems_true(events.results_of(group, Equality(event, computed, probes)))
                and (
                    not is_rare
                    or self.sampled.seems_true_in_a_crowd(
                        events.results_of(group, Equality(event, computed, probes)), event.guards
                    )
                )
            ):
                chosen.append((index, computed))
                if self._uses[1][computed.place.instruction.result] == self._uses[0][event.instruction.result]:
                    break
        self._registers_taken += [(self.index, index) for index, _ in chosen[-1:]]
        return chosen[-1][1] if chosen else None

    @cached_property
    def _uses(self) -> list[dict[str | None, list[tuple[str, str]]]]:
        """For each side, the operations that use each result."""
        users = (ssa.users(side.function) for side in (self.pair.source, self.pair.target))
        return [{name: sorted((x.op, x.variant) for x in each) for name, each in side.items()} for side in users]

    def pick(self, choice: Choice, place: Place) -> Pick | None:
        if (key := (place.site, choice)) not in self._picks_made:
            self._times[choice] += 1
            self.has_choices |= choice.kind not in ("nan-payload", "stays-signalling")
            self._picks_made[key] = self._likeliest(choice, place)
        return self._picks_made[key]

    def _likeliest(self, choice: Choice, place: Place) -> Pick | None:
        if self.guess.free_choices and choice.width == 1 and choice.kind not in ("rewritten", "inexact"):
            return TRUE if choice.kind == "stays-signalling" else "some"
        theirs = self.run.environment
        if same := [x for x in theirs.choices.get(choice, ()) if self.is_visible(theirs.places[x], place)]:
            return same[min(self._times[choice], len(same)) - 1]
        return None if choice.kind == "nan-payload" else const(choice.width, choice.kind == "stays-signalling")

    @property
    def skips(self) -> bool:
        """Whether the target may not always make the accesses of some group."""
        return not all(grouping.is_always_made(self, group) for group in self.groups if group.commits)

    def finished(self) -> Matching:
        index = {event: index for trace in (self.source, self.target) for index, event in enumerate(trace.events)}
        leftovers = grouping.leftovers(self)

        def described(group: GroupRun) -> Group:
            events = group.members, group.commits, [*group.introduced, *leftovers.get(group, ())]
            members, commits, introduced = (tuple(index[event] for event in each) for each in events)
            is_plain_load = bool(group.commits) and all(is_weak_load(each.instruction) for each in group.members)
            may_skip = (self.guess.may_skip or is_plain_load) and not grouping.is_always_made(self, group)
            after = index[group.after] if group.after else -1
            return Group(members, commits, introduced, group.merged, may_skip, after, group.row)

        return replace(
            self.matching,
            groups=tuple(map(described, self.groups)),
            partners=tuple((index[ours], index[theirs]) for ours, theirs in self.partners.items()),
            equalities=tuple(self._registers_taken),
            choices=tuple((key, pick) for key, pick in self._picks_made.items() if pick is not None),
            plans=tuple(self.source.plans.items()),
            states=tuple(self._states.items()),
            invariants=self.guess.invariants,
            memory=self.guess.memory,
        )
