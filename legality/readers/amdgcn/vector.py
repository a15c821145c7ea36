"""The vector unit."""

import re
from collections.abc import Callable

from legality.arith.formats import Float
from legality.errors import Unsupported
from legality.readers.amdgcn import alu, values
from legality.readers.amdgcn.encodings import Encoding, bit_list
from legality.readers.amdgcn.registers import named
from legality.readers.amdgcn.step import FLOATS, Step, means
from legality.readers.amdgcn.values import READ_FIRST_LANE, READ_LANE, apply, name_of
from legality.terms import build as t
from legality.terms.term import FALSE, Term, const

_FLOAT = r"add|sub|subrev|mul|m(?:in|ax)(?:_num|imum)?|fma|fmac|fmaak|fmamk|mad|mac"
_THREE: dict[str, Callable[[Term, Term, Term], Term]] = {
    "add3_u32": lambda a, b, c: t.add(t.add(a, b), c),
    "or3_b32": lambda a, b, c: t.or_(t.or_(a, b), c),
    "xor3_b32": lambda a, b, c: t.xor(t.xor(a, b), c),
    "and_or_b32": lambda a, b, c: t.or_(t.and_(a, b), c),
    "xad_u32": lambda a, b, c: t.add(t.xor(a, b), c),
    "lshl_add_u32": lambda a, b, c: t.add(alu.shifted("lshl", a, b), c),
    "lshl_or_b32": lambda a, b, c: t.or_(alu.shifted("lshl", a, b), c),
    "add_lshl_u32": lambda a, b, c: alu.shifted("lshl", t.add(a, b), c),
    "bfi_b32": lambda a, b, c: t.or_(t.and_(a, b), t.and_(t.not_(a), c)),
    "alignbit_b32": lambda a, b, c: t.resize(alu.shifted("lshr", t.concat([b, a]), t.and_(c, const(32, 31))), 32),
    "bfe_u32": lambda a, b, c: alu.bit_field("u", a, t.and_(b, const(32, 31)), t.and_(c, const(32, 31))),
    "bfe_i32": lambda a, b, c: alu.bit_field("i", a, t.and_(b, const(32, 31)), t.and_(c, const(32, 31))),
}
_ONE: dict[str, Callable[[Term], Term]] = {
    "bfrev_b32": alu.reversed_bits,
    "ffbl_b32": lambda a: alu.zeros_before_one("cttz", a),
    "ffbh_u32": lambda a: alu.zeros_before_one("ctlz", a),
    "accvgpr_read_b32": lambda a: a,
    "accvgpr_write_b32": lambda a: a,
    "accvgpr_mov_b32": lambda a: a,
}


def _operate(step: Step, meaning: Callable[..., Term], *widths: int, keeps_half: bool = False) -> None:
    encoding, to = Encoding(step), step.take()
    encoding.give(to, meaning(*map(encoding.source, widths)), keeps_half=keeps_half)


@means(r"v_(mov|not)_b(16|32|64)")
def _move(step: Step, name: str, size: str) -> None:
    _operate(step, t.not_ if name == "not" else lambda a: a, int(size))


@means(rf"v_({'|'.join(_ONE)})")
def _of_one(step: Step, name: str) -> None:
    _operate(step, _ONE[name], 32)


@means(rf"v_({'|'.join(_THREE)})")
def _of_three(step: Step, name: str) -> None:
    _operate(step, _THREE[name], 32, 32, 32)


@means(r"v_(and|or|xor|xnor)_b(16|32)")
def _logic(step: Step, name: str, size: str) -> None:
    _operate(step, alu.LOGIC[name], int(size), int(size))


def _integer(name: str, kind: str, clamps: bool) -> alu.Binary:
    if name in ("min", "max"):
        return alu.extremum(name, kind)
    if name in ("subrev", "lshlrev", "lshrrev", "ashrrev"):
        operation = _integer("sub", kind, clamps) if name == "subrev" else lambda a, b: alu.shifted(name[:4], a, b)
        return lambda a, b: operation(b, a)
    if clamps:
        return lambda a, b: apply(f"u{name}.sat", a.width, a, b)
    return {"add": t.add, "sub": t.sub, "mul_lo": t.mul}[name]


@means(r"v_(add|sub|subrev|mul_lo|min|max|lshlrev|lshrrev|ashrrev)_([iub])(16|32)")
def _of_two(step: Step, name: str, kind: str, size: str) -> None:
    is_sum = name.startswith(("add", "sub"))
    meaning = _integer(name, kind, is_sum and kind == "u" and step.flag("clamp"))
    _operate(step, meaning, int(size), int(size), keeps_half=is_sum and kind == "i")


@means(r"v_(lshl|lshr|ashr)rev_[bi]64")
def _wide_shift(step: Step, name: str) -> None:
    _operate(step, lambda count, a: alu.shifted(name, a, count), 32, 64)


@means(r"v_lshl_add_u64")
def _wide_shift_and_add(step: Step) -> None:
    def meaning(a: Term, count: Term, b: Term) -> Term:
        if count.value not in range(5):
            raise Unsupported("`v_lshl_add_u64` is modelled only with a constant shift of up to 4")
        return t.add(alu.shifted("lshl", a, count), b)

    _operate(step, meaning, 64, 32, 64)


@means(r"v_(min3|max3|med3|minmax|maxmin)_([iu])(16|32)")
def _extremum_of_three(step: Step, name: str, kind: str, size: str) -> None:
    least, most = alu.extremum("min", kind), alu.extremum("max", kind)
    first, then = (alu.extremum(part, kind) for part in (name[:3], name[:3] if name[3] == "3" else name[3:]))

    def meaning(a: Term, b: Term, c: Term) -> Term:
        return most(least(a, b), least(most(a, b), c)) if name == "med3" else then(first(a, b), c)

    _operate(step, meaning, *[int(size)] * 3, keeps_half=True)


@means(r"v_mul_hi_([iu])32")
def _high_product(step: Step, kind: str) -> None:
    _operate(step, lambda a, b: alu.high_product(kind, a, b), 32, 32)


@means(r"v_(mul|mul_hi|mad)_([iu])32_[iu]24")
def _product_of_24_bits(step: Step, name: str, kind: str) -> None:
    def meaning(a: Term, b: Term, c: Term | None = None) -> Term:
        a, b = (alu.extended(kind, t.resize(x, 24), 32) for x in (a, b))
        return alu.high_product(kind, a, b) if name == "mul_hi" else t.add(t.mul(a, b), c or const(32, 0))

    _operate(step, meaning, *[32] * (2 + (name == "mad")))


@means(r"v_mad(?:_legacy)?_[iu]16")
def _narrow_multiply_add(step: Step) -> None:
    is_legacy = "legacy" in step.statement.opcode
    _operate(step, lambda a, b, c: t.add(t.mul(a, b), c), 16, 16, 16, keeps_half=not is_legacy)


@means(r"v_mad_([iu])64_[iu]32")
def _wide_multiply_add(step: Step, kind: str) -> None:
    encoding, to, carry = Encoding(step), step.take(), step.take()
    a, b, c = map(encoding.source, (32, 32, 64))
    result = t.add(t.mul(alu.extended(kind, a, 64), alu.extended(kind, b, 64)), c)
    low, high = step.halves.split(result, t.add(t.mul(a, b), step.halves.split(c)[0]))
    for name, half in zip(step.registers(to, 64, per_lane=True), (low, high)):
        step.set(name, half)
    encoding.give_mask(carry, step.unspecified(1) if kind == "i" else t.ult(result, c))


@means(r"v_(add|sub|subrev|addc|subb|subbrev)_co_u32")
def _sum_with_carry(step: Step, name: str) -> None:
    encoding, to, carry = Encoding(step), step.take(), step.take()
    operands = [encoding.source(32), encoding.source(32)][:: -1 if name.endswith("rev") else 1]
    incoming = step.mask(step.take()).bit if name.startswith(("addc", "subb")) else FALSE
    result, outgoing = alu.with_carry(step, name[0] == "s", operands[0], operands[1], incoming)
    encoding.give(to, result)
    encoding.give_mask(carry, outgoing)


@means(r"v_bcnt_u32_b32")
def _count(step: Step) -> None:
    _operate(step, lambda a, b: t.add(alu.population(a), b), 32, 32)


@means(r"v_bfm_b32")
def _field_mask(step: Step) -> None:
    _operate(step, lambda size, offset: alu.shifted("lshl", alu.low_ones(size, 32), offset), 32, 32)


@means(r"v_perm_b32")
def _permute_bytes(step: Step) -> None:
    def meaning(high: Term, low: Term, selector: Term) -> Term:
        picks = list(selector.value.to_bytes(4, "little")) if selector.value is not None else [8]
        if any(8 <= pick < 12 for pick in picks):
            raise Unsupported("`v_perm_b32` is modelled only with a constant that picks whole bytes")
        both = t.concat([low, high])
        return t.concat([t.extract(both, 8 * pick, 8) if pick < 8 else const(8, -(pick > 12)) for pick in picks])

    _operate(step, meaning, 32, 32, 32)


@means(r"v_cndmask_b(16|32)")
def _select(step: Step, size: str) -> None:
    encoding, to = Encoding(step), step.take()
    a, b = (encoding.source(int(size), FLOATS[int(size)]) for _ in range(2))
    encoding.give(to, t.select(step.mask(step.take()).bit, b, a))


@means(r"v_cmp(x?)_(\w+)_([iuf])(16|32|64)")
def _compare(step: Step, writes_exec: str, predicate: str, kind: str, size: str) -> None:
    encoding, width, format = Encoding(step), int(size), FLOATS[int(size)] if kind == "f" else None
    places = [] if writes_exec and step.abi.processor.generation > 9 else [step.take()]
    places += ["exec" if step.abi.wave_size == 64 else "exec_lo"] * len(writes_exec)
    a = encoding.source(width, format)
    if predicate == "class" and format:
        if (classes := encoding.source(16 if width == 16 else 32)).value is None:
            raise Unsupported("`v_cmp_class` is modelled only with constant classes")
        bit = apply("is.fpclass", 1, a, const(32, classes.value & 0x3FF), types=(None, format))
    else:
        bit = alu.compared(step, predicate, kind, a, encoding.source(width, format))
    for place in places:
        encoding.give_mask(place, bit)


@means(rf"v_({_FLOAT})_f(16|32|64)")
def _float(step: Step, name: str, size: str) -> None:
    encoding, to, is_ternary = Encoding(step), step.take(), name.startswith(("fma", "mad", "mac"))
    operands = [encoding.source(int(size), FLOATS[int(size)]) for _ in range(2 + (is_ternary and name[-1] != "c"))]
    operands += [encoding.destination(to, int(size))] if name[-1] == "c" else []
    encoding.give(to, alu.arithmetic(step, name, *operands), keeps_half=is_ternary)


@means(r"v_cvt_(f32)_([iu]32|f16|f64)|v_cvt_(f64)_([iu]32|f32)|v_cvt_([iu]32)_(f32|f64)|v_cvt_(f16)_(f32|[iu]16)")
def _convert(step: Step, *parts: str) -> None:
    (to, of), encoding, place = filter(None, parts), Encoding(step), step.take()
    value = encoding.source(int(of[1:]), FLOATS[int(of[1:])] if of[0] == "f" else None)
    encoding.give(place, alu.converted(step, to, of, value))


@means(r"v_cvt_f32_ubyte([0-3])")
def _convert_byte(step: Step, byte: str) -> None:
    _operate(step, lambda a: alu.converted(step, "f32", "u8", t.extract(a, 8 * int(byte), 8)), 32)


@means(r"v_cvt_([iu])32_[iu]16")
def _extend(step: Step, kind: str) -> None:
    _operate(step, lambda a: alu.extended(kind, a, 32), 16)


@means(r"v_pack_b32_f16")
def _pack(step: Step) -> None:
    if step.abi.modes[1].input != "never":
        raise Unsupported("`v_pack_b32_f16` is not modelled where subnormals are flushed")
    encoding, to = Encoding(step), step.take()
    encoding.give(to, t.concat([encoding.source(16, FLOATS[16]) for _ in range(2)]))


def _element(step: Step, operand: str, width: int, is_high: int, format: Float | None) -> Term:
    is_literal = width == 16 and operand.startswith("0x") and step.abi.processor.generation > 9
    if named(operand) or is_literal:
        return t.extract(step.read(operand, 2 * width), width * is_high, width)
    if (is_high and operand != "0") or (width == 16 and not format and not re.fullmatch(r"-?\d\d?", operand)):
        raise Unsupported("this constant is not modelled in a packed operation")
    return t.resize(step.read(operand, 32, format), width)


@means(r"v_pk_(add|mul|fma|m(?:in|ax)(?:_num|imum)?)_(f)(16|32)|v_pk_(add|sub|mul_lo|min|max|\w{4}rev)_([iub])(16)")
def _packed(step: Step, *parts: str) -> None:
    name, kind, size = filter(None, parts)
    to, operands = step.take(), [step.take() for _ in range(2 + (name == "fma"))]
    format, results = FLOATS[int(size)] if kind == "f" else None, []
    for selector, negation, default in (("op_sel", "neg_lo", 0), ("op_sel_hi", "neg_hi", 1)):
        picks = bit_list(step, selector, len(operands), default)
        elements = [_element(step, x, int(size), pick, format) for x, pick in zip(operands, picks)]
        if format:
            signs = bit_list(step, negation, len(operands), 0)
            signed = (alu.on_sign("fneg", x) if negates else x for x, negates in zip(elements, signs))
            results.append(alu.arithmetic(step, name, *signed))
        else:
            results.append(_integer(name, kind, False)(*elements))
    step.write(to, t.concat(results), per_lane=True)


@means(r"v_pk_mov_b32")
def _packed_move(step: Step) -> None:
    to, picks = step.take(), bit_list(step, "op_sel", 2, 0)
    operands = [step.take() for _ in picks]
    halves = [
        step.words(x, 64)[pick] if named(x) else _element(step, x, 32, pick, None) for x, pick in zip(operands, picks)
    ]
    for name, half in zip(step.registers(to, 64, per_lane=True), halves):
        step.set(name, half)


@means(r"v_mbcnt_(lo|hi)_u32_b32")
def _count_lanes_below(step: Step, half: str) -> None:
    count = step.pinned if step.is_whole_wave else apply
    _operate(step, lambda mask, base: count(f"amdgcn.mbcnt.{half}", 32, mask, base), 32, 32)


@means(r"v_readfirstlane_b32")
def _read_first_lane(step: Step) -> None:
    if step.statement.lanes != "active":
        raise Unsupported("`v_readfirstlane_b32` in whole-wave mode is not modelled")
    to, (value,) = step.take(), step.words(step.take(), 32, per_lane=True)
    step.write(to, value if step.is_uniform(value) else step.pinned(READ_FIRST_LANE, 32, value), per_lane=False)


@means(r"v_readlane_b32")
def _read_lane(step: Step) -> None:
    to, value, lane = step.take(), step.across_lanes(step.take()), step.scalar(32)
    if name_of(value) == values.OWN and name_of(value.args[0]) == "amdgcn.writelane" and lane.value is not None:
        raise Unsupported("an SGPR that is spilled to a lane of a VGPR is not modelled")
    step.write(
        to, apply(READ_LANE, 32, value, lane, site=step.site) if step.site else values.unknown(32), per_lane=False
    )


@means(r"v_writelane_b32")
def _write_lane(step: Step) -> None:
    """It ignores EXEC. A function must keep what its inactive lanes hold, so there the lane is shown to be active."""
    (name,), value, lane = step.registers(step.take(), 32, per_lane=True), step.scalar(32), step.scalar(32)
    if step.statement.lanes == "inactive":
        raise Unsupported("`v_writelane_b32` while the inactive lanes run is not modelled")
    step.ignores_exec = is_checked = step.statement.lanes == "active" and not step.abi.is_kernel
    if is_checked:
        step.effect("machine.active", 0, lane)
    step.set(name, step.pinned("amdgcn.writelane", 32, value, lane, step.get(name)))
    if not (is_checked or step.site):
        step.written[name] = None


@means(r"v_permlane(x?16)_b32")
def _permute_rows(step: Step, name: str) -> None:
    to, operand, low, high = step.take(), step.take(), step.scalar(32), step.scalar(32)
    fetches_inactive, fills = bit_list(step, "op_sel", 2, 0)
    source = step.across_lanes(operand) if fetches_inactive else step.words(operand, 32, per_lane=True)[0]
    operands = step.read(to, 32), source, low, high, const(1, fetches_inactive), const(1, fills)
    step.write(to, step.pinned(f"amdgcn.permlane{name}", 32, *operands), per_lane=True)


@means(r"v_permlane64_b32")
def _swap_halves(step: Step) -> None:
    step.write(step.take(), step.pinned("amdgcn.permlane64", 32, step.across_lanes(step.take())), per_lane=True)
