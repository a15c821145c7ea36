; CLAIM: The !type of a global that an initializer names decides llvm.type.test.
; ARGS: tested-global-behind-a-pointer-loses-its-type-metadata.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
@g = constant i32 1, !type !0
@t = constant ptr @g
define i1 @f(){ %p = load ptr, ptr @t
%a = call i1 @llvm.type.test(ptr %p, metadata !"t")
ret i1 %a }
!0 = !{i64 0, !"t"}
