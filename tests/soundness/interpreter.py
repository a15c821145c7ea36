"""Runs one wave on concrete values, as AMD's manuals and LangRef say. It shares nothing with the engine but the reader.

Memory is one little-endian integer, and the one pointer argument points at its first byte.
"""

from dataclasses import dataclass, field
from functools import partial
from itertools import count, permutations
from random import Random
from typing import NamedTuple

from soundness import values

from legality.arith.formats import Float
from legality.program import Constant, Local

MOST_BLOCKS = 300
_EXIT = None


class Other(NamedTuple):
    """Another thread's atomic exchange, or its load if it writes None."""

    offset: int
    width: int
    writes: int | None


@dataclass(frozen=True)
class Input:
    lanes: tuple[int, ...]
    memory: int
    arguments: dict[str, tuple[int, ...]]
    """For each of `lanes`."""
    others: tuple[Other, ...] = ()


class Outcome(NamedTuple):
    memory: int
    returned: tuple[int | None, ...]
    seen: tuple[int, ...]
    """By the other thread."""


class Fault(Exception):
    """The run does something that no RMW of defined values does."""


def load(memory, offset, width):
    return memory >> 8 * offset & (1 << width) - 1


def store(memory, offset, width, value):
    return memory ^ (load(memory, offset, width) ^ value) << 8 * offset


@dataclass
class Chooser:
    """Follows `script`, and after that asks `pick` for the number of an option."""

    script: list[int]
    pick: object
    garbage: tuple[int, ...]
    made: list[tuple[int, int]] = field(default_factory=list)

    def __call__(self, options):
        if len(options) == 1:
            return options[0]
        depth = len(self.made)
        index = self.script[depth] if depth < len(self.script) else self.pick(len(options))
        self.made.append((index, len(options)))
        return options[index]

    def junk(self, width):
        return self(list(dict.fromkeys(value % 2**width for value in self.garbage)))


def choosers(limit, garbage=(0, -1, 0x5555555555555555), on_overflow=lambda: None):
    """Every way to choose, if there are at most `limit`. Otherwise that many, and as many again that differ widely."""
    script = []
    for _ in range(limit):
        yield (chooser := Chooser(script, lambda _: 0, garbage))
        made = chooser.made
        while made and made[-1][0] + 1 == made[-1][1]:
            made.pop()
        if not made:
            return
        script = [index for index, _ in made[:-1]] + [made[-1][0] + 1]
    on_overflow()
    for turn in range(1, limit + 1):
        is_steady = turn < len(garbage)
        yield Chooser([], partial(int.__mod__, turn) if is_steady else Random(turn).randrange, garbage)


def _dpp_source(control, n):
    r, k = n % 16, control % 16
    if control < 0x100:
        return n - n % 4 + (control >> 2 * (n % 4)) % 4
    by_row = {
        0x10: n + k if r + k < 16 else None,
        0x11: n - k if r >= k else None,
        0x12: n - r + (r - k) % 16,
        0x15: n - r + k,
        0x16: n ^ k,
    }
    if control // 16 in by_row:
        return by_row[control // 16]
    return {
        0x130: n + 1 if n < 63 else None,
        0x134: (n + 1) % 64,
        0x138: n - 1 if n > 0 else None,
        0x13C: (n - 1) % 64,
        0x140: n - r + 15 - r,
        0x141: n ^ 7,
        0x142: n - r - 1 if n >= 16 else "unknown",
        0x143: 31 if n >= 32 else "unknown",
    }[control]


class Program:
    """A function, with where its branches meet again and which of its instructions run in every lane."""

    def __init__(self, function, guesses=True):
        """With `guesses`, a plain load may give anything."""
        self.function, self.wave_size, self.guesses = function, function.machine.wave_size or 64, guesses
        self.blocks = {block.label: block.instructions for block in function.blocks}
        after = {label: {*self.blocks, _EXIT} for label in self.blocks} | {_EXIT: {_EXIT}}
        for label in list(self.blocks) * len(self.blocks):
            successors = self.blocks[label][-1].labels or [_EXIT]
            after[label] = {label} | set.intersection(*(after[each] for each in successors))
        self.meeting = {label: max(after[label] - {label}, key=lambda x: len(after[x])) for label in self.blocks}

        definitions = {each.result: each for each in function.instructions()}
        self.whole_wave = set()
        pending = [each.operands[0] for each in function.instructions() if each.op.startswith("amdgcn.strict.wwm")]
        while pending:
            operand = pending.pop()
            each = definitions.get(operand.name) if isinstance(operand, Local) else None
            if each and each.result not in self.whole_wave and each.op not in ("phi", "atomicrmw"):
                self.whole_wave.add(each.result)
                pending += () if "set.inactive" in each.op else each.operands

    def run(self, input, choose):
        return _Run(self, input, choose).outcome()


class _Run:
    """A register is one value for the whole wave, or a dict by lane that lacks the lanes that never wrote it."""

    def __init__(self, program, input, choose):
        self.program, self.input, self.choose, self.size = program, input, choose, program.wave_size
        self.memory, self.waiting, self.seen = input.memory, list(input.others), []
        self.returned, self.came_from, self.blocks_run, self.failed_spuriously = {}, {}, count(), False
        self.registers = {}
        for each in program.function.parameters:
            given = input.arguments.get(each.name, (0,) * len(input.lanes))
            self.registers[each.name] = given[0] if each.uniform else dict(zip(input.lanes, given))

    def outcome(self):
        self.flow(self.program.function.blocks[0].label, self.input.lanes, _EXIT)
        while self.waiting:
            self.interfere()
        return Outcome(self.memory, tuple(self.returned[n] for n in sorted(self.returned)), tuple(self.seen))

    def read(self, operand, lane):
        if isinstance(operand, Constant):
            return None if operand.elements[0] == "poison" else operand.elements[0]
        register = self.registers[operand.name]
        if not isinstance(register, dict):
            return register
        if lane not in register:
            register[lane] = self.choose.junk(operand.type.bits)
        return register[lane]

    def write(self, name, result, lanes):
        old = self.registers.get(name, {})
        if name in self.registers and len(lanes) < len(self.input.lanes):
            old = old if isinstance(old, dict) else dict.fromkeys(range(self.size), old)
            result = old | (result if isinstance(result, dict) else dict.fromkeys(lanes, result))
        self.registers[name] = result

    def is_uniform(self, operand):
        return isinstance(operand, Constant) or not isinstance(self.registers[operand.name], dict)

    def flow(self, label, lanes, until):
        while label != until:
            if next(self.blocks_run) > MOST_BLOCKS:
                raise Fault("it never ends")
            *body, end = self.program.blocks[label]
            for name, result in [(each.result, self.phi(each, lanes)) for each in body if each.op == "phi"]:
                self.write(name, result, lanes)
            for each in body:
                if each.op != "phi":
                    running = range(self.size) if each.result in self.program.whole_wave else lanes
                    self.write(each.result, self.execute(each, running, lanes), running)
            if end.op == "ret":
                self.returned |= {n: self.read(each, n) for each in end.operands for n in lanes}
                return
            ways = {}
            for n in lanes:
                if (taken := self.read(end.operands[0], n) if end.operands else 1) is None:
                    raise Fault("it branches on poison")
                ways.setdefault(end.labels[1 - taken], []).append(n)
                self.came_from[n] = label
            if len(ways) == 1:
                (label,) = ways
                continue
            label = self.program.meeting[label]
            for successor in self.choose(list(permutations(sorted(ways.keys() - {label})))):
                self.flow(successor, ways[successor], label)

    def phi(self, instruction, lanes):
        incoming = {n: instruction.operands[instruction.labels.index(self.came_from[n])] for n in lanes}
        if len({self.came_from[n] for n in lanes}) == 1 and self.is_uniform(first := incoming[lanes[0]]):
            return self.read(first, lanes[0])
        return {n: self.read(operand, n) for n, operand in incoming.items()}

    def execute(self, instruction, lanes, active):
        if instruction.access:
            rest, results = list(lanes), {}
            while rest:
                rest.remove(n := self.choose(rest))
                results[n] = self.access(instruction, *(self.read(each, n) for each in instruction.operands))
            return results
        if instruction.op.startswith("amdgcn."):
            return self.across_lanes(instruction, lanes, active)

        def compute(n):
            return values.compute(instruction, self.choose, *(self.read(each, n) for each in instruction.operands))

        return compute(0) if all(map(self.is_uniform, instruction.operands)) else {n: compute(n) for n in lanes}

    def interfere(self):
        offset, width, writes = self.waiting.pop(0)
        self.seen.append(load(self.memory, offset, width))
        if writes is not None:
            self.memory = store(self.memory, offset, width, writes)

    def access(self, instruction, address, *operands):
        while self.waiting and self.choose([False, True]):
            self.interfere()
        type = instruction.operands[-1].type if operands else instruction.type
        found = load(self.memory, address, type.bits)
        if instruction.op == "load":
            is_guess = self.program.guesses and instruction.access.ordering == "plain" and self.choose([False, True])
            return self.choose.junk(type.bits) if is_guess else found
        if None in operands:
            raise Fault("it writes poison")
        new, result = operands[-1], found
        if instruction.op == "atomicrmw":
            results = values.stored(instruction.variant, type, found, new)
            new = self.choose(values.patterns(type, results)) if isinstance(type, Float) else results.pop()
        elif instruction.op == "cmpxchg":
            swaps = found == operands[0]
            if swaps and "weak" in instruction.flags and not self.failed_spuriously:
                swaps = self.choose([True, False])
                self.failed_spuriously = not swaps
            new, result = new if swaps else found, (found, int(swaps))
        self.memory = store(self.memory, address, type.bits, new)
        return result

    def across_lanes(self, instruction, lanes, active):
        operands, width = instruction.operands, instruction.type.bits
        a, b, c, d, e, f = (partial(self.read, each) for each in (*operands, *[None] * (6 - len(operands))))

        def scalar(operand):
            found = {operand(n) for n in lanes}
            return found.pop() if len(found) == 1 else None

        def dpp(n):
            if not (d(n) >> n // 16 & 1 and e(n) >> n // 4 % 4 & 1):
                return a(n)
            if (source := _dpp_source(c(n), n)) == "unknown":
                return self.choose.junk(width)
            return b(source) if source in lanes else 0 if f(n) else a(n)

        def permute(n, flip, low, high):
            if low is None or high is None:
                return None
            source = (n - n % 16 ^ flip) + ((high << 32 | low) >> 4 * (n % 16)) % 16
            return b(source) if source in lanes or e(n) else 0 if f(n) else a(n)

        def count_below(n, start):
            if a(n) is None or b(n) is None:
                return None
            return (b(n) + (a(n) % 2 ** max(n - start, 0)).bit_count()) % 2**32

        match instruction.op.split(".")[1:]:
            case "ballot", *_:
                return None if any(a(n) is None for n in lanes) else sum(a(n) << n for n in lanes) % 2**width
            case "mbcnt", half:
                return {n: count_below(n, 32 if half == "hi" else 0) for n in lanes}
            case "readfirstlane", *_:
                return a(lanes[0])
            case "readlane", *_:
                return None if (k := scalar(b)) is None else a(k % self.size)
            case "writelane", *_:
                k, new = scalar(b), scalar(a)
                return {n: None if k is None else new if n == k % self.size else c(n) for n in lanes}
            case "set", "inactive", *_:
                return {n: a(n) if n in active else b(n) for n in range(self.size)}
            case "strict", "wwm", *_:
                return a(0) if self.is_uniform(operands[0]) else {n: a(n) for n in active}
            case "update", "dpp", *_:
                return {n: dpp(n) for n in lanes}
            case ("permlane16" | "permlanex16") as name, *_:
                low, high = scalar(c), scalar(d)
                return {n: permute(n, 16 * ("x" in name), low, high) for n in lanes}
            case "permlane64", *_:
                return {n: a(n ^ 32) for n in lanes}
        raise NotImplementedError(instruction.text)
