import json
import runpy
import shlex
import subprocess

import numpy as np
import pytest
from programs import LEGAL, UNSUPPORTED, rmw
from tools import PROOFS, ROOT, needs

import legality

UNIFORM, MERGE = PROOFS / "wave/uniform-fadd.ll", PROOFS / "thread/merge-two-fadds.ll"
COUNT = (PROOFS / "real/count.ll", "--passes", "amdgpu-atomic-optimizer", "--mcpu", "gfx1201")
FLUSH = (PROOFS / "ptx/float.ll", PROOFS / "ptx/float.ptx")
WARP = (ROOT / "tests/report/data/warp-sum.ll", "--lanes", 32, "--no-needs")


def f32(pattern):
    return np.uint32(int(pattern, 16)).view(np.float32)


def merged(result):
    """The inputs, and what NumPy makes of two adds and of one."""
    example = result["counterexample"]
    m, a, b = f32(example["memory"]["p"]), *(f32(example["arguments"][name][0]) for name in "ab")
    with np.errstate(all="ignore"):
        return (m, a, b), m + a + b, m + (a + b)


def test_each_counterexample_is_of_the_kind_that_it_says(cli):
    code, out, err = cli("counterexample", MERGE, "--count", 9, "--json", "--no-needs")
    found = {result["kind"]: (*merged(result), result["ulps"]) for result in json.loads(out)["results"]}
    assert code == 0 and f"{len(found)} kinds found" in err
    inputs, legal, got, ulps = found["rounding"]
    assert abs(int(legal.view(np.int32)) - int(got.view(np.int32))) == ulps > 0
    inputs, legal, got, _ = found["overflow"]
    assert np.isfinite(inputs).all() and np.isinf(got) != np.isinf(legal)
    _, legal, got, ulps = found["NaN"]
    assert np.isnan(got) != np.isnan(legal) and ulps is None
    inputs, legal, got, _ = found["subnormal"]
    assert legal != got and any(0 < abs(x) < 2.0**-126 for x in (*inputs, legal, got))


def test_the_sign_of_zero_and_returned_values_are_told_apart():
    (zero,) = legality.counterexamples(PROOFS / "thread/fsub-as-fadd-of-difference.ll", needs=False)
    (new,) = legality.counterexamples(PROOFS / "thread/cas-loop-returns-new.ll", needs=False)
    assert (zero.kind, zero.ulps, zero.counterexample.fault) == ("sign of zero", 0, "memory")
    assert (new.kind, new.counterexample.fault) == ("value", "returned")
    assert new.trace()[-1].endswith("%new = fadd float %seen, %v")


def test_realistic_numbers_are_of_everyday_size(cli):
    (result,) = json.loads(cli("counterexample", MERGE, "--realistic", "--json", "--no-needs").out)["results"]
    inputs, legal, got = merged(result)
    assert legal != got and all(0.001 <= abs(x) <= 10_000 for x in inputs)


@pytest.mark.parametrize(
    ("args", "code", "words"),
    [((PROOFS / "thread/merge-two-adds.ll",), 1, "src is legal"), ((*FLUSH, "--realistic"), 3, "no realistic")],
)
def test_nothing_is_written_where_there_is_none(cli, tmp_path, args, code, words):
    ran = cli("counterexample", *args, "-o", "out.json", "--jobs", 1)
    assert (ran.code, ran.out) == (code, "") and words in ran.err and not (tmp_path / "out.json").exists()


@pytest.mark.parametrize("flags", [["--json"], ["--emit", "json"]])
@pytest.mark.parametrize(
    ("text", "code", "verdict"), [(LEGAL, 1, "legal"), (UNSUPPORTED, 3, "unsupported")], ids=["legal", "unsupported"]
)
def test_json_says_that_there_is_none(cli, file, flags, text, code, verdict):
    ran = cli("counterexample", file("pair.ll", text), *flags)
    data = json.loads(ran.out)
    assert (ran.code, data["verdict"], data["results"]) == (code, verdict, [])


@pytest.mark.parametrize(
    ("args", "form", "instead"),
    [
        ((UNIFORM,), "cuda", "--emit hip"),
        (FLUSH, "hip", "--emit cuda"),
        ((MERGE,), "lit", "--passes"),
        ((PROOFS / "thread/cas-loop-float-exit.ll",), "cuda", "--emit json"),
    ],
)
def test_a_form_that_cannot_show_it_names_another(refused, args, form, instead):
    assert instead in refused("counterexample", *args, "--emit", form, "--no-needs", "--jobs", 1)


def test_misuse(refused, file):
    pair = file("pair.ll", MERGE.read_text())
    assert "overwrite" in refused("counterexample", pair, "-o", pair)
    with pytest.raises(TypeError, match="count"):
        legality.counterexamples(pair, count="2")
    with pytest.raises(legality.InputError, match="at least 1"):
        legality.counterexamples(pair, count=0)


def lit(test, *change):
    """Whether the test passes, with one word of its RUN line changed."""
    text = test.read_text()
    words = shlex.split(text.splitlines()[0].removeprefix("; RUN: ").replace(*change or ("", "")))
    tool, check = words[: words.index("<")], words[words.index("|") + 3 :]
    output = subprocess.run([f"{tool[0]}-22", *tool[1:]], input=text, text=True, capture_output=True, check=True).stdout
    done = subprocess.run(["FileCheck-22", test, *check], input=output, text=True, capture_output=True, check=False)
    assert not done.returncode or "excluded string found" in done.stderr, done.stderr
    return not done.returncode


@needs("opt-22", "FileCheck-22")
@pytest.mark.parametrize(("name", "more"), [("count", ()), ("count", ("--no-needs",)), ('"RUN: [[x]] {{CHECK:"', ())])
def test_lit_fails_until_the_pass_leaves_it_alone(cli, file, tmp_path, name, more):
    source = file("in.ll", "; RUN: false\n; CHECK: absent\n" + COUNT[0].read_text().replace("@count", f"@{name}"))
    assert cli("counterexample", source, *COUNT[1:], *more, "--opt", "opt-22", "-o", "test.ll").code == 0
    test = tmp_path / "test.ll"
    assert "16777218" in test.read_text() and test.read_text().partition("; END.")[0].count("RUN:") == 1
    assert not lit(test)
    assert lit(test, "amdgpu-atomic-optimizer", "verify")


@needs("llc-22", "FileCheck-22")
def test_lit_for_a_lowering(cli, file, tmp_path):
    args = "--lower", "ptx", "--mcpu", "sm_70", "--llc", "llc-22", "--function", "in_global"
    assert cli("counterexample", FLUSH[0], *args, "-o", "test.ll").code == 0
    test = tmp_path / "test.ll"
    assert not lit(test)
    mended = file("mended.ll", test.read_text().replace("atomicrmw fadd", "atomicrmw fmax"))  # now a CAS loop
    assert lit(mended)


@needs("nvcc", "ptxas")
@pytest.mark.parametrize("args", [WARP, (*FLUSH, "--function", "in_global")], ids=["ir", "ptx"])
def test_cuda_compiles(cli, tmp_path, args):
    assert cli("counterexample", *args, "-o", "found.cu").code == 0
    subprocess.run(["nvcc", "-c", "found.cu"], check=True)
    if args is not WARP:
        lines = [line.strip().rstrip(";") for line in (tmp_path / "found.cu").read_text().splitlines()]
        ptx = "".join(json.loads(line) for line in lines if line.startswith('"'))
        assert ptx.startswith(FLUSH[1].read_text())
        (tmp_path / "found.ptx").write_text(ptx)
        subprocess.run(["ptxas", "-arch=sm_90", "found.ptx"], check=True)


@needs("clang-22", "opt-22")
@pytest.mark.parametrize("args", [COUNT, (UNIFORM,)], ids=["pass", "pair"])
def test_the_hip_kernel_compiles_to_the_rewrite(cli, tmp_path, args):
    assert cli("counterexample", *args, "-o", "found.hip", "--no-needs").code == 0
    command = next(line for line in (tmp_path / "found.hip").read_text().splitlines() if "hipcc" in line).split()
    flags = command[2 : command.index("THIS_FILE.hip")]
    alone = ["-nogpulib", "-nogpuinc", "--offload-device-only", "-S", "found.hip", "-o", "found.s"]
    subprocess.run(["clang-22", *flags, *alone], check=True)
    code = (tmp_path / "found.s").read_text()
    assert code.count("s_bcnt1") == code.count("global_atomic_add_f32") == 1


@needs("clang++-22")
@pytest.mark.parametrize("type", ["half", "float", "double", "i32"])
def test_hip_has_an_exchange_of_any_type(cli, file, type):
    pair = file("pair.ll", rmw("src", "max" if type == "i32" else "fadd", type=type) + rmw("tgt", "xchg", type=type))
    assert cli("counterexample", pair, "--no-needs", "-o", "found.hip").code == 0
    device = ["--offload-arch=gfx1201", "-nogpulib", "-nogpuinc", "--offload-device-only", "-S"]
    subprocess.run(["clang++-22", *device, "found.hip"], check=True)
    subprocess.run(["clang++-22", "-w", "-x", "c++", "-I", ROOT / "tests/report/data", "found.hip"], check=True)
    assert "the predicted outcome" in subprocess.run(["./a.out"], capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("op", "type", "what"), [("fmaximum", "float", "fmaximum"), ("fsub", "<2 x half>", "on a vector")]
)
def test_hip_names_the_rmw_that_it_lacks(refused, file, op, type, what):
    pair = file("pair.ll", rmw("src", "fadd", type=type) + rmw("tgt", op, type=type))
    assert f"atomicrmw {what}, which is not translated" in refused(
        "counterexample", pair, "--no-needs", "--emit", "hip"
    )


def test_names_stay_text(cli, file):
    pair = file("a `b`.ll", MERGE.read_text().replace("%p", '%"x|`*/%n\\22\\0A??/"'))
    report = cli("counterexample", pair, "--emit", "markdown", "--no-needs").out
    row = next(line for line in report.splitlines() if "initial memory" in line)
    assert row.startswith('| initial memory | `` x\\|`*/%n"\\n??/ = ') and shlex.quote(str(pair)) in report
    assert f"legality {legality.__version__}" in report
    assert r"x|`*/%n\"\\n\?\?/ = " in cli("counterexample", pair, "--emit", "cuda", "--no-needs").out


@needs("clang++-22")
@pytest.mark.parametrize(
    ("args", "code", "words"),
    [
        ((PROOFS / "thread/cas-loop-returns-new.ll",), 1, "the predicted outcome"),
        pytest.param(COUNT, 0, "a legal outcome", marks=needs("opt-22")),  # the source, which no pass rewrites here
    ],
)
def test_the_cxx_computes_what_the_model_does(cli, args, code, words):
    assert cli("counterexample", *args, "--count", 2, "--no-needs", "-o", "found.hip").code == 0
    subprocess.run(["clang++-22", "-w", "-x", "c++", "-I", ROOT / "tests/report/data", "found.hip"], check=True)
    done = subprocess.run(["./a.out"], capture_output=True, text=True, check=False)
    assert done.returncode == code and done.stdout.count(words) == done.stdout.count("the rewrite gives") > 0


def test_the_hardware_comparison_can_ask_the_model():
    script = runpy.run_path(str(ROOT / "benchmarks/ptx_hardware.py"))
    probe = next(each for each in script["probes"]() if each.opcode == "atom.global.add.f32")
    assert dict(zip(probe.inputs(), script["modelled"](probe)))[1, 0] == (0, 1)  # flushed in memory, returned whole
