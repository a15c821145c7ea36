"""A parsed precondition. Each node keeps its text, for messages."""

from dataclasses import dataclass

from legality.errors import InputError
from legality.terms.exact import Real

COMPARISONS = ("<", "<=", "==", "!=", ">=", ">")
PREDICATES = ("isnan", "issnan", "isinf", "isfinite", "isinteger", "issubnormal")


@dataclass(frozen=True, eq=False)
class Constant:
    text: str
    value: Real
    decimal: bool = False
    """It is one literal with a point or an exponent, and perhaps a sign."""
    bitwise: str = ""
    """A part of it that is written as bits are: a hex, octal or binary integer, or an xor."""


@dataclass(frozen=True, eq=False)
class Name:
    text: str
    name: str


@dataclass(frozen=True, eq=False)
class Apply:
    """`op` is an operator or a function as Python spells it, `neg`, or `iff`. True is an `and` of nothing."""

    text: str
    op: str
    args: tuple["Node", ...]


Node = Constant | Name | Apply


def is_condition(node: Node) -> bool:
    return isinstance(node, Apply) and node.op in ("and", "or", "not", "iff", *COMPARISONS, *PREDICATES)


def leaves(root: Node) -> list[Constant | Name]:
    """From left to right. A chain of comparisons shares its inner operands, which count once."""
    seen: dict[Node, None] = {}
    stack = [root]
    while stack:
        node = stack.pop()
        if node not in seen:
            seen[node] = None
            stack += reversed(node.args) if isinstance(node, Apply) else ()
    return [node for node in seen if not isinstance(node, Apply)]


def quote(text: str) -> str:
    shown = text if len(text) <= 80 else f"{text[:60]} ... {text[-15:]}"
    return "`" + "".join(char if char.isprintable() else ascii(char)[1:-1] for char in shown) + "`"


def refusal(precondition: str, cause: str) -> InputError:
    return InputError(f"in the precondition {quote(precondition)}: {cause}")
