"""Accesses to packed data, as plain loads and stores: NVVM's 8 by 8 matrices, and vectors of bits."""

import re
from dataclasses import replace
from itertools import count

from legality.arith.formats import I1, I32, Int
from legality.program import VOID, Access, Constant, Function, Instruction, Operand, Pointer, Struct, Vector, ssa
from legality.program.building import Builder
from legality.program.form import FRAGMENT

_MATRICES = re.compile(r"nvvm\.(ld|st)matrix\.sync\.aligned\.m8n8\.x([124])\.b16(?:\.p3)?")
_WORD = Access(space="shared", align=4)


def unpacked(function: Function) -> Function:
    numbers = count()

    def expand(each: Instruction) -> list[Instruction]:
        code = Builder(each, f"\0packed{next(numbers)}")
        if found := _MATRICES.fullmatch(each.op):
            _matrices(code, each, int(found[2]), loads=found[1] == "ld")
        elif _loads_bits(each) and not function.machine.is_big_endian:
            _bits(code, each)
        return code.made or [each]

    is_packed = any(_MATRICES.fullmatch(each.op) or _loads_bits(each) for each in function.instructions())
    return ssa.expanded(function, expand) if is_packed else function


def _loads_bits(each: Instruction) -> bool:
    type = each.type
    return each.op == "load" and isinstance(type, Vector) and type.element == I1 and type.count % 8 == 0


def _bits(code: Builder, load: Instruction) -> None:
    """Byte by byte, since poison in one does not spread to the next."""
    assert isinstance(load.type, Vector)
    if not load.flags:
        bytes = code.emit("load", Vector(Int(8), load.type.count // 8), *load.operands, access=load.access)
        code.emit("bitcast", load.type, bytes, result=load.result)


def _matrices(code: Builder, call: Instruction, number: int, *, loads: bool) -> None:
    """It makes nothing of a call with other types, or with a promise."""
    words = Struct((I32,) * number) if number > 1 else I32
    signature = [words] if loads else [VOID, *[I32] * number]
    rows, *stored = call.operands or [ssa.undef(I32)]
    is_shared = isinstance(rows.type, Pointer) and rows.type.space == "shared"
    if not is_shared or [call.type, *(x.type for x in stored)] != signature or call.flags - {"tail"}:
        return
    result: Operand = ssa.undef(words, "poison")
    for matrix in range(number):
        index = Constant(I32, (matrix,))
        address = code.emit(
            FRAGMENT, rows.type, rows, index, Constant(I32, (number,)), variant="" if loads else "store"
        )
        if not loads:
            code.emit("store", VOID, address, stored[matrix], access=_WORD)
        elif number == 1:
            code.emit("load", I32, address, access=_WORD)
        else:
            result = code.emit("insertvalue", words, result, code.emit("load", I32, address, access=_WORD), index)
    if loads and call.result:
        code.made[-1] = replace(code.made[-1], result=call.result)
