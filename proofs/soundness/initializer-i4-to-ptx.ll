; CLAIM: The vector of i4 starts with the byte 0x21, and the PTX with the bytes 1 and 2.
; ARGS: initializer-i4-to-ptx.after.ptx
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
@x = addrspace(1) global <8 x i4> <i4 1, i4 2, i4 0, i4 0,i4 0, i4 0, i4 0, i4 0>, align 4
define i32 @f(ptr addrspace(1) %p, i32 %v)  {
  %o = atomicrmw add ptr addrspace(1) @x, i32 %v syncscope("device") monotonic
  ret i32 %o
}

