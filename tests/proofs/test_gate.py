"""The lit tests that the AMDGPU policy proposes, against LLVM 22 and against a stand-in for a pass with the gate."""

import re
import shlex
import subprocess

import pytest
from tools import PROOFS, needs

import legality
from legality.sweep.lit import run_lines

pytestmark = needs("opt-22", "FileCheck-22")

LIT = PROOFS / "policy" / "lit"
MARK = "amdgpu.allow.reassoc"
RUNS = [(path, line) for path in sorted(LIT.glob("*.ll")) for _, line in run_lines(path.read_text())]
each_run = pytest.mark.parametrize(("path", "line"), RUNS, ids=[f"{p.stem}-{i % 2}" for i, (p, _) in enumerate(RUNS)])


def opt(line, text):
    command, checker = line.split(" | ")
    assert checker == "FileCheck %s"
    arguments = ["-" if word == "%s" else word for word in shlex.split(command)[1:]]
    return subprocess.run(["opt-22", *arguments], input=text, capture_output=True, text=True, check=True).stdout


def gated_opt(line, text):
    """LLVM 22 with the policy around it: an unmarked RMW is hidden as an xchg, and a divergent fsub is negated."""
    text = re.sub(rf"atomicrmw (fadd|fsub)(?!.*!{MARK})(.*)", r"atomicrmw xchg\2, !hidden.\1 !0", text)
    text = re.sub(
        r"(float %v\) \{\n)(  %old = atomicrmw) fsub(.*)float %v",
        r"\1  %minus = fneg float %v\n\2 fadd\3float %minus",
        text,
    )
    return re.sub(r"atomicrmw xchg(.*), !hidden\.(\w+) !\d+", r"atomicrmw \2\1", opt(line, text))


def passes(path, output):
    code = subprocess.run(["FileCheck-22", path], input=output, capture_output=True, text=True).returncode
    assert code in (0, 1)
    return code == 0


@each_run
def test_llvm_22_passes_only_the_test_of_what_may_be_merged(path, line):
    assert passes(path, opt(line, path.read_text())) == (path.stem == "merged")


@each_run
def test_a_gated_pass_passes_and_is_legal(path, line):
    output = gated_opt(line, path.read_text())
    assert passes(path, output)
    mcpu = re.search(r"-mcpu=(\w+)", line)[1]
    assert legality.check(path, output, mcpu=mcpu, opt_in={MARK: "reassoc"}, needs=False, jobs=1).verdict == "legal"
