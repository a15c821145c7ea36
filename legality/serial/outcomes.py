"""The serial set for users, on Python numbers, text and NumPy values."""

import math
from collections.abc import Iterable, Iterator, Mapping, Set
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from legality.arith.formats import BF16, Float, Format, Int, signed
from legality.arith.numbers import parse_format, parse_number, pattern_of, show_bits, show_number
from legality.errors import InputError
from legality.serial.finals import SerialSet, final_values
from legality.serial.membership import Membership, find_order
from legality.terms.operations import FLOAT_RMWS, INTEGER_RMWS, fits

Number = int | float | Fraction | str | np.generic | NDArray[Any]

MAX_LANES = 1 << 32
MAX_LANES_IN_ORDER = 1 << 24
_SHOWN = 8


class Outcomes:
    """The values that serial orders can leave in memory. They are worked out when first asked for."""

    def __init__(
        self, op: str, format: Format, initial: int, operands: list[int], repeat: int, is_unsigned: bool = False
    ) -> None:
        self._question = (op, format, initial, operands)
        self._format, self._repeat, self._lanes = format, repeat, len(operands) * repeat
        self._is_unsigned = is_unsigned

    @cached_property
    def _set(self) -> SerialSet:
        return final_values(*self._question, repeat=self._repeat)

    @cached_property
    def bits(self) -> tuple[int, ...]:
        """The values' bit patterns, in numeric order. One entry, the last, stands for all NaNs."""
        return tuple(sorted(self._set.values)) if self._is_unsigned else self._set.values

    @property
    def values(self) -> NDArray[Any]:
        """The values as an array of the type: float32 for bf16, and signed for integers unless the dtype was not."""
        format = self._format
        if self._is_unsigned:
            return np.array(self.bits, f"u{format.bits // 8}")
        if isinstance(format, Int):
            return np.array(
                [signed(bits, format.bits) for bits in self.bits], np.min_scalar_type(-1 << format.bits - 1)
            )
        if format == BF16:
            return (np.array(self.bits, np.uint32) << 16).view(np.float32)
        return np.array(self.bits, f"u{format.bits // 8}").view(f"f{format.bits // 8}")

    @property
    def complete(self) -> bool:
        """False if there were too many orders to cover. Each listed value is still a real outcome."""
        return self._set.complete

    def order(self, value: Number) -> tuple[int, ...]:
        """Lane numbers, in an order that leaves `value`."""
        pattern = _pattern(value, self._format, "value")
        if self._lanes > MAX_LANES_IN_ORDER:
            raise InputError(f"an order of {self._lanes} lanes is too long to list: the limit is {MAX_LANES_IN_ORDER}")
        if "_set" in vars(self) and self._set.has(pattern):
            return self._set.order(pattern)
        answer = self._find(pattern, None)
        if (order := answer.order) is None:
            outcome = "no serial order gives" if answer.holds is False else "no serial order was found that gives"
            raise InputError(f"{outcome} {self._show(pattern)} ({show_bits(pattern, self._format)})")
        return order

    def contains(self, value: Number, returned: Iterable[Number | None] | None = None) -> bool | None:
        """Whether one order leaves `value` and gives each lane its entry of `returned`. None means not known.

        An entry of `returned` is None for a lane whose value was not seen.
        """
        pattern = _pattern(value, self._format, "value")
        if returned is None:
            if "_set" in vars(self) and (self._set.has(pattern) or self.complete):
                return self._set.has(pattern)
            return self._find(pattern, None).holds
        got = [
            None if entry is None else _pattern(entry, self._format, f"returned[{lane}]")
            for lane, entry in enumerate(_entries(returned, "returned"))
        ]
        if len(got) != self._lanes:
            raise InputError(f"returned needs an entry for each of the {self._lanes} lanes, and has {len(got)}")
        return self._find(pattern, got).holds

    def _find(self, final: int, returned: list[int | None] | None) -> Membership:
        return find_order(*self._question, final, returned, repeat=self._repeat)

    def _show(self, bits: int) -> str:
        return str(bits) if self._is_unsigned else show_number(bits, self._format)

    def __contains__(self, value: Number) -> bool:
        answer = self.contains(value)
        if answer is None:
            raise InputError(f"too many orders to tell whether one gives {value}: use contains(), which can give None")
        return answer

    def __iter__(self) -> Iterator[Any]:
        return iter(self.values)

    def __len__(self) -> int:
        return len(self.bits)

    def __repr__(self) -> str:
        shown = [self._show(bits) for bits in self.bits[:_SHOWN]]
        if len(self) > _SHOWN:
            shown[-1:] = ["...", f"{self._show(self.bits[-1])} ({len(self)} values)"]
        op, format, initial, _ = self._question
        return (
            f"<Outcomes of {self._lanes} x {op} {format} from {self._show(initial)}: "
            f"{', '.join(shown)}{'' if self.complete else '; incomplete'}>"
        )

    def to_json(self) -> dict[str, Any]:
        return {"schema": 1, "values": [show_bits(bits, self._format) for bits in self.bits], "complete": self.complete}


def outcomes(op: str, type: str | DTypeLike, init: Number, values: Iterable[Number], *, repeat: int = 1) -> Outcomes:
    """What memory can hold after each lane applies the `atomicrmw` operation `op` once, in any order.

    Memory starts as `init`. There are `len(values) * repeat` lanes, and lane `i` has `values[i % len(values)]`.
    A NumPy value of the type is taken bit for bit. Any other number is rounded to the type, and text may also be a
    hex float, a bit pattern such as `0x4b800000`, or `2**24-1`.
    """
    format = _format(type)
    if not isinstance(op, str):
        raise TypeError(f"op must be the name of an atomicrmw operation, such as 'fadd', not {op!r}")
    if not fits(op, format):
        known = [name for name in (*INTEGER_RMWS, *FLOAT_RMWS) if fits(name, format)]
        cause = f"{op} does not apply to {format}" if op in INTEGER_RMWS | FLOAT_RMWS else f"unknown operation {op!r}"
        raise InputError(f"{cause}: the operations on {format} are {', '.join(known)}")
    if isinstance(repeat, bool) or not isinstance(repeat, int | np.integer):
        raise TypeError(f"repeat must be an integer, not {repeat!r}")
    if repeat < 1:
        raise InputError(f"repeat must be at least 1, not {repeat}")
    initial = _pattern(init, format, "init")
    if isinstance(values, np.ndarray) and values.ndim == 1 and _format_of(values.dtype) == format:
        operands = _bits(values).tolist()
    else:
        operands = [_pattern(x, format, f"values[{lane}]") for lane, x in enumerate(_entries(values, "values"))]
    if len(operands) * int(repeat) > MAX_LANES:
        raise InputError("too many lanes: the limit on the number of values times repeat is 2**32")
    is_unsigned = not isinstance(type, str) and np.dtype(type).kind == "u"
    return Outcomes(op, format, initial, operands, int(repeat), is_unsigned)


def _format(type: Any) -> Format:
    if isinstance(type, str):
        return parse_format(type)
    # Python's own `float` would mean f64 to NumPy, and f32 to LLVM.
    if not isinstance(type, np.dtype) and not (callable(type) and np.generic in getattr(type, "__mro__", ())):
        raise TypeError(f"type must be a name such as 'f32' or a NumPy dtype, not {type!r}")
    format = _format_of(np.dtype(type))
    if format is None:
        raise InputError(f"unknown type {np.dtype(type)}: use float16, bfloat16, float32, float64 or an integer type")
    return format


def _format_of(dtype: np.dtype[Any]) -> Format | None:
    if dtype.name == "bfloat16":
        return BF16
    if dtype.kind in "iu":
        return Int(dtype.itemsize * 8)
    return parse_format(f"f{dtype.itemsize * 8}") if dtype.name in ("float16", "float32", "float64") else None


def _bits(array: NDArray[Any]) -> NDArray[Any]:
    return array.view(np.dtype(f"u{array.itemsize}").newbyteorder(array.dtype.byteorder))


def _entries(values: Any, name: str) -> Iterable[Any]:
    if isinstance(values, np.ndarray) and values.ndim != 1:
        raise InputError(f"{name} must have one dimension, and has the shape {values.shape}")
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a sequence with an entry for each lane, not {type(values).__name__}")
    return values


def _pattern(value: Any, format: Format, name: str) -> int:
    """The bits of one number from the user, which messages call `name`."""
    if isinstance(value, str):
        return parse_number(value, format)
    if isinstance(value, np.generic | np.ndarray) and not value.ndim and (own := _format_of(value.dtype)):
        bits = int(_bits(np.asarray(value)))
        if own == format:
            return bits
        if isinstance(own, Float) and isinstance(format, Float) and own.is_nan(bits):
            return _converted_nan(bits, own, format)
        value = float(value) if isinstance(own, Float) else int(value)
    if isinstance(value, float):
        return _rounded(value, format) if value and math.isfinite(value) else parse_number(repr(value), format)
    if not isinstance(value, int | Fraction):
        raise TypeError(f"{name} must be a number or its text, not {type(value).__name__}")
    return _rounded(value, format)


@lru_cache(1 << 10, typed=True)
def _rounded(value: float | Fraction, format: Format) -> int:
    exact = Fraction(value)
    is_short = isinstance(value, float) or max(abs(exact.numerator), exact.denominator) < 1 << 128
    return pattern_of(exact, format, str(value) if is_short else "the number")


def _converted_nan(bits: int, source: Float, target: Float) -> int:
    """Keeps the sign, the kind and the top of the payload, so that a bf16 NaN can be given as a float32."""
    payload = bits % source.least_normal << target.precision >> source.precision
    return bits // source.sign * target.sign | target.infinity | (payload or 1)
