"""The search rung: evaluates the claims of a proof on directed inputs, and replays those on which they fail."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

import numpy as np

from legality.arith.formats import Int
from legality.decide.pair import size_of
from legality.decide.preconditions import is_atomic
from legality.decide.proof.matching import Matching
from legality.decide.refute.concrete import Inconclusive, Layout, Memory, choice_key, result_name, usual_input
from legality.decide.refute.replay import Replay
from legality.decide.result import Datum, Other, Scenario
from legality.decide.samples import Flavour, Samples, nicest
from legality.decide.stage import Stage
from legality.program import Pointer
from legality.terms import build as t
from legality.terms.term import TRUE, Term, var, variables
from legality.wave.values import join

_TRIES_OF_A_KIND, _TRIES = 4, 32


class Search:
    def __init__(self, matchings: Sequence[Matching]) -> None:
        """An input is worth a replay if none of the matchings, all of one stage, explains it."""
        self.matchings, self.stage = list(matchings), matchings[0].stage
        self.orders: list[tuple[int, ...]] = []
        """Of lanes, that explained an input which the matchings did not."""

    @property
    def in_scope(self) -> Term:
        first = self.matchings[0]
        # A loop that others keep going is no fault, so one that is cut short counts only if they leave memory alone.
        reads: dict[str, Term] = {}
        ties = self.stage.hints.ties
        found = [x for event in self.stage.trace.events for x in event.found if x.op == "var" and x.param[0] in ties]
        quiet = t.all_(t.eq(x, reads.setdefault(ties[x.param[0]], x)) for x in found)
        ends = t.and_(t.not_(first.source.cut_short), t.implies(self.stage.trace.cut_short, quiet))
        return t.all_([self.stage.mask_is_allowed, first.case.assumed, ends])

    @property
    def is_suspect(self) -> Term:
        return t.and_(self.in_scope, t.all_(t.not_(matching.case.holds) for matching in self.matchings))

    def run(
        self, flavour: Flavour, size: int, seed: int = 0, fixed: Mapping[Term, int] | None = None, wanted: Term = TRUE
    ) -> Iterator[Scenario]:
        """Replayed counterexamples on which `wanted` holds, those with few lanes and plain numbers first."""
        stage = self.stage
        samples = Samples(size, flavour, stage.hints, self.matchings[0].case.facts, seed, fixed)
        rows = np.flatnonzero(samples.holds(t.and_(self.is_suspect, wanted)))
        counts = np.sum([samples[active] for active in stage.active], axis=0)
        candidates = list(self._likeliest(samples, rows, counts)) if len(rows) else []
        if (stage.pair.options.items or 0) > stage.pair.width:  # a later wave may fail where the first does not
            valid = np.flatnonzero(samples.holds(t.and_(self.in_scope, wanted)))
            candidates = [*candidates[:_TRIES_OF_A_KIND], *self._extremes(samples, valid)]
        made = cache(lambda row: list(_Row(stage, samples, row).scenarios()))
        for with_others in (False, True):
            for row in candidates:
                if found := self._confirm(each for each in made(row) if bool(each.others) == with_others):
                    yield found

    def _likeliest(self, samples: Samples, rows: np.ndarray, counts: np.ndarray) -> Iterator[int]:
        """A few rows for each number of lanes, with and without interference."""
        ugliness, tried = self._ugliness(samples), Counter[object]()
        share = max(_TRIES_OF_A_KIND, _TRIES // 2 // len(np.unique(counts[rows])))
        has_reads = len(self.stage.hints.ties) > 1
        for row in rows[np.lexsort((ugliness[rows], counts[rows]))].tolist():
            kind = counts[row], has_reads and samples.quiet[row]
            if tried[kind] < share and tried[kind, ugliness[row]] < 2:
                tried.update([kind, (kind, ugliness[row])])
                yield row
                if tried.total() >= 2 * _TRIES:
                    return

    def _confirm(self, scenarios: Iterator[Scenario]) -> Scenario | None:
        for scenario in scenarios:
            with suppress(Inconclusive):
                replay = Replay(self.stage.pair, scenario, self.stage.launch.deadline)
                if replay.is_counterexample:
                    return scenario
                if replay.order:
                    self.orders.append(replay.order)
        return None

    def _inputs(self) -> list[Term]:
        named = variables(*(matching.case.holds for matching in self.matchings[:1]), self.in_scope)
        return [x for x in named if x.param[0].startswith(("%", "target.found", "target.result", "item.", "group."))]

    def _ugliness(self, samples: Samples) -> np.ndarray:
        total = np.zeros(samples.size)
        for term in self._inputs():
            formats = self.stage.hints.formats.get(term.param[0], (Int(term.width),))
            if len(formats) == 1 and term.width <= 64:
                table = np.array(nicest(formats[0]), np.uint64)
                hits = samples[term][:, None] == table
                rank = np.where(hits.any(axis=1), hits.argmax(axis=1), 2 * len(table))
                total += rank * (samples[self.stage.active[term.lane]] if term.lane >= 0 else 1)
        return total

    def _extremes(self, samples: Samples, rows: np.ndarray) -> list[int]:
        """Rows in which each input is at its largest magnitude, of either sign, and some others."""
        chosen = []
        for term in [x for x in self._inputs() if x.lane <= 0 and x.width <= 64] if len(rows) else ():
            values = samples[term][rows]
            for part in (values, values ^ np.uint64(1 << term.width - 1)):
                chosen += rows[np.argsort(part, kind="stable")[-3:]].tolist()
        return list(
            dict.fromkeys([*chosen, *rows[np.argsort(self._ugliness(samples)[rows])[:6]].tolist(), *rows[:6].tolist()])
        )


class _Row:
    """One input of a symbolic run, as scenarios."""

    def __init__(self, stage: Stage, samples: Samples, row: int) -> None:
        self._stage, self._pair, self._samples, self._row = stage, stage.pair, samples, row
        self._active = [lane for lane, active in enumerate(stage.active) if self._at(active)]

    def _at(self, term: Term) -> int:
        return term.value if term.value is not None else int(self._samples[term][self._row])

    def scenarios(self) -> Iterator[Scenario]:
        """With nobody interfering; beside a second copy of the code; with others' reads, their writes, or both."""
        pair, options = self._pair, self._pair.options
        start = self._start(self._active, pair.width)
        memory, writes, reads = self._memory(Layout(pair, start))
        alone = replace(start, memory=memory)
        if options.items:
            yield self._spread(alone, options.items)
            return
        if options.lanes and not pair.lockstep:
            yield self._spread(alone, options.lanes)
        yield alone
        if len(reads) > 1:
            if not pair.lockstep:
                yield self._spread(alone, 2)
            yield replace(alone, others=tuple(reads))
            if writes:
                yield replace(alone, others=tuple(writes))
                yield replace(alone, others=tuple(sorted(reads + writes, key=lambda other: other.before)))

    def _start(self, lanes: list[int], wave_size: int) -> Scenario:
        arguments, inputs, stage = {}, dict[str, int](), self._stage
        for parameter, register in zip(self._pair.parameters, stage.launch.arguments):
            if not isinstance(parameter.type, Pointer):
                name, size = f"%{parameter.name}", size_of(parameter.type)
                values = [self._at(var(name, size, -1 if register.uniform else lane)) for lane in lanes]
                arguments[parameter.name] = tuple(Datum(parameter.type, value) for value in values)
        for term in list(stage.inputs):
            family, lane = term.param
            if (
                family[0] != "%"
                and lane in (-1, *lanes)
                and (value := self._at(term)) != usual_input(family, max(lane, 0))
            ):
                is_common = family[0] == "&" and inputs.setdefault(family, value) == value
                if not is_common and not (self._pair.options.items and family.startswith(("item.", "group"))):
                    inputs[term.name] = value
        turns: Counter[tuple[str, int]] = Counter()
        for event in (event for event in stage.trace.events if event.op == "call"):
            for lane in (lane for lane in lanes if self._at(event.guards[lane])):
                for index, result in enumerate(event.results[lane]):
                    inputs[result_name(event.name, turns[event.name, lane], index, lane)] = self._at(result.bits)
                turns[event.name, lane] += 1
        choices = {
            choice_key(stage.world.lines[term], choice.kind, [self._at(x) for x in choice.about]): value
            for choice, terms in stage.world.choices.items()
            for term in terms
            if (value := self._at(term))
        }
        return Scenario(wave_size, tuple(lanes), {}, arguments, inputs, choices)

    def _memory(self, layout: Layout) -> tuple[dict[str, Datum], list[Other], list[Other]]:
        """What memory starts with, the writes that make each access find what it does here, and a read after each."""
        initial, current, writes, reads, count = dict[str, Datum](), Memory(), list[Other](), list[Other](), 0
        source = self._stage.source_alone.events
        shared = {self._at(event.addresses[lane]) for event in source if is_atomic(event) for lane in self._active}
        for event in (*self._stage.trace.events, *source):
            for lane in (lane for lane in self._active if event.addresses and self._at(event.guards[lane])):
                address, found = self._at(event.addresses[lane]), self._at(event.found[lane])
                span, name = range(address, address + event.width // 8), layout.name(address)
                new = [x for x in span if x not in current.bytes]
                for x in new:
                    current.bytes[x] = found >> 8 * (x - address) & 255
                if new:
                    initial |= {layout.name(x): Datum(Int(8), current.bytes[x]) for x in new}
                if event in source:
                    continue
                if not shared.isdisjoint(span):
                    if current.read(address, event.width) != found:
                        writes.append(Other(count, name, event.width, found))
                    reads.append(Other(count + 1, name, event.width))
                current.write(address, event.width, self._at(join(event.stored[lane]).bits) if event.stored else found)
                count += 1
        return initial, writes, reads

    def _spread(self, scenario: Scenario, items: int) -> Scenario:
        """The same lanes over and over, as a launch of this many work-items."""
        places = [item % len(scenario.lanes) for item in range(items)]
        arguments = {name: tuple(values[place] for place in places) for name, values in scenario.arguments.items()}
        inputs = dict(scenario.inputs)
        for name, value in scenario.inputs.items():
            family, _, lane = name.rpartition("@")
            if "()#" in family:
                inputs |= {
                    f"{family}@{item}": value for item in range(items) if scenario.lanes[places[item]] == int(lane)
                }
        size = self._pair.wave_size if self._pair.lockstep else min(items, self._pair.wave_size)
        return replace(scenario, wave_size=size, lanes=tuple(range(items)), arguments=arguments, inputs=inputs)
