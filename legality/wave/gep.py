"""`getelementptr`, and the flags under which it gives poison.

The reader names the object of an `inbounds` step where it knows that object's size. Any other object's bounds are
unknown, so one input, `OUTSIDE`, stands for any address that lies outside it: a step that reaches or crosses that
address is poison. What is proved for every such address holds for every size of object. Where addresses in two objects
may be equal, each has its own. A replay takes those objects to be large enough.
"""

from collections.abc import Iterator
from itertools import pairwise

from legality.arith.formats import signed
from legality.program import Pointer, scalars
from legality.terms import build as t
from legality.terms.term import FALSE, Term, const
from legality.wave import pointers
from legality.wave.values import Register, Value
from legality.wave.wave import Wave, means

OUTSIDE = "outside"
OWN_OBJECT = "own-object "
"""With what it may be based on, the flag of a step whose last operand is the start of its chain."""


@means("gep")
def _element_pointer(wave: Wave, base: Register, *rest: Register) -> Register:
    flags, pointer = wave.instruction.flags, scalars(wave.instruction.type)[0]
    pointer = pointer if isinstance(pointer, Pointer) else Pointer()
    width, size = pointers.index_width(pointer), _object_size(flags)
    wave.trace.assumptions.add("addresses stay within their objects")

    def meaning(address: Term, *operands: Term) -> Value:
        steps = [step for step in zip(operands[::2], operands[1::2]) if step[0].value != 0]
        addresses, offsets = [address], []
        for index, stride in steps:
            offset = t.mul(t.resize_signed(index, 64), t.resize(stride, 64))
            addresses.append(pointers.offset(pointer, addresses[-1], offset))
            offsets.append(t.resize_signed(offset, width))
        if not steps or not flags & {"inbounds", "nusw", "nuw"}:
            return Value(addresses[-1])
        places, broken = [t.resize(each, width) for each in addresses], list[Term]()
        if "nuw" in flags:
            broken += [_product_wraps_unsigned(index, stride, width) for index, stride in steps]
            # No object wraps around the address space, so within one only a step back wraps.
            broken += map(t.sign_bit, offsets) if size else map(t.ult, places[1:], places)
        if flags & {"inbounds", "nusw"}:
            broken += [_product_wraps_signed(index, stride, width) for index, stride in steps]
            broken += _sums_wrap_signed(offsets)
            if not size:
                broken += [t.xor(t.sign_bit(x), t.ult(b, a)) for x, a, b in zip(offsets, places, places[1:])]
        if "inbounds" in flags and pointer.space == "generic" and pointers.AVOIDS_NULL in wave.function.attributes:
            broken += [t.and_(t.ne(a, b), t.or_(t.equals(a, 0), t.equals(b, 0))) for a, b in pairwise(addresses)]
        if size:
            start = t.resize(_in_space_of(wave, pointer, operands[-1]), width)
            moves = t.any_(t.not_(t.equals(index, 0)) for index, _ in steps)
            broken += [t.and_(moves, t.ult(const(width, size), t.sub(place, start))) for place in places]
        elif "inbounds" in flags:
            name = next((f"{OUTSIDE} {operands[-1].id} {x}" for x in flags if x.startswith(OWN_OBJECT)), OUTSIDE)
            broken += [_crosses_outside(wave, address, offset, name) for address, offset in zip(addresses, offsets)]
            for address, (index, stride) in zip(addresses, steps):  # It must be in bounds even if it does not move.
                if stride.value == 0 and (outside := wave.launch.input(name, address.width, -1)).value is None:
                    broken.append(t.and_(t.not_(t.equals(index, 0)), t.eq(address, outside)))
        return Value(addresses[-1], t.any_(broken))

    return wave.elementwise(meaning, base, *rest)


def _in_space_of(wave: Wave, pointer: Pointer, start: Term) -> Term:
    """The object's start, as the step's address space sees it."""
    own, family = scalars(wave.instruction.operands[-1].type)[0], wave.function.machine.family
    assert isinstance(own, Pointer)
    if own.space == pointer.space:
        return start
    return pointers.from_flat(pointer.space, pointers.flat(own.space, start, family), family)


def _object_size(flags: frozenset[str]) -> int | None:
    return next((int(flag[12:-1]) for flag in flags if flag.startswith("object-size(")), None)


def _product_wraps_unsigned(index: Term, stride: Term, width: int) -> Term:
    wide = t.resize_signed(index, max(index.width, width))
    most = ((1 << width) - 1) // max(stride.param, 1)
    return t.ult(const(wide.width, most), wide)


def _product_wraps_signed(index: Term, stride: Term, width: int) -> Term:
    half, factor = 1 << width - 1, max(abs(signed(stride.param, stride.width)), 1)
    least, most = -(half // factor), (half - 1) // factor
    limit = 1 << index.width - 1
    is_below = t.slt(index, const(index.width, least)) if least > -limit else FALSE
    return t.or_(is_below, t.slt(const(index.width, most), index) if most < limit - 1 else FALSE)


def _sums_wrap_signed(offsets: list[Term]) -> Iterator[Term]:
    total = offsets[0]
    for offset in offsets[1:]:
        before, total = total, t.add(total, offset)
        yield t.xor(t.sign_bit(offset), t.slt(total, before))


def _crosses_outside(wave: Wave, address: Term, offset: Term, name: str = OUTSIDE) -> Term:
    outside = wave.launch.input(name, address.width, -1)
    if outside.value is not None:
        return FALSE
    offset = t.resize_signed(offset, address.width)
    ahead, behind = t.sub(outside, address), t.sub(address, outside)
    is_clear = t.select(t.sign_bit(offset), t.ult(t.neg(offset), behind), t.ult(offset, ahead))
    return t.not_(t.or_(t.equals(offset, 0), is_clear))


def lie_within_objects(wave: Wave, pointer: Pointer, addresses: Register, size: int) -> None:
    """So many bytes from each address are known to be part of one object."""
    if pointer.bits > 64:
        return
    width, broken = pointers.index_width(pointer), {}
    for address in set(addresses.bits):
        start = t.resize(address, width)
        wraps = t.ult(t.add(start, const(width, size)), start)
        broken[address] = t.or_(wraps, _crosses_outside(wave, address, const(width, size)))
    wave.undefined_if([broken[address] for address in addresses.bits], "an argument that is not dereferenceable")
