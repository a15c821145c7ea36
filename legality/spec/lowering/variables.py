"""A PTX or SPIR-V module must declare each global as its source does."""

from collections.abc import Iterator

from legality.errors import Unsupported
from legality.program import Function, Global
from legality.program.form import Storage


def check_globals(source: Function, target: Function) -> None:
    may_export = (source.language, target.language) == ("llvm", "spirv")
    known = {x.name: x for x in source.globals()}
    for each in target.instructions():
        for variable in each.operands:
            if isinstance(variable, Global) and (original := known.pop(variable.name, None)):
                for change in _changes(original, variable, may_export):
                    raise Unsupported(f"the target's module {change}", target.file, each.line)


def _changes(source: Global, target: Global, may_export: bool) -> Iterator[str]:
    name, before, after = f"@{source.name}", source.storage, target.storage
    if target.type.space != ("global" if source.type.space == "generic" else source.type.space):
        yield f"puts {name} in {target.type.space} memory"
    # A definition that another may replace has no spelling in core SPIR-V, so llc exports it.
    is_exported = may_export and (before.linkage, after.linkage) == ("replaceable", "exported")
    if before.linkage != after.linkage and not is_exported:
        yield f"makes {name} {after.linkage}, but it was {before.linkage}"
    if before.size != after.size:
        yield f"changes the size of {name} from {before.size} to {after.size} bytes"
    if target.align < source.align:
        yield f"lowers the alignment of {name} from {source.align} to {target.align}"
    if target.align > source.align and after.linkage == "imported":
        yield f"promises that {name}, which it does not allocate, is aligned to {target.align}"
    if target.read_only and not source.read_only and target.type.space != "constant":
        yield f"promises that {name} is constant, which could not be proved"
    if any(value is None for *_, value in before.initializer + after.initializer):
        yield f"gives {name} an initializer that is not modelled"
    elif not _starts_alike(before, after):
        yield f"gives {name} another initializer"


def _nonzero_bytes(storage: Storage) -> set[tuple[int, int]]:
    numbers = ((offset, value) for offset, _, value in storage.initializer if isinstance(value, int))
    parts = ((offset, value.to_bytes(-(-value.bit_length() // 8), "little")) for offset, value in numbers)
    return {(offset + at, byte) for offset, part in parts for at, byte in enumerate(part) if byte}


def _undefined(storage: Storage) -> list[range]:
    return [range(offset, offset + bits // 8) for offset, bits, value in storage.initializer if value == "undef"]


def _starts_alike(source: Storage, target: Storage) -> bool:
    """Where the source has `undef`, the target may have anything."""
    free = _undefined(source)
    changed = [range(at, at + 1) for at, _ in _nonzero_bytes(source) ^ _nonzero_bytes(target)] + _undefined(target)
    return all(any(x.start <= each.start and each.stop <= x.stop for x in free) for each in changed)
