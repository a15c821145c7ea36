"""A kernel's `byval` parameter, as a value that the function first copies to an alloca."""

import re
from dataclasses import replace

from legality.arith.formats import I32, I64, Int
from legality.errors import Unsupported
from legality.program import (
    VOID,
    Access,
    Block,
    Constant,
    Function,
    Instruction,
    Local,
    Parameter,
    Pointer,
    Struct,
    provenance,
    ssa,
)

MOST_BYTES = 256
IN_PARAMETERS = "in-parameters"
"""The flag of an instruction that names NVPTX's address space 101."""
_UNREADABLE = re.compile(r"promise:\d+:(readnone|writeonly|initializes)")
_PRIVATE = Pointer("private")


def with_copies(function: Function, shapes: dict[int, tuple[int, int]]) -> Function:
    """`shapes` has the size and the alignment of each, by its index."""
    derived = provenance.made_from(function, (function.parameters[index].name for index in shapes)) if shapes else set()
    for each in (x for x in function.instructions() if IN_PARAMETERS in x.flags and x.result not in derived):
        pointers = each.operands[each.op.startswith("memcpy") :][:1]
        if not any(isinstance(pointer, Local) and pointer.name in derived for pointer in pointers):
            raise Unsupported("address space 101 is modelled only for a `byval` parameter", function.file, each.line)
    for index, (size, align) in shapes.items():
        function = _with_copy(function, index, size, align)
    return function


def _with_copy(function: Function, index: int, size: int, align: int) -> Function:
    old, word = function.parameters[index], Int(8 * min(align, 8, size & -size or 1))
    promises = {each for each in function.attributes if each.startswith(f"promise:{index}:")}
    if not 0 < size <= MOST_BYTES or old.type != Pointer() or not _is_only_read(function, old.name):
        raise Unsupported(f"a `byval` parameter that is not just read, or is over {MOST_BYTES} bytes is not modelled")
    if any(map(_UNREADABLE.match, promises)) or not all(map(_may_read_arguments, function.attributes)):
        raise Unsupported("a `byval` parameter that may not be read is not modelled")
    if any(int(each) > size for each in re.findall(r"dereferenceable\w*\((\d+)", " ".join(promises))):
        raise Unsupported("a `byval` parameter that is dereferenceable past its end is not modelled")
    derived = provenance.made_from(function, [old.name])
    if any(each.result in derived and each.type != Pointer() for each in function.instructions()):
        raise Unsupported("a cast of a `byval` parameter to another address space is not modelled")
    value = Local(old.name, Struct((word,) * (8 * size // word.bits)))
    pointer = Local(f"{old.name}\0pointer", old.type)
    function = ssa.substituted(function, {old.name: pointer})
    made = [Instruction("alloca", f"{old.name}\0", _PRIVATE, (Constant(I64, (size,)),), access=Access(align=align))]
    made.append(Instruction("addrspacecast", pointer.name, old.type, (Local(f"{old.name}\0", _PRIVATE),)))
    for number, offset in enumerate(range(0, size, word.bits // 8)):
        at, part = Local(f"{old.name}\0at{offset}", old.type), Local(f"{old.name}\0{offset}", word)
        steps = pointer, Constant(I64, (offset,)), Constant(I64, (1,))
        made.append(Instruction("gep", at.name, at.type, steps))
        made.append(
            Instruction(
                "extractvalue", part.name, word, (value, Constant(I32, (number,))), flags=frozenset({provenance.PASSED})
            )
        )
        made.append(Instruction("store", None, VOID, (at, part), access=Access(align=word.bits // 8)))
    true = {f"promise:align({1 << power})" for power in range(align.bit_length())}
    copy = ("bitcast", (pointer,))
    entry, *rest = function.mapped(
        lambda x: replace(x, flags=x.flags - true) if (x.op, x.operands) == copy else x
    ).blocks
    entry = Block(entry.label, (*(replace(each, line=function.line) for each in made), *entry.instructions))
    parameters = (
        *function.parameters[:index],
        Parameter(value.name, value.type, True),
        *function.parameters[index + 1 :],
    )
    attributes = function.attributes - promises | {f"setting:{index}:align({align})"}
    return replace(function, parameters=parameters, blocks=(entry, *rest), attributes=attributes)


def _may_read_arguments(attribute: str) -> bool:
    effects = re.search(r"^promise:memory\(.*argmem: (\w+)", attribute) or re.match(r"promise:memory\((\w+)", attribute)
    return not effects or effects[1] in ("read", "readwrite")


def _is_only_read(function: Function, name: str) -> bool:
    derived, users = provenance.made_from(function, [name]), ssa.users(function)
    for each in (user for pointer in derived for user in users[pointer] if user.result not in derived):
        used = [at for at, x in enumerate(each.operands) if isinstance(x, Local) and x.name in derived]
        if each.op != "load" and not (each.op.startswith("memcpy.") and used == [1]):
            return False
        if "noundef" in each.flags and each.op == "load":  # It may read padding.
            return False
    return True
