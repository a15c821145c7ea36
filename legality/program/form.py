"""Functions, blocks and instructions. Fields that do not bear on meaning are left out of comparisons."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from legality.program.types import VOID, Pointer, Space, Type


@dataclass(frozen=True)
class Local:
    """A parameter, or the result of an instruction."""

    name: str
    type: Type


@dataclass(frozen=True)
class Constant:
    type: Type
    elements: tuple[int | Literal["poison", "undef"], ...]
    """One unsigned bit pattern for each of `scalars(type)`."""


Linkage = Literal["internal", "exported", "imported", "replaceable"]
Piece = tuple[int, int, int | Literal["undef"] | None]
"""A part of an initializer: its offset in bytes, its size in bits and its value, or None if that is not a number."""


@dataclass(frozen=True)
class Storage:
    """What a module allocates for a global, in terms that all languages share."""

    linkage: Linkage = "imported"
    size: int = 0
    initializer: tuple[Piece, ...] = ()
    """Bytes that no piece covers are zero."""


@dataclass(frozen=True)
class Global:
    """The address of a module-level variable."""

    name: str
    type: Pointer
    align: int = field(default=1, compare=False)
    constant: bool = False
    """Its contents are fixed by an initializer."""
    read_only: bool = field(default=False, compare=False)
    """Nothing may write to it, whether or not this module gives its contents."""
    size: int | None = field(default=None, compare=False)
    """In bytes, where this module decides it."""
    value: Constant | None = field(default=None, compare=False)
    """What it holds, if it is one constant number."""
    definition: str = field(default="", compare=False)
    """Within one language, equal for two globals only if their size, linkage and initializer are."""
    is_placed: bool = field(default=False, compare=False)
    """A section, its metadata or another module's copy may decide where it lies."""
    is_mergeable: bool = field(default=False, compare=False)
    """It may share its address with a constant of the same contents."""
    is_dynamic: bool = field(default=False, compare=False)
    """It is declared with no bytes, so in shared memory the launch gives its size."""
    address: int | None = field(default=None, compare=False)
    """The least that its `!absolute_symbol` allows."""
    storage: Storage = field(default=Storage(), compare=False, repr=False)


Operand = Local | Global | Constant

Flush = Literal["never", "always", "maybe", "dynamic", "in-global"]
"""When a subnormal becomes zero: `maybe` is a free choice, `dynamic` follows a mode set at run time, and
`in-global` is always for an access that lands in global memory and never elsewhere."""


@dataclass(frozen=True)
class Denormals:
    input: Flush = "never"
    output: Flush = "never"
    positive_input: bool = False
    """A flushed input is +0.0, not the zero of its own sign."""
    positive_output: bool = False


Ordering = Literal["plain", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"]


@dataclass(frozen=True)
class Access:
    """How a memory instruction or a fence synchronises."""

    ordering: Ordering = "plain"
    scope: str = "system"
    """`thread`, `wave`, `workgroup`, `cluster`, `device` or `system`, each also with `-one-as` or `-only-SPACE`;
    else the raw name."""
    space: Space = "generic"
    align: int = 1
    volatile: bool = False
    failure: Ordering = "plain"
    """The ordering of a `cmpxchg` that fails."""


@dataclass(frozen=True)
class Instruction:
    op: str
    result: str | None = None
    type: Type = VOID
    operands: tuple[Operand, ...] = ()
    variant: str = ""
    """The RMW operation, the comparison predicate or the callee."""
    labels: tuple[str, ...] = ()
    """A terminator's successors, or the block that each operand of a phi comes from."""
    flags: frozenset[str] = frozenset()
    access: Access | None = None
    denormals: Denormals = Denormals()
    metadata: frozenset[str] = field(default=frozenset(), compare=False)
    """The names of the attached metadata, without the `!`."""
    line: int = field(default=0, compare=False)
    text: str = field(default="", compare=False)


def has_undef(instruction: Instruction) -> bool:
    return any(isinstance(each, Constant) and "undef" in each.elements for each in instruction.operands)


@dataclass(frozen=True)
class Block:
    label: str
    instructions: tuple[Instruction, ...]
    """Phis first, and one terminator last."""


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type
    uniform: bool = False
    align: int = 1
    extension: Literal["zero", "sign"] | None = None
    byref: tuple[int, int] | None = None
    """The size and the alignment of the value that it points to."""


@dataclass(frozen=True)
class Machine:
    family: Literal["amdgpu", "nvptx", "spirv", "other"] = "other"
    triple: str = ""
    processor: str = ""
    features: str = ""
    wave_size: int | None = None
    """None where the text does not say."""
    is_big_endian: bool = False

    @property
    def is_cpu(self) -> bool:
        return self.family == "other" and bool(self.triple) and not self.triple.startswith("r600")

    def agrees_with(self, other: "Machine") -> bool:
        """On all that both of them state."""
        ours, theirs = ((x.wave_size, x.processor, x.is_cpu and x.triple.partition("-")[0]) for x in (self, other))
        return all(a == b for a, b in zip(ours, theirs) if a and b)


@dataclass(frozen=True)
class Problem:
    cause: str
    line: int
    later: tuple["Problem", ...] = ()
    """Others of the same function, each with another cause."""


BUFFER_RMWS = {name: name for name in ("add", "sub", "and", "or", "xor", "umin", "umax", "fadd", "fmin", "fmax")} | {
    "swap": "xchg",
    "smin": "min",
    "smax": "max",
    "inc": "uinc_wrap",
    "dec": "udec_wrap",
}
"""The operation of each of AMDGPU's buffer atomics."""
BUFFER_SCOPE = "of scope "
"""With a scope, the flag of a buffer intrinsic."""
CONDITIONAL = "store-conditional"
"""The flag of a weak `cmpxchg` that makes no access where it fails, and fails after any write since its load."""
LOOSE_ASSEMBLY = "\0loose assembly"
"""The attribute of a function with inline assembly that meets other lanes, and is not `convergent`."""
MMIO = "setting:.mmio"
"""The flag of an access in PTX that is always performed, and never combined or cached."""
REPLACEABLE = "setting:replaceable"
"""The flag of a call whose callee a linker may replace."""
MERGEABLE = "\0mergeable"
"""The attribute of a function that a linker may replace, but only with one of the same meaning."""
MAY_ALIAS = "may-alias"
"""The attribute of a function whose pointer arguments may overlap each other, and globals."""
IN_PTX = "in-ptx"
"""The flag of an access in inline PTX."""
ASSUMES = "\0assumes "
"""Starts an attribute with what the reading of a function takes for granted. The scope prints the rest."""

SMALL_GRID = f"{ASSUMES}a launch has fewer than 65,536 work-groups along y and along z"
"""gfx12 has 16 bits for each of those ids."""

WHOLE_WAVE = "whole-wave"
"""The flag of an instruction that runs in every lane, active or not."""

SLEEP = "ptx.sleep"
SLEEPS = (SLEEP, "amdgcn.s.sleep")
"""These do nothing, but LLVM keeps a `mustprogress` loop that holds one."""

WAVE_BARRIER = "amdgcn.wave.barrier"

FRAGMENT = "ptx.fragment"
"""From the rows' addresses, a matrix's number and how many there are: the address of a lane's word in an `ldmatrix`,
or with the variant `store` in an `stmatrix`."""

FOR_LDS = "for-lds"
"""The flag of a release fence that serves only an access to LDS, which cannot overtake those that are pending there."""

SCALAR_LOAD = "a scalar load's memory does not change"
"""What a load promises that goes through the scalar cache, which nothing keeps coherent."""

ONLY_TOTAL, PENDING = "only-total", "pending "
"""Flags of a fence of machine code: it is `seq_cst` but neither acquires nor releases; and with a line, it does not
acquire through the access there."""


@dataclass(frozen=True)
class Function:
    name: str
    parameters: tuple[Parameter, ...]
    returns: Type
    blocks: tuple[Block, ...]
    """The entry block first."""
    kind: Literal["function", "kernel", "pixel-shader"] = "function"
    machine: Machine = Machine()
    language: Literal["llvm", "ptx", "spirv", "amdgcn"] = "llvm"
    attributes: frozenset[str] = frozenset()
    """The names of its attributes, except those set to "false"; and each `promise:TEXT` and `setting:TEXT`."""
    file: str = ""
    line: int = 0
    unsupported: Problem | None = None
    """The first construct that the reader could not put in this form. The other fields are then not to be trusted."""
    invalid: Problem | None = None
    """A rule of its language that the function breaks, and how to fix that."""
    fingerprint: str = ""
    """Equal for two functions only if they are the same code, whatever they name their values. Empty if unknown."""
    result_extension: Literal["zero", "sign"] | None = None
    symbol: str = ""
    """Its name in its file, where a report calls it something else."""
    modes: tuple[Denormals, Denormals] = field(default=(Denormals(), Denormals()), compare=False)
    """For f32, and for the other formats."""
    listing: Any = field(default=None, compare=False, repr=False)
    """Its machine code, until `readers.lifted` has turned that into blocks."""
    callees: Mapping[str, "Function"] = field(default_factory=dict, compare=False, repr=False)
    """The functions of its module whose bodies no linker may replace."""

    def instructions(self) -> Iterator[Instruction]:
        for block in self.blocks:
            yield from block.instructions

    def globals(self) -> Iterator[Global]:
        """Each time that an instruction names one."""
        return (x for each in self.instructions() for x in each.operands if isinstance(x, Global))

    def mapped(self, change: Callable[[Instruction], Instruction]) -> "Function":
        blocks = (replace(block, instructions=tuple(map(change, block.instructions))) for block in self.blocks)
        return replace(self, blocks=tuple(blocks))

    def without(self, *ops: str) -> "Function":
        kept = (tuple(each for each in block.instructions if each.op not in ops) for block in self.blocks)
        return replace(self, blocks=tuple(Block(block.label, each) for block, each in zip(self.blocks, kept)))


@dataclass(frozen=True)
class Module:
    file: str
    functions: Mapping[str, Function]
    """Those with a body, in the order of the text."""
    incomplete: Problem | None = None
    """Something used but not defined, such as an attribute group, which the language's own tools treat as empty."""
