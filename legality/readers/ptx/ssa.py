"""Code over mutable variables to SSA.

A block that reads a variable before it writes it gets a phi. Once all edges are known, each phi asks its block's
predecessors for their last value, which may give them phis in turn. `tidy` then removes those that say nothing.
"""

from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from legality.arith.formats import I32, Int, ones
from legality.errors import Unsupported
from legality.program import VOID, Block, Constant, Instruction, Local, Operand, Pointer, Type, Vector, scalars
from legality.program.flow import postorder
from legality.readers.ptx.tidy import tidy

MAX_LIVE = 250_000
"""Pairs of a block and a register that is live on entry to it."""


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    type: Int
    in_register: bool = True
    """False for a `.param`."""
    align: int = 1
    is_float: bool = False


@dataclass
class _Draft:
    line: int
    instructions: list[Instruction] = field(default_factory=list)
    values: dict[Variable, Operand] = field(default_factory=dict)
    head: list[Instruction] = field(default_factory=list)


def constant(type: Type, value: int) -> Constant:
    return Constant(type, tuple(value & ones(scalar.bits) for scalar in scalars(type)))


def undef(type: Type) -> Constant:
    return Constant(type, tuple("undef" for _ in scalars(type)))


def size(type: Type) -> int:
    """In bits."""
    return sum(scalar.bits for scalar in scalars(type))


class Builder:
    def __init__(self, line: int) -> None:
        self.line, self.text = line, ""
        self._numbers = count(1)
        self._entry = self._label = "entry"
        self._drafts = {self._entry: _Draft(line)}
        self._open_phis: list[tuple[str, Variable, Local]] = []
        self._continuations: set[str] = set()
        self.inputs: set[Variable] = set()
        """Those of inline assembly, which its caller expects to find as they were."""

    def fresh(self, stem: str) -> str:
        return f"{stem}.{next(self._numbers)}"

    def emit(self, op: str, type: Type, *operands: Operand, **fields: Any) -> Local:
        name = self.fresh(op)
        result = None if type == VOID else name
        instruction = Instruction(op, result, type, operands, line=self.line, text=self.text, **fields)
        self._drafts[self._label].instructions.append(instruction)
        return Local(name, type)

    def emit_first(self, op: str, type: Type, *operands: Operand, **fields: Any) -> Local:
        """Emits where the result dominates every block."""
        result = self.emit(op, type, *operands, **fields)
        self._drafts[self._entry].head.append(self._drafts[self._label].instructions.pop())
        return result

    def apply(self, op: str, first: Operand, *others: Operand | int) -> Operand:
        """An operation whose result, like any Python integer among `others`, has the type of `first`."""
        rest = (constant(first.type, each) if isinstance(each, int) else each for each in others)
        return self.emit(op, first.type, first, *rest)

    def compare(self, predicate: str, left: Operand, right: Operand | int) -> Operand:
        right = constant(left.type, right) if isinstance(right, int) else right
        return self.emit("icmp", Int(1), left, right, variant=predicate)

    def select(self, condition: Operand, chosen: Operand, otherwise: Operand) -> Operand:
        return self.emit("select", chosen.type, condition, chosen, otherwise)

    def cast(self, value: Operand, type: Type) -> Operand:
        if value.type == type:
            return value
        op = "inttoptr" if isinstance(type, Pointer) else "ptrtoint" if isinstance(value.type, Pointer) else "bitcast"
        return self.emit(op, type, value)

    def resize(self, value: Operand, bits: int, signed: bool = False) -> Operand:
        if size(value.type) == bits:
            return value
        return self.emit("trunc" if bits < size(value.type) else "sext" if signed else "zext", Int(bits), value)

    def split(self, value: Operand, pieces: int) -> list[Operand]:
        """Its bits as equal integers, the lowest first."""
        piece = Int(size(value.type) // pieces)
        if pieces == 1:
            return [self.cast(value, piece)]
        vector = self.cast(value, Vector(piece, pieces))
        return [self.emit("extractelement", piece, vector, constant(I32, index)) for index in range(pieces)]

    def join(self, pieces: list[Operand]) -> Operand:
        piece = Int(size(pieces[0].type))
        if len(pieces) == 1:
            return self.cast(pieces[0], piece)
        vector: Operand = undef(Vector(piece, len(pieces)))
        for index, value in enumerate(pieces):
            vector = self.apply("insertelement", vector, self.cast(value, piece), constant(I32, index))
        return self.cast(vector, Int(piece.bits * len(pieces)))

    def get(self, variable: Variable, label: str | None = None) -> Operand:
        label = label or self._label
        values = self._drafts[label].values
        if variable not in values:
            if label == self._entry:
                return undef(variable.type)
            values[variable] = phi = Local(self.fresh(variable.name.lstrip("%")), variable.type)
            self._open_phis.append((label, variable, phi))
        return values[variable]

    def set(self, variable: Variable, value: Operand) -> None:
        if variable in self.inputs:
            raise Unsupported("inline assembly that writes to an input is not modelled")
        self._drafts[self._label].values[variable] = value

    def start(self, label: str) -> None:
        self._label = label
        self._drafts[label] = _Draft(self.line)

    def enter(self, label: str) -> None:
        """Falls through into a new block."""
        self.emit("br", VOID, labels=(label,))
        self.start(label)

    def branch(self, label: str, condition: Operand | None) -> None:
        """Goes to `label` if the condition holds, and carries on in a new block."""
        onward = self.fresh("after")
        if condition is None:
            self.emit("br", VOID, labels=(label,))
        else:
            self.emit("br", VOID, condition, labels=(label, onward))
        self._continuations.add(onward)
        self.start(onward)

    def finish(self) -> tuple[Block, ...]:
        self._bypass_empty_continuations()
        edges = {label: draft.instructions[-1].labels for label, draft in self._drafts.items()}
        order = postorder(edges, self._entry)[::-1]
        predecessors: dict[str, list[str]] = {label: [] for label in order}
        for label in order:
            for successor in edges[label]:
                predecessors[successor].append(label)
        for live, (label, variable, phi) in enumerate(self._open_phis):  # The list grows as it is read.
            if live > MAX_LIVE:
                raise Unsupported(f"registers are live into blocks over {MAX_LIVE:,} times, which is past the limit")
            if label in predecessors:
                sources, draft = tuple(predecessors[label]), self._drafts[label]
                operands = tuple(self.get(variable, source) for source in sources)
                draft.head.append(Instruction("phi", phi.name, phi.type, operands, labels=sources, line=draft.line))
        return tidy({label: self._drafts[label].head + self._drafts[label].instructions for label in order})

    def _bypass_empty_continuations(self) -> None:
        """`@p bra A; bra B;` is one two-way branch."""
        shortcuts = {}
        for label in self._continuations:
            draft = self._drafts[label]
            if len(draft.instructions) == 1 and not draft.values and len(draft.instructions[0].labels) == 1:
                shortcuts[label] = draft.instructions[0].labels[0]
        for draft in self._drafts.values():
            last = draft.instructions[-1]
            if len(last.labels) == 2:
                taken, onward = last.labels[0], shortcuts.get(last.labels[1], last.labels[1])
                last = replace(last, labels=(taken, onward))
                draft.instructions[-1] = replace(last, operands=(), labels=(taken,)) if taken == onward else last
