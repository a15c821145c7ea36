target triple = "amdgcn-amd-amdhsa"

define float @f(ptr %p, float %v) #0 "denormal-fp-math"="ieee" {
  %o = atomicrmw fadd ptr %p, float %v monotonic
  %r = fadd float %o, %v
  ret float %r
}

attributes #0 = { "denormal-fp-math"="preserve-sign" }
