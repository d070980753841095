use crate::run;
use serde_json::{Value, json};

/// Valid and invalid words, with notes, sub-fields and following dwords among them.
const CASES: [(&str, &str); 8] = [
    ("gfx1200", "01 05 0a 06"),
    ("gfx1200", "01 c0 c6 e7 00 00 00 04 04 05 00 00"),
    ("gfx1200", "fd ff 88 bf"),
    ("gfx1200", "05 00 ff d7 01 05 02 00"),
    ("gfx1200", "ff ff ff ff"),
    ("gfx1100", "70 3f 8c bf"),
    ("gfx1030", "04 70 20 cc 01 ff fd 03 00 4a 80 4b"),
    ("gfx1030", "f9 c2 08 7e"),
];

fn explained(cpu: &str, code: &str) -> String {
    run(&format!("--mcpu {cpu} --explain"), code).stdout
}

fn record(cpu: &str, code: &str) -> Value {
    let run = run(&format!("--mcpu {cpu} --explain --json"), code);
    serde_json::from_str(run.stdout.lines().next().unwrap()).unwrap()
}

/// The text with its wrapping and alignment undone.
fn unwrapped(text: &str) -> String {
    text.split_whitespace().filter(|word| *word != ";").collect::<Vec<_>>().join(" ")
}

/// Every string that is meant for people.
fn prose(value: &Value) -> Vec<&str> {
    let for_programs = ["address", "bytes", "encoding", "kind", "cpus", "operands"];
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(prose).collect(),
        Value::Object(keys) => {
            let kept = keys.iter().filter(|(key, _)| !for_programs.contains(&key.as_str()));
            kept.flat_map(|(_, value)| prose(value)).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn the_listing_says_what_the_json_says_within_100_columns() {
    for (cpu, code) in CASES {
        let text = explained(cpu, code);
        for sentence in prose(&record(cpu, code)) {
            assert!(unwrapped(&text).contains(&unwrapped(sentence)), "{sentence}\n{text}");
        }
        let mut explanation = text.lines().filter(|line| line.starts_with(' '));
        assert!(explanation.all(|line| line.chars().count() <= 100), "{text}");
    }
}

#[test]
fn fields_are_a_table_with_sub_fields_indented() {
    let text = explained("gfx900", "73 00 8c bf");
    assert!(unwrapped(&text).contains("SOPP bits binary value meaning SIMM16 15:0 "), "{text}");
    let part = text.lines().find(|line| line.to_lowercase().starts_with("      vmcnt "));
    assert!(unwrapped(part.unwrap()).contains(" 15:14,3:0 000011 0x3 "), "{text}");
}

#[test]
fn effects_give_the_size_and_what_it_may_do() {
    let text = unwrapped(&explained("gfx900", "00 00 08 e1 00 00 00 00"));
    assert!(
        text.contains("effects 8 bytes, may load, may store reads v0, s[0:3], s0, exec"),
        "{text}"
    );
}

#[test]
fn the_field_at_fault_is_marked_and_the_next_dword_is_set_apart() {
    let text = explained("gfx1200", "05 00 ff d7 01 05 02 00");
    let first = text.split("00000004:").next().unwrap();
    let (own, following) = first.split_once("not consumed").unwrap();
    let marked: Vec<&str> = first.lines().filter(|line| line.starts_with("  > ")).collect();
    assert!(matches!(marked[..], [row] if row.starts_with("  > OP ")), "{text}");
    assert!(!own.contains("    SRC0 ") && following.contains("    SRC0 "), "{text}");
}

#[test]
fn keys_are_present_where_they_apply() {
    let present = |code: &str| {
        let record = record("gfx1200", code);
        assert!(record["notes"].is_array() && record["summary"].is_string(), "{record}");
        ["effects", "valid_on", "following_fields"].map(|key| record.get(key).is_some())
    };
    assert_eq!(present("01 05 0a 06"), [true, false, false]);
    assert_eq!(present("05 00 ff d7 01 05 02 00"), [false, true, true]);
    assert_eq!(present("ff ff ff ff"), [false, true, false]);
    assert_eq!(present("060a05g1"), [false, true, false]);
}

#[test]
fn cpus_go_by_name() {
    let has = |names: &Value, name: &str| names.as_array().unwrap().contains(&json!(name));
    let (valid, invalid) = (record("gfx1010", "21 12 26 3e"), record("gfx1030", "21 12 26 3e"));
    for names in [&valid["cpus"], &invalid["valid_on"]] {
        assert!(has(names, "gfx1013") && !has(names, "gfx1030"), "{names}");
    }
}
