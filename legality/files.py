"""The files that a list of paths stands for."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from legality.errors import InputError


class Found(NamedTuple):
    path: Path
    name: str
    """Its path within the folder that was given, or its bare name. It is the same in any checkout."""
    was_named: bool
    """Rather than met in a folder."""


def find_files(paths: Sequence[str], suffixes: Collection[str]) -> list[Found]:
    """Each file once, and those of a folder in sorted order."""
    found: dict[Path, Found] = {}
    for path in paths:
        for file in _under(Path(path), suffixes):
            found.setdefault(file.path.resolve(), file)
    return list(found.values())


def _under(path: Path, suffixes: Collection[str]) -> Iterator[Found]:
    try:
        if path.is_dir():
            files = sorted(file for file in path.rglob("*") if file.suffix in suffixes and file.is_file())
            yield from (Found(file, file.relative_to(path).as_posix(), False) for file in files)
        elif path.is_file():
            yield Found(path, path.name, True)
        else:
            raise InputError("there is no such file or folder", str(path))
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", str(path)) from None
