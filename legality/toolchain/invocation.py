"""One run of opt or llc on a module's text."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, get_args

from legality.errors import InputError
from legality.toolchain import logs
from legality.toolchain.implied import spelled_out
from legality.toolchain.tools import TIMEOUT_SECONDS, MissingTool, Tool, find

Lowering = Literal["ptx", "spirv", "isel", "amdgcn"]
"""`isel` stops llc after its IR passes."""

_TRIPLE = re.compile(r'^[ \t]*target\s+triple\s*=\s*"([^"]*)"', re.MULTILINE)
_PLAIN_NAME, _MOST_NAMES = re.compile(r"[A-Za-z_][\w.$]{0,999}", re.ASCII), 100
_LOWERINGS = {
    "amdgcn": ("amdgcn", "amdgcn-amd-amdhsa"),
    "ptx": ("nvptx", "nvptx64-nvidia-cuda"),
    "spirv": ("spirv", "spirv64-unknown-unknown"),
}
"""For each language, the prefix of its triples and the default triple."""
SELECTORS = {"amdgcn": "amdgpu-isel", "nvptx6": "nvptx-isel"}
"""By the first six letters of the triple."""
_PROCESSOR_TRIPLES = {"gfx": "amdgcn-amd-amdhsa", "sm_": "nvptx64-nvidia-cuda"}
_BFLOAT = "+SPV_KHR_bfloat16,+SPV_INTEL_16bit_atomics,+SPV_INTEL_bfloat16_arithmetic"
_ATOMIC_FLOATS = (
    "+SPV_EXT_shader_atomic_float_add,+SPV_EXT_shader_atomic_float_min_max,+SPV_EXT_shader_atomic_float16_add"
)


@dataclass(frozen=True)
class Output:
    text: str
    tool: Tool
    command: tuple[str, ...]
    """The command that was run. It reads the module from standard input."""
    dumps: tuple[logs.Dump, ...] = ()


@dataclass(frozen=True)
class Invocation:
    """A run of llc if `lower` is set, and else of opt."""

    passes: str | None = None
    lower: Lowering | None = None
    mcpu: str | None = None
    mattr: str | None = None
    mtriple: str | None = None
    tool: str | None = None
    """The path of opt or llc, if not the newest on PATH."""
    args: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.lower not in (None, *get_args(Lowering)):
            raise InputError(f"cannot lower to `{self.lower}`: choose amdgcn, ptx, spirv or isel")
        if self.lower and self.passes:
            raise InputError("give --passes or --lower, not both")

    def triple(self, text: str) -> str:
        """The triple that the tool will use for this module. Empty if there is none."""
        own = _TRIPLE.search(text)
        triple = self.mtriple or (own[1] if own else "")
        if not self.lower or self.lower == "isel":
            # With no triple, opt would ignore the processor and skip the target's passes.
            return triple or _PROCESSOR_TRIPLES.get((self.mcpu or "")[:3], "")
        start, usual = _LOWERINGS[self.lower]
        if self.lower == "spirv":
            triple = re.sub(r"^spir(?=-|$)", "spirv32", re.sub(r"^spir64", "spirv64", triple))
        if triple and not triple.startswith(start):
            raise InputError(f"`{triple}` does not lower to {self.lower}: drop it, or pass --mtriple {usual}")
        return triple or usual

    def source(self, text: str) -> str:
        """The module as the tool understands it under these flags."""
        return spelled_out(text, self.args, is_llc=bool(self.lower))

    @property
    def is_long(self) -> bool:
        """Whether it runs so many passes that their sum can seldom be decided at once."""
        return self.lower == "isel" or bool(re.search(r"(default|lto|link)<O", self.passes or ""))

    def run(self, text: str, timeout: float = TIMEOUT_SECONDS, *, dumps_of: Collection[str] = ()) -> Output:
        """With the module after each pass over one of the functions `dumps_of`."""
        tool = find("llc" if self.lower else "opt", self.tool)
        if self.lower == "spirv" and re.match(r"1\d\.", tool.version):
            raise MissingTool(f"{tool} is too old to lower to SPIR-V: that takes LLVM 20 or later")
        own, triple = _TRIPLE.search(text), self.triple(text)
        options = {
            "passes": self.passes,
            "mtriple": None if own and own[1] == triple else triple,
            "mcpu": self.mcpu,
            "mattr": self.mattr,
        }
        if self.lower == "isel":
            if triple[:6] not in SELECTORS:
                raise InputError("--lower isel is for AMDGPU and NVPTX: name a processor with --mcpu, or a triple")
            options["stop-before"] = SELECTORS[triple[:6]]
        # Prefer binary output, as llc's text drops NaN payloads. But a spirv-dis from before 2025 cannot read bfloat.
        is_binary = self.lower == "spirv" and not re.search(r"\bbfloat\b", text)
        if self.lower == "spirv":
            options["filetype"] = "obj" if is_binary else None
            if not any("spirv-ext" in argument for argument in self.args):
                options["spirv-ext"] = _ATOMIC_FLOATS if is_binary else f"{_ATOMIC_FLOATS},{_BFLOAT}"
        args = [f"-{name}={value}" for name, value in options.items() if value]
        args = [*(() if self.lower else ("-S",)), *args, *self.args, "-o", "-"]
        printing = [*(logs.PRINT_ALL if self.lower else logs.PRINT_CHANGED)] if dumps_of else []
        are_few = 0 < len(dumps_of) <= min(_MOST_NAMES, text.count("\ndefine ") // 4)
        if is_filtered := bool(self.lower) and are_few and all(map(_PLAIN_NAME.fullmatch, dumps_of)):
            printing.append(f"-filter-print-funcs={','.join(sorted(dumps_of))}")  # Else the log is quadratic.
        output, log = tool.run_with_log(
            [*args, *printing], text.removeprefix("\ufeff").encode(errors="replace"), timeout
        )
        if is_binary:
            output = disassemble(output, timeout)
        made = logs.without_machine_code(output.decode(errors="replace"))
        return Output(
            made, tool, (tool.path, *args), tuple(logs.dumps(log, is_filtered=is_filtered)) if dumps_of else ()
        )


def disassemble(binary: bytes, timeout: float = TIMEOUT_SECONDS) -> bytes:
    return find("spirv-dis").run(["--no-color", "-"], binary, timeout)
