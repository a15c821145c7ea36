"""Addresses. As on AMDGPU, shared and private memory are two 4 GiB windows in one flat 64-bit space.

So a cast to the wrong address space names another location, and asking where a pointer points is a test of its bits.
A private address names another location in each lane.
"""

from legality.arith.formats import ones
from legality.program import Pointer, Scalar, Space
from legality.program.types import WINDOWS as WINDOWS
from legality.terms import build as t
from legality.terms.term import FALSE, Term, const
from legality.wave.values import width_of

AVOIDS_NULL = "\0avoids null"
"""Of a source: its run notes that no object lies at null. Only a target that adds `nonnull` needs that."""
AS_CVTA = "as-cvta"
"""The flag of a cast in the source of a lowering to PTX, which means what `cvta` does."""
FAT_BITS = 160
SKEW = 1 << 30
"""On NVPTX a window starts anywhere, so the low half of a generic address is not the offset in it."""


def points_into(address: Term, space: Space) -> Term:
    if space in WINDOWS:
        return t.equals(t.extract(address, 32, 32), WINDOWS[space])
    return t.not_(t.any_(points_into(address, window) for window in WINDOWS))


def may_be_private(space: Space, address: Term) -> bool:
    return space in ("private", "generic") and points_into(address, "private") is not FALSE


def own(address: Term, item: int) -> Term:
    """Where real memory keeps a work-item's byte. A private one has the item's number above its 64 bits."""
    number = t.select(points_into(address, "private"), const(32, item), const(32, 0))
    return t.concat([address, number]) if address.width == 64 else address


def owner(location: int) -> tuple[int, int]:
    """The address and the work-item that `own` put together."""
    is_private = location >> 32 & ones(32) == WINDOWS["private"] and location < 1 << 96
    return (location & ones(64), location >> 64) if is_private else (location, 0)


def window_of(location: int) -> Space | None:
    return next((space for space, high in WINDOWS.items() if owner(location)[0] >> 32 == high), None)


def address_in(space: Space, number: Term) -> Term:
    """The address that an integer, or a pointer of another space, stands for in this one."""
    if space in WINDOWS:
        return t.concat([t.resize(number, 32), const(32, WINDOWS[space])])
    return t.resize(number, max(number.width, 64))


def flat(space: Space, number: Term, family: str) -> Term:
    """The generic address of what a pointer of this space points to."""
    if space == "fat":  # As `amdgpu_buffers` numbers a raw buffer's bytes.
        return t.concat([t.extract(number, 0, 32), const(40, 0), t.extract(number, 32, 128)])
    skew = SKEW if family == "nvptx" and space in WINDOWS else 0
    return address_in(space, t.add(t.resize(number, 32), const(32, skew)) if skew else number)


def from_flat(space: Space, address: Term, family: str) -> Term:
    skew = SKEW if family == "nvptx" and space in WINDOWS else 0
    return address_in(space, t.sub(t.resize(address, 32), const(32, skew)) if skew else address)


def to_register(scalar: Scalar, bits: Term) -> Term:
    """A scalar, from the bits that it has in memory or as an integer."""
    if isinstance(scalar, Pointer):
        return address_in(scalar.space, t.resize(bits, min(bits.width, scalar.bits)) if scalar.bits <= 64 else bits)
    return bits


def to_memory(scalar: Scalar, bits: Term) -> Term:
    if isinstance(scalar, Pointer):
        return t.resize(t.resize(bits, 32 if scalar.space in WINDOWS else width_of(scalar)), scalar.bits)
    return bits


def index_width(pointer: Pointer) -> int:
    return min(pointer.bits, 32) if pointer.space in (*WINDOWS, "fat") else pointer.bits


def offset(pointer: Pointer, address: Term, bytes: Term) -> Term:
    width = index_width(pointer)
    moved = t.add(t.resize(address, width), t.resize_signed(bytes, width))
    return (
        t.concat([moved, t.extract(address, 32, 128)]) if pointer.space == "fat" else address_in(pointer.space, moved)
    )


def overlap(a: Term, size_a: int, b: Term, size_b: int, bits: int = 64) -> Term:
    """By the low `bits` of each address."""
    ahead, behind = t.resize(t.sub(a, b), bits), t.resize(t.sub(b, a), bits)
    return t.or_(t.ult(ahead, const(bits, size_b)), t.ult(behind, const(bits, size_a)))


def misaligned(address: Term, align: int) -> Term:
    return t.not_(t.equals(t.extract(address, 0, align.bit_length() - 1), 0)) if align > 1 else const(1, 0)


def aligned(address: Term, align: int) -> Term:
    low = min(align.bit_length() - 1, 16)
    return t.concat([const(low, 0), t.extract(address, low, address.width - low)]) if low else address
