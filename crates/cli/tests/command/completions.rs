use crate::run;

#[test]
fn every_shell_gets_the_options() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let run = run(&format!("--completions {shell}"), "");
        assert_eq!((run.stderr.as_str(), run.status), ("", 0));
        assert!(run.stdout.contains("each-line"), "{shell}");
        let completes_values = ["bash", "zsh", "fish"].contains(&shell);
        assert!(!completes_values || run.stdout.contains("gfx1201"), "{shell}");
    }
    let unknown = run("--completions csh", "");
    assert!(unknown.status == 2 && unknown.stderr.contains("zsh"), "{unknown:?}");
}

/// macOS comes with bash 3, for which clap's script takes another path.
#[cfg(target_os = "linux")]
#[test]
fn bash_completes_cpus_in_each_spelling() {
    let script = run("--completions bash", "").stdout;
    for (words, expected) in [
        ("--mcpu gfx120", "gfx1200 gfx1201"),
        ("--mcpu = gfx120", "gfx1200 gfx1201"),
        ("-mcpu = fij", "fiji"),
        ("file --byte-order d", "dwords"),
        ("--expl", "--explain"),
    ] {
        let call = format!(
            r#"{script}
            COMP_WORDS=(gfxlens {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _gfxlens_any_spelling gfxlens "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"
            printf %s "${{COMPREPLY[*]}}""#
        );
        let bash = crate::finish(std::process::Command::new("bash").args(["-c", &call]));
        assert_eq!(bash.stdout, expected, "{words}: {}", bash.stderr);
    }
}
