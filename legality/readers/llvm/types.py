"""From written types to the program form's, and to their sizes in memory."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from legality.arith.formats import BF16, F16, F32, F64, Int
from legality.errors import InputError, Unsupported
from legality.program import VOID, Machine, Pointer, Space, Struct, Type, Vector
from legality.readers.llvm.limits import MAX_INTEGER_BITS, MAX_NESTING, MAX_SCALARS
from legality.readers.llvm.outline import Outline
from legality.readers.llvm.syntax import Written, parse

_FLOATS = {"half": F16, "bfloat": BF16, "float": F32, "double": F64}
_AGGREGATES = ("array", "struct", "packed")
_COMMON: dict[int, Space] = {0: "generic", 1: "global", 3: "shared", 4: "constant", 5: "private"}
_SPACES: dict[str, dict[int, Space]] = {
    "amdgpu": _COMMON | {7: "fat", 8: "buffer"},
    "nvptx": _COMMON | {101: "generic"},  # Only a kernel's `byval` parameter is there.
    "spirv": {0: "private", 1: "global", 2: "constant", 3: "shared", 4: "generic"},
    "other": _COMMON | {8: "buffer"},
    "cpu": {0: "generic", 1: "global"},
}

_VECTORS = "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
_DEFAULT_LAYOUT = "p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-v64:64-v128:128-a:0:64"
_TRIPLE_LAYOUTS = {
    "amdg": f"p2:32:32-p3:32:32-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128-p9:192:256:256:32-{_VECTORS}",
    "nvptx64": "p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32",
    "nvptx": "p:32:32-i64:64-i128:128-i256:256-v16:16-v32:32",
    r"(spirv32|spir\b)": f"p:32:32-{_VECTORS}",
    "spir": _VECTORS,
    r"(x86_64|aarch64\b|arm64\b|riscv64\b|(ppc|powerpc)64le)(?!.*(x32|ilp32))": "i64:64-i128:128",
    "r600": f"p:32:32-{_VECTORS}",
    r"((arm|thumb)(v\w+)?|riscv32|wasm32|mipsel)\b(?<!eb)(?!.*apple)": "p:32:32-i64:64",
    r"(aarch64_be|(ppc|powerpc)64\b|sparc(v9|64)|riscv64be|mips64\b)(?!.*(aix|abin32|ilp32|lv2))": "E-i64:64-i128:128",
    r"(mips64el|loongarch64)(?!.*abin32)": "i64:64-i128:128",
    r"((arm|thumb)eb(v\w+)?|mips|ppc|powerpc|riscv32be)\b(?!.*(apple|aix))": "E-p:32:32-i64:64",
    r"sparc\b": "E-p:32:32-i64:64-i128:128",
    r"s390x|systemz": "E-i64:64-v128:64-a:8:16",
    r"i[3-6]86(?!.*(win|mingw|iamcu))": "p:32:32-i128:128-f64:32:64",
    "$": "p8:128:128",
}
"""What opt supplies to a module that gives none, by the start of its triple."""


class Shape(NamedTuple):
    """In bytes."""

    size: int
    align: int
    preferred_align: int
    offsets: tuple[int, ...] = ()


class Types:
    def __init__(self, outline: Outline, machine: Machine) -> None:
        self._entities = outline.entities
        self._spaces = _SPACES["cpu" if machine.is_cpu else machine.family]
        self._measured: dict[Written, tuple[int, int]] = {}
        self.type = cache(self._type)
        self.shape = cache(self._shape)
        self.unsupported: str | None = None
        """Why no function can be read under this layout."""
        self.layout: dict[tuple[str, int], tuple[int, ...]] = {}
        """The numbers of each entry, such as `("p", 3): (32, 32)`."""
        self._not_integers: set[int] = set()
        self.is_big_endian = False
        self._read_layout(_DEFAULT_LAYOUT)
        if outline.layout:
            self._read_layout(outline.layout.words[0], outline.layout.line)
            if self.is_big_endian and machine.family != "other":
                self.unsupported = "a big-endian data layout is not modelled for a GPU"
            return
        triple = machine.triple or {"amdgpu": "amdgcn", "nvptx": "nvptx64"}.get(machine.family, "")
        layout = next((layout for start, layout in _TRIPLE_LAYOUTS.items() if re.match(start, triple)), None)
        if layout is None:
            self.unsupported = f"the data layout of `{triple}` is not known: add a `target datalayout` line"
        self._read_layout(layout or "")

    def _read_layout(self, text: str, line: int | None = None) -> None:
        for entry in filter(None, text.split("-")):
            if entry in ("e", "E"):
                self.is_big_endian = entry == "E"
            elif entry[0] in "pifva":
                fields = re.fullmatch(r"(.)[a-z]*([0-9]{0,8})((?::[0-9]{1,8})+)", entry)
                numbers = tuple(map(int, fields[3][1:].split(":"))) if fields else ()
                if not fields or (entry[0] == "p" and (len(numbers) < 2 or not 0 < numbers[0] <= MAX_INTEGER_BITS)):
                    raise InputError(f"`{entry}` is no entry of a data layout", line=line)
                self.layout[entry[0], int(fields[2] or 0)] = numbers
                if entry[0] == "p" and entry[1].isalpha():
                    self._not_integers.add(int(fields[2] or 0))
            elif entry.startswith("ni:"):
                self._not_integers.update(map(int, re.findall(r"[0-9]{1,8}", entry)))
            elif entry[0] not in "eSPGAFmns":  # these are about the stack, symbols, and what is fast
                self.unsupported = f"`{entry}` in a data layout is not modelled"

    def summary(self, spaces: set[int]) -> object:
        """The layout for these address spaces, less what versions of opt supply in different ways."""
        others = sorted(x for x in self.layout.items() if x[0][0] != "p" and x != (("v", 2048), (2048,)))
        pointers = [self._pointer_entry(x)[: 2 if x == 8 else None] for x in sorted(spaces)]
        return others, pointers, sorted(self._not_integers & spaces - {7, 8, 9})

    def resolve(self, written: Written) -> Written:
        """The type behind any names."""
        for _ in range(MAX_NESTING):
            if written.kind[0] != "%":
                return written
            if written.kind not in self._entities:
                raise InputError(f"type {written.kind} is not defined")
            definition = parse(self._entities[written.kind].words)
            if definition.data != "type_definition":
                raise InputError(f"{written.kind} is not a type")
            written = definition.children[0]
        raise InputError(f"type {written.kind} is defined by itself")

    def member(self, written: Written, index: int) -> Written:
        written = self.resolve(written)
        if written.kind == "array" and 0 <= index < written.number:
            return written.parts[0]
        if written.kind in ("struct", "packed") and 0 <= index < len(written.parts):
            return written.parts[index]
        raise InputError(f"the type has no member {index}")

    def pointer(self, space: int) -> Pointer:
        if space not in self._spaces:
            raise Unsupported(f"address space {space} is not modelled")
        bits, _, *more = self._pointer_entry(space)
        if self._spaces[space] == "fat":
            if (bits, more[1:]) != (160, [32]):
                raise Unsupported("address space 7 is modelled only with 160-bit pointers and 32-bit offsets")
            return Pointer("fat", bits)
        if self._spaces[space] != "buffer" and more[1:] not in ([], [bits]):
            raise Unsupported(f"address space {space} has offsets narrower than its pointers, which is not modelled")
        if self._spaces[space] != "buffer" and space in self._not_integers:
            raise Unsupported(f"address space {space} has non-integral pointers, which is not modelled")
        return Pointer(self._spaces[space], bits)

    def _pointer_entry(self, space: int) -> tuple[int, ...]:
        return self.layout.get(("p", space)) or self.layout["p", 0]

    def _type(self, written: Written) -> Type:
        kind, number, parts = self.resolve(written)
        if kind in _FLOATS:
            return _FLOATS[kind]
        if kind == "void":
            return VOID
        if kind == "ptr":
            return self.pointer(number)
        if kind[0] == "i":
            if not int(kind[1:]):
                raise InputError("there is no type i0")
            if int(kind[1:]) > MAX_INTEGER_BITS:
                raise Unsupported(f"{kind} is wider than the limit of {MAX_INTEGER_BITS} bits")
            return Int(int(kind[1:]))
        if kind not in ("vector", *_AGGREGATES):
            raise Unsupported(f"the type `{kind}` is not modelled")
        if self.count(written) > MAX_SCALARS:
            raise Unsupported(f"a value has more elements than the limit of {MAX_SCALARS}")
        if kind == "vector":
            element = self.type(parts[0])
            if not number or isinstance(element, Vector | Struct):
                raise InputError("a vector holds one or more integers, floats or pointers")
            return Vector(element, number)
        fields = tuple(map(self.type, parts)) * (number if kind == "array" else 1)
        if not fields or VOID in fields:
            raise Unsupported("an empty aggregate is not modelled")
        return Struct(fields)

    def passing(self, returns: Written, arguments: Sequence[Written]) -> set[str]:
        """A setting for each aggregate of a signature. Its layout says where each part travels."""
        typed = (("", returns), *((f"{index}:", each) for index, each in enumerate(arguments)))
        aggregates = ((place, each) for place, each in typed if self.resolve(each).kind in _AGGREGATES)
        return {f"setting:{place}layout({self._laid_out(each)})" for place, each in aggregates}

    def _laid_out(self, written: Written) -> str:
        (kind, _, parts), shape = self.resolve(written), self.shape(written)
        inner = [self._laid_out(part) for part in parts if self.resolve(part).kind in _AGGREGATES]
        return " ".join(map(str, (kind, shape.size, shape.align, *shape.offsets, *(f"[{x}]" for x in inner))))

    def count(self, written: Written) -> int:
        """Its scalars. Everything that walks a type calls this first, so it is what bounds the nesting."""
        return self._measure(written, 0)[0]

    def _measure(self, written: Written, depth: int) -> tuple[int, int]:
        """Its scalars, and its height."""
        if written not in self._measured and depth <= MAX_NESTING:
            kind, number, parts = self.resolve(written)
            counts, heights = zip((0, 0), *(self._measure(part, depth + 1) for part in parts))
            copies = number if kind in ("vector", "array") else 1
            self._measured[written] = max(1, sum(counts)) * copies, max(heights) + 1
        count, height = self._measured.get(written, (0, 1))
        if depth + height > MAX_NESTING:
            raise InputError(f"a type holds itself, or nests deeper than the limit of {MAX_NESTING}")
        return count, height

    def _shape(self, written: Written) -> Shape:
        self.count(written)
        kind, number, parts = self.resolve(written)
        if kind == "array":
            element = self.shape(parts[0])
            return Shape(element.size * number, element.align, element.preferred_align)
        if kind in ("struct", "packed"):
            return self._struct_shape(parts, packed=kind == "packed")
        bits = self.bits(written)
        if kind == "ptr":
            aligns = self._pointer_entry(number)[1:3]
        elif kind[0] == "i":
            widths = sorted(width for letter, width in self.layout if letter == "i")
            aligns = self.layout["i", next((width for width in widths if width >= bits), widths[-1])]
        else:
            aligns = self.layout.get(("v" if kind == "vector" else "f", bits), (1 << (bits - 1).bit_length(),))
        align = max(1, aligns[0] // 8)
        return Shape(_round_up(_round_up(bits, 8) // 8, align), align, max(align, aligns[-1] // 8))

    def _struct_shape(self, fields: tuple[Written, ...], packed: bool) -> Shape:
        size, align, offsets = 0, 1, []
        for field in map(self.shape, fields):
            if not packed:
                size, align = _round_up(size, field.align), max(align, field.align)
            offsets.append(size)
            size += field.size
        least, preferred = self.layout["a", 0][0] // 8, self.layout["a", 0][-1] // 8
        stated = align if packed else max(align, least)
        return Shape(_round_up(_round_up(size, align), stated), stated, max(align, preferred), tuple(offsets))

    def bits(self, written: Written) -> int:
        """Of a scalar or a vector."""
        kind, number, parts = self.resolve(written)
        if kind == "vector":
            return number * self.bits(parts[0])
        if kind == "ptr":
            return self._pointer_entry(number)[0]
        type = self.type(written)
        if isinstance(type, Vector | Struct):
            raise InputError(f"expected a scalar or a vector, not {type}")
        return type.bits


def _round_up(size: int, align: int) -> int:
    return -(-size // align) * align
