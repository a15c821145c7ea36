"""Attributes that the executor does not model. A target may add one only if its body plainly keeps it."""

from collections.abc import Iterator
from functools import cached_property

from legality.errors import Unsupported
from legality.program import Function, Global, Instruction, Local, provenance
from legality.wave import moves
from legality.wave.executor import Prepared

_Effects = set[tuple[str, str]]
"""Each a place and `read` or `write`."""
_PLACES, _BOTH = ("argmem", "inaccessiblemem", "other"), ("read", "write")
_USES = {"readonly": {"read"}, "writeonly": {"write"}, "readnone": set(), "captures": {*_BOTH}, "nofree": {*_BOTH}}
"""What each attribute of a pointer parameter lets the body do with it."""


def check_promises(source: Function, target: Prepared) -> None:
    made, body = {(place, promise) for place, promise, _ in _promises(source)}, _Body(target)
    for place, promise, instruction in _promises(target.function):
        if (place, promise) in made or moves.is_modelled(promise if instruction else _split(promise)[1]):
            continue
        if instruction:
            is_kept = promise.startswith(("memory(", "nosync")) and target.kind(instruction) != "effect"
        else:
            is_kept = body.keeps(promise) or _is_implied(promise, source)
        if not is_kept:
            line = (instruction or target.function).line
            raise Unsupported(f"`{_split(promise)[1]}` is promised by the target alone", target.function.file, line)


def _promises(function: Function) -> Iterator[tuple[str, str, Instruction | None]]:
    """Each with what it is on, and the instruction that makes it."""
    aligned = [f"promise:{index}:align({x.align})" for index, x in enumerate(function.parameters) if x.align > 1]
    flags: list[tuple[str, str, Instruction | None]]
    flags = [("function", flag, None) for flag in (*sorted(function.attributes), *aligned)]
    for each in function.instructions():
        flags += [("access" if each.access else f"{each.op} {each.variant}", flag, each) for flag in sorted(each.flags)]
    return ((place, flag.removeprefix("promise:"), at) for place, flag, at in flags if flag.startswith("promise:"))


def _split(promise: str) -> tuple[int | None, str]:
    """The parameter or argument that it is about, and the attribute."""
    index, _, attribute = promise.partition(":")
    return (int(index), attribute) if index.isdecimal() else (None, promise)


def _allowed(promise: str) -> _Effects:
    """By `memory(...)`. Nothing that is modelled touches the places that are left out here."""
    parts = [part.rpartition(": ") for part in promise.removeprefix("memory(").removesuffix(")").split(", ")]
    stated = {place: access for place, _, access in parts}
    return {(place, how) for place in _PLACES for how in _BOTH if how in stated.get(place, stated.get("", "none"))}


def _is_implied(promise: str, source: Function) -> bool:
    stated = [each.removeprefix("promise:") for each in source.attributes if each.startswith("promise:memory(")]
    return promise.startswith("memory(") and any(_allowed(each) <= _allowed(promise) for each in stated)


def _does(access: Instruction) -> tuple[str, ...]:
    return {"load": ("read",), "store": ("write",)}.get(access.op, _BOTH)


class _Body:
    def __init__(self, prepared: Prepared) -> None:
        self._prepared, self._function = prepared, prepared.function
        effects = [each for each in prepared.body.instructions if prepared.kind(each) == "effect"]
        self._accesses = [each for each in effects if each.op in provenance.ACCESSES]
        self._opaque = [each for each in effects if each.op not in (*provenance.ACCESSES, "alloca")]

    def keeps(self, promise: str) -> bool:
        index, attribute = _split(promise)
        name = attribute.partition("(")[0]
        if index is not None:
            return name == "noundef" or (name in _USES and self._uses(index) <= _USES[name])
        if name == "nosync":
            accesses = [each.access for each in self._accesses if each.access]
            orderings = {ordering for each in accesses for ordering in (each.ordering, each.failure)}
            is_alone = not (self._opaque or self._prepared.crosses_lanes or any(each.volatile for each in accesses))
            return is_alone and orderings <= {"plain", "unordered", "monotonic"}
        return name == "memory" and self._effects <= _allowed(promise)

    def _uses(self, index: int) -> set[str]:
        """`read`, `write`, and `escape` for whatever is not an access through the parameter."""
        derived, uses = provenance.made_from(self._function, [self._function.parameters[index].name]), set[str]()
        for each in self._prepared.body.instructions:
            for place, operand in enumerate(each.operands):
                if isinstance(operand, Local) and operand.name in derived and each.result not in derived:
                    is_address = each.op in provenance.ACCESSES and place == 0
                    uses.update(_does(each) if is_address and each.access and not each.access.volatile else ["escape"])
        return uses

    @cached_property
    def _effects(self) -> _Effects:
        if any("pure" not in each.flags for each in self._opaque):
            return {(place, how) for place in _PLACES for how in _BOTH}
        function = self._function
        slots = {each.result for each in function.instructions() if each.op == "alloca"}
        handed = slots | {each.name for each in function.parameters}
        is_own = provenance.made_only_from(function, lambda x: isinstance(x, Local) and x.name in slots)
        is_handed = provenance.made_only_from(function, lambda x: isinstance(x, Local) and x.name in handed)
        is_global = provenance.made_only_from(function, lambda x: isinstance(x, Global))
        effects: _Effects = set()
        for each in self._accesses:
            assert each.access
            address, places = each.operands[0], ["inaccessiblemem"] * each.access.volatile
            if not (is_own(address) or (each.op == "load" and each.access.space == "constant")):
                places += ["argmem"] * (not is_global(address)) + ["other"] * (not is_handed(address))
            is_quiet = not each.access.volatile and each.access.ordering in ("plain", "unordered")
            effects |= {(place, how) for place in places for how in (_does(each) if is_quiet else _BOTH)}
        return effects
