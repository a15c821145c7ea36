"""Decision diagrams, against evaluation on every mask."""

import random

import numpy as np
import pytest

from legality.terms import build as t
from legality.terms.diagram import Diagrams, TooLarge, as_term
from legality.terms.evaluate import Batch
from legality.terms.term import const, var

LANES = [var("active", 1, lane) for lane in range(8)]
EVERY_MASK = Batch(256, lambda bit: np.arange(256, dtype=np.uint64) >> bit.lane & 1)


def number(draw, depth):
    if not depth:
        some = draw.sample(LANES, draw.randint(1, 8))
        return draw.choice([t.count(some, 8), t.index_of_first(some, 8), const(8, draw.randrange(9))])
    a, b = number(draw, depth - 1), number(draw, depth - 1)
    return draw.choice([t.add, t.sub, t.mul, t.and_, lambda a, b: t.select(condition(draw, depth - 1), a, b)])(a, b)


def condition(draw, depth):
    if not depth:
        return draw.choice(LANES)
    a, b = condition(draw, depth - 1), t.not_(condition(draw, depth - 1))
    return draw.choice([t.and_(a, b), t.or_(a, b), t.xor(a, b), t.ult(number(draw, depth - 1), number(draw, 0))])


def test_diagrams_mean_their_terms_and_are_canonical():
    draw, diagrams, by_table = random.Random(3), Diagrams(), {}
    for _ in range(400):
        term = draw.choice([number, condition])(draw, draw.randint(1, 3))
        diagram, table = diagrams.of(term), EVERY_MASK[term]
        assert (EVERY_MASK[as_term(diagram)] == table).all()
        assert by_table.setdefault((term.width, table.tobytes()), diagram) is diagram


def test_one_lane_has_rank_zero():
    firsts = [t.and_(bit, t.equals(t.count(LANES[:lane], 8), 0)) for lane, bit in enumerate(LANES)]
    assert Diagrams().at_most_one(firsts)
    assert not Diagrams().at_most_one([*firsts, LANES[3]])


def test_running_out_of_room_is_never_a_proof():
    word = t.count(LANES, 8)
    always = t.ult(t.mul(word, word), const(8, 65))
    assert Diagrams().is_valid(always)
    assert not Diagrams(budget=10).is_valid(always)
    with pytest.raises(TooLarge):
        Diagrams(budget=10).of(always)
