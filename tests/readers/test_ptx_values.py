"""Runs the reader's integer output, and compares it with bit-by-bit statements of what PTX means."""

import random

import pytest

from legality.program import Constant, Vector, scalars
from legality.readers import ptx

HEAD = ".version 8.0\n.target sm_80\n.address_size 64\n"
WORD = 2**32


def signed(value, bits=32):
    return value - (value >> (bits - 1) << bits)


def width(type):
    return sum(scalar.bits for scalar in scalars(type))


def compute(instruction, values):
    """A value is one integer of all its bits. None is poison."""
    op, bits = instruction.op, width(instruction.type)
    if op == "select":
        return None if values[0] is None else values[1 if values[0] else 2]
    if None in values:
        return None
    a, b, c = [*values, 0, 0][:3]
    source = instruction.operands[0].type
    size = source.element.bits if isinstance(source, Vector) else source.bits
    sa, sb = signed(a, width(source)), signed(b, width(source))
    if op in ("shl", "lshr", "ashr") and b >= bits:
        return None
    if op == "icmp":
        left, right = (sa, sb) if instruction.variant[0] == "s" else (a, b)
        order = {"eq": left == right, "ne": left != right, "lt": left < right, "gt": left > right}
        return (order | {"le": left <= right, "ge": left >= right})[instruction.variant[-2:]]
    meanings = {
        "add": lambda: a + b,
        "sub": lambda: a - b,
        "mul": lambda: a * b,
        "and": lambda: a & b,
        "or": lambda: a | b,
        "xor": lambda: a ^ b,
        "shl": lambda: a << b,
        "lshr": lambda: a >> b,
        "ashr": lambda: sa >> b,
        "udiv": lambda: a // b,
        "sdiv": lambda: int(sa / sb),
        "umin": lambda: min(a, b),
        "smax": lambda: max(sa, sb),
        "sext": lambda: sa,
        "ctlz": lambda: bits - a.bit_length(),
        "fshl": lambda: (a << bits | b) << c % bits >> bits,
        "fshr": lambda: (a << bits | b) >> c % bits,
        "extractelement": lambda: a >> size * b,
        "insertelement": lambda: a & ~((2**size - 1) << size * c) | b << size * c,
        **dict.fromkeys(("zext", "trunc", "bitcast", "freeze"), lambda: a),
    }
    return meanings[op]() % 2**bits


def run(function, arguments):
    known = {parameter.name: value for parameter, value in zip(function.parameters, arguments)}
    blocks = {block.label: block.instructions for block in function.blocks}

    def value(operand):
        if isinstance(operand, Constant):
            return 0 if "undef" in operand.elements else operand.elements[0]
        return known[operand.name]

    previous, label = None, function.blocks[0].label
    while True:
        phis = [each for each in blocks[label] if each.op == "phi"]
        known |= {phi.result: value(phi.operands[phi.labels.index(previous)]) for phi in phis}
        *body, last = blocks[label][len(phis) :]
        for each in body:
            known[each.result] = compute(each, list(map(value, each.operands)))
        if last.op == "ret":
            return value(last.operands[0])
        previous, label = label, last.labels[0 if not last.operands or value(last.operands[0]) else 1]


def read(body):
    head = ".func (.reg .b32 r) f(.reg .b32 a, .reg .b32 b, .reg .b32 c, .reg .b32 d) {"
    registers = ".reg .pred p, q; .reg .b16 h, k; .reg .b32 fuel; .reg .b64 w;"
    function = ptx.read(f"{HEAD}{head}{registers}{body}}}", "f.ptx").functions["f"]
    assert function.unsupported is None
    return function


def from_bits(bit):
    return sum((bit(index) & 1) << index for index in range(32))


def field(a, start, length, with_sign):
    start, length = start % 256, length % 256
    fill = a >> min(start + length - 1, 31) if with_sign and length else 0
    return from_bits(lambda index: a >> (start + index) if index < length and start + index < 32 else fill)


def permuted(a, b, c):
    pool, nibbles = (b << 32 | a).to_bytes(8, "little"), [c >> shift & 15 for shift in (0, 4, 8, 12)]
    return int.from_bytes([255 * (pool[n - 8] > 127) if n > 7 else pool[n] for n in nibbles], "little")


MEANINGS = {
    "shl.b32 r, a, b;": lambda a, b, c, d: a << min(b, 32),
    "shr.u32 r, a, b;": lambda a, b, c, d: a >> b,
    "shr.s32 r, a, b;": lambda a, b, c, d: signed(a) >> b,
    "and.b32 b, b, 7; shl.b32 b, b, 3; shl.b32 r, a, b;": lambda a, b, c, d: a << 8 * (b & 7),
    "cvt.u16.u32 h, a; shr.u16 h, h, b; cvt.u32.u16 r, h;": lambda a, b, c, d: a % 65536 >> b,
    "bfe.u32 r, a, b, c;": lambda a, b, c, d: field(a, b, c, False),
    "bfe.s32 r, a, b, c;": lambda a, b, c, d: field(a, b, c, True),
    "bfi.b32 r, a, b, c, d;": lambda a, b, c, d: from_bits(
        lambda index: a >> (index - c % 256) if 0 <= index - c % 256 < d % 256 else b >> index
    ),
    "prmt.b32 r, a, b, c;": lambda a, b, c, d: permuted(a, b, c),
    "bfind.u32 r, a;": lambda a, b, c, d: a.bit_length() - 1,
    "bfind.s32 r, a;": lambda a, b, c, d: (~signed(a) if a >> 31 else a).bit_length() - 1,
    "bfind.shiftamt.u32 r, a;": lambda a, b, c, d: 32 - a.bit_length() if a else -1,
    "shf.l.clamp.b32 r, a, b, c;": lambda a, b, c, d: (b << 32 | a) << min(c, 32) >> 32,
    "shf.r.clamp.b32 r, a, b, c;": lambda a, b, c, d: (b << 32 | a) >> min(c, 32),
    "shf.r.wrap.b32 r, a, b, c;": lambda a, b, c, d: (b << 32 | a) >> c % 32,
    "mad.hi.s32 r, a, b, c;": lambda a, b, c, d: (signed(a) * signed(b) >> 32) + c,
    "mul.wide.u32 w, a, b; mov.b64 {_, r}, w;": lambda a, b, c, d: a * b >> 32,
    "div.u32 r, a, b;": lambda a, b, c, d: a // b if b else 0,
    "max.s32 r, a, -010;": lambda a, b, c, d: max(signed(a), -8),
    "cvt.s8.s32 r, a;": lambda a, b, c, d: signed(a % 256, 8),
    "cvt.u16.s8 r, a;": lambda a, b, c, d: signed(a % 256, 8) % 65536,
    "mov.b32 {h, k}, a; mov.b32 r, {k, h};": lambda a, b, c, d: a >> 16 | a << 16,
    "setp.lt.s32 p, a, b; setp.hs.and.u32 p|q, c, d, !p; selp.b32 r, 1, 2, q;": lambda a, b, c, d: (
        1 if c < d and signed(a) >= signed(b) else 2
    ),
    ".param .align 4 .b8 s[6]; st.param.b32 [s], a; st.param.b16 [s+4], b; ld.param.s16 r, [s+2];": lambda a, b, c, d: (
        signed(a >> 16, 16)
    ),
}


@pytest.mark.parametrize("body", MEANINGS)
def test_integer_instructions(body):
    rng, function = random.Random(1), read(body)
    edges = [0, 1, 15, 16, 31, 32, 33, 255, 256, 264, 65536, 2**31, WORD - 1]
    for attempt in range(200):
        values = [rng.choice([rng.choice(edges), rng.randrange(40), rng.randrange(WORD)]) for _ in range(4)]
        expected = MEANINGS[body](*values) % WORD
        assert run(function, values) == expected, values
        if attempt < 15:  # Constants take the folding path.
            moves = "".join(f"mov.b32 {name}, {value};" for name, value in zip("abcd", values))
            assert run(read(moves + body), [0] * 4) == expected, values


@pytest.mark.parametrize("seed", range(40))
def test_registers_keep_their_values_through_any_control_flow(seed):
    rng = random.Random(seed)
    steps = [
        (rng.choice(["", "@p", "@!p"]), *rng.choices("abcd", k=3), rng.choice([None, rng.randrange(9)]))
        for _ in range(8)
    ]
    body = "mov.b32 fuel, 20;"
    for index, (guard, to, left, right, jump) in enumerate(steps):
        body += f"L{index}: setp.lt.u32 p, {left}, {right}; {guard} mov.b32 {left}, {to}; add.u32 {to}, {to}, {right};"
        if jump is not None:
            body += f"sub.s32 fuel, fuel, 1; setp.gt.and.s32 q, fuel, 0, p; @q bra L{jump}; bra L{index + 1};"
    function = read(body + "L8: xor.b32 r, a, b; sub.u32 r, r, c; ret;")

    for _ in range(5):
        arguments = [rng.randrange(WORD) for _ in range(4)]
        registers, fuel, index = dict(zip("abcd", arguments)), 20, 0
        while index < 8:
            guard, to, left, right, jump = steps[index]
            holds = registers[left] < registers[right]
            if guard in ("", "@p" if holds else "@!p"):
                registers[left] = registers[to]
            registers[to] = (registers[to] + registers[right]) % WORD
            fuel -= jump is not None
            index = jump if jump is not None and holds and fuel > 0 else index + 1
        assert run(function, arguments) == ((registers["a"] ^ registers["b"]) - registers["c"]) % WORD
