; CLAIM: An intrinsic with no align attribute takes its alignment from the layout.
; ARGS: layout-raises-default-alignment-of-vp-load.after.ll
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"
target datalayout = "e-v128:32"
define <4 x i32> @f(ptr %p, <4 x i1> %m) { %r = call <4 x i32> @llvm.vp.load.v4i32.p0(ptr %p, <4 x i1> %m, i32 4)
ret <4 x i32> %r }
