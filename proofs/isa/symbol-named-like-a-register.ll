; CLAIM: A symbol may be named like a register.
; ARGS: symbol-named-like-a-register.s
; EXPECT: legal

target triple = "amdgcn-amd-amdhsa"
define i32 @f(ptr addrspace(1) %p)  {
%a=load i32,ptr addrspace(1) %p
%v=load i32,ptr addrspace(1) @tab.v0
%r=add i32 %a,%v
ret i32 %r
}
@tab.v0=protected addrspace(1) global i32 3
