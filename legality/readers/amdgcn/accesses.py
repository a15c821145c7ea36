"""What kind of access an opcode makes, and at which scope. `docs/machine-code.md` has the table and its source."""

import re
from typing import Literal, NamedTuple

from legality.errors import Unsupported
from legality.readers.amdgcn.abi import Abi
from legality.readers.amdgcn.syntax import Statement

LEVELS = WAVE, WORKGROUP, DEVICE, SYSTEM = "wave", "workgroup", "device", "system"
SCOPE_BITS = ("glc", "slc", "dlc", "sc0", "sc1", "nt", "scope", "th")

Unit = Literal["global", "flat", "ds", "s", "scratch", "buffer"]
_ACCESS = re.compile(
    r"(global|flat|scratch|buffer|s)_(load|store|atomic)_.*|(ds)_(?:(read|load)|(write|store)(?!xchg))?.*"
)
_SCOPES = dict(zip(("SCOPE_CU", "SCOPE_SE", "SCOPE_DEV", "SCOPE_SYS"), LEVELS))
_HINTS = re.compile(r"TH_(LOAD|STORE)_(RT|NT|HT|NT_RT|RT_NT|NT_HT)|TH_ATOMIC_(RETURN|NT|NT_RETURN)|")
"""They say how long a cache should keep the line. A last use, which may drop it, is not among them."""


class Kind(NamedTuple):
    unit: Unit
    op: Literal["load", "store", "atomic"]
    returns: bool

    @property
    def is_shared(self) -> bool:
        """Whether another thread may write what it touches."""
        return self.unit in ("global", "flat", "ds")


def kind_of(statement: Statement, abi: Abi) -> Kind | None:
    if not (parts := _ACCESS.fullmatch(statement.opcode)):
        return None
    unit, bits = parts[1] or parts[3], statement.modifiers
    op = parts[2] or ("load" if parts[4] or "permute" in statement.opcode else "store" if parts[5] else "atomic")
    if unit == "ds":
        returns = "_rtn_" in statement.opcode
    else:
        returns = {"gfx942": "sc0" in bits, "gfx12": "RETURN" in bits.get("th", "")}.get(
            abi.processor.family, "glc" in bits
        )
    return Kind(unit, op, op == "load" or (op == "atomic" and returns))  # type: ignore[arg-type]


def stated_scope(statement: Statement, abi: Abi) -> str:
    """On gfx942 and gfx12, whose bits name one."""
    bits = statement.modifiers
    if abi.processor.family == "gfx942":
        return LEVELS[("sc0" in bits) + 2 * ("sc1" in bits)]
    if (scope := bits.get("scope", "SCOPE_CU")) not in _SCOPES:
        raise Unsupported(f"`scope:{scope[:20]}` is not modelled", line=statement.line)
    return _SCOPES[scope]


def check_bits(statement: Statement, abi: Abi) -> None:
    generation, bits = abi.processor.generation, statement.modifiers
    older = ("glc", "slc", *["dlc"] * (generation > 9))
    own = {"gfx942": ("sc0", "sc1", "nt"), "gfx12": ("scope", "th")}.get(abi.processor.family, older)
    for name in (x for x in SCOPE_BITS if x in bits):
        if name not in own or (name != "scope" and not _HINTS.fullmatch(bits[name])):
            raise Unsupported(
                f"`{name}:{bits[name][:20]}`".replace(":`", "`") + f" is not modelled on {abi.processor.name}"
            )


def scope_of(statement: Statement, kind: Kind, abi: Abi) -> str:
    """The widest at which it is atomic and coherent."""
    family, bits = abi.processor.family, statement.modifiers
    if kind.unit == "ds":
        return SYSTEM
    if family == "gfx942" and kind.op == "atomic":
        return SYSTEM if "sc1" in bits else DEVICE
    if family in ("gfx942", "gfx12"):
        scope = stated_scope(statement, abi)
    elif kind.op != "load":
        scope = SYSTEM
    elif "glc" in bits:
        scope = WORKGROUP if family == "gfx10" and "dlc" not in bits else SYSTEM
    else:
        scope = WAVE
    return WORKGROUP if scope == WAVE and abi.shares_a_cache and family != "gfx942" else scope
