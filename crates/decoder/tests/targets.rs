//! Names of CPUs, and attributes as LLVM reads them. The expected texts are llvm-mc 22's.

use gfxlens_decoder::{Attribute, Cpu, Target};

fn parse(mcpu: &str, mattr: &str) -> (Target, Vec<String>) {
    let (target, warnings) = Target::parse(mcpu, mattr).unwrap();
    (target, warnings.iter().map(ToString::to_string).collect())
}

fn text(mcpu: &str, mattr: &str, dwords: &[u32]) -> String {
    let bytes: Vec<u8> = dwords.iter().flat_map(|dword| dword.to_le_bytes()).collect();
    parse(mcpu, mattr).0.decode(&bytes).text()
}

#[test]
fn aliases_and_target_ids_name_a_cpu() {
    for (name, cpu) in [
        ("tahiti", "gfx600"),
        ("Polaris10", "gfx803"),
        ("generic-hsa", "gfx700"),
        ("gfx90a:sramecc-:xnack+", "gfx90a"),
        ("amdgcn-amd-amdhsa--gfx9-4-generic:xnack+", "gfx9-4-generic"),
    ] {
        let (target, warnings) = parse(name, "");
        assert_eq!((target.cpu().name(), warnings), (cpu, vec![]));
    }
    assert_eq!(
        parse("gfx90a:turbo+", "").1,
        [r#"the target id's setting "turbo+" has no effect here"#]
    );
}

#[test]
fn an_unknown_cpu_comes_with_the_nearest_name() {
    for (name, nearest) in [
        ("gfx1202", "gfx1200"),
        ("gfx940", "gfx942"),
        ("polaris13", "polaris10"),
        ("1100", "gfx1100"),
    ] {
        let message = Target::parse(name, "").unwrap_err().to_string();
        assert_eq!(message, format!("unknown CPU {name:?}; the nearest name is {nearest}"));
    }
}

#[test]
fn attributes_choose_between_encodings() {
    let cases: [(&str, &str, &[u32], &str); 12] = [
        ("gfx803", "", &[0xe02c_0000, 0], "buffer_load_format_d16_xyzw v[0:3], off, s[0:3], s0"),
        (
            "gfx803",
            "-unpacked-d16-vmem",
            &[0xe02c_0000, 0],
            "buffer_load_format_d16_xyzw v[0:1], off, s[0:3], s0",
        ),
        ("gfx900", "", &[0xd3a0_0000, 0], "v_mad_mix_f32 v0, s0, s0, s0"),
        ("gfx900", "+fma-mix-insts", &[0xd3a0_0000, 0], "v_fma_mix_f32 v0, s0, s0, s0"),
        ("gfx900", "+dl-insts", &[0x7a00_0000], "v_xnor_b32_e32 v0, s0, v0"),
        ("gfx906", "-dl-insts", &[0x7a00_0000], ""),
        ("gfx1010", "+dot5-insts", &[0x0400_0000], "v_dot2c_f32_f16 v0, s0, v0"),
        ("gfx906", "+mai-insts", &[0xd3d9_4000, 0x1800_0000], "v_accvgpr_write_b32 a0, s0"),
        ("gfx1010", "", &[0xf000_0001, 0], ""),
        (
            "gfx1010",
            "+gfx10_a-encoding",
            &[0xf000_0001, 0],
            "image_msaa_load v0, v0, s[0:7] dim:SQ_RSRC_IMG_1D",
        ),
        (
            "gfx1010",
            "",
            &[0xbfa3_ff1f],
            "s_waitcnt_depctr depctr_sa_sdst(1) depctr_va_vdst(15) depctr_va_sdst(7) depctr_va_ssrc(1) depctr_va_vcc(1) depctr_vm_vsrc(7)",
        ),
        ("gfx1010", "+gfx10_b-encoding", &[0xbfa3_ff1f], "s_waitcnt_depctr depctr_hold_cnt(0)"),
    ];
    for (mcpu, mattr, dwords, expected) in cases {
        assert_eq!(
            (text(mcpu, mattr, dwords).as_str(), parse(mcpu, mattr).1),
            (expected, vec![]),
            "{mcpu} {mattr}"
        );
    }
}

#[test]
fn contradictions_resolve_as_in_llvm_and_name_both_sides() {
    for (mcpu, mattr, winner, both) in [
        (
            "gfx1200",
            "+wavefrontsize64,+wavefrontsize32",
            Attribute::WAVE32,
            ["wavefrontsize32", "wavefrontsize64"],
        ),
        (
            "gfx1200",
            "+wavefrontsize32,+wavefrontsize64",
            Attribute::WAVE32,
            ["wavefrontsize32", "wavefrontsize64"],
        ),
        ("gfx900", "+wavefrontsize32", Attribute::WAVE64, ["wavefrontsize32", "wavefrontsize64"]),
        (
            "gfx1200",
            "-wavefrontsize32",
            Attribute::WAVE32,
            ["-wavefrontsize32", "+wavefrontsize64"],
        ),
        (
            "gfx1200",
            "-real-true16,+real-true16",
            Attribute::REAL_TRUE16,
            ["-real-true16", "+real-true16"],
        ),
    ] {
        let (target, warnings) = parse(mcpu, mattr);
        assert!(target.has(winner), "{mcpu} {mattr}");
        assert!(
            matches!(&warnings[..], [only] if both.iter().all(|name| only.contains(name))),
            "{warnings:?}"
        );
    }
}

#[test]
fn other_attributes_warn_and_change_nothing() {
    for (mcpu, mattr) in [
        ("gfx1200", "+xnack"),
        ("gfx900", "+real-true16"),
        ("gfx1100", "+mai-insts"),
        ("gfx942", "+gfx950-insts"),
    ] {
        let (target, warnings) = parse(mcpu, mattr);
        assert_eq!(target, parse(mcpu, "").0);
        assert_eq!(warnings, [format!("the attribute {mattr:?} has no effect here, on {mcpu}")]);
    }
}

#[test]
fn every_offered_attribute_survives_its_spelling() {
    for cpu in Cpu::all() {
        let default = Target::new(cpu);
        assert_eq!(default.mattr(), "");
        for attribute in cpu.attributes() {
            let switched = default.with(attribute, !default.has(attribute));
            assert_ne!(switched, default);
            assert_eq!(parse(cpu.name(), &switched.mattr()), (switched, vec![]));
        }
    }
}
