"""Logs, sources and pipelines, step by step."""

import json

import pytest
from tools import PROOFS, ROOT, needs

import legality
from legality.decide import pipeline

HISTOGRAM = ROOT / "examples/histogram.hip"
SWITCH = PROOFS / "findings/structurizer.ll"
ADD, SUB, WRONG = "add ptr %p, i32 1", "sub ptr %p, i32 -1", "add ptr %p, i32 2"
UNREAD = ADD + ' monotonic\n  call void asm "", ""()\n  fence acquire ;'


def module(**functions):
    bodies = (
        f"define void @{name}(ptr %p) {{\n  %old = atomicrmw {rmw} monotonic\n  ret void\n}}\n"
        for name, rmw in functions.items()
    )
    return "; ModuleID = 'k.ll'\n" + "".join(bodies)


def log(*modules):
    headings = ["At Start", *(f"After Pass{number} on f" for number in range(1, len(modules)))]
    return "".join(f"*** IR Dump {heading} ***\n{text}" for heading, text in zip(headings, modules))


def steps(*rmws):
    return legality.check(log(*(module(f=rmw) for rmw in rmws)), needs=False, jobs=1)


def test_a_pipeline_is_legal_if_each_step_is():
    result = steps(ADD, SUB, ADD)["f"]
    assert (result.verdict, result.blame) == ("legal", None)
    assert [each.name for each in result.steps] == ["Pass1", "Pass2"]


def test_the_wrong_step_is_blamed_even_if_a_later_one_undoes_it():
    report = steps(ADD, SUB, WRONG, ADD)
    (result,) = report.to_json()["results"]
    assert (result["verdict"], result["blame"]) == ("illegal", "Pass2")
    assert [each["verdict"] for each in result["steps"]] == ["legal", "illegal", "illegal"]
    assert "1 of 3 proved" in str(report) and "<after Pass2>:3" in str(report)


def test_it_goes_on_past_an_undecided_step():
    report = steps(ADD, UNREAD, SUB, WRONG)
    assert [each.verdict for each in report["f"].steps] == ["unsupported", "unsupported", "illegal"]
    assert "Pass1, which is unsupported; a later step is illegal" in str(report)


def test_a_step_covers_what_a_pass_does_to_a_callee():
    caller = "define void @f(ptr %p) {\n  call void @g(ptr %p)\n  ret void\n}\n"
    assert legality.check(log(module(g=ADD) + caller, module(g=WRONG) + caller), functions="f").verdict == "illegal"


def test_a_log_may_have_crlf(tmp_path):
    (path := tmp_path / "passes.log").write_bytes(log(module(f=ADD), module(f=WRONG)).replace("\n", "\r\n").encode())
    assert legality.check(path)["f"].blame == "Pass1"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (log(module(f=ADD), module(f=SUB))[:-8], "cut off"),
        (log(module(f=ADD), module(f=SUB).partition("\n")[2]), "-print-module-scope"),
        ("*** IR Dump After Pass1 on f omitted because no change ***\n", "holds no dump"),
    ],
)
def test_a_log_that_cannot_be_trusted_is_an_error(text, message):
    with pytest.raises(legality.InputError, match=message):
        legality.check(text)


def test_a_precondition_on_memory_is_not_carried_from_step_to_step():
    with pytest.raises(legality.InputError, match="cannot carry"):
        legality.check(log(module(f=ADD), module(f=SUB)), assume="mem == 0")


def test_a_saved_counterexample_holds_the_first_blamed_step(tmp_path):
    text = log(module(f=ADD, g=ADD), module(f=WRONG, g=ADD), module(f=WRONG, g=WRONG))
    (path := tmp_path / "found.json").write_text(legality.counterexamples(text).emit("json"))
    assert json.loads(path.read_text())["target"]["file"] == "<after Pass1>"
    assert len(json.loads(path.read_text())["results"]) == 1 and legality.replay(path).holds


def test_each_pass_needs_a_pipeline():
    with pytest.raises(legality.InputError, match="needs a pipeline"):
        legality.check(module(src=ADD, tgt=SUB), each_pass=True)


@needs("opt-22")
def test_opt_is_followed_pass_by_pass():
    report = legality.check(SWITCH, passes="lower-switch,structurizecfg", mcpu="gfx1201", each_pass=True, needs=False)
    assert [each.verdict for each in report["count"].steps] == ["legal", "illegal"]


@needs("clang-22")
def test_a_source_is_checked_through_its_own_compilation():
    result = legality.check(HISTOGRAM, clang_args=["--offload-arch=gfx1201", "-O3"])["histogram"]
    assert result.verdict == "legal" and len(result.steps) > 10


@needs("clang-22")
def test_clangs_own_error_is_shown(tmp_path):
    (path := tmp_path / "broken.hip").write_text("void f() { nonsense; }\n")
    with pytest.raises(legality.InputError, match=r"broken\.hip:1:12: error"):
        legality.check(path, mcpu="gfx1201")


@needs("opt-22")
def test_one_undecided_pass_is_not_tried_again_as_a_step(monkeypatch):
    tried, decide = [], pipeline.decide
    monkeypatch.setattr(pipeline, "decide", lambda *args: tried.append(args) or decide(*args))
    text = module(f='add ptr %p, i32 0 monotonic\n  call void asm "", ""()\n  fence acquire ;')
    report = legality.check(text, passes="instcombine", jobs=1)
    assert (report.verdict, len(tried)) == ("unsupported", 1)
