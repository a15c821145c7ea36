"""What attributes, flags and metadata promise. A broken promise gives poison or undefined behaviour."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from legality.arith.formats import Float
from legality.program import Access, Constant, Instruction, Operand, Pointer, Scalar, Space, Type, scalars
from legality.program.provenance import ACCESSES
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term, const
from legality.wave import gep, pointers
from legality.wave.floating import CLASSES, in_classes, under_flags
from legality.wave.values import Lanes, Register, Value, any_poison
from legality.wave.wave import Wave

PROMISE, SETTING = "promise:", "setting:"
LIFETIME = ("lifetime of %", "contents of %")
"""With the name of an alloca: that the instruction does not use it while it is dead, or read what a new lifetime has
wiped. The reader puts these wherever that may happen, and marks with `surely:` where it would on every path."""
_BOUNDS = r"i\d+ -?\d+, -?\d+(?:, -?\d+, -?\d+)*"
_MODELLED = re.compile(
    rf"(\d+:)?(noundef|nonnull|align\(\d+\)|range\({_BOUNDS}\)|nofpclass\([a-z ]+\)|nofpclass\(\d+\))"
    rf"|noalias\.addrspace\({_BOUNDS}\)"
)
_SPACES: dict[Space, int] = {"global": 1, "shared": 3, "constant": 4, "private": 5}
"""The numbers that AMDGPU and NVPTX share."""
_WITHOUT_FAST_MATH = ("amdgcn.", "nvvm.", "lanes", "uitofp", "sitofp")
"""Operations whose own meaning may leave out `nnan`, `ninf` and `nsz`."""


def is_modelled(promise: str) -> bool:
    """Whether every run that breaks it has poison or undefined behaviour for that."""
    return bool(_MODELLED.fullmatch(promise))


def stated(flags: Iterable[str], prefix: str = PROMISE) -> list[str]:
    return sorted(flag.removeprefix(prefix) for flag in flags if flag.startswith(prefix))


def unmodelled(instruction: Instruction) -> list[str]:
    found = [promise for promise in stated(instruction.flags) if not is_modelled(promise)]
    spaces = set(_ruled_out(instruction))
    if instruction.op == "load" and len(spaces & {"global", "constant"}) == 1:  # the model has these two as one
        found += [f"noalias.addrspace({space})" for space in spaces & {"global", "constant"}]
    return found


def about_value(load: Instruction) -> frozenset[str]:
    """What a load promises of its result."""
    kept = (x for x in load.flags if x.startswith(PROMISE) and is_modelled(x.removeprefix(PROMISE)))
    return frozenset(x for x in kept if "addrspace" not in x) | load.flags & {"noundef"}


def known_of(source: Instruction) -> set[str]:
    """Its unmodelled promises, those that they imply, and those of its callee."""
    return {*unmodelled(source), *stated(source.flags, "implied:"), *stated(source.flags, "callee:")}


def added(source: Instruction, target: Instruction, names: Mapping[str, str] | None = None) -> list[str]:
    """What an access, fence or call of the target promises, its source does not, and no run models; and each setting
    that only one of them has. `names` gives the source's name for each alloca of the target."""

    def is_covered(promise: str) -> bool:
        if not promise.startswith(LIFETIME):  # A group goes by the pointer's SSA value, which no proof keeps.
            return promise in before and not promise.startswith("invariant.group")
        kind, _, slot = promise.partition("%")
        return bool(names and slot in names and f"surely:{kind}%{names[slot]}" in source.flags)

    before = known_of(source)
    new = [promise for promise in unmodelled(target) if not is_covered(promise)]
    return new + stated(source.flags ^ target.flags, SETTING)


def _ranges(promise: str) -> list[tuple[int, int]]:
    bounds = [int(bound) for bound in re.findall(r"(?<![i\d])-?\d+", promise)]
    return list(zip(bounds[::2], bounds[1::2]))


def _is_within(a: Term, ranges: list[tuple[int, int]]) -> Term:
    """Each range leaves out its end, and may wrap."""
    return t.any_(t.ult(t.sub(a, const(a.width, low)), const(a.width, high - low)) for low, high in ranges)


def _test(promise: str, scalar: Scalar) -> Callable[[Term], Term] | None:
    """When a value breaks the promise."""
    name, _, argument = promise.removesuffix(")").partition("(")
    if isinstance(scalar, Pointer):
        if name == "nonnull":
            return lambda a: t.eq(a, pointers.to_register(scalar, const(scalar.bits, 0)))
        if name == "align" and argument.isdecimal():
            return lambda a: pointers.misaligned(a, min(int(argument), 1 << 32))
    elif name == "range" and is_modelled(promise):
        return lambda a: t.not_(_is_within(a, _ranges(promise)))
    elif name == "nofpclass" and isinstance(scalar, Float) and is_modelled(promise):
        words = argument.split()
        named = (1 << at for at, each in enumerate(CLASSES) if {each, each[1:], "all"} & {*words})
        classes = int(argument) if argument.isdecimal() else sum(named)
        return lambda a: in_classes(scalar, classes, a)
    return None


def _keeping(wave: Wave, promises: list[str], type: Type, register: Register) -> Register:
    """The value, or poison where it breaks one of the promises."""
    is_dereferenceable = any(promise.startswith("dereferenceable(") for promise in promises)
    if is_dereferenceable and type == Pointer() and "null_pointer_is_valid" not in wave.function.attributes:
        promises = [*promises, "nonnull"]
    tests = [test for promise in promises for scalar in scalars(type)[:1] if (test := _test(promise, scalar))]
    if tests:
        register = wave.elementwise(lambda a: Value(a, t.any_(test(a) for test in tests)), register)
    if any(promise == "noundef" or promise.startswith("dereferenceable") for promise in promises):
        wave.undefined_if([any_poison(lane) for lane in register.lanes], "poison where noundef is promised")
    return register


def _must_be_defined(wave: Wave, operand: Operand) -> None:
    if isinstance(operand, Constant) and "undef" in operand.elements:
        wave.undefined_if((TRUE,) * wave.width, "undef where a defined value is needed")


def on_entry(wave: Wave, index: int, argument: Register) -> Register:
    """An argument, under the attributes of its parameter."""
    parameter, promises = wave.function.parameters[index], stated(wave.function.attributes, f"{PROMISE}{index}:")
    if isinstance(parameter.type, Pointer):
        for promise in promises:
            if size := re.fullmatch(r"dereferenceable\((\d{1,9})\)", promise):
                gep.lie_within_objects(wave, parameter.type, argument, int(size[1]))
        if any(pointers.misaligned(address, parameter.align) is not FALSE for address in set(argument.bits)):
            promises.append(f"align({parameter.align})")
    return _keeping(wave, promises, parameter.type, argument)


def on_operands(wave: Wave, operands: list[Register]) -> list[Register]:
    """The operands of the current instruction, under what it promises of them."""
    instruction = wave.instruction
    if instruction.op in ACCESSES:
        _must_be_defined(wave, instruction.operands[0])
    if not instruction.flags:
        return operands
    kept = []
    for index, (operand, register) in enumerate(zip(instruction.operands, operands)):
        promises = stated(instruction.flags, f"{PROMISE}{index}:")
        if "noundef" in promises:
            _must_be_defined(wave, operand)
        if instruction.op.startswith(_WITHOUT_FAST_MATH) and ".atomic." not in instruction.op:
            promises += [f"nofpclass({flag[1:]})" for flag in sorted(instruction.flags & {"nnan", "ninf"})]
        kept.append(_keeping(wave, promises, operand.type, register))
    return kept


def on_result(wave: Wave, type: Type, register: Register) -> Register:
    """What the current instruction gives or returns, under what it promises of that."""
    instruction, flags = wave.instruction, wave.instruction.flags
    if not flags:
        return register
    if "dead" in flags:
        register = wave.elementwise(lambda a: Value(a, TRUE), register)
    format = scalars(type)[0] if scalars(type) else None
    if flags & {"nnan", "ninf", "nsz"} and instruction.op.startswith(_WITHOUT_FAST_MATH) and isinstance(format, Float):
        register = wave.elementwise(lambda a: under_flags(wave, format, a, []), register)
    if instruction.op == "ret" and "noundef" in flags:
        _must_be_defined(wave, instruction.operands[0])
    return _keeping(wave, [*stated(flags), *flags & {"noundef"}], type, register)


def _ruled_out(instruction: Instruction) -> Iterator[Space]:
    for promise in stated(instruction.flags, f"{PROMISE}noalias.addrspace"):
        if is_modelled(f"noalias.addrspace{promise}"):
            yield from (x for x, number in _SPACES.items() if _is_within(const(32, number), _ranges(promise)) is TRUE)


def on_access(wave: Wave, access: Access, addresses: Lanes) -> None:
    """Notes where the current access breaks a promise about its address."""
    instruction, spaces = wave.instruction, list(_ruled_out(wave.instruction))
    is_load = instruction.op == "load"
    for space in spaces:
        if space != "constant" and (space != "global" or not is_load or "constant" in spaces):
            inside = [pointers.points_into(address, space) for address in addresses]
            wave.undefined_if(inside, f"an access to {space} memory")
    if not is_load and ("read-only" in instruction.flags or access.space == "constant"):
        wave.undefined_if((TRUE,) * wave.width, "a write to constant memory")
    if "overrun" in instruction.flags:
        wave.undefined_if((TRUE,) * wave.width, "an access that is larger than its global")
    if not is_load and "dead" in instruction.flags:
        wave.undefined_if((TRUE,) * wave.width, "a write to an alloca outside its lifetime")
