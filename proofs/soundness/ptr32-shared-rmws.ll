; CLAIM: On 32-bit NVPTX with i = 0 and *s = 0 the source returns 0 and the target 7.
; EXPECT: illegal
target triple = "nvptx-nvidia-cuda"

define i32 @src(ptr addrspace(3) %s, i32 %i) {
  %a=addrspacecast ptr addrspace(3) %s to ptr
  %h=getelementptr i32, ptr %a, i32 %i
  %x=atomicrmw add ptr %a, i32 1 monotonic
  %y=atomicrmw xchg ptr %h, i32 7 monotonic
  ret i32 %x
}
define i32 @tgt(ptr addrspace(3) %s, i32 %i) {
  %a=addrspacecast ptr addrspace(3) %s to ptr
  %h=getelementptr i32, ptr %a, i32 %i
  %y=atomicrmw xchg ptr %h, i32 7 monotonic
  %x=atomicrmw add ptr %a, i32 1 monotonic
  ret i32 %x
}
