//! Splits a text that declares several arrays into one program for each.

use crate::Input;
use crate::lines::clean::{CleanLine, CleanLines};
use crate::lines::token::{Kind, Token, Tokens};
use gfxlens_decoder::Target;

/// A text with more is read as one program.
const MOST_ARRAYS: usize = 1000;

pub(super) struct Array<'a> {
    pub name: String,
    /// From the end of the array before it, so that its comments come with it.
    pub lines: CleanLines<'a>,
}

/// Empty unless there are several, each with a name of its own.
pub(super) fn find(lines: CleanLines<'_>) -> Vec<Array<'_>> {
    let mut starts: Vec<(String, CleanLines<'_>)> = Vec::new();
    let (mut rest, mut after_last_end) = (lines.clone(), Some(lines.clone()));
    while let (before, Some(line)) = (rest.clone(), rest.split_line()) {
        let text = line.text().as_bytes();
        if memchr::memchr(b'=', text).is_some()
            && let Some(name) = line.clone().next().as_ref().and_then(declared_name)
        {
            if starts.len() == MOST_ARRAYS || starts.iter().any(|known| known.0 == name) {
                return Vec::new();
            }
            starts.push((name, after_last_end.take().unwrap_or(before)));
        }
        let ends_array = || {
            matches!(
                text.trim_ascii_end(),
                [.., b'}' | b']' | b')' | b'"', b';'] | [.., b'}' | b']' | b')']
            )
        };
        if !starts.is_empty() && ends_array() {
            after_last_end = Some(rest.clone());
        }
    }
    let mut arrays = Vec::new();
    for (index, (name, start)) in starts.iter().enumerate() {
        let lines = starts.get(index + 1).map_or(start.clone(), |next| start.until(&next.1));
        arrays.push(Array { name: name.clone(), lines });
    }
    if arrays.len() > 1 { arrays } else { Vec::new() }
}

/// The name in `uint32_t name[] = {`, `const NAME: [u32; 8] = [` or `name = b"`.
fn declared_name(line: &CleanLine<'_>) -> Option<String> {
    const LONGEST_HEAD: usize = 200;
    let bytes = &line.bytes[..];
    let equals = bytes.iter().take(LONGEST_HEAD).position(|&byte| byte == b'=')?;
    let is_type = |token: &Token<'_>| match token.kind {
        Kind::Mark(b':') => {
            !bytes[..token.start].ends_with(b":") && !bytes[token.end()..].starts_with(b":")
        }
        Kind::Mark(b'[') => {
            !bytes[token.start..].starts_with(b"[] ")
                || bytes[token.start + 2..equals].trim_ascii().is_empty()
        }
        _ => false,
    };
    let head: Vec<Token<'_>> =
        Tokens::new(bytes, 0..equals).take_while(|token| !is_type(token)).collect();
    let name = head.last().filter(|name| matches!(name.kind, Kind::Word | Kind::Number))?;
    let is_register = matches!(name.text, [b'v' | b's' | b'a' | b'$', b'0'..=b'9', ..]);
    let is_comment = head[0].kind == Kind::LineComment;

    let mut value = Tokens::new(bytes, equals + 1..bytes.len().min(equals + LONGEST_HEAD))
        .skip_while(|token| {
            matches!(token.kind, Kind::Word | Kind::Wrapper | Kind::Mark(b'&' | b'!'))
                && !token.is_damaged_number()
        });
    let opens = value.next().map_or(bytes[equals + 1..].trim_ascii().is_empty(), |token| {
        matches!(token.kind, Kind::Escaped | Kind::Mark(b'{' | b'[' | b'(' | b'"' | b'\''))
    });
    (opens && !is_register && !is_comment && !name.text[0].is_ascii_digit())
        .then(|| line.name(name.span()))
}

/// The best guess among the CPUs of the generation that a name such as `trap_gfx9_hex` gives.
pub(super) fn guess_by_name(name: &str, input: &Input) -> Option<Target> {
    let name = name.to_ascii_lowercase();
    let is_generation =
        |part: &&str| part.strip_prefix("gfx").is_some_and(|number| number.parse::<u8>().is_ok());
    let generation = name.split('_').find(is_generation)?;
    let is_of_it = |cpu: &str| cpu.starts_with(generation) && cpu.len() == generation.len() + 2;
    input
        .detect()
        .into_iter()
        .find(|candidate| is_of_it(candidate.cpu.name()))
        .map(|best| best.target)
}
