"""The floating-point rules of a function, which come from the entry points that reach it."""

from legality.arith.formats import F16, F32, F64, Float
from legality.errors import Unsupported
from legality.program import Flush, Type, scalars
from legality.readers.spirv.declarations import Declarations
from legality.readers.spirv.syntax import Statement, integer

NO_CONTRACTION = "NoContraction"
_FAST = "nnan ninf nsz arcp contract reassoc afn"
_FLAGS = {
    "None": (0, ""),
    "NotNaN": (0x1, "nnan"),
    "NotInf": (0x2, "ninf"),
    "NSZ": (0x4, "nsz"),
    "AllowRecip": (0x8, "arcp"),
    "Fast": (0x10, _FAST),
    "AllowContract": (0x10000, "contract"),
    "AllowReassoc": (0x20000, "reassoc"),
    "AllowTransform": (0x40000, "contract reassoc arcp afn"),
}
_MODELLED = {"ContractionOff", "FPFastMathDefault", "DenormFlushToZero", "RoundingModeRTZ"}
_LAUNCH = {"LocalSize", "SubgroupSize", "SubgroupsPerWorkgroup"}
"""`promises.of_launch` reads these."""
_INERT = {"DenormPreserve", "SignedZeroInfNanPreserve", "RoundingModeRTE", "LocalSizeHint", "VecTypeHint"}
"""Three ask for what the model assumes of every device, and two are hints."""


def _flags(mask: int) -> set[str]:
    if mask & ~sum(bit for bit, _ in _FLAGS.values()):
        raise Unsupported(f"the fast-math mask {mask:#x} is not modelled")
    return {flag for bit, flags in _FLAGS.values() if mask & bit for flag in flags.split()}


def _named_flags(names: str) -> set[str]:
    words = [word.removesuffix("FastINTEL").removesuffix("INTEL") for word in names.split("|")]
    if unknown := [word for word in words if word not in _FLAGS]:
        raise Unsupported(f"the fast-math mode `{unknown[0]}` is not modelled")
    return {flag for word in words for flag in _FLAGS[word][1].split()}


class Modes:
    def __init__(self, module: Declarations, entry_points: list[str]) -> None:
        self._module = module
        # Code that no entry point reaches may be linked into any.
        self._entries = [module.modes[each] for each in entry_points] or [[]]
        for mode in (mode for modes in self._entries for mode in modes):
            if mode.operands[1].removesuffix("Id") not in _MODELLED | _LAUNCH | _INERT:
                raise Unsupported(f"the execution mode `{mode.operands[1]}` is not modelled", line=mode.line)

    def flush(self, type: Type) -> Flush:
        """For arithmetic on this type, which must round to nearest even."""
        format = scalars(type)[0]
        if not isinstance(format, Float):
            return "never"
        if any(_sets(modes, "RoundingModeRTZ", format) for modes in self._entries):
            raise Unsupported(f"`RoundingModeRTZ` for {format} is not modelled")
        flushes = {_sets(modes, "DenormFlushToZero", format) for modes in self._entries}
        if len(flushes) > 1:
            raise Unsupported(f"this code is reached from entry points that treat {format} denormals differently")
        return "always" if flushes.pop() else "never"

    def flags(self, decorations: list[list[str]], type: Type, contractible: bool) -> frozenset[str]:
        own = [_named_flags(each[-1]) for each in decorations if each[0] == "FPFastMathMode"]
        has_defaults = not own or "FloatControls2" not in self._module.features
        barred = {"contract", "reassoc"} if [NO_CONTRACTION] in decorations else set()
        defaults = (self._defaults(modes, type, contractible) if has_defaults else set() for modes in self._entries)
        flags, *others = {frozenset(each.union(*own) - barred) for each in defaults}
        if others:
            raise Unsupported("this code is reached from entry points that allow it different fast-math flags")
        return flags | {NO_CONTRACTION} if barred else flags

    def inherited(self) -> set[str]:
        """The flags of a call of an imported function, which runs under these modes too."""
        found = set()
        for format in (F16, F32, F64):
            flags = {x for modes in self._entries for x in self._defaults(modes, format, contractible=True)}
            if (mode := (self.flush(format), sorted(flags))) != ("never", ["contract"]):
                found.add(f"caller-mode:{format} {mode}")
        return found

    def _defaults(self, modes: list[Statement], type: Type, contractible: bool) -> set[str]:
        defaults = [mode.exactly(4)[2:] for mode in modes if mode.operands[1] == "FPFastMathDefault"]
        if contractible and not defaults and not any(mode.operands[1] == "ContractionOff" for mode in modes):
            return {"contract"}
        masks = (mask for target, mask in defaults if self._module.type(target) == scalars(type)[0])
        return {flag for mask in masks for flag in _flags(self._module.number(mask))}


def _sets(modes: list[Statement], name: str, format: Float) -> bool:
    return any(mode.operands[1] == name and integer(mode.exactly(3)[2]) == format.bits for mode in modes)
