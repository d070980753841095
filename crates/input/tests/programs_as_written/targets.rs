use crate::on;
use gfxlens_input::{Input, Options, assemble};

const WAVE32: &str = "v_cndmask_b32 v0, v1, v2, vcc_lo";
const WAVE64: &str = "v_cndmask_b32 v0, v1, v2, vcc";
const EITHER: &str = "v_cmp_eq_u32 v0, v1";

fn function(name: &str, body: &str) -> String {
    format!(".type {name},@function\n{name}:\n{body}\n")
}

fn descriptor(name: &str, is_wave32: u8) -> String {
    format!(
        ".rodata\n.amdhsa_kernel {name}\n.amdhsa_wavefront_size32 {is_wave32}\n.end_amdhsa_kernel\n.text\n"
    )
}

/// The wave size in which each instruction is listed.
fn sizes(input: &Input) -> Vec<u8> {
    let target = gfxlens_decoder::Target::parse("gfx1030", "").unwrap().0;
    let code = input.regions().iter().flat_map(|region| region.instructions(target));
    code.map(|(_, each)| if each.text().contains("vcc_lo") { 32 } else { 64 }).collect()
}

#[test]
fn each_function_has_the_wave_size_that_is_stated() {
    let code = function("a", EITHER) + &function("b", EITHER);
    let pal = |rest: &str| {
        format!(
            ".amdgpu_pal_metadata\namdpal.pipelines:\n  - .hardware_stages:\n      .cs:\n        \
             .entry_point_symbol: a\n      .ps:\n        .entry_point_symbol: b\n{rest}\n\
             .end_amdgpu_pal_metadata"
        )
    };
    for statement in [
        descriptor("a", 1) + &descriptor("b", 0),
        pal("    .registers:\n      '0x2e00 (COMPUTE_DISPATCH_INITIATOR)': 0x8000"),
        pal("        .wavefront_size: 0x40"),
    ] {
        let input = on("gfx1030", &(code.clone() + &statement));
        assert_eq!((sizes(&input), input.notices()), (vec![32, 64], &[][..]), "{statement}");
    }
}

#[test]
fn a_function_whose_size_is_not_stated_goes_by_its_instructions() {
    let text = function("a", &[EITHER, WAVE64].join("\n")) + &function("b", WAVE32);
    let input = on("gfx1030", &text);
    assert_eq!((sizes(&input), input.notices()), (vec![64, 64, 32], &[][..]));
}

#[test]
fn a_lane_mask_of_the_wrong_size_is_an_error() {
    let lines = |input: Input| input.notices().iter().map(|each| each.line()).collect::<Vec<_>>();
    for (most, odd) in [(WAVE32, WAVE64), (WAVE64, WAVE32)] {
        assert_eq!(lines(on("gfx1030", &function("a", &[odd, most, most].join("\n")))), [3]);
    }
    assert_eq!(lines(on("gfx1030", &(function("a", WAVE64) + &descriptor("a", 1)))), [3]);
    let mut options = Options::default();
    (options.mcpu, options.mattr) = (Some("gfx1030".into()), Some("+wavefrontsize32".into()));
    assert_eq!(lines(assemble(&function("a", WAVE64), &options).unwrap()), [3]);
}

#[test]
fn the_guess_sees_expansions_and_follows_the_spelling() {
    for (text, cpu) in [
        ("s_load_b64 s[0:1], s[2:3], 0", "gfx1200"),
        ("s_load_dwordx2 s[0:1], s[2:3], 0\nv_mov_b32 v0, v1 row_shr:1 bound_ctrl:0", "gfx1030"),
        ("base = 4\n.irp kind, read\nv_accvgpr_\\kind\\()_b32 v[base+1], a0\n.endr", "gfx950"),
        (".if .amdgcn.gfx_generation_number != 11\n.error\n.endif\ns_endpgm", "gfx1151"),
    ] {
        let options = Options::default();
        let input = assemble(text, &options).unwrap();
        let guess = input.target(&options).unwrap().target.cpu().name();
        assert_eq!((guess, input.notices()), (cpu, &[][..]), "{text}");
    }
}

#[test]
fn a_program_that_is_all_data_is_judged_by_its_bytes() {
    let (text, options) = (".rept 4\n.long 0xd3d94000, 0x18000101\n.endr", Options::default());
    let choice = assemble(text, &options).unwrap().target(&options).unwrap();
    assert!(choice.target.cpu().name().starts_with("gfx9"), "{choice}");
}

#[test]
fn the_guess_follows_descriptors_and_old_spellings() {
    let kernel =
        |keys: &str| format!("s_endpgm\n.rodata\n.amdhsa_kernel k\n{keys}\n.end_amdhsa_kernel\n");
    let wave64 = ".amdgpu_metadata\n.wavefront_size: 64\n.end_amdgpu_metadata";
    for (text, cpu) in [
        ("v_mov_b32 v0, v1 row_shr:1 bound_ctrl:0".into(), "gfx1030"),
        (".hsa_code_object_isa 8, 0, 3, \"AMD\", \"AMDGPU\"\ns_endpgm".into(), "gfx803"),
        (kernel(".amdhsa_accum_offset 4"), "gfx950"),
        (kernel(".amdhsa_accum_offset 4\n.amdhsa_reserve_flat_scratch 0"), "gfx90a"),
        (kernel(".amdhsa_ieee_mode 0"), "gfx1151"),
        (format!("v_accvgpr_read_b32 v0, a0\n{}", kernel("")), "gfx908"),
        (kernel("") + wave64, "gfx908"),
    ] {
        let options = Options::default();
        let input = assemble(&text, &options).unwrap();
        assert_eq!(input.target(&options).unwrap().target.cpu().name(), cpu, "{text}");
    }
}
