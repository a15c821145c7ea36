"""Puts 64-bit numbers together again from the 32-bit operations that llc splits them into.

The algebra can then see a sum or a maximum. Each rule gives the same bits as the two halves side by side.
"""

from collections.abc import Callable, Iterator
from functools import reduce

from legality.readers.amdgcn.values import (
    APPLY,
    CARRIED,
    OWN,
    PHI,
    READ_FIRST_LANE,
    READ_LANE,
    Carried,
    name_of,
    sign_extended,
)
from legality.terms import build as t
from legality.terms.term import Term, const, intern

_BITWISE: dict[str, tuple[Callable[[Term, Term], Term], int]] = {
    "and": (t.and_, -1),
    "or": (t.or_, 0),
    "xor": (t.xor, 0),
}
"""Each with its identity."""
_MOVES = {
    **dict.fromkeys([OWN, "bitcast", READ_LANE, READ_FIRST_LANE, "amdgcn.permlane64"], (0,)),
    **dict.fromkeys(["amdgcn.update.dpp", "amdgcn.permlane16", "amdgcn.permlanex16"], (0, 1)),
    "amdgcn.writelane": (0, 2),
}
"""The operands that each one moves."""


def _pieces(*values: Term) -> int:
    return sum(each.op == "concat" for each in values)


def _addends(value: Term) -> list[Term]:
    return [each for part in value.args for each in _addends(part)] if value.op == "add" else [value]


class Halves:
    def __init__(self) -> None:
        self._joined: dict[tuple[Term, Term], Term] = {}
        self._lows: dict[Term, Term] = {}

    def split(self, whole: Term, low: Term | None = None) -> tuple[Term, Term]:
        """`low` is its low half, where that has been worked out by itself."""
        low = low or self._lows.get(whole) or t.extract(whole, 0, 32)
        self._joined[low, high := t.extract(whole, 32, 32)] = whole
        return low, high

    def joined(self, low: Term, high: Term) -> Term:
        if (low, high) not in self._joined:
            self._joined[low, high] = whole = next(self._wholes(low, high), None) or t.concat([low, high])
            self._lows.setdefault(whole, low)
        return self._joined[low, high]

    def paired(self, lows: tuple[Term, ...], highs: tuple[Term, ...]) -> tuple[Term, Term]:
        """The operands of a commutative operation, whose halves may come in either order."""
        ways = [(self.joined(lows[0], a), self.joined(lows[1], b)) for a, b in (highs, highs[::-1])]
        return min(ways, key=lambda way: _pieces(*way))

    def _wholes(self, low: Term, high: Term) -> Iterator[Term]:
        if (plain := t.concat([low, high])).op != "concat":
            yield plain
        if high is t.ashr(low, const(32, 31)):
            yield sign_extended(low, 64)
        if low.op == high.op:
            yield from self._alike(low, high)
        for name in sorted({low.op, high.op} & _BITWISE.keys()):
            operation, identity = _BITWISE[name]
            lows, highs = (x.args if x.op == name else (x, const(32, identity)) for x in (low, high))
            if _pieces(*(operands := self.paired(lows, highs))) < 1 + (low.op == high.op):
                yield operation(*operands)
        if low.op == "mul":
            yield from self._products(low, high)
        elif low.op == high.op == "add":
            yield from self._multiply_adds(low, high)

    def _alike(self, low: Term, high: Term) -> Iterator[Term]:
        parts = list(zip(low.args, high.args))
        if low.op == CARRIED and low.param.header == high.param.header:
            registers, is_uniform = (
                low.param.registers + high.param.registers,
                low.param.is_uniform and high.param.is_uniform,
            )
            yield intern(CARRIED, 64, (), Carried(low.param.header, registers, is_uniform))
        elif low.param != high.param:
            return
        elif low.op == PHI:
            yield intern(PHI, 64, tuple(self.joined(*each) for each in parts), low.param)
        elif low.op == "not":
            yield t.not_(self.joined(*parts[0]))
        elif low.op == "select" and low.args[0] is high.args[0]:
            yield t.select(low.args[0], self.joined(*parts[1]), self.joined(*parts[2]))
        elif (moved := _MOVES.get(name_of(low))) and all(a is b or at in moved for at, (a, b) in enumerate(parts)):
            operands = (self.joined(*each) if at in moved else each[0] for at, each in enumerate(parts))
            yield intern(APPLY, 64, tuple(operands), low.param)

    def _products(self, low: Term, high: Term) -> Iterator[Term]:
        """(a + 2^32 c) * (b + 2^32 d) has the high half mulhi(a, b) + c * b + a * d."""
        if low.op != "mul":
            return
        a, b = low.args
        rest, tops = _addends(high), {a: const(32, 0), b: const(32, 0)}
        carry = t.extract(t.mul(t.resize(a, 64), t.resize(b, 64)), 32, 32)
        if carry in rest:
            rest.remove(carry)
        elif not any(x.op == "and" and x.args[1].value == 1 for x in (a, b)):  # Times 0 or 1, there is none.
            return
        for addend in rest:
            shared = next((x for x in (a, b) if x in addend.args), None) if addend.op == "mul" else None
            if not shared or a is b or tops[other := a if shared is b else b].value != 0:
                return
            tops[other] = addend.args[addend.args[0] is shared]
        yield t.mul(self.joined(a, tops[a]), self.joined(b, tops[b]))

    def _multiply_adds(self, low: Term, high: Term) -> Iterator[Term]:
        """One gives the low product and the addend, and others add the rest to its high half."""
        for part in _addends(high):
            whole, rest = self._joined.get((low, part)), _addends(high)
            rest.remove(part)
            for product, addend in (whole.args, whole.args[::-1]) if whole and whole.op == "add" else ():
                factors = [t.resize(each, 32) for each in product.args] if product.op == "mul" else []
                if factors and product is t.mul(*(t.resize(each, 64) for each in factors)):
                    upper = reduce(t.add, rest, t.extract(product, 32, 32))
                    yield from (t.add(each, addend) for each in self._products(t.mul(*factors), upper))
