use crate::{command, finish, run};
use std::io::{BufRead, BufReader};

const ADD: &str = "00000000:  060a0501                    v_add_f32_e32 v5, v1, v2\n";

#[test]
fn lists_address_dwords_and_text() {
    let run = run("--mcpu gfx1201", "060a0501 be8000ff 40490fdb\nee05007c 00000001 00000002");
    assert_eq!(
        run.stdout,
        "00000000:  060a0501                    v_add_f32_e32 v5, v1, v2\n\
         00000004:  be8000ff 40490fdb           s_mov_b32 s0, 0x40490fdb\n\
         0000000c:  ee05007c 00000001 00000002  global_load_b32 v1, v[2:3], off\n"
    );
    assert_eq!(
        run.stderr,
        "<stdin>: note: read as dwords, not as bytes in memory order (--byte-order memory)\n"
    );
    assert_eq!(run.status, 0);
}

#[test]
fn a_list_of_bytes_needs_no_note() {
    let run = run("- --mcpu=gfx1200 --strict", "0x01,0x05,0x0a,0x06");
    assert_eq!((run.stdout.as_str(), run.stderr.as_str(), run.status), (ADD, "", 0));
}

#[test]
fn words_that_do_not_decode_are_listed_and_fail_only_strict() {
    let code = "ff ff ff ff 01 05 0a 06 01 05";
    let lenient = run("--mcpu gfx1200", code);
    let rows: Vec<&str> = lenient.stdout.lines().collect();
    assert!(rows[0].starts_with("00000000:  ffffffff                    ; invalid: "), "{rows:?}");
    assert!(rows[1].ends_with("v_add_f32_e32 v5, v1, v2"), "{rows:?}");
    assert!(
        rows[2].starts_with("00000008:  01 05                       ; truncated: "),
        "{rows:?}"
    );
    assert_eq!(lenient.status, 0);
    for flags in ["", "--json", "--each-line"] {
        assert_eq!(run(&format!("--mcpu gfx1200 --strict {flags}"), code).status, 1, "{flags}");
    }
}

#[test]
fn a_bad_token_is_reported_and_the_rest_is_listed() {
    let run = run("--mcpu gfx1200", "060a0501\n  060a05g1 bfb00000");
    assert_eq!(run.stdout, format!("{ADD}...\n00000008:  bfb00000                    s_endpgm\n"));
    assert!(run.stderr.contains("<stdin>:2:3: error: \"060a05g1\" is not hex"), "{run:?}");
    assert_eq!(run.status, 2);
}

#[test]
fn a_sentence_amid_the_code_is_a_warning_that_fails_only_strict() {
    let code = "01 05\nMy shader\n0a 06";
    let lenient = run("--mcpu gfx1200", code);
    assert_eq!((lenient.stdout.as_str(), lenient.status), (ADD, 0));
    assert!(lenient.stderr.starts_with("<stdin>:2:1: warning: \"My shader\""), "{lenient:?}");
    assert_eq!(run("--mcpu gfx1200 --strict", code).status, 1);
    assert_eq!(run("--mcpu gfx1200 --strict", "My shader\n01 05 0a 06").status, 0);
}

#[test]
fn the_pc_is_marked() {
    let dump = "   1600: 060a0501\n=> 1604: bfb00000";
    let listing = run("--mcpu gfx1200", dump).stdout;
    let marked: Vec<bool> = listing.lines().map(|line| line.ends_with("  ; <== PC")).collect();
    assert_eq!(marked, [false, true]);
    let json = run("--mcpu gfx1200 --json", dump).stdout;
    let marked: Vec<bool> = json.lines().map(|line| line.contains("\"pc\":true")).collect();
    assert_eq!(marked, [false, true]);
}

#[test]
fn each_line_starts_afresh_and_is_numbered() {
    let run = run("--mcpu gfx1200 --each-line", "060a0501\n\n060a0501\n");
    assert_eq!(run.stdout, format!("    1: {ADD}    3: {ADD}"));
    assert_eq!(run.stderr.lines().count(), 1);
}

#[test]
fn explain_adds_a_table_of_fields() {
    let run = run("--mcpu gfx1200 --explain", "01 05 0a 06");
    let row = |name: &str| {
        let rows = run.stdout.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
        rows.into_iter().find(|cells| cells.first() == Some(&name)).unwrap().join(" ")
    };
    assert!(run.stdout.starts_with(ADD));
    assert_eq!(row("VOP2"), "VOP2 bits binary value meaning");
    assert!(row("SRC0").starts_with("SRC0 8:0 100000001 0x101 v1"), "{run:?}");
    assert!(row("VDST").starts_with("VDST 24:17 00000101 0x5 v5"), "{run:?}");
}

#[test]
fn reads_raw_and_utf16_files() {
    let utf16: Vec<u8> = "\u{feff}060a0501\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (contents, note) in [(&[1, 5, 10, 6][..], "read as raw code"), (&utf16, "read as dwords")] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, contents).unwrap();
        let run = finish(command("--mcpu gfx1200", "").arg(file.path()));
        assert_eq!((run.stdout.as_str(), run.status), (ADD, 0));
        assert!(run.stderr.contains(note), "{run:?}");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for flags in ["", "--json", "--explain", "-disassemble"] {
        let code = "0x01,0x05,0x0a,0x06\n".repeat(50_000);
        let mut child = command(&format!("--mcpu gfx1200 {flags}"), code).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(line.contains("v_add_f32"), "{flags}");
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{flags}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for arguments in ["--mcpu gfx1200", "--help", "--version", "--completions bash"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let run = finish(command(arguments, "01 05 0a 06").stdout(full));
        assert!(run.stderr.starts_with("gfxlens: error: cannot write the output: "), "{run:?}");
        assert_eq!(run.status, 2);
    }
}

#[test]
fn high_vgprs_have_their_real_numbers_in_the_listing_but_not_in_json() {
    // s_set_vgpr_msb 0x41, and then a move.
    let code = "41 00 86 bf 01 03 00 7e";
    assert!(
        run("--mcpu gfx1250", code).stdout.ends_with("v_mov_b32_e32 v0 /*v256*/, v1 /*v257*/\n")
    );
    assert!(run("--mcpu gfx1250 --json", code).stdout.contains("\"v_mov_b32_e32 v0, v1\""));
}
