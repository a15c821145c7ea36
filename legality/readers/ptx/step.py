"""One instruction under translation: its modifiers, and the reading and writing of its operands."""

import re
from collections.abc import Callable

from legality.arith.formats import I1, I32, I64, Int
from legality.errors import InputError, Unsupported
from legality.program import Global, Local, Operand, Pointer, Space
from legality.program.types import CONST_WINDOW
from legality.readers.ptx.ssa import Builder, Variable, constant, size
from legality.readers.ptx.symbols import Symbols
from legality.readers.ptx.syntax import Argument, Group, Name, Real, Statement
from legality.readers.ptx.types import TYPES, DataType, real_as

_SPECIAL_REGISTER = re.compile(r"%(n?(tid|ctaid)\.[xyz]|laneid|lanemask_(eq|le|lt|ge|gt))")
_SINK = Name("_")


class Modifiers:
    """Those of one opcode, which PTX takes in almost any order."""

    def __init__(self, opcode: str) -> None:
        self.opcode = opcode
        self.name, *self.left = opcode.split(".")

    def take(self, *choices: str) -> str:
        """Removes and returns the first modifier that is among the choices, or else the empty string."""
        found = next((each for each in self.left if each in choices), "")
        if found:
            self.left.remove(found)
        return found


class Step(Modifiers):
    def __init__(self, statement: Statement, code: Builder, symbols: Symbols) -> None:
        super().__init__(statement.opcode)
        self.statement, self.code, self.symbols = statement, code, symbols
        self.guard: Operand | None = None
        """Where this is false, a write keeps the register's old value."""
        self._written: set[Variable] = set()

    def unsupported(self, what: str = "this form") -> Unsupported:
        return Unsupported(f"{what} of `{self.opcode}` is not modelled")

    def need(self, *choices: str) -> str:
        if found := self.take(*choices):
            return found
        raise self.unsupported()

    def type(self, *choices: str) -> DataType:
        return TYPES[self.need(*choices)]

    def arguments(self, count: int) -> tuple[Argument, ...]:
        """The only way to the operands, so that no modifier can be passed over."""
        arguments = self.statement.arguments
        if self.left:
            raise self.unsupported(f"the modifier `.{self.left[0]}`")
        if len(arguments) < count:
            raise InputError(f"`{self.opcode}` takes {count} operands, but has {len(arguments)}")
        if len(arguments) > count:
            raise self.unsupported(f"operand {count + 1}")
        return arguments

    def operands(self, *types: DataType) -> list[Operand]:
        """The values that follow the destination."""
        return [self.read(each, type) for each, type in zip(self.arguments(1 + len(types))[1:], types)]

    def result(self, value: Operand) -> None:
        self.write(self.statement.arguments[0], value)

    def results(self) -> tuple[Argument, Argument]:
        """The two halves of a destination `d|p`, or `d` and the sink."""
        match self.statement.arguments[0]:
            case Group("|", (first, second)):
                return first, second
            case only:
                return only, _SINK

    def elements(self, argument: Argument, count: int) -> tuple[Argument, ...]:
        if isinstance(argument, Group) and argument.kind == "{":
            if len(argument.items) != count:
                raise InputError(f"`{self.opcode}` takes {count} elements in braces, but has {len(argument.items)}")
            return argument.items
        if count > 1:
            raise self.unsupported("a vector operand without braces")
        return (argument,)

    def read(self, argument: Argument, type: DataType, wider: bool = False) -> Operand:
        """With `wider`, as in `st` and `cvt`, the value may be the low bits of a register."""
        match argument:
            case int() if not type.floating and type.bits <= 64:
                return constant(type.form, bool(argument) if type.form == I1 else argument)
            case Real():
                return self._real(argument, type)
            case Name(text, 0, False) if self._is_special(text) and not type.floating and type.bits <= 32:
                special = self.code.emit("nvvm.read.ptx.sreg." + text[1:].replace("_", "."), I32)
                return self.code.resize(special, type.bits)
            case Name(text, 0, negated) if type.form == I1 or not negated:
                register = self._register(text, type.bits, wider)
                if register.type.bits > type.bits and (type.floating or register.is_float):
                    raise self.unsupported(f"the wider register `{text}`, which ptxas may convert, as an operand")
                value = self.code.resize(self.code.get(register), type.bits)
                return self.code.apply("xor", value, 1) if negated else self.code.cast(value, type.form)
        raise self.unsupported("an operand")

    def write(self, argument: Argument, value: Operand, wider: bool = False, signed: bool = False) -> None:
        match argument:
            case Name("_", 0, False):
                pass
            case Name(text, 0, False):
                bits = size(value.type)
                if (register := self._register(text, bits, wider)) in self._written:
                    raise self.unsupported(f"`{text}` as two destinations")
                self._written.add(register)
                value = self.code.resize(self.code.cast(value, Int(bits)), register.type.bits, signed)
                if self.guard:
                    value = self.code.select(self.guard, value, self.code.get(register))
                self.code.set(register, value)
            case Group():
                raise self.unsupported("the destination")
            case _:
                raise InputError(f"the destination of `{self.opcode}` must be a register")

    def location(self, argument: Argument) -> Global | Local | None:
        """The variable in memory that an operand names."""
        if isinstance(argument, Name) and not argument.negated and not self._is_special(argument.text):
            meaning = self.symbols[argument.text]
            if isinstance(meaning, Global | Local):
                return meaning
        return None

    def inside_brackets(self, argument: Argument) -> Argument:
        if isinstance(argument, Group) and argument.kind == "[" and len(argument.items) == 1:
            return argument.items[0]
        raise self.unsupported("the address")

    def address(self, argument: Argument, space: Space) -> Operand:
        """A register or variable plus an offset, as the model's 64-bit address in `space`."""
        base: Operand | None = self.location(argument)
        if isinstance(argument, int):
            return self._in_model(constant(I64, argument), space)
        if not isinstance(argument, Name) or argument.negated:
            raise self.unsupported("the address")
        if base is None:
            base = self.code.get(self._register(argument.text, 32, wider=True))
        else:
            if base.type != Pointer(space):
                if space != "generic":
                    raise self.unsupported(f"`{argument.text}` lies in another state space: this use")
                base = self.code.emit("addrspacecast", Pointer(), base)
            base, space = self.code.cast(base, I64), "generic"
        moved = self.code.apply("add", base, argument.offset) if argument.offset else base
        return self._in_model(self.code.resize(moved, 64), space)

    def _in_model(self, number: Operand, space: Space) -> Operand:
        return self.code.apply("add", number, CONST_WINDOW) if space == "constant" else number

    def in_register(self, address: Operand, space: Space) -> Operand:
        """The number that PTX has for one of the model's addresses."""
        return self.code.apply("add", address, -CONST_WINDOW) if space == "constant" else address

    def _is_special(self, name: str) -> bool:
        """A declaration hides a special register."""
        return bool(_SPECIAL_REGISTER.fullmatch(name)) and name.partition(".")[0] not in self.symbols

    def _register(self, name: str, bits: int, wider: bool) -> Variable:
        register = self.symbols[name]
        if not isinstance(register, Variable) or not register.in_register:
            raise self.unsupported(f"`{name}` as an operand")
        if register.type.bits < bits or (register.type.bits > bits and not wider):
            raise InputError(f"`{self.opcode}` needs a {bits}-bit register, but `{name}` is {register.type.bits}-bit")
        return register

    def _real(self, literal: Real, type: DataType) -> Operand:
        if (pattern := real_as(literal, type)) is not None:
            return constant(type.form, pattern)
        raise self.unsupported("the floating-point literal")


Translation = Callable[[Step], None]
