"""Digests of metadata nodes and named types, which do not depend on how a module numbers them."""

import hashlib
import re

from legality.errors import InputError
from legality.readers.llvm import attributes
from legality.readers.llvm.limits import MAX_NESTING
from legality.readers.llvm.outline import Outline, string_bytes, symbol

MAX_WORDS = 100_000
"""Of the definitions that one function refers to, so that many that share a large one stay linear."""


def digest(*facts: object) -> str:
    return hashlib.blake2b(ascii(facts).encode(), digest_size=16).hexdigest()


class Definitions:
    """Use one for each function: distinct nodes are told apart by the order in which it meets them."""

    def __init__(self, outline: Outline) -> None:
        self._outline, self._entities = outline, outline.entities
        self._expanded: dict[str, str] = {}
        self._depth = self._identities = self._words = 0
        self.is_complete = True
        """False once a definition was too deep or too large to follow."""

    def word(self, word: str) -> object:
        """The word, or what it stands for."""
        if word[0] == "#":
            return sorted(attributes.of_function((word,), self._outline).items())
        if word[0] in "%!" and symbol(word) in self._entities:
            return self.named(symbol(word))
        if word[-1] == ")" and "%" in word:
            return [self.word(part) for part in re.split(r'(%[-\w$.]+|%"[^"]*")', word[:-1]) if part]
        return string_bytes(word[1:]) if word.startswith('!"') else word

    def node(self, words: tuple[str, ...]) -> str:
        """Of a metadata node, given its number or itself."""
        if len(words) > 1:
            return self._digest(words)
        if words[0] not in self._entities:
            raise InputError(f"metadata {words[0]} is not defined")
        return self.named(words[0])

    def named(self, name: str) -> str:
        if name not in self._expanded:
            words = self._entities[name].words
            if any(word.startswith("!DI") for word in words[:2]):
                return "debug"
            identity = None
            if words[0] == "distinct" or name in words:
                identity = self._identities = self._identities + 1
            self._expanded[name] = f"cycle {identity} {self._depth}"
            self._expanded[name] = self._digest(words[words[0] == "distinct" :], identity)
        return self._expanded[name]

    def _digest(self, words: tuple[str, ...], identity: int | None = None) -> str:
        self._words += len(words)
        self.is_complete &= self._depth < MAX_NESTING and self._words < MAX_WORDS
        if not self.is_complete:
            return ""
        self._depth += 1
        expanded = [self.word(word) for word in words]
        self._depth -= 1
        return digest(expanded, identity)
