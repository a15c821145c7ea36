"""Operations over a set of lanes that both vendors have."""

from functools import reduce

from legality.arith.formats import Float
from legality.program import scalars
from legality.terms import build as t
from legality.terms import floats as f
from legality.terms.operations import stored_by
from legality.terms.term import const
from legality.wave.floating import unit_for
from legality.wave.values import Lanes, Register, Value, choose
from legality.wave.wave import Wave


def ballot(members: Lanes, votes: Register, size: int) -> Value:
    bits = [t.and_(guard, vote[0].bits) for guard, vote in zip(members, votes.lanes)]
    poison = t.any_(t.and_(guard, vote[0].poison) for guard, vote in zip(members, votes.lanes))
    return Value(t.resize(t.mask(bits), size), poison)


def reduce_lanes(wave: Wave, operation: str, source: Register, members: Lanes) -> Value:
    """Folds the members' values from the lowest lane up, as LLVM's expansion does."""
    format = scalars(wave.instruction.type)[0]
    top, unit = 1 << format.bits - 1, unit_for(wave, format) if isinstance(format, Float) else None
    seeds = {"and": -1, "umin": -1, "min": top - 1, "max": top, "fadd": top}
    seed = unit.format.nan if unit and operation in ("fmin", "fmax") else seeds.get(operation, 0)
    if operation in ("fadd", "fsub"):
        wave.trace.assumptions.add(
            "wave.reduce adds from the lowest lane up, or multiplies a uniform value by the count"
        )

    def step(total: Value, lane: int) -> Value:
        bits, poison = source.lanes[lane][0]
        return choose(
            members[lane], Value(stored_by(operation, unit, total.bits, bits), t.or_(total.poison, poison)), total
        )

    if unit and source.uniform and operation in ("fadd", "fsub"):
        bits, poison = source.lanes[0][0]
        times = f.from_unsigned(unit.format, t.count(members, 32))
        return Value(unit.apply(f.mul, f.neg(bits) if operation == "fsub" else bits, times), poison)
    if not unit and source.uniform:
        (bits, poison), count = source.lanes[0][0], t.count(members, format.bits)
        factor = {"add": count, "sub": count, "xor": t.and_(count, const(format.bits, 1))}.get(operation)
        return Value(t.mul(t.neg(bits) if operation == "sub" else bits, factor) if factor else bits, poison)
    return reduce(step, range(wave.width), Value(const(format.bits, seed)))
