"""Refuting by directed inputs: which of them are run, and how many."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import permutations
from math import prod

from legality.arith.formats import Float, ones
from legality.replaying.replay import refutes
from legality.search.attempt import Attempt
from legality.search.pools import Flavour
from legality.search.state import Refuted, SearchState
from legality.search.suspects import Search
from legality.spec.memory_model.barriers import is_of_group
from legality.terms.term import Term, variables


def _look(
    search: Search, flavour: Flavour, size: int, seed: int, fixed: Mapping[Term, int] | None = None
) -> Refuted | None:
    found = next(search.run(flavour, size, seed, fixed), None)
    return Refuted(found, "search", lambda: [search.is_suspect]) if found else None


def _in_few_lanes(state: SearchState) -> Iterator[Search]:
    """Under a constant mask the terms are small, and most faults show with one lane or two."""
    options = state.pair.options
    for count in (1, 2) if state.pair.width > 1 else ():
        if (options.lanes or options.items or count) == count:
            yield state.search(ones(count), list(permutations(range(count))))


def few_lanes(state: SearchState, size: int) -> Refuted | None:
    return next(filter(None, (_look(each, state.flavours[0], size, seed=size) for each in _in_few_lanes(state))), None)


def lowest_lanes(state: SearchState) -> Refuted | None:
    """Where --lanes asks for many, the lowest ones are a constant mask too."""
    lanes = state.pair.options.lanes or 0
    return _look(state.search(ones(lanes)), state.flavours[0], 128, seed=0) if lanes > 2 else None


def unexplained(state: SearchState, attempt: Attempt) -> Refuted | None:
    """Where a likely witness fails, in whatever form. A scenario for `--items` needs just that many."""
    search = Search([attempt], state.as_given, is_brief=True)
    refuted = None if state.as_given.options.items else _look(search, state.flavours[0], 256, seed=0)
    return refuted and replace(refuted, query=None)


def overlapping(state: SearchState) -> Refuted | None:
    options = state.pair.options
    if not options.may_alias:
        return None
    search = state.search(1 if state.pair.width > 1 and not (options.lanes or options.items) else None)
    found = search.overlapping(state.flavours[0])
    return Refuted(found, "search") if found else None


def first_look(state: SearchState, search: Search) -> Refuted | None:
    return _look(search, state.flavours[0], 1024, seed=0)


def negative_zeros(state: SearchState, search: Search) -> Refuted | None:
    """A stray add of +0.0 shows only where every other float is -0.0."""
    zeros = {}
    for variable in variables(search.is_suspect, *(x for event in search.target.trace.events for x in event.read)):
        format, *more = search.hints.formats_of(variable)
        if isinstance(format, Float):
            zeros[variable] = sum(format.sign << format.bits * at for at in range(1 + len(more)))
    return _look(search, "tame", 64, 0, zeros)


def where_operands_round(state: SearchState, search: Search) -> Refuted | None:
    """With memory so large that an operand is about one ulp of it. No pool has that for operands of a fixed size."""
    reads = variables(*(x for event in search.target.trace.events for x in event.read))
    for add in [x for x in search.attempts[0].source.events if x.name in ("fadd", "fsub") and x.lanes][:2]:
        format, operand = add.types[0], int(search.sampled.plain[add.operands[add.lanes[-1]][0].bits][0])
        if isinstance(format, Float) and format.is_finite(operand):
            memory = format.round(format.value(operand) * 2**format.precision)
            if refuted := _look(search, "any", 256, 0, {x: memory for x in reads if x.width == format.bits}):
                return refuted
    return None


def whole_group(state: SearchState) -> Refuted | None:
    """What a barrier of the target's own is for shows only in a whole work-group."""
    pair = state.pair
    has_barrier = [any(map(is_of_group, trace.events)) for trace in (state.first.source, state.first.run.trace)]
    is_limited = pair.options.items or (pair.options.lanes and not pair.is_full) or pair.conditions
    if has_barrier != [False, True] or is_limited:
        return None
    search = SearchState.of(pair.under(items=pair.groups.usual_size, full_warps=False), state.solver).search()
    refuted = _look(search, "tame", 16, seed=0) or _look(search, state.flavours[0], 256, seed=0)
    return refuted if refuted and refutes(pair, refuted.scenario, state.solver.deadline) else None


def every_lane(state: SearchState, search: Search) -> Refuted | None:
    """It also leaves, in `search.orders`, orders of the whole wave that explain the target."""
    return _look(search, "any", 64, 0, dict.fromkeys(search.target.active, 1)) if state.pair.width > 1 else None


def other_shapes(state: SearchState) -> Refuted | None:
    """Work-groups in which y and z change within a wave, and in which x starts again in the middle of one."""
    groups = state.pair.groups
    if groups.shape or state.pair.may_assume_one_dimension or all(each.is_uniform for each in groups.read.values()):
        return None
    for shape in (each for each in ((2, 2, 8), (48, 2, 1), (80, 2, 1)) if prod(each) <= groups.most):
        if refuted := _look(state.search(shape=shape), "any", 512, seed=0):
            return refuted
    return None


def second_look(state: SearchState, search: Search) -> Refuted | None:
    for seed, flavour in enumerate(state.flavours * 2, 1):
        if refuted := _look(search, flavour, 2048, seed):
            return refuted
    if found := search.blindly(state.flavours[0]):
        return Refuted(found, "search")
    for each in (*_in_few_lanes(state), search):
        if found := each.past_the_plans(state.flavours[0]):
            return Refuted(found, "search")
    state.covered.append("a directed search found no counterexample")
    return None
