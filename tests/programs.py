"""Small functions whose verdicts are plain to see."""


def rmw(name, op="add", operand="%v", type="i32", ordering="monotonic"):
    return (
        f"define void @{name}(ptr %p, {type} %v) {{\n"
        f"  %old = atomicrmw {op} ptr %p, {type} {operand} {ordering}\n"
        "  ret void\n"
        "}\n"
    )


LEGAL = rmw("src", "add", "1") + rmw("tgt", "sub", "-1")
ILLEGAL = rmw("src", "add") + rmw("tgt", "sub")
WEAKENED = rmw("src", ordering="seq_cst") + rmw("tgt")
UNSUPPORTED = rmw("src") + rmw("tgt").replace("  ret", '  call void asm sideeffect "nop", ""()\n  ret')

COUNT = """\
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @count(ptr addrspace(1) %total) {
  %before = atomicrmw fadd ptr addrspace(1) %total, float 1.0 monotonic
  ret void
}
"""
OPTIMIZER = ("--passes", "amdgpu-atomic-optimizer", "--mcpu", "gfx1201")
