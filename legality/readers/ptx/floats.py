"""Floating-point arithmetic that rounds to nearest even."""

from legality.arith.formats import F32, F64, I1
from legality.program import Denormals
from legality.readers.ptx.ssa import constant
from legality.readers.ptx.step import Step, Translation
from legality.readers.ptx.types import FLOATS, PACKED, DataType

FLUSHED = Denormals("always", "always")


def flushing(step: Step, type: DataType) -> Denormals:
    """Takes `.ftz` for the types that have it."""
    return FLUSHED if type.name.startswith(("f16", "f32")) and step.take("ftz") else Denormals()


def _arithmetic(step: Step) -> None:
    type = step.type(*FLOATS, *PACKED)
    denormals = flushing(step, type)
    flags = frozenset(() if step.take("rn") else ("contract",))
    operands = step.operands(type, type)
    step.result(step.code.emit("f" + step.name, type.form, *operands, flags=flags, denormals=denormals))


def _rounded(step: Step) -> None:
    op, count = {"div": ("fdiv", 2), "rcp": ("fdiv", 1), "sqrt": ("sqrt", 1)}.get(step.name, ("fma", 3))
    type = step.type(*FLOATS, *PACKED) if step.name == "fma" else step.type("f32", "f64")
    step.need("rn")
    denormals = flushing(step, type)
    one = [constant(type.form, (F32 if type.form == F32 else F64).round(1))] * (step.name == "rcp")
    step.result(step.code.emit(op, type.form, *one, *step.operands(*[type] * count), denormals=denormals))


def _extreme(step: Step) -> None:
    type = step.type(*FLOATS, "f16x2", "bf16x2")
    op = step.name + ("imum" if type.form != F64 and step.take("NaN") else "imumnum")
    denormals = flushing(step, type)
    step.result(step.code.emit(op, type.form, *step.operands(type, type), denormals=denormals))


def _sign(step: Step) -> None:
    """Unlike LLVM's, these are arithmetic: a NaN gives an unspecified NaN, though `abs.f64` passes it on as it is."""
    code, type = step.code, step.type(*FLOATS, "f16x2", "bf16x2")
    denormals = flushing(step, type)
    (value,) = step.operands(type)
    changed = code.apply("f" + step.name, value)
    if (step.name, type.form) == ("abs", F64):
        step.result(code.select(code.emit("fcmp", I1, value, value, variant="uno"), value, changed))
    else:
        step.result(code.emit("canonicalize", type.form, changed, denormals=denormals))


def _copysign(step: Step) -> None:
    type = step.type("f32", "f64")
    sign, magnitude = step.operands(type, type)
    step.result(step.code.apply("copysign", magnitude, sign))


INSTRUCTIONS: dict[str, Translation] = {
    **dict.fromkeys(("add", "sub", "mul"), _arithmetic),
    **dict.fromkeys(("fma", "mad", "div", "rcp", "sqrt"), _rounded),
    **dict.fromkeys(("min", "max"), _extreme),
    **dict.fromkeys(("neg", "abs"), _sign),
    "copysign": _copysign,
}
