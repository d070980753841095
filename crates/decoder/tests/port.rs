//! The same instruction on another target.

use gfxlens_decoder::Target;
use gfxlens_decoder::assemble::Assembler;
use gfxlens_decoder::port::Port;

fn port(from: &str, text: &str, to: &str) -> Result<Port, String> {
    let [from, to] = [from, to].map(|cpu| Target::parse(cpu, "").unwrap().0);
    let assembled = Assembler::new(from).instruction(text, 0, &|_| None).expect(text);
    assembled.instruction.port(to).map_err(|reason| reason.to_string())
}

/// Each line has a CPU and a text, another CPU, and what to expect there.
fn cases(table: &str) -> impl Iterator<Item = (Result<Port, String>, Vec<&str>)> {
    table.trim().lines().map(|line| {
        let cells: Vec<&str> = line.split(" | ").map(str::trim).collect();
        (port(cells[0], cells[1], cells[2]), cells)
    })
}

#[test]
fn names_spellings_and_units_are_converted() {
    let table = "
        gfx900 | s_load_dword s0, s[2:3], 0x10 | gfx1100 | s_load_b32 s0, s[2:3], 0x10
        gfx900 | s_load_dword s0, s[2:3], 0x10 | gfx600 | s_load_dword s0, s[2:3], 0x4 | counts dwords
        gfx700 | s_load_dword s0, s[2:3], 0x100 | gfx803 | s_load_dword s0, s[2:3], 0x400 | counts bytes
        gfx803 | v_add_u32 v0, vcc, v1, v2 | gfx900 | v_add_co_u32_e32 v0, vcc, v1, v2
        gfx803 | v_add_u32 v0, vcc, v1, v2 | gfx1030 | v_add_co_u32 v0, vcc_lo, v1, v2 | 32 lanes
        gfx1030 | v_cndmask_b32 v0, v1, v2, vcc_lo | gfx900 | v_cndmask_b32_e32 v0, v1, v2, vcc | 64 lanes
        gfx1030 | v_cmpx_eq_u32 v1, v2 | gfx900 | v_cmpx_eq_u32_e64 exec, v1, v2
        gfx900 | v_cmpx_eq_u32 vcc, v1, v2 | gfx1030 | v_cmpx_eq_u32_e32 v1, v2 | not vcc
        gfx1030 | v_cvt_f32_f16 v0, v1 | gfx1100 | v_cvt_f32_f16_e32 v0, v1.l
        gfx1100 | v_add_f16 v0.l, v1.l, v2.l | gfx1030 | v_add_f16_e32 v0, v1, v2
        gfx900 | v_cvt_f16_f32 v0, v1 | gfx1030 | v_cvt_f16_f32_e32 v0, v1 | other half
        gfx803 | s_waitcnt vmcnt(15) | gfx900 | s_waitcnt vmcnt(63) expcnt(7) lgkmcnt(15)
        gfx900 | s_waitcnt vmcnt(1) | gfx1100 | s_waitcnt vmcnt(1) | counts stores
        gfx900 | ds_read_b32 v0, v1 | gfx1200 | ds_load_b32 v0, v1
        gfx900 | ds_read_b32 v0, v1 | gfx803 | ds_read_b32 v0, v1 | reads m0
        gfx900 | global_atomic_add v0, v[2:3], v1, off glc | gfx942 | global_atomic_add v0, v[2:3], v1, off sc0
        gfx942 | flat_atomic_add v0, v[2:3], v1 sc0 | gfx1200 | flat_atomic_add_u32 v0, v[2:3], v1 th:TH_ATOMIC_RETURN
        gfx1100 | buffer_load_b32 v0, off, s[0:3], 0 | gfx1200 | buffer_load_b32 v0, off, s[0:3], null | descriptor
        gfx1200 | s_getreg_b32 s0, hwreg(HW_REG_WAVE_MODE) | gfx900 | s_getreg_b32 s0, hwreg(HW_REG_MODE) | laid out
        gfx906 | v_dot4_i32_i8 v0, v1, v2, v3 | gfx1100 | v_dot4_i32_i8 v0, v1, v2, v3
        gfx1100 | v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v2 | gfx1200 | v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v2";
    for (port, cells) in cases(table) {
        let port = port.unwrap_or_else(|reason| panic!("{cells:?}: {reason}"));
        assert_eq!(port.instruction.text(), cells[3]);
        let caveats = port.caveats.join(" ");
        let is_expected = cells.get(4).map_or(caveats.is_empty(), |part| caveats.contains(part));
        assert!(is_expected, "{cells:?}: {caveats}");
    }
}

#[test]
fn what_cannot_be_kept_is_refused() {
    let table = "
        gfx900 | v_add_u32 v0, v1, v2 | gfx803 | v_add_u32 is another instruction
        gfx900 | v_mac_f32 v0, v1, v2 | gfx1100 | has no v_mac_f32
        gfx900 | s_load_dword s0, s[2:3], 0x2 | gfx700 | no whole number
        gfx900 | global_load_dword v0, v[2:3], off glc | gfx1200 | cache policy
        gfx900 | s_getreg_b32 s0, hwreg(40) | gfx1030 | bare number
        gfx900 | s_waitcnt vmcnt(20) | gfx803 | At 20
        gfx1030 | v_add_f32_e64 v0, s1, s2 | gfx900 | At s2
        gfx1030 | v_cmp_eq_u32 s4, v1, v2 | gfx900 | At s4
        gfx1100 | v_add_f16 v0.l, v1.h, v2.l | gfx900 | At v1";
    for (port, cells) in cases(table) {
        assert!(
            port.as_ref().is_err_and(|reason| reason.contains(cells[3])),
            "{cells:?}: {port:?}"
        );
    }
}

#[test]
fn fields_move_appear_and_go() {
    let moves = port("gfx900", "s_load_dword s0, s[2:3], 0x10", "gfx1100").unwrap().moves;
    let of = |name| {
        let field = moves.iter().find(|field| field.name == name)?;
        Some((&field.old_bits[..], &field.new_bits[..]))
    };
    assert_eq!(of("GLC"), Some((&[(16, 16)][..], &[(14, 14)][..])));
    assert_eq!(of("DLC"), Some((&[][..], &[(13, 13)][..])));
    assert_eq!(of("IMM"), Some((&[(17, 17)][..], &[][..])));
    assert_eq!(of("SBASE"), None);
}

#[test]
fn a_cpu_that_decodes_alike_may_still_lack_a_register() {
    let reason = port("gfx801", "s_mov_b32 s0, xnack_mask_lo", "gfx803").unwrap_err();
    assert_eq!(reason, "At xnack_mask_lo: gfx803 has no xnack_mask_lo.");
    assert!(port("gfx801", "s_mov_b32 s0, vcc_lo", "gfx803").is_ok());
    assert!(port("gfx900", "s_mov_b32 s0, xnack_mask_lo", "gfx902").is_ok());
}
