"""What each arithmetic instruction and each `atomicrmw` operation means, with the freedoms that LLVM gives it.

The evaluator and the solvers both get their meaning from the terms built here.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from legality.arith.formats import Float, Format
from legality.terms import build as t
from legality.terms import floats as f
from legality.terms.term import FALSE, Term, const

Freedom = Literal[
    "nan-payload",  # the sign and payload of a computed NaN
    "stays-signalling",  # whether that NaN is signalling, if an operand was
    "nan-wins",  # whether minnum or maxnum of a signalling NaN gives a NaN
    "fused",  # whether a multiply and an add round once
    "flushed",  # whether a subnormal is flushed
    "zero-sign",  # the sign of a zero, where that is left open
    "inexact",  # whether a result differs from the correctly rounded one
    "rewritten",  # the same, due to a fast-math flag that is not fully modelled: no counterexample may use it
    "approximation",  # the result, if it is not the correctly rounded one
    "opaque",  # the result of a library function: neither side can pick it, and no replay knows it
    "undef",
    "stale",  # what a register holds in an inactive lane
    "spurious",  # whether a weak cmpxchg fails for no reason
    "apart",  # whether lanes that took different paths are still apart at an activemask: only a replay picks this
]
Choose = Callable[[Freedom, int, tuple[Term, ...]], Term]
"""Gives the term for a free choice, from its kind, its width and the operands of the operation that makes it."""


def first_choice(_kind: Freedom, width: int, _operands: tuple[Term, ...]) -> Term:
    """Makes every free choice as IEEE 754 hardware does."""
    return const(width, 0)


@dataclass(frozen=True)
class FloatUnit:
    """The arithmetic of one instruction: its format, its freedoms, and what it does to subnormals."""

    format: Float
    choose: Choose = first_choice
    read: Callable[[Term], Term] = lambda operand: operand
    write: Callable[[Term], Term] = lambda result: result
    quiets: bool = False
    """A signalling NaN never comes out, as with constrained intrinsics."""
    either_zero: bool = False
    """A minimum or maximum of +0 and -0 may be either."""
    flushes_to_positive: bool = False
    """`read` may turn a negative subnormal into +0, so it does not commute with negation."""

    def negated(self, operand: Term) -> Term:
        """What to add so as to subtract the operand."""
        return f.neg(self.read(operand) if self.flushes_to_positive else operand)

    def finish(self, result: Term, *operands: Term, of: Float | None = None) -> Term:
        """Flushes a result, and makes a NaN's bits a free choice. `of` is the operands' format, if that differs."""
        result = self.write(result)
        if f.is_nan(self.format, result) is FALSE:
            return result
        signals = FALSE if self.quiets else t.any_([f.may_signal(of or self.format, x) for x in operands])
        about = tuple(sorted(operands, key=lambda operand: operand.id)) if len(operands) == 2 else operands
        stays = signals if signals is FALSE else self.choose("stays-signalling", 1, about)
        return f.any_nan(self.format, result, self.choose("nan-payload", result.width, about), stays, signals)

    def apply(self, operation: Callable[..., Term], *operands: Term) -> Term:
        return self.finish(operation(self.format, *map(self.read, operands)), *operands)

    def multiply_add(self, a: Term, b: Term, c: Term) -> Term:
        unfused = self.apply(f.add, self.apply(f.mul, a, b), c)
        return t.select(self.choose("fused", 1, (a, b, c)), self.apply(f.fma, a, b, c), unfused)

    def extremum(self, op: str, nan: Literal["wins", "loses", "may-win"], a: Term, b: Term) -> Term:
        """`nan` says whether a NaN and a number give a NaN. With `may-win`, a quiet NaN does not; for a signalling
        one it is a free choice, or certain if this unit `quiets`."""
        x, y = self.read(a), self.read(b)
        about = (a, b) if a.id < b.id else (b, a)
        result = f.extremum(self.format, op, x, y, keeps_nan=nan == "wins")
        if self.either_zero and (zeros := t.and_(f.is_zero(self.format, x), f.is_zero(self.format, y))) is not FALSE:
            other = f.extremum(self.format, "fmin" if op == "fmax" else "fmax", x, y, keeps_nan=False)
            result = t.select(t.and_(zeros, self.choose("zero-sign", 1, about)), other, result)
        if nan == "may-win":
            signals = t.or_(f.is_signalling(self.format, a), f.is_signalling(self.format, b))
            if signals is not FALSE:
                wins = signals if self.quiets else t.and_(signals, self.choose("nan-wins", 1, about))
                result = t.select(wins, const(a.width, self.format.nan), result)
        return self.finish(result, a, b)


FLOAT_OPERATIONS: dict[str, tuple[int, Callable[..., Term]]] = {
    "fadd": (2, lambda unit, a, b: unit.apply(f.add, a, b)),
    "fsub": (2, lambda unit, a, b: unit.apply(f.add, a, unit.negated(b))),
    "fmul": (2, lambda unit, a, b: unit.apply(f.mul, a, b)),
    "fdiv": (2, lambda unit, a, b: unit.apply(f.div, a, b)),
    "sqrt": (1, lambda unit, a: unit.apply(f.sqrt, a)),
    "fma": (3, lambda unit, a, b, c: unit.apply(f.fma, a, b, c)),
    "fmuladd": (3, FloatUnit.multiply_add),
    "minnum": (2, lambda unit, a, b: unit.extremum("fmin", "may-win", a, b)),
    "maxnum": (2, lambda unit, a, b: unit.extremum("fmax", "may-win", a, b)),
    "minimum": (2, lambda unit, a, b: unit.extremum("fmin", "wins", a, b)),
    "maximum": (2, lambda unit, a, b: unit.extremum("fmax", "wins", a, b)),
    "minimumnum": (2, lambda unit, a, b: unit.extremum("fmin", "loses", a, b)),
    "maximumnum": (2, lambda unit, a, b: unit.extremum("fmax", "loses", a, b)),
    "fneg": (1, lambda _, a: f.neg(a)),
    "fabs": (1, lambda _, a: f.magnitude(a)),
    "copysign": (2, lambda unit, a, b: t.or_(f.magnitude(a), t.and_(b, const(b.width, unit.format.sign)))),
}
"""By LLVM's name: the number of operands, and the result from a `FloatUnit` and those operands."""


def _decrement_wrapping(m: Term, v: Term) -> Term:
    return t.select(t.or_(t.equals(m, 0), t.ult(v, m)), v, t.sub(m, const(m.width, 1)))


INTEGER_RMWS: dict[str, Callable[[Term, Term], Term]] = {
    "xchg": lambda _, v: v,
    "add": t.add,
    "sub": t.sub,
    "and": t.and_,
    "nand": lambda m, v: t.not_(t.and_(m, v)),
    "or": t.or_,
    "xor": t.xor,
    "max": partial(t.extremum, "smax"),
    "min": partial(t.extremum, "smin"),
    "umax": partial(t.extremum, "umax"),
    "umin": partial(t.extremum, "umin"),
    "uinc_wrap": lambda m, v: t.select(t.ult(m, v), t.add(m, const(m.width, 1)), const(m.width, 0)),
    "udec_wrap": _decrement_wrapping,
    "usub_cond": lambda m, v: t.select(t.ult(m, v), m, t.sub(m, v)),
    "usub_sat": lambda m, v: t.select(t.ult(m, v), const(m.width, 0), t.sub(m, v)),
}
"""What is stored, from the value `m` in memory and the operand `v`."""

COMMUTING = ("add", "sub", "and", "or", "xor", "min", "max", "umin", "umax")
"""RMWs of one of these kinds leave the same integer in any order."""
FLOAT_RMWS = {
    "fadd": "fadd",
    "fsub": "fsub",
    "fmax": "maxnum",
    "fmin": "minnum",
    "fmaximum": "maximum",
    "fminimum": "minimum",
    "fmaximumnum": "maximumnum",
    "fminimumnum": "minimumnum",
}
"""The instruction that each one applies to memory and its operand."""


def fits(operation: str, format: Format) -> bool:
    """Whether the `atomicrmw` operation exists for values of this format."""
    return operation == "xchg" or operation in (FLOAT_RMWS if isinstance(format, Float) else INTEGER_RMWS)


def stored_by(operation: str, unit: FloatUnit | None, memory: Term, operand: Term) -> Term:
    """What an `atomicrmw` stores. A floating-point one needs a `unit`."""
    if operation in INTEGER_RMWS:
        return INTEGER_RMWS[operation](memory, operand)
    return FLOAT_OPERATIONS[FLOAT_RMWS[operation]][1](unit, memory, operand)
