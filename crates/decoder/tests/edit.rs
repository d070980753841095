//! Editing: only the chosen bits change, lengths follow, and choices decode.

mod vectors;

use gfxlens_decoder::{Choice, Context, Draft, Field, FieldRole, Target};
use proptest::{prelude::*, sample::Index};

const ADD: u32 = 0x060a_0501;
const END: u32 = 0xbfb0_0000;

fn draft(cpu: &str, dwords: &[u32]) -> Draft {
    let bytes: Vec<u8> = dwords.iter().flat_map(|dword| dword.to_le_bytes()).collect();
    Target::parse(cpu, "").unwrap().0.decode(&bytes).draft()
}

fn fields(draft: &Draft) -> Vec<Field> {
    let explanation = draft.instruction().explain(Context::at(0));
    let wholes = explanation.fields.into_iter().chain(explanation.following_fields);
    wholes.flat_map(|whole| [vec![whole.clone()], whole.parts].concat()).collect()
}

fn field(draft: &Draft, name: &str) -> Field {
    fields(draft).into_iter().find(|field| field.name == name).expect(name)
}

fn set(draft: &Draft, name: &str, value: u32) -> Draft {
    draft.set(&field(draft, name), value).unwrap()
}

fn choices(draft: &Draft, name: &str) -> Vec<Choice> {
    draft.choices(&field(draft, name), Context::at(0))
}

fn bit(bytes: &[u8], number: usize) -> u32 {
    u32::from(bytes[number / 8] >> (number % 8) & 1)
}

fn golden(line: Index) -> Draft {
    let line = line.get(&vectors::LINES);
    line.targets[0].decode(&line.bytes).draft()
}

proptest! {
    #[test]
    fn setting_a_field_changes_its_bits_only(line: Index, which: Index, value: u32) {
        let before = golden(line);
        let fields = fields(&before);
        prop_assume!(!fields.is_empty());
        let field = which.get(&fields);
        let value = value & field.max_value();
        let after = before.set(field, value).unwrap();
        let own: Vec<u8> = field.bits.iter().rev().flat_map(|&(high, low)| low..=high).collect();
        for number in 0..8 * before.bytes().len().min(after.bytes().len()) {
            let place = own.iter().position(|&own| usize::from(own) == number);
            let expected = place.map_or(bit(before.bytes(), number), |place| value >> place & 1);
            prop_assert_eq!(bit(after.bytes(), number), expected, "bit {}", number);
        }
    }

    #[test]
    fn a_flip_leaves_one_instruction_and_a_second_flip_takes_it_back(line: Index, which: Index) {
        let before = golden(line);
        prop_assume!(before.instruction().is_valid());
        let number = which.index(8 * before.bytes().len());
        let after = before.flip(number);
        prop_assert_eq!(after.replaces(), before.bytes().len());
        let instruction = after.instruction();
        // A refused instruction loses no bytes, and gains those that its format calls for.
        let kept = if instruction.is_valid() { 0 } else { before.bytes().len() };
        prop_assert_eq!(after.bytes().len(), kept.max(instruction.bytes().len()));
        prop_assume!(number < 8 * after.bytes().len());
        let back = after.flip(number);
        prop_assert_eq!(back.bytes(), before.bytes());
    }
}

#[test]
fn a_new_dword_changes_as_little_as_it_can() {
    for (cpu, word, source, text) in [
        ("gfx1200", ADD, 255, "v_add_f32_e32 v5, 0x1234, v2"),
        (
            "gfx1200",
            ADD,
            250,
            "v_add_f32_dpp v5, v0, v2 quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf",
        ),
        ("gfx1200", ADD, 233, "v_add_f32_dpp v5, v0, v2 dpp8:[0,1,2,3,4,5,6,7]"),
        (
            "gfx900",
            0x020a_0501,
            249,
            "v_add_f32_sdwa v5, v0, v2 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD",
        ),
    ] {
        let edited = set(&draft(cpu, &[word, END]), "SRC0", source);
        assert_eq!(edited.instruction().text(), text);
        assert_eq!((edited.replaces(), edited.bytes().len()), (4, 8));
    }
}

#[test]
fn a_value_that_does_not_fit_is_refused() {
    let add = draft("gfx1200", &[ADD]);
    assert_eq!(add.set(&field(&add, "VDST"), 256), None);
    assert_eq!(add.flip(4000).bytes(), add.bytes());
}

#[test]
fn a_word_that_never_decoded_takes_the_dword_that_its_format_reads() {
    let unknown = draft("gfx1200", &[0xd7ff_0005, 0x0002_0501, END]);
    let edited = set(&unknown, "OP", 0x103);
    assert_eq!(
        (edited.instruction().text(), edited.replaces()),
        ("v_add_f32_e64 v5, v1, v2".into(), 8)
    );
    assert_eq!(set(&unknown, "SRC0", 0x103).bytes()[4..], [3, 5, 2, 0]);
}

#[test]
fn choices_leave_out_what_the_assembler_refuses() {
    let values: Vec<u32> =
        choices(&draft("gfx1200", &[0xbe80_0102]), "SDST").iter().map(|c| c.value).collect();
    assert_eq!(values[..3], [0, 2, 4]);
}

#[test]
fn choosing_dpp_does_not_read_a_literal_as_its_controls() {
    let choices = choices(&draft("gfx1200", &[0x060a_04ff, 0x4049_0fdb]), "SRC0");
    let text =
        |value| choices.iter().find(|c| c.value == value).unwrap().draft.instruction().text();
    assert!(text(250).ends_with("quad_perm:[0,1,2,3] row_mask:0xf bank_mask:0xf"));
    assert_eq!(text(255), "v_add_f32_e32 v5, 0x40490fdb, v2");
}

#[test]
fn an_opcode_brings_the_bits_that_it_requires() {
    let fma = draft("gfx1200", &[0xd613_0005, 0x040e_0501]);
    let add = choices(&fma, "OP").into_iter().find(|c| c.meaning == "v_add_f32").unwrap();
    assert_eq!(add.draft.instruction().text(), "v_add_f32_e64 v5, v1, v2");
}

#[test]
fn every_opcode_choice_is_the_instruction_that_it_names() {
    for line in vectors::LINES.iter().step_by(499) {
        let draft = line.targets[0].decode(&line.bytes).draft();
        let opcodes = fields(&draft).into_iter().filter(|field| field.role == FieldRole::Opcode);
        for choice in opcodes.flat_map(|field| draft.choices(&field, Context::at(0))) {
            let instruction = choice.draft.instruction();
            assert!(instruction.text().contains(&choice.meaning), "{}: {choice:?}", line.place);
            assert_eq!(instruction.bytes(), choice.draft.bytes());
        }
    }
}

#[test]
fn either_filler_is_canonical_and_outlasts_edits_of_other_fields() {
    for filler in [0, 0x80] {
        let add = draft("gfx1200", &[0xd503_0005, 0x0002_0501 | filler << 18]);
        assert!(add.instruction().is_canonical());
        assert!(!set(&add, "SRC2", filler | 1).instruction().is_canonical());

        let chosen = ["OP", "SRC0", "VDST"].into_iter().flat_map(|name| choices(&add, name));
        for edited in chosen.map(|choice| choice.draft).chain([add.flip(0), add.flip(33)]) {
            let source = fields(&edited).into_iter().find(|field| field.name == "SRC2").unwrap();
            let kept = bit(edited.bytes(), 57) << 7 == filler;
            assert!(kept || source.role != FieldRole::Unused, "{}", edited.instruction().text());
        }
    }
}
