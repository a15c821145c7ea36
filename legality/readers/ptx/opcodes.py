"""What the modelled opcodes other than `atom` and `red` need of `.target` and `.version`, and which do not exist."""

from functools import lru_cache
from typing import NamedTuple

from legality.readers.ptx.targets import NEWEST, Version, old_target, old_version
from legality.readers.ptx.types import TYPES


class Limit(NamedTuple):
    names: str
    modifiers: str
    """The opcode has one of each group, as in `a|b c`. The two types of a `cvt` also count as one, as in `f32.bf16`."""
    sm: int
    version: Version


class Gap(NamedTuple):
    names: str
    modifiers: str
    cure: str


_F16, _BF16 = "f16|f16x2", "bf16|bf16x2"
_WIDE = ("v8 b32|u32|s32|f32", "v4 b64|u64|s64|f64")
_NOT_GLOBAL = "shared|shared::cta|local|const|param|param::entry|param::func"

# Every row that fits applies. The reader takes sm_20 and PTX 2.0 as given, so what needs no more has no row.
LIMITS = (
    Limit("fence", "", 70, (6, 0)),
    Limit("ld st", "weak|relaxed|acquire|release", 70, (6, 0)),
    Limit("ld st fence", "cluster", 90, (7, 8)),
    Limit("ld st", "mmio", 70, (8, 2)),
    Limit("ld", "nc", 32, (3, 1)),
    Limit("ld st cvta", "shared::cta", 20, (7, 8)),
    Limit("ld st", "param::entry|param::func", 20, (8, 3)),
    Limit("ld st mov", "b128", 70, (8, 3)),
    Limit("ld st", "b128 sys", 70, (8, 4)),
    *(Limit("ld st", wide, 100, (8, 8)) for wide in _WIDE),
    Limit("cvta", "const", 20, (3, 1)),
    Limit("shf", "", 32, (3, 1)),
    Limit("add sub mul fma setp", _F16, 53, (4, 2)),
    Limit("neg", _F16, 53, (6, 0)),
    Limit("abs", _F16, 53, (6, 5)),
    Limit("min max", f"NaN|{_F16}", 80, (7, 0)),
    Limit("min max fma neg abs", _BF16, 80, (7, 0)),
    Limit("add sub mul setp", _BF16, 90, (7, 8)),
    Limit("add sub mul fma", "f32x2", 100, (8, 6)),
    Limit("cvt", f"f16x2|{_BF16}", 80, (7, 0)),
    Limit("cvt", "f32.bf16", 80, (7, 1)),
    Limit("cvt", "f32.bf16 ftz", 90, (7, 8)),
    Limit("cvt", "bf16 bf16.bf16|f64|u8|u16|u32|u64|s8|s16|s32|s64", 90, (7, 8)),
    Limit("shfl vote", "sync", 30, (6, 0)),
    Limit("bar", "warp", 30, (6, 0)),
    Limit("barrier", "", 30, (6, 0)),
    Limit("bar barrier", "cta", 20, (7, 8)),
    Limit("activemask", "", 30, (6, 2)),
    Limit("match", "", 70, (6, 0)),
    Limit("nanosleep", "", 70, (6, 2)),
    Limit("redux", "", 80, (7, 0)),
    Limit("ldmatrix", "", 75, (6, 5)),
    Limit("ldmatrix", "shared::cta", 75, (7, 8)),
    Limit("stmatrix", "", 90, (7, 8)),
)
GAPS = (
    Gap("st", "const|param::entry", "that state space is read-only; store to another"),
    Gap("ld st", "volatile|relaxed|acquire|release local|const", "that state space takes only plain accesses; use one"),
    Gap("ld st", f"{_F16}|{_BF16}|f32x2", "such values move as bits; use `.b16`, `.b32` or `.b64`"),
    Gap("ld", "nc weak|lu|cv", "`.nc` goes only with `.ca`, `.cg` or `.cs`; leave the other out"),
    *(Gap("ld st", huge, "the vector is too wide; split it") for huge in ("v8 b64|u64|s64|f64", "v2|v4|v8 b128")),
    *(Gap("ld st", f"{wide} {_NOT_GLOBAL}", "only global memory takes 256 bits at once; split it") for wide in _WIDE),
)


def fits(row: Limit | Gap, opcode: str) -> bool:
    name, *modifiers = opcode.split(".")
    if name not in row.names.split():
        return False
    words = {*modifiers, ".".join(word for word in modifiers if word in TYPES)}
    return all(words.intersection(group.split("|")) for group in row.modifiers.split())


@lru_cache(maxsize=1024)
def broken_rule(opcode: str, sm: int, version: Version) -> str | None:
    """Why ptxas refuses this opcode, with the cure. Its operands are not judged."""
    if version <= NEWEST and (gap := next((row for row in GAPS if fits(row, opcode)), None)):
        return f"`{opcode}` does not exist: {gap.cure}"
    rows = [row for row in LIMITS if fits(row, opcode)]
    rule = rows and (old_target(sm, max(r.sm for r in rows)) or old_version(version, max(r.version for r in rows)))
    return f"`{opcode}` {rule}" if rule else None
