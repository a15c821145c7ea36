"""The types of values. The executor sees an aggregate as the flat list of its scalars."""

from dataclasses import dataclass
from typing import Literal

from legality.arith.formats import Float, Int

Space = Literal["generic", "global", "shared", "private", "constant", "buffer", "fat"]
WINDOWS: dict[Space, int] = {"shared": 0x7FFF_FFFD, "private": 0x7FFF_FFFE}
"""The high halves of the generic addresses of shared and private memory."""

CONST_WINDOW = 1 << 32
"""PTX's `.const` memory has addresses of its own. The model adds this offset to keep them apart from global ones."""


@dataclass(frozen=True)
class Pointer:
    space: Space = "generic"
    bits: int = 64
    """Its size in memory. An AMDGPU buffer resource has 128, and a fat pointer has that above a 32-bit offset."""

    def __str__(self) -> str:
        return "ptr" if self.space == "generic" else f"{self.space} ptr"


Scalar = Int | Float | Pointer


@dataclass(frozen=True)
class Vector:
    element: Scalar
    count: int

    def __str__(self) -> str:
        return f"<{self.count} x {self.element}>"


@dataclass(frozen=True)
class Struct:
    """Also an array. Only scalars and vectors go to memory, so it needs no layout."""

    fields: tuple["Type", ...]

    def __str__(self) -> str:
        return "{" + ", ".join(map(str, self.fields)) + "}" if self.fields else "void"


Type = Scalar | Vector | Struct
VOID = Struct(())


def scalars(type: Type) -> tuple[Scalar, ...]:
    if isinstance(type, Vector):
        return (type.element,) * type.count
    if isinstance(type, Struct):
        return tuple(scalar for field in type.fields for scalar in scalars(field))
    return (type,)


def size_of(type: Type) -> int:
    """In bits."""
    return sum(scalar.bits for scalar in scalars(type))
