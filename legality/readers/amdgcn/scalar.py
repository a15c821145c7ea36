"""The scalar unit. Most of its opcodes also write SCC."""

import re

from legality.errors import Unsupported
from legality.readers.amdgcn import alu
from legality.readers.amdgcn.code import ADDRESS, SAVE_EXEC
from legality.readers.amdgcn.registers import SCC, named
from legality.readers.amdgcn.step import FLOATS, Mask, Step, means
from legality.readers.amdgcn.syntax import number
from legality.readers.amdgcn.values import LANE_BIT, name_of, sign_extended, unknown
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term, const

_LOGIC = "|".join(alu.LOGIC)


def _give(step: Step, to: str, value: Term, *, sets_scc: bool = False) -> None:
    step.write(to, value, per_lane=False)
    if sets_scc:
        step.set(SCC, step.is_nonzero(value))


def _mask_or_number(step: Step, width: int) -> Mask:
    """Any number of the wave's size may be a mask."""
    return step.mask(step.take()) if width == step.abi.wave_size else Mask(step.scalar(width), FALSE)


def _give_mask(step: Step, to: str, result: Mask, *, sets_scc: bool = False) -> None:
    if result.word.width == step.abi.wave_size or named(to)[:1] == ("exec_lo",):
        step.write_mask(to, result)
    else:
        _give(step, to, result.word)
    if sets_scc:
        step.set(SCC, step.is_nonzero(result.word))


def _combined(step: Step, name: str, a: Mask, b: Mask) -> Mask:
    """One that has no bit set for a lane that is off is the ballot of its own bits."""
    operation = alu.LOGIC[name]
    bit, are_ballots = operation(a.bit, b.bit), [step.is_ballot_here(each.word) for each in (a, b)]
    elsewhere = (FALSE if is_ballot else unknown(1) for is_ballot in are_ballots)
    if any(are_ballots) and operation(*elsewhere) is FALSE and LANE_BIT not in (name_of(a.bit), name_of(b.bit)):
        return step.ballot(bit)
    return Mask(operation(a.word, b.word), bit)


@means(rf"s_({_LOGIC})_b(32|64)")
def _logic(step: Step, name: str, size: str) -> None:
    to, a, b = step.take(), _mask_or_number(step, int(size)), _mask_or_number(step, int(size))
    _give_mask(step, to, _combined(step, name, a, b), sets_scc=True)


@means(rf"s_({_LOGIC})_saveexec_b(32|64)")
def _save_exec(step: Step, name: str, size: str) -> None:
    to, exec = step.take(), "exec" if size == "64" else "exec_lo"
    result = _combined(step, name, step.mask(step.take()), step.mask(exec))
    step.write_mask(to, step.mask(exec))
    _give_mask(step, exec, result, sets_scc=True)


@means(SAVE_EXEC)
def _enter_whole_wave(step: Step) -> None:
    step.write_mask(step.take(), step.exec_mask())
    step.set(SCC, step.unspecified(1))


@means(r"s_(mov|not)_b(32|64)")
def _move(step: Step, name: str, size: str) -> None:
    to, value = step.take(), _mask_or_number(step, int(size))
    if to.startswith("flat_scratch"):
        return step.abi.check_scratch_setup()
    _give_mask(step, to, value if name == "mov" else Mask(*map(t.not_, value)), sets_scc=name == "not")


@means(r"s_cselect_b(32|64)")
def _select(step: Step, size: str) -> None:
    to, a, b = step.take(), _mask_or_number(step, int(size)), _mask_or_number(step, int(size))
    _give_mask(step, to, Mask(*(t.select(step.get(SCC), x, y) for x, y in zip(a, b))))


def _immediate(step: Step, kind: str = "i") -> Term:
    if not -1 << 15 <= (value := number(step.take())) < 1 << 16:
        raise Unsupported("this constant has more than 16 bits")
    return alu.extended(kind, const(16, value), 32)


@means(r"s_(mov|add|mul)k_i32")
def _with_immediate(step: Step, name: str) -> None:
    to, value = step.take(), _immediate(step)
    if name == "add":
        _signed_sum(step, to, False, step.read(to, 32), value)
    else:
        _give(step, to, value if name == "mov" else t.mul(step.read(to, 32), value))


def _signed_sum(step: Step, to: str, subtracts: bool, a: Term, b: Term) -> None:
    _give(step, to, result := (t.sub if subtracts else t.add)(a, b))
    step.set(SCC, t.sign_bit(t.and_(t.xor(a, result), t.xor(a, b) if subtracts else t.xor(b, result))))


@means(r"s_(add|sub)_i32")
def _sum(step: Step, name: str) -> None:
    _signed_sum(step, step.take(), name == "sub", step.scalar(32), step.scalar(32))


@means(r"s_(add|sub|addc|subb)_u32")
def _sum_with_carry(step: Step, name: str) -> None:
    to, a, b = step.take(), step.scalar(32), step.scalar(32)
    result, carry = alu.with_carry(step, name[0] == "s", a, b, step.get(SCC) if len(name) == 4 else FALSE)
    step.set(SCC, carry)
    if to.startswith("flat_scratch"):
        return step.abi.check_scratch_setup()
    _give(step, to, result)


@means(r"s_setreg_b32")
def _set_register(step: Step) -> None:
    if not re.fullmatch(r"hwreg\(HW_REG_FLAT_SCR_(LO|HI)\)", register := step.take()):
        raise Unsupported(f"a write to `{register[:40]}` is not modelled")
    step.scalar(32)
    step.abi.check_scratch_setup()


@means(r"s_(add|sub|mul)_u(64)|s_(mul)_i(32)")
def _without_scc(step: Step, *parts: str) -> None:
    name, size = filter(None, parts)
    to, a, b = step.take(), step.scalar(int(size)), step.scalar(int(size))
    _give(step, to, {"add": t.add, "sub": t.sub, "mul": t.mul}[name](a, b))


@means(r"s_mul_hi_([iu])32")
def _high_product(step: Step, kind: str) -> None:
    _give(step, step.take(), alu.high_product(kind, step.scalar(32), step.scalar(32)))


@means(r"s_(min|max)_([iu])32")
def _extremum(step: Step, name: str, kind: str) -> None:
    to, a, b = step.take(), step.scalar(32), step.scalar(32)
    _give(step, to, alu.extremum(name, kind)(a, b))
    # The manuals differ on which operand wins a tie.
    step.set(
        SCC, t.select(t.eq(a, b), step.unspecified(1), alu.compared(step, "lt" if name == "min" else "gt", kind, a, b))
    )


@means(r"s_(lshl|lshr)_b(32|64)|s_(ashr)_i(32|64)")
def _shift(step: Step, *parts: str) -> None:
    name, size = filter(None, parts)
    _give(step, step.take(), alu.shifted(name, step.scalar(int(size)), step.scalar(32)), sets_scc=True)


@means(r"s_lshl([1-4])_add_u32")
def _shift_and_add(step: Step, count: str) -> None:
    to, a, b = step.take(), step.scalar(32), step.scalar(32)
    _give(step, to, t.add(t.shl(a, const(32, int(count))), b))
    wide = t.add(t.shl(t.resize(a, 64), const(64, int(count))), t.resize(b, 64))
    step.set(SCC, t.not_(t.equals(t.extract(wide, 32, 32), 0)))


@means(r"s_bfe_([iu])(32|64)")
def _bit_field(step: Step, kind: str, size: str) -> None:
    to, value, place = step.take(), step.scalar(int(size)), step.scalar(32)
    if place.value is None or (length := place.value >> 16 & 0x7F) >= value.width:
        raise Unsupported("a scalar bit field is modelled only at a constant place within its register")
    _give(step, to, alu.bit_field(kind, value, const(32, place.value % value.width), const(32, length)), sets_scc=True)


@means(r"s_bfm_b(32|64)")
def _field_mask(step: Step, size: str) -> None:
    _give(step, step.take(), alu.shifted("lshl", alu.low_ones(step.scalar(32), int(size)), step.scalar(32)))


@means(r"s_bcnt([01])_i32_b(32|64)")
def _count(step: Step, bit: str, size: str) -> None:
    to, value = step.take(), step.scalar(int(size))
    _give(step, to, alu.population(value if bit == "1" else t.not_(value)), sets_scc=True)


@means(r"s_(ff1|flbit)_i32_b(32|64)")
def _find_one(step: Step, name: str, size: str) -> None:
    _give(step, step.take(), alu.zeros_before_one("cttz" if name == "ff1" else "ctlz", step.scalar(int(size))))


@means(r"s_brev_b(32|64)")
def _reverse(step: Step, size: str) -> None:
    _give(step, step.take(), alu.reversed_bits(step.scalar(int(size))))


@means(r"s_bitset([01])_b(32|64)")
def _set_bit(step: Step, bit: str, size: str) -> None:
    to, one = step.take(), alu.shifted("lshl", const(int(size), 1), step.scalar(32))
    _give(step, to, alu.LOGIC["or" if bit == "1" else "andn2"](step.read(to, int(size)), one))


@means(r"s_bitcmp([01])_b(32|64)")
def _test_bit(step: Step, bit: str, size: str) -> None:
    found = t.extract(alu.shifted("lshr", step.scalar(int(size)), step.scalar(32)), 0, 1)
    step.set(SCC, t.eq(found, TRUE if bit == "1" else FALSE))


@means(r"s_sext_i32_i(8|16)")
def _extend(step: Step, size: str) -> None:
    _give(step, step.take(), sign_extended(t.resize(step.scalar(32), int(size)), 32))


@means(r"s_abs_i32")
def _absolute(step: Step) -> None:
    to, value = step.take(), step.scalar(32)
    _give(step, to, t.select(t.sign_bit(value), t.neg(value), value), sets_scc=True)


@means(r"s_pack_([lh])([lh])_b32_b16")
def _pack(step: Step, *halves: str) -> None:
    _give(step, step.take(), t.concat([t.extract(step.scalar(32), 16 * (half == "h"), 16) for half in halves]))


def _typed(step: Step, type: str) -> Term:
    width = int(type[1:])
    return t.resize(step.scalar(max(width, 32), FLOATS[width] if type[0] == "f" else None), width)


def _give_float(step: Step, to: str, value: Term) -> None:
    _give(step, to, t.concat([value, step.unspecified(16)]) if value.width == 16 else value)


@means(r"s_cmp_(\w+)_([iu]32|u64|f16|f32)")
def _compare(step: Step, predicate: str, type: str) -> None:
    step.set(SCC, alu.compared(step, predicate, type[0], _typed(step, type), _typed(step, type)))


@means(r"s_cmpk_(\w+)_([iu])32")
def _compare_immediate(step: Step, predicate: str, kind: str) -> None:
    step.set(SCC, alu.compared(step, predicate, kind, step.scalar(32), _immediate(step, kind)))


@means(r"s_(add|sub|mul|m(?:in|ax)(?:_num|imum)?|fmac|fmaak|fmamk)_(f16|f32)")
def _float(step: Step, name: str, type: str) -> None:
    to = step.take()
    step.operands += [to] * (name == "fmac")
    operands = [_typed(step, type) for _ in range(2 + name.startswith("fma"))]
    _give_float(step, to, alu.arithmetic(step, name, *operands))


@means(r"s_cvt_(f32)_([iu]32|f16)|s_cvt_([iu]32|f16)_(f32)")
def _convert(step: Step, *parts: str) -> None:
    to, of = filter(None, parts)
    _give_float(step, step.take(), alu.converted(step, to, of, _typed(step, of)))


@means(ADDRESS)
def _address(step: Step) -> None:
    to, symbol, relocation, offset = (step.take() for _ in range(4))
    _give(step, to, t.add(step.abi.address(symbol, in_table=relocation != "rel32"), const(64, int(offset))))
    step.set(SCC, step.unspecified(1))


@means(r"s_(nop|delay_alu|wait_alu|waitcnt_depctr|clause|sleep|setprio|inst_prefetch|set_inst_prefetch_distance)|v_nop")
def _hint(step: Step, _: str) -> None:
    """Time is no outcome, and hazards are not checked."""
    step.operands.clear()


@means(r"s_sendmsg")
def _send(step: Step) -> None:
    if step.take() != "sendmsg(MSG_DEALLOC_VGPRS)":
        raise Unsupported("this message is not modelled")
