"""The globals that a source and its target share."""

from collections import defaultdict
from dataclasses import replace
from typing import TypeGuard

from legality.arith.formats import Int, ones
from legality.errors import Unsupported
from legality.program import Constant, Function, Global, Instruction, Local, Operand, Type, flow, provenance, size_of


def with_constants_folded(function: Function) -> Function:
    """A load of a constant global that is one number gives that number. With no store to read, it orders nothing.
    An ordered one may still be all that lets a `mustprogress` loop go on."""
    has_loop = flow.has_loop(function)

    def folded(each: Instruction) -> Instruction:
        variable, access = each.operands[0] if each.op == "load" else None, each.access
        value = _low_part(variable.value, each.type) if isinstance(variable, Global) and variable.value else None
        if function.machine.is_big_endian and isinstance(variable, Global) and value != variable.value:
            return each
        if not (isinstance(variable, Global) and value and access) or access.volatile or access.align > variable.align:
            return each
        is_progress = access.ordering not in ("plain", "unordered") and has_loop
        if is_progress or any("addrspace" in flag for flag in each.flags):
            return each
        kept = frozenset(flag for flag in each.flags if flag.startswith(("noundef", "promise:range", "promise:nofp")))
        return replace(each, op="bitcast", operands=(value,), access=None, flags=kept)

    return function.mapped(folded)


def _low_part(value: Constant, type: Type) -> Constant | None:
    """What its first bytes hold."""
    if value.type == type:
        return value
    if isinstance(type, Int) and isinstance(value.type, Int) and isinstance(bits := value.elements[0], int):
        are_bytes = type.bits % 8 == value.type.bits % 8 == 0 and type.bits < value.type.bits
        return Constant(type, (bits & ones(type.bits),)) if are_bytes else None
    return None


def with_overruns_marked(source: Function) -> Function:
    """An access that is larger than its global, padding included, is undefined behaviour."""

    def marked(each: Instruction) -> Instruction:
        variable = each.operands[0] if each.op in provenance.ACCESSES else None
        if not (isinstance(variable, Global) and variable.size):
            return each
        size = size_of(each.type if each.op == "load" else each.operands[1].type) // 8
        return replace(each, flags=each.flags | {"overrun"}) if size > max(variable.size, variable.align, 4) else each

    return source.mapped(marked)


def shared_globals(source: Function, target: Function, *, but_internal: bool = False) -> dict[str, Global]:
    """By name, with the `@`. Raises `Unsupported` where the target's module defines one otherwise."""
    found = {f"@{x.name}": x for x in source.globals()}
    own: dict[str, Global] = {}
    for each in target.instructions():
        for ours in (x for x in each.operands if isinstance(x, Global)):
            name = f"@{ours.name}"
            theirs = found.get(name)
            if theirs and source.language == target.language and not (but_internal and _is_internal(theirs)):
                if difference := _difference(theirs, ours, each):
                    raise Unsupported(f"the target's module {difference}", target.file, each.line)
                theirs = replace(theirs, align=ours.align)
            is_elsewhere = ours.type.space != "shared" and (ours.size is None or ours.is_placed)
            own[name] = theirs or (replace(ours, align=1) if is_elsewhere else ours)  # Only the target says more.
    return own | {name: variable for name, variable in found.items() if name not in own}


def check_merges(source: Function, target: Function) -> None:
    """For a target that may compare addresses. The model keeps all globals apart."""
    distinct = {each.name for each in source.globals() if not each.is_mergeable}
    for name in sorted(each.name for each in target.globals() if each.is_mergeable and each.name in distinct):
        raise Unsupported(f"only the target's @{name} is `unnamed_addr`", target.file, target.line)


def not_comparable(source: Function, target: Function) -> set[str]:
    """The internal globals that only the target names; and those that only the source does, unless its module both
    reads and changes them and the target has no new one. Lowered code cannot say that a global is constant, so there
    all that only the target names count."""
    old, new = (
        {x.name for each in side.instructions() for x in each.operands if _is_internal(x)} for side in (source, target)
    )
    uses = defaultdict[str, set[str]](set)
    for function in (source, *source.callees.values()) if old - new else ():
        for each in function.instructions():
            for at, operand in enumerate(each.operands):
                if isinstance(operand, Global) and operand.name in old - new and not _stores_its_initializer(each):
                    uses[operand.name] |= _uses(function, each, at)
    gone = {name for name in old - new if new - old or uses[name] in ({"load"}, {"store"}, set())}
    added = new - old if source.language == target.language else _named(target) - _named(source)
    return {f"@{name}" for name in gone | added} - (set() if old - new else scratch_variables(source, target))


def scratch_variables(source: Function, target: Function) -> set[str]:
    """The shared variables that only the target names."""
    variables = target.globals()
    named = _named(source)
    return {f"@{x.name}" for x in variables if x.type.space == "shared" and x.name not in named}


def _named(function: Function) -> set[str]:
    return {x.name for x in function.globals()}


def _stores_its_initializer(each: Instruction) -> bool:
    """Or a constant where the initializer is `undef`."""
    match each.op, each.operands:
        case "store", (Global(storage=storage), Constant(elements=(value,)) as stored):
            size = size_of(stored.type)
            initial = ((0, size, value),) if value else ()
            return storage.initializer in (initial, ((0, size, "undef"),))
    return False


def _is_internal(operand: Operand) -> TypeGuard[Global]:
    return isinstance(operand, Global) and operand.storage.linkage == "internal"


def _uses(function: Function, user: Instruction, at: int) -> set[str]:
    """The accesses through an operand. Any other use counts by its own name."""
    derived = provenance.made_from(function, [user.result or ""]) if provenance.origins(user) else set()
    users = [(user, at)] + [
        (each, at)
        for each in function.instructions()
        for at, operand in enumerate(each.operands)
        if isinstance(operand, Local) and operand.name in derived
    ]
    return {"escape" if at else each.op for each, at in users if each.result not in derived}


def _difference(source: Global, target: Global, use: Instruction) -> str | None:
    if source.definition != target.definition or source.type != target.type:
        return f"gives @{source.name} another size, linkage or initializer, which is not modelled"
    if target.align < source.align:
        return f"lowers the alignment of @{source.name} from {source.align} to {target.align}"
    if target.align > source.align and (source.size is None or source.is_placed):
        return f"promises that @{source.name}, which it does not place, is aligned to {target.align}"
    # A write to it is undefined behaviour, which the executor sees.
    if target.read_only and not source.read_only and not ("read-only" in use.flags and target not in use.operands[1:]):
        return f"promises that @{source.name} is constant, which could not be proved"
    return None
