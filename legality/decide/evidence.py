"""What a verdict covers, and what it rests on."""

import re

from legality.arith.formats import Float
from legality.program import Pointer, scalars
from legality.search.state import Decision, Proved, Refuted, SearchState
from legality.solvers import Solver
from legality.spec.options import RELAXATIONS, Options
from legality.spec.preconditions import is_about_memory
from legality.spec.result import Evidence, Scope
from legality.terms import build as t
from legality.terms.smtlib import lower
from legality.terms.term import Term


def scope_of(state: SearchState, decision: Decision) -> Scope:
    proof = decision if isinstance(decision, Proved) else None
    pair, options = state.pair, state.pair.options
    instructions = (*pair.source.body.instructions, *pair.target.body.instructions)
    of_runs = [proof.theorem.assumptions] if proof else [each.run.trace.assumptions for each in state.runs.values()]
    proved = proof.attempts[0].run.pair if proof else pair
    assumed = sorted(pair.assumptions.union(proved.assumptions, *of_runs))
    if (
        sum(isinstance(each.type, Pointer) for each in pair.parameters) + len(pair.globals) > 1
        and not options.may_alias
    ):
        assumed.append("distinct pointers do not overlap")
    if any(isinstance(scalar, Float) for each in instructions for scalar in scalars(each.type)):
        assumed.append("any NaN matches one that the source computes")
        if pair.target.function.language == "spirv":
            assumed.append(
                "the device rounds to nearest even and keeps subnormals, unless an execution mode says otherwise"
            )
    about_memory = any(map(is_about_memory, pair.conditions)) and not options.items
    if proof and about_memory and not state.problem.preconditions.are_preserved:
        who = "wave" if pair.lockstep else "thread"
        assumed.append(
            f"the RMW may not preserve the precondition, so this holds only while each {who} finds such a value"
        )
    if options.items:
        masks = (
            f"a launch of {options.items} work-item{'s' * (options.items > 1)}, with nothing else touching its memory"
        )
    elif proved.is_whole_group:
        sizes = f"{'' if proved.groups.shape else 'up to '}{proved.groups.most} work-items"
        masks = f"work-groups of {sizes}{', in full waves' * pair.has_full_warps}"
    elif pair.is_full:
        masks = "every lane active on entry"
    elif pair.lockstep:
        masks = (
            f"exactly {options.lanes} active lane{'s' * (options.lanes > 1)}, anywhere"
            if options.lanes
            else "every set of active lanes"
        )
    else:
        masks = "any number of threads"
    granted = [
        f"{','.join(x for x in RELAXATIONS if x in names)} where marked {mark}"
        for mark, names in options.opt_in.items()
    ]
    relaxations = (*(name for name in RELAXATIONS if name in options.allow), *granted)
    return Scope(pair.wave_size if pair.lockstep else None, masks, options.assume, relaxations, tuple(assumed))


def evidence(outcome: Proved | Refuted, solver: Solver, options: Options) -> Evidence:
    solvers = tuple(sorted(solver.used))
    if isinstance(outcome, Refuted):
        query = outcome.query() if options.keep_obligations and outcome.query else None
        scripts = (
            {"unexplained": _script("an input that the witness orders do not explain", query, "unknown")}
            if query
            else {}
        )
        return Evidence(outcome.rung, solvers=solvers, obligations=scripts)
    lemmas = outcome.theorem.lemmas
    scripts = {}
    if options.keep_obligations:
        for lemma in lemmas:
            for number, query in enumerate(lemma.queries(), 1):
                scripts[f"lemma-{re.sub(r'[^a-z0-9]+', '-', str(lemma))}-{number}"] = _script(
                    lemma.statement, query, "unsat"
                )
        for number, text in enumerate(solver.proved, 1):
            scripts[f"query-{number}"] = _framed("a query that the proof asked", text, "unsat")
        scripts |= _all_obligations(outcome)
    return Evidence(outcome.rung, outcome.witness, tuple(map(str, lemmas)), solvers, scripts)


def _all_obligations(proof: Proved) -> dict[str, str]:
    """What the algebra showed by those lemmas. A solver may need hours for it. Under `reassoc` it has no such form."""
    attempt, *others = proof.attempts
    pair, derivation = attempt.run.pair, attempt.derivation
    reassociates = any("reassoc" in pair.relaxations(each) for each in pair.source.body.instructions)
    if others or reassociates or attempt.matching.memory == "launch" or proof.theorem.is_vacuous:
        return {}
    query = [attempt.run.scope, t.not_(derivation.holds(derivation.obligations))]
    return {
        "whole": _script(f"the target differs from the witness ({attempt.guess}); this may be slow", query, "unsat")
    }


def _script(comment: str, query: list[Term], status: str) -> str:
    return _framed(comment, lower(query).text, status)


def _framed(comment: str, text: str, status: str) -> str:
    return f"; {comment}\n(set-info :status {status})\n{text}(check-sat)\n"
