"""Changes to the shape of a function. None is known to be right or wrong: the oracle decides.

A change is given a block and a position in it. It gives the new block, or None if it does not apply there.
"""

from dataclasses import replace

from soundness.shapes_program import ACCESSES, CROSS_LANE, Statement
from soundness.shapes_sources import let, until, when

EVENTS = (*ACCESSES, *CROSS_LANE, "fence", "barrier", "trap", "call", "freeze", "assume")
MERGING = {"add": "add", "sub": "add", "xor": "xor", "or": "or", "and": "and", "umax": "umax"}


def apply(change, writer, body):
    """Makes the change at one place, in any block. None if there is no such place."""
    places = list(_places(body[:-1], lambda block: (*block, body[-1])))
    writer.random.shuffle(places)
    for block, at, rebuild in places:
        if (changed := change(writer, block, at)) is not None and changed != block:
            return rebuild(changed)
    return None


def _places(block, rebuild):
    for at, each in enumerate(block):
        yield block, at, rebuild
        for side in ("body", "otherwise"):

            def around(inner, at=at, each=each, side=side):
                return rebuild(_put(block, at, replace(each, **{side: inner})))

            yield from _places(getattr(each, side), around)


def _put(block, at, *statements, instead_of=1):
    return (*block[:at], *statements, *block[at + instead_of :])


def on(*ops):
    """Makes a change of a function that gives the statements to put in place of one with such an op."""

    def decorate(rewrite):
        def change(writer, block, at):
            new = rewrite(writer, block[at]) if block[at].op in ops else None
            return None if new is None else _put(block, at, *new)

        change.__name__ = rewrite.__name__
        return change

    return decorate


def _is_same_place(a, b):
    return a.pointer and (a.pointer, a.width) == (b.pointer, b.width)


def _narrowed(writer, access, value):
    return value if access.width == writer.bits else ("and", value, 2**access.width - 1)


def _load_like(access, result):
    return Statement("load", result, (), access.pointer, access.width, access.ordering and "monotonic")


def _store_like(access, value):
    return Statement("store", "", (value,), access.pointer, access.width, access.ordering and "monotonic")


def _applied(writer, rmw, read):
    operand = _narrowed(writer, rmw, rmw.operands[0])
    return operand if rmw.variant == "xchg" else (rmw.variant, read, operand)


@on(*EVENTS, "if")
def delete(writer, each):
    return []


@on(*EVENTS)
def duplicate(writer, each):
    return [each, replace(each, result=writer.name()) if each.result and writer.chance(0.5) else each]


def swap(writer, block, at):
    return _put(block, at, block[at + 1], block[at], instead_of=2) if at + 1 < len(block) else None


def move(writer, block, at):
    return _put(_put(block, at), writer.random.randrange(len(block)), block[at], instead_of=0)


@on("if", "loop")
def hoist(writer, each):
    return [each.body[0], replace(each, body=each.body[1:])] if each.body else None


@on("if", "loop")
def sink(writer, each):
    if not (events := [at for at, inner in enumerate(each.body) if inner.op in EVENTS]):
        return None
    return [replace(each, body=_put(each.body, events[-1])), each.body[events[-1]]]


def move_inside(writer, block, at):
    """Into the branch or loop that comes next."""
    if at + 1 == len(block) or not (inner := block[at + 1]).body:
        return None
    otherwise = (block[at], *inner.otherwise) if inner.op == "if" and writer.chance(0.7) else inner.otherwise
    return _put(block, at, replace(inner, body=(block[at], *inner.body), otherwise=otherwise), instead_of=2)


def forward(writer, block, at):
    """A load takes what an earlier access read or wrote, whatever lies between."""
    load = block[at]
    earlier = [each for each in block[:at] if _is_same_place(each, load) and each.op != "cmpxchg"]
    if load.op != "load" or not earlier:
        return None
    each = writer.random.choice(earlier)
    if each.op == "load":
        return _put(block, at, let(load.result, each.result))
    value = each.operands[0] if each.op == "store" else _applied(writer, each, each.result)
    return _put(block, at, let(load.result, _narrowed(writer, load, value)))


def cancel(writer, block, at):
    """Drops all plain or atomic loads and stores of one place, as if only their difference mattered."""
    kept = tuple(x for x in block if not (x.op in ("load", "store") and _is_same_place(x, block[at])))
    return kept if len(kept) + 1 < len(block) else None


def merge(writer, block, at):
    """Two RMWs become one, whatever lies between."""
    first = block[at]
    for later, second in enumerate(block[at + 1 :], at + 1):
        if first.variant == second.variant and first.variant in MERGING and _is_same_place(first, second):
            merged = replace(first, operands=((MERGING[first.variant], *first.operands, *second.operands),))
            between = _narrowed(writer, first, _applied(writer, first, first.result))
            return _put(_put(block, later, let(second.result, between)), at, merged)
    return None


@on(*ACCESSES)
def introduce(writer, each):
    name = writer.name()
    place = each if writer.chance(0.6) else replace(each, pointer=writer.pointer(each.width))
    load, nothing = _load_like(place, name), Statement("atomicrmw", name, (0,), place.pointer, place.width, "monotonic")
    new = writer.random.choice(
        [[load], [load, _store_like(place, name)], [replace(nothing, variant="or")], writer.fence(), writer.barrier()]
    )
    return writer.random.choice([[*new, each], [each, *new]])


@on(*ACCESSES)
def repoint(writer, each):
    if each.width > 8 and writer.chance(0.3):
        return [replace(each, width=8)]
    if each.pointer[0] == "at" and writer.chance(0.5):
        return [replace(each, pointer=("at", "g" if each.pointer[1] == "q" else "q", each.pointer[2]))]
    return [replace(each, pointer=writer.pointer(each.width))]


@on(*ACCESSES, "call", "fence")
def guard(writer, each):
    return [when(("icmp ne", each.operands[-1], 0) if each.operands else writer.condition(), each)]


@on("atomicrmw")
def split(writer, each):
    load = _load_like(each, each.result)
    return [load, _store_like(each, _applied(writer, each, each.result))]


@on("atomicrmw")
def cas_loop(writer, each):
    if "undef" in each.operands:  # The oracle knows `undef` only as an access's own operand, and not through a `let`.
        return [each]
    operand, guess, read = writer.name(), writer.name(), writer.name()
    new = _applied(writer, replace(each, operands=(operand,)), guess)
    exchange = replace(each, op="cmpxchg", result=read, operands=(guess, new), variant="weak" * writer.chance(0.3))
    load = _load_like(each, guess)
    if not writer.is_wave and writer.chance(0.4):
        load = replace(load, ordering="")
    loop = [load, until("ok" + read, exchange, let(guess, read))]
    if load.ordering and writer.chance(0.3):
        loop = [until("ok" + read, load, exchange)]
    return [let(operand, each.operands[0]), *loop, let(each.result, read)]


@on("loop")
def leave_early(writer, each):
    """After one iteration, or in a wave once the first lane does."""
    if not writer.is_wave or writer.chance(0.3):
        return each.body
    done = writer.name()
    vote = Statement("first", done, (("select", each.operands[0], 1, 0),))
    return [until(("icmp ne", done, 0), *each.body, vote)]


@on("loop")
def peel(writer, each):
    return [*each.body, when(each.operands[0], otherwise=(each,))]


@on("atomicrmw")
def merge_lanes(writer, each):
    """As the atomic optimizer does for a uniform operand, whether or not the operand and the address are uniform."""
    if not writer.is_wave or each.variant not in MERGING:
        return None
    operand, lanes, rank, read, shared = (writer.name() for _ in range(5))

    def repeated(times):
        if each.variant in ("add", "sub", "xor"):
            return ("mul", operand, ("and", times, 1) if each.variant == "xor" else times)
        return operand if times == lanes else ("select", ("icmp eq", times, 0), -(each.variant == "and"), operand)

    own = _applied(writer, replace(each, operands=(repeated(rank),)), shared)
    return [
        let(operand, each.operands[0]),
        Statement("count", lanes, (True,)),
        Statement("rank", rank),
        when(("icmp eq", rank, 0), replace(each, result=read, operands=(repeated(lanes),))),
        Statement("first", shared, (read,)),
        let(each.result, _narrowed(writer, each, own)),
    ]


@on("load", "atomicrmw", "count", "first")
def assume_uniform(writer, each):
    if not writer.is_wave:
        return None
    if each.op == "count":
        lanes = writer.name()
        return [Statement("count", lanes, (True,)), let(each.result, ("select", each.operands[0], lanes, 0))]
    if each.op == "first":
        return [replace(each, op="let")]
    return [each, Statement("first", each.result, (each.result,))]


@on("freeze")
def unfreeze(writer, each):
    return [replace(each, op="let")]


@on("store", "atomicrmw", "call")
def make_undef(writer, each):
    return None if each.variant in MERGING else [replace(each, operands=("undef",))]


@on("let", "store", "atomicrmw", "call")
def freeze(writer, each):
    name = writer.name()
    return [Statement("freeze", name, each.operands), replace(each, operands=(name,))]


@on("let", "load", "atomicrmw")
def add_branch(writer, each):
    """In place of a select, or on a result and to no effect."""
    match each.op, each.operands:
        case "let", [("select", condition, a, b)]:
            return [when(condition, let(each.result, a), otherwise=(let(each.result, b),))]
    return [each, when(("icmp eq", each.result, 0), let(each.result, 0))]


@on("load", "call", "let", "atomicrmw", "store")
def add_promise(writer, each):
    match each.op, each.operands:
        case "load" | "call", _:
            return [replace(each, promise=writer.promise() if each.op == "load" else "noundef")]
        case _, [("add" | "sub" as op, *rest)]:
            return [replace(each, operands=((f"{op} nuw", *rest),))]
    return None


def move_promise(writer, block, at):
    others = [n for n, each in enumerate(block) if each.op == block[at].op and n != at]
    if not block[at].promise or not others:
        return None
    to = writer.random.choice(others)
    block = _put(block, to, replace(block[to], promise=block[at].promise))
    return block if writer.chance(0.5) else _put(block, at, replace(block[at], promise=""))


@on("load", "call")
def drop_promise(writer, each):
    return [replace(each, promise="")]


@on(*ACCESSES, "fence")
def strengthen(writer, each):
    return [replace(each, ordering="seq_cst")] if each.ordering else None


@on(*ACCESSES)
def respell(writer, each):
    match each.variant, each.pointer:
        case "add" | "sub", _:
            opposite = "sub" if each.variant == "add" else "add"
            return [replace(each, variant=opposite, operands=(("sub", 0, *each.operands),))]
        case _, ("inttoptr" | "distance", *_, inner):
            return [replace(each, pointer=inner)]
        case _, ("select", condition, a, b):
            return [when(condition, replace(each, pointer=a), otherwise=(replace(each, pointer=b),))]
    return [replace(each, operands=tuple(("xor", ("xor", x, "u"), "u") for x in each.operands))]


@on("if")
def invert(writer, each):
    condition = ("icmp eq", ("select", each.operands[0], 1, 0), 0)
    return [when(condition, *each.otherwise, otherwise=each.body)]


def cut_after_trap(writer, block, at):
    """Or before it, which makes the trap undefined behaviour."""
    if block[at].op != "trap":
        return None
    return (*block[: at + writer.chance(0.7)], Statement("unreachable"))


USUALLY_RIGHT = {
    respell: 3,
    cas_loop: 3,
    merge_lanes: 25,
    invert: 2,
    strengthen: 1,
    drop_promise: 2,
    freeze: 1,
    peel: 1,
}
RISKY = {
    **dict.fromkeys([delete, swap, forward, cancel, merge, hoist, sink, move_promise, assume_uniform], 4),
    **dict.fromkeys([duplicate, move, move_inside, introduce, unfreeze, add_branch, leave_early, cut_after_trap], 2),
    **dict.fromkeys([repoint, guard, add_promise], 1),
    make_undef: 0.3,
    split: 0.3,
}
BY_NAME = {change.__name__: change for change in USUALLY_RIGHT | RISKY}
