"""Whether some serial order of the source gives an outcome, by trying the orders."""

from collections import Counter
from functools import cache
from itertools import combinations, count, permutations, product

import gmpy2
from arith import oracle
from soundness import values
from soundness.interpreter import load, store

from legality.arith.formats import Float
from legality.program import Constant

MOST_STATES = 50_000


class TooHard(Exception):
    pass


class Source:
    """A function that is a row of RMWs on one location. It may return what one of them found."""

    def __init__(self, function, allow=frozenset(), is_orderless=False):
        """`is_orderless` promises that the final memory is the same in every order."""
        *body, end = function.instructions()
        self.steps = [each for each in body if each.op == "atomicrmw"]
        self.offset = sum(x.operands[1].elements[0] * x.operands[2].elements[0] for x in body if x.op == "gep")
        self.type, self.allow, self.is_orderless = self.steps[0].type, allow, is_orderless
        self.returns = end.operands[0].name if end.operands else None

    def explains(self, input, outcome):
        if self.is_left_out(input):
            return True
        if None in outcome.returned:
            return False
        if "reassoc" in self.allow:
            return self._sums_explain(input, outcome)
        return self._orders_explain(input, outcome)

    def _operands(self, input):
        """For each lane, the operands of its RMWs."""
        lanes, operands = len(input.lanes), [step.operands[1] for step in self.steps]
        return list(
            zip(*(x.elements * lanes if isinstance(x, Constant) else input.arguments[x.name] for x in operands))
        )

    def _cell(self, memory):
        return load(memory, self.offset, self.type.bits)

    def _readings(self, value):
        """The value, and the zero that it may be flushed to."""
        is_subnormal = "ftz" in self.allow and not isinstance(value, str) and value & self.type.infinity == 0
        return {value, value & self.type.sign} if is_subnormal else {value}

    def _results(self, op, found, operand):
        pairs = product(self._readings(found), self._readings(operand))
        return {x for pair in pairs for result in values.stored(op, self.type, *pair) for x in self._readings(result)}

    def _stored(self, op, found, operand):
        """With one pattern for each kind of NaN."""
        results = self._results(op, found, operand)
        return {values.nans(self.type, x)[0] if isinstance(x, str) else x for x in results}

    def _matches(self, ours, theirs, is_computed):
        """A computed NaN is matched by any quiet one, and if it is signalling by any at all."""
        format = self.type
        if isinstance(format, Float) and is_computed and format.is_nan(ours):
            return oracle.kind(format, theirs) in ("nan", oracle.kind(format, ours))
        return ours == theirs or ("nsz" in self.allow and {ours, theirs} == {0, format.sign})

    def _same_memory(self, ours, theirs, is_computed):
        is_rest_kept = store(ours ^ theirs, self.offset, self.type.bits, 0) == 0
        return is_rest_kept and self._matches(self._cell(ours), self._cell(theirs), is_computed)

    def is_left_out(self, input):
        """Whether some order meets a value that `nnan` or `ninf` rules out."""
        if not self.allow & {"nnan", "ninf"}:
            return False
        met, start = set(), self._cell(input.memory)
        lanes = self._operands(input)
        written = {self._cell(store(input.memory, *other)) for other in input.others if other.writes is not None}
        for order in set(permutations([lane for lane in range(len(lanes)) for _ in self.steps])):
            current, done = {start}, Counter()
            for lane in order:
                op, operand = self.steps[done[lane]].variant, lanes[lane][done[lane]]
                done[lane] += 1
                current = {x for found in current | written for x in self._stored(op, found, operand)}
                met |= {start, operand, *written, *current}
        sizes = {x & ~self.type.sign for x in met}
        return ("nnan" in self.allow and max(sizes) > self.type.infinity) or (
            "ninf" in self.allow and self.type.infinity in sizes
        )

    def _orders_explain(self, input, outcome):
        width, states = self.type.bits, count()

        @cache
        def reaches(memory, is_computed, lanes, others_done, checks_results):
            """Each of `lanes` is the number of its next step, its operands, and what it must return."""
            if next(states) > MOST_STATES:
                raise TooHard
            if others_done < len(input.others):
                offset, size, writes = input.others[others_done]
                after = memory if writes is None else store(memory, offset, size, writes)
                as_seen = store(memory, offset, size, outcome.seen[others_done])
                stays_computed = is_computed and (writes is None or not offset <= self.offset < offset + size // 8)
                if self._same_memory(memory, as_seen, is_computed) and reaches(
                    after, stays_computed, lanes, others_done + 1, checks_results
                ):
                    return True
            elif not lanes:
                return self._same_memory(memory, outcome.memory, is_computed)
            found = self._cell(memory)
            for lane in dict.fromkeys(lanes) if checks_results else lanes[:1]:
                number, operands, wanted = lane
                step, at = self.steps[number], lanes.index(lane)
                if checks_results and step.result == self.returns and not self._matches(found, wanted, is_computed):
                    continue
                moved = ((number + 1, operands, wanted),) * (number + 1 < len(self.steps))
                for new in self._stored(step.variant, found, operands[number]):
                    after = store(memory, self.offset, width, new)
                    if reaches(after, True, lanes[:at] + moved + lanes[at + 1 :], others_done, checks_results):
                        return True
            return False

        lanes = tuple((0, *lane) for lane in zip(self._operands(input), outcome.returned or [0] * len(input.lanes)))
        if self.is_orderless and not input.others:
            if not reaches(input.memory, False, lanes, 0, False):
                return False
            if not self.returns:
                return True
            if len(lanes) > 4 and not self._is_balanced(input, outcome, lanes):
                return False
        return reaches(input.memory, False, lanes, 0, True)

    def _is_balanced(self, input, outcome, lanes):
        """Each value but the last that is stored is also found, as often. All NaNs count as one here."""
        (step,) = self.steps
        found = [self._cell(outcome.memory), *outcome.returned]
        left = [self._cell(input.memory), *(min(self._stored(step.variant, got, x[0])) for _, x, got in lanes)]
        name = (lambda x: "nan" if self.type.is_nan(x) else x) if isinstance(self.type, Float) else int
        return Counter(map(name, found)) == Counter(map(name, left))

    def _sums_explain(self, input, outcome):
        """Under `reassoc`, for one fadd or fsub a lane and nobody else."""
        if input.others or len(self.steps) > 1:
            raise TooHard
        format, start = self.type, self._cell(input.memory)
        terms = [operand ^ format.sign * (self.steps[0].variant == "fsub") for (operand,) in self._operands(input)]

        @cache
        def sums(terms):
            if len(terms) == 1:
                return {terms[0]}
            results = set()
            if len(set(terms)) == 1 and format.is_finite(terms[0]):
                for x in self._readings(terms[0]):
                    results |= self._readings(oracle.rounded(format, gmpy2.mul, oracle.real(format, x), len(terms)))
            for size in range(1, len(terms)):
                for part in set(combinations(terms, size)):
                    rest = tuple(sorted((Counter(terms) - Counter(part)).elements()))
                    results |= {x for a in sums(part) for b in sums(rest) for x in self._stored("fadd", a, b)}
            return results

        def is_sum(value, lanes):
            allowed = sums(tuple(sorted([start, *(terms[lane] for lane in lanes)])))
            return any(self._matches(each, value, bool(lanes)) for each in allowed)

        everyone = range(len(terms))
        return is_sum(self._cell(outcome.memory), everyone) and any(
            all(is_sum(outcome.returned[lane], order[:at]) for at, lane in enumerate(order) if outcome.returned)
            for order in permutations(everyone)
        )
