"""One statement to one instruction: the choice of rule, the terminators, and what attached metadata adds."""

from collections.abc import Callable
from dataclasses import replace

from legality.arith.formats import I1, Int
from legality.errors import InputError
from legality.program import VOID, Constant, Denormals, Instruction
from legality.readers.llvm import calls, memory, values
from legality.readers.llvm.operands import Scope, is_float, require, same
from legality.readers.llvm.outline import group_end, spell, unquote
from legality.readers.llvm.syntax import Node, Typed, Value, Written

Attachments = dict[str, tuple[str, ...]]

_IGNORE_DENORMAL_MODE = ("amdgpu.ignore.denormal.mode", "atomic.ignore.denormal.mode")
_VALUED_PROMISES = ("range", "nofpclass", "align", "dereferenceable", "dereferenceable_or_null", "noalias.addrspace")
_BARE_PROMISES = ("nonnull", "invariant.load", "invariant.group", "tbaa", "alias.scope", "noalias")


def lower(scope: Scope, tree: Node) -> Instruction:
    return _RULES[tree.data](scope, *tree.children)


def detach(words: tuple[str, ...]) -> tuple[tuple[str, ...], Attachments]:
    """The instruction proper, and the node of each `, !name NODE` after it."""
    if not words[-1].startswith(("!", "}", ")")):
        return words, {}
    starts, at = [], 0
    while at < len(words) - 1:
        if words[at] == "," and words[at + 1][0] == "!":
            starts.append(at)
        at = group_end(words, at)
    ends = [*starts, len(words)]
    attachments = {words[start + 1][1:]: words[start + 2 : end] for start, end in zip(starts, ends[1:])}
    for name, node in attachments.items():
        node = node[node[:1] == ("distinct",) :]
        if not node or node[0][0] != "!" or (len(node) > 1 and (node[1] not in "{(" or group_end(node, 1) < len(node))):
            raise InputError(f"expected one metadata node after !{name}")
    return words[: ends[0]], attachments


def attach(scope: Scope, instruction: Instruction, attachments: Attachments) -> Instruction:
    flags, denormals = set(instruction.flags), instruction.denormals
    for name, node in attachments.items():
        if name == "noundef":
            flags.add(name)
        elif name == "fpmath":
            flags.add("afn")
        elif name in _BARE_PROMISES:
            flags.add(f"promise:{name}")
        elif name in _VALUED_PROMISES:
            flags.add(f"promise:{name}({_promised(name, scope.symbols.node(node))})")
        elif name in _IGNORE_DENORMAL_MODE and _is_float_rmw(instruction):
            denormals = Denormals("maybe", "maybe")
    return replace(instruction, flags=frozenset(flags), denormals=denormals, metadata=frozenset(attachments))


def _promised(name: str, node: tuple[str, ...]) -> str:
    """Spelled like the attribute of that name: `align(8)`, `range(i32 0, 4)`."""
    if name.startswith(("align", "dereferenceable")):
        return spell(node[1:])
    return spell(node[:1] + tuple(word for word in node[1:] if word != node[0]))


def _is_float_rmw(instruction: Instruction) -> bool:
    name = instruction.variant if instruction.op == "atomicrmw" else instruction.op.partition(".atomic.")[2]
    return name.startswith("f") and is_float(instruction.type)


def _label(typed: Typed) -> str:
    written, value = typed
    if written.kind != "label" or not isinstance(value, str) or value[0] != "%":
        raise InputError("expected `label %name`")
    return unquote(value[1:])


def _br(scope: Scope, typed: tuple[Typed, ...]) -> Instruction:
    if len(typed) == 1:
        return Instruction("br", labels=(_label(typed[0]),))
    if len(typed) != 3 or typed[0][0].kind == "label":
        raise InputError("`br` takes one label, or a condition and two labels")
    condition = scope.operand(typed[0])
    same(condition.type, I1)
    return Instruction("br", operands=(condition,), labels=tuple(map(_label, typed[1:])))


def _switch(scope: Scope, head: tuple[Typed, Typed], cases: tuple[tuple[Typed, Typed], ...]) -> Instruction:
    value, *constants = (scope.operand(typed) for typed, _ in (head, *cases))
    require("switch", value.type, Int)
    for constant in constants:
        same(constant.type, value.type)
        if not isinstance(constant, Constant) or not isinstance(constant.elements[0], int):
            raise InputError("each case of a `switch` is an integer constant")
    if len(set(constants)) != len(constants):
        raise InputError("a `switch` has the same case twice")
    labels = tuple(_label(label) for _, label in (head, *cases))
    return Instruction("switch", operands=(value, *constants), labels=labels)


def _ret(scope: Scope, written: Written, value: Value | None) -> Instruction:
    if value is None and scope.types.type(written) != VOID:
        raise InputError("expected a value after the type")
    return Instruction("ret", operands=() if value is None else (scope.operand((written, value)),))


def _misplaced(scope: Scope, *_: object) -> Instruction:
    raise InputError("this belongs outside any function")


_RULES: dict[str, Callable[..., Instruction]] = {
    "binary": values.binary,
    "binary_expression": values.binary_expression,
    "cast": values.cast,
    "cast_expression": values.cast_expression,
    "gep": values.gep,
    "gep_expression": values.gep,
    "operation": values.operation,
    "member": values.member,
    "phi": values.phi,
    "alloca": memory.alloca,
    "load": memory.load,
    "store": memory.store,
    "atomicrmw": memory.atomicrmw,
    "cmpxchg": memory.cmpxchg,
    "fence": memory.fence,
    "call": calls.call,
    "br": _br,
    "switch": _switch,
    "ret": _ret,
    "unreachable": lambda _: Instruction("unreachable"),
    "header": _misplaced,
    "type_definition": _misplaced,
}
