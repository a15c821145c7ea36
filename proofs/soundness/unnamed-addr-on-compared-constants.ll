; CLAIM: Equal unnamed_addr constants may be merged.
; ARGS: unnamed-addr-on-compared-constants.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define i32 @f(ptr %p, ptr %q, i32 %a) {
%c = icmp eq ptr @A, @B
%v = zext i1 %c to i32
ret i32 %v
}
@A = internal  constant i32 1
@B = internal  constant i32 1
