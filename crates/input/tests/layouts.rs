//! The layouts in `layouts.txt`, as they are and as people pass them on.

use gfxlens_input::{Input, MarkRole, Options, read_file, read_text};

/// Six instructions of gfx1100, two of them with a second dword.
const CODE: &str = "800004f4100000f801050a0607fc89bfff0a0610db0f49400202027e0000b0bf";

fn cases() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    include_str!("layouts.txt").split("\n=== ").skip(1).map(|case| {
        let (head, text) = case.split_once('\n').unwrap();
        let (name, expected) = head.split_once(" => ").unwrap();
        (name, expected, text)
    })
}

fn options(mcpu: Option<&str>) -> Options {
    let mut options = Options::default();
    options.mcpu = mcpu.map(str::to_owned);
    options
}

/// The regions with their leads and labels, the PCs, and the notices with lines counted from `first_line`.
fn describe(input: &Input, first_line: usize, is_told: impl Fn(&str) -> bool) -> String {
    let mut parts = Vec::new();
    for region in input.regions() {
        let hex: String = region.bytes().iter().map(|byte| format!("{byte:02x}")).collect();
        parts.push(format!("{:x}:{}", region.address(), hex.replace(CODE, "CODE")));
        parts.extend((region.leftover() > 0).then(|| format!("lead={}", region.leftover())));
        parts
            .extend(region.labels().iter().map(|label| format!("{}@{}", label.name, label.offset)));
    }
    parts.extend(input.pcs().iter().map(|pc| format!("pc={pc:x}")));
    for notice in input.notices().iter().filter(|notice| is_told(notice.message())) {
        parts.push(format!(
            "{:?}@{}",
            notice.severity(),
            (notice.line() + 1).saturating_sub(first_line)
        ));
    }
    parts.join(" ")
}

fn assert_all(first_line: usize, read: impl Fn(&str) -> Input) {
    assert_all_but(first_line, read, |_| true);
}

fn assert_all_but(first_line: usize, read: impl Fn(&str) -> Input, is_told: fn(&str) -> bool) {
    let mut wrong = String::new();
    for (name, expected, text) in cases() {
        let input = read(text);
        let got = describe(&input, first_line, is_told);
        if got != expected {
            wrong += &format!("{name}:\n  expected {expected}\n  got      {got}\n");
            input.notices().iter().for_each(|notice| wrong += &format!("  {notice}\n"));
        }
    }
    assert!(wrong.is_empty(), "\n{wrong}");
}

fn assert_unchanged_by(first_line: usize, change: impl Fn(&str) -> String) {
    assert_all(first_line, |text| read_text(&change(text), &options(Some("gfx1100"))).unwrap());
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn every_layout_is_read() {
    assert!(cases().count() > 100);
    assert_unchanged_by(1, str::to_owned);
}

#[test]
fn the_reading_does_not_depend_on_knowing_the_target() {
    // These choose their lines by the target.
    let is_for_target = |text: &str| text.contains("// GFX9:");
    for mcpu in [None, Some("gfx900")] {
        let read = |text: &str| {
            let mcpu = if is_for_target(text) { Some("gfx1100") } else { mcpu };
            read_text(text, &options(mcpu)).unwrap()
        };
        // A listing says so if it is not for the chosen CPU.
        assert_all_but(1, read, |message| !message.contains("but on gfx900 the bytes"));
    }
}

#[test]
fn line_ends_and_spaces_change_nothing() {
    assert_unchanged_by(1, |text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_unchanged_by(1, |text| text.replace(' ', "\u{a0}"));
    assert_unchanged_by(1, |text| text.replace('\t', "    "));
    assert_unchanged_by(1, |text| each_line(text, |line| format!("\t{line}  ")));
}

#[test]
fn blank_lines_change_nothing() {
    for (name, _, text) in cases() {
        let read = |text: &str| {
            let described =
                describe(&read_text(text, &options(Some("gfx1100"))).unwrap(), 1, |_| true);
            described.split(" Warning").next().unwrap().to_owned()
        };
        assert_eq!(read(&text.replace('\n', "\n\n")), read(text), "{name}");
    }
}

#[test]
fn titles_fences_and_quote_marks_change_nothing() {
    assert_unchanged_by(3, |text| format!("Bad frame 12 of 2026-03-04 (build 4711)\n\n{text}"));
    assert_unchanged_by(2, |text| format!("```asm\n{text}\n```\n"));
    assert_unchanged_by(2, |text| {
        format!("Ada wrote:\n{}", each_line(text, |l| format!("> > {l}")))
    });
}

#[test]
fn the_times_of_a_log_change_nothing() {
    for time in ["[ 1234.567890]", "2026-03-04T10:11:12.1234567Z"] {
        assert_unchanged_by(1, |text| each_line(text, |line| format!("{time} {line}")));
    }
}

#[test]
fn colour_codes_change_nothing() {
    assert_unchanged_by(1, |text| {
        each_line(text, |line| {
            format!("\x1b[1;32m{}\x1b[0m", line.replace('a', "\x1b[31ma\x1b[m\x1b[K"))
        })
    });
}

#[test]
fn utf16_changes_nothing() {
    assert_all(1, |text| {
        let file: Vec<u8> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        read_file(file, &options(Some("gfx1100"))).unwrap()
    });
}

#[test]
fn marks_show_what_was_used() {
    let text = "// RUN: llvm-mc -mcpu=gfx1100\n\
                s_mov_b32 s0, 0x40490fdb\u{a0}// 0010: BE8000FF \x1b[1m40490FDB\x1b[0m <größe>\n\
                s_endpgm // 0018: BFB00000";
    let mut options = Options::default();
    assert_eq!(read_text(text, &options).unwrap().marks(), []);
    options.mark_text = true;
    let input = read_text(text, &options).unwrap();
    let marks: Vec<_> =
        input.marks().iter().map(|mark| (mark.role, &text[mark.span.clone()])).collect();
    let expected = [
        (MarkRole::Target, "gfx1100"),
        (MarkRole::Address, "0010"),
        (MarkRole::Code, "BE8000FF \x1b[1m40490FDB"),
        (MarkRole::Address, "0018"),
        (MarkRole::Code, "BFB00000"),
    ];
    assert_eq!(marks, expected);
}
