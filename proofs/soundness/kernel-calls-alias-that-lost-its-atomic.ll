; CLAIM: A kernel that calls an alias is changed if the alias names another function.
; ARGS: kernel-calls-alias-that-lost-its-atomic.after.ll
; EXPECT: unsupported
target triple = "amdgcn-amd-amdhsa"
define void @a(ptr %q) {
  %o = atomicrmw add ptr %q, i32 1 seq_cst
  ret void
  }
define void @b(ptr %q) {
  store i32 7, ptr %q
  ret void
  }
@p = internal alias void (ptr), ptr @a
define amdgpu_kernel void @f(ptr %q) {
  call void @p(ptr %q)
  ret void
  }
