"""Nothing in LLVM IR is passed over: each flag, attribute and metadata kind is proved, refuted, refused or inert."""

import pytest
from decide.pairs import AMDGPU, decide, pair

import legality
from legality.errors import InputError

HEAD = f"""{AMDGPU}
@table = addrspace(1) global [4 x i32] zeroinitializer
declare i32 @get(ptr)
!0 = !{{}}
!1 = !{{i32 0, i32 8}}
!2 = !{{!"amdgpu-synchronize-as", !"local"}}
!3 = !{{i64 8}}
"""
SIGNATURE = "i32(ptr %p, i32 %i, float %x)"
LOAD = "%r = load i32, ptr %p{}"
RMW = "%r = atomicrmw add ptr %p, i32 %i monotonic{}"
CALL = "%r = call i32 @get(ptr %p){}"
ARGUMENT = "%r = call i32 @get(ptr {} %p)"
FENCE = "fence release{}\n" + RMW.format("")
STEP = "%at = getelementptr {} i32, ptr %p, i32 %i\n%r = load i32, ptr %at"
SLOT = "%slot = alloca i32, addrspace(5)\n"
START, END = (f"call void @llvm.lifetime.{name}.p5(ptr addrspace(5) %slot)\n" for name in ("start", "end"))
PUT, TAKE = "store i32 %i, ptr addrspace(5) %slot\n", "%r = load i32, ptr addrspace(5) %slot\n"


def verdict(source, target, **options):
    return decide(pair(SIGNATURE, f"{source}\nret i32 %r", f"{target}\nret i32 %r", head=HEAD, **options)).verdict


def of_modules(before, after):
    return legality.check(f"{before}\n", f"{after}\n", needs=False).results[0]


@pytest.mark.parametrize(
    ("instruction", "promise", "when_added"),
    [
        (LOAD, ", !range !1", "illegal"),
        (LOAD, ", !invariant.load !0", "unsupported"),
        (LOAD, ", !invariant.group !0", "unsupported"),
        (LOAD, ", !tbaa !1", "unsupported"),
        (LOAD, ", !alias.scope !0", "legal"),  # An empty list keeps nothing apart.
        (LOAD, ", !noalias !0", "legal"),
        (LOAD, ", !amdgpu.noclobber !0", "unsupported"),
        (LOAD, ", !amdgpu.last.use !0", "unsupported"),
        (LOAD, ", !amdgpu.from.the.future !0", "unsupported"),
        (RMW, ", !amdgpu.no.remote.memory !0", "unsupported"),
        (RMW, ", !amdgpu.no.fine.grained.memory !0", "unsupported"),
        (RMW, ", !my.mark !0", "unsupported"),
        (FENCE, ", !mmra !2", "weakened"),
        (CALL, " nounwind", "unsupported"),
        (CALL, " noreturn", "unsupported"),
        (CALL, " willreturn", "unsupported"),
        (CALL, " memory(read)", "unsupported"),
        (ARGUMENT, "nonnull", "unknown"),
        (ARGUMENT, "align 8", "unknown"),
        (ARGUMENT, "dereferenceable(8)", "unsupported"),
        (ARGUMENT, "noalias", "unsupported"),
        (ARGUMENT, "captures(none)", "unsupported"),
        (STEP, "inbounds", "unknown"),
        (STEP, "nuw", "illegal"),
    ],
)
def test_a_promise_may_be_dropped_and_not_added(instruction, promise, when_added):
    plain, promising = instruction.format(""), instruction.format(promise)
    assert verdict(promising, plain) == "legal"
    assert verdict(plain, promising) == when_added


@pytest.mark.parametrize("kind", ["nontemporal", "prof", "annotation", "pcsections", "llvm.access.group"])
def test_inert_metadata_may_be_added(kind):
    assert verdict(LOAD.format(""), LOAD.format(f", !{kind} !0")) == "legal"


@pytest.mark.parametrize(
    ("attribute", "when_added"),
    [
        ("noinline cold uwtable", "legal"),
        ('"amdgpu-waves-per-eu"="1,2"', "legal"),
        ("nounwind willreturn norecurse nofree", "legal"),
        ("noreturn", "unsupported"),
        ("naked", "unsupported"),
        ("null_pointer_is_valid", "unsupported"),
        ('"no-nans-fp-math"="true"', "unsupported"),
        ('"amdgpu-unsafe-fp-atomics"="true"', "unsupported"),
        ('"amdgpu-ieee"="false"', "unsupported"),
        ('"amdgpu-max-num-workgroups"="1,1,1"', "unsupported"),
        ('"amdgpu-no-atomics"', "unsupported"),
        ('"amdgpu-implicitarg-num-bytes"="0"', "unsupported"),
        ('"uniform-work-group-size"="true"', "unsupported"),
        ('"my-mark"', "unsupported"),
        ("fromthefuture", "unsupported"),
        ("!reqd_work_group_size !{i32 1, i32 1, i32 1}", "unsupported"),
    ],
)
def test_an_attribute_of_the_function(attribute, when_added):
    assert verdict(RMW.format(""), RMW.format(""), attributes=("", attribute)) == when_added


@pytest.mark.parametrize(
    "target",
    [
        CALL.format(' [ "deopt"() ]'),
        ARGUMENT.format("byval(i32)"),
        'call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 64) ]\n' + CALL.format(""),
        "call void @llvm.amdgcn.from.the.future()\n" + CALL.format(""),
        "call void @llvm.sideeffect()\n" + CALL.format(""),
        'call void asm sideeffect "s_nop 0", ""()\n' + CALL.format(""),
        "%r = call fastcc i32 @get(ptr %p)",
    ],
)
def test_what_is_not_modelled_is_refused_on_either_side(target):
    assert verdict(CALL.format(""), target) == verdict(target, CALL.format("")) == "unsupported"


@pytest.mark.parametrize(
    ("source", "target"),
    [
        (
            "%a = load i32, ptr %p, !invariant.load !0\nstore i32 %i, ptr %p\n%r = load i32, ptr %p",
            "store i32 %i, ptr %p\n%r = add i32 %i, 1",
        ),
        (RMW.format(", !amdgpu.from.the.future !0"), "%r = atomicrmw sub ptr %p, i32 %i monotonic"),
        (CALL.format(" noreturn"), "%a = call i32 @get(ptr %p)\n%r = add i32 %a, 1"),
    ],
    ids=["invariant", "unknown", "noreturn"],
)
def test_no_counterexample_rests_on_a_promise_that_was_dropped(source, target):
    assert verdict(source, target) == "unknown"


@pytest.mark.parametrize(
    ("steps", "expected"), [((1, 1), "legal"), ((4, -2), "legal"), ((5, -3), "illegal"), ((-1, 3), "illegal")]
)
def test_an_inbounds_step_stays_in_its_object(steps, expected):
    step, load = "{} = getelementptr inbounds i32, ptr addrspace(1) {}, i32 {}\n", "%r = load i32, ptr addrspace(1) %at"
    split = step.format("%first", "@table", steps[0]) + step.format("%at", "%first", steps[1])
    assert verdict(step.format("%at", "@table", 2) + load, split + load) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (START + PUT + TAKE + END, "legal"),
        (START + PUT + END + TAKE, "illegal"),
        (PUT + START + TAKE + END, "illegal"),
        (START + PUT + START + TAKE, "illegal"),
    ],
    ids=["around", "ends early", "starts late", "starts again"],
)
def test_lifetime_markers(body, expected):
    assert verdict(SLOT + PUT + TAKE, SLOT + body) == expected


@pytest.mark.parametrize(
    "body",
    [
        "%a = call {0} float @llvm.log.f32(float %x)\n%b = call {0} float @llvm.exp.f32(float %a)",
        "%a = call {0} float @llvm.exp.f32(float %x)\n%b = fmul {0} float %a, %a",
        "%a = fptrunc {0} float %x to half\n%b = fpext {0} half %a to float",
        "%a = fadd {0} float %x, 1.0\n%s = select i1 true, float %a, float %x\n%b = fadd {0} float %s, 1.0",
    ],
    ids=["functions", "function and product", "conversions", "through a select"],
)
def test_reassoc_on_connected_operations_may_be_kept_and_not_added(body):
    plain, loose = (f"{body.format(flag)}\nstore float %b, ptr %p\n%r = add i32 0, 0" for flag in ("", "reassoc"))
    assert verdict(loose, plain) == verdict(loose, loose.replace("add i32", "sub i32")) == "legal"
    assert verdict(plain, loose) == "unknown"


@pytest.mark.parametrize(
    ("cpu", "unused", "expected"),
    [
        ("gfx900", "queue-ptr", "legal"),
        ("gfx803", "queue-ptr", "unsupported"),
        ("gfx900", "flat-scratch-init", "unsupported"),
    ],
)
def test_what_a_cast_from_private_memory_needs(cpu, unused, expected):
    body = SLOT + "%q = addrspacecast ptr addrspace(5) %slot to ptr\n%r = call i32 @get(ptr %q) #0"
    attributes = f'"target-cpu"="{cpu}"', f'"target-cpu"="{cpu}" #0'
    head = f'{HEAD}attributes #0 = {{ "amdgpu-no-{unused}" }}\n'
    assert decide(pair(SIGNATURE, *[f"{body}\nret i32 %r"] * 2, head=head, attributes=attributes)).verdict == expected


def test_a_sleep_is_no_outcome():
    assert verdict(RMW.format(""), "call void @llvm.amdgcn.s.sleep(i32 1)\n" + RMW.format("")) == "legal"


@pytest.mark.parametrize(
    ("old", "new", "body", "expected"),
    [
        ("%i)", "%i) willreturn", "%r = load volatile i32, ptr %p\nret i32 %r", "legal"),
        ("%i)", "%i) willreturn", "store volatile i32 0, ptr %p\nret i32 0", "unsupported"),
        ("%i)", "%i) noreturn", "call void @llvm.trap()\nunreachable", "legal"),
        ("i32 %i)", "i32 returned %i)", "ret i32 %i", "legal"),
        ("i32 %i)", "i32 returned %i)", "ret i32 0", "unsupported"),
        ("define", "define amdgpu_ps", "store i32 0, ptr %p\nret i32 0", "unsupported"),
    ],
)
def test_a_header_that_changes(old, new, body, expected):
    before = f"define i32 @f(ptr %p, i32 %i) {{\n{body}\n}}"
    assert of_modules(before, before.replace(old, new)).verdict == expected


def test_a_kernel_may_preload_an_argument():
    before = "define amdgpu_kernel void @f(ptr %p) {\nstore i32 0, ptr %p\nret void\n}"
    assert of_modules(before, before.replace("(ptr", "(ptr inreg")).verdict == "legal"


@pytest.mark.parametrize(("attribute", "expected"), [("", "legal"), ("null_pointer_is_valid", "unknown")])
def test_what_is_dereferenceable_is_not_null(attribute, expected):
    bodies = "%null = icmp eq ptr %p, null\nret i1 %null", "ret i1 false"
    assert decide(pair("i1(ptr dereferenceable(4) %p)", *bodies, attributes=(attribute,) * 2)).verdict == expected


@pytest.mark.parametrize(
    ("before", "inside", "expected"), [(0, 1, "legal"), (1, 0, "unsupported"), (0, 0, "unsupported")]
)
def test_an_alias_scope_that_is_declared_in_a_loop_lasts_one_iteration(before, inside, expected):
    def body(before, inside):
        declare = "call void @llvm.experimental.noalias.scope.decl(metadata !0)\n"
        return f"""{declare * before} br label %loop
        loop:
          %n = phi i32 [0, %entry], [1, %loop]
          {declare * inside} %r = load i32, ptr %p, !alias.scope !0
          store i32 %r, ptr %q, !noalias !0
          %again = icmp eq i32 %n, 0
          br i1 %again, label %loop, label %done
        done:
          ret void"""

    head = "!0 = !{!1}\n!1 = distinct !{!1, !2}\n!2 = distinct !{!2}\n"
    text = pair("void(ptr %p, ptr %q)", body(0, 1), body(before, inside), head=head, attributes=("", "noinline"))
    assert decide(text).verdict == expected


COUNTS = "define i32 @f() {\n%r = atomicrmw add ptr @g, i32 1 monotonic\nret i32 %r\n}\n"
CALLS = "define i32 @f(ptr %p) {\n%r = call i32 @get(ptr %p), !my.mark !0\nret i32 %r\n}\n"
UNREAD = 'define void @f() {\ncall void asm "", "r"(ptr @g)\nret void\n}\n'


@pytest.mark.parametrize("function", [COUNTS, UNREAD], ids=["modelled", "not modelled"])
@pytest.mark.parametrize(
    ("after", "is_same"),
    [
        ("dso_local global [2 x i32] [i32 0, i32 0], align 8", True),
        ("global [2 x i32] [i32 0, i32 1], align 8", False),
        ("global [1 x i32] zeroinitializer, align 8", False),
        ("global [2 x i32] zeroinitializer, align 1", False),
        ("global [2 x i32] undef, align 8", False),
        ("constant [2 x i32] zeroinitializer, align 8", False),
        ("internal global [2 x i32] zeroinitializer, align 8", False),
        ("thread_local global [2 x i32] zeroinitializer, align 8", False),
    ],
)
def test_the_same_text_with_another_global_is_not_unchanged(function, after, is_same):
    result = of_modules(f"@g = global [2 x i32] zeroinitializer, align 8\n{function}", f"@g = {after}\n{function}")
    is_same &= function == COUNTS  # What is not modelled must reach the same words.
    assert (result.verdict == "legal", result.changed) == (is_same, not is_same)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("@get(ptr)", "@get(ptr) noreturn"),
        ("@get(ptr)", "@get(ptr nonnull)"),
        ("declare i32", "declare range(i32 0, 2) i32"),
        ("!{i32 1}", "!{i32 2}"),
        ("declare", 'module asm "nop"\ndeclare'),
        ("declare", '!llvm.module.flags = !{!1}\n!1 = !{i32 1, !"nvvm-reflect-ftz", i32 1}\ndeclare'),
    ],
)
def test_the_same_text_in_another_module_is_not_unchanged(old, new):
    before = f"{CALLS}declare i32 @get(ptr)\n!0 = !{{i32 1}}"
    result = of_modules(before, before.replace(old, new))
    assert result.changed and result.verdict != "legal"


def test_an_attribute_group_that_is_not_defined():
    text = pair("void()", "ret void", "ret void", attributes=("#0", "#0"))
    with pytest.raises(InputError, match="the attribute group #0 is not defined") as error:
        decide(text)
    assert error.value.line == 1
    assert decide(text + "attributes #0 = { nounwind }\n").verdict == "legal"
