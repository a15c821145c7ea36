"""Instructions that touch memory or call out. Each becomes an event, and the environment answers it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from legality.arith.formats import Float, Int
from legality.program import Access, Constant, Pointer, Type, scalars
from legality.program.form import CONDITIONAL, IN_PTX
from legality.program.recovery import float_held
from legality.terms import build as t
from legality.terms.operations import fits, stored_by
from legality.terms.term import FALSE, TRUE, Term, const
from legality.wave import pointers, promises
from legality.wave.floating import unit_for, waive
from legality.wave.moves import with_fast_math
from legality.wave.trace import Event
from legality.wave.values import Lanes, Register, Value, Values, all_same, any_poison, choose_all, map_bits, split
from legality.wave.wave import Wave, means

MAX_EVENTS = 10_000
IN_RANGE = "buffer accesses are in range, and their place is their index and summed offset"
_NULL = Constant(Pointer(), (0,))


def addresses_of(wave: Wave, access: Access | None, pointer: Register) -> Lanes:
    assert access
    family = wave.function.machine.family
    space = "fat" if pointer.bits[0].width == pointers.FAT_BITS else access.space
    addresses = wave.elementwise(lambda a: pointers.flat(space, a, family), pointer).bits
    wave.trace.assumptions.update([IN_RANGE] * (space == "fat"))
    wave.undefined_if([any_poison(lane) for lane in pointer.lanes], "an access through a poison pointer")

    def undefined_if(test: Callable[[Term], Term], cause: str) -> None:
        results = {address: test(address) for address in dict.fromkeys(addresses)}
        wave.undefined_if([results[address] for address in addresses], cause)

    undefined_if(partial(pointers.misaligned, align=access.align), "a misaligned access")
    if space == "fat":  # Its offset and its resource's base must each be aligned.
        undefined_if(lambda a: pointers.misaligned(t.extract(a, 72, 48), access.align), "a misaligned buffer")
    if wave.instruction.operands[0] == _NULL and "null_pointer_is_valid" not in wave.function.attributes:
        wave.undefined_if((const(1, not access.volatile),) * wave.width, "an access through null")
    is_generic = wave.instruction.operands[0].type == Pointer()
    if pointers.AVOIDS_NULL in wave.function.attributes and is_generic and not access.volatile:
        undefined_if(lambda a: t.equals(a, 0), "an access through null")
    if wave.function.language == "ptx" and wave.instruction.op in ("atomicrmw", "cmpxchg"):
        undefined_if(lambda a: pointers.points_into(a, "private"), "an `atom` on local memory")
    is_inline = IN_PTX in wave.instruction.flags and wave.instruction.op in ("atomicrmw", "cmpxchg")
    if is_inline or (".gen." in wave.instruction.op):  # As llc does, this takes an unknown pointer to lead elsewhere.
        wave.trace.assumptions.update(["no inline `atom` is handed a pointer to local memory"] * is_generic)
        if not wave.environment.concrete or any(each.op == "alloca" for each in wave.function.instructions()):
            undefined_if(lambda a: const(1, pointers.points_into(a, "private") is TRUE), "an `atom` on local memory")
    if access.space == "global":
        undefined_if(lambda a: t.not_(pointers.points_into(a, "global")), "a global access to shared or private memory")
    promises.on_access(wave, access, addresses)
    return wave.environment.locations(addresses) if access.space in ("private", "generic") else addresses


def _in_memory(wave: Wave, type: Type, register: Register) -> Register:
    def convert(values: Values) -> Values:
        return tuple(Value(pointers.to_memory(scalar, v.bits), v.poison) for scalar, v in zip(scalars(type), values))

    return wave.each(convert, register)


def _perform(wave: Wave, event: Event) -> Register:
    """Gives what each lane read. A helper lane changes nothing, and reads poison."""
    if event.width % 8 or any(scalar.bits % 8 for scalar in event.types):
        raise wave.unsupported("an access to part of a byte")
    if len(wave.trace.events) >= MAX_EVENTS:
        raise wave.unsupported(f"more than {MAX_EVENTS} accesses in one run")
    wave.environment.access(wave.record(event))
    live = wave.launch.live if event.op != "load" else (TRUE,) * wave.width

    def answer(lane: int) -> Values:
        parts = split(Value(event.read[lane]), [scalar.bits for scalar in event.types])
        return tuple(
            Value(pointers.to_register(scalar, part.bits), t.implies(live[lane], poison))
            for scalar, part, poison in zip(event.types, parts, event.poison_read(lane))
        )

    keys = list(zip(event.read, live, event.poison or live))
    answers = {key: answer(lane) for key, lane in dict(zip(keys, range(wave.width))).items()}
    return Register([answers[key] for key in keys])


def _event(wave: Wave, op: str, access: Access | None, addresses: Lanes, type: Type, operand: Register | None) -> Event:
    assert access
    guards = wave.guards if op == "load" else wave.observed
    operands = operand.lanes if operand else [()] * wave.width
    return Event(
        op,
        wave.place,
        guards,
        operands,
        scalars(type),
        "",
        access,
        wave.config.relaxations(wave.instruction),
        addresses,
    )


def load(wave: Wave, access: Access | None, addresses: Lanes, type: Type) -> Register:
    """Plain loads of one address by several lanes differ only in a race. AMDGPU makes even atomic ones together."""
    event = _event(wave, "load", access, addresses, type, None)
    is_plain = not (event.is_atomic or event.access.volatile)
    is_one_wave = wave.function.machine.family != "nvptx" and wave.launch.waves == 1
    event.is_one_read = wave.in_step and not event.may_be_private and (is_plain or is_one_wave)
    if event.is_one_read and not is_plain and len({addresses[lane] for lane in event.lanes}) < len(event.lanes):
        wave.trace.assumptions.add("lanes that load one address together read one value")
    return _perform(wave, event)


def store(wave: Wave, access: Access | None, addresses: Lanes, type: Type, value: Register) -> None:
    event = _event(wave, "store", access, addresses, type, _in_memory(wave, type, value))
    event.update = lambda lane, _: event.operands[lane]
    _perform(wave, event)


def modify(
    wave: Wave, access: Access | None, addresses: Lanes, operation: str, type: Type, value: Register
) -> Register:
    element = scalars(type)[0]
    if not fits(operation, element if isinstance(element, Float) else Int(element.bits)):
        raise wave.unsupported(f"atomicrmw {operation} of {type}")
    event = _event(wave, "atomicrmw", access, addresses, type, _in_memory(wave, type, value))
    event.name = operation

    def update(lane: int, read: Term) -> Values:
        unit = None
        if isinstance(element, Float):
            unit = unit_for(wave, element, in_global=pointers.points_into(addresses[lane], "global"))
        old = split(Value(read), [scalar.bits for scalar in event.types])
        stored = []
        for wave.element, (m, v) in enumerate(zip(old, event.operands[lane])):
            stored.append(Value(stored_by(operation, unit, m.bits, v.bits), v.poison))
        return tuple(stored)

    event.update = update
    result = _perform(wave, event)
    if isinstance(element, Float):
        waive(wave, element, result, value, Register(event.written))
    return result


def compare_exchange(
    wave: Wave, access: Access | None, addresses: Lanes, type: Type, expected: Register, new: Register
) -> Register:
    """Gives what was read, and whether it was replaced."""
    expected, new = _in_memory(wave, type, expected), _in_memory(wave, type, new)
    event = _event(
        wave, "cmpxchg", access, addresses, type, Register([a + b for a, b in zip(expected.lanes, new.lanes)])
    )
    wave.undefined_if([lane[0].poison for lane in expected.lanes], "a cmpxchg that expects poison")
    if any(lane[0].poison is not FALSE for lane in expected.lanes):
        wave.trace.assumptions.add("a `cmpxchg` that expects poison has undefined behaviour")
    weak = "weak" in wave.instruction.flags and not wave.history & {"undisturbed", "succeeding"}
    turn = const(32, sum(earlier.op == "cmpxchg" for earlier in wave.trace.events) if weak else 0)

    def succeeds(lane: int, read: Term) -> Term:
        spurious = wave.choose("spurious", 1, (const(16, lane), turn)) if weak else FALSE
        return t.and_(t.eq(read, expected.lanes[lane][0].bits), t.not_(spurious))

    event.update = lambda lane, read: choose_all(succeeds(lane, read), new.lanes[lane], (Value(read),))
    event.known_read = expected.bits if "succeeding" in wave.history else None
    if CONDITIONAL in wave.instruction.flags and not wave.environment.concrete:
        event.known_read = expected.bits
        event.guards = tuple(t.and_(event.guards[lane], succeeds(lane, x)) for lane, x in enumerate(expected.bits))
    old = _perform(wave, event)
    event.succeeds = tuple(succeeds(lane, read) for lane, read in enumerate(event.read))
    return Register([(*values, Value(flag, values[0].poison)) for values, flag in zip(old.lanes, event.succeeds)])


@means("load", kind="effect")
def _load(wave: Wave, pointer: Register) -> Register:
    access = wave.instruction.access
    assert access
    addresses = addresses_of(wave, access, pointer)
    loaded = load(wave, access, addresses, wave.instruction.type)
    is_shared = pointer.uniform and not pointers.may_be_private(access.space, addresses[0])
    return replace(loaded, uniform=is_shared and all_same(loaded.lanes))


@means("store", kind="effect")
def _store(wave: Wave, pointer: Register, value: Register) -> None:
    access = wave.instruction.access
    addresses = addresses_of(wave, access, pointer)
    # InstCombine marks dead code with a store of an `i1` to poison, which is undefined behaviour and no more.
    if not all(lane[0].poison is TRUE for lane in pointer.lanes):
        store(wave, access, addresses, wave.instruction.operands[1].type, value)


@means("atomicrmw", kind="effect")
def _atomicrmw(wave: Wave, pointer: Register, value: Register) -> Register:
    instruction, addresses = wave.instruction, addresses_of(wave, wave.instruction.access, pointer)
    type = instruction.operands[1].type
    if "elementwise" not in instruction.flags:
        return modify(wave, instruction.access, addresses, instruction.variant, type, value)
    parts = []
    for index, element in enumerate(scalars(type)):
        places = tuple(t.add(address, const(address.width, index * element.bits // 8)) for address in addresses)
        operand = Register([values[index : index + 1] for values in value.lanes])
        parts.append(modify(wave, instruction.access, places, instruction.variant, element, operand).lanes)
    return Register([sum(values, ()) for values in zip(*parts)])


@means("cmpxchg", kind="effect")
def _cmpxchg(wave: Wave, pointer: Register, expected: Register, new: Register) -> Register:
    instruction, addresses = wave.instruction, addresses_of(wave, wave.instruction.access, pointer)
    format = float_held(instruction)
    if not format or wave.config.relaxations(instruction).isdisjoint({"nnan", "ninf", "nsz"}):
        return compare_exchange(wave, instruction.access, addresses, instruction.operands[1].type, expected, new)
    result = compare_exchange(wave, instruction.access, addresses, format, expected, new)
    waive(wave, format, Register([values[:1] for values in result.lanes]), new)
    return result


@means("fence", kind="effect")
def _fence(wave: Wave) -> None:
    assert wave.instruction.access
    wave.record(Event("fence", wave.place, wave.observed, (), access=wave.instruction.access))


@means("alloca", kind="effect")
def _alloca(wave: Wave, size: Register) -> Register:
    assert wave.instruction.access
    if wave.function.machine.is_cpu:
        wave.trace.assumptions.add("the stack lies within one aligned 4 GiB")
    aligned = const(64, -wave.instruction.access.align)
    place = wave.announce("alloca", "", [size], wave.guards)
    return Register([map_bits(lambda a: pointers.address_in("private", t.and_(a, aligned)), v) for v in place.lanes])


@means("call", kind="effect")
def _call(wave: Wave, *arguments: Register) -> Register:
    wave.trace.assumptions.add("a called function may return anything but undef, stores no poison, and comes back")
    # A convergent callee can tell whether helper lanes call it too.
    guards = wave.guards if any(flag.endswith("convergent") for flag in wave.instruction.flags) else None
    result, types = wave.announce("call", wave.instruction.variant, arguments, guards), scalars(wave.instruction.type)
    lanes = [tuple(Value(pointers.to_register(s, v.bits), v.poison) for s, v in zip(types, x)) for x in result.lanes]
    return with_fast_math(wave, Register(lanes))


def effect_only(*names: str) -> None:
    """Registers intrinsics that give nothing back. Source and target must make the same calls of them."""

    def announce(wave: Wave, *arguments: Register) -> None:
        if scalars(wave.instruction.type):
            raise wave.unsupported(f"a result of {wave.op}")
        wave.announce("call", f"llvm.{wave.op}", arguments)

    means(*names, kind="effect")(announce)


effect_only("trap", "debugtrap")
