use crate::{assert_assembles, assert_errors, hex, on};
use gfxlens_input::Severity;

#[test]
fn functions_and_constants() {
    assert_assembles(&[
        (
            "\
             .byte max(1, -2, 3), min(1, -2), or(1, 4), alignto(5, 4), 1 <> 2, 5 ! -1, '\\n', 2ULL",
            "03fe0508ff050a02",
        ),
        (".byte totalnumvgprs(3, 5), extrasgprs(1, 1, 0), instprefsize(129)", "050202"),
        (
            "\
             .byte occupancy(10, 4, 256, 10, 800, 16, 16, 100, 3), occupancy(10, 4, 256, 10, 800, 16, 16, 96, 70)",
            "0603",
        ),
        (
            ".byte .amdgcn.gfx_generation_number, .amdgcn.gfx_generation_minor, UC_VERSION_GFX11",
            "0b0006",
        ),
        (
            "v_mov_b32 v7, s9\n.byte .amdgcn.next_free_vgpr, .amdgcn.next_free_sgpr\n\
             .set .amdgcn.next_free_vgpr, 0\n.short .amdgcn.next_free_vgpr",
            "09020e7e080a0000",
        ),
        ("i = 1\na = k + i\ni = 5\nk = 1\nv_mov_b32 v[a], a", "8202047e"),
        (
            ".long a\na = b + 1\nb = c * 2\nc = end - start\nstart: s_nop 0\nend:",
            "09000000000080bf",
        ),
        (".long k\nk = 1\nk = 2\n.long k", "0100000002000000"),
        (
            "n = b - a\n.long n\nn = c - a\n.long n\na: .long 0\nb: .long 0\nc:",
            "04000000080000000000000000000000",
        ),
        ("gds = 4\nds_load_b32 v0, v1 offset:2*gds", "0800d8d801000000"),
    ]);
}

#[test]
fn labels_and_sections() {
    assert_assembles(&[
        (
            "a: s_mov_b32 s0, a\ns_mov_b32 s0, b+4\ns_mov_b32 s0, .\nb:",
            "ff0080befcffffffff0080be10000000ff0080befcffffff",
        ),
        (
            "a: s_mov_b32 s0, (b-a)/4\ns_mov_b32 s0, -(b-a)\ns_mov_b32 s0, a-.\nb:",
            "ff0080be06000000ff0080bee8ffffffff0080bef0ffffff",
        ),
        ("alias = b\ns_branch alias\nv_add_f32 v0, alias, v1\nb:", "0200a0bfff02000604000000"),
        (
            ".rodata\na: .long 1, 2\n.asciz \"a,\\n\\101\\x42\"\n.p2align 3\n.zero 3\nb:\n\
             .text\ns_mov_b32 s0, b-a",
            "ff0080be13000000",
        ),
        ("s_branch b\n.text 1\ns_trap 2\n.text 0\nb: s_endpgm", "0000a0bf0000b0bf020090bf"),
        (
            ".byte 1\n.subsection 2\n.p2align 2, 0\n.byte 2\n.subsection 1\n.byte 3\n\
             .previous\n.byte 4\n.text\n.byte 5, 6, 7",
            "01050607030000000204",
        ),
        (
            ".pushsection .data\n.long 1\n.pushsection .text, 1\n.byte 2\n.popsection\n\
             .popsection\n.byte 3",
            "0302",
        ),
        (
            ".byte 1\n.org 3, 9\n. = . + 1\n.float 1.5\n.double -2\n.ascii \"a;\", \"b\"\n\
             .uleb128 300\n.sleb128 -200",
            "010909000000c03f00000000000000c0613b62ac02b87e",
        ),
    ]);
}

#[test]
fn what_is_left_to_a_linker_shows_its_symbol() {
    for (text, bytes, symbol) in [
        ("s_add_u32 s0, s0, table@rel32@lo+4", "00ff008000000000", "table@rel32@lo+4"),
        (".extern far\ns_mov_b32 s0, far", "ff0080be00000000", "far"),
        ("s_mov_b32 s0, far+8\n.hidden far", "ff0080be00000000", "far+8"),
        ("s_mov_b32 s0, data\n.data\ndata:", "ff0080be00000000", "data"),
        ("here: s_mov_b32 s0, here-4", "ff0080be00000000", "here-4"),
        ("s_mov_b32 s0, entry\nentry:\n.globl entry", "ff0080be00000000", "entry"),
        (".globl entry\nentry: s_branch entry", "ffffa0bf", "entry"),
        ("here: .long here", "00000000", "here"),
        ("s_mov_b32 s0, \"a b\"@abs32@lo", "ff0080be00000000", "\"a b\"@abs32@lo"),
    ] {
        assert_assembles(&[(text, bytes)]);
        let input = on("gfx1100", text);
        assert_eq!(input.relocation_at(0), Some(symbol));
        assert_eq!(input.notes_at(0), [format!("A linker fills in {symbol}.")]);
    }
}

#[test]
fn a_64_bit_literal_holds_the_distance_to_its_label() {
    let input = on("gfx1250", "s_add_pc_i64 there\ns_nop 0\nthere:");
    assert_eq!(hex(&input), "fe4b80be0c00000000000000000080bf");
}

#[test]
fn a_constant_that_is_set_later_is_a_literal() {
    let chain: String = (0..300).map(|n| format!(".set k{n}, k{} + 1\n", n + 1)).collect();
    assert_assembles(&[(&format!("s_mov_b32 s0, k0\n{chain}k300 = 0"), "ff0080be2c010000")]);
}

#[test]
fn predefined_symbols_follow_the_cpu_and_the_system() {
    let version = ".byte .option.machine_version_major, .amdgcn.gfx_generation_minor, \
                   .amdgcn.gfx_generation_stepping, totalnumvgprs(3, 5)";
    for (cpu, bytes) in
        [("gfx90a", "09000a0b"), ("gfx1151", "0b050105"), ("gfx10-3-generic", "0a030005")]
    {
        assert_eq!(hex(&on(cpu, version)), bytes);
    }
    let counts = "v_accvgpr_write_b32 a20, v7\n.byte .kernel.vgpr_count, .kernel.agpr_count";
    assert!(hex(&on("gfx90a", counts)).ends_with("1d15"));

    let asks = ".ifdef .amdgcn.next_free_vgpr\n.byte 1\n.endif\n\
                .ifdef .option.machine_version_major\n.byte 2\n.endif";
    assert_assembles(&[
        (asks, "01"),
        (&format!(".amdgcn_target \"amdgcn--amdpal--gfx1100\"\n{asks}"), "02"),
    ]);
}

#[test]
fn a_name_without_a_value_is_an_error() {
    assert_errors(&[
        ("loop: s_branch lop", "lop", "did you mean loop?"),
        ("s_branch 1f", "1f", "no label 1 after this"),
        ("v_add_f32 v0, v1, vv2", "vv2", "did you mean v2?"),
        ("s_mov_b32 s0, vcc_low", "vcc_low", "did you mean vcc_lo?"),
        ("s_mov_b64 exce, 0", "exce", "did you mean exec?"),
        ("v_mov_b32 v0, bf800000", "bf800000", "did you mean 0xbf800000?"),
        ("v_acc = 4\nv_mov_b32 v[v_ac+1], 0", "v_ac+1", "did you mean v_acc?"),
        ("s_mov_b32 s0, elsewhere", "elsewhere", "declare it with .extern"),
        ("size = 1\n.long sise", "sise", "did you mean size?"),
        ("a = b + 1\nb = nowhere\n.long a", "a", "depends on \"nowhere\""),
        ("a = b + 1\nb = a + 1\n.long a", "a", "in a circle"),
        ("a = 1 / b\nb = 0\n.long a", "a", "divides by zero"),
        ("a: s_mov_b32 s0, a * 2", "a * 2", "only a linker knows"),
        ("a: s_nop a", "a", "not an address"),
        ("a: .short a", "a", "does not fit in 16 bits"),
        ("s_mov_b32 s0, a@rel23@lo", "a@rel23@lo", "the relocations are"),
        ("s_add_u32 s0, a@abs32@lo, b@abs32@lo", "b@abs32@lo", "room for one literal"),
    ]);
}

#[test]
fn code_sections_follow_each_other_at_their_alignment() {
    let text =
        ".section .text.a\n.p2align 4\na: s_nop 1\n.text\ns_branch a\n.section .text.a\ns_nop 2";
    let input = on("gfx1100", text);
    assert_eq!((&hex(&input)[..], input.notices()), ("ffffa0bf010080bf020080bf", &[][..]));
    let second = &input.regions()[1];
    assert_eq!((second.address(), &second.labels()[0].name[..]), (16, "a"));
    assert_eq!((input.relocation_at(0), second.line_of(4)), (Some("a"), Some(7)));
    assert_eq!(input.statement_at(20).map(|span| &text[span]), Some("s_nop 2"));
}

#[test]
fn a_descriptor_amid_the_code_leaves_a_gap() {
    let input = on("gfx900", "k:\n.amd_kernel_code_t\n.end_amd_kernel_code_t\ns_mov_b32 s0, k");
    let region = &input.regions()[0];
    assert_eq!((region.address(), &region.labels()[0].name[..]), (256, "k"));
    assert_eq!(hex(&input), "ff0080befcfeffff");
}

#[test]
fn an_instruction_outside_code_is_not_lost_in_silence() {
    let input = on("gfx1100", ".rodata\ns_endpgm");
    assert_eq!((input.regions(), input.notices()[0].severity()), (&[][..], Severity::Warning));
}

#[test]
fn hex_that_passes_for_a_float_draws_a_warning() {
    let input = on("gfx1100", "v_mov_b32 v0, 3e000000");
    let [notice] = input.notices() else { panic!("{:?}", input.notices()) };
    assert!(notice.message().contains("0x3e000000"), "{notice}");
    assert_assembles(&[("v_mov_b32 v0, 3e0", "ff02007e00004040")]);
}
