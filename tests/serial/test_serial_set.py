"""The serial set against a loop over permutations, in the oracle's arithmetic."""

from functools import cache
from itertools import permutations
from random import Random

import pytest
from arith import oracle

from legality.arith.formats import F16, F32, F64, I8, I32, Float, Int
from legality.arith.numbers import parse_number
from legality.serial import final_values, find_order, subsets
from legality.serial.lanes import Lanes
from legality.serial.sums import sum_bounds

CASES = [
    *[(operation, Int(width)) for operation in oracle.INTEGER_RMWS for width in (3, 64, 128)],
    *[(operation, format) for operation in ("fadd", "fsub") for format in oracle.FLOATS],
    *[(operation, oracle.TOY) for operation in ["xchg", *list(oracle.FLOAT_RMWS)[2:]]],
]


@cache
def stores(operation, format, memory, operand):
    """What may be stored: patterns, and the kinds of computed NaN."""
    if operation in oracle.INTEGER_RMWS:
        return {oracle.INTEGER_RMWS[operation](memory, operand, format.bits)}
    return oracle.float_results(oracle.FLOAT_RMWS[operation], format, bits(format, memory), operand)


def bits(format, state):
    return state if isinstance(state, int) else format.nan + 1 if state == "nan" else format.sign + format.infinity + 2


def matches(format, state, pattern):
    return pattern is None or state == (pattern if isinstance(state, int) else oracle.kind(format, pattern))


def runs(operation, format, initial, operands, order):
    """Each way that an order can go: the final state, and what each lane got."""
    paths = [[initial]]
    for lane in order:
        paths = [[*path, stored] for path in paths for stored in stores(operation, format, path[-1], operands[lane])]
    return {(path[-1], tuple(path[order.index(lane)] for lane in range(len(order)))) for path in paths}


def every_run(*question):
    return sorted({run for order in permutations(range(len(question[-1]))) for run in runs(*question, order)}, key=str)


def explains(format, outcomes, final, returned):
    return any(
        matches(format, end, final) and all(matches(format, *pair) for pair in zip(got, returned))
        for end, got in outcomes
    )


def draw(random, format, lanes):
    if isinstance(format, Int):
        pool = [oracle.some_integer(random, format.bits) for _ in range(5)]
    else:
        pool = [oracle.some_float(random, format) for _ in range(5)]
        pool += random.choice([[], [], [format.nan, format.infinity + 1, format.infinity + 2]])
    return random.choice(pool), random.choices(pool, k=lanes)


def check_set(*question, **options):
    format, found = question[1], final_values(*question, **options)
    finals = {final for final, _ in every_run(*question)}
    assert found.complete
    assert all(found.has(bits(format, final)) for final in finals)
    listed = list(found.values)
    for value in listed:
        assert explains(format, runs(*question, found.order(value)), value, [])
    if isinstance(format, Float):
        numbers = {final for final in finals if not oracle.is_nan(format, bits(format, final))}
        assert len(listed) == len(numbers) + (numbers != finals)
        in_order = sorted(numbers, key=lambda x: (oracle.real(format, x), x < format.sign))
        assert listed[: len(numbers)] == in_order
    else:
        assert listed == sorted(finals, key=lambda x: oracle.as_signed(x, format.bits))


def check_membership(random, *question):
    _, format, initial, operands = question
    outcomes = every_run(*question)
    for _ in range(6):
        final, got = random.choice(outcomes)
        values = [bits(format, state) for state in (final, *got)]
        if random.random() < 0.6:
            other = random.choice(outcomes)
            nearby = [*values, initial, values[0] ^ 1, *(bits(format, state) for state in (other[0], *other[1]))]
            a, b = random.choices(range(len(values)), k=2)
            values[a], values[b] = random.choice([(values[b], values[a]), (random.choice(nearby), values[b])])
        hidden = random.choice([0, 0, 0.4, 1])
        final, returned = values[0], [None if random.random() < hidden else value for value in values[1:]]
        answer = find_order(*question, final, returned)
        assert answer.holds is explains(format, outcomes, final, returned), (question, final, returned)
        if answer.holds:
            assert sorted(answer.order) == list(range(len(operands)))
            assert explains(format, runs(*question, answer.order), final, returned)
        assert find_order(*question, final, returned, limit=0).holds in (answer.holds, None)


@pytest.mark.parametrize(("operation", "format"), CASES, ids=str)
def test_against_permutations(operation, format):
    random = Random(f"{operation} {format}")
    for lanes in [0, 1, 2, 3, 4, 5] + [3, 4] * 4 * isinstance(format, Float):
        question = (operation, format, *draw(random, format, lanes))
        check_set(*question)
        check_membership(random, *question)


def test_layers_cut_into_chunks(monkeypatch):
    monkeypatch.setattr(subsets, "_CHUNK", 3)
    random = Random(0)
    for format in (F16, F64):
        check_set("fadd", format, 0, [format.round(random.gauss(0, 1)) for _ in range(6)])


@pytest.mark.parametrize("operation", ["fadd", "fsub"])
def test_bounds_hold_every_sum(operation):
    random, format, bounded = Random(0), oracle.TOY, 0
    for _ in range(600):
        top = random.choice([4, 16, 32, format.infinity])
        operands = [random.randrange(top) | random.getrandbits(1) * format.sign for _ in range(4)]
        question = (operation, format, random.randrange(format.infinity) | random.getrandbits(1) << 6, operands)
        if bounds := sum_bounds(Lanes(*question)):
            bounded += 1
            assert all(bounds[0] <= oracle.real(format, final) <= bounds[1] for final, _ in every_run(*question))
    assert bounded > 300


@pytest.mark.parametrize(("operation", "format"), CASES, ids=str)
def test_equal_operands_against_a_loop(operation, format):
    random = Random(0)
    for times in (5, 64, 331):
        initial, (operand,) = draw(random, format, 1)
        states = {initial}
        for _ in range(times):
            states = {stored for state in states for stored in stores(operation, format, state, operand)}
        found = final_values(operation, format, initial, [operand], repeat=times)
        assert all(found.has(bits(format, state)) for state in states)
        assert all(any(matches(format, state, value) for state in states) for value in found.values)


def f32(*texts):
    return [parse_number(str(text), F32) for text in texts]


def test_very_many_equal_operands():
    assert final_values("fadd", F32, 0, f32(1), repeat=10**9).values == tuple(f32(2**24))
    assert final_values("fadd", F32, 0, f32(0.1) * 10**6).values == tuple(f32(100958.34375))
    assert final_values("uinc_wrap", I32, 0, [6], repeat=10**9).values == (10**9 % 7,)
    assert final_values("add", I8, 1, [3], repeat=10**6 + 1).values == ((1 + 3 * (10**6 + 1)) % 256,)


def wide_run(operation, format, operands):
    order, states = Random(1).sample(range(len(operands)), len(operands)), [0]
    for lane in order:
        states.append(bits(format, min(stores(operation, format, states[-1], operands[lane]), key=str)))
    returned = dict(zip(order, states))
    return states[-1], [returned[lane] for lane in range(len(operands))]


def noise(lanes):
    random = Random(0)
    return [F32.round(random.gauss(0, 1)) for _ in range(lanes)]


@pytest.mark.parametrize("operation", ["fadd", "fmax", "xchg"])
@pytest.mark.parametrize("extra", [[], [F32.infinity + 1, F32.nan] * 3])
def test_wide_with_every_returned_value(operation, extra):
    operands = noise(1000) + extra
    final, returned = wide_run(operation, F32, operands)
    assert find_order(operation, F32, 0, operands, final, returned, limit=0).holds
    returned[500] = 12345
    assert find_order(operation, F32, 0, operands, final, returned, limit=0).holds is False


def test_a_cycle_apart_from_the_trail_is_no_order():
    assert find_order("xor", I8, 0, [1, 2, 2], 1, [0, 1, 3]).holds is True
    assert find_order("xor", I8, 0, [1, 2, 2], 1, [0, 4, 6]).holds is False


def test_wide_with_a_few_returned_values_missing():
    operands = noise(64)
    final, returned = wide_run("fadd", F32, operands)
    returned[3] = returned[40] = None
    assert find_order("fadd", F32, 0, operands, final, returned).holds
    assert find_order("fadd", F32, 0, operands, final + 1, returned).holds is False


def test_past_the_limit():
    operands = noise(64)
    found = final_values("fadd", F32, 0, operands)
    assert not found.complete and len(found.values) > 5
    for value in found.values:
        assert explains(F32, runs("fadd", F32, 0, operands, found.order(value)), value, [])
    assert find_order("fadd", F32, 0, operands, found.values[0]).holds
    assert find_order("fadd", F32, 0, operands, found.values[0] + 201, limit=0).holds is None
    assert find_order("fadd", F32, 0, operands, wide_run("fadd", F32, operands[1:])[0]).holds is False


def test_a_limit_gives_a_part_of_the_set():
    whole, part = final_values("fadd", F32, 0, noise(13)), final_values("fadd", F32, 0, noise(13), limit=1000)
    assert whole.complete and not part.complete
    assert set(part.values) < set(whole.values)


@pytest.mark.parametrize(
    ("operation", "format", "initial", "operands", "size"),
    [
        ("add", I32, 0, range(200), 1),
        ("xchg", I32, 0, range(200), 200),
        ("fmaximum", F32, 0, noise(64), 1),
        ("fmax", F32, F32.infinity + 1, noise(20), 21),
        ("fadd", F32, 0, f32(*range(64)), 1),
        ("fadd", F32, *f32(100000), noise(64), 1),
    ],
)
def test_no_search_where_the_order_cannot_matter(operation, format, initial, operands, size):
    found = final_values(operation, format, initial, operands, limit=0)
    assert found.complete and len(found.values) == size
