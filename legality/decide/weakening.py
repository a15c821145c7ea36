"""A loss of ordering is `weakened` only with a litmus test that shows it."""

import time
from collections.abc import Collection
from dataclasses import replace

from legality.search.state import SearchState
from legality.spec.memory_model.strength import convention_of
from legality.spec.result import Litmus, Result

_WITHOUT_A_TEST = frozenset({"volatile", "progress"})
"""No outcome shows these losses."""
_ABOUT_ORDER = ("order", "source-covered", "target-covered", "observable", "read-value", "write-value", "target-ub")
_SECONDS_PAST_THE_LIMIT = 1.5


def of_losses(result: Result, state: SearchState, kinds: Collection[str]) -> Result:
    """`result` is `weakened` by the checker's losses of these kinds."""
    if _WITHOUT_A_TEST.issuperset(kinds):
        return result
    if litmus := _find(state, has_caller="lockstep" in kinds):
        return replace(result, litmus=litmus)
    if _WITHOUT_A_TEST.isdisjoint(kinds):
        return replace(result, verdict="unknown", reason=f"{result.reason}, but no litmus test shows that it matters")
    return result


def without_a_proof(state: SearchState) -> Litmus | None:
    """A test that shows why an obligation is open."""
    pair, options = state.pair, state.pair.options
    is_waived = any("ordering" in pair.relaxations(each) for each in pair.source.body.instructions)
    is_out_of_scope = options.items or (pair.lockstep and (options.lanes or 0) > 2)
    # A test's other threads have seq_cst accesses of their own, which go only with leading fences.
    is_out_of_scope = is_out_of_scope or (
        _is_seq_cst(state) and convention_of(pair.source.function.machine) != "leading"
    )
    if is_waived or is_out_of_scope or not state.unproved or state.unproved.name not in _ABOUT_ORDER:
        return None
    return _find(state)


def _is_seq_cst(state: SearchState) -> bool:
    return any(each.access and each.access.ordering == "seq_cst" for each in state.pair.source.body.instructions)


def _find(state: SearchState, has_caller: bool = False) -> Litmus | None:
    from legality.litmus.search import find  # Most checks need none, and start sooner without it.

    if _is_seq_cst(state) and state.pair.source.function.machine.triple.startswith("sparc"):
        return None  # Its fences rely on total store order, which a test does not have.
    deadline = max(state.solver.deadline, time.monotonic()) + _SECONDS_PAST_THE_LIMIT
    return find(state.pair, deadline, has_caller=has_caller)
