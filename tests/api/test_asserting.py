import pytest
from tools import PROOFS

from legality import assert_illegal, assert_legal, check

ILLEGAL, LEGAL = PROOFS / "wave/uniform-fadd.ll", PROOFS / "thread/merge-two-adds.ll"


def pair(name, operand):
    return "".join(
        f"define void @{side}_{name}(ptr %p) {{\n{before}atomicrmw add ptr %p, i32 {value} monotonic\nret void\n}}\n"
        for side, before, value in (("src", "", 1), ("tgt", *operand))
    )


def test_they_give_the_report():
    assert assert_legal(LEGAL).verdict == "legal"
    assert assert_legal(ILLEGAL, allow="reassoc")[0].scope.relaxations == ("reassoc",)
    assert assert_illegal(ILLEGAL)[0].needs == ("reassoc",)


def test_the_message_is_the_counterexample():
    report = check(ILLEGAL)
    with pytest.raises(AssertionError) as raised:
        assert_legal(report)
    assert str(raised.value) == f"expected legal, but src is illegal\n\n{report}"
    assert "the rewrite gives" in str(raised.value)


def test_every_function_counts():
    report = check(pair("right", ("", 1)) + pair("wrong", ("", 2)), jobs=1)
    for assertion, shown, hidden in ((assert_legal, "wrong", "right"), (assert_illegal, "right", "wrong")):
        with pytest.raises(AssertionError, match=f"src_{shown} is") as raised:
            assertion(report)
        assert hidden not in str(raised.value)


@pytest.mark.parametrize("assertion", [assert_legal, assert_illegal])
def test_no_other_verdict_passes(assertion):
    with pytest.raises(AssertionError, match="src is unknown"):
        assertion(ILLEGAL, timeout=1e-9)
    with pytest.raises(AssertionError, match="src is weakened"):
        assertion(PROOFS / "thread/ordering-dropped.ll")
    with pytest.raises(AssertionError, match="src_f is unsupported"):
        assertion(pair("f", ("%x = call i32 @llvm.unheard.of()\n  ", "%x")))


def test_a_report_takes_no_options():
    with pytest.raises(TypeError, match="already decided"):
        assert_legal(check(LEGAL), allow="reassoc")
