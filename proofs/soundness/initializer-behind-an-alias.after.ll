target triple = "amdgcn-amd-amdhsa"
define i32 @f() {
  %v = load i32, ptr @a
  ret i32 %v
}
@g = internal constant i32 2
@a = internal alias i32, ptr @g
