"""From a precondition's tree to a term, given the format and the term of each name."""

from collections.abc import Mapping
from fractions import Fraction
from typing import cast

from legality.arith.formats import Float, Format, Int
from legality.readers.precondition import numbers as n
from legality.readers.precondition.tree import COMPARISONS, Apply, Constant, Name, Node, quote, refusal
from legality.terms import build as t
from legality.terms import floats as f
from legality.terms.exact import Relation
from legality.terms.term import FALSE, Term


class Meaning:
    def __init__(self, text: str, values: Mapping[str, tuple[Format, Term]]) -> None:
        self._text, self._values = text, values
        self._truths: dict[Node, Term] = {}
        self._numbers: dict[Node, n.Number] = {}

    def truth(self, node: Node) -> Term:
        assert isinstance(node, Apply)
        if node not in self._truths:
            try:
                self._truths[node] = self._decide(node.op, *node.args)
            except OverflowError:
                cause = f"{quote(node.text)} needs numbers too wide to compute with; use fewer or smaller factors"
                raise refusal(self._text, cause) from None
        return self._truths[node]

    def _decide(self, op: str, *args: Node) -> Term:
        if op in COMPARISONS:
            return self._compare(op, *args)
        match op, args:
            case "and" | "or", _:
                return (t.all_ if op == "and" else t.any_)([self.truth(arg) for arg in args])
            case "not", (a,):
                return t.not_(self.truth(a))
            case "iff", (a, b):
                return t.eq(self.truth(a), self.truth(b))
            case "issnan" | "issubnormal", (Name(name=name),):
                format, term = self._values[name]
                test = f.is_signalling if op == "issnan" else f.is_subnormal
                return test(format, term) if isinstance(format, Float) else FALSE
        number = self._number(args[0])
        if op == "isinf":
            return t.not_(t.or_(n.is_finite(number), n.is_nan(number)))
        return {"isnan": n.is_nan, "isfinite": n.is_finite, "isinteger": n.is_integer}[op](number)

    def _compare(self, op: str, left: Node, right: Node) -> Term:
        self._refuse_bits_beside_float(left, right)
        if op in ("==", "!="):
            match (left, right) if isinstance(right, Constant) else (right, left):
                case Apply(op="%", args=(dividend, Constant(value=Fraction() as divisor) as step)), Constant(value=0):
                    self._refuse_bits_beside_float(dividend, step)
                    quotient = n.multiply(self._number(dividend), 1 / divisor)
                    divides = n.is_integer(quotient)
                    return divides if op == "==" else t.and_(n.is_finite(quotient), t.not_(divides))
        a, b = self._beside(left, right), self._beside(right, left)
        if op == "!=":
            return t.not_(t.any_([n.is_nan(a), n.is_nan(b), n.compare(a, "==", b)]))
        return n.compare(a, cast(Relation, op), b)

    def _beside(self, node: Node, other: Node) -> n.Number:
        """The value of `node` when it is compared with `other`: a decimal takes the format of a float."""
        while isinstance(other, Apply) and other.op in ("neg", "abs"):
            other = other.args[0]
        if isinstance(node, Constant) and node.decimal and isinstance(other, Name):
            format = self._values[other.name][0]
            if isinstance(format, Float) and format.is_finite(pattern := format.round(node.value)):
                return format.value(pattern)
        return self._number(node)

    def _number(self, node: Node) -> n.Number:
        if isinstance(node, Constant):
            return node.value
        if isinstance(node, Name):
            return n.Linear(*self._values[node.name])
        if node not in self._numbers:
            if node.op in ("~", "&", "|", "^", "<<", ">>", "unsigned"):
                for arg in node.args:
                    self._require_integer(arg, node.op)
            self._refuse_bits_beside_float(*node.args)
            self._numbers[node] = self._compute(node.op, *[self._number(arg) for arg in node.args])
        return self._numbers[node]

    def _refuse_bits_beside_float(self, *operands: Node) -> None:
        """Options read `0x4b800000` as a float's pattern, so whoever writes it here seldom means the integer."""
        part = next((each.bitwise for each in operands if isinstance(each, Constant) and each.bitwise), None)
        if part is None or (name := self._float_in(*operands)) is None:
            return
        if "^" in part:
            cause = f"{quote(part)} is an xor, and {quote(name.text)} is a float; write `**` for a power"
        else:
            cause = (
                f"{quote(part)} is an integer, not a bit pattern of the float {quote(name.text)}; write "
                f"{quote(f'bits({name.text}) == {part}')} for a pattern, or give the number in decimal or as `0x1p24`"
            )
        raise refusal(self._text, cause)

    def _float_in(self, *nodes: Node) -> Name | None:
        """A float whose value, rather than its pattern, goes into one of them."""
        for node in nodes:
            if isinstance(node, Name) and isinstance(self._values[node.name][0], Float):
                return node
            if isinstance(node, Apply) and node.op != "bits" and (name := self._float_in(*node.args)):
                return name
        return None

    def _require_integer(self, node: Node, op: str) -> None:
        match node:
            case Name(name=name) if isinstance(format := self._values[name][0], Float):
                cause = f"is {format}; write `bits({node.text})` for its pattern"
                cause += f", or `{node.text} * {node.text}` for its square" if op == "^" else ""
            case Constant(value=value) if value % 1 != 0:
                cause = "is not one"
            case Apply(op="/"):
                cause = "may be a fraction; divide with `//`"
            case Apply(op=inner, args=args) if inner != "bits":
                for arg in args:
                    self._require_integer(arg, op)
                return
            case _:
                return
        raise refusal(self._text, f"`{op}` needs integers, and {quote(node.text)} {cause}")

    def _compute(self, op: str, *args: n.Number) -> n.Number:
        match op, args:
            case "bits" | "unsigned", (n.Linear(format, term),):
                return n.Linear(Int(format.bits), term, signed=False)
            case "neg", (a,):
                return n.negate(a)
            case "abs", (a,):
                return n.absolute(a)
            case "~", (a,):
                return n.add(n.negate(a), Fraction(-1))
            case "+", (a, b):
                return n.add(a, b)
            case "-", (a, b):
                return n.add(a, n.negate(b))
            case "*", (a, b):
                return n.multiply(a, b)
            case "/", (a, Fraction() as divisor):
                return n.multiply(a, 1 / divisor)
            case "//", (a, Fraction() as divisor):
                return n.floor(n.multiply(a, 1 / divisor))
            case "%", (a, Fraction() as divisor):
                return n.add(a, n.multiply(n.floor(n.multiply(a, 1 / divisor)), -divisor))
            case "<<", (a, Fraction() as count):
                return n.multiply(a, Fraction(1 << int(count)))
            case ">>", (a, Fraction() as count):
                return n.floor(n.multiply(a, Fraction(1, 1 << int(count))))
        return n.bitwise(op, *args)
