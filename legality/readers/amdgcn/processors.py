"""What differs between the processors whose code is read."""

from typing import NamedTuple

from legality.errors import Unsupported


class Processor(NamedTuple):
    name: str
    generation: int
    family: str
    """The one whose section of AMDGPUUsage's memory model it follows."""

    @property
    def has_flat_scratch(self) -> bool:
        """Else the stack is a buffer, with its resource in s[0:3]."""
        return self.family in ("gfx942", "gfx11", "gfx12")

    @property
    def is_gfx10_1(self) -> bool:
        return self.name.startswith(("gfx101", "gfx10-1"))

    @property
    def packs_ids(self) -> bool:
        return self.family not in ("gfx900", "gfx10")


_FAMILIES = {
    ("gfx900", 9): "gfx900 gfx902 gfx904 gfx906 gfx908 gfx909 gfx90c gfx9-generic",
    ("gfx90a", 9): "gfx90a",
    ("gfx942", 9): "gfx942 gfx950 gfx9-4-generic",
    ("gfx10", 10): """gfx1010 gfx1011 gfx1012 gfx1013 gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036
        gfx10-1-generic gfx10-3-generic""",
    ("gfx11", 11): "gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153 gfx11-generic",
    ("gfx12", 12): "gfx1200 gfx1201 gfx12-generic",
}
PROCESSORS = {
    name: Processor(name, generation, family)
    for (family, generation), names in _FAMILIES.items()
    for name in names.split()
}


def processor(name: str) -> Processor:
    if name not in PROCESSORS:
        raise Unsupported(
            f"the machine code of {name or 'this processor'} is not modelled: compile for gfx900 to gfx1201"
        )
    return PROCESSORS[name]
