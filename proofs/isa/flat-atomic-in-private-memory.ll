; CLAIM: A 64-bit flat atomic does not work in private memory.
; ARGS: flat-atomic-in-private-memory.s
; EXPECT: illegal

; CLAIM: The nearest right code.
; ARGS: flat-atomic-in-private-memory-right.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"

define i64 @f(ptr %p, i64 %v)  {
e:
%x = atomicrmw add ptr %p, i64 %v syncscope("agent") monotonic
ret i64 %x
}
