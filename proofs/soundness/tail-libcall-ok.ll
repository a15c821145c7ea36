; CLAIM: Without `tail`, an `__atomic_load` call may access an alloca.
; EXPECT: legal
target triple = "x86_64-linux-gnu"
declare void @__atomic_load(i64, ptr, ptr, i32)
define i32 @src(ptr %p, ptr %q, i32 %x)  {
entry:
%v = load atomic i32, ptr %p seq_cst, align 4
ret i32 %v
}
define i32 @tgt(ptr %p, ptr %q, i32 %x)  {
entry:
%a = alloca i32
call void @__atomic_load(i64 4, ptr %p, ptr %a, i32 5)
%v = load i32, ptr %a
ret i32 %v
}
