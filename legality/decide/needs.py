"""Finds the fewest relaxations that make an illegal rewrite legal. Replaying known counterexamples rules out most
sets."""

import time
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from legality.arith.formats import Float
from legality.program import Pointer, scalars
from legality.replaying.replay import refutes
from legality.search.state import Decision, Proved, Refuted, SearchState
from legality.search.strategies import run_strategies
from legality.solvers import Disagreement
from legality.spec import declared
from legality.spec.options import RELAXATIONS, VALUE_RELAXATIONS, Options
from legality.spec.result import Scenario
from legality.terms.diagram import TooLarge
from legality.wave.wave import OutOfTime

_SECONDS_FOR_ONE, _SECONDS_FOR_ALL = 5, 8
"""The limits for one set of relaxations and for all sets, at the default timeout. They grow with a longer one."""


class Needs(NamedTuple):
    names: tuple[str, ...] | None = None
    none_helps: bool = False
    """The rewrite was refuted under all relaxations at once."""
    cut_short: bool = False
    """Some set was left undecided for lack of time."""
    unexcused: Scenario | None = None
    """A counterexample under all relaxations, where the first one is not."""


def least_relaxations(state: SearchState, scenario: Scenario) -> Needs:
    types = (scalar for each in state.pair.source.body.instructions for scalar in scalars(each.type))
    if not any(isinstance(scalar, Float) for scalar in types):
        return Needs(none_helps=True)
    stretch = max(state.pair.options.timeout / Options.timeout, 1)
    known, deadline = [scenario], min(state.solver.deadline, time.monotonic() + _SECONDS_FOR_ALL * stretch)
    decisions: dict[tuple[str, ...], Decision] = {}
    cut_short = False

    def under(names: tuple[str, ...]) -> Decision:
        nonlocal cut_short
        if names not in decisions:
            if (left := deadline - time.monotonic()) <= 0:
                raise OutOfTime
            relaxed = state.allowing(names, min(left, _SECONDS_FOR_ONE * stretch))
            decisions[names] = next((Refuted(x, "search") for x in known if refutes(relaxed.pair, x, deadline)), None)
            try:
                decision = decisions[names] = decisions[names] or run_strategies(relaxed)
            except OutOfTime:
                cut_short = True
                return None
            if decision is None:
                cut_short |= relaxed.solver.ran_out_of_time or time.monotonic() >= relaxed.solver.deadline
            elif isinstance(decision, Refuted) and decision.scenario not in known:
                known.append(decision.scenario)
        return decisions[names]

    try:
        if refutes(state.pair.allowing(VALUE_RELAXATIONS), scenario, deadline):
            return Needs(none_helps=True)
        for size in range(1, len(VALUE_RELAXATIONS) + 1):
            for names in combinations(VALUE_RELAXATIONS, size):
                if isinstance(decision := under(names), Proved):
                    least = tuple(name for name in RELAXATIONS if name in names or name in decision.theorem.needs)
                    return Needs(least, cut_short=cut_short)
                # Before trying many more sets, check that allowing every relaxation is enough.
                if decision is None or len(known) > 2 or names == VALUE_RELAXATIONS:
                    if isinstance(with_all := under(VALUE_RELAXATIONS), Refuted):
                        return Needs(none_helps=True, unexcused=with_all.scenario)
                    if not with_all:
                        return Needs(cut_short=cut_short)
    except OutOfTime:
        cut_short = True
    except (Disagreement, TooLarge):
        cut_short |= time.monotonic() >= deadline  # Diagrams also raise TooLarge at the deadline.
    return Needs(cut_short=cut_short)


def narrower_launch(state: SearchState, scenario: Scenario) -> tuple[str, ...]:
    """Code for warps is often written for full ones, or for one address. Gives the options that say so, if the
    rewrite is then proved."""
    pair, function = state.pair, state.pair.source.function
    ways: dict[tuple[str, ...], dict[str, object]] = {}
    if not pair.lockstep or function.machine.family != "nvptx" or pair.options.items:
        return ()
    if not pair.options.lanes and len(scenario.lanes) < pair.wave_size:
        ways["--full-warps",] = {"full_warps": True}
    uniform = tuple(replace(x, uniform=x.uniform or isinstance(x.type, Pointer)) for x in function.parameters)
    if uniform != function.parameters and all(str(x.type) in declared.TYPES for x in uniform):
        signature = ", ".join(f"{'uniform ' * x.uniform}{x.type}" for x in uniform)
        for words, changes in {(): {}, **ways}.items():
            ways[*words, "--signature", signature] = changes | {"signature": signature}
    for words, changes in ways.items():
        with suppress(OutOfTime, Disagreement, TooLarge):
            solver = state.solver.within(min(state.seconds_left / 2, _SECONDS_FOR_ONE))
            if isinstance(proof := run_strategies(SearchState.of(pair.under(**changes), solver)), Proved):
                return () if proof.theorem.losses else words
    return ()
