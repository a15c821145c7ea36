"""SPIR-V's memory semantics that name no storage class. They order no memory, but llc writes them for all of it."""

from dataclasses import replace

from legality.program import Function, Instruction

_EMPTY = "no-storage-class"


def _has_empty_set(function: Function) -> bool:
    return any(_EMPTY in each.flags for each in function.instructions())


def assumptions(*sides: Function) -> set[str]:
    return {"memory semantics that name no storage class order all memory" for side in sides if _has_empty_set(side)}


def with_empty_sets_as_none(source: Function, target: Function) -> tuple[Function, Function]:
    """Where the source names storage classes, an empty set means what it says."""
    ordered = (x for x in source.instructions() if x.access and x.access.ordering not in ("plain", "monotonic"))
    if all(_EMPTY in each.flags for each in ordered):
        return source, target

    def narrowed(each: Instruction) -> Instruction:
        if _EMPTY not in each.flags or not each.access:
            return each
        access = replace(each.access, scope=f"{each.access.scope}-only-nothing")
        return replace(each, access=access, flags=each.flags - {_EMPTY})

    return source.mapped(narrowed), target.mapped(narrowed)
