"""Integer and IEEE 754 formats, as data. A value of either is carried as its bit pattern."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property


def ones(bits: int) -> int:
    return (1 << bits) - 1


def signed(pattern: int, bits: int) -> int:
    return pattern - (pattern >> (bits - 1) << bits)


@dataclass(frozen=True)
class Int:
    bits: int

    def __str__(self) -> str:
        return f"i{self.bits}"


@dataclass(frozen=True)
class Float:
    """A binary format. `precision` counts the hidden bit."""

    name: str
    exponent_bits: int
    precision: int

    def __str__(self) -> str:
        return self.name

    @cached_property
    def bits(self) -> int:
        return self.exponent_bits + self.precision

    @cached_property
    def sign(self) -> int:
        """The sign bit, which is also the pattern of -0.0."""
        return 1 << (self.bits - 1)

    @cached_property
    def infinity(self) -> int:
        return ones(self.exponent_bits) << (self.precision - 1)

    @cached_property
    def quiet(self) -> int:
        """The bit that tells a quiet NaN from a signalling one."""
        return 1 << (self.precision - 2)

    @cached_property
    def nan(self) -> int:
        return self.infinity | self.quiet

    @cached_property
    def least_normal(self) -> int:
        return 1 << (self.precision - 1)

    @cached_property
    def max_exponent(self) -> int:
        return ones(self.exponent_bits - 1)

    @cached_property
    def least_quantum(self) -> int:
        """The exponent of the smallest subnormal."""
        return 2 - self.max_exponent - self.precision

    def is_nan(self, pattern: int) -> bool:
        return pattern & ~self.sign > self.infinity

    def is_finite(self, pattern: int) -> bool:
        return pattern & ~self.sign < self.infinity

    def value(self, pattern: int) -> Fraction:
        """The exact value of a finite pattern."""
        field, fraction = divmod(pattern & ~self.sign, self.least_normal)
        significand = fraction + self.least_normal if field else fraction
        magnitude = significand * Fraction(2) ** (self.least_quantum + max(field - 1, 0))
        return -magnitude if pattern & self.sign else magnitude

    def round(self, value: Fraction | int | float) -> int:
        """The pattern nearest to a finite value, ties to even. Zero gives +0.0, and overflow an infinity."""
        magnitude = abs(Fraction(value))
        if not magnitude:
            return 0
        exponent = magnitude.numerator.bit_length() - magnitude.denominator.bit_length()
        exponent -= magnitude < Fraction(2) ** exponent
        quantum = max(exponent - self.precision + 1, self.least_quantum)
        # A carry out of the significand lands in the exponent field, which is the right answer.
        pattern = (quantum - self.least_quantum) * self.least_normal + round(magnitude / Fraction(2) ** quantum)
        return min(pattern, self.infinity) | (self.sign if value < 0 else 0)


Format = Int | Float

I1, I8, I16, I32, I64 = (Int(bits) for bits in (1, 8, 16, 32, 64))
F16 = Float("f16", 5, 11)
BF16 = Float("bf16", 8, 8)
F32 = Float("f32", 8, 24)
F64 = Float("f64", 11, 53)
