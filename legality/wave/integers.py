"""Integer and pointer instructions, and the flags under which they give poison."""

from collections.abc import Callable
from functools import partial, reduce

from legality.program import Pointer, scalars
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term, const
from legality.wave import pointers
from legality.wave.values import Register, Value, any_poison, width_of
from legality.wave.wave import Wave, means

_Binary = Callable[[Term, Term], Term]
_WRAPPING: dict[str, _Binary] = {"add": t.add, "sub": t.sub, "mul": t.mul}
_SHIFTS: dict[str, _Binary] = {"shl": t.shl, "lshr": t.lshr, "ashr": t.ashr}
_TOTAL: dict[str, _Binary] = {
    "and": t.and_,
    "xor": t.xor,
    **{name: partial(t.extremum, name) for name in ("smin", "smax", "umin", "umax")},
    "uadd.sat": lambda a, b: t.select(t.ult(t.add(a, b), a), const(a.width, -1), t.add(a, b)),
    "usub.sat": lambda a, b: t.select(t.ult(a, b), const(a.width, 0), t.sub(a, b)),
}
_EXTENSIONS = {"nuw": t.resize, "nsw": t.resize_signed}


def _absolute(a: Term) -> Term:
    return t.select(t.sign_bit(a), t.neg(a), a)


@means(*_TOTAL, signature="I:I,I")
def _total(wave: Wave, a: Register, b: Register) -> Register:
    return wave.elementwise(_TOTAL[wave.op], a, b)


_REDUCTIONS: dict[str, _Binary] = {"add": t.add, "mul": t.mul, "or": t.or_} | {
    name: operation for name, operation in _TOTAL.items() if "." not in name
}


@means(*[f"vector.reduce.{name}" for name in _REDUCTIONS], signature="_:I")
def _reduce(wave: Wave, vector: Register) -> Register:
    if scalars(wave.instruction.type) != scalars(wave.instruction.operands[0].type)[:1]:
        raise wave.unsupported(f"{wave.op} with this result")
    operation = _REDUCTIONS[wave.op.rpartition(".")[2]]
    return wave.each(lambda values: (Value(reduce(operation, (x.bits for x in values)), any_poison(values)),), vector)


@means("or")
def _or(wave: Wave, *operands: Register) -> Register:
    disjoint = "disjoint" in wave.instruction.flags
    return wave.elementwise(
        lambda a, b: Value(t.or_(a, b), t.not_(t.equals(t.and_(a, b), 0)) if disjoint else FALSE), *operands
    )


@means(*_WRAPPING)
def _wrapping(wave: Wave, *operands: Register) -> Register:
    operation = _WRAPPING[wave.op]
    checked = [extend for flag, extend in _EXTENSIONS.items() if flag in wave.instruction.flags]

    def meaning(a: Term, b: Term) -> Value:
        result, wide = operation(a, b), 2 * a.width if operation is t.mul else a.width + 1
        wraps = [t.ne(operation(extend(a, wide), extend(b, wide)), extend(result, wide)) for extend in checked]
        return Value(result, t.any_(wraps))

    return wave.elementwise(meaning, *operands)


@means(*_SHIFTS)
def _shift(wave: Wave, *operands: Register) -> Register:
    shift = _SHIFTS[wave.op]
    undone = [
        back for flag, back in (("nuw", t.lshr), ("nsw", t.ashr), ("exact", t.shl)) if flag in wave.instruction.flags
    ]

    def meaning(a: Term, n: Term) -> Value:
        result = shift(a, n)
        lost = [t.ne(back(result, n), a) for back in undone]
        return Value(result, t.any_([t.ult(const(n.width, n.width - 1), n), *lost]))

    return wave.elementwise(meaning, *operands)


@means("udiv", "urem", "sdiv", "srem")
def _divide(wave: Wave, dividend: Register, divisor: Register) -> Register:
    is_signed, wants_quotient = wave.op[0] == "s", wave.op.endswith("div")

    def faults(a: Value, b: Value) -> Term:
        least = t.or_(a.poison, t.equals(a.bits, 1 << a.bits.width - 1))
        return t.any_([b.poison, t.equals(b.bits, 0), t.and_(least, t.equals(b.bits, -1)) if is_signed else FALSE])

    def meaning(a: Term, b: Term) -> Value:
        x, y = (_absolute(a), _absolute(b)) if is_signed else (a, b)
        result = (t.udiv if wants_quotient else t.urem)(x, y)
        if is_signed:
            result = t.select(t.sign_bit(t.xor(a, b) if wants_quotient else a), t.neg(result), result)
        return Value(result, t.not_(t.equals(t.urem(x, y), 0)) if "exact" in wave.instruction.flags else FALSE)

    lanes = zip(dividend.lanes, divisor.lanes)
    wave.undefined_if([t.any_(map(faults, a, b)) for a, b in lanes], "a division by zero, or one that overflows")
    return wave.elementwise(meaning, dividend, divisor)


@means("icmp")
def _compare(wave: Wave, *operands: Register) -> Register:
    predicate, same_sign = wave.instruction.variant, "samesign" in wave.instruction.flags
    less, scalar = t.slt if predicate[0] == "s" else t.ult, scalars(wave.instruction.operands[0].type)[0]

    def meaning(a: Term, b: Term) -> Value:
        a, b = pointers.to_memory(scalar, a), pointers.to_memory(scalar, b)
        if predicate in ("eq", "ne"):
            result = t.eq(a, b)
        else:
            result = less(a, b) if predicate[1:] in ("lt", "ge") else less(b, a)
        return Value(
            t.not_(result) if predicate[-1] == "e" else result, t.sign_bit(t.xor(a, b)) if same_sign else FALSE
        )

    return wave.elementwise(meaning, *operands)


@means("trunc", "zext", "sext")
def _resize(wave: Wave, operand: Register) -> Register:
    flags, width = wave.instruction.flags, scalars(wave.instruction.type)[0].bits
    resize = t.resize_signed if wave.op == "sext" else t.resize

    def meaning(a: Term) -> Value:
        result = resize(a, width)
        lost = [t.ne(extend(result, a.width), a) for flag, extend in _EXTENSIONS.items() if flag in flags]
        return Value(result, t.any_([*lost, t.sign_bit(a) if "nneg" in flags else FALSE]))

    return wave.elementwise(meaning, operand)


@means("ctpop", signature="I:I")
def _population(wave: Wave, operand: Register) -> Register:
    return wave.elementwise(lambda a: t.count(t.bits_of(a), a.width), operand)


@means("cttz", "ctlz", signature="I:I,i1")
def _count_zeros(wave: Wave, operand: Register, zero_is_poison: Register) -> Register:
    step = 1 if wave.op == "cttz" else -1
    return wave.elementwise(
        lambda a, strict: Value(t.index_of_first(t.bits_of(a)[::step], a.width), t.and_(strict, t.equals(a, 0))),
        operand,
        zero_is_poison,
    )


@means("abs", signature="I:I,i1")
def _abs(wave: Wave, *operands: Register) -> Register:
    return wave.elementwise(lambda a, strict: Value(_absolute(a), t.and_(strict, t.sign_bit(_absolute(a)))), *operands)


@means("bitreverse", signature="I:I")
def _reverse_bits(wave: Wave, operand: Register) -> Register:
    return wave.elementwise(lambda a: t.mask(t.bits_of(a)[::-1]), operand)


@means("bswap", signature="I:I")
def _reverse_bytes(wave: Wave, operand: Register) -> Register:
    if scalars(wave.instruction.type)[0].bits % 16:
        raise wave.unsupported("bswap of an odd number of bytes")
    return wave.elementwise(lambda a: t.concat([t.extract(a, low, 8) for low in range(a.width - 8, -1, -8)]), operand)


@means("fshl", "fshr", signature="I:I,I,I")
def _funnel_shift(wave: Wave, *operands: Register) -> Register:
    left = wave.op == "fshl"

    def meaning(high: Term, low: Term, n: Term) -> Term:
        both, amount = t.concat([low, high]), t.resize(t.urem(n, const(n.width, n.width)), 2 * n.width)
        return t.extract(t.shl(both, amount), n.width, n.width) if left else t.resize(t.lshr(both, amount), n.width)

    return wave.elementwise(meaning, *operands)


@means("ptrtoint", "ptrtoaddr")
def _to_integer(wave: Wave, operand: Register) -> Register:
    source, target = scalars(wave.instruction.operands[0].type)[0], scalars(wave.instruction.type)[0]
    return wave.elementwise(lambda a: t.resize(pointers.to_memory(source, a), target.bits), operand)


@means("inttoptr")
def _to_pointer(wave: Wave, operand: Register) -> Register:
    target = scalars(wave.instruction.type)[0]
    return wave.elementwise(lambda a: pointers.to_register(target, t.resize(a, target.bits)), operand)


@means("addrspacecast")
def _cast_space(wave: Wave, operand: Register) -> Register:
    source, target = scalars(wave.instruction.operands[0].type)[0], scalars(wave.instruction.type)[0]
    if (source, target) == (Pointer("buffer", 128), Pointer("fat", pointers.FAT_BITS)):
        return wave.elementwise(lambda resource: t.concat([const(32, 0), resource]), operand)
    if not isinstance(source, Pointer) or not isinstance(target, Pointer) or width_of(source) != width_of(target):
        raise wave.unsupported(f"a cast from {source} to {target}")
    if wave.function.machine.is_cpu:
        raise wave.unsupported("a cast between the address spaces of a CPU")
    family, window = wave.function.machine.family, pointers.WINDOWS.keys() & {source.space, target.space}
    is_address = "only-an-address" in wave.instruction.flags
    if window and not is_address:
        wave.trace.assumptions.add("shared and private memory lie at fixed generic addresses")

    def meaning(pointer: Term) -> Term | Value:
        address = pointers.flat(source.space, pointer, family)
        result = pointers.from_flat(target.space, address, family)
        is_inside = pointers.points_into(address, target.space) if target.space in window else TRUE
        is_cvta = wave.function.language == "ptx" or (is_address and pointers.AS_CVTA in wave.instruction.flags)
        if is_cvta and (source.space, target.space) == ("generic", "global"):
            return Value(result, t.not_(pointers.points_into(address, "global")))
        if (source.space, target.space) == ("generic", "global") and not is_address and family in ("amdgpu", "nvptx"):
            is_global = pointers.points_into(address, "global")  # Passes take the result to be so.
            return result if is_global is TRUE else t.select(is_global, result, wave.choose("opaque", 64, (address,)))
        if is_address or not window:
            return Value(result, t.not_(is_inside))
        if family != "amdgpu":
            elsewhere = (
                result if is_inside is TRUE else wave.choose("opaque", 32, (address, const(1, "shared" in window)))
            )
            return t.select(is_inside, result, pointers.address_in(target.space, elsewhere))
        nulls = [pointers.address_in(x.space, const(64, -(x.space in window))) for x in (source, target)]
        return t.select(t.eq(pointer, nulls[0]), nulls[1], result)  # In a window, null is all ones.

    return wave.elementwise(meaning, operand)


@means("ptrmask", signature="T:T,I")
def _mask_pointer(wave: Wave, *operands: Register) -> Register:
    pointer = scalars(wave.instruction.type)[0]

    def meaning(address: Term, mask: Term) -> Term:
        kept = t.concat([mask, const(pointer.bits - mask.width, -1)]) if mask.width < pointer.bits else mask
        masked = t.and_(pointers.to_memory(pointer, address), t.resize(kept, pointer.bits))
        if pointer == Pointer("generic", 32):  # It stays in its window, which its own bits have no room for.
            return t.concat([masked, t.extract(address, 32, 32)])
        return pointers.to_register(pointer, masked)

    return wave.elementwise(meaning, *operands)


@means("assume", signature="void:i1")
def _assume(wave: Wave, condition: Register) -> None:
    wave.undefined_if(
        [t.or_(any_poison(lane), t.not_(lane[0].bits)) for lane in condition.lanes], "a false llvm.assume"
    )


@means("expect", signature="I:I,I")
def _expect(_: Wave, value: Register, _likely: Register) -> Register:
    return value
