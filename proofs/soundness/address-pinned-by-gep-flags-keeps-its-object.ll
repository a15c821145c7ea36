; CLAIM: A pointer keeps its object even where `nuw` and `nusw` steps fix its address.
; EXPECT: unknown
declare void @u(ptr,ptr,ptr,ptr)
define i32 @src(ptr %p, ptr %q, i32 %x, i32 %y, i1 %c) {
e:
%a1 = getelementptr nuw i8, ptr %p, i64 -4097
%a2 = getelementptr nusw i8, ptr %p, i64 -4096
%a3 = getelementptr nuw i8, ptr %q, i64 -8193
%a4 = getelementptr nusw i8, ptr %q, i64 -8192
call void @u(ptr noundef %a1, ptr noundef %a2, ptr noundef %a3, ptr noundef %a4)
%s = select i1 %c, ptr %p, ptr %q
store i32 1, ptr %s
ret i32 0
}
define i32 @tgt(ptr %p, ptr %q, i32 %x, i32 %y, i1 %c) {
e:
%a1 = getelementptr nuw i8, ptr %p, i64 -4097
%a2 = getelementptr nusw i8, ptr %p, i64 -4096
%a3 = getelementptr nuw i8, ptr %q, i64 -8193
%a4 = getelementptr nusw i8, ptr %q, i64 -8192
call void @u(ptr noundef %a1, ptr noundef %a2, ptr noundef %a3, ptr noundef %a4)
%o = select i1 %c, i64 0, i64 4096
%s = getelementptr i8, ptr %p, i64 %o
store i32 1, ptr %s
ret i32 0
}
!0 = !{}
