//! The catalogue agrees with decoding, follows renames, and has a sound example of everything.

use std::collections::HashMap;

use gfxlens_decoder::catalogue::{Opcode, Slot, without_suffix};
use gfxlens_decoder::{Attribute, Context, Cpu, Instruction, Target};

fn target(cpu: &str, mattr: &str) -> Target {
    Target::parse(cpu, mattr).unwrap().0
}

/// Every CPU in every mode, without those that decode like an earlier one.
fn distinct_targets() -> Vec<Target> {
    let mut targets: Vec<Target> = Vec::new();
    for plain in Cpu::all().map(Target::new) {
        let modes = plain
            .cpu()
            .attributes()
            .filter(|mode| [Attribute::WAVE64, Attribute::REAL_TRUE16].contains(mode));
        for target in
            [plain].into_iter().chain(modes.map(|mode| plain.with(mode, !plain.has(mode))))
        {
            if !targets.iter().any(|known| known.decodes_like(target)) {
                targets.push(target);
            }
        }
    }
    targets
}

fn place(opcode: &Opcode) -> String {
    format!("{} {} {}", opcode.mnemonic(), opcode.map().name(), opcode.number())
}

fn slot(target: Target, format: &str, number: u32) -> Slot {
    target.opcode_maps().into_iter().find(|map| map.name() == format).unwrap().slot(number)
}

#[test]
fn every_opcode_has_an_example_without_notes() {
    let mut faults = Vec::new();
    let mut checked: HashMap<(&str, String), Instruction> = HashMap::new();
    for target in distinct_targets() {
        for opcode in target.opcodes() {
            // Building is slow, and gives the same again where a sibling's example reads the same.
            let key = (target.cpu().family(), place(&opcode));
            if checked
                .get(&key)
                .is_some_and(|known| target.decode(known.bytes()).text() == known.text())
            {
                continue;
            }
            let name = format!("{:?} {} {}", target.cpu(), target.mattr(), place(&opcode));
            let Some(example) = opcode.example() else {
                faults.push(format!("{name}: none"));
                continue;
            };
            checked.insert(key, example);
            let decoded = target.decode(example.bytes());
            let mut explanation = decoded.explain(Context::default());
            // Every indexed move has this note, whatever its operands.
            explanation.notes.retain(|note| !note.contains("the register that M0 counts from"));
            if !decoded.opcodes().contains(&opcode) || !explanation.notes.is_empty() {
                faults.push(format!("{name}: {} {:?}", explanation.text, explanation.notes));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn examples_are_plain() {
    for (cpu, text) in [
        ("gfx1200", "v_add_f32_e32 v0, v1, v2"),
        ("gfx1200", "v_fma_f64 v[0:1], v[2:3], v[4:5], v[6:7]"),
        ("gfx900", "v_pk_add_f16 v0, v1, v2"),
        ("gfx942", "v_dot2_f32_f16 v0, v1, v2, v3"),
        ("gfx900", "s_and_b64 s[0:1], s[2:3], s[4:5]"),
        ("gfx1100", "global_load_b32 v0, v1, s[0:1]"),
        ("gfx1100", "ds_add_u32 v0, v1"),
        ("gfx1100", "image_atomic_cmpswap v[0:1], v2, s[0:7] dmask:0x3 dim:SQ_RSRC_IMG_1D"),
        ("gfx900", "tbuffer_load_format_x v0, off, s[0:3], s4"),
        ("gfx1100", "v_dual_mul_f32 v0, v1, v2 :: v_dual_mov_b32 v3, v4"),
    ] {
        let mnemonic = without_suffix(text.split(' ').next().unwrap());
        assert_eq!(target(cpu, "").opcodes_named(mnemonic)[0].example().unwrap().text(), text);
    }
}

#[test]
fn an_instruction_is_followed_through_renames_and_formats() {
    let on = |from: &str, mnemonic: &str, to: &str| -> Vec<String> {
        target(from, "").opcodes_named(mnemonic)[0].on(target(to, "")).iter().map(place).collect()
    };
    assert_eq!(on("gfx600", "s_load_dword", "gfx1200"), ["s_load_b32 SMEM 0"]);
    assert_eq!(on("gfx600", "v_add_i32", "gfx1100"), ["v_add_co_u32 VOP3 768"]);
    assert_eq!(on("gfx900", "buffer_load_dword", "gfx1100"), ["buffer_load_b32 MUBUF 20"]);
    assert_eq!(on("gfx900", "v_add_u32", "gfx1010")[0], "v_add_nc_u32 VOP2 37");
    // The add of gfx8 has a carry, and its namesake on gfx9 has none.
    assert_eq!(
        on("gfx803", "v_add_u32", "gfx900"),
        ["v_add_co_u32 VOP2 25", "v_add_co_u32 VOP3 281"]
    );
    assert_eq!(on("gfx900", "v_add_u32", "gfx803"), [""; 0]);
}

#[test]
fn a_generation_says_which_of_its_cpus_have_an_instruction() {
    let generations = target("gfx1100", "").opcodes_named("v_fmac_f32")[0].across_generations();
    let of = |name| generations.iter().find(|each| each.generation == name).unwrap();
    assert!(of("gfx8").opcodes.is_empty() && of("gfx10").on_every_cpu && !of("gfx9").on_every_cpu);
    assert_eq!(
        of("gfx9").cpus.iter().map(|cpu| cpu.name()).collect::<Vec<_>>(),
        ["gfx906", "gfx908"]
    );
    assert_eq!(place(&of("gfx9").opcodes[0]), "v_fmac_f32 VOP2 59");
}

#[test]
fn slots_tell_holes_from_what_is_elsewhere() {
    let vega = target("gfx900", "");
    assert_eq!(slot(vega, "SOPP", 100), Slot::Hole);
    assert!(matches!(slot(vega, "VOP2", 63), Slot::OtherFormat(map) if map.name() == "VOP1"));
    assert!(
        matches!(slot(vega, "VOP2", 59), Slot::NeedsCpu(opcode) if opcode.target().cpu().name() == "gfx906")
    );
    let dual = slot(target("gfx1100", "+wavefrontsize64"), "VOPD-Y", 8);
    assert!(matches!(dual, Slot::NeedsAttribute(opcode) if opcode.target().has(Attribute::WAVE32)));
    let places = vega.decode(&0xbfe4_0000_u32.to_le_bytes()).places_in_maps();
    assert_eq!((places[0].0.name(), places[0].1), ("SOPP".into(), 100));
}

#[test]
fn the_maps_have_distinct_names_and_hold_every_opcode() {
    for target in distinct_targets() {
        let (maps, mut used) = (target.opcode_maps(), Vec::new());
        for map in &maps {
            assert_eq!(
                maps.iter().filter(|other| other.name() == map.name()).count(),
                1,
                "{}",
                map.name()
            );
            for number in 0..map.size() {
                if let Slot::Used(opcodes) = map.slot(number) {
                    used.extend(opcodes);
                }
            }
        }
        assert!(used == target.opcodes(), "{target:?}");
    }
}
