"""What AtomicExpand emits for CPUs, each said in IR: exclusive accesses, fences, masked and wide RMWs, and libcalls.

`docs/cpus.md` gives the sources. A body takes its arguments as %0, %1 and so on.
"""

import re
from collections.abc import Callable

from legality.program import Constant, Instruction, Machine, size_of
from legality.program.form import CONDITIONAL

LINKED = "load-linked"
_C_ORDERINGS = {0: "monotonic", 2: "acquire", 3: "release", 4: "acq_rel", 5: "seq_cst"}
"""IR has nothing for 1, which is `consume`."""
_LLVM_ORDERINGS = {2: "monotonic", 4: "acquire", 5: "release", 6: "acq_rel", 7: "seq_cst"}
_ON_FAILURE = {"release": "monotonic", "acq_rel": "acquire"}
_PPC_SIZES = {"b": 8, "h": 16, "w": 32, "d": 64}
_TYPES = r"(?:\.(?:i\d+|p0))*"


class _Call:
    def __init__(self, instruction: Instruction, machine: Machine) -> None:
        self.instruction, self.machine = instruction, machine

    def last_of(self, count: int) -> int:
        """Its last argument, a constant. Raises `LookupError` unless there are just so many."""
        return {count: self.number(-1)}[len(self.instruction.operands)]

    def number(self, index: int) -> int:
        """Raises `LookupError` unless that argument is a constant."""
        operand = self.instruction.operands[index]
        if not (isinstance(operand, Constant) and isinstance(operand.elements[0], int)):
            raise LookupError
        return operand.elements[0]

    def bits(self, index: int | None = None) -> int:
        """Of an argument, or else of the result."""
        return size_of(self.instruction.type if index is None else self.instruction.operands[index].type)


_BODIES: dict[re.Pattern[str], Callable[..., str]] = {}


def _defines(pattern: str) -> Callable[[Callable[..., str]], Callable[..., str]]:
    """A libcall's name starts with `@`. The groups become arguments."""
    return lambda body: _BODIES.setdefault(re.compile(pattern + _TYPES * (pattern[0] != "@")), body)


def body_of(instruction: Instruction, machine: Machine) -> str | None:
    is_libcall = instruction.op == "call" and "defined" not in instruction.flags
    name = f"@{instruction.variant}" if is_libcall else instruction.op
    for pattern, body in _BODIES.items() if name.startswith(("@__atomic_", "a", "ppc.", "riscv.")) else ():
        if found := pattern.fullmatch(name):
            try:
                return body(_Call(instruction, machine), *found.groups())
            except (LookupError, ValueError):
                return None
    return None


def _resized(name: str, value: str, old: int, new: int) -> str:
    return f"{name} = {'bitcast' if old == new else 'zext' if old < new else 'trunc'} i{old} {value} to i{new}\n"


def _joined(name: str, low: str, high: str, half: int) -> str:
    return f"""{name}.low = zext i{half} {low} to i{2 * half}
        {name}.high = zext i{half} {high} to i{2 * half}
        {name}.moved = shl i{2 * half} {name}.high, {half}
        {name} = or i{2 * half} {name}.low, {name}.moved\n"""


def _halves(value: str, half: int) -> str:
    return f"""%low = trunc i{2 * half} {value} to i{half}
        %moved = lshr i{2 * half} {value}, {half}
        %high = trunc i{2 * half} %moved to i{half}\n"""


def _return_pair(first: str, second: str, half: int) -> str:
    pair = f"{{ i{half}, i{half} }}"
    return f"""%first = insertvalue {pair} poison, i{half} {first}, 0
        %pair = insertvalue {pair} %first, i{half} {second}, 1
        ret {pair} %pair"""


def _load_linked(name: str, pointer: str, bits: int, acquires: str = "") -> str:
    """ARM's acquires and releases are those that C++'s seq_cst maps to."""
    ordering = "seq_cst" if acquires else "monotonic"
    return f"{name} = load atomic i{bits}, ptr {pointer} {ordering}, align {bits // 8}, !{LINKED} !{{}}\n"


def _store_conditional(pointer: str, bits: int, releases: str, success: int) -> str:
    """Of %new. `reservations` fills in what it expects."""
    ordering = "release" if releases else "monotonic"
    return f"""%pair = cmpxchg weak ptr {pointer}, i{bits} 0, i{bits} %new {ordering} monotonic, !{CONDITIONAL} !{{}}
        %stored = extractvalue {{ i{bits}, i1 }} %pair, 1
        %status = select i1 %stored, i32 {success}, i32 {1 - success}
        ret i32 %status"""


@_defines(r"(?:arm\.ld(?:r|(a))ex|aarch64\.ld(a)?xr)")
def _exclusive_load(call: _Call, *acquires: str) -> str:
    bits, whole = int(call.instruction.variant), call.bits()
    loaded = _load_linked("%old", "%0", bits, "".join(filter(None, acquires)))
    return loaded + _resized("%wide", "%old", bits, whole) + f"ret i{whole} %wide"


@_defines(r"(?:arm\.st(?:r|(l))ex|aarch64\.st(l)?xr)")
def _exclusive_store(call: _Call, *releases: str) -> str:
    bits = int(call.instruction.variant)
    return _resized("%new", "%0", call.bits(0), bits) + _store_conditional(
        "%1", bits, "".join(filter(None, releases)), 0
    )


@_defines(r"arm\.ld(?:r|(a))exd")
def _exclusive_doubleword(call: _Call, acquires: str) -> str:
    """Its first result is the word at the lower address."""
    words = ("%high", "%low") if call.machine.is_big_endian else ("%low", "%high")
    return _load_linked("%old", "%0", 64, acquires) + _halves("%old", 32) + _return_pair(*words, 32)


@_defines(r"aarch64\.ld(a)?xp")
def _exclusive_pair(_: _Call, acquires: str) -> str:
    """The pair is read at once only if the store that follows succeeds."""
    first = _load_linked("%lower", "%0", 64, acquires).replace("align 8", "align 16")
    second = "%next = getelementptr i8, ptr %0, i64 8\n" + _load_linked("%upper", "%next", 64, acquires)
    return first + second + _return_pair("%lower", "%upper", 64)


@_defines(r"(?:arm\.st(?:r|(l))exd|aarch64\.st(l)?xp)")
def _exclusive_pair_store(call: _Call, *releases: str) -> str:
    half, words = call.bits(0), ("%1", "%0") if call.machine.is_big_endian else ("%0", "%1")
    return _joined("%new", *words, half) + _store_conditional("%2", 2 * half, "".join(filter(None, releases)), 0)


@_defines(r"ppc\.l([bhwd])arx")
def _load_and_reserve(call: _Call, size: str) -> str:
    bits, whole = _PPC_SIZES[size], call.bits()
    return _load_linked("%old", "%0", bits) + _resized("%wide", "%old", bits, whole) + f"ret i{whole} %wide"


@_defines(r"ppc\.st([bhwd])cx")
def _store_if_reserved(call: _Call, size: str) -> str:
    return _resized("%new", "%1", call.bits(1), _PPC_SIZES[size]) + _store_conditional("%0", _PPC_SIZES[size], "", 1)


@_defines(r"(?:arm|aarch64)\.dmb")
def _barrier(call: _Call) -> str:
    """Only `ish` and `sy` order everything."""
    return {11: "fence seq_cst\nret void", 15: "fence seq_cst\nret void"}[call.number(0)]


@_defines(r"ppc\.(lw)?sync")
def _sync(_: _Call, is_light: str) -> str:
    return f"fence {'acq_rel' if is_light else 'seq_cst'}\nret void"


@_defines(r"ppc\.atomicrmw\.(xchg|add|sub|and|or|xor|nand)")
def _quadword_rmw(_: _Call, operation: str) -> str:
    rmw = f"%old = atomicrmw {operation} ptr %0, i128 %operand monotonic\n"
    return _joined("%operand", "%1", "%2", 64) + rmw + _halves("%old", 64) + _return_pair("%low", "%high", 64)


@_defines(r"ppc\.cmpxchg")
def _quadword_exchange(_: _Call) -> str:
    operands = _joined("%expected", "%1", "%2", 64) + _joined("%new", "%3", "%4", 64)
    swap = """%both = cmpxchg ptr %0, i128 %expected, i128 %new monotonic monotonic
        %old = extractvalue { i128, i1 } %both, 0\n"""
    return operands + swap + _halves("%old", 64) + _return_pair("%low", "%high", 64)


def _masked_loop(call: _Call, mask: str, work: str, stores: str = "true") -> str:
    """RISC-V's loop on a word. `work` makes %value from %old, which is in a whole register."""
    x, ordering = call.bits(), _LLVM_ORDERINGS[call.number(-1)]
    return f"""br label %loop
    loop:
        %word = load atomic i32, ptr %0 {_ON_FAILURE.get(ordering, ordering)}, align 4
        %old = {"sext" if x > 32 else "bitcast"} i32 %word to i{x}
        %part = and i{x} %old, {mask}
        {work}
        %changed = xor i{x} %old, %value
        %within = and i{x} %changed, {mask}
        %merged = xor i{x} %old, %within
        {_resized("%new", "%merged", x, 32)}
        br i1 {stores}, label %store, label %done
    store:
        %pair = cmpxchg weak ptr %0, i32 %word, i32 %new {ordering} monotonic
        %stored = extractvalue {{ i32, i1 }} %pair, 1
        br i1 %stored, label %done, label %loop
    done:
        ret i{x} %old"""


@_defines(r"riscv\.masked\.atomicrmw\.(xchg|add|sub|nand|u?max|u?min)")
def _masked_rmw(call: _Call, operation: str) -> str:
    x = f"i{call.bits()}"
    if operation in ("xchg", "add", "sub", "nand"):
        work = {
            "xchg": f"%value = bitcast {x} %1 to {x}",
            "nand": f"%both = and {x} %old, %1\n%value = xor {x} %both, -1",
        }
        return _masked_loop(call, "%2", work.get(operation, f"%value = {operation} {x} %old, %1"))
    is_signed = operation[0] != "u"
    shift = f"%by = and {x} %3, {call.bits() - 1}\n" if is_signed else f"%by = bitcast {x} 0 to {x}\n"
    return _masked_loop(
        call,
        "%2",
        f"""{shift}%up = shl {x} %part, %by
        %number = ashr {x} %up, %by
        %stays = icmp {"s" if is_signed else "u"}{"ge" if "max" in operation else "le"} {x} %number, %1
        %value = select i1 %stays, {x} %old, {x} %1""",
    )


@_defines(r"riscv\.masked\.cmpxchg")
def _masked_exchange(call: _Call) -> str:
    x = f"i{call.bits()}"
    return _masked_loop(call, "%3", f"%same = icmp eq {x} %part, %1\n%value = bitcast {x} %2 to {x}", "%same")


def _exchange_or_report(pointer: str, expected: str, new: str, bits: int, align: int, orderings: list[str]) -> str:
    return f"""%wanted = load i{bits}, ptr {expected}, align 1
        %pair = cmpxchg ptr {pointer}, i{bits} %wanted, i{bits} {new} {" ".join(orderings)}, align {align}
        %stored = extractvalue {{ i{bits}, i1 }} %pair, 1
        br i1 %stored, label %done, label %differs
    differs:
        %old = extractvalue {{ i{bits}, i1 }} %pair, 0
        store i{bits} %old, ptr {expected}, align 1
        br label %done
    done:
        ret i1 %stored"""


@_defines(r"@__atomic_(load|store|exchange|compare_exchange|fetch_(?:add|sub|and|or|xor|nand))_(1|2|4|8|16)")
def _sized_libcall(call: _Call, name: str, size: str) -> str:
    x, ordering = f"i{8 * int(size)}", _C_ORDERINGS[call.last_of({"load": 2, "compare_exchange": 5}.get(name, 3))]
    if name == "load":
        return f"%old = load atomic {x}, ptr %0 {ordering}, align {size}\nret {x} %old"
    if name == "store":
        return f"store atomic {x} %1, ptr %0 {ordering}, align {size}\nret void"
    if name == "compare_exchange":
        return _exchange_or_report("%0", "%1", "%2", 8 * int(size), int(size), [_C_ORDERINGS[call.number(3)], ordering])
    return f"%old = atomicrmw {name.partition('_')[2] or 'xchg'} ptr %0, {x} %1 {ordering}\nret {x} %old"


@_defines(r"@__atomic_(load|store|exchange|compare_exchange)")
def _generic_libcall(call: _Call, name: str) -> str:
    """Its values go through memory, and nothing need be aligned."""
    bits, ordering = 8 * call.number(0), _C_ORDERINGS[call.last_of({"exchange": 5, "compare_exchange": 6}.get(name, 4))]
    x = f"i{bits}"
    if name == "load":
        return f"%old = load atomic {x}, ptr %1 {ordering}, align 1\nstore {x} %old, ptr %2, align 1\nret void"
    new = f"%new = load {x}, ptr {'%3' if name == 'compare_exchange' else '%2'}, align 1\n"
    if name == "store":
        return f"{new}store atomic {x} %new, ptr %1 {ordering}, align 1\nret void"
    if name == "exchange":
        swap = f"%old = atomicrmw xchg ptr %1, {x} %new {ordering}, align 1\n"
        return f"{new}{swap}store {x} %old, ptr %3, align 1\nret void"
    return new + _exchange_or_report("%1", "%2", "%new", bits, 1, [_C_ORDERINGS[call.number(4)], ordering])
