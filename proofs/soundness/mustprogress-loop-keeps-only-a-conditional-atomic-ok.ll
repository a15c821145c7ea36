; CLAIM: The nearest right rewrite is legal.
; ARGS: mustprogress-loop-keeps-only-a-conditional-atomic-ok.after.ll
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"
define void @f(ptr %p, i1 %c) mustprogress { br label %l
l:
br i1 %c, label %a, label %b
a: store atomic i32 0, ptr %p monotonic, align 4
br label %b
b: br label %l }
