"""Guesses the forms in which a source and its target line up."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice, product

from legality.errors import Unsupported
from legality.program import Function, Global, Instruction, Operand, flow, size_of
from legality.program.building import Places
from legality.program.nest import Loop, loops_around, nest
from legality.spec.forms import Form, Peel, loads, variants
from legality.spec.pair import Pair
from legality.wave.executor import Prepared

_MOST_FORMS, _MOST_ROTATIONS, _MOST_LOADS = 6, 3, 64
Peels = tuple[tuple[Peel, ...], tuple[Peel, ...]]


def candidates(pair: Pair) -> Iterator[Form]:
    """The likeliest first. None where the pair looks aligned as it is."""
    source, target = pair.normal
    layout, as_events = _layout(source, target), (True, False) if _carries_its_lanes(pair) else (False,)
    choices = product(as_events, [*_peels(source, target), ((), ())], [*_piece_sizes(source, target), None])
    is_packed = variants.elementwise(target) != target and variants.elementwise(source) == source
    forms = [Form(peels, bits, lanes, layout, elementwise=is_packed) for lanes, peels, bits in choices]
    if pair.scratch and not layout:
        bits = next(iter(_piece_sizes(source, target, but="shared")), None)
        forms.insert(0, Form(piece_bits=bits, elementwise=is_packed, whole_group=True))
    return islice((each for each in forms if each != Form()), _MOST_FORMS)


def fallbacks(pair: Pair) -> Iterator[Form]:
    """With loads reused; and with the first iteration of each loop peeled on both sides, so that what that needs is
    known before the loop."""
    as_events, sides = _carries_its_lanes(pair), pair.normal
    for reused in islice(_reuses(*sides), _MOST_FORMS) if as_events or not pair.lockstep else ():
        yield Form(lanes_as_events=as_events, layout=_layout(*sides), reused=reused)
    if (as_events or not pair.lockstep) and 0 < len(_loops(sides[0])) == len(_loops(sides[1])):
        source, target = (
            tuple(Peel(frozenset(x.labels), x.header.label) for x in _loops(side) if not _inner(x)) for side in sides
        )
        yield Form((source, target), None, as_events, _layout(*sides))


def _reuses(source: Function, target: Function) -> Iterator[tuple[str, ...]]:
    """All the loads that could take an earlier value, and then fewer."""
    names = [each.result or "" for each in source.instructions() if loads.is_weak_load(each)]
    if source.language == "llvm" and len(names) <= _MOST_LOADS and _load_places(source) != _load_places(target):
        names = [name for name in names if loads.Reuse(source, name).saves_a_load]
        yield from (each for size in range(len(names), 0, -1) for each in combinations(names, size))


def _load_places(function: Function) -> list[tuple[int, int]]:
    """For each load, the number of loops around it and of the ways into its block."""
    around, before = loops_around(function), flow.predecessors(function)
    labels = (block.label for block in function.blocks for each in block.instructions if each.op == "load")
    return sorted((len(around[label]), len(before[label])) for label in labels)


def _inner(loop: Loop) -> list[Loop]:
    return [member for member in loop.members if isinstance(member, Loop)]


def _latches(function: Function, loop: Loop) -> frozenset[str]:
    return frozenset(label for label in flow.predecessors(function)[loop.header.label] if label in loop.labels)


def _carries_its_lanes(pair: Pair) -> bool:
    """Whether the pass left the cross-lane operations as they were."""
    is_limited = pair.options.items or (pair.options.lanes and not pair.is_full)
    if not pair.lockstep or is_limited:
        return False
    try:
        sides = [variants.with_lanes_as_events(side) for side in pair.normal]
    except Unsupported:
        return False
    events = [Counter(each.variant for each in side.instructions() if each.op == "lanes") for side in sides]
    return events[0] == events[1] and not any(Prepared(side).crosses_lanes for side in sides)


def _layout(source: Function, target: Function) -> variants.Layout:
    """The pass that packs shared variables leaves their uses in order."""

    def uses(function: Function) -> list[tuple[Global, int]]:
        places = Places(function)
        operands = (x for each in function.instructions() if not places.is_step(each) for x in _addresses(each))
        found = (places[operand] for operand in operands)
        return [(root, at) for root, at, _ in found if isinstance(root, Global) and root.type.space == "shared"]

    old, new = uses(source), uses(target)
    kept = {variable.name for variable, _ in new}
    moved = [(x, y) for x, y in zip(old, new) if x[0].name not in kept] if len(old) == len(new) else []
    return {variable.name: (whole, there - here) for (variable, here), (whole, there) in reversed(moved)}


def _addresses(each: Instruction) -> tuple[Operand, ...]:
    return each.operands[:1] if each.op == "gep" else each.operands


def _piece_sizes(source: Function, target: Function, but: str = "") -> list[int]:
    def sizes(function: Function) -> Counter[int]:
        plain = (x for x in function.instructions() if x.access and x.access.ordering == "plain" and x.op != "alloca")
        plain = (x for x in plain if x.access and x.access.space != but)
        return Counter(size_of(x.type if x.op == "load" else x.operands[-1].type) for x in plain if x.operands)

    old, new = sizes(source), sizes(target)
    fewer, more = old - new, new - old
    return [bits] if fewer and more and (bits := min({*fewer, *more})) in (8, 16, 32, 64) else []


def _peels(source: Function, target: Function) -> Iterator[Peels]:
    """Rotates each loop that does its work in another order than its partner, on the side where that mends it."""
    sides = [source, target]
    peels: Peels = (), ()
    if len(_loops(source)) != len(_loops(target)):
        return
    for index in range(len(_loops(source))):
        for side in (0, 1) if _rhythm(sides[0], index) != _rhythm(sides[1], index) else ():
            if found := _rotation(sides[side], index, _rhythm(sides[1 - side], index)):
                sides[side] = found[0]
                peels = (peels[0] + found[1], peels[1]) if side == 0 else (peels[0], peels[1] + found[1])
                break
    if peels != ((), ()):
        yield peels
    elif len(_loops(source)) == 1 and (counts := [_atomics(side) for side in sides])[0] != counts[1]:
        side = counts.index(min(counts))  # A loop that is all one test looks the same once it is rotated.
        if peel := _up_to_first_test(sides[side], _loops(sides[side])[0]):
            yield ((peel,), ()) if side == 0 else ((), (peel,))


def _atomics(function: Function) -> int:
    return sum(bool(each.access and each.access.ordering != "plain") for each in function.instructions())


def _loops(function: Function) -> list[Loop]:
    found = [nest(function)]
    for loop in found:
        found += _inner(loop)
    return found[1:]


def _rhythm(function: Function, index: int) -> tuple[str, ...]:
    """A loop's accesses, inner loops and tests for leaving it, in order. Work with no access counts at its end."""
    loop, found = _loops(function)[index], list[str]()
    for member in loop.members:
        if isinstance(member, Loop):
            found.append("loop")
            continue
        found += (x.op for x in member.instructions if x.access and x.op not in ("load", "alloca"))
        is_work = any(x.op not in ("phi", "br", "bitcast") for x in member.instructions)
        found += ["exit"] if not loop.labels.issuperset(flow.successors(member)) else ["work"] * is_work
    is_tested_last = found[-1:] == ["exit"]
    return (*(each for each in found if each != "work"), *["work"] * (not is_tested_last))


def _rotation(function: Function, index: int, wanted: tuple[str, ...]) -> tuple[Function, tuple[Peel, ...]] | None:
    peels, count = list[Peel](), len(_loops(function))
    with suppress(Unsupported):
        while len(peels) < _MOST_ROTATIONS and (peel := _up_to_first_test(function, _loops(function)[index])):
            function = variants.peeled(function, *peel)
            peels.append(peel)
            if len(_loops(function)) != count:
                break
            if (_rhythm(function, index)[-1] == "exit") == (wanted[-1] == "exit") and _order(
                _rhythm(function, index)
            ) == _order(wanted):
                return function, tuple(peels)
    return None


def _order(rhythm: tuple[str, ...]) -> list[str]:
    return [each for each in rhythm if each not in ("work", "exit")]


def _up_to_first_test(function: Function, loop: Loop) -> Peel | None:
    latches, labels = _latches(function, loop), set[str]()
    for member in loop.members:
        if isinstance(member, Loop) or member.label in latches:
            return None
        labels.add(member.label)
        if not loop.labels.issuperset(flow.successors(member)):
            return Peel(frozenset(labels), loop.header.label)
    return None
