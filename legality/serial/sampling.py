"""Samples orders when there are too many to cover. Each value found is a real outcome, but some may be missed."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from legality.serial.lanes import Lanes, Runs, Singly
from legality.terms.evaluate import Column, column

_ORDERS = 256
_MOST_LANES = 1 << 13
_Orders = NDArray[np.intp]
"""A row for each order, with the group of each lane in turn."""


def sample(lanes: Lanes, limit: int) -> dict[int, Runs]:
    """An order for each state that random orders give, in about `limit` steps."""
    groups = range(len(lanes.counts))
    found = {state: runs for runs in map(lanes.whole, (groups, groups[::-1])) for state in lanes.replay(runs)}
    random = np.random.default_rng(0)
    for _ in _batches(lanes, limit):
        orders = _shuffled(lanes, random)
        states, rows = np.unique(_run(lanes, orders)[0], return_index=True)
        found |= {
            state: Singly(orders[row].tolist()) for state, row in zip(states.tolist(), rows) if state not in found
        }
    return found


def approach(lanes: Lanes, final: int, limit: int) -> Iterator[Runs]:
    """Orders that end in the state `final`, found by hill climbing: it swaps lanes in the order that came nearest."""
    random, orders = np.random.default_rng(0), None
    for _ in _batches(lanes, limit):
        orders = _shuffled(lanes, random) if orders is None else orders
        states, misses = _run(lanes, orders)
        distance = np.where(states > final, states - final, final - states)
        best = orders[np.lexsort((distance, misses))[0]]
        if np.any((distance == 0) & (misses == 0)):
            yield Singly(best.tolist())
        orders, rows = np.tile(best, (_ORDERS, 1)), np.arange(_ORDERS - 1)
        for _ in range(2):
            a, b = random.integers(lanes.size, size=(2, len(rows)))
            orders[rows, a], orders[rows, b] = orders[rows, b], orders[rows, a]


def _batches(lanes: Lanes, limit: int) -> range:
    return range(max(limit // (_ORDERS * lanes.size), 1) if lanes.size <= _MOST_LANES else 0)


def _shuffled(lanes: Lanes, random: "np.random.Generator") -> _Orders:
    groups = np.repeat(np.arange(len(lanes.counts)), lanes.counts)
    orders = random.permuted(np.tile(groups, (_ORDERS, 1)), axis=1)
    # Sorted operands tend to give the extremes.
    by_pattern = sorted(groups, key=lanes.operands.__getitem__)
    orders[0], orders[1] = by_pattern, by_pattern[::-1]
    return orders


def _run(lanes: Lanes, orders: _Orders) -> tuple[Column, NDArray[np.intp]]:
    """Each order's final state, and how many of its lanes do not read their known returned value."""
    width = lanes.format.bits
    operands = column(lanes.operands, width)
    known = np.array([value is not None for value in lanes.returned])
    sought = column([lanes.state(value or 0) for value in lanes.returned], width)
    states, misses = column([lanes.state(lanes.initial)] * len(orders), width), np.zeros(len(orders), np.intp)
    for groups in orders.T:
        misses += known[groups] & (states != sought[groups])
        states = lanes.step(states, operands[groups])[0]
    return states, misses
