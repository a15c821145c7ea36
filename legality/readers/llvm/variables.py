"""Global variables: their size, alignment, constness and initializer."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from legality.arith.formats import Float, Int
from legality.errors import InputError, Unsupported
from legality.program import Constant, Global
from legality.program.form import Linkage, Piece, Storage
from legality.readers.llvm import attributes, metadata, vocabulary
from legality.readers.llvm.definitions import Definitions, digest
from legality.readers.llvm.limits import MAX_NESTING
from legality.readers.llvm.literals import literal
from legality.readers.llvm.outline import Outline, group_end, string_bytes, symbol
from legality.readers.llvm.syntax import Value, Words, Written, number, parse
from legality.readers.llvm.types import Types

_REPLACEABLE = frozenset({"weak", "linkonce", "common", "appending", "externally_initialized"})
"""With one of these, the initializer need not be what the program finds."""
_Piece = tuple[int, int, object]
"""An offset, a size in bits, and what an initializer has there."""


class Variables:
    def __init__(self, outline: Outline, types: Types) -> None:
        self._outline, self._types = outline, types
        self._known: dict[str, Global] = {}
        self._open: list[str] = []
        """Those whose initializers are being read."""

    def __getitem__(self, name: str) -> Global:
        if name in self._known:
            return self._known[name]
        self._open.append(name)
        try:
            variable = self._read(name)
        finally:
            self._open.pop()
        if not self._open:  # within a cycle, a digest depends on where that was entered
            self._known[name] = variable
        return variable

    def _read(self, name: str) -> Global:
        if name in self._outline.headers:
            raise Unsupported(f"the address of function {name} is not modelled")
        if name not in self._outline.entities:
            raise InputError(f"{name} is not defined")
        words, attachments = metadata.detach(self._outline.entities[name].words)
        at = next((at for at, word in enumerate(words) if word in ("global", "constant", "alias", "ifunc")), None)
        if at is None or at + 1 == len(words):
            raise InputError(f"expected `global` or `constant`, and a type, in the definition of {name}")
        type_end = group_end(words, at + 1)
        while type_end < len(words) and words[type_end].startswith(("*", "(", "addrspace(")):
            type_end = group_end(words, type_end)
        end = type_end
        while end < len(words) and words[end] != "," and words[end][0] != "#":
            end = group_end(words, end)
        stated = _properties(name, (*words[: at + 1], *words[end:]))

        written = parse(("type", *words[at + 1 : type_end])).children[0]
        is_defined = type_end < end
        shape = self._types.shape(written) if is_defined or "align" not in stated else None
        align = attributes.alignment(stated["align"]) if "align" in stated else shape.align if shape else 1
        space, is_constant = number(stated.get("addrspace", "0")), "constant" in stated
        linkage = sorted(stated.keys() & _REPLACEABLE), bool(stated.keys() & {"private", "internal"})
        rest = (
            space,
            linkage,
            "available_externally" in stated,
            sorted(metadata.of_symbol(self._outline, attachments)),
            self._groups(words[end:]),
        )
        variable = Global(name[1:], self._types.pointer(space), align, read_only=is_constant, definition=digest(rest))
        is_empty = words[at + 1 : at + 3] == ("[", "0") and not is_defined and "absolute_symbol" not in attachments
        variable = replace(variable, is_dynamic=is_empty, is_placed="absolute_symbol" in attachments)
        variable = replace(variable, is_mergeable=is_constant and any(x.endswith("unnamed_addr") for x in stated))
        bounds = (
            metadata.contents(self._outline, attachments["absolute_symbol"]) if "absolute_symbol" in attachments else ()
        )
        if len(bounds) > 1 and re.fullmatch(r"[0-9]{1,10}", bounds[1]):
            variable = replace(variable, address=int(bounds[1]))
        if not (is_defined and shape):
            return replace(variable, definition=digest(rest, self._declared_size(written)))
        pieces = self._initializer(written, words[at + 1 : end])
        variable = replace(variable, constant=is_constant, definition=digest(rest, shape.size, pieces))
        variable = replace(variable, storage=Storage(_linkage(stated), shape.size, tuple(map(_portable, pieces))))
        is_placed = "section" in stated or "absolute_symbol" in attachments or _linkage(stated) == "replaceable"
        variable = replace(variable, is_placed=is_placed)
        if linkage[0]:
            return variable
        return replace(variable, size=shape.size, value=self._scalar(written, pieces) if is_constant else None)

    def _declared_size(self, written: Written) -> int | None:
        """The definition must have at least that."""
        with suppress(Unsupported):
            return self._types.shape(written).size
        return None

    def _groups(self, words: Words) -> list[object]:
        return [Definitions(self._outline).word(word) for word in words if word[0] in '#"']

    def _initializer(self, written: Written, words: Words) -> list[_Piece]:
        """Its parts that are not zero, the same however it is spelled."""
        return list(self._pieces(written, parse(("ret", *words)).children[1], 0))

    def _pieces(self, written: Written, value: Value, offset: int) -> Iterator[_Piece]:
        types, written = self._types, self._types.resolve(written)
        if value == "zeroinitializer":
            return
        if value in ("undef", "poison"):
            yield offset, 8 * types.shape(written).size, str(value)
        elif isinstance(value, str) and value.startswith('c"'):
            yield from ((offset + at, 8, byte) for at, byte in enumerate(string_bytes(value[1:])) if byte)
        elif isinstance(value, str) and value[0] != "@":
            if bits := literal(value, types.type(written)):
                yield offset, types.bits(written), bits
        elif isinstance(value, str) or value.data.endswith("_expression"):
            yield offset, types.bits(written), self._expression(value)
        else:
            members = value.children * written.number if value.data == "splat" else value.children[0]
            offsets = types.shape(written).offsets
            if written.kind == "vector" and types.bits(written.parts[0]) != 8 * types.shape(written.parts[0]).size:
                raise Unsupported("an initializer that packs a vector's elements is not modelled")
            for at, (type, member) in enumerate(members):
                start = offsets[at] if at < len(offsets) else at * types.shape(type).size
                yield from self._pieces(type, member, offset + start)

    def _expression(self, part: object) -> object:
        """An address or a constant expression, with the definitions of the globals that it names."""
        if isinstance(part, Written):
            shape, (kind, count, parts) = self._types.shape(part), self._types.resolve(part)
            return shape, kind, count, self._expression(parts)
        if isinstance(part, tuple | list):
            return [self._expression(each) for each in part]
        if not isinstance(part, str):
            return part and (str(part.data), self._expression(part.children))  # type: ignore[attr-defined]
        name = symbol(part) if part[0] == "@" else str(part)
        if name.startswith(("%", "blockaddress")):
            raise Unsupported("the address of a block is not modelled")
        if name in self._outline.headers and name not in self._outline.bodies:
            return [
                Definitions(self._outline).word(word) for word in self._outline.headers[name].words if word != name
            ], name
        if name[0] != "@" or name in self._open or name in self._outline.headers:
            return name
        if len(self._open) > MAX_NESTING // 8:
            raise Unsupported("a long chain of globals that point to one another is not modelled")
        other = self[name]
        return name, other.definition, other.align, other.read_only

    def _scalar(self, written: Written, pieces: list[_Piece]) -> Constant | None:
        if self._types.resolve(written).parts:
            return None
        type, bits = self._types.type(written), pieces[0][2] if pieces else 0
        is_number = isinstance(type, Int | Float)
        return Constant(type, (bits,)) if is_number and isinstance(bits, int) else None


def _linkage(stated: dict[str, str]) -> Linkage:
    if any(word.startswith(("weak", "linkonce", "common", "available_externally")) for word in stated):
        return "replaceable"
    return "internal" if stated.keys() & {"private", "internal"} else "exported"


def _portable(piece: _Piece) -> Piece:
    offset, bits, value = piece
    return offset, bits, value if isinstance(value, int) else "undef" if value in ("undef", "poison") else None


def _properties(name: str, words: Words) -> dict[str, str]:
    """The words before the type and after the initializer, each under its keyword."""
    found = {}
    for word in words:
        if keyword := re.match(r"[a-z_]+", word):
            try:
                vocabulary.GLOBAL_PROPERTIES.role(keyword[0], word, is_keyword=True)
            except Unsupported:
                raise Unsupported(f"{name} is `{word}`, which is not modelled") from None
            found[keyword[0]] = word
    return found
