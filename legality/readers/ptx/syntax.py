"""PTX text to a syntax tree. The grammar knows no instruction, so an unknown one spoils only its own function."""

import math
import re
from collections.abc import Iterator
from functools import cache
from struct import pack
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args
from lark.lark import PostLex

from legality.arith.formats import F32, F64, Float, ones, signed
from legality.errors import InputError

MAX_NESTING = 64
MAX_REGISTERS = 1_000_000

GRAMMAR = r"""
start: (setting | variables | routine | directive)*
setting: SETTING (NUMBER | WORD ("," WORD)*)
directive: DIRECTIVE

variables: qualifiers declarator ("," declarator)* ";"
qualifiers: (DOTTED | NUMBER)+
declarator: WORD ["<" NUMBER ">"] dimension* [INITIALIZER]
dimension: "[" [NUMBER] "]"

routine: [qualifiers] KIND [parameters] WORD [parameters] tuning (";" | scope)
parameters: "(" (parameter ("," parameter)*)? ")"
parameter: qualifiers declarator
tuning: (DOTTED | NUMBER | "," | DIRECTIVE)*

scope: "{" (scope | variables | directive | label | statement)* "}"
label: WORD ":"
statement: [guard] WORD DOTTED* arguments ";"
guard: "@" BANG? WORD
arguments: (argument ("," argument)*)?
?argument: term | argument (OPERATOR | MINUS) term -> binary
?term: WORD -> name
     | NUMBER -> number
     | (MINUS | BANG | TILDE) term -> unary
     | "(" arguments ")" -> listed
     | "[" arguments "]" -> address
     | "{" arguments "}" -> vector
     | WORD "[" arguments "]" -> other

SETTING.2: /\.(version|target|address_size)\b/
KIND.2: /\.(func|entry)\b/
DIRECTIVE.2: /\.(pragma|alias|callprototype|calltargets|branchtargets)\b[^;]*;?/
INITIALIZER: /=\s*(\{[^;]*\}|[^,;]+)/
DOTTED: /\.attribute\s*\([^()]*\)|\.[A-Za-z_]\w*(::\w+)*/
WORD: /[A-Za-z_$%][\w$]*(\.\w+(::\w+)*)*/
NUMBER: /0[fF][0-9a-fA-F]{8}|0[dD][0-9a-fA-F]{16}|0[xX][0-9a-fA-F]+U?|0[bB][01]+U?|(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?U?/
OPERATOR: /[+|*&^\/]|<<|>>/
MINUS: "-"
BANG: "!"
TILDE: "~"

COMMENT.3: /[\s\ufeff]+|\/\/.*|\/\*[\s\S]*?\*\//
LOCATION.3: /\.loc(\s+\d+){3}(\s*,\s*(function_name\s+[\w$.+]+|inlined_at(\s+\d+){3}))*/
FILE.3: /\.file\s+\d+(\s+"(\\.|[^"\\\n])*")+(\s*,\s*\d+)*/
SECTION.3: /\.section\s+[\w.]+\s*\{([^{}\/]|\/\/.*)*+\}/
%ignore COMMENT
%ignore LOCATION
%ignore FILE
%ignore SECTION
"""


class Name(NamedTuple):
    text: str
    offset: int = 0
    negated: bool = False


class Real(NamedTuple):
    format: Float
    pattern: int


class Group(NamedTuple):
    kind: str
    """`(`, `[`, `{`, `|` for a pair of results, or `?` for an expression that is not evaluated."""
    items: tuple["Argument", ...] = ()


Argument = int | Real | Name | Group


class Statement(NamedTuple):
    opcode: str
    arguments: tuple[Argument, ...]
    guard: Name | None
    line: int


class Label(NamedTuple):
    name: str
    line: int


class Directive(NamedTuple):
    words: tuple[str, ...]
    line: int


class Declaration(NamedTuple):
    qualifiers: tuple[str, ...]
    align: int | None
    name: str
    registers: int | None
    """The N of `%r<N>`."""
    elements: int
    initializer: str | None
    """Its text, from the `=` on."""
    line: int
    pointee_align: int | None = None
    """The `.align` that follows `.ptr`."""


class Scope(NamedTuple):
    items: tuple["Scope | Statement | Label | Directive | Declaration", ...]


class Routine(NamedTuple):
    kernel: bool
    name: str
    results: tuple[Declaration, ...]
    parameters: tuple[Declaration, ...]
    qualifiers: tuple[str, ...]
    tuning: tuple[Directive, ...]
    body: Scope | None
    line: int


def _integer(token: Token) -> int:
    digits = token.removesuffix("U")
    try:
        value = int(digits, 8 if re.fullmatch(r"0\d+", digits) else 0)
    except ValueError:
        value = -1
    if not 0 <= value < 1 << 64:
        raise InputError(f"`{token[:40]}` is not an integer of at most 64 bits", line=token.line)
    return value


def literal(token: Token) -> int | Real:
    prefix = token[:2].lower()
    if prefix in ("0f", "0d"):
        return Real(F32 if prefix == "0f" else F64, int(token[2:], 16))
    if re.fullmatch(r"[\d.]*[.eE][-+\deE]*", token):
        return Real(F64, int.from_bytes(pack(">d", float(token))))
    return _integer(token)


def _alignment(qualifiers: tuple[Token, ...]) -> int | None:
    numbers = [each for each in qualifiers if each.type == "NUMBER"]
    if bad := next((each for each in numbers if _integer(each).bit_count() != 1), None):
        raise InputError(f"the alignment {bad} is not a power of two", line=bad.line)
    return max(map(_integer, numbers), default=None)


def _flatten(items: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(each for item in items for each in (item if isinstance(item, list) else [item]))


@v_args(inline=True)
class _Tree(Transformer[Token, Any]):
    """One method for each rule of the grammar."""

    def start(self, *items: Any) -> tuple[Any, ...]:
        return _flatten(items)

    def scope(self, *items: Any) -> Scope:
        return Scope(_flatten(items))

    def arguments(self, *items: Any) -> tuple[Any, ...]:
        return items

    qualifiers = parameters = declarator = arguments

    def tuning(self, *tokens: Token) -> tuple[Directive, ...]:
        found: list[Directive] = []
        for token in tokens:
            if token.type != "NUMBER":
                found.append(self.directive(token))
            elif found:
                found[-1] = found[-1]._replace(words=(*found[-1].words, str(_integer(token))))
            else:
                raise InputError(f"expected a directive before `{token[:40]}`", line=token.line)
        return tuple(found)

    def setting(self, *words: Token) -> Directive:
        return Directive(tuple(map(str, words)), words[0].line or 0)

    def directive(self, token: Token) -> Directive:
        return Directive(tuple(re.findall(r'[^\s";]+', token)), token.line or 0)

    def dimension(self, size: Token | None) -> int:
        return _integer(size) if size else 0

    def parameter(self, qualifiers: tuple[Token, ...], declarator: tuple[Any, ...]) -> Declaration:
        name, count, *dimensions, initializer = declarator
        registers = _integer(count) if count else None
        if (registers or 0) > MAX_REGISTERS or len(dimensions) > MAX_NESTING:
            limits = f"{MAX_REGISTERS:,} registers or {MAX_NESTING} dimensions"
            raise InputError(f"`{name}` is past the limit of {limits} in one declaration", line=name.line)
        split = qualifiers.index(".ptr") if ".ptr" in qualifiers else len(qualifiers)
        align, pointee_align = _alignment(qualifiers[:split]), _alignment(qualifiers[split:])
        words = tuple(each[1:] for each in qualifiers if each.type == "DOTTED" and each != ".align")
        elements = math.prod(dimensions)
        return Declaration(words, align, str(name), registers, elements, initializer, name.line, pointee_align)

    def variables(self, qualifiers: tuple[Token, ...], *declarators: tuple[Any, ...]) -> list[Declaration]:
        return [self.parameter(qualifiers, declarator) for declarator in declarators]

    def routine(
        self,
        before: Any,
        kind: Token,
        results: Any,
        name: Token,
        parameters: Any,
        tuning: Any,
        body: Scope | None = None,
    ) -> Routine:
        signature, qualifiers = (results or (), parameters or ()), tuple(map(str, before or ()))
        return Routine(kind == ".entry", str(name), *signature, qualifiers, tuning, body, name.line or 0)

    def label(self, name: Token) -> Label:
        return Label(str(name), name.line or 0)

    def statement(self, guard: Name | None, opcode: Token, *rest: Any) -> Statement:
        *modifiers, arguments = rest
        return Statement(opcode + "".join(modifiers), arguments, guard, opcode.line or 0)

    def guard(self, *tokens: Token) -> Name:
        return Name(str(tokens[-1]), negated=len(tokens) > 1)

    def name(self, word: Token) -> Argument:
        return 32 if word == "WARP_SZ" else Name(str(word))

    def number(self, token: Token) -> Argument:
        return literal(token)

    def unary(self, operator: Token, operand: Argument) -> Argument:
        match str(operator), operand:
            case "-", int(value):
                return -value
            case "~", int(value):
                return ~value
            case "-", Real(format, pattern):
                return Real(format, pattern ^ format.sign)
            case "!", Name(text, 0, False):
                return Name(text, negated=True)
        return self.other()

    def binary(self, left: Argument, operator: Token, right: Argument) -> Argument:
        match left, str(operator), right:
            case int(value), "+" | "-", int(step):
                return signed(value + (step if operator == "+" else -step) & ones(64), 64)
            case Name(text, offset, False), "+" | "-", int(step):
                return Name(text, offset + (step if operator == "+" else -step))
            case Name(), "|", Name():
                return Group("|", (left, right))
        return self.other()

    def listed(self, items: tuple[Argument, ...]) -> Argument:
        return items[0] if len(items) == 1 and isinstance(items[0], int) else Group("(", items)

    def address(self, items: tuple[Argument, ...]) -> Group:
        return Group("[", items)

    def vector(self, items: tuple[Argument, ...]) -> Group:
        return Group("{", items)

    def other(self, *_: Any) -> Group:
        return Group("?")


class _NestingLimit(PostLex):
    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        depth = 0
        for token in stream:
            depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
            if depth > MAX_NESTING:
                raise InputError(f"brackets nest past the limit of {MAX_NESTING}", line=token.line)
            yield token


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", lexer="basic", transformer=_Tree(), postlex=_NestingLimit())


def parse(text: str) -> tuple[Routine | Declaration | Directive, ...]:
    try:
        items: Any = _parser().parse(text)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise InputError("the PTX ends too soon: a `;` or `}` is missing", line=error.line) from None
        found = text[error.pos_in_stream :][:40].partition("\n")[0].strip()
        cause = f"this is not valid PTX from `{found}` on; look for a missing `;`, `,` or bracket before it"
        raise InputError(cause, line=error.line) from None
    return tuple(items)
