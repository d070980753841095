use crate::run;

#[test]
fn an_error_has_its_line_and_a_caret() {
    for arguments in ["--mcpu gfx1100 --assemble", "--mcpu gfx1100"] {
        let run = run(arguments, "s_nop 0\n  v_ad_f32 v0, v1, v2\n");
        assert_eq!(
            (run.status, &*run.stdout),
            (1, "00000000:  bf800000                    s_nop 0\n")
        );
        assert!(run.stderr.starts_with("<stdin>:2:3: error: "), "{}", run.stderr);
        assert!(run.stderr.ends_with("\n  v_ad_f32 v0, v1, v2\n  ^\n"), "{}", run.stderr);
    }
}

#[test]
fn a_failed_line_is_a_record() {
    let run = run("--mcpu gfx1100 --assemble --json --each-line", "oops\ns_endpgm\n");
    let records: Vec<serde_json::Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(records[0]["problem"]["kind"], "syntax");
    assert_eq!((&records[1]["line"], &records[1]["bytes"]), (&2.into(), &"0000b0bf".into()));
    assert_eq!(run.status, 1);
}

#[test]
fn show_encoding_prints_as_llvm_mc_does() {
    let run = run("-triple=amdgcn -mcpu=gfx1100 -show-encoding", "a: s_nop 0\n");
    let line = "\ts_nop 0                                 ; encoding: [0x00,0x00,0x80,0xbf]\n";
    assert_eq!((run.status, run.stdout), (0, format!("a:\n{line}")));
}
