"""What the names in a function stand for. Braces open a scope, for labels too."""

import re
from dataclasses import replace
from typing import NamedTuple

from legality.arith.formats import Int
from legality.errors import InputError, Unsupported
from legality.program import Global, Local, Pointer
from legality.program.form import Linkage, Storage
from legality.readers.ptx.initializers import pieces
from legality.readers.ptx.ssa import Variable
from legality.readers.ptx.syntax import Declaration, Routine
from legality.readers.ptx.types import SPACES, TYPES

MAX_PARAMETER_BYTES = 256

_LINKAGES: dict[str, Linkage] = {
    "visible": "exported",
    "extern": "imported",
    "weak": "replaceable",
    "common": "replaceable",
}
_NOT_TYPE_OR_SPACE = {*_LINKAGES, "ptr"}
_SPECIAL_REGISTER = re.compile(
    r"%(n?(tid|ctaid|warpid|smid|clusterid)|gridid|clock|globaltimer|pm\d|envreg|cluster_|is_explicit_cluster"
    r"|\w+_smem_|current_graph_exec)"
)


class Callee(NamedTuple):
    name: str
    routine: Routine
    """Its definition, or else its prototype."""


class Target(NamedTuple):
    label: str


Symbol = Variable | Global | Local | Callee | Target | Unsupported
"""A `Local` is the address of a `.local` variable. A declaration that is not modelled spoils only its users."""


def source_name(name: str) -> str:
    """llc spells the dot of an internal name as `_$_`."""
    return name.replace("_$_", ".")


def declared_bits(declaration: Declaration) -> int:
    """Its size. Raises `Unsupported` unless it has one state space, one type and nothing else of note."""
    words = [word for word in declaration.qualifiers if word not in _NOT_TYPE_OR_SPACE]
    if "ptr" in declaration.qualifiers and words[:1] == ["param"]:
        words = words[:2]  # The rest describes what it points to, and `promises` reads it.
    if len(words) != 2 or words[0] not in ("reg", "param", *SPACES) or words[1] not in TYPES:
        spelled = " ".join(f".{word}" for word in declaration.qualifiers)
        raise Unsupported(f"`{declaration.name}` is declared `{spelled}`, which is not modelled")
    return TYPES[words[1]].bits * declaration.elements


def state_space(declaration: Declaration) -> str:
    return next((word for word in declaration.qualifiers if word not in _NOT_TYPE_OR_SPACE), "")


def alignment(declaration: Declaration) -> int:
    return declaration.align or next(TYPES[word].bits // 8 or 1 for word in declaration.qualifiers if word in TYPES)


def variable(declaration: Declaration) -> Variable:
    bits, space = declared_bits(declaration), state_space(declaration)
    if space not in ("reg", "param") or not 0 < bits <= 8 * MAX_PARAMETER_BYTES:
        raise Unsupported(f"`{declaration.name}` is no register or parameter of 1 to {MAX_PARAMETER_BYTES} bytes")
    is_float = any(TYPES[word].floating for word in declaration.qualifiers if word in TYPES)
    return Variable(declaration.name, Int(bits), space == "reg", alignment(declaration), is_float)


def symbol(declaration: Declaration) -> Symbol:
    if declaration.initializer is not None and state_space(declaration) in ("reg", "param", "local", "shared"):
        cause = f"`{declaration.name}` cannot have an initializer; only `.global` and `.const` take one"
        raise InputError(cause, line=declaration.line)
    try:
        declared_bits(declaration)
        space = state_space(declaration)
        if space in ("reg", "param"):
            return variable(declaration)
        if space == "local" or declaration.registers is not None:
            return Unsupported(f"this declaration of `{declaration.name}` is not modelled")
    except Unsupported as problem:
        return problem
    return _in_memory(declaration, space)


def _in_memory(declaration: Declaration, space: str) -> Global:
    type = next(TYPES[word] for word in declaration.qualifiers if word in TYPES)
    linkage: Linkage = next((_LINKAGES[word] for word in declaration.qualifiers if word in _LINKAGES), "internal")
    initializer = pieces(declaration, type)
    size = (declaration.elements or len(initializer)) * type.bits // 8
    if space == "shared":
        initializer = ((0, 8 * size, "undef"),)
    return Global(
        source_name(declaration.name),
        Pointer(SPACES[space]),
        alignment(declaration),
        constant=space == "const" and declaration.initializer is not None,
        read_only=space == "const",
        size=size if linkage in ("internal", "exported") else None,
        is_dynamic=linkage == "imported" and not size,
        storage=Storage() if linkage == "imported" else Storage(linkage, size, initializer),
    )


class Symbols:
    def __init__(self, outer: "Symbols | None" = None) -> None:
        self._outer = outer
        self._named: dict[str, Symbol] = {}
        self._ranges: dict[str, tuple[int, Symbol]] = {}

    def define(self, name: str, meaning: Symbol, registers: int | None = None) -> None:
        if name in (self._named if registers is None else self._ranges):
            raise InputError(f"`{name}` is declared twice in one scope; rename one of them")
        if registers is None:
            self._named[name] = meaning
        else:
            self._ranges[name] = registers, meaning

    def __contains__(self, name: str) -> bool:
        return self._find(name) is not None

    def __getitem__(self, name: str) -> Symbol:
        meaning = self._find(name)
        if isinstance(meaning, Unsupported):
            raise Unsupported(meaning.cause)
        if meaning is not None:
            return meaning
        if _SPECIAL_REGISTER.match(name):
            raise Unsupported(f"the special register `{name}` is not modelled here")
        if "." in name and name.partition(".")[0] in self:
            raise Unsupported(f"the part `{name}` of a register is not modelled")
        raise InputError(f"`{name}` is not declared; a register needs a `.reg` line, and a label a definition")

    def _find(self, name: str) -> Symbol | None:
        stem = name.rstrip("0123456789")
        if name not in self._named and stem in self._ranges and name != stem:
            if len(name) - len(stem) > 9:
                raise Unsupported(f"so long a number as that of a register `{stem}` is not modelled")
            registers, model = self._ranges[stem]
            index = int(name[len(stem) :])
            if index < registers:
                own = replace(model, name=name) if isinstance(model, Variable) else model
                return self._named.setdefault(f"{stem}{index}", own)
        if name in self._named:
            return self._named[name]
        return self._outer._find(name) if self._outer else None
