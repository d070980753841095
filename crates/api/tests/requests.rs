//! What the language packages share: how a source is read, and what is refused or warned of.

use gfxlens_api::request::{Answer, Mode, Position, Records, Refusal, Request, Source};
use serde_json::{Value, json};

fn ask(mode: Mode, source: Source, options: Value) -> Result<Answer, Refusal> {
    Request::from_json(&options.to_string())?.answer(mode, source)
}

fn text(text: &str) -> Source {
    Source::Text(text.into())
}

fn fixture(name: &str) -> Source {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../input/tests/fixtures");
    Source::Bytes(std::fs::read(format!("{folder}/{name}")).unwrap())
}

fn gfx1100() -> Value {
    json!({"mcpu": "gfx1100"})
}

#[track_caller]
fn assert_warns(answer: Result<Answer, Refusal>, part: &str) {
    let warnings = answer.unwrap().warnings;
    assert!(warnings.iter().any(|each| each.contains(part)), "{warnings:?}");
}

#[track_caller]
fn assert_refused(answer: Result<Answer, Refusal>, part: &str) {
    let message = answer.unwrap_err().message;
    assert!(message.contains(part), "{message}");
}

#[test]
fn rows_give_the_same_records_in_turn_and_by_index() {
    let sources = [
        fixture("gfx1100.hsaco"),
        fixture("mixed-waves.hsaco"),
        fixture("sections.o"),
        fixture("names.hsaco"),
        text("v_mov_b32 v0, 1\nv_bogus v1\nagain: s_branch again\nv_bogus v2"),
        text("uint32_t a[] = {0x060a0501, 0xbfb00000};\nuint32_t b[] = {0x7e000280, 0xbfb00000};"),
        Source::Bytes([[1, 5, 10, 6]; 128].concat()),
        Source::Bytes(vec![1, 5, 10, 6, 0xff]),
    ];
    for source in sources {
        let Records::Listing(listing) = ask(Mode::Decode, source, json!({})).unwrap().records
        else {
            panic!("decoding gives a listing");
        };
        let record = |row| json!(listing.record(&row, listing.detail()));
        let mut position = Position::default();
        let in_turn = std::iter::from_fn(|| listing.advance(&mut position)).map(record);
        let by_index = (0..).map_while(|index| listing.row(index)).map(record);
        let expected = json!(listing);
        assert_eq!(Value::from_iter(in_turn), expected);
        assert_eq!(Value::from_iter(by_index), expected);
        assert_eq!(listing.count(), expected.as_array().unwrap().len());
    }
}

#[test]
fn bytes_are_code_even_if_they_spell_text() {
    let answer = ask(Mode::Decode, Source::Bytes(b"0000".into()), gfx1100()).unwrap();
    assert_eq!(json!(answer.records)[0]["bytes"], "30303030");
    let assembly = Source::Bytes(b"v_mov_b32 v0, 1\ns_endpgm\n".into());
    assert_warns(ask(Mode::Decode, assembly.clone(), gfx1100()), "look like text");
    let assembled = ask(Mode::Assemble, assembly, gfx1100()).unwrap();
    assert_eq!(json!(assembled.records)[1]["text"], "s_endpgm");
}

#[test]
fn what_is_assumed_is_a_warning() {
    assert_eq!(ask(Mode::Decode, text("060a0501"), gfx1100()).unwrap().warnings, [""; 0]);
    assert_eq!(ask(Mode::Stats, fixture("plain.hipfb"), gfx1100()).unwrap().warnings, [""; 0]);
    assert_warns(ask(Mode::Decode, text("060a0501"), json!({})), "is a guess");
    assert_warns(ask(Mode::Decode, text("0000b0bf"), gfx1100()), "in memory order");
    assert_warns(ask(Mode::Decode, text("s_nop 0\nv_bogus v1"), gfx1100()), "line 2, column 1");
    assert_warns(ask(Mode::Stats, fixture("plain.hipfb"), json!({})), "code object 1 of these");
    assert_warns(ask(Mode::Stats, fixture("gfx90a.hsaco"), gfx1100()), "is decoded as gfx1100");
    let unknown = json!({"mcpu": "gfx1100", "mattr": "+bogus"});
    assert_warns(ask(Mode::Decode, text("060a0501"), unknown), "bogus");
}

#[test]
fn a_text_with_errors_is_not_analysed() {
    for mode in [Mode::Assemble, Mode::Check, Mode::Stats, Mode::Lanes, Mode::Run] {
        let refusal = ask(mode, text("s_nop 0\n  v_bogus v1"), gfx1100()).unwrap_err();
        assert_eq!(refusal.place, Some((2, 3)), "{refusal}");
    }
}

#[test]
fn bad_input_is_refused_by_its_cause() {
    let with = |options| ask(Mode::Run, text("s_endpgm"), options);
    assert_refused(with(json!({"cpu": "gfx1100"})), "unknown field `cpu`");
    assert_refused(with(json!({"mcpu": "gfx9999"})), "gfx9999");
    assert_refused(with(json!({"max_steps": -1})), "max_steps");
    assert_refused(with(json!({"address": -1})), "the address -1");
    assert_refused(with(json!({"set": {"q1": 0}})), "q1=0");
    assert_refused(with(json!({"object": 2})), "no code objects");
    assert_refused(ask(Mode::Decode, text("s_endpgm"), json!({"set": []})), "only for lanes");
    assert_refused(ask(Mode::Check, Source::Bytes(vec![0xff; 4]), gfx1100()), "no valid");
    assert_refused(ask(Mode::Check, text(""), gfx1100()), "no machine code");
    assert_refused(ask(Mode::Run, fixture("gfx1100.hsaco"), json!({})), "the option symbol");
    assert_refused(ask(Mode::Decode, fixture("plain.hipfb"), json!({"object": 9})), "has 1 (");
}

#[test]
fn settings_apply_in_their_order() {
    let options = r#"{"mcpu": "gfx1100", "set": {"v1@1": 9, "v1": 5, "v1@0": "0x7"}}"#;
    let answer = Request::from_json(options).unwrap().answer(Mode::Run, text("v_mov_b32 v0, v1"));
    let run = json!(answer.unwrap().records);
    assert_eq!(run["registers"]["v0"].as_array().unwrap()[..3], [7, 5, 5]);
}
