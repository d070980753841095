//! The expected output is what llvm-mc 23 prints.

use crate::{Run, merged_output, run};

const ADD: &str = "\tv_add_f32_e32 v5, v1, v2\n";

/// In `input`, `A` stands for the bytes of a `v_add_f32`, and `X` for a word that does not decode.
fn disassemble(flags: &str, input: &str) -> Run {
    let input = input.replace('A', "1,5,10,6").replace('X', "255,255,255,255");
    run(&format!("-triple=amdgcn -mcpu=gfx1200 -disassemble {flags}"), input)
}

/// The first line of each message, without the file's name.
fn messages(run: &Run) -> Vec<&str> {
    run.stderr.lines().filter_map(|line| line.strip_prefix("<stdin>:")).collect()
}

#[test]
fn options_take_one_dash_or_two_and_repeat() {
    let expected = "\tv_add_co_ci_u32_e32 v5, vcc, v1, v2, vcc ; encoding: [0x01,0x05,0x0a,0x40]\n";
    for options in [
        "-triple=amdgcn-amd-amdhsa -mcpu=gfx1200 -mattr=+wavefrontsize64 -disassemble -show-encoding",
        "--arch amdgcn --mcpu gfx1201 --mattr -real-true16,+wavefrontsize64 --disassemble --show-encoding",
        "-mcpu nonsense -mcpu gfx1200 -mattr +wavefrontsize64 -mattr=-real-true16 -disassemble -disassemble -show-encoding -",
    ] {
        let run = run(options, "0x01,0x05,0x0a,0x40");
        assert_eq!((run.stdout.as_str(), run.stderr.as_str(), run.status), (expected, "", 0));
    }
}

#[test]
fn numbers_are_in_any_base_and_decimal_by_default() {
    let run = disassemble("", "1 5 10 6 # 7\r\n0x1,0b101\t012\n0o6");
    assert_eq!((run.stdout, run.stderr, run.status), (ADD.repeat(2), String::new(), 0));
}

#[test]
fn blocks_tokens_and_warnings_act_as_in_llvm_mc() {
    const INVALID: &str = "warning: invalid instruction encoding";
    for (input, adds, status, expected) in [
        ("", 0, 0, ""),
        ("X A", 1, 0, &format!("1:1: {INVALID}")),
        ("A\n1 5", 1, 0, &format!("2:1: {INVALID}")),
        ("1 5 [A]", 1, 0, &format!("1:1: {INVALID}")),
        ("[A A][][A]", 3, 0, ""),
        ("[A X A] A", 2, 1, &format!("1:11: {INVALID}")),
        ("[1 5] [A]", 1, 1, &format!("1:2: {INVALID}")),
        ("[A\n", 1, 1, "2:1: error: unclosed atomic block"),
        ("[[A]", 1, 1, "1:2: error: nested atomic blocks make no sense"),
        ("A]A", 2, 1, "1:9: error: attempt to close atomic block without opening"),
        ("A\n256 A\nA", 1, 0, "2:1: error: invalid input token"),
        ("[A] ; A\nA", 2, 0, "1:12: error: invalid input token"),
    ] {
        let run = disassemble("", input);
        assert_eq!((&run.stdout, run.status), (&ADD.repeat(adds), status), "{input:?}");
        assert_eq!(messages(&run).join("\n"), expected, "{input:?}");
    }
}

#[test]
fn a_cut_off_instruction_costs_one_dword() {
    // The first dword of a 12-byte load, and then only four more bytes.
    let run = disassemble("", "0x7c,0x00,0x05,0xee,A");
    assert_eq!((run.stdout.as_str(), messages(&run).len()), (ADD, 1));
}

#[test]
fn a_warning_shows_its_line_and_place() {
    assert_eq!(
        disassemble("", "A\n\tA X\n").stderr,
        "<stdin>:2:11: warning: invalid instruction encoding\n        \
         1,5,10,6 255,255,255,255\n                 ^\n"
    );
}

#[test]
fn a_long_line_is_not_echoed_whole() {
    let run = disassemble("", &format!("{0} X {0}", "A ".repeat(5000)));
    assert_eq!(messages(&run), ["1:45002: warning: invalid instruction encoding"]);
    assert!(run.stderr.len() < 2000);
}

#[test]
fn strict_and_each_line_apply() {
    assert_eq!(disassemble("--strict", "A").status, 0);
    assert_eq!(disassemble("--strict", "A X").status, 1);
    let run = disassemble("--each-line", "1 5\nA");
    assert_eq!((run.stdout.as_str(), messages(&run).len()), (ADD, 1));
}

#[test]
fn hex_reads_bare_pairs_of_digits() {
    let run = disassemble("-hex", "01050a06\n[01 05 0a06] # 00");
    assert_eq!((run.stdout, run.stderr, run.status), (ADD.repeat(2), String::new(), 0));
    let run = disassemble("-hex", "01050a06 1 ");
    assert_eq!((messages(&run), run.status), (vec!["1:10: error: expected two hex digits"], 1));
}

#[test]
fn filetype_null_leaves_only_the_messages() {
    let run = disassemble("-filetype=null", "A X");
    assert_eq!((run.stdout.as_str(), messages(&run).len(), run.status), ("", 1, 0));
}

#[test]
fn o_names_the_output() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("out.s");
    assert_eq!(disassemble(&format!("-o {}", path.display()), "A").stdout, "");
    assert_eq!(std::fs::read_to_string(path).unwrap(), ADD);
    assert_eq!(disassemble("-o - --amdhsa-code-object-version=5", "A").stdout, ADD);
}

#[test]
fn a_warning_stands_between_the_instructions_around_it() {
    let input = "1,5,10,6\n255,255,255,255\n1,5,10,6";
    let warning = "<stdin>:2:1: warning: invalid instruction encoding\n255,255,255,255\n^\n";
    let output = merged_output("-triple=amdgpu12.00 -disassemble", input);
    assert_eq!(output, [ADD, warning, ADD].concat());
}

#[test]
fn other_options_of_llvm_mc_are_refused_by_name() {
    for (option, name) in [
        ("-show-inst", "-show-inst"),
        ("-defsym x=1", "-defsym"),
        ("-output-asm-variant=1", "-output-asm-variant"),
        ("-filetype=obj", "-filetype"),
        ("-g", "-g"),
    ] {
        let run = disassemble(option, "A");
        assert_eq!((run.stdout.as_str(), run.status), ("", 2), "{option}");
        assert!(run.stderr.lines().next().unwrap().contains(name), "{}", run.stderr);
    }
}
