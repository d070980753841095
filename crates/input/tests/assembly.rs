//! Whole programs. The expected bytes are llvm-mc 23's.

use gfxlens_input::{Error, Input, Options, Severity, assemble, assemble_each_line, read_text};

fn on_gfx1100(text: &str) -> Input {
    let mut options = Options::default();
    options.mcpu = Some("gfx1100".into());
    assemble(text, &options).unwrap()
}

fn bytes(input: &Input) -> Vec<u8> {
    input.regions().iter().flat_map(|region| region.bytes()).copied().collect()
}

fn hex(input: &Input) -> String {
    bytes(input).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn compiler_output_gives_llvms_bytes() {
    for cpu in ["gfx900", "gfx942", "gfx1100", "gfx1200"] {
        let path = format!("{}/tests/programs/{cpu}", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(format!("{path}.s")).unwrap();
        let input = read_text(&text, &Options::default()).unwrap();
        assert_eq!(input.notices(), [], "{cpu}");
        assert_eq!(bytes(&input), std::fs::read(format!("{path}.bin")).unwrap(), "{cpu}");
    }
}

#[test]
fn labels_symbols_comments_and_data() {
    for (text, expected) in [
        ("a: b: s_branch c\ns_branch b\nc:", "0100a0bffeffa0bf"),
        ("1: s_branch 1f\n1: s_branch 1b\ns_branch .", "0000a0bfffffa0bfffffa0bf"),
        (".set n, 1\nn = n + 1\ns_nop n", "020080bf"),
        ("s_mov_b32 s0, n\n.equ n, 1", "ff0080be01000000"),
        ("# a\ns_nop /* b */ 1 ; c\n/* d\ns_nop 2 */ s_nop 3 // e", "010080bf030080bf"),
        ("\u{feff}```asm\r\n> \x1b[1ms_nop\x1b[0m\u{a0}1\r\n```", "010080bf"),
        (".byte 1, -1\n.short 2\n.long 3\n.quad 4", "01ff0200030000000400000000000000"),
        (".fill 2, 2, 0x102\n.zero 1", "0201020100"),
        (".long 1\n.p2align 3\n.long 2\n.balign 16, 7", "01000000000080bf0200000007070707"),
        (".section .rodata\n.long 1\n.text\n.long 2", "02000000"),
    ] {
        let input = on_gfx1100(text);
        assert_eq!(hex(&input), expected, "{text}");
        assert!(input.notices().iter().all(|each| each.severity() != Severity::Error), "{text}");
    }
}

#[test]
fn a_mistake_is_pointed_at_and_the_rest_assembles() {
    for (text, token, message) in [
        ("a:\na:", "a", "already defined"),
        (".byte 1, 256", "256", "8 bits"),
        (".lng 1", ".lng", "the nearest is .long"),
        (".fill later", "later", "before it is used"),
        ("\u{a0}v_ad_f32 v0, v1, v2", "v_ad_f32", "v_ad_f32"),
    ] {
        let text = format!("{text}\ns_nop 0");
        let input = on_gfx1100(&text);
        let [notice] = input.notices() else { panic!("{text}: {:?}", input.notices()) };
        assert_eq!((&text[notice.span()], notice.severity()), (token, Severity::Error));
        assert!(notice.message().contains(message), "{notice}");
        assert_eq!(hex(&input), "000080bf");
    }
    let refusal = assemble(".fill 1 << 62, 8", &Options::default());
    assert!(matches!(refusal, Err(Error::TooManyRepeats { line: 1, .. })));
}

#[test]
fn only_a_branch_across_a_lost_line_is_in_doubt() {
    let input = on_gfx1100("a: s_branch a\ns_branch b\nv_oops\nb: s_branch b\ns_branch a");
    let doubts = input.notices().iter().filter(|each| each.message().contains("no bytes"));
    assert_eq!(doubts.map(|each| each.line()).collect::<Vec<_>>(), [2, 5]);
}

#[test]
fn data_does_not_swallow_an_instruction() {
    // The data is a move whose literal would come next.
    let input = on_gfx1100(".long 0xbe8000ff\nnext: s_endpgm");
    assert_eq!(input.regions()[1].bytes(), [0, 0, 0xb0, 0xbf]);
    assert_eq!(input.regions()[1].labels()[0].name, "next");
    assert_eq!([0, 4].map(|address| input.statement_at(address)), [None, Some(23..31)]);
}

#[test]
fn assembly_is_told_from_listings() {
    for (text, expected) in [
        ("s_endpgm", true),
        ("s_mov_b32 s0, 12345678", true),
        ("v_ad_f32 v0, v1, v2", true),
        ("top: s_mov_b32 s0, 0x12345678", true),
        ("s_nop 0\n.long 0xbf800000\n.long 0xbf800000", true),
        (".long 0xbf800000", false),
        ("s_nop 0 ; encoding: [0x00,0x00,0x80,0xbf]", false),
        ("s_nop 0 // 000000000100: BF800000", false),
    ] {
        assert_eq!(read_text(text, &Options::default()).unwrap().is_assembly(), expected, "{text}");
    }
}

#[test]
fn the_target_is_guessed_from_the_instructions() {
    let options = Options::default();
    for (text, cpu) in [("s_endpgm", "gfx1200"), ("v_accvgpr_read_b32 v0, a0", "gfx950")] {
        let choice = assemble(text, &options).unwrap().target(&options).unwrap();
        assert_eq!(choice.target.cpu().name(), cpu);
        assert!(choice.to_string().contains("a guess from the instructions"));
    }
    let lines = assemble_each_line("a: s_nop 1\n\na: s_nop 2", &options).unwrap();
    assert_eq!(lines.map(|input| hex(&input)).collect::<Vec<_>>(), ["010080bf", "", "020080bf"]);
}

#[test]
fn compact_labels_name_the_same_places() {
    let text = "b: a: s_nop 0\n1: \"c d\": s_nop 1\ne: .long 0, 0\ns_nop 2\nf: s_nop 3\nend:";
    for is_compact in [false, true] {
        let mut options = Options::default();
        (options.compact_labels, options.address, options.skip) =
            (is_compact, Some(0x100), Some(4));
        let moved = assemble(text, &options).unwrap();
        (options.address, options.skip) = (None, None);
        let whole = assemble(text, &options).unwrap();
        let labels = |input: &Input, region: usize, from| {
            let labels = input.labels_from(&input.regions()[region], from);
            labels.map(|(offset, name)| format!("{name}@{offset}")).collect::<Vec<_>>().join(",")
        };
        assert_eq!(labels(&whole, 0, 0), "b@0,a@0,c d@4,e@8");
        assert_eq!([labels(&whole, 0, 5), labels(&whole, 1, 0)], ["e@8", "f@4"]);
        assert_eq!([labels(&moved, 0, 0), labels(&moved, 1, 0)], ["c d@0,e@4", "f@4"]);
        assert_eq!(whole.regions()[0].labels().len(), if is_compact { 0 } else { 4 });

        let names = |from| [0, 12, 16, 20].map(|to| whole.destination(from, to).to_string());
        assert_eq!(names(0), ["b", ".Lc", "0x10", "f"]);
        assert_eq!(names(1), ["b", "e+0x4", ".L10", "f"]);
        assert_eq!(moved.destination(1, 0x10c).to_string(), "e+0x4");
    }
}

#[test]
fn a_name_is_a_label_or_a_constant_but_not_both() {
    let input = on_gfx1100("a = 1\na: .byte a\nb: b = 7\n.byte . - b, c - b\nc: .byte 9");
    let errors = input.notices().iter().map(|each| (each.line(), each.message()));
    assert!(errors.eq([(2, "\"a\" is already defined"), (3, "\"b\" is already a label")]));
    assert_eq!(hex(&input), "01000209");
}

fn assemble_for(mcpu: Option<&str>, mattr: Option<&str>, text: &str) -> (Input, Vec<String>) {
    let mut options = Options::default();
    (options.mcpu, options.mattr) = (mcpu.map(Into::into), mattr.map(Into::into));
    let input = assemble(text, &options).unwrap();
    let target = input.target(&options).unwrap().target;
    let code = input.regions().iter().flat_map(|region| region.instructions(target));
    let texts = code.map(|(_, instruction)| instruction.text()).collect();
    (input, texts)
}

#[test]
fn both_spellings_of_16_bit_operands_assemble_unless_a_mode_was_chosen() {
    const TEXT: &str = "v_add_f16 v5, v1, v2\nv_add_f16 v5.h, v1.l, v2.l";
    const BOTH: [&str; 2] = ["v_add_f16_e32 v5.l, v1.l, v2.l", "v_add_f16_e32 v5.h, v1.l, v2.l"];
    const WHOLE: [&str; 1] = ["v_add_f16_e32 v5, v1, v2"];
    for cpu in ["gfx1100", "gfx1170", "gfx1201", "gfx1250", "gfx1310"] {
        let listed = |mattr, text: &str| assemble_for(Some(cpu), mattr, text).1;
        assert_eq!(listed(None, TEXT), BOTH, "{cpu}");
        assert_eq!(listed(Some("+wavefrontsize32"), TEXT), BOTH, "{cpu}");
        assert_eq!(listed(Some("+real-true16"), TEXT), BOTH[1..], "{cpu}");
        assert_eq!(listed(Some("-real-true16"), TEXT), WHOLE, "{cpu}");
        let test = format!("// RUN: llvm-mc -mcpu={cpu} -mattr=-real-true16\n{TEXT}");
        assert_eq!(listed(None, &test), WHOLE, "{cpu}");
    }
    assert_eq!(assemble_for(None, None, TEXT).1, BOTH);
}

#[test]
fn an_earlier_guess_stands() {
    let mut options = Options::default();
    options.guess = Some("gfx1031".into());
    let input = assemble("v_cndmask_b32_e32 v0, v1, v2, vcc", &options).unwrap();
    let target = input.target(&options).unwrap().target;
    assert_eq!((target.cpu().name(), &target.mattr()[..]), ("gfx1031", "+wavefrontsize64"));
}

#[test]
fn other_bytes_stand_for_an_instruction_only_if_they_mean_the_same() {
    let older = [0x05, 0x00, 0x03, 0xd5, 0x01, 0x05, 0x02, 0x00];
    let target = gfxlens_decoder::Target::parse("gfx1100", "").unwrap().0;
    let with = |text, bytes: &[u8]| on_gfx1100(text).with_equivalent_bytes(bytes, target);
    let input = with("v_add_f32_e64 v5, v1, v2", &older);
    assert_eq!((bytes(&input), input.statement_at(0)), (older.into(), Some(0..24)));
    for other in ["v_add_f32_e64 v5, v1, v3", ".long 0xd5030005, 0x02020501", "s_nop 0", ""] {
        assert_eq!(with(other, &older), on_gfx1100(other), "{other}");
    }
}
