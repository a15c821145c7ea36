"""Which objects an access may touch. That follows from how its pointer was made, and never from its bits."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from legality.program import (
    Constant,
    Function,
    Global,
    Instruction,
    Local,
    Operand,
    Parameter,
    Pointer,
    flow,
    scalars,
    ssa,
)
from legality.program.form import MAY_ALIAS
from legality.program.provenance import ACCESSES, PASSED, origins
from legality.terms.term import Term, variables
from legality.wave.gep import OWN_OBJECT
from legality.wave.promises import stated
from legality.wave.trace import Event

Roots = frozenset[str]
"""What a pointer may be based on. Arguments and globals go by their names, with a sigil."""
OPAQUE = "some object from "
SLOT, RESULT = "alloca ", f"{OPAQUE}the result "
"""With the instruction's name: an alloca; or a load or a call, whose result may point anywhere."""
FROM_HOST = f"{OPAQUE}a struct that the host passed"
WITHIN = "within "
"""Starts the flag that names the variable of an access, once that is laid out as part of another."""
_FROM_INTEGER, _CONSTANT = "any at this address", "a constant address"
_FROZEN = "no object, if poison was frozen"
_ANOTHER_MEMBER, _EARLIER = f"{OPAQUE}another member", f"{OPAQUE}an earlier iteration"
_ONLY_READS = re.compile(r"\bread\b")
_TO_INTEGER = ("ptrtoint", "ptrtoaddr")
_ARITHMETIC = frozenset({"add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "zext", "sext", "trunc"})


class Objects:
    def __init__(self, function: Function, parameters: Sequence[Parameter]) -> None:
        """`parameters` are the source's, which name those of its target too."""
        self._function = function
        self._defining = {each.result: each for each in function.instructions()}
        self._arguments = {
            own.name: f"%{x.name}" if isinstance(x.type, Pointer) else f"{OPAQUE}%{x.name}"
            for own, x in zip(function.parameters, parameters)
            if has_pointers(x)
        }
        self._found: dict[Operand | None, Roots] = {None: frozenset({OPAQUE})}

    def of(self, event: Event) -> Roots:
        return self._reached_by(event.instruction)

    def _reached_by(self, instruction: Instruction) -> Roots:
        """Those of an access's address, or of all a call's arguments."""
        pointers = list(filter(has_pointers, instruction.operands))
        if instruction.op == "call":
            return self.of_values(pointers)
        if ".buffer." in instruction.op:  # Its data comes first, and may be a pointer too.
            pointers = [x for x in pointers[-1:] if isinstance(x.type, Pointer) and x.type.space == "buffer"]
        return self._of_pointer(pointers[0] if pointers else None)

    def of_values(self, values: Iterable[Operand]) -> Roots:
        return frozenset[str]().union(*map(self._of_pointer, values))

    def _of_pointer(self, pointer: Operand | None) -> Roots:
        if pointer and pointer not in self._found:
            names, seen, pending = set[str](), {pointer}, [pointer]
            while pending:
                found = self._found.get(operand := pending.pop()) or self._trace_back(operand)
                if sum(isinstance(scalar, Pointer) for scalar in scalars(operand.type)) > 1:
                    names.add(_ANOTHER_MEMBER)
                if self._may_be_frozen_poison(operand):
                    names.add(_FROZEN)
                if isinstance(found, str | frozenset):
                    names |= {found} if isinstance(found, str) else found
                else:
                    pending += (each for each in found if each not in seen)
                    seen.update(found)
            if not names:
                return frozenset({_FROM_INTEGER})
            if any(x.startswith((SLOT, RESULT)) for x in names) and self._may_be_carried_over(seen):
                names.add(_EARLIER)
            self._found[pointer] = frozenset(names)
        return self._found[pointer]

    def _may_be_frozen_poison(self, value: Operand) -> bool:
        maker = self._defining.get(value.name) if isinstance(value, Local) and has_pointers(value) else None
        frozen = maker.operands[0] if maker and maker.op == "freeze" else None
        return frozen is not None and (isinstance(frozen, Constant) or frozen.name in self._defining)

    def _may_be_carried_over(self, values: set[Operand]) -> bool:
        """Whether a phi among them may hold what an instruction gave in an earlier iteration, and nothing else."""
        makers = (self._defining.get(x.name) for x in values if isinstance(x, Local))
        return any(isinstance(x, Constant) for x in values) and any(x and x.op == "phi" for x in makers)

    def _trace_back(self, operand: Operand) -> str | Sequence[Operand]:
        """The object that a value names, or the values that it is made from."""
        if isinstance(operand, Global):
            return f"@{operand.name}"
        if isinstance(operand, Constant):
            return _CONSTANT if has_pointers(operand) and set(operand.elements) - {"poison", "undef"} else ()
        if operand.name in self._arguments:
            return self._arguments[operand.name]
        maker = self._defining.get(operand.name) or Instruction("parameter")
        if PASSED in maker.flags:
            return FROM_HOST
        if not has_pointers(operand):
            return maker.operands if maker.op == "ptrtoint" else _contributors(maker) or _FROM_INTEGER
        if maker.op == "inttoptr":
            return maker.operands if self._comes_from_a_pointer(maker.operands[0]) else _FROM_INTEGER
        if maker.op == "alloca":
            return SLOT + operand.name
        if maker.access or maker.op == "call" or ".buffer." in maker.op:
            return RESULT + operand.name
        return origins(maker) or list(filter(has_pointers, maker.operands)) or OPAQUE + maker.op

    def _comes_from_a_pointer(self, number: Operand) -> bool:
        seen, pending = {number}, [number]
        while pending:
            value = pending.pop()
            maker = self._defining.get(value.name) if isinstance(value, Local) else None
            if maker and PASSED in maker.flags:
                return True
            if maker and maker.op == "ptrtoint" and not isinstance(maker.operands[0], Constant):
                return True
            if maker:
                pending += (each for each in _contributors(maker) if each not in seen)
                seen.update(_contributors(maker))
        return False

    def may_alias(self, a: Event, b: Event) -> bool:
        return self.may_overlap(a.instruction, b.instruction)

    def may_overlap(self, a: Instruction, b: Instruction) -> bool:
        ours, theirs = self._reached_by(a), self._reached_by(b)
        if ours & theirs or (ours & self._dynamic and theirs & self._dynamic) or not are_known(ours | theirs):
            return True
        return MAY_ALIAS in self._function.attributes and not _are_in_two_spaces(a, b) and self._may_meet(ours, theirs)

    def have_two_bases(self, a: Event, b: Event, lane: int) -> bool:
        """PTX has no pointers, so there the addresses' bits tell."""
        if self._function.language != "ptx" or MAY_ALIAS in self._function.attributes:
            return False
        bases = {_stepped_from(event.addresses[lane]) if event.addresses else None for event in (a, b)}
        return len(bases - {None}) == 2 and not self._dynamic >= bases

    def are_surely_apart(self, a: Event, b: Event) -> bool:
        """Without the assumption that distinct arguments do not overlap."""
        return not self.may_alias(a, b) and not self._may_meet(self.of(a), self.of(b))

    def _may_meet(self, *sides: Roots) -> bool:
        """Whether the caller can make two known objects overlap."""
        ours, theirs = ({x for x in roots - self.noalias if not x.startswith(SLOT)} for roots in sides)
        return bool(ours and theirs) and any(x[0] == "%" for x in ours | theirs)

    @cached_property
    def noalias(self) -> Roots:
        promises, parameters = self._function.attributes, enumerate(self._function.parameters)
        return frozenset(self._arguments.get(x.name, "") for at, x in parameters if f"promise:{at}:noalias" in promises)

    def may_initialize(self, roots: Roots) -> bool:
        """Whether a write to these objects may be one that `initializes` promises."""
        parameters, promises = enumerate(self._function.parameters), self._function.attributes
        named = {self._arguments.get(x.name) for at, x in parameters if stated(promises, f"promise:{at}:initializes")}
        return bool(named & roots or (named and not are_known(roots)))

    def may_be_on_stack(self, access: Event) -> bool:
        roots = self.of(access)
        return any(x.startswith(SLOT) for x in roots) or (self._leaks_a_slot and not are_known(roots))

    @cached_property
    def _leaks_a_slot(self) -> bool:
        leaking = (x for x in self._function.instructions() if x.access or x.op in ("call", "ptrtoint"))
        values = (value for each in leaking for value in each.operands[each.op in ACCESSES :])
        return any(root.startswith(SLOT) for root in self.of_values(values))

    @cached_property
    def _dynamic(self) -> set[str]:
        """All external arrays in shared memory start at one address."""
        named = self._function.globals()
        return {f"@{x.name}" for x in named if x.type.space == "shared" and not x.size}

    def may_be_read_only(self, access: Event) -> bool:
        """By what the function says of its globals, its parameters or all the memory that it touches."""
        roots, fixed = self.of(access), self._read_only
        return bool(fixed and (OPAQUE in fixed or roots & fixed or not are_known(roots)))

    @cached_property
    def _read_only(self) -> set[str]:
        function = self._function
        operands = [x for each in function.instructions() for x in each.operands]
        found = {f"@{x.name}" for x in operands if isinstance(x, Global) and x.read_only}
        for index, parameter in enumerate(function.parameters):
            if function.attributes & {f"promise:{index}:readonly", f"promise:{index}:readnone"}:
                found |= self.of_values([Local(parameter.name, parameter.type)])
        has_constant_space = any(isinstance(x.type, Pointer) and x.type.space == "constant" for x in operands)
        is_limited = any(
            flag.startswith("promise:memory(") and _ONLY_READS.search(flag) for flag in function.attributes
        )
        return found | {OPAQUE} if is_limited or has_constant_space else found

    @cached_property
    def mixes_objects(self) -> bool:
        """Whether it may learn enough of an address to tell that it equals one in another object."""
        instructions = list(self._function.instructions())
        moving = (x for x in instructions if x.op in ACCESSES and any(map(has_pointers, _moved_by(x))))
        punned = [x for x in moving if any(self.may_overlap(x, number) for number in self._readers_of_numbers)]
        # The bits of one pointer that is only loaded say nothing about any other.
        is_loaded = all(x.op == "load" for x in punned) and len(punned) < 2
        return not is_loaded or any(map(self._shows_an_address, instructions))

    def _shows_an_address(self, each: Instruction) -> bool:
        if each.op == "icmp" and has_pointers(each.operands[0]):
            others = [x for x in each.operands if not self._is_no_address(x)]
            is_relative = len(others) == 2 and each.variant in ("eq", "ne")  # An order shows where addresses wrap.
            are_apart = len(others) == 2 and len(self.of_values(others)) > 1
            return are_apart or (not is_relative and any(map(self._may_stray, others)))
        if each.op == "gep":  # Where it does not wrap bounds the address.
            return "inbounds" not in each.flags and bool(each.flags & {"nuw", "nusw"})
        if each.op in _TO_INTEGER:
            return not all(map(_hides_the_address, self._users[each.result]))
        if each.op.startswith("ptrmask"):
            return not _keeps_high_bits(each.operands[1])
        return each.op == "cmpxchg" and has_pointers(each.operands[1])

    @cached_property
    def _users(self) -> Mapping[str | None, Sequence[Instruction]]:
        return ssa.users(self._function)

    @cached_property
    def _readers_of_numbers(self) -> list[Instruction]:
        readers = (x for x in self._function.instructions() if x.op in ("load", "atomicrmw", "cmpxchg"))
        return [x for x in readers if not has_pointers(Local("", x.type))]

    def _is_no_address(self, value: Operand) -> bool:
        is_valid = "null_pointer_is_valid" in self._function.attributes
        spaces = {scalar.space for scalar in scalars(value.type) if isinstance(scalar, Pointer)}
        return _is_null(value) and not (spaces & {"shared", "private"} or is_valid)

    def _may_stray(self, pointer: Operand) -> bool:
        return isinstance(pointer, Local) and pointer.name in self._strays

    @cached_property
    def _strays(self) -> set[str | None]:
        """What may come of a step with no bounds, which can lead from any object to null."""
        steps = (x for x in self._function.instructions() if x.op in ("gep", "inttoptr") and "inbounds" not in x.flags)
        loads = [x for x in self._function.instructions() if x.op in ACCESSES and has_pointers(Local("", x.type))]
        found, pending = set[str | None](), list(steps)
        while pending:
            if (each := pending.pop()).result not in found:
                found.add(each.result)
                for user in self._users[each.result]:
                    is_stored = any(isinstance(x, Local) and x.name == each.result for x in user.operands[1:])
                    pending += loads * is_stored if user.op in ACCESSES else [user] * has_pointers(Local("", user.type))
        return found

    @cached_property
    def steps_from_a_constant(self) -> bool:
        bases = (each.operands[0] for each in self._function.instructions() if each.op == "gep")
        return _CONSTANT in self.of_values(bases)

    def may_see(self, read: Event, write: Event) -> bool:
        """Whether an access may read what another wrote: earlier on, or in an earlier iteration."""
        is_earlier = write.time < read.time or bool(set(read.place.loops) & set(write.place.loops))
        return read.op != "store" and bool(write.written) and is_earlier and self.may_alias(read, write)

    def location(self, access: Event) -> str | None:
        """What a precondition calls the access's memory. PTX has no pointers, so there the address's bits tell."""
        objects = self.of(access)
        if self._function.language == "ptx":
            return base_of(access.addresses[-1])
        name = min(objects)
        return name.removeprefix("%") if len(objects) == 1 and name[0] in "%@" else None


class Provenance:
    """At the same address, an access is still undefined if its pointer belongs to another object."""

    def __init__(self, source: Objects, target: Objects, names: Mapping[str, str]) -> None:
        """`names` gives the source's name for the result of an alloca, a load or a call of the target."""
        self._source, self._target = source, target
        self._roots = {kind + new: kind + old for new, old in names.items() for kind in (SLOT, RESULT)}

    @property
    def _is_mixed(self) -> bool:
        """If not, two pointers that are equal on every input have come the same way."""
        return self._source.mixes_objects or self._target.mixes_objects

    def of_access(self, ours: Event, theirs: Event) -> bool:
        return self._may_stand_for(self._source.of(ours), self._target.of(theirs))

    def of_stored(self, ours: Sequence[Event], theirs: Event) -> bool:
        """A `cmpxchg` that leaves the bits as they are may still put another object's pointer in their place."""
        old, new = [value for each in ours for value in _stored(each)], _stored(theirs)
        if theirs.op == "cmpxchg" and not any(map(has_pointers, old)):
            return self._target.of_values(filter(has_pointers, new)) <= {_CONSTANT}
        return self.of_values(old, new)

    def may_drop(self, ours: Sequence[Event]) -> bool:
        """Whether memory that has the bits that these store needs no more: a pointer's object, or a first write."""
        if any(x.op == "store" and self._target.may_initialize(self._source.of(x)) for x in ours):
            return False
        stored = {
            value.name if isinstance(value, Local) else "" for x in ours for value in _stored(x) if has_pointers(value)
        }
        return not self._is_mixed or stored <= {each.instruction.result for each in ours}

    def of_values(self, ours: Sequence[Operand], theirs: Sequence[Operand]) -> bool:
        """An integer may stand for any pointer, and so may a constant that equals it, as LLVM has it."""
        old, new = list(filter(has_pointers, ours)) or ours, list(filter(has_pointers, theirs))
        roots = self._target.of_values(new) - {_CONSTANT * (not self._target.steps_from_a_constant)}
        return not (old and roots) or self._may_stand_for(self._source.of_values(old), roots)

    def _may_stand_for(self, old: Roots, roots: Roots) -> bool:
        new = frozenset(self._roots.get(x, f"{x} of the target") if x.startswith((SLOT, RESULT)) else x for x in roots)
        if new == old and len(new) == 1:
            return True
        if _CONSTANT in new - old or self._is_mixed:
            return False
        return bool(new & old) or not are_known(new) or any(x.startswith(OPAQUE) for x in old)


def with_objects_of_steps(function: Function, parameters: Sequence[Parameter]) -> Function:
    """Gives each `inbounds` step the pointer that its chain of steps starts at, whose object bounds it."""
    objects = Objects(function, parameters)
    reached = (each for block in flow.reverse_postorder(function) for each in block.instructions)
    defining = {each.result: each for each in reached}  # Dead code may use its own result.

    def marked(step: Instruction) -> Instruction:
        if step.op != "gep" or "inbounds" not in step.flags or len(step.operands) % 2 == 0:
            return step
        start = step.operands[0]
        while isinstance(start, Local) and (maker := defining.get(start.name)) and maker.op in ("gep", "bitcast"):
            start = maker.operands[0]
        roots = sorted(RESULT if x.startswith((SLOT, RESULT)) else x for x in objects.of_values([start]))
        return replace(step, operands=(*step.operands, start), flags=step.flags | {f"{OWN_OBJECT}{roots}"})

    return function.mapped(marked)


def _moved_by(access: Instruction) -> tuple[Operand, ...]:
    return (Local("", access.type), *access.operands[1:])


def _contributors(number: Instruction) -> Sequence[Operand]:
    """The integers that one is computed from."""
    return number.operands[number.op == "select" :] if number.op in (*_ARITHMETIC, "phi", "select") else ()


def _stored(access: Event) -> Sequence[Operand]:
    """A buffer intrinsic has its data first."""
    operands = access.instruction.operands if access.op != "load" else ()
    return operands[:1] if ".buffer." in access.instruction.op else operands[-1:]


def _are_in_two_spaces(*accesses: Instruction) -> bool:
    spaces = {each.access.space if each.access else "generic" for each in accesses}
    return len(spaces) > 1 and spaces <= {"global", "shared", "private"}


def _keeps_high_bits(mask: Operand) -> bool:
    bits = mask.elements[0] if isinstance(mask, Constant) else None
    return isinstance(bits, int) and bits | 0xFFF == (1 << scalars(mask.type)[0].bits) - 1


def _is_null(operand: Operand) -> bool:
    return isinstance(operand, Constant) and not any(operand.elements)


def _hides_the_address(user: Instruction) -> bool:
    masks = (x.elements[0] for x in user.operands if isinstance(x, Constant) and len(x.elements) == 1)
    return user.op == "inttoptr" or (user.op == "and" and any(isinstance(mask, int) and mask < 256 for mask in masks))


def are_known(roots: Roots) -> bool:
    return not any(x.startswith((OPAQUE, _FROM_INTEGER, _CONSTANT)) for x in roots)


def has_pointers(value: Operand | Parameter) -> bool:
    return any(isinstance(scalar, Pointer) for scalar in scalars(value.type))


def base_of(address: Term) -> str | None:
    """The one pointer argument or global that an address's bits are made from. It need not point into that."""
    names, seen, pending = set(), set(), [address]
    while pending:
        term = pending.pop()
        if term not in seen:
            seen.add(term)
            if term.op == "var" and term.param.family.startswith("&"):
                names.add(term.param.family[1:])
            elif term.op in ("add", "sub", "and", "or", "xor", "concat", "extract", "select"):
                pending += term.args[term.op == "select" :]
    return names.pop() if len(names) == 1 else None


def _stepped_from(address: Term) -> str | None:
    """The pointer argument or global that an address is an offset from, whatever the offset."""
    while address.op == "add" and len(bases := [x for x in address.args if _pointers_in(x)]) == 1:
        address = bases[0]
    is_aligned = address.op == "concat" and len(address.args) == 2 and address.args[0].value == 0
    start = address.args[1].args[0] if is_aligned and address.args[1].op == "extract" else address
    return start.param.family[1:] if _pointers_in(start) == [start] else None


def _pointers_in(term: Term) -> list[Term]:
    return [each for each in variables(term) if each.param.family.startswith("&")]
