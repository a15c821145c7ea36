target triple = "nvptx64-nvidia-cuda"
@g=external addrspace(1) global i32,align 16
define i32 @f(ptr %p,i32 %x,i32 %y) {
%i=ptrtoint ptr addrspace(1) @g to i32
%r=and i32 %i,15
ret i32 %r
}
