use crate::{Run, command, finish, run};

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

#[test]
fn an_include_is_sought_in_the_working_directory_the_given_folders_and_beside_the_file() {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in [
        (
            "src/main.s",
            ".include \"here.inc\"\n.include \"given.inc\"\n.include \"sub/near.inc\"\ns_endpgm",
        ),
        ("here.inc", "s_nop 1"),
        ("lib/here.inc", "s_nop 9"),
        ("lib/given.inc", "s_nop 2"),
        ("src/given.inc", "s_nop 9"),
        ("src/sub/near.inc", ".include \"last.inc\""),
        ("src/sub/last.inc", "s_nop 3"),
        ("src/bad.s", "s_nop 0\n.include \"bad.inc\"\n.include \"none.inc\""),
        ("src/bad.inc", "\n\ns_nop v0"),
    ] {
        let path = root.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let run = |arguments: &str| finish(command(arguments, "").current_dir(root.path()));
    for flags in ["-I lib -triple=amdgcn", "-Ilib"] {
        let run = run(&format!("src/main.s -mcpu=gfx900 {flags}"));
        let last_words = run.stdout.lines().filter_map(|line| line.split_whitespace().last());
        assert!(last_words.eq(["1", "2", "3", "s_endpgm"]), "{run:?}");
    }
    let Run { stderr, status: 1, .. } = run("src/bad.s -mcpu=gfx900") else { panic!() };
    assert!(stderr.contains("on line 3 of bad.inc, reached from line 2)"), "{stderr}");
    assert!(stderr.contains("bad.s:3:10: error: there is no file \"none.inc\""), "{stderr}");
}

#[test]
fn a_relocation_shows_its_symbol_and_passes_strict() {
    let text = "s_add_u32 s0, s0, table@rel32@lo+4\n.globl far\ns_branch far";
    let listed = run("--mcpu gfx900 --strict", text);
    assert_eq!((listed.status, &*listed.stderr), (0, ""));
    assert!(listed.stdout.contains("  ; A linker fills in table@rel32@lo+4.\n"), "{listed:?}");
    assert!(!listed.stdout.contains("->"), "{listed:?}");
    let json = run("--mcpu gfx900 --json", text).stdout;
    assert!(json.contains(r#""relocation":"table@rel32@lo+4""#), "{json}");
    assert!(!json.contains("branch_target"), "{json}");
}

#[test]
fn a_branch_that_a_linker_fills_in_makes_no_label() {
    let listed = run("--mcpu gfx900", ".extern outside\ns_branch outside\ns_nop 0");
    assert!(listed.stdout.contains("s_nop 0") && !listed.stdout.contains(".L"), "{listed:?}");
}

#[test]
fn a_mistyped_label_fails() {
    assert_eq!(run("--mcpu gfx900", "loop: s_branch lop").status, 1);
}
