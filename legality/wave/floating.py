"""Floating-point instructions, under their fast-math flags and their handling of subnormals."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from legality.arith.formats import F32, Float
from legality.program import Flush, Type, scalars
from legality.program.links import MAY_GO, MIXED
from legality.terms import build as t
from legality.terms import floats as f
from legality.terms.operations import FLOAT_OPERATIONS, FloatUnit
from legality.terms.term import FALSE, TRUE, Term, const
from legality.wave.values import Register, Value
from legality.wave.wave import Wave, means

_SIGN_OPERATIONS = ("fneg", "fabs", "copysign")


def format_of(wave: Wave, type: Type) -> Float:
    scalar = scalars(type)[0]
    if not isinstance(scalar, Float):
        raise wave.unsupported(f"{wave.op} of {type}")
    return scalar


def _flusher(
    wave: Wave, format: Float, side: str, mode: Flush, positive: bool, in_global: Term
) -> Callable[[Term], Term]:
    relaxed = "ftz" in wave.config.relaxations(wave.instruction)

    def flush(a: Term) -> Term:
        if mode == "dynamic":
            setting = wave.launch.input(f"denormal-mode.{'f32' if format == F32 else 'other'}.{side}", 2, -1)
            on, to_positive = t.bits_of(setting)
            when = t.and_(on, wave.choose("flushed", 1, (a, TRUE))) if side == "output" else on
            a = f.flush(format, f.flush(format, a, t.and_(when, to_positive), positive=True), when)
        elif mode in ("always", "in-global"):
            a = f.flush(format, a, TRUE if mode == "always" else in_global, positive=positive)
        if (mode == "maybe" or relaxed) and f.is_subnormal(format, a) is not FALSE:
            when = wave.choose("flushed", 1, (a, const(1, side == "output")))
            a = f.flush(format, a, when, positive=positive)
        return a

    return flush if mode != "never" or relaxed else lambda a: a


def unit_for(wave: Wave, format: Float, *, operands: Float | None = None, in_global: Term = FALSE) -> FloatUnit:
    """The arithmetic of the instruction that the wave is at."""
    flags, modes = wave.instruction.flags, wave.instruction.denormals
    if "dynamic-rounding" in flags:
        wave.trace.assumptions.add("the run-time rounding mode is to nearest even")
    return FloatUnit(
        format,
        wave.choose,
        _flusher(wave, operands or format, "input", modes.input, modes.positive_input, in_global),
        _flusher(wave, format, "output", modes.output, modes.positive_output, in_global),
        quiets="strict" in flags,
        either_zero="either-zero" in flags,
        flushes_to_positive=modes.positive_input or modes.input == "dynamic",
    )


def excluded(format: Float, names: frozenset[str], values: list[Term]) -> Term:
    """Whether a value is of a kind that `nnan` or `ninf`, if among the names, rules out."""
    tests = [test for name, test in (("nnan", f.is_nan), ("ninf", f.is_infinite)) if name in names]
    return t.any_([test(format, value) for test in tests for value in values])


def under_flags(wave: Wave, format: Float, result: Term, operands: list[Term]) -> Value:
    """A result under the instruction's `nnan`, `ninf` and `nsz`."""
    flags = wave.instruction.flags
    poison = excluded(format, flags, [result, *operands])
    if "nsz" in flags:
        flipped = t.and_(f.is_zero(format, result), wave.choose("zero-sign", 1, (result,)))
        result = t.select(flipped, f.neg(result), result)
    return Value(result, poison)


def waive(wave: Wave, format: Float, *registers: Register) -> None:
    """Notes where the source meets a value that a relaxation leaves out."""
    if relaxations := wave.config.relaxations(wave.instruction) & {"nnan", "ninf"}:
        for register in registers:
            wave.waived_if(
                [excluded(format, relaxations, [value.bits for value in values]) for values in register.lanes]
            )


def or_any_value(wave: Wave, result: Term, *operands: Term, is_rewritten: bool = False) -> Term:
    """With `is_rewritten`, fast-math flags allow it. A source can then give the same as its target
    only with the same operation and flags, and with `reassoc` on the same operands."""
    if is_rewritten:
        flags = sorted(wave.instruction.flags & {"reassoc", "arcp", "afn", "own-afn", "fpmath", "contract", "nsz"})
        side = wave.environment.name * (MIXED in wave.instruction.flags)  # The source may lack the link on this path.
        licence = ascii((wave.op, flags, may_reassociate(wave), side)).encode()
        operands = (const(8 * len(licence), int.from_bytes(licence)), *operands)
    departs = wave.choose("rewritten" if is_rewritten else "inexact", 1, operands)
    return t.select(departs, wave.choose("approximation", result.width, operands), result)


def may_reassociate(wave: Wave) -> list[str]:
    """With which operands."""
    return sorted(flag for flag in wave.instruction.flags if flag.startswith("sum:"))


def _arithmetic(wave: Wave, *registers: Register) -> Register:
    op, flags, format = wave.op, wave.instruction.flags, format_of(wave, wave.instruction.type)
    unit, (arity, operation) = unit_for(wave, format), FLOAT_OPERATIONS["fmuladd" if op == "mad" else op]
    inexact = "less-precise" in flags or (op == "mad" and wave.config.embedded)
    # What these flags allow depends on the code around, so a proof takes it to be anything.
    approximate = flags & ({"arcp", "afn"} if op in ("fdiv", "sqrt") else {"fpmath"})
    if approximate and op in ("fadd", "fsub"):  # The algebra takes an add that may be rewritten to be regrouped.
        raise wave.unsupported("`!fpmath` on an add")
    rewritten = op not in _SIGN_OPERATIONS and bool(may_reassociate(wave) or approximate)
    fusing = op in ("fadd", "fsub") and "contract" in flags
    products = [index for index, register in enumerate(registers) if fusing and _may_fuse(wave, register)]
    rewritten |= fusing and any(f"product:{at}" in flags and not x.factors for at, x in enumerate(registers))

    def meaning(*terms: Term) -> Value:
        operands = list(terms[:arity])
        result = operation(unit, *operands)
        for index, a, b in zip(products, terms[arity::2], terms[arity + 1 :: 2]):
            c = operands[1 - index]
            if op == "fsub":
                a, c = (unit.negated(a), c) if index else (a, unit.negated(c))
            result = t.select(wave.choose("fused", 1, (a, b, c)), unit.apply(f.fma, a, b, c), result)
        if inexact or rewritten:
            result = or_any_value(wave, result, *operands, is_rewritten=not inexact)
        if op in ("fdiv", "copysign") and "nsz" in flags:  # the sign of a zero operand shows in a result that is none
            flipped = t.and_(f.is_zero(format, operands[1]), wave.choose("zero-sign", 1, tuple(operands)))
            result = t.select(flipped, f.neg(result), result)
        return under_flags(wave, format, result, operands)

    if op == "mad":
        wave.trace.assumptions.add(f"OpenCL's {'embedded' if wave.config.embedded else 'full'} profile")
    result = wave.elementwise(meaning, *registers, *[x for index in products for x in registers[index].factors])
    waive(wave, format, result, *registers)
    factors = registers if op == "fmul" and "contract" in flags else ()
    if op == "fneg" and registers[0].factors:
        factors = wave.elementwise(f.neg, registers[0].factors[0]), registers[0].factors[1]
    mode = registers[0].factors_mode if op == "fneg" else wave.instruction.denormals
    return replace(result, factors=factors, factors_mode=mode)


for _name, (_arity, _) in {**FLOAT_OPERATIONS, "mad": FLOAT_OPERATIONS["fmuladd"]}.items():
    means(_name, signature="F:" + ",".join("F" * _arity))(_arithmetic)


@means("canonicalize", signature="F:F")
def _canonicalize(wave: Wave, operand: Register) -> Register:
    unit = replace(unit_for(wave, format_of(wave, wave.instruction.type)), quiets=MAY_GO not in wave.instruction.flags)
    result = wave.elementwise(lambda a: under_flags(wave, unit.format, unit.apply(f.one_nan, a), [a]), operand)
    if wave.function.language == "ptx" and _may_fuse(wave, operand):  # It ends a `neg`.
        return replace(result, factors=operand.factors, factors_mode=operand.factors_mode)
    return result


def _may_fuse(wave: Wave, product: Register) -> bool:
    return bool(product.factors) and product.factors_mode == wave.instruction.denormals


@means("fcmp")
def _compare(wave: Wave, *operands: Register) -> Register:
    format, predicate = format_of(wave, wave.instruction.operands[0].type), wave.instruction.variant
    unit = unit_for(wave, format)
    relations = {"eq": "=", "ne": "<>", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}.get(predicate[1:], "")
    accepted = {"true": "<=>?", "ord": "<=>"}.get(predicate, relations + "?" * (predicate[0] == "u"))

    def meaning(a: Term, b: Term) -> Value:
        x, y = unit.read(a), unit.read(b)
        tests = {"<": (f.less, x, y), "=": (f.equal, x, y), ">": (f.less, y, x), "?": (f.unordered, x, y)}
        result = t.any_([test(format, p, q) for name, (test, p, q) in tests.items() if name in accepted])
        result = or_any_value(wave, result, a, b, is_rewritten=True) if may_reassociate(wave) else result
        return Value(result, excluded(format, wave.instruction.flags, [a, b]))

    waive(wave, format, *operands)
    return wave.elementwise(meaning, *operands)


CLASSES = ("snan", "qnan", "ninf", "nnorm", "nsub", "nzero", "pzero", "psub", "pnorm", "pinf")
"""In the order of the bits of `llvm.is.fpclass`."""


def in_classes(format: Float, classes: int, a: Term) -> Term:
    signalling, zero, subnormal = f.is_signalling(format, a), f.is_zero(format, a), f.is_subnormal(format, a)
    sizes = [f.is_infinite(format, a), t.and_(f.is_finite(format, a), t.not_(t.or_(zero, subnormal))), subnormal, zero]
    tests = [
        signalling,
        t.and_(f.is_nan(format, a), t.not_(signalling)),
        *[t.and_(t.sign_bit(a), size) for size in sizes],
        *[t.and_(t.not_(t.sign_bit(a)), size) for size in reversed(sizes)],
    ]
    return t.any_([test for index, test in enumerate(tests) if classes >> index & 1])


@means("is.fpclass", signature="I:F,i32")
def _classify(wave: Wave, operand: Register, classes: Register) -> Register:
    format = format_of(wave, wave.instruction.operands[0].type)
    return wave.elementwise(partial(in_classes, format, wave.constant(classes)), operand)


@means("fpext", "fptrunc")
def _convert(wave: Wave, operand: Register) -> Register:
    source, target = format_of(wave, wave.instruction.operands[0].type), format_of(wave, wave.instruction.type)
    unit = unit_for(wave, target, operands=source)

    def meaning(a: Term) -> Value:
        result = unit.finish(f.convert(source, target, unit.read(a)), a, of=source)
        if may_reassociate(wave):
            result = or_any_value(wave, result, a, is_rewritten=True)
        return under_flags(wave, target, result, [])

    return wave.elementwise(meaning, operand)


@means("uitofp", "sitofp")
def _from_integer(wave: Wave, operand: Register) -> Register:
    convert = partial(f.from_unsigned if wave.op == "uitofp" else f.from_signed, format_of(wave, wave.instruction.type))
    non_negative = "nneg" in wave.instruction.flags
    return wave.elementwise(lambda a: Value(convert(a), t.sign_bit(a) if non_negative else FALSE), operand)


@means("fptoui", "fptosi")
def _to_integer(wave: Wave, operand: Register) -> Register:
    format, width = format_of(wave, wave.instruction.operands[0].type), scalars(wave.instruction.type)[0].bits
    is_signed = wave.op == "fptosi"

    def meaning(a: Term) -> Value:
        size, negative = f.to_unsigned(format, a, width), t.sign_bit(f.number(format, a))
        result = t.select(negative, t.neg(size), size)
        fits = t.ult(f.magnitude(f.number(format, a)), const(a.width, format.round(1 << width)))
        right_sign = t.eq(t.sign_bit(result), negative) if is_signed else t.not_(negative)
        return Value(result, t.not_(t.and_(fits, t.or_(t.equals(size, 0), right_sign))))

    return wave.elementwise(meaning, operand)
