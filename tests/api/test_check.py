import json
import os
import signal
import subprocess
import sys

import pytest
from programs import COUNT, ILLEGAL, LEGAL, WEAKENED, rmw
from tools import needs

import legality
from legality.decide import pipeline

BEFORE = rmw("same") + rmw("wrong") + rmw("gone")
AFTER = rmw("wrong", "sub") + rmw("same") + rmw("new")


def test_a_report_of_several_functions():
    report = legality.check(BEFORE, AFTER)
    assert [(each.function, each.verdict, each.changed) for each in report] == [
        ("same", "legal", False),
        ("wrong", "illegal", True),
    ]
    assert (report.verdict, report.exit_code, len(report), report.tool) == ("illegal", 1, 2, None)
    assert report["wrong"] is report[1] and "gone" not in report
    assert (report.before.file, report.after.text) == ("<before>", AFTER)
    data = json.loads(json.dumps(report.to_json()))
    assert data == report.to_json() and (data["only_before"], data["only_after"]) == (["gone"], ["new"])
    with pytest.raises(KeyError, match="choose from same, wrong"):
        report["gone"]
    with pytest.raises(TypeError, match="verdict"):
        bool(report)
    with pytest.raises(TypeError, match="verdict"):
        bool(report["wrong"])


def test_paths_and_text_are_told_apart(tmp_path):
    path = tmp_path / "pair.ll"
    path.write_text(LEGAL)
    assert {legality.check(source).verdict for source in (path, str(path), LEGAL)} == {"legal"}
    with pytest.raises(legality.InputError, match="taken as a path"):
        legality.check("define void @f() { ret void }")


def test_a_repeatable_option_takes_a_string_or_several():
    assert legality.check(WEAKENED, allow="volatile, ordering").verdict == "legal"
    assert legality.check(WEAKENED, allow={"volatile"}).verdict == "weakened"
    assert legality.check(ILLEGAL, assume="v == 0").verdict == "legal"
    assert legality.check(BEFORE, AFTER, functions="@same").verdict == "legal"


@needs("opt-22")
def test_the_tool_is_recorded():
    report = legality.check(COUNT, passes="amdgpu-atomic-optimizer", mcpu="gfx906", opt="opt-22", needs=False)
    assert (report.verdict, report[0].scope.wave_size, report.tool.version[:3]) == ("illegal", 64, "22.")
    assert subprocess.run(report.command, input=COUNT, capture_output=True, text=True).stdout == report.after.text


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"after": b"x"}, TypeError, "after must be a path or the program's text, not bytes"),
        ({"passes": ["dce"]}, TypeError, "passes must be a string"),
        ({"lanes": 2.0}, TypeError, "lanes must be an integer"),
        ({"lanes": True}, TypeError, "lanes must be an integer"),
        ({"assume": [1]}, TypeError, "each entry of assume"),
        ({"allow": None}, TypeError, "allow must be a string or a list"),
        ({"opt_in": "a=nsz"}, TypeError, "opt_in must be a mapping"),
        ({"timeout": "3"}, TypeError, "timeout must be a number"),
        ({"needs": "reassoc"}, TypeError, "needs must be True or False"),
        ({"opt_in": {"a": "fast"}}, legality.InputError, "unknown relaxation `fast`"),
        ({"lower": "sass"}, legality.InputError, "choose amdgcn, ptx, spirv or isel"),
        ({"jobs": 0}, legality.InputError, "at least 1"),
    ],
    ids=str,
)
def test_misuse_is_refused_before_any_file_is_read(options, kind, message):
    with pytest.raises(kind, match=message):
        legality.check("missing.ll", **options)


@pytest.mark.parametrize(
    ("jobs", "fault", "cause"),
    [
        (1, lambda: {}["key"], "internal error: KeyError"),
        (2, lambda: {}["key"], "internal error: KeyError"),
        (2, lambda: os.kill(os.getpid(), signal.SIGKILL), "worker process died"),
    ],
)
def test_a_fault_in_the_engine_spoils_one_function(monkeypatch, jobs, fault, cause):
    decide = pipeline.decide
    monkeypatch.setattr(
        pipeline, "decide", lambda source, *rest: fault() if source.name == "wrong" else decide(source, *rest)
    )
    report = legality.check(BEFORE, AFTER, jobs=jobs)
    assert ([each.verdict for each in report], report.exit_code) == (["legal", "unknown"], 3)
    assert cause in report["wrong"].reason


def test_a_script_needs_no_guard_and_the_import_is_light(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys, legality\n"
        "print('numpy' in sys.modules)\n"
        f"print(legality.check({BEFORE!r}, {AFTER!r}, jobs=2).verdict, 'rich' in sys.modules)\n"
    )
    assert subprocess.run([sys.executable, script], capture_output=True, text=True).stdout == "False\nillegal False\n"
