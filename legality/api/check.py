"""`legality.check`, and the checks on its arguments."""

import numbers
import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, SupportsIndex

from legality.api.inputs import Inputs, Source
from legality.api.reporting import decide_all
from legality.errors import InputError
from legality.report.report import Report
from legality.spec.options import Options

Strings = str | Iterable[str]


def check(
    before: Source,
    after: Source | None = None,
    *,
    passes: str | None = None,
    lower: Literal["ptx", "spirv", "isel", "amdgcn"] | None = None,
    mcpu: str | None = None,
    mattr: str | None = None,
    mtriple: str | None = None,
    opt: Source | None = None,
    llc: Source | None = None,
    opt_args: Strings = (),
    functions: Strings = (),
    assume: Strings = (),
    allow: Strings = (),
    opt_in: Mapping[str, Strings] | None = None,
    lanes: int | None = None,
    items: int | None = None,
    wave_size: int | None = None,
    profile: Literal["full", "embedded"] = "full",
    timeout: float = 30,
    solver: str = "auto",
    cross_check: bool = False,
    identity: bool = True,
    needs: bool = True,
    keep_obligations: bool = False,
    jobs: int | None = None,
    each_pass: bool = False,
    clang: Source | None = None,
    clang_args: Strings = (),
    may_alias: bool = False,
    pair: Strings = (),
    spec: str | None = None,
    signature: str | None = None,
    full_warps: bool = False,
    nvcc: Source | None = None,
) -> Report:
    """Prove or refute that each function's rewrite gives only outcomes of some serial order of its source.

    `before` and `after` are paths, except that a string with a line break in it is the program's text. The target is
    `after`, or what `opt` makes of `before` with `passes`, or what `llc` makes of it with `lower`. With none of the
    three, `@src` is checked against `@tgt`.

    The other arguments are the options of `legality check`. One that may be repeated takes a string or several.
    Raises `InputError` for bad input or a failed tool, and `TypeError` for an argument of the wrong type.
    """
    inputs = Inputs(
        _source("before", before),
        None if after is None else _source("after", after),
        passes=_string("passes", passes),
        lower=_string("lower", lower),
        mcpu=_string("mcpu", mcpu),
        mattr=_string("mattr", mattr),
        mtriple=_string("mtriple", mtriple),
        opt=None if opt is None else os.fspath(_source("opt", opt, "a path")),
        llc=None if llc is None else os.fspath(_source("llc", llc, "a path")),
        opt_args=_strings("opt_args", opt_args),
        functions=_strings("functions", functions),
        timeout=float(_require("timeout", timeout, numbers.Real, "a number of seconds")),
        each_pass=_require("each_pass", each_pass, bool, "True or False"),
        clang=None if clang is None else os.fspath(_source("clang", clang, "a path")),
        clang_args=_strings("clang_args", clang_args),
        pairs=_strings("pair", pair),
        spec=_string("spec", spec),
        nvcc=None if nvcc is None else os.fspath(_source("nvcc", nvcc, "a path")),
    )
    _require("opt_in", opt_in, Mapping | None, "a mapping such as {'my.metadata': 'reassoc'}")
    flags = {"cross_check": cross_check, "identity": identity, "needs": needs, "keep_obligations": keep_obligations}
    for name, flag in flags.items():
        _require(name, flag, bool, "True or False")
    options = Options(
        assume=_strings("assume", assume),
        allow=relaxations(_strings("allow", allow)),
        opt_in={
            _require("a key of opt_in", name, str, "a string"): relaxations(_strings(f"opt_in[{name!r}]", granted))
            for name, granted in (opt_in or {}).items()
        },
        lanes=_integer("lanes", lanes),
        items=_integer("items", items),
        wave_size=_integer("wave_size", wave_size),
        profile=profile,
        timeout=inputs.timeout,
        solver=solver,
        cross_check=cross_check,
        identity=identity,
        needs=needs,
        keep_obligations=keep_obligations,
        may_alias=_require("may_alias", may_alias, bool, "True or False"),
        full_warps=_require("full_warps", full_warps, bool, "True or False"),
        signature=_string("signature", signature) or "",
    )
    jobs = _integer("jobs", jobs)
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be at least 1, not {jobs}")
    return decide_all(inputs.read(), options, jobs)


def relaxations(lists: Iterable[str]) -> frozenset[str]:
    """Each string may name several, with commas between."""
    return frozenset(name.strip() for names in lists for name in names.split(",") if name.strip())


def _require(name: str, value: Any, kind: Any, wanted: str) -> Any:
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise TypeError(f"{name} must be {wanted}, not {type(value).__name__}")
    return value


def _source(name: str, value: Source, wanted: str = "a path or the program's text") -> Source:
    _require(name, value, str | os.PathLike, wanted)
    return value


def _string(name: str, value: object) -> Any:
    return _require(name, value, str | None, "a string")


def _integer(name: str, value: object) -> int | None:
    return None if value is None else operator.index(_require(name, value, SupportsIndex, "an integer"))


def _strings(name: str, value: Strings) -> tuple[str, ...]:
    values = (value,) if isinstance(value, str) else _require(name, value, Iterable, "a string or a list of strings")
    return tuple(_require(f"each entry of {name}", entry, str, "a string") for entry in values)
