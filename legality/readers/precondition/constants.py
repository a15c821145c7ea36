"""Exact arithmetic on a precondition's constants. Whatever would be huge raises OverflowError before it is computed."""

import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from legality.terms.exact import Real

MAX_BITS = 4096
HEX_FLOAT = re.compile(r"0x([0-9a-f]+)\.?([0-9a-f]*)p([+-]?[0-9]+)", re.IGNORECASE)

_ON_REALS: dict[str, Callable[..., Any]] = {
    "neg": operator.neg,
    "abs": abs,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
    "//": lambda a, b: a / b if isinstance(a, float) else a // b,
}
ON_INTEGERS: dict[str, Callable[..., int]] = {
    "~": operator.invert,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": operator.lshift,
    ">>": operator.rshift,
}


def bounded(value: Fraction) -> Fraction:
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > MAX_BITS:
        raise OverflowError
    return value


def _power(base: Fraction, exponent: int) -> Fraction:
    if (max(abs(base.numerator), base.denominator).bit_length() - 1) * abs(exponent) > MAX_BITS:
        raise OverflowError
    return bounded(base**exponent)


def literal(text: str) -> Fraction:
    """The exact value of a decimal or a hex float."""
    if match := HEX_FLOAT.fullmatch(text):
        whole, fraction, exponent = match.groups()
        return bounded(int(whole + fraction, 16) * _power(Fraction(2), int(exponent) - 4 * len(fraction)))
    digits, _, exponent = text.lower().partition("e")
    return bounded(Fraction(digits) * _power(Fraction(10), int(exponent or 0)))


def fold(op: str, *values: Real) -> Real:
    if op == "**":
        return _power(Fraction(values[0]), int(values[1]))
    if op in ON_INTEGERS:
        return bounded(Fraction(ON_INTEGERS[op](*map(int, values))))
    if any(isinstance(value, float) for value in values):
        # Beside an infinity only the sign of a number matters, and a Python float can hold that.
        signs = [value if isinstance(value, float) else float((value > 0) - (value < 0)) for value in values]
        result: float = _ON_REALS[op](*signs)
        assert not math.isfinite(result)
        return result
    return bounded(Fraction(_ON_REALS[op](*values)))
