"""Loads, stores, atomics and fences. A `.param` is no memory, but a variable that is read and written in pieces."""

from math import gcd

from legality.arith.formats import I1, I32, Int
from legality.program import VOID, Access, Denormals, Operand, Ordering, Struct, Type, Vector, scalars
from legality.program.form import FRAGMENT, MMIO
from legality.readers.ptx.forms import Atomic
from legality.readers.ptx.ssa import Variable, constant
from legality.readers.ptx.step import Step, Translation
from legality.readers.ptx.syntax import Argument, Name
from legality.readers.ptx.types import B32, ORDERINGS, SCOPES, SPACES, TYPES, DataType

_STORED = [name for name in TYPES if name != "pred"]
_PARAMETER_SPACES = ("param", "param::entry", "param::func")
_SHARED = ("shared", "shared::cta")
_CACHE_HINTS = {"ld": ("ca", "cg", "cs", "lu", "cv"), "st": ("wb", "cg", "cs", "wt")}
"""The manual says that these bear only on speed."""
_OPERATIONS = {"exch": "xchg", "inc": "uinc_wrap", "dec": "udec_wrap"}


def _layout(step: Step) -> tuple[DataType, int]:
    type, count = step.type(*_STORED), int(step.take("v2", "v4", "v8")[1:] or 1)
    if count == 8 and type.bits < 32:  # ptxas 13.0 parses these, and then crashes on the loads.
        raise step.unsupported()
    return type, count


def _access(step: Step, type: DataType, count: int) -> tuple[Access, frozenset[str]]:
    """That of a load or a store, and its flags."""
    space, align = SPACES.get(step.take(*SPACES), "generic"), type.bits * count // 8
    strength = step.take("weak", "volatile", "relaxed", "acquire" if step.name == "ld" else "release")
    if strength in ("", "weak"):
        step.take(*_CACHE_HINTS[step.name])
        # The read-only cache is not coherent: it needs memory that nothing writes while the kernel runs.
        is_invariant = step.name == "ld" and space == "global" and step.take("nc")
        return Access(space=space, align=align), frozenset(["promise:invariant.load"] if is_invariant else [])
    if count > 1 or type.name.endswith("x2"):
        raise step.unsupported("the atomicity of each element")
    is_mmio = strength == "relaxed" and space in ("generic", "global") and step.take("mmio") and step.need("sys")
    if strength == "volatile" or is_mmio:
        return Access("monotonic", "system", space, align, volatile=True), frozenset([MMIO] if is_mmio else [])
    return Access(ORDERINGS[strength], SCOPES[step.need(*SCOPES)], space, align), frozenset()


def _parameter(step: Step, address: Argument, bits: int) -> tuple[Variable, list[Operand], slice]:
    """The variable, its value in pieces, and those that the access covers."""
    place = step.inside_brackets(address)
    variable = step.symbols[place.text] if isinstance(place, Name) and not place.negated else None
    if not isinstance(place, Name) or not isinstance(variable, Variable) or variable.in_register:
        raise step.unsupported("an indirect use")
    start, whole = 8 * place.offset, variable.type.bits
    if not 0 <= start <= whole - bits:
        raise step.unsupported(f"an access outside `{variable.name}` by way")
    if gcd(place.offset, variable.align) % (bits // 8):
        raise step.unsupported(f"a misaligned access to `{variable.name}` by way")
    piece = gcd(start, bits, whole)
    return (
        variable,
        step.code.split(step.code.get(variable), whole // piece),
        slice(start // piece, (start + bits) // piece),
    )


def _load(step: Step) -> None:
    code, (type, count) = step.code, _layout(step)
    if step.take(*_PARAMETER_SPACES):
        destination, address = step.arguments(2)
        _, pieces, covered = _parameter(step, address, type.bits * count)
        value = code.join(pieces[covered])
    else:
        access, flags = _access(step, type, count)
        destination, address = step.arguments(2)
        location = step.address(step.inside_brackets(address), access.space)
        value = code.emit("load", Int(type.bits * count), location, access=access, flags=flags)
    for each, piece in zip(step.elements(destination, count), code.split(value, count)):
        step.write(each, piece, wider=True, signed=type.signed)


def _store(step: Step) -> None:
    code, (type, count) = step.code, _layout(step)
    access, flags = (None, frozenset()) if step.take(*_PARAMETER_SPACES) else _access(step, type, count)
    address, source = step.arguments(2)
    if Name("_") in (elements := step.elements(source, count)):
        raise step.unsupported("the sink `_` as an operand")
    value = code.join([step.read(each, type, wider=True) for each in elements])
    if access:
        location = step.address(step.inside_brackets(address), access.space)
        code.emit("store", VOID, location, value, access=access, flags=flags)
    else:
        variable, pieces, covered = _parameter(step, address, type.bits * count)
        pieces[covered] = code.split(value, covered.stop - covered.start)
        code.set(variable, code.join(pieces))


def _atomic(step: Step) -> None:
    code, atomic, returns = step.code, Atomic.take(step), step.name == "atom"
    operation, exchanges = atomic.operation, atomic.operation == "cas"
    if not atomic.form or (not atomic.noftz and "f16" in atomic.type) or (atomic.noftz and operation != "add"):
        raise step.unsupported()
    if atomic.noftz and "f16" not in atomic.type and atomic.shape != "f32":
        raise step.unsupported()
    type, count = TYPES[atomic.type], int(atomic.vector[1:] or 1)
    address, *sources = step.arguments(returns + 2 + exchanges)[returns:]
    elements = scalars(type.form) * count
    form: Type = Vector(elements[0], len(elements)) if len(elements) > 1 else type.form
    ordering, space = ORDERINGS[atomic.ordering or "relaxed"], SPACES.get(atomic.space, "generic")
    failure: Ordering = "plain" if not exchanges else "acquire" if ordering in ("acquire", "acq_rel") else "monotonic"
    access = Access(ordering, SCOPES[atomic.scope or "gpu"], space, type.bits * count // 8, failure=failure)
    operands = [step.address(step.inside_brackets(address), space)]
    for source in sources:
        # An integer literal for a float is invalid. Taking it as the pattern keeps the rest of the function readable.
        values = [
            constant(Int(type.bits), each) if isinstance(each, int) else step.read(each, type)
            for each in step.elements(source, count)
        ]
        operands.append(code.cast(values[0] if count == 1 else code.join(values), form))

    if exchanges:
        pair = code.emit("cmpxchg", Struct((form, I1)), *operands, access=access)
        old = code.emit("extractvalue", form, pair, constant(I32, 0))
    else:
        prefix = "f" if type.floating else "u" if operation in ("min", "max") and not type.signed else ""
        old = code.emit(
            "atomicrmw",
            form,
            *operands,
            variant=prefix + _OPERATIONS.get(operation, operation),
            access=access,
            flags=frozenset(["elementwise"] * (len(elements) > 1) + ["reduction"] * (not returns)),
            denormals=Denormals("in-global", "in-global") if type.name == "f32" and not atomic.noftz else Denormals(),
        )
    if returns and (destination := step.statement.arguments[0]) != Name("_"):
        for each, piece in zip(step.elements(destination, count), code.split(old, count)):
            step.write(each, piece)


def _matrices(step: Step) -> None:
    code, loads = step.code, step.name == "ldmatrix"
    for modifier in ("sync", "aligned", "m8n8", "b16"):
        step.need(modifier)
    count, access = int(step.need("x1", "x2", "x4")[1:]), Access(space=SPACES[step.need(*_SHARED)], align=4)
    registers, address = step.arguments(2)[:: 1 if loads else -1]
    rows = step.address(step.inside_brackets(address), "shared")
    for matrix, register in enumerate(step.elements(registers, count)):
        word = code.emit(
            FRAGMENT, rows.type, rows, constant(I32, matrix), constant(I32, count), variant="" if loads else "store"
        )
        if loads:
            step.write(register, code.emit("load", I32, word, access=access))
        else:
            code.emit("store", VOID, word, step.read(register, B32), access=access)


def _fence(step: Step) -> None:
    if step.name == "membar":
        access = Access("seq_cst", (SCOPES | {"gl": "device"})[step.need("cta", "gl", "sys")])
    else:
        strength = step.take("sc", "acq_rel", "acquire", "release") or "acq_rel"
        access = Access("seq_cst" if strength == "sc" else ORDERINGS[strength], SCOPES[step.need(*SCOPES)])
    step.arguments(0)
    step.code.emit("fence", VOID, access=access)


INSTRUCTIONS: dict[str, Translation] = {
    "ld": _load,
    "st": _store,
    **dict.fromkeys(("atom", "red"), _atomic),
    **dict.fromkeys(("ldmatrix", "stmatrix"), _matrices),
    **dict.fromkeys(("fence", "membar"), _fence),
}
