target triple = "nvptx64-nvidia-cuda"
define void @f(ptr %p){ call void @llvm.nvvm.exit() willreturn
ret void }
