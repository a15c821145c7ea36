"""What each lane holds, with Python's operators."""

from collections.abc import Callable
from typing import NoReturn

from legality.arith.formats import F32, I1, Float, Int
from legality.errors import InputError
from legality.program import Vector
from legality.sketching import ir
from legality.sketching.ir import Body, Kind, Number


def _binary(symbol: str, on_integers: str, on_floats: str, *, swap: bool = False) -> "Callable[[Value, Like], Value]":
    def method(self: "Value", other: "Like") -> "Value":
        a, b = alike(self._body, f"`{symbol}`", *((other, self) if swap else (self, other)))
        op = on_floats if isinstance(ir.element(a._kind), Float) else on_integers
        if not op:
            raise TypeError(f"{a.type} has no `{symbol}`: convert the value with .to() or .bitcast()")
        if a._kind == I1 and op.startswith("icmp s"):  # False < True, as in Python
            op = op.replace("icmp s", "icmp u")
        kind = ir.shaped_like(a._kind, I1) if "cmp" in op else a._kind
        return emit(self._body, kind, f"{op} {typed(a)}, {b._text}")

    return method


def _both_ways(*spellings: str) -> "tuple[Callable[[Value, Like], Value], Callable[[Value, Like], Value]]":
    return _binary(*spellings), _binary(*spellings, swap=True)


class Value:
    """A value in each active lane. Integers are signed and wrap; floats round to nearest even."""

    __array_ufunc__ = None  # A NumPy scalar on the left then leaves the operator to this class.

    def __init__(self, body: Body, kind: Kind, text: str) -> None:
        self._body, self._kind, self._text = body, kind, text

    @property
    def type(self) -> str:
        """Such as `f32` or `<2 x f16>`."""
        return str(self._kind)

    def to(self, type: str) -> "Value":
        """The same number in another type, rounded or truncated. A scalar fills each element of a vector."""
        kind, own = ir.parse_kind(type), self._kind
        if isinstance(kind, Vector) and not isinstance(own, Vector):
            return pack(self._body, [self.to(str(kind.element))] * kind.count)
        old, new = ir.element(own), ir.element(kind)
        if ir.shaped_like(own, new) != kind:
            raise TypeError(f"cannot convert {own} to {kind}: pick an element with [i], or use .bitcast()")
        if old == new:
            return self
        if isinstance(old, Int) and isinstance(new, Int):
            op = "trunc" if new.bits < old.bits else "zext" if old == I1 else "sext"
        elif isinstance(old, Int):
            op = "uitofp" if old == I1 else "sitofp"
        elif isinstance(new, Int):
            op = "fptosi"
        elif old.bits == new.bits:
            return self.to(str(ir.shaped_like(own, F32))).to(type)
        else:
            op = "fptrunc" if new.bits < old.bits else "fpext"
        return cast(op, self, kind)

    def bitcast(self, type: str) -> "Value":
        """The same bits, in another type of the same size."""
        kind = ir.parse_kind(type)
        if ir.size(kind) != ir.size(self._kind):
            raise TypeError(f"cannot bitcast the {ir.size(self._kind)} bits of {self.type} to {kind}: use .to()")
        return cast("bitcast", self, kind)

    def __getitem__(self, index: int) -> "Value":
        if not isinstance(self._kind, Vector):
            raise TypeError(f"{self.type} has no elements: for another lane's value, use wave.read_lane()")
        if not isinstance(index, int):
            raise TypeError(f"an element's index must be a Python int, not {type(index).__name__}")
        if not 0 <= index < self._kind.count:
            raise IndexError(f"{self.type} has no element {index}")
        return emit(self._body, ir.element(self._kind), f"extractelement {typed(self)}, i32 {index:d}")

    __add__, __radd__ = _both_ways("+", "add", "fadd")
    __sub__, __rsub__ = _both_ways("-", "sub", "fsub")
    __mul__, __rmul__ = _both_ways("*", "mul", "fmul")
    __truediv__, __rtruediv__ = _both_ways("/", "", "fdiv")
    __and__, __rand__ = _both_ways("&", "and", "")
    __or__, __ror__ = _both_ways("|", "or", "")
    __xor__, __rxor__ = _both_ways("^", "xor", "")
    __lshift__, __rlshift__ = _both_ways("<<", "shl", "")
    __rshift__, __rrshift__ = _both_ways(">>", "ashr", "")
    __eq__ = _binary("==", "icmp eq", "fcmp oeq")  # type: ignore[assignment]
    __ne__ = _binary("!=", "icmp ne", "fcmp une")  # type: ignore[assignment]
    __lt__ = _binary("<", "icmp slt", "fcmp olt")
    __le__ = _binary("<=", "icmp sle", "fcmp ole")
    __gt__ = _binary(">", "icmp sgt", "fcmp ogt")
    __ge__ = _binary(">=", "icmp sge", "fcmp oge")

    def __neg__(self) -> "Value":
        if isinstance(ir.element(self._kind), Int):
            return 0 - self
        return emit(self._body, self._kind, f"fneg {typed(self)}")

    def __invert__(self) -> "Value":
        if isinstance(ir.element(self._kind), Float):
            raise TypeError(f"{self.type} has no `~`: convert the value with .bitcast()")
        return self ^ -1

    def __abs__(self) -> "Value":
        if isinstance(ir.element(self._kind), Int):
            return select(self._body, self < 0, -self, self)
        return call(self._body, "fabs", self._kind, self)

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a value of the wave is not known while sketching, so Python cannot branch on it: "
            "use wave.select() for `if`, wave.apply() for max and min, and & | ~ for and, or and not"
        )

    def __index__(self) -> NoReturn:
        raise TypeError("a value of the wave is not a Python number: convert it with .to(), or loop over wave.size")

    def __repr__(self) -> str:
        return f"<{self.type} {self._text}>"


Like = Value | Number
"""A Python number takes the type of the value beside it."""


def typed(value: Value) -> str:
    return f"{ir.spelled(value._kind)} {value._text}"


def emit(body: Body, kind: Kind, instruction: str, name: str = "") -> Value:
    name = name or f"%{body.fresh(instruction.split()[0])}"
    body.add(f"{name} = {instruction}")
    return Value(body, kind, name)


def call(body: Body, intrinsic: str, kind: Kind, *arguments: Value, overloaded: bool = True) -> Value:
    callee = f"{ir.spelled(kind)} @llvm.{intrinsic}" + (f".{ir.mangled(kind)}" if overloaded else "")
    body.declarations[f"declare {callee}({', '.join(ir.spelled(each._kind) for each in arguments)})"] = None
    name = body.fresh(intrinsic.removeprefix("amdgcn."))
    return emit(body, kind, f"call {callee}({', '.join(map(typed, arguments))})", f"%{name}")


def cast(op: str, value: Value, kind: Kind) -> Value:
    return value if value._kind == kind else emit(value._body, kind, f"{op} {typed(value)} to {ir.spelled(kind)}")


def of_kind(body: Body, what: str, value: Like, kind: Kind) -> Value:
    if not isinstance(value, Value):
        return Value(body, kind, ir.literal(ir.pattern(value, ir.element(kind)), kind))
    if value._body is not body:
        raise InputError(f"{what} got a value of another wave: each call of a sketch has its own values")
    if value._kind != kind:
        raise TypeError(f"{what} needs {kind}, not {value.type}: convert it with .to('{kind}')")
    return value


def alike(body: Body, what: str, *values: Like) -> list[Value]:
    kinds = list(dict.fromkeys(value._kind for value in values if isinstance(value, Value)))
    if not kinds:
        raise TypeError(f"{what} needs a value of the wave, which has a type: make one with wave.constant()")
    if len(kinds) > 1:
        raise TypeError(f"{what} mixes {kinds[0]} and {kinds[1]}: convert one with .to()")
    return [of_kind(body, what, value, kinds[0]) for value in values]


def select(body: Body, condition: Like, then: Like, otherwise: Like) -> Value:
    a, b = alike(body, "select", then, otherwise)
    by_element = isinstance(condition, Value) and isinstance(condition._kind, Vector)
    test = condition_of(body, "select", condition, ir.shaped_like(a._kind, I1) if by_element else I1)
    return emit(body, a._kind, f"select {typed(test)}, {typed(a)}, {typed(b)}")


def condition_of(body: Body, what: str, value: Like, kind: Kind = I1) -> Value:
    if not isinstance(value, bool) and not (isinstance(value, Value) and value._kind == kind):
        found = value.type if isinstance(value, Value) else type(value).__name__
        raise TypeError(f"{what} needs a condition of type {kind}, not {found}: write a comparison, such as `x != 0`")
    return of_kind(body, what, value, kind)


def pack(body: Body, elements: list[Value]) -> Value:
    if isinstance(elements[0]._kind, Vector):
        raise TypeError(f"pack needs scalars, not {elements[0].type}")
    vector = Value(body, ir.parse_kind(f"<{len(elements)} x {elements[0].type}>"), "poison")
    for index, each in enumerate(elements):
        vector = emit(body, vector._kind, f"insertelement {typed(vector)}, {typed(each)}, i32 {index}")
    return vector
