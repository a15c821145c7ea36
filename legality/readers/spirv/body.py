"""One function's parameters, blocks, control flow and calls."""

from dataclasses import replace

from legality.arith.formats import I1, Int
from legality.errors import InputError, LocatedError, Unsupported
from legality.program import VOID, Block, Constant, Function, Instruction, Local, Operand, Parameter, Problem, Type
from legality.program.form import REPLACEABLE
from legality.readers.spirv import arithmetic, composites, memory, promises
from legality.readers.spirv.declarations import MAX_NESTING, Declarations
from legality.readers.spirv.modes import NO_CONTRACTION, Modes
from legality.readers.spirv.step import Callee, Step, Translation
from legality.readers.spirv.syntax import Statement, pattern

_WITHOUT_RESULT = {"OpStore", "OpAtomicStore", "OpMemoryBarrier", "OpControlBarrier"}


def _labels(ids: list[str]) -> tuple[str, ...]:
    return tuple(id.removeprefix("%") for id in ids)


def _branch(step: Step) -> None:
    if step.opcode == "OpBranch":
        step.emit("br", labels=_labels(step.exactly(1)))
    else:
        condition, *targets = step.exactly(5 if len(step.words) > 3 else 3)[:3]  # Two weights may follow.
        step.emit("br", step.value(condition, I1), labels=_labels(targets))


def _switch(step: Step) -> None:
    selector, default, *cases = step.at_least(2)
    value = step.value(selector)
    step.require(isinstance(value.type, Int) and len(cases) % 2 == 0, "it takes an integer, a label and pairs")
    assert isinstance(value.type, Int)
    constants = [Constant(value.type, (pattern(each, value.type, from_llc=False),)) for each in cases[::2]]
    step.emit("switch", value, *constants, labels=_labels([default, *cases[1::2]]))


def _phi(step: Step) -> None:
    step.require(len(step.words) % 2 == 0, "it takes pairs of a value and a label")
    incoming: dict[str, str] = {}
    for value, label in zip(step.words[::2], step.words[1::2]):
        step.require(incoming.setdefault(label, value) == value, f"it has two values for `{label}`")
    step.emit("phi", *(step.value(id, step.type) for id in incoming.values()), labels=_labels(list(incoming)))


def _call(step: Step) -> None:
    callee, *arguments = step.at_least(1)
    step.require(callee in step.context.callees, f"`{callee}` is not a function")
    name, routine = step.context.callees[callee]
    flags = promises.of_call(step.module, routine) | ({"defined"} if has_body(routine) else set())
    flags |= {REPLACEABLE} if step.module.linkage(callee) == "replaceable" else set()
    flags |= set() if has_body(routine) else step.context.modes.inherited()
    step.emit("call", *map(step.value, arguments), variant=name, flags=frozenset(flags))


def has_body(routine: list[Statement]) -> bool:
    return any(each.opcode == "OpLabel" for each in routine)


_TERMINATORS: dict[str, Translation] = {
    **dict.fromkeys(("OpBranch", "OpBranchConditional"), _branch),
    "OpSwitch": _switch,
    "OpReturn": lambda step: step.emit("ret", *step.values(0)),
    "OpReturnValue": lambda step: step.emit("ret", *step.values(1)),
    "OpUnreachable": lambda step: step.emit("unreachable", *step.values(0)),
}
_INSTRUCTIONS = {
    **arithmetic.INSTRUCTIONS,
    **composites.INSTRUCTIONS,
    **memory.INSTRUCTIONS,
    **_TERMINATORS,
    "OpPhi": _phi,
    "OpFunctionCall": _call,
}


class Body:
    modes: Modes

    def __init__(self, module: Declarations, callees: dict[str, Callee], statements: list[Statement]) -> None:
        self.module, self.callees = module, callees
        self._opening, *self._statements = statements
        self._types = {each.result: each.operands[0] for each in self._statements if each.result and each.operands}
        self._prologue: list[Instruction] = []
        self._depth = 0
        self._line = self._opening.line
        self._invalid: Problem | None = None

    def translate(self, function: Function, entry_points: list[str], wrapper: list[Statement] | None) -> Function:
        """`wrapper` is an entry point that only calls this function. Its promises count as this function's."""
        module, own = self.module, [self._opening, *self._statements]
        try:
            self.modes = Modes(module, entry_points)
            returns = module.type(self._opening.operands[0])
            parameters, blocks = self._read(returns, uniform=function.kind == "kernel")
            if wrapper:
                module.decorations(wrapper[0].result)
            stated = set(promises.of_launch(module, (wrapper or own)[0].result))
            for routine in filter(None, (own, wrapper)):
                stated |= promises.of_function(module, routine[0])
                for index, id in zip(range(len(parameters)), promises.parameter_ids(routine)):
                    each, attributes = parameters[index], promises.of_value(module, id)
                    stated |= {f"promise:{index}:{promise}" for promise in attributes.promises}
                    align, extension = max(each.align, attributes.align), each.extension or attributes.extension
                    parameters[index] = replace(each, align=align, extension=extension)
            function = replace(
                function,
                parameters=tuple(parameters),
                returns=returns,
                result_extension=promises.of_value(module, self._opening.result).extension,
                blocks=blocks,
                attributes=frozenset(stated),
            )
        except LocatedError as error:
            if not isinstance(error, Unsupported):
                raise InputError(error.cause, line=error.line or self._line) from None
            function = replace(function, unsupported=Problem(error.cause, error.line or self._line))
        return replace(function, invalid=self._invalid)

    def lookup(self, id: str) -> tuple[Operand, str]:
        if id in self.module.computed and id not in self._types:
            self._depth += 1
            if self._depth > MAX_NESTING:
                raise InputError(f"`OpSpecConstantOp` nests past the limit of {MAX_NESTING}")
            instructions = self._translate(self.module.computed[id])
            if any(each.op in ("udiv", "sdiv", "urem", "srem") for each in instructions):
                raise Unsupported("a division in an `OpSpecConstantOp` is not modelled")
            self._prologue += instructions
            self._types[id] = self.module.computed[id].operands[0]
            self._depth -= 1
        if id in self._types:
            return Local(id[1:], self.module.type(self._types[id])), self._types[id]
        if id in self.callees:
            raise Unsupported(f"the address of the function `{id}` is not modelled")
        return self.module.value(id)

    def _read(self, returns: Type, uniform: bool) -> tuple[list[Parameter], tuple[Block, ...]]:
        of_result = frozenset(promises.of_result(self.module, self._opening))
        parameters, blocks = [], list[tuple[str, list[Instruction]]]()
        for statement in self._statements:
            self._line = statement.line
            if statement.opcode == "OpLabel":
                self.module.decorations(statement.result)
                blocks.append((statement.result[1:], []))
            elif not blocks:
                parameters.append(self._parameter(statement, uniform))
            elif statement.opcode in promises.MERGES:
                promises.check_merge(statement)
            else:
                for instruction in self._translate(statement):
                    if instruction.op == "ret" and next((each.type for each in instruction.operands), VOID) != returns:
                        raise InputError(f"`{statement}` does not fit a function that returns {returns}")
                    blocks[-1][1].append(
                        replace(instruction, flags=of_result) if instruction.op == "ret" else instruction
                    )
        blocks[0][1][:0] = self._prologue
        return parameters, tuple(Block(label, tuple(instructions)) for label, instructions in blocks)

    def _parameter(self, statement: Statement, uniform: bool) -> Parameter:
        id = statement.result
        if statement.opcode != "OpFunctionParameter" or not id:
            raise InputError(f"`{statement}` comes before the function's first `OpLabel`")
        return Parameter(id[1:], self.module.type(statement.exactly(1)[0]), uniform)

    def _translate(self, statement: Statement) -> list[Instruction]:
        if statement.opcode not in _INSTRUCTIONS:
            raise Unsupported(f"the instruction `{statement.opcode}` is not modelled")
        step = Step(statement, self)
        gives = statement.opcode not in _WITHOUT_RESULT and statement.opcode not in _TERMINATORS
        step.require(bool(statement.result) == gives, "it needs a result id" if gives else "it has no result")
        step.require(step.type != VOID or not gives or statement.opcode == "OpFunctionCall", "its type is void")
        _INSTRUCTIONS[statement.opcode](step)
        if step.invalid and not self._invalid:
            self._invalid = Problem(step.invalid, statement.line)
        return step.instructions


def with_fusable_products(function: Function) -> Function:
    """Under SPV_KHR_float_controls2, only an operation needs the flag that joins it with those that feed it."""
    sums = (each for each in function.instructions() if each.op in ("fadd", "fsub") and "contract" in each.flags)
    fed = {operand.name for each in sums for operand in each.operands if isinstance(operand, Local)}
    makers = {x.result: x.op for x in function.instructions() if not x.access and x.op != "call"}

    def mark(each: Instruction) -> Instruction:
        ops = {makers.get(x.name) for x in each.operands if isinstance(x, Local)} - {None}
        is_plain_fusion = each.op in ("fadd", "fsub") and ops <= {"fmul"} and "reassoc" not in each.flags
        if ops and each.flags & {"contract", "reassoc"} and not is_plain_fusion:
            each = replace(each, flags=each.flags | {"sum:own"})
        is_fusable = each.op == "fmul" and each.result in fed and NO_CONTRACTION not in each.flags
        return replace(each, flags=each.flags | {"contract"}) if is_fusable else each

    return function.mapped(mark)
