"""Which operations a compiler may fuse or reassociate, once it has looked through what may fold away."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial

from legality.arith.formats import Float
from legality.program import ssa
from legality.program.form import MAY_ALIAS, Constant, Function, Instruction, Local, Operand
from legality.program.provenance import ACCESSES
from legality.program.types import scalars

_Constants = Mapping[str | None, Constant | None]
MIXED = "sum:mixed"
"""An operand may come from an instruction that has the flag, or from one that lacks it."""
MAY_GO = "may-go"
"""The flag of a `canonicalize` that a compiler may drop."""
_ADDING_RMWS = (("atomicrmw", "fadd"), ("atomicrmw", "fsub"))
_MOST_STEPS = 16
_MOVES = frozenset(
    {"phi", "select", "fneg", "fpext", "freeze", "bitcast", "shufflevector"}
    | {f"{verb}{noun}" for verb in ("extract", "insert") for noun in ("element", "value")}
)
_COMPOUND = frozenset({"fma", "fmuladd", "mad", "pow", "powi"})
_ARITHMETIC = frozenset({"fadd", "fsub", "fmul", "fdiv"}) | _COMPOUND
_INEXACT = re.compile(r"(sqrt|exp|exp2|exp10|log|log2|log10|sin|cos|tan|tanh|amdgcn\.(rcp|rsq))\b")
_READS = ("load", "atomicrmw", "cmpxchg")
_GIVES_NO_OPERAND = frozenset({"fcmp", "icmp", "call", *_READS})


def with_idle_canonicalizes(function: Function) -> Function:
    """LangRef lets one go that only feeds arithmetic, so it need not quiet a NaN."""
    if function.language != "llvm" or not any(x.op.startswith("canonicalize") for x in function.instructions()):
        return function
    users = ssa.users(function)

    def marked(each: Instruction) -> Instruction:
        is_idle = all(
            x.op.partition(".")[0] in _ARITHMETIC or (x.op, x.variant) in _ADDING_RMWS for x in users[each.result]
        )
        return replace(each, flags=each.flags | {MAY_GO}) if each.op.startswith("canonicalize") and is_idle else each

    return function.mapped(marked)


def with_float_links(function: Function) -> Function:
    """The flag `product:N` marks an operand that may come from a `contract` multiply, and `sum:N` one that may come
    from another `reassoc` instruction. `sum:own` marks one that `reassoc` lets be rewritten by itself, and `sum:cast`
    an `fpext` that `contract` lets undo an `fptrunc`, or a product that it lets take in a power of two."""
    flagged = [each for each in function.instructions() if each.flags & {"contract", "reassoc"}]
    if not flagged:
        return function
    constants = _constants(function)
    moved = partial(_moved, _movers(function, constants))
    products = moved(x for x in flagged if "contract" in x.flags and _may_be_a_product(x, constants))
    sums = moved(x for x in flagged if "reassoc" in x.flags and x.op not in _MOVES)
    narrowed = moved(x for x in flagged if x.op == "fptrunc" and "contract" in x.flags)
    bare = [x for x in function.instructions() if x.op.partition(".")[0] in (*_ARITHMETIC, "fptrunc")]
    unfused = [x for x in bare if "contract" not in x.flags]
    mixed = products & moved(x for x in unfused if _may_be_a_product(x, constants))
    mixed |= narrowed & moved(x for x in unfused if x.op == "fptrunc")
    mixed |= sums & moved(x for x in bare if "reassoc" not in x.flags)

    def marked(each: Instruction) -> Instruction:
        names = [x.name if isinstance(x, Local) else None for x in each.operands]
        links = {f"product:{at}" for at, name in enumerate(names) if name in products and "contract" in each.flags}
        links |= {f"sum:{at}" for at, name in enumerate(names) if name in sums and "reassoc" in each.flags}
        links |= {"sum:cast"} if each.op == "fpext" and "contract" in each.flags and names[0] in narrowed else set()
        is_scaled = each.op == "fmul" and any(_may_be(x, constants, _is_power_of_two) for x in each.operands)
        links |= {"sum:cast"} if is_scaled and any(link.startswith("product:") for link in links) else set()
        links |= {MIXED} if links and not mixed.isdisjoint(names) else set()
        name = each.op.partition(".")[0]
        links |= {"sum:own"} if name in _COMPOUND and "reassoc" in each.flags else set()
        links |= {"sum:own"} if name in _COMPOUND and links and _may_fold_away(each, constants) else set()
        links |= {"sum:own"} if name == "fmuladd" and "product:2" in links else set()
        return replace(each, flags=each.flags | links) if links else each

    return function.mapped(marked)


def _constants(function: Function) -> dict[str | None, Constant | None]:
    """The results that come from constants alone, each with its value if it is a plain copy."""
    found: dict[str | None, Constant | None] = {}
    for each in function.instructions():
        given = [found.get(x.name, x) if isinstance(x, Local) else x for x in each.operands]
        if given and each.op not in _GIVES_NO_OPERAND and all(isinstance(x, Constant | None) for x in given):
            is_copy = each.op == "bitcast" and len(scalars(each.type)) == len(scalars(each.operands[0].type))
            found[each.result] = (
                Constant(each.type, given[0].elements) if is_copy and isinstance(given[0], Constant) else None
            )
    return found


def _may_be(operand: Operand, constants: _Constants, test: Callable[[Float, int], bool]) -> bool:
    """Whether it may fold to a constant that passes the test."""
    value = constants.get(operand.name, operand) if isinstance(operand, Local) else operand
    if not isinstance(value, Constant):
        return value is None
    parts = zip(scalars(value.type), value.elements)
    return any(not (isinstance(type, Float) and isinstance(bits, int)) or test(type, bits) for type, bits in parts)


def _is_power_of_two(format: Float, bits: int) -> bool:
    return bits % format.least_normal == 0


def _may_be_a_product(each: Instruction, constants: _Constants) -> bool:
    name = each.op.partition(".")[0]
    is_scaled = name in ("fdiv", *_COMPOUND) and any(_may_be(x, constants, _is_power_of_two) for x in each.operands[1:])
    return name == "fmul" or is_scaled


def _may_fold_away(each: Instruction, constants: _Constants) -> bool:
    """Whether the result may be one of the operands, but for its sign."""
    if (name := each.op.partition(".")[0]) not in _ARITHMETIC:
        return each.op not in _GIVES_NO_OPERAND and not _INEXACT.match(each.op)
    numbers = {"fadd": (0,), "fsub": (0,), "fmul": (1,), "fdiv": (1,)}.get(name, (0, 1))

    def is_neutral(format: Float, bits: int) -> bool:
        changes_a_zero = name == "fadd" and bits == 0 and "nsz" not in each.flags
        return bits & ~format.sign in map(format.round, numbers) and not changes_a_zero

    return any(_may_be(operand, constants, is_neutral) for operand in each.operands)


def _movers(function: Function, constants: _Constants) -> Mapping[str, list[str | None]]:
    """For each value, the results that may be it."""
    movers, defining = defaultdict(list), {each.result: each for each in function.instructions()}
    may_alias = MAY_ALIAS in function.attributes
    loads = [(x, _base(x.operands[0], defining)) for x in function.instructions() if x.op in _READS]
    for each in function.instructions():
        for operand in each.operands if _may_fold_away(each, constants) else ():
            if isinstance(operand, Local):
                movers[operand.name].append(each.result)
        if each.op in ACCESSES[1:] and isinstance(value := each.operands[-1], Local):  # It may be forwarded.
            base = _base(each.operands[0], defining)
            movers[value.name] += (
                x.result for x, other in loads if may_alias or None in (base, other) or base == other
            )
    return movers


def _moved(movers: Mapping[str, list[str | None]], makers: Iterable[Instruction]) -> set[str | None]:
    found, pending = set[str | None](), [each.result for each in makers]
    while pending:
        if (name := pending.pop()) not in found:
            found.add(name)
            pending += movers[name or ""]
    return found


def _base(pointer: Operand, defining: Mapping[str | None, Instruction]) -> Operand | None:
    """The argument, global or alloca that a few steps lead back to."""
    for _ in range(_MOST_STEPS):
        maker = defining.get(pointer.name) if isinstance(pointer, Local) else None
        if not maker or maker.op not in ("gep", "bitcast", "addrspacecast"):
            return pointer if not maker or maker.op == "alloca" else None
        pointer = maker.operands[0]
    return None
