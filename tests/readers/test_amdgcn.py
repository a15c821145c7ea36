"""The reader of machine code. `proofs/isa` has a wrong and a right listing for each of its rules."""

import random
import re
import subprocess

import pytest
from tools import PROOFS, needs

import legality

SOURCE, CODE = ((PROOFS / f"isa/reduce-overwrites-scc.{suffix}").read_text() for suffix in ("ll", "s"))
TRIPLE = 'target triple = "amdgcn-amd-amdhsa"\n'
KERNEL = """define amdgpu_kernel void @k(ptr addrspace(1) %p, i1 zeroext %twice, i32 %v) {
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %step = select i1 %twice, i32 %v, i32 %group
  %old = atomicrmw add ptr addrspace(1) %p, i32 %step syncscope("agent") monotonic
  ret void
}
"""
WORD = 2**32


def signed(x):
    return x - WORD * (x >= WORD // 2)


SCALAR = {  # Each gives the result, and SCC or None if that is left alone.
    "s_add_u32": lambda a, b: (a + b, a + b >= WORD),
    "s_sub_u32": lambda a, b: (a - b, b > a),
    "s_add_i32": lambda a, b: (a + b, signed((a + b) % WORD) != signed(a) + signed(b)),
    "s_sub_i32": lambda a, b: (a - b, signed((a - b) % WORD) != signed(a) - signed(b)),
    "s_andn2_b32": lambda a, b: (a & ~b, a & ~b != 0),
    "s_lshl_b32": lambda a, b: (a << b % 32, (a << b % 32) % WORD != 0),
    "s_ashr_i32": lambda a, b: (signed(a) >> b % 32, signed(a) >> b % 32 != 0),
    "s_mul_i32": lambda a, b: (a * b, None),
    "s_mul_hi_i32": lambda a, b: (signed(a) * signed(b) >> 32, None),
}


def function(*lines, cpu="gfx900"):
    body = "\n".join(["s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)", *lines, "s_setpc_b64 s[30:31]"])
    head = f'.amdgcn_target "amdgcn-amd-amdhsa--{cpu}"\n.type f,@function\nf:'
    return f"{head}\n{body}\n.size f, .-f\n.amdgpu_metadata\n.end_amdgpu_metadata\n"


def result(source, code, **options):
    return legality.check(source, code, needs=False, jobs=1, timeout=5, **options).results[0]


def llc(text, *flags):
    return subprocess.run(["llc-22", *flags], input=text, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("opcode", SCALAR)
def test_scalar_opcodes_give_their_result_and_scc(opcode):
    rng = random.Random(opcode)
    for _ in range(8):
        a, b = (rng.choice([0, 1, 31, 32, 2**31 - 1, 2**31, WORD - 1, rng.getrandbits(32)]) for _ in "ab")
        (value, scc), before = SCALAR[opcode](a, b), rng.randrange(2)
        code = function(
            *(f"s_mov_b32 s4, {a}", f"s_mov_b32 s5, {b}", f"s_cmp_eq_u32 1, {before}", f"{opcode} s4, s4, s5"),
            *("s_cselect_b32 s5, 1, 0", "v_mov_b32 v0, s4", "v_mov_b32 v1, s5"),
        )
        right = value % WORD + WORD * (before if scc is None else scc)
        verdicts = [result(f"{TRIPLE}define i64 @f() {{ ret i64 {x} }}\n", code).verdict for x in (right, right ^ WORD)]
        assert verdicts == ["legal", "illegal"], (a, b)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("v_rcp_f32 v0, v0", "the opcode `v_rcp_f32`"),
        ("v_add_f32_e64 v0, v0, v0 clamp", "`clamp`"),
        ("v_mov_b32_dpp v0, v0 dpp8:[0,1,2,3,4,5,6,7]", "DPP control"),
        (".long 0xbf800000", "the directive `.long`"),
        ("s_swappc_b64 s[30:31], s[4:5]", "s_swappc_b64"),
    ],
)
def test_what_is_not_modelled_is_refused_with_its_line(line, cause):
    found = result(f"{TRIPLE}define i32 @f(i32 %a) {{ ret i32 %a }}\n", function(line))
    assert (found.verdict, found.line) == ("unsupported", 5) and cause in found.reason


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (CODE[: CODE.index("s_endpgm")], "cut off"),
        (CODE[: CODE.index(".end_amdhsa_kernel")], "cut off"),
        (CODE[: CODE.index(".amdgpu_metadata")], "cut off"),
        (re.sub(r"(?s)\.amdhsa_kernel .*\.end_amdhsa_kernel", "", CODE), "no `.amdhsa_kernel` descriptor"),
        (CODE.replace("s_endpgm", "s_branch .Lgone"), "the label `.Lgone` is not defined"),
        (re.sub(r"\.offset: +8", ".offset: 24", CODE), "mismatched signatures"),
    ],
)
def test_a_broken_listing_is_an_error(code, cause):
    with pytest.raises(legality.InputError, match=cause):
        result(SOURCE, code)


def test_the_wrong_file_is_an_error(tmp_path):
    (tmp_path / "a.o").write_bytes(b"\x7fELF\x02\x01\x01\x40\0\0")
    with pytest.raises(legality.InputError, match="an object file"):
        result(SOURCE, tmp_path / "a.o")
    with pytest.raises(legality.InputError, match="but the source is for gfx1030"):
        result(SOURCE, CODE, mcpu="gfx1030")
    with pytest.raises(legality.InputError, match="only be the target"):
        result(CODE, SOURCE)


@pytest.mark.parametrize("ending", ["\r\n", "\r", " ; café\n"])
def test_line_endings_and_comments_change_nothing(ending):
    code = function("v_mov_b32 v1, v0 ; first", "v_add_u32 v0, v1, v1")
    code = "\ufeff" + code.replace("\n", ending) + "\n"
    assert result(f"{TRIPLE}define i32 @f(i32 %a) {{ %b = shl i32 %a, 1\n ret i32 %b }}\n", code).verdict == "legal"


def test_a_counterexample_quotes_the_assembly_and_replays():
    found = legality.counterexamples(SOURCE, CODE, needs=False, jobs=1)
    assert "global_store" in found.emit("markdown") and "wave.reduce" in found.emit("hip")
    assert legality.replay(found.emit("json")).holds


@needs("llc-22")
@pytest.mark.parametrize("triple", ["amdgcn-amd-amdhsa", "amdgcn"])
@pytest.mark.parametrize("cpu", ["gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1201"])
def test_a_kernel_finds_its_arguments_and_ids(triple, cpu):
    source = f'target triple = "{triple}"\n{KERNEL}'
    code = llc(source, f"-mcpu={cpu}")
    assert result(source, code).verdict == "legal"
    assert result(source.replace("i32 %v, i32 %group", "i32 %group, i32 %v"), code).verdict == "illegal"


@needs("llc-22")
def test_a_lit_test_fails_on_the_code_that_it_shows():
    test = legality.counterexamples(SOURCE, lower="amdgcn", mcpu="gfx1201", needs=False, jobs=1).emit("lit")
    assert "RUN: llc -mcpu=gfx1201" in test and "CHECK-LABEL: {{^}}pick:" in test and "s_bcnt1" in test


@needs("llc-22")
def test_blame_names_what_follows_the_ir():
    report = legality.check(SOURCE, lower="amdgcn", mcpu="gfx1201", each_pass=True, needs=False, jobs=1)
    assert report.to_json()["results"][0]["blame"] == "instruction selection or a later pass"


@needs("llc-22")
def test_one_function_of_many_is_stepped_through_by_itself():
    others = "".join(f"define void @f{n}() {{ ret void }}\n" for n in range(8))
    report = legality.check(SOURCE + others, lower="amdgcn", mcpu="gfx1201", functions=["pick"], each_pass=True, jobs=1)
    assert [step.verdict for step in report["pick"].steps][-2:] == ["legal", "illegal"]
