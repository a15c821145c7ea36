"""Reads PTX. `docs/ptx.md` says which instructions, and with what meaning."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from legality.errors import InputError, Unsupported
from legality.program import VOID, Block, Function, Global, Machine, Module, Problem
from legality.readers.ptx import forms, opcodes, promises
from legality.readers.ptx.body import Body
from legality.readers.ptx.symbols import Callee, Symbols, source_name, symbol
from legality.readers.ptx.syntax import Declaration, Directive, Label, Routine, Scope, Statement, parse
from legality.readers.ptx.targets import ALIASES, NEWEST, Version, broken_setting, spelled
from legality.readers.verify import verify

__all__ = ["read", "read_inline"]

_QUOTED_WIDTH = 200
_OF_AN_OPERAND = re.compile(r"%(asm_|r[dsq]?|p|fd?|hh?)\d+|%SPL?")
"""The names that this reader or llc gives to the operands of inline assembly."""
_INERT_OPTIONS = ("debug", "texmode_unified", "texmode_independent")
"""Of `.target`. They concern debug information and textures."""


class _Header(NamedTuple):
    version: Version
    processor: str
    sm: int
    unsupported: Problem | None
    invalid: Problem | None


def read(text: str, file: str) -> Module:
    try:
        items = parse(text)
        directives = [item for item in items if isinstance(item, Directive)]
        header = _header(directives)
        aliases = {words[1].partition(",")[0] for words, _ in directives if words[0] == ".alias" and words[1:]}
        routines = [item for item in items if isinstance(item, Routine)]
        names = _module_symbols([item for item in items if isinstance(item, Declaration)], routines, aliases)
        lines = [" ".join(line.partition("//")[0].split())[:_QUOTED_WIDTH] for line in text.split("\n")]
        declared = Counter(
            x.name for each in routines if each.body for x in each.body.items if isinstance(x, Declaration)
        )
        reused = {name for name, count in declared.items() if count > 1}
        functions = (_function(x, header, Body(x, names, lines, reused), file) for x in routines if x.body)
        return Module(file, {function.name: function for function in functions})
    except InputError as error:
        raise InputError(error.cause, file, error.line) from None


def read_inline(
    text: str, sizes: Mapping[str, int], given: Collection[str], outputs: Sequence[str], machine: Machine
) -> tuple[Block, ...]:
    """Inline assembly over registers of these sizes. Those `given` start as the values of their names, and its one
    `ret` has an operand for each output."""
    items = parse(f".func inline() {{\n{text}\n}}")
    if len(items) != 1 or not isinstance(routine := items[0], Routine) or not routine.body:
        raise Unsupported("inline assembly with unmatched braces is not modelled")
    sm = re.fullmatch(r"sm_(\d{1,4})[af]?", machine.processor)
    statements = [each for each in _statements(routine.body) if not forms.keeps_subnormals(each)]
    if refused := _first_refused(statements, int(sm[1]) if sm else 1000, NEWEST):
        raise Unsupported(f"in inline assembly, {refused.cause}")
    if leaving := next((x for x in statements if x.opcode.partition(".")[0] in ("ret", "exit", "call")), None):
        raise Unsupported(f"`{leaving.opcode}` in inline assembly is not modelled")
    for each in (x for x in _items(routine.body) if isinstance(x, Declaration | Label)):
        is_numbered = isinstance(each, Declaration) and each.registers is not None
        if _OF_AN_OPERAND.fullmatch(each.name + "0" * is_numbered):
            raise Unsupported(
                f"inline assembly that declares `{each.name}`, which may hide an operand, is not modelled"
            )
    return Body(routine, Symbols(), [""] * (text.count("\n") + 3)).translate_inline(sizes, given, outputs)


def _header(directives: list[Directive]) -> _Header:
    def setting(name: str, pattern: str, example: str) -> tuple[re.Match[str], Directive]:
        found = [each for each in directives if each.words[0] == name]
        if len(found) != 1 or not (match := re.fullmatch(pattern, found[0].words[1])):
            cause = f"PTX needs exactly one `{name}` line, such as `{name} {example}`"
            raise InputError(cause, line=found[-1].line if found else 1)
        return match, found[0]

    numbers, _ = setting(".version", r"(\d{1,3})\.(\d{1,3})", "8.0")
    processor, target = setting(".target", r"(?:sm|compute)_(\d{1,4})[af]?", "sm_70")
    version, sm, problem = (int(numbers[1]), int(numbers[2])), int(processor[1]), None
    version, name, invalid = ALIASES.get(version, version), processor[0].replace("compute", "sm"), None
    if sm < 20 or version < (2, 0):
        problem = Problem("the arithmetic of targets before sm_20 and PTX 2.0 is not modelled", target.line)
    elif options := [word for word in target.words[2:] if word not in _INERT_OPTIONS]:
        problem = Problem(f"the target option `{options[0]}` is not modelled", target.line)
    else:
        rules = ((broken_setting(words[0], name, version), line) for words, line in directives)
        invalid = next((Problem(rule, line) for rule, line in rules if rule), None)
    for words, line in directives:
        if words[0] == ".address_size" and words[1:] != ("64",):
            problem = Problem("only `.address_size 64` is modelled", line)
        elif words[0] not in (".version", ".target", ".address_size", ".alias"):
            try:
                promises.check_inert(Directive(words, line))
            except Unsupported as error:
                problem = Problem(error.cause, line)
    return _Header(version, name, sm, problem, invalid)


def _module_symbols(variables: list[Declaration], routines: list[Routine], aliases: set[str]) -> Symbols:
    names, defined = Symbols(), set()
    for routine in routines:
        if routine.body:
            if routine.name in defined:
                raise InputError(f"`{routine.name}` is defined twice; rename one of them", line=routine.line)
            defined.add(routine.name)
    for routine in sorted(routines, key=lambda each: not each.body):
        if routine.name in aliases and routine.name not in names:
            names.define(routine.name, Unsupported(f"`{routine.name}`, an `.alias`, is not modelled"))
        elif routine.name not in names:
            names.define(routine.name, Callee(source_name(routine.name), routine))
    for each in sorted(variables, key=lambda each: "extern" in each.qualifiers):
        if each.name not in names:
            in_memory = not {"reg", "param"} & set(each.qualifiers)
            outside = Unsupported(f"`{each.name}`, a register outside any function, is not modelled")
            names.define(each.name, symbol(each) if in_memory else outside)
        elif "extern" not in each.qualifiers:
            raise InputError(f"`{each.name}` is defined twice; rename one of them", line=each.line)
    return names


def _items(scope: Scope) -> Iterator[object]:
    for item in scope.items:
        yield from _items(item) if isinstance(item, Scope) else (item,)


def _statements(scope: Scope) -> Iterator[Statement]:
    return (item for item in _items(scope) if isinstance(item, Statement))


def _first_refused(statements: Iterable[Statement], sm: int, version: Version) -> Problem | None:
    for each in statements:
        is_atomic = each.opcode.startswith(("atom.", "red."))
        if rule := forms.broken_rule(each, sm, version) if is_atomic else opcodes.broken_rule(each.opcode, sm, version):
            return Problem(rule, each.line)
    return None


def _beyond_the_tables(body: Scope, header: _Header) -> Problem | None:
    """A later version may have a form that the tables lack, and may give it any meaning."""
    later = (each for each in _statements(body) if not forms.keeps_subnormals(each))
    if header.version > NEWEST and (refused := _first_refused(later, header.sm, NEWEST)):
        return Problem(f"PTX is modelled up to {spelled(NEWEST)}, where {refused.cause}", refused.line)
    return None


def _refuse_overlapping_arrays(blocks: tuple[Block, ...]) -> None:
    """Every `.extern .shared` array starts where dynamic shared memory does."""
    names = set()
    for each in (each for block in blocks for each in block.instructions):
        variables = (x for x in each.operands if isinstance(x, Global))
        names |= {x.name for x in variables if x.type.space == "shared" and x.storage.linkage == "imported"}
        if len(names) > 1:
            raise Unsupported("two `.extern .shared` arrays overlap, which is not modelled", line=each.line)


def _function(routine: Routine, header: _Header, body: Body, file: str) -> Function:
    assert routine.body
    function = Function(
        source_name(routine.name),
        parameters=(),
        returns=VOID,
        blocks=(),
        kind="kernel" if routine.kernel else "function",
        machine=Machine("nvptx", processor=header.processor, wave_size=32),
        language="ptx",
        file=file,
        line=routine.line,
        unsupported=header.unsupported or _beyond_the_tables(routine.body, header),
        invalid=header.invalid or _first_refused(_statements(routine.body), header.sm, header.version),
    )
    if function.unsupported:
        return function
    try:
        attributes = frozenset(promises.of_routine(routine))
        parameters, returns, blocks = body.translate()
        _refuse_overlapping_arrays(blocks)
    except Unsupported as error:
        return replace(function, unsupported=Problem(error.cause, error.line or routine.line))
    function = replace(function, parameters=parameters, returns=returns, blocks=blocks, attributes=attributes)
    verify(function)
    return function
