//! The tokens of a clean line.

use super::clean::FOREIGN;
use std::ops::Range;

/// Longer symbol names than this are read as ordinary text.
const LONGEST_ANGLE: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Hex digits, with any prefix and suffix that a language puts around them.
    Number,
    Word,
    /// What passes a number through, as in `SWAP_32(0x…)` and `(byte)0x…`.
    Wrapper,
    /// A string of bytes with escapes, as Python and C write them.
    Escaped,
    /// A date, a time, a version or a fraction.
    Stamp,
    /// `<main+8>`
    Angle,
    /// `#`, `//` or `;`
    LineComment,
    BlockComment,
    BlockCommentEnd,
    /// Any other character.
    Mark(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prefix {
    None,
    Hex,
    Binary,
    Minus,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub start: usize,
    pub text: &'a [u8],
    pub prefix: Prefix,
    /// `text` without prefix, suffix, quotes or angle brackets. A number's may hold `_`.
    pub body: &'a [u8],
    /// The length of `body`, less any `_` in a number.
    pub width: usize,
    /// How much white space is before it.
    pub spaces: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.end()
    }

    pub fn is_number(&self) -> bool {
        self.kind == Kind::Number
    }

    /// The value of each digit.
    #[inline]
    pub fn digits(&self) -> impl Iterator<Item = u8> {
        self.body.iter().filter(|&&byte| !is_grouping(byte)).map(|&digit| digit_value(digit))
    }

    /// A number's value. Its prefix, if it has one, overrules `radix`.
    pub fn value(&self, radix: u8) -> Option<u64> {
        let radix = match self.prefix {
            Prefix::None => radix,
            Prefix::Hex => 16,
            Prefix::Binary => 2,
            Prefix::Minus => 10,
        };
        self.digits().try_fold(self.is_number().then_some(0_u64)?, |value, digit| {
            value.checked_mul(radix.into()).filter(|_| digit < radix)?.checked_add(digit.into())
        })
    }

    /// How many characters of a word keep it from being hex.
    pub fn flaws(&self) -> usize {
        if self.is_number() {
            0
        } else {
            self.body.iter().filter(|&&byte| !is_hex_digit(byte)).count()
        }
    }

    /// Whether a word is close to a hex value, as `0x0g` and `O60a0501` are.
    pub fn is_damaged_number(&self) -> bool {
        let is_plain = || self.body.iter().all(|&c| c.is_ascii_alphanumeric() || c == b'?');
        self.kind == Kind::Word
            && (self.prefix == Prefix::Hex
                || self.body.iter().all(|&c| c == b'?') && self.width > 1
                || match self.width {
                    2 => self.body[0].is_ascii_digit(),
                    7..=9 => self.flaws() <= 2 && self.body.iter().any(u8::is_ascii_digit),
                    width => self.flaws() * 8 <= width && is_plain(),
                })
    }
}

#[inline]
pub(crate) fn digit_value(digit: u8) -> u8 {
    // Bit 6 is set in letters only, and the low bits of `a` and `A` are 1.
    (digit & 15) + 9 * (digit >> 6)
}

/// What languages and debuggers put between the digits of one number.
pub(crate) fn is_grouping(byte: u8) -> bool {
    byte == b'_' || byte == b'`'
}

const WORD: u8 = 1;
const HEX: u8 = 2;

/// Which of those each byte is. Control characters count as parts of words, so that they are
/// reported rather than passed over.
static CLASSES: [u8; 256] = {
    let (mut table, mut index) = ([0; 256], 0);
    while index < table.len() {
        table[index] = match index as u8 {
            b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F' => WORD | HEX,
            b'g'..=b'z' | b'G'..=b'Z' | b'_' | b'?' | FOREIGN | 0..=8 | 0x0e..=0x1f => WORD,
            _ => 0,
        };
        index += 1;
    }
    table
};

#[inline]
fn is_word_byte(byte: u8) -> bool {
    CLASSES[usize::from(byte)] & WORD != 0
}

/// Unlike `u8::is_ascii_hexdigit`, it has no branch for a mix of digits and letters to mislead.
#[inline]
pub(crate) fn is_hex_digit(byte: u8) -> bool {
    CLASSES[usize::from(byte)] & HEX != 0
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0b | 0x0c)
}

/// Iterates over tokens. A copy is a bookmark.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tokens<'a> {
    line: &'a [u8],
    at: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a [u8], range: Range<usize>) -> Tokens<'a> {
        Tokens { line: &line[..range.end], at: range.start }
    }

    pub fn peek(mut self) -> Option<Token<'a>> {
        self.next()
    }

    /// What follows the last token.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.line[self.at..]
    }

    /// All of the line.
    pub fn line(&self) -> &'a [u8] {
        self.line
    }

    /// Goes on at `at`.
    pub fn skip_to(&mut self, at: usize) {
        self.at = at;
    }

    fn byte_before(&self, distance: usize) -> u8 {
        self.at.checked_sub(distance).map_or(b' ', |at| self.line[at])
    }

    /// The kind and length of the token at the start of `rest`, unless it is a word or a number.
    #[inline]
    fn punctuation(&self, rest: &[u8]) -> Option<(Kind, usize)> {
        let follows_word = || is_word_byte(self.byte_before(1));
        Some(match *rest {
            [b'b' | b'c', b'\'' | b'"', ..] => (Kind::Escaped, 1 + string_length(&rest[1..])?),
            [first, ..] if is_word_byte(first) => return None,
            [b'.' | b'$', next, ..] if next.is_ascii_alphanumeric() || next == b'_' => return None,
            [b'-', b'1'..=b'9', ..] if !follows_word() => return None,
            [b'/', b'/', ..] if self.byte_before(1) != b':' => (Kind::LineComment, 2),
            [b'/', b'*', ..] => (Kind::BlockComment, 2),
            [b'*', b'/', ..] => (Kind::BlockCommentEnd, 2),
            [b';', b' ', ref length @ ..] if ends_array_type(length) => (Kind::Mark(b';'), 1),
            [b'#' | b';', ..] => (Kind::LineComment, 1),
            [quote @ (b'\'' | b'"'), ..] => {
                // Or each of many escaped quotes would look through all the others for its end.
                let reach = if self.byte_before(1) == b'\\' { LONGEST_ANGLE } else { rest.len() };
                let length = string_length(&rest[..reach.min(rest.len())]);
                length.map_or((Kind::Mark(quote), 1), |length| (Kind::Escaped, length))
            }
            [b'\\', b'x', ..] => {
                let escapes =
                    rest.chunks_exact(4).take_while(|escape| is_hex_escape(escape)).count();
                if escapes == 0 { (Kind::Mark(b'\\'), 1) } else { (Kind::Escaped, 4 * escapes) }
            }
            // A dump of characters, whose numbers are only some of its bytes.
            [b'\\', b'0'] | [b'\\', b'0', b' ', ..] => (Kind::Word, 2),
            [b'<', ..] => angle_length(rest).map_or((Kind::Mark(b'<'), 1), |n| (Kind::Angle, n)),
            [mark, ..] => (Kind::Mark(mark), 1),
            [] => return None,
        })
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        let spaces = self.rest().iter().take_while(|&&byte| is_space(byte)).count();
        self.at += spaces;
        let (start, rest) = (self.at, self.rest());
        rest.first()?;
        let (kind, length) = self.punctuation(rest).unwrap_or_else(|| atom(rest));
        let text = &rest[..length];
        let mut token =
            Token { kind, start, text, prefix: Prefix::None, body: text, width: length, spaces };
        match (kind, text) {
            (Kind::Word, _) => {
                classify(&mut token);
                if token.kind == Kind::Word && wraps_number(self.byte_before(1), &rest[length..]) {
                    token.kind = Kind::Wrapper;
                }
            }
            (Kind::Escaped, [b'b' | b'c', _, body @ .., _] | [b'\'' | b'"', body @ .., _])
            | (Kind::Angle, [_, body @ .., _]) => token.body = body,
            _ => {}
        }
        self.at += length;
        Some(token)
    }
}

/// The word, number or stamp at the start of `text`.
#[inline]
fn atom(text: &[u8]) -> (Kind, usize) {
    let mut length = 1;
    loop {
        length += text[length..].iter().take_while(|&&byte| is_word_byte(byte)).count();
        match text[length..] {
            [b'.' | b':' | b'-' | b'/', b'0'..=b'9', ..] if text[0].is_ascii_digit() => {
                if let Some(length) = stamp_length(text) {
                    return (Kind::Stamp, length);
                }
                break;
            }
            [b'.', next, ..] if is_word_byte(next) && !text[0].is_ascii_digit() => length += 1,
            [b'`', next, ..] if length == 8 && next.is_ascii_hexdigit() => length += 1,
            _ => break,
        }
    }
    (Kind::Word, length)
}

/// Takes `2026-01-31T10:00:00.5Z`, `10:00` and `1.5`, but not `01:05:0a:06` or `1600:060a0501`.
fn stamp_length(text: &[u8]) -> Option<usize> {
    const LONGEST: usize = 40;
    let is_joint = |byte: &u8| b".:-/".contains(byte);
    let is_part = |byte: &&u8| is_joint(byte) || byte.is_ascii_digit() || b"TZ".contains(byte);
    let length = text.iter().take(LONGEST).take_while(is_part).count();
    let length = text[..length].iter().rposition(|byte| !is_joint(byte))? + 1;
    let stamp = &text[..length];
    let mut widths = stamp.split(is_joint).map(<[u8]>::len);
    let is_stamp = !text.get(length).is_some_and(|&next| is_word_byte(next))
        && match std::array::from_fn(|_| widths.next()) {
            _ if stamp.contains(&b'.') => true,
            [Some(first), Some(2), None, _] => {
                stamp.contains(&b':') && first <= 2 && !text[length..].starts_with(b":")
            }
            [Some(first), Some(2), Some(last), None] => {
                first.max(last) <= 4 && !is_byte_chain(text)
            }
            _ => stamp.contains(&b'T'),
        };
    is_stamp.then_some(length)
}

fn is_byte_chain(text: &[u8]) -> bool {
    matches!(text, [_, _, a, _, _, b, _, _, c, x, y, ..]
        if a == b && b == c && x.is_ascii_hexdigit() && y.is_ascii_hexdigit())
}

/// Makes a word a number, if it is one.
#[inline]
fn classify(token: &mut Token<'_>) {
    let is_bit = |byte: &u8| matches!(byte, b'0' | b'1' | b'_');
    (token.prefix, token.body) = match token.text {
        [b'0', b'x' | b'X', rest @ ..] => (Prefix::Hex, rest),
        // Any shorter, and it would be a hex dword.
        [b'0', b'b', rest @ ..] if rest.len() >= 8 && rest.iter().all(is_bit) => {
            (Prefix::Binary, rest)
        }
        [b'-', rest @ ..] => (Prefix::Minus, rest),
        text => (Prefix::None, text),
    };
    token.width = token.body.len();
    if token.body.iter().all(|&byte| is_hex_digit(byte)) {
        token.kind = if token.body.is_empty() { Kind::Word } else { Kind::Number };
        return;
    }
    let is_digit = |byte: &&u8| is_hex_digit(**byte) || is_grouping(**byte);
    let (digits, suffix) = token.body.split_at(token.body.iter().take_while(is_digit).count());
    let width = digits.iter().filter(|&&digit| is_hex_digit(digit)).count();
    let is_typed = matches!(suffix, b"u8" | b"u16" | b"u32" | b"u64" | b"i8" | b"i32")
        || (1..=3).contains(&suffix.len()) && suffix.iter().all(|byte| b"uUlL".contains(byte));
    let is_number = match token.prefix {
        Prefix::None if suffix.is_empty() => width.is_multiple_of(8),
        Prefix::None if matches!(suffix, b"h" | b"H") => width == 8,
        Prefix::None => is_typed && digits.iter().all(u8::is_ascii_digit) && suffix != b"l",
        _ => suffix.is_empty() || is_typed,
    };
    if is_number && width > 0 {
        (token.kind, token.body, token.width) = (Kind::Number, digits, width);
    }
}

/// Whether `text` is the `8] =` of Rust's `[u8; 8] =`.
fn ends_array_type(text: &[u8]) -> bool {
    text[text.iter().take_while(|&&byte| is_word_byte(byte)).count()..].starts_with(b"] =")
}

fn wraps_number(before: u8, after: &[u8]) -> bool {
    after.starts_with(b"(0x")
        || before == b'(' && (after.starts_with(b")0x") || after.starts_with(b") 0x"))
}

fn is_hex_escape(text: &[u8]) -> bool {
    matches!(text, [b'\\', b'x', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit())
}

/// The length of the quoted string at the start of `text`, if it has an escape that gives a byte.
fn string_length(text: &[u8]) -> Option<usize> {
    let (mut at, mut has_byte_escape) = (1, false);
    loop {
        match *text.get(at)? {
            b'\\' => {
                has_byte_escape |=
                    is_hex_escape(&text[at..]) || text.get(at + 1).is_some_and(u8::is_ascii_digit);
                at += 2;
            }
            byte if byte == text[0] => return has_byte_escape.then_some(at + 1),
            _ => at += 1,
        }
    }
}

/// The length of the `<name>` at the start of `text`. Bracketed numbers are not one.
fn angle_length(text: &[u8]) -> Option<usize> {
    text.get(1).filter(|&&first| first.is_ascii_alphabetic() || b"_+.$/".contains(&first))?;
    memchr::memchr(b'>', &text[..text.len().min(LONGEST_ANGLE)])?;
    let mut depth = 0;
    let last = text.iter().take(LONGEST_ANGLE).position(|&byte| {
        depth += i32::from(byte == b'<') - i32::from(byte == b'>');
        depth == 0
    })?;
    let is_value = matches!(last, 3 | 9) && text[1..last].iter().all(u8::is_ascii_hexdigit);
    let is_byte = |word: &[u8]| word.len() == 2 && word.iter().all(u8::is_ascii_hexdigit);
    let is_list =
        text[1..last].rsplit(|&byte| byte == b' ').take_while(|w| is_byte(w)).count() >= 4;
    (!is_value && !is_list).then_some(last + 1)
}
