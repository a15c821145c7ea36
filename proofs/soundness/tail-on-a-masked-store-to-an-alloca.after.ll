target triple = "x86_64-unknown-linux-gnu"
define <2 x i32> @f(<2 x i32> %v, <2 x i1> %m) {
  %a = alloca <2 x i32>
  store <2 x i32> zeroinitializer, ptr %a
  tail call void @llvm.masked.store.v2i32.p0(<2 x i32> %v, ptr align 4 %a, <2 x i1> %m)
  %r = load <2 x i32>, ptr %a
  ret <2 x i32> %r
}

