//! Aliases, suffixes, advice and completion. What is taken and refused is as llvm-mc 22 has it.

use gfxlens_decoder::Target;
use gfxlens_decoder::assemble::Assembler;

fn assembler(target: &str) -> Assembler {
    let (cpu, attributes) = target.split_once(' ').unwrap_or((target, ""));
    Assembler::new(Target::parse(cpu, attributes).unwrap().0)
}

fn assemble(target: &str, text: &str) -> Result<String, String> {
    let assembled = assembler(target).instruction(text, 0, &|_| None);
    assembled.map(|each| each.instruction.text()).map_err(|mistake| mistake.message)
}

#[test]
fn aliases_and_suffixes_mean_what_they_do_to_llvm() {
    for (target, written, operands, printed) in [
        ("gfx1100", "s_andn2_b32", "s0, s1, s2", "s_and_not1_b32"),
        ("gfx1200", "V_MAX_F32_E64", "v0, v1, v2", "v_max_num_f32_e64"),
        ("gfx1200", "s_add_u32", "s0, s1, s2", "s_add_co_u32"),
        ("gfx1200", "s_max_f32", "s0, s1, s2", "s_max_num_f32"),
        ("gfx1100", "v_add_u32", "v0, v1, v2", "v_add_nc_u32_e32"),
        ("gfx1100", "v_sub_i32", "v0, v1, v2", "v_sub_nc_i32"),
        ("gfx700", "v_add_co_u32", "v0, vcc, v1, v2", "v_add_i32_e32"),
        ("gfx900", "v_mul_lo_i32", "v0, v1, v2", "v_mul_lo_u32"),
        ("gfx900", "s_nop_e32", "0", "s_nop"),
        ("gfx900", "v_fma_f32_e64", "v0, v1, v2, v3", "v_fma_f32"),
        ("gfx900", "v_readlane_b32_e32", "s0, v1, s2", "v_readlane_b32"),
    ] {
        let expected = format!("{printed} {operands}");
        assert_eq!(assemble(target, &format!("{written} {operands}")), Ok(expected));
    }
}

#[test]
fn an_unknown_mnemonic_is_told_what_would_work() {
    for (target, word, advice) in [
        ("gfx900", "v_ad_f32", "the nearest on gfx900 is v_add_f32"),
        ("gfx900", "s_load_b32", "here it is s_load_dword"),
        ("gfx1030", "v_add_u16", "here it is v_add_nc_u16"),
        ("gfx1200", "v_dual_max_f32", "here it is v_dual_max_num_f32"),
        ("gfx1100", "v_mfma_f64_4x4x4f64", "which is on gfx90a"),
        ("gfx1100 +wavefrontsize64", "v_dual_mov_b32", "needs +wavefrontsize32 on gfx1100"),
        ("gfx906 -dl-insts", "v_xnor_b32_e32", "needs +dl-insts on gfx906"),
        ("gfx1100", "v_fma_f32_dpp", "no _dpp form on gfx1100, only _e64 and _e64_dpp"),
        ("gfx1100", "v_interp_p10_f32_e32", "only _e64"),
        ("gfx900", "v_readlane_b32_e64", "write v_readlane_b32"),
        ("gfx900", "hello", "unknown instruction hello"),
        ("gfx900", &"v".repeat(500), "… is too long for a mnemonic"),
    ] {
        let message = assemble(target, word).unwrap_err();
        assert!(message.ends_with(advice), "{word} on {target}: {message}");
    }
}

#[test]
fn completions_are_few_and_the_likely_ones_come_first() {
    let assembler = assembler("gfx1100");
    let names =
        |prefix| assembler.completions(prefix).iter().map(|each| each.0).collect::<Vec<_>>();
    assert_eq!(names("V_MO")[0], "v_mov_b32");
    assert_eq!(names("s_endpgm")[0], "s_endpgm");
    assert_eq!(names("").len(), 32);
    assert!(names("v_mfma").is_empty());
}
