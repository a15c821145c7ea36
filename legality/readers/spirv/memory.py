"""Addresses, loads, stores, atomics and barriers."""

from dataclasses import replace

from legality.arith.formats import BF16, F16, F32, F64, I1, I32, I64, Float, Int
from legality.errors import Unsupported
from legality.program import VOID, Access, Constant, Denormals, Operand, Ordering, Pointer, Space, Struct, Type, Vector
from legality.readers.spirv.step import Step, Translation
from legality.readers.spirv.syntax import alignment

_SCOPES = ("system", "device", "workgroup", "wave", "thread")
_ORDERINGS: dict[int, Ordering] = {0: "monotonic", 0x2: "acquire", 0x4: "release", 0x8: "acq_rel", 0x10: "seq_cst"}
_ORDERING_BITS, _STORAGE_BITS, _VOLATILE = 0x1E, 0xFC0, 0x8000
_STORAGE_CLASSES: dict[Space, int] = {"shared": 0x100, "global": 0x200}
"""The other storage-class bits name memory that no modelled instruction can reach."""
_RMWS = {
    "OpAtomicExchange": "xchg",
    "OpAtomicIAdd": "add",
    "OpAtomicISub": "sub",
    "OpAtomicSMin": "min",
    "OpAtomicSMax": "max",
    "OpAtomicUMin": "umin",
    "OpAtomicUMax": "umax",
    "OpAtomicAnd": "and",
    "OpAtomicOr": "or",
    "OpAtomicXor": "xor",
    "OpAtomicFAddEXT": "fadd",
    "OpAtomicFMinEXT": "fmin",
    "OpAtomicFMaxEXT": "fmax",
}
_BY_ONE = {"OpAtomicIIncrement": "add", "OpAtomicIDecrement": "sub"}

_ADD, _MIN_MAX = "SPV_EXT_shader_atomic_float_add", "SPV_EXT_shader_atomic_float_min_max"
_HALF_VECTOR = ("AtomicFloat16VectorNV", "SPV_NV_shader_atomic_fp16_vector")
FLOAT_ATOMICS: dict[tuple[str, Type], tuple[str, str]] = {
    # The capability and the extension.
    ("fadd", F16): ("AtomicFloat16AddEXT", "SPV_EXT_shader_atomic_float16_add"),
    ("fadd", BF16): ("AtomicBFloat16AddINTEL", "SPV_INTEL_16bit_atomics"),
    **{("fadd", format): (f"AtomicFloat{format.bits}AddEXT", _ADD) for format in (F32, F64)},
    **{
        (op, format): (f"AtomicFloat{format.bits}MinMaxEXT", _MIN_MAX)
        for op in ("fmin", "fmax")
        for format in (F16, F32, F64)
    },
    **{(op, BF16): ("AtomicBFloat16MinMaxINTEL", "SPV_INTEL_16bit_atomics") for op in ("fmin", "fmax")},
    **{(op, Vector(F16, count)): _HALF_VECTOR for op in ("fadd", "fmin", "fmax") for count in (2, 4)},
}


def _address(step: Step, id: str, type: Type) -> tuple[Operand, Access]:
    pointee, pointer = step.pointee(id), step.value(id)
    step.require(pointee.form == type, f"`{id}` does not point to a {type}")
    if isinstance(type, Struct):
        raise Unsupported(f"`{step.opcode}` of a struct or an array is not modelled")
    if type == I64 and step.opcode.startswith("OpAtomic"):
        step.invalid = _missing_feature(step, type, "Int64Atomics")
    assert isinstance(pointer.type, Pointer)
    if pointer.type.space == "constant" and not step.opcode.endswith("Load"):
        step.invalid = f"`{step.opcode}` writes to `UniformConstant` memory, which is read-only"
    return pointer, Access(space=pointer.type.space, align=pointee.align)


def _plain(step: Step, access: Access, words: list[str]) -> Access:
    """With the memory operands of a load or a store."""
    # `Nontemporal` is only a hint for caches.
    mask = set(words[0].split("|")) if words else set()
    if unknown := mask - {"None", "Volatile", "Aligned", "Nontemporal"}:
        raise Unsupported(f"the memory operand `{min(unknown)}` is not modelled")
    step.require(len(words) == bool(mask) + ("Aligned" in mask), "its memory operands do not match their mask")
    return replace(access, volatile="Volatile" in mask, align=alignment(words[1]) if words[1:] else access.align)


def _atomic(step: Step, access: Access, scope_id: str, semantics_id: str) -> Access:
    scope, semantics = step.module.number(scope_id), step.module.number(semantics_id)
    if scope >= len(_SCOPES) or semantics & ~(_ORDERING_BITS | _STORAGE_BITS | _VOLATILE):
        raise Unsupported(f"scope {scope} with memory semantics {semantics:#x} is not modelled")
    ordering = _ORDERINGS.get(semantics & _ORDERING_BITS)
    if ordering is None:
        step.invalid = f"the memory semantics {semantics:#x} name more than one ordering; keep one"
    name = _SCOPES[scope]
    if ordering != "monotonic":
        named = [space for space, bit in _STORAGE_CLASSES.items() if semantics & bit]
        if not semantics & _STORAGE_BITS:
            step.flags.add("no-storage-class")  # On an atomic, llc writes this for all memory.
        elif len(named) < len(_STORAGE_CLASSES):
            name += "-one-as" if named == [access.space] else f"-only-{named[0] if named else 'other'}"
    return replace(access, ordering=ordering or "seq_cst", scope=name, volatile=bool(semantics & _VOLATILE))


def _load(step: Step) -> None:
    pointer, access = _address(step, step.at_least(1)[0], step.type)
    if step.opcode == "OpAtomicLoad":
        step.emit("load", pointer, access=_atomic(step, access, *step.exactly(3)[1:]))
    else:
        step.emit("load", pointer, access=_plain(step, access, step.words[1:]))


def _store(step: Step) -> None:
    atomic = step.opcode == "OpAtomicStore"
    value = step.value(step.exactly(4)[3] if atomic else step.at_least(2)[1])
    pointer, access = _address(step, step.words[0], value.type)
    access = _atomic(step, access, *step.words[1:3]) if atomic else _plain(step, access, step.words[2:])
    step.emit("store", pointer, value, access=access)


def _modify(step: Step) -> None:
    op, type = (_RMWS | _BY_ONE)[step.opcode], step.type
    address, scope, semantics, *rest = step.exactly(3 if step.opcode in _BY_ONE else 4)
    pointer, access = _address(step, address, type)
    flags, denormals = set(), Denormals()
    if op.startswith("f"):
        step.require((op, type) in FLOAT_ATOMICS)
        step.invalid = step.invalid or _missing_feature(step, type, *FLOAT_ATOMICS[op, type])
        flags = {flag for flag, on in (("either-zero", op != "fadd"), ("elementwise", isinstance(type, Vector))) if on}
        if step.context.modes.flush(type) != "never":  # The extensions do not say whether the mode reaches atomics.
            denormals = Denormals("maybe", "maybe")
    else:
        step.require(isinstance(type, Int | Float | Pointer if op == "xchg" else Int))
    value = step.value(rest[0], type) if rest else Constant(type, (1,))
    access = _atomic(step, access, scope, semantics)
    step.emit("atomicrmw", pointer, value, variant=op, access=access, flags=frozenset(flags), denormals=denormals)


def _missing_feature(step: Step, type: Type, capability: str, *extensions: str) -> str | None:
    lines = {capability: f"`OpCapability {capability}`"} | {each: f'`OpExtension "{each}"`' for each in extensions}
    missing = " and ".join(line for need, line in lines.items() if need not in step.module.features)
    return f"`{step.opcode}` on {type} needs what the module lacks; add {missing}" if missing else None


def _compare_exchange(step: Step) -> None:
    address, scope, equal, unequal, new, expected = step.exactly(6)
    step.require(isinstance(step.type, Int | Pointer))
    pointer, access = _address(step, address, step.type)
    access, failing = (_atomic(step, access, scope, semantics) for semantics in (equal, unequal))
    if failing.ordering in ("release", "acq_rel"):
        step.invalid = f"a `{step.opcode}` that fails stores nothing, so it cannot release; use `Acquire` or `None`"
    if access.volatile != failing.volatile or (failing.ordering != "monotonic" and access.scope != failing.scope):
        raise Unsupported(f"`{step.opcode}` whose two semantics differ in more than their ordering is not modelled")
    access = replace(access, failure=failing.ordering)
    operands = pointer, step.value(expected, step.type), step.value(new, step.type)
    # The specification gives the Weak form the meaning of the strong one.
    pair = step.helper("cmpxchg", Struct((step.type, I1)), *operands, access=access)
    step.emit("extractvalue", pair, Constant(I32, (0,)))


def _barrier(step: Step) -> None:
    *execution, scope, semantics = step.exactly(3 if step.opcode == "OpControlBarrier" else 2)
    access = _atomic(step, Access(), scope, semantics)
    if "no-storage-class" in step.flags:
        step.flags.remove("no-storage-class")
        access = replace(access, scope=f"{access.scope}-only-nothing")
    if access.ordering != "monotonic":
        step.helper("fence", VOID, access=access)
    if execution:
        if step.module.number(execution[0]) != _SCOPES.index("workgroup"):
            raise Unsupported("`OpControlBarrier` is modelled only for a workgroup")
        step.emit("spirv.barrier")
        if access.ordering not in ("monotonic", "release"):  # It acquires what the others released before they came.
            step.helper("fence", VOID, access=replace(access, ordering="acquire"))


def _access_chain(step: Step) -> None:
    base, *indexes = step.at_least(2 if "Ptr" in step.opcode else 1)
    shape, operands = step.pointee(base), [step.value(base, step.type)]
    for position, id in enumerate(indexes):
        index = step.value(id)
        step.require(isinstance(index.type, Int))
        if position == 0 and "Ptr" in step.opcode:
            stride = shape.size
        elif shape.offsets is not None:
            member = step.module.number(id)
            step.require(member < len(shape.members), f"the index {member} is out of range")
            index, stride, shape = Constant(I64, (1,)), shape.offsets[member], shape.members[member]
        else:
            step.require(shape.members, "it has too many indexes")
            shape = shape.members[0]
            stride = shape.size
        operands += [index, Constant(I64, (stride % 2**64,))]
    step.emit("gep", *operands, flags=frozenset(["inbounds"] * ("InBounds" in step.opcode)))


def _variable(step: Step) -> None:
    storage, *initial = step.at_least(1)
    step.require(storage == "Function" and len(initial) <= 1, "a local variable has the storage class `Function`")
    id = step.statement.result
    shape = step.pointee(id)
    step.decorations("Alignment")
    step.require(
        isinstance(step.type, Pointer) and step.type.space == "private", "its type is of another storage class"
    )
    access = Access(space="private", align=step.module.alignment(id) or shape.align)
    step.emit("alloca", Constant(I64, (shape.size % 2**64,)), access=access)
    for value in map(step.value, initial):
        step.helper("store", VOID, _address(step, id, value.type)[0], value, access=access)


INSTRUCTIONS: dict[str, Translation] = {
    **dict.fromkeys(("OpLoad", "OpAtomicLoad"), _load),
    **dict.fromkeys(("OpStore", "OpAtomicStore"), _store),
    **dict.fromkeys(_RMWS | _BY_ONE, _modify),
    **dict.fromkeys(("OpAtomicCompareExchange", "OpAtomicCompareExchangeWeak"), _compare_exchange),
    **dict.fromkeys(("OpMemoryBarrier", "OpControlBarrier"), _barrier),
    **{f"Op{bounds}{kind}AccessChain": _access_chain for bounds in ("", "InBounds") for kind in ("", "Ptr")},
    "OpVariable": _variable,
}
