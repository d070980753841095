//! Reads some tokens from left to right: signs, names and expressions.

use alloc::format;
use core::ops::{Range, RangeInclusive};

use super::lexer::{Lexeme, Token};
use super::{Mistake, Symbol, Symbols};

/// Deeper expressions would only be written to exhaust the stack.
const MAX_DEPTH: u8 = 64;

/// The value of an expression.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number<'a> {
    Integer(i64),
    Float(f64),
    /// It depends on where labels are, so it must not decide the size of an instruction.
    Placed(i64),
    /// It depends on this symbol, which is left to a linker.
    Unknown(&'a str),
}

/// A copy is a bookmark.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    tokens: &'a [Token<'a>],
    at: usize,
    /// Where to point when there are no tokens left.
    end: usize,
    symbols: Symbols<'a>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(tokens: &'a [Token<'a>], end: usize, symbols: Symbols<'a>) -> Cursor<'a> {
        Cursor { tokens, at: 0, end, symbols }
    }

    pub fn peek(&self) -> Option<&'a Token<'a>> {
        self.tokens.get(self.at)
    }

    /// The text of the token `distance` ahead. Empty past the end.
    pub fn ahead(&self, distance: usize) -> &'a str {
        self.tokens.get(self.at + distance).map_or("", |token| token.text)
    }

    pub fn is_empty(&self) -> bool {
        self.peek().is_none()
    }

    pub fn advance(&mut self) {
        self.at = self.tokens.len().min(self.at + 1);
    }

    /// The span of the next token.
    pub fn here(&self) -> Range<usize> {
        self.peek().map_or(self.end..self.end, Token::span)
    }

    /// The span of all that was read since `start`.
    pub fn since(&self, start: Cursor<'_>) -> Range<usize> {
        let last = self.tokens[..self.at].last().map_or(0, |token| token.span().end);
        start.here().start..last.max(start.here().end)
    }

    /// Takes the next token if it is this sign or name.
    pub fn take(&mut self, text: &str) -> bool {
        let is_there = self.ahead(0) == text;
        self.at += usize::from(is_there);
        is_there
    }

    pub fn expect(&mut self, text: &str) -> Result<(), Mistake> {
        if self.take(text) { Ok(()) } else { Err(self.expected(&format!("\"{text}\""))) }
    }

    /// Takes `name(`.
    pub fn take_call(&mut self, name: &str) -> bool {
        let is_there = self.ahead(0) == name && self.ahead(1) == "(";
        self.at += 2 * usize::from(is_there);
        is_there
    }

    /// The mistake of not finding `what` here.
    pub fn expected(&self, what: &str) -> Mistake {
        let message = match self.peek() {
            Some(_) => format!("expected {what}"),
            None => format!("{what} is missing"),
        };
        Mistake::new(self.here(), message)
    }

    /// An integer in `range`, which a mistake calls `what`.
    pub fn integer(&mut self, what: &str, range: RangeInclusive<i64>) -> Result<i64, Mistake> {
        let start = *self;
        let message = match self.expression()? {
            Number::Integer(value) | Number::Placed(value) if range.contains(&value) => {
                return Ok(value);
            }
            Number::Unknown(name) => format!("{what} must be a number, and {name} is not defined"),
            _ => format!("{what} must be a whole number from {} to {}", range.start(), range.end()),
        };
        Err(Mistake::new(self.since(start), message).about_value())
    }

    pub fn expression(&mut self) -> Result<Number<'a>, Mistake> {
        self.binary(1, 0)
    }

    /// An expression with no operator between terms, as must stand within `|…|`.
    pub fn term(&mut self) -> Result<Number<'a>, Mistake> {
        self.unary(0)
    }

    fn binary(&mut self, weakest: u8, depth: u8) -> Result<Number<'a>, Mistake> {
        let start = *self;
        let mut left = self.unary(depth)?;
        loop {
            let operator = self.ahead(0);
            let strength = strength(operator);
            if strength < weakest || matches!(left, Number::Float(_)) {
                return Ok(left);
            }
            self.advance();
            let right = self.binary(strength + 1, depth)?;
            left = combine(left, operator, right)
                .map_err(|fault| Mistake::new(self.since(start), fault))?;
        }
    }

    fn unary(&mut self, depth: u8) -> Result<Number<'a>, Mistake> {
        let start = *self;
        let token = self.peek().ok_or_else(|| self.expected("a number"))?;
        if depth == MAX_DEPTH {
            return Err(Mistake::new(token.span(), "this expression is nested too deeply"));
        }
        self.advance();
        let (operator, left) = match (token.lexeme, token.text) {
            (Lexeme::Integer(value), _) => return Ok(Number::Integer(value as i64)),
            (Lexeme::Float(value), _) => return Ok(Number::Float(value)),
            // Only a numbered label, as in `1b`, may start with a digit.
            (Lexeme::Name, name)
                if name.starts_with(|c: char| c.is_ascii_digit())
                    && !matches!(
                        name.trim_start_matches(|c: char| c.is_ascii_digit()),
                        "b" | "f"
                    ) =>
            {
                return Err(Mistake::new(token.span(), "this is not a number").about_value());
            }
            (Lexeme::Name, name) => {
                return Ok(match (self.symbols)(name.trim_matches('"')) {
                    Some(Symbol::Constant(value)) => Number::Integer(value),
                    Some(Symbol::Address(address)) => Number::Placed(address as i64),
                    None => Number::Unknown(name),
                });
            }
            (_, "(") => {
                let value = self.binary(1, depth + 1)?;
                return self.expect(")").map(|()| value);
            }
            (_, sign @ ("-" | "+")) => (sign, 0),
            (_, "~") => ("^", -1),
            (_, "!") => ("!", 0),
            _ => return Err(start.expected("a number")),
        };
        match (operator, self.unary(depth + 1)?) {
            ("-", Number::Float(value)) => Ok(Number::Float(-value)),
            (_, right) => combine(Number::Integer(left), operator, right)
                .map_err(|fault| Mistake::new(self.since(start), fault)),
        }
    }
}

/// As in the GNU assembler, where `|` binds more tightly than `+`.
pub(super) fn strength(operator: &str) -> u8 {
    match operator {
        "||" => 1,
        "&&" => 2,
        "==" | "!=" | "<" | "<=" | ">" | ">=" => 3,
        "+" | "-" => 4,
        "|" | "^" | "&" => 5,
        "*" | "/" | "%" | "<<" | ">>" => 6,
        _ => 0,
    }
}

fn combine<'a>(
    left: Number<'a>,
    operator: &str,
    right: Number<'a>,
) -> Result<Number<'a>, &'static str> {
    use Number::*;
    let (a, b) = match (left, right) {
        (Float(_), _) | (_, Float(_)) => return Err("a float cannot be part of an expression"),
        (Unknown(name), _) | (_, Unknown(name)) => return Ok(Unknown(name)),
        (Integer(a) | Placed(a), Integer(b) | Placed(b)) => (a, b),
    };
    let shift = u32::try_from(b).unwrap_or(u32::MAX);
    let value = match operator {
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        "/" | "%" if b == 0 => return Err("this divides by zero"),
        "/" => a.wrapping_div(b),
        "%" => a.wrapping_rem(b),
        "<<" => a.checked_shl(shift).unwrap_or(0),
        ">>" => (a as u64).checked_shr(shift).unwrap_or(0) as i64,
        "|" => a | b,
        "^" => a ^ b,
        "&" => a & b,
        "||" => (a != 0 || b != 0).into(),
        "&&" => (a != 0 && b != 0).into(),
        "!" => (b == 0).into(),
        // A true comparison is all ones.
        "==" => -i64::from(a == b),
        "!=" => -i64::from(a != b),
        "<" => -i64::from(a < b),
        "<=" => -i64::from(a <= b),
        ">" => -i64::from(a > b),
        _ => -i64::from(a >= b),
    };
    Ok(if matches!((left, right), (Integer(_), Integer(_))) {
        Integer(value)
    } else {
        Placed(value)
    })
}
