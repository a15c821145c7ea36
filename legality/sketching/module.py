"""`legality.sketch`: a pair of functions for each choice of operation, type, operand and wave size."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from legality.errors import InputError
from legality.program import Vector
from legality.sketching import ir, operations
from legality.sketching.ir import Kind
from legality.sketching.value import Like, of_kind, typed
from legality.sketching.wave import Wave, atomicrmw
from legality.terms.operations import FLOAT_RMWS

Rewrite = Callable[[Wave], Like | None]

_PROCESSOR = "gfx1201"
"""It has both wave sizes."""


def sketch(
    rewrite: Rewrite,
    *,
    op: str | Iterable[str],
    type: str | Iterable[str],
    operand: str | Iterable[str] = "divergent",
    wave_size: int | Iterable[int] = (32, 64),
    returns: bool = True,
) -> str:
    """LLVM IR in which each `@src` is one `atomicrmw`, and its `@tgt` is what `rewrite` builds from a `Wave`.

    `rewrite` is called once for each combination of the choices, and gives each lane's result. Without `returns`,
    the program does not use the result. `operand` is `"divergent"`, `"uniform"` or both.
    """
    if not callable(rewrite):
        raise TypeError(f"a sketch is a function of a wave, not {rewrite.__class__.__name__}")
    if not isinstance(returns, bool):
        raise TypeError(f"returns must be True or False, not {returns.__class__.__name__}")
    ops, kinds = _choices("op", op, str), dict.fromkeys(map(_in_memory, _choices("type", type, str)))
    operands = _choices("operand", operand, str, ("divergent", "uniform"))
    sizes = _choices("wave_size", wave_size, int, (32, 64))
    for each, kind in product(ops, kinds):
        operations.vetted(each, kind)
        if isinstance(kind, Vector) and each not in FLOAT_RMWS:
            raise InputError(f"LLVM has no `atomicrmw {each}` of {kind}: only floating-point arithmetic takes vectors")

    parts, declarations = ['target triple = "amdgcn-amd-amdhsa"'], dict[str, None]()
    for each, kind, uniformity, size in product(ops, kinds, operands, sizes):
        wave = Wave(each, kind, uniformity == "uniform", size)
        try:
            parts += _pair(rewrite, wave, f"{each}_{ir.mangled(kind)}_{uniformity}_wave{size}", returns)
        except Exception as error:
            error.add_note(f"while sketching {each} of {kind}, with a {uniformity} operand in wave{size}")
            raise
        finally:
            wave._body.is_finished = True
        declarations |= wave._body.declarations
    machines = [
        f'attributes #{n} = {{ "target-cpu"="{_PROCESSOR}" "target-features"="+wavefrontsize{n}" }}' for n in sizes
    ]
    return "\n\n".join([*parts, "\n".join([*declarations, *machines])]) + "\n"


def _pair(rewrite: Rewrite, wave: Wave, name: str, returns: bool) -> list[str]:
    body, kind, operand = wave._body, wave._kind, wave.operand
    type, source = ir.spelled(kind), atomicrmw(wave.op, operand)
    parameters = f"(ptr addrspace(1) inreg %p, {type}{' inreg' * wave.is_uniform} %v) #{wave.size}"
    result = rewrite(wave)
    if not wave._has_atomic:
        raise InputError("the sketch never touches memory: it must call wave.atomic() once")
    if returns and result is None:
        raise InputError("the sketch returns nothing: return each lane's result, or pass returns=False if it is unused")
    body.add(
        f"ret {typed(of_kind(body, 'the result', result, kind))}" if returns and result is not None else "ret void"
    )
    sides = {"src": [f"  %old = {source}", f"  ret {type} %old" if returns else "  ret void"], "tgt": body.lines}
    return [
        "\n".join([f"define {type if returns else 'void'} @{side}_{name}{parameters} {{", *lines, "}"])
        for side, lines in sides.items()
    ]


def _in_memory(text: str) -> Kind:
    kind = ir.parse_kind(text)
    if (bits := ir.size(kind)) < 8 or bits.bit_count() > 1:
        raise InputError(f"LLVM has no atomicrmw of {kind}: its size must be a power of two, of at least 8 bits")
    return kind


def _choices(name: str, given: Any, kind: type, known: tuple[object, ...] = ()) -> list[Any]:
    values = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not values:
        raise InputError(f"{name} is empty, so there is nothing to sketch")
    for value in values:
        if not isinstance(value, kind):
            raise TypeError(f"{name} must be one {kind.__name__} or several, not {type(value).__name__}")
        if known and value not in known:
            raise InputError(f"unknown {name} `{value}`: choose from {', '.join(map(str, known))}")
    return list(dict.fromkeys(values))
