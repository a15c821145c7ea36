"""Lowers terms to an SMT-LIB script, the one form that every solver gets.

SMT-LIB has one NaN and no way from a float to its bits. So a term is written in whichever of three sorts its user
needs, and the bits of a computed float are a new constant that is tied to it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from legality.arith.formats import BF16, Float
from legality.arith.primitives import PRIMITIVES
from legality.terms.floats import add_through_f32
from legality.terms.term import Term, expand

_CONNECTIVES = frozenset({"and", "or", "xor", "not"})
_Sort = str | Float
_MAX_DEPTH = 64


@dataclass(frozen=True)
class Script:
    text: str
    """Declarations and assertions. Names follow the order of use, so lanes that differ only in name give one text."""
    variables: dict[str, Term]
    formats: frozenset[Float]


def lower(assertions: Sequence[Term], *, opaque_arithmetic: bool = False) -> Script:
    """With `opaque_arithmetic`, FP operations are uninterpreted functions, so only `unsat` can be trusted."""
    writer = _Writer(opaque_arithmetic)
    for assertion in assertions:
        writer.lines.append(f"(assert {writer.condition(assertion)})")
    logic = "QF_UFBV" if opaque_arithmetic else "QF_BVFP" if writer.formats else "QF_BV"
    return Script("\n".join([f"(set-logic {logic})", *writer.lines, ""]), writer.variables, frozenset(writer.formats))


def _vector(width: int) -> str:
    return f"(_ BitVec {width})"


def _formats(term: Term) -> tuple[Float, Float]:
    """The formats of an FP primitive's operands and of its result."""
    return term.param if isinstance(term.param, tuple) else (term.param, term.param)


def _is_bf16_sum(term: Term) -> bool:
    """Only z3 has bf16, and it takes many seconds to see that a sum through f32 is the same."""
    return term.op == "fadd" and term.param == BF16


class _TooDeep(Exception):
    """Names a term and a sort that must be written first, to stay within Python's stack."""


class _Writer:
    def __init__(self, opaque_arithmetic: bool) -> None:
        self.lines: list[str] = []
        self.variables: dict[str, Term] = {}
        self.formats: set[Float] = set()
        self._opaque = opaque_arithmetic
        self._functions: dict[tuple[object, ...], str] = {}
        self._names: dict[tuple[Term, _Sort], str] = {}
        self._depth = 0

    def condition(self, root: Term) -> str:
        waiting: list[tuple[Term, _Sort]] = [(root, "bool")]
        while waiting:
            self._depth = 0
            try:
                self.write(*waiting[-1])
                waiting.pop()
            except _TooDeep as deep:
                waiting.append(deep.args)
        return self._names[root, "bool"]

    def write(self, term: Term, sort: _Sort) -> str:
        name = self._names.get((term, sort))
        if name is None:
            if self._depth == _MAX_DEPTH:
                raise _TooDeep(term, sort)
            self._depth += 1
            if isinstance(sort, Float):
                self.formats.add(sort)
                name = self._float(term, sort)
            else:
                name = self._bool(term) if sort == "bool" else self._bits(term)
            self._depth -= 1
            self._names[term, sort] = name
        return name

    def _define(self, sort: str, expression: str) -> str:
        name = f"t{len(self.lines)}"
        self.lines.append(f"(define-fun {name} () {sort} {expression})")
        return name

    def _declare(self, width: int) -> str:
        name = f"x{len(self.lines)}"
        self.lines.append(f"(declare-const {name} {_vector(width)})")
        return name

    def _apply(self, term: Term) -> str:
        primitive = PRIMITIVES[term.op]
        sort = _formats(term)[0] if primitive.takes == "float" else "bits"
        return primitive.smt(term.width, term.param, *[self.write(arg, sort) for arg in term.args])

    def _choose(self, term: Term, sort: _Sort) -> str:
        condition, a, b = term.args
        return f"(ite {self.write(condition, 'bool')} {self.write(a, sort)} {self.write(b, sort)})"

    def _bool(self, term: Term) -> str:
        if term.op == "const":
            return "true" if term.value else "false"
        if term.op in _CONNECTIVES:
            return self._define("Bool", f"({term.op} {' '.join([self.write(arg, 'bool') for arg in term.args])})")
        if term.op == "select":
            return self._define("Bool", self._choose(term, "bool"))
        if term.op == "isnan" and (self._opaque or term.param == BF16):
            format, bits = term.param, self.write(term.args[0], "bits")
            magnitude = f"((_ extract {format.bits - 2} 0) {bits})"
            return self._define("Bool", f"(bvugt {magnitude} (_ bv{format.infinity} {format.bits - 1}))")
        if term.op in PRIMITIVES and PRIMITIVES[term.op].gives == "bool":
            return self._define("Bool", self._apply(term))
        if term.op != "var" and term.op not in PRIMITIVES:
            return self.write(expand(term), "bool")
        return f"(= {self.write(term, 'bits')} #b1)"

    def _bits(self, term: Term) -> str:
        if term.op == "const":
            return f"(_ bv{term.value} {term.width})"
        if term.op == "var":
            name = self._declare(term.width)
            self.variables[name] = term
            return name
        primitive = PRIMITIVES.get(term.op)
        if primitive is None:
            return self.write(expand(term), "bits")
        if primitive.gives == "bool" or (term.width == 1 and term.op in _CONNECTIVES):
            return f"(ite {self.write(term, 'bool')} #b1 #b0)"
        if term.op == "select":
            return self._define(_vector(term.width), self._choose(term, "bits"))
        if _is_bf16_sum(term):
            return self.write(add_through_f32(*term.args), "bits")
        if self._opaque and primitive.needs_arrays:
            return self._define(_vector(term.width), self._unknown_function(term))
        if primitive.gives == "float":
            return self._bits_of_float(term, _formats(term)[1])
        return self._define(_vector(term.width), self._apply(term))

    def _bits_of_float(self, term: Term, format: Float) -> str:
        value, bits = self.write(term, format), self._declare(term.width)
        same = f"(= ((_ to_fp {format.exponent_bits} {format.precision}) {bits}) {value})"
        self.lines.append(f"(assert (ite (fp.isNaN {value}) (= {bits} (_ bv{format.nan} {term.width})) {same}))")
        return bits

    def _unknown_function(self, term: Term) -> str:
        operands = [self.write(arg, "bits") for arg in term.args]
        key = (term.op, term.param, term.width, term.args[0].width)
        if key not in self._functions:
            self._functions[key] = f"f{len(self._functions)}"
            domain = " ".join(_vector(arg.width) for arg in term.args)
            self.lines.append(f"(declare-fun {self._functions[key]} ({domain}) {_vector(term.width)})")
        if term.op in ("fadd", "fmul", "fma"):  # these commute in their first two operands
            a, b = operands[:2]
            operands[:2] = f"(ite (bvult {a} {b}) {a} {b})", f"(ite (bvult {a} {b}) {b} {a})"
        return f"({self._functions[key]} {' '.join(operands)})"

    def _float(self, term: Term, format: Float) -> str:
        size = f"{format.exponent_bits} {format.precision}"
        if term.op in ("any_nan", "one_nan") and term.param == format:
            return self.write(term.args[0], format)
        if term.op == "select":
            expression = self._choose(term, format)
        elif term.op == "fneg":
            expression = f"(fp.neg {self.write(term.args[0], format)})"
        elif term.op in PRIMITIVES and PRIMITIVES[term.op].gives == "float" and _formats(term)[1] == format:
            expression = self._apply(term)
        else:
            expression = f"((_ to_fp {size}) {self.write(term, 'bits')})"
        return self._define(f"(_ FloatingPoint {size})", expression)
