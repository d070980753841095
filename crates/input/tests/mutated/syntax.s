; Syntax that compilers' output does not have, as a start for mutation.
.set n, 4 * (1 + 2) >> 1
m = n % 3 | ~0 & -1 ^ 'a' << 2
top: s_mov_b32 s0, n / m - (end - top)
1: s_cbranch_scc0 1f
   s_branch 1b /* back */
1: v_add_f32 v[n], -|v1|, 0x1.8p1 clamp // sum
.byte 1, -1, 0b11, 017
.short 0xffff
.p2align 3, 0, 16
.long end - ., missing
.quad 1 << 63
.fill 2, 4, 0xbf800000
.space 4, 1
.balignl 16, 0xbf800000
.p2align 5
"a name": s_add_u32 s0, s0, far@rel32@lo+4
.equ k, max(n, 2) == 2 && !m || n <= 1
end: s_endpgm
.amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
.macro twice a
  s_nop \a
.endm
.rept 2
  s_nop 0
.endr
.if 0
.endif
.section .rodata
.ascii "a;b\"c"
.pushsection .text
s_waitcnt vmcnt(0) & lgkmcnt(1)
.popsection
.amdhsa_kernel k
  .amdhsa_wavefront_size32 1
.end_amdhsa_kernel
.text
v_mov_b32 v0, lit(1.5e3)
