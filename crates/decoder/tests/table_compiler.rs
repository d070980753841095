//! The build script refuses tables that are ambiguous or wrong, and says where.

#![allow(dead_code, reason = "these are the build script's modules, and it uses the rest")]

#[path = "../build/compile.rs"]
mod compile;
#[path = "../build/condition.rs"]
mod condition;
#[path = "../build/documented.rs"]
mod documented;
#[path = "../src/target/feature.rs"]
mod feature;
#[path = "../build/form.rs"]
mod form;
#[path = "../build/format.rs"]
mod format;
#[path = "../src/target/generation.rs"]
mod generation;
#[path = "../build/glossary.rs"]
mod glossary;
#[path = "../src/isa/properties.rs"]
mod properties;
#[path = "../build/property_words.rs"]
mod property_words;
#[path = "../build/row.rs"]
mod row;
#[path = "../build/shape.rs"]
mod shape;
#[path = "../build/source.rs"]
mod source;
#[path = "../build/term.rs"]
mod term;
#[path = "../build/valu/mod.rs"]
mod valu;

use std::path::Path;

use generation::Generation;

const PRELUDE: &str = "\
format TOY
    ENCODING 31:30 = 2
    OP 29:24
    MODE 0
shape any
shape mode(M)
    require MODE=$M
table TOY control
";

const GLOSSARY: &str = "\
glossary modifier
    ENCODING A field.
    OP A field.
    MODE A field.
    A A field.
    B A field.
";

/// The mnemonics at opcode 1, in the order that the decoder tries them.
fn claimants(rows: &str, generation: Generation) -> Vec<String> {
    let isa = compile::Isa::parse(&source::parse_blocks(
        Path::new("toy.isa"),
        &format!("{PRELUDE}{rows}\n{GLOSSARY}"),
    ));
    let entries = isa.maps[generation as usize].get("TOY").and_then(|map| map.entries.get(&1));
    entries.into_iter().flatten().map(|entry| entry.mnemonic.clone()).collect()
}

#[test]
#[should_panic(expected = "toy.isa:10: matches the same bits as one on gfx10")]
fn two_rows_cannot_match_the_same_bits() {
    claimants(" one any gfx6=1\n two mode(1) gfx10=1", Generation::Gfx10);
}

#[test]
fn required_bits_features_or_a_mark_tell_rows_apart() {
    assert_eq!(
        claimants(" one mode(0) gfx6=1\n two mode(1) gfx6=1", Generation::Gfx6),
        ["one", "two"]
    );
    assert_eq!(
        claimants(" one any +real-true16 gfx6=1\n two any -real-true16 gfx6=1", Generation::Gfx6),
        ["one", "two"]
    );
    assert_eq!(
        claimants(" one any gfx6=1\n two mode(1) wins gfx6=1", Generation::Gfx6),
        ["two", "one"]
    );
}

#[test]
fn a_number_and_a_name_hold_until_the_row_changes_them() {
    let row = " old any gfx7=1 gfx9=- gfx11=1 as new";
    let by_generation = Generation::ALL.map(|generation| claimants(row, generation).concat());
    assert_eq!(by_generation, ["", "old", "old", "", "", "", "", "new", "new", "new", "new"]);
}

#[test]
#[should_panic(expected = "toy.isa:9: the opcode does not fit")]
fn an_opcode_must_fit_its_field() {
    claimants(" one any gfx6=64", Generation::Gfx6);
}

#[test]
#[should_panic(expected = "toy.isa:11: has the opcode of one on gfx10")]
fn a_documented_opcode_cannot_be_a_valid_one() {
    claimants(
        " one mode(1) gfx6=2 gfx10=1\ndocumented a manual\n two TOY gfx6=1",
        Generation::Gfx6,
    );
}

#[test]
#[should_panic(expected = "toy.isa:12: has the opcode of two on gfx7")]
fn an_opcode_is_documented_once() {
    let rows = " one any gfx6=2\ndocumented a manual\n two TOY gfx6=1\n three TOY gfx7=1";
    claimants(rows, Generation::Gfx6);
}

#[test]
#[should_panic(expected = "toy.isa:12: overlaps A")]
fn fields_cannot_overlap() {
    claimants("\nformat BAD\n A 7:0\n B 8:7", Generation::Gfx6);
}

#[test]
#[should_panic(expected = "toy.isa:11: is not in the glossary")]
fn every_field_needs_a_line_on_its_purpose() {
    claimants("\nformat BAD\n NOVEL 7:0", Generation::Gfx6);
}
