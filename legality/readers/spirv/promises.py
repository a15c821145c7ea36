"""What a module promises of functions, parameters and loops, spelled as the LLVM reader spells it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from legality.errors import InputError, Unsupported
from legality.readers.spirv.declarations import Declarations
from legality.readers.spirv.syntax import Statement, integer

_EXTENSIONS: dict[str, Literal["zero", "sign"]] = {"Zext": "zero", "Sext": "sign"}
_PARAMETER_ATTRIBUTES = {
    "NoAlias": "noalias",
    "NoCapture": "captures(none)",
    "NoWrite": "readonly",
    "NoReadWrite": "readnone",
}
_FUNCTION_CONTROLS = {"Pure": "memory(read)", "Const": "memory(none)"}
_LAUNCH = {
    "LocalSize": "promise:reqd_work_group_size",
    "SubgroupSize": "setting:intel_reqd_sub_group_size",
    "SubgroupsPerWorkgroup": "setting:SubgroupsPerWorkgroup",
}
# These only steer the optimizer. The other loop controls promise a trip count, or that iterations are independent.
_INERT_FUNCTION_CONTROLS = {"None", "Inline", "DontInline", "OptNoneEXT", "OptNoneINTEL"}
_INERT_CONTROLS = {
    "OpLoopMerge": (2, {"None", "Unroll", "DontUnroll", "PeelCount", "PartialCount"}),
    "OpSelectionMerge": (1, {"None", "Flatten", "DontFlatten"}),
}
MERGES = _INERT_CONTROLS.keys()


class Attributes(NamedTuple):
    """Those of a parameter, or of a function's result."""

    promises: frozenset[str]
    align: int
    extension: Literal["zero", "sign"] | None


def of_value(module: Declarations, id: str) -> Attributes:
    promises, extensions = set(), set()
    for kind, *operands in module.decorations(id, ("FuncParamAttr", "Alignment", "MaxByteOffset", "Restrict")):
        value = " ".join(operands)
        if kind == "Restrict":
            promises.add("noalias")
        elif kind == "MaxByteOffset":  # llc and the translator both use it to stand for this attribute.
            promises.add(f"dereferenceable({integer(value)})")
        elif kind == "FuncParamAttr":
            if value in _EXTENSIONS:
                extensions.add(_EXTENSIONS[value])
            elif value in _PARAMETER_ATTRIBUTES:
                promises.add(_PARAMETER_ATTRIBUTES[value])
            else:
                raise Unsupported(f"the attribute `{value}` of `{id}` is not modelled")
    if len(extensions) > 1:
        raise InputError(f"`{id}` is both `Zext` and `Sext`; keep one")
    return Attributes(frozenset(promises), module.alignment(id) or 1, next(iter(extensions), None))


def parameter_ids(routine: list[Statement]) -> list[str]:
    return [each.result for each in routine if each.opcode == "OpFunctionParameter"]


def of_function(module: Declarations, opening: Statement) -> set[str]:
    """What its function control promises."""
    controls = set(opening.operands[1].split("|")) - _INERT_FUNCTION_CONTROLS
    if unknown := controls - _FUNCTION_CONTROLS.keys():
        raise Unsupported(f"the function control `{min(unknown)}` is not modelled", line=opening.line)
    return {f"promise:{_FUNCTION_CONTROLS[each]}" for each in controls}


def of_result(module: Declarations, opening: Statement) -> set[str]:
    return _spelled("promise:", of_value(module, opening.result))


def of_call(module: Declarations, callee: list[Statement]) -> set[str]:
    """What a declaration promises holds at each call of it."""
    found = of_result(module, callee[0])
    if extension := of_value(module, callee[0].result).extension:
        found.add(f"promise:{extension}ext")
    for index, id in enumerate(parameter_ids(callee)):
        attributes = of_value(module, id)
        found |= _spelled(f"promise:{index}:", attributes)
        if attributes.extension:
            found.add(f"setting:{index}:{attributes.extension}ext")
    controls = of_function(module, callee[0])
    return found | controls | ({"pure"} if "promise:memory(none)" in controls else set())


def _spelled(prefix: str, attributes: Attributes) -> set[str]:
    aligned = [f"align({attributes.align})"] * (attributes.align > 1)
    return {prefix + promise for promise in (*attributes.promises, *aligned)}


def of_launch(module: Declarations, entry_point: str) -> Iterator[str]:
    """What its execution modes require of a launch."""
    for mode in module.modes[entry_point]:
        _, name, *operands = mode.operands
        if name.removesuffix("Id") in _LAUNCH:
            sizes = map(module.number if name.endswith("Id") else integer, operands)
            yield f"{_LAUNCH[name.removesuffix('Id')]}({', '.join(map(str, sizes))})"


def check_merge(statement: Statement) -> None:
    position, inert = _INERT_CONTROLS[statement.opcode]
    if unknown := set(statement.at_least(position + 1)[position].split("|")) - inert:
        raise Unsupported(f"the control `{min(unknown)}` of `{statement.opcode}` is not modelled")
