use crate::{command, finish, run};
use gfxlens_input::{MAX_FILE_BYTES, MAX_TEXT_BYTES};

#[test]
fn help_names_the_options_and_cpus() {
    for flag in ["--help", "-help", "-h"] {
        let run = run(flag, "");
        assert_eq!((run.stderr.as_str(), run.status), ("", 0));
        for word in
            ["--mattr", "--each-line", "--disassemble", "gfx1201", "Examples", "Exit status"]
        {
            assert!(run.stdout.contains(word), "{word} is not in {}", run.stdout);
        }
    }
}

#[test]
fn bad_usage_and_unreadable_input_name_their_cause() {
    for (arguments, input, cause) in [
        ("-disassemble", &b"1 5 10 6"[..], "-mcpu=gfx1201"),
        ("-disassemble -mcpu=gfx1200 --skip 4", b"", "does not take --skip"),
        ("--byte-order le", b"", "memory, halfwords, dwords and qwords"),
        ("--address 0x1g", b"", "hex digits"),
        ("--mcpu gfx1299", b"", "gfx1299"),
        ("--mcpu gfx1200 --expain", b"", "--explain"),
        ("--mcpu gfx1200 -triple=x86_64-linux", b"", "amdgcn only"),
        ("--mcpu gfx1200 -arch=r600", b"", "amdgcn only"),
        ("--mcpu gfx1200 -show-encoding", b"\x01\x05\x0a\x06", "assembling needs text"),
        ("--mcpu gfx1200 no-such-file", b"", "error: no-such-file: "),
        ("--mcpu gfx1200 -- -json", b"", "error: -json: "),
        ("--mcpu gfx1200", b"hello", "1:1: error: \"hello\" is not hex"),
        ("--mcpu gfx1200", b"\x7fELF\x02\x01\x01\x40", "this is an ELF file"),
        ("--mcpu gfx1200 --each-line", b"\x01\x05\x0a\x06", "--each-line needs text"),
    ] {
        let run = run(arguments, input);
        assert_eq!((run.stdout.as_str(), run.status), ("", 2), "{arguments}");
        assert!(run.stderr.contains(cause), "{arguments}: {}", run.stderr);
    }
}

#[test]
fn empty_input_is_noted() {
    let run = run("--mcpu gfx1200", "# nothing\n");
    assert_eq!(
        (run.stderr.as_str(), run.status),
        ("<stdin>: note: there is no code in the input\n", 0)
    );
}

#[test]
fn an_unknown_attribute_is_a_warning() {
    let run = run("--mcpu gfx1200 --mattr +warp-drive", "00 00 b0 bf");
    assert!(run.stderr.starts_with("gfxlens: warning: ") && run.stderr.contains("warp-drive"));
    assert!(run.stdout.ends_with("s_endpgm\n") && run.status == 0, "{run:?}");
}

#[test]
fn input_past_a_limit_is_refused() {
    for (start, size, limit) in [(b' ', MAX_TEXT_BYTES, "64 MiB"), (0, MAX_FILE_BYTES, "2 GiB")] {
        // Past its start the file is a hole, which takes no room on the disk.
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, [start; 8192]).unwrap();
        file.as_file().set_len(size as u64 + 1).unwrap();
        let run = finish(command("--mcpu gfx1200", "").arg(file.path()));
        assert!(run.stderr.ends_with(&format!("the limit of {limit}\n")), "{run:?}");
        assert_eq!(run.status, 2);
    }
}
