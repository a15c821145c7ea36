"""What metadata means: on an instruction, on a function or a global, and at the top of a module."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from legality.arith.formats import Float
from legality.errors import InputError, Unsupported
from legality.program import Denormals, Instruction, Machine, scalars, size_of
from legality.program.provenance import ACCESSES, CONSTANT_TAG
from legality.readers.llvm import attributes, vocabulary
from legality.readers.llvm.definitions import Definitions
from legality.readers.llvm.limits import MAX_NESTING
from legality.readers.llvm.outline import Outline, group_end, spell, symbol, unquote
from legality.readers.llvm.syntax import Words

Attachments = dict[str, Words]

_FENCE_SPACES: dict[tuple[str | None, ...], str] = {
    ("amdgpu-synchronize-as", "local"): "shared",
    ("amdgpu-synchronize-as", "global"): "global",
}
_SPELLED_OUT = ("range", "nofpclass", "align", "dereferenceable", "dereferenceable_or_null", "noalias.addrspace")


def detach(words: Words) -> tuple[Words, Attachments]:
    """The statement proper, and the node of each `, !name NODE` after it."""
    if not words[-1].startswith(("!", "}", ")")):
        return words, {}
    starts, at = [], 0
    while at < len(words) - 1:
        if words[at] == "," and words[at + 1][0] == "!":
            starts.append(at)
        at = group_end(words, at)
    ends = [*starts, len(words)]
    attachments = {_kind(words[start + 1]): words[start + 2 : end] for start, end in zip(starts, ends[1:])}
    for name, node in attachments.items():
        node = node[node[:1] == ("distinct",) :]
        if not node or node[0][0] != "!" or (len(node) > 1 and (node[1] not in "{(" or group_end(node, 1) < len(node))):
            raise InputError(f"expected one metadata node after !{name}")
    return words[: ends[0]], attachments


def after_header(words: Words) -> Attachments:
    """A function's attachments have no commas between them."""
    attachments, at = Attachments(), 0
    while at < len(words):
        end = at + 2 + (words[at + 1 : at + 2] == ("distinct",))
        if words[at][0] != "!" or end > len(words):
            raise InputError(f"expected metadata, found `{words[at]}`")
        end = group_end(words, end) if words[end : end + 1] in (("{",), ("(",)) else end
        attachments.setdefault(_kind(words[at]), words[at + 1 : end])  # LLVM reads the first of one kind.
        at = end
    return attachments


def _kind(word: str) -> str:
    """A kind may have escapes, though it has no quotes."""
    return unquote(f'"{word[1:]}"') if "\\" in word else word[1:]


def contents(outline: Outline, node: Words) -> Words:
    """The words between the braces of a metadata node, given its number or itself."""
    if len(node) == 1:
        if node[0] not in outline.entities:
            raise InputError(f"metadata {node[0]} is not defined")
        node = outline.entities[node[0]].words
    return node[node.index("{") + 1 : -1] if "{" in node else ()


def _members(outline: Outline, node: Words) -> list[Words]:
    words, at = contents(outline, node), 0
    members: list[Words] = [()]
    while at < len(words):
        end = group_end(words, at)
        if words[at] == ",":
            members.append(())
        else:
            members[-1] += words[at:end]
        at = end
    return [member for member in members if member]


def _string(member: Words) -> str | None:
    return unquote(member[0][1:]) if member[0].startswith('!"') else None


def _summary(outline: Outline, definitions: Definitions, name: str, node: Words) -> str:
    """A promise or a setting with a digest of its node, by which two compare."""
    summary = definitions.node(node)
    if not definitions.is_complete:
        raise Unsupported(f"the node of `!{name}` is too large or too deep")
    return f"{name}(#{summary[:16]})" if contents(outline, node) else name


def attach(
    outline: Outline, definitions: Definitions, machine: Machine, instruction: Instruction, attachments: Attachments
) -> Instruction:
    flags, denormals, access = set(instruction.flags), instruction.denormals, instruction.access
    for name, node in sorted(attachments.items()):
        if vocabulary.RESERVED.fullmatch(name) and not vocabulary.INSTRUCTION_METADATA.knows(name):
            flags.add("promise:" + _summary(outline, definitions, f"!{name}", node))
            continue
        role = vocabulary.INSTRUCTION_METADATA.role(name, f"!{name}")
        if name == "noundef" and instruction.op == "load":
            flags.add(name)
        elif name == "llvm.loop":
            flags.update(_of_loop(outline, node))
        elif name == "mmra" and instruction.op == "fence" and (spaces := _synchronised_spaces(outline, node)):
            assert access
            access = replace(access, scope=f"{access.scope}-only-{min(spaces)}") if len(spaces) == 1 else access
        elif name == "fpmath":
            flags |= {"own-afn"} if "afn" in instruction.flags else set()
            flags |= {"afn", "fpmath", f"promise:fpmath({spell(contents(outline, node))})"}
        elif name.endswith(".ignore.denormal.mode") and role == "modelled":
            denormals = Denormals("maybe", "maybe") if _is_float_rmw(instruction) else denormals
        elif name == "noalias.addrspace" and not _rules_out_known_spaces(machine, instruction, contents(outline, node)):
            flags.add("promise:" + _summary(outline, definitions, name, node))
        elif name in _SPELLED_OUT:
            flags.add(f"promise:{name}({_like_attribute(name, contents(outline, node))})")
        elif name in ("alias.scope", "noalias"):
            flags |= {"promise:" + _summary(outline, definitions, name, node)} if contents(outline, node) else set()
            kind = "scope" if name == "alias.scope" else "outside"
            flags |= {f"{kind}:{definitions.node(each)}" for each in _members(outline, node)}
        elif name == "tbaa.struct":
            flags.add("promise:" + _summary(outline, definitions, name, node))
            fields = _members(outline, node)
            for offset, size, tag in zip(fields[::3], fields[1::3], fields[2::3]):
                found = _type_tags(outline, definitions, tag) or ()
                flags |= {f"field {offset[-1]} {size[-1]}:{each.partition(':')[2]}" for each in found}
        elif name == "tbaa" and _may_be_constant(_members(outline, node)):
            flags |= {CONSTANT_TAG, "promise:" + _summary(outline, definitions, name, node)}
        elif name == "tbaa" and (tags := _type_tags(outline, definitions, node)):
            flags |= tags
        elif role != "inert":
            flags.add("promise:" + _summary(outline, definitions, f"mark !{name}" if role == "mark" else name, node))
    return replace(
        instruction, flags=frozenset(flags), access=access, denormals=denormals, metadata=frozenset(attachments)
    )


def _may_be_constant(tag: Sequence[Words]) -> bool:
    """In each format, a last member of 1 that is no offset says so."""
    return len(tag) > 2 and tag[-1][-1] == "1" and (len(tag) > 3 or bool(_string(tag[0])))


def _type_tags(outline: Outline, definitions: Definitions, node: Words) -> set[str] | None:
    """An access of some type, within a struct or not, is also one of each type above that. None in the newer format."""
    tag, types = _members(outline, node), list[str]()
    if len(tag) != 3 or len(tag[1]) != 1 or tag[1][0] not in outline.entities:
        return None
    type: Words = tag[1]
    while len(fields := _members(outline, type)) > 1 and len(types) < MAX_NESTING:
        if not _string(fields[0]) or len(fields) > 3 or fields[1][0] not in outline.entities:
            return None
        types.append(_summary(outline, definitions, "tbaa", type))
        type = fields[1]
    is_scalar = types and tag[0] == tag[1] and tag[2][-1] == "0"
    own = types[0] if is_scalar else _summary(outline, definitions, "tbaa", node)
    return {f"promise:{own}", *(f"implied:{each}" for each in types)}


def _rules_out_known_spaces(machine: Machine, instruction: Instruction, node: Words) -> bool:
    """The model has AMDGPU's numbers. NVPTX shares those from 1 to 5 and has more, and SPIR-V has others."""
    bounds = [int(word) for word in node if re.fullmatch(r"-?[0-9]{1,10}", word)]
    are_shared = bounds == sorted(bounds) and all(1 <= bound <= 6 for bound in bounds)
    has_generic = any(-low % 2**32 < (high - low) % 2**32 for low, high in zip(bounds[::2], bounds[1::2]))
    is_known = machine.family == "amdgpu" or (are_shared and machine.family != "spirv" and not machine.is_cpu)
    is_flat = instruction.op in ACCESSES and size_of(instruction.operands[0].type) <= 64
    return is_known and is_flat and not has_generic


def _synchronised_spaces(outline: Outline, node: Words) -> set[str] | None:
    """What the tags of an `!mmra` limit a fence to, if they all do that. The node is one tag, or a list of them."""
    members = _members(outline, node)
    tags = [members] if any(map(_string, members)) else [_members(outline, member) for member in members]
    spaces = [_FENCE_SPACES.get(tuple(map(_string, tag))) for tag in tags]
    return set(filter(None, spaces)) if all(spaces) else None


def _like_attribute(name: str, node: Words) -> str:
    """`align(8)`, `range(i32 0, 4)`."""
    if name in ("range", "noalias.addrspace"):
        return spell(node[:1] + tuple(word for word in node[1:] if word != node[0]))
    return spell(node[1:])


def _is_float_rmw(instruction: Instruction) -> bool:
    name = instruction.variant if instruction.op == "atomicrmw" else instruction.op.partition(".atomic.")[2]
    return name.startswith("f") and any(isinstance(scalar, Float) for scalar in scalars(instruction.type))


def _of_loop(outline: Outline, node: Words) -> Iterator[str]:
    for member in _members(outline, node):
        fields = _members(outline, member) if member[0][0] == "!" and not _string(member) else []
        name = _string(fields[0]) if fields else None
        if name and vocabulary.LOOP_PROPERTIES.role(name, name) == "modelled":
            yield "promise:mustprogress"


def of_symbol(outline: Outline, attachments: Attachments) -> set[str]:
    """The promises and settings among the attachments of a function or a global."""
    found, definitions = set(), Definitions(outline)
    for name, node in sorted(attachments.items()):
        role = vocabulary.SYMBOL_METADATA.role(name, f"!{name}")
        if role == "modelled":
            found.add(f"promise:{name}({', '.join(contents(outline, node)[1::3])})")
        elif name == "intel_reqd_sub_group_size":  # Spelled out, since SPIR-V has it too.
            found.add(f"setting:{name}({', '.join(contents(outline, node)[1::3])})")
        elif role != "inert":
            summary = _summary(outline, definitions, f"mark !{name}" if role == "mark" else name, node)
            found.add(f"{'setting' if role == 'setting' else 'promise'}:{summary}")
    return found


def of_module(outline: Outline) -> set[str]:
    """The settings that a module gives to each of its functions."""
    if outline.assembly:
        raise Unsupported("`module asm` is not modelled")
    found, definitions = set(), Definitions(outline)
    for name in sorted(name for name in outline.entities if name[0] == "!" and not name[1:].isdigit()):
        if vocabulary.NAMED_METADATA.role(name[1:], name) in ("setting", "mark"):
            found.add("setting:" + _summary(outline, definitions, name, (name,)))
    for fields in _listed(outline, "!llvm.module.flags"):
        key = _string(fields[1]) if len(fields) == 3 else None
        if key is None:
            raise InputError("a module flag is a behaviour, a name and a value")
        if key == "SemanticInterposition" and fields[2][-1] != "0":
            raise Unsupported("`SemanticInterposition` is not modelled: the loader may replace a definition")
        if vocabulary.MODULE_FLAGS.role(key, key) != "inert":
            key = key.replace("amdgpu_code_object", "amdhsa_code_object")  # as LLVM renames it
            found.add(f"setting:{key}({' '.join(str(definitions.word(word)) for word in fields[2])})")
    return found


def _listed(outline: Outline, name: str) -> list[list[Words]]:
    nodes = _members(outline, (name,)) if name in outline.entities else []
    return [_members(outline, node) for node in nodes]


def annotations(outline: Outline) -> dict[str, attributes.Attributes]:
    """For each function, the attributes that LLVM turns its `!nvvm.annotations` into. `kernel` stays as it is."""
    found: dict[str, attributes.Attributes] = {}
    for fields in _listed(outline, "!nvvm.annotations"):
        stated = found.setdefault(symbol(fields[0][-1]), {}) if fields else {}
        for key, value in zip(map(_string, fields[1::2]), fields[2::2]):
            if axis := re.fullmatch(r"(maxntid|reqntid|cluster_dim)_?([xyz])", key or ""):
                name, at = f"nvvm.{axis[1]}", "xyz".index(axis[2])
                sizes = stated.get(name, "1").split(",")
                sizes += ["1"] * (at + 1 - len(sizes))
                stated[name] = ",".join([*sizes[:at], value[-1], *sizes[at + 1 :]])
            elif key != "kernel" or value[-1] != "0":
                stated[key if key == "kernel" else f"nvvm.{key}"] = value[-1]
    return found
