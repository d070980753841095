//! Assembling the operands that pack several parts into one field, as people write them.

use gfxlens_decoder::Target;
use gfxlens_decoder::assemble::{Assembled, Assembler, Mistake};

/// Each text with the bytes that llvm-mc 22 gives it.
#[rustfmt::skip]
const ACCEPTED: &[(&str, &str, &str)] = &[
    ("gfx900", "s_waitcnt 0", "00008cbf"),
    ("gfx900", "s_waitcnt vmcnt(0) & lgkmcnt(0)", "70008cbf"),
    ("gfx900", "s_waitcnt lgkmcnt(1), vmcnt(2*20) expcnt(3)", "38818cbf"),
    ("gfx803", "s_waitcnt vmcnt_sat(99) lgkmcnt_sat(3)", "7f038cbf"),
    ("gfx1100", "s_waitcnt vmcnt(1) vmcnt(2)", "f70b89bf"),
    ("gfx1010", "s_waitcnt_depctr depctr_va_vdst(3) & depctr_sa_sdst(0)", "1e3fa3bf"),
    ("gfx1200", "s_wait_alu 0xfffe", "feff88bf"),
    ("gfx1100", "s_delay_alu instid1(SALU_CYCLE_1) | instskip(NEXT) | instid0(VALU_DEP_2)", "920487bf"),
    ("gfx1100", "s_delay_alu 0x91", "910087bf"),
    ("gfx900", "s_getreg_b32 s0, hwreg(HW_REG_MODE)", "01f880b8"),
    ("gfx900", "s_setreg_b32 hwreg(52, 8, 4), s1", "341a01b9"),
    ("gfx900", "s_setreg_imm32_b32 {size: 3, id: 1}, 7", "011000ba07000000"),
    ("gfx900", "s_getreg_b32 s0, 0x1881", "811880b8"),
    ("gfx1200", "s_getreg_b32 s0, hwreg(HW_REG_MODE, 0, 32)", "01f880b8"),
    ("gfx1030", "s_getreg_b32 s0, hwreg(HW_REG_HW_ID)", "17f800b9"),
    ("gfx900", "s_sendmsg sendmsg(MSG_GS, GS_OP_EMIT, 1)", "220190bf"),
    ("gfx900", "s_sendmsg sendmsg(MSG_GS_DONE, 0)", "030090bf"),
    ("gfx900", "s_sendmsg sendmsg(15, SYSMSG_OP_REG_RD, 3)", "2f0390bf"),
    ("gfx900", "s_sendmsg 3", "030090bf"),
    ("gfx1100", "s_sendmsg sendmsg(2, 1)", "1200b6bf"),
    ("gfx1100", "s_sendmsg_rtn_b32 s0, sendmsg(MSG_RTN_GET_TMA)", "824c80be"),
    ("gfx1200", "s_version (UC_VERSION_GFX12|UC_VERSION_W64_BIT)|UC_VERSION_MDP_BIT", "09a080b0"),
    ("gfx1010", "s_version 4|UC_VERSION_W32_BIT", "044080b0"),
    ("gfx900", "s_set_gpr_idx_on s0, gpr_idx(DST,SRC0)", "000911bf"),
    ("gfx900", "s_set_gpr_idx_mode gpr_idx()", "00009dbf"),
    ("gfx900", "ds_swizzle_b32 v0, v1", "00007ad801000000"),
    ("gfx900", "ds_swizzle_b32 v0, v1 offset:0x8123", "23817ad801000000"),
    ("gfx900", "ds_swizzle_b32 v0, v1 offset:swizzle(QUAD_PERM, 3, 0, 1, 2)", "93807ad801000000"),
    ("gfx900", r#"ds_swizzle_b32 v0, v1 offset:swizzle(BITMASK_PERM, "i1p0i")"#, "15457ad801000000"),
    ("gfx900", "ds_swizzle_b32 v0, v1 offset:swizzle(BROADCAST, 8, 7)", "f8007ad801000000"),
    ("gfx900", "ds_swizzle_b32 v0, v1 offset:swizzle(SWAP, 16)", "1f407ad801000000"),
    ("gfx900", "ds_swizzle_b32 v0, v1 offset:swizzle(REVERSE, 32)", "1f7c7ad801000000"),
    ("gfx900", "ds_swizzle_b32 v0, v1 offset:swizzle(FFT, 5)", "05e07ad801000000"),
    ("gfx900", "ds_swizzle_b32 v0, v1 offset:swizzle(ROTATE, 1, 9)", "20c57ad801000000"),
    ("gfx900", "tbuffer_load_format_x v0, off, s[0:3], s0", "000008e800000000"),
    ("gfx900", "tbuffer_load_format_x v0, off, s[0:3], nfmt:2, dfmt:3, s0", "000018e900000000"),
    ("gfx900", "tbuffer_load_format_x v0, off, s[0:3], nfmt:7, 0 offset:4", "040088eb00000080"),
    ("gfx900", "tbuffer_load_format_x v0, off, s[0:3], s0 format:[BUF_NUM_FORMAT_FLOAT,BUF_DATA_FORMAT_32]", "0000a0eb00000000"),
    ("gfx1010", "tbuffer_load_format_x v0, off, s[0:3], format:22, s0", "0000b0e800000000"),
    ("gfx1100", "tbuffer_load_format_x v0, off, s[0:3], s0 format:[BUF_FMT_8_8_8_8_SINT]", "000078e900000000"),
    ("gfx1100", "tbuffer_load_format_x v0, off, s[0:3], s0 format:[BUF_DATA_FORMAT_32_32,BUF_NUM_FORMAT_UINT]", "000080e900000000"),
    ("gfx900", "exp param31 v1, off, v3, v4 done vm", "fd1b00c401000304"),
    ("gfx900", "exp mrt0 v1, v1, v2, v2 compr", "0f0400c401020000"),
    ("gfx900", "exp mrt0 v1, off, off, v3 compr", "030400c401000000"),
    ("gfx1100", "exp dual_src_blend1 off, off, off, v9 row_en", "682100f800000009"),
    ("gfx900", "v_interp_mov_f32 v0, p20, attr32.w", "018302d4"),
];

/// Texts that llvm-mc 22 refuses, with the place at fault marked, and a part of the advice.
#[rustfmt::skip]
const REFUSED: &[(&str, &str, &str)] = &[
    ("gfx803", "s_waitcnt vmcnt(«16»)", "0 to 15"),
    ("gfx900", "s_waitcnt «vscnt»(0)", "vmcnt, expcnt, lgkmcnt"),
    ("gfx900", "s_waitcnt vmcnt(0) &«»", "a counter"),
    ("gfx900", "s_waitcnt «s0»", "a number"),
    ("gfx1010", "s_waitcnt_depctr «depctr_hold_cnt»(0)", "depctr_va_vdst"),
    ("gfx1100", "s_waitcnt_depctr depctr_va_vcc(0) «depctr_va_vcc»(1)", "twice"),
    ("gfx1100", "s_delay_alu instskip(«SKIP_5»)", "SKIP_4"),
    ("gfx1100", "s_getreg_b32 s0, hwreg(«HW_REG_HW_ID»)", "nearest is HW_REG_HW_ID1"),
    ("gfx900", "s_getreg_b32 s0, hwreg(1, 0, «33»)", "1 to 32"),
    ("gfx900", "s_getreg_b32 s0, {id: 1, «id»: 2}", "twice"),
    ("gfx900", "s_sendmsg sendmsg(MSG_GS«)»", "GS_OP_CUT"),
    ("gfx900", "s_sendmsg sendmsg(MSG_GS, «0»)", "GS_OP_CUT"),
    ("gfx900", "s_sendmsg sendmsg(MSG_INTERRUPT, «0»)", "no operation"),
    ("gfx900", "s_sendmsg sendmsg(MSG_GS_DONE, GS_OP_NOP, «1»)", "no stream"),
    ("gfx900", "s_sendmsg sendmsg(«MSG_DEALLOC_VGPRS»)", "MSG_INTERRUPT"),
    ("gfx900", "s_set_gpr_idx_mode «16»", "0 to 15"),
    ("gfx900", "s_set_gpr_idx_mode gpr_idx(DST,«DST»)", "twice"),
    ("gfx803", "ds_swizzle_b32 v0, v1 offset:swizzle(«FFT», 5)", "QUAD_PERM"),
    ("gfx900", "ds_swizzle_b32 v0, v1 offset:swizzle(SWAP, «3»)", "power of two"),
    ("gfx900", "ds_swizzle_b32 v0, v1 offset:swizzle(BROADCAST, 4, «5»)", "0 to 3"),
    ("gfx900", r#"ds_swizzle_b32 v0, v1 offset:swizzle(BITMASK_PERM, «"01x00"»)"#, "p (preserve)"),
    ("gfx1100", "tbuffer_load_format_x v0, off, s[0:3], s0 format:[«BUF_DATA_FORMAT_32»]", "UINT, SINT, FLOAT"),
    ("gfx1100", "tbuffer_load_format_x v0, off, s[0:3], s0 format:[«BUF_FMT_32_FLOT»]", "nearest is BUF_FMT_32_FLOAT"),
    ("gfx1010", "tbuffer_load_format_x v0, off, s[0:3], «dfmt:3», s0", "BUF_FMT_"),
    ("gfx900", "tbuffer_load_format_x v0, off, s[0:3], «dfmt:3», s0 format:1", "twice"),
    ("gfx900", "tbuffer_load_format_x v0, off, s[0:3], s0 format:«128»", "0 to 127"),
    ("gfx900", "exp «pos4» v0, v0, v0, v0", "nearest is pos"),
    ("gfx900", "exp mrt0 v0, «s1», v0, v0", "one VGPR"),
    ("gfx900", "v_interp_mov_f32 v0, «p1», attr0.x", "p10, p20, p0"),
    ("gfx900", "v_interp_p1_f32 v0, v1, «attr33.x»", "attr32"),
];

fn assemble(cpu: &str, text: &str) -> Result<Assembled, Mistake> {
    Assembler::new(Target::parse(cpu, "").unwrap().0).instruction(text, 0, &|_| None)
}

#[test]
fn texts_give_llvms_bytes() {
    for &(cpu, text, expected) in ACCEPTED {
        let assembled = assemble(cpu, text).unwrap_or_else(|mistake| panic!("{text}: {mistake}"));
        let bytes = assembled.instruction.bytes().iter().map(|byte| format!("{byte:02x}"));
        assert_eq!(bytes.collect::<String>(), expected, "{cpu}: {text}");
    }
}

#[test]
fn a_refusal_points_at_the_token_and_says_what_would_work() {
    for &(cpu, marked, advice) in REFUSED {
        let mut text = marked.replace(['«', '»'], "");
        let mistake = assemble(cpu, &text).expect_err(marked);
        text.insert(mistake.span.end, '»');
        text.insert(mistake.span.start, '«');
        assert_eq!(text, marked, "{mistake}");
        assert!(mistake.message.contains(advice), "{marked}: {mistake}");
    }
}

#[test]
fn a_compressed_export_warns_of_the_operands_that_it_ignores() {
    let ignored = |text: &'static str| -> Vec<&str> {
        let warnings = assemble("gfx900", text).unwrap().warnings;
        warnings.into_iter().map(|(span, _)| &text[span]).collect()
    };
    assert_eq!(ignored("exp mrt0 v1, v2, v3, off compr"), ["v2", "off"]);
    assert!(ignored("exp mrt0 v1, v1, off, off compr").is_empty());
}
