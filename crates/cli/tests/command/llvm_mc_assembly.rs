//! Standing in for llvm-mc's assembler. The expected output is what llvm-mc 23 prints.

use crate::{Run, merged_output, run};

fn assemble(cpu_and_flags: &str, text: &str) -> Run {
    run(&format!("-triple=amdgcn -mcpu={cpu_and_flags}"), text)
}

/// The lines of the output, with each run of blanks as one space.
fn lines(run: &Run) -> Vec<String> {
    run.stdout.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn labels_and_unknown_symbols_are_left_to_fixups() {
    let run = assemble("gfx900 -show-encoding", "a: s_branch a\ns_mov_b32 s0, x@abs32@lo+4");
    let expected = [
        "a:",
        "s_branch a ; encoding: [A,A,0x82,0xbf]",
        "; fixup A - offset: 0, value: a, kind: fixup_si_sopp_br",
        "s_mov_b32 s0, x@abs32@lo+4 ; encoding: [0xff,0x00,0x80,0xbe,A,A,A,A]",
        "; fixup A - offset: 4, value: x@abs32@lo+4, kind: FK_Data_4",
    ];
    assert_eq!(lines(&run), expected);
    assert_eq!((run.stderr.as_str(), run.status), ("", 0));
}

#[test]
fn bytes_in_comments_are_never_read() {
    let text = "s_nop 1\n// CHECK: s_endpgm ; encoding: [0x00,0x00,0x81,0xbf]\n";
    assert_eq!(assemble("gfx900", text).stdout, "\ts_nop 1\n");
}

#[test]
fn of_two_spellings_of_the_same_bits_the_written_one_is_printed() {
    let text = [
        "s_load_dword s0, s[4:5], 0x0",
        "s_load_dword s0, s[4:5], null",
        "s_load_dword s0, s[4:5], s7",
        "s_load_dword s0, s[4:5], s7 offset:0x0",
        "s_branch -100",
        "s_branch 65436",
        "s_sleep -1",
        "s_sleep 0xffff",
    ];
    assert_eq!(lines(&assemble("gfx1030", &text.join("\n"))), text);
}

#[test]
fn a_true16_mode_that_is_named_holds_even_if_it_is_the_default() {
    let text = "v_add_f16 v5, v1, v2";
    assert_eq!(assemble("gfx1200", text).status, 0);
    assert_eq!(assemble("gfx1200 -mattr=+real-true16", text).status, 1);
}

#[test]
fn an_error_stands_between_the_instructions_around_it() {
    let output = merged_output("-triple=amdgpu9.00", "s_nop 1\noops\ns_nop 2");
    assert!(output.starts_with("\ts_nop 1\n<stdin>:2:1: error: "), "{output}");
    assert!(output.ends_with("\noops\n^\n\ts_nop 2\n"), "{output}");
}

#[test]
fn no_warn_hides_warnings_and_keeps_errors() {
    let text = "v_dual_dot2acc_f32_f16 v0, v1, v2 :: v_dual_mov_b32 v3, v4";
    assert!(assemble("gfx1250", text).stderr.contains("warning"));
    assert_eq!(assemble("gfx1250 -no-warn", text).stderr, "");
    assert!(assemble("gfx1250 -no-warn", "oops").stderr.contains("error"));
}

#[test]
fn an_hsa_triple_declares_its_target() {
    let run = run("-triple=amdgcn-amd-amdhsa -mcpu=gfx900 -mattr=+xnack", "s_nop 0");
    let declaration = ".amdgcn_target \"amdgcn-amd-amdhsa-unknown-gfx900:xnack+\"";
    assert_eq!(lines(&run), [declaration, "s_nop 0"]);
}

#[test]
fn macros_are_expanded() {
    let text = ".macro wait n\n.if \\n\nl\\@: s_nop max(\\n, 2)\n.else\n.print \"none\"\n.endif\n.endm\n\
                .irp n, 1, 0, 3\nwait \\n\n.endr\n.long max(x, 1 + 2)";
    let expected = ["l0:", "s_nop 2", "none", "l2:", "s_nop 3", ".long max(x, 3)"];
    assert_eq!(lines(&assemble("gfx900", text)), expected);
}
