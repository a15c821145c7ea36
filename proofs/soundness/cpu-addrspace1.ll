; CLAIM: On x86-64 a cast of an alloca to address space 1 is a no-op: the source returns 0 and the target 5.
; EXPECT: unsupported
target triple = "x86_64-unknown-linux-gnu"

define i32 @src() {
  %a=alloca i32
  store i32 0, ptr %a
  %h=addrspacecast ptr %a to ptr addrspace(1)
  %x=atomicrmw add ptr addrspace(1) %h, i32 1 monotonic
  ret i32 %x
}
define i32 @tgt() {
  %a=alloca i32
  store i32 0, ptr %a
  %h=addrspacecast ptr %a to ptr addrspace(1)
  %x=atomicrmw add ptr addrspace(1) %h, i32 1 monotonic
  ret i32 5
}
