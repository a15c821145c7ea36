import subprocess
import sys
import threading
import time

import numpy as np
import psutil
import pytest

from legality.arith.formats import BF16, F32
from legality.solvers import Disagreement, Solver, session
from legality.terms import build as t
from legality.terms import floats as f
from legality.terms.evaluate import Batch
from legality.terms.term import FALSE, TRUE, const, var

NAMES = ["z3", "bitwuzla"]
X = var("x", 32)
EASY = [t.equals(t.mul(X, const(32, 3)), 21)]


def hard():
    """Factors a product of two large primes."""
    a, b = (t.resize(var(name, 128), 256) for name in "ab")
    return [t.equals(t.mul(a, b), (2**127 - 1) * (2**107 - 1))]


def children(name, parent=None):
    found = (parent or psutil.Process()).children()
    return [child for child in found if child.status() != psutil.STATUS_ZOMBIE and name in child.cmdline()]


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.001)
    return result


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("name", NAMES)
def test_answers(name):
    solver = Solver(name)
    assert solver.check(EASY).model == {X: 7}
    assert solver.check([*EASY, t.equals(X, 8)]).status == "unsat"
    assert (solver.used, len(solver.proved)) == ({name}, 1)


def test_constants_need_no_solver():
    solver = Solver(seconds=0)
    assert [solver.check(query).status for query in ([], [TRUE], [*EASY, FALSE])] == ["sat", "sat", "unsat"]


def test_no_time_gives_unknown():
    assert Solver(seconds=0).check(EASY).status == Solver().check(EASY, seconds=0).status == "unknown"


@pytest.mark.parametrize("name", NAMES)
def test_a_timeout_kills_the_child(name):
    solver = Solver(name)
    assert solver.check(hard(), seconds=0.2).status == "unknown"
    assert not children(name)
    assert solver.check(EASY).status == "sat"


@pytest.mark.parametrize("name", NAMES)
def test_a_child_that_dies_is_replaced(name):
    assert Solver(name).check(EASY).status == "sat"
    (busy,) = children(name)
    threading.Timer(0.2, busy.kill).start()
    assert Solver(name, seconds=600).check(hard()).status == "unknown"
    assert Solver(name).check(EASY).status == "sat"
    (idle,) = children(name)
    idle.kill()
    wait_for(lambda: has_ended(idle))
    assert Solver(name).check(EASY).status == "sat"


def test_cross_check(monkeypatch):
    solver = Solver(cross_check=True)
    assert (solver.check(EASY).status, solver.used) == ("sat", set(NAMES))
    monkeypatch.setattr(session, "_ask", lambda name, *_: ("sat" if name == "z3" else "unsat", {}))
    with pytest.raises(Disagreement):
        Solver(cross_check=True).check(EASY)
    monkeypatch.setattr(session, "_ask", lambda name, *_: ("unknown" if name == "z3" else "unsat", {}))
    assert Solver(cross_check=True).check(EASY).status == "unknown"


def test_bf16_goes_to_z3():
    solver, x = Solver("bitwuzla"), var("x", 16)
    assert solver.check([t.equals(f.mul(BF16, x, const(16, 0x4000)), 0x4000)]).model == {x: 0x3F80}
    assert solver.used == {"z3"}


def test_a_bf16_sum_goes_through_f32_to_either_solver():
    solver, x, y = Solver(cross_check=True), var("x", 16), var("y", 16)
    assert solver.check([t.equals(f.add(BF16, x, x), 0x4000)]).model == {x: 0x3F80}
    assert solver.used == {"z3", "bitwuzla"}
    others = np.random.default_rng(0).integers(0, 1 << 16, 10).tolist()
    for other in (0, 0x8000, 1, 0x80, 0x3F80, 0x3F81, 0x7F7F, 0xFF80, 0x7F81, *others):
        columns = {x: np.arange(1 << 16, dtype=np.uint64), y: np.full(1 << 16, other, np.uint64)}
        assert Batch(1 << 16, columns.get).holds(t.eq(f.add(BF16, x, y), f.add_through_f32(x, y))).all()


def test_opaque_arithmetic_knows_only_that_it_commutes():
    y, z = var("y", 32), var("z", 32)
    swapped = [t.eq(X, z), t.ne(f.add(F32, X, y), f.add(F32, y, z))]
    assert Solver().check(swapped, opaque_arithmetic=True).status == "unsat"
    assert Solver().check([t.equals(f.mul(F32, X, X), 0xBF800000)], opaque_arithmetic=True).status == "sat"


def test_a_deep_term():
    chain = X
    for index in range(1200):
        chain = t.select(var("c", 1, index), chain, const(32, index))
    assert Solver().check([t.equals(X, 0), f.is_nan(F32, chain)]).status == "unsat"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a process with its parent")
@pytest.mark.parametrize(
    ("signal", "delay"), [(2, 0.3), (9, 0.3), (9, 0)], ids=["interrupted", "killed", "killed at the start"]
)
def test_no_child_outlives_its_parent(signal, delay):
    program = (
        "import runpy, signal, sys; signal.signal(2, signal.default_int_handler);"
        "test = runpy.run_path(sys.argv[1]); test['Solver']('bitwuzla', seconds=600).check(test['hard']())"
    )
    with psutil.Popen([sys.executable, "-c", program, __file__], stderr=subprocess.DEVNULL) as parent:
        (child,) = wait_for(lambda: children("bitwuzla", parent))
        time.sleep(delay + 0.003)
        parent.send_signal(signal)
    try:
        assert wait_for(lambda: has_ended(child))
    finally:
        if not has_ended(child):
            child.kill()
