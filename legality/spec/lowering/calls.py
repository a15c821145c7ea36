"""The settings of IR's calls, as far as a lowered call can spell them."""

import re
from dataclasses import replace

from legality.errors import Unsupported
from legality.program import Function, Instruction
from legality.program.form import MERGEABLE, REPLACEABLE
from legality.wave.promises import PROMISE, SETTING, stated


def as_lowered(source: Function, target: Function) -> tuple[Function, Function]:
    """The pair, less settings such as a calling convention. Raises `Unsupported` where the rest differ."""
    given = {(each.variant, flag) for each in target.instructions() if each.op == "call" for flag in each.flags}

    def spelled(callee: str, flag: str) -> str | None:
        extension = re.fullmatch(rf"{SETTING}(\d+:)?(zeroext|signext)", flag)
        if not extension or target.language != "spirv":
            return None if flag.startswith(SETTING) else flag
        if not extension[1]:  # A caller need not rely on the extension of a result.
            return PROMISE + extension[2]
        # llc 22 writes no `Sext`, in callers as in callees.
        return flag if extension[2] == "zeroext" or (callee, flag) in given else None

    def lowered(each: Instruction) -> Instruction:
        if each.op != "call":
            return each
        return replace(each, flags=frozenset(filter(None, (spelled(each.variant, flag) for flag in each.flags))))

    def without_placement(each: Instruction) -> Instruction:
        kept = (x for x in each.flags if x != REPLACEABLE and not re.match(rf"{SETTING}(\d+:)?\.(align|reg)", x))
        return replace(each, flags=frozenset(kept)) if each.op == "call" else each

    _check_callees(source, target)
    source, target = source.mapped(lowered), target.mapped(without_placement)
    calls = [each for each in target.instructions() if each.op == "call"]
    known = {(each.variant, each.flags) for each in source.instructions() if each.op == "call"}
    for call in calls:
        if any(callee == call.variant and stated(flags ^ call.flags, SETTING) for callee, flags in known):
            cause = f"the target extends an argument of @{call.variant} in another way"
            raise Unsupported(cause, target.file, call.line)
    return source, target


def _check_callees(source: Function, target: Function) -> None:
    known = {each.variant: each for each in source.instructions() if each.op == "call"}
    for call in (each for each in target.instructions() if each.op == "call" and each.variant in known):
        callee = source.callees.get(call.variant)
        is_mergeable = bool(callee and MERGEABLE in callee.attributes)
        if change := _change(known[call.variant], call, is_mergeable, in_spirv=target.language == "spirv"):
            raise Unsupported(f"@{call.variant} {change}, which is not modelled", target.file, call.line)


def _change(ours: Instruction, theirs: Instruction, is_mergeable: bool, *, in_spirv: bool) -> str | None:
    differing = ours.flags ^ theirs.flags
    is_exported = in_spirv and REPLACEABLE in ours.flags  # Core SPIR-V has no weak functions.
    if not is_mergeable and ("defined" in differing or (REPLACEABLE in differing and not is_exported)):
        return "has another linkage"
    if in_spirv and [x.type for x in (ours, *ours.operands)] != [x.type for x in (theirs, *theirs.operands)]:
        return "is called with other types"
    modes = [
        [x for x in stated(call.flags, "caller-mode:") if not x.endswith("('never', [])")] for call in (ours, theirs)
    ]
    return "runs under other floating-point modes" if in_spirv and any(modes) else None
