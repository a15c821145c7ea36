"""A digest of a function that ignores its names, and whatever opt changes by merely printing it.

An instruction counts as it was read. A statement that could not be read counts word for word, with each name in it
replaced by what it stands for, and with the data layout. When in doubt, two digests differ: that costs only a shortcut.
"""

import hashlib
import re
from functools import lru_cache
from itertools import islice, pairwise

from legality.errors import Unsupported
from legality.program import Constant, Global, Instruction, Local, Operand, Type
from legality.readers.llvm import attributes
from legality.readers.llvm.calls import unmangled
from legality.readers.llvm.definitions import Definitions
from legality.readers.llvm.outline import Statement, string_bytes, symbol
from legality.readers.llvm.symbols import Symbols

DEBUG_METADATA = frozenset({"dbg", "DIAssignID"})
_MOST_GLOBALS = 1000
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
        self._unread: list[str] = []
        """The globals that could not be read, in the order in which they were met."""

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

    def add_assembly(self, statement: Statement) -> None:
        """The globals that its text may name."""
        texts = (string_bytes(word).decode(errors="replace") for word in statement.words if word[0] == '"')
        names = {f"@{name}" for text in texts for name in re.findall(r"[\w$.]+", text.replace("_$_", "."))}
        if known := sorted(x for x in names if x in self._entities or x in self._symbols.outline.headers):
            self.add_words(Statement(tuple(known), statement.line))

    def add_words(self, statement: Statement) -> None:
        done, layout = len(self._unread), self._symbols.outline.layout
        self.add([self._word(word) for word in statement.words], self._symbols.machine.family)
        words = list(statement.words)
        for name in islice(self._unread, done, _MOST_GLOBALS):  # The list grows as they name others.
            self.add(name, [self._word(word) for word in self._entities[name].words])
            words += self._entities[name].words
        self._known &= len(self._unread) <= _MOST_GLOBALS
        self.add(sorted(self._symbols.types.layout.items()), sorted(self._symbols.types.not_integers - {7, 8, 9}))
        if any(word.startswith("addrspace") and '"' in word for word in words):
            self.add(layout and layout.words)
        if "indirectbr" in statement.words:  # A `blockaddress` elsewhere goes by the labels' names.
            self.add(statement.words)

    def _local(self, name: str) -> int | None:
        self._known &= name in self._numbers
        return self._numbers.get(name)

    def _operand(self, operand: Operand) -> object:
        if isinstance(operand, Local):
            return self._local(operand.name), describe(operand.type)
        if isinstance(operand, Constant):
            return operand.elements, describe(operand.type)
        assert isinstance(operand, Global)
        return _variable(operand)

    def _word(self, word: str) -> object:
        name = symbol(word) if word[0] in "%@" else word
        if name[0] == "%":
            # A name may be both a value's and a type's.
            if name in self._entities:
                return self._numbers.get(name[1:]), self._definitions.named(name)
            return self._local(name[1:])
        if name[0] == "@" and name in self._entities:
            try:
                return _variable(self._symbols.variables[name]), self._attached(name)
            except Unsupported:
                self._unread += [name] * (name not in self._unread)
                return name
        if name in self._symbols.outline.headers and not name.startswith("@llvm."):
            return name, name in self._symbols.outline.bodies, self._declaration(name)
        if word[-1] == ")" and ("@" in word or "%" in word):  # such as `ptrauth (ptr @g, i32 0)`
            inside = re.findall(r'[@%](?:"[^"]*"|[-\w$.]+)', word)
            return self._definitions.word(word), [self._word(each) for each in inside]
        return self._definitions.word(word)

    def _attached(self, variable: str) -> object:
        """What is inert where all is modelled may not be so for an unknown intrinsic."""
        words = self._entities[variable].words
        return [self._definitions.word(node) for kind, node in pairwise(words) if kind == "!type"]

    def _declaration(self, name: str) -> object:
        try:
            header = self._symbols.header(name)
        except Unsupported:
            return [self._definitions.word(word) for word in self._symbols.outline.headers[name].words]
        values = [header.result_words, *(words for _, words, _ in header.parameters)]
        typed = [self._definitions.word(word) for words in values for word in words if "%" in word]
        rest = [sorted(map(attributes.split, words)) for words in values], typed, stated(header.attributes)
        return header.convention, self._symbols.is_replaceable(name), *rest


def stated(found: attributes.Attributes) -> list[tuple[str, str]]:
    """Less those that opt adds or respells as it prints. The machine and the denormal modes are compared apart."""
    return sorted(item for item in found.items() if not _REPRINTED.fullmatch(item[0].strip('"')))


def _variable(variable: Global) -> object:
    return variable.name, describe(variable.type), variable.align, variable.read_only, variable.definition
