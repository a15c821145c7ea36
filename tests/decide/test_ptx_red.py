"""`red` is no read in PTX's memory model, so no fence acquires through it."""

import pytest

import legality

RED, ATOM = "red.relaxed.sys.add.u32 [a], 1;", "atom.relaxed.sys.add.u32 r, [a], 1;"
FENCE, SC = "fence.acq_rel.sys;", "fence.sc.sys;"
RELAXED = "atomicrmw add ptr %p, i32 1 monotonic"


def llvm(body):
    return f"define void @f(ptr %p, i32 %n) {{\nentry:\n{body}\nret void }}"


def ptx(body):
    head = ".version 8.6\n.target sm_90\n.address_size 64\n"
    return f"{head}.func f(.reg .b64 a, .reg .b32 n) {{ .reg .pred p; .reg .b32 r, i;\n{body}\nret; }}"


def decide(source, target, **options):
    return legality.check(source, ptx(target), needs=False, jobs=1, **options).results[0]


@pytest.mark.parametrize(
    ("ordering", "target", "verdict"),
    [
        ("acquire", RED + FENCE, "weakened"),
        ("acquire", RED + "fence.acquire.sys;", "weakened"),
        ("acquire", RED + "membar.sys;", "weakened"),
        ("acq_rel", FENCE + RED + FENCE, "weakened"),
        ("acq_rel", "red.release.sys.add.u32 [a], 1;" + FENCE, "weakened"),
        ("seq_cst", SC + RED + SC, "weakened"),
        ("acquire", ATOM + FENCE, "legal"),
        ("acquire", "atom.relaxed.sys.add.u32 _, [a], 1;" + FENCE, "legal"),
        ("acq_rel", FENCE + ATOM + FENCE, "legal"),
        ("seq_cst", SC + ATOM + FENCE, "legal"),
        ("release", FENCE + RED, "legal"),
        ("release", "red.release.sys.add.u32 [a], 1;", "legal"),
        ("monotonic", RED, "legal"),
        ("monotonic", RED + FENCE, "legal"),
    ],
)
def test_the_ordering_of_an_rmw(ordering, target, verdict):
    result = decide(llvm(f"atomicrmw add ptr %p, i32 1 {ordering}"), target)
    assert result.verdict == verdict
    assert ("`red`" in result.reason) == (verdict == "weakened")


@pytest.mark.parametrize(
    ("source", "target", "verdict"),
    [
        (f"{RELAXED}\nfence acquire", RED + FENCE, "weakened"),
        (f"{RELAXED}\nfence seq_cst", RED + SC, "weakened"),
        (f"{RELAXED}\nstore i32 0, ptr %p\nfence acquire", f"{RED} st.b32 [a], 0; {FENCE}", "weakened"),
        (f"{RELAXED}\nfence acquire", ATOM + FENCE, "legal"),
        (f"{RELAXED}\nfence release", RED + FENCE, "legal"),
        (f"fence acq_rel\n{RELAXED}", FENCE + RED, "legal"),
        ("load atomic i32, ptr %p acquire, align 4", "red.relaxed.sys.or.b32 [a], 0;" + FENCE, "weakened"),
    ],
)
def test_what_else_the_source_acquires_with(source, target, verdict):
    assert decide(llvm(source), target).verdict == verdict


@pytest.mark.parametrize(("rmw", "verdict"), [(RED, "weakened"), (ATOM, "legal")])
def test_the_fence_of_the_next_round(rmw, verdict):
    source = f"""br label %again
    again:
      %i = phi i32 [0, %entry], [%next, %again]
      fence acquire
      {RELAXED}
      %next = add i32 %i, 1
      %more = icmp ne i32 %next, %n
      br i1 %more, label %again, label %done
    done:"""
    target = f"mov.b32 i, 0; again: {FENCE} {rmw} add.u32 i, i, 1; setp.ne.u32 p, i, n; @p bra again;"
    assert decide(llvm(source), target).verdict == verdict


@pytest.mark.parametrize(("rmw", "verdict"), [(RED, "legal"), (ATOM, "weakened")])
def test_a_source_in_ptx(rmw, verdict):
    assert decide(ptx(rmw + FENCE), RED + FENCE).verdict == verdict


def test_the_loss_can_be_waived():
    source = llvm("atomicrmw add ptr %p, i32 1 acquire")
    assert decide(source, RED + FENCE, allow=["ordering"]).verdict == "legal"
