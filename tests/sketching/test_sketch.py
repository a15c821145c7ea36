import struct
import subprocess

import numpy as np
import pytest
from tools import needs

import legality
from legality import InputError, assert_illegal, assert_legal, sketch
from legality.terms.operations import FLOAT_RMWS, INTEGER_RMWS

WITH_IDENTITY = [op for op in INTEGER_RMWS if op not in ("xchg", "nand", "uinc_wrap", "udec_wrap")]


def scan(wave):
    old = wave.read_first_lane(wave.atomic(wave.reduce(wave.operand), when=wave.is_first))
    return wave.select(wave.is_first, old, wave.apply(old, wave.exclusive_scan(wave.operand)))


def scaled(wave):
    old = wave.read_first_lane(wave.atomic(wave.operand * wave.count.to(wave.type), when=wave.is_first))
    return wave.select(wave.is_first, old, wave.apply(old, wave.operand * wave.rank.to(wave.type)))


def stores(value, type="i32", wave_size=32):
    """A sketch that is legal just where `value(wave)` is the operand."""
    rewrite = lambda wave: wave.atomic(value(wave), when=True)  # noqa: E731
    return sketch(rewrite, op="xchg", type=type, wave_size=wave_size, returns=False)


def test_each_combination_is_a_function():
    text = sketch(scan, op=["sub", "umax"], type="i32", operand=["uniform", "divergent"], wave_size=32)
    assert [result.function for result in assert_legal(text, jobs=1)] == [
        f"src_{op}_i32_{operand}_wave32" for op in ("sub", "umax") for operand in ("uniform", "divergent")
    ]


def test_both_wave_sizes_are_the_default():
    report = assert_legal(sketch(scaled, op="add", type="i64", operand="uniform"), jobs=1)
    assert [result.scope.wave_size for result in report] == [32, 64]


def test_a_divergent_operand_cannot_be_scaled():
    assert_illegal(sketch(scaled, op="add", type="i32", wave_size=32))


@pytest.mark.parametrize("type", ["<2 x half>", "<2 x bfloat>"])
def test_packed_types(type):
    assert_legal(sketch(scan, op="fmaximum", type=type, wave_size=32))
    assert assert_illegal(sketch(scaled, op="fadd", type=type, operand="uniform", wave_size=32))[0].needs == (
        "reassoc",
    )


def test_an_inclusive_scan_is_wrong_only_where_the_result_is_used():
    def rewrite(wave):
        old = wave.read_first_lane(wave.atomic(wave.reduce(wave.operand), when=wave.is_first))
        return old + wave.inclusive_scan(wave.operand)

    assert assert_illegal(sketch(rewrite, op="add", type="i32", wave_size=32))[0].counterexample.fault == "returned"
    assert_legal(sketch(rewrite, op="add", type="i32", wave_size=32, returns=False))
    assert_legal(sketch(lambda wave: rewrite(wave) - wave.operand, op="add", type="i32", wave_size=32))


def test_a_scan_takes_a_start():
    def rewrite(wave):
        wave.atomic(wave.reduce(wave.operand, start=0.0), when=wave.is_first)

    text = sketch(rewrite, op="fadd", type="f32", wave_size=32, returns=False)
    example = assert_illegal(text, allow="reassoc", needs=False)[0].counterexample
    assert (example.scenario.memory["p"].bits, example.target.memory["p"].bits) == (0x8000_0000, 0)


def test_a_butterfly_of_shuffles_needs_every_lane():
    def butterfly(wave):
        total = wave.operand
        for distance in (1, 2, 4, 8, 16):
            total = wave.apply(total, wave.shuffle(total, wave.lane ^ distance))
        wave.atomic(total, when=wave.is_first)

    text = sketch(butterfly, op="add", type="i32", wave_size=32, returns=False)
    assert_illegal(text)
    assert_legal(text, lanes=32)


@pytest.mark.parametrize("type", ["i8", "f16", "f32", "i64"])
def test_a_shuffle_moves_every_bit(type):
    there_and_back = lambda wave: wave.shuffle(wave.shuffle(wave.operand, wave.lane ^ 1), wave.lane ^ 1)  # noqa: E731
    assert_legal(stores(there_and_back, type), lanes=32)


@pytest.mark.parametrize("op", [*INTEGER_RMWS, "fadd", "fsub", "fmaximum", "fminimum", "fmaximumnum", "fminimumnum"])
def test_apply_gives_what_the_rmw_stores(op):
    """One thread runs alone, and exchanges in what the RMW would have left of a known value."""

    def rewrite(wave):
        return wave.atomic(wave.apply(5, wave.operand), when=True, op="xchg")

    assert_legal(
        sketch(rewrite, op=op, type="f16" if op in FLOAT_RMWS else "i8", wave_size=32), items=1, assume="mem == 5"
    )


@pytest.mark.parametrize("op", [*WITH_IDENTITY, *FLOAT_RMWS])
def test_the_identity_changes_nothing(op):
    rewrite = lambda wave: wave.atomic(wave.apply(wave.operand, wave.identity), when=True)  # noqa: E731
    text = sketch(rewrite, op=op, type="f16" if op in FLOAT_RMWS else "i8", wave_size=32)
    assert_legal(text, assume="not isnan(operand)")


@pytest.mark.parametrize(
    "expression",
    [
        lambda v: v + 3,
        lambda v: 3 - v,
        lambda v: np.int32(3) * v,
        lambda v: (v & 12) | (v ^ 1),
        lambda v: v << 2,
        lambda v: v >> 1,
        lambda v: -v,
        lambda v: ~v,
        abs,
    ],
)
def test_integer_operators_agree_with_python(expression):
    text = stores(lambda wave: wave.operand + expression(wave.constant(-7)))
    example = assert_illegal(text, assume="v == 0")[0].counterexample
    assert example.target.memory["p"].bits == int(expression(-7)) % 2**32


@pytest.mark.parametrize("number", [-1.5, 0.0, float("nan")])
def test_float_comparisons_agree_with_python(number):
    def flags(x):
        return [x < 0, x <= 0, x > 0, x >= 0, x == 0, x != 0]

    text = stores(lambda w: sum(flag.to("i32") << i for i, flag in enumerate(flags(w.constant(number, "f32")))))
    example = assert_illegal(text, assume="v == -1")[0].counterexample
    assert example.target.memory["p"].bits == sum(flag << i for i, flag in enumerate(flags(number)))


@pytest.mark.parametrize(("type", "code"), [("f16", "e"), ("f32", "f"), ("f64", "d")])
@pytest.mark.parametrize("number", [0.1, -0.0, 6e-8, 3, float("-inf")])
def test_constants_round_as_python_packs_them(type, code, number):
    example = assert_illegal(stores(lambda wave: number, type), assume="v == 7", needs=False)[0].counterexample
    assert example.target.memory["p"].bits == int.from_bytes(struct.pack(f">{code}", number))


def test_conversions_and_elements():
    assert_legal(stores(lambda wave: wave.operand.to("f32").to("i8"), "i8"))
    assert_illegal(stores(lambda wave: wave.operand.to("i8").to("i32")))
    assert_legal(stores(lambda wave: wave.pack(*wave.operand.bitcast("<2 x half>")).bitcast("i32")))
    assert_illegal(stores(lambda wave: wave.pack(*[*wave.operand.bitcast("<2 x half>")][::-1]).bitcast("i32")))


@needs("opt-22")
def test_llvm_accepts_the_text():
    def everything(wave):
        v = wave.operand
        moved = wave.shuffle(v, wave.lane + 1) + wave.read_lane(abs(-v), 3) * 3 + wave.inclusive_scan(v)
        bits = (wave.ballot(wave.is_first) >> 1).to("f16").to("bf16").to(wave.type)
        return wave.select(v < moved, scan(wave), bits + wave.identity)

    ops = [op for op in FLOAT_RMWS if not op.endswith("num")]  # the rest are newer than LLVM 22
    floats = sketch(everything, op=ops, type=["f16", "f32", "f64", "<2 x half>", "<2 x bfloat>"])
    integers = sketch(everything, op=WITH_IDENTITY, type=["i8", "i32", "i64"], operand="uniform")
    for text in (floats, integers):
        ran = subprocess.run(["opt-22", "-disable-output"], input=text, text=True, capture_output=True)
        assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize(
    ("rewrite", "error", "message"),
    [
        (lambda w: w.operand * w.count, TypeError, r"`\*` mixes f32 and i32"),
        (lambda w: 1 if w.is_first else 2, TypeError, "Python cannot branch on it"),
        (lambda w: max(w.operand, 0), TypeError, "Python cannot branch on it"),
        (lambda w: range(w.count), TypeError, "not a Python number"),
        (lambda w: w.operand & 1, TypeError, "f32 has no `&`"),
        (lambda w: w.count / 2, TypeError, "i32 has no `/`"),
        (lambda w: w.operand + None, TypeError, "not NoneType"),
        (lambda w: w.operand[0], TypeError, "f32 has no elements"),
        (lambda w: w.operand.bitcast("i64"), TypeError, "cannot bitcast the 32 bits"),
        (lambda w: w.select(w.rank, w.operand, 0), TypeError, "needs a condition of type i1, not i32"),
        (lambda w: w.select(w.is_first, 1, 0), TypeError, "wave.constant"),
        (lambda w: w.atomic(w.count, when=True), TypeError, "atomic needs f32, not i32"),
        (lambda w: [w.atomic(1, when=True), w.count][1], TypeError, "the result needs f32, not i32"),
        (lambda w: w.count + 0.5, InputError, "not a whole number"),
        (lambda w: w.constant(1e10, "f16"), InputError, "does not fit in f16"),
        (lambda w: w.read_lane(w.operand, 32), InputError, "a wave of 32 has no lane 32"),
        (lambda w: w.reduce(w.count), InputError, "i32 has no operation `fadd`"),
        (lambda w: w.reduce(w.count, op="nand"), InputError, "`nand` has no identity"),
        (lambda w: [w.atomic(1, when=True), w.atomic(1, when=True)], InputError, "a sketch has one atomic"),
        (lambda w: w.operand, InputError, "never touches memory"),
        (lambda w: [w.atomic(1, when=True), None][1], InputError, "returns=False"),
    ],
)
def test_misuse_of_the_wave(rewrite, error, message):
    with pytest.raises(error, match=message) as raised:
        sketch(rewrite, op="fadd", type="f32")
    assert raised.value.__notes__ == ["while sketching fadd of f32, with a divergent operand in wave32"]


def test_a_value_of_another_wave():
    kept = []

    def rewrite(wave):
        kept.append(wave.operand)
        return wave.atomic(kept[0], when=True)

    with pytest.raises(InputError, match="a value of another wave"):
        sketch(rewrite, op="add", type="i32")
    with pytest.raises(InputError, match="sketch has returned"):
        kept[0] + 1


@pytest.mark.parametrize(
    ("choices", "error", "message"),
    [
        ({"op": "fmaximum"}, InputError, "i32 has no operation `fmaximum`"),
        ({"op": []}, InputError, "op is empty"),
        ({"type": "<2 x i16>"}, InputError, "only floating-point arithmetic takes vectors"),
        ({"type": "i24"}, InputError, "power of two"),
        ({"type": "quad"}, InputError, "unknown type"),
        ({"type": float}, TypeError, "type must be one str or several"),
        ({"operand": "constant"}, InputError, "choose from divergent, uniform"),
        ({"wave_size": 16}, InputError, "choose from 32, 64"),
        ({"returns": "no"}, TypeError, "True or False"),
    ],
)
def test_bad_choices(choices, error, message):
    with pytest.raises(error, match=message):
        legality.sketch(scan, **{"op": "add", "type": "i32"} | choices)
