target triple = "amdgcn-amd-amdhsa"
define i32 @f(ptr %p, ptr %q, i32 %a) {
%c = icmp eq ptr @A, @B
%v = zext i1 %c to i32
ret i32 %v
}
@A = internal unnamed_addr constant i32 1
@B = internal unnamed_addr constant i32 1
