"""Restates a pair whose target is PTX, SPIR-V or machine code, so that both sides follow one set of conventions."""

from legality.program import Function, Instruction, Pointer, scalars
from legality.program.building import constant_of
from legality.spec.lowering import abi, calls, machine_code, promises, storage_classes
from legality.spec.lowering.variables import check_globals

__all__ = ["assumptions", "restate"]


def restate(source: Function, target: Function) -> tuple[Function, Function]:
    """The signatures must have been checked."""
    if target.language == "llvm":
        return source, target
    if target.language == "amdgcn":
        return machine_code.as_in_machine_code(source, target)
    check_globals(source, target)
    promises.check_launch(source, target)
    target = promises.without_implied(source, target)
    if source.language == target.language == "spirv":
        return storage_classes.with_empty_sets_as_none(source, target)
    if source.language != "llvm":
        return source, target
    if target.language == "ptx":
        source = promises.with_casts_as_cvta(promises.without_local_atomics(source))
        source, target = abi.as_in_ptx(source, promises.with_mmio_as_volatile(target))
    return calls.as_lowered(source, target)


def assumptions(*sides: Function) -> set[str]:
    spirv = [each for side in sides if side.language == "spirv" for each in side.instructions()]
    found = {"an overflow under NoSignedWrap or NoUnsignedWrap gives poison" for x in spirv if x.flags & {"nsw", "nuw"}}
    found |= {"a value that NotNaN or NotInf rules out is poison" for x in spirv if x.flags & {"nnan", "ninf"}}
    if any(each.op in ("fptoui", "fptosi") or _may_index_past_the_end(each) for each in spirv):
        found.add("an index past a vector's end, or a conversion to an integer that does not fit, gives poison")
    if any("inbounds" in x.flags or (x.op == "addrspacecast" and x.operands[0].type == Pointer()) for x in spirv):
        found.add(
            "a chain that leaves its object, or a cast to the wrong storage class, is undefined only if it is used"
        )
    if any(x.op == "shufflevector" and "poison" in getattr(x.operands[-1], "elements", ()) for x in spirv):
        found.add("a component that a shuffle does not pick is poison")
    if any("dereferenceable" in x for side in sides if side.language == "spirv" for x in side.attributes):
        found.add("`MaxByteOffset` says how many bytes may be read, as llc uses it")
    if any(promises.NOT_LOCAL in each.flags for each in sides[0].instructions()):
        found.add("no atomic through a generic pointer is to local memory")
    return found | storage_classes.assumptions(*sides)


def _may_index_past_the_end(each: Instruction) -> bool:
    is_indexed = each.op in ("extractelement", "insertelement")
    return is_indexed and constant_of(each.operands[-1]) not in range(len(scalars(each.operands[0].type)))
