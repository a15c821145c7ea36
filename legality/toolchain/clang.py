"""Compiles a HIP, CUDA or OpenCL source with the user's clang, and keeps the module after each pass."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import PurePath

from legality.errors import InputError
from legality.toolchain import logs
from legality.toolchain.invocation import SELECTORS, Output
from legality.toolchain.tools import Rejection, Tool, find

SUFFIXES = (".hip", ".cu", ".cl")
_WITHOUT_THE_SDK = ("-nogpulib", "-nogpuinc")
_NO_SDK = re.compile(r"cannot find (ROCm|HIP|CUDA|libdevice)")


def is_source(path: object) -> bool:
    return PurePath(str(path)).suffix in SUFFIXES and "\n" not in str(path)


def compile(path: str, flags: Sequence[str], mcpu: str | None, clang: str | None, timeout: float) -> Output:
    """From the front end's IR to machine code on AMDGPU, and to PTX on NVPTX."""
    tool = find("clang", clang)
    args = [*for_the_device(path, flags, mcpu), *flags, "-S", "-o", "-", f"./{path}" if path[0] == "-" else path]
    args, ir, log = run(tool, args, timeout, "-emit-llvm", *_to_llvm(logs.PRINT_CHANGED))
    triple = re.search(r'^target triple = "(.*)"', ir.decode(errors="replace"), re.MULTILINE)
    if not triple or triple[1][:6] not in SELECTORS:
        raise InputError("these flags compile it for neither AMDGPU nor NVPTX: name one with --offload-arch", path)
    lowering = ["-x", "ir", f"--target={triple[1]}", "-nogpulib", "-w", "-Xclang", "-disable-llvm-passes"]
    lowering += [*_for_the_back_end(path, flags, ir), *_to_llvm(logs.PRINT_ALL), "-S", "-o", "-", "-"]
    output, later = tool.run_with_log(lowering, ir, timeout)
    dumps = (*logs.dumps(log), *logs.dumps(later))
    return Output(output.decode(errors="replace"), tool, (tool.path, *args), dumps)


def run(tool: Tool, args: list[str], timeout: float, *printing: str) -> tuple[list[str], bytes, str]:
    """Where ROCm or CUDA is not installed, a source that does not need it still compiles."""
    try:
        return args, *tool.run_with_log([*args, *printing], b"", timeout)
    except Rejection as error:
        if not _NO_SDK.search(error.cause):
            raise
    args = [*_WITHOUT_THE_SDK, *args]
    return args, *tool.run_with_log([*args, *printing], b"", timeout)


def for_the_device(path: str, flags: Sequence[str], mcpu: str | None) -> list[str]:
    if not path.endswith(".cl"):
        return ["--offload-device-only", *[f"--offload-arch={mcpu}"] * bool(mcpu)]
    if any(flag.startswith(("-target", "--target")) for flag in flags):
        return []
    if (mcpu or "").startswith("sm_"):
        return ["--target=nvptx64-nvidia-cuda", f"-march={mcpu}"]
    return ["--target=amdgcn-amd-amdhsa", *[f"-mcpu={mcpu}"] * bool(mcpu)]


def _for_the_back_end(path: str, flags: Sequence[str], ir: bytes) -> list[str]:
    """What the IR does not record itself."""
    usual = "-O2" if path.endswith(".cl") else "-O3"
    kept = [usual, *(flag for flag in flags if re.fullmatch(r"-O\w*|-ffp-contract=\S+", flag))]
    if processor := re.search(rb'"target-cpu"="(\w+)"', ir):
        kept.append(f"-m{'arch' if processor[1].startswith(b'sm_') else 'cpu'}={processor[1].decode()}")
    if version := re.search(rb'"target-features"="[^"]*(\+ptx\d+)', ir):
        kept += ["-Xclang", "-target-feature", "-Xclang", version[1].decode()]
    return kept + _to_llvm([value for flag, value in pairwise(flags) if flag == "-mllvm"])


def _to_llvm(flags: Sequence[str]) -> list[str]:
    return [word for flag in flags for word in ("-mllvm", flag)]
