; CLAIM: A mustprogress function whose loop has no effect may gain willreturn.
; EXPECT: legal
target triple = "amdgcn-amd-amdhsa"

define void @src(i1 %c) mustprogress "target-cpu"="gfx942"  {
e:
  br label %l
  l:
  br i1 %c, label %l, label %x
  x:
  ret void
}
define void @tgt(i1 %c) mustprogress willreturn "target-cpu"="gfx942"  {
e:
  br label %l
  l:
  br i1 %c, label %l, label %x
  x:
  ret void
}
