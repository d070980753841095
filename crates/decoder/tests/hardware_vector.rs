//! What vector instructions do in the hardware, by AMD's manuals.

mod hardware;

use hardware::{assemble, check_effects, check_meanings, check_summaries, parse_target};

#[test]
fn accumulators_are_read() {
    check_effects(
        "
        gfx1201 | v_pk_fmac_f16 v5, v1, v2 | v5 v1 v2 exec_lo mode -> v5
        gfx942 | v_pk_fmac_f16 v5, v1, v2 | v5 v1 v2 exec mode -> v5
        gfx803 | v_cvt_pkaccum_u8_f32 v5, v1, v2 | v5 v1 v2 exec mode -> v5
        gfx600 | v_cvt_pkaccum_u8_f32 v5, v1, v2 | v5 v1 v2 exec mode -> v5",
    );
}

#[test]
fn a_destination_that_partly_survives_is_read() {
    check_effects(
        "
        gfx803 | v_fma_f16 v5, v1, v2, v3 | v1 v2 v3 exec mode -> v5
        gfx900 | v_fma_f16 v5, v1, v2, v3 | v5 v1 v2 v3 exec mode -> v5
        gfx900 | v_fma_legacy_f16 v5, v1, v2, v3 | v1 v2 v3 exec mode -> v5
        gfx900 | v_add_u16 v5, v1, v2 | v1 v2 exec -> v5
        gfx1030 | v_add_f16 v5, v1, v2 | v5 v1 v2 exec_lo mode -> v5
        gfx1030 | v_sat_pk_u8_i16 v5, v1 | v1 exec_lo -> v5
        gfx1100 | v_add_f16 v5.h, v1.l, v2.l | v1.l v2.l exec_lo mode -> v5.h
        gfx1100 -real-true16 | v_add_f16 v5, v1, v2 | v5 v1 v2 exec_lo mode -> v5
        gfx900 | v_mad_mixhi_f16 v5, v1, v2, v3 | v5 v1 v2 v3 exec mode -> v5
        gfx1201 | v_fma_mixlo_f16 v5, v1, v2, v3 | v5 v1 v2 v3 exec_lo mode -> v5
        gfx942 | v_cvt_pk_fp8_f32 v5, v1, v2 | v5 v1 v2 exec mode -> v5
        gfx1201 | v_cvt_sr_fp8_f32 v5, v1, v2 byte_sel:1 | v5 v1 v2 exec_lo mode -> v5
        gfx950 | v_cvt_scalef32_pk_fp4_f32 v5, v1, v2, v3 | v5 v1 v2 v3 exec mode -> v5
        gfx950 | v_ashr_pk_i8_i32 v5, v1, v2, v3 | v5 v1 v2 v3 exec -> v5
        gfx1100 | v_wmma_bf16_16x16x16_bf16 v[0:7], v[8:15], v[16:23], v[24:31] | v[0:7] v[8:15] v[16:23] v[24:31] -> v[0:7]
        gfx1170 | v_wmma_bf16_16x16x16_bf16 v[0:3], v[8:11], v[16:19], v[24:27] | v[8:11] v[16:19] v[24:27] -> v[0:3]
        gfx900 | v_mov_b32_sdwa v5, v1 dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE | v5 v1 exec -> v5
        gfx900 | v_mov_b32_sdwa v5, v1 dst_sel:DWORD dst_unused:UNUSED_PRESERVE | v1 exec -> v5
        gfx1030 | v_add_f16_sdwa v5, v1, v2 dst_sel:WORD_1 dst_unused:UNUSED_PAD | v1 v2 exec_lo mode -> v5",
    );
}

#[test]
fn a_destination_is_read_where_an_active_lane_may_go_unwritten() {
    check_effects(
        "
        gfx900 | v_mov_b32_dpp v5, v1 row_shr:1 | v5 v1 exec -> v5
        gfx900 | v_mov_b32_dpp v5, v1 row_shr:1 bound_ctrl:1 | v1 exec -> v5
        gfx900 | v_mov_b32_dpp v5, v1 row_shr:1 row_mask:0x3 bound_ctrl:1 | v5 v1 exec -> v5
        gfx1030 | v_mov_b32_dpp v5, v1 row_shr:1 row_mask:0x3 bound_ctrl:1 | v1 exec_lo -> v5
        gfx1030 | v_mov_b32_dpp v5, v1 row_shr:1 bank_mask:0x7 bound_ctrl:1 | v5 v1 exec_lo -> v5
        gfx1030 | v_mov_b32_dpp v5, v1 row_shr:1 fi:1 | v5 v1 exec_lo -> v5
        gfx1030 | v_mov_b32_dpp v5, v1 row_mirror fi:1 | v1 exec_lo -> v5
        gfx1030 | v_mov_b32_dpp v5, v1 dpp8:[1,0,3,2,5,4,7,6] | v1 exec_lo -> v5
        gfx1100 | v_cmp_eq_u32_e64_dpp s4, v1, v2 row_shr:1 | v1 v2 exec_lo -> s4
        gfx1030 | v_permlane16_b32 v5, v1, s2, s3 | v5 v1 s2 s3 exec_lo -> v5
        gfx1030 | v_permlane16_b32 v5, v1, s2, s3 op_sel:[1,0] | v1 s2 s3 exec_lo -> v5
        gfx900 | v_writelane_b32 v5, s1, 3 | v5 s1 -> v5",
    );
}

#[test]
fn implicit_registers_follow_the_hardware() {
    check_effects(
        "
        gfx1030 | v_cmpx_eq_u32 v1, v2 | v1 v2 exec_lo -> exec_lo
        gfx1030 +wavefrontsize64 | v_cmpx_eq_u32 v1, v2 | v1 v2 exec -> exec
        gfx900 | v_readlane_b32 s5, v1, 3 | v1 -> s5
        gfx900 | v_nop | ->
        gfx1201 | v_s_rcp_f32 s5, s1 | s1 mode -> s5
        gfx1030 | v_swaprel_b32 v5, v1 | v5 v1 exec_lo m0 -> v5 v1
        gfx1100 | v_permlane64_b32 v5, v1 | ->
        gfx1100 +wavefrontsize64 | v_permlane64_b32 v5, v1 | v1 exec -> v5
        gfx942 | v_mfma_f64_4x4x4_4b_f64 v[0:1], v[2:3], v[4:5], v[6:7] | v[2:3] v[4:5] v[6:7] -> v[0:1]
        gfx1201 | v_maximum_f32 v5, v1, v2 | v1 v2 exec_lo mode -> v5
        gfx900 | v_cvt_f32_ubyte0 v5, v1 | v1 exec -> v5
        gfx900 | v_cvt_f32_ubyte0_e64 v5, v1 mul:2 | v1 exec mode -> v5
        gfx900 | v_mov_b32 v5, src_lds_direct | m0 exec memory -> v5
        gfx900 | v_interp_p2_f16 v5, v1, attr0.x, v3 | v5 v1 v3 exec m0 mode memory -> v5
        gfx1100 | v_interp_p10_f32 v5, v1, v2, v3 | v1 v2 v3 exec_lo mode -> v5",
    );
}

#[test]
fn clamp_and_omod_mean_what_the_instruction_makes_of_them() {
    check_meanings(
        "
        gfx1100 | v_add_f32_e64 v5, v1, v2 clamp | CLMP | if MODE.DX10_CLAMP is set
        gfx1170 | v_add_f32_e64 v5, v1, v2 clamp | CLMP | [0, 1], and NaN becomes 0
        gfx900 | v_add_u32_e64 v5, v1, v2 clamp | CLMP | saturates
        gfx900 | v_cmp_lt_f32_e64 vcc, v1, v2 clamp | CLMP | any NaN raises
        gfx1201 | v_cvt_u32_f32_e64 v5, v1 clamp | CM | enables the inexact exception
        gfx1250 | v_add_max_i32 v5, v1, v2, v3 clamp | CM | ReLU
        gfx1250 | v_pk_max3_i16 v5, v1, v2, v3 clamp | CM | ReLU
        gfx1250 | v_pk_max3_u16 v5, v1, v2, v3 clamp | CM | no effect
        gfx1250 | v_cvt_f32_fp8_e64 v5, v1 clamp | CM | E5M3
        gfx1310 | v_cvt_u32_f32_e64 v5, v1 clamp | CM | enables the inexact exception
        gfx1100 | v_dot4_u32_u8 v5, v1, v2, v3 clamp | CLMP | saturates
        gfx1201 | v_dot4_u32_u8 v5, v1, v2, v3 clamp | CM | ignore the bit
        gfx1310 | v_dot4_u32_u8 v5, v1, v2, v3 clamp | CM | ignore the bit
        gfx942 | v_cvt_f32_bf8_e64 v5, v1 clamp | CLMP | no effect
        gfx1100 | v_dot2_f32_f16 v5, v1, v2, v3 clamp | CLMP | no effect
        gfx1100 | v_add_f32_e64 v5, v1, v2 mul:2 | OMOD | only if MODE.IEEE is clear
        gfx1170 | v_add_f32_e64 v5, v1, v2 mul:2 | OMOD | multiplied by 2 if MODE flushes
        gfx1201 | v_add_f32_e64 v5, v1, v2 mul:2 | OMOD | whatever MODE says
        gfx900 | v_cvt_i32_f32_e64 v5, v1 mul:2 | OMOD | no effect
        gfx1201 | v_cvt_pk_rtz_f16_f32_e64 v5, v1, v2 mul:2 | OMOD | no effect",
    );
}

#[test]
fn each_bit_of_a_list_has_its_own_meaning() {
    check_meanings(
        "
        gfx942 | v_pk_mov_b32 v[4:5], v[0:1], v[2:3] op_sel:[0,1] | OPSEL | SRC1: its high dword becomes the high result
        gfx942 | v_pk_mov_b32 v[4:5], v[0:1], v[2:3] | OPSEL_HI | no effect
        gfx1201 | v_dot2_f32_f16 v5, v1, v2, v3 neg_hi:[0,0,1] | NEG_HI | SRC2: absolute value
        gfx1201 | v_dot2_f32_f16 v5, v1, v2, v3 neg_lo:[0,0,1] | NEG | SRC2: negated
        gfx1100 | v_dot4_i32_iu8 v5, v1, v2, v3 neg_lo:[0,1,0] | NEG | SRC1: signed
        gfx1100 | v_dot4_u32_u8 v5, v1, v2, v3 neg_lo:[0,1,0] | NEG | only for floats
        gfx1100 | v_wmma_i32_16x16x16_iu8 v[0:7], v[8:11], v[12:15], v[0:7] neg_lo:[1,0,0] | NEG | SRC0: signed
        gfx1030 | v_permlane16_b32 v5, v1, s2, s3 op_sel:[1,0] | OPSEL | FI: an inactive lane can be
        gfx900 | v_mad_u32_u16 v5, v1, v2, v3 op_sel:[0,0,1,0] | OPSEL | SRC2: no meaning
        gfx942 | v_cvt_sr_fp8_f32 v5, v1, v2 op_sel:[0,0,0,1] | OPSEL | DST: writes byte 2
        gfx950 | v_cvt_scalef32_f32_fp8 v5, v1, v2 op_sel:[1,0,0] | OPSEL | SRC0: reads byte 1
        gfx950 | v_cvt_scalef32_pk_f32_fp8 v[4:5], v1, v2 op_sel:[1,0,0] | OPSEL | SRC0: the high half
        gfx950 | v_cvt_scalef32_pk_fp8_f16 v5, v1, v2 op_sel:[0,0,1] | OPSEL | DST: writes the high half",
    );
}

#[test]
fn a_scalar_or_a_constant_fills_the_halves_that_the_hardware_gives_it() {
    check_effects(
        "
        gfx942 | v_pk_add_f32 v[4:5], s[2:3], v[0:1] | s[2:3] v[0:1] exec mode -> v[4:5]
        gfx1250 | v_pk_add_f32 v[4:5], s[2:3], v[0:1] | s2 v[0:1] exec_lo mode -> v[4:5]",
    );
    check_meanings(
        "
        gfx1250 | v_pk_add_f32 v[4:5], s[2:3], v[0:1] | SRC0 | only the first is read
        gfx1250 | v_pk_add_bf16 v5, 1.0, v2 | SRC0 | only the high half holds it
        gfx1250 | v_rcp_bf16_e64 v5.l, 1.0 | SRC0 | the low half of the inline constant 1.0 as f32
        gfx1201 | v_dot2_f32_bf16 v5, 1.0, v2, v3 | SRC0 | in both halves
        gfx1100 | v_dot2_bf16_bf16 v5.l, v1, 1.0, v3.l | SRC1 | in both halves",
    );
}

#[test]
fn lane_and_matrix_controls_depend_on_the_instruction() {
    check_meanings(
        "
        gfx1100 | v_cmp_eq_u32_e64_dpp s4, v1, v2 row_shr:1 row_mask:0x1 | ROW_MASK | the others give 0
        gfx1100 | v_dot2acc_f32_f16 v5, 1.0, v2 | SRC0 | in both halves
        gfx950 | v_dot2c_f32_bf16_e64 v5, |v1|, v2 | ABS | the high half is negated
        gfx950 | v_smfmac_f32_16x16x128_fp8_fp8 v[0:3], v[4:7], v[8:15], v20 abid:1 | ABID | ignored
        gfx942 | v_smfmac_i32_16x16x64_i8 v[0:3], v[4:5], v[8:11], v20 abid:3 | ABID | half 1
        gfx942 | v_smfmac_f32_16x16x32_f16 v[0:3], v[4:5], v[8:11], v20 abid:3 | ABID | byte 3
        gfx942 | v_smfmac_f32_16x16x32_f16 v[0:3], v[4:5], v[8:11], v20 cbsz:4 | CBSZ | ABID chooses
        gfx942 | v_mfma_f32_16x16x1_4b_f32 v[0:15], v16, v17, v[0:15] cbsz:2 | CBSZ | each group of 4
        gfx942 | v_mfma_f32_16x16x4_f32 v[0:3], v16, v17, v[0:3] cbsz:2 | CBSZ | undefined",
    );
}

#[test]
fn summaries_give_formats_scales_and_rounding() {
    let table = "
        gfx1100 | v_alignbyte_b32 v0, v1, v2, v3.l | S2[1:0] bytes
        gfx942 | v_cvt_f32_fp8 v0, v1 | bias 8 on gfx942
        gfx1201 | v_cvt_f32_fp8 v0, v1 | OCP E4M3
        gfx950 | v_cvt_scalef32_sr_fp8_bf16 v0, v1, v2, v3 | divided by
        gfx950 | v_cvt_scalef32_f32_fp8 v0, v1, v2 | multiplied by
        gfx1100 | v_cvt_pk_u16_f32 v0, v1, v2 | toward zero and saturating
        gfx1100 | v_min3_f32 v0, v1, v2, v3 | MODE.IEEE
        gfx1250 | v_pk_add_bf16 v0, v1, v2 | whatever MODE says
        gfx1201 | v_div_fmas_f32 v0, v1, v2, v3 | 2^64";
    check_summaries(table);
}

#[test]
fn a_port_between_the_two_kinds_of_fp8_has_a_caveat() {
    let caveats = |text| assemble("gfx942", text).port(parse_target("gfx950")).unwrap().caveats;
    assert!(caveats("v_cvt_f32_fp8 v0, v1").concat().contains("another exponent bias"));
    assert_eq!(caveats("v_cvt_f32_f16 v0, v1"), [""; 0]);
}
