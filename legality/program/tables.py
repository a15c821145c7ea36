"""What an AMDGPU launch hands to a kernel: its arguments, the implicit ones, and the dispatch packet. The layouts are
those of AMDGPUUsage for code object V5."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from legality.arith.formats import I1, I32, Int
from legality.program.building import Builder, in_memory
from legality.program.form import Constant, Function, Local, Operand, Parameter
from legality.program.types import size_of


class Field(NamedTuple):
    offset: int
    size: int
    value: Callable[[Builder], Operand]
    parameter: int | None = None
    """The index of the one that it is part of."""


def argument_places(function: Function) -> Iterator[tuple[int, int]]:
    """The offset and the size of each, up to the first whose layout is not known."""
    triple, offset = function.machine.triple, 0
    first = 36 if triple and not re.search(r"-(amdhsa|amdpal|mesa3d)", triple) else 0  # With no OS, r600's header.
    for index, each in enumerate(function.parameters):
        stored = Int(8) if each.type == I1 else each.type
        size, parts = size_of(stored) // 8, in_memory(stored)
        if not each.byref and (not parts or size.bit_count() != 1 or (size > 8 and len(parts) == 1)):
            return
        if any(flag.startswith(f"setting:{index}:amdgpu-hidden-argument") for flag in function.attributes):
            return
        size, align = each.byref or (size, size)
        offset += -offset % align
        yield first + offset, size
        offset += size


def arguments(function: Function) -> list[Field]:
    def element(value: Local, index: int, code: Builder) -> Operand:
        return code.elements(value)[index]

    def flag(parameter: Parameter, offset: int, code: Builder) -> Operand:
        value = Local(parameter.name, I1)
        if parameter.extension == "zero":
            return code.emit("zext", Int(8), value)
        rest = code.emit("trunc", Int(7), _word("launch.unknown", "kernarg", offset, 1, code))
        return code.emit("machine.bits", Int(8), value, rest, variant="concat")

    fields = list[Field]()
    for index, (each, (offset, _)) in enumerate(zip(function.parameters, argument_places(function))):
        if each.byref:
            fields += by_reference(index, each, offset)
        elif each.type == I1:
            fields.append(Field(offset, 1, partial(flag, each, offset), index))
        for number, (at, type) in enumerate(() if each.byref else in_memory(each.type) or ()):
            value = partial(element, Local(each.name, each.type), number)
            fields.append(Field(offset + at, type.bits // 8, value, index))
    return _padded("kernarg", fields, 4)


def by_reference(index: int, parameter: Parameter, offset: int) -> Iterator[Field]:
    assert parameter.byref
    return _words("launch.argument", f"arg{index}", 0, parameter.byref[0], min(parameter.byref[1], 8), offset)


def dispatch_packet() -> list[Field]:
    return _padded("dispatch", _group_sizes(4), 24)


def implicit_arguments() -> list[Field]:
    return _padded("implicitarg", _group_sizes(12), 72)


def _group_sizes(start: int) -> list[Field]:
    def size(axis: str, code: Builder) -> Operand:
        return code.emit("trunc", Int(16), code.emit(f"launch.group.size.{axis}", I32))

    return [Field(start + 2 * index, 2, partial(size, axis)) for index, axis in enumerate("xyz")]


def _word(op: str, table: str, offset: int, size: int, code: Builder) -> Operand:
    return code.emit(op, Int(8 * size), Constant(I32, (offset,)), variant=table)


def _words(op: str, table: str, start: int, end: int, most: int, shift: int = 0) -> Iterator[Field]:
    while start < end:
        size = min(most, start & -start or most, 1 << (end - start).bit_length() - 1)
        yield Field(start + shift, size, partial(_word, op, table, start, size))
        start += size


def _padded(table: str, fields: list[Field], multiple: int) -> list[Field]:
    """With unknown words in the gaps, and up to a multiple of so many bytes."""
    found, end = list[Field](), 0
    for field in fields:
        found += [*_words("launch.unknown", table, end, field.offset, 4), field]
        end = field.offset + field.size
    return [*found, *_words("launch.unknown", table, end, end + -end % multiple, 4)]
