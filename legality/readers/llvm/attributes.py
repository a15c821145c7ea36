"""What the attributes of functions, parameters and calls mean. Each is one word, such as `range(i32 0, 8)`."""

import re
from collections.abc import Iterable

from legality.arith.formats import F32
from legality.errors import InputError, Unsupported
from legality.program import Denormals, Flush, Type, Vector
from legality.readers.llvm import vocabulary
from legality.readers.llvm.outline import Outline, shorten, unquote
from legality.readers.llvm.syntax import number

Attributes = dict[str, str]
"""The value of each by name. One with no value has the empty string, and a name that was a string keeps its quotes."""

_ONE_WORD_STRINGS = ("thunk", "stackrealign", "nooutline")
_MEMORY = ("readnone", "readonly", "writeonly", "argmemonly", "inaccessiblememonly", "inaccessiblemem_or_argmemonly")
_EFFECT = "((argmem|inaccessiblemem|errnomem|target_mem[01]?): )?(none|read|write|readwrite)"
_EFFECTS = re.compile(f"{_EFFECT}(, {_EFFECT})*")
LAUNCH_BOUNDS = {'"nvvm.maxntid"': "nvptx", '"nvvm.reqntid"': "nvptx", '"amdgpu-flat-work-group-size"': "amdgpu"}
"""With the family that reads each."""
_SIZES = re.compile(r" ?[1-9][0-9]{0,9}( ?, ?[1-9][0-9]{0,9}){0,2} ?")
_BOOLEAN = re.compile(r'"(.*-fp-math|amdgpu-unsafe-fp-atomics|uniform-work-group-size)"')
"""Any other of LLVM's attributes counts by being there, whatever its value."""
_BEFORE_RESULT = re.compile(
    r"""private|internal|available_externally|linkonce(_odr)?|weak(_odr)?|extern_weak|external|dso_\w+|default|hidden
    |protected|dll..port""",
    re.VERBOSE,
)
_CALLING_CONVENTION = re.compile(r"\w*cc|(amdgpu|ptx|spir)_\w+")
_NUMBERED_CONVENTIONS = {"0": "ccc", "71": "ptx_kernel", "76": "spir_kernel", "89": "amdgpu_ps", "91": "amdgpu_kernel"}
_MODES: dict[str, tuple[Flush, Flush]] = {
    "ieee": ("never", "never"),
    "preservesign": ("always", "maybe"),
    "positivezero": ("always", "maybe"),
    "dynamic": ("dynamic", "dynamic"),
}
"""What each does to an input, and to an output."""


def split(word: str) -> tuple[str, str]:
    """The name and the value, spelled one way."""
    if string := re.fullmatch(r'("[^"]*")(?:\s*=\s*"([^"]*)")?', word):
        return f'"{unquote(string[1])}"', unquote(f'"{string[2] or ""}"').strip('"')
    if word == "nocapture":
        return "captures", "none"
    name, value = re.split(r"\b", word, maxsplit=2)[1:] if word[0].isalpha() else (word, "")
    value = " ".join(value.replace(",", ", ").replace(":", ": ").split()).strip("= ")
    value = value.replace(" ,", ",").replace(" :", ":")
    return name, value[1:-1].strip() if value.startswith("(") else value


def alignment(word: str) -> int:
    align = number(word)
    if align.bit_count() != 1:
        raise InputError(f"the alignment {align} is not a power of two")
    return align


def of_function(words: Iterable[str], outline: Outline) -> Attributes:
    """With the groups spelled out. Like LLVM, this takes a group that is not defined for an empty one."""
    found: Attributes = {}
    for word in sorted(words, key=lambda word: word[0] == "#"):  # A group overrides what stands beside it.
        group = outline.entities[word].words if word[0] == "#" and word in outline.entities else (word,)
        for member in group:
            if member[0] == '"' or member[0].isalpha():
                found.update([split(member)])
            elif member[0] != "#":
                raise InputError(f"unexpected `{shorten(member)}` among the attributes of {word}")
    old = {name for name in _MEMORY if found.pop(name, None) is not None}
    if old and found.setdefault("memory", _memory(old)) != _memory(old):
        raise Unsupported(f"`{min(old)}` beside `memory(...)` is not modelled")
    return found


def _memory(old: set[str]) -> str:
    """The `memory(...)` that attributes from before LLVM 16 stand for."""
    if "readnone" in old or {"readonly", "writeonly"} <= old:
        return "none"
    access = "read" if "readonly" in old else "write" if "writeonly" in old else "readwrite"
    places = [place for place in ("argmem", "inaccessiblemem") if any(place in name for name in old)]
    return ", ".join(f"{place}: {access}" for place in places) or access


def _role(known: vocabulary.Vocabulary, name: str, value: str) -> vocabulary.Role:
    bare, is_keyword = name.strip('"'), name[0] != '"'
    if not is_keyword and bare.isidentifier() and bare.islower() and bare not in _ONE_WORD_STRINGS:
        return "mark"  # `"nounwind"` is not `nounwind`
    return known.role(bare, _spell(name, value), is_keyword=is_keyword)


def _flag(role: vocabulary.Role, name: str, value: str, place: str = "") -> set[str]:
    value = value or '""' * name.endswith('-fp-math"')  # LLVM does not take an empty one for true.
    text = _spell(name if role == "mark" else name.strip('"'), value * (value != "true"))
    if role == "setting":
        return {f"setting:{place}{text}"}
    if role in ("modelled", "inert") or (value == "false" and (role == "mark" or _BOOLEAN.fullmatch(name))):
        return set()
    return {f"promise:{place}{'mark ' * (role == 'mark')}{text}"}


def function_flags(found: Attributes) -> set[str]:
    """The promises and settings among the attributes of a function or a call."""
    flags: set[str] = set()
    for name, value in found.items():
        flags |= _flag(_role(vocabulary.FUNCTION_ATTRIBUTES, name, value), name, value)
    if "memory" in found and not _EFFECTS.fullmatch(found["memory"]):
        raise Unsupported(f"`memory({shorten(found['memory'])})` is not modelled")
    if found.get('"amdgpu-agpr-alloc"', "").partition(",")[0] == "0":
        flags.add("promise:amdgpu-no-agpr")
    least, _, most = found.get('"amdgpu-flat-work-group-size"', "").partition(",")
    for name in (x for x in LAUNCH_BOUNDS if x in found and not _SIZES.fullmatch(found[x])):
        raise Unsupported(f"`{name}={shorten(found[name])}` is not modelled")
    if most and int(least) > int(most.partition(",")[0]):
        raise Unsupported("a work-group's least size is above its greatest, which is not modelled")
    sizes = [
        ("reqd", found.get('"nvvm.reqntid"')),
        ("max", found.get('"nvvm.maxntid"')),
        ("max", most),
        ("min", least if least.strip() != "1" else ""),
    ]
    return flags | {
        f"promise:{kind}_work_group_size({size.replace(' ', '').replace(',', ', ')})" for kind, size in sizes if size
    }


def value_flags(words: Iterable[str], index: int | None = None) -> set[str]:
    """The promises and settings among the attributes of a result, or of the parameter or argument with this index."""
    flags: set[str] = set()
    for name, value in dict(map(split, words)).items():  # LLVM keeps the last of one name.
        flags |= _flag(
            _role(vocabulary.VALUE_ATTRIBUTES, name, value), name, value, "" if index is None else f"{index}:"
        )
    return {"noundef" if flag == "promise:noundef" else flag for flag in flags}


def before_result(words: Iterable[str]) -> tuple[str, list[str]]:
    """The calling convention, and the words that are about the result."""
    convention, rest = "ccc", []
    for word in words:
        name, value = split(word)
        if _CALLING_CONVENTION.fullmatch(name):
            convention = _NUMBERED_CONVENTIONS.get(value, name + value)
        elif not _BEFORE_RESULT.fullmatch(name):
            rest.append(word)
    return convention, rest


def _spell(name: str, value: str) -> str:
    return f"{name}({value})" if value else name


class Environment:
    """A function's denormal modes."""

    def __init__(self, attributes: Attributes) -> None:
        modes = {"": attributes.get('"denormal-fp-math"', ""), "float": attributes.get('"denormal-fp-math-f32"', "")}
        if attributes.get('"denormal-fp-math-f32"') == "":
            raise Unsupported('an empty `"denormal-fp-math-f32"` is not modelled')
        for part in filter(None, attributes.get("denormal_fpenv", "").split(",")):
            type, _, mode = part.rpartition(":")
            if type.strip() not in modes:
                raise Unsupported(f"a denormal mode for `{type.strip()}` is not modelled")
            modes[type.strip()] = mode
        self.default = _modes(modes[""] or "ieee")
        self.float = _modes(modes["float"]) if modes["float"] else self.default

    def denormals(self, operand: Type | None, result: Type | None) -> Denormals:
        """Each is a float, a vector of them, or None."""
        input, output = self._of(operand)[1], self._of(result)[0]
        return Denormals(_MODES[input][0], _MODES[output][1], input == "positivezero", output == "positivezero")

    def _of(self, type: Type | None) -> tuple[str, str]:
        if type is None:
            return "ieee", "ieee"
        return self.float if (type.element if isinstance(type, Vector) else type) == F32 else self.default


def _modes(text: str) -> tuple[str, str]:
    """The output's, then the input's. One word sets both."""
    modes = [mode.strip().replace("-", "") for mode in re.split("[,|]", text.rstrip(","))]
    if len(modes) > 2 or not all(mode in _MODES for mode in modes):
        raise InputError(f"`{text.strip()}` is no denormal mode: use ieee, preserve-sign, positive-zero or dynamic")
    return modes[0], modes[-1]
