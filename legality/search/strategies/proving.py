"""Proving a kernel's step: by algebra, with a solver for what is left, with loops related, and in other forms."""

from collections.abc import Iterable
from contextlib import suppress

from legality.checker.witness import Setting
from legality.errors import Unsupported
from legality.search.moves import likely_moves
from legality.search.relating import by_relating
from legality.search.state import Decision, Proved, Refuted, SearchState
from legality.search.strategies import algebra, search
from legality.spec.forms import Form
from legality.wave.wave import OutOfTime


def directly(state: SearchState, seconds: float = 5) -> Proved | None:
    """Each query of a solver gets so many seconds."""
    sides = state.pair.source, state.pair.target
    both_retry = all(any(each.op == "cmpxchg" for each in side.body.instructions) for side in sides)
    for in_pairs in (True, False) if both_retry else (False,):
        setting = Setting()
        attempt = state.proof(state.run(setting, in_pairs=in_pairs), state.ascending)
        if any(each.name == "poison" for each in attempt.open):
            setting = Setting(reads_poison=True)
            attempt = state.proof(state.run(setting, in_pairs=in_pairs), state.ascending)
        proved = (
            algebra.any_of(state, [attempt])
            or state.with_solver(attempt, seconds)
            or by_relating(state, setting, seconds, in_pairs=in_pairs)
        )
        if proved:
            return proved
    return algebra.any_of(state, algebra.other_witnesses(state))


def across_lanes(state: SearchState, seconds: float = 5) -> Decision:
    """Where lanes make RMWs for each other, or a whole group is run."""
    attempt = state.first
    with suppress(Unsupported):
        if moves := likely_moves(attempt):
            attempt = state.proof(state.run(Setting(moves=moves)), state.ascending)
    if attempt is state.first and not state.pair.is_whole_group:
        return None
    return algebra.any_of(state, [attempt]) or search.unexplained(state, attempt) or state.with_solver(attempt, seconds)


def in_forms(state: SearchState, forms: Iterable[Form]) -> Decision:
    for form in () if state.pair.conditions else (x for x in forms if x.whole_group or not state.pair.options.items):
        try:
            if decision := _in_form(state, form):
                return decision
        except Unsupported as error:
            place = f"at target line {error.line}, " * bool(error.line)
            state.covered += [place + error.cause] * form.whole_group
        except OutOfTime:
            continue
    return None


def _in_form(state: SearchState, form: Form) -> Decision:
    """A proof with a loss is kept in case there is no better."""
    other = SearchState.of(state.pair.in_form(form), state.solver.within(state.seconds_left / 2))
    other.as_given = state.pair
    decision = across_lanes(other) if other.pair.width > 1 else None
    decision = decision or (None if form.whole_group else directly(other))
    if isinstance(decision, Refuted) or (decision and (form.whole_group or not decision.theorem.losses)):
        state.solver.used |= other.solver.used
        return decision
    state.with_losses, state.unproved = state.with_losses or decision, state.unproved or other.unproved
    return None
