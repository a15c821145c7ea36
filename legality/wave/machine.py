"""The operations that machine code is lifted to, beside LLVM's. They give no poison."""

from collections.abc import Callable
from functools import partial

from legality.program import size_of
from legality.terms import build as t
from legality.terms.term import Term, const
from legality.wave.values import Register, Value
from legality.wave.wave import Wave, means


def _shifted_left(a: Term, count: Term) -> Term:
    """As a `getelementptr` has it, so that both sides' addresses are one term."""
    return t.mul(a, const(64, 1 << count.value)) if a.width == 64 and count.value is not None else t.shl(a, count)


def _joined(*parts: Term) -> Term:
    """llc works out an offset in 32 bits where it knows that nothing is lost."""
    low = parts[0]
    if len(parts) == 2 and parts[1] is const(32, 0) and low.op == "shl" and low.width == 32:
        index, count = low.args
        if count.value in range(1, 32) and t.extract(index, 32 - (count.value or 0), count.value or 0).value == 0:
            return _shifted_left(t.resize(index, 64), t.resize(count, 64))
    return t.concat(parts)


_BITS: dict[str, Callable[..., Term]] = {
    **{each.__name__.rstrip("_"): each for each in (t.not_, t.and_, t.or_, t.xor, t.add, t.sub, t.mul)},
    **{each.__name__: each for each in (t.lshr, t.ashr, t.eq, t.ult, t.slt)},
    **{name: partial(t.extremum, name) for name in ("smin", "smax", "umin", "umax")},
    "shl": _shifted_left,
    "concat": _joined,
}


@means("machine.bits")
def _bits(wave: Wave, *operands: Register) -> Register:
    name, width = wave.instruction.variant, size_of(wave.instruction.type)
    if name == "extract":
        return wave.elementwise(partial(t.extract, low=wave.constant(operands[1]), width=width), operands[0])
    return wave.elementwise(_BITS[name], *operands)


@means("machine.carry", "machine.borrow")
def _carry(wave: Wave, *operands: Register) -> Register:
    return wave.elementwise(t.ult if wave.op == "machine.borrow" else lambda a, b: t.ult(t.add(a, b), a), *operands)


@means("machine.junk")
def _junk(wave: Wave) -> Register:
    """A replay cannot pick a clobbered value, since the hardware may never give it."""
    variant, width = wave.instruction.variant, size_of(wave.instruction.type)
    kind = "opaque" if variant == "clobbered" and wave.environment.concrete else "stale"
    if variant == "uniform":
        return Register.same((Value(wave.choose("stale", width, ())),), wave.width)
    return Register.of([wave.choose(kind, width, (const(8, lane),)) for lane in range(wave.width)])  # type: ignore[arg-type]


@means("machine.own")
def _own(_: Wave, value: Register) -> Register:
    """A VGPR that only the active lanes wrote. It is not uniform in the others."""
    return Register(value.lanes)


@means("machine.lane.bit", kind="lanes")
def _lane_bit(_: Wave, mask: Register) -> Register:
    return Register([(Value(t.extract(x.bits, lane, 1), x.poison),) for lane, (x,) in enumerate(mask.lanes)])


@means("machine.active", kind="lanes")
def _require_active(wave: Wave, lane: Register) -> None:
    (is_active,) = wave.gather(wave.scalar(lane)[0], lambda other: (Value(wave.guards[other]),))
    wave.require([t.and_(is_active.bits, t.not_(is_active.poison))] * wave.width, "the lane that is written is active")


@means("machine.require")
def _require(wave: Wave, condition: Register) -> None:
    wave.undefined_if([t.or_(x.poison, t.not_(x.bits)) for (x,) in condition.lanes], wave.instruction.variant)
