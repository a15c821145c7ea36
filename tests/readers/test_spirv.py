import random
import re
import subprocess

import pytest
from tools import CORPUS, needs, needs_corpus

from legality.arith.formats import BF16, F16, F32, F64, I32, I64
from legality.errors import InputError
from legality.program import Access, Constant, Denormals
from legality.readers import spirv
from legality.readers.spirv.memory import FLOAT_ATOMICS

EXTENSIONS = "+SPV_EXT_shader_atomic_float_add,+SPV_EXT_shader_atomic_float16_add,+SPV_EXT_shader_atomic_float_min_max"
BFLOAT_EXTENSIONS = "+SPV_KHR_bfloat16,+SPV_INTEL_16bit_atomics,+SPV_INTEL_bfloat16_arithmetic"
ENTRY = 'OpEntryPoint Kernel %f "f"'
MUL_ADD = "%m = OpFMul %t %x %x %s = OpFAdd %t %m %x"


def module(body, type="OpTypeFloat 32", features="", modes="", decorations="", declarations="", rest=""):
    """The body is on line 6."""
    return f"""OpCapability Addresses OpCapability Linkage OpCapability Kernel {features}
        %std = OpExtInstImport "OpenCL.std" OpMemoryModel Physical64 OpenCL {modes} {decorations}
        %void = OpTypeVoid %i = OpTypeInt 32 0 %t = {type} %tp = OpTypePointer CrossWorkgroup %t
        %0 = OpConstant %i 0 %1 = OpConstant %i 1 %2 = OpConstant %i 2 %ft = OpTypeFunction %void %tp %t {declarations}
        %f = OpFunction %void None %ft %p = OpFunctionParameter %tp %x = OpFunctionParameter %t %l = OpLabel
        {body}
        OpReturn OpFunctionEnd {rest}"""


def read(body, **parts):
    return spirv.read(module(body, **parts), "f.spvasm").functions["f"]


def find(function, op):
    assert function.unsupported is None
    return next(each for each in function.instructions() if each.op == op)


def pipe(data, *commands):
    for command in commands:
        data = subprocess.run(command.split(), input=data, capture_output=True, check=True).stdout
    return data


def llc(text):
    extensions = f"--spirv-ext={EXTENSIONS},{BFLOAT_EXTENSIONS}"
    return pipe(text.encode(), f"llc-22 -O0 -mtriple=spirv64-unknown-unknown {extensions}").decode()


def caller(name, mode=""):
    return {
        "modes": f'OpEntryPoint Kernel %{name} "{name}" ' + (mode and f"OpExecutionMode %{name} {mode} "),
        "rest": f"""%{name} = OpFunction %void None %ft
            %{name}p = OpFunctionParameter %tp %{name}x = OpFunctionParameter %t
            %{name}l = OpLabel %{name}c = OpFunctionCall %void %f %{name}p %{name}x OpReturn OpFunctionEnd """,
    }


def both(first, second):
    return {key: first[key] + second[key] for key in first}


CONTROLS = {"features": "OpCapability FloatControls2", "modes": f"{ENTRY} OpExecutionModeId %f FPFastMathDefault %t %1"}


@pytest.mark.parametrize(
    ("parts", "product", "sum"),
    [
        ({}, {"contract"}, {"contract"}),
        ({"modes": f"{ENTRY} OpExecutionMode %f ContractionOff"}, set(), set()),
        (caller("a", "ContractionOff"), set(), set()),
        (both(caller("a"), caller("b")), {"contract"}, {"contract"}),
        ({"decorations": "OpDecorate %m NoContraction"}, {"NoContraction"}, {"contract"}),
        ({"decorations": "OpDecorate %s FPFastMathMode NSZ|NotInf"}, {"contract"}, {"contract", "nsz", "ninf"}),
        (CONTROLS, {"nnan"}, {"nnan"}),
        (CONTROLS | {"decorations": "OpDecorate %s FPFastMathMode AllowContract"}, {"nnan", "contract"}, {"contract"}),
    ],
)
def test_contraction(parts, product, sum):
    function = read(MUL_ADD, **parts)
    assert (find(function, "fmul").flags, find(function, "fadd").flags) == (product, sum)


def test_entry_points_that_share_code_must_agree_on_contraction():
    assert (
        "different fast-math flags"
        in read(MUL_ADD, **both(caller("a", "ContractionOff"), caller("b"))).unsupported.cause
    )


def test_a_denormal_mode_bears_on_its_own_width():
    for width, denormals in ((32, Denormals("always", "always")), (64, Denormals())):
        assert find(read(MUL_ADD, **caller("a", f"DenormFlushToZero {width}")), "fadd").denormals == denormals


@pytest.mark.parametrize(
    ("body", "op", "variant", "access"),
    [
        ("%r = OpAtomicUMin %t %p %1 %0 %x", "atomicrmw", "umin", Access("monotonic", "device", "global", 8)),
        ("%r = OpAtomicIDecrement %t %p %2 %2", "atomicrmw", "sub", Access("acquire", "workgroup", "global", 8)),
        ("%r = OpAtomicLoad %t %p %0 %2", "load", "", Access("acquire", "system", "global", 8)),
        ("OpAtomicStore %p %0 %0 %x", "store", "", Access("monotonic", "system", "global", 8)),
        ("OpStore %p %x Volatile|Aligned 4", "store", "", Access(space="global", align=4, volatile=True)),
        ("OpControlBarrier %2 %1 %2", "fence", "", Access("acquire", "device-only-nothing")),
    ],
)
def test_accesses(body, op, variant, access):
    instruction = find(read(body, type="OpTypeInt 64 0"), op)
    assert (instruction.variant, instruction.access) == (variant, access)


def test_compare_exchange_names_the_new_value_first():
    body = "%r = OpAtomicCompareExchange %t %p %1 %2 %0 %x %nine"
    exchange = find(read(body, type="OpTypeInt 64 0", declarations="%nine = OpConstant %t 9"), "cmpxchg")
    assert (exchange.operands[1], exchange.operands[2].name) == (Constant(I64, (9,)), "x")
    assert (exchange.access.ordering, exchange.access.failure) == ("acquire", "monotonic")


def test_a_64_bit_atomic_needs_its_capability():
    body, type = "%r = OpAtomicIAdd %t %p %1 %0 %x", "OpTypeInt 64 0"
    assert "add `OpCapability Int64Atomics`" in read(body, type=type).invalid.cause
    assert read(body, type=type, features="OpCapability Int64Atomics").invalid is None


def test_either_zero_wins_a_minimum():
    assert find(read("%r = OpAtomicFMinEXT %t %p %1 %0 %x"), "atomicrmw").flags == {"either-zero"}
    assert find(read("%r = OpExtInst %t %std fmax %x %x"), "maxnum").flags == {"either-zero"}


def test_access_chains_follow_opencls_layout():
    declarations = """%c = OpTypeInt 8 0 %v = OpTypeVector %t 3 %a = OpTypeArray %v %2 %s = OpTypeStruct %c %a
        %sp = OpTypePointer CrossWorkgroup %s %g = OpVariable %sp CrossWorkgroup
        %e = OpSpecConstantOp %tp InBoundsPtrAccessChain %g %2 %1 %1 %2"""
    base, *terms = find(read("OpStore %e %x", declarations=declarations), "gep").operands
    assert base.name == "g"
    assert sum(a.elements[0] * b.elements[0] for a, b in zip(terms[::2], terms[1::2])) == 2 * 48 + 16 + 16 + 8


def test_loops_and_composites():
    body = """OpBranch %loop %loop = OpLabel %n = OpPhi %i %0 %l %next %loop %next = OpIAdd %i %n %1
        %more = OpULessThan %bool %next %2 OpBranchConditional %more %loop %done %done = OpLabel
        %pair = OpCompositeConstruct %v %x %x %all = OpCompositeConstruct %s %pair %n
        %r = OpCompositeExtract %i %all 1"""
    function = read(body, declarations="%bool = OpTypeBool %v = OpTypeVector %t 2 %s = OpTypeStruct %v %i")
    assert (find(function, "phi").labels, find(function, "icmp").variant) == (("l", "loop"), "ult")
    assert find(function, "extractvalue").operands[1] == Constant(I32, (2,))


@needs("spirv-as", "spirv-dis")
@pytest.mark.parametrize("format", [F16, F32, F64], ids=str)
def test_float_constants_read_as_spirv_dis_prints_them(format):
    rng = random.Random(0)
    patterns = [0, 1, format.sign, format.infinity, format.infinity + 1, format.nan | format.sign]
    patterns += [rng.getrandbits(format.bits) for _ in range(100)]
    words = [f"!{each % 2**32}" + f" !{each >> 32}" * (format.bits == 64) for each in patterns]
    constants = " ".join(f"%c{index} = OpConstant %t {each}" for index, each in enumerate(words))
    body = " ".join(f"OpStore %p %c{index}" for index in range(len(words)))
    text = module(body, f"OpTypeFloat {format.bits}", modes=ENTRY, declarations=constants)
    function = spirv.read(pipe(text.encode(), "spirv-as - -o -", "spirv-dis").decode(), "f").functions["f"]
    assert [each.operands[1].elements[0] for each in function.instructions() if each.op == "store"] == patterns


@needs("spirv-as", "spirv-val")
@pytest.mark.parametrize("format", [F16, F32, F64], ids=str)
@pytest.mark.parametrize("opcode", ["FAdd", "FMin", "FMax"])
def test_float_atomics_need_what_spirv_val_asks_for(opcode, format):
    capability, extension = FLOAT_ATOMICS[opcode.lower(), format]
    lines = [f"OpCapability {capability}", f'OpExtension "{extension}"']
    for missing in [None, *lines]:
        features = "OpCapability Float16 OpCapability Float64 " + " ".join(line for line in lines if line != missing)
        text = module(f"%r = OpAtomic{opcode}EXT %t %p %1 %0 %x", f"OpTypeFloat {format.bits}", features)
        run = subprocess.run(["spirv-val"], input=pipe(text.encode(), "spirv-as - -o -"), capture_output=True)
        invalid = spirv.read(text, "f").functions["f"].invalid
        assert bool(invalid) == bool(run.returncode) == bool(missing), (missing, run.stderr)
        assert not missing or (invalid.line == 6 and f"add `{missing}`" in invalid.cause)


@needs("llvm-as-15", "llvm-spirv-15", "spirv-dis")
@pytest.mark.parametrize(("mad", "ops"), [("true", ["mad"]), ("false", ["fmul", "fadd"])])
@pytest.mark.parametrize(("type", "format"), [("half", F16), ("float", F32), ("double", F64)])
def test_the_translators_kernel_is_the_function_that_its_wrapper_calls(type, format, mad, ops):
    text = f"""target triple = "spir64-unknown-unknown"
        declare {type} @llvm.fmuladd.{format}({type}, {type}, {type})
        define spir_kernel void @k({type} addrspace(1)* %p, {type} %a) {{
          %r = call {type} @llvm.fmuladd.{format}({type} %a, {type} %a, {type} 1.0)
          store {type} %r, {type} addrspace(1)* %p
          ret void }}"""
    binary = pipe(text.encode(), "llvm-as-15", f"llvm-spirv-15 --spirv-replace-fmuladd-with-ocl-mad={mad} -o -")
    for ids in ("", "--raw-id"):
        (kernel,) = spirv.read(pipe(binary, f"spirv-dis {ids}").decode(), "k").functions.values()
        assert (kernel.name, kernel.kind, kernel.parameters[1].uniform) == ("k", "kernel", True)
        assert [each.op for each in kernel.instructions()] == [*ops, "store", "ret"]
        assert find(kernel, ops[-1]).operands[-1] == Constant(format, (format.round(1),))


@needs("llc-22")
@pytest.mark.parametrize(("type", "format"), [("half", F16), ("bfloat", BF16), ("float", F32), ("double", F64)])
def test_llcs_own_text(type, format):
    text = f"""define spir_func {type} @f(ptr addrspace(1) %p, {type} %a) {{
          %m = call {type} @llvm.fmuladd({type} %a, {type} -1.5, {type} 0x7FF0000000000000)
          %r = atomicrmw fadd ptr addrspace(1) %p, {type} %m syncscope("workgroup") release
          ret {type} %r }}"""
    function = spirv.read(llc(text), "f").functions["f"]
    assert function.invalid is None
    assert [each.elements[0] for each in find(function, "fma").operands[1:]] == [format.round(-1.5), format.infinity]
    assert find(function, "atomicrmw").access == Access("release", "workgroup", "global", format.bits // 8)


@needs_corpus
@needs("llc-22")
def test_the_scalar_files_of_the_corpus():
    for path in sorted(set((CORPUS / "spirv").glob("*.ll")) - set((CORPUS / "spirv").glob("*vector*"))):
        text = path.read_text()
        functions = spirv.read(llc(text), path.name).functions
        assert list(functions) == re.findall(r"^define.*?@(\w+)", text, re.MULTILINE)
        assert [problem for each in functions.values() if (problem := each.unsupported or each.invalid)] == []


@pytest.mark.parametrize(
    ("body", "parts", "line"),
    [
        ("%r = OpFDiv %t %x %x", {}, 6),
        ("%r = OpExtInst %t %std native_sin %x", {}, 6),
        ("%r = OpLoad %t %p NonPrivatePointer", {}, 6),
        ("%r = OpConvertFToS %i %x", {"decorations": "OpDecorate %r SaturatedConversion"}, 6),
        ("%r = OpConvertSToF %t %1", {"decorations": "OpDecorate %r FPRoundingMode RTZ"}, 6),
        ("%r = OpAtomicExchange %t %p %n %0 %x", {"declarations": "%n = OpSpecConstant %i 1"}, 6),
        ("OpStore %p %n", {"declarations": "%n = OpSpecConstant %t 1"}, 4),
        (MUL_ADD, {"modes": f"{ENTRY} OpExecutionMode %f RoundingModeRTZ 32"}, 6),
        (MUL_ADD, {"modes": f"{ENTRY} OpExecutionMode %f FloatingPointModeALTINTEL 32"}, 2),
        (MUL_ADD, both(caller("a", "DenormFlushToZero 32"), caller("b")), 6),
    ],
)
def test_what_is_not_modelled(body, parts, line):
    assert read(body, **parts).unsupported.line == line


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("%r = OpFAdd %t %x", "takes 2 operands"),
        ("%r = OpFAdd %t %x %1", "`%1` has type i32, not f32"),
        ("%r = OpFAdd %t %x %y", "`%y` is not defined"),
        ("%r = OpFAdd %t %x %r", "does not dominate"),
        ("%x = OpFNegate %t %x", "defined twice"),
        ("OpFNegate %t %x", "needs a result id"),
        ("%r = fadd %x, %x", "is not SPIR-V assembly"),
        ("OpReturnValue %x", "returns void"),
    ],
)
def test_malformed_text(body, words):
    with pytest.raises(InputError, match=re.escape(words)) as caught:
        read(body)
    assert (caught.value.file, caught.value.line) == ("f.spvasm", 6)


def test_types_nest_only_so_far():
    nested = "%s0 = OpTypeStruct %t " + " ".join(f"%s{n + 1} = OpTypeStruct %s{n} %s{n}" for n in range(1000))
    with pytest.raises(InputError, match="limit of 32"):
        read("", declarations=nested)


def test_a_file_reads_the_same_however_it_was_saved():
    text = module(f"OpLine %file 1 1 {MUL_ADD}", decorations='%file = OpString "é;\\"\n.cl"')
    saved = "\ufeff; é\n" + text.replace("\n", "\r\n").replace(" ", "\t")
    assert spirv.read(saved, "f").functions["f"].blocks == read(MUL_ADD).blocks


def test_damaged_text_never_gives_a_traceback():
    body = f"{MUL_ADD} %e = OpPtrAccessChain %tp %p %1 %r = OpAtomicFAddEXT %t %e %1 %0 %s OpStore %p %r Aligned 4"
    rng, words, refused = random.Random(0), module(body, **caller("a", "DenormFlushToZero 32")).split(), 0
    for _ in range(2000):
        damaged = list(words)
        damaged[rng.randrange(len(words))] = rng.choice([*words, ""])
        try:
            spirv.read(" ".join(damaged), "f.spvasm")
        except InputError as error:
            assert error.file == "f.spvasm"
            refused += 1
    assert refused > 500
