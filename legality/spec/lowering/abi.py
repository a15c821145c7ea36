"""How IR's arguments and results travel in PTX, which passes only integers, of at least 32 bits."""

import re
from dataclasses import replace
from itertools import count

from legality.arith.formats import I64, Int
from legality.errors import Unsupported
from legality.program import (
    Constant,
    Function,
    Instruction,
    Local,
    Operand,
    Parameter,
    Pointer,
    Struct,
    Type,
    scalars,
    size_of,
    ssa,
)
from legality.program.building import Builder
from legality.program.provenance import ACCESSES
from legality.program.types import CONST_WINDOW
from legality.spec.signatures import fits_in_ptx
from legality.wave.promises import SETTING, stated

_EXTEND = {"zero": "zext", "sign": "sext"}


def as_in_ptx(source: Function, target: Function) -> tuple[Function, Function]:
    """The same pair, with values of the same types wherever they enter or leave a side."""
    _refuse_const_addresses_as_data(source)
    passed = [target.returns, *(each.type for each in target.parameters)]
    _check_alignments(source.attributes, target.attributes, passed, target.file, target.line)
    source, target = _with_alike_calls(source, target)
    return _with_extended_result(source, target), _with_passed_arguments(source, target)


def _cast(code: Builder, op: str, value: Operand, type: Type) -> Operand:
    return value if value.type == type else code.emit(op, type, value)


def _received(code: Builder, value: Operand, type: Type) -> Operand:
    """The value of this type that the low bits of an integer hold."""
    if isinstance(type, Pointer):
        return _cast(code, "inttoptr", value, type)
    return _cast(code, "bitcast", _cast(code, "trunc", value, Int(size_of(type))), type)


def _sent(code: Builder, value: Operand, type: Type, extension: str | None) -> Operand:
    """The integer that holds the value. Without an extension, its spare bits may be anything."""
    if isinstance(value.type, Pointer):
        return _cast(code, "ptrtoint", value, type)
    bits = size_of(value.type)
    wide = _cast(code, _EXTEND[extension or "zero"], _cast(code, "bitcast", value, Int(bits)), type)
    if extension or bits == size_of(type):
        return wide
    anything = code.emit("freeze", type, ssa.undef(type))
    return code.emit("or", type, wide, code.emit("shl", type, anything, Constant(type, (bits,))))


def _is_const(operand: Operand | Parameter | Instruction) -> bool:
    return any(isinstance(each, Pointer) and each.space == "constant" for each in scalars(operand.type))


def _refuse_const_addresses_as_data(source: Function) -> None:
    """IR and PTX number `.const` memory differently in the model, and only a scalar argument is converted."""
    if any(_is_const(each) and not isinstance(each.type, Pointer) for each in source.parameters):
        raise Unsupported("an aggregate of `.const` addresses is not modelled", source.file, source.line)
    for each in source.instructions():
        data = (each, *each.operands[each.op in ACCESSES :])
        if each.op not in ("gep", "phi", "select", "addrspacecast") and any(map(_is_const, data)):
            raise Unsupported("a `.const` address that is used as data is not modelled", source.file, each.line)


def _extension(call: Instruction, index: int | None) -> str | None:
    """Of an argument, or else of the result."""
    place = "" if index is None else f"{index}:"
    return next((kind for kind in _EXTEND if f"setting:{place}{kind}ext" in call.flags), None)


def _check_call(ours: Instruction, theirs: Instruction, file: str) -> None:
    types = [[call.type, *(each.type for each in call.operands)] for call in (ours, theirs)]
    if len(types[0]) != len(types[1]) or not all(
        a == b or (fits_in_ptx(a, b, in_kernel=False) and _is_plain(a)) for a, b in zip(*types)
    ):
        cause = f"this call is not known to pass what the source passes to @{ours.variant}"
        raise Unsupported(cause, file, theirs.line)
    _check_alignments(ours.flags, theirs.flags, types[1], file, theirs.line)


def _check_alignments(ours: frozenset[str], theirs: frozenset[str], passed: list[Type], file: str, line: int) -> None:
    """Of the result and each argument, where another module can see them. That decides where a value lies."""
    for place, type in zip(("", *(f"{index}:" for index in range(len(passed)))), passed):
        found = (re.match(rf"{SETTING}{place}(?:align\(|layout\(\w+ \d+ )(\d+)", each) for each in ours)
        expected = max((int(each[1]) for each in found if each), default=size_of(type) // 8)
        if stated(ours, f"{SETTING}{place}layout(packed"):
            raise Unsupported("a packed struct is not modelled in a lowering", file, line)
        if stated(theirs, f"{SETTING}{place}.align ") not in ([], [str(expected)]):
            what = f"argument {place[:-1]}" if place else "the result"
            raise Unsupported(f"{what} is not aligned to {expected}, as the ABI has it", file, line)


def _is_plain(type: Type) -> bool:
    """Whether one cast makes it an integer."""
    return isinstance(type, Pointer) or not any(isinstance(x, Pointer | Struct) for x in (type, *scalars(type)))


def _with_alike_calls(source: Function, target: Function) -> tuple[Function, Function]:
    """A callee sees all bits of an extended argument, and only the source's type of any other."""
    numbers, models = count(), dict[str, Instruction]()
    for call in (each for each in source.instructions() if each.op == "call"):
        if "variadic" in call.flags:
            raise Unsupported("a variadic call is not modelled in PTX", source.file, call.line)
        if _prototype(models.setdefault(call.variant, call)) != _prototype(call):
            raise Unsupported(f"calls of @{call.variant} with different types are not modelled", source.file, call.line)

    def widened(call: Instruction) -> list[Instruction]:
        if call.op != "call":
            return [call]
        code = Builder(call, f"\0passed{next(numbers)}")
        operands = [
            _sent(code, each, _register(each.type), extension) if (extension := _widening(call, index)) else each
            for index, each in enumerate(call.operands)
        ]
        flags = frozenset(x for x in call.flags if not _is_about_widened(x, call))
        return [*code.made, replace(call, operands=tuple(operands), flags=flags)]

    def narrowed(call: Instruction) -> list[Instruction]:
        if call.op != "call" or not (model := models.get(call.variant)):
            return [call]
        _check_call(model, call, target.file)
        code = Builder(call, f"\0passed{next(numbers)}")
        operands = [
            each if _widening(model, index) else _received(code, each, model.operands[index].type)
            for index, each in enumerate(call.operands)
        ]
        if call.type == model.type:
            return [*code.made, replace(call, operands=tuple(operands))]
        result = code.emit("call", model.type, *operands, variant=call.variant, flags=call.flags)
        _sent(code, result, call.type, _extension(model, None))
        return [*code.made[:-1], replace(code.made[-1], result=call.result)]

    return ssa.expanded(source, widened), ssa.expanded(target, narrowed)


def _prototype(call: Instruction) -> object:
    return call.type, _extension(call, None), [(x.type, _extension(call, at)) for at, x in enumerate(call.operands)]


def _widening(call: Instruction, index: int) -> str | None:
    return _extension(call, index) if _is_narrow(call.operands[index].type) else None


def _register(type: Type) -> Int:
    return Int(max(32, 1 << (size_of(type) - 1).bit_length()))


def _is_narrow(type: Type) -> bool:
    return isinstance(type, Int) and type.bits < _register(type).bits


def _is_about_widened(flag: str, call: Instruction) -> bool:
    """A `range` of the narrow argument does not hold of the wide one."""
    return any(flag.startswith(f"promise:{at}:range") and _widening(call, at) for at in range(len(call.operands)))


def _with_extended_result(source: Function, target: Function) -> Function:
    """Callers read all of the register that holds a `signext` or `zeroext` result."""
    extension, wide, numbers = source.result_extension, target.returns, count()
    if not (extension and _is_narrow(source.returns) and wide != source.returns):
        return source

    def extended(each: Instruction) -> list[Instruction]:
        if each.op != "ret":
            return [each]
        code = Builder(each, f"\0returned{next(numbers)}")
        # What the `ret` promises is about the narrow value.
        value = _sent(code, code.emit("bitcast", source.returns, *each.operands, flags=each.flags), wide, extension)
        return [*code.made, replace(each, operands=(value,), flags=frozenset())]

    return replace(ssa.expanded(source, extended), returns=wide)


def _with_passed_arguments(source: Function, target: Function) -> Function:
    """The target gets a `signext` or `zeroext` argument extended, and a `.const` address as PTX numbers it."""
    parameters, prologue = list(target.parameters), list[Instruction]()
    for index, (ours, theirs) in enumerate(zip(source.parameters, target.parameters)):
        given, is_narrow = f"given {theirs.name}", _is_narrow(ours.type) and theirs.type == _register(ours.type)
        type: Type
        operands: tuple[Operand, ...]
        if _is_const(ours) and theirs.type == I64:
            op, type, operands = "sub", theirs.type, (Local(given, I64), Constant(I64, (CONST_WINDOW,)))
        elif ours.extension and is_narrow and source.kind != "kernel":
            op, type, operands = _EXTEND[ours.extension], ours.type, (Local(given, ours.type),)
        else:
            continue
        parameters[index] = replace(theirs, name=given, type=type)
        prologue.append(Instruction(op, theirs.name, theirs.type, operands, line=target.line))
    entry, *rest = target.blocks
    entry = replace(entry, instructions=(*prologue, *entry.instructions))
    return replace(target, parameters=tuple(parameters), blocks=(entry, *rest))
