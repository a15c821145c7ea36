import json
import shlex
from pathlib import Path

import pytest
from programs import COUNT
from tools import ROOT, needs

from legality.errors import InputError
from legality.sweep import lit

OPTIMIZE = "; RUN: opt -S -mcpu=gfx1201 -passes=amdgpu-atomic-optimizer %s | FileCheck %s\n"
IDLE = "define void @idle() {\n  ret void\n}\n"
O = "--passes=amdgpu-atomic-optimizer"  # noqa: E741


def configurations(text):
    def fail(error):
        raise error

    runs = [each for _, line in lit.run_lines(text) for each in lit.invocations(line, text, fail)]
    return [" ".join(lit.arguments(each)) for each in runs]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("opt -S -atomic-expand --mcpu gfx90a < %s | FileCheck %s", ["--passes=atomic-expand --mcpu=gfx90a"]),
        ("opt -p instcombine -o %t -stats %s", ["--passes=instcombine"]),
        ("opt -codegen-opt-level 1 -atomic-expand %s", ["--passes=atomic-expand --opt-arg=-codegen-opt-level=1"]),
        (
            "llc -mtriple=amdgcn -fp-contract=fast -denormal-fp-math=preserve-sign -stop-after=finalize-isel < %s",
            [f"{O} --mtriple=amdgcn --opt-arg=-denormal-fp-math=preserve-sign"],
        ),
        ("opt -O2 %s&&opt -passes=dce %s 2>&1", ["--passes=default<O2>", "--passes=dce"]),
        (
            "opt -amdgpu-atomic-optimizer-strategy=DPP -passes='amdgpu-atomic-optimizer,verify<domtree>' %s",
            [f"{O}<strategy=dpp>,verify<domtree>"],
        ),
        (
            "llc -mtriple=amdgcn-- -mattr=-a,+b \\\n; RUN:   -mattr=-c - -verify-machineinstrs < %s",
            [f"{O} --mtriple=amdgcn-- --mattr=-a,+b,-c"],
        ),
        ("llc -march=amdgcn -global-isel -O1 < %s", [f"{O} --mtriple=amdgcn"]),
        (
            "%if ptxas %{ llc < %s -march=nvptx64 -O0 | %ptxas-verify %}",
            ["--lower=ptx --mtriple=nvptx64 --opt-arg=-O0"],
        ),
        ("not opt -passes=dce %s", []),
        ("touch marker; llvm-as < %s", []),
        ("true\n; END.\n; RUN: opt -passes=dce %s", []),
    ],
)
def test_run_lines(line, expected):
    assert configurations(f"; RUN: {line}\r\n") == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sed s/a/b/ %s | opt -passes=dce", "does not read the test itself"),
        ("opt -unheard-of %s", "no pass that is known"),
        ("opt -passes=view-cfg %s", "may touch files or start a program"),
        ("opt %{flags} -passes=dce %s", "substitutions"),
        ("llc -mtriple=x86_64-- < %s", "x86_64 is not modelled"),
        ("opt -passes='dce %s", "cannot split"),
        ("opt %loadplugin -passes=dce %s", "substitutions"),
        ("opt -passes=dce -load-pass-plugin=x.so %s", "`-load-pass-plugin=x.so` is not known"),
        ("opt -atomic-expand -unheard-of %s", "`-unheard-of` is not known"),
        ("opt -passes=dce %s && opt -passes=dce -data-layout=E %s", "`-data-layout=E` is not known"),
        ("llc -mtriple=amdgcn -O0 < %s", "does not run the atomic optimizer"),
        ("llc -mtriple=amdgcn -stop-before=amdgpu-atomic-optimizer < %s", "`-stop-before=.*` is not known"),
        ("llc -mtriple=nvptx64 -enable-no-nans-fp-math < %s", "`-enable-no-nans-fp-math` is not known"),
    ],
)
def test_lines_that_cannot_be_used(line, cause):
    with pytest.raises(InputError, match=cause):
        configurations(f"; RUN: {line}\n")


def test_the_machine_code_of_an_old_processor_is_left_out():
    causes = []
    assert not list(lit.invocations("llc -mtriple=amdgcn -mcpu=tahiti < %s", "", causes.append, up_to="machine code"))
    assert "only that of gfx900 to gfx1201" in str(*causes)


@needs("opt-22")
def test_a_sweep_carries_on_and_does_each_thing_once(cli, file):
    lines = (
        "; RUN: opt -S -mcpu=gfx1201 -passes=no-such-pass %s\n"
        f"{OPTIMIZE}"
        "; RUN: llc -mcpu=gfx1201 -o written < %s; touch written\n"
        "; RUN: llc -mcpu=gfx1201 -amdgpu-atomic-optimizer-strategy=DPP < %s\n"
    )
    file("t/count.ll", lines + COUNT + IDLE)
    file("t/binary.ll", b"\0")
    code, out, _ = cli("sweep", "t", "--json", "--no-machine-code")
    data = json.loads(out)
    assert code == 1 and not Path("written").exists()
    assert [(each["test"], each["run_line"]) for each in data["skipped"]] == [
        ("t/binary.ll", None),
        *(("t/count.ll", line) for line in (3, 4, 1)),
    ]
    assert [(each["run_line"], each["function"], each["verdict"]) for each in data["results"]] == [
        (2, "count", "illegal"),
        (2, "idle", "legal"),
        (4, "count", "illegal"),
        (4, "idle", "legal"),
    ]
    assert (data["distinct_pairs"], data["changed"], data["decided"], data["unchanged"]) == (2, 2, 2, 2)


@needs("opt-22")
def test_findings_are_grouped_with_a_command_that_shows_one(cli, file):
    file("t/a.ll", OPTIMIZE + COUNT)
    file("t/b.ll", OPTIMIZE + COUNT.replace("@count", "@other").replace("1.0", "3.0"))
    code, out, _ = cli("sweep", "t")
    assert code == 1
    assert out.startswith("illegal: fadd: no serial order leaves that memory; needs --allow reassoc (2 functions)\n")
    assert out.endswith("decided 2 of 2 changed functions (100%)\n")
    command = shlex.split(out.partition("$ legality ")[2].splitlines()[0])
    assert "count: illegal" in cli(*command).out
    assert cli("sweep", "t", "--allow", "reassoc").code == 0


@needs("opt-22")
def test_merges_that_need_lockstep_are_one_finding(cli, file):
    kernel = "define amdgpu_kernel void @{0}(ptr %p) {{\natomicrmw {0} ptr %p, i32 5 {1}\nret void }}\n"
    kernel = kernel.replace("ptr", "ptr addrspace(1)")
    merges = map(kernel.format, ("add", "sub", "umax"), ("acquire", "release", "seq_cst"))
    file("t.ll", OPTIMIZE + 'target triple = "amdgcn-amd-amdhsa"\n' + "".join(merges))
    out = cli("sweep", "t.ll").out
    assert out.count("weakened:") == 1
    assert out.splitlines()[0].endswith("needs --allow lockstep (3 functions)")
    assert cli("sweep", "t.ll", "--allow", "lockstep").code == 0


@needs("opt-22")
def test_a_baseline_survives_moves_and_hides_nothing_new(cli, file):
    file("here/sub/a.ll", OPTIMIZE + COUNT)
    assert cli("sweep", "here", "--write-baseline", "known.json").code == 0
    file("there/sub/a.ll", "; moved\n\n" + OPTIMIZE + COUNT)
    assert cli("sweep", "there", "--baseline", "known.json").code == 0
    assert cli("sweep", "there/sub/a.ll", "--baseline", "known.json").code == 0

    file("there/other/a.ll", OPTIMIZE + COUNT)
    code, out, _ = cli("sweep", "there", "--baseline", "known.json")
    assert code == 1 and "there/other/a.ll: count" in out and "there/sub/a.ll" not in out

    file("known.json", Path("known.json").read_text().replace('"reassoc"', '"nsz"'))
    assert cli("sweep", "here", "--baseline", "known.json").code == 1


def test_bad_input(refused, file, monkeypatch, tmp_path):
    assert "there is no .ll file" in refused("sweep", ".")
    assert "no RUN line" in refused("sweep", file("plain.ll", COUNT))
    for text in ("", "[]", '{"schema": 1, "findings": [{"file": 1}]}', "[" * 100_000):
        assert "not a baseline" in refused("sweep", "plain.ll", "--baseline", file("known.json", text))
    for text, cause in (
        ('{"schema": 1, "findings": [{"file": 1}]}', "in `findings[0].file`: expected `str`, got `int`"),
        ('{"schema": 1, "findings": [], "findings": []}', "`findings` is given twice"),
        ('{"schema": 2, "findings": []}', "in `schema`"),
        ('{"schema": 1,\n<<<<<<< HEAD\n', "known.json:2: "),
    ):
        assert cause in refused("sweep", "plain.ll", "--baseline", file("known.json", text))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "opt is not on PATH" in refused("sweep", file("a.ll", OPTIMIZE + COUNT))


@needs("opt-22")
def test_one_cause_on_different_lines_is_one_group(cli, file):
    idempotent = "define i32 @{}(ptr %p) {{\n  %r = atomicrmw or ptr %p, i32 0 {}\n  ret i32 %r\n}}\n"
    functions = [idempotent.format(name, 'syncscope("agent") monotonic') for name in "fg"]
    run = "; RUN: opt -mtriple=amdgcn-amd-amdhsa -atomic-expand %s\n"
    code, out, _ = cli("sweep", file("a.ll", run + "".join(functions)))
    assert code == 1 and out.startswith("weakened: ") and out.partition("\n")[0].endswith("(2 functions)")


CRASH = "; RUN: opt -S -passes=trigger-crash-module %s\n"


@needs("opt-22")
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_crash_fails_the_sweep_until_the_baseline_has_it(cli, file, jobs):
    file("t/a.ll", OPTIMIZE + CRASH + IDLE)
    code, out, _ = cli("sweep", "t", "--jobs", jobs)
    assert code == 2 and out.startswith("crashed: ") and "  at t/a.ll:2\n" in out and "skipped" not in out
    assert "crashed" in cli(*shlex.split(out.partition("$ legality ")[2].splitlines()[0])).err

    assert cli("sweep", "t", "--write-baseline", "known.json").code == 0
    code, out, _ = cli("sweep", "t", "--baseline", "known.json")
    assert code == 0 and "crashed: " not in out and "crashed on 1 configuration, 0 new" in out

    file("t/b.ll", CRASH + IDLE)
    code, out, _ = cli("sweep", "t", "--baseline", "known.json", "--json")
    assert code == 2
    assert [(each["test"], each["new"]) for each in json.loads(out)["crashed"]] == [("t/a.ll", False), ("t/b.ll", True)]


@needs("opt-22")
def test_a_crash_is_reported_where_nothing_else_ran(cli, file):
    code, out, _ = cli("sweep", file("a.ll", CRASH + IDLE), "--json")
    assert code == 2 and len(json.loads(out)["crashed"]) == 1


@needs("opt-22", "llc-22")
def test_a_fatal_error_is_a_skip(cli, file):
    sine = "define float @f(float %x) {\n  %y = call float @llvm.sin.f32(float %x)\n  ret float %y\n}\n"
    test = file("a.ll", "; RUN: llc -mtriple=nvptx64 < %s\n; RUN: opt -passes=verify %s\n" + sine)
    code, out, _ = cli("sweep", test, "--llc", "llc-22")
    assert code == 0 and out.startswith("skipped: ") and "LLVM ERROR" in out


@needs("opt-22", "llc-22")
def test_the_flags_of_run_lines_raise_no_false_alarm(cli):
    code, out, _ = cli("sweep", ROOT / "tests/cli/data/lit", "--json", "--jobs=1")
    data = json.loads(out)
    assert (code, len(data["results"]), data["verdicts"]["legal"]) == (0, 5, 3)
    assert [each["cause"] for each in data["skipped"]] == ["at -O0, llc does not run the atomic optimizer"]


@needs("llc-22")
@pytest.mark.parametrize(
    ("test", "flag", "code"),
    [
        ("fp-contract-fast.ll", "-fp-contract=fast", 0),
        ("fp-contract-fast.ll", "-nvptx-fma-level=2", 0),
        ("denormal-flag-f32.ll", "-denormal-fp-math-f32=preserve-sign", 0),
        ("denormal-flag-f32.ll", "-denormal-fp-math-f32=ieee", 1),
    ],
)
def test_check_applies_those_flags_to_the_source_too(cli, test, flag, code):
    lower = ["--lower=ptx", "--mcpu=sm_80", "--llc=llc-22", "--no-needs"]
    assert cli("check", ROOT / "tests/cli/data/lit" / test, *lower, "--opt-arg", flag).code == code


@needs("opt-22")
def test_a_latin_1_comment_is_no_obstacle(cli, file):
    file("t/a.ll", OPTIMIZE + IDLE)
    file("t/b.ll", b"; caf\xe9\n" + (OPTIMIZE + COUNT).encode())
    code, out, _ = cli("sweep", "t")
    assert code == 1 and "t/b.ll: count" in out


@needs("opt-22")
@pytest.mark.parametrize(
    "make",
    [
        lambda path: path.write_text(OPTIMIZE + COUNT, "utf-16"),
        lambda path: path.write_text(OPTIMIZE + COUNT.replace("@count", '@"caf\xe9"'), "latin-1"),
        lambda path: path.write_text(f"{OPTIMIZE}@g = global {'[1 x ' * 99}i8{']' * 99} zeroinitializer\n{IDLE}"),
        lambda path: path.symlink_to("gone.ll"),
    ],
    ids=["UTF-16", "a Latin-1 name", "past a limit", "a broken link"],
)
def test_a_test_that_cannot_be_read_fails_the_sweep_until_the_baseline_has_it(cli, file, make):
    make(file("t/a.ll", OPTIMIZE + IDLE).with_name("b.ll"))
    code, out, _ = cli("sweep", "t", "--jobs=1")
    assert code == 2 and out.startswith("unread: ") and "1 file could not be read" in out
    assert cli("sweep", "t", "--write-baseline", "known.json").code == 0
    assert cli("sweep", "t", "--baseline", "known.json").code == 0


@needs("opt-22")
def test_a_test_that_opt_rejects_or_that_has_no_function_is_a_skip(cli, file):
    for name, text in (("a", IDLE), ("b", "define oops {"), ("c", "@g = global i8 0\n")):
        file(f"t/{name}.ll", OPTIMIZE + text)
    code, out, _ = cli("sweep", "t", "--jobs=1")
    assert code == 0 and "2 skipped" in out


@needs("opt-22")
def test_links_to_folders_are_followed_once(cli, file):
    file("elsewhere/b.ll", OPTIMIZE + IDLE)
    file("t/real/a.ll", OPTIMIZE + IDLE)
    for link, target in (("t/out", "../elsewhere"), ("t/alias", "real"), ("elsewhere/loop", ".")):
        Path(link).symlink_to(target)
    data = json.loads(cli("sweep", "t", "--json", "--jobs=1").out)
    assert [each["test"] for each in data["results"]] == ["t/out/b.ll", "t/real/a.ll"]


@pytest.mark.parametrize("command", ["sweep", "prove"])
def test_a_folder_that_cannot_be_listed_is_an_error(refused, file, monkeypatch, command):
    def iterdir(folder, original=Path.iterdir):
        if folder.name == "locked":
            raise PermissionError(13, "Permission denied", str(folder))
        return original(folder)

    file("t/locked/a.ll", IDLE)
    monkeypatch.setattr(Path, "iterdir", iterdir)
    assert "t/locked: cannot read it: Permission denied" in refused(command, "t")


@needs("opt-22", "llc-22")
def test_machine_code_is_swept_unless_the_baseline_is_older(cli, file):
    test = file("t.ll", "; RUN: llc -mcpu=gfx1201 < %s\n" + (ROOT / "proofs/isa/reduce-overwrites-scc.ll").read_text())
    code, out, _ = cli("sweep", test)
    assert code == 1 and "--lower=amdgcn" in out
    assert cli("sweep", test, "--no-machine-code").code == 0
    code, out, _ = cli("sweep", test, "--baseline", file("old.json", '{"schema": 1, "findings": []}'))
    assert code == 0 and "its machine code is left out" in out
    empty = file("empty.json", '{"schema": 1, "machine_code": true, "findings": []}')
    assert cli("sweep", test, "--baseline", empty).code == 1
    assert (
        cli("sweep", test, "--write-baseline", "new.json").code == cli("sweep", test, "--baseline=new.json").code == 0
    )
