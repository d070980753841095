use crate::{KIB, MIB, allocating, holding, last_notice, options};
use gfxlens_decoder::Target;
use gfxlens_input::{
    Error, Input, MAX_FILE_BYTES, MAX_REPEATED_BYTES, MAX_TEXT_BYTES, Options, Origin,
};
use gfxlens_input::{assemble, assemble_each_line, read_each_line, read_file, read_text};

fn read(text: &str) -> Input {
    read_text(text, &options()).unwrap()
}

#[test]
fn text_past_the_limit_is_refused_unread() {
    let (text, options) = ("0".repeat(MAX_TEXT_BYTES + 1), options());
    allocating(KIB, || {
        assert_eq!(read_text(&text, &options).err(), Some(Error::TextTooLong));
        assert_eq!(read_each_line(&text, &options).err(), Some(Error::TextTooLong));
        assert_eq!(assemble(&text, &options).err(), Some(Error::TextTooLong));
        assert_eq!(assemble_each_line(&text, &options).err(), Some(Error::TextTooLong));
        assert_eq!(read_file(text.as_bytes(), &options).err(), Some(Error::TextTooLong));
    });
}

#[test]
fn utf_16_past_the_limit_is_refused_unconverted() {
    let file = [&b"\xff\xfe"[..], &b"0\0".repeat(MAX_TEXT_BYTES / 2)].concat();
    assert_eq!(allocating(KIB, || read_file(file, &options())).err(), Some(Error::TextTooLong));
}

#[test]
fn a_file_past_the_limit_is_refused_uncopied() {
    // Zeros that nothing touches take no memory.
    let file = vec![0; MAX_FILE_BYTES + 1];
    assert_eq!(allocating(KIB, || read_file(&file, &options())).err(), Some(Error::FileTooLarge));
}

#[test]
fn a_repeat_past_the_limit_is_refused_unexpanded() {
    for text in [
        "00000000: bf800000\n00000004: bf800000\n*\n04000010: bfb00000",
        "00000000: bf800000\n00000004: bf800000\n*\n7ffffffffff0: bfb00000",
        ".long 1\n.fill 18446744073709551615, 4, 0",
        "bf800000\n(then repeated 16777217 times)",
    ] {
        let message = allocating(MIB, || read_text(text, &options())).unwrap_err().to_string();
        assert!(message.ends_with("expands to more than the limit of 64 MiB"), "{message}");
    }
}

#[test]
fn repeats_count_together() {
    let text = "bf800000\n(then repeated 10000000 times)\n".repeat(100);
    let refusal = allocating(4 * MAX_REPEATED_BYTES as u64, || read_text(&text, &options()));
    assert!(matches!(refusal, Err(Error::TooManyRepeats { line: 4, .. })));
}

#[test]
fn reading_stops_at_the_limit_of_damaged_values() {
    let text = "060a0501 060a05g1\n".repeat(100_000);
    let input = holding(12 * MIB, || read(&text));
    assert_eq!(input.regions().len(), 10_001);
    let message = "line 10001, column 10: reading stopped here, after 10000 damaged values";
    assert_eq!(last_notice(&input), message);
}

#[test]
fn reading_stops_at_the_limit_of_regions() {
    let line = |index: usize| format!("{:08x}: bf800000 bfb00000\n", 0x1000 * index);
    let text: String = (0..300_000).map(line).collect();
    let input = holding(80 * MIB, || read(&text));
    assert!((100_000..=100_001).contains(&input.regions().len()), "{}", input.regions().len());
    assert!(last_notice(&input).ends_with("reading stopped here, after 100000 separate regions"));
}

#[test]
fn reading_stops_at_the_limit_of_lists_on_a_line() {
    let text = "code = { 0xbf800000 } and ".repeat(100_000);
    let input = holding(8 * MIB, || read(&text));
    assert!(input.notices().iter().any(|notice| notice.message().ends_with("over 10000 lists")));
}

#[test]
fn pcs_past_the_limit_are_not_marked() {
    let line = |index: usize| format!("=> {:#010x}: bf800000\n", 0x1000 + 4 * index);
    let text: String = (0..20_000).map(line).collect();
    let input = holding(2 * MIB, || read(&text));
    assert_eq!((input.pcs().len(), input.regions()[0].bytes().len()), (1000, 80_000));
}

#[test]
fn notices_past_the_limit_are_counted() {
    let text = "060a0501 oops\n".repeat(50_000);
    let input = holding(2 * MIB, || read(&text));
    assert_eq!((input.notices().len(), input.regions()[0].bytes().len()), (101, 200_000));
    let message = "line 101, column 10: 49900 more problems from here on are not listed";
    assert_eq!(last_notice(&input), message);
}

#[test]
fn warnings_on_attributes_past_the_limit_are_not_listed() {
    let (mcpu, mattr) = (format!("gfx1100{}", ":a".repeat(50_000)), "+a,".repeat(50_000));
    for (mcpu, mattr) in [(&mcpu[..], ""), ("gfx1100", &mattr)] {
        let (_, warnings) = holding(32 * KIB, || Target::parse(mcpu, mattr)).unwrap();
        assert_eq!(warnings.len(), 101);
        assert_eq!(warnings[100].to_string(), "further warnings are not listed");
    }
}

#[test]
fn a_line_with_lists_past_the_limit_names_no_target() {
    let cpu_named_by = |options: String| {
        let text = format!("# RUN: llvm-mc -mcpu=gfx803 {options}\n{}", "s_nop 0\n".repeat(1000));
        let lines = || assemble_each_line(&text, &Options::default()).unwrap().last().unwrap();
        let choice = allocating(30 * MIB, lines).target(&Options::default()).unwrap();
        matches!(choice.origin, Origin::Named { .. })
    };
    assert!(cpu_named_by(format!("-mattr={}", "+a,".repeat(1365))));
    assert!(!cpu_named_by(format!("-mattr={}", "+a,".repeat(100_000))));
    assert!(!cpu_named_by("-mattr=+a ".repeat(100_000)));
    assert!(!cpu_named_by(format!("| FileCheck -check-prefixes={}", "A,".repeat(100_000))));
}
