"""A digest of a function that ignores its names, and whatever opt changes by merely printing it.

An instruction counts as it was read. A statement that could not be read counts word for word, with each name in it
replaced by what it stands for. When in doubt, two digests differ: that costs only a shortcut.
"""

import hashlib
import re
from functools import lru_cache

from legality.errors import InputError
from legality.program import Constant, Global, Instruction, Local, Operand, Type
from legality.readers.llvm import attributes
from legality.readers.llvm.calls import unmangled
from legality.readers.llvm.limits import MAX_NESTING
from legality.readers.llvm.outline import Statement, symbol
from legality.readers.llvm.symbols import Symbols

DEBUG_METADATA = frozenset({"dbg", "DIAssignID"})

_INERT = re.compile(
    r"target-(cpu|features)|tune-cpu|denormal.*|(no-)?frame-pointer.*|(local_)?unnamed_addr|comdat|align|addrspace"
)
_MAX_WORDS = 100_000
"""Of the definitions that one function refers to, so that many that share a large one stay linear."""


@lru_cache(256)
def describe(type: Type) -> str:
    """Unlike `str`, with the sizes of pointers."""
    return repr(type)


class Fingerprint:
    def __init__(self, symbols: Symbols, locals: list[str]) -> None:
        self._symbols, self._entities = symbols, symbols.outline.entities
        self._numbers = {name: number for number, name in enumerate(locals)}
        self._expanded: dict[str, object] = {}
        self._depth = self._identities = self._words = 0
        self._hash = hashlib.blake2b(digest_size=16)
        self._known = True

    def digest(self) -> str:
        return self._hash.hexdigest() if self._known else ""

    def add(self, *facts: object) -> None:
        self._hash.update(ascii(facts).encode())

    def add_attributes(self, found: attributes.Attributes) -> None:
        self.add(sorted(item for item in found.items() if not _INERT.fullmatch(item[0])))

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
            self.add(name, self._node(attachments[name]))

    def add_words(self, statement: Statement) -> None:
        words = [self._word(word) for word in statement.words]
        self.add(words, self._symbols.machine.family)
        if any(word.startswith(("getelementptr", "alloca", "by")) for word in statement.words):
            self.add(sorted(self._symbols.types.layout.items()))

    def _local(self, name: str) -> int | None:
        self._known &= name in self._numbers
        return self._numbers.get(name)

    def _operand(self, operand: Operand) -> object:
        if isinstance(operand, Local):
            return self._local(operand.name), describe(operand.type)
        if isinstance(operand, Constant):
            return operand.elements, describe(operand.type)
        assert isinstance(operand, Global)
        contents = self._definition(f"@{operand.name}") if operand.constant else None
        return operand.name, describe(operand.type), operand.align, contents

    def _word(self, word: str) -> object:
        if word[0] == "%":
            # A name may be both a value's and a type's.
            name = symbol(word)
            if name in self._entities:
                return self._numbers.get(name[1:]), self._definition(name)
            return self._local(name[1:])
        return self._reference(word)

    def _reference(self, word: str) -> object:
        if word[0] == "#":
            return sorted(attributes.of_function((word,), self._symbols.outline).items())
        if word[0] in "%!" and symbol(word) in self._entities:
            return self._definition(symbol(word))
        if word[0] == "@" and "constant" in self._entities.get(symbol(word), Statement((), 0)).words[:8]:
            return word, self._definition(symbol(word))
        if word[-1] == ")" and "%" in word:
            return [self._reference(part) for part in re.split(r'(%[-\w$.]+|%"[^"]*")', word[:-1]) if part]
        return word

    def _node(self, words: tuple[str, ...]) -> object:
        if len(words) > 1:
            return self._digest(words)
        if words[0] not in self._entities:
            raise InputError(f"metadata {words[0]} is not defined")
        return self._definition(words[0])

    def _definition(self, name: str) -> object:
        if name not in self._expanded:
            words = self._entities[name].words
            if any(word.startswith("!DI") for word in words[:2]):
                return "debug"
            # A node that is distinct, or that refers to itself, is known by the order in which such nodes are met.
            identity = None
            if words[0] == "distinct" or name in words:
                identity = self._identities = self._identities + 1
            self._expanded[name] = "cycle", identity, self._depth
            self._expanded[name] = self._digest(words[words[0] == "distinct" :], identity)
        return self._expanded[name]

    def _digest(self, words: tuple[str, ...], identity: int | None = None) -> str:
        self._words += len(words)
        self._known &= self._depth < MAX_NESTING and self._words < _MAX_WORDS
        if not self._known:
            return ""
        self._depth += 1
        expanded = [self._reference(word) for word in words]
        self._depth -= 1
        return hashlib.blake2b(ascii((expanded, identity)).encode(), digest_size=16).hexdigest()
