import json

import pytest

FADD = ("outcomes", "--op", "fadd", "--type", "f32")


@pytest.mark.parametrize(
    ("init", "values", "expected"),
    [
        ("-0.0", ["-0.0", "-0.0"], ["0x80000000"]),
        ("-inf", ["-1e3"], ["0xff800000"]),
        ("-2**24", ["-1", "-0x1p0", "1"], ["0xcb800000", "0xcb7fffff"]),
    ],
)
def test_negative_numbers_are_values(cli, init, values, expected):
    out = cli(*FADD, "--init", init, "--values", *values, "--json").out
    assert json.loads(out) == {"schema": 1, "values": expected, "complete": True}


@pytest.mark.parametrize(("asked", "answer"), [("2**24", True), ("16777472", False), ("-0.0", False)])
def test_membership(cli, asked, answer):
    out = cli(*FADD, "--init", "0x4b800000", "--values", "1", "--repeat", "256", "--contains", asked, "--json").out
    assert json.loads(out)["contains"] is answer


def test_each_value_comes_with_an_order(cli):
    out = cli("outcomes", "--op", "xchg", "--type", "i8", "--init", "0", "--values", "7", "-1").out
    assert out == "2 outcomes of 2 lanes:\n  -1 (0xff)  order 0-1\n  7 (0x07)   order 1, 0\n"


def test_bad_input(refused):
    assert "cannot read 'one' as f32" in refused(*FADD, "--init", "0", "--values", "one")
    assert "required: --values" in refused(*FADD, "--init", "0")
    assert "does not apply" in refused("outcomes", "--op", "xor", "--type", "f32", "--init", "0", "--values", "1")
