//! `--link`. The page's tests open such links.

use crate::run;

#[test]
fn the_address_may_be_given_or_left_out() {
    let fragment = "#cpu=gfx1100&hex=01050a06&text=060a0501\n";
    for (arguments, site) in [
        ("--link --mcpu gfx1100", "http://127.0.0.1:8080/"),
        ("--link https://example.org/lens/ --mcpu gfx1100", "https://example.org/lens/"),
        ("-mcpu gfx1100 -link=https://example.org/#cpu=gfx900", "https://example.org/"),
    ] {
        let output = run(arguments, "060a0501");
        assert_eq!((output.status, output.stdout), (0, [site, fragment].concat()));
        assert!(output.stderr.ends_with("<stdin>: note: The link holds all of the text.\n"));
    }
    let json = run("--link --json --mcpu gfx1100", "060a0501").stdout;
    assert!(json.starts_with(r#"{"link":"http://127.0.0.1:8080/#cpu=gfx1100&"#));
    assert!(run("--link kernel.s", "").stderr.contains("give FILE before --link"));
}

#[test]
fn with_a_symbol_it_holds_nothing_else_of_the_text() {
    let program = ".type open,@function\nopen: s_endpgm\n.type secret,@function\nsecret: s_nop 7\n";
    let output = run("--link --symbol open --mcpu gfx900", program);
    assert_eq!(output.stdout, "http://127.0.0.1:8080/#cpu=gfx900&hex=000081bf&labels=0x0:open\n");
}

#[test]
fn a_guess_stays_a_guess() {
    assert!(run("--link", "060a0501").stdout.contains("&auto=guess&"));
}

#[test]
fn code_that_does_not_fit_is_refused() {
    let noise = std::iter::successors(Some(1_u32), |x| {
        Some(x.wrapping_mul(0x2c92_77b5).wrapping_add(1).rotate_left(7))
    });
    let code: Vec<u8> = noise.take(250_000).flat_map(u32::to_le_bytes).collect();
    let output = run("--link --mcpu gfx900", code);
    assert_eq!((output.status, &output.stdout[..]), (2, ""));
    assert!(
        output.stderr.contains("does not fit in a link of 1000000 characters; choose a function")
    );
}

#[test]
fn assembly_that_includes_a_file_is_linked_as_its_code() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("end.s"), "s_endpgm").unwrap();
    let arguments = format!("--link --mcpu gfx900 -I {}", folder.path().display());
    let output = run(&arguments, "s_nop 0\n.include \"end.s\"\n");
    assert_eq!(output.stdout, "http://127.0.0.1:8080/#cpu=gfx900&hex=000080bf000081bf\n");
    assert!(output.stderr.ends_with("The link holds the code and its names.\n"));
    assert!(run(&arguments, "s_nop 0 ; alone\n").stdout.contains("alone"));
}
