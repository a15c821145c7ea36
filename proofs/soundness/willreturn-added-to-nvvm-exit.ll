; CLAIM: A target may not promise that nvvm.exit returns.
; ARGS: willreturn-added-to-nvvm-exit.after.ll
; EXPECT: unsupported
target triple = "nvptx64-nvidia-cuda"
define void @f(ptr %p){ call void @llvm.nvvm.exit()
ret void }
