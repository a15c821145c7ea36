"""A kernel's descriptor and metadata. Each directive is modelled, has its one modelled value, or is inert."""

import re

from legality.errors import InputError, Unsupported
from legality.program import Denormals, Function, Parameter, Pointer, tables
from legality.readers.amdgcn.processors import Processor
from legality.readers.amdgcn.syntax import Argument, Listing

_USER_SGPRS = {
    "private_segment_buffer": 4,
    "dispatch_ptr": 2,
    "queue_ptr": 2,
    "kernarg_segment_ptr": 2,
    "dispatch_id": 2,
    "flat_scratch_init": 2,
    "private_segment_size": 1,
}
"""In their order, each with its size."""
_ONLY = {
    **dict.fromkeys(["float_round_mode_32", "float_round_mode_16_64", "fp16_overflow", "tg_split"], 0),
    **dict.fromkeys(["user_sgpr_kernarg_preload_length", "user_sgpr_kernarg_preload_offset", "shared_vgpr_count"], 0),
    **dict.fromkeys(["ieee_mode", "memory_ordered"], 1),
}
_MODELLED = re.compile(
    rf"""user_sgpr_({"|".join(_USER_SGPRS)}|count)|system_sgpr_workgroup_id_[xyz]|system_vgpr_workitem_id
    |(group|private)_segment_fixed_size|uses_dynamic_stack|float_denorm_mode_(32|16_64)|wavefront_size32
    |workgroup_processor_mode|kernarg_size""",
    re.VERBOSE,
)
_INERT = re.compile(
    r"""next_free_[sv]gpr|reserve_\w+|accum_offset  # Resources, which the scope says are not checked.
    |system_sgpr_(workgroup_info|private_segment_wavefront_offset)|enable_private_segment  # Registers left as junk.
    |dx10_clamp  # No instruction that clamps is modelled.
    |forward_progress|inst_pref_size|round_robin_scheduling  # Time is no outcome.
    """,
    re.VERBOSE,
)
_OF_EACH_AXIS = {"block_count": (0, 4), "group_size": (12, 2), "remainder": (18, 2), "global_offset": (40, 8)}
_HIDDEN = [
    *(
        Argument(f"hidden_{name}_{axis}", first + size * at, size)
        for name, (first, size) in _OF_EACH_AXIS.items()
        for at, axis in enumerate("xyz")
    ),
    Argument("hidden_grid_dims", 64, 2),
]
"""Those that are modelled, from the start of the implicit arguments."""
_RSRC1, _RSRC2 = "47176", "47180"
_FIELDS = {
    _RSRC1: {
        **{"float_round_mode_32": (12, 2), "float_round_mode_16_64": (14, 2), "float_denorm_mode_32": (16, 2)},
        **{"float_denorm_mode_16_64": (18, 2), "ieee_mode": (23, 1), "fp16_overflow": (26, 1)},
        **{"workgroup_processor_mode": (29, 1), "memory_ordered": (30, 1)},
    },
    _RSRC2: {
        **{"uses_dynamic_stack": (0, 1), "user_sgpr_count": (1, 5), "system_vgpr_workitem_id": (11, 2)},
        **{f"system_sgpr_workgroup_id_{axis}": (7 + at, 1) for at, axis in enumerate("xyz")},
        **{"exception_of_memory": (13, 2), "group_segment_fixed_size": (15, 9), "exception_of_alu": (24, 7)},
    },
}
"""Of `COMPUTE_PGM_RSRC1` and `2`: the lowest bit and the width of each."""


def _from_config(listing: Listing, processor: Processor, source: Function) -> dict[str, tuple[str, int]]:
    """With no OS, the registers only count the user SGPRs. The source's attributes say which they are."""
    words = [(listing.config or {}).get(register, "") for register in _FIELDS]
    if not all(words):
        raise InputError(f"the kernel `{listing.name}` has no `.AMDGPU.config` section", line=listing.line)
    if not all(re.fullmatch(r"0|[1-9]\d{0,9}", word, re.ASCII) for word in words):
        raise Unsupported("`.AMDGPU.config` is modelled only with numbers", line=listing.line)
    fields = {
        name: int(word) >> low & (1 << width) - 1
        for word, places in zip(words, _FIELDS.values())
        for name, (low, width) in places.items()
        if (name, processor.generation) not in (("ieee_mode", 12), ("memory_ordered", 9))
    }
    fields["group_segment_fixed_size"] *= 1280 if processor.name == "gfx950" else 512
    inputs = [
        x
        for x in ("dispatch_ptr", "queue_ptr", "dispatch_id")
        if f"amdgpu-no-{x}".replace("_", "-") not in source.attributes
    ]
    has_arguments = source.parameters or "amdgpu-no-implicitarg-ptr" not in source.attributes
    inputs += ["kernarg_segment_ptr"] * bool(has_arguments)
    padded = 16 - (int(words[1]) >> 7 & 0xF).bit_count()  # Some of gfx11 need 16, with the system's own.
    if fields["user_sgpr_count"] not in (2 * len(inputs), padded):
        raise Unsupported("its count of user SGPRs is not what the source asks for", line=listing.line)
    fields |= {f"user_sgpr_{name}": 1 for name in inputs}
    return {name: (str(value), listing.line) for name, value in fields.items()}


def _kind(parameter: Parameter) -> str:
    if parameter.byref or not isinstance(parameter.type, Pointer):
        return "by_value"
    return "dynamic_shared_pointer" if parameter.type.space == "shared" else "global_buffer"


class Descriptor:
    def __init__(self, listing: Listing, processor: Processor, source: Function) -> None:
        directives = listing.descriptor if listing.config is None else _from_config(listing, processor, source)
        if directives is None:
            raise InputError(f"the kernel `{listing.name}` has no `.amdhsa_kernel` descriptor", line=listing.line)
        self._listing, self._directives = listing, directives
        for name, (value, line) in self._directives.items():
            only = 0 if name.startswith("exception_") else _ONLY.get(name)
            if not (_INERT.fullmatch(name) or _MODELLED.fullmatch(name) or value == str(only)):
                raise Unsupported(f"`.amdhsa_{name[:60]} {value[:40]}` is not modelled", line=line)
        self.sgprs: dict[str, int] = {}
        """The first register of each input that it asks for."""
        count = 0
        for name, size in _USER_SGPRS.items():
            if self._value(f"user_sgpr_{name}", 0):
                self.sgprs[name], count = count, count + size
        if (stated := self._value("user_sgpr_count", count)) < count:
            raise InputError("the descriptor asks for more user SGPRs than it counts", line=listing.line)
        axes = filter(self.has_group_id, "xyz" * (processor.generation < 12))
        self.sgprs |= {f"workgroup_id_{axis}": stated + at for at, axis in enumerate(axes)}
        self.dimensions = 1 + self._value("system_vgpr_workitem_id", 0)
        self.modes = self._mode("32"), self._mode("16_64")
        self.is_cu_mode = processor.generation > 9 and not self._value("workgroup_processor_mode")
        is_stated = processor.generation > 9 and listing.config is None
        self.wave_size = 32 if is_stated and self._value("wavefront_size32") else 64
        self.shared_bytes = self._value("group_segment_fixed_size", 0)
        self.has_stack = any(
            self._directives.get(x, "0")[0] != "0" for x in ("private_segment_fixed_size", "uses_dynamic_stack")
        )

    def _value(self, name: str, default: int | None = None) -> int:
        if name not in self._directives and default is None:
            raise InputError(
                f"the descriptor of `{self._listing.name}` lacks `.amdhsa_{name}`", line=self._listing.line
            )
        value, line = self._directives.get(name, (str(default), 0))
        if not re.fullmatch(r"0|[1-9]\d{0,9}", value, re.ASCII):
            raise Unsupported(f"`.amdhsa_{name}` is modelled only with a number", line=line)
        return int(value)

    def _mode(self, formats: str) -> Denormals:
        """The hardware always flushes a result. Taking that as a choice only adds behaviours."""
        mode = self._value(f"float_denorm_mode_{formats}")
        return Denormals("never" if mode & 1 else "always", "never" if mode & 2 else "maybe")

    def has_group_id(self, axis: str) -> bool:
        return bool(self._value(f"system_sgpr_workgroup_id_{axis}", int(axis == "x")))

    def implicit_arguments(self, source: Function) -> int | None:
        """Where they start, if the run time is asked for them. The explicit ones must lie where the source has them."""
        listing = self._listing
        if listing.config is not None:
            return None
        if listing.metadata is None:
            raise InputError(f"the metadata does not list the kernel `{listing.name}`", line=listing.line)
        arguments, fields = listing.metadata
        explicit = [x for x in arguments if not x.kind.startswith("hidden_")]
        expected = list(tables.argument_places(source))
        if len(explicit) != len(source.parameters) or [x[1:] for x in explicit[: len(expected)]] != expected:
            cause = f"the metadata of `{listing.name}` has arguments of other sizes or offsets than its source"
            raise InputError(f"mismatched signatures: {cause}", line=listing.line)
        end = max((x.offset + x.size for x in arguments), default=0)
        sizes = fields.get("kernarg_segment_size", ""), str(self._value("kernarg_size", end))
        if (
            [x.kind for x in explicit] != list(map(_kind, source.parameters))
            or (fields.get("symbol"), fields.get("group_segment_fixed_size"))
            != (f"{listing.name}.kd", str(self.shared_bytes))
            or not all(re.fullmatch(r"[0-9]{1,10}", size) and int(size) >= end for size in sizes)
        ):
            cause = "metadata with other kinds of argument, another symbol or other sizes than the kernel's"
            raise Unsupported(f"{cause} is not modelled", line=listing.line)
        start = max((x.offset + x.size for x in explicit), default=0)
        start += -start % 8
        hidden, rest = arguments[len(explicit) :][: len(_HIDDEN)], arguments[len(explicit) + len(_HIDDEN) :]
        if any(x.offset < start + 72 for x in rest) or any(x.offset < start for x in hidden):
            raise Unsupported("hidden arguments that overlap others are not modelled", line=listing.line)
        return start if [x._replace(offset=x.offset - start) for x in hidden] == _HIDDEN else None
