"""AMDGPU's intrinsics. `docs/semantics.md` gives their sources."""

import re

from legality.arith.formats import Float, ones
from legality.program import Global, Pointer, Space, scalars
from legality.program.form import SLEEP
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, const
from legality.wave import memory, pointers
from legality.wave.collective import ballot, reduce_lanes
from legality.wave.values import Register, Value, Values, any_poison, choose_all, first_of, join, map_bits
from legality.wave.wave import Wave, means


def _zeros(like: Values) -> Values:
    return tuple(Value(const(value.bits.width, 0)) for value in like)


@means("amdgcn.ballot", signature="I:i1", kind="lanes")
def _ballot(wave: Wave, votes: Register) -> Register:
    return Register.same((ballot(wave.guards, votes, scalars(wave.instruction.type)[0].bits),), wave.width)


@means("amdgcn.inverse.ballot", signature="i1:I", kind="lanes")
def _inverse_ballot(wave: Wave, mask: Register) -> Register:
    bits, poison = wave.scalar(mask)[0]
    return Register([(Value(bit, poison),) for bit in t.bits_of(t.resize(bits, wave.width))])


@means("amdgcn.mbcnt.lo", "amdgcn.mbcnt.hi", signature="i32:i32,i32", kind="lanes")
def _count_lanes_below(wave: Wave, mask: Register, addend: Register) -> Register:
    start = 32 if wave.op.endswith("hi") else 0
    lanes = []
    for lane, ((bits,), (base,)) in enumerate(zip(mask.lanes, addend.lanes)):
        size, known = max(lane - start, 0), bits.bits.value
        below = (
            t.count(t.bits_of(bits.bits)[:size], 32) if known is None else const(32, (known & ones(size)).bit_count())
        )
        lanes.append((Value(t.add(base.bits, below), any_poison((bits, base))),))
    return Register(lanes)


@means("amdgcn.wavefrontsize", signature="i32:", kind="lanes")
def _wave_size(wave: Wave) -> Register:
    return Register.same((Value(const(32, wave.width)),), wave.width)


@means("amdgcn.readfirstlane", signature="T:T", kind="lanes")
def _read_first_lane(wave: Wave, source: Register) -> Register:
    return Register.same(wave.first_lane(source), wave.width)


@means("amdgcn.readlane", signature="T:T,i32", kind="lanes")
def _read_lane(wave: Wave, source: Register, lane: Register) -> Register:
    return Register.same(wave.gather(wave.scalar(lane)[0], lambda other: wave.peek(source, other)), wave.width)


@means("amdgcn.writelane", signature="T:T,i32,T", kind="lanes")
def _write_lane(wave: Wave, new: Register, lane: Register, old: Register) -> Register:
    values, (index, poison) = wave.scalar(new), wave.scalar(lane)[0]
    index = t.resize(index, (wave.width - 1).bit_length())
    lanes = list(old.lanes)
    for other in range(wave.width) if index.value is None else [index.value]:
        lanes[other] = choose_all(t.equals(index, other), values, lanes[other])
    if poison is not FALSE:
        lanes = [tuple(Value(value.bits, t.or_(value.poison, poison)) for value in values) for values in lanes]
    return Register(lanes)


@means("amdgcn.set.inactive", signature="T:T,T", kind="lanes")
def _set_inactive(wave: Wave, active: Register, inactive: Register) -> Register:
    others = [wave.peek(inactive, lane) for lane in range(wave.width)]
    return Register(list(map(choose_all, wave.guards, active.lanes, others)), whole_wave=True)


@means("amdgcn.strict.wwm", "amdgcn.wwm", signature="T:T", kind="lanes")
def _leave_whole_wave(_: Wave, source: Register) -> Register:
    return Register(source.lanes, source.uniform)


@means("amdgcn.wqm", "amdgcn.softwqm", "amdgcn.strict.wqm", signature="T:T")
def _whole_quad(wave: Wave, source: Register) -> Register:
    if wave.op.endswith("strict.wqm") and not source.uniform:
        raise wave.unsupported("a divergent value computed in strict whole-quad mode")
    return source


def _dpp_source(wave: Wave, control: int, lane: int) -> int | None:
    """The lane that `lane` reads, None if that is out of range, or -1 if the manuals do not say."""
    row, position, kind, k = lane & ~15, lane & 15, control >> 4, control & 15
    if control <= 0xFF:
        return lane & ~3 | control >> 2 * (lane & 3) & 3
    if kind in (0x10, 0x11) and k:
        shifted = position + k if kind == 0x10 else position - k
        return row + shifted if 0 <= shifted < 16 else None
    if kind == 0x12 and k:
        return row + (position - k) % 16
    if kind in (0x15, 0x16):
        return row + k if kind == 0x15 else lane ^ k
    if control in (0x140, 0x141):
        return lane ^ (15 if control == 0x140 else 7)
    across_rows = {
        0x130: lane + 1 if lane < 63 else None,
        0x134: (lane + 1) % 64,
        0x138: lane - 1 if lane else None,
        0x13C: (lane - 1) % 64,
        0x142: row - 1,
        0x143: 31 if lane >= 32 else -1,
    }
    if control not in across_rows or wave.width != 64:
        raise wave.unsupported(f"the DPP control {control:#x} in wave{wave.width}")
    return across_rows[control]


@means("amdgcn.update.dpp", signature="T:T,T,i32,i32,i32,i1", kind="lanes")
def _dpp(wave: Wave, old: Register, source: Register, *settings: Register) -> Register:
    control, rows, banks, zero_fill = map(wave.constant, settings)
    lanes = []
    for lane, kept in enumerate(old.lanes):
        other, fallback = _dpp_source(wave, control, lane), _zeros(kept) if zero_fill else kept
        if not rows >> lane // 16 & banks >> lane // 4 % 4 & 1:
            lanes.append(kept)
        elif other is None:
            lanes.append(fallback)
        elif other < 0:
            lanes.append(wave.stale(kept, lane))
        else:
            lanes.append(choose_all(wave.guards[other], source.lanes[other], fallback))
    return Register(lanes)


@means("amdgcn.mov.dpp", signature="T:T,i32,i32,i32,i1", kind="lanes")
def _dpp_without_old(wave: Wave, source: Register, *settings: Register) -> Register | None:
    return _dpp(
        wave, Register([wave.stale(values, lane) for lane, values in enumerate(source.lanes)]), source, *settings
    )


@means("amdgcn.permlane16", "amdgcn.permlanex16", signature="T:T,T,i32,i32,i1,i1", kind="lanes")
def _permute_rows(
    wave: Wave, old: Register, source: Register, low: Register, high: Register, *flags: Register
) -> Register:
    fetch_inactive, zero_fill = map(wave.constant, flags)
    selectors, flip = join([*wave.scalar(low), *wave.scalar(high)]), 16 * wave.op.endswith("x16")

    def result(lane: int, kept: Values) -> Values:
        if wave.guards[lane] is FALSE:
            return kept

        def read(other: int) -> Values:
            if fetch_inactive:
                return wave.peek(source, other)
            return choose_all(wave.guards[other], source.lanes[other], _zeros(kept) if zero_fill else kept)

        index = t.concat([t.extract(selectors.bits, lane % 16 * 4, 4), const(4, (lane ^ flip) >> 4)])
        return wave.gather(Value(index, selectors.poison), read)

    return Register([result(*pair) for pair in enumerate(old.lanes)])


@means("amdgcn.permlane64", signature="T:T", kind="lanes")
def _swap_halves(wave: Wave, source: Register) -> Register:
    if wave.width != 64:
        raise wave.unsupported("permlane64 in wave32")
    return Register([wave.peek(source, lane ^ 32) for lane in range(64)])


@means("amdgcn.ds.bpermute", signature="i32:i32,i32", kind="lanes")
def _backward_permute(wave: Wave, byte_index: Register, source: Register) -> Register:
    if wave.width == 64 and wave.function.machine.processor.startswith(("gfx10", "gfx11")):
        raise wave.unsupported("ds.bpermute in wave64 on gfx10 and gfx11")

    def read(other: int) -> Values:
        return choose_all(wave.guards[other], source.lanes[other], _zeros(source.lanes[other]))

    return wave.each(lambda index: wave.gather(map_bits(lambda a: t.extract(a, 2, 8), index)[0], read), byte_index)


@means("amdgcn.ds.permute", signature="i32:i32,i32", kind="lanes")
def _forward_permute(wave: Wave, byte_index: Register, source: Register) -> Register:
    """A lane that nobody writes to gets zero. Where several do, the manuals leave open which one wins."""
    if wave.width == 64 and not re.match(r"gfx[89]|$", wave.function.machine.processor):
        raise wave.unsupported("ds.permute in wave64 after gfx9")
    places = [t.extract(bits, 2, (wave.width - 1).bit_length()) for bits in byte_index.bits]
    poison = t.any_(t.and_(guard, index.poison) for guard, (index,) in zip(wave.guards, byte_index.lanes))
    lanes = []
    for lane in range(wave.width):
        writers = [t.and_(guard, t.equals(place, lane)) for guard, place in zip(wave.guards, places)]
        cases = [(writer, values) for writer, values in zip(writers, source.lanes) if writer is not FALSE]
        value = first_of([*cases, (TRUE, _zeros(source.lanes[lane]))])[0]
        is_alone = TRUE if len(cases) < 2 else t.ult(t.count([writer for writer, _ in cases], 8), const(8, 2))
        wave.require([is_alone if x == lane else TRUE for x in range(wave.width)], "no two lanes write to one")
        lanes.append((Value(value.bits, t.or_(value.poison, poison)),))
    return Register(lanes)


_REDUCTIONS = ("add", "sub", "and", "or", "xor", "min", "max", "umin", "umax", "fadd", "fsub", "fmin", "fmax")


@means(*[f"amdgcn.wave.reduce.{name}" for name in _REDUCTIONS], signature="T:T,i32", kind="lanes")
def _reduce(wave: Wave, source: Register, _strategy: Register) -> Register:
    operation, format = wave.op.rpartition(".")[2], scalars(wave.instruction.type)[0]
    if len(source.lanes[0]) > 1 or isinstance(format, Float) != operation.startswith("f"):
        raise wave.unsupported(f"{wave.op} of {wave.instruction.type}")
    return Register.same((reduce_lanes(wave, operation, source, wave.guards),), wave.width)


@means("amdgcn.ps.live", "amdgcn.live.mask", signature="i1:")
def _is_live(wave: Wave) -> Register:
    return Register.of(wave.launch.live)


@means("amdgcn.wqm.vote", signature="i1:i1", kind="lanes")
def _vote_in_quad(wave: Wave, votes: Register) -> Register:
    if votes.uniform:
        return votes
    bits, poison = ballot(wave.guards, votes, wave.width)
    return Register([(Value(t.any_(t.bits_of(bits)[lane & ~3 :][:4]), poison),) for lane in range(wave.width)])


@means(*[f"amdgcn.{name}.ptr" for name in ("dispatch", "implicitarg", "kernarg.segment", "queue")], signature="P:")
def _launch_pointer(wave: Wave) -> Register:
    implicit = 8 if "amdhsa" in wave.function.machine.triple else 4
    table = Global(f"llvm.{wave.op}", Pointer("constant"), implicit if "implicitarg" in wave.op else 16)
    return Register.same((Value(wave.launch.address(table)),), wave.width)


@means("amdgcn.is.shared", "amdgcn.is.private", signature="i1:P")
def _is_in_space(wave: Wave, pointer: Register) -> Register:
    space: Space = "shared" if wave.op.endswith("shared") else "private"
    return wave.elementwise(lambda address: pointers.points_into(address, space), pointer)


@means(SLEEP)
@means("amdgcn.s.sleep", signature="void:i32")
def _sleep(_: Wave, *_cycles: Register) -> None:
    """Time is no outcome."""


memory.effect_only("amdgcn.exp", "amdgcn.exp.compr")
