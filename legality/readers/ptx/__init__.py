"""Reads PTX. `docs/ptx.md` says which instructions, and with what meaning."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from legality.errors import InputError, Unsupported
from legality.program import VOID, Function, Machine, Module, Problem
from legality.readers.ptx.body import Body
from legality.readers.ptx.forms import Version, broken_rule
from legality.readers.ptx.symbols import Callee, Symbols, source_name, symbol
from legality.readers.ptx.syntax import Declaration, Directive, Routine, Scope, Statement, parse
from legality.readers.verify import verify

__all__ = ["read"]

_QUOTED_WIDTH = 200


class _Header(NamedTuple):
    version: Version
    processor: str
    sm: int
    unsupported: Problem | None


def read(text: str, file: str) -> Module:
    try:
        items = parse(text)
        header = _header([item for item in items if isinstance(item, Directive)])
        routines = [item for item in items if isinstance(item, Routine)]
        names = _module_symbols([item for item in items if isinstance(item, Declaration)], routines)
        lines = [" ".join(line.partition("//")[0].split())[:_QUOTED_WIDTH] for line in text.split("\n")]
        functions = (_function(routine, header, names, lines, file) for routine in routines if routine.body)
        return Module(file, {function.name: function for function in functions})
    except InputError as error:
        raise InputError(error.cause, file, error.line) from None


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
    if sm < 20 or version < (2, 0) or "map_f64_to_f32" in target.words:
        problem = Problem("the arithmetic of targets before sm_20 and PTX 2.0 is not modelled", target.line)
    for words, line in directives:
        if words[0] == ".address_size" and words[1:] != ("64",):
            problem = Problem("only `.address_size 64` is modelled", line)
    return _Header(version, processor[0].replace("compute", "sm"), sm, problem)


def _module_symbols(variables: list[Declaration], routines: list[Routine]) -> Symbols:
    names, defined = Symbols(), set()
    for routine in routines:
        if routine.body:
            if routine.name in defined:
                raise InputError(f"`{routine.name}` is defined twice; rename one of them", line=routine.line)
            defined.add(routine.name)
    for routine in routines:
        if routine.name not in names:
            names.define(routine.name, Callee(source_name(routine.name), routine.name in defined))
    for each in sorted(variables, key=lambda each: "extern" in each.qualifiers):
        if each.name not in names:
            in_memory = not {"reg", "param"} & set(each.qualifiers)
            outside = Unsupported(f"`{each.name}`, a register outside any function, is not modelled")
            names.define(each.name, symbol(each) if in_memory else outside)
        elif "extern" not in each.qualifiers:
            raise InputError(f"`{each.name}` is defined twice; rename one of them", line=each.line)
    return names


def _statements(scope: Scope) -> Iterator[Statement]:
    for item in scope.items:
        if isinstance(item, Scope):
            yield from _statements(item)
        elif isinstance(item, Statement):
            yield item


def _function(routine: Routine, header: _Header, names: Symbols, lines: list[str], file: str) -> Function:
    assert routine.body
    atomics = (each for each in _statements(routine.body) if each.opcode.startswith(("atom.", "red.")))
    broken = (Problem(rule, each.line) for each in atomics if (rule := broken_rule(each, header.sm, header.version)))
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
        unsupported=header.unsupported,
        invalid=next(broken, None),
    )
    if function.unsupported:
        return function
    try:
        parameters, returns, blocks = Body(routine, names, lines).translate()
    except Unsupported as error:
        return replace(function, unsupported=Problem(error.cause, error.line or routine.line))
    function = replace(function, parameters=parameters, returns=returns, blocks=blocks)
    verify(function)
    return function
