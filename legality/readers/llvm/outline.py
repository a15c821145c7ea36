"""Cuts a module into its top-level entities, and each body into statements, without parsing either.

So whatever the grammar does not know stays inside one statement of one function.
"""

# ruff: noqa: SIM905 (lists of keywords read best as text)

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from legality.errors import InputError
from legality.readers.llvm.limits import MAX_CHARACTERS, MAX_NESTING

_EXPRESSIONS = "add|sub|mul|shl|xor|getelementptr|trunc|zext|sext|bitcast|ptrtoint|ptrtoaddr|inttoptr|addrspacecast"
_COMMENT = r";[^\r\n]*+|/\*.*?(?:\*/|\Z)"
_INSIDE = rf'(?:[^()";/]++|"[^"]*+"|{_COMMENT}|/)'
_TOKEN = re.compile(
    rf"""[ \t\r\f\v]*+(
      [,()\[\]{{}}<>=*\n]
    | [%@!\#^][0-9]+ | [%@!$\#^][-\w$.\\]+
    | {_COMMENT}
    | "[^"]*"[ \t]*=[ \t]*"[^"]*" | [%@!$c]?"[^"]*":?
    | (?:align|cc)[ \t]+\d+ | align(?:stack)?=\d+
    # An attribute is one word, with its arguments. After a type or an operation, a parenthesis opens something else.
    | (?!(?:i\d+|ptr|void|half|b?float|double|splat|inbounds|nuw|nsw|nusw|{_EXPRESSIONS})\b)
      [-+]?[a-z_]\w*+[ \t]*+\((?:{_INSIDE}|\({_INSIDE}*+\))*+\)
    | [-+]?(?:\d++\.?\d*+[eE]|0x[0-9a-fA-F.]++[pP])\+\d+
    | \+?[-\w$.]+:?
    | [^ \t\r\f\v] | \Z)""",
    re.VERBOSE | re.DOTALL,
)
_STRING_OR_COMMENT = re.compile(rf'("[^"]*"?)|{_COMMENT}', re.DOTALL)
_LEADING_ZEROS = re.compile(r"([%@!#^]?)0+([0-9]+:?)")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_BRACKETS = frozenset("()[]{}<>")
_ENTITIES = frozenset("define declare attributes target source_filename module uselistorder uselistorder_bb".split())
TERMINATORS = frozenset(
    "ret br switch unreachable indirectbr invoke callbr resume catchswitch catchret cleanupret".split()
)
_TAILS = frozenset({"tail", "musttail", "notail"})
OPCODES = TERMINATORS.union(
    _TAILS,
    _EXPRESSIONS.split("|"),
    """udiv sdiv urem srem lshr ashr and or fneg fadd fsub fmul fdiv frem icmp fcmp fptrunc fpext uitofp sitofp fptoui
    fptosi select freeze phi extractelement insertelement shufflevector extractvalue insertvalue alloca load store
    fence cmpxchg atomicrmw call va_arg landingpad catchpad cleanuppad uselistorder""".split(),
)
_BEFORE_INNER_OPCODE = _TAILS | {"=", "atomicrmw", "volatile", "elementwise"}
_EXPRESSION_FLAGS = re.compile(r"inbounds|nuw|nsw|nusw|exact|inrange\b.*")


class Statement(NamedTuple):
    words: tuple[str, ...]
    line: int

    @property
    def text(self) -> str:
        return spell(self.words)


@dataclass
class Outline:
    triple: str = ""
    layout: Statement | None = None
    assembly: list[Statement] = field(default_factory=list)
    headers: dict[str, Statement] = field(default_factory=dict)
    """Of definitions and declarations. Here and below, a name has its sigil."""
    bodies: dict[str, list[Statement]] = field(default_factory=dict)
    entities: dict[str, Statement] = field(default_factory=dict)
    """What follows the `=` of each global, type, attribute group and metadata node."""


def spell(words: tuple[str, ...]) -> str:
    """The words spaced as LLVM prints them, near enough to quote."""
    text = " ".join(words).replace(" ,", ",").replace("( ", "(").replace(" )", ")")
    return text.replace(" (", "(").replace("< ", "<").replace(" >", ">").replace(" *", "*")


def shorten(text: str) -> str:
    return text if len(text) <= 160 else text[:157] + "..."


def unquote(name: str) -> str:
    """A name with no sigil, spelled so that two are equal only if they are for LLVM.

    `"1"` keeps its quotes, since it is not the number 1. A character that could make it pass for another name, or for
    a global's, stays escaped.
    """
    if not name.startswith('"'):
        return name
    text = string_bytes(name).decode(errors="surrogateescape")
    if text.isdigit():
        return f'"{text}"'
    return re.sub(r'^[@"]|[\\\udc80-\udcff]', lambda odd: f"\\{ord(odd[0]) & 255:02X}", text)


def string_bytes(string: str) -> bytes:
    return re.sub(rb"\\([0-9a-fA-F]{2}|\\)", _escaped_byte, string[1:-1].encode(errors="replace"))


def _escaped_byte(escape: re.Match[bytes]) -> bytes:
    return b"\\" if escape[1] == b"\\" else bytes([int(escape[1], 16)])


def symbol(word: str) -> str:
    """One spelling for `@f` and `@"f"`."""
    return word[0] + unquote(word[1:])


def group_end(words: tuple[str, ...], start: int) -> int:
    """The index past the word at `start`, or past the bracket that closes it."""
    depth = 0
    for index in range(start, len(words)):
        if words[index] in _BRACKETS:
            depth += 1 if words[index] in _CLOSERS else -1
        if not depth:
            return index + 1
    return len(words)


def words_of(text: str) -> tuple[str, ...]:
    return tuple(word for word in _TOKEN.findall(text) if word.strip())


def outline(text: str) -> Outline:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the module is larger than the limit of {MAX_CHARACTERS >> 20} MiB")
    if "\0" in text:
        raise InputError("this is a binary file, not LLVM IR text", line=text.count("\n", 0, text.index("\0")) + 1)
    tokens = _Tokens(text.removeprefix("\ufeff"))
    found = Outline()
    for start, end in tokens.entities():
        statement = tokens.statement(start, end)
        match statement.words:
            case "target", "triple", "=", triple if triple.startswith('"'):
                found.triple = string_bytes(triple).decode(errors="replace")
            case "target", "datalayout", "=", layout if layout.startswith('"'):
                found.layout = Statement((string_bytes(layout).decode(errors="replace"),), statement.line)
            case "define" | "declare", *_:
                _add_function(found, tokens, start, end)
            case "attributes", name, "=", "{", *attributes, "}":
                found.entities[name] = Statement(tuple(attributes), statement.line)  # LLVM keeps the last.
            case name, "=", _, *_ if name[0] in "@%!$^":
                if (name := symbol(name)) in found.headers or (name in found.entities and name[0] in "@%"):
                    raise InputError(f"{name} is defined twice", line=statement.line)
                words = statement.words[2:]
                if name[0] == "!" and name in found.entities:  # LLVM joins the lists of one name
                    if name[1:].isdigit():
                        raise InputError(f"{name} is defined twice", line=statement.line)
                    words = (*found.entities[name].words[:-1], ",", *words[2:])
                found.entities[name] = Statement(words, statement.line)
            case "module", "asm", *_:
                found.assembly.append(statement)
            case ("source_filename", "=", _) | ("uselistorder" | "uselistorder_bb", *_):
                pass
            case _:
                cause = f"expected LLVM IR, such as `define` or `target triple`, found `{shorten(statement.text)}`"
                raise InputError(cause, line=statement.line)
    return found


def _add_function(found: Outline, tokens: "_Tokens", start: int, end: int) -> None:
    words, line = tokens.words, tokens.lines[start]
    at = next((at for at in tokens.outermost(start, end) if words[at][0] == "@"), None)
    if at is None or words[at + 1] != "(":
        cause = f"expected a function's name and parameters in `{shorten(spell(words[start:end]))}`"
        raise InputError(cause, line=line)
    name = symbol(words[at])
    if name in found.bodies or name in found.entities or (name in found.headers and words[start] == "define"):
        raise InputError(f"{name} is defined twice", line=line)
    if words[start] == "define":
        braces = [brace for brace in tokens.outermost(at, end) if words[brace] == "{"]
        if not braces:
            raise InputError(f"{name} has no body: is the file cut short?", line=line)
        after = tokens.closers[braces[-1]] + 1
        if after != end:
            raise InputError(f"unexpected `{shorten(words[after])}` after the end of {name}", line=tokens.lines[after])
        found.bodies[name] = list(tokens.statements(braces[-1] + 1, end - 1))
        end = braces[-1]
    found.headers[name] = tokens.statement(start, end)


def _plain(word: str) -> str:
    """Without the comments among an attribute's arguments, or the leading zeros of a numbered name."""
    if word[-1] == ")":
        return _STRING_OR_COMMENT.sub(lambda found: found[1] or " ", word)
    padded = _LEADING_ZEROS.fullmatch(word)
    return padded[1] + padded[2] if padded and (padded[1] or word[-1] == ":") else word


class _Tokens:
    def __init__(self, text: str) -> None:
        words: list[str] = []
        self.lines: list[int] = []
        self.closers: dict[int, int] = {}
        opened: list[int] = []
        line = 1
        for word in _TOKEN.findall(text):
            if word == "\n":
                line += 1
                continue
            if word in _CLOSERS:
                opened.append(len(words))
                if len(opened) > MAX_NESTING:
                    raise InputError(f"brackets nest deeper than the limit of {MAX_NESTING}", line=line)
            elif word in _BRACKETS:
                if not opened:
                    raise InputError(f"this `{word}` closes nothing", line=line)
                if _CLOSERS[opener := words[opened[-1]]] != word:
                    raise InputError(
                        f"`{word}` cannot close the `{opener}` of line {self.lines[opened[-1]]}", line=line
                    )
                self.closers[opened.pop()] = len(words)
            elif word == '"':
                raise InputError("this string is never closed: is the file cut short?", line=line)
            if word and not word.startswith((";", "/*")):
                words.append(_plain(word) if len(word) > 2 and (word[-1] == ")" or "0" in word[:2]) else word)
                self.lines.append(line)
            if "\n" in word:
                line += word.count("\n")
        if opened:
            cause = (
                f"the `{words[opened[-1]]}` of line {self.lines[opened[-1]]} is never closed: is the file cut short?"
            )
            raise InputError(cause, line=self.lines[-1])
        self.count = len(words)
        self.words = (*words, "")

    def statement(self, start: int, end: int) -> Statement:
        return Statement(self.words[start:end], self.lines[start])

    def outermost(self, at: int, end: int) -> Iterator[int]:
        while at < end:
            yield at
            at = self.closers.get(at, at) + 1

    def entities(self) -> Iterator[tuple[int, int]]:
        words = self.words
        starts = [
            at
            for at in self.outermost(0, self.count)
            if not at or words[at] in _ENTITIES or (words[at + 1] == "=" and words[at][0] in "@%!$^")
        ]
        return zip(starts, [*starts[1:], self.count])

    def statements(self, start: int, end: int) -> Iterator[Statement]:
        """Line ends mean nothing to LLVM: a statement starts at a label, a result's name or an opcode."""
        words = self.words
        for at in self.outermost(start, end):
            word, previous = words[at], words[at - 1]
            if at > start and (
                word[-1] == ":"
                or previous[-1] == ":"
                or words[at + 1] == "="
                or word.startswith("#dbg_")
                or (self.lines[at] > self.lines[at - 1] and self._is_unknown_opcode(at))
                or (word in OPCODES and previous not in _BEFORE_INNER_OPCODE and not self._is_expression(at))
            ):
                yield self.statement(start, at)
                start = at
        if start < end:
            yield self.statement(start, end)

    def _is_unknown_opcode(self, at: int) -> bool:
        """After a call or metadata, the word would else pass for one more attribute."""
        word, previous = self.words[at], self.words[at - 1]
        return (previous in (")", "}") or previous[0] in "!#") and word.isidentifier() and word not in ("to", "unwind")

    def _is_expression(self, at: int) -> bool:
        at += 1
        while _EXPRESSION_FLAGS.fullmatch(self.words[at]):
            at += 1
        return self.words[at] == "(" or (self.words[at - 1] in ("icmp", "fcmp") and self.words[at][-1] == ")")
