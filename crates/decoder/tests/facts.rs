//! The typed facts of instructions.

use gfxlens_decoder::assemble::Assembler;
use gfxlens_decoder::facts::{Access, Facts, Flow, OperandValue, Unit};
use gfxlens_decoder::{Context, Instruction, Target};

fn instruction(cpu: &str, text: &str) -> Instruction {
    let assembler = Assembler::new(Target::parse(cpu, "").unwrap().0);
    assembler.instruction(text, 0x100, &|_: &str| None).expect(text).instruction
}

fn facts(cpu: &str, text: &str) -> Facts {
    instruction(cpu, text).facts(Context::at(0x100)).unwrap()
}

/// Each register operand as `name:Access`, in brackets if it is implicit.
fn accesses(cpu: &str, text: &str) -> String {
    let facts = facts(cpu, text);
    let words = facts.operands().iter().filter_map(|operand| match operand.value {
        OperandValue::Registers(name) if operand.is_implicit => {
            Some(format!("({name}:{:?})", operand.access))
        }
        OperandValue::Registers(name) => Some(format!("{name}:{:?}", operand.access)),
        _ => None,
    });
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn operands_say_how_they_are_accessed() {
    for (cpu, text, expected) in [
        ("gfx900", "s_add_u32 s0, s1, s2", "s0:Write s1:Read s2:Read (scc:Write)"),
        ("gfx900", "s_cmov_b32 s0, s1", "s0:ConditionalWrite s1:Read (scc:Read)"),
        ("gfx900", "s_addk_i32 s0, 1", "s0:ReadWrite (scc:Write)"),
        ("gfx900", "v_mov_b32 v0, v1", "v0:Write v1:Read (exec:Read)"),
        ("gfx900", "ds_read_u16_d16_hi v0, v1", "v0:PartialWrite v1:Read (exec:Read)"),
        ("gfx1100", "v_mov_b32 v0, s1", "v0:Write s1:Read (exec_lo:Read)"),
    ] {
        assert_eq!(accesses(cpu, text), expected, "{text}");
    }
    let masked = facts("gfx900", "v_mov_b32_dpp v0, v1 row_shl:1 row_mask:0x3 bank_mask:0xf");
    assert_eq!(masked.operands()[0].access, Access::ConditionalWrite);
    let permuted = facts("gfx1100", "v_permlane16_b32 v0, v1, s0, s1");
    assert_eq!(permuted.operands()[0].access, Access::ConditionalWrite);
}

#[test]
fn constants_and_modifiers_are_typed() {
    let fma = facts("gfx1100", "v_fma_f32 v0, -|v1|, 0.5, 0x12345678");
    let [_, source, inline, literal, ..] = fma.operands() else { panic!("{fma:?}") };
    assert!(source.modifiers.neg && source.modifiers.abs && !inline.modifiers.neg);
    assert_eq!(inline.value, OperandValue::InlineConstant(0.5_f32.to_bits().into()));
    assert_eq!(literal.value, OperandValue::Literal(0x1234_5678));
    for (text, value) in [("s_addk_i32 s0, -2", -2), ("s_cmpk_lt_u32 s0, 0xfffe", 0xfffe)] {
        assert_eq!(facts("gfx900", text).operands()[1].value, OperandValue::Immediate(value));
    }
    assert_eq!(facts("gfx900", "s_branch 2").operands()[0].value, OperandValue::Target(0x10c));
}

#[test]
fn each_generation_raises_its_own_counters() {
    for (cpu, text, expected) in [
        ("gfx900", "global_store_dword v[0:1], v2, off", "vmcnt"),
        ("gfx1030", "global_store_dword v[0:1], v2, off", "vscnt"),
        ("gfx1030", "global_atomic_add v[0:1], v2, off", "vscnt"),
        ("gfx1030", "global_atomic_add v3, v[0:1], v2, off glc", "vmcnt"),
        ("gfx900", "flat_load_dword v2, v[0:1]", "vmcnt lgkmcnt"),
        ("gfx1200", "flat_load_b32 v2, v[0:1]", "loadcnt dscnt"),
        ("gfx1200", "s_load_b32 s2, s[0:1], 0", "kmcnt"),
        ("gfx1250", "global_load_b32 v2, v[0:1], off", "loadcnt xcnt"),
        ("gfx900", "exp mrt0 v0, v0, v0, v0", "expcnt"),
        ("gfx900", "v_mov_b32 v0, v1", ""),
    ] {
        let names: Vec<_> = facts(cpu, text).counters().iter().map(|each| each.name()).collect();
        assert_eq!(names.join(" "), expected, "{cpu}: {text}");
    }
}

#[test]
fn a_wait_names_only_the_counters_that_hold_the_wave() {
    let waits = |cpu, text| -> Vec<_> {
        facts(cpu, text).waits().iter().map(|each| (each.counter.name(), each.at_most)).collect()
    };
    assert_eq!(waits("gfx900", "s_waitcnt lgkmcnt(2)"), [("lgkmcnt", Some(2))]);
    assert_eq!(waits("gfx1030", "s_waitcnt_vscnt null, 3"), [("vscnt", Some(3))]);
    assert_eq!(waits("gfx1030", "s_waitcnt_vscnt s0, 3"), [("vscnt", None)]);
    let mut both = waits("gfx1200", "s_wait_loadcnt_dscnt 0x102");
    both.sort_unstable();
    assert_eq!(both, [("dscnt", Some(2)), ("loadcnt", Some(1))]);
}

#[test]
fn rows_give_the_flow_and_the_unit() {
    for (text, flow, unit) in [
        ("s_mov_b32 s0, s1", Flow::Next, Unit::Scalar),
        ("s_branch 2", Flow::Jump, Unit::Control),
        ("s_cbranch_scc0 2", Flow::Branch, Unit::Control),
        ("s_endpgm", Flow::End, Unit::Control),
        ("v_add_f32 v0, v1, v2", Flow::Next, Unit::Vector),
        ("s_load_dword s2, s[0:1], 0", Flow::Next, Unit::ScalarMemory),
    ] {
        let facts = facts("gfx900", text);
        assert_eq!((facts.flow, facts.unit), (flow, unit), "{text}");
    }
}

#[test]
fn a_matrix_product_has_its_shape() {
    let shape = |cpu, text| facts(cpu, text).matrix.map(|at| (at.m, at.n, at.k, at.blocks));
    assert_eq!(shape("gfx908", "v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[0:3]"), Some((4, 4, 1, 16)));
    let wmma = "v_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[16:23], v[0:7]";
    assert_eq!(shape("gfx1100", wmma), Some((16, 16, 16, 1)));
    assert_eq!(shape("gfx908", "v_fma_f32 v0, v1, v2, v3"), None);
}

#[test]
fn finding_facts_allocates_nothing() {
    let instructions = [
        "v_dual_fmac_f32 v0, v1, v2 :: v_dual_mov_b32 v3, 1.5",
        "image_sample v[0:3], [v4, v6], s[0:7], s[8:11] dmask:0xf dim:SQ_RSRC_IMG_2D",
        "s_getreg_b32 s0, hwreg(HW_REG_MODE)",
        "s_waitcnt vmcnt(0)",
    ]
    .map(|text| instruction("gfx1100", text));
    let allocations = allocation_counter::measure(|| {
        assert!(instructions.iter().all(|each| each.facts(Context::at(0)).is_some()));
    });
    assert_eq!(allocations.count_total, 0);
}
