"""What a module's functions share: its machine, types, globals, signatures and metadata."""

from dataclasses import replace
from functools import cache, cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from legality.errors import InputError, Unsupported
from legality.program import Machine, Problem
from legality.readers.llvm import attributes, metadata
from legality.readers.llvm.outline import Outline, group_end, symbol
from legality.readers.llvm.processors import family_of
from legality.readers.llvm.syntax import Written, parse
from legality.readers.llvm.types import Types
from legality.readers.llvm.variables import Variables


class Header(NamedTuple):
    convention: str
    result_words: list[str]
    returns: Written
    parameters: tuple[tuple[Written, tuple[str, ...], str | None], ...]
    """The type, attributes and name of each."""
    attributes: attributes.Attributes
    attachments: metadata.Attachments
    personality: str = ""
    """It bears only on `invoke` and its kin, which are refused unless they are unchanged."""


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
        self.variables = Variables(outline, self.types)
        self._annotations = metadata.annotations(outline)

    @cached_property
    def settings(self) -> set[str]:
        return metadata.of_module(self.outline)

    @cached_property
    def address_taken(self) -> set[str]:
        """The functions that an initializer names, or an instruction other than as its callee."""
        outline = self.outline
        initializers = (each for name, each in outline.entities.items() if name[0] == "@")
        statements = chain(initializers, *outline.bodies.values())
        pairs = (pair for words, _ in statements for pair in pairwise((*words, "")))
        return {symbol(word) for word, after in pairs if word[0] == "@" and after != "("} & outline.headers.keys()

    def is_replaceable(self, function: str) -> bool:
        """Whether a linker may put another function in its place, or none."""
        return not {"weak", "linkonce", "extern_weak"}.isdisjoint(self.outline.headers[function].words)

    def undefined_group(self) -> Problem | None:
        outline = self.outline
        statements = (*outline.headers.values(), *(each for body in outline.bodies.values() for each in body))
        missing = [
            (line, word)
            for words, line in statements
            for word in words
            if word[0] == "#" and word[1:].isdigit() and word not in outline.entities
        ]
        if not missing:
            return None
        line, group = min(missing)
        return Problem(
            f"the attribute group {group} is not defined: add its line, `attributes {group} = {{ ... }}`", line
        )

    def _header(self, name: str) -> Header:
        words, attached = self.outline.headers[name].words, list[str]()
        while words[1][0] == words[2][0] == "!":
            words, attached = words[:1] + words[3:], [*attached, *words[1:3]]
        end = group_end(words, next(at for at, word in enumerate(words) if word[0] == "@") + 1)
        _, before, returns, _, parameters = parse(words[:end]).children
        after, rest, personality = [], iter(words[end:]), ""
        for word in rest:
            if word == "personality" and next(rest, "") == "ptr" and (personality := next(rest, " "))[0] == "@":
                continue
            if word in ("prefix", "prologue", "personality", "gc"):
                raise Unsupported(f"a function's `{word}` is not modelled")
            if word in ("section", "partition"):
                next(rest, None)
            elif word[0] == "!":
                attached += word, *rest
            elif word[0] in '#"' or word[0].isalpha():
                after.append(word)
            else:
                raise InputError(f"unexpected `{word}` after the parameters of {name}")
        convention, result_words = attributes.before_result(before)
        annotated = self._annotations.get(name, {})
        found = attributes.of_function(after, self.outline)
        for key, value in annotated.items():
            if key != "kernel" and found.setdefault(f'"{key}"', value) != value:
                raise Unsupported(f"`{key}` as both an attribute and an annotation is not modelled")
        for key, family in attributes.LAUNCH_BOUNDS.items():
            if key in found and self.machine.triple and family != self.machine.family:
                raise Unsupported(f"`{key}` is not modelled for this target")
        convention = "ptx_kernel" if "kernel" in annotated else convention
        return Header(
            convention,
            result_words,
            returns,
            parameters or (),
            found,
            metadata.after_header(tuple(attached)),
            personality,
        )
