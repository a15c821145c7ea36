from fractions import Fraction
from random import Random

import numpy as np
import pytest
from arith import oracle

from legality.arith.formats import BF16, F16, F32, F64, I1, I8, I32, Int
from legality.arith.numbers import parse_format, parse_number, show_bits, show_number, ulps
from legality.errors import InputError


def test_type_names():
    names = ["f16", "half", "bf16", "bfloat", "f32", "float", "f64", "double", "i1", "i1024"]
    assert list(map(parse_format, names)) == [F16, F16, BF16, BF16, F32, F32, F64, F64, I1, Int(1024)]


@pytest.mark.parametrize("text", ["", "i", "i0", "i1025", "i" + "9" * 5000, "fp128", "i-1", "i٣"], ids=lambda t: t[:9])
def test_bad_type_names(text):
    with pytest.raises(InputError, match="type"):
        parse_format(text)


@pytest.mark.parametrize(
    ("text", "format", "pattern"),
    [
        ("2**24", F32, 0x4B800000),
        ("2 ** 24 - 31", F32, 0x4B7FFFE1),
        ("-2**-149", F32, 0x80000001),
        ("0x4B800000", F32, 0x4B800000),
        ("-0x1.8p1", F32, 0xC0400000),
        ("0x.8p+1", F16, 0x3C00),
        ("-0.0", BF16, 0x8000),
        ("-1+1", F16, 0),
        ("-1e-2000", F64, 1 << 63),
        ("-inf", F16, 0xFC00),
        ("NaN", F32, 0x7FC00000),
        ("snan", F32, 0x7FA00000),
        ("65519.99", F16, 0x7BFF),
        ("1.00000005960464477539062500001", F32, 0x3F800001),  # by way of a double, this would round down
        ("-1", I8, 255),
        ("255", I8, 255),
        ("-0x80", I8, 128),
        ("1e3", I32, 1000),
    ],
)
def test_reads(text, format, pattern):
    assert parse_number(text, format) == pattern


@pytest.mark.parametrize(
    ("text", "format", "cause"),
    [
        *[(text, F32, "cannot read") for text in ["", "1 2", "1,5", "0x", "-0x1", "2**", "0**-1", "2**2**9", "abs(1)"]],
        ("1e999999999", F64, "exponent"),
        ("9" * 5000, F64, "longer than"),
        ("65520", F16, "ends at 65504"),
        ("0x100000000", F32, "wider"),
        ("256", I8, "does not fit"),
        ("-129", I8, "does not fit"),
        ("1.5", I8, "whole number"),
        ("nan", I8, "cannot read"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_refuses(text, format, cause):
    with pytest.raises(InputError, match=cause):
        parse_number(text, format)


@pytest.mark.parametrize("format", oracle.FLOATS, ids=str)
def test_decimals_round_as_mpfr_does(format):
    random = Random(0)
    for _ in range(200):
        low = random.choice([random.randrange(format.infinity - 1), random.randrange(4)])
        tie = (format.value(low) + format.value(low + 1)) / 2
        text = f"{int(tie * 10**1080) + random.randint(-1, 1)}e-1080"
        assert parse_number(text, format) == oracle.exactly(format, Fraction(text))


@pytest.mark.parametrize("format", oracle.FLOATS, ids=str)
def test_what_is_shown_reads_back(format):
    random = Random(0)
    for pattern in [oracle.some_float(random, format) for _ in range(300)]:
        assert oracle.kind(format, parse_number(show_number(pattern, format), format)) == oracle.kind(format, pattern)
        assert parse_number(show_bits(pattern, format), format) == pattern


def test_long_numbers_are_as_short_as_numpy_prints_them():
    for pattern in [exponent << 23 | fraction for exponent in range(1, 90) for fraction in (0, 12345)]:
        assert Fraction(show_number(pattern, F32)) == Fraction(str(np.uint32(pattern).view(np.float32)))


def test_shows():
    patterns = [0x4B800001, 0x447A03D7, 0x447A03D8, 0x3CF5C28F, 1 << 31, 1, 0xFF800000]
    texts = ["16777218", "1000.05999755859375", "1000.06005859375", "0.03", "-0.0", "1e-45", "-inf"]
    assert [show_number(pattern, F32) for pattern in patterns] == texts
    assert (show_number(255, I8), show_bits(1, F32), show_bits(1, Int(9))) == ("-1", "0x00000001", "0x001")


def test_ulps():
    pairs = [(0x4B800000, 0x4B800001), (0, 1 << 31), (1, 0x80000002), (0x80000005, 0x80000002), (0, F32.nan)]
    assert [ulps(a, b, F32) for a, b in pairs] == [1, 0, 3, 3, None]
    assert ulps(255, 1, I8) == 2
