"""Replays a few inputs after each proof. The replay shares no obligation with the checker, so it can show one to be
missing."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from legality.errors import Unsupported
from legality.replaying.concrete import Inconclusive
from legality.replaying.replay import Replay
from legality.search.attempt import Attempt
from legality.search.rows import Row
from legality.search.samples import Samples
from legality.search.state import Proved
from legality.spec.pair import Pair
from legality.spec.preconditions import is_about_memory
from legality.spec.result import Scenario
from legality.wave.values import any_poison
from legality.wave.wave import OutOfTime

_ROWS, _SECONDS, _ITERATIONS, _MOST_ITEMS = 32, 1, 8, 128
_SCENARIOS = 4
"""Of one row."""


def contradiction(pair: Pair, proof: Proved) -> Replay | None:
    """A counterexample to what was proved. That would be a bug in this package."""
    attempt, deadline = proof.attempts[0], time.monotonic() + _SECONDS
    pair = pair if attempt.run.pair.is_whole_group else attempt.run.pair  # A replay runs each wave by itself.
    with suppress(OutOfTime):
        for scenario in _scenarios(attempt):
            with suppress(Inconclusive, Unsupported):
                replay = Replay(pair, scenario, deadline, _ITERATIONS)
                if not _is_left_out(replay) and replay.is_counterexample:
                    return replay
    return None


def _scenarios(attempt: Attempt) -> Iterator[Scenario]:
    """From rows with few lanes, which are quick to replay: one with other threads' writes, one without, and one that
    the proof's facts rule out, as those may be wrong too."""
    samples = Samples(_ROWS, "any", attempt.sampled.hints, list(attempt.derivation.facts))
    in_scope, is_assumed = samples.holds(attempt.run.scope), samples.holds(attempt.assumed)
    counts = np.sum([samples[active] for active in attempt.run.active], axis=0, dtype=int)
    for wanted in (is_assumed & samples.quiet, is_assumed & ~samples.quiet, ~is_assumed):
        for row in sorted(np.flatnonzero(in_scope & wanted).tolist(), key=lambda row: abs(counts[row] - 3))[:1]:
            yield from islice(Row(attempt, samples, row).scenarios(_MOST_ITEMS), _SCENARIOS)


def _is_left_out(replay: Replay) -> bool:
    """A proof for one thread assumes that the others store no poison, and keep any precondition on memory."""
    pair = replay.pair
    if pair.lockstep or len(replay.scenario.lanes) == 1:
        return False
    stores_poison = any(any_poison(access.written).value for access in replay.source.accesses)
    return stores_poison or (not pair.options.items and any(map(is_about_memory, pair.conditions)))
