use crate::run;
use serde_json::{Value, json};

fn records(flags: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    let run = run(&format!("--mcpu gfx1200 --json {flags}"), input);
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The line, address, bytes and kind of problem of each record.
fn outline(records: &[Value]) -> Value {
    let row = |r: &Value| json!([r["line"], r["address"], r["bytes"], r["problem"]["kind"]]);
    records.iter().map(row).collect()
}

#[test]
fn a_record_has_these_keys_in_this_order() {
    assert_eq!(
        run("--mcpu gfx1200 --json", "01 05 0a 06").stdout,
        "{\"line\":1,\"address\":\"0x0\",\"bytes\":\"01050a06\",\"valid\":true,\
         \"text\":\"v_add_f32_e32 v5, v1, v2\",\"encoding\":\"01050a06\"}\n"
    );
}

#[test]
fn records_cover_all_the_code() {
    let records = records("", "ff 00 80 be\ndb 0f 49 40\n\nff ff ff ff ff 02 00 7e 01");
    let expected = json!([
        [1, "0x0", "ff0080bedb0f4940", null],
        [4, "0x8", "ffffffff", "unknown-format"],
        [4, "0xc", "ff02007e01", "truncated"],
    ]);
    assert_eq!(outline(&records), expected);
    assert_eq!((&records[1]["valid"], &records[1]["text"]), (&json!(false), &json!("")));
    assert_eq!(records[1].get("encoding"), None);
}

#[test]
fn text_that_is_not_understood_gets_a_record_in_its_place() {
    let records = records("", "060a0501\n060a05g1\nbfb00000 oops");
    let expected = json!([
        [1, "0x0", "01050a06", null],
        [2, "0x4", "", "syntax"],
        [3, "0x8", "0000b0bf", null],
        [3, "0xc", "", "syntax"],
    ]);
    assert_eq!(outline(&records), expected);
    let message = records[3]["problem"]["message"].as_str().unwrap();
    assert!(message.starts_with("line 3, column 10: \"oops\""), "{message}");
}

#[test]
fn each_line_does_not_borrow_from_the_next() {
    let expected = json!([
        [1, "0x0", "ff02007e", "truncated"],
        [3, "0x0", "", "syntax"],
        [4, "0x0", "0000b0bf", null],
    ]);
    assert_eq!(outline(&records("--each-line", "7e0002ff\n# no\noops\n00 00 b0 bf")), expected);
}

#[test]
fn binary_input_has_no_lines() {
    let record = &records("", [1, 5, 10, 6])[0];
    assert_eq!((record.get("line"), &record["valid"]), (None, &json!(true)));
}

#[test]
fn explain_adds_the_format_and_fields() {
    let record = &records("--explain", "01 05 0a 06")[0];
    assert_eq!(record["format"], "VOP2");
    let source = record["fields"].as_array().unwrap().iter().find(|f| f["name"] == "SRC0").unwrap();
    assert_eq!(
        json!([source["bits"], source["value"], source["meaning"], source["spans"]]),
        json!([[[8, 0]], 257, "v1", [[18, 20]]])
    );
}

#[test]
fn explain_adds_the_operands() {
    let record = &records("--explain", "v_add_f32 v5, -s1, 0.5")[0];
    let expected = json!([
        {"kind": "registers", "name": "v5", "file": "vgpr", "first": 5, "count": 1, "access": "write"},
        {"kind": "registers", "name": "s1", "file": "sgpr", "first": 1, "count": 1, "access": "read", "neg": true},
        {"kind": "inline_constant", "bits": "0x3f000000", "access": "read"},
        {"kind": "registers", "name": "exec_lo", "file": "special", "first": 0, "count": 1, "access": "read", "implicit": true},
        {"kind": "registers", "name": "mode", "file": "special", "first": 0, "count": 1, "access": "read", "implicit": true},
    ]);
    assert_eq!(record["operands"], expected);
    let swap = "buffer_atomic_cmpswap_b32 v[0:1], v2, s[0:3], null offen th:TH_ATOMIC_RETURN";
    let data = &records("--explain", swap)[0]["operands"][0];
    assert_eq!(json!([data["count"], data["written_count"]]), json!([2, 1]));
    assert_eq!(records("--explain", "ff ff ff ff")[0].get("operands"), None);
}

#[test]
fn json_wins_over_the_options_of_llvm_mc() {
    let plain = records("", "01 05 0a 06");
    assert_eq!(records("-show-encoding", "01 05 0a 06"), plain);
    assert_eq!(records("-disassemble -show-encoding", "01 05 0a 06"), plain);
}
