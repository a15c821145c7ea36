"""The strategies, and the order in which they are tried: by what each costs when it fails."""

from collections.abc import Callable

from legality.search import forms
from legality.search.state import Decision, SearchState
from legality.search.strategies import algebra, proving, search, solver
from legality.terms.operations import FLOAT_RMWS

_SECONDS_BEFORE_SEARCHING = 1


def run_strategies(state: SearchState, is_explained: Callable[[], object] = lambda: False) -> Decision:
    """None if no strategy decides, or if `is_explained` says why a wave plainly fails. Raises `OutOfTime`."""
    if decision := proving.in_forms(state, forms.candidates(state.pair)) or algebra.by_key(state):
        return decision
    if state.pair.scratch and (refuted := search.whole_group(state)):
        return refuted
    # Where floats are merged, refuting takes less than failing to prove. Elsewhere a proof is quick either way.
    has_floats = any(each.variant in FLOAT_RMWS for each in state.pair.source.body.instructions)
    if has_floats and (refuted := search.few_lanes(state, 2048) or search.lowest_lanes(state)):
        return refuted
    if decision := algebra.any_of(state, [state.first]) or proving.across_lanes(state):
        return decision
    state.unproved = state.unproved or state.first.open[0]
    if state.pair.width == 1 and (proved := proving.directly(state, _SECONDS_BEFORE_SEARCHING)):
        return proved
    if refuted := search.few_lanes(state, 16384 if has_floats else 2048) or search.overlapping(state):
        return refuted
    if state.with_losses:
        return state.with_losses
    if state.first.plainly_fails and is_explained():
        return None
    wide = state.search()
    if refuted := search.first_look(state, wide) or (search.negative_zeros(state, wide) if has_floats else None):
        return refuted
    if state.pair.width == 1 and state.first.run.trace.has_cuts and (proved := proving.directly(state)):
        return proved
    if decision := proving.in_forms(state, forms.fallbacks(state.pair)):
        return decision
    attempts = [state.first, *algebra.other_witnesses(state)]
    return (
        algebra.any_of(state, attempts[1:])
        or algebra.if_vacuous(state)
        or algebra.by_cases(state)
        or search.every_lane(state, wide)
        or algebra.in_orders(state, wide.orders)
        or search.where_operands_round(state, wide)
        or search.other_shapes(state)
        or (None if state.pair.scratch else search.whole_group(state))
        or solver.at_known_points(state, wide)
        or solver.follow_failures(state, wide)
        or solver.small_obligations(state, [*attempts, *algebra.with_skips(state)], min(state.seconds_left / 6, 5))
        or search.second_look(state, wide)
        or solver.few_lanes(state)
        or solver.full_width(state, wide, attempts)
    )
