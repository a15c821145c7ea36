"""Proving a kernel's step: by algebra, with a solver for what is left, with loops related, and in other forms."""

from collections.abc import Iterable
from contextlib import suppress

from legality.checker.witness import Setting
from legality.errors import Unsupported
from legality.search.attempt import Attempt
from legality.search.moves import likely_moves
from legality.search.relating import by_relating
from legality.search.state import Proved, SearchState
from legality.search.strategies import algebra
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
            with_moves(state, attempt, seconds)
            or algebra.any_of(state, [attempt])
            or state.with_solver(attempt, seconds)
            or by_relating(state, setting, seconds, in_pairs=in_pairs)
        )
        if proved:
            return proved
    return algebra.any_of(state, algebra.other_witnesses(state))


def with_moves(state: SearchState, attempt: Attempt, seconds: float = 5) -> Proved | None:
    """Where lanes make RMWs for each other."""
    with suppress(Unsupported):
        if moves := likely_moves(attempt):
            moved = state.proof(state.run(Setting(moves=moves)), state.ascending)
            return algebra.any_of(state, [moved]) or state.with_solver(moved, seconds)
    return None


def in_forms(state: SearchState, forms: Iterable[Form]) -> Proved | None:
    """Only a proof counts, as a counterexample would not replay. One with a loss is kept in case there is no better."""
    for form in () if state.pair.conditions else (x for x in forms if x.whole_group or not state.pair.options.items):
        with suppress(Unsupported, OutOfTime):
            other = SearchState.of(state.pair.in_form(form), state.solver.within(state.seconds_left / 2))
            if (proved := directly(other)) and not proved.theorem.losses:
                state.solver.used |= other.solver.used
                return proved
            state.with_losses = state.with_losses or proved
            state.unproved = state.unproved or other.unproved
    return None
