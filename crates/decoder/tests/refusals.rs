//! What is said of an instruction that does not decode: its length, its name, and what it would be.

use gfxlens_decoder::catalogue::Slot;
use gfxlens_decoder::{Context, Instruction, ProblemKind, Target};

const S_NOP: u32 = 0xbf80_0000;

fn target(name: &str) -> Target {
    let (cpu, mattr) = name.split_once(' ').unwrap_or((name, ""));
    Target::parse(cpu, mattr).unwrap().0
}

fn bytes(dwords: &[u32]) -> Vec<u8> {
    dwords.iter().flat_map(|dword| dword.to_le_bytes()).collect()
}

/// The refused instruction that takes exactly these dwords, although more code follows.
#[track_caller]
fn refused(on: &str, dwords: &[u32]) -> Instruction {
    let instruction = target(on).decode(&bytes(&[dwords, &[S_NOP; 4]].concat()));
    assert!(!instruction.is_valid(), "{on} {dwords:08x?}");
    assert_eq!(instruction.bytes(), bytes(dwords), "{on} {dwords:08x?}");
    instruction
}

#[test]
fn a_refused_instruction_takes_its_whole_length_and_says_what_it_would_be() {
    let cases: &[(&str, &[u32], &str)] = &[
        // Two from AMD's own kernels.
        (
            "gfx1250",
            &[0xd031_0000, 0x0020_0000, 0x7c7c_2420],
            "tensor_load_to_lds s[32:35], s[36:43] th:TH_LOAD_HT",
        ),
        (
            "gfx1250",
            &[0xcc88_0064, 0x1a02_1108],
            "v_wmma_f32_32x16x128_f4 v[100:115], v[8:23], v[8:15], 0",
        ),
        // A prefix and the instruction that it scales are one.
        (
            "gfx1250",
            &[0xcc35_8000, 0x0402_0501, 0xcc33_0000, 0x0402_3108],
            "v_wmma_scale_f32_16x16x128_f8f6f4 v[0:7], v[8:23], v[24:39], v[0:7], v1, v2",
        ),
        ("gfx1030", &[0xd503_0400, 0x0002_0501], "v_add_f32_e64 v0, v1, v2"),
        ("gfx1030", &[0xd503_0400, 0x0002_04ff, 0x1234], "v_add_f32_e64 v0, 0x1234, v2"),
        ("gfx900", &[0x8000_ffd1, 0x1234], "s_add_u32 s0, ?, 0x1234"),
        ("gfx1250", &[0xa980_fed1, 1, 2], "s_add_nc_u64 s[0:1], ?, 0x200000001"),
        ("gfx1250", &[0x5800_00fe, 0x0402_0100], "v_fmamk_f32 v0, ?, 0x4020100, v0"),
        // There is no literal after VOP3 before gfx10.
        ("gfx900", &[0xd101_0000, 0x0002_04ff], "v_add_f32_e64 v0, ?, v2"),
        (
            "gfx900",
            &[0x7e00_02fa, 0xffc0_e401],
            "v_mov_b32_dpp v0, v1 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf",
        ),
        ("gfx900", &[0x7e00_04fa, 0xff00_e401], "v_readfirstlane_b32 s0, ?"),
        (
            "gfx1100",
            &[0xd503_0400, 0x0002_04e9, 0xfac6_8801],
            "v_add_f32_e64_dpp v0, v1, v2 dpp8:[0,1,2,3,4,5,6,7]",
        ),
        (
            "gfx1030",
            &[0xf000_010a, 0x0020_0001, 2],
            "image_load v0, [v1, v2], s[0:7] dmask:0x1 dim:SQ_RSRC_IMG_2D",
        ),
        // The opcode is that of another mode, or of another CPU of the generation.
        (
            "gfx1200 +wavefrontsize64",
            &[0xca10_0102, 0x0002_00ff, 0x1234],
            "v_dual_mov_b32 v0, v2 :: v_dual_mov_b32 v3, 0x1234",
        ),
        ("gfx1030", &[0x4000_0501, 0x1234], "v_madmk_f32 v0, v1, 0x1234, v2"),
    ];
    for &(on, dwords, text) in cases {
        let instruction = refused(on, dwords);
        assert_eq!(instruction.would_be(Context::default()).as_deref(), Some(text));
        assert_eq!(instruction.explain(Context::default()).following_fields, []);
    }
}

#[test]
fn the_dwords_that_are_announced_have_their_fields_and_their_faults() {
    let message = |dwords| refused("gfx900", dwords).problem().unwrap().message;
    assert_eq!(message(&[0x7e00_02fa, 0xff40_e401]), "in v_mov_b32, SRC1_NEG = 1 must be 0");
    let without_form = &[0x7e00_04fa, 0xff00_e401];
    assert_eq!(
        message(without_form),
        "in v_readfirstlane_b32, SRC0 = 0xfa calls for an SDWA or DPP dword, and it has no such form"
    );
    let fields = refused("gfx900", without_form).explain(Context::default()).fields;
    assert_eq!(fields.last().unwrap().name, "ROW_MASK");
}

#[test]
fn an_unknown_opcode_takes_one_dword() {
    let instruction = refused("gfx1100", &[0xd7ff_0000]);
    assert_eq!(instruction.would_be(Context::default()), None);
    assert_ne!(instruction.explain(Context::default()).following_fields, []);
}

#[test]
fn what_looks_like_a_branch_within_a_refused_instruction_is_none() {
    let code = bytes(&[0xd031_0000, 0xbfa0_0001, 0xbfa0_0001, 0xbfa0_0001]);
    let branches: Vec<_> = target("gfx1250").branches(&code, Context::at(0)).collect();
    assert_eq!(branches, [(12, 20)]);
}

#[test]
fn an_edit_that_makes_a_refused_instruction_longer_spares_the_next() {
    // s_add_u32 s0, ?, exec_hi, and then a literal in place of exec_hi.
    let draft = refused("gfx900", &[0x8000_7fd1]).draft().flip(15);
    assert_eq!((draft.bytes(), draft.replaces()), (&bytes(&[0x8000_ffd1, 0])[..], 4));
}

#[test]
fn a_cut_off_instruction_states_what_its_bits_prove() {
    let cases: &[(&str, &[u32], usize, &str)] = &[
        (
            "gfx1200",
            &[0xd613_0005],
            4,
            "v_fma_f32 is cut off: it takes at least 8 bytes, so it needs at least 4 more bytes",
        ),
        // SRC0 lacks the bit that tells v255 from a literal, and v250 from DPP.
        (
            "gfx1200",
            &[0xd613_0005, 0xff],
            5,
            "v_fma_f32 is cut off: it takes at least 8 bytes, so it needs at least 3 more bytes",
        ),
        (
            "gfx1200",
            &[0xd613_0005, 0xfa],
            5,
            "v_fma_f32 is cut off: it takes at least 8 bytes, so it needs at least 3 more bytes",
        ),
        (
            "gfx1200",
            &[0xd613_0005, 0xff],
            6,
            "v_fma_f32 is cut off: SRC0 = 0xff calls for a 32-bit literal, so it needs 6 more bytes",
        ),
        // Another source may call for a 64-bit literal.
        (
            "gfx1250",
            &[0xd613_0005, 0xff],
            6,
            "v_fma_f32 is cut off: SRC0 = 0xff calls for a 32-bit literal, so it needs at least 6 more bytes",
        ),
        (
            "gfx1200",
            &[0xd613_0005, 0x040e_04fa],
            8,
            "v_fma_f32 is cut off: SRC0 = 0xfa calls for a DPP16 dword, so it needs 4 more bytes",
        ),
        (
            "gfx900",
            &[0xd1cb_0005],
            4,
            "v_fma_f32 is cut off: it takes 8 bytes, so it needs 4 more bytes",
        ),
        (
            "gfx1200",
            &[0xc888_0501],
            4,
            "v_dual_fmamk_f32 :: v_dual_add_f32 is cut off: OPX = 2 calls for a 32-bit literal, so it needs 8 more bytes",
        ),
        // The last bit of the opcode is missing.
        (
            "gfx1030",
            &[0xe800_0000],
            4,
            "this MTBUF instruction is cut off: it takes at least 8 bytes, so it needs at least 4 more bytes",
        ),
        (
            "gfx1030",
            &[0xd503_0400],
            4,
            "v_add_f32 is cut off: it takes at least 8 bytes, so it needs at least 4 more bytes; besides, ABS = 4 must be 0",
        ),
    ];
    for &(on, dwords, length, message) in cases {
        let instruction = target(on).decode(&bytes(dwords)[..length]);
        let problem = instruction.problem().unwrap();
        assert_eq!((problem.kind, problem.message.as_str()), (ProblemKind::Truncated, message));
        assert_eq!(instruction.bytes().len(), length);
        assert_eq!(instruction.would_be(Context::default()), None);
    }
}

#[test]
fn a_documented_opcode_is_named_with_its_source_and_takes_its_whole_length() {
    let cases: &[(&str, &[u32], &str)] = &[
        (
            "gfx900",
            &[0xf128_0100, 0],
            "OP = 74 is image_gather4h_pck according to AMD's Vega manual",
        ),
        ("gfx600", &[0xe0d0_0000, 0], "OP = 52 is buffer_atomic_rsub according to CLRX's notes"),
        ("gfx803", &[0xbe80_3101], "OP = 49 is s_mov_fed_b32 according to AMD's headers"),
        ("gfx803", &[0xbe80_31ff, 0x1234], "OP = 49 is s_mov_fed_b32 "),
        ("gfx803", &[0x7e00_12fa, 0xff00_e401], "OP = 9 is v_mov_fed_b32 "),
        ("gfx1030", &[0xf108_010c, 0, 0, 0], "OP = 66 is image_load_by2 "),
        ("gfx1100", &[0xe0c4_0000, 0x8008_0080], "OP = 49 is buffer_load_lds_b32 "),
        (
            "gfx908",
            &[0xd3dc_0000, 0],
            "OP = 92 is v_accvgpr_wrfed according to AMD's CDNA 1 manual",
        ),
        ("gfx906", &[0xd3dc_0000], "OP = 92 is an unknown VOP3P opcode on gfx906"),
    ];
    for &(on, dwords, start) in cases {
        let problem = refused(on, dwords).problem().unwrap();
        assert_eq!(problem.kind, ProblemKind::UnknownOpcode);
        assert!(problem.message.starts_with(start), "{}", problem.message);
    }
    let [(map, opcode)] = refused("gfx900", &[0xf128_0100, 0]).places_in_maps()[..] else {
        panic!("it is in one map")
    };
    let (mnemonic, source) = ("image_gather4h_pck", "AMD's Vega manual");
    assert_eq!(map.slot(opcode), Slot::Documented { mnemonic, source });
}
