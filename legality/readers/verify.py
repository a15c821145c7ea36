"""The rules of SSA form, which every reader's output must keep."""

from legality.errors import InputError
from legality.program import Function, Instruction, Local, Type
from legality.program.flow import dominators, postorder, predecessors

TERMINATORS = frozenset({"br", "switch", "ret", "unreachable"})


def verify(function: Function) -> None:
    """Raise `InputError` unless blocks end properly, phis match their predecessors, and each value is defined once,
    with the type that its uses give it, in a place that dominates them."""
    _check_blocks(function)
    _check_phis(function)
    _check_uses(function)


def _error(function: Function, instruction: Instruction, cause: str) -> InputError:
    return InputError(
        f"{cause}, in `{instruction.text}`" if instruction.text else cause, function.file, instruction.line
    )


def _check_blocks(function: Function) -> None:
    if not function.blocks:
        raise InputError(f"function {function.name} has no blocks", function.file, function.line)
    labels: set[str] = set()
    for block in function.blocks:
        if not block.instructions:
            raise InputError(f"block %{block.label} is empty: end it with a terminator", function.file, function.line)
        if block.label in labels:
            raise _error(function, block.instructions[0], f"label %{block.label} is defined twice")
        labels.add(block.label)
    for block in function.blocks:
        *body, last = block.instructions
        if last.op not in TERMINATORS:
            raise _error(function, last, f"block %{block.label} ends with no terminator, such as `br` or `ret`")
        for instruction, following in zip(body, block.instructions[1:]):
            if instruction.op in TERMINATORS:
                raise _error(function, following, f"block %{block.label} goes on after its terminator")
            if following.op == "phi" and instruction.op != "phi":
                raise _error(function, following, "a phi must come before the other instructions of its block")
        for instruction in block.instructions:
            for label in instruction.labels:
                if label not in labels:
                    raise _error(function, instruction, f"label %{label} is not defined")
        if function.blocks[0].label in last.labels:
            raise _error(function, last, "the entry block cannot be branched to")


def _check_phis(function: Function) -> None:
    before = predecessors(function)
    for block in function.blocks:
        for phi in block.instructions:
            if phi.op != "phi":
                break
            if sorted(phi.labels) != sorted(before[block.label]):
                names = ", ".join(f"%{label}" for label in before[block.label]) or "it has none"
                raise _error(function, phi, f"a phi needs one value for each predecessor of %{block.label} ({names})")


def _check_uses(function: Function) -> None:
    definitions: dict[str, tuple[Type, str, int]] = {}
    for parameter in function.parameters:
        if parameter.name in definitions:
            raise InputError(f"parameter %{parameter.name} is defined twice", function.file, function.line)
        definitions[parameter.name] = parameter.type, function.blocks[0].label, -1
    for block in function.blocks:
        for position, instruction in enumerate(block.instructions):
            if instruction.result in definitions:
                raise _error(function, instruction, f"%{instruction.result} is defined twice")
            if instruction.result is not None:
                definitions[instruction.result] = instruction.type, block.label, position

    subtrees = _dominated(function)
    for block in function.blocks:
        for position, instruction in enumerate(block.instructions):
            for index, operand in enumerate(instruction.operands):
                if not isinstance(operand, Local):
                    continue
                if operand.name not in definitions:
                    raise _error(function, instruction, f"%{operand.name} is not defined")
                type, home, defined_at = definitions[operand.name]
                if type != operand.type:
                    raise _error(function, instruction, f"%{operand.name} has type {type}, not {operand.type}")
                # A phi uses its operand at the end of the block that it comes from.
                user = instruction.labels[index] if instruction.op == "phi" else block.label
                if user not in subtrees:
                    continue
                if user == home:
                    dominated = instruction.op == "phi" or defined_at < position
                else:
                    dominated = subtrees[user][-1] in subtrees.get(home, ())
                if not dominated:
                    cause = f"the definition of %{operand.name} does not dominate this use (some path skips it)"
                    raise _error(function, instruction, cause)


def _dominated(function: Function) -> dict[str, range]:
    """For each reachable block, the post-order numbers of its subtree of the dominator tree, its own last."""
    parents = dominators(function)
    children: dict[str, list[str]] = {label: [] for label in parents}
    for label, parent in parents.items():
        if label != parent:
            children[parent].append(label)
    subtrees: dict[str, range] = {}
    for number, label in enumerate(postorder(children, function.blocks[0].label)):
        subtrees[label] = range(min((subtrees[child].start for child in children[label]), default=number), number + 1)
    return subtrees
