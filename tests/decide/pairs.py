"""Writes a source and its target from their bodies."""

import legality

AMDGPU = 'target triple = "amdgcn-amd-amdhsa"\n'
FIRST_LANE = """
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 0)
  %count = call i32 @llvm.ctpop.i32(i32 %mask)
  %first = icmp eq i32 %rank, 0
"""


def pair(signature, source, target, *, head="", attributes=("", "")):
    returns, _, parameters = signature.partition("(")
    functions = [
        f"define {returns} @{name}({parameters} {extra} {{\nentry:\n{body}\n}}\n"
        for name, body, extra in zip(("src", "tgt"), (source, target), attributes)
    ]
    return head + "\n".join(functions)


def wave(signature, source, target, cpu="gfx1201"):
    return pair(signature, source, target, head=AMDGPU, attributes=(f'"target-cpu"="{cpu}"',) * 2)


def by_first_lane(instruction):
    return f"{FIRST_LANE} br i1 %first, label %one, label %done\none:\n {instruction}\n br label %done\ndone:\n"


ADD = "%old = atomicrmw add ptr addrspace(1) %p, i32 %v monotonic\n ret void"
SCALED = (
    by_first_lane("%all = mul i32 %v, %count\n %old = atomicrmw add ptr addrspace(1) %p, i32 %all monotonic")
    + "ret void"
)


def decide(text, **options):
    return legality.check(text, **{"needs": False, "timeout": 20, **options}).results[0]
