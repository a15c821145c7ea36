"""Puts plainer instructions in place of inline PTX, of CPUs' intrinsics and libcalls, and of some buffer accesses."""

import re
from dataclasses import replace
from functools import lru_cache

from legality.errors import InputError, Unsupported
from legality.program import Function, Instruction, Machine, Pointer, Type, Vector, flow, scalars
from legality.program.form import ASSUMES, LOOSE_ASSEMBLY, SLEEPS
from legality.program.inline import inline
from legality.program.provenance import ACCESSES
from legality.readers.llvm import assembly, buffers, cpu, packed, reservations
from legality.readers.llvm.outline import outline
from legality.readers.llvm.symbols import Symbols

_HARMLESS = re.compile(
    r"(promise|callee):(\d+:)?(noundef|nonnull|nounwind|willreturn|nofree|nocallback)|setting:(\d+:)?(zero|sign)ext"
    r"|noundef|tail|site:convergent"
)
"""Of a call that is replaced: a run models these, or they are true of what replaces it."""

_OWN_REGISTERS = f"{ASSUMES}no output of inline assembly shares a register with an input"
_NO_PROGRESS = f"{ASSUMES}neither a sleep nor assembly with no access lets a `mustprogress` loop go on for ever"
_LIBCALLS = f"{ASSUMES}the `__atomic_*` functions are atomic with every other access to their location"


def expanded(function: Function) -> Function:
    """Raises `Unsupported`."""
    marks, lost, lines = set[str](), set[str](), set[int]()
    idle = [each for each in function.instructions() if each.op in SLEEPS]

    def definition(call: Instruction) -> Function | None:
        try:
            if call.op == assembly.ASM:
                callee = assembly.definition(call, function)
                marks.update([_OWN_REGISTERS] * assembly.may_clobber_an_input(call))
                if call.variant.startswith("sideeffect") and not any(each.access for each in callee.instructions()):
                    idle.append(call)
                if flow.has_loop(callee):
                    lost.add("promise:mustprogress")  # It covers only the function's own loops.
                meets = any(re.search(r"\.(sync|bar|activemask)", each.op) for each in callee.instructions())
                marks.update([LOOSE_ASSEMBLY] * (meets and "site:convergent" not in call.flags))
            elif (body := cpu.body_of(call, function.machine)) is not None:
                callee = _defined(body, call.type, tuple(each.type for each in call.operands))
                marks.update([_LIBCALLS] * (call.op == "call"))
            else:
                return None
            _check_promises(call, callee)
        except (InputError, Unsupported) as error:
            cause = error.cause if isinstance(error, Unsupported) else f"this call is not modelled: {error.cause}"
            raise Unsupported(cause, line=call.line) from None
        lines.add(call.line)
        callee = callee.mapped(lambda x: replace(x, flags=x.flags | call.flags & {"tail"}) if x.op in ACCESSES else x)
        return callee.mapped(lambda each: replace(each, line=call.line, text=call.text))

    function = packed.unpacked(buffers.through_pointers(reservations.with_control_fences(function)))
    function = inline(function, definition)
    function = function.mapped(lambda x: _as_plain_copy(x) if x.line in lines else x) if lines else function
    function = reservations.with_reservations(function)
    flags = function.attributes.union(*(each.flags for each in function.instructions())) if idle else frozenset()
    marks.update([_NO_PROGRESS] * ("promise:mustprogress" in flags and flow.has_loop(function)))
    buffers.check_fat_pointers(function)
    if function.machine.is_big_endian:
        _refuse_vectors_as_bytes(function)
    return replace(function, attributes=function.attributes - lost | marks)


def _check_promises(call: Instruction, callee: Function) -> None:
    is_pure = not any(x.access or (x.op.startswith("nvvm.") and ".sreg." not in x.op) for x in callee.instructions())
    may_stop = flow.has_loop(callee) or any(
        x.op == "store" and x.access and x.access.volatile for x in callee.instructions()
    )
    if call.op == assembly.ASM and "promise:willreturn" in call.flags and may_stop:
        raise Unsupported("`willreturn` on inline assembly with a loop or a volatile store is not modelled")
    for flag in sorted(call.flags):
        if not _HARMLESS.fullmatch(flag) and not (is_pure and flag.startswith(("promise:memory(", "promise:nosync"))):
            raise Unsupported(f"`{flag.partition(':')[2] or flag}` on this call is not modelled")


def _as_plain_copy(each: Instruction) -> Instruction:
    """Inlining leaves a call's flags on the copies of its arguments and its result."""
    is_copy = each.op == "bitcast" and each.type == each.operands[0].type
    kept = frozenset(flag for flag in each.flags if flag.endswith(("noundef", "nonnull")) and "callee" not in flag)
    return replace(each, flags=kept) if is_copy and each.flags else each


@lru_cache(256)
def _defined(body: str, returns: Type, parameters: tuple[Type, ...]) -> Function:
    from legality.readers.llvm.functions import FunctionReader

    bits = next((each.bits for each in parameters if isinstance(each, Pointer)), 64)
    header = f"define {_written(returns)} @body({', '.join(f'{_written(x)} %{at}' for at, x in enumerate(parameters))})"
    text = f'target datalayout = "p:{bits}:{bits}"\n{header} {{\nentry:\n{body}\n}}\n'
    callee = FunctionReader(Symbols(outline(text), Machine()), "@body", "").as_written()
    if callee.unsupported:
        raise Unsupported(callee.unsupported.cause)
    return replace(callee, name="\0expansion")


def _written(type: Type) -> str:
    if isinstance(type, Pointer) and type.space != "generic":
        raise Unsupported(f"this call is not modelled with a pointer to {type.space} memory")
    return str(type)


def _refuse_vectors_as_bytes(function: Function) -> None:
    """A run puts element 0 in the lowest bits."""
    for each in function.instructions():
        types = [each.type, *(operand.type for operand in each.operands)]
        is_regrouped = each.op == "bitcast" and len({len(scalars(type)) for type in types}) > 1
        if is_regrouped or (each.access and any(isinstance(type, Vector) for type in types)):
            raise Unsupported(
                "a vector in memory or in a `bitcast` is not modelled on a big-endian target", line=each.line
            )
