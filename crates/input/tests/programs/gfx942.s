	.amdgcn_target "amdgcn-amd-amdhsa-unknown-gfx942"
	.amdhsa_code_object_version 6
	.text
	.hidden	polynomial                      ; -- Begin function polynomial
	.globl	polynomial
	.p2align	6
	.type	polynomial,@function
polynomial:                             ; @polynomial
	.cfi_startproc
; %bb.0:
	.cfi_llvm_def_aspace_cfa 64, 0, 6
	.cfi_llvm_register_pair 16, 62, 32, 63, 32
	.cfi_undefined 2560
	.cfi_undefined 2561
	.cfi_undefined 2562
	.cfi_undefined 2563
	.cfi_undefined 2564
	.cfi_undefined 2565
	.cfi_undefined 2566
	.cfi_undefined 2567
	.cfi_undefined 2568
	.cfi_undefined 2569
	.cfi_undefined 2570
	.cfi_undefined 2571
	.cfi_undefined 2572
	.cfi_undefined 2573
	.cfi_undefined 2574
	.cfi_undefined 2575
	.cfi_undefined 2576
	.cfi_undefined 2577
	.cfi_undefined 32
	.cfi_undefined 33
	.cfi_undefined 34
	.cfi_undefined 35
	.cfi_undefined 36
	.cfi_undefined 37
	.cfi_undefined 38
	.cfi_undefined 39
	.cfi_undefined 40
	.cfi_undefined 41
	.cfi_undefined 42
	.cfi_undefined 43
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_cmp_lt_i32_e32 vcc, 1, v2
	v_mov_b64_e32 v[4:5], 1.0
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB0_10
; %bb.1:
	v_add_u32_e32 v3, -1, v2
	v_add_u32_e32 v2, -2, v2
	v_and_b32_e32 v6, 3, v3
	s_mov_b32 s8, 2
	v_cmp_lt_u32_e32 vcc, 2, v2
	s_mov_b64 s[4:5], -1
	v_mov_b32_e32 v2, 1
	v_mov_b64_e32 v[4:5], 1.0
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_5
; %bb.2:
	v_and_b32_e32 v2, -4, v3
	v_sub_u32_e32 v7, 0, v2
	s_mov_b64 s[4:5], 0
	v_mov_b64_e32 v[2:3], 1.0
	v_mov_b64_e32 v[4:5], 1.0
	s_mov_b32 s6, 0
	s_mov_b32 s7, 0x3fc00000
.LBB0_3:                                ; =>This Inner Loop Header: Depth=1
	v_mul_f64 v[4:5], v[0:1], v[4:5]
	v_div_scale_f64 v[8:9], s[10:11], v[2:3], v[2:3], v[4:5]
	v_rcp_f64_e32 v[10:11], v[8:9]
	v_div_scale_f64 v[14:15], vcc, v[4:5], v[2:3], v[4:5]
	v_cvt_f64_u32_e32 v[12:13], s8
	s_add_i32 s9, s8, 1
	v_fma_f64 v[16:17], -v[8:9], v[10:11], 1.0
	v_fmac_f64_e32 v[10:11], v[10:11], v[16:17]
	v_fma_f64 v[16:17], -v[8:9], v[10:11], 1.0
	v_fmac_f64_e32 v[10:11], v[10:11], v[16:17]
	v_mul_f64 v[16:17], v[14:15], v[10:11]
	v_fma_f64 v[8:9], -v[8:9], v[16:17], v[14:15]
	v_div_fmas_f64 v[8:9], v[8:9], v[10:11], v[16:17]
	v_div_fixup_f64 v[4:5], v[8:9], v[2:3], v[4:5]
	v_add_f64 v[4:5], v[4:5], s[6:7]
	v_mul_f64 v[4:5], v[0:1], v[4:5]
	v_div_scale_f64 v[8:9], s[10:11], v[12:13], v[12:13], v[4:5]
	v_rcp_f64_e32 v[10:11], v[8:9]
	v_div_scale_f64 v[14:15], vcc, v[4:5], v[12:13], v[4:5]
	v_add_f64 v[2:3], v[2:3], 4.0
	v_fma_f64 v[16:17], -v[8:9], v[10:11], 1.0
	v_fmac_f64_e32 v[10:11], v[10:11], v[16:17]
	v_fma_f64 v[16:17], -v[8:9], v[10:11], 1.0
	v_fmac_f64_e32 v[10:11], v[10:11], v[16:17]
	v_mul_f64 v[16:17], v[14:15], v[10:11]
	v_fma_f64 v[8:9], -v[8:9], v[16:17], v[14:15]
	v_div_fmas_f64 v[8:9], v[8:9], v[10:11], v[16:17]
	v_div_fixup_f64 v[4:5], v[8:9], v[12:13], v[4:5]
	v_add_f64 v[4:5], v[4:5], s[6:7]
	v_mul_f64 v[4:5], v[0:1], v[4:5]
	v_cvt_f64_u32_e32 v[8:9], s9
	v_div_scale_f64 v[10:11], s[10:11], v[8:9], v[8:9], v[4:5]
	v_rcp_f64_e32 v[12:13], v[10:11]
	v_div_scale_f64 v[14:15], vcc, v[4:5], v[8:9], v[4:5]
	s_add_i32 s9, s8, 2
	s_add_i32 s8, s8, 4
	v_fma_f64 v[16:17], -v[10:11], v[12:13], 1.0
	v_fmac_f64_e32 v[12:13], v[12:13], v[16:17]
	v_fma_f64 v[16:17], -v[10:11], v[12:13], 1.0
	v_fmac_f64_e32 v[12:13], v[12:13], v[16:17]
	v_mul_f64 v[16:17], v[14:15], v[12:13]
	v_fma_f64 v[10:11], -v[10:11], v[16:17], v[14:15]
	v_div_fmas_f64 v[10:11], v[10:11], v[12:13], v[16:17]
	v_div_fixup_f64 v[4:5], v[10:11], v[8:9], v[4:5]
	v_add_f64 v[4:5], v[4:5], s[6:7]
	v_mul_f64 v[4:5], v[0:1], v[4:5]
	v_cvt_f64_u32_e32 v[8:9], s9
	v_div_scale_f64 v[10:11], s[10:11], v[8:9], v[8:9], v[4:5]
	v_rcp_f64_e32 v[12:13], v[10:11]
	v_div_scale_f64 v[14:15], vcc, v[4:5], v[8:9], v[4:5]
	v_fma_f64 v[16:17], -v[10:11], v[12:13], 1.0
	v_fmac_f64_e32 v[12:13], v[12:13], v[16:17]
	v_fma_f64 v[16:17], -v[10:11], v[12:13], 1.0
	v_fmac_f64_e32 v[12:13], v[12:13], v[16:17]
	v_mul_f64 v[16:17], v[14:15], v[12:13]
	v_fma_f64 v[10:11], -v[10:11], v[16:17], v[14:15]
	v_div_fmas_f64 v[10:11], v[10:11], v[12:13], v[16:17]
	v_div_fixup_f64 v[4:5], v[10:11], v[8:9], v[4:5]
	v_add_u32_e32 v8, s8, v7
	v_cmp_eq_u32_e32 vcc, 2, v8
	v_add_f64 v[4:5], v[4:5], s[6:7]
	s_or_b64 s[4:5], vcc, s[4:5]
	v_mov_b32_e32 v8, s8
	s_andn2_b64 exec, exec, s[4:5]
	s_cbranch_execnz .LBB0_3
; %bb.4:
	s_or_b64 exec, exec, s[4:5]
	v_cmp_ne_u32_e32 vcc, 0, v6
	v_add_u32_e32 v2, -1, v8
	s_orn2_b64 s[4:5], vcc, exec
.LBB0_5:
	s_or_b64 exec, exec, s[2:3]
	s_and_saveexec_b64 s[2:3], s[4:5]
	s_xor_b64 s[2:3], exec, s[2:3]
	s_cbranch_execz .LBB0_9
; %bb.6:
	s_mov_b64 s[4:5], 0
	s_mov_b32 s6, 0
	s_mov_b32 s7, 0x3fc00000
.LBB0_7:                                ; =>This Inner Loop Header: Depth=1
	v_mul_f64 v[4:5], v[0:1], v[4:5]
	v_cvt_f64_u32_e32 v[8:9], v2
	v_div_scale_f64 v[10:11], s[8:9], v[8:9], v[8:9], v[4:5]
	v_rcp_f64_e32 v[12:13], v[10:11]
	v_div_scale_f64 v[14:15], vcc, v[4:5], v[8:9], v[4:5]
	v_add_u32_e32 v6, -1, v6
	v_add_u32_e32 v2, 1, v2
	v_fma_f64 v[16:17], -v[10:11], v[12:13], 1.0
	v_fmac_f64_e32 v[12:13], v[12:13], v[16:17]
	v_fma_f64 v[16:17], -v[10:11], v[12:13], 1.0
	v_fmac_f64_e32 v[12:13], v[12:13], v[16:17]
	v_mul_f64 v[16:17], v[14:15], v[12:13]
	v_fma_f64 v[10:11], -v[10:11], v[16:17], v[14:15]
	v_div_fmas_f64 v[10:11], v[10:11], v[12:13], v[16:17]
	v_div_fixup_f64 v[4:5], v[10:11], v[8:9], v[4:5]
	v_cmp_eq_u32_e32 vcc, 0, v6
	v_add_f64 v[4:5], v[4:5], s[6:7]
	s_or_b64 s[4:5], vcc, s[4:5]
	s_andn2_b64 exec, exec, s[4:5]
	s_cbranch_execnz .LBB0_7
; %bb.8:
	s_or_b64 exec, exec, s[4:5]
.LBB0_9:
	s_or_b64 exec, exec, s[2:3]
.LBB0_10:
	s_or_b64 exec, exec, s[0:1]
	v_mov_b32_e32 v0, v4
	v_mov_b32_e32 v1, v5
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size	polynomial, .Lfunc_end0-polynomial
	.cfi_endproc
                                        ; -- End function
	.set .Lpolynomial.num_vgpr, 18
	.set .Lpolynomial.num_agpr, 0
	.set .Lpolynomial.numbered_sgpr, 32
	.set .Lpolynomial.num_named_barrier, 0
	.set .Lpolynomial.private_seg_size, 0
	.set .Lpolynomial.uses_vcc, 1
	.set .Lpolynomial.uses_flat_scratch, 0
	.set .Lpolynomial.has_dyn_sized_stack, 0
	.set .Lpolynomial.has_recursion, 0
	.set .Lpolynomial.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 708
; TotalNumSgprs: 38
; NumVgprs: 18
; NumAgprs: 0
; TotalNumVgprs: 18
; ScratchSize: 0
; MemoryBound: 0
	.text
	.protected	histogram               ; -- Begin function histogram
	.globl	histogram
	.p2align	8
	.type	histogram,@function
histogram:                              ; @histogram
	.cfi_startproc
; %bb.0:
	.cfi_escape 0x0f, 0x04, 0x30, 0x36, 0xe9, 0x02 ; CFA is 0 in private_wave aspace
	.cfi_undefined 16
	s_load_dwordx2 s[2:3], s[0:1], 0x10
	s_load_dwordx4 s[4:7], s[0:1], 0x0
	v_mov_b32_e32 v2, 0
	s_waitcnt lgkmcnt(0)
	v_lshl_add_u32 v1, v0, 2, s3
	v_cmp_gt_u32_e32 vcc, s2, v0
	ds_write_b32 v1, v2
	s_barrier
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB1_3
; %bb.1:
	s_mov_b64 s[8:9], 0
	v_mov_b32_e32 v2, 1
	v_mov_b32_e32 v3, v0
.LBB1_2:                                ; =>This Inner Loop Header: Depth=1
	global_load_ubyte v4, v3, s[4:5]
	v_add_u32_e32 v3, 64, v3
	v_cmp_le_u32_e32 vcc, s2, v3
	s_or_b64 s[8:9], vcc, s[8:9]
	s_waitcnt vmcnt(0)
	v_and_b32_e32 v4, 0xfc, v4
	v_add_u32_e32 v4, s3, v4
	ds_add_u32 v4, v2
	s_andn2_b64 exec, exec, s[8:9]
	s_cbranch_execnz .LBB1_2
.LBB1_3:
	s_or_b64 exec, exec, s[0:1]
	s_barrier
	ds_read_b32 v1, v1
	s_waitcnt lgkmcnt(0)
	v_cmp_ne_u32_e32 vcc, 0, v1
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB1_5
; %bb.4:
	v_lshlrev_b32_e32 v0, 2, v0
	buffer_wbl2 sc1
	s_waitcnt vmcnt(0)
	global_atomic_add v0, v1, s[6:7]
	s_waitcnt vmcnt(0)
	buffer_inv sc1
.LBB1_5:
	s_endpgm
.Lfunc_end1:
	.size	histogram, .Lfunc_end1-histogram
	.cfi_endproc
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel histogram
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 24
		.amdhsa_user_sgpr_count 2
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_kernarg_preload_length 0
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 5
		.amdhsa_next_free_sgpr 10
		.amdhsa_accum_offset 8
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_tg_split 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
                                        ; -- End function
	.set .Lhistogram.num_vgpr, 5
	.set .Lhistogram.num_agpr, 0
	.set .Lhistogram.numbered_sgpr, 10
	.set .Lhistogram.num_named_barrier, 0
	.set .Lhistogram.private_seg_size, 0
	.set .Lhistogram.uses_vcc, 1
	.set .Lhistogram.uses_flat_scratch, 0
	.set .Lhistogram.has_dyn_sized_stack, 0
	.set .Lhistogram.has_recursion, 0
	.set .Lhistogram.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 192
; TotalNumSgprs: 16
; NumVgprs: 5
; NumAgprs: 0
; TotalNumVgprs: 5
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 1
; VGPRBlocks: 0
; NumSGPRsForWavesPerEU: 16
; NumVGPRsForWavesPerEU: 5
; AccumOffset: 8
; Occupancy: 8
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 2
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
; COMPUTE_PGM_RSRC3_GFX90A:ACCUM_OFFSET: 1
; COMPUTE_PGM_RSRC3_GFX90A:TG_SPLIT: 0
	.text
	.protected	__clang_ocl_kern_imp_histogram ; -- Begin function __clang_ocl_kern_imp_histogram
	.globl	__clang_ocl_kern_imp_histogram
	.p2align	6
	.type	__clang_ocl_kern_imp_histogram,@function
__clang_ocl_kern_imp_histogram:         ; @__clang_ocl_kern_imp_histogram
	.cfi_startproc
; %bb.0:
	.cfi_llvm_def_aspace_cfa 64, 0, 6
	.cfi_llvm_register_pair 16, 62, 32, 63, 32
	.cfi_undefined 2560
	.cfi_undefined 2562
	.cfi_undefined 2563
	.cfi_undefined 2564
	.cfi_undefined 2565
	.cfi_undefined 2566
	.cfi_undefined 2567
	.cfi_undefined 2568
	.cfi_undefined 2569
	.cfi_undefined 2570
	.cfi_undefined 2571
	.cfi_undefined 2572
	.cfi_undefined 2573
	.cfi_undefined 32
	.cfi_undefined 33
	.cfi_undefined 34
	.cfi_undefined 35
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_and_b32_e32 v8, 0x3ff, v31
	v_lshl_add_u32 v9, v8, 2, v5
	v_mov_b32_e32 v7, 0
	v_cmp_lt_u32_e32 vcc, v8, v4
	ds_write_b32 v9, v7
	s_barrier
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB2_3
; %bb.1:
	s_mov_b64 s[2:3], 0
	v_mov_b32_e32 v10, 1
	v_mov_b32_e32 v6, v8
.LBB2_2:                                ; =>This Inner Loop Header: Depth=1
	v_lshl_add_u64 v[12:13], v[0:1], 0, v[6:7]
	global_load_ubyte v11, v[12:13], off
	v_add_u32_e32 v6, 64, v6
	v_cmp_ge_u32_e32 vcc, v6, v4
	s_or_b64 s[2:3], vcc, s[2:3]
	s_waitcnt vmcnt(0)
	v_and_b32_e32 v11, 0xfc, v11
	v_add_u32_e32 v11, v5, v11
	ds_add_u32 v11, v10
	s_andn2_b64 exec, exec, s[2:3]
	s_cbranch_execnz .LBB2_2
.LBB2_3:
	s_or_b64 exec, exec, s[0:1]
	s_barrier
	ds_read_b32 v0, v9
	s_waitcnt lgkmcnt(0)
	v_cmp_ne_u32_e32 vcc, 0, v0
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB2_5
; %bb.4:
	v_lshlrev_b32_e32 v4, 2, v8
	v_mov_b32_e32 v5, 0
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[4:5]
	buffer_wbl2 sc1
	s_waitcnt vmcnt(0)
	global_atomic_add v[2:3], v0, off
	s_waitcnt vmcnt(0)
	buffer_inv sc1
.LBB2_5:
	s_or_b64 exec, exec, s[0:1]
	s_setpc_b64 s[30:31]
.Lfunc_end2:
	.size	__clang_ocl_kern_imp_histogram, .Lfunc_end2-__clang_ocl_kern_imp_histogram
	.cfi_endproc
                                        ; -- End function
	.set .L__clang_ocl_kern_imp_histogram.num_vgpr, 32
	.set .L__clang_ocl_kern_imp_histogram.num_agpr, 0
	.set .L__clang_ocl_kern_imp_histogram.numbered_sgpr, 32
	.set .L__clang_ocl_kern_imp_histogram.num_named_barrier, 0
	.set .L__clang_ocl_kern_imp_histogram.private_seg_size, 0
	.set .L__clang_ocl_kern_imp_histogram.uses_vcc, 1
	.set .L__clang_ocl_kern_imp_histogram.uses_flat_scratch, 0
	.set .L__clang_ocl_kern_imp_histogram.has_dyn_sized_stack, 0
	.set .L__clang_ocl_kern_imp_histogram.has_recursion, 0
	.set .L__clang_ocl_kern_imp_histogram.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 208
; TotalNumSgprs: 38
; NumVgprs: 32
; NumAgprs: 0
; TotalNumVgprs: 32
; ScratchSize: 0
; MemoryBound: 0
	.text
	.protected	series                  ; -- Begin function series
	.globl	series
	.p2align	8
	.type	series,@function
series:                                 ; @series
	.cfi_startproc
; %bb.0:
	.cfi_escape 0x0f, 0x04, 0x30, 0x36, 0xe9, 0x02 ; CFA is 0 in private_wave aspace
	.cfi_undefined 16
	s_load_dwordx4 s[12:15], s[0:1], 0x0
	s_load_dword s2, s[0:1], 0x10
	v_mov_b32_e32 v18, v0
	v_lshlrev_b32_e32 v19, 3, v18
	s_getpc_b64 s[0:1]
	s_add_u32 s0, s0, polynomial@rel32@lo+4
	s_addc_u32 s1, s1, polynomial@rel32@hi+12
	s_waitcnt lgkmcnt(0)
	global_load_dwordx2 v[0:1], v19, s[12:13]
	v_mov_b32_e32 v2, s2
	s_mov_b32 s32, 0
	s_swappc_b64 s[30:31], s[0:1]
	v_lshlrev_b32_e32 v2, 2, v18
	global_load_dword v3, v2, s[14:15]
	s_mov_b32 s0, 0x800000
	global_store_dwordx2 v19, v[0:1], s[12:13]
	s_waitcnt vmcnt(1)
	v_cmp_lt_f32_e64 s[0:1], |v3|, s0
	s_nop 1
	v_cndmask_b32_e64 v4, 0, 32, s[0:1]
	v_ldexp_f32 v3, |v3|, v4
	v_sqrt_f32_e32 v3, v3
	v_cndmask_b32_e64 v0, 0, -16, s[0:1]
	v_ldexp_f32 v0, v3, v0
	v_mul_f32_e32 v0, 0xc06ccccd, v0
	global_store_dword v2, v0, s[14:15]
	s_endpgm
.Lfunc_end3:
	.size	series, .Lfunc_end3-series
	.cfi_endproc
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel series
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 20
		.amdhsa_user_sgpr_count 2
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_kernarg_preload_length 0
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 20
		.amdhsa_next_free_sgpr 33
		.amdhsa_accum_offset 20
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_tg_split 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
                                        ; -- End function
	.set .Lseries.num_vgpr, max(20, .Lpolynomial.num_vgpr)
	.set .Lseries.num_agpr, max(0, .Lpolynomial.num_agpr)
	.set .Lseries.numbered_sgpr, max(33, .Lpolynomial.numbered_sgpr)
	.set .Lseries.num_named_barrier, max(0, .Lpolynomial.num_named_barrier)
	.set .Lseries.private_seg_size, 0+max(.Lpolynomial.private_seg_size)
	.set .Lseries.uses_vcc, or(1, .Lpolynomial.uses_vcc)
	.set .Lseries.uses_flat_scratch, or(0, .Lpolynomial.uses_flat_scratch)
	.set .Lseries.has_dyn_sized_stack, or(0, .Lpolynomial.has_dyn_sized_stack)
	.set .Lseries.has_recursion, or(0, .Lpolynomial.has_recursion)
	.set .Lseries.has_indirect_call, or(0, .Lpolynomial.has_indirect_call)
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 168
; TotalNumSgprs: 39
; NumVgprs: 20
; NumAgprs: 0
; TotalNumVgprs: 20
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 4
; VGPRBlocks: 2
; NumSGPRsForWavesPerEU: 39
; NumVGPRsForWavesPerEU: 20
; AccumOffset: 20
; Occupancy: 8
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 2
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
; COMPUTE_PGM_RSRC3_GFX90A:ACCUM_OFFSET: 4
; COMPUTE_PGM_RSRC3_GFX90A:TG_SPLIT: 0
	.text
	.protected	__clang_ocl_kern_imp_series ; -- Begin function __clang_ocl_kern_imp_series
	.globl	__clang_ocl_kern_imp_series
	.p2align	6
	.type	__clang_ocl_kern_imp_series,@function
__clang_ocl_kern_imp_series:            ; @__clang_ocl_kern_imp_series
	.cfi_startproc
; %bb.0:
	.cfi_llvm_def_aspace_cfa 64, 0, 6
	.cfi_llvm_register_pair 16, 62, 32, 63, 32
	.cfi_undefined 2560
	.cfi_undefined 2561
	.cfi_undefined 2562
	.cfi_undefined 2563
	.cfi_undefined 2564
	.cfi_undefined 2565
	.cfi_undefined 2566
	.cfi_undefined 2567
	.cfi_undefined 2568
	.cfi_undefined 2569
	.cfi_undefined 2570
	.cfi_undefined 2571
	.cfi_undefined 2572
	.cfi_undefined 2573
	.cfi_undefined 2574
	.cfi_undefined 2575
	.cfi_undefined 2576
	.cfi_undefined 2577
	.cfi_undefined 2578
	.cfi_undefined 2579
	.cfi_undefined 2580
	.cfi_undefined 2581
	.cfi_undefined 2582
	.cfi_undefined 2583
	.cfi_undefined 2584
	.cfi_undefined 2585
	.cfi_undefined 32
	.cfi_undefined 33
	.cfi_undefined 34
	.cfi_undefined 35
	.cfi_undefined 36
	.cfi_undefined 37
	.cfi_undefined 38
	.cfi_undefined 39
	.cfi_undefined 40
	.cfi_undefined 41
	.cfi_undefined 42
	.cfi_undefined 43
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	s_mov_b32 s12, s33
	.cfi_register 65, 44
	s_mov_b32 s33, s32
	s_xor_saveexec_b64 s[0:1], -1
	scratch_store_dword off, v25, s33       ; 4-byte Folded Spill
	.cfi_offset 2585, 0
	s_mov_b64 exec, s[0:1]
	.cfi_def_cfa_register 65
	v_writelane_b32 v25, s30, 0
	s_add_i32 s32, s32, 16
	s_nop 0
	v_writelane_b32 v25, s31, 1
	.cfi_llvm_vector_registers 16, 2585, 0, 32, 2585, 1, 32
	v_and_b32_e32 v24, 0x3ff, v31
	v_lshlrev_b32_e32 v20, 3, v24
	v_mov_b32_e32 v21, 0
	v_lshl_add_u64 v[22:23], v[0:1], 0, v[20:21]
	global_load_dwordx2 v[0:1], v[22:23], off
	v_mov_b32_e32 v18, v2
	s_getpc_b64 s[0:1]
	s_add_u32 s0, s0, polynomial@rel32@lo+4
	s_addc_u32 s1, s1, polynomial@rel32@hi+12
	v_mov_b32_e32 v2, v4
	v_mov_b32_e32 v19, v3
	s_swappc_b64 s[30:31], s[0:1]
	v_lshlrev_b32_e32 v20, 2, v24
	v_lshl_add_u64 v[2:3], v[18:19], 0, v[20:21]
	global_load_dword v4, v[2:3], off
	s_mov_b32 s0, 0x800000
	global_store_dwordx2 v[22:23], v[0:1], off
	v_readlane_b32 s30, v25, 0
	v_readlane_b32 s31, v25, 1
	s_mov_b32 s32, s33
	s_waitcnt vmcnt(1)
	v_cmp_lt_f32_e64 s[0:1], |v4|, s0
	s_nop 1
	v_cndmask_b32_e64 v5, 0, 32, s[0:1]
	v_ldexp_f32 v4, |v4|, v5
	v_sqrt_f32_e32 v4, v4
	v_cndmask_b32_e64 v0, 0, -16, s[0:1]
	v_ldexp_f32 v0, v4, v0
	v_mul_f32_e32 v0, 0xc06ccccd, v0
	global_store_dword v[2:3], v0, off
	s_xor_saveexec_b64 s[0:1], -1
	scratch_load_dword v25, off, s33        ; 4-byte Folded Reload
	s_mov_b64 exec, s[0:1]
	.cfi_def_cfa_register 64
	s_mov_b32 s33, s12
	s_waitcnt vmcnt(0)
	s_setpc_b64 s[30:31]
.Lfunc_end4:
	.size	__clang_ocl_kern_imp_series, .Lfunc_end4-__clang_ocl_kern_imp_series
	.cfi_endproc
                                        ; -- End function
	.set .L__clang_ocl_kern_imp_series.num_vgpr, max(32, .Lpolynomial.num_vgpr)
	.set .L__clang_ocl_kern_imp_series.num_agpr, max(0, .Lpolynomial.num_agpr)
	.set .L__clang_ocl_kern_imp_series.numbered_sgpr, max(34, .Lpolynomial.numbered_sgpr)
	.set .L__clang_ocl_kern_imp_series.num_named_barrier, max(0, .Lpolynomial.num_named_barrier)
	.set .L__clang_ocl_kern_imp_series.private_seg_size, 16+max(.Lpolynomial.private_seg_size)
	.set .L__clang_ocl_kern_imp_series.uses_vcc, or(1, .Lpolynomial.uses_vcc)
	.set .L__clang_ocl_kern_imp_series.uses_flat_scratch, or(0, .Lpolynomial.uses_flat_scratch)
	.set .L__clang_ocl_kern_imp_series.has_dyn_sized_stack, or(0, .Lpolynomial.has_dyn_sized_stack)
	.set .L__clang_ocl_kern_imp_series.has_recursion, or(0, .Lpolynomial.has_recursion)
	.set .L__clang_ocl_kern_imp_series.has_indirect_call, or(0, .Lpolynomial.has_indirect_call)
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 272
; TotalNumSgprs: 40
; NumVgprs: 32
; NumAgprs: 0
; TotalNumVgprs: 32
; ScratchSize: 16
; MemoryBound: 0
	.text
	.p2alignl 6, 3212836864
	.fill 256, 4, 3212836864
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 32
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 34
	.set amdgpu.max_num_named_barrier, 0
	.text
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.amdgpu_metadata
---
amdhsa.kernels:
  - .agpr_count:     0
    .args:
      - .address_space:  global
        .is_const:       true
        .offset:         0
        .size:           8
        .type_name:      'uchar*'
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         8
        .size:           8
        .type_name:      'uint*'
        .value_kind:     global_buffer
      - .offset:         16
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
      - .address_space:  local
        .offset:         20
        .pointee_align:  4
        .size:           4
        .type_name:      'uint*'
        .value_kind:     dynamic_shared_pointer
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 24
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           histogram
    .private_segment_fixed_size: 0
    .sgpr_count:     16
    .sgpr_spill_count: 0
    .symbol:         histogram.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     5
    .vgpr_spill_count: 0
    .wavefront_size: 64
  - .agpr_count:     0
    .args:
      - .address_space:  global
        .offset:         0
        .size:           8
        .type_name:      'double*'
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         8
        .size:           8
        .type_name:      'float*'
        .value_kind:     global_buffer
      - .offset:         16
        .size:           4
        .type_name:      int
        .value_kind:     by_value
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 20
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           series
    .private_segment_fixed_size: 0
    .sgpr_count:     39
    .sgpr_spill_count: 0
    .symbol:         series.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     20
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa-unknown-gfx942
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
