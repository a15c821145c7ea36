import io
import json
import subprocess
from pathlib import Path

import pytest
from programs import COUNT, ILLEGAL, LEGAL, OPTIMIZER, UNSUPPORTED, WEAKENED, rmw
from tools import PROOFS, needs

UNIFORM = PROOFS / "wave" / "uniform-fadd.ll"


@pytest.mark.parametrize(
    ("text", "verdict", "code"),
    [(LEGAL, "legal", 0), (ILLEGAL, "illegal", 1), (WEAKENED, "weakened", 1), (UNSUPPORTED, "unsupported", 3)],
    ids=lambda value: None if len(str(value)) < 20 else "",
)
def test_each_verdict_has_its_exit_code(cli, file, text, verdict, code):
    ran = cli("check", file("pair.ll", text))
    assert (ran.code, ran.out.splitlines()[0], ran.err) == (code, f"src: {verdict}", "")


@needs("opt-22")
def test_the_optimizer_is_caught(cli, file):
    file("count.ll", COUNT)
    code, out, _ = cli("check", "count.ll", *OPTIMIZER, "--opt", "opt-22", "--save-after", "after.ll")
    assert code == 1
    assert out.startswith("ran opt-22 -S -passes=amdgpu-atomic-optimizer -mcpu=gfx1201 -o - < count.ll  # LLVM 22.")
    assert "count.ll:4: %before = atomicrmw fadd" in out
    line = next(n for n, text in enumerate(Path("after.ll").read_text().split("\n"), 1) if "atomicrmw" in text)
    assert f"after.ll:{line}: " in out
    assert "lanes 0-1: fadd 1 (0x3f800000)" in out and "--allow reassoc" in out
    assert cli("check", "count.ll", "after.ll", "--mcpu", "gfx1201").out in out


def test_the_published_launch_stays_short(cli):
    code, out, _ = cli("check", UNIFORM, "--items", "256", "--assume", "mem == 2**24 and v == 1", "--no-needs")
    assert code == 1
    assert "items 0-255: v = 1 (0x3f800000)" in out
    assert "p = 16777216 (0x4b800000)" in out
    assert "p = 16777472 (0x4b800080), 128 ulps from the nearest legal value" in out
    assert len(out.splitlines()) < 20


def test_json_has_the_agreed_keys(cli):
    code, out, err = cli("check", "--json", UNIFORM, "--assume", "mem == 2**24", "--assume", "v == 1")
    data = json.loads(out)
    (result,) = data["results"]
    assert (code, err, data["schema"]) == (1, "", 1)
    assert [result[key] for key in ("function", "verdict", "changed", "needs")] == ["src", "illegal", True, ["reassoc"]]
    example = result["counterexample"]
    assert (example["wave_size"], example["lanes"], example["memory"]) == (32, [0, 1], {"p": "0x4b800000"})
    assert example["arguments"] == {"v": ["0x3f800000", "0x3f800000"]}
    assert example["target"] == {"memory": {"p": "0x4b800001"}, "returned": [], "ends": True}


def test_a_finding_outranks_an_undecided_function(cli, file):
    text = ILLEGAL.replace("@src", "@src_a").replace("@tgt", "@tgt_a") + UNSUPPORTED + rmw("src_alone")
    code, out, _ = cli("check", file("pair.ll", text))
    assert code == 1
    assert out.endswith("not checked, as only the source has it: src_alone\n2 functions: 1 illegal, 1 unsupported\n")
    assert cli("check", "pair.ll", "--function", "src").code == 3
    assert cli("check", "pair.ll", "--function", "a").out.startswith("src_a: illegal")


def test_options_may_come_between_the_files(cli, file, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(rmw("f", ordering="seq_cst").encode())))
    assert cli("check", "-", "--allow", "ordering", file("after.ll", rmw("f"))).code == 0


def test_verbose_tells_the_rung(cli, file):
    file("same.ll", rmw("f"))
    assert "identity" in cli("check", "same.ll", "same.ll", "--verbose").out.partition("rung")[2]
    evidence = json.loads(cli("check", "same.ll", "same.ll", "--no-identity", "--json").out)["results"][0]["evidence"]
    assert evidence["rung"] != "identity"


def test_obligations_are_written_under_safe_names(cli, file):
    import z3

    name = '"../a/b\\1B"'
    before = rmw(name, "fsub", type="half")
    after = rmw(name, "fadd", "%n", "half").replace("  %old", "  %n = fsub half -0.0, %v\n  %old")
    code, out, _ = cli("check", file("a.ll", before), file("b.ll", after), "--smt2", "out/smt")
    assert (code, out.splitlines()[0]) == (0, "../a/b\\x1b: legal")
    scripts = list(Path().rglob("*.smt2"))
    assert scripts and {script.parent for script in scripts} == {Path("out/smt")}
    assert all(len(z3.parse_smt2_file(str(script))) for script in scripts)


BAD_FILES = {
    "truncated": (LEGAL[:-20], "pair.ll:"),
    "binary": (b"\x89PNG\0\0\1", "pair.ll: this is neither UTF-8 text"),
    "empty": ("", "nothing to check"),
    "undefined value": (rmw("src") + rmw("tgt", operand="%nope"), "pair.ll:6: "),
    "signatures": (rmw("src") + rmw("tgt", type="i64"), "i64"),
    "no pair": (rmw("f"), "give a second file, --passes or --lower"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_gets_one_message(refused, file, kind):
    text, message = BAD_FILES[kind]
    assert message in refused("check", file("pair.ll", text))


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["missing.ll"], "missing.ll: cannot read it"),
        (["other.ll"], "no function in common"),
        (["--function", "srk"], "did you mean @src?"),
        (["--passes", "dce", "--opt", "./no-opt"], "cannot use `./no-opt` as opt"),
        (["--passes", "dce", "--mcpu", "gfx1209"], "`gfx1209` is not an AMDGPU processor"),
        (["other.ptx", "--passes", "dce"], "either a second file or --passes"),
        (["--passes", "dce", "--lower", "ptx"], "not both"),
        (["--save-after", "x.ll"], "needs --passes or --lower"),
        (["-passes=dce"], "two dashes"),
        (["--assume", "isnann(v)"], "isnann"),
        (["--assume", "w > 0"], "w"),
        (["--assume", "v > 1 and v < 1"], "v > 1"),
        (["--assume", "v >"], "v >"),
        (["--allow", "reasoc"], "unknown relaxation `reasoc`"),
        (["--opt-in", "reassoc"], "NAME=A,B"),
        (["--lanes", "65"], "from 1 to 64"),
        (["--lanes", "2", "--items", "2"], "not both"),
        (["--jobs", "0"], "not a positive whole number"),
        (["--timeout", "-1"], "positive number of seconds"),
        (["--timeout", "nan"], "positive number of seconds"),
        (["--smt2", "other.ll"], "cannot make this folder"),
        (["--frobnicate"], "legality check --help"),
    ],
    ids=str,
)
def test_a_bad_option_gets_one_message(refused, file, args, message):
    file("other.ll", rmw("other"))
    assert message in refused("check", file("pair.ll", LEGAL), *args)


def test_a_missing_opt_is_named(refused, file, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "opt is not on PATH" in refused("check", file("count.ll", COUNT), *OPTIMIZER)


@needs("opt-22")
def test_a_failing_opt_shows_its_own_message(refused, file):
    assert "unknown pass name 'no-such'" in refused("check", file("count.ll", COUNT), "--passes", "no-such")


@needs("opt-22")
def test_the_source_is_not_overwritten(refused, file):
    assert "would overwrite" in refused("check", file("count.ll", COUNT), *OPTIMIZER, "--save-after", "count.ll")
    assert Path("count.ll").read_text() == COUNT


@needs("opt-22")
def test_bitcode_is_read(cli, file):
    subprocess.run(["opt-22", file("pair.ll", ILLEGAL), "-o", "pair.bc"], check=True)
    assert cli("check", "pair.bc").code == 1


def test_a_name_that_one_function_lacks_suggests_the_option(refused, cli, file):
    file("a.ll", rmw("f") + rmw("g", operand="1").replace("%v", "%w"))
    file("b.ll", rmw("f", "sub") + rmw("g", "sub", "-1").replace("%v", "%w"))
    message = refused("check", "a.ll", "b.ll", "--assume", "v == 0")
    assert "@g" in message and "--function" in message
    assert cli("check", "a.ll", "b.ll", "--assume", "v == 0", "--function", "f").code == 0


def test_running_out_of_memory_is_no_internal_error(refused, file, monkeypatch):
    monkeypatch.setattr("legality.readers.read", lambda *_, **__: bytearray(1 << 62))
    assert "out of memory" in refused("check", file("pair.ll", ILLEGAL))
