use super::*;
use crate::model::source::{Adjustments, Source};
use crate::model::target::default_target;

fn pasted(text: &str) -> Step {
    let target = Some(default_target());
    let source = Source::of_text(text.into(), Adjustments::default(), target);
    Step::unedited(Snapshot::new(source, target, 0))
}

/// Sets the lowest field of the instruction at `offset`.
fn edited(from: &Step, offset: usize, value: u32) -> Step {
    let listing = Listing::new(from.snapshot.source.code.clone(), from.snapshot.target);
    let row = listing.row_at_offset(offset).unwrap();
    let field = &row.instruction.explain(row.context).fields[0];
    apply(
        from,
        &listing,
        &row,
        Replacement::Draft(&row.instruction.draft().set(field, value).unwrap()),
    )
}

#[test]
fn digits_are_rewritten_in_their_own_notation() {
    for (before, same_length, longer) in [
        (
            "060a0501 # sum\nbfb00000",
            "060a0503 # sum\nbfb00000",
            "060a04ff 00001234 # sum\nbfb00000",
        ),
        ("060A0501 BFB00000", "060A0503 BFB00000", "060A04FF 00001234 BFB00000"),
        ("01050a060000b0bf", "03050a060000b0bf", "ff040a06341200000000b0bf"),
        (
            "[0x01,0x05,0x0a,0x06]",
            "[0x03,0x05,0x0a,0x06]",
            "[0xff,0x04,0x0a,0x06,0x34,0x12,0x00,0x00]",
        ),
        (
            "{ 0x060a0501, 0xbfb00000 }",
            "{ 0x060a0503, 0xbfb00000 }",
            "{ 0x060a04ff, 0x00001234, 0xbfb00000 }",
        ),
        (r"b'\x01\x05\x0a\x06'", r"b'\x03\x05\x0a\x06'", r"b'\xff\x04\x0a\x06\x34\x12\x00\x00'"),
    ] {
        let grown = edited(&pasted(before), 0, 255);
        assert_eq!(edited(&pasted(before), 0, 259).snapshot.source.text, same_length);
        assert_eq!(grown.snapshot.source.text, longer);
        let back = edited(&grown, 0, 257);
        assert_eq!(back.snapshot.source.text, before);
        assert!(back.remarks.original.is_none());
    }
}

#[test]
fn a_dump_keeps_its_addresses_and_other_lines() {
    let step = edited(&pasted("1000: bf800000 060a0501\n1008: bf800000 bfb00000"), 4, 259);
    assert_eq!(step.snapshot.source.text, "1000: bf800000 060a0503\n1008: bf800000 bfb00000");
}

#[test]
fn a_listing_is_replaced_and_its_labels_and_pcs_move_along() {
    let listing = pasted(
        "0000000000001000 <main>:
        s_branch 1 // 000000001000: BFA00001
        v_add_f32_e32 v5, v1, v2 // 000000001004: 060A0501
0000000000001008 <done>:
=>      s_endpgm // 000000001008: BFB00000",
    );
    assert!(!edited(&listing, 4, 259).remarks.has_stale_branches);
    let step = edited(&listing, 4, 255);
    let source = &step.snapshot.source;
    assert!(step.remarks.has_stale_branches && !source.text.contains("v_add"));
    assert!(!source.has_code_of_link(), "{}", source.text);
    assert_eq!(source.code.pcs, [0x100c]);
    assert_eq!(source.code.regions()[0].labels_at(12)[0].name, "done");
    assert_eq!(edited(&step, 4, 257).remarks.original, Some(listing.snapshot));
}

#[test]
fn undo_ends_at_the_paste_however_many_edits_there_were() {
    let mut trail = Trail::new(pasted("060a0501"));
    (0..250).for_each(|register| trail.push(edited(&trail.current, 0, 260 + register)));
    assert_eq!(std::iter::from_fn(|| trail.travel(true).then_some(())).count(), 200);
    assert_eq!(trail.current.snapshot.source.text, "060a0501");
}

#[test]
fn values_are_decimal_hex_or_binary_within_range() {
    let parse = |typed| parse_value(typed, "VDST", 255);
    assert_eq!([" 255", "0XfF", "0b1111_1111"].map(parse), [Ok(255), Ok(255), Ok(255)]);
    for typed in ["256", "-1", "99999999999999999999"] {
        assert_eq!(parse(typed).unwrap_err(), "Out of range: VDST takes 0 to 255 (0xff).");
    }
    for typed in ["", "0x", "v1", "é1"] {
        assert!(parse(typed).unwrap_err().starts_with("Not a"));
    }
}

#[test]
fn assembly_changes_in_one_statement() {
    for (before, offset, value, after) in [
        ("a: v_mov_b32 v1, v2 ; b\ns_branch a", 0, 259, "a: v_mov_b32_e32 v1, v3 ; b\ns_branch a"),
        ("a: s_nop 0\ns_branch a // b", 4, 7, "a: s_nop 0\ns_branch 7 // b"),
        ("s_nop 0\n.long 0xbf800000, 0xbf800000", 8, 1, "s_nop 0\n.long 0xbf800000, 0xbf800001"),
        (
            "s_nop 0\n.long 0x060a04ff\n.long 0x1234 ; b",
            4,
            257,
            "s_nop 0\nv_add_f32_e32 v5, v1, v2\n ; b",
        ),
        ("v_mov_b32 v1, v2 ; b", 0, 209, ".long 0x7e0202d1 ; b"),
    ] {
        let step = edited(&pasted(before), offset, value);
        assert_eq!(step.snapshot.source.text, after);
        assert!(step.snapshot.source.lists_its_assembly() && step.remarks.original.is_none());
    }
}

#[test]
fn only_a_branch_by_number_goes_stale_in_assembly() {
    for (operand, is_stale) in [("done", false), ("1", true)] {
        let text = format!("s_branch {operand}\nv_mov_b32 v1, v2\ndone: s_endpgm");
        assert_eq!(edited(&pasted(&text), 4, 255).remarks.has_stale_branches, is_stale);
    }
}

fn typed(from: &Step, offset: usize, text: &str) -> Step {
    let listing =
        std::sync::Arc::new(Listing::new(from.snapshot.source.code.clone(), from.snapshot.target));
    let row = listing.row_at_offset(offset).unwrap();
    let new = Typist::new(listing.clone(), row, from.snapshot.target).assemble(text).unwrap();
    apply(from, &listing, &row, Replacement::Typed(text, new.instruction.bytes()))
}

fn dwords(step: &Step) -> String {
    crate::model::hex::dwords(&step.snapshot.source.code.bytes().collect::<Vec<_>>())
}

#[test]
fn an_edit_keeps_either_filler() {
    for second in ["00020501", "02020501"] {
        let data = format!("s_nop 0\n.long 0xd5030005, 0x{second}");
        for before in [pasted(&format!("bf800000 d5030005 {second}")), pasted(&data)] {
            let expected = format!("bf800000 d5030007 {second}");
            assert_eq!(dwords(&edited(&before, 4, 7)), expected);
            assert_eq!(dwords(&typed(&before, 4, "v_add_f32_e64 v7, v1, v2")), expected);
        }
    }
}

#[test]
fn assembly_from_an_older_assembler_keeps_its_filler_through_edits() {
    let text = "s_branch end\nv_add_f32_e64 v5, v1, v2\ns_nop 0\nend:";
    let older = pasted("bfa00003 d5030005 00020501 bf800000").snapshot;
    let source = Source::clone(&pasted(text).snapshot.source);
    let source = source.beside(older.source.code.clone(), older.target).into();
    let opened = Step::unedited(Snapshot { source, ..older });

    let step = edited(&opened, 4, 7);
    assert_eq!(step.snapshot.source.text, text.replace("v5", "v7"));
    assert_eq!(dwords(&step), "bfa00003 d5030007 00020501 bf800000");
    let grown = typed(&step, 12, "s_mov_b32 s0, 0x1234");
    assert_eq!(dwords(&grown), "bfa00004 d5030007 00020501 be8000ff 00001234");
}
