"""Integer and bit instructions. PTX has no poison: a shift clamps its amount, and a division never traps."""

from legality.arith.formats import I1, I8, I32
from legality.program import Operand
from legality.readers.ptx.ssa import Builder, constant, size, undef
from legality.readers.ptx.step import Step, Translation
from legality.readers.ptx.types import B32, BITS, INTEGERS, SIGNED, TYPES

_WORDS = ("u32", "u64", "s32", "s64")
_NO_POISON = constant(I1, 0)


def _shifted(code: Builder, op: str, value: Operand, amount: Operand) -> Operand:
    bits = size(value.type)
    beyond = code.apply(op, value, bits - 1) if op == "ashr" else constant(value.type, 0)
    return code.select(code.compare("ult", amount, bits), code.apply(op, value, code.resize(amount, bits)), beyond)


def _low_ones(code: Builder, like: Operand, length: Operand) -> Operand:
    return code.apply("xor", _shifted(code, "shl", constant(like.type, -1), length), -1)


def _binary(step: Step) -> None:
    type = step.type(*BITS, "pred") if step.name in ("and", "or", "xor") else step.type(*INTEGERS)
    prefix = ("s" if type.signed else "u") if step.name in ("min", "max") else ""
    step.result(step.code.apply(prefix + step.name, *step.operands(type, type)))


def _not(step: Step) -> None:
    (value,) = step.operands(step.type(*BITS, "pred"))
    step.result(step.code.apply("xor", value, -1))


def _cnot(step: Step) -> None:
    (value,) = step.operands(step.type(*BITS))
    step.result(step.code.resize(step.code.compare("eq", value, 0), size(value.type)))


def _neg(step: Step) -> None:
    (value,) = step.operands(step.type(*SIGNED))
    step.result(step.code.apply("sub", constant(value.type, 0), value))


def _abs(step: Step) -> None:
    (value,) = step.operands(step.type(*SIGNED))
    step.result(step.code.apply("abs", value, _NO_POISON))


def _multiply(step: Step) -> None:
    code, part, type = step.code, step.need("lo", "hi", "wide"), step.type(*INTEGERS)
    if part == "wide" and type.bits == 64:
        raise step.unsupported()
    addend = [TYPES[f"b{2 * type.bits}"] if part == "wide" else type] * (step.name == "mad")
    left, right, *rest = step.operands(type, type, *addend)
    bits = type.bits if part == "lo" else 2 * type.bits
    product = code.apply("mul", code.resize(left, bits, type.signed), code.resize(right, bits, type.signed))
    if part == "hi":
        product = code.resize(code.apply("lshr", product, type.bits), type.bits)
    step.result(code.apply("add", product, *rest) if rest else product)


def _divide(step: Step) -> None:
    code, type = step.code, step.type(*INTEGERS)
    left, right = step.operands(type, type)
    unspecified = code.compare("ult", right, 1)
    if type.signed:
        overflows = code.apply("and", code.compare("eq", left, 1 << (type.bits - 1)), code.compare("eq", right, -1))
        unspecified = code.apply("or", unspecified, overflows)
    divisor = code.select(unspecified, constant(type.form, 1), right)
    exact = code.apply(("s" if type.signed else "u") + step.name, left, divisor)
    step.result(code.select(unspecified, code.apply("freeze", undef(type.form)), exact))


def _shift(step: Step) -> None:
    type = step.type(*BITS) if step.name == "shl" else step.type(*BITS, *INTEGERS)
    op = "shl" if step.name == "shl" else "ashr" if type.signed else "lshr"
    step.result(_shifted(step.code, op, *step.operands(type, B32)))


def _funnel_shift(step: Step) -> None:
    code, side, mode, type = step.code, step.need("l", "r"), step.need("wrap", "clamp"), step.type("b32")
    low, high, amount = step.operands(type, type, type)
    wrapped = code.apply("fsh" + side, high, low, amount)
    beyond = low if side == "l" else high
    step.result(wrapped if mode == "wrap" else code.select(code.compare("ult", amount, 32), wrapped, beyond))


def _count(step: Step) -> None:
    code, (value,) = step.code, step.operands(step.type("b32", "b64"))
    count = code.apply("ctpop", value) if step.name == "popc" else code.apply("ctlz", value, _NO_POISON)
    step.result(code.resize(count, 32))


def _reverse(step: Step) -> None:
    step.result(step.code.apply("bitreverse", *step.operands(step.type("b32", "b64"))))


def _find_bit(step: Step) -> None:
    code, from_top, type = step.code, step.take("shiftamt"), step.type(*_WORDS)
    (value,) = step.operands(type)
    if type.signed:
        value = code.apply("xor", value, code.apply("ashr", value, type.bits - 1))
    zeros = code.resize(code.apply("ctlz", value, _NO_POISON), 32)
    found = zeros if from_top else code.apply("sub", constant(I32, type.bits - 1), zeros)
    step.result(code.select(code.compare("eq", value, 0), constant(I32, -1), found))


def _extract_field(step: Step) -> None:
    code, type = step.code, step.type(*_WORDS)
    value, *place = step.operands(type, B32, B32)
    start, length = (code.apply("and", each, 0xFF) for each in place)
    if type.signed:
        spare = code.apply("sub", constant(I32, type.bits), code.apply("umin", length, type.bits))
        at_top = _shifted(code, "shl", _shifted(code, "ashr", value, start), spare)
        step.result(_shifted(code, "ashr", at_top, spare))
    else:
        step.result(code.apply("and", _shifted(code, "lshr", value, start), _low_ones(code, value, length)))


def _insert_field(step: Step) -> None:
    code, type = step.code, step.type("b32", "b64")
    field, value, *place = step.operands(type, type, B32, B32)
    start, length = (code.apply("and", each, 0xFF) for each in place)
    mask = _shifted(code, "shl", _low_ones(code, value, length), start)
    kept = code.apply("and", value, code.apply("xor", mask, -1))
    step.result(code.apply("or", kept, code.apply("and", _shifted(code, "shl", field, start), mask)))


def _permute(step: Step) -> None:
    code, type = step.code, step.type("b32")
    low, high, selectors = step.operands(type, type, type)
    source, picked = code.join([low, high]), []
    for position in range(4):
        selector = code.apply("and", code.apply("lshr", selectors, 4 * position), 15)
        start = code.resize(code.apply("shl", code.apply("and", selector, 7), 3), 64)
        byte = code.emit("trunc", I8, code.apply("lshr", source, start))
        picked.append(code.select(code.compare("ult", selector, 8), byte, code.apply("ashr", byte, 7)))
    step.result(code.join(picked))


INSTRUCTIONS: dict[str, Translation] = {
    **dict.fromkeys(("add", "sub", "min", "max", "and", "or", "xor"), _binary),
    **dict.fromkeys(("mul", "mad"), _multiply),
    **dict.fromkeys(("div", "rem"), _divide),
    **dict.fromkeys(("shl", "shr"), _shift),
    **dict.fromkeys(("popc", "clz"), _count),
    "not": _not,
    "cnot": _cnot,
    "neg": _neg,
    "abs": _abs,
    "shf": _funnel_shift,
    "brev": _reverse,
    "bfind": _find_bit,
    "bfe": _extract_field,
    "bfi": _insert_field,
    "prmt": _permute,
}
