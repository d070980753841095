//! Instructions that do not decode, in each kind of output.

use crate::run;

const TENSOR_LOAD: &str = "d0310000 00200000 7c7c2420";
const WOULD_BE: &str = "tensor_load_to_lds s[32:35], s[36:43] th:TH_LOAD_HT";

#[test]
fn a_refused_instruction_is_one_row_that_says_what_it_would_be() {
    let listing = run("--mcpu gfx1250", format!("{TENSOR_LOAD} bfb00000")).stdout;
    let [refused, next] = listing.lines().collect::<Vec<_>>()[..] else { panic!("{listing}") };
    assert!(refused.starts_with(&format!("00000000:  {TENSOR_LOAD}  ; invalid: ")), "{refused}");
    assert!(refused.ends_with(&format!("; would be {WOULD_BE}")), "{refused}");
    assert!(next.starts_with("0000000c:") && next.ends_with("s_endpgm"), "{next}");
}

#[test]
fn its_record_has_all_its_bytes() {
    let json = run("--mcpu gfx1250 --json", TENSOR_LOAD).stdout;
    let record: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(record["bytes"], "000031d00000200020247c7c");
    assert_eq!((&record["valid"], &record["text"]), (&false.into(), &"".into()));
    assert_eq!(record["would_be"], WOULD_BE);
}

#[test]
fn only_disassemble_goes_on_at_the_next_dword() {
    let run = run("-triple=amdgcn -mcpu=gfx1250 -disassemble -hex", "000031d0 00002000 20247c7c");
    assert!(run.stdout.contains("v_cmp_ge_u16"), "{}", run.stdout);
}

#[test]
fn an_opcode_that_llvm_lacks_is_named_with_its_source() {
    let listing = run("--mcpu gfx900", "f1280000 00000000").stdout;
    assert_eq!(listing.lines().count(), 1);
    assert!(listing.contains("; invalid: OP = 74 is image_gather4h_pck according to AMD's Vega"));
}

#[test]
fn a_cut_off_instruction_claims_only_the_least_that_it_needs() {
    let listing = run("--mcpu gfx1200", "d6130005").stdout;
    assert!(listing.ends_with("needs at least 4 more bytes\n"), "{listing}");
}
