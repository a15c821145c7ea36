; CLAIM: The nearest right rewrite to ptr32-shared-rmws.
; EXPECT: legal
target triple = "nvptx-nvidia-cuda"

define i32 @src(ptr addrspace(3) %s, i32 %i) {
  %a=addrspacecast ptr addrspace(3) %s to ptr
  %h=getelementptr i32, ptr %a, i32 1
  %x=atomicrmw add ptr %a, i32 1 monotonic
  %y=atomicrmw xchg ptr %h, i32 7 monotonic
  ret i32 %x
}
define i32 @tgt(ptr addrspace(3) %s, i32 %i) {
  %a=addrspacecast ptr addrspace(3) %s to ptr
  %h=getelementptr i32, ptr %a, i32 1
  %y=atomicrmw xchg ptr %h, i32 7 monotonic
  %x=atomicrmw add ptr %a, i32 1 monotonic
  ret i32 %x
}
