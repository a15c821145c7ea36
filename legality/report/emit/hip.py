"""A HIP program. For a pass it holds the source, which the compiler under test rewrites; else it holds the target."""

import re

from legality.arith.formats import BF16, F16, F32, F64, Float, Int
from legality.errors import InputError
from legality.program import VOID, Constant, Instruction, Type, Vector, size_of
from legality.report.emit import cxx, program
from legality.report.emit.launch import CannotShow, Launch
from legality.report.findings import Findings
from legality.report.words import printable

_PRELUDE = f"""\
#define DEVICE [[maybe_unused]] static inline __attribute__((device, always_inline))
#define KERNEL __attribute__((global))
#define ITEM_ID __builtin_amdgcn_workitem_id_x()
#define GROUP_ID __builtin_amdgcn_workgroup_id_x()
#define AT(type, address) ((type __attribute__((address_space(1))) *)(address))
#define POPCOUNT __builtin_popcountll
#define FENCE __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "")
#pragma clang fp contract(off)
{cxx.PRELUDE}
DEVICE float f16(u64 x) {{ return as<_Float16>((unsigned short)x); }}
DEVICE float bf16(u64 x) {{ return f32(x << 16); }}
DEVICE u64 of_f16(float x) {{ return as<unsigned short>((_Float16)x); }}
DEVICE u64 of_bf16(float x) {{ return as<unsigned short>((__bf16)x); }}
template <class T> DEVICE T mul(T a, T b) {{ return a * b; }}
template <class T> DEVICE T fused(T a, T b, T c) {{ return __builtin_elementwise_fma(a, b, c); }}
template <class T> DEVICE T least(T a, T b) {{ return __builtin_elementwise_min(a, b); }}
template <class T> DEVICE T most(T a, T b) {{ return __builtin_elementwise_max(a, b); }}
template <class T> DEVICE u64 cas(u64 p, u64 expected, u64 wanted) {{
  T found = expected;
  __atomic_compare_exchange_n(AT(T, p), &found, (T)wanted, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return found;
}}"""

_HAS_HIP = "#if __has_include(<hip/hip_runtime.h>)  // The kernels compile without it."
_FLOATS: dict[Type, str] = {F16: "_Float16", BF16: "__bf16", F32: "float", F64: "double"}
_SIGNED = {8: "signed char", 16: "short", 32: "int", 64: "long long"}
_FETCHES = {"add", "sub", "and", "or", "xor", "nand", "min", "max", "umin", "umax", "fadd", "fsub", "fmin", "fmax"}
_SCOPES = {"thread": "SINGLE", "wave": "WVFRNT", "workgroup": "WRKGRP", "device": "DEVICE"}


def _native(each: Instruction, type: Type) -> str:
    if type in _FLOATS or (isinstance(type, Int) and type.bits in cxx.UNSIGNED):
        return cxx.UNSIGNED[type.bits] if isinstance(type, Int) else _FLOATS[type]
    raise cxx.refusal(each)


def _from_bits(each: Instruction, type: Type, bits: str) -> str:
    if isinstance(type, Float):
        return f"as<{_FLOATS[type]}>(({cxx.UNSIGNED[type.bits]}){bits})"
    return f"({_native(each, type)}){bits}"


def _to_bits(each: Instruction, value: str) -> str:
    if isinstance(each.type, Float):
        return f"as<{cxx.UNSIGNED[each.type.bits]}>({value})"
    return value if each.type == VOID else f"({_native(each, each.type)}){value}"


def _rmw(each: Instruction, values: list[str]) -> str:
    assert each.access
    op, scope = each.variant, _SCOPES.get(each.access.scope.removesuffix("-one-as"), "SYSTEM")

    def builtin(name: str, type: str, operand: str) -> str:
        return f"__scoped_atomic_{name}(AT({type}, {values[0]}), {operand}, __ATOMIC_RELAXED, __MEMORY_SCOPE_{scope})"

    if op == "xchg":  # It only moves bits, so an integer of the same size stands for any type.
        word = cxx.UNSIGNED[size_of(each.type)]
        return builtin("exchange_n", word, f"({word}){values[1]}")
    if op not in _FETCHES or isinstance(each.type, Vector):
        what = "on a vector" if op in _FETCHES else op
        raise CannotShow(f"line {each.line} has an atomicrmw {what}, which is not translated to HIP")
    type = _SIGNED[size_of(each.type)] if op in ("min", "max") else _native(each, each.type)
    return _to_bits(each, builtin(f"fetch_{op.lstrip('fu')}", type, _from_bits(each, each.type, values[1])))


class _Intrinsics:
    """Each is declared under its LLVM name, as clang has no builtin for several."""

    def __init__(self) -> None:
        self.declarations: dict[str, str] = {}

    def call(self, each: Instruction, values: list[str]) -> str:
        if not re.fullmatch(r"amdgcn[.\w]+", each.op, re.ASCII):
            raise cxx.refusal(each)
        returns = "void" if each.type == VOID else _native(each, each.type)
        parameters = ", ".join(_native(each, operand.type) for operand in each.operands)
        # An overloaded intrinsic may be written with no suffix, but a declaration needs one.
        is_bare = re.search(r"\.(ballot|read(first)?lane|writelane|dpp|inactive|wwm|permlane(x?16|64))$", each.op)
        op = f"{each.op}.{each.type}" if is_bare else each.op
        name = op.replace(".", "_")
        self.declarations[name] = f'__attribute__((device)) {returns} {name}({parameters}) __asm("llvm.{op}");'
        arguments = (
            value if isinstance(x, Constant) and isinstance(x.type, Int) else _from_bits(each, x.type, value)
            for x, value in zip(each.operands, values)
        )
        return _to_bits(each, f"{name}({', '.join(arguments)})")


def _head(findings: Findings) -> str:
    report, pair = findings.report, findings.of_values[0].pair
    processor = pair.source.machine.processor or pair.target.machine.processor
    flags = [f"--offload-arch={processor if re.fullmatch(r'gfx[0-9a-z-]+', processor) else 'native'}"]
    flags += ["-mwavefrontsize64"] * (findings.of_values[0].counterexample.scenario.wave_size == 64)
    if pair.target.language == "amdgcn":
        about = ["This is the source. Build it with the compiler that made the machine code."]
        flags += [f"-mllvm {x}" for x in report.command if re.fullmatch(r"-(amdgpu-|global-isel)[-=\w]*", x, re.ASCII)]
    elif report.tool and pair.source.machine.family == "amdgpu":
        what = "This is the source. Build it with a compiler that runs these passes, to make the rewrite:"
        passes = next((word for word in report.command if word.startswith("-passes=")), f"those of {report.tool.name}")
        about = [what, f"  `{printable(passes)}`"]
        flags += ["-mllvm -amdgpu-atomic-optimizer-strategy=DPP"] * ("strategy=dpp" in passes)
    else:
        about = ["This is the target, which the compiler must not rewrite again."]
        flags += ["-mllvm -amdgpu-atomic-optimizer-strategy=None"]
    purpose = "Runs a counterexample, and exits with 1 if no serial order of the source gives what the GPU did."
    return "\n".join(f"// {x}" for x in (purpose, *about, f"  hipcc -O2 {' '.join(flags)} THIS_FILE.hip && ./a.out"))


def write(findings: Findings) -> str:
    families = {function.machine.family for finding in findings.of_values for function in finding.pair}
    if "spirv" in families:
        raise InputError("a HIP program cannot show a finding in SPIR-V: use --emit json or --emit markdown")
    if "nvptx" in families:
        raise InputError("a HIP program cannot show a finding on NVPTX: use --emit cuda")
    intrinsics = _Intrinsics()

    def kernel(launch: Launch, name: str) -> program.Kernel:
        source, target = launch.finding.pair
        if launch.scenario.wave_size == 64 and findings.of_values[0].counterexample.scenario.wave_size != 64:
            raise CannotShow("it needs another wave size than the first")
        is_rebuilt = target.language == "amdgcn" or (findings.report.tool and "amdgpu" in families)
        function = source if is_rebuilt else target
        return program.kernel_around(function, launch, name, cxx.Dialect(_rmw, intrinsics.call))

    device, host = program.parts(findings, "HIP", kernel)
    headers = f"{_HAS_HIP}\n#include <hip/hip_runtime.h>\n{program.HEADERS}\n#define API(name) hip##name\n#endif"
    prelude = "\n".join([_PRELUDE, *intrinsics.declarations.values()])
    return "\n\n".join([f"{_head(findings)}\n{headers}", prelude, device, f"#ifdef API\n{host}\n#endif"]) + "\n"
