; CLAIM: The nearest right rewrite is legal.
; ARGS: assembly-declares-llc-register-in-a-long-list-ok.after.ll
; EXPECT: legal
target triple = "nvptx64-nvidia-cuda"
define i32 @f(i32 %a, i32 %b) "target-cpu"="sm_80"  { %r = call i32 asm "{ .reg .b32 tmp0,tmp1,tmp2,tmp3,tmp4,tmp5,tmp6,tmp7,tmp8,tmp9,tmp10,tmp11,tmp12,tmp13,tmp14,tmp15,tmp16,tmp17,tmp18,tmp19,tmp20,tmp21,tmp22,tmp23,tmp24,tmp25,tmp26,tmp27,tmp28,tmp29,tmp30,tmp31,tmp32,tmp33,tmp34,tmp35,tmp36,tmp37,tmp38,tmp39,tmp40,tmp41,tmp42,tmp43,tmp44,tmp45,tmp46,tmp47,tmp48,tmp49,tmp50,tmp51,tmp52,tmp53,tmp54,tmp55,tmp56,tmp57,tmp58,tmp59,tmp60,tmp61,tmp62,tmp63,tmp64,tmp65,tmp66,tmp67,tmp68,tmp69,tmp70,tmp71,tmp72,tmp73,tmp74,tmp75,tmp76,tmp77,tmp78,tmp79,tmp80,tmp81,tmp82,tmp83,tmp84,tmp85,tmp86,tmp87,tmp88,tmp89, t; mov.b32 t, 1; add.s32 $0, t, $1; }", "=&r,r"(i32 %a)
ret i32 %r }
