use super::*;
use crate::model::source::{Adjustments, Source};
use crate::model::target::default_target;
use futures::FutureExt;
use std::sync::Arc;

const WORKER: Worker = |job, bytes| Box::pin(async { job.clone().run(bytes.into()) });

fn pasted(text: &str) -> Step {
    let target = Some(default_target());
    let source = Source::of_text(text.into(), Adjustments::default(), target);
    Step::unedited(Snapshot::new(source, target, 0))
}

/// As [`pasted`], for a program so short and so full of numbers that it could pass for a dump.
fn program(text: &str) -> Step {
    let target = Some(default_target());
    let source = Source::of_text(text.into(), Adjustments::default().for_assembly(), target);
    Step::unedited(Snapshot::new(source, target, 0))
}

fn listed(step: &Step, offset: usize) -> (Arc<Listing>, Row) {
    let listing = Listing::new(step.snapshot.source.code.clone(), step.snapshot.target);
    let row = listing.row_at_offset(offset).unwrap();
    (listing.into(), row)
}

/// Sets the field with this name, or the lowest, of the instruction at `offset`.
fn set(from: &Step, offset: usize, name: &str, value: u32) -> Result<Step, &'static str> {
    let (listing, row) = listed(from, offset);
    let fields = row.instruction.explain(row.context).fields;
    let field = fields.iter().find(|field| name.is_empty() || field.name == name).expect(name);
    let draft = row.instruction.draft().set(field, value).unwrap();
    apply(from, &listing, &row, Replacement::Draft(&draft), WORKER).now_or_never().unwrap()
}

fn edited(from: &Step, offset: usize, value: u32) -> Step {
    set(from, offset, "", value).unwrap()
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
fn assembly_changes_in_one_statement() {
    for (before, offset, value, after) in [
        ("a: v_mov_b32 v1, v2 ; b\ns_branch a", 0, 259, "a: v_mov_b32 v1, v3 ; b\ns_branch a"),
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

#[test]
fn an_edit_changes_only_its_own_operand() {
    const HEAD: &str = ".set N, 3\n";
    for (before, field, value, after) in [
        ("s_add_u32 s0, s0, table@rel32@lo+4", "SDST", 2, "s_add_u32 s2, s0, table@rel32@lo+4"),
        ("v_add_f32  v[N],N * 4 ,  v2 // c", "VSRC1", 7, "v_add_f32  v[N],N * 4 ,  v7 // c"),
        ("v_add_f32 v[N], N*4, v2", "OP", 8, "v_mul_f32 v[N], N*4, v2"),
        ("v_add_f32 v[N], v1, s2", "SRC1", 258, "v_add_f32_e64 v[N], v1, v2"),
        ("v_add_f32_e64 v0, v[N], v2", "NEG", 1, "v_add_f32_e64 v0, -v[N], v2"),
        ("v_fma_f32 v0, -|v[N]|, v2, 1.0", "ABS", 0, "v_fma_f32 v0, -v[N], v2, 1.0"),
        ("v_fma_f32 v[N], v1, v2, v3 mul:2", "CM", 1, "v_fma_f32 v[N], v1, v2, v3 clamp mul:2"),
        ("v_fma_f32 v[N], v1, v2, v3 clamp mul:2", "CM", 0, "v_fma_f32 v[N], v1, v2, v3 mul:2"),
        ("v_cmp_eq_u32 N+1, v1", "VSRC1", 2, "v_cmp_eq_u32 N+1, v2"),
        ("ds_load_b32 v1, v2 offset:N*16", "VDST", 5, "ds_load_b32 v5, v2 offset:N*16"),
        ("v_mov_b32 v[N], v1", "SRC0", 255, "v_mov_b32 v[N], 0x1234"),
        ("v_mov_b32 v[N], N", "OP", 0, ".long 0x7e060083 /* was: v_mov_b32 v[N], N */"),
        ("v_fma_f32 v[N], N, v2, 0", "OP", 0x103, "v_add_f32_e64 v[N], N, v2"),
        (
            "v_dual_mov_b32 v0, N :: v_dual_mov_b32 v1, v[N]",
            "VDSTX",
            2,
            "v_dual_mov_b32 v2, N :: v_dual_mov_b32 v1, v[N]",
        ),
        (
            "s_nop 0\n.long 0xd5030005, 0x02020500+N",
            "VDST",
            7,
            "s_nop 0\n.long 0xd5030007, 0x02020500+N",
        ),
    ] {
        let offset = if before.contains(".long") { 4 } else { 0 };
        let step = set(&pasted(&format!("{HEAD}{before}")), offset, field, value).unwrap();
        assert_eq!(step.snapshot.source.text.strip_prefix(HEAD), Some(after));
    }
}

#[test]
fn names_outlast_bits_that_no_text_says() {
    let text = ".set N, 3\ns_nop 0\nv_mov_b32 v[N], v1 ; copy";
    let invalid = edited(&pasted(text), 4, 209);
    let data = ".long 0x7e0602d1 /* was: v_mov_b32 v[N], v1 */ ; copy";
    assert!(invalid.snapshot.source.text.ends_with(data), "{}", invalid.snapshot.source.text);
    assert_eq!(edited(&invalid, 4, 258).snapshot.source.text, text.replace("v1", "v2"));
}

#[test]
fn data_among_other_data_grows_and_shrinks_in_its_own_values() {
    let text = "N = 0xbf800000\ns_nop 0\n.long N, 0x060a0501, N ; all";
    let grown = edited(&program(text), 8, 255);
    assert_eq!(grown.snapshot.source.text, text.replace("0x060a0501", "0x060a04ff, 0x00001234"));
    assert_eq!(edited(&grown, 8, 257).snapshot.source.text, text);
}

#[test]
fn a_row_with_no_text_of_its_own_says_so_and_leaves_the_program() {
    for text in ["s_nop 1\n.p2align 4\ns_endpgm", "s_nop 1\n.fill 2, 4, 0xbf800000"] {
        let step = program(text);
        let why = obstacle(&step.snapshot, &listed(&step, 4).1).expect(text);
        assert_eq!(set(&step, 4, "", 1).err(), Some(why));
        assert_eq!(obstacle(&step.snapshot, &listed(&step, 0).1), None);
    }
}

#[test]
fn an_edit_of_a_debugger_s_listing_changes_only_the_instruction_s_text() {
    let text = "Dump of assembler code for function k:\n   0x7f00 <+0>:\tv_add_f32_e32 v5, v1, v2\n\
                => 0x7f04 <+4>:\tv_mov_b32_e32 v0, v5\n   0x7f08 <+8>:\ts_endpgm\nEnd of assembler dump.";
    let step = edited(&pasted(text), 4, 263);
    assert_eq!(step.snapshot.source.text, text.replace("v0, v5", "v0, v7"));
    assert_eq!(step.snapshot.source.code.pcs, [0x7f04]);
    assert_eq!(typist(&step, 8).opening(), "s_endpgm");
    let step = typed(&pasted(text), 0, "v_sub_f32 v5, v1, v2");
    assert_eq!(step.snapshot.source.text, text.replace("v_add_f32_e32", "v_sub_f32"));
}

fn typist(from: &Step, offset: usize) -> Typist {
    let (listing, row) = listed(from, offset);
    Typist::new(from.snapshot.clone(), listing, row, WORKER)
}

/// Applies `text`, and checks that this gives the bytes of the preview.
fn typed(from: &Step, offset: usize, text: &str) -> Step {
    let (listing, row) = listed(from, offset);
    let new = typist(from, offset).assemble(text).now_or_never().unwrap().unwrap().instruction;
    let step = apply(from, &listing, &row, Replacement::Typed(text, new.bytes()), WORKER)
        .now_or_never()
        .unwrap()
        .unwrap();
    assert_eq!(listed(&step, offset).1.instruction.bytes(), new.bytes(), "{text}");
    step
}

#[test]
fn the_edit_box_opens_on_the_user_s_text_and_knows_the_program_s_names() {
    let text = "N = 3\ns_add_u32 s0,  s0, table@rel32@lo+4\nv_mov_b32 v[N], N*4\nN = 5\n\
                1: s_branch 1b\n.p2align 5\nend: s_endpgm";
    let step = pasted(text);
    let openings = [0, 8, 12].map(|offset| typist(&step, offset).opening());
    assert_eq!(
        openings,
        ["s_add_u32 s0,  s0, table@rel32@lo+4", "v_mov_b32 v[N], N*4", "s_branch 1b"]
    );

    for (offset, new, printed) in [
        (8, "v_mov_b32 v[N+1], N*8", "v_mov_b32_e32 v4, 24"),
        (12, "v_mov_b32 v[N], N", "v_mov_b32_e32 v5, 5"),
        (8, "s_branch 1f", "s_branch 0"),
        // The padding takes up the change of length, so the label stays.
        (0, "s_branch end", "s_branch 7"),
    ] {
        assert_eq!(
            typist(&step, offset).assemble(new).now_or_never().unwrap().unwrap().warnings,
            []
        );
        let next = typed(&step, offset, new);
        assert_eq!(listed(&next, offset).1.instruction.text(), printed);
        assert_eq!(next.snapshot.source.text, text.replace(&typist(&step, offset).opening(), new));
    }
    let (span, _) =
        typist(&step, 8).assemble("v_mov_b32 v[N*100], 0").now_or_never().unwrap().unwrap_err();
    assert!((10..18).contains(&span.start) && span.end <= 18, "{span:?}");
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

#[test]
fn a_long_program_is_left_to_the_worker_and_a_short_one_is_not() {
    let absent: Worker = |_, _| Box::pin(std::future::pending());
    for (lines, is_done_at_once) in [(10, true), (10_000, false)] {
        let step = program(&format!("N = 1\ns_nop N\n{}", "s_nop 0\n".repeat(lines)));
        let (listing, row) = listed(&step, 0);
        let draft = row.instruction.draft().flip(1);
        let edit = apply(&step, &listing, &row, Replacement::Draft(&draft), absent);
        assert_eq!(edit.now_or_never().is_some(), is_done_at_once);
        let text = &edited(&step, 0, 3).snapshot.source.text;
        assert_eq!(*text, step.snapshot.source.text.replace("s_nop N", "s_nop 3"));
    }
}
