"""The solver finds the needle that a search misses, and proves what has no algebra."""

from dataclasses import replace
from itertools import permutations

from legality.arith.formats import ones
from legality.checker.check import representatives
from legality.checker.witness import Setting
from legality.search.attempt import Attempt
from legality.search.samples import Samples
from legality.search.state import Decision, Proved, Refuted, SearchState
from legality.search.suspects import Search
from legality.terms import build as t
from legality.terms.diagram import as_term
from legality.terms.term import TRUE, Term, const, variables, walk

_FEW_LANES, _MOST_ORDERS = 4, 6
_Outcome = list[Attempt] | Refuted | None
"""Attempts of which one works for each input; or a counterexample."""


def follow_failures(state: SearchState, search: Search) -> Refuted | None:
    """Where the algebra failed, it knows under what condition. That is a far smaller query than the whole wave."""
    attempt = search.attempts[0]
    if not attempt.open:
        return None
    algebra = attempt.derivation.algebra
    leads = [t.all_(t.eq(*pair) for pair in suspect.items()) for suspect in algebra.suspects[:2]]
    leads += map(as_term, list(dict.fromkeys(algebra.failing_conditions))[:4])
    for lead in leads:
        facts = [t.implies(*fact) for fact in search.sampled.facts_on_arguments]
        query = [lead, search.target.scope, *facts, *_of_a_real_launch(lead)]
        answer = state.solver.check(query, seconds=min(state.seconds_left / 8, 3))
        fixed = {x: answer.model.get(x, 0) for x in variables(lead)}
        for flavour in state.flavours if answer.status == "sat" else ():
            if found := next(search.run(flavour, 256, fixed=fixed), None):
                return Refuted(found, "solver")
    return None


def at_known_points(state: SearchState, search: Search) -> Refuted | None:
    """A replay knows a library function only where its result is exact, so this puts every call at such a point."""
    selects = (term for term in walk([search.is_suspect]) if term.op == "select" and term.args[2].op == "var")
    lead = t.all_(term.args[0] for term in selects if term.args[2].role == "opaque")
    if lead is TRUE or (answer := state.solver.check([lead], seconds=1)).status != "sat":
        return None
    found = next(search.run(state.flavours[0], 4096, fixed=answer.model), None)
    return Refuted(found, "solver") if found else None


def small_obligations(state: SearchState, attempts: list[Attempt], seconds: float) -> Proved | None:
    for attempt in (each for each in attempts if not each.plainly_fails):
        attempt.derivation.settle_small(seconds)
        if not attempt.open and (proved := state.conclude([[attempt]])):
            return proved
    return None


def few_lanes(state: SearchState) -> Decision:
    """Every serial order, on one mask for each shape that the terms take."""
    sampled, lanes = state.run(), state.pair.options.lanes
    if state.pair.width == 1 or not sampled.is_exact:
        return None
    masks = sampled.run.masks or (representatives(sampled.run, lanes) if lanes and lanes <= _FEW_LANES else None)
    if not masks or any(mask.bit_count() > _FEW_LANES for mask in masks):
        return None
    cases = []
    for mask in masks:
        outcome = _every_order(state, mask, state.seconds_left)
        if not isinstance(outcome, list):
            return outcome
        cases.append(outcome)
    witness = "one of all the orders of the active lanes, chosen for each input"
    return state.conclude(cases, witness, state.seconds_left, sampled.setting)


def full_width(state: SearchState, search: Search, attempts: list[Attempt]) -> Decision:
    sampled, options = search.sampled, state.pair.options
    if not sampled.is_exact:
        return _with_loops(state, search, attempts)
    # A needle in the operands is far easier to find in few lanes.
    for mask, lanes in ((1, "lane 0 is"), (3, "lanes 0 and 1 are")) if not (sampled.run.masks or options.lanes) else ():
        outcome = _every_order(state, mask, state.seconds_left / 8)
        if isinstance(outcome, Refuted):
            return outcome
        if outcome:
            state.covered.append(f"it holds when just {lanes} active")
    # Ask for an input that no known matching explains. If some other order does, add that and ask again.
    usable = [x for x in attempts if x.sampled is sampled and x.guess.memory == attempts[0].guess.memory]
    known = usable if state.pair.width == 1 else usable[:1]
    for _ in range(_MOST_ORDERS):
        search.orders.clear()
        is_answered, outcome = _solve(state, search, known, state.seconds_left)
        if isinstance(outcome, list):
            return state.conclude([outcome], seconds=state.seconds_left)
        known_orders = (order for order in search.orders if max(order) < state.pair.width)
        orders = [(*order, *(lane for lane in state.ascending if lane not in order)) for order in known_orders]
        fresh = [x for x in (*usable, *(state.proof(sampled, order) for order in orders)) if x not in known]
        if outcome or not is_answered or not fresh:
            return outcome
        known = [*known, fresh[0]]
    return None


def _with_loops(state: SearchState, search: Search, attempts: list[Attempt]) -> Decision:
    """A counterexample comes from a few real iterations, and a proof from the loops' plans."""
    _, outcome = _solve(state, search, search.attempts, state.seconds_left / 8)
    if isinstance(outcome, Refuted):
        return outcome
    if proved := small_obligations(state, attempts, state.seconds_left * 0.9):
        return proved
    likely = (each for each in attempts if not each.plainly_fails)
    return next(filter(None, (state.conclude([[each]], seconds=state.seconds_left / 2) for each in likely)), None)


def _every_order(state: SearchState, mask: int, seconds: float) -> _Outcome:
    sampled = state.run(Setting(mask))
    orders = list(permutations(lane for lane in state.ascending if mask >> lane & 1))
    attempts = [state.proof(sampled, order) for order in orders]
    if attempts[0].draft.has_choices:
        attempts += [state.varied(each, free_choices=True) for each in attempts]
    if proved := next((each for each in attempts if not each.open), None):
        return [proved]
    attempts = [state.varied(each, equalities=False) for each in attempts]
    # One order often explains everything, and is a far smaller query than all of them.
    search, samples = state.search(mask, orders), Samples(512, "any", sampled.hints, list(attempts[0].derivation.facts))
    likely = [attempt for attempt in attempts if not samples.holds(t.and_(sampled.run.scope, attempt.fails)).any()]
    outcome = _solve(state, search, likely[:1], seconds / 2)[1] if likely and len(attempts) > 1 else None
    return outcome or _solve(state, search, attempts, seconds)[1]


def _solve(state: SearchState, search: Search, attempts: list[Attempt], seconds: float) -> tuple[bool, _Outcome]:
    """Asks for an input that none of the attempts explains, and replays it. Also says if the solver answered."""
    failing = [attempts[0].run.scope, *(attempt.fails for attempt in attempts)]
    answer = attempts[0].derivation.ask(failing, seconds)
    if answer.status == "unsat":
        return True, attempts
    real = t.all_([*_of_a_real_launch(*failing), search.loops_are_fair])
    if answer.status == "sat" and real is not TRUE:
        answer = replace(state.solver.check([*failing, real], seconds=seconds), status="sat")
    found = next(search.run("any", 4, fixed=answer.model), None) if answer.model else None
    return answer.status == "sat", Refuted(found, "solver", lambda: failing) if found else None


def _of_a_real_launch(*terms: Term) -> list[Term]:
    """A proof is for any work-item ids. A counterexample needs them numbered along x, if no shape numbers them."""
    ids = [x for x in variables(*terms) if x.param.family in ("item.x", "item.y", "item.z")]
    along = [x for x in ids if x.param.family == "item.x"]
    conditions = [t.equals(x, 0) for x in ids if x not in along]
    if along:
        first = t.sub(along[0], const(along[0].width, along[0].lane))
        conditions += [t.eq(x, t.add(first, const(x.width, x.lane))) for x in along]
        conditions.append(t.equals(t.and_(first, const(first.width, ones(max(x.lane for x in along).bit_length()))), 0))
    return conditions
