"""Dominators, against their definition."""

import random

from legality.program import VOID, Block, Function, Instruction
from legality.program.flow import dominators, reverse_postorder


def reachable(edges, without=None):
    found, pending = set(), ["0"]
    while pending:
        if (label := pending.pop()) not in found and label != without:
            found.add(label)
            pending += edges[label]
    return found


def test_dominators_of_random_graphs():
    rng = random.Random(1)
    for _ in range(300):
        labels = [str(n) for n in range(rng.randrange(2, 12))]
        edges = {label: tuple(rng.choices(labels[1:], k=rng.randrange(4))) for label in labels}
        blocks = tuple(Block(label, (Instruction("switch", labels=edges[label]),)) for label in labels)
        function = Function("f", (), VOID, blocks)
        parents, order = dominators(function), [block.label for block in reverse_postorder(function)]
        assert sorted(order) == sorted(reachable(edges))
        for label in order:
            chain = [label]
            while chain[-1] != "0":
                chain.append(parents[chain[-1]])
            assert chain[::-1] == [other for other in order if label not in reachable(edges, without=other)]
