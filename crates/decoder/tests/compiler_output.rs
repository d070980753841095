//! What LLVM 23's compiler emits is ordinary code, whatever it leaves in unused bits.

use gfxlens_decoder::{Context, Target};

fn bytes(dwords: &[u32]) -> Vec<u8> {
    dwords.iter().flat_map(|dword| dword.to_le_bytes()).collect()
}

#[test]
fn compiler_output_has_no_notes() {
    let cases: [(&str, &[u32], &str); 8] = [
        ("gfx1201", &[0xd5030005, 0x02020501], "v_add_f32_e64 v5, v1, v2"),
        ("gfx1201", &[0xd5030005, 0x00020501], "v_add_f32_e64 v5, v1, v2"),
        ("gfx900", &[0x4e0200ff, 0xffff8000], "v_sub_u16_e32 v1, 0x8000, v0"),
        ("gfx1170", &[0xca100102, 0x1b1c010e], "v_dual_mov_b32 v27, v2 :: v_dual_mov_b32 v28, v14"),
        (
            "gfx1250",
            &[0xcf208100, 0x00000104, 0x0e000008],
            "v_dual_mov_b32 v8, v0 :: v_dual_mov_b32 v14, v4",
        ),
        ("gfx1250", &[0xd73d0000, 0x02000400], "v_lshrrev_b64 v[0:1], s0, s[2:3]"),
        ("gfx1100", &[0xcc164001, 0x7c120702], "v_dot4_i32_i8 v1, v2, v3, v4"),
        ("gfx1200", &[0xcc164001, 0x7c120702], "v_dot4_i32_iu8 v1, v2, v3, v4 neg_lo:[1,1,0]"),
    ];
    for (cpu, dwords, text) in cases {
        let instruction = Target::parse(cpu, "").unwrap().0.decode(&bytes(dwords));
        let explanation = instruction.explain(Context::default());
        assert_eq!((explanation.text.as_str(), explanation.notes), (text, vec![]), "{cpu}");
    }
}

#[test]
fn the_wait_that_only_the_compiler_knows_is_named() {
    let instruction = Target::parse("gfx1310", "").unwrap().0.decode(&bytes(&[0xbfc30000]));
    let message = instruction.problem().unwrap().message;
    assert!(message.contains("s_wait_bvhcnt") && message.contains("compiler"), "{message}");
}
