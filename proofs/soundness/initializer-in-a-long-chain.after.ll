target triple = "amdgcn-amd-amdhsa"
define i32 @f() {
  %p = load ptr, ptr @n0
  %q = getelementptr i8, ptr %p, i64 8
  %v = load i32, ptr %q
  ret i32 %v
}
@n0 = internal constant {ptr,i32} {ptr @n1, i32 0}
@n1 = internal constant {ptr,i32} {ptr @n2, i32 2}
@n2 = internal constant {ptr,i32} {ptr @n3, i32 0}
@n3 = internal constant {ptr,i32} {ptr @n4, i32 0}
@n4 = internal constant {ptr,i32} {ptr @n5, i32 0}
@n5 = internal constant {ptr,i32} {ptr @n6, i32 0}
@n6 = internal constant {ptr,i32} {ptr @n7, i32 0}
@n7 = internal constant {ptr,i32} {ptr @n8, i32 0}
@n8 = internal constant {ptr,i32} {ptr @n9, i32 0}
@n9 = internal constant {ptr,i32} {ptr @n10, i32 0}
@n10 = internal constant {ptr,i32} {ptr @n11, i32 0}
@n11 = internal constant {ptr,i32} {ptr null, i32 0}

