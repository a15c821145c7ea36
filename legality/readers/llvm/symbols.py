"""What a module's functions share: its machine, types, globals, signatures and metadata."""

import re
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from legality.errors import InputError, Unsupported
from legality.program import Global, Machine
from legality.readers.llvm import attributes
from legality.readers.llvm.outline import Outline, group_end, spell, symbol
from legality.readers.llvm.processors import family_of
from legality.readers.llvm.syntax import Written, number, parse
from legality.readers.llvm.types import Types


class Header(NamedTuple):
    convention: str
    result_words: list[str]
    returns: Written
    parameters: tuple[tuple[Written, tuple[str, ...], str | None], ...]
    """The type, attributes and name of each."""
    attributes: attributes.Attributes


class Symbols:
    def __init__(self, outline: Outline, defaults: Machine) -> None:
        self.outline = outline
        triple = defaults.triple or outline.triple  # As with opt's -mtriple.
        family = family_of(triple)
        if not triple:
            callees = {
                word for body in outline.bodies.values() for words, _ in body for word in words if word[0] == "@"
            }
            vendors = {callee.split(".")[1] for callee in map(symbol, callees) if callee.startswith("@llvm.")}
            family = "amdgpu" if "amdgcn" in vendors else "nvptx" if "nvvm" in vendors else defaults.family
            if family == "other" and defaults.processor:
                family = {"gfx": family_of("amdgcn"), "sm_": family_of("nvptx")}.get(defaults.processor[:3], family)
        self.machine = replace(defaults, family=family, triple=triple)
        self.types = Types(outline, self.machine)
        self.header = cache(self._header)
        self.variable = cache(self._variable)
        self.annotated_kernels = self._annotated_kernels()

    def _header(self, name: str) -> Header:
        words = self.outline.headers[name].words
        while words[1][0] == words[2][0] == "!":
            words = words[:1] + words[3:]
        end = group_end(words, next(at for at, word in enumerate(words) if word[0] == "@") + 1)
        _, before, returns, _, parameters = parse(words[:end]).children
        after, rest = [], iter(words[end:])
        for word in rest:
            if word in ("prefix", "prologue", "personality", "gc"):
                raise Unsupported(f"a function's `{word}` is not modelled")
            if word in ("section", "partition"):
                next(rest, None)
            elif word[0] == "!":
                break
            elif word[0] in '#"' or word[0].isalpha():
                after.append(word)
            else:
                raise InputError(f"unexpected `{word}` after the parameters of {name}")
        found = attributes.of_function(after, self.outline)
        found |= attributes.group_sizes(found)
        if "!reqd_work_group_size" in words[end:-1]:
            at = words.index("!reqd_work_group_size") + 1
            sizes = self.node(words[at : group_end(words, at + 1) if words[at] == "!" else at + 1])[1::3]
            found["reqd_work_group_size"] = ", ".join(sizes)
        return Header(*attributes.before_result(before), returns, parameters or (), found)

    def _variable(self, name: str) -> Global:
        if name in self.outline.headers:
            raise Unsupported(f"the address of function {name} is not modelled")
        if name not in self.outline.entities:
            raise InputError(f"{name} is not defined")
        words = self.outline.entities[name].words
        at = next((at for at, word in enumerate(words) if word in ("global", "constant", "alias", "ifunc")), None)
        if at is None or at + 1 == len(words):
            raise InputError(f"expected `global` or `constant`, and a type, in the definition of {name}")
        for word in words[: at + 1]:
            if word.startswith(("thread_local", "extern_weak", "alias", "ifunc")):
                raise Unsupported(f"{name} is `{word}`, which is not modelled")
        space = next((number(word) for word in words[:at] if word.startswith("addrspace")), 0)
        align = next((attributes.alignment(word) for word in words[at:] if re.match(r"align\s", word)), None)
        if align is None:
            end = group_end(words, at + 1)
            while end < len(words) and words[end].startswith(("*", "(", "addrspace(")):
                end = group_end(words, end)
            align = self.types.shape(parse(("type", *words[at + 1 : end])).children[0]).align
        constant = words[at] == "constant" and "external" not in words[:at]
        return Global(name[1:], self.types.pointer(space), align, constant)

    def node(self, words: tuple[str, ...]) -> tuple[str, ...]:
        """The words between the braces of a metadata node, given its number or itself."""
        if len(words) == 1:
            if words[0] not in self.outline.entities:
                raise InputError(f"metadata {words[0]} is not defined")
            words = self.outline.entities[words[0]].words
        return words[words.index("{") + 1 : -1] if "{" in words else ()

    def _annotated_kernels(self) -> set[str]:
        if "!nvvm.annotations" not in self.outline.entities:
            return set()
        nodes = [self.node((name,)) for name in self.node(("!nvvm.annotations",)) if name in self.outline.entities]
        kernels = [node for node in nodes if re.search(r'!"kernel", i32 [1-9]', spell(node))]
        return {symbol(word) for node in kernels for word in node if word[0] == "@"}
