"""From a lit test's RUN lines to runs of opt or llc.

The lines are data. They are split into words, never given to a shell, and only the flags known here are passed on.
Every flag is applied, known to be inert, or the reason why its command is skipped.
"""

import re
import shlex
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Literal, NamedTuple

from legality import untrusted
from legality.errors import InputError
from legality.readers.amdgcn.processors import PROCESSORS
from legality.sweep import flags as known
from legality.toolchain import Invocation

MAX_LINE = 16_000

Depth = Literal["optimizer", "isel", "machine code"]

_OPTIMIZER = "amdgpu-atomic-optimizer"
_STRATEGY = f"{_OPTIMIZER}-strategy"
_VALUED = ("passes", "p", "mtriple", "march", "mcpu", "mattr", _STRATEGY)
_LEGACY_PASSES = {
    **{name: name for name in ("atomic-expand", _OPTIMIZER, "lower-atomic", "infer-address-spaces", "instcombine")},
    **{name: name for name in ("instsimplify", "simplifycfg", "early-cse", "gvn", "dse", "dce", "licm", "sroa")},
    **{f"O{level}": f"default<O{level}>" for level in "0123sz"},
    "loweratomic": "lower-atomic",
}
_SUBSTITUTION = re.compile(r"%(?![sStT](?![a-zA-Z_]))")
"""Any lit substitution but %s, %S, %t and %T, which are paths. The others may expand to flags."""
_BRANCH = re.compile(r"%if\s[^%]*%\{|%else\s*%\{|%\}")


class _Flag(NamedTuple):
    name: str
    value: str
    word: str
    """The flag as written, with its value joined by `=`."""


def run_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each RUN command, with the number of its first line. A trailing backslash continues it on the next RUN line."""
    first, parts = 0, []
    for number, line in enumerate(text.split("\n"), 1):
        _, keyword, command = line.partition("RUN:")
        if keyword:
            first = first or number
            parts.append(command.strip().removesuffix("\\"))
            if not command.rstrip().endswith("\\"):
                yield first, " ".join(parts)
                first, parts = 0, []
        elif line.strip("; \t\r") == "END.":
            break
    if parts:
        yield first, " ".join(parts)


def invocations(
    line: str, text: str, skip: Callable[[InputError], None], *, up_to: Depth = "optimizer"
) -> Iterator[Invocation]:
    """The line's runs of opt and llc on the test `text`. For each run that cannot be used, `skip` gets the reason.

    llc for amdgcn stands for the atomic optimizer, for all its IR passes, or for its machine code.
    """
    try:
        commands = _commands(line)
    except InputError as error:
        skip(error)
        return
    for tool, *words in commands:
        if tool in ("opt", "llc"):
            try:
                yield _invocation(tool, words, text, up_to)
            except InputError as error:
                skip(error)


def _commands(line: str) -> list[list[str]]:
    if len(line) > MAX_LINE:
        raise InputError(f"the line is longer than the limit of {MAX_LINE} characters")
    lexer = shlex.shlex(_BRANCH.sub(" ; ", line), posix=True, punctuation_chars=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    try:
        runs = groupby(lexer, lambda word: word in ("|", "||", "&&", "&", ";", "(", ")"))
        return [list(words) for is_operator, words in runs if not is_operator]
    except ValueError as error:
        raise InputError(f"cannot split the line: {str(error).lower()}") from None


def _invocation(tool: str, words: list[str], text: str, up_to: Depth) -> Invocation:
    if "%s" not in words:
        raise InputError(f"{tool} does not read the test itself")
    flags = list(_flags(words))
    last = {name: value for name, value, _ in flags}
    if any(map(_SUBSTITUTION.match, words)) or any("%" in last.get(name, "") for name in _VALUED):
        raise InputError("lit substitutions are not expanded")
    features = ",".join(value for name, value, _ in flags if name == "mattr")
    target = Invocation(mcpu=last.get("mcpu"), mattr=features or None, mtriple=last.get("mtriple"))
    triple = target.triple(text)
    if "march" in last:
        triple = "-".join([last["march"], *triple.split("-")[1:]])
        target = replace(target, mtriple=triple)

    rest = [flag for flag in flags if flag.name not in _VALUED and not known.is_inert(flag.name)]
    if tool == "opt":
        legacy = ",".join(_LEGACY_PASSES[flag.name] for flag in rest if flag.name in _LEGACY_PASSES)
        if not (passes := last.get("passes") or last.get("p") or legacy):
            raise InputError("opt is given no pass that is known here: name it with -passes=")
        if passes == legacy:
            rest = [flag for flag in rest if flag.name not in _LEGACY_PASSES]
    elif triple.startswith("amdgcn") and up_to == "machine code" and not {"stop-before", "stop-after"} & {*last}:
        if target.mcpu not in PROCESSORS:
            raise InputError("its machine code is left out, as only that of gfx900 to gfx1201 is modelled")
        return replace(target, lower="amdgcn", args=_passed_on([x for x in flags if x.name == _STRATEGY or x in rest]))
    elif triple.startswith("amdgcn") and up_to == "isel":
        rest = [x for x in flags if x.name == _STRATEGY or (x in rest and not known.is_after_the_ir_passes(x.word))]
        return replace(target, lower="isel", args=_passed_on(rest))
    elif triple.startswith(("amdgcn", "amdgpu")):
        if "O0" in last or last.get("O") == "0":
            raise InputError("at -O0, llc does not run the atomic optimizer")
        passes, rest = _OPTIMIZER, [flag for flag in rest if not known.is_after_the_optimizer(flag.word)]
    elif triple.startswith(("nvptx", "spirv")):
        return replace(target, lower="ptx" if triple.startswith("nvptx") else "spirv", args=_passed_on(rest))
    else:
        raise InputError(f"llc's output for {triple.partition('-')[0] or 'the host'} is not modelled")
    untrusted.vet_passes(passes)
    passes = _with_strategy(passes, last.get(_STRATEGY, "iterative").lower())
    return replace(target, passes=passes, args=_passed_on(rest))


def _flags(words: list[str]) -> Iterator[_Flag]:
    rest = iter(words)
    for word in rest:
        if word.startswith("-") and word != "-":
            name, equals, value = word.lstrip("-").partition("=")
            if not equals and (name in _VALUED or name in known.TAKE_A_VALUE):
                value = next(rest, "")
                word = f"{word}={value}"
            yield _Flag(name, value, word)


def _passed_on(flags: list[_Flag]) -> tuple[str, ...]:
    for flag in flags:
        if not untrusted.is_harmless(flag.word):
            raise InputError(f"the effect of `{flag.word[:80]}` is not known: try it with `legality check --opt-arg`")
    return tuple(flag.word for flag in flags)


def _with_strategy(passes: str, strategy: str) -> str:
    """Makes the strategy a parameter of the pass, since opt accepts the flag but ignores it and uses `iterative`."""
    if strategy not in ("iterative", "dpp", "none"):
        raise InputError(f"`{strategy}` is not a strategy of the optimizer")
    if strategy == "iterative":
        return passes
    return re.sub(rf"(?<![-\w]){_OPTIMIZER}(?![-\w<])", f"{_OPTIMIZER}<strategy={strategy}>", passes)


def arguments(invocation: Invocation) -> list[str]:
    """The arguments with which `legality check` runs the tool in the same way."""
    named = {name: getattr(invocation, name) for name in ("passes", "lower", "mtriple", "mcpu", "mattr")}
    return [
        *(f"--{name}={value}" for name, value in named.items() if value),
        *(f"--opt-arg={a}" for a in invocation.args),
    ]
