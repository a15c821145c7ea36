"""Steps into the calls of functions that the module defines, and accounts for what those promise."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from legality.errors import Unsupported
from legality.program import VOID, Block, Function, Instruction, Local, Type, provenance
from legality.program.inline import inline
from legality.program.nest import loops_around
from legality.spec.promises import alone, is_plainly_broken, needs_convergent, of_function, split, unproved
from legality.wave.executor import Prepared
from legality.wave.promises import PROMISE, SETTING, is_modelled, stated, unmodelled

INLINED = "inlined "
"""Starts a promise that an event has from a callee around it. No proof uses one."""
MAX_INSTRUCTIONS, MAX_DEPTH = 50_000, 32
_MUST_PROGRESS = f"{PROMISE}mustprogress"
_SIZE = re.compile(rf"{PROMISE}(\d+):(dereferenceable\(\d+\))")
_IDLE = frozenset({"pure", *(f"callee:{x}" for x in ("memory(none)", "nounwind", "willreturn", "nocallback"))})
_OF_THE_CALL = {"zeroext", "signext", "noext", "inreg", "fastcc", "coldcc"}


def calls(function: Function) -> Counter[tuple[str, tuple[Type, ...]]]:
    """Of the functions that could be inlined, with their types."""
    found = (each for each in function.instructions() if each.op == "call" and each.variant in function.callees)
    return Counter((each.variant, (each.type, *(operand.type for operand in each.operands))) for each in found)


def reached(function: Function) -> dict[str, Function]:
    """Itself, and all that it may call."""
    found, pending = {function.name: function}, [function]
    while pending:
        caller = pending.pop()
        for name in sorted({name for name, *_ in calls(caller)} - found.keys()):
            found[name] = caller.callees[name]
            pending.append(found[name])
    return found


def digest(function: Function) -> tuple[str, ...]:
    """The fingerprints of all that it reaches. Empty if one of them has none."""
    found = tuple(each.fingerprint for each in reached(function).values())
    return found if all(found) else ()


def are_same(source: Function, target: Function) -> bool:
    return digest(source) == digest(target) != ()


def may_inline(source: Function, target: Function) -> bool:
    are_read = not any(side.unsupported or side.invalid for side in (source, target))
    return are_read and source.language == target.language and bool(calls(source) or calls(target))


def inlined(source: Function, target: Function, opt_ins: Collection[str]) -> tuple[Function, Function]:
    """Raises `Unsupported` where a callee is, or if a target's callee promises what cannot be proved."""
    may_free = any(x.op == "call" and x.variant not in target.callees for x in _instructions_reached(target))
    shows_sizes = not may_free and any(map(_SIZE.fullmatch, _promises_reached(target)))
    return (
        _Inliner(opt_ins, is_target=False, shows_sizes=shows_sizes).expand(source, ()),
        _Inliner(opt_ins, is_target=True, shows_sizes=shows_sizes).expand(target, ()),
    )


def _instructions_reached(function: Function) -> Iterator[Instruction]:
    return (each for body in reached(function).values() for each in body.instructions())


def _promises_reached(function: Function) -> set[str]:
    """Of its callees, and of the calls of those."""
    _, *others = reached(function).values()
    at_calls = (each.flags for each in _instructions_reached(function) if each.op == "call")
    return set[str]().union(*at_calls, *(each.attributes for each in others))


def _with_sizes_as_calls(callee: Function) -> Function:
    """A `dereferenceable` parameter, such as C++'s `this`, becomes a call that does nothing. A target may then drop
    or move that, but cannot add it. Moving it is right only where no memory is freed."""
    sizes = sorted(filter(None, map(_SIZE.fullmatch, callee.attributes)), key=lambda size: size[0])
    made = []
    for size in sizes:
        parameter = callee.parameters[int(size[1])]
        pointer, text = Local(parameter.name, parameter.type), f"{size[2]} of %{parameter.name}"
        made.append(
            Instruction("call", None, VOID, (pointer,), f"\0{size[2]}", flags=_IDLE, line=callee.line, text=text)
        )
    entry, *rest = callee.blocks
    blocks = (Block(entry.label, (*made, *entry.instructions)), *rest)
    return replace(callee, blocks=blocks, attributes=callee.attributes - {size[0] for size in sizes})


class _Inliner:
    def __init__(self, opt_ins: Collection[str], *, is_target: bool, shows_sizes: bool) -> None:
        self._shared = {*opt_ins, "null_pointer_is_valid"}
        """The attributes that give an instruction its meaning, so a callee must agree with its caller on them."""
        self._is_target, self._shows_sizes, self._size = is_target, shows_sizes, 0

    def expand(self, function: Function, callers: tuple[str, ...]) -> Function:
        self._size += sum(len(block.instructions) for block in function.blocks)
        if self._size > MAX_INSTRUCTIONS or len(callers) > MAX_DEPTH:
            cause = f"inlining past {MAX_INSTRUCTIONS} instructions or {MAX_DEPTH} calls deep"
            raise Unsupported(cause, function.file, function.line)
        taken_on, lost, callers = set[str](), set[str](), (*callers, function.name)

        def callee_of(call: Instruction) -> Function | None:
            callee = function.callees.get(call.variant) if call.op == "call" else None
            if not callee or callee.name in callers or not self._fits(function, callee):
                return None
            if problem := callee.unsupported:
                raise Unsupported(problem.cause, callee.file, problem.line)
            if self._is_target and _asks_more_than_its_body(call, callee):
                return None
            at_call = {PROMISE + promise for promise in unmodelled(call)}
            callee = self.expand(replace(callee, attributes=callee.attributes | at_call), callers)
            callee = callee.mapped(self._with_own_scopes)
            if self._shows_sizes and not self._is_target:
                callee = _with_sizes_as_calls(callee)
            if self._is_target:
                sizes = {each for each in callee.attributes if self._shows_sizes and _SIZE.fullmatch(each)}
                taken_on.update(_left_to_caller(replace(callee, attributes=callee.attributes - sizes)))
                return _with_sizes_as_calls(callee) if sizes else callee
            taken_on.update(marks := _marks(callee))
            if _MUST_PROGRESS not in callee.attributes and any(len(x) > 1 for x in loops_around(callee).values()):
                lost.add(_MUST_PROGRESS)  # The caller's does not cover a callee's loop.
            return callee.mapped(lambda each: replace(each, flags=each.flags | marks) if each.access else each)

        function = inline(function, callee_of).mapped(_with_modelled_promises)
        return replace(function, attributes=function.attributes - lost | taken_on)

    def _with_own_scopes(self, each: Instruction) -> Instruction:
        """An alias scope belongs to one call, so it must not pass for the caller's, or for the other side's."""
        scopes = {flag for flag in each.flags if flag.startswith((f"{PROMISE}alias.scope", f"{PROMISE}noalias("))}
        own = {f"{PROMISE}{INLINED}{'target ' * self._is_target}noalias" for _ in scopes}
        return replace(each, flags=each.flags - scopes | own)

    def _fits(self, caller: Function, callee: Function) -> bool:
        def meaning(function: Function) -> object:
            settings = [each for each in stated(function.attributes, SETTING) if split(each)[0] is None]
            return function.attributes & self._shared, {*settings} - _OF_THE_CALL, function.machine.wave_size

        inherits = any("dynamic" in (x.denormals.input, x.denormals.output) for x in callee.instructions())
        inherits |= any(x.op == "amdgcn.kernarg.segment.ptr" for x in callee.instructions())  # null outside a kernel
        return not inherits and callee.kind == "function" and meaning(caller) == meaning(callee)


def _asks_more_than_its_body(call: Instruction, callee: Function) -> bool:
    """That an argument be uniform, or extended in another way; or that lanes meet with no `convergent`."""
    is_mismatched = any(flag.replace("signext", "zeroext") in call.flags for flag in call.flags if "signext" in flag)
    is_mismatched |= any(flag.endswith(":inreg") for flag in call.flags)
    lacks_convergent = needs_convergent(Prepared(callee)) and "convergent" not in callee.attributes
    return is_mismatched or lacks_convergent or any(each.uniform for each in callee.parameters)


def _with_modelled_promises(each: Instruction) -> Instruction:
    """The copies of a call's arguments and result keep only what a run models."""
    if each.op != "bitcast":
        return each
    return replace(each, flags=frozenset(x for x in each.flags if x == "noundef" or _is_modelled(x)))


def _is_modelled(flag: str) -> bool:
    return flag.startswith(PROMISE) and is_modelled(flag.removeprefix(PROMISE))


def _of_result(callee: Function) -> list[str]:
    return [promise for each in callee.instructions() if each.op == "ret" for promise in unmodelled(each)]


def _left_to_caller(callee: Function) -> set[str]:
    """A promise about the whole body holds if the caller makes it. One about arguments must be proved here."""
    prepared = Prepared(callee)
    open_promises = unproved(prepared)
    about_values = [x for x in open_promises if split(x)[0] is not None or not _is_about_the_body(x)]
    for promise in about_values + _of_result(callee):
        raise Unsupported(alone(split(promise)[1]), callee.file, callee.line)
    if is_plainly_broken(prepared):
        raise Unsupported(f"@{callee.name} breaks a promise of its own or of its call", callee.file, callee.line)
    if _lets_a_slot_escape(callee):
        raise Unsupported("the target's callee lets the address of an alloca escape", callee.file, callee.line)
    return {PROMISE + promise for promise in open_promises}


def _is_about_the_body(promise: str) -> bool:
    return promise.startswith(("mark ", "amdgpu-no-", "mustprogress", "willreturn", "nounwind", "nosync"))


def _marks(callee: Function) -> set[str]:
    """A counterexample must not break what the source's callee promises, or use its allocas after it returns."""
    promises = [*of_function(callee), *_of_result(callee)]
    promises += ["lifetime"] * _lets_a_slot_escape(callee) + ["broken"] * is_plainly_broken(Prepared(callee))
    return {PROMISE + INLINED + split(promise)[1] for promise in promises}


def _lets_a_slot_escape(callee: Function) -> bool:
    slots = provenance.made_from(callee, (x.result or "" for x in callee.instructions() if x.op == "alloca"))
    return any(
        isinstance(operand, Local) and operand.name in slots
        for each in callee.instructions()
        if each.result not in slots
        for operand in each.operands[each.op in provenance.ACCESSES :]
    )
