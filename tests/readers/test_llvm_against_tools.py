"""The reader against LLVM itself."""

import random
import re
import subprocess

import pytest
from tools import CORPUS, needs, needs_corpus

from legality.program import Machine
from legality.readers import read
from legality.readers.llvm.processors import WAVE_SIZES

pytestmark = needs("opt-22", "llc-22")

MACHINES = {
    "amdgpu": Machine(triple="amdgcn-amd-amdhsa", processor="gfx1100"),
    "atomic-expand": Machine(triple="amdgcn-amd-amdhsa", processor="gfx90a"),
    "nvptx": Machine(triple="nvptx64-nvidia-cuda", processor="sm_70"),
}


def opt(text, *args, tool="opt-22"):
    return subprocess.run([tool, "-S", *args], input=text, capture_output=True, text=True, check=True).stdout


@needs_corpus
@pytest.mark.parametrize("path", sorted(CORPUS.glob("*/*.ll")), ids=lambda path: path.name)
def test_printing_a_regression_test_keeps_its_fingerprints(path):
    machine, text = MACHINES.get(path.parent.name, Machine()), path.read_text()
    printed = opt(text, f"-mtriple={machine.triple}", f"-mcpu={machine.processor}")
    after = read(printed, "after.ll").functions
    for name, function in read(text, path.name, machine).functions.items():
        if function.unsupported and not machine.triple:
            continue
        assert function.unsupported is None
        assert function.machine == after[name].machine
        # On reading one of these, opt replaces it with an `atomicrmw`.
        upgraded = any(each.op.startswith("nvvm.atomic.load.") for each in function.instructions())
        assert (function.fingerprint == after[name].fingerprint != "") != upgraded, name


@pytest.mark.parametrize("tool", [pytest.param(tool, marks=needs(tool)) for tool in ("opt-15", "opt-19", "opt-22")])
@pytest.mark.parametrize("passes", ["verify", "debugify", "instnamer"])
def test_printing_keeps_a_fingerprint(tool, passes):
    text = """%unused = type { i8 }
    define float @f(ptr, float %x) #7 {
      %a = atomicrmw fadd ptr %0, float 1.0 monotonic, !mine !{!9}
      %b = call float @llvm.maxnum.f32(float %a, float 0x4000000000000000)
      ret float %b
    }
    define void @unsupported(i32) {
      call void asm "nop", "r"(i32 %0) #7
      ret void
    }
    declare float @llvm.maxnum.f32(float, float)
    attributes #7 = { nounwind readonly argmemonly }
    !9 = !{!9, !"loop"}"""
    before, after = read(text, "a.ll"), read(opt(text, f"-passes={passes}", tool=tool), "b.ll")
    assert [each.fingerprint or None for each in before.functions.values()] == [
        each.fingerprint for each in after.functions.values()
    ]


def test_wave_sizes_are_those_that_the_atomic_optimizer_uses():
    listing = subprocess.run(["llc-22", "-mtriple=amdgcn", "-mcpu=help"], input="", capture_output=True, text=True)
    processors = re.findall(r"^\s+(\S+)\s+- Select the", listing.stdout + listing.stderr, re.MULTILINE)
    assert len(processors) > 50
    cases = [
        (name, features)
        for name in dict.fromkeys(processors)
        for features in ("", *map("+wavefrontsize{}".format, WAVE_SIZES[name]))
    ]
    text = 'target triple = "amdgcn-amd-amdhsa"\n' + "".join(
        f'define void @f{n}(ptr addrspace(1) inreg %p) "target-cpu"="{name}" "target-features"="{features}" {{\n'
        "atomicrmw add ptr addrspace(1) %p, i32 1 monotonic\nret void }\n"
        for n, (name, features) in enumerate(cases)
    )
    for function in read(opt(text, "-passes=amdgpu-atomic-optimizer"), "f.ll").functions.values():
        ballots = [each.type.bits for each in function.instructions() if each.op.startswith("amdgcn.ballot")]
        assert ballots == [function.machine.wave_size], function.machine


def random_type(rng, depth):
    """Its text, and indices that lead into it."""
    if not depth or rng.random() < 0.2:
        return rng.choice(
            ["i1", "i8", "i24", "i64", "i128", "half", "double", "ptr", "ptr addrspace(3)", "<3 x float>", "<2 x i8>"]
        ), []
    fields = [random_type(rng, depth - 1) for _ in range(3)]
    at, listed = rng.randrange(3), ", ".join(text for text, _ in fields)
    return rng.choice([f"[3 x {fields[at][0]}]", f"{{{listed}}}", f"<{{{listed}}}>"]), [at, *fields[at][1]]


@pytest.mark.parametrize(
    "triple", ["", "amdgcn--", "nvptx64--", "nvptx--", "spirv64--", "spirv32--", "r600--", "x86_64--", "riscv32--"]
)
def test_offsets_and_alignments_are_llvms(triple):
    rng, text = random.Random(triple), f'target triple = "{triple}"\n'
    for n in range(60):
        type, path = random_type(rng, 3)
        scalar, indices = random_type(rng, 0)[0], "".join(f", i32 {index}" for index in (2, *path))
        text += f"""define ptr @f{n}(ptr %p) {{
          %q = getelementptr {type}, ptr %p{indices}
          load volatile {scalar}, ptr %p
          ret ptr %q }}\n"""
    if triple in ("x86_64--", "riscv32--"):
        text = re.sub(r" addrspace\(\d+\)", "", text)

    def facts(text):
        for function in read(text, "f.ll").functions.values():
            *geps, load, _ = function.instructions()
            numbers = [operand.elements[0] for gep in geps for operand in gep.operands[1:]]
            yield sum(index * stride for index, stride in zip(numbers[::2], numbers[1::2])), load.access.align

    # It rewrites each address as a number of bytes.
    folded = opt(text, "-passes=instcombine")
    assert folded.count("getelementptr i8,") == 60
    assert list(facts(text)) == list(facts(folded))
