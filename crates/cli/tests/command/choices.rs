//! The choices that the command makes when the user does not, and the options that overrule them.

use crate::run;
use serde_json::{Value, json};

/// The start of a kernel for gfx1100.
const RDNA3: &str = "f4000080 f8000018 bf89fc07 7c980002 be80206a bfb00000";

fn records(arguments: &str, input: &str) -> Vec<Value> {
    let run = run(&format!("--json {arguments}"), input);
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_guess_is_called_one() {
    let listing = run("", RDNA3);
    assert!(listing.stdout.ends_with("s_endpgm\n") && listing.status == 0, "{listing:?}");
    assert!(listing.stderr.contains("is a guess") && listing.stderr.contains("equally well"));
    for arguments in ["", "--each-line"] {
        let record = &records(arguments, RDNA3)[0];
        assert_eq!(
            (&record["guessed"], &record["mcpu"].as_str().unwrap()[..5]),
            (&json!(true), "gfx11")
        );
    }
    assert_eq!(records("--mcpu gfx1100", RDNA3)[0].get("guessed"), None);
}

#[test]
fn detect_ranks_every_cpu_and_ties_share_a_rank() {
    let records = records("--detect", RDNA3);
    let rank =
        |cpu: &str| records.iter().find(|r| r["mcpu"] == cpu).unwrap()["rank"].as_u64().unwrap();
    assert_eq!(records.len(), gfxlens_decoder::Cpu::all().count());
    assert!(records.is_sorted_by_key(|record| record["rank"].as_u64()));
    assert_eq!((rank("gfx1100"), rank("gfx1102"), rank("gfx1030") > 1), (1, 1, true));
    let table = run("--detect", RDNA3).stdout;
    assert!(
        table.lines().any(|row| row.starts_with("   1 ") && row.contains("gfx1100 gfx1101")),
        "{table}"
    );
}

#[test]
fn a_target_that_fits_better_is_offered() {
    assert!(run("--mcpu gfx900", RDNA3).stderr.contains("Try --mcpu gfx11"));
    assert!(!run("--mcpu gfx1100", RDNA3).stderr.contains("Try"));
}

#[test]
fn byte_order_address_and_skip_overrule_the_reader() {
    let outline = |arguments: &str| {
        let records = records(&format!("--mcpu gfx1200 {arguments}"), "060a0501 bfb00000");
        records.iter().map(|r| json!([r["address"], r["bytes"]])).collect::<Value>()
    };
    assert_eq!(outline("--byte-order memory")[0], json!(["0x0", "060a0501"]));
    assert_eq!(outline("--byte-order dword")[0], json!(["0x0", "01050a06"]));
    assert_eq!(outline("--address 1600 --skip 4"), json!([["0x1604", "0000b0bf"]]));
}
