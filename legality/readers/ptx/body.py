"""One function's declarations, control flow and calls."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from legality.arith.formats import I64, Int
from legality.errors import LocatedError, Unsupported
from legality.program import VOID, Access, Block, Global, Local, Parameter, Pointer, Type
from legality.program.form import REPLACEABLE
from legality.readers.ptx import floats, integers, memory, moves, promises, symbols, warp
from legality.readers.ptx.parameters import with_direct_reads
from legality.readers.ptx.ssa import Builder, Variable, constant
from legality.readers.ptx.step import Step
from legality.readers.ptx.symbols import Callee, Symbols, Target
from legality.readers.ptx.syntax import Argument, Declaration, Directive, Group, Label, Name, Routine, Scope, Statement
from legality.readers.ptx.types import FLOATS, PACKED, PRED

_WITH_EFFECTS = memory.INSTRUCTIONS | warp.INSTRUCTIONS


class Body:
    def __init__(self, routine: Routine, module: Symbols, lines: Sequence[str], reused: Collection[str] = ()) -> None:
        """`reused` are the names that several functions declare."""
        self._routine, self._module, self._lines, self._reused = routine, module, lines, reused
        self._code = Builder(routine.line)
        self._result: Variable | None = None
        self._control = {"bra": self._branch, "ret": self._return, "exit": self._return, "call": self._call}
        self._control["nanosleep"] = self._sleep

    def translate(self) -> tuple[tuple[Parameter, ...], Type, tuple[Block, ...]]:
        try:
            names = Symbols(self._module)
            parameters = self._signature(names)
            assert self._routine.body
            passed = [each.name for each in self._routine.parameters if symbols.state_space(each) == "param"]
            self._scope(with_direct_reads(self._routine.body, passed), names, outermost=True)
            self._emit_return()
            self._code.line = self._routine.line
            return parameters, self._result.type if self._result else VOID, self._code.finish()
        except LocatedError as error:
            raise type(error)(error.cause, line=self._code.line) from None

    def translate_inline(
        self, sizes: Mapping[str, int], given: Collection[str], outputs: Sequence[str]
    ) -> tuple[Block, ...]:
        names, registers = Symbols(self._module), {name: Variable(name, Int(bits)) for name, bits in sizes.items()}
        for name, register in registers.items():
            names.define(name, register)
            if name in given:
                self._code.set(register, Local(name, register.type))
        self._code.inputs = {register for name, register in registers.items() if name not in outputs}
        assert self._routine.body
        self._scope(self._routine.body, names)
        self._code.emit("ret", VOID, *(self._code.get(registers[name]) for name in outputs))
        blocks = self._code.finish()
        if any(x.op == "alloca" or Global in map(type, x.operands) for block in blocks for x in block.instructions):
            raise Unsupported("a variable in inline assembly is not modelled")
        return blocks

    def _signature(self, names: Symbols) -> tuple[Parameter, ...]:
        routine, parameters = self._routine, []
        if len(routine.results) > 1:
            raise Unsupported("a function with several results is not modelled")
        for declaration in routine.results:
            self._result = symbols.variable(declaration)
            names.define(declaration.name, self._result)
        for declaration in routine.parameters:
            variable = symbols.variable(declaration)
            names.define(variable.name, variable)
            self._code.set(variable, Local(variable.name, variable.type))
            parameters.append(Parameter(variable.name, variable.type, uniform=routine.kernel))
        return tuple(parameters)

    def _scope(self, scope: Scope, outer: Symbols, outermost: bool = False) -> None:
        code, names = self._code, Symbols(outer)
        for item in scope.items:
            if isinstance(item, Label):
                code.line = item.line
                names.define(
                    item.name, Target(item.name if outermost and item.name != "entry" else code.fresh(item.name))
                )
        for item in scope.items:
            if isinstance(item, Scope):
                self._scope(item, names)
                continue
            code.line, code.text = item.line, self._lines[item.line - 1]
            if isinstance(item, Statement):
                self._statement(Step(item, code, names))
            elif isinstance(item, Declaration):
                names.define(item.name, self._declare(item, outermost), item.registers)
            elif isinstance(item, Directive):
                promises.check_inert(item)
            elif isinstance(target := names[item.name], Target):
                code.enter(target.label)

    def _declare(self, declaration: Declaration, outermost: bool) -> symbols.Symbol:
        meaning = symbols.symbol(declaration)
        if symbols.state_space(declaration) == "local" and declaration.registers is None:
            size = constant(I64, symbols.declared_bits(declaration) // 8)
            access = Access(space="private", align=symbols.alignment(declaration))
            return self._code.emit_first("alloca", Pointer("private"), size, access=access)
        # A `Global` is known by its name alone, so that name must not stand for two variables.
        if isinstance(meaning, Global) and (not outermost or declaration.name in self._module):
            return Unsupported(f"`{declaration.name}`, a variable of an inner scope, is not modelled")
        if isinstance(meaning, Global) and declaration.name in self._reused and meaning.storage.linkage != "imported":
            return replace(meaning, name=f"{self._routine.name}::{meaning.name}")
        return meaning

    def _statement(self, step: Step) -> None:
        code, guard = self._code, step.statement.guard
        condition = step.read(guard, PRED) if guard else None
        arithmetic = floats if any(word in (*FLOATS, *PACKED) for word in step.left) else integers
        pure = moves.INSTRUCTIONS.get(step.name) or arithmetic.INSTRUCTIONS.get(step.name)
        translate = pure or _WITH_EFFECTS.get(step.name) or self._control.get(step.name)
        if translate is None:
            raise Unsupported(f"the instruction `{step.opcode}` is not modelled")
        if condition and step.name in self._control and step.take("uni"):
            code.emit("ptx.uni", VOID, condition)
        if condition is None or pure or step.name == "bra":
            step.guard = condition
            translate(step)
        else:
            guarded, after = code.fresh("guarded"), code.fresh("after")
            code.emit("br", VOID, condition, labels=(guarded, after))
            code.start(guarded)
            translate(step)
            code.enter(after)

    def _branch(self, step: Step) -> None:
        step.take("uni")
        (name,) = step.arguments(1)
        target = step.symbols[name.text] if isinstance(name, Name) and name == Name(name.text) else None
        if not isinstance(target, Target):
            raise step.unsupported("the target")
        self._code.branch(target.label, step.guard)

    def _return(self, step: Step) -> None:
        if step.name == "exit" and not self._routine.kernel:
            raise Unsupported("`exit` outside a kernel is not modelled")
        step.take("uni")
        step.arguments(0)
        self._emit_return()
        self._code.start(self._code.fresh("dead"))

    @staticmethod
    def _sleep(step: Step) -> None:
        """Time is no outcome."""
        step.take("u32")
        step.arguments(1)

    def _emit_return(self) -> None:
        self._code.emit("ret", VOID, *([self._code.get(self._result)] if self._result else []))

    def _call(self, step: Step) -> None:
        step.take("uni")
        parts = list(step.arguments(len(step.statement.arguments) or 1))
        results = self._passed(step, parts.pop(0)) if isinstance(parts[0], Group) else []
        name = parts.pop(0) if parts else None
        callee = step.symbols[name.text] if isinstance(name, Name) else None
        if not isinstance(callee, Callee) or len(parts) > 1 or len(results) > 1:
            raise step.unsupported()
        operands = [self._code.get(each) for part in parts for each in self._passed(step, part)]
        flags = frozenset(promises.of_routine(callee.routine) | ({"defined"} if callee.routine.body else set()))
        flags |= {REPLACEABLE} if ".weak" in callee.routine.qualifiers else set()
        value = self._code.emit(
            "call", results[0].type if results else VOID, *operands, variant=callee.name, flags=flags
        )
        for result in results:
            self._code.set(result, value)

    def _passed(self, step: Step, group: Argument) -> list[Variable]:
        if isinstance(group, Group) and group.kind == "(":
            named = [step.symbols[each.text] for each in group.items if isinstance(each, Name) and not any(each[1:])]
            variables = [each for each in named if isinstance(each, Variable)]
            if len(variables) == len(group.items):
                return variables
        raise step.unsupported("an argument")
