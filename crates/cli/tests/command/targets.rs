//! Choosing among the CPUs. The expected text is what llvm-mc 22 prints.

use crate::run;
use gfxlens_decoder::Cpu;

/// The one line of `-disassemble`, which must come with no warning.
fn disassemble(options: &str, input: &str) -> String {
    let run = run(&format!("-triple=amdgcn -disassemble {options}"), input);
    assert_eq!((run.stderr.as_str(), run.status), ("", 0), "{options}");
    run.stdout.trim().to_owned()
}

#[test]
fn help_lists_every_name() {
    let help = run("--help", "").stdout;
    for cpu in Cpu::all() {
        for name in [cpu.name()].iter().chain(cpu.aliases()) {
            assert!(help.split_whitespace().any(|word| word == *name), "{name} is not in {help}");
        }
    }
}

#[test]
fn aliases_and_target_ids_choose_the_cpu() {
    for (mcpu, text) in [
        ("tahiti", "v_add_f32_e32 v5, v1, v2"),
        ("polaris10", "v_subrev_f32_e32 v5, v1, v2"),
        ("gfx90a:sramecc-:xnack+", "v_subrev_f32_e32 v5, v1, v2"),
        ("amdgcn-amd-amdhsa--gfx10-3-generic", "v_add_f32_e32 v5, v1, v2"),
    ] {
        assert_eq!(disassemble(&format!("--mcpu {mcpu}"), "1 5 10 6"), text, "{mcpu}");
    }
}

#[test]
fn attributes_choose_between_encodings() {
    let mix = "0x00,0x00,0xa0,0xd3,0x01,0x05,0x0e,0x04";
    assert_eq!(disassemble("-mcpu=gfx900", mix), "v_mad_mix_f32 v0, v1, v2, v3");
    let fused = disassemble("-mcpu=gfx900 -mattr=+fma-mix-insts", mix);
    assert_eq!(fused, "v_fma_mix_f32 v0, v1, v2, v3");
}

#[test]
fn gfx6_and_gfx7_disassemble_to_what_the_assembler_prints() {
    for (cpu, padded_text, bytes) in [
        ("gfx600", "v_mac_legacy_f32_e32 v0, v1, v2         ", "0x01,0x05,0x00,0x0c"),
        (
            "gfx600",
            "buffer_load_dword v1, v[2:3], s[4:7], 0 addr64 offset:16 ",
            "0x10,0x80,0x30,0xe0,0x02,0x01,0x01,0x80",
        ),
        (
            "gfx700",
            "s_load_dwordx4 s[4:7], s[0:1], 0x1234   ",
            "0xff,0x00,0x82,0xc0,0x34,0x12,0x00,0x00",
        ),
    ] {
        let line = disassemble(&format!("-mcpu={cpu} -show-encoding"), bytes);
        assert_eq!(line, format!("{padded_text}; encoding: [{bytes}]"));
    }
}

#[test]
fn an_unknown_cpu_comes_with_the_nearest_name() {
    let run = run("--mcpu polaris1O", "");
    assert!(run.stderr.contains("polaris10") && run.status == 2, "{run:?}");
}

#[test]
fn a_doubtful_target_draws_a_warning_and_still_decodes() {
    for (options, words) in [
        ("gfx600 --mattr +real-true16", ["real-true16", "no effect"]),
        ("gfx1030:turbo+", ["turbo+", "no effect"]),
        ("gfx1030 --mattr +wavefrontsize32,+wavefrontsize64", ["size32", "size64"]),
    ] {
        let run = run(&format!("--mcpu {options}"), "01 05 0a 06");
        assert!(run.stderr.starts_with("gfxlens: warning: "), "{run:?}");
        assert!(words.iter().all(|word| run.stderr.contains(word)), "{run:?}");
        assert!(run.stdout.ends_with("v_add_f32_e32 v5, v1, v2\n") && run.status == 0, "{run:?}");
    }
}
