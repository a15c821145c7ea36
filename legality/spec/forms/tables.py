"""Turns a load from what the launch hands over into the value that lies there: from the kernarg segment, a `byref`
argument, the implicit arguments or the dispatch packet."""

import re
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from legality.program import Block, Function, Instruction, Local, Operand, Pointer, size_of, ssa
from legality.program.building import Builder, Places, in_memory, known_elements
from legality.program.tables import Field, arguments, by_reference, dispatch_packet, implicit_arguments
from legality.spec.callees import INLINED
from legality.wave.promises import about_value, stated

_TRUE_OF_A_LOAD = re.compile(rf"invariant\.load|tbaa|amdgpu\.noclobber|{INLINED}(?!target )")
_OTHER_IMPLICIT_ARGUMENTS = re.compile(
    r"setting:amdhsa_code_object_version\((?!i\d+ [5-9]00\)).*|amdgpu-implicitarg-num-bytes"
)


class _Table(NamedTuple):
    fields: list[Field]
    """From offset 0, with no gap."""
    align: int
    size: int
    """How much of it may be read, which may be more than the fields."""


def with_tables_read(function: Function) -> Function:
    if not re.match(r"amdg(?!.*-(amdpal|mesa3d))", function.machine.triple):
        return function
    function = _without_idle_promises(function)
    if not (tables := _tables(function)):
        return function
    function = _with_one_pointer_each(function, tables)
    places, numbers, tables = Places(function), count(), _tables(function)

    def expand(each: Instruction) -> list[Instruction]:
        if table := tables.get(Local(each.result or "", each.type)):
            return [replace(each, flags=frozenset(x for x in each.flags if not _is_true_of(table, x)))]
        if each.op != "load" or not each.access or each.access.volatile or each.access.ordering != "plain":
            return [each]
        (root, offset, reach), parts, align = places[each.operands[0]], in_memory(each.type), each.access.align
        end, table = offset + size_of(each.type) // 8, tables.get(root)
        if not (table and parts and table.fields) or offset % align or align > table.align:
            return [each]
        if not all(map(_TRUE_OF_A_LOAD.match, stated(each.flags - about_value(each)))):
            return [each]
        if max(end, reach) > table.fields[-1].offset + table.fields[-1].size:
            return [each]
        read = [x for x in table.fields if x.offset < end and offset < x.offset + x.size]
        if any(x.parameter is not None and _of_the_value(function, x.parameter) for x in read):
            return [each]  # Those promises hold of the parameter, and not of a load of the same bytes.
        code = Builder(each, f"\0table{next(numbers)}")
        fields = [(x.offset, x.value(code)) for x in read]
        code.give([code.read(fields, offset + at, type) for at, type in parts], about_value(each))
        return code.made

    function = ssa.expanded(function, expand)
    return ssa.without_dead_code(ssa.substituted(function, known_elements(function)))


def _of_the_value(function: Function, index: int) -> set[str]:
    """A parameter's promises that bear only on its uses."""
    made = {each for each in function.attributes if each.startswith(f"promise:{index}:")}
    is_defined = any(each.split(":")[2].startswith(("noundef", "dereferenceable")) for each in made)
    names = ("noalias",) if is_defined else ("noalias", "range", "nonnull", "nofpclass")
    return {each for each in made if each.split(":")[2].startswith(names)}


def _without_idle_promises(function: Function) -> Function:
    users, parameters = ssa.users(function), enumerate(function.parameters if function.kind == "kernel" else ())
    idle = (_of_the_value(function, index) for index, each in parameters if not users[each.name])
    return replace(function, attributes=function.attributes.difference(*idle))


def _with_one_pointer_each(function: Function, tables: dict[Operand, _Table]) -> Function:
    """The calls stay for what they promise, but one at the entry serves all their uses."""
    calls = [each for each in function.instructions() if Local(each.result or "", each.type) in tables]
    first = {each.op: replace(each, result=f"\0{each.op}", flags=frozenset()) for each in reversed(calls)}
    values: dict[str, Operand] = {each.result or "": Local(f"\0{each.op}", each.type) for each in calls}
    function = function.mapped(lambda x: replace(x, result=f"{x.result}\0unused") if x.result in values else x)
    entry, *rest = ssa.substituted(function, values).blocks
    entry = Block(entry.label, (*first.values(), *entry.instructions))
    return ssa.without_trivial_phis(replace(function, blocks=(entry, *rest)))


def _is_true_of(table: _Table, flag: str) -> bool:
    size = re.fullmatch(r"promise:dereferenceable\((\d{1,9})\)", flag)
    return flag == "promise:nonnull" or bool(size and int(size[1]) <= table.size)


def _tables(function: Function) -> dict[Operand, _Table]:
    found: dict[Operand, _Table] = {}
    for index, given in enumerate(function.parameters if function.kind == "kernel" else ()):
        is_constant = isinstance(given.type, Pointer) and given.type.space == "constant"
        if (
            given.byref
            and is_constant
            and not function.attributes & {f"promise:{index}:readnone", f"promise:{index}:writeonly"}
        ):
            found[Local(given.name, given.type)] = _Table(list(by_reference(index, given, 0)), *given.byref[::-1])
    is_usual = not any(map(_OTHER_IMPLICIT_ARGUMENTS.fullmatch, function.attributes))
    for each in function.instructions():
        result = Local(each.result or "", each.type)
        if each.op == "amdgcn.kernarg.segment.ptr" and function.kind == "kernel":
            fields = arguments(function)
            end = sum(field.size for field in fields)
            found[result] = _Table(fields, 16, end + -end % 8 + 256)
        elif each.op == "amdgcn.dispatch.ptr":
            found[result] = _Table(dispatch_packet(), 4, 64)
        elif each.op == "amdgcn.implicitarg.ptr" and is_usual:
            found[result] = _Table(implicit_arguments(), 8, 256)
        if result in found and any(int(x[:-1]) > found[result].align for x in stated(each.flags, "promise:align(")):
            del found[result]
    return found
