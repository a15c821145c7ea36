"""llc's assembly, as a listing for each function."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from legality.errors import InputError, Unsupported
from legality.program import Problem

MAX_STATEMENTS, MAX_LINE = 10_000, 4_000
_QUOTED_WIDTH = 200

_NAME = r'"[^"]*"|[\w.$]+'
_CODE = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|/(?!/)|[^;/])*+')
_LABEL = re.compile(rf"\s*({_NAME}):")
_WORD = re.compile(r'(?:"[^"]*"|\[[^\]]*\]|\([^)]*\)|[^\s,])++')
_MODIFIER = re.compile(r"([a-z_0-9]+):(.+)|(glc|slc|dlc|sc[01]|nt|offen|clamp|row_mirror|row_half_mirror)")
_ENCODING = re.compile(r"(.*?)(?:_e32|_e64)?(?:_(dpp|sdwa))?")
_IN_CODE = re.compile(r"\.(p2align|loc|file|cfi_\w+|type|text|section)")
"""`.p2align` pads with `s_nop`. The rest make no code."""
_OUTSIDE_CODE = re.compile(
    r"""\.(text|data|bss|section|globl|weak|local|hidden|protected|comm|type|size|set|ident|file|loc|cfi_\w+|addrsig\w*
    |p2alignl?|fill|zero|byte|short|long|quad|asci[iz]|[su]leb128|amdgpu_lds|amdhsa_code_object_version)
    """,
    re.VERBOSE,
)
_RENAMED = {
    "and_not1": "andn2",
    "or_not1": "orn2",
    "s_ctz_": "s_ff1_",
    "s_clz_i32_u": "s_flbit_i32_b",
    "v_ctz_i32_b32": "v_ffbl_b32",
    "v_clz_i32_u32": "v_ffbh_u32",
    "s_add_co_ci_": "s_addc_",
    "s_sub_co_ci_": "s_subb_",
    "s_add_co_": "s_add_",
    "s_sub_co_": "s_sub_",
    "s_addk_co_": "s_addk_",
    "v_add_co_ci_": "v_addc_co_",
    "v_sub_co_ci_": "v_subb_co_",
    "v_subrev_co_ci_": "v_subbrev_co_",
    "v_mad_co_": "v_mad_",
    "v_dual_": "v_",
    "_nc_": "_",
}
"""What gfx10 to gfx12 call by a new name, with that of gfx9."""
_NEW_NAME = re.compile("|".join(_RENAMED))


@dataclass(frozen=True)
class Statement:
    opcode: str
    """As gfx9 spells it, with no suffix for its encoding."""
    operands: tuple[str, ...]
    modifiers: Mapping[str, str]
    line: int
    text: str
    encoding: Literal["dpp", "sdwa"] | None = None
    partner: "Statement | None" = None
    """The second half of a dual issue."""
    lanes: Literal["active", "all", "inactive"] = "active"
    """Those that run it."""
    saved: str = ""
    """Unless just the active lanes run it, the register that holds EXEC meanwhile."""


class Argument(NamedTuple):
    """Of a kernel, as the metadata has it."""

    kind: str
    offset: int
    size: int


class Metadata(NamedTuple):
    arguments: list[Argument]
    fields: dict[str, str]


@dataclass
class Listing:
    name: str
    line: int
    statements: list[Statement] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)
    """The index of the statement after each."""
    descriptor: dict[str, tuple[str, int]] | None = None
    """Each directive's value and line, by its name less `.amdhsa_`."""
    metadata: Metadata | None = None
    config: dict[str, str] | None = None
    """With no OS in the triple, the values of hardware registers stand in for the descriptor."""
    unsupported: Problem | None = None

    @property
    def identity(self) -> str:
        """Equal for listings that mean the same."""
        directives = {name: value for name, (value, _) in (self.descriptor or {}).items()}
        code = [(x.text, x.partner and x.partner.text) for x in self.statements]
        return repr((code, self.labels, directives, self.metadata, self.config, self.unsupported))

    def refuse(self, cause: str, line: int) -> None:
        self.unsupported = self.unsupported or Problem(cause, line)


class Assembly(NamedTuple):
    target: str
    """Such as `amdgcn-amd-amdhsa--gfx942:xnack-`."""
    listings: dict[str, Listing]


Lines = Iterator[tuple[int, str]]


def parse(text: str) -> Assembly:
    lines: Lines = enumerate(re.split("\r\n?|\n", text.removeprefix("\ufeff")), 1)
    target, listings, declared, problem = "", dict[str, Listing](), set[str](), None
    descriptors, metadata = dict[str, dict[str, tuple[str, int]]](), None
    current, section, home, config = None, ".text", "", list[str]()
    for number, line in lines:
        rest = _code(line)
        if "/*" in rest and "/*" in re.sub(r'"(?:[^"\\]|\\.)*+"', "", rest):
            problem = problem or Problem("a block comment is not modelled", number)
        while label := _LABEL.match(rest):
            name, rest = _unquoted(label[1]), rest[label.end() :]
            if name in (current.labels if current else listings):
                raise InputError(f"the label `{name}` is defined twice", line=number)
            if current and section == home:
                current.labels[name] = len(current.statements)
            elif name in declared and not current:
                current = listings[name] = Listing(name, number, config=dict(zip(config[::2], config[1::2])) or None)
                home, config = section if re.fullmatch(r'"?\.text(\..*|,.*)?', section) else "", []
        word, rest = [*rest.split(None, 1), "", ""][:2]
        first = _unquoted((_WORD.match(rest) or [""])[0])
        if word in (".amdgcn_target", ".amd_amdgpu_isa"):
            target = first
        elif word == ".long" and section.startswith(".AMDGPU.config") and not current:
            config.append(rest.strip())
        elif word == ".amdhsa_kernel":
            descriptors[first] = _descriptor(_up_to(".end_amdhsa_kernel", lines, number))
        elif word in (".amdgpu_metadata", ".amdgpu_pal_metadata"):
            metadata = _metadata(_up_to(f".end_{word[1:]}", lines, number))
        elif word == ".type" and rest.rstrip().endswith("@function"):
            declared.add(first)
        elif word == ".size" and current:
            current = None if first == current.name else current
        elif word.startswith(".") and not (_IN_CODE if current else _OUTSIDE_CODE).fullmatch(word):
            found = Problem(f"the directive `{word[:40]}` is not modelled", number)
            problem = problem or (None if current and word != ".macro" else found)
            if current:
                current.refuse(found.cause, number)
        elif word in (".text", ".section"):
            section = rest.strip() if word == ".section" else f"{word} {rest}".strip()
        elif current and word == ".p2align" and section == home:
            _add(current, "s_nop" if rest.strip().isdecimal() else f"{word} {rest}", number, True)
        elif current and word and word[0] != ".":
            _add(current, f"{word} {rest}".strip(), number, section == home)
    if current:
        raise InputError(f"`{current.name}` has no `.size`, so the file is cut off: write it again", line=current.line)
    if "amdhsa" in target and metadata is None:
        raise InputError("it has no `.amdgpu_metadata`, so the file is cut off: write it again")
    if listings and not target:
        raise InputError("neither `.amdgcn_target` nor `.amd_amdgpu_isa` names its processor, so the file is cut off")
    for name, listing in listings.items():
        listing.descriptor, listing.metadata = descriptors.get(name), (metadata or {}).get(name)
        listing.unsupported = problem or listing.unsupported
    return Assembly(target, listings)


def _code(line: str) -> str:
    return (_CODE.match(line) or [""])[0].strip()


def _unquoted(name: str) -> str:
    return name.strip('"')


def _up_to(end: str, lines: Lines, start: int) -> Lines:
    for number, line in lines:
        if line.strip().startswith(end):
            return
        yield number, line
    raise InputError(f"no `{end}` follows, so the file is cut off: write it again", line=start)


def _descriptor(lines: Lines) -> dict[str, tuple[str, int]]:
    words = ((number, [*_code(line).split(None, 1), ""]) for number, line in lines if _code(line))
    return {name.removeprefix(".amdhsa_"): (value, number) for number, (name, value, *_) in words}


def _metadata(lines: Lines) -> dict[str, Metadata]:
    """By kernel. The metadata is YAML, which llc always lays out in one way."""
    found = {}
    for kernel in "\n".join(line.rstrip() for _, line in lines).split("\n  - ")[1:]:
        if name := re.search(r"^(?:    )?\.name: +(?:!str )?'?(.*?)'?$", kernel, re.MULTILINE):
            fields = [dict(re.findall(r"\.(\w+): +(\w{1,40})$", x, re.MULTILINE)) for x in kernel.split("\n      - ")]
            arguments = [
                Argument(x["value_kind"], int(x["offset"]), int(x["size"]))
                for x in fields
                if "value_kind" in x and x.get("offset", "").isdecimal() and x.get("size", "").isdecimal()
            ]
            own = re.findall(r"^(?:    )?\.(\w+): +(?:!str )?'?(.*?)'?$", kernel, re.MULTILINE)
            found[_unquoted(name[1])] = Metadata(arguments, {key: _unquoted(value) for key, value in own})
    return found


def _add(listing: Listing, code: str, line: int, is_in_text: bool) -> None:
    if len(code) > MAX_LINE:
        raise InputError(f"the line is longer than the limit of {MAX_LINE} characters", line=line)
    if len(listing.statements) >= MAX_STATEMENTS:
        return listing.refuse(f"more than {MAX_STATEMENTS} instructions", line)
    if not is_in_text:
        return listing.refuse("an instruction outside its function's text section is not modelled", line)
    text, (first, is_dual, second) = " ".join(code.split())[:_QUOTED_WIDTH], code.partition("::")
    try:
        if is_dual and not (first.startswith("v_dual_") and second.strip().startswith("v_dual_")):
            raise Unsupported("only `v_dual_` opcodes may be joined by `::`")
        partner = _statement(second, line, text, None) if is_dual else None
        listing.statements.append(_statement(first, line, text, partner))
    except Unsupported as error:
        listing.refuse(error.cause, line)


def _statement(code: str, line: int, text: str, partner: Statement | None) -> Statement:
    opcode, *words = _WORD.findall(code) or [""]
    operands, modifiers = list[str](), dict[str, str]()
    for word in words:
        if not (modifier := _MODIFIER.fullmatch(word)):
            operands.append(word)
        elif (name := modifier[1] or modifier[3]) in modifiers:
            raise Unsupported(f"`{name}` is given twice")
        else:
            modifiers[name] = modifier[2] or ""
    if opcode == "v_dual_cndmask_b32":
        operands.append("vcc_lo")
    parts = _ENCODING.fullmatch(_NEW_NAME.sub(lambda name: _RENAMED[name[0]], opcode))
    assert parts
    return Statement(parts[1], tuple(operands), modifiers, line, text, parts[2], partner)  # type: ignore[arg-type]


def number(word: str) -> int:
    if not re.fullmatch(r"-?(0x[0-9a-fA-F]{1,16}|0|[1-9][0-9]{0,19})", word):
        raise Unsupported(f"the operand `{word[:40]}` is not modelled")
    return int(word, 0)
