; ModuleID = '<stdin>'
source_filename = "<stdin>"
target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define i8 @f(ptr %a, i8 %v) #0 {
  %AlignedAddr = call ptr @llvm.ptrmask.p0.i32(ptr %a, i32 -4)
  %1 = ptrtoint ptr %a to i32
  %PtrLSB = and i32 %1, 3
  %2 = shl i32 %PtrLSB, 3
  %Mask = shl i32 255, %2
  %Inv_Mask = xor i32 %Mask, -1
  %3 = zext i8 %v to i32
  %ValOperand_Shifted = shl i32 %3, %2
  %4 = call i32 @llvm.riscv.masked.atomicrmw.add.i32.p0(ptr %AlignedAddr, i32 %ValOperand_Shifted, i32 %Mask, i32 2)
  %shifted = lshr i32 %4, %2
  %extracted = trunc i32 %shifted to i8
  ret i8 %extracted
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare ptr @llvm.ptrmask.p0.i32(ptr, i32) #1

; Function Attrs: nounwind memory(argmem: readwrite)
declare i32 @llvm.riscv.masked.atomicrmw.add.i32.p0(ptr captures(none), i32, i32, i32 immarg) #2

attributes #0 = { "target-features"="+a" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nounwind memory(argmem: readwrite) }
