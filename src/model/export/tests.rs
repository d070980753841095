use super::*;
use crate::model::code::MachineCode;
use gfxlens_input::{Options, Region, read_text};
use std::sync::Arc;

const CODE: [u8; 14] = [1, 5, 10, 6, 0xff, 0xff, 0xff, 0xff, 0, 0, 0xb0, 0xbf, 1, 2];

fn written(format: Format, cpu: &str, code: &[u8]) -> String {
    let code = MachineCode::new(vec![Region::new(0, code.into())], Vec::new());
    let target = Target::parse(cpu, "").unwrap().0;
    format.write(&Listing::new(Arc::new(code), target), target, 0..=usize::MAX).unwrap()
}

#[test]
fn words_that_are_no_instruction_keep_their_bytes() {
    assert_eq!(
        written(Format::Assembly, "gfx1200", &CODE),
        "v_add_f32_e32 v5, v1, v2\n.long 0xffffffff\ns_endpgm\n.byte 0x01, 0x02\n"
    );
}

#[test]
fn text_that_would_give_other_bytes_or_none_is_a_comment() {
    for (cpu, dwords, expected) in [
        ("gfx1200", &[0xd503_0005_u32, 0x0202_0501][..], "v_add_f32_e64 v5, v1, v2"),
        // The filler of older compilers, and a stray bit.
        (
            "gfx1200",
            &[0xd503_0005, 0x0002_0501],
            ".long 0xd5030005, 0x00020501 ; v_add_f32_e64 v5, v1, v2",
        ),
        (
            "gfx1200",
            &[0xd503_0005, 0x0102_0501],
            ".long 0xd5030005, 0x01020501 ; v_add_f32_e64 v5, v1, v2",
        ),
        // Half of the literal is not in the text.
        (
            "gfx1200",
            &[0xd704_0002, 0x0202_02ff, 0xffff_8000],
            ".long 0xd7040002, 0x020202ff, 0xffff8000 ; v_sub_nc_u16 v2.l, 0x8000, v1.l",
        ),
        // LLVM requires other fixed bits.
        (
            "gfx1250",
            &[0xd031_0000, 0x0020_0000, 0x7c7c_2420],
            ".long 0xd0310000, 0x00200000, 0x7c7c2420 \
             ; would be tensor_load_to_lds s[32:35], s[36:43] th:TH_LOAD_HT",
        ),
        // Two scalar sources are one too many.
        (
            "gfx900",
            &[0xd101_0005, 0x0000_0401],
            ".long 0xd1010005, 0x00000401 ; v_add_f32_e64 v5, s1, s2",
        ),
    ] {
        let bytes: Vec<u8> = dwords.iter().flat_map(|dword| dword.to_le_bytes()).collect();
        assert_eq!(written(Format::Assembly, cpu, &bytes), format!("{expected}\n"));
    }
}

#[test]
fn each_wave_size_is_exported_for_its_own() {
    let region = |address| Region::new(address, vec![1, 5, 0, 2]);
    let regions = vec![region(0), region(4).with_attributes("+wavefrontsize64".into())];
    let target = Target::parse("gfx1030", "").unwrap().0;
    let listing = Listing::new(Arc::new(MachineCode::new(regions, Vec::new())), target);
    let written = |format: Format| format.write(&listing, target, 0..=4).unwrap();
    assert_eq!(
        written(Format::Assembly),
        "; For all parts at once: llvm-mc -triple=amdgcn -mcpu=gfx1030 \
         -mattr=+wavefrontsize64,+wavefrontsize32\n\n\
         ; -mcpu=gfx1030\nv_cndmask_b32_e32 v0, v1, v2, vcc_lo\n\n\
         ; -mcpu=gfx1030 -mattr=+wavefrontsize64\nv_cndmask_b32_e32 v0, v1, v2, vcc\n"
    );
    assert!(
        written(Format::CArray).contains("vcc_lo\n    // -mcpu=gfx1030 -mattr=+wavefrontsize64\n")
    );
    let test = written(Format::LlvmTest);
    for part in [
        "# RUN: grep ' W32$' %s | llvm-mc -triple=amdgcn -mcpu=gfx1030 -disassemble",
        "# RUN: grep ' W64$' %s | llvm-mc -triple=amdgcn -mcpu=gfx1030 -mattr=+wavefrontsize64 ",
        "0x01,0x05,0x00,0x02 # W64\n# W64: v_cndmask_b32_e32 v0, v1, v2, vcc ;",
    ] {
        assert!(test.contains(part), "{test}");
    }
}

#[test]
fn exported_bytes_paste_back() {
    let cases = [
        (Format::Bytes, 14),
        (Format::CArray, 14),
        (Format::CArray, 12),
        (Format::Dwords, 12),
        (Format::LlvmTest, 4),
    ];
    for (format, size) in cases {
        let text = written(format, "gfx1200", &CODE[..size]);
        let input = read_text(&text, &Options::default()).unwrap();
        assert_eq!(input.regions()[0].bytes(), &CODE[..size], "{text}");
        let notices: Vec<_> = input.notices().iter().map(|notice| notice.message()).collect();
        match size % 4 {
            0 => assert_eq!(notices, [""; 0], "{text}"),
            _ => assert!(
                matches!(notices[..], [only] if only.contains("not whole dwords")),
                "{text}"
            ),
        }
    }
}

#[test]
fn a_test_for_the_oldest_cpus_assembles() {
    assert_eq!(
        written(Format::LlvmTest, "gfx600", &[0, 0, 0x81, 0xbf]),
        "// RUN: llvm-mc -triple=amdgcn -mcpu=gfx600 -show-encoding < %s | FileCheck %s\n\n\
             s_endpgm\n// CHECK: s_endpgm ; encoding: [0x00,0x00,0x81,0xbf]\n"
    );
}

#[test]
fn exported_assembly_pastes_back() {
    let [plain, odd] = [&CODE[..4], &[5, 0, 3, 0xd5, 1, 5, 2, 0]];
    let mut options = Options::default();
    options.mcpu = Some("gfx1200".into());
    for pieces in
        [&[odd][..], &[plain, odd], &[odd, odd, plain, odd], &[plain, plain, odd, &CODE[4..12]]]
    {
        let text = written(Format::Assembly, "gfx1200", &pieces.concat());
        let code = MachineCode::from(read_text(&text, &options).unwrap());
        assert_eq!(code.bytes().collect::<Vec<_>>(), pieces.concat(), "{text}");
    }
}

#[test]
fn an_exported_refusal_pastes_back() {
    let refused = [0, 0, 0x31, 0xd0, 0, 0, 0x20, 0, 0x20, 0x24, 0x7c, 0x7c];
    let mut options = Options::default();
    options.mcpu = Some("gfx1250".into());
    for bytes in [refused.to_vec(), [&refused, &CODE[..4], &refused].concat()] {
        let text = written(Format::Assembly, "gfx1250", &bytes);
        let code = MachineCode::from(read_text(&text, &options).unwrap());
        assert_eq!(code.bytes().collect::<Vec<_>>(), bytes, "{text}");
    }
}
