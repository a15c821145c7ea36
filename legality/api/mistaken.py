"""Advice for a file that is not LLVM IR, PTX, SPIR-V or AMDGPU assembly. It is used only after reading has failed."""

from pathlib import PurePath

_EMIT = "-O2 -S -emit-llvm"
_SOURCES = {
    **dict.fromkeys((".c", ".h"), ("C", f"clang {_EMIT}")),
    **dict.fromkeys((".cc", ".cpp", ".cxx", ".hpp"), ("C++", f"clang++ {_EMIT}")),
    **dict.fromkeys((".cu", ".cuh"), ("CUDA", f"clang++ {_EMIT} --offload-device-only --offload-arch=sm_70 -x cuda")),
    ".hip": ("HIP", f"hipcc {_EMIT} --offload-device-only --offload-arch=gfx1201"),
    ".cl": ("OpenCL", f"clang {_EMIT} --target=amdgcn-amd-amdhsa -mcpu=gfx1201 -nogpulib"),
}
_NOT_READ = "not LLVM IR, PTX, SPIR-V or AMDGPU assembly"


def advice(file: str, text: str) -> str | None:
    suffix = PurePath(file).suffix.lower()
    if suffix in _SOURCES:
        language, command = _SOURCES[suffix]
        return f"by its suffix this is {language} source, {_NOT_READ}: get IR with `{command} FILE -o FILE.ll`"
    if suffix == ".s" and text.strip() and ".version" not in text and ".amd" not in text:
        return f"by its suffix this is a CPU's assembly, {_NOT_READ}: compile with `-S -emit-llvm` to get IR"
    return None
