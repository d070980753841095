	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.amdhsa_code_object_version 6
	.text
	.hidden	polynomial                      ; -- Begin function polynomial
	.globl	polynomial
	.p2align	2
	.type	polynomial,@function
polynomial:                             ; @polynomial
; %bb.0:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_cmp_lt_i32_e32 vcc, 1, v2
	v_mov_b64_e32 v[6:7], 1.0
	v_mov_b64_e32 v[4:5], 1.0
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB0_4
; %bb.1:
	s_mov_b32 s4, 0
	v_add_u32_e32 v2, -1, v2
	s_mov_b64 s[2:3], 0
	v_mov_b64_e32 v[4:5], 1.0
	s_mov_b32 s5, 0x3fc00000
.LBB0_2:                                ; =>This Inner Loop Header: Depth=1
	v_mul_f64 v[4:5], v[0:1], v[4:5]
	v_div_scale_f64 v[8:9], s[6:7], v[6:7], v[6:7], v[4:5]
	v_rcp_f64_e32 v[10:11], v[8:9]
	v_div_scale_f64 v[12:13], vcc, v[4:5], v[6:7], v[4:5]
	v_add_u32_e32 v2, -1, v2
	v_fma_f64 v[14:15], -v[8:9], v[10:11], 1.0
	v_fmac_f64_e32 v[10:11], v[10:11], v[14:15]
	v_fma_f64 v[14:15], -v[8:9], v[10:11], 1.0
	v_fmac_f64_e32 v[10:11], v[10:11], v[14:15]
	v_mul_f64 v[14:15], v[12:13], v[10:11]
	v_fma_f64 v[8:9], -v[8:9], v[14:15], v[12:13]
	v_div_fmas_f64 v[8:9], v[8:9], v[10:11], v[14:15]
	v_div_fixup_f64 v[4:5], v[8:9], v[6:7], v[4:5]
	v_cmp_eq_u32_e32 vcc, 0, v2
	v_add_f64 v[4:5], v[4:5], s[4:5]
	s_or_b64 s[2:3], vcc, s[2:3]
	v_add_f64 v[6:7], v[6:7], 1.0
	s_andn2_b64 exec, exec, s[2:3]
	s_cbranch_execnz .LBB0_2
; %bb.3:
	s_or_b64 exec, exec, s[2:3]
.LBB0_4:
	s_or_b64 exec, exec, s[0:1]
	v_mov_b32_e32 v0, v4
	v_mov_b32_e32 v1, v5
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size	polynomial, .Lfunc_end0-polynomial
                                        ; -- End function
	.set polynomial.num_vgpr, 16
	.set polynomial.num_agpr, 0
	.set polynomial.numbered_sgpr, 32
	.set polynomial.num_named_barrier, 0
	.set polynomial.private_seg_size, 0
	.set polynomial.uses_vcc, 1
	.set polynomial.uses_flat_scratch, 0
	.set polynomial.has_dyn_sized_stack, 0
	.set polynomial.has_recursion, 0
	.set polynomial.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 188
; TotalNumSgprs: 38
; NumVgprs: 16
; NumAgprs: 0
; TotalNumVgprs: 16
; ScratchSize: 0
; MemoryBound: 0
	.text
	.protected	histogram               ; -- Begin function histogram
	.globl	histogram
	.p2align	8
	.type	histogram,@function
histogram:                              ; @histogram
; %bb.0:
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
	global_atomic_add v0, v1, s[6:7]
	s_waitcnt vmcnt(0)
	buffer_inv sc1
.LBB1_5:
	s_endpgm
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
.Lfunc_end1:
	.size	histogram, .Lfunc_end1-histogram
                                        ; -- End function
	.set histogram.num_vgpr, 5
	.set histogram.num_agpr, 0
	.set histogram.numbered_sgpr, 10
	.set histogram.num_named_barrier, 0
	.set histogram.private_seg_size, 0
	.set histogram.uses_vcc, 1
	.set histogram.uses_flat_scratch, 0
	.set histogram.has_dyn_sized_stack, 0
	.set histogram.has_recursion, 0
	.set histogram.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 188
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
	.p2align	2
	.type	__clang_ocl_kern_imp_histogram,@function
__clang_ocl_kern_imp_histogram:         ; @__clang_ocl_kern_imp_histogram
; %bb.0:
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
	global_atomic_add v[2:3], v0, off
	s_waitcnt vmcnt(0)
	buffer_inv sc1
.LBB2_5:
	s_or_b64 exec, exec, s[0:1]
	s_setpc_b64 s[30:31]
.Lfunc_end2:
	.size	__clang_ocl_kern_imp_histogram, .Lfunc_end2-__clang_ocl_kern_imp_histogram
                                        ; -- End function
	.set __clang_ocl_kern_imp_histogram.num_vgpr, 32
	.set __clang_ocl_kern_imp_histogram.num_agpr, 0
	.set __clang_ocl_kern_imp_histogram.numbered_sgpr, 32
	.set __clang_ocl_kern_imp_histogram.num_named_barrier, 0
	.set __clang_ocl_kern_imp_histogram.private_seg_size, 0
	.set __clang_ocl_kern_imp_histogram.uses_vcc, 1
	.set __clang_ocl_kern_imp_histogram.uses_flat_scratch, 0
	.set __clang_ocl_kern_imp_histogram.has_dyn_sized_stack, 0
	.set __clang_ocl_kern_imp_histogram.has_recursion, 0
	.set __clang_ocl_kern_imp_histogram.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 204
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
; %bb.0:
	s_load_dwordx4 s[8:11], s[0:1], 0x0
	s_load_dword s2, s[0:1], 0x10
	v_mov_b32_e32 v3, v0
	v_lshlrev_b32_e32 v16, 3, v3
	s_getpc_b64 s[0:1]
	s_add_u32 s0, s0, polynomial@rel32@lo+4
	s_addc_u32 s1, s1, polynomial@rel32@hi+12
	s_waitcnt lgkmcnt(0)
	global_load_dwordx2 v[0:1], v16, s[8:9]
	v_mov_b32_e32 v2, s2
	s_mov_b32 s32, 0
	s_swappc_b64 s[30:31], s[0:1]
	v_lshlrev_b32_e32 v2, 2, v3
	global_load_dword v3, v2, s[10:11]
	s_mov_b32 s0, 0x800000
	global_store_dwordx2 v16, v[0:1], s[8:9]
	s_waitcnt vmcnt(1)
	v_cmp_lt_f32_e64 s[0:1], |v3|, s0
	s_nop 1
	v_cndmask_b32_e64 v4, 0, 32, s[0:1]
	v_ldexp_f32 v3, |v3|, v4
	v_sqrt_f32_e32 v3, v3
	v_cndmask_b32_e64 v0, 0, -16, s[0:1]
	v_ldexp_f32 v0, v3, v0
	v_mul_f32_e32 v0, 0xc06ccccd, v0
	global_store_dword v2, v0, s[10:11]
	s_endpgm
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
		.amdhsa_next_free_vgpr 17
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
.Lfunc_end3:
	.size	series, .Lfunc_end3-series
                                        ; -- End function
	.set series.num_vgpr, max(17, polynomial.num_vgpr)
	.set series.num_agpr, max(0, polynomial.num_agpr)
	.set series.numbered_sgpr, max(33, polynomial.numbered_sgpr)
	.set series.num_named_barrier, max(0, polynomial.num_named_barrier)
	.set series.private_seg_size, 0+max(polynomial.private_seg_size)
	.set series.uses_vcc, or(1, polynomial.uses_vcc)
	.set series.uses_flat_scratch, or(0, polynomial.uses_flat_scratch)
	.set series.has_dyn_sized_stack, or(0, polynomial.has_dyn_sized_stack)
	.set series.has_recursion, or(0, polynomial.has_recursion)
	.set series.has_indirect_call, or(0, polynomial.has_indirect_call)
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 168
; TotalNumSgprs: 39
; NumVgprs: 17
; NumAgprs: 0
; TotalNumVgprs: 17
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 4
; VGPRBlocks: 2
; NumSGPRsForWavesPerEU: 39
; NumVGPRsForWavesPerEU: 17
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
	.p2align	2
	.type	__clang_ocl_kern_imp_series,@function
__clang_ocl_kern_imp_series:            ; @__clang_ocl_kern_imp_series
; %bb.0:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	s_mov_b32 s8, s33
	s_mov_b32 s33, s32
	s_xor_saveexec_b64 s[0:1], -1
	scratch_store_dword off, v22, s33       ; 4-byte Folded Spill
	s_mov_b64 exec, s[0:1]
	v_mov_b32_e32 v17, v3
	v_and_b32_e32 v3, 0x3ff, v31
	v_lshlrev_b32_e32 v18, 3, v3
	v_mov_b32_e32 v19, 0
	v_lshl_add_u64 v[20:21], v[0:1], 0, v[18:19]
	global_load_dwordx2 v[0:1], v[20:21], off
	s_add_i32 s32, s32, 16
	v_writelane_b32 v22, s30, 0
	v_mov_b32_e32 v16, v2
	s_getpc_b64 s[0:1]
	s_add_u32 s0, s0, polynomial@rel32@lo+4
	s_addc_u32 s1, s1, polynomial@rel32@hi+12
	v_mov_b32_e32 v2, v4
	v_writelane_b32 v22, s31, 1
	s_swappc_b64 s[30:31], s[0:1]
	v_lshlrev_b32_e32 v18, 2, v3
	v_lshl_add_u64 v[2:3], v[16:17], 0, v[18:19]
	global_load_dword v4, v[2:3], off
	s_mov_b32 s0, 0x800000
	global_store_dwordx2 v[20:21], v[0:1], off
	v_readlane_b32 s31, v22, 1
	v_readlane_b32 s30, v22, 0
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
	scratch_load_dword v22, off, s33        ; 4-byte Folded Reload
	s_mov_b64 exec, s[0:1]
	s_mov_b32 s33, s8
	s_waitcnt vmcnt(0)
	s_setpc_b64 s[30:31]
.Lfunc_end4:
	.size	__clang_ocl_kern_imp_series, .Lfunc_end4-__clang_ocl_kern_imp_series
                                        ; -- End function
	.set __clang_ocl_kern_imp_series.num_vgpr, max(32, polynomial.num_vgpr)
	.set __clang_ocl_kern_imp_series.num_agpr, max(0, polynomial.num_agpr)
	.set __clang_ocl_kern_imp_series.numbered_sgpr, max(34, polynomial.numbered_sgpr)
	.set __clang_ocl_kern_imp_series.num_named_barrier, max(0, polynomial.num_named_barrier)
	.set __clang_ocl_kern_imp_series.private_seg_size, 16+max(polynomial.private_seg_size)
	.set __clang_ocl_kern_imp_series.uses_vcc, or(1, polynomial.uses_vcc)
	.set __clang_ocl_kern_imp_series.uses_flat_scratch, or(0, polynomial.uses_flat_scratch)
	.set __clang_ocl_kern_imp_series.has_dyn_sized_stack, or(0, polynomial.has_dyn_sized_stack)
	.set __clang_ocl_kern_imp_series.has_recursion, or(0, polynomial.has_recursion)
	.set __clang_ocl_kern_imp_series.has_indirect_call, or(0, polynomial.has_indirect_call)
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 268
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
    .vgpr_count:     17
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx942
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
