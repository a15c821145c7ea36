; CLAIM: A function is changed if the global behind an alias that it names is.
; ARGS: initializer-behind-an-alias.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define i32 @f() {
  %v = load i32, ptr @a
  ret i32 %v
}
@g = internal constant i32 1
@a = internal alias i32, ptr @g
