import random
import re
import subprocess
from itertools import product

import pytest
from tools import CORPUS, needs, needs_corpus

from legality.arith.formats import BF16, F16, F32, I1, I32, I64
from legality.errors import InputError
from legality.program import Access, Constant, Denormals, Global, Machine, Pointer, Struct, Vector
from legality.readers import ptx

HEAD = ".version 8.3\n.target sm_90\n.address_size 64\n"
REGISTERS = ".reg .pred p; .reg .b16 h; .reg .b32 r<4>; .reg .b64 a;"
CAS_LOOP = f"""{HEAD}.visible .func (.param .b32 out) f(.param .b64 f_0) {{
    .reg .pred %p<2>; .reg .b32 %r<4>; .reg .b64 %rd<2>;
    ld.param.b64 %rd1, [f_0];
    ld.b32 %r1, [%rd1];
again:
    add.rn.f32 %r2, %r1, 0f3F800000;
    atom.acq_rel.sys.cas.b32 %r3, [%rd1], %r1, %r2;
    setp.eq.b32 %p1, %r3, %r1;
    mov.b32 %r1, %r3;
    @%p1 bra done;
    bra.uni again;
done:
    st.param.b32 [out], %r3;
    ret;
}}
"""


def read(body, before=""):
    """The body is on line 5."""
    signature = ".func (.reg .b32 r) f(.reg .b32 x, .reg .b32 y)"
    text = f"{HEAD}{before} {signature} {{ {REGISTERS}\n{body}\n}} .entry other() {{ }}"
    functions = ptx.read(text, "f.ptx").functions
    assert functions["other"].unsupported is None
    return functions["f"]


def find(body, op, before=""):
    function = read(body, before)
    assert (function.unsupported, function.invalid) == (None, None)
    return next(each for each in function.instructions() if each.op == op)


def test_a_cas_loop_has_one_phi_and_one_block():
    function = ptx.read(CAS_LOOP, "f.ptx").functions["f"]
    assert [[each.op for each in block.instructions] for block in function.blocks] == [
        ["load", "br"],
        ["phi", "bitcast", "fadd", "bitcast", "cmpxchg", "extractvalue", "icmp", "br"],
        ["ret"],
    ]
    exchange = function.blocks[1].instructions[4]
    assert (exchange.line, exchange.access) == (10, Access("acq_rel", "system", align=4, failure="acquire"))
    assert (function.parameters[0].type, function.returns) == (I64, I32)
    assert function.machine == Machine("nvptx", processor="sm_90", wave_size=32)


def test_a_file_reads_the_same_however_it_was_saved():
    saved = "\ufeff// é\n" + CAS_LOOP.replace("    ld.b32", ".loc 1 2 3 /* { */\tld.b32") + '.file 1 "é.cu"\n'
    saved += ".section .debug_str { L: .b8 1, 2 // }\n }"
    assert (
        ptx.read(saved.replace("\n", "\r\n"), "f").functions["f"].blocks
        == ptx.read(CAS_LOOP, "f").functions["f"].blocks
    )


@pytest.mark.parametrize(
    ("body", "op", "access"),
    [
        ("atom.global.inc.u32 r, [a], 1;", "atomicrmw", Access("monotonic", "device", "global", 4)),
        ("red.release.cta.shared.add.u64 [a+8], 1;", "atomicrmw", Access("release", "workgroup", "shared", 8)),
        ("ld.volatile.u8 r, [a];", "load", Access("monotonic", "system", volatile=True)),
        ("st.release.cluster.b32 [a], x;", "store", Access("release", "cluster", align=4)),
        ("membar.gl;", "fence", Access("seq_cst", "device")),
        ("fence.sys;", "fence", Access("acq_rel", "system")),
    ],
)
def test_accesses(body, op, access):
    assert find(body, op).access == access


@pytest.mark.parametrize(
    ("body", "variant", "type", "flags", "flush"),
    [
        ("atom.min.u32 r, [a], x;", "umin", I32, set(), "never"),
        ("atom.min.s32 r, [a], x;", "min", I32, set(), "never"),
        ("atom.dec.u32 _, [a], x;", "udec_wrap", I32, set(), "never"),
        ("atom.add.f32 r, [a], x;", "fadd", F32, set(), "in-global"),
        ("red.add.noftz.bf16x2 [a], x;", "fadd", Vector(BF16, 2), {"elementwise", "reduction"}, "never"),
        ("atom.add.noftz.v2.f16x2 {r0, r1}, [a], {x, y};", "fadd", Vector(F16, 4), {"elementwise"}, "never"),
    ],
)
def test_rmws(body, variant, type, flags, flush):
    rmw = find(body, "atomicrmw")
    assert (rmw.variant, rmw.type, rmw.flags, rmw.denormals) == (variant, type, flags, Denormals(flush, flush))


@pytest.mark.parametrize(
    ("body", "op", "flags", "denormals"),
    [
        ("add.f32 r, x, y;", "fadd", {"contract"}, Denormals()),
        ("mul.rn.ftz.f32 r, x, y;", "fmul", set(), Denormals("always", "always")),
        ("mad.rn.f32 r, x, y, y;", "fma", set(), Denormals()),
        ("min.f32 r, x, y;", "minimumnum", set(), Denormals()),
        ("max.NaN.f16x2 r, x, y;", "maximum", set(), Denormals()),
        ("neg.ftz.f32 r, x;", "canonicalize", set(), Denormals("always", "always")),
        ("cvt.ftz.f32.f16 r, h;", "fpext", set(), Denormals("never", "always")),
        ("cvt.rn.ftz.f16.f32 r, x;", "fptrunc", set(), Denormals("always", "never")),
    ],
)
def test_floats(body, op, flags, denormals):
    instruction = find(body, op)
    assert (instruction.flags, instruction.denormals) == (flags, denormals)


@pytest.mark.parametrize(("ours", "llvms"), [("ne", "one"), ("geu", "uge"), ("nan", "uno"), ("num", "ord")])
def test_float_comparisons(ours, llvms):
    comparison = find(f"setp.{ours}.ftz.f32 p, x, y; selp.b32 r, 1, 0, p;", "fcmp")
    assert (comparison.variant, comparison.denormals) == (llvms, Denormals("always"))


def test_a_conversion_to_an_integer_saturates():
    instructions = list(read("cvt.rzi.s32.f32 r, x;").instructions())
    limits = [(each.variant, F32.value(each.operands[1].elements[0])) for each in instructions if each.op == "fcmp"]
    assert limits == [("ole", -(2**31)), ("oge", 2**31), ("uno", 0)]
    assert [each.operands[1].elements[0] for each in instructions if each.op == "select"] == [2**31, 2**31 - 1, 0]


@pytest.mark.parametrize(("literal", "pattern"), [("0.1", 0x3DCCCCCD), ("-0.0", 1 << 31), ("0f7FA00001", 0x7FA00001)])
def test_float_literals(literal, pattern):
    assert find(f"add.f32 r, x, {literal};", "fadd").operands[1] == Constant(F32, (pattern,))


@pytest.mark.parametrize(
    ("body", "op", "type", "operands"),
    [
        ("shfl.sync.up.b32 r, x, 1, 0, y;", "nvvm.shfl.sync.up", I32, ["y", "x", 1, 0]),
        ("shfl.sync.idx.b32 r|p, x, 2, 31, y;", "nvvm.shfl.sync.idx", Struct((I32, I1)), ["y", "x", 2, 31]),
        ("vote.sync.ballot.b32 r, 1, y;", "nvvm.vote.ballot.sync", I32, ["y", 1]),
        ("match.all.sync.b32 r, x, y;", "nvvm.match.all.sync", Struct((I32, I1)), ["y", "x"]),
        ("redux.sync.max.u32 r, x, y;", "nvvm.redux.sync.umax", I32, ["x", "y"]),
        ("mov.u32 r, %lanemask_lt;", "nvvm.read.ptx.sreg.lanemask.lt", I32, []),
    ],
)
def test_lane_operations_take_llvms_operands(body, op, type, operands):
    instruction = find(body, op)
    assert instruction.type == type
    assert [each.elements[0] if isinstance(each, Constant) else each.name for each in instruction.operands] == operands


def test_a_predicated_atomic_gets_a_block_and_an_unwritten_register_is_undef():
    function = read("setp.eq.u32 p, x, 0; @p atom.add.u32 r, [a], 1;")
    assert [block.instructions[0].op for block in function.blocks] == ["icmp", "atomicrmw", "phi"]
    assert Constant(I32, ("undef",)) in function.blocks[2].instructions[0].operands


def test_variables_and_calls():
    before = ".global .align 8 .u32 a_$_b; .extern .func (.param .b32 o) g(.param .b32 i);"
    cast = find("ld.u32 r, [a_$_b+4];", "addrspacecast", before)
    assert (cast.operands, cast.type) == ((Global("a.b", Pointer("global")),), Pointer())
    call = find("{ .param .b32 i, o; st.param.b32 [i], x; call (o), g, (i); ld.param.b32 r, [o]; }", "call", before)
    assert (call.variant, call.type, call.operands[0].name, call.flags) == (
        "g",
        I32,
        "x",
        {"setting:.align 4", "setting:0:.align 4"},
    )
    assert find(".local .b8 depot[12]; st.local.b32 [depot+4], x;", "alloca").operands == (Constant(I64, (12,)),)


def test_an_inner_scope_has_its_own_registers():
    assert find("mov.b32 r, x; { .reg .b32 r; mov.b32 r, y; }", "ret").operands[0].name == "x"


@pytest.mark.parametrize(
    "body",
    [
        "add.rz.f32 r, x, y;",
        "add.sat.s32 r, x, y;",
        "add.cc.u32 r, x, y;",
        "add.f32.f16 r, h, y;",
        "div.approx.f32 r, x, y;",
        "min.f32 r, x, y, y;",
        "cvt.rni.s32.f32 r, x;",
        "prmt.b32.f4e r, x, y, y;",
        "ld.mmio.relaxed.gpu.b32 r, [a];",
        "ld.shared::cluster.b32 r, [a];",
        "ld.v8.b16 {h, h, h, h, h, h, h, h}, [a];",
        "shfl.up.b32 r, x, 1, 0;",
        "fence.proxy.alias;",
        "mov.u32 r, %clock;",
        "mov.u32 r, 1 + 2 * 3;",
        "tex.1d.v4.s32.s32 {r0, r1, r2, r3}, [a, {x}];",
        ".reg .v2 .b32 v; mov.b32 r, v.x;",
        "proto: .callprototype _ (.param .b32 _); call a, (x), proto;",
        "trap;",
    ],
)
def test_what_is_not_modelled_spoils_only_its_function(body):
    assert read(body).unsupported.line == 5


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("add.u32 r, x y;", "not valid PTX from `y;`"),
        ("add.u32 r, x;", "takes 3 operands"),
        ("add.u32 r, x, r4;", "`r4` is not declared"),
        ("add.u32 r, x, h;", "needs a 32-bit register"),
        ("bra nowhere;", "`nowhere` is not declared"),
        ("L: L: ret;", "declared twice"),
        ("mov.b32 r, " + "9" * 5000 + ";", "at most 64 bits"),
        ("{" * 100_000, "limit of 64"),
        (".reg .b32 many<9999999999>;", "limit of 1,000,000"),
    ],
    ids=lambda each: each[:30],
)
def test_malformed_text(body, words):
    with pytest.raises(InputError, match=re.escape(words)) as caught:
        read(body)
    assert (caught.value.file, caught.value.line) == ("f.ptx", 5)


def test_damaged_text_never_gives_a_traceback():
    rng, tokens, refused = random.Random(0), re.findall(r"\s+|[%\w]+|.", CAS_LOOP), 0
    for _ in range(500):
        damaged = list(tokens)
        damaged[rng.randrange(len(tokens))] = rng.choice([*tokens, ""])
        try:
            ptx.read("".join(damaged), "f.ptx")
        except InputError as error:
            assert error.line
            refused += 1
    assert refused > 100


def lowered(text, sm):
    command = ["llc-22", "-mtriple=nvptx64-nvidia-cuda", f"-mcpu=sm_{sm}", "-mattr=+ptx87"]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def assert_all_read(text, count):
    functions = ptx.read(text, "f.ptx").functions.values()
    assert len(functions) == count
    assert [(each.name, problem) for each in functions if (problem := each.unsupported or each.invalid)] == []


@needs("llc-22")
@pytest.mark.parametrize("sm", [60, 70, 90])
def test_all_that_llc_emits_for_atomics(sm):
    integer = "xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat cmpxchg"
    floats = ["half", "bfloat", "float", "double", "<2 x half>", "<2 x bfloat>"]
    cases = [*product(integer.split(), ["i8", "i16", "i32", "i64"]), *product(["xchg"], floats[:4])]
    cases += product(["fadd", "fsub", "fmax", "fmin", "fmaximum", "fminimum", "fmuladd"], floats)
    rng, text = random.Random(sm), ""
    for index, (op, type) in enumerate(cases):
        pointer, value = f"ptr addrspace({rng.choice([0, 1, 3])}) %p", f"{type} %v"
        scope = rng.choice(["", 'syncscope("block")', 'syncscope("device")'])
        order = f"{scope} {rng.choice(['monotonic', 'acquire', 'release', 'acq_rel', 'seq_cst'])}"
        body = {
            "cmpxchg": f"%c = cmpxchg {pointer}, {type} 1, {value} {order} monotonic\n"
            f"%r = extractvalue {{{type}, i1}} %c, 0",
            "fmuladd": f"%r = call {type} @llvm.fmuladd({value}, {value}, {value})",
        }.get(op, f"%r = atomicrmw {op} {pointer}, {value} {order}")
        mode = rng.choice(["ieee", "preserve-sign"])
        text += (
            f'define {type} @f{index}({pointer}, {value}) "denormal-fp-math"="{mode}" {{\n{body}\nret {type} %r }}\n'
        )
    assert_all_read(lowered(text, sm), len(cases))


@needs_corpus
@needs("llc-22")
def test_the_corpus():
    for path in sorted((CORPUS / "nvptx").glob("*.ll")):
        text = path.read_text()
        assert_all_read(lowered(text, 90), len(re.findall(r"^define", text, re.MULTILINE)))


@needs("nvcc")
def test_what_nvcc_emits_for_warp_aggregation(tmp_path):
    (tmp_path / "warp.cu").write_text("""
        __global__ void increment(int *counter, int *out) {
            unsigned active = __activemask(), lane = threadIdx.x % 32;
            int leader = __ffs(active) - 1, base;
            if (lane == leader) base = atomicAdd(counter, __popc(active));
            out[threadIdx.x] = __shfl_sync(active, base, leader) + __popc(active & ((1u << lane) - 1));
        }
        __global__ void reduce(float *sum, const float *in) {
            float v = in[blockIdx.x * blockDim.x + threadIdx.x];
            for (int step = 16; step; step /= 2) v += __shfl_down_sync(~0u, v, step);
            if (threadIdx.x % 32 == 0) atomicAdd(sum, v);
        }
        __global__ void histogram(int *bins, const int *keys) {
            int key = keys[threadIdx.x];
            unsigned peers = __match_any_sync(__ballot_sync(~0u, key >= 0), key);
            atomicAdd(bins + key, __reduce_add_sync(peers, 1));
        }""")
    subprocess.run(["nvcc", "-arch=sm_80", "-ptx", "-lineinfo", "warp.cu"], cwd=tmp_path, check=True)
    assert_all_read((tmp_path / "warp.ptx").read_text(), 3)
