"""From two functions to a verdict."""

import sys
import time
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from legality.arith.formats import Float
from legality.decide.climb import Climb, Proved, Refuted, Stages
from legality.decide.evidence import evidence, scope_of
from legality.decide.options import RELAXATIONS, VALUE_RELAXATIONS, Options
from legality.decide.pair import Pair, check_signatures
from legality.decide.preconditions import Preconditions
from legality.decide.proof.strength import losses
from legality.decide.refute.describe import describe
from legality.decide.refute.replay import refutes
from legality.decide.refute.shrink import shrink
from legality.decide.result import Evidence, Result, Scenario, Scope
from legality.errors import Unsupported
from legality.program import Function, Problem, scalars
from legality.solvers import Disagreement, Solver
from legality.terms.diagram import TooLarge
from legality.terms.term import forget
from legality.wave.wave import OutOfTime

_STACK_DEPTH = 20_000
_SECONDS_FOR_ONE_NEED, _SECONDS_FOR_NEEDS = 3, 8


def decide(source: Function, target: Function, options: Options) -> Result:
    """Raises `InputError` for mismatched signatures, and for a precondition that is wrong or cannot hold."""
    started = time.monotonic()
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _STACK_DEPTH))
    sizes = {source.machine.wave_size, target.machine.wave_size} - {None}
    changed = not source.fingerprint or source.fingerprint != target.fingerprint or len(sizes) > 1
    try:
        result = _decide(source, target, options, changed)
    except Unsupported as error:
        result = Result(source.name, "unsupported", error.cause, file=error.file, line=error.line)
    except Disagreement as error:
        result = Result(source.name, "unknown", f"the solvers disagree: {error}")
    except OutOfTime:
        result = Result(source.name, "unknown", f"the time limit of {options.timeout:g} s ran out")
    except (RecursionError, TooLarge):
        result = Result(source.name, "unknown", "its terms are too large")
    finally:
        forget()
    return replace(result, changed=changed, seconds=time.monotonic() - started)


def _decide(source: Function, target: Function, options: Options, changed: bool) -> Result:
    if target.invalid:
        return Result(source.name, "invalid", target.invalid.cause, file=target.file, line=target.invalid.line)
    solver = Solver(options.solver, cross_check=options.cross_check, seconds=options.timeout)
    if not changed and options.identity:
        if options.assume and not source.unsupported:
            with suppress(Unsupported):
                Preconditions(Pair(source, source, options), solver)
        scope = Scope(None, "every input", options.assume)
        return Result(source.name, "legal", "unchanged", scope=scope, evidence=Evidence("identity"))
    for function in (source, target):
        if problem := function.unsupported:
            raise Unsupported(problem.cause, function.file, problem.line)
    check_signatures(source, target)
    pair = Pair(source, target, options)
    preconditions = Preconditions(pair, solver) if pair.conditions else None
    stages: Stages = {}
    climb = Climb(pair, solver, preconditions, stages)
    try:
        outcome = climb.run()
    except OutOfTime:
        outcome = None
    result = Result(
        source.name,
        "unknown",
        "",
        scope=scope_of(climb, preconditions, outcome if isinstance(outcome, Proved) else None),
    )
    if outcome is None:
        return replace(result, reason=_why_unknown(climb))
    if isinstance(outcome, Refuted):
        replay = shrink(pair, outcome.scenario, max(solver.deadline - 1, time.monotonic() + 0.5))
        assert replay.is_counterexample
        found = describe(replay)
        result = replace(result, verdict="illegal", reason=found.reason, counterexample=found)
        result = replace(result, evidence=evidence(outcome, solver, options))
        return _with_needs(result, climb, preconditions, stages, found.scenario) if options.needs else result
    result = replace(result, evidence=evidence(outcome, solver, options))
    if lost := _losses(outcome):
        needs = tuple(name for name in RELAXATIONS if name in lost or name in options.allow)
        reason, line = "; ".join(x.cause for x in lost.values()), next(iter(lost.values())).line
        return replace(result, verdict="weakened", reason=reason, needs=needs, file=target.file, line=line)
    return replace(
        result, verdict="legal", reason="every outcome of the target is that of a serial order of the source"
    )


def _losses(proof: Proved) -> dict[str, Problem]:
    return {kind: problem for attempt in proof.attempts for kind, problem in losses(attempt.matching).items()}


def _why_unknown(climb: Climb) -> str:
    late = time.monotonic() >= climb.solver.deadline - 0.05
    parts = [f"neither proved nor refuted{f' in {climb.pair.options.timeout:g} s' if late else ''}"]
    if claim := climb.unproved:
        parts.append(f"not shown: that {claim.cause}")
    return "; ".join([*parts, *climb.covered])


def _with_needs(
    result: Result, climb: Climb, preconditions: Preconditions | None, stages: Stages, scenario: Scenario
) -> Result:
    """Adds the least relaxations under which the rewrite is proved. A known counterexample rules most sets out."""
    pair, known = climb.pair, [scenario]
    deadline = min(climb.solver.deadline, time.monotonic() + _SECONDS_FOR_NEEDS)
    instructions = pair.source.body.instructions
    has_floats = any(isinstance(scalar, Float) for each in instructions for scalar in scalars(each.type))
    names = VALUE_RELAXATIONS if has_floats else ()
    outcomes: dict[tuple[str, ...], Proved | Refuted | None] = {}

    def under(subset: tuple[str, ...]) -> Proved | Refuted | None:
        relaxed = pair.allowing(subset)
        if subset not in outcomes:
            outcome = next((Refuted(each, "search") for each in known if refutes(relaxed, each, deadline)), None)
            outcomes[subset] = outcome
            if outcome is None:
                seconds = min(deadline - time.monotonic(), _SECONDS_FOR_ONE_NEED)
                with suppress(OutOfTime):
                    outcomes[subset] = Climb(relaxed, climb.solver.within(seconds), preconditions, stages).run()
                if isinstance(found := outcomes[subset], Refuted):
                    known.append(
                        shrink(relaxed, found.scenario, deadline).scenario
                        if len(found.scenario.lanes) > 3
                        else found.scenario
                    )
        return outcomes[subset]

    with suppress(OutOfTime, Disagreement, TooLarge):
        if not names or refutes(pair.allowing(names), scenario, deadline):
            return replace(result, no_relaxation_helps=True)
        for subset in (subset for size in range(1, len(names) + 1) for subset in combinations(names, size)):
            if isinstance(outcome := under(subset), Proved):
                return replace(result, needs=tuple(x for x in RELAXATIONS if x in subset or x in _losses(outcome)))
            if (outcome is None or len(known) > 2) and not isinstance(under(names), Proved):
                break
        return replace(result, no_relaxation_helps=isinstance(outcomes.get(names), Refuted))
    return result
