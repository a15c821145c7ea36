"""What directives promise and set of a function and its parameters, spelled as the LLVM reader spells it."""

from collections.abc import Iterator

from legality.errors import Unsupported
from legality.readers.ptx.symbols import alignment, declared_bits, state_space
from legality.readers.ptx.syntax import Declaration, Directive, Routine
from legality.readers.ptx.types import SPACES

_PROMISES = {
    ".reqntid": "reqd_work_group_size",
    ".maxntid": "max_work_group_size",
    ".maxclusterrank": "nvvm.maxclusterrank",
    ".noreturn": "noreturn",
}
_INERT_DIRECTIVES = {".minnctapersm", ".maxnctapersm", ".maxnreg"}
"""These only steer register allocation."""
_LINKAGES = {".visible", ".extern", ".weak"}
_POINTEE_ALIGN = 4
"""What `.ptr` promises where it states no alignment."""


def check_inert(directive: Directive) -> None:
    if directive.words != (".pragma", "nounroll") and directive.words[0] not in _INERT_DIRECTIVES:
        shown = " ".join(directive.words[: 1 + (directive.words[0] == ".pragma")])
        raise Unsupported(f"the directive `{shown}` is not modelled", line=directive.line)


def of_routine(routine: Routine) -> set[str]:
    if unknown := [word for word in routine.qualifiers if word not in _LINKAGES]:
        raise Unsupported(f"`{unknown[0]}` on `{routine.name}` is not modelled")
    found = set(_passing(routine)) if routine.kernel or routine.qualifiers else set()
    for directive in routine.tuning:
        name, *sizes = directive.words
        if sum(each.words[0] == name for each in routine.tuning) > 1:
            raise Unsupported(f"a second `{name}` is not modelled", line=directive.line)
        if name in _PROMISES:
            found.add(f"promise:{_PROMISES[name]}" + (f"({', '.join(sizes)})" if sizes else ""))
        else:
            check_inert(directive)
    for index, parameter in enumerate(routine.parameters):
        found |= {f"promise:{index}:{promise}" for promise in _of_parameter(parameter)}
    return found


def _passing(routine: Routine) -> Iterator[str]:
    """Settings for where the values lie, which code in another module relies on."""
    arguments = ((f"{index}:", each) for index, each in enumerate(routine.parameters))
    for place, each in (*(("", each) for each in routine.results), *arguments):
        declared_bits(each)  # It refuses a type that has no alignment here.
        yield f"setting:{place}" + (".reg" if state_space(each) == "reg" else f".align {alignment(each)}")


def _of_parameter(declaration: Declaration) -> list[str]:
    """A `.ptr` says where its value points, and how that is aligned."""
    if "ptr" not in declaration.qualifiers:
        return []
    words = declaration.qualifiers[declaration.qualifiers.index("ptr") + 1 :]
    if len(words) > 1 or not SPACES.keys() >= set(words):
        raise Unsupported(f"`.ptr .{' .'.join(words)}` on `{declaration.name}` is not modelled")
    align = declaration.pointee_align or _POINTEE_ALIGN
    return [f"points_into({SPACES[word]})" for word in words] + [f"pointee_align({align})"] * (align > 1)
