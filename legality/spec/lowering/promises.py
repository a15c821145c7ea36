"""Promises of a target that its source makes in other words."""

import re
from collections.abc import Callable
from dataclasses import replace
from math import prod

from legality.errors import Unsupported
from legality.program import Function, Global, Instruction, Local, Operand, Pointer
from legality.program.form import MMIO
from legality.program.provenance import ACCESSES, host_pointers, made_from, made_only_from
from legality.wave.pointers import AS_CVTA

NOT_LOCAL, _NOT_PRIVATE = "not-local", "promise:noalias.addrspace(i32 5, 6)"
_SUB_GROUPS = ("setting:intel_reqd_sub_group_size", "setting:SubgroupsPerWorkgroup")
_INVARIANT = "promise:invariant.load"


def without_implied(source: Function, target: Function) -> Function:
    """The target, less what it says of its launch and its arguments that follows from the source."""
    return replace(target, attributes=frozenset(each for each in target.attributes if not _is_implied(each, source)))


def check_launch(source: Function, target: Function) -> None:
    """The size of a cluster or a sub-group says which threads that scope holds, so a lowering must keep it."""
    for each in sorted(x for x in source.attributes ^ target.attributes if x.startswith(_SUB_GROUPS)):
        raise Unsupported(f"the sides differ in `{each.partition(':')[2]}`", target.file, target.line)
    if any(each.startswith("setting:nvvm.cluster_dim") for each in source.attributes):
        raise Unsupported("the size of a cluster is not modelled in a lowering", target.file, target.line)


def _numbers(function: Function, name: str) -> list[tuple[int, ...]]:
    found = (re.fullmatch(rf"{name}\((\d{{1,20}}(, \d{{1,20}})*)\)", each) for each in function.attributes)
    return [tuple(map(int, each[1].split(","))) for each in found if each]


def _is_implied(attribute: str, source: Function) -> bool:
    if match := re.fullmatch(r"promise:(reqd|max)_work_group_size\((\d+(, \d+){0,2})\)", attribute):
        sizes, shapes = tuple(map(int, match[2].split(","))), _numbers(source, "promise:reqd_work_group_size")
        if match[1] == "reqd":
            return any((*shape, 1, 1)[:3] == (*sizes, 1, 1)[:3] for shape in shapes)
        return any(prod(shape) <= prod(sizes) for shape in shapes + _numbers(source, "promise:max_work_group_size"))
    if match := re.fullmatch(r"promise:(\d+):(points_into|pointee_align)\((\w+)\)", attribute):
        parameter = source.parameters[int(match[1])]
        if match[2] == "pointee_align":
            stated = [align for (align, *_) in _numbers(source, f"promise:{match[1]}:pointee_align")]
            return max([parameter.align, *stated]) >= int(match[3])
        if parameter in host_pointers(source):
            return match[3] == "global"
        return isinstance(parameter.type, Pointer) and parameter.type.space == match[3]
    return False


def never_written(source: Function) -> Callable[[Operand], bool]:
    """Gives a test of whether a pointer leads to a constant, or to an argument that a kernel only reads."""
    unwritten = {
        each.name
        for index, each in enumerate(source.parameters)
        if source.kind == "kernel" and {f"promise:{index}:noalias", f"promise:{index}:readonly"} <= source.attributes
    }
    return made_only_from(
        source, lambda x: x.constant if isinstance(x, Global) else isinstance(x, Local) and x.name in unwritten
    )


def with_invariant_loads(source: Function, target: Function) -> Function:
    """Where the target has invariant loads, marks the source's loads of memory that the kernel never writes."""
    if not any(_INVARIANT in each.flags for each in target.instructions()):
        return source
    is_unwritten = never_written(source)

    def marked(each: Instruction) -> Instruction:
        is_invariant = each.op == "load" and is_unwritten(each.operands[0])
        return replace(each, flags=each.flags | {_INVARIANT}) if is_invariant else each

    return source.mapped(marked)


def without_local_atomics(source: Function) -> Function:
    """PTX has no `atom` on local memory, so llc takes an atomic through a generic pointer to lead elsewhere."""
    slots = made_from(source, (each.result or "" for each in source.instructions() if each.op == "alloca"))

    def marked(each: Instruction) -> Instruction:
        is_atomic = each.op in ACCESSES and each.access and each.access.ordering != "plain"
        is_generic = is_atomic and each.operands[0].type == Pointer()
        is_own = is_generic and isinstance(each.operands[0], Local) and each.operands[0].name in slots
        return replace(each, flags=each.flags | {NOT_LOCAL, _NOT_PRIVATE}) if is_generic and not is_own else each

    return source.mapped(marked)


def with_casts_as_cvta(source: Function) -> Function:
    """An access through a cast to global memory is undefined if the pointer led elsewhere."""
    return source.mapped(lambda x: replace(x, flags=x.flags | {AS_CVTA}) if x.op == "addrspacecast" else x)


def with_mmio_as_volatile(target: Function) -> Function:
    """IR has no word for `.mmio`, which only guarantees more."""
    return target.mapped(lambda each: replace(each, flags=each.flags - {MMIO}))
