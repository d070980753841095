//! What the lines around the code say about it.

use super::line::Line;
use super::pointer;
use super::token::{Kind, Token};
use super::vocabulary::is_among;
use arrayvec::ArrayVec;
use std::ops::Range;

const MOST_TOKENS: usize = 32;

/// A line without code that changes how the code is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Annotation {
    /// `*`: the line before repeats up to the next address.
    Squeeze,
    /// `(then repeated 3 times)`
    Repeat(u64),
    /// `.fill 3, 4, 0xbf800000`
    Fill { count: u64, bytes: Vec<u8> },
    /// `...`, or the start of a diff's hunk: code is missing here.
    Elision,
    /// `^ wave 3`: a wave stopped at the line before.
    Caret,
    /// `file:12:1: warning: …`, which is followed by a copy of line 12.
    Diagnostic(u64),
    /// `loop:`
    Label(Range<usize>),
}

/// The annotations need no more than the start of a line.
fn tokens<'a>(line: &'a Line<'_>) -> ArrayVec<Token<'a>, MOST_TOKENS> {
    line.tokens(line.trimmed_span()).take(MOST_TOKENS).collect()
}

/// A comment is none, unless the code is in comments too.
pub(crate) fn of(line: &Line<'_>, is_code_in_comments: bool) -> Option<Annotation> {
    let text = line.trimmed();
    let is_opener = |byte: &&u8| is_code_in_comments && b"#/; \t".contains(byte);
    let text = &text[text.iter().take_while(is_opener).count()..];
    let bare = text.strip_prefix(b"[").and_then(|text| text.strip_suffix(b"]")).unwrap_or(text);
    if text == b"*" {
        return Some(Annotation::Squeeze);
    }
    if text.starts_with(b"@@ ") || !bare.is_empty() && bare.iter().all(|byte| b". ".contains(byte))
    {
        return Some(Annotation::Elision);
    }
    // A mark that was wrapped away from its line.
    if line.has_arrow && pointer::remark(line.uncommented()) == Some(0) {
        return Some(Annotation::Caret);
    }
    if line.has_assembly() || line.is_comment && !is_code_in_comments {
        return None;
    }
    let tokens = tokens(line);
    let has = |words: &str| tokens.iter().any(|token| is_among(token.text, words));
    let mut numbers = tokens.iter().filter_map(|token| token.value(10));
    match &tokens[..] {
        [first, second, ..] if first.text == b"^" && second.kind == Kind::Word => {
            Some(Annotation::Caret)
        }
        [name, colon, rest @ ..]
            if matches!(name.kind, Kind::Word | Kind::Number)
                && !name.text[0].is_ascii_digit()
                && colon.text == b":"
                && rest.first().is_none_or(|next| next.kind == Kind::LineComment) =>
        {
            Some(Annotation::Label(name.span()))
        }
        [first, ..] if is_among(first.text, ".fill") => {
            let (count, size) = (numbers.next()?, numbers.next().unwrap_or(1));
            let value = numbers.next().unwrap_or(0).to_le_bytes();
            Some(Annotation::Fill { count, bytes: value.get(..size.try_into().ok()?)?.into() })
        }
        [first, ..] if is_among(first.text, ".zero .space .skip") => {
            let count = numbers.next()?;
            Some(Annotation::Fill { count, bytes: vec![numbers.next().unwrap_or(0) as u8] })
        }
        _ if has("repeated repeats") && has("time times") => {
            let count = tokens.iter().skip_while(|token| !is_among(token.text, "repeated repeats"));
            count.filter_map(|token| token.value(10)).next().map(Annotation::Repeat)
        }
        _ if has("warning error") => diagnostic_line(text).map(Annotation::Diagnostic),
        _ => None,
    }
}

fn diagnostic_line(text: &[u8]) -> Option<u64> {
    let mut fields = text.split(|&byte| byte == b':');
    fields.find_map(|field| str::from_utf8(field).ok()?.parse().ok())
}

/// The name in `00001600 <main>:`, where it has no offset.
pub(crate) fn symbol(line: &Line<'_>) -> Option<Range<usize>> {
    let address = line.first_number.as_ref().filter(|address| address.is_marked)?;
    let name = line.tokens(address.span.end..line.text.bytes.len()).next()?;
    let has_offset = name.body.rsplit(|&byte| byte == b'+').nth(1).is_some();
    (name.kind == Kind::Angle && !has_offset).then(|| name.start + 1..name.end() - 1)
}

/// The directives that start a section without the word `section`.
const SECTION_DIRECTIVES: &str =
    ".text .hsatext .data .rodata .bss .globaldata .header .stub .setup .control_directive";

/// Whether the section that this line starts holds code, if it starts one.
pub(crate) fn section(line: &Line<'_>) -> Option<bool> {
    let tokens = tokens(line);
    let mut words = tokens.iter().filter(|token| token.kind == Kind::Word).map(|token| token.text);
    let name = match words.clone().next()? {
        name if is_among(name, SECTION_DIRECTIVES) => name,
        _ => {
            words.find(|word| is_among(word, "section .section name")).and_then(|_| words.next())?
        }
    };
    let parts = || name.split(|byte| b"._".contains(byte));
    let is_text = parts().any(|part| is_among(part, "text hsatext"))
        && !parts().any(|part| is_among(part, "rel rela crel"));
    let is_executable = words.any(|flag| is_among(flag, "ax axg execinstr"));
    name.starts_with(b".").then_some(is_text || is_executable)
}

/// Whether it is a short heading over registers or constants.
pub(crate) fn announces_data(line: &Line<'_>) -> bool {
    const LONGEST_HEADING: usize = 32;
    const DATA: &str = "sgpr sgprs vgpr vgprs agprs register registers lds local stack";
    let text = line.trimmed();
    let has = |words: &str| tokens(line).iter().any(|token| is_among(token.text, words));
    text.len() <= LONGEST_HEADING
        && line.first_number.is_none()
        && (has(DATA) && text.ends_with(b":") || has("constant") && has("data"))
}

/// The name in `// GFX10-NEXT: …`, by which a test says which runs a line is for.
pub(crate) fn check_prefix<'a>(line: &'a Line<'_>) -> Option<&'a [u8]> {
    let text = Some(line.uncommented()).filter(|_| line.is_comment)?;
    let name = &text[..text.iter().position(|&byte| byte == b':')?];
    let is_name = name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte))
        && (!name.iter().all(u8::is_ascii_hexdigit) || matches!(name, [b'A'..=b'F']));
    let suffixes = [&b"-NEXT"[..], b"-DAG", b"-SAME"];
    is_name.then(|| suffixes.iter().find_map(|suffix| name.strip_suffix(*suffix)).unwrap_or(name))
}

/// Whether it is part of a program, a diff or a document, rather than a sentence or a stray word.
pub(crate) fn is_markup(line: &Line<'_>) -> bool {
    let text = line.trimmed();
    line.is_comment
        || line.has_assembly()
        || !text.iter().any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii_graphic())
        || matches!(text, [b'.' | b'`' | b'~' | b'$' | b'^' | b'/' | b'(' | b'<', ..])
        || matches!(text, [.., b'{' | b'}' | b'[' | b'(' | b';' | b':' | b'=' | b'/'])
        || is_diff_header(line)
}

pub(crate) fn is_diff_header(line: &Line<'_>) -> bool {
    let starts = [&b"diff -"[..], b"index ", b"--- ", b"+++ ", b"@@ "];
    starts.iter().any(|start| line.trimmed().starts_with(start))
}
