; CLAIM: StructurizeCFG hoists the `getelementptr` out of %other, and %at then gets it on only one of the ways there.
; ARGS: --passes lower-switch,structurizecfg --mcpu gfx1201 --each-pass
; EXPECT: illegal

; CLAIM: That reaches machine code.
; ARGS: --lower amdgcn --mcpu gfx1201
; EXPECT: illegal

target triple = "amdgcn-amd-amdhsa"

define void @count(ptr addrspace(1) %p, i8 %token) {
  switch i8 %token, label %other [ i8 32, label %add
                                   i8 10, label %newline
                                   i8 0, label %done ]

newline:
  %second = getelementptr i8, ptr addrspace(1) %p, i64 4
  br label %add

other:
  %third = getelementptr i8, ptr addrspace(1) %p, i64 8
  br label %add

add:
  %at = phi ptr addrspace(1) [ %third, %other ], [ %second, %newline ], [ %p, %0 ]
  %old = atomicrmw add ptr addrspace(1) %at, i32 1 monotonic
  br label %done

done:
  ret void
}
