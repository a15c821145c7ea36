"""Describes the target's free choices: what its language leaves open, and what the counterexample picks."""

from collections import Counter
from collections.abc import Mapping

from legality.report.words import count

_TAKEN = {
    "nan-payload": "a NaN that it computes has the sign and payload bits of {value}",
    "stays-signalling": "a signalling NaN comes out still signalling",
    "nan-wins": "a signalling NaN beside a number gives a NaN",
    "fused": "the multiply and the add are fused, and round once",
    "flushed": "a subnormal is flushed to zero",
    "zero-sign": "a zero whose sign is left open takes the other sign",
    "inexact": "the result is not the correctly rounded one",
    "rewritten": "a fast-math flag changes the result",
    "approximation": "the approximate result is {value}",
    "opaque": "a library function gives {value}",
    "undef": "an undefined value is {value}",
    "stale": "an inactive lane's register holds {value}",
    "spurious": "the weak cmpxchg fails, even if it finds what it expects",
    "apart": "lanes that took different paths have not met again",
}


def lines(choices: Mapping[str, int]) -> list[str]:
    """Choices that differ only in their operands or lane share a line. The JSON lists them all."""
    cases: Counter[str] = Counter()
    for key, value in choices.items():
        line, _, rest = key.partition(":")
        kind, _, about = rest.partition(":")
        taken = _TAKEN.get(kind, "`{kind}` is {value}").format(kind=kind, value=hex(value))
        cases[f"{f'at line {line} of' if line != '0' else 'on entry to'} the target, {taken}"] += bool(about)
    return [f"{text} (in {count(number, 'case')})" if number else text for text, number in cases.items()]
