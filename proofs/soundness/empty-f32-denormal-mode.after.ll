target triple = "amdgcn-amd-amdhsa"

define float @f(float %x) "denormal-fp-math"="preserve-sign"  {
  %v = fmul float %x, 2.0
  ret float %v
}
