"""`check` of several files or a folder, and what it shares with `sweep`."""

import json
import shlex
from pathlib import Path
from xml.etree import ElementTree

from programs import COUNT
from tools import ROOT, needs

OPTIMIZE = "--passes", "amdgpu-atomic-optimizer", "--mcpu", "gfx1201", "--jobs", "1"
IDLE = "define void @idle() {\n  ret void\n}\n"


def folder(**files):
    Path("t").mkdir(exist_ok=True)
    for name, text in files.items():
        Path("t", name.replace("_", ".")).write_text(text)
    return "t"


def outcomes(path):
    cases = ElementTree.parse(path).iter("testcase")
    return {case.get("name"): [child.tag for child in case] for case in cases}


@needs("opt")
def test_a_folder_fails_only_on_what_its_baseline_lacks(cli):
    tests = folder(a_ll=COUNT, b_ll=IDLE)
    assert cli("check", tests, *OPTIMIZE, "--junit", "first.xml").code == 1
    assert outcomes("first.xml") == {"count": ["failure"], "idle": []}
    assert cli("check", tests, *OPTIMIZE, "--write-baseline", "known.json").code == 0
    assert cli("check", "t/a.ll", "t/b.ll", *OPTIMIZE, "--baseline", "known.json", "--junit", "next.xml").code == 0
    assert outcomes("next.xml") == {"count": ["skipped"], "idle": []}
    done = cli("check", folder(c_ll=COUNT), *OPTIMIZE, "--baseline", "known.json", "--json")
    assert (done.code, [x["test"] for x in json.loads(done.out)["results"] if x["new"]]) == (1, ["t/c.ll"])


@needs("clang")
def test_a_source_that_does_not_compile_fails_the_run_but_does_not_stop_it(cli):
    tests = folder(bad_hip="int x =", good_hip=(ROOT / "examples/histogram.hip").read_text())
    done = cli("check", tests, "--json", "--", "--offload-arch=gfx1201", "-O1")
    report = json.loads(done.out)
    assert (done.code, report["verdicts"]["legal"]) == (2, 1)
    assert "expected expression" in report["skipped"][0]["cause"]
    assert shlex.split(report["results"][0]["command"])[-3:] == ["--", "--offload-arch=gfx1201", "-O1"]


def test_what_is_refused(refused):
    tests = folder(a_ll=COUNT, b_ll=IDLE)
    assert "for IR, give --passes or --lower" in refused("check", tests)
    assert "to check several files" in refused("check", "t/a.ll", "t/b.ll", "t/a.ll")
    assert "would overwrite" in refused("check", tests, *OPTIMIZE, "--junit", "t/b.ll")
    assert "is for one file" in refused("check", tests, *OPTIMIZE, "--save-after", "out.ll")
    assert Path("t/b.ll").read_text() == IDLE


@needs("llc")
def test_a_sweep_follows_llc_through_its_ir_passes(cli):
    tests = folder(a_ll="; RUN: llc -mtriple=amdgcn -mcpu=gfx1201 -amdgpu-enable-vopd=0 < %s\n" + COUNT)
    done = cli("sweep", tests, "--each-pass", "--json")
    result, lowered = json.loads(done.out)["results"]
    assert (done.code, result["blame"], lowered["blame"]) == (1, *["amdgpu-atomic-optimizer"] * 2)
    assert len(result["steps"]) > 1 and result["cause"].startswith("amdgpu-atomic-optimizer: fadd")
    assert cli(*shlex.split(result["command"])[1:]).code == 1
