"""A witness may list RMWs under other lanes only where no thread could tell."""

import pytest
from decide.pairs import pair

from legality.checker.check import Failure, Problem, Theorem, check
from legality.checker.witness import Case, Group, Matching, Setting, Witness
from legality.errors import Unsupported
from legality.readers import read
from legality.solvers import Solver
from legality.spec.moves import Move
from legality.spec.options import Options
from legality.spec.pair import Pair

LANES = range(32)
SHUFFLE = "%u = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %v, i32 1, i32 31)\n"
NEXT = "%q = getelementptr i32, ptr addrspace(1) %p, i32 1\n"
NEIGHBOURS = tuple((0, lane ^ 1) for lane in LANES)
SWAPPED = Move(0, (tuple((1, lane) for lane in LANES), NEIGHBOURS))
"""The second RMW counts as the first, and the first as the neighbour's second."""


def exchange(result, pointer, value, ordering="monotonic"):
    return f"%{result} = atomicrmw xchg ptr addrspace(1) %{pointer}, i32 %{value} {ordering}\n"


def checked(source, target, move, merged=True):
    bodies = (f"{NEXT}{body}ret void" for body in (source, SHUFFLE + target))
    head = 'target triple = "nvptx64-nvidia-cuda"\n'
    text = pair("void(ptr addrspace(1) inreg %p, i32 %v, i32 %w)", *bodies, head=head)
    problem = Problem(Pair(*read(text, "pair.ll").functions.values(), Options(full_warps=True)), Solver())
    groups = tuple(Group((at,), (at,), merged=merged, row=1) for at in range(len(move.origins)))
    return check(problem, Witness((Case(Setting(moves=(move,)), (Matching(tuple(LANES), groups),)),), ()), seconds=20)


def test_rmws_at_two_places_may_change_lanes_and_order():
    source, target = (
        exchange("a", "p", "w") + exchange("b", "q", "v"),
        exchange("b", "q", "u") + exchange("a", "p", "w"),
    )
    assert isinstance(checked(source, target, SWAPPED), Theorem)


def test_rmws_for_one_lane_at_one_place_keep_their_order():
    source, target = (
        exchange("a", "p", "w") + exchange("b", "p", "v"),
        exchange("b", "p", "u") + exchange("a", "p", "w"),
    )
    outcome = checked(source, target, SWAPPED)
    assert isinstance(outcome, Failure) and outcome.obligation.name == "equality"


def test_a_moved_rmw_is_in_a_merged_group():
    outcome = checked(exchange("a", "p", "v"), exchange("a", "p", "u"), Move(0, (NEIGHBOURS,)), merged=False)
    assert isinstance(outcome, Failure) and outcome.obligation.name == "well-formed"


@pytest.mark.parametrize(
    ("target", "move", "cause"),
    [
        (exchange("a", "p", "u"), Move(0, (((0, 0),) * 32,)), "loses or repeats"),
        (exchange("a", "p", "u"), Move(0, ((None, *NEIGHBOURS[1:]),)), "loses or repeats"),
        (exchange("a", "p", "u"), Move(1, (NEIGHBOURS,)), "loses or repeats"),
        (exchange("a", "p", "u", "release"), Move(0, (NEIGHBOURS,)), "among these accesses"),
        (exchange("b", "q", "u") + exchange("a", "p", "w", 'syncscope("block") monotonic'), SWAPPED, "among these"),
        (exchange("b", "q", "u") + exchange("a", "p", "b"), SWAPPED, "have an order"),
    ],
)
def test_a_move_that_does_not_fit_is_refused(target, move, cause):
    with pytest.raises(Unsupported, match=cause):
        checked(exchange("a", "p", "v"), target, move)
