"""Drops a target's `!amdgpu.uniform` and `!amdgpu.noclobber` where they are true. Any other stays a promise."""

from dataclasses import replace

from legality.program import Function, Instruction, flow, provenance
from legality.spec.forms.uniformity import divergent
from legality.spec.objects import Objects
from legality.wave.wave import MEANINGS, known_name

_UNIFORM, _NOCLOBBER = "promise:amdgpu.uniform", "promise:amdgpu.noclobber"


def without_true_hints(function: Function, objects: Objects) -> Function:
    stated = {flag for each in function.instructions() for flag in each.flags}
    varying = divergent(function) if _UNIFORM in stated else set()
    unclobbered = not_clobbered(function, objects) if _NOCLOBBER in stated else set()

    def proved(each: Instruction) -> Instruction:
        true = {_UNIFORM} if id(each) not in varying and not each.access else set()
        true |= {_NOCLOBBER} if each.result in unclobbered else set()
        return replace(each, flags=each.flags - true) if each.flags & true else each

    return function.mapped(proved) if stated & {_UNIFORM, _NOCLOBBER} else function


def not_clobbered(function: Function, objects: Objects) -> set[str | None]:
    """The loads of a kernel that no write since its launch can come before, in this work-item or another."""
    writers = list(filter(_may_write, function.instructions()))
    effects = {x.label: [y for y in x.instructions if _may_write(y) or may_acquire(y)] for x in function.blocks}
    before, found = flow.predecessors(function), set[str | None]()
    for block in function.blocks if function.kind == "kernel" else ():
        if not any(each.op == "load" for each in block.instructions):
            continue
        earlier = [x for label in flow.postorder(before | {"": before[block.label]}, "")[:-1] for x in effects[label]]
        for each in block.instructions:
            if each.op == "load" and each.access and each.access.ordering == "plain":
                visible = writers if any(map(may_acquire, earlier)) else earlier
                is_open = (
                    any(map(_meets_other_kernels, earlier)) and not objects.of_values(each.operands) <= objects.noalias
                )
                found |= set() if is_open or any(_may_reach(x, each, objects) for x in visible) else {each.result}
            earlier += [each] * (_may_write(each) or may_acquire(each))
    return found


def may_acquire(each: Instruction) -> bool:
    orderings = {each.access.ordering, each.access.failure} if each.access else set()
    return ".barrier" in each.op or bool(orderings & {"acquire", "acq_rel", "seq_cst"})


def _meets_other_kernels(each: Instruction) -> bool:
    return bool(each.access and may_acquire(each) and not each.access.scope.startswith(("thread", "wave", "workgroup")))


def _may_write(each: Instruction) -> bool:
    meaning = MEANINGS.get(known_name(each.op) or "")
    is_quiet = each.op in ("load", "fence", "alloca") or ".barrier" in each.op
    return bool(meaning and meaning.kind == "effect" and not is_quiet)


def _may_reach(write: Instruction, load: Instruction, objects: Objects) -> bool:
    if write.op not in provenance.ACCESSES or not (write.access and load.access):
        return True
    is_local = write.access.space in ("shared", "private") and load.access.space in ("global", "constant")
    return not is_local and objects.may_overlap(write, load)
