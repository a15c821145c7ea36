"""From two functions to a verdict."""

import sys
import time
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from string import Template

from legality import readers
from legality.checker.check import Obligation, check_unchanged
from legality.decide import weakening
from legality.decide.blockers import blockers
from legality.decide.evidence import evidence, scope_of
from legality.decide.guard import contradiction
from legality.decide.needs import Needs, least_relaxations, narrower_launch
from legality.errors import Unsupported
from legality.program import Function
from legality.replaying.describe import describe
from legality.replaying.replay import Replay, refutes
from legality.search.shrink import shrink
from legality.search.state import Proved, Refuted, SearchState
from legality.search.strategies import run_strategies
from legality.solvers import Disagreement, Solver
from legality.spec import callees
from legality.spec.options import RELAXATIONS, VALUE_RELAXATIONS, Options
from legality.spec.pair import Pair
from legality.spec.preconditions import Preconditions
from legality.spec.result import BUG, Evidence, Result, Scenario, Scope
from legality.spec.signatures import check_signatures
from legality.terms.diagram import TooLarge
from legality.terms.term import forget
from legality.wave.wave import OutOfTime

_STACK_DEPTH = 20_000
_SECONDS_TO_SHRINK = 5


def decide(source: Function, target: Function, options: Options) -> Result:
    """Raises `InputError` for mismatched signatures, and for a precondition that is wrong or cannot hold."""
    started = time.monotonic()
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _STACK_DEPTH))
    changed = not check_unchanged(source, target) or (options.follows_calls and not callees.are_same(source, target))
    results: list[Result] = []
    for steps_into_calls in _ways(source, target, options):
        left = options.timeout - (time.monotonic() - started)
        if not results or (results[-1].verdict in ("unknown", "unsupported") and left > 0):
            results.append(_attempt(source, target, options, changed, steps_into_calls, left))
    result = results[0] if results[-1].verdict in ("unknown", "unsupported") else results[-1]
    return replace(result, changed=changed, seconds=time.monotonic() - started)


def _ways(source: Function, target: Function, options: Options) -> tuple[bool, ...]:
    """Whether to inline the module's own functions. Where both sides make the same calls, that is the last resort."""
    if not callees.may_inline(source, target):
        return (False,)
    if options.follows_calls:
        return (True,)
    return (False, True) if callees.calls(source) == callees.calls(target) else (True, False)


def _attempt(
    source: Function, target: Function, options: Options, changed: bool, steps_into_calls: bool, seconds: float
) -> Result:
    try:
        target = readers.lifted(source, target)
        sides = callees.inlined(source, target, options.opt_in) if steps_into_calls else (source, target)
        return _decide(*sides, options, changed, seconds)
    except Unsupported as error:
        result = Result(source.name, "unsupported", error.cause, file=error.file, line=error.line)
        return replace(result, blockers=blockers(error, source, target))
    except Disagreement as error:
        return Result(source.name, "unknown", f"the solvers disagree: {error}")
    except OutOfTime:
        return Result(source.name, "unknown", f"the time limit of {options.timeout:g} s ran out")
    except (RecursionError, TooLarge):
        return Result(source.name, "unknown", "its terms are too large")
    finally:
        forget()


def _decide(source: Function, target: Function, options: Options, changed: bool, seconds: float) -> Result:
    if target.invalid:
        return Result(source.name, "invalid", target.invalid.cause, file=target.file, line=target.invalid.line)
    solver = Solver(options.solver, cross_check=options.cross_check, seconds=seconds)
    if not changed and options.identity:
        if options.assume and not source.unsupported:
            with suppress(Unsupported):
                Preconditions(Pair(source, source, options), solver).check()
        scope = Scope(None, "every input", options.assume)
        return Result(source.name, "legal", "unchanged", scope=scope, evidence=Evidence("identity"))
    for function in (source, target):
        if problem := function.unsupported:
            raise Unsupported(problem.cause, function.file, problem.line)
    check_signatures(source, target)
    pair = Pair(source, target, options)
    state, decision = SearchState.of(pair, solver), None
    if pair.conditions:
        state.problem.preconditions.check()
    litmus = cache(partial(weakening.without_a_proof, state))
    with suppress(OutOfTime):
        decision = run_strategies(state, litmus)
    result = Result(source.name, "unknown", _why_unknown(state), scope=scope_of(state, decision))
    if decision is None:
        if (promise := state.unproved) and promise.name == "promise" and promise.target:
            raise Unsupported(f"it is not proved that {_quoted(promise)}", target.file, promise.target.line)
        if litmus():
            reason = "beside other threads, the target has an outcome that the source lacks"
            return replace(result, verdict="weakened", reason=reason, litmus=litmus())
        place = state.unproved and state.unproved.target
        return replace(result, file=target.file, line=place.line) if place else result
    result = replace(result, evidence=evidence(decision, solver, options))
    return _refuted(result, state, decision) if isinstance(decision, Refuted) else _proved(result, state, decision)


def _small(pair: Pair, scenario: Scenario, deadline: float) -> Replay:
    deadline = max(min(deadline - 1, time.monotonic() + _SECONDS_TO_SHRINK), time.monotonic() + 0.5)
    return shrink(pair, scenario, deadline)


def _refuted(result: Result, state: SearchState, refuted: Refuted) -> Result:
    replay = _small(state.pair, refuted.scenario, state.solver.deadline)
    assert replay.is_counterexample
    found = describe(replay)
    needs = least_relaxations(state, found.scenario) if state.pair.options.needs else Needs()
    if needs.unexcused and time.monotonic() < state.solver.deadline - 1:  # That is the fault to show.
        scenario = _small(state.pair.allowing(VALUE_RELAXATIONS), needs.unexcused, state.solver.deadline).scenario
        found = describe(Replay(state.pair, scenario)) if refutes(state.pair, scenario) else found
    result = replace(result, needs=needs.names, no_relaxation_helps=needs.none_helps, needs_cut_short=needs.cut_short)
    result = replace(result, legal_with=narrower_launch(state, found.scenario) if state.pair.options.needs else ())
    return replace(result, verdict="illegal", reason=found.reason, counterexample=found)


def _proved(result: Result, state: SearchState, proof: Proved) -> Result:
    if proof.theorem.is_vacuous:
        reason = "the source has undefined behaviour on every input, so it allows any target"
        return replace(result, verdict="legal", reason=reason)
    if replay := contradiction(state.pair, proof):
        reason = f"{BUG}: it was proved, but on a replayed input {describe(replay).reason}. Please report this pair"
        return replace(result, reason=reason, evidence=None)
    if lost := proof.theorem.losses:
        needs = tuple(name for name in RELAXATIONS if name in proof.theorem.needs | state.pair.options.allow)
        function, event = state.pair.target.function, next(iter(lost.values())).target
        result = replace(result, needs=needs, file=function.file, line=(event.instruction if event else function).line)
        reason = "; ".join(problem.cause for problem in lost.values())
        return weakening.of_losses(replace(result, verdict="weakened", reason=reason), state, lost)
    return replace(
        result, verdict="legal", reason="every outcome of the target is that of a serial order of the source"
    )


def _why_unknown(state: SearchState) -> str:
    late = state.solver.ran_out_of_time or time.monotonic() >= state.solver.deadline - 0.05
    parts = [f"neither proved nor refuted{f' in {state.pair.options.timeout:g} s' if late else ''}"]
    if state.unproved:
        parts.append(f"obligation `{state.unproved.name}` is open: not shown that {_quoted(state.unproved)}")
    return "; ".join([*parts, *state.covered])


def _quoted(obligation: Obligation) -> str:
    """Its claim, with each side's line. One that the claim does not name comes after it."""
    sides = {"source": obligation.source, "target": obligation.target}
    lines = {side: f"{side} line {x.line} (`{x.text.strip() or x.op}`)" for side, x in sides.items() if x}
    rest = [line for side, line in lines.items() if f"${side}" not in obligation.claim]
    return ", at ".join([Template(obligation.claim).safe_substitute({x: f"the {x}" for x in sides} | lines), *rest])
