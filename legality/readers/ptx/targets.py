"""The `.version` and `.target` lines that exist, and which go together. Where ptxas allows more than the manual, the
tables of this package follow ptxas."""

Version = tuple[int, int]
NEWEST: Version = (9, 0)
"""The tables are complete up to this version. A later one may have targets and forms that they lack."""

LAST_MINORS = {2: 3, 3: 2, 4: 3, 5: 0, 6: 5, 7: 8, 8: 8, 9: 0}
ALIASES = {(5, 1): (6, 0)}
"""The manual has no 5.1, but ptxas takes it, with all that 6.0 has."""
_NEW_TARGETS = {
    (2, 0): "20 21",
    (3, 0): "30",
    (3, 1): "35",
    (4, 0): "32 50",
    (4, 1): "37 52",
    (4, 2): "53",
    (5, 0): "60 61 62",
    (6, 0): "70",
    (6, 1): "72",
    (6, 2): "82",
    (6, 3): "75",
    (7, 0): "80",
    (7, 1): "86",
    (7, 3): "88",
    (7, 4): "87",
    (7, 8): "89 90",
    (8, 0): "90a",
    (8, 6): "100 100a 101 101a",
    (8, 7): "120 120a",
    (8, 8): "100f 101f 103 103a 103f 120f 121 121a 121f",
    (9, 0): "110 110a 110f",
}
TARGETS = {f"sm_{name}": version for version, names in _NEW_TARGETS.items() for name in names.split()}
"""Each with the first version that knows it."""


def spelled(version: Version) -> str:
    return f"{version[0]}.{version[1]}"


def old_target(sm: int, least: int, part: str = "") -> str | None:
    return f"needs sm_{least} or later{part}, but `.target` is sm_{sm}; raise the target" if sm < least else None


def old_version(version: Version, least: Version, part: str = "") -> str | None:
    rule = f"needs PTX {spelled(least)} or later{part}, but `.version` is {spelled(version)}; raise the version"
    return rule if version < least else None


def broken_setting(name: str, processor: str, version: Version) -> str | None:
    """Why ptxas refuses this line of the header, with the cure."""
    major, minor = version
    if version > NEWEST:
        return None
    if name == ".version" and minor > LAST_MINORS[major]:
        return f"PTX {spelled(version)} does not exist; use {major}.{LAST_MINORS[major]} or {major + 1}.0"
    if name == ".target" and processor not in TARGETS:
        return f"PTX {spelled(version)} has no target {processor}; name one that it has"
    if name == ".target" and (rule := old_version(version, TARGETS[processor])):
        return f"`.target {processor}` {rule}"
    if name == ".address_size" and (rule := old_version(version, (2, 3))):
        return f"`.address_size` {rule}"
    return None
