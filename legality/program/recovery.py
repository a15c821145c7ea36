"""Recovers the floats and pointers that code keeps in integers, as PTX does, from how it uses them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from legality.arith.formats import BF16, F16, F32, F64, I64, Float, Int
from legality.program import flow
from legality.program.form import Constant, Function, Instruction, Local, Operand
from legality.program.provenance import ACCESSES
from legality.program.types import Pointer, size_of

HOLDS = "holds "
"""With a format, the flag of a `cmpxchg` of the bits of such a float."""
_KEEP_AN_ADDRESS = ("add", "and", "bitcast", "inttoptr", "ptrtoint", "addrspacecast", "phi", "select")


def floats(function: Function) -> dict[str, Float]:
    """The values that are copies of a float, or share its place in memory. The function's result is named ""."""
    links, formats = defaultdict[str, list[str]](list), dict[str, Float]()
    for each in function.instructions():
        values = [x for x in _copies(each) if isinstance(x, Local)]
        formats |= {x.name: x.type for x in values if isinstance(x.type, Float)}
        for value in values[1:]:
            links[value.name].append(values[0].name)
            links[values[0].name].append(value.name)
    found: dict[str, Float] = {}
    for name, format in formats.items():
        found |= {} if name in found else dict.fromkeys(flow.postorder(links, name), format)
    return found


def with_float_exchanges(function: Function) -> Function:
    """So that the relaxations of floats apply to a CAS loop as they do to an RMW."""
    formats = floats(function) if any(each.op == "cmpxchg" for each in function.instructions()) else {}

    def marked(each: Instruction) -> Instruction:
        format = formats.get(each.result or "") if each.op == "cmpxchg" else None
        is_float = format and each.operands[1].type == Int(format.bits)
        return replace(each, flags=each.flags | {f"{HOLDS}{format}"}) if is_float else each

    return function.mapped(marked) if formats else function


def _copies(each: Instruction) -> Iterator[Operand]:
    result = Local(each.result or "", each.type)
    if each.op == "ret":
        yield from (x for value in each.operands for x in (Local("", value.type), value))
    elif each.op in ("bitcast", "phi", "atomicrmw", "cmpxchg", "select"):
        yield from (result, *each.operands[each.op not in ("bitcast", "phi") :])
    elif each.op == "extractvalue" and each.operands[1] == Constant(each.operands[1].type, (0,)):
        yield from (result, each.operands[0]) if size_of(each.operands[0].type) == size_of(each.type) + 1 else ()


def pointers(function: Function) -> set[str]:
    """The 64-bit parameters of which each is the only one that some generic or global address is made from."""
    made_from = defaultdict[str, list[str]](list)
    for each in (x for x in function.instructions() if x.op in _KEEP_AN_ADDRESS):
        made_from[each.result or ""] = [x.name for x in each.operands if isinstance(x, Local) and x.type != Int(1)]
    wide, found = {each.name for each in function.parameters if each.type == I64}, set[str]()
    for each in function.instructions():
        is_flat = each.op in ACCESSES and each.access and each.access.space in ("generic", "global")
        if (is_flat or each.type == Pointer("global")) and isinstance(address := each.operands[0], Local):
            roots = wide.intersection(flow.postorder(made_from, address.name))
            found |= roots if len(roots) == 1 else set()
    return found


def float_held(exchange: Instruction) -> Float | None:
    return next((x for x in (F16, BF16, F32, F64) if f"{HOLDS}{x}" in exchange.flags), None)
