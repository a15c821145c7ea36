"""The few operations that everything else is defined from, each with its NumPy and its SMT-LIB reading.

`compute` takes the result's width, the operation's parameter and the operands' bit patterns. The integer ones work
alike on Python integers and on arrays. Division by zero and oversized shifts give what SMT-LIB gives.
"""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from legality.arith import ieee
from legality.arith.formats import Float, ones

Sort = Literal["bool", "bits", "float"]


@dataclass(frozen=True)
class Primitive:
    compute: Callable[..., Any]
    smt: Callable[..., str]
    takes: Sort = "bits"
    gives: Sort = "bits"

    @property
    def needs_arrays(self) -> bool:
        return "float" in (self.takes, self.gives)


def _where(condition: Any, a: Any, b: Any) -> Any:
    if isinstance(condition, np.ndarray):
        return np.where(condition, a, b)
    return a if condition else b


def _shift_left(width: int, _: None, a: Any, n: Any) -> Any:
    return (a << n % width & ones(width)) * (n < width)


def _shift_right(width: int, _: None, a: Any, n: Any) -> Any:
    return (a >> n % width) * (n < width)


def _shift_right_signed(width: int, _: None, a: Any, n: Any) -> Any:
    flip = (a >> (width - 1)) * ones(width)
    return _shift_right(width, None, a ^ flip, n) ^ flip


def _concat(_: int, widths: tuple[int, ...], *parts: Any) -> Any:
    result, offset = parts[0], widths[0]
    for part, width in zip(parts[1:], widths[1:]):
        result, offset = result | part << offset, offset + width
    return result


def _spelled(name: str) -> Callable[..., str]:
    return lambda _width, _parameter, *operands: f"({name} {' '.join(operands)})"


def _to_fp(format: Float, name: str = "to_fp") -> str:
    return f"(_ {name} {format.exponent_bits} {format.precision})"


def _to_unsigned_smt(width: int, format: Float, a: str) -> str:
    limit = f"({_to_fp(format)} (_ bv{format.round(1 << width)} {format.bits}))"
    return f"(ite (fp.lt (fp.abs {a}) {limit}) ((_ fp.to_ubv {width}) RTZ (fp.abs {a})) (_ bv0 {width}))"


def _arithmetic(operation: np.ufunc, name: str) -> Primitive:
    return Primitive(lambda _, f, *xs: ieee.rounded(operation, f, *xs), _spelled(f"{name} RNE"), "float", "float")


def _between(operation: Callable[[Any, Any], Any], name: str) -> Primitive:
    """Whether low <= operation(a, b) <= high, with the operation done exactly."""

    def holds(low: float, a: float, b: float, high: float) -> bool:
        exact = operation(Fraction(a), Fraction(b)) if math.isfinite(a) and math.isfinite(b) else operation(a, b)
        return bool(low <= exact <= high)

    def compute(_: int, format: Float, *operands: ieee.Bits) -> ieee.Bits:
        columns = np.broadcast_arrays(*[ieee.decode(format, operand) for operand in operands])
        return np.array(list(map(holds, *[column.tolist() for column in columns])))

    def smt(_width: int, _format: Float, low: str, a: str, b: str, high: str) -> str:
        return f"(and (fp.leq {low} ({name} RTN {a} {b})) (fp.leq ({name} RTP {a} {b}) {high}))"

    return Primitive(compute, smt, "float", "bool")


PRIMITIVES: dict[str, Primitive] = {
    "add": Primitive(lambda w, _, a, b: a + b & ones(w), _spelled("bvadd")),
    "sub": Primitive(lambda w, _, a, b: a - b & ones(w), _spelled("bvsub")),
    "mul": Primitive(lambda w, _, a, b: a * b & ones(w), _spelled("bvmul")),
    "udiv": Primitive(lambda w, _, a, b: _where(b, a // (b | (b == 0)), b | ones(w)), _spelled("bvudiv")),
    "urem": Primitive(lambda _w, _, a, b: _where(b, a % (b | (b == 0)), a), _spelled("bvurem")),
    "and": Primitive(lambda _w, _, a, b: a & b, _spelled("bvand")),
    "or": Primitive(lambda _w, _, a, b: a | b, _spelled("bvor")),
    "xor": Primitive(lambda _w, _, a, b: a ^ b, _spelled("bvxor")),
    "not": Primitive(lambda w, _, a: a ^ ones(w), _spelled("bvnot")),
    "shl": Primitive(_shift_left, _spelled("bvshl")),
    "lshr": Primitive(_shift_right, _spelled("bvlshr")),
    "ashr": Primitive(_shift_right_signed, _spelled("bvashr")),
    "eq": Primitive(lambda _w, _, a, b: a == b, _spelled("="), gives="bool"),
    "ult": Primitive(lambda _w, _, a, b: a < b, _spelled("bvult"), gives="bool"),
    "slt": Primitive(lambda _, sign, a, b: a ^ sign < b ^ sign, _spelled("bvslt"), gives="bool"),
    "select": Primitive(lambda _w, _, c, a, b: _where(c, a, b), _spelled("ite")),
    "extract": Primitive(
        lambda w, low, a: a >> low & ones(w), lambda w, low, a: f"((_ extract {low + w - 1} {low}) {a})"
    ),
    "concat": Primitive(_concat, lambda _w, _, *parts: f"(concat {' '.join(reversed(parts))})"),
    "fadd": _arithmetic(np.add, "fp.add"),
    "fmul": _arithmetic(np.multiply, "fp.mul"),
    "fdiv": _arithmetic(np.divide, "fp.div"),
    "fsqrt": _arithmetic(np.sqrt, "fp.sqrt"),
    "fma": Primitive(lambda _, f, *xs: ieee.fused(f, *xs), _spelled("fp.fma RNE"), "float", "float"),
    "isnan": Primitive(lambda _, f, a: a & (f.sign - 1) > f.infinity, _spelled("fp.isNaN"), "float", "bool"),
    # Its parameter is the pair of formats, from and to.
    "fconvert": Primitive(
        lambda _, fs, a: ieee.encode(fs[1], ieee.decode(fs[0], a)),
        lambda _, fs, a: f"({_to_fp(fs[1])} RNE {a})",
        "float",
        "float",
    ),
    "from_unsigned": Primitive(
        lambda _, f, a: ieee.from_unsigned(f, a),
        lambda _, f, a: f"({_to_fp(f, 'to_fp_unsigned')} RNE {a})",
        "bits",
        "float",
    ),
    "sum_between": _between(operator.add, "fp.add"),
    "product_between": _between(operator.mul, "fp.mul"),
    "to_unsigned": Primitive(lambda w, f, a: ieee.to_unsigned(f, a, w), _to_unsigned_smt, "float"),
}
