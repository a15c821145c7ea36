; CLAIM: The nearest right neighbour of initializer-i4-to-ptx.
; ARGS: initializer-i4-to-ptx-ok.after.ptx
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
@x = addrspace(1) global <4 x i8> <i8 1, i8 2, i8 0, i8 0>, align 4
define i32 @f(ptr addrspace(1) %p, i32 %v)  {
  %o = atomicrmw add ptr addrspace(1) @x, i32 %v syncscope("device") monotonic
  ret i32 %o
}

