//! `--opcodes`

use crate::run;
use serde_json::{Value, json};

fn table(cpu: &str) -> Vec<Value> {
    let output = run(&format!("--opcodes --json --mcpu {cpu}"), "");
    assert_eq!((output.status, &output.stderr[..]), (0, ""));
    output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn an_opcode_has_its_number_its_summary_and_its_operands() {
    let table = table("gfx900");
    let add = table
        .iter()
        .find(|each| each["mnemonic"] == "v_add_f32" && each["format"] == "VOP2")
        .unwrap();
    assert_eq!((&add["opcode"], &add["summary"]), (&json!(1), &json!("Adds f32 S0 and S1.")));
    assert_eq!(
        (&add["example"], &add["bytes"]),
        (&json!("v_add_f32_e32 v0, v1, v2"), &json!("01050002"))
    );
    assert_eq!(
        add["operands"][0],
        json!({ "field": "VDST", "access": "write", "registers": "v0", "dwords": 1 })
    );
    assert_eq!(
        add["operands"][3],
        json!({ "field": null, "access": "read", "registers": "exec", "dwords": 2, "implicit": true })
    );
}

/// As a decoder that was generated from the table would read them.
#[test]
fn each_example_has_its_format_s_fixed_bits_and_its_opcode() {
    for cpu in ["gfx600", "gfx942", "gfx1201", "gfx1250"] {
        let (table, mut format) = (table(cpu), &Value::Null);
        assert!(table.len() > 700);
        for record in &table {
            if record["kind"] == "format" {
                format = record;
                continue;
            }
            assert_eq!(record["format"], format["format"]);
            let bytes = const_hex::decode(record["bytes"].as_str().unwrap()).unwrap();
            let value = |field: &Value| {
                let runs: Vec<[usize; 2]> = serde_json::from_value(field["bits"].clone()).unwrap();
                let bits = runs.into_iter().flat_map(|[high, low]| (low..=high).rev());
                bits.fold(0, |value, bit| value << 1 | u32::from(bytes[bit / 8] >> (bit % 8) & 1))
            };
            let head = bytes.iter().take(16).rfold(0, |head, &byte| head << 8 | u128::from(byte));
            let hex =
                |value: &Value| u128::from_str_radix(&value.as_str().unwrap()[2..], 16).unwrap();
            let mut forms = record["forms"].as_array().unwrap().iter();
            let form = forms.find(|form| head & hex(&form["mask"]) == hex(&form["value"])).unwrap();
            let name =
                [&record["mnemonic"], &form["suffix"]].map(|part| part.as_str().unwrap()).concat();
            assert!(
                record["example"].as_str().unwrap().split(' ').any(|word| word == name),
                "{record}"
            );
            let layout = &format["layouts"][form["layout"].as_u64().unwrap() as usize];
            let fields = layout["fields"].as_array().unwrap();
            assert!(
                fields
                    .iter()
                    .all(|field| field["value"].is_null() || field["value"] == value(field)),
                "{record}"
            );
            let opcode = fields
                .iter()
                .find(|field| ["OP", "OPX", "OPY"].iter().any(|name| field["name"] == *name));
            assert_eq!(record["opcode"], opcode.map_or(0, value), "{record}");
        }
    }
}

#[test]
fn for_people_each_format_heads_its_opcodes() {
    let text = run("--opcodes --mcpu gfx900", "").stdout;
    let vop2 = text.split("\n\n").find(|part| part.starts_with("VOP2:")).unwrap();
    assert!(
        vop2.starts_with("VOP2: ENCODING[31]=0x0 OP[30:25] VDST[24:17] VSRC1[16:9] SRC0[8:0]\n")
    );
    assert!(vop2.contains("\n    1  v_add_f32_e32 v0, v1, v2"));
    let refused = run("--opcodes", "");
    assert!(refused.status == 2 && refused.stderr.contains("--opcodes needs the GPU"));
}

#[test]
fn a_literal_that_an_opcode_always_has_is_an_operand() {
    let table = table("gfx1100");
    for mnemonic in ["v_fmaak_f32", "v_fmamk_f16", "s_setreg_imm32_b32", "v_dual_fmaak_f32"] {
        let record = table.iter().find(|each| each["mnemonic"] == mnemonic).unwrap();
        let literals =
            record["operands"].as_array().unwrap().iter().filter(|each| each["literal"] == true);
        assert_eq!(literals.count(), 1, "{record}");
    }
}
