//! The two spellings of 16-bit operands. The bytes are llvm-mc 23's, in the mode of each spelling.

use gfxlens_decoder::Target;
use gfxlens_decoder::assemble::{Assembler, Mistake};

const WHOLE: &str = "v_add_f16 v5, v1, v2";
const HALVES: &str = "v_add_f16 v5.l, v1.h, v2.l";
const OP_SEL: &str = "v_fma_f16 v5, v1, v2, v3 op_sel:[1,0,0,1]";

fn target(cpu: &str, mattr: &str) -> Target {
    Target::parse(cpu, mattr).unwrap().0
}

fn hex(assembler: &Assembler, text: &str) -> Result<String, Mistake> {
    let instruction = assembler.instruction(text, 0, &|_| None)?.instruction;
    assert!(instruction.is_valid(), "{text}");
    Ok(instruction.bytes().iter().map(|byte| format!("{byte:02x}")).collect())
}

#[test]
fn by_default_either_spelling_assembles() {
    for cpu in ["gfx1100", "gfx1200", "gfx1250"] {
        let assembler = Assembler::new(target(cpu, ""));
        for (text, bytes) in [
            (WHOLE, "01050a64"),
            (HALVES, "81050a64"),
            (OP_SEL, "054848d601050e04"),
            ("v_add_f16 v200, v1, v2", "c80032d501050202"),
        ] {
            assert_eq!(hex(&assembler, text).unwrap(), bytes, "{cpu}: {text}");
        }
    }
}

#[test]
fn halves_are_marked_where_the_default_lacks_them() {
    let assembler = Assembler::new(target("gfx1310", ""));
    let needs_true16 = |text| assembler.instruction(text, 0, &|_| None).unwrap().needs_true16;
    assert_eq!([WHOLE, HALVES].map(needs_true16), [false, true]);
}

#[test]
fn a_chosen_mode_takes_what_llvm_takes_in_it() {
    let with = Assembler::in_chosen_mode(target("gfx1200", "+real-true16"));
    for text in [HALVES, OP_SEL, "v_cmp_eq_f16 vcc_lo, v1, v2", "v_fmac_f16 v5, v1, v2"] {
        assert!(hex(&with, text).is_ok(), "{text}");
    }
    for text in [WHOLE, "v_add_f16_e64 v5, v1, v2", "v_cvt_f32_f16 v5, v1"] {
        assert!(hex(&with, text).unwrap_err().message.contains("-real-true16"), "{text}");
    }
    for without in [
        Assembler::new(target("gfx1200", "-real-true16")),
        Assembler::in_chosen_mode(target("gfx1310", "")),
    ] {
        assert!(hex(&without, WHOLE).is_ok());
        assert!(hex(&without, HALVES).unwrap_err().message.contains("+real-true16"));
    }
}

#[test]
fn a_mistake_is_found_past_operands_in_the_other_spelling() {
    let text = "v_add_f16 v5, v1, v256";
    let mistake = hex(&Assembler::new(target("gfx1200", "")), text).unwrap_err();
    assert!(mistake.span.start >= text.find("v256").unwrap(), "{mistake:?}");
}
