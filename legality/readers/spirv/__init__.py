"""Reads SPIR-V assembly. `docs/spirv.md` says which instructions, and with what meaning."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from typing import Literal

from legality.errors import InputError
from legality.program import VOID, Function, Machine, Module, Problem
from legality.program.flow import postorder
from legality.readers.spirv.body import Body, has_body, with_fusable_products
from legality.readers.spirv.declarations import Declarations
from legality.readers.spirv.promises import parameter_ids
from legality.readers.spirv.step import Callee
from legality.readers.spirv.syntax import Statement, parse
from legality.readers.verify import verify

__all__ = ["read"]

_Routines = dict[str, list[Statement]]
"""By id, from `OpFunction` up to `OpFunctionEnd`."""

_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"|;[^\n]*', re.DOTALL)
_LLC_COMMENT = "; -- Begin function"
_DEBUG_SETS = ("OpenCL.DebugInfo", "SPIRV.debug", "DebugInfo", "NonSemantic.Shader.DebugInfo")


def read(text: str, file: str) -> Module:
    try:
        module = Declarations(from_llc=any(x.startswith(_LLC_COMMENT) for x in _STRING_OR_COMMENT.findall(text)))
        return Module(file, _functions(module, _outline(parse(text), module), file))
    except InputError as error:
        raise InputError(error.cause, file, error.line) from None


def _outline(statements: list[Statement], module: Declarations) -> _Routines:
    if not any(each.opcode == "OpMemoryModel" for each in statements):
        raise InputError("the module lacks its memory model; add `OpMemoryModel Physical64 OpenCL`", line=1)
    routines: _Routines = {}
    current: list[Statement] | None = None
    seen = set()
    for statement in statements:
        id, opcode, operands, line = statement
        if id and id in seen:
            raise InputError(f"`{id}` is defined twice; rename one of them", line=line)
        seen.add(id)
        library = module.imports.get(operands[1], "") if opcode == "OpExtInst" and operands[1:] else ""
        if opcode in ("OpLine", "OpNoLine", "OpNop") or library.startswith(_DEBUG_SETS):
            continue
        if opcode == "OpFunction":
            if current or not id:
                raise InputError("`OpFunction` needs a result id, and the one before it `OpFunctionEnd`", line=line)
            statement.exactly(3)
            current = routines[id] = [statement]
        elif current is None:
            if opcode in ("OpFunctionEnd", "OpLabel"):
                raise InputError(f"`{opcode}` is outside any function", line=line)
            try:
                module.add(statement)
            except InputError as error:
                raise InputError(error.cause, line=line) from None
        elif opcode == "OpFunctionEnd":
            current = None
        else:
            current.append(statement)
    if current:
        raise InputError(f"the function `{current[0].result}` lacks its `OpFunctionEnd`", line=current[0].line)
    return routines


def _wrapped(routine: list[Statement]) -> str:
    """The function that this one only passes its parameters on to, or else the empty string."""
    parameters = parameter_ids(routine)
    match routine[1 + len(parameters) :]:
        case [(_, "OpLabel", _, _), (_, "OpFunctionCall", [_, callee, *arguments], _), (_, "OpReturn", _, _)]:
            return callee if arguments == parameters else ""
    return ""


def _reaching_entry_points(module: Declarations, routines: _Routines) -> dict[str, list[str]]:
    calls = {
        id: [
            callee for each in routine if each.opcode == "OpFunctionCall" for callee in routines.keys() & each.operands
        ]
        for id, routine in routines.items()
    }
    reaching = defaultdict(list)
    for entry in module.entry_points:
        if entry not in routines:
            raise InputError(f"`OpEntryPoint` names `{entry}`, which is not a function")
        for id in postorder(calls, entry):
            reaching[id].append(entry)
    return reaching


def _functions(module: Declarations, routines: _Routines, file: str) -> dict[str, Function]:
    reaching = _reaching_entry_points(module, routines)
    callees = {id: Callee(module.name(id), routine) for id, routine in routines.items()}
    # The translator gives a kernel's body to a function of the same name, which the entry point calls.
    wrappers = {}
    for entry, name in module.entry_points.items():
        inner = _wrapped(routines[entry])
        if inner in routines and inner != entry and callees[inner].name == name and has_body(routines[inner]):
            wrappers[inner] = entry
    kernels = module.entry_points.keys() | wrappers.keys()

    called = Counter(
        x.operands[1] for each in routines.values() for x in each if x.opcode == "OpFunctionCall" and x.operands[1:]
    )
    imported = {name for name, routine in callees.values() if not has_body(routine)}
    functions: dict[str, Function] = {}
    for id, (name, routine) in callees.items():
        if not has_body(routine) or id in wrappers.values():
            continue
        line = routines[id][0].line
        if name in functions or name in imported:
            raise InputError(f"two functions are named `{name}`; rename one of them", line=line)
        kind: Literal["kernel", "function"] = "kernel" if id in kernels else "function"
        function = Function(name, (), VOID, (), kind, Machine("spirv"), "spirv", file=file, line=line)
        problem = module.unsupported
        if id in wrappers and called[id] > 1:
            problem = Problem("a kernel's body with another caller is not modelled", line)
        if problem:
            function = replace(function, unsupported=problem)
        else:
            function = Body(module, callees, routine).translate(
                function, reaching[id], routines.get(wrappers.get(id, ""))
            )
        if not function.unsupported:
            verify(function)
        functions[name] = with_fusable_products(function) if "FloatControls2" in module.features else function
    return functions
