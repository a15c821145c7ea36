; CLAIM: A packed struct argument is another type, with its fields elsewhere.
; ARGS: call-argument-becomes-packed.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define void @f(i32 %x) {
  %s = insertvalue {i8,i32} zeroinitializer, i32 %x, 1
  call void @g({i8,i32} %s)
  ret void
}
declare void @g({i8,i32})
