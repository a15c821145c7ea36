"""Inline PTX, through the PTX reader."""

import re
from dataclasses import replace

from legality.arith.formats import I64, Int
from legality.errors import InputError, Unsupported
from legality.program import (
    VOID,
    Block,
    Constant,
    Function,
    Instruction,
    Local,
    Operand,
    Parameter,
    Pointer,
    Struct,
    Type,
    Vector,
    scalars,
    size_of,
    ssa,
)
from legality.program.building import Builder, constant_of
from legality.program.form import IN_PTX
from legality.program.provenance import ACCESSES
from legality.readers.llvm.outline import string_bytes
from legality.readers.llvm.syntax import Words

ASM = "inline.asm"
_REGISTERS = {"b": 1, "c": 16, "h": 16, "r": 32, "f": 32, "l": 64, "N": 64, "d": 64, "q": 128}
_OPERAND = re.compile(r"\$(?:\$|(\d+)|\{(\d+)\}|\{:uid\}|)")

_JOINS_AN_OPERAND = re.compile(r"\$\{\d+\}[\w$]|\$\d+[A-Za-z_$]|[\w%]\$\{?\d")


def as_intrinsic(words: Words, family: str) -> tuple[Words, str]:
    """The words of a call with `ASM` in place of its assembly; and that, as the call's variant."""
    if family != "nvptx":
        raise Unsupported("inline assembly is modelled only for NVPTX")
    at = words.index("asm")
    start = next((x for x in range(at, len(words)) if words[x][0] == '"'), len(words))
    if words[start + 1 : start + 2] != (",",) or not words[start + 2 :] or words[start + 2][0] != '"':
        raise InputError("expected the assembly and its constraints, as two strings")
    text, constraints = (string_bytes(words[x]).decode("latin-1") for x in (start, start + 2))
    variant = "\n".join([" ".join(words[at + 1 : start]), constraints, text])
    return (*words[:at], f"@llvm.{ASM}", *words[start + 3 :]), variant


def definition(call: Instruction, caller: Function) -> Function:
    """A function that does what the call does."""
    from legality.readers.ptx import read_inline

    keywords, constraints, text = call.variant.split("\n", 2)
    if "%asm_" in text or "\0" in text:
        raise Unsupported("inline assembly with a NUL, or a register called `%asm_...`, is not modelled")
    if clash := _JOINS_AN_OPERAND.search(text):
        raise Unsupported(f"`{clash[0][-40:]}` in inline assembly may name another register, which is not modelled")
    codes = [each for each in constraints.split(",") if each and each != "~{memory}"]
    outputs = [each.lstrip("=&") for each in codes if each[0] == "="]
    results = call.type.fields if isinstance(call.type, Struct) else (call.type,)
    if (
        keywords not in ("", "sideeffect")
        or len(results) != len(outputs)
        or len(codes) != len(results) + len(call.operands)
    ):
        raise Unsupported(f"inline assembly with `{f'{keywords} {constraints}'.strip()}` is not modelled")
    sizes = {f"%asm_{at}": _register(code, type) for at, (code, type) in enumerate(zip(outputs, results))}
    names, given = list(sizes), dict[str, int]()
    for at, (code, operand) in enumerate(zip(codes[len(outputs) :], call.operands)):
        if code in ("n", "i") and isinstance(operand.type, Int) and (number := constant_of(operand)) is not None:
            names.append(str(number - (number >> operand.type.bits - 1 << operand.type.bits)))
            continue
        is_tied = code.isdecimal() and int(code) < len(outputs) and f"%asm_{code}" not in given
        names.append(f"%asm_{code if is_tied else len(names)}")
        sizes[names[-1]], given[names[-1]] = _register(outputs[int(code)] if is_tied else code, operand.type), at

    def operand_named(found: re.Match[str]) -> str:
        is_a_number = found[0] == "${:uid}" and not re.search(r"(?<!\w)[A-Za-z_$]\w*$", text[: found.start()][-80:])
        if is_a_number or found[0] == "$" or int(found[1] or found[2] or 0) >= len(names) + (not found.lastindex):
            raise Unsupported(f"`{text[found.start() :][:8]}` in inline assembly is not modelled")
        return names[int(found[1] or found[2])] if found.lastindex else "$" if found[0] == "$$" else "0"

    blocks = read_inline(_OPERAND.sub(operand_named, text), sizes, given, names[: len(outputs)], caller.machine)
    effects = [x for block in blocks for x in block.instructions if x.access or ("." in x.op and ".sreg." not in x.op)]
    if any(x.access or x.op.startswith("nvvm.") for x in effects) and (not keywords or "pure" in call.flags):
        raise Unsupported("inline assembly with effects is modelled only as `sideeffect`, with no `memory(...)`")
    return _typed(call, blocks, sizes, given, results)


def may_clobber_an_input(call: Instruction) -> bool:
    """An output without `&` may share an input's register, which matters from the second instruction on."""
    _, constraints, text = call.variant.split("\n", 2)
    return text.count(";") > 1 and bool(call.operands) and re.search("=[^&]", constraints) is not None


def _register(code: str, type: Type) -> int:
    """Its bits. A narrower integer or a pointer to shared memory lies in its low ones."""
    bits = _REGISTERS.get(code, 0)
    is_plain = not isinstance(type, Struct) and not (isinstance(type, Vector) and isinstance(type.element, Pointer))
    fits = size_of(type) == bits or (type == Int(8) and bits == 16) or (isinstance(type, Pointer) and bits == 32)
    if not (is_plain and fits) or (isinstance(type, Pointer) and bits == 32 and type.space != "shared"):
        raise Unsupported(f"the constraint `{code}` on {type} is not modelled")
    return bits


def _typed(
    call: Instruction,
    blocks: tuple[Block, ...],
    sizes: dict[str, int],
    given: dict[str, int],
    results: tuple[Type, ...],
) -> Function:
    """With the call's types at its ends."""
    parameters = tuple(Parameter(str(at), operand.type) for at, operand in enumerate(call.operands))
    entry = Builder(call, "in")
    for name, at in given.items():
        value: Operand = Local(str(at), call.operands[at].type)
        if value.type == Int(8):  # The rest of its register may hold anything.
            pair = entry.emit("freeze", Vector(Int(8), 2), ssa.undef(Vector(Int(8), 2)))
            value = entry.emit("insertelement", pair.type, pair, value, Constant(I64, (0,)))
        entry.emit("ptrtoint" if isinstance(value.type, Pointer) else "bitcast", Int(sizes[name]), value, result=name)

    def returning(each: Instruction) -> list[Instruction]:
        if each.op != "ret" or not results:
            return [each]
        code, whole = Builder(call, f"out{id(each)}"), ssa.undef(call.type, "poison")
        value: Operand = whole
        for at, (type, register) in enumerate(zip(results, each.operands)):
            op = "inttoptr" if isinstance(type, Pointer) else "trunc" if type == Int(8) else "bitcast"
            part, place = (
                code.emit(op, type, register),
                Constant(Int(32), (sum(len(scalars(x)) for x in results[:at]),)),
            )
            value = code.emit("insertvalue", call.type, value, part, place) if isinstance(call.type, Struct) else part
        return [*code.made, replace(each, operands=(value,))]

    first, *rest = ssa.expanded(Function("", (), VOID, blocks), returning).blocks
    blocks = (Block(first.label, (*entry.made, *first.instructions)), *rest)
    return _with_pointers(Function("\0asm", parameters, call.type, blocks))


def _with_pointers(function: Function) -> Function:
    """PTX's addresses are integers. Each becomes a pointer again, and where it can, a step from the one it was."""
    defining = {each.result: each for each in function.instructions()}

    def expanded(each: Instruction) -> list[Instruction]:
        if each.op not in ACCESSES or not each.access or isinstance(each.operands[0].type, Pointer):
            return [each]
        if each.access.space not in ("generic", "global", "shared"):
            raise Unsupported(f"an access to {each.access.space} memory in inline assembly is not modelled")
        code, type = Builder(each, f"at{id(each)}"), Pointer(each.access.space)
        number: Operand = each.operands[0]
        offset = 0
        while isinstance(number, Local) and (maker := defining.get(number.name)) and maker.op in _STEPS:
            if maker.op == "add" and constant_of(maker.operands[1]) is None:
                break
            offset += constant_of(maker.operands[-1]) or 0 if maker.op == "add" else 0
            number = maker.operands[0]
            if maker.op == "ptrtoint":
                break
        if isinstance(number.type, Pointer) and number.type.space == type.space:
            pointer = code.step(number, offset) if offset else number
        else:
            pointer = code.emit("inttoptr", type, each.operands[0])
        return [*code.made, replace(each, operands=(pointer, *each.operands[1:]), flags=each.flags | {IN_PTX})]

    return ssa.without_dead_code(ssa.expanded(function, expanded))


_STEPS = ("add", "ptrtoint")
