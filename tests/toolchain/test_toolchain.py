import io
import subprocess
import sys
from dataclasses import replace

import pytest
from tools import needs

from legality.errors import InputError
from legality.toolchain import Crash, Invocation, files, find, load

ADD = """define float @add(ptr addrspace(1) %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
  ret float %old
}
"""


def fake(folder, name, version, body=""):
    path = folder / name
    path.write_text(f'#!/bin/sh\nif [ "$1" = --version ]; then echo "LLVM version {version}"; exit; fi\n{body}\n')
    path.chmod(0o755)
    return str(path)


@pytest.mark.parametrize(("plain", "winner"), [("14.0.6", "opt-22"), ("22.1.0", "opt"), ("23.0.0git", "opt")])
def test_the_newest_wins(tmp_path, monkeypatch, plain, winner):
    versions = {"opt": plain, "opt-9": "9.0.1", "opt-22": "22.1.8", "opt-viewer": "99.0"}
    for name, version in versions.items():
        fake(tmp_path, name, version)
    (tmp_path / "opt-30").write_text("not executable")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert (find("opt").path, find("opt").version) == (str(tmp_path / winner), versions[winner])


def test_a_missing_tool_is_named_with_its_package(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"spirv-dis is not on PATH.*`spirv-tools`"):
        find("spirv-dis")
    with pytest.raises(InputError, match="no such file"):
        find("opt", str(tmp_path / "opt"))
    with pytest.raises(InputError, match="not an executable"):
        find("opt", str(tmp_path))


def test_arguments_reach_the_tool_whole(tmp_path):
    tool = fake(tmp_path, "opt", "22.1.0", r'printf "%s\n" "$@"')
    output = Invocation("a<b;c>", mcpu="gfx900", tool=tool, args=("-x=$HOME *",)).run("")
    expected = ["-S", "-passes=a<b;c>", "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-x=$HOME *", "-o", "-"]
    assert output.text.splitlines() == expected
    assert output.command == (tool, *expected)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("echo it broke >&2; exit 3", "exit code 3:\n  it broke"),
        ("kill -KILL $$", "crashed"),
        ("exec sleep 60", "finish"),
    ],
)
def test_a_failing_tool(tmp_path, body, message):
    with pytest.raises(InputError, match=message):
        Invocation("verify", tool=fake(tmp_path, "opt", "22.1.0", body)).run("", timeout=0.2 if "sleep" in body else 60)


@pytest.mark.parametrize(
    ("body", "is_crash"),
    [
        ("kill -KILL $$", True),
        ("echo 'Assertion failed.' >&2; exit 134", True),
        ("echo 'PLEASE submit a bug report' >&2; exit 1", True),
        ("echo '==1==ERROR: AddressSanitizer: heap-use-after-free' >&2; exit 1", True),
        ("echo 'LLVM ERROR: Cannot select' >&2; echo 'PLEASE submit a bug report' >&2; kill -KILL $$", False),
        ("echo 'LLVM ERROR: Broken module found, compilation aborted!' >&2; exit 134", True),
        ("echo 'opt: Unknown command line argument' >&2; exit 1", False),
        ("exit 255", False),
    ],
)
def test_a_crash_is_told_from_a_refusal(tmp_path, body, is_crash):
    with pytest.raises(InputError) as caught:
        Invocation("verify", tool=fake(tmp_path, "opt", "22.1.0", body)).run("")
    assert isinstance(caught.value, Crash) == is_crash


@needs("opt-22")
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"passes": "no-such-pass"}, "unknown pass name 'no-such-pass'"),
        ({"passes": "instcombine", "mcpu": "gfx12"}, "'gfx12' is not a recognized processor"),
        ({"passes": "instcombine", "mcpu": "gfx900", "mattr": "+nothing"}, "not a recognized feature"),
    ],
)
def test_what_opt_refuses_or_ignores_is_an_error(options, message):
    with pytest.raises(InputError, match=message):
        Invocation(tool="opt-22", **options).run(ADD)


@needs("llc-22", "spirv-dis")
def test_lowering_supplies_the_triple():
    assert "atom." in Invocation(lower="ptx", mcpu="sm_70", tool="llc-22").run(ADD).text
    for triple in ("", 'target triple = "spir64"\n'):
        assert "OpAtomicFAddEXT" in Invocation(lower="spirv", tool="llc-22").run(triple + ADD).text
    with pytest.raises(InputError, match="does not lower to ptx"):
        Invocation(lower="ptx", tool="llc-22").run('target triple = "amdgcn"\n' + ADD)


def test_load_reads_files_and_standard_input(tmp_path, monkeypatch):
    data = "\ufeff; caf\xe9\n".encode()
    (tmp_path / "f.ll").write_bytes(data)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert load(tmp_path / "f.ll") == load("-") == "; caf\xe9\n"


def test_a_comment_may_hold_any_bytes(tmp_path):
    (tmp_path / "f.ll").write_bytes(b'@"\xc3\xa9" ; "caf\xe9\n// \xff')
    assert load(tmp_path / "f.ll") == '@"\xe9" ; "caf\xe9\n// \xff'


@needs("opt-22")
def test_a_denormal_flag_is_spelled_out_as_opt_applies_it():
    text = """define void @"a(b"(ptr dereferenceable(4) %p, ; )
  i8 "x"=")" %q) unnamed_addr addrspace(0) align 4 { ret void }
define void @own()#0{ ret void }
attributes #0 = { "denormal-fp-math"="positive-zero,positive-zero" }
"""
    invocation = Invocation("verify", mtriple="nvptx64", tool="opt-22", args=("-denormal-fp-math", "preserve-sign"))
    spelled = invocation.source(text)
    assert spelled.count("\n") == text.count("\n")
    assert replace(invocation, args=()).run(spelled).text == invocation.run(text).text


def test_only_llc_takes_permission_to_fuse_from_its_flags():
    text = "%a = fmul nsz float %x, %y\n%b = fadd fast float %a, %y\n%c = atomicrmw fadd ptr %p, float %b monotonic\n"
    assert Invocation(lower="ptx", args=("--fp-contract=fast",)).source(text) == text.replace("fmul", "fmul contract")
    assert Invocation(lower="ptx", args=("-fp-contract=on", "-nvptx-fma-level=0")).source(text) == text
    assert Invocation("verify", args=("-fp-contract=fast",)).source(text) == text


@pytest.mark.parametrize("data", [b"; a\nb\r\nc\n", b"; a\rb\rc\r", b"; a\r\r\nb\r\nc\r"])
def test_load_takes_any_line_end(tmp_path, data):
    (tmp_path / "f.ll").write_bytes(data)
    assert load(tmp_path / "f.ll").splitlines() == ["; a", "b", "c"]


def test_a_carriage_return_within_a_line_is_refused(tmp_path):
    (tmp_path / "f.ptx").write_bytes(b"\n// a\rret;\n")
    with pytest.raises(InputError, match=r"f\.ptx:2: a carriage return"):
        load(tmp_path / "f.ptx")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (None, ": cannot read it: No such"),
        (b"\x7fELF\0", ": this is an object file"),
        (b"\x89PNG\0", ": this is neither"),
        (b";\n@\xe9 ; x", ":2: byte 0xe9"),
        (b'@"a;\xe9"', ":1: byte 0xe9"),
        (b";" * 99, "limit"),
    ],
)
def test_load_refuses(tmp_path, monkeypatch, data, message):
    monkeypatch.setattr(files, "MAX_BYTES", 50)
    if data:
        (tmp_path / "f.ll").write_bytes(data)
    with pytest.raises(InputError, match=rf"f\.ll.*{message}"):
        load(tmp_path / "f.ll")


@needs("opt-22", "llc-22", "spirv-dis")
def test_load_disassembles(tmp_path):
    subprocess.run(["opt-22", "-o", tmp_path / "f.bc"], input=ADD.encode(), check=True)
    assert "atomicrmw fadd" in load(tmp_path / "f.bc", "opt-22")
    empty = b"define void @f() { ret void }"
    subprocess.run(["llc-22", "-mtriple=spirv64", "-filetype=obj", "-o", tmp_path / "f.spv"], input=empty, check=True)
    assert "OpFunctionEnd" in load(tmp_path / "f.spv")
