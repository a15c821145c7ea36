; https://github.com/llvm/llvm-project/pull/201817
; The fault was in the backend's known-bits analysis. This is the fold that it made, written as IR.
; Each lane reads its neighbour, which may be inactive.

; CLAIM: Masking set.inactive(0xAAAAAAAA, 0x55555555) does not give 0xAAAA in the inactive lanes.
; EXPECT: src_faulty=illegal

; CLAIM: The mask may be applied to each of the two values.
; EXPECT: src_fixed=legal

target triple = "amdgcn-amd-amdhsa"

define i32 @src_faulty() #0 {
  %all = call i32 @llvm.amdgcn.set.inactive.i32(i32 -1431655766, i32 1431655765)
  %low = and i32 %all, 65535
  %next = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %low, i32 353, i32 15, i32 15, i1 false)
  %seen = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %next)
  ret i32 %seen
}

define i32 @tgt_faulty() #0 {
  %low = call i32 @llvm.amdgcn.set.inactive.i32(i32 43690, i32 43690)
  %next = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %low, i32 353, i32 15, i32 15, i1 false)
  %seen = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %next)
  ret i32 %seen
}

define i32 @src_fixed() #0 {
  %all = call i32 @llvm.amdgcn.set.inactive.i32(i32 -1431655766, i32 1431655765)
  %low = and i32 %all, 65535
  %next = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %low, i32 353, i32 15, i32 15, i1 false)
  %seen = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %next)
  ret i32 %seen
}

define i32 @tgt_fixed() #0 {
  %low = call i32 @llvm.amdgcn.set.inactive.i32(i32 43690, i32 21845)
  %next = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %low, i32 353, i32 15, i32 15, i1 false)
  %seen = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %next)
  ret i32 %seen
}

attributes #0 = { "target-cpu"="gfx1201" }
