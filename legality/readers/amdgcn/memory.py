"""Loads, stores, atomics and barriers."""

import re
from dataclasses import replace

from legality.arith.formats import BF16, F16, I1, Float, Int
from legality.errors import Unsupported
from legality.program import VOID, Access, Denormals, Space, Struct, Type, Vector
from legality.program.form import SCALAR_LOAD
from legality.program.types import WINDOWS
from legality.readers.amdgcn import accesses, alu
from legality.readers.amdgcn.accesses import LEVELS
from legality.readers.amdgcn.registers import STACK, named
from legality.readers.amdgcn.step import FLOATS, Step, means
from legality.readers.amdgcn.syntax import number
from legality.terms import build as t
from legality.terms.term import TRUE, Term, const

_SPACES: dict[str, Space] = {"global": "global", "s": "global", "flat": "generic", "ds": "shared"}
_OLD_SIZES = {"byte": "b8", "ubyte": "u8", "sbyte": "i8", "short": "b16", "ushort": "u16", "sshort": "i16"}
_OLD_SIZES |= {"dword": "b32", **{f"dwordx{k}": f"b{32 * k}" for k in (2, 3, 4, 8, 16)}}
_SIZE = rf"{'|'.join(_OLD_SIZES)}|[bui](?:8|16)|b(?:32|64|96|128|256|512)"
_HALF = r"(_d16(?:_hi)?)?"
_INTEGER_RMWS = {
    **{name: name for name in ("add", "sub", "and", "or", "xor", "umin", "umax")},
    **dict.fromkeys(["swap", "wrxchg", "storexchg"], "xchg"),
    **dict.fromkeys(["csub", "sub_clamp"], "usub_sat"),
    **{"smin": "min", "smax": "max", "inc": "uinc_wrap", "dec": "udec_wrap", "cond_sub": "usub_cond"},
}
_BASE_IS_VALID = "a flat or scratch access's base lies in the same memory as its address"
_FLOAT_ATOMICS = "the hardware's floating-point atomics treat subnormals and NaNs as llc takes them to"


def _sum(base: Term, offset: int) -> Term:
    return t.add(base, const(base.width, offset))


def _require(step: Step, condition: Term, breach: str) -> None:
    if condition is not TRUE:
        step.effect("machine.require", 0, condition, variant=breach)


def _address(step: Step, unit: str, operand: str, offset: int) -> Term:
    """It takes any operands that are left."""
    if unit == "ds":
        return step.abi.in_shared_memory(_sum(step.words(operand, 32, per_lane=True)[0], offset))
    if unit == "flat" or (unit == "global" and step.operands == ["off"]):
        step.operands = step.operands[unit == "global" :]
        if unit == "flat" and offset:
            if step.abi.processor.is_gfx10_1:
                raise Unsupported("gfx10.1 may ignore a flat access's offset, which is not modelled")
            step.abi.assumptions.add(_BASE_IS_VALID)
        return _sum(step.whole(step.words(operand, 64, per_lane=True)), offset)
    if unit == "global":
        base = step.whole(step.words(step.take(), 64, per_lane=False))
        return _sum(t.add(base, t.resize(step.words(operand, 32, per_lane=True)[0], 64)), offset)
    if unit == "buffer":
        step.abi.check_stack_resource(step.words(step.take(), 128, per_lane=False))
    if step.abi.processor.has_flat_scratch == (unit == "buffer") or (
        unit == "buffer" and step.flag("offen") == (operand == "off")
    ):
        raise Unsupported("a buffer or scratch access is modelled only for the stack")
    step.abi.check_scratch_use()
    scalar = step.take()
    if operand != "off" and scalar in ("off", "0"):
        address = _sum(step.words(operand, 32, per_lane=True)[0], offset)
        step.abi.assumptions.update([_BASE_IS_VALID] * bool(offset))
        if unit == "buffer" and step.abi.initial("s32") in (address, *address.args):
            raise Unsupported("s32 counts the bytes of a whole wave, so it is not modelled as one lane's address")
        return address
    if operand != "off" or step.abi.is_kernel or step.read(scalar, 32) is not step.abi.initial("s32"):
        raise Unsupported("an access to the stack is modelled only at a constant offset from a function's s32")
    return _sum(step.abi.initial("s32"), offset)


def _slots(step: Step, unit: str, address: Term, width: int) -> list[str]:
    """A word at or above the stack pointer is the function's own, and acts as one more register."""
    base, offset = address.args if address.op == "add" else (address, const(32, 0))
    if unit in _SPACES or step.abi.is_kernel or base is not step.abi.initial("s32"):
        return []
    if offset.value is None or offset.value % 4 or offset.value >> 31 or width % 32:
        raise Unsupported("an access to the stack is modelled only for whole words of the function's frame")
    return [f"{STACK}{offset.value + at}" for at in range(0, width // 8, 4)]


def _how(step: Step, unit: str, width: int) -> Access:
    """The strongest that its bits give. Fences carry the ordering."""
    kind = accesses.kind_of(step.statement, step.abi)
    assert kind
    align = width // 8 if kind.op == "atomic" else step.abi.alignment(unit, width)
    if unit == "s":
        return Access(space="global", align=align)
    if not kind.is_shared:
        return Access(space="private", align=align, volatile=step.is_volatile(accesses.SYSTEM, False))
    scope = accesses.scope_of(step.statement, kind, step.abi)
    needed = step.abi.narrowest_scope(kind.op, width)
    # One that no atomic of the source could use is left plain, as only those may be cut into pieces.
    is_atomic = kind.op == "atomic" or (needed is not None and LEVELS.index(scope) >= needed)
    is_unmarked = unit == "ds" or kind.op == "atomic" or (is_atomic and step.abi.has_volatile_atomics)
    is_volatile = step.is_volatile(scope, is_unmarked)
    return Access(
        "monotonic" if is_atomic else "plain", scope if is_atomic else "system", _SPACES[unit], align, is_volatile
    )


def _take_bits(step: Step, unit: str) -> None:
    if unit != "ds":
        accesses.check_bits(step.statement, step.abi)
        step.modifiers = {name: x for name, x in step.modifiers.items() if name not in accesses.SCOPE_BITS}


def _loaded(step: Step, unit: str, address: Term, width: int) -> Term:
    if slots := _slots(step, unit, address, width):
        return step.whole([step.get(name) for name in slots])
    if unit in ("s", "global") and (entry := step.abi.from_table(address, width, is_scalar=unit == "s")):
        return entry
    flags, step.ignores_exec = frozenset({f"promise:{SCALAR_LOAD}"} if unit == "s" else ()), unit == "s"
    return step.effect("load", width, address, access=_how(step, unit, width), flags=flags)


def _stored(step: Step, unit: str, address: Term, words: list[Term], part: slice = slice(None)) -> None:
    low, high, _ = part.indices(32 * len(words))
    for name, word in zip(slots := _slots(step, unit, address, high - low), words):
        step.set(name, word)
    if not slots:
        value = t.extract(step.whole(words), low, high - low)
        step.effect("store", 0, address, value, access=_how(step, unit, value.width))


def _deliver(step: Step, to: str, value: Term, *, per_lane: bool = True) -> None:
    if not per_lane and any(name in ("s106", "s107", "m0") for name in named(to)):
        raise Unsupported(f"a load into `{to}` is not modelled")
    step.write(to, value, per_lane=per_lane)


@means(rf"(global|flat|scratch|buffer|ds)_(?:load|read){_HALF}_({_SIZE}){_HALF}")
def _load(step: Step, unit: str, half: str, size: str, old_half: str) -> None:
    size, half, to = _OLD_SIZES.get(size, size), half or old_half, step.take()
    _take_bits(step, unit)
    value = _loaded(step, unit, _address(step, unit, step.take(), step.setting("offset")), int(size[1:]))
    if half:
        if step.abi.processor.name in ("gfx906", "gfx908") or step.abi.processor.family in ("gfx90a", "gfx942"):
            raise Unsupported("what a 16-bit load does to the other half is not modelled with SRAM ECC")
        halves = [t.extract(step.read(to, 32), low, 16) for low in (0, 16)]
        halves[half.endswith("hi")] = alu.extended(size[0], value, 16)
        value = t.concat(halves)
    _deliver(step, to, alu.extended(size[0], value, max(value.width, 32)))


@means(rf"(global|flat|scratch|buffer|ds)_(?:store|write){_HALF}_({_SIZE}){_HALF}")
def _store(step: Step, unit: str, half: str, size: str, old_half: str) -> None:
    width, low = int(_OLD_SIZES.get(size, size)[1:]), 16 * (half + old_half).endswith("hi")
    operand, data = [step.take(), step.take()][:: -1 if unit == "buffer" else 1]
    _take_bits(step, unit)
    address = _address(step, unit, operand, step.setting("offset"))
    _stored(step, unit, address, step.words(data, max(width, 32), per_lane=True), slice(low, low + width))


def _two_addresses(step: Step, operand: str, width: int, is_strided: str) -> list[Term]:
    return [
        _address(step, "ds", operand, step.setting(f"offset{x}") * width // 8 * (64 if is_strided else 1)) for x in "01"
    ]


@means(r"ds_(?:read2(st64)?|load_2addr(_stride64)?)_b(32|64)")
def _load_two(step: Step, old_stride: str, stride: str, size: str) -> None:
    to, addresses = step.take(), _two_addresses(step, step.take(), int(size), old_stride + stride)
    _deliver(step, to, t.concat([_loaded(step, "ds", address, int(size)) for address in addresses]))


@means(r"ds_(?:write2(st64)?|store_2addr(_stride64)?)_b(32|64)")
def _store_two(step: Step, old_stride: str, stride: str, size: str) -> None:
    addresses = _two_addresses(step, step.take(), int(size), old_stride + stride)
    if addresses[0] is addresses[1]:
        raise Unsupported("two stores of one instruction to one place are not modelled")
    for address in addresses:
        _stored(step, "ds", address, step.words(step.take(), int(size), per_lane=True))


@means(rf"s_load_({_SIZE})")
def _scalar_load(step: Step, size: str) -> None:
    size, _, address = _OLD_SIZES.get(size, size), step.take(), step.scalar(64)
    offset = (
        t.resize(step.scalar(32), 64)
        if named(step.operands[0] if step.operands else "")
        else const(64, number(step.take()))
    )
    immediate, width = step.setting("offset") + (offset.value or 0), int(size[1:])
    if immediate % min(width // 8, 4) or not 0 <= immediate < 1 << 32:
        raise Unsupported("a scalar load's offset is modelled only if it is aligned and not negative")
    if offset.value is None and width > 8:  # Each part of the address loses its own low bits.
        _require(step, t.equals(t.extract(offset, 0, min(width // 16, 2)), 0), "a misaligned scalar offset")
    address = _sum(address if offset.value is not None else t.add(address, offset), immediate)
    deliver_scalar(step, _loaded(step, "s", address, width))


def deliver_scalar(step: Step, loaded: Term) -> None:
    kind = "i" if step.statement.opcode.endswith(("_i8", "_i16", "_sbyte", "_sshort")) else "u"
    _deliver(step, step.statement.operands[0], alu.extended(kind, loaded, max(loaded.width, 32)), per_lane=False)


def _atomic_operands(step: Step, unit: str, count: int, width: int) -> tuple[str | None, Term, list[str]]:
    kind = accesses.kind_of(step.statement, step.abi)
    to = step.take() if kind and kind.returns else None
    operand, data = step.take(), [step.take() for _ in range(count)]
    _take_bits(step, unit)
    address = _address(step, unit, operand, step.setting("offset"))
    if unit == "flat" and width == 64:
        is_private = t.equals(t.extract(address, 32, 32), WINDOWS["private"])
        _require(step, t.not_(is_private), "a 64-bit flat atomic in private memory")
    return to, address, data


def _modify(step: Step, unit: str, name: str, type: Type, width: int, denormals: Denormals = Denormals()) -> None:  # noqa: B008
    to, address, (data,) = _atomic_operands(step, unit, 1, width)
    value, how = step.whole(step.words(data, width, per_lane=True)), _how(step, unit, width)
    if unit != "ds" and name not in ("add", "xchg"):  # Only these, and compare-and-swap, work over PCIe.
        step.abi.assumptions.add("the memory supports each atomic instruction that is used on it")
    old = step.effect(
        "atomicrmw", width, address, value, types=(type, None, type), variant=name, access=how, denormals=denormals
    )
    if to:
        _deliver(step, to, old)


@means(rf"(global|flat|ds)(?:_atomic)?_({'|'.join(_INTEGER_RMWS)}|min|max)(?:_rtn)?(?:_(x2|[biu]32|[biu]64))?")
def _integer_atomic(step: Step, unit: str, name: str, type: str) -> None:
    if name in ("min", "max") and not type.startswith(("i", "u")):
        raise Unsupported(f"this `{name}` has no sign")
    width = 64 if type.endswith(("x2", "64")) else 32
    _modify(step, unit, _INTEGER_RMWS.get(name) or "u" * (type[0] == "u") + name, Int(width), width)


@means(r"(global|flat|ds)(?:_atomic)?_(?:(add|pk_add|min|max)(?:_num)?(?:_rtn)?_(b?f16|f32|f64)|f(min|max)(_x2)?)")
def _float_atomic(step: Step, unit: str, name: str, type: str, old_name: str, is_wide: str) -> None:
    name, format = (
        name or old_name,
        BF16 if type == "bf16" else FLOATS[int(type[1:]) if type else 64 if is_wide else 32],
    )
    if (name == "pk_add") != (format in (F16, BF16)):
        raise Unsupported("this floating-point atomic is not modelled")
    step.abi.assumptions.add(_FLOAT_ATOMICS)
    whole = Vector(format, 2) if name == "pk_add" else format
    suffix = "imumnum" * ("_num" in step.statement.opcode)
    _modify(step, unit, f"f{name[-3:]}{suffix}", whole, max(format.bits, 32), _flushing(step, unit, name, format))


def _flushing(step: Step, unit: str, name: str, format: Float) -> Denormals:
    if (name, format.bits) == ("add", 32) and unit != "ds" and step.abi.processor.name in ("gfx908", "gfx90a"):
        return Denormals("always", "always")
    modes = step.denormals(format, format)
    if modes != Denormals() and (unit, format.bits) != ("ds", 32):
        raise Unsupported("no document says whether this atomic flushes subnormals in a mode that does")
    return modes


@means(r"(global|flat)_atomic_cmpswap(_x2|_b32|_b64)?|(ds)_(cmpst|cmpstore)(?:_rtn)?(_b32|_b64)")
def _compare_and_swap(step: Step, unit: str, size: str, ds: str, name: str, ds_size: str) -> None:
    """The new value comes first, but in `ds_cmpst`."""
    unit, width = unit or ds, 64 if size + ds_size in ("_x2", "_b64") else 32
    if ds and (name == "cmpst") != (step.abi.processor.generation < 11):
        raise Unsupported(f"`ds_{name}` is not modelled on {step.abi.processor.name}")
    to, address, data = _atomic_operands(step, unit, 2 if ds else 1, width)
    words = [word for each in data for word in step.words(each, 2 * width // len(data), per_lane=True)]
    new, expected = (
        step.whole(x) for x in (words[: width // 32], words[width // 32 :])[:: -1 if name == "cmpst" else 1]
    )
    how = replace(_how(step, unit, width), failure="monotonic")
    old = step.effect("cmpxchg", width, address, expected, new, types=(Struct((Int(width), I1)),), access=how)
    if to:
        _deliver(step, to, old)


@means(r"ds_bpermute_b32")
def _permute(step: Step) -> None:
    to, index, value = step.take(), *(step.words(step.take(), 32, per_lane=True)[0] for _ in range(2))
    _deliver(step, to, step.pinned("amdgcn.ds.bpermute", 32, _sum(index, step.setting("offset")), value))


@means(r"s_barrier(?:_(signal|wait))?")
def _barrier(step: Step, half: str) -> None:
    if half and not re.fullmatch("-1|0xffff", step.take()):
        raise Unsupported("only the work-group's own barrier is modelled")
    operands, step.ignores_exec = [const(32 if half == "signal" else 16, -1)] * bool(half), True
    step.effect(f"amdgcn.s.barrier{'.' * bool(half)}{half}", 0, *operands, types=(VOID,))
