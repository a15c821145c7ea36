"""Which generic pointers lead into global memory, by what they are made from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from legality.program.form import Function, Global, Instruction, Local, Operand, Parameter
from legality.program.types import Pointer

_ACCESSES = ("load", "store", "atomicrmw", "cmpxchg")


def host_pointers(function: Function) -> list[Parameter]:
    """A kernel's generic pointer arguments. The host can name nothing but global memory."""
    generic = [x for x in function.parameters if isinstance(x.type, Pointer) and x.type.space == "generic"]
    return generic if function.kind == "kernel" else []


def _origins(instruction: Instruction) -> Sequence[Operand]:
    """The pointers into whose object the result points."""
    if instruction.op in ("gep", "bitcast", "addrspacecast") or instruction.op.startswith("ptrmask"):
        return instruction.operands[:1]
    return {"phi": instruction.operands, "select": instruction.operands[1:]}.get(instruction.op, ())


def with_known_spaces(function: Function) -> Function:
    """The same function, with each generic access that stays in global memory marked as global."""
    derived = {x.result: _origins(x) for x in function.instructions() if x.result and _origins(x)}
    known = {*derived, *(each.name for each in host_pointers(function))}

    def is_global(operand: Operand) -> bool:
        space = operand.type.space if isinstance(operand.type, Pointer) else None
        is_known = isinstance(operand, Global) or (isinstance(operand, Local) and operand.name in known)
        return space == "global" or (space == "generic" and is_known)

    # All that is derived starts as known, so that a pointer which a loop advances stays so.
    users = defaultdict(list)
    for name, origins in derived.items():
        for origin in origins:
            if isinstance(origin, Local):
                users[origin.name].append(name)
    doubted = [name for name, origins in derived.items() if not all(map(is_global, origins))]
    while doubted:
        if (name := doubted.pop()) in known:
            known.remove(name)
            doubted += users[name]

    def marked(each: Instruction) -> Instruction:
        if each.op in _ACCESSES and each.access and each.access.space == "generic" and is_global(each.operands[0]):
            return replace(each, access=replace(each.access, space="global"))
        return each

    blocks = (replace(block, instructions=tuple(map(marked, block.instructions))) for block in function.blocks)
    return replace(function, blocks=tuple(blocks))
