"""Other forms of the same function, which a search may ask for to bring two sides into line."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count, pairwise

from legality.arith.formats import Int
from legality.errors import Unsupported
from legality.program import (
    VOID,
    Block,
    Function,
    Global,
    Instruction,
    Local,
    Operand,
    Pointer,
    Vector,
    flow,
    provenance,
    ssa,
)
from legality.program.building import Builder, in_memory, known_elements
from legality.program.form import has_undef
from legality.program.nest import loops_around
from legality.spec.forms.loads import is_weak_load
from legality.spec.forms.uniformity import divergent
from legality.spec.objects import WITHIN, Objects
from legality.wave.promises import about_value
from legality.wave.wave import known_name

Layout = Mapping[str, tuple[Global, int]]
"""For a shared variable of the source, the target's variable that holds it, and its offset there."""
_AS_EVENTS = ("amdgcn.ballot", "amdgcn.readfirstlane", "amdgcn.readlane", "amdgcn.writelane")
_OF_THE_LANE = ("amdgcn.mbcnt.lo", "amdgcn.mbcnt.hi")


def peeled(function: Function, labels: frozenset[str], header: str) -> Function:
    """Copies some blocks of a loop, and enters the loop through the copy. That rotates it, or peels an iteration."""
    inside = [each for block in function.blocks if block.label in labels for each in block.instructions]
    around = loops_around(function)
    loop, after = around[header][-1], {label for each in inside if each.op != "phi" for label in each.labels} - labels
    if any(len(around[label]) > len(around[header]) for label in after):
        raise Unsupported("a rotation that joins two loops")  # Lanes would meet in other iterations.
    is_part = loop.header.label == header != function.blocks[0].label and header in labels and labels <= loop.labels
    if not is_part or any(each.op == "phi" and each.flags for each in function.instructions()):
        raise Unsupported("this copy of a loop's blocks")
    tag = f"\0copy{len(function.blocks)}"
    blocks = list(_over_variables(function, {each.result for each in inside}, tag))

    def copied(block: Block) -> Block:
        own = {each.result for each in block.instructions}

        def renamed(each: Instruction) -> Instruction:
            operands = (
                replace(x, name=x.name + tag) if isinstance(x, Local) and x.name in own else x for x in each.operands
            )
            targets = tuple(x + tag if x in labels and x != header else x for x in each.labels)
            return replace(each, result=each.result and each.result + tag, operands=tuple(operands), labels=targets)

        return Block(block.label + tag, tuple(map(renamed, block.instructions)))

    def entering(block: Block) -> Block:
        *body, last = block.instructions
        targets = tuple(x + tag if x == header and block.label not in loop.labels else x for x in last.labels)
        return Block(block.label, (*body, replace(last, labels=targets)))

    blocks = [*map(entering, blocks), *(copied(block) for block in blocks if block.label in labels)]
    return ssa.without_dead_code(ssa.from_variables(ssa.reachable(replace(function, blocks=tuple(blocks)))))


def _over_variables(function: Function, names: set[str | None], tag: str) -> Iterator[Block]:
    """With no phi, and with these results passed from block to block through variables."""
    blocks, numbers = {block.label: block for block in function.blocks}, count()
    for block in function.blocks:
        made, own = list[Instruction](), set[str | None]()

        def fetched(value: Operand, made: list[Instruction] = made, own: set[str | None] = own) -> Operand:
            if not isinstance(value, Local) or value.name not in names or value.name in own:
                return value
            made.append(Instruction("get", f"{tag}.{next(numbers)}", value.type, variant=value.name + tag))
            return Local(made[-1].result or "", value.type)

        for each in block.instructions:
            if each is block.instructions[-1]:
                phis = (x for label in flow.successors(block) for x in blocks[label].instructions if x.op == "phi")
                for phi in phis:
                    value = fetched(phi.operands[phi.labels.index(block.label)])
                    made.append(Instruction("set", None, VOID, (value,), f"{phi.result}{tag} phi"))
            if each.op == "phi":
                made.append(Instruction("get", each.result, each.type, variant=f"{each.result}{tag} phi"))
            else:
                made.append(replace(each, operands=tuple([fetched(x) for x in each.operands])))
            if each.result and each.result in names:
                own.add(each.result)
                made.append(Instruction("set", None, VOID, (Local(each.result, each.type),), each.result + tag))
        yield Block(block.label, tuple(made))


def in_pieces(function: Function, bits: int) -> Function:
    """A plain access is to its bytes one by one, so it may as well be several, of at most so many bits each."""
    numbers = count()

    def expand(each: Instruction) -> list[Instruction]:
        how = each.access
        if each.op not in ("load", "store") or not how or how.volatile or how.ordering != "plain":
            return [each]
        parts = in_memory(each.type if each.op == "load" else each.operands[1].type) or []
        is_whole = any(isinstance(type, Pointer) or type.bits % bits for _, type in parts)
        pieces = (
            parts
            if is_whole
            else [(at + x, Int(bits)) for at, type in parts for x in range(0, type.bits // 8, bits // 8)]
        )
        if len(pieces) < 2:
            return [each]
        code, fields = Builder(each, f"\0piece{next(numbers)}"), list[tuple[int, Operand]]()
        if each.op == "store":
            fields = list(zip((at for at, _ in parts), code.elements(each.operands[1])))
        flags = frozenset(
            x
            for x in each.flags
            if not x.startswith(("promise:range", "promise:nofp", "promise:nonn", "promise:align"))
        )
        for at, type in pieces:
            value = [code.read(fields, at, type)] if each.op == "store" else []
            access = replace(how, align=min(how.align, at & -at or how.align))
            result = code.emit(
                each.op, VOID if value else type, code.step(each.operands[0], at), *value, access=access, flags=flags
            )
            fields += [] if value else [(at, result)]
        if each.op == "load":
            code.give([code.read(fields, at, type) for at, type in parts], about_value(each))
        return code.made

    function = ssa.expanded(function, expand)
    return ssa.without_dead_code(ssa.substituted(function, known_elements(function)))


def elementwise(target: Function) -> Function:
    """With each RMW of a vector as one of each element. That only adds behaviours, so it is never for a source."""

    def changed(each: Instruction) -> Instruction:
        is_packed = each.op == "atomicrmw" and isinstance(each.type, Vector) and bool(in_memory(each.type))
        is_split = is_packed and each.access and not each.access.volatile and each.access.space != "buffer"
        return replace(each, flags=each.flags | {"elementwise"}) if is_split else each

    return target.mapped(changed)


def with_lanes_as_events(function: Function) -> Function:
    """If each thread of both sides takes part in the same cross-lane operations with the same operands, those give the
    same results, whatever they compute. One thread then stands for the wave."""
    if function.kind == "pixel-shader":
        raise Unsupported("one thread for a wave with helper lanes")
    if any(x.op == "load" and not is_weak_load(x) for x in function.instructions()):
        raise Unsupported("one thread for lanes that load together")  # It cannot tell that they read one value.
    varying, defining = divergent(function), {each.result: each for each in function.instructions()}

    def abstracted(each: Instruction) -> Instruction:
        name = known_name(each.op)
        if name == "amdgcn.readlane" and id(defining.get(getattr(each.operands[0], "name", ""))) not in varying:
            return each  # A uniform value is there in an inactive lane too, which one thread cannot tell.
        op = "lanes" if name in _AS_EVENTS else "lane" if name in _OF_THE_LANE else None
        return replace(each, op=op, variant=name or "") if op else each

    function, repeats = function.mapped(abstracted), dict[str, Operand]()
    for block in function.blocks:  # Within a block the same lanes meet, so a repeat gives the same result.
        first: dict[object, Instruction] = {}
        for each in (x for x in block.instructions if x.op == "lanes" and not x.flags and not has_undef(x)):
            if (same := first.setdefault((each.variant, each.type, each.operands), each)) is not each:
                repeats[each.result or ""] = Local(same.result or "", same.type)
    return ssa.without_dead_code(ssa.substituted(function, repeats), also=lambda each: each.op in ("lanes", "lane"))


def laid_out(source: Function, layout: Layout) -> Function:
    """A kernel's own shared variables may lie anywhere that they fit, as long as they do not overlap."""
    variables = {x.name: x for x in source.globals()}
    spans = sorted((whole.name, at, at + (variables[name].size or 0)) for name, (whole, at) in layout.items())
    fits = all(_fits(variables[name], *place) and place[0].name not in variables for name, place in layout.items())
    is_alone = source.kind == "kernel" and not any(each.op == "call" for each in source.instructions())
    is_alone &= not any(value is None for each in variables.values() for *_, value in each.storage.initializer)
    if not (fits and is_alone) or any(a[0] == b[0] and b[1] < a[2] for a, b in pairwise(spans)):
        raise Unsupported("this layout of shared memory")
    objects, code = Objects(source, source.parameters), Builder(source.blocks[0].instructions[0], "\0layout")
    moved = {name: code.step(*place) for name, place in layout.items()}

    def relocated(each: Instruction) -> Instruction:
        roots = objects.of_values(each.operands[:1]) if each.op in provenance.ACCESSES else frozenset()
        flags = {WITHIN + root for root in roots if len(roots) == 1 and root[1:] in layout}
        operands = tuple(moved.get(x.name, x) if isinstance(x, Global) else x for x in each.operands)
        return replace(each, operands=operands, flags=each.flags | flags)

    entry, *rest = source.mapped(relocated).blocks
    return replace(source, blocks=(Block(entry.label, (*code.made, *entry.instructions)), *rest))


def _fits(variable: Global, whole: Global, offset: int) -> bool:
    def is_own(each: Global) -> bool:
        is_unset = each.storage.initializer == ((0, 8 * each.storage.size, "undef"),)
        return each.type.space == "shared" and each.storage.linkage == "internal" and is_unset and not each.read_only

    is_aligned = whole.align >= variable.align and offset % variable.align == 0
    is_free = is_own(variable) and not variable.is_placed
    return is_free and is_own(whole) and is_aligned and 0 <= offset <= (whole.size or 0) - (variable.size or 1)
