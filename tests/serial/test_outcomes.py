from fractions import Fraction

import numpy as np
import pytest

from legality.errors import InputError
from legality.serial import outcomes as module
from legality.serial.outcomes import outcomes


def test_published_figures():
    assert outcomes("fadd", "f32", 2**24, [1.0], repeat=256).values.tolist() == [16777216]
    found = outcomes("fadd", "f32", 1000, [0.03, "0.03"])
    assert found.to_json() == {"schema": 1, "values": ["0x447a03d8"], "complete": True}
    assert 1000.06005859375 in found and 1000.05999755859375 not in found
    assert repr(found) == "<Outcomes of 2 x fadd f32 from 1000: 1000.06005859375>"


def test_orders_and_returned_values():
    found = outcomes("fadd", np.float32, "2**24", np.array([1, 2], np.float32))
    assert (list(found), len(found), found.values.dtype) == ([2**24 + 2, 2**24 + 4], 2, np.float32)
    assert [found.order(value) for value in found] == [(0, 1), (1, 0)]
    assert found.contains(2**24 + 2, [2**24, 2**24]) is True
    assert found.contains(2**24 + 4, [2**24, None]) is False
    with pytest.raises(InputError, match=r"no serial order gives 1 \(0x3f800000\)"):
        found.order(1)


def test_repeat_tiles_the_values():
    order = outcomes("xchg", "i8", 0, [5, 6], repeat=3).order(5)
    assert sorted(order) == list(range(6)) and order[-1] % 2 == 0
    assert outcomes("add", "i8", 0, [1, 2], repeat=2).contains(6, [0, 1, 3, 4]) is True


def test_membership_does_not_list_the_set(monkeypatch):
    monkeypatch.delattr(module, "final_values")
    values = np.random.default_rng(0).normal(size=64).astype(np.float32)
    sums = np.add.accumulate(values)
    assert outcomes("fadd", "f32", 0, values).contains(sums[-1], [0, *sums[:-1]]) is True


def test_in_does_not_guess():
    found = outcomes("nand", "i32", 0, range(64))
    assert found.contains(12345) is None and not found.complete and "incomplete" in repr(found)
    with pytest.raises(InputError, match="too many orders"):
        _ = 12345 in found


@pytest.mark.parametrize(
    ("type", "value", "bits"),
    [
        ("f32", np.uint32(0xFF800123).view(np.float32), 0xFF800123),
        ("f32", np.array(1, ">f4"), 0x3F800000),
        ("f32", np.float64(0.03), 0x3CF5C28F),
        ("f32", -0.0, 1 << 31),
        ("f32", np.int8(-1), 0xBF800000),
        ("f16", Fraction(1, 3), 0x3555),
        ("f16", float("-inf"), 0xFC00),
        ("bf16", np.uint32(0x7F810000).view(np.float32), 0x7F81),
        ("bf16", 1.5, 0x3FC0),
        (np.uint8, -1, 255),
        ("i128", -2, 2**128 - 2),
        ("i1", 1, 1),
    ],
)
def test_values_are_taken_exactly(type, value, bits):
    for found in outcomes("xchg", type, 0, [value]), outcomes("xchg", type, value, []):
        assert found.bits == (bits,)
        assert found.values[0] in found


@pytest.mark.parametrize("type", [np.uint8, np.uint16, np.dtype("uint32"), np.uint64])
def test_an_unsigned_dtype_gives_unsigned_values(type):
    most = int(np.iinfo(type).max)
    found = outcomes("xchg", type, most, [most, 1])
    assert (found.values.dtype, list(found), found.bits) == (type, [1, most], (1, most))
    assert repr(found).endswith(f"from {most}: 1, {most}>") and found.order(found.values[1]) == (1, 0)
    with pytest.raises(InputError, match=f"gives {most - 1} "):
        found.order(most - 1)
    assert list(outcomes("xchg", f"i{most.bit_length()}", 0, [most, 1])) == [-1, 1]


def test_bfloat16_arrays():
    bfloat16 = pytest.importorskip("ml_dtypes").bfloat16
    values = np.array([0x3F80, 0x7F81], np.uint16).view(bfloat16)
    assert outcomes("xchg", bfloat16, values[0], values).bits == (0x3F80, 0x7F81)
    assert outcomes("fadd", "f32", values[0], values[:1]).values.tolist() == [2]


def test_nans():
    computed = outcomes("fadd", "f32", "inf", ["-inf"])
    assert computed.bits == (0x7FC00000,) and "0xffc00001" in computed and "snan" not in computed
    assert "snan" in outcomes("fadd", "f32", 1, ["snan"])
    assert outcomes("fmax", "f32", 1, ["snan"]).bits == (0x3F800000, 0x7FC00000)
    moved = outcomes("xchg", "f32", 0, ["0x7fc00001", "0x7fc00002"])
    assert len(moved) == 1 and "0x7fc00001" in moved and "0x7fc00002" in moved and "nan" not in moved


@pytest.mark.parametrize(
    ("change", "error", "cause"),
    [
        ({"op": "fmul"}, InputError, "unknown operation 'fmul'.*fadd"),
        ({"op": "add"}, InputError, "add does not apply to f32"),
        ({"op": None}, TypeError, "op must be"),
        ({"type": "f8"}, InputError, "unknown type"),
        ({"type": np.complex64}, InputError, "unknown type complex64"),
        ({"type": float}, TypeError, "type must be"),
        ({"init": None}, TypeError, "init must be a number"),
        ({"init": 10**5000}, InputError, "does not fit"),
        ({"values": "12"}, TypeError, "values must be a sequence"),
        ({"values": 1.0}, TypeError, "values must be a sequence"),
        ({"values": [1, 2j]}, TypeError, r"values\[1\]"),
        ({"values": np.ones((2, 2))}, InputError, "one dimension"),
        ({"op": "add", "type": "i8", "values": [0.5]}, InputError, "whole number"),
        ({"repeat": 0}, InputError, "at least 1"),
        ({"repeat": 2.0}, TypeError, "repeat must be"),
        ({"repeat": 2**40}, InputError, "too many lanes"),
    ],
)
def test_misuse(change, error, cause):
    with pytest.raises(error, match=cause):
        outcomes(**{"op": "fadd", "type": "f32", "init": 0, "values": [1]} | change)


def test_returned_needs_an_entry_for_each_lane():
    with pytest.raises(InputError, match="each of the 2 lanes"):
        outcomes("add", "i8", 0, [1, 2]).contains(3, [0])
