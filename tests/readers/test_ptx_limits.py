"""The tables of targets and of opcodes other than `atom` and `red`, against ptxas."""

import re
import subprocess
from itertools import product

import pytest
from tools import needs

import legality
from legality.readers import ptx
from legality.readers.ptx.opcodes import GAPS, LIMITS, broken_rule, fits
from legality.readers.ptx.targets import LAST_MINORS, NEWEST, TARGETS, spelled
from legality.readers.ptx.types import FLOATS, INTEGERS, PACKED, TYPES

VERSIONS = [(major, minor) for major, last in LAST_MINORS.items() for minor in range(last + 1)]
SMS = sorted(int(name[3:]) for name in TARGETS if name[-1].isdigit())
OTHERS = """shf.l.wrap.b32 r32, r32, r32, r32; mov.b128 r128, {r64, r64}; membar.cta; membar.gl; membar.sys;
    shfl.sync.up.b32 r32, r32, 1, 0, r32; vote.sync.all.pred p, p, r32; vote.sync.ballot.b32 r32, p, r32;
    match.any.sync.b32 r32, r32, r32; redux.sync.add.u32 r32, r32, r32; activemask.b32 r32; bar.warp.sync r32;
    bar.sync 0; bar.cta.sync 0; barrier.sync.aligned 0; barrier.cta.sync.aligned 0; ld.param.b32 r32, [x];
    ld.param::func.b32 r32, [x]; ld.param::entry.b32 r32, [x]; st.param::func.b32 [y], r32;
    st.param::entry.b32 [y], r32; ld.param.v4.b64 {r64, r64_0, r64_1, r64_2}, [x]; ld.global.nc.b32 r32, [r64];
    ld.mmio.relaxed.sys.global.b32 r32, [r64]; st.mmio.relaxed.sys.global.b32 [r64], r32;
    ld.global.cs.nc.b32 r32, [r64]; ld.global.lu.nc.b32 r32, [r64]; ld.global.weak.nc.b32 r32, [r64];
    ldmatrix.sync.aligned.m8n8.x1.shared.b16 {r32}, [r64]; stmatrix.sync.aligned.m8n8.x2.shared.b16 [r64], {r32, r32};
    ldmatrix.sync.aligned.m8n8.x2.shared::cta.b16 {r32, r32_0}, [r64]; nanosleep.u32 r32;
    popc.b64 r32, r64; brev.b32 r32, r32; bfind.u32 r32, r32; bfe.u32 r32, r32, 1, 2; prmt.b32 r32, r32, r32, r32;"""


def registers(type, count=1):
    return ", ".join(f"r{TYPES[type].bits}_{index}" for index in range(count))


def memory_lines():
    spaces = ("", ".global", ".shared", ".shared::cta", ".local", ".const")
    strengths = (".weak", ".volatile", ".relaxed.gpu", ".relaxed.sys", ".relaxed.cluster", ".acquire.cta")
    forms = [(space + strength, type, 1) for space in spaces for strength in strengths for type in ("b32", "b128")]
    forms += product(spaces, ("u16", "f32", "b64", "b128"), (1, 2, 4, 8))
    forms += product([""], ("f16", "bf16", *PACKED), [1])
    for modifiers, type, count in forms:
        shape, value = (f".v{count}.{type}", f"{{{registers(type, count)}}}") if count > 1 else (f".{type}", "")
        yield f"ld{modifiers}{shape} {value or registers(type)}, [r64]"
        yield f"st{modifiers.replace('acquire', 'release')}{shape} [r64], {value or registers(type)}"
    for space in spaces[1:]:
        yield from (f"cvta{space}.u64 r64, r64", f"cvta.to{space}.u64 r64, r64")
    for strength, scope in product(("", ".sc", ".acq_rel", ".acquire", ".release"), ("cta", "cluster", "gpu", "sys")):
        yield f"fence{strength}.{scope}"


def arithmetic_lines():
    counts = dict.fromkeys(("add", "sub", "mul", "min", "max", "min.NaN", "max.NaN", "div.rn", "copysign"), 3)
    counts |= dict.fromkeys(("neg", "abs", "rcp.rn", "sqrt.rn"), 2) | {"fma.rn": 4, "mad.rn": 4}
    for type, flush in product((*FLOATS, *PACKED), ("", ".ftz")):
        yield from (f"{name}{flush}.{type} {registers(type, count)}" for name, count in counts.items())
        yield f"setp.lt{flush}.{type} {'p|q' if 'x2' in type else 'p'}, {registers(type, 2)}"
    numbers = ("u8", "s8", *INTEGERS, *FLOATS)
    for to, source in product((*numbers, "f16x2", "bf16x2"), numbers):
        for modifiers in ("", ".rn", ".rzi", ".ftz", ".rn.ftz", ".rzi.ftz"):
            yield f"cvt{modifiers}.{to}.{source} {registers(to)}, {registers(source, 1 + ('x2' in to))}"


def module(bodies, target, version):
    """The bodies start on line 4."""
    head = f".version {spelled(version)}\n.target {target}\n.address_size 64\n"
    return head + "\n".join(bodies) + "\n"


def function(name, lines):
    declared = "".join(f".reg .b{bits} r{bits}, r{bits}_<8>; " for bits in (8, 16, 32, 64, 128))
    signature = f".visible .func (.param .b32 y) {name}(.param .align 32 .b8 x[32])"
    return f"{signature} {{ .reg .pred p, q; {declared}\n" + ";\n".join(lines) + "; }"


def ptxas(text, folder, arch="sm_120"):
    (folder / "in.ptx").write_text(text)
    command = ["ptxas", f"-arch={arch}", "in.ptx", "-o", "out"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.fixture(scope="module")
def lines():
    """Those that the reader models."""
    tried = [*memory_lines(), *arithmetic_lines(), *(line.strip() for line in OTHERS.split(";")[:-1])]
    text = module([function(f"f{index}", [line]) for index, line in enumerate(tried)], "sm_120", NEWEST)
    return [line for line, read in zip(tried, ptx.read(text, "f.ptx").functions.values()) if not read.unsupported]


def test_each_row_is_tried(lines):
    rows = [row._replace(names=name) for row in (*LIMITS, *GAPS) for name in row.names.split()]
    assert [row for row in rows if not any(fits(row, line.split()[0]) for line in lines)] == []


@needs("ptxas")
def test_each_opcode_on_both_sides_of_each_limit(lines, tmp_path):
    cases = {(SMS[SMS.index(row.sm) - below], NEWEST) for row in LIMITS for below in (0, 1)}
    # ptxas goes on after a target that is too new for the version, so each version is tried apart from any SM limit.
    cases |= {(100, VERSIONS[VERSIONS.index(row.version) - below]) for row in LIMITS for below in (0, 1)}
    # The last line is always refused, which spares ptxas its code generation and shows that it read to the end.
    lines, wrong = [*lines, "st.const.b32 [r64], r32"], []
    for sm, version in sorted(cases):
        errors = ptxas(module([function("f", lines)], f"sm_{sm}", version), tmp_path).stderr
        found = re.findall(r"line (\d+); error\s*: (.*)", errors)
        refused = {int(number) - 5: cause for number, cause in found}
        assert len(lines) - 1 in refused, errors[-300:]
        rules = [broken_rule(line.split()[0], sm, version) for line in lines]
        verdicts = [(sm, version, line, rules[index], refused.get(index)) for index, line in enumerate(lines)]
        wrong += [each for each in verdicts if bool(each[3]) != bool(each[4])]
    assert wrong == []


@needs("ptxas")
def test_each_target_and_version(tmp_path):
    cases = [(name, VERSIONS[VERSIONS.index(least) - below]) for name, least in TARGETS.items() for below in (0, 1)]
    cases += [("sm_20", (major, last + past)) for major, last in LAST_MINORS.items() for past in (0, 1)]
    cases += [("sm_20", (2, 2)), ("sm_70", (5, 1)), ("sm_72", (5, 1)), ("sm_20", (5, 2)), ("compute_90", (7, 7))]
    cases += [("sm_71", NEWEST), ("sm_80a", NEWEST), ("sm_90f", NEWEST)]
    for target, version in cases:
        if version <= NEWEST:
            text = module([".entry f() { ret; }"], target, version)
            # A virtual architecture skips code generation. ptxas knows sm_101 only by its later name.
            arch = "compute_" + (target[3:].replace("101", "110") if re.match(r"sm_(90a|1\d\d)", target) else "90")
            run = ptxas(text, tmp_path, arch)
            invalid = ptx.read(text, "f.ptx").functions["f"].invalid
            assert bool(invalid) == bool(run.returncode), (target, version, invalid, run.stderr)


@pytest.mark.parametrize(
    ("body", "target", "version", "line", "words"),
    [
        ("fence.sc.gpu;", "sm_60", (6, 0), 5, "`fence.sc.gpu` needs sm_70 or later, but `.target` is sm_60; raise"),
        ("fence.cluster;", "sm_60", (7, 8), 5, "needs sm_90 or later"),
        ("{ activemask.b32 r; }", "sm_70", (6, 0), 5, "needs PTX 6.2 or later, but `.version` is 6.0; raise"),
        ("ld.volatile.local.b32 r, [r];", "sm_70", (6, 0), 5, "does not exist: that state space takes only plain"),
        ("", "sm_90", (7, 0), 2, "`.target sm_90` needs PTX 7.8 or later, but `.version` is 7.0; raise"),
        ("", "sm_71", (7, 0), 2, "has no target sm_71"),
        ("", "sm_70", (7, 9), 1, "PTX 7.9 does not exist; use 7.8 or 8.0"),
    ],
)
def test_the_verdict_names_the_line_the_rule_and_the_cure(body, target, version, line, words):
    text = module([".func f() { .reg .b32 r;", body, "ret; }"], target, version)
    (result,) = legality.check("define void @f() { ret void }\n", text, jobs=1).results
    assert (result.verdict, result.line) == ("invalid", line)
    assert words in result.reason


@pytest.mark.parametrize(
    ("target", "version", "is_read"),
    [("sm_130", (9, 4), True), ("sm_70, debug", (7, 0), True), ("sm_13", (2, 3), False), ("sm_70, x", (7, 0), False)],
)
def test_targets_that_are_not_judged(target, version, is_read):
    read = ptx.read(module([".func f() { ret; }"], target, version), "f.ptx").functions["f"]
    assert (read.invalid, read.unsupported is None) == (None, is_read)
