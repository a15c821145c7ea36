"""What follows from the object that a pointer is made from: its bounds, its constness and its lifetime."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from legality.errors import Unsupported
from legality.program import Constant, Function, Global, Instruction, Local, Operand, Pointer, flow, provenance, size_of
from legality.program.nest import loops_around

START, END = "lifetime.start", "lifetime.end"


def with_objects(function: Function) -> Function:
    """The function with what it says of objects as flags."""
    objects = _Objects(function)
    lifetimes = _lifetime_flags(function, objects)

    def marked(each: Instruction) -> Instruction:
        each = replace(each, flags=each.flags - {"tail"} | lifetimes[id(each)]) if id(each) in lifetimes else each
        if each.op == "gep" and "inbounds" in each.flags:
            base = objects.only(each.operands[0])
            if base and (size := objects.size(base)):
                return replace(each, operands=(*each.operands, base), flags=each.flags | {f"object-size({size})"})
        elif each.op in provenance.ACCESSES and objects.is_read_only(each.operands[0]):
            return replace(each, flags=each.flags | {"promise:invariant.load" if each.op == "load" else "read-only"})
        elif each.op in provenance.ACCESSES[1:] and objects.may_be_read_only(each.operands[0]):
            return replace(each, flags=each.flags | {"promise:the pointer is not to constant memory"})
        elif each.op.startswith(("memcpy.", "memset.")):
            places = [at for at, x in enumerate(each.operands[:2]) if objects.is_read_only(x)]
            return replace(each, flags=each.flags | {f"{provenance.READ_ONLY_OPERAND}{at}" for at in places})
        return each

    return function.mapped(marked)


def _is_fixed(operand: Operand) -> bool:
    in_constant_space = isinstance(operand.type, Pointer) and operand.type.space == "constant"
    return in_constant_space or (isinstance(operand, Global) and operand.read_only)


def _is_opaque_access(each: Instruction) -> bool:
    return each.op.startswith(("memcpy", "memmove", "memset", "nvvm.atomic."))


class _Objects:
    def __init__(self, function: Function) -> None:
        instructions = list(function.instructions())
        self.slots = {each.result: each for each in instructions if each.op == "alloca" and each.result}
        self._is_shared = function.machine.family not in ("amdgpu", "nvptx", "spirv")
        steps = [each for each in instructions if each.result and provenance.origins(each)]
        self._roots: dict[str, set[Operand]] = {each.result or "": set() for each in steps}
        is_in_fixed_object = provenance.made_only_from(
            function, lambda x: _is_fixed(x) and not (isinstance(x, Local) and x.name in self._roots)
        )
        self.is_read_only: Callable[[Operand], bool] = lambda x: _is_fixed(x) or is_in_fixed_object(x)
        first = (each.result or "" for each in steps if any(map(_is_fixed, provenance.origins(each))))
        self._from_read_only = provenance.made_from(function, first)
        count = -1
        while count < (count := sum(map(len, self._roots.values()))):
            for each in steps:
                self._roots[each.result or ""].update(*map(self.roots, provenance.origins(each)))

    def roots(self, pointer: Operand) -> set[Operand]:
        """All that it may be made from."""
        return self._roots.get(pointer.name, {pointer}) if isinstance(pointer, Local) else {pointer}

    def may_be_read_only(self, pointer: Operand) -> bool:
        return isinstance(pointer, Local) and pointer.name in self._from_read_only

    def only(self, pointer: Operand) -> Operand | None:
        roots = self.roots(pointer)
        return next(iter(roots)) if len(roots) == 1 else None

    def slots_of(self, pointer: Operand) -> set[str]:
        return {root.name for root in self.roots(pointer) if isinstance(root, Local) and root.name in self.slots}

    def size(self, root: Operand) -> int | None:
        if isinstance(root, Local) and root.name in self.slots:
            size = self.slots[root.name].operands[0]
            return int(size.elements[0]) if isinstance(size, Constant) else None
        return root.size if isinstance(root, Global) else None

    def may_reach_any_slot(self, each: Instruction) -> bool:
        """Whether it may use the address of an alloca that was stored, cast to an integer or passed on."""
        if each.op not in provenance.ACCESSES or not each.access:
            return each.op == "call" or _is_opaque_access(each)
        if self._is_shared and each.access.ordering != "plain":
            return True  # It may tell another thread to.
        unknown = (x for x in self.roots(each.operands[0]) if isinstance(x, Local) and x.name not in self.slots)
        return each.access.space in ("generic", "private") and any(unknown)


class _Slot(NamedTuple):
    """One state that an alloca may be in."""

    is_alive: bool
    is_written: bool = False
    is_reset: bool = False
    """A `lifetime.start` has wiped what was written. The executor's memory still holds it."""
    has_escaped: bool = False
    is_fresh: bool = False
    """Nothing has been written since its lifetime started."""


def _lifetime_flags(function: Function, objects: _Objects) -> dict[int, set[str]]:
    """By the identity of the instruction."""
    marked = set()
    for marker in (each for each in function.instructions() if each.op in (START, END)):
        if not isinstance(marker.operands[0], Constant):
            if not objects.only(marker.operands[0]) or not objects.slots_of(marker.operands[0]):
                raise Unsupported(f"a `{marker.op}` of what is no alloca is not modelled", function.file, marker.line)
            marked |= objects.slots_of(marker.operands[0]) if marker.op == START else set()
    tails = {id(each): set[str]() for each in function.instructions() if "tail" in each.flags}
    flags = defaultdict(set, tails)
    ended = {name for each in function.instructions() if each.op == END for name in objects.slots_of(each.operands[0])}
    _refuse_in_loops(function, marked | ended)
    for slot in objects.slots if tails else marked | ended:
        for each, states in _states(function, _stepper(objects, slot, starts_alive=slot not in marked)):
            flags[id(each)] |= _use_flags(objects, slot, each, states)
    return flags


def _refuse_in_loops(function: Function, slots: set[str]) -> None:
    late = [(block, x) for block in function.blocks[1:] for x in block.instructions if x.result in slots]
    around = loops_around(function) if late else {}
    for block, each in late:
        if len(around.get(block.label, ())) > 1:
            raise Unsupported("the lifetime of an alloca in a loop is not modelled", function.file, each.line)


def _use_flags(objects: _Objects, slot: str, each: Instruction, states: set[_Slot]) -> set[str]:
    if each.op not in (*provenance.ACCESSES, "call"):
        may_reach = _is_opaque_access(each) and any(state.has_escaped for state in states)
        is_used = may_reach or any(slot in objects.slots_of(x) for x in each.operands)
        return {"promise:tail"} if is_used and "tail" in each.flags else set()
    is_dead = not any(state.is_alive for state in states)
    is_empty = each.op == "call" and all(state.is_fresh or not state.is_alive for state in states)
    if not any(slot in objects.slots_of(x) for x in (each.operands if each.op == "call" else each.operands[:1])):
        states = {state for state in states if state.has_escaped and objects.may_reach_any_slot(each)}
    elif each.op != "call" and objects.only(each.operands[0]) and is_dead:
        return {"dead"}
    found = {
        "promise:tail": bool(states) and "tail" in each.flags,
        f"promise:lifetime of %{slot}": any(not state.is_alive for state in states),
        f"promise:contents of %{slot}": each.op != "store" and any(x.is_alive and x.is_reset for x in states),
        # Only what holds on every path may excuse a target.
        f"surely:lifetime of %{slot}": is_dead,
        f"surely:contents of %{slot}": is_dead or is_empty,
    }
    return {flag for flag, holds in found.items() if holds}


def _stepper(objects: _Objects, slot: str, starts_alive: bool) -> Callable[[Instruction, _Slot], _Slot]:
    def step(each: Instruction, state: _Slot) -> _Slot:
        if each.result == slot:
            return _Slot(starts_alive, has_escaped=state.has_escaped)  # In a loop, the earlier ones live on.
        uses = [at for at, operand in enumerate(each.operands) if slot in objects.slots_of(operand)]
        if state.has_escaped and objects.may_reach_any_slot(each) and each.op != "load":
            state = state._replace(is_fresh=False)
        if not uses or provenance.origins(each) or each.op == "icmp":
            return state
        if each.op in (START, END):
            return state._replace(is_alive=each.op == START, is_reset=state.is_written, is_fresh=True)
        if each.op not in provenance.ACCESSES or uses != [0]:
            return state._replace(is_written=True, has_escaped=True, is_fresh=False)
        address = each.operands[0]
        is_whole = each.op == "store" and isinstance(address, Local) and address.name == slot
        is_whole = is_whole and size_of(each.operands[1].type) == 8 * (objects.size(address) or 0)
        if each.op == "load":
            return state
        return state._replace(is_written=True, is_reset=state.is_reset and not is_whole, is_fresh=False)

    return step


def _states(function: Function, step: Callable[[Instruction, _Slot], _Slot]) -> list[tuple[Instruction, set[_Slot]]]:
    """Each instruction that can be reached, with the states in which it may be."""
    blocks = flow.reverse_postorder(function)
    entering: dict[str, set[_Slot]] = defaultdict(set, {blocks[0].label: {_Slot(True)}})
    found: list[tuple[Instruction, set[_Slot]]] = []
    count = -1
    while count < (count := sum(map(len, entering.values()))):
        found = []
        for block in blocks:
            states = entering[block.label]
            for each in block.instructions:
                found.append((each, states))
                states = {step(each, state) for state in states}
            for label in block.instructions[-1].labels:
                entering[label] |= states
    return found
