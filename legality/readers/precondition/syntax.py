"""From a precondition's text to its tree, with every check that does not depend on the names' formats."""

import ast
import math
import re
import warnings
from difflib import get_close_matches
from fractions import Fraction

from legality.errors import InputError
from legality.readers.precondition import constants
from legality.readers.precondition.tree import PREDICATES, Apply, Constant, Name, Node, is_condition, quote, refusal

MAX_LENGTH = 4000
MAX_DEPTH = 100

_FUNCTIONS = (*PREDICATES, "abs", "bits", "unsigned", "mem")
_ON_PATTERNS = ("bits", "unsigned", "issnan", "issubnormal")
_OPERATORS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**"},
    **{ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Eq: "==", ast.NotEq: "!=", ast.GtE: ">=", ast.Gt: ">"},
    **{ast.USub: "neg", ast.Invert: "~", ast.And: "and", ast.Or: "or"},
}
_SLIPS = {
    r"&&": "write `and` for `&&`",
    r"\|\|": "write `or` for `||`",
    r"!(?!=)": "write `not` for `!`",
    r"=[<>]": "write `<=` or `>=`",
    r"(?<![=!<>])=(?!=)": "write `==` to compare",
    r"(?:^|[(<>=]|\b(?:and|or|not))\s*%": "write names without `%`, and unnamed arguments as `arg0`, `arg1`",
}
_STRING_OR_BLANK = re.compile(r"""('[^'\n]*'|"[^"\n]*")|(?:[\s\ufeff]|#.*)+""")
_STRING_OR_HEX_FLOAT = re.compile(rf"""('[^']*'|"[^"]*")|\b{constants.HEX_FLOAT.pattern}""", re.IGNORECASE)
_RADIX = re.compile(r"0[xob]", re.IGNORECASE)
# As in clang's -Wxor-used-as-pow, only these bases are suspect, and only in decimal.
_POWER_BASE = re.compile(r"(?<![\w.])(?:2|10)(?:\.0*)?$")
_POWER_EXPONENT = re.compile(r" ?\^ ?([-+]?[\d.]{1,20}(?![\w.])|\([-+\d ]{1,20}\))")
_TOO_DEEP = f"it nests more than {MAX_DEPTH} levels deep; split it into several"


def conjuncts(text: str) -> list[Node]:
    if len(text) > MAX_LENGTH:
        raise refusal(text, f"it is longer than {MAX_LENGTH} characters; split it into several")
    text = _STRING_OR_BLANK.sub(lambda match: match[1] or " ", text).strip()
    if not text:
        raise InputError("a precondition is empty; write one such as `not isnan(v)`")
    # Python has no hex floats, so it is shown a decimal of the same length. Values are read from the text.
    python = _STRING_OR_HEX_FLOAT.sub(lambda match: match[1] or "0.".ljust(len(match[0]), "0"), text)
    try:
        with warnings.catch_warnings(action="ignore"):
            pending = [ast.parse(python, mode="eval").body]
    except (RecursionError, MemoryError):
        raise refusal(text, _TOO_DEEP) from None
    except (SyntaxError, ValueError) as error:
        raise refusal(text, _explain(text, error)) from None
    reader, trees = _Reader(text), []
    while pending:
        node = pending.pop()
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
            pending += reversed(node.values)
        else:
            trees.append(reader.condition(node, 0))
    return trees


def _explain(text: str, error: Exception) -> str:
    if not isinstance(error, SyntaxError):
        return "it holds a character that is not text"
    if "too many nested" in error.msg:
        return _TOO_DEEP
    place = f" at {quote(text[error.offset - 1 :])}" if error.offset and error.offset <= len(text) else ""
    advice = next((advice for slip, advice in _SLIPS.items() if re.search(slip, text)), "write a Python expression")
    return f"{error.msg.partition('. ')[0]}{place}; {advice}"


class _Reader:
    def __init__(self, text: str) -> None:
        self._whole, self._bytes = text, text.encode()

    def _refuse(self, part: str, cause: str) -> InputError:
        return refusal(self._whole, f"{quote(part)} {cause}")

    def condition(self, node: ast.expr, depth: int) -> Node:
        tree = self._read(node, depth)
        if not is_condition(tree):
            raise self._refuse(tree.text, "is a number, not a condition; compare it with something")
        return tree

    def _number(self, tree: Node) -> Node:
        if is_condition(tree):
            raise self._refuse(tree.text, "is a condition, not a number; join conditions with `and`, `or` and `not`")
        return tree

    def _read(self, node: ast.expr, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise refusal(self._whole, _TOO_DEEP)
        text = self._bytes[node.col_offset : node.end_col_offset].decode()
        try:
            return self._translate(node, text, depth + 1)
        except OverflowError:
            raise self._refuse(text, f"needs more than {constants.MAX_BITS} bits; use a smaller constant") from None

    def _translate(self, node: ast.expr, text: str, depth: int) -> Node:
        match node:
            case ast.Constant(bool(truth)):
                return Apply(text, "and" if truth else "or", ())
            case ast.Constant(int(value)):
                return Constant(text, constants.bounded(Fraction(value)), bitwise=text if _RADIX.match(text) else "")
            case ast.Constant(float()):
                return Constant(text, constants.literal(text), decimal="x" not in text.lower())
            case ast.Name("inf" | "nan" as word):
                return Constant(text, float(word))
            case ast.Name(name):
                return Name(text, text if text.isidentifier() else name)
            case ast.BoolOp(op, values):
                return Apply(text, _OPERATORS[type(op)], tuple([self.condition(value, depth) for value in values]))
            case ast.UnaryOp(ast.Not(), operand):
                return Apply(text, "not", (self.condition(operand, depth),))
            case ast.UnaryOp(ast.UAdd(), operand):
                return self._number(self._read(operand, depth))
            case ast.UnaryOp(op, operand):
                return self._arithmetic(text, _OPERATORS[type(op)], self._read(operand, depth))
            case ast.BinOp(left, ast.BitXor()) if power := self._as_power(left):
                cure = f"write `{power[0]}**{power[1]}` for the power, or one of the two in hex for xor"
                raise self._refuse(text, f"looks like a power, but `^` is xor; {cure}")
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return self._arithmetic(text, _OPERATORS[type(op)], self._read(left, depth), self._read(right, depth))
            case ast.Compare():
                return self._chain(node, text, depth)
            case ast.Call(ast.Name(function) | ast.Attribute(attr=function)):
                return self._call(node, function, text, depth)
            case ast.Attribute():
                raise self._refuse(text, "is not a name; give an argument with a dot by position, as `arg0` or `arg1`")
        raise self._refuse(text, "is not allowed; use names, numbers, arithmetic, comparisons, `and`, `or` and `not`")

    def _as_power(self, left: ast.expr) -> tuple[str, str] | None:
        """The base and exponent, by the text, as `^` binds loosely: `i + 2^24 - 1` is `(i + 2) ^ (24 - 1)`."""
        if isinstance(left, ast.BinOp) and isinstance(left.op, ast.BitXor | ast.LShift | ast.RShift):
            return None
        base = _POWER_BASE.search(self._bytes[: left.end_col_offset].decode())
        exponent = _POWER_EXPONENT.match(self._bytes[left.end_col_offset :].decode())
        return (base[0], exponent[1]) if base and exponent else None

    def _call(self, node: ast.Call, function: str, text: str, depth: int) -> Node:
        if function not in _FUNCTIONS or not isinstance(node.func, ast.Name):
            nearest = get_close_matches(function.lower(), _FUNCTIONS, 1)
            advice = f"did you mean `{nearest[0]}`?" if nearest else f"the functions are {', '.join(_FUNCTIONS)}"
            raise self._refuse(text, f"calls an unknown function; {advice}")
        if len(node.args) != 1 or node.keywords:
            raise self._refuse(text, f"should give `{function}` exactly one argument, by position")
        if function == "mem":
            if not (isinstance(node.args[0], ast.Constant) and isinstance(node.args[0].value, str)):
                raise self._refuse(text, "needs the pointer's name in quotes, as in `mem('p')`")
            return Name(text, f"mem:{node.args[0].value}")
        argument = self._number(self._read(node.args[0], depth))
        if function in _ON_PATTERNS and not isinstance(argument, Name):
            raise self._refuse(argument.text, f"is an exact number and has no bit pattern; give `{function}` a name")
        return self._arithmetic(text, "abs", argument) if function == "abs" else Apply(text, function, (argument,))

    def _chain(self, node: ast.Compare, text: str, depth: int) -> Node:
        left, links = self._read(node.left, depth), []
        for op, operand in zip(node.ops, node.comparators):
            if isinstance(op, ast.In | ast.NotIn):
                if not isinstance(operand, ast.Tuple | ast.List | ast.Set) or operand is not node.comparators[-1]:
                    raise self._refuse(text, "should end with a list of values, as in `v in (1, 2)`")
                join, relation = ("or", "==") if isinstance(op, ast.In) else ("and", "!=")
                each = [self._comparison(text, relation, left, self._read(item, depth)) for item in operand.elts]
                links.append(Apply(text, join, tuple(each)))
            elif type(op) in _OPERATORS:
                right = self._read(operand, depth)
                links.append(self._comparison(text, _OPERATORS[type(op)], left, right))
                left = right
            else:
                raise self._refuse(text, "uses `is`; write `==`, or `isnan(v)` to test for a NaN")
        return links[0] if len(links) == 1 else Apply(text, "and", tuple(links))

    def _comparison(self, text: str, op: str, left: Node, right: Node) -> Apply:
        if op in ("==", "!=") and is_condition(left) and is_condition(right):
            same = Apply(text, "iff", (left, right))
            return same if op == "==" else Apply(text, "not", (same,))
        return Apply(text, op, (self._number(left), self._number(right)))

    def _arithmetic(self, text: str, op: str, *args: Node) -> Node:
        values = [arg.value for arg in map(self._number, args) if isinstance(arg, Constant)]
        first, last = (arg.value if isinstance(arg, Constant) else math.nan for arg in (args[0], args[-1]))
        if op in ("/", "//", "%") and not (isinstance(last, Fraction) and last):
            raise self._refuse(text, "should divide by a finite constant other than zero")
        if op in ("<<", ">>") and not 0 <= last <= constants.MAX_BITS:
            raise self._refuse(text, f"should shift by a constant from 0 to {constants.MAX_BITS}")
        if op in constants.ON_INTEGERS and any(value % 1 != 0 for value in values):
            raise self._refuse(text, f"applies `{op}` to a constant that is not an integer")
        if op == "**" and not (isinstance(first, Fraction) and last % 1 == 0):
            raise self._refuse(text, "should raise a finite constant to a constant integer; write `v * v` for a square")
        if op == "**" and first == 0 and last < 0:
            raise self._refuse(text, "divides by zero")
        if len(values) < len(args):
            return Apply(text, op, args)
        decimal = op in ("neg", "abs") and isinstance(args[0], Constant) and args[0].decimal
        bitwise = next((arg.bitwise for arg in args if isinstance(arg, Constant) and arg.bitwise), text * (op == "^"))
        return Constant(text, constants.fold(op, *values), decimal, bitwise)
