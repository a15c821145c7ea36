"""Evaluates the obligations of a proof on directed inputs, and replays those on which they fail."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice

import numpy as np

from legality.replaying.concrete import Inconclusive
from legality.replaying.replay import Replay
from legality.search.attempt import Attempt
from legality.search.overlaps import with_overlaps
from legality.search.pools import Flavour, nicest
from legality.search.rows import Row
from legality.search.samples import Samples
from legality.spec.pair import Pair
from legality.spec.result import Scenario
from legality.terms import build as t
from legality.terms.term import TRUE, Term, variables

_TRIES_OF_A_KIND, _TRIES, _BRIEF_TRIES = 4, 32, 8
_BLIND_TRIES, _OVERLAP_TRIES, _FEW_LANES = 12, 200, 3


class Search:
    def __init__(self, attempts: Sequence[Attempt], pair: Pair | None = None, *, is_brief: bool = False) -> None:
        """An input is worth a replay if none of the attempts, all on one run of the target, explains it. Given the
        `pair` to replay, they may be of some form of it."""
        self._pair, self._is_brief = pair or attempts[0].run.pair, is_brief
        self.attempts, self.sampled = list(attempts), attempts[0].sampled
        self.target, self.hints = self.sampled.run, self.sampled.hints
        self.orders: list[tuple[int, ...]] = []
        """Lane orders that a replay found to explain an input which no attempt explained."""

    @property
    def loops_are_fair(self) -> Term:
        """A target loop that exceeds its bound counts only if its last two reads agree, since one that other threads
        keep retrying is not at fault."""
        ties, reads = self.hints.ties, defaultdict[tuple[str, int], list[Term]](list)
        for term in dict.fromkeys(x for event in self.target.trace.events for x in event.read):
            if term.op == "var" and term.param.family in ties:
                reads[ties[term.param.family], term.lane].append(term)
        quiet = t.all_(t.eq(*found[-2:]) for found in reads.values() if len(found) > 1)
        return t.and_(
            t.not_(self.attempts[0].source.bound_exceeded), t.implies(self.target.trace.bound_exceeded, quiet)
        )

    @property
    def in_scope(self) -> Term:
        return t.all_([self.target.scope, self.attempts[0].assumed, self.loops_are_fair])

    @property
    def is_suspect(self) -> Term:
        return t.and_(self.in_scope, t.all_(t.not_(attempt.explains) for attempt in self.attempts))

    def run(
        self, flavour: Flavour, size: int, seed: int = 0, fixed: Mapping[Term, int] | None = None, wanted: Term = TRUE
    ) -> Iterator[Scenario]:
        """Replayed counterexamples on which `wanted` holds, those with few lanes and plain numbers first."""
        target = self.target
        samples = Samples(size, flavour, self.hints, list(self.attempts[0].derivation.facts), seed, fixed)
        rows = np.flatnonzero(samples.holds(t.and_(self.is_suspect, wanted)))
        counts = np.sum([samples[active] for active in target.active], axis=0)
        candidates = list(dict.fromkeys(self._likeliest(samples, rows, counts))) if len(rows) else []
        if (target.pair.options.items or 0) > target.pair.width:  # a later wave may fail where the first does not
            valid = np.flatnonzero(samples.holds(t.and_(self.in_scope, wanted)))
            candidates = [*candidates[:_TRIES_OF_A_KIND], *self._extremes(samples, valid)]
        made = cache(lambda row: list(Row(self.attempts[0], samples, row).scenarios()))
        for with_others in (False,) if self._is_brief else (False, True):
            for row in candidates[: _BRIEF_TRIES if self._is_brief else None]:
                if found := self._confirm(each for each in made(row) if bool(each.others) == with_others):
                    yield found

    def blindly(self, flavour: Flavour) -> Scenario | None:
        """Replays simple inputs even if an attempt explains them, since real memory may give a read a value that no
        sample had."""
        return self._confirm(self._simple(flavour))

    def past_the_plans(self, flavour: Flavour) -> Scenario | None:
        """Replays inputs on which a loop of the source goes otherwise than it was run, so that no attempt can judge."""
        first = self.attempts[0]
        samples = Samples(1024, flavour, self.hints, list(first.derivation.facts))
        rows = np.flatnonzero(samples.holds(t.and_(self.target.scope, first.source.bound_exceeded)))
        return self._confirm(x for row in rows[:_BLIND_TRIES].tolist() for x in Row(first, samples, row).scenarios())

    def overlapping(self, flavour: Flavour) -> Scenario | None:
        """Replays simple inputs with one pointer moved onto another."""
        alone = (x for x in self._simple(flavour) if not x.others)
        pair, deadline = self.target.pair, self.target.launch.deadline
        return self._confirm(islice((x for each in alone for x in with_overlaps(pair, each, deadline)), _OVERLAP_TRIES))

    def _simple(self, flavour: Flavour) -> Iterator[Scenario]:
        samples = Samples(256, flavour, self.hints, list(self.attempts[0].derivation.facts))
        counts = np.sum([samples[active] for active in self.target.active], axis=0)
        few, is_assumed = samples.holds(self.target.scope) & (counts <= _FEW_LANES), samples.holds(self.in_scope)
        rows = [row for kind in (is_assumed, ~is_assumed) for row in np.flatnonzero(few & kind)[:_BLIND_TRIES].tolist()]
        return (x for row in rows for x in Row(self.attempts[0], samples, row).scenarios(_FEW_LANES))

    def _likeliest(self, samples: Samples, rows: np.ndarray, counts: np.ndarray) -> Iterator[int]:
        """A few rows for each number of lanes, with and without interference."""
        complexity, tried = self._complexity(samples), Counter[object]()
        share = max(_TRIES_OF_A_KIND, _TRIES // 2 // len(set(counts[rows].tolist())))
        has_reads = len(self.hints.ties) > 1
        ranked = rows[np.lexsort((complexity[rows], counts[rows]))]
        for row in ranked.tolist():
            kind = counts[row], has_reads and samples.quiet[row]
            if tried[kind] < share and tried[kind, complexity[row]] < 2:
                tried.update([kind, (kind, complexity[row])])
                yield row
                if tried.total() >= 2 * _TRIES:
                    break
        # A poor witness fails on most inputs. An obligation that rarely fails is then a better guide.
        goals = [each.goal for each in self.attempts[0].visible]
        failing = [ranked[~samples.holds(goal.term)[ranked]] for goal in goals[:: len(goals) // 64 + 1]]
        yield from dict.fromkeys(int(each[0]) for each in sorted(filter(len, failing), key=len)[:_TRIES_OF_A_KIND])

    def _confirm(self, scenarios: Iterator[Scenario]) -> Scenario | None:
        for scenario in scenarios:
            with suppress(Inconclusive):
                replay = Replay(self._pair, scenario, self.target.launch.deadline)
                if replay.is_counterexample:
                    return scenario
                if replay.order:
                    self.orders.append(replay.order)
        return None

    def _inputs(self) -> list[Term]:
        named = variables(self.attempts[0].explains, self.in_scope)
        return [x for x in named if x.param.family.startswith(("%", "target.read", "target.result", "item.", "group."))]

    def _complexity(self, samples: Samples) -> np.ndarray:
        total = np.zeros(samples.size)
        for term in self._inputs():
            formats = self.hints.formats_of(term)
            if len(formats) == 1 and term.width <= 64:
                table = np.array(nicest(formats[0]), np.uint64)
                hits = samples[term][:, None] == table
                rank = np.where(hits.any(axis=1), hits.argmax(axis=1), 2 * len(table))
                total += rank * (samples[self.target.active[term.lane]] if term.lane >= 0 else 1)
        return total

    def _extremes(self, samples: Samples, rows: np.ndarray) -> list[int]:
        """Rows in which each input is at its largest magnitude, of either sign, and some others."""
        chosen = []
        for term in [x for x in self._inputs() if x.lane <= 0 and x.width <= 64] if len(rows) else ():
            values = samples[term][rows]
            for part in (values, values ^ np.uint64(1 << term.width - 1)):
                chosen += rows[np.argsort(part, kind="stable")[-3:]].tolist()
        return list(
            dict.fromkeys(
                [*chosen, *rows[np.argsort(self._complexity(samples)[rows])[:6]].tolist(), *rows[:6].tolist()]
            )
        )
