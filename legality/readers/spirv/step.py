"""One instruction under translation."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from legality.arith.formats import Float
from legality.errors import InputError
from legality.program import VOID, Instruction, Local, Operand, Type, scalars
from legality.readers.spirv.declarations import Declarations, Shape
from legality.readers.spirv.modes import Modes
from legality.readers.spirv.syntax import Statement


class Callee(NamedTuple):
    name: str
    routine: list[Statement]


class Context(Protocol):
    """The function around it."""

    module: Declarations
    modes: Modes
    callees: dict[str, Callee]

    def lookup(self, id: str) -> tuple[Operand, str]:
        """A value, and the id of its type."""


class Step:
    def __init__(self, statement: Statement, context: Context) -> None:
        self.statement, self.context, self.module = statement, context, context.module
        self.opcode = statement.opcode
        self.type = self.module.type(statement.at_least(1)[0]) if statement.result else VOID
        self.words = statement.operands[bool(statement.result) :]
        """The operands after the result type."""
        self.instructions: list[Instruction] = []
        self.invalid: str | None = None
        self.flags: set[str] = set()
        """For each access or fence that it emits from now on."""
        self._understood: list[str] = []

    def require(self, condition: object, rule: str = "the types of its operands and result do not fit") -> None:
        if not condition:
            raise InputError(f"`{self.statement}` is malformed: {rule}")

    def exactly(self, count: int) -> list[str]:
        self.require(len(self.words) == count, f"it takes {count} operands besides any result type")
        return self.words

    def at_least(self, count: int) -> list[str]:
        return self.words if len(self.words) > count else self.exactly(count)

    def value(self, id: str, type: Type | None = None) -> Operand:
        value = self.context.lookup(id)[0]
        self.require(type in (None, value.type), f"`{id}` has type {value.type}, not {type}")
        return value

    def values(self, count: int, type: Type | None = None) -> list[Operand]:
        return [self.value(id, type) for id in self.exactly(count)]

    def pointee(self, id: str) -> Shape:
        pointee = self.module.shape(self.context.lookup(id)[1]).pointee
        self.require(pointee, f"`{id}` is not a pointer")
        return self.module.shape(pointee)

    def decorations(self, *understood: str) -> list[list[str]]:
        """Names all that bear on this result. Any other makes the function unsupported."""
        self._understood += understood
        return self.module.decorations(self.statement.result, self._understood)

    def helper(self, op: str, type: Type, *operands: Operand, **fields: Any) -> Local:
        """Emits an instruction on the way to the result."""
        name = f"{self.statement.result[1:]} {len(self.instructions)}"  # No id has a space.
        return self._emit(name, op, type, operands, fields)

    def emit(self, op: str, *operands: Operand, **fields: Any) -> None:
        self.decorations()
        floats = {x for each in (self, *operands) for x in scalars(each.type) if isinstance(x, Float)}
        if ("flags" not in fields or "access" in fields) and op != "ret":
            given = {x for each in floats for x in self.context.modes.flags([], each, contractible=False)}
            promised = {f"promise:{x} by FPFastMathDefault" for x in given & {"nnan", "ninf", "nsz"}}
            fields["flags"] = frozenset(promised).union(fields.get("flags", ()))
        self._emit(self.statement.result[1:], op, self.type, operands, fields)

    def _emit(self, name: str, op: str, type: Type, operands: tuple[Operand, ...], fields: dict[str, Any]) -> Local:
        result, line, text = None if type == VOID else name, self.statement.line, str(self.statement)
        if "access" in fields:
            fields["flags"] = frozenset(self.flags).union(fields.get("flags", ()))
        self.instructions.append(Instruction(op, result, type, operands, line=line, text=text, **fields))
        return Local(name, type)


Translation = Callable[[Step], None]
