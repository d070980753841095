//! The tokens of one statement.

use alloc::vec::Vec;
use core::ops::Range;

use super::Mistake;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lexeme {
    Name,
    Integer(u64),
    Float(f64),
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub lexeme: Lexeme,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// Far above any real expression. Without a limit, one long line would fill the memory with tokens.
const MAX_TOKENS: usize = 10_000;

/// Nearly all statements have no more.
const USUAL_TOKENS: usize = 24;

/// `/* … */` is passed over, as the listing has such comments between operands.
pub(crate) fn tokens(text: &str) -> Result<Vec<Token<'_>>, Mistake> {
    let (mut tokens, mut rest) = (Vec::with_capacity(USUAL_TOKENS.min(text.len() / 2)), text);
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let word = name_length(rest);
        let (lexeme, length) = match rest.as_bytes() {
            [b'/', b'*', ..] => {
                rest = rest[2..].split_once("*/").map_or("", |(_, after)| after);
                continue;
            }
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number(rest, word),
            [b'\'', b'\\', letter @ ..0x80, b'\'', ..] => {
                (Lexeme::Integer(escaped(*letter).into()), 4)
            }
            [b'\'', letter @ ..0x80, b'\'', ..] => (Lexeme::Integer((*letter).into()), 3),
            [b'"', ..] if rest[1..].contains('"') => {
                let after = &rest[2 + rest[1..].find('"').unwrap_or_default()..];
                let is_relocated = after.starts_with('@');
                let relocation = if is_relocated { name_length(after) } else { 0 };
                (Lexeme::Name, rest.len() - after.len() + relocation)
            }
            _ if word > 0 => (Lexeme::Name, word),
            [first, second, ..] if is_long_sign(&[*first, *second]) => (Lexeme::Sign, 2),
            _ if first.is_ascii_punctuation() => (Lexeme::Sign, 1),
            _ if first.is_whitespace() => {
                rest = rest.trim_start();
                continue;
            }
            _ => {
                let span = start..start + first.len_utf8();
                return Err(Mistake::new(span, "this character has no meaning in assembly"));
            }
        };
        if tokens.len() == MAX_TOKENS {
            return Err(Mistake::new(start..start + length, "this statement is too long"));
        }
        tokens.push(Token { lexeme, text: &rest[..length], start });
        rest = rest[length..].trim_ascii_start();
    }
    Ok(tokens)
}

fn name_length(text: &str) -> usize {
    let is_name =
        |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$' | b'@');
    text.bytes().take_while(is_name).count()
}

fn is_long_sign(pair: &[u8; 2]) -> bool {
    matches!(pair, b"::" | b"<>" | b"<<" | b">>" | b"<=" | b">=" | b"==" | b"!=" | b"&&" | b"||")
}

/// The character that a backslash and `letter` stand for.
fn escaped(letter: u8) -> u8 {
    match letter {
        b'b' => 8,
        b'f' => 12,
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        _ => letter,
    }
}

/// What only starts with a digit, such as `2D_ARRAY`, is a name.
fn number(text: &str, word: usize) -> (Lexeme, usize) {
    let (digits, radix) = match text.as_bytes()[..word] {
        [b'0', b'x' | b'X', _, ..] => (&text[2..word], 16),
        [b'0', b'b' | b'B', _, ..] => (&text[2..word], 2),
        [b'0', b'0'..=b'9', ..] => (&text[1..word], 8),
        _ => (&text[..word], 10),
    };
    // The suffixes of C mean nothing, but are allowed.
    let bare = || digits.trim_end_matches(['l', 'L']).trim_end_matches(['u', 'U']);
    if let Ok(value) =
        u64::from_str_radix(digits, radix).or_else(|_| u64::from_str_radix(bare(), radix))
    {
        return (Lexeme::Integer(value), word);
    }
    let exponent = if radix == 16 { ['p', 'P'] } else { ['e', 'E'] };
    let mut length = word;
    if text[..word].ends_with(exponent) && text[word..].starts_with(['+', '-']) {
        length += 1 + text[word + 1..].bytes().take_while(u8::is_ascii_digit).count();
    }
    let float = match radix {
        16 => hex_float(&text[2..length]),
        _ => text[..length].parse().ok().filter(|_| !digits.bytes().all(|c| c.is_ascii_digit())),
    };
    float.map_or((Lexeme::Name, word), |value| (Lexeme::Float(value), length))
}

/// `1.8p1`
fn hex_float(text: &str) -> Option<f64> {
    let (mantissa, exponent) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = u64::from_str_radix(&[whole, fraction].concat(), 16).ok()?;
    let exponent = i32::from(exponent.parse::<i16>().ok()?) - 4 * fraction.len() as i32;
    let factor = if exponent < 0 { 0.5 } else { 2.0 };
    // After this many steps, any 64 bits have become zero or infinity.
    let steps = exponent.abs().min(1200);
    Some((0..steps).fold(digits as f64, |value, _| value * factor))
}

/// How a token changes the depth of brackets.
pub(crate) fn nesting(token: &Token<'_>) -> i32 {
    match token.text {
        "(" | "[" => 1,
        ")" | "]" => -1,
        _ => 0,
    }
}
