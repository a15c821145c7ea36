"""Parses one statement with `grammar.lark`."""

# ruff: noqa: SIM905 (lists of keywords read best as text)

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast

from lark import Lark, Token, Transformer, UnexpectedToken, v_args
from lark.lexer import Lexer

from legality.errors import InputError, LocatedError, Unsupported
from legality.readers.llvm.limits import MAX_LITERAL_LENGTH
from legality.readers.llvm.outline import shorten, symbol

INTEGER_BINARY = frozenset("add sub mul udiv sdiv urem srem shl lshr ashr and or xor".split())
FLOAT_BINARY = frozenset("fadd fsub fmul fdiv frem".split())
CASTS = frozenset(
    "trunc zext sext fptrunc fpext uitofp sitofp fptoui fptosi ptrtoint inttoptr addrspacecast bitcast".split()
)
FAST_MATH = frozenset("nnan ninf nsz arcp contract afn reassoc".split())
INTEGER_PREDICATES = frozenset("eq ne ugt uge ult ule sgt sge slt sle".split())
FLOAT_PREDICATES = frozenset("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split())

_KEYWORDS = {
    "HEADER": ("define", "declare"),
    "BINARY": INTEGER_BINARY | FLOAT_BINARY | {"icmp", "fcmp"},
    "CAST": CASTS,
    "OPERATION": ("fneg", "freeze", "select", "extractelement", "insertelement", "shufflevector"),
    "MEMBER": ("extractvalue", "insertvalue"),
    "ORDERING": ("unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"),
    "TYPE": "void half bfloat float double label metadata token opaque fp128 x86_fp80 ppc_fp128 x86_amx ...".split(),
    "LITERAL": ("true", "false", "null", "none", "undef", "poison", "zeroinitializer"),
}
_PATTERNS = re.compile(
    r"""(?P<LOCAL>%.+) | (?P<GLOBAL>@.+) | (?P<INT>-?[0-9]+) | (?P<TYPE>[ib][0-9]{1,8}|target\s*\(.*)
    | (?P<ALIGN>align\s+[0-9]+) | (?P<ADDRSPACE>addrspace\s*\(.*) | (?P<SYNCSCOPE>syncscope\s*\(\s*".*"\s*\))
    | (?P<LITERAL>[-+]?(?:[0-9].*|inf|qnan|s?nan(?:\s*\(.*)?)|[fsu]0x.*|[c!]".*)
    | (?P<WORD>[a-zA-Z_"\#].*)""",
    re.VERBOSE | re.DOTALL,
)
# A statement that fails to parse is malformed only if the reader knows each word up to there.
_FAMILIAR = FAST_MATH.union(
    INTEGER_PREDICATES,
    FLOAT_PREDICATES,
    "fast nuw nsw nusw exact disjoint nneg samesign inbounds atomic volatile weak elementwise align".split(),
    "xchg nand max min umax umin fmax fmin fmaximum fminimum uinc_wrap udec_wrap usub_cond usub_sat".split(),
    "noundef nonnull noalias nocapture readonly writeonly inreg zeroext signext amdgpu_kernel amdgpu_ps".split(),
)
_DESCRIPTIONS = {"asm": "inline assembly", "vscale": "a scalable vector"}


class Written(NamedTuple):
    """A type as the text gives it."""

    kind: str
    """`ptr`, `vector`, `array`, `struct`, `packed`, `function`, or a name such as `i32` or `%pair`."""
    number: int = 0
    """The address space or the length."""
    parts: tuple["Written", ...] = ()


class Node(Protocol):
    """A rule of the grammar, with what it matched."""

    data: str
    children: list[Any]


Words = tuple[str, ...]
Value = str | Node
Typed = tuple[Written, Value]


def number(word: str) -> int:
    """The one number in a word such as `align 4` or `addrspace(1)`."""
    digits = re.fullmatch(r"[a-z]*[\s(=]*([0-9]{1,20})[\s)]*", word)
    if digits is None:
        raise Unsupported(f"`{shorten(word)}` is not modelled")
    return int(digits[1])


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    def record(self, *items: Any) -> tuple[Any, ...]:
        return items

    def named_type(self, name: str) -> Written:
        return Written(symbol(name) if name[0] == "%" else str(name))

    def pointer_type(self, space: str | None) -> Written:
        return Written("ptr", number(space) if space else 0)

    def typed_pointer_type(self, _: Written, space: str | None) -> Written:
        return self.pointer_type(space)

    def vector_type(self, count: str, element: Written) -> Written:
        return Written("vector", number(count), (element,))

    def array_type(self, count: str, element: Written) -> Written:
        return Written("array", number(count), (element,))

    def struct_type(self, fields: tuple[Written, ...] | None) -> Written:
        return Written("struct", 0, fields or ())

    def packed_type(self, fields: tuple[Written, ...] | None) -> Written:
        return Written("packed", 0, fields or ())

    def function_type(self, result: Written, parameters: Any) -> Written:
        """Its number counts the parameters up to a `...`, and that too."""
        if result.kind == "function":
            raise InputError("a function cannot return a function")
        is_variadic = bool(parameters) and parameters[-1].kind == "..."
        return Written("function", len(parameters) if is_variadic else 0, (result,))


@lru_cache(4096)
def _token(word: str) -> Token:
    if word in _keywords():
        return Token(_keywords()[word], word)
    match = _PATTERNS.fullmatch(word)
    kind = (match and match.lastgroup) or "STRAY"
    if kind in ("INT", "LITERAL") and len(word) > MAX_LITERAL_LENGTH and '"' not in word:
        raise InputError(f"a number is longer than the limit of {MAX_LITERAL_LENGTH} characters")
    return Token(kind, word)


@cache
def _keywords() -> dict[str, str]:
    quoted = {terminal.pattern.value: terminal.name for terminal in _parser().terminals}
    return quoted | {word: kind for kind, words in _KEYWORDS.items() for word in words}


class _Words(Lexer):
    """The outline has already cut the text into words, so this only tells their kinds."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, words: Iterator[str]) -> Iterator[Token]:  # type: ignore[override]
        previous = ""
        for word in words:
            # As predicates, `true` and `false` follow `fcmp` and its flags. As values they follow a type or a comma.
            is_predicate = word in ("true", "false") and (previous in FAST_MATH or previous in ("fcmp", "fast"))
            yield Token("WORD", word) if is_predicate else _token(word)
            previous = word


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    tables = Path(__spec__.cached or __file__).with_name("grammar.cache")  # Beside the bytecode, which is as trusted.
    return Lark(grammar, parser="lalr", lexer=_Words, transformer=_Builder(), cache=str(tables))


@lru_cache(4096)
def parse(words: Words) -> Node:
    unread = iter(words)
    try:
        return cast(Node, _parser().parse(unread))
    except UnexpectedToken as error:
        raise _diagnose(words, len(words) - len(list(unread)), error.token) from None


def _diagnose(words: Words, read: int, token: Token) -> LocatedError:
    """Tell what LLVM may well accept from what it cannot."""
    if "metadata" in words:
        return Unsupported("a metadata operand is not modelled")
    if words[0] == "call" and token == "[" and words[-1] == "]":
        return Unsupported("an operand bundle is not modelled")
    if re.search(r" (select|\w+element|shufflevector|[if]cmp \w+) ?\(", " ".join(words)):
        return Unsupported("this kind of constant expression is not modelled")
    # An unknown type or opcode passes for a flag, so the parser stops a word or two after it.
    for word in reversed(words[max(0, read - 3) : read]):
        if _token(word).type == "WORD" and word[0].isalpha() and word not in _FAMILIAR:
            return Unsupported(f"{_DESCRIPTIONS.get(word, f'`{shorten(word)}`')} is not modelled")
    return InputError("the statement ends too soon" if token.type == "$END" else f"unexpected `{shorten(token)}`")
