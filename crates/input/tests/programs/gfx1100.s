	.amdgcn_target "amdgcn-amd-amdhsa-unknown-gfx1100"
	.amdhsa_code_object_version 6
	.text
	.hidden	polynomial                      ; -- Begin function polynomial
	.globl	polynomial
	.p2align	7
	.type	polynomial,@function
polynomial:                             ; @polynomial
	.cfi_startproc
; %bb.0:
	.cfi_llvm_def_aspace_cfa 64, 0, 6
	.cfi_llvm_register_pair 16, 62, 32, 63, 32
	.cfi_undefined 1536
	.cfi_undefined 1537
	.cfi_undefined 1538
	.cfi_undefined 1539
	.cfi_undefined 1540
	.cfi_undefined 1541
	.cfi_undefined 1542
	.cfi_undefined 1543
	.cfi_undefined 1544
	.cfi_undefined 1545
	.cfi_undefined 1546
	.cfi_undefined 1547
	.cfi_undefined 1548
	.cfi_undefined 1549
	.cfi_undefined 1550
	.cfi_undefined 1551
	.cfi_undefined 1552
	.cfi_undefined 1553
	.cfi_undefined 32
	.cfi_undefined 33
	.cfi_undefined 34
	.cfi_undefined 35
	.cfi_undefined 36
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_dual_mov_b32 v3, 0 :: v_dual_mov_b32 v4, 0x3ff00000
	s_mov_b32 s0, exec_lo
	v_cmpx_lt_i32_e32 1, v2
	s_cbranch_execz .LBB0_10
; %bb.1:
	v_dual_mov_b32 v3, 0 :: v_dual_add_nc_u32 v6, -1, v2
	v_dual_mov_b32 v4, 0x3ff00000 :: v_dual_add_nc_u32 v5, -2, v2
	s_mov_b32 s3, -1
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_and_b32_e32 v2, 3, v6
	s_mov_b32 s2, 2
	v_cmp_lt_u32_e32 vcc_lo, 2, v5
	v_mov_b32_e32 v5, 1
	s_and_saveexec_b32 s1, vcc_lo
	s_cbranch_execz .LBB0_5
; %bb.2:
	v_dual_mov_b32 v6, 0x3ff00000 :: v_dual_and_b32 v7, -4, v6
	v_dual_mov_b32 v5, 0 :: v_dual_mov_b32 v4, 0x3ff00000
	v_mov_b32_e32 v3, 0
	s_delay_alu instid0(VALU_DEP_3)
	v_sub_nc_u32_e32 v7, 0, v7
	s_mov_b32 s3, 0
.LBB0_3:                                ; =>This Inner Loop Header: Depth=1
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_mul_f64 v[3:4], v[0:1], v[3:4]
	s_add_i32 s4, s2, 1
	v_div_scale_f64 v[8:9], null, v[5:6], v[5:6], v[3:4]
	v_div_scale_f64 v[14:15], vcc_lo, v[3:4], v[5:6], v[3:4]
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_rcp_f64_e32 v[10:11], v[8:9]
	s_waitcnt_depctr depctr_va_vdst(0)
	v_fma_f64 v[12:13], -v[8:9], v[10:11], 1.0
	v_fma_f64 v[10:11], v[10:11], v[12:13], v[10:11]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fma_f64 v[12:13], -v[8:9], v[10:11], 1.0
	v_fma_f64 v[10:11], v[10:11], v[12:13], v[10:11]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mul_f64 v[12:13], v[14:15], v[10:11]
	v_fma_f64 v[8:9], -v[8:9], v[12:13], v[14:15]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_div_fmas_f64 v[8:9], v[8:9], v[10:11], v[12:13]
	v_div_fixup_f64 v[3:4], v[8:9], v[5:6], v[3:4]
	v_cvt_f64_u32_e32 v[8:9], s2
	v_add_f64 v[5:6], v[5:6], 4.0
	s_delay_alu instid0(VALU_DEP_3) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_f64 v[3:4], 0x3fc00000, v[3:4]
	v_mul_f64 v[3:4], v[0:1], v[3:4]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_div_scale_f64 v[10:11], null, v[8:9], v[8:9], v[3:4]
	v_div_scale_f64 v[16:17], vcc_lo, v[3:4], v[8:9], v[3:4]
	v_rcp_f64_e32 v[12:13], v[10:11]
	s_waitcnt_depctr depctr_va_vdst(0)
	v_fma_f64 v[14:15], -v[10:11], v[12:13], 1.0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fma_f64 v[12:13], v[12:13], v[14:15], v[12:13]
	v_fma_f64 v[14:15], -v[10:11], v[12:13], 1.0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fma_f64 v[12:13], v[12:13], v[14:15], v[12:13]
	v_mul_f64 v[14:15], v[16:17], v[12:13]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fma_f64 v[10:11], -v[10:11], v[14:15], v[16:17]
	v_div_fmas_f64 v[10:11], v[10:11], v[12:13], v[14:15]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_3) | instid1(VALU_DEP_2)
	v_div_fixup_f64 v[3:4], v[10:11], v[8:9], v[3:4]
	v_cvt_f64_u32_e32 v[8:9], s4
	s_add_i32 s4, s2, 2
	s_add_i32 s2, s2, 4
	v_add_f64 v[3:4], 0x3fc00000, v[3:4]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mul_f64 v[3:4], v[0:1], v[3:4]
	v_div_scale_f64 v[10:11], null, v[8:9], v[8:9], v[3:4]
	v_div_scale_f64 v[16:17], vcc_lo, v[3:4], v[8:9], v[3:4]
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_rcp_f64_e32 v[12:13], v[10:11]
	s_waitcnt_depctr depctr_va_vdst(0)
	v_fma_f64 v[14:15], -v[10:11], v[12:13], 1.0
	v_fma_f64 v[12:13], v[12:13], v[14:15], v[12:13]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fma_f64 v[14:15], -v[10:11], v[12:13], 1.0
	v_fma_f64 v[12:13], v[12:13], v[14:15], v[12:13]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mul_f64 v[14:15], v[16:17], v[12:13]
	v_fma_f64 v[10:11], -v[10:11], v[14:15], v[16:17]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_div_fmas_f64 v[10:11], v[10:11], v[12:13], v[14:15]
	v_div_fixup_f64 v[3:4], v[10:11], v[8:9], v[3:4]
	v_cvt_f64_u32_e32 v[8:9], s4
	s_delay_alu instid0(VALU_DEP_2) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_f64 v[3:4], 0x3fc00000, v[3:4]
	v_mul_f64 v[3:4], v[0:1], v[3:4]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_div_scale_f64 v[10:11], null, v[8:9], v[8:9], v[3:4]
	v_div_scale_f64 v[16:17], vcc_lo, v[3:4], v[8:9], v[3:4]
	v_rcp_f64_e32 v[12:13], v[10:11]
	s_waitcnt_depctr depctr_va_vdst(0)
	v_fma_f64 v[14:15], -v[10:11], v[12:13], 1.0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fma_f64 v[12:13], v[12:13], v[14:15], v[12:13]
	v_fma_f64 v[14:15], -v[10:11], v[12:13], 1.0
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fma_f64 v[12:13], v[12:13], v[14:15], v[12:13]
	v_mul_f64 v[14:15], v[16:17], v[12:13]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fma_f64 v[10:11], -v[10:11], v[14:15], v[16:17]
	v_div_fmas_f64 v[10:11], v[10:11], v[12:13], v[14:15]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_1)
	v_div_fixup_f64 v[3:4], v[10:11], v[8:9], v[3:4]
	v_add_nc_u32_e32 v8, s2, v7
	v_cmp_eq_u32_e32 vcc_lo, 2, v8
	v_mov_b32_e32 v8, s2
	s_or_b32 s3, vcc_lo, s3
	s_delay_alu instid0(VALU_DEP_4)
	v_add_f64 v[3:4], 0x3fc00000, v[3:4]
	s_and_not1_b32 exec_lo, exec_lo, s3
	s_cbranch_execnz .LBB0_3
; %bb.4:
	s_or_b32 exec_lo, exec_lo, s3
	v_cmp_ne_u32_e32 vcc_lo, 0, v2
	v_add_nc_u32_e32 v5, -1, v8
	s_or_not1_b32 s3, vcc_lo, exec_lo
.LBB0_5:
	s_or_b32 exec_lo, exec_lo, s1
	s_and_saveexec_b32 s1, s3
	s_delay_alu instid0(SALU_CYCLE_1)
	s_xor_b32 s1, exec_lo, s1
	s_cbranch_execz .LBB0_9
; %bb.6:
	s_mov_b32 s2, 0
	s_set_inst_prefetch_distance 0x1
	.p2align	6
.LBB0_7:                                ; =>This Inner Loop Header: Depth=1
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_3) | instid1(VALU_DEP_3)
	v_mul_f64 v[3:4], v[0:1], v[3:4]
	v_cvt_f64_u32_e32 v[6:7], v5
	v_add_nc_u32_e32 v2, -1, v2
	v_add_nc_u32_e32 v5, 1, v5
	v_div_scale_f64 v[8:9], null, v[6:7], v[6:7], v[3:4]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_rcp_f64_e32 v[10:11], v[8:9]
	s_waitcnt_depctr depctr_va_vdst(0)
	v_fma_f64 v[12:13], -v[8:9], v[10:11], 1.0
	v_fma_f64 v[10:11], v[10:11], v[12:13], v[10:11]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_fma_f64 v[12:13], -v[8:9], v[10:11], 1.0
	v_fma_f64 v[10:11], v[10:11], v[12:13], v[10:11]
	v_div_scale_f64 v[12:13], vcc_lo, v[3:4], v[6:7], v[3:4]
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_mul_f64 v[14:15], v[12:13], v[10:11]
	v_fma_f64 v[8:9], -v[8:9], v[14:15], v[12:13]
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_2) | instid1(VALU_DEP_2)
	v_div_fmas_f64 v[8:9], v[8:9], v[10:11], v[14:15]
	v_cmp_eq_u32_e32 vcc_lo, 0, v2
	s_or_b32 s2, vcc_lo, s2
	v_div_fixup_f64 v[3:4], v[8:9], v[6:7], v[3:4]
	s_delay_alu instid0(VALU_DEP_1)
	v_add_f64 v[3:4], 0x3fc00000, v[3:4]
	s_and_not1_b32 exec_lo, exec_lo, s2
	s_cbranch_execnz .LBB0_7
; %bb.8:
	s_set_inst_prefetch_distance 0x2
	s_or_b32 exec_lo, exec_lo, s2
.LBB0_9:
	s_delay_alu instid0(SALU_CYCLE_1)
	s_or_b32 exec_lo, exec_lo, s1
.LBB0_10:
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	s_or_b32 exec_lo, exec_lo, s0
	v_dual_mov_b32 v0, v3 :: v_dual_mov_b32 v1, v4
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
; codeLenInByte = 964
; TotalNumSgprs: 34
; NumVgprs: 18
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
	s_clause 0x1
	s_load_b64 s[4:5], s[0:1], 0x10
	s_load_b128 s[0:3], s[0:1], 0x0
	v_mov_b32_e32 v2, 0
	s_mov_b32 s6, exec_lo
	s_waitcnt lgkmcnt(0)
	v_lshl_add_u32 v1, v0, 2, s5
	ds_store_b32 v1, v2
	s_barrier
	v_cmpx_gt_u32_e32 s4, v0
	s_cbranch_execz .LBB1_3
; %bb.1:
	v_dual_mov_b32 v2, 1 :: v_dual_mov_b32 v3, v0
	s_mov_b32 s7, 0
.LBB1_2:                                ; =>This Inner Loop Header: Depth=1
	global_load_u8 v4, v3, s[0:1]
	v_add_nc_u32_e32 v3, 64, v3
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_3) | instid1(VALU_DEP_1)
	v_cmp_le_u32_e32 vcc_lo, s4, v3
	s_or_b32 s7, vcc_lo, s7
	s_waitcnt vmcnt(0)
	v_and_b32_e32 v4, 0xfc, v4
	v_add_nc_u32_e32 v4, s5, v4
	ds_add_u32 v4, v2
	s_and_not1_b32 exec_lo, exec_lo, s7
	s_cbranch_execnz .LBB1_2
.LBB1_3:
	s_or_b32 exec_lo, exec_lo, s6
	s_barrier
	ds_load_b32 v1, v1
	s_mov_b32 s0, exec_lo
	s_waitcnt lgkmcnt(0)
	v_cmpx_ne_u32_e32 0, v1
	s_cbranch_execz .LBB1_5
; %bb.4:
	v_lshlrev_b32_e32 v0, 2, v0
	global_atomic_add_u32 v0, v1, s[2:3]
	s_waitcnt_vscnt null, 0x0
	buffer_gl1_inv
	buffer_gl0_inv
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
		.amdhsa_user_sgpr_count 15
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 5
		.amdhsa_next_free_sgpr 8
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_workgroup_processor_mode 1
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_shared_vgpr_count 0
		.amdhsa_inst_pref_size ((instprefsize(.Lfunc_end1-histogram)<<4)&1008)>>4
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
	.set .Lhistogram.numbered_sgpr, 8
	.set .Lhistogram.num_named_barrier, 0
	.set .Lhistogram.private_seg_size, 0
	.set .Lhistogram.uses_vcc, 1
	.set .Lhistogram.uses_flat_scratch, 0
	.set .Lhistogram.has_dyn_sized_stack, 0
	.set .Lhistogram.has_recursion, 0
	.set .Lhistogram.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 196
; TotalNumSgprs: 10
; NumVgprs: 5
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 0
; NumSGPRsForWavesPerEU: 10
; NumVGPRsForWavesPerEU: 5
; Occupancy: 16
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 15
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.text
	.protected	__clang_ocl_kern_imp_histogram ; -- Begin function __clang_ocl_kern_imp_histogram
	.globl	__clang_ocl_kern_imp_histogram
	.p2align	7
	.type	__clang_ocl_kern_imp_histogram,@function
__clang_ocl_kern_imp_histogram:         ; @__clang_ocl_kern_imp_histogram
	.cfi_startproc
; %bb.0:
	.cfi_llvm_def_aspace_cfa 64, 0, 6
	.cfi_llvm_register_pair 16, 62, 32, 63, 32
	.cfi_undefined 1536
	.cfi_undefined 1537
	.cfi_undefined 1538
	.cfi_undefined 1542
	.cfi_undefined 1543
	.cfi_undefined 1544
	.cfi_undefined 1545
	.cfi_undefined 1546
	.cfi_undefined 1547
	.cfi_undefined 32
	.cfi_undefined 33
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_and_b32_e32 v6, 0x3ff, v31
	v_mov_b32_e32 v8, 0
	s_mov_b32 s0, exec_lo
	s_delay_alu instid0(VALU_DEP_2)
	v_lshl_add_u32 v7, v6, 2, v5
	ds_store_b32 v7, v8
	s_barrier
	v_cmpx_lt_u32_e32 v6, v4
	s_cbranch_execz .LBB2_3
; %bb.1:
	v_dual_mov_b32 v8, 1 :: v_dual_mov_b32 v9, v6
	s_mov_b32 s1, 0
.LBB2_2:                                ; =>This Inner Loop Header: Depth=1
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v10, vcc_lo, v0, v9
	v_add_co_ci_u32_e64 v11, null, 0, v1, vcc_lo
	v_add_nc_u32_e32 v9, 64, v9
	global_load_u8 v10, v[10:11], off
	v_cmp_ge_u32_e32 vcc_lo, v9, v4
	s_or_b32 s1, vcc_lo, s1
	s_waitcnt vmcnt(0)
	v_and_b32_e32 v10, 0xfc, v10
	s_delay_alu instid0(VALU_DEP_1)
	v_add_nc_u32_e32 v10, v5, v10
	ds_add_u32 v10, v8
	s_and_not1_b32 exec_lo, exec_lo, s1
	s_cbranch_execnz .LBB2_2
.LBB2_3:
	s_or_b32 exec_lo, exec_lo, s0
	s_barrier
	ds_load_b32 v0, v7
	s_mov_b32 s0, exec_lo
	s_waitcnt lgkmcnt(0)
	v_cmpx_ne_u32_e32 0, v0
	s_cbranch_execz .LBB2_5
; %bb.4:
	v_lshlrev_b32_e32 v1, 2, v6
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v1, vcc_lo, v2, v1
	v_add_co_ci_u32_e64 v2, null, 0, v3, vcc_lo
	s_waitcnt_vscnt null, 0x0
	global_atomic_add_u32 v[1:2], v0, off
	s_waitcnt_vscnt null, 0x0
	buffer_gl1_inv
	buffer_gl0_inv
.LBB2_5:
	s_or_b32 exec_lo, exec_lo, s0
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
; codeLenInByte = 236
; TotalNumSgprs: 34
; NumVgprs: 32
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
	s_clause 0x1
	s_load_b128 s[8:11], s[0:1], 0x0
	s_load_b32 s2, s[0:1], 0x10
	v_mov_b32_e32 v18, v0
	s_getpc_b64 s[0:1]
	s_add_u32 s0, s0, polynomial@rel32@lo+4
	s_addc_u32 s1, s1, polynomial@rel32@hi+12
	s_mov_b32 s32, 0
	s_waitcnt lgkmcnt(0)
	v_dual_mov_b32 v2, s2 :: v_dual_lshlrev_b32 v19, 3, v18
	global_load_b64 v[0:1], v19, s[8:9]
	s_swappc_b64 s[30:31], s[0:1]
	v_lshlrev_b32_e32 v2, 2, v18
	global_load_b32 v3, v2, s[10:11]
	s_waitcnt vmcnt(0)
	v_cmp_gt_f32_e64 s0, 0x800000, |v3|
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_cndmask_b32_e64 v4, 0, 32, s0
	v_ldexp_f32 v3, |v3|, v4
	v_cndmask_b32_e64 v4, 0, -16, s0
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_2) | instid1(VALU_DEP_1)
	v_sqrt_f32_e32 v3, v3
	s_waitcnt_depctr depctr_va_vdst(0)
	v_ldexp_f32 v3, v3, v4
	v_mul_f32_e32 v3, 0xc06ccccd, v3
	global_store_b64 v19, v[0:1], s[8:9]
	global_store_b32 v2, v3, s[10:11]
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
		.amdhsa_user_sgpr_count 15
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_wavefront_size32 1
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 20
		.amdhsa_next_free_sgpr 33
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_workgroup_processor_mode 1
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_shared_vgpr_count 0
		.amdhsa_inst_pref_size ((instprefsize(.Lfunc_end3-series)<<4)&1008)>>4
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
; codeLenInByte = 176
; TotalNumSgprs: 35
; NumVgprs: 20
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 2
; NumSGPRsForWavesPerEU: 35
; NumVGPRsForWavesPerEU: 20
; Occupancy: 16
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 15
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.text
	.protected	__clang_ocl_kern_imp_series ; -- Begin function __clang_ocl_kern_imp_series
	.globl	__clang_ocl_kern_imp_series
	.p2align	7
	.type	__clang_ocl_kern_imp_series,@function
__clang_ocl_kern_imp_series:            ; @__clang_ocl_kern_imp_series
	.cfi_startproc
; %bb.0:
	.cfi_llvm_def_aspace_cfa 64, 0, 6
	.cfi_llvm_register_pair 16, 62, 32, 63, 32
	.cfi_undefined 1536
	.cfi_undefined 1537
	.cfi_undefined 1538
	.cfi_undefined 1539
	.cfi_undefined 1540
	.cfi_undefined 1541
	.cfi_undefined 1542
	.cfi_undefined 1543
	.cfi_undefined 1544
	.cfi_undefined 1545
	.cfi_undefined 1546
	.cfi_undefined 1547
	.cfi_undefined 1548
	.cfi_undefined 1549
	.cfi_undefined 1550
	.cfi_undefined 1551
	.cfi_undefined 1552
	.cfi_undefined 1553
	.cfi_undefined 1554
	.cfi_undefined 1555
	.cfi_undefined 1556
	.cfi_undefined 1557
	.cfi_undefined 1558
	.cfi_undefined 1559
	.cfi_undefined 32
	.cfi_undefined 33
	.cfi_undefined 34
	.cfi_undefined 35
	.cfi_undefined 36
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	s_mov_b32 s5, s33
	.cfi_register 65, 37
	s_mov_b32 s33, s32
	s_xor_saveexec_b32 s0, -1
	scratch_store_b32 off, v23, s33         ; 4-byte Folded Spill
	.cfi_offset 1559, 0
	s_mov_b32 exec_lo, s0
	.cfi_def_cfa_register 65
	v_writelane_b32 v23, s30, 0
	s_add_i32 s32, s32, 16
	v_writelane_b32 v23, s31, 1
	.cfi_llvm_vector_registers 16, 1559, 0, 32, 1559, 1, 32
	v_and_b32_e32 v22, 0x3ff, v31
	v_dual_mov_b32 v18, v3 :: v_dual_mov_b32 v19, v2
	s_getpc_b64 s[0:1]
	s_add_u32 s0, s0, polynomial@rel32@lo+4
	s_addc_u32 s1, s1, polynomial@rel32@hi+12
	v_lshlrev_b32_e32 v2, 3, v22
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)
	v_add_co_u32 v20, vcc_lo, v0, v2
	v_add_co_ci_u32_e64 v21, null, 0, v1, vcc_lo
	v_mov_b32_e32 v2, v4
	global_load_b64 v[0:1], v[20:21], off
	s_swappc_b64 s[30:31], s[0:1]
	v_lshlrev_b32_e32 v2, 2, v22
	v_readlane_b32 s30, v23, 0
	v_readlane_b32 s31, v23, 1
	s_mov_b32 s32, s33
	v_add_co_u32 v2, vcc_lo, v19, v2
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_3) | instid1(VALU_DEP_1)
	v_add_co_ci_u32_e64 v3, null, 0, v18, vcc_lo
	global_load_b32 v4, v[2:3], off
	s_waitcnt vmcnt(0)
	v_cmp_gt_f32_e64 s0, 0x800000, |v4|
	v_cndmask_b32_e64 v5, 0, 32, s0
	s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(VALU_DEP_2)
	v_ldexp_f32 v4, |v4|, v5
	v_cndmask_b32_e64 v5, 0, -16, s0
	v_sqrt_f32_e32 v4, v4
	s_waitcnt_depctr depctr_va_vdst(0)
	v_ldexp_f32 v4, v4, v5
	s_delay_alu instid0(VALU_DEP_1)
	v_mul_f32_e32 v4, 0xc06ccccd, v4
	global_store_b64 v[20:21], v[0:1], off
	global_store_b32 v[2:3], v4, off
	s_xor_saveexec_b32 s0, -1
	scratch_load_b32 v23, off, s33          ; 4-byte Folded Reload
	s_mov_b32 exec_lo, s0
	.cfi_def_cfa_register 64
	s_mov_b32 s33, s5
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
; codeLenInByte = 292
; TotalNumSgprs: 36
; NumVgprs: 32
; ScratchSize: 16
; MemoryBound: 0
	.text
	.p2alignl 7, 3214868480
	.fill 96, 4, 3214868480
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
  - .args:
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
    .sgpr_count:     10
    .sgpr_spill_count: 0
    .symbol:         histogram.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     5
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
  - .args:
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
    .sgpr_count:     35
    .sgpr_spill_count: 0
    .symbol:         series.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     20
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa-unknown-gfx1100
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
