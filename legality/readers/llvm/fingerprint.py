"""A digest of a function that ignores its names, and whatever opt changes by merely printing it.

An instruction counts as it was read. A statement that could not be read counts word for word, with each name in it
replaced by what it stands for. Where that or an intrinsic may look at more than is modelled, so do the data layout and
every global within reach. When in doubt, two digests differ: that costs only a shortcut.
"""

import hashlib
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from legality.errors import Unsupported
from legality.program import Constant, Global, Instruction, Local, Operand, Type
from legality.readers.llvm import attributes
from legality.readers.llvm.calls import unmangled
from legality.readers.llvm.definitions import MAX_WORDS, Definitions
from legality.readers.llvm.outline import Statement, string_bytes, symbol
from legality.readers.llvm.symbols import Symbols
from legality.readers.llvm.syntax import Words

DEBUG_METADATA = frozenset({"dbg", "DIAssignID"})
_NAME = re.compile(r'[@%](?:"[^"]*"|[-\w$.]+)')
_REPRINTED = re.compile(
    r"target-(cpu|features)|tune-cpu|denormal.*|(no-)?frame-pointer.*|(local_)?unnamed_addr|comdat|align|addrspace"
)


@lru_cache(256)
def describe(type: Type) -> str:
    """Unlike `str`, with the sizes of pointers."""
    return repr(type)


class Fingerprint:
    def __init__(self, symbols: Symbols, locals: list[str]) -> None:
        self._symbols, self._entities = symbols, symbols.outline.entities
        self._numbers = {name: number for number, name in enumerate(locals)}
        self._definitions = Definitions(symbols.outline)
        self._hash = hashlib.blake2b(digest_size=16)
        self._known = True

    def digest(self) -> str:
        return self._hash.hexdigest() if self._known and self._definitions.is_complete else ""

    def add(self, *facts: object) -> None:
        self._hash.update(ascii(facts).encode())

    def add_module(self) -> None:
        """What the module says of all its functions."""
        try:
            self.add(sorted(self._symbols.settings))
        except Unsupported:
            named = (name for name in sorted(self._entities) if name[0] == "!" and not name[1:].isdigit())
            self.add([each.words for each in self._symbols.outline.assembly])
            self.add([(name, self._definitions.named(name)) for name in named])

    def add_instruction(self, instruction: Instruction) -> None:
        self.add(
            unmangled(instruction),
            describe(instruction.type),
            [self._operand(operand) for operand in instruction.operands],
            instruction.variant,
            [self._local(label) for label in instruction.labels],
            sorted(instruction.flags),
            instruction.access,
            tuple(vars(instruction.denormals).values()),
        )

    def add_attachments(self, attachments: dict[str, tuple[str, ...]]) -> None:
        for name in sorted(attachments.keys() - DEBUG_METADATA):
            self.add(name, self._definitions.node(attachments[name]))

    def add_words(self, statement: Statement) -> None:
        self.add([self._word(word) for word in statement.words], self._symbols.machine.family)
        if "indirectbr" in statement.words:  # A `blockaddress` elsewhere goes by the labels' names.
            self.add(statement.words)

    def add_surroundings(self, statements: Sequence[Statement]) -> None:
        """The layout, and word for word each global or function whose address these statements can reach."""
        outline, types = self._symbols.outline, self._symbols.types
        words = [word for each in statements for word in each.words]
        reached = list(dict.fromkeys(name for each in statements for name in self._addresses(each.words)))
        seen, most = set(reached), len(words) + MAX_WORDS
        for name in reached:  # The list grows as they name others.
            own = (self._entities.get(name) or outline.headers[name]).words
            if len(words) + len(own) > most:
                self._known = False
                return
            self.add(name, [self._definitions.word(word) for word in own])
            reached += (new := [x for x in dict.fromkeys(self._addresses(own)) if x not in seen])
            seen.update(new)
            words += own
        named = [
            word for name in words if name[0] == "%" and name in self._entities for word in self._entities[name].words
        ]
        spaces = re.findall(r"addrspace\s*\(\s*([0-9]{1,8})", " ".join(words + named))
        self.add(types.summary({*range(6), *map(int, spaces)}))
        if any(word.startswith(("@llvm.type.", "@llvm.public.type.", "@llvm.nvvm.istypep")) for word in words):
            self._known = False  # These ask about globals that the function need not name.
        has_named_space = any(word.startswith("addrspace") and '"' in word for word in words)
        entries = outline.layout.words[0].split("-") if outline.layout else []
        self.add([x for x in entries if has_named_space or (x[:1] == "F" and outline.headers.keys() & reached)])

    def _addresses(self, words: Words) -> Iterator[str]:
        """The names other than of a function that is called. Assembly has them with no sigil."""
        for word, after in pairwise((*words, "")):
            if word[0] == '"' and "asm" in words:
                text = string_bytes(word).decode(errors="replace").replace("_$_", ".")
                names = [f"@{name}" for name in re.findall(r"[\w$.]+", text)]
            else:
                names = [symbol(x) for x in _NAME.findall(word)] if "@" in word else []
                names = [x for x in names if after != "(" or x in self._entities]
            yield from (x for x in names if x in self._entities or x in self._symbols.outline.headers)

    def _local(self, name: str) -> int | None:
        self._known &= name in self._numbers
        return self._numbers.get(name)

    def _operand(self, operand: Operand) -> object:
        if isinstance(operand, Local):
            return self._local(operand.name), describe(operand.type)
        if isinstance(operand, Constant):
            return operand.elements, describe(operand.type)
        assert isinstance(operand, Global)
        return operand.name, describe(operand.type), operand.align, operand.read_only, operand.definition

    def _word(self, word: str) -> object:
        name = symbol(word) if word[0] in "%@" else word
        if name[0] == "%":
            # A name may be both a value's and a type's.
            if name in self._entities:
                return self._numbers.get(name[1:]), self._definitions.named(name)
            return self._local(name[1:])
        if name in self._symbols.outline.headers and not name.startswith("@llvm."):
            return name, name in self._symbols.outline.bodies, self._declaration(name)
        if word[-1] == ")" and ("@" in word or "%" in word):  # such as `ptrauth (ptr @g, i32 0)`
            return self._definitions.word(word), [self._word(each) for each in _NAME.findall(word)]
        return self._definitions.word(word)

    def _declaration(self, name: str) -> object:
        try:
            header = self._symbols.header(name)
        except Unsupported:
            return [self._definitions.word(word) for word in self._symbols.outline.headers[name].words]
        values = [header.result_words, *(words for _, words, _ in header.parameters)]
        typed = [self._definitions.word(word) for words in values for word in words if "%" in word]
        rest = (
            [sorted(dict(map(attributes.split, words)).items()) for words in values],
            typed,
            stated(header.attributes),
        )
        return header.convention, self._symbols.is_replaceable(name), *rest


def stated(found: attributes.Attributes) -> list[tuple[str, str]]:
    """Less those that opt adds or respells as it prints. The machine and the denormal modes are compared apart."""
    return sorted(item for item in found.items() if not _REPRINTED.fullmatch(item[0].strip('"')))
