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

    _check_linkages(source, target)
    source, target = source.mapped(lowered), target.mapped(without_placement)
    calls = [each for each in target.instructions() if each.op == "call"]
    known = {(each.variant, each.flags) for each in source.instructions() if each.op == "call"}
    for call in calls:
        if any(callee == call.variant and stated(flags ^ call.flags, SETTING) for callee, flags in known):
            cause = f"the target extends an argument of @{call.variant} in another way"
            raise Unsupported(cause, target.file, call.line)
    return source, target


def _check_linkages(source: Function, target: Function) -> None:
    """Core SPIR-V has no weak functions, so llc exports them."""
    before = {each.variant: REPLACEABLE in each.flags for each in source.instructions() if each.op == "call"}
    for call in (each for each in target.instructions() if each.op == "call" and each.variant in before):
        is_mergeable = call.variant in source.callees and MERGEABLE in source.callees[call.variant].attributes
        is_free = is_mergeable or (before[call.variant] and target.language == "spirv")
        if before[call.variant] != (REPLACEABLE in call.flags) and not is_free:
            raise Unsupported(f"a linker may replace @{call.variant} on one side only", target.file, call.line)
