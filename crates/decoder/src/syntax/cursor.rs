//! Reads some tokens from left to right: signs, names and expressions.

use alloc::format;
use alloc::vec::Vec;
use core::ops::{Range, RangeInclusive};

use super::lexer::{Lexeme, Token};
use super::number::{Number, number_advice, strength};
use super::{Mistake, Symbols, builtin, split_relocation};
use crate::Cpu;

/// Deeper expressions would only be written to exhaust the stack.
const MAX_DEPTH: u8 = 64;

/// A copy is a bookmark.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    tokens: &'a [Token<'a>],
    at: usize,
    /// Where to point when there are no tokens left.
    end: usize,
    symbols: Symbols<'a>,
    /// For the functions that depend on it.
    cpu: Option<Cpu>,
}

impl<'a> Cursor<'a> {
    pub fn new(
        tokens: &'a [Token<'a>],
        end: usize,
        symbols: Symbols<'a>,
        cpu: Option<Cpu>,
    ) -> Cursor<'a> {
        Cursor { tokens, at: 0, end, symbols, cpu }
    }

    pub fn peek(&self) -> Option<&'a Token<'a>> {
        self.tokens.get(self.at)
    }

    /// The text of the token `distance` ahead. Empty past the end.
    pub fn ahead(&self, distance: usize) -> &'a str {
        self.tokens.get(self.at + distance).map_or("", |token| token.text)
    }

    /// How many tokens it has read.
    pub fn position(&self) -> usize {
        self.at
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
            Number::Integer(value) | Number::Late(value) if range.contains(&value) => {
                return Ok(value);
            }
            Number::Unknown(name) => format!("{what} must be a number, and {name} is not defined"),
            Number::Place(_) | Number::Linked => {
                format!("{what} must be a number, and not an address")
            }
            _ => format!("{what} must be a whole number from {} to {}", range.start(), range.end()),
        };
        Err(Mistake::new(self.since(start), message).about_value())
    }

    pub fn expression(&mut self) -> Result<Number<'a>, Mistake> {
        let start = *self;
        self.binary(1, 0)?.complete().map_err(|fault| self.fault_since(start, fault))
    }

    /// An expression with no operator between terms, as must stand within `|…|`.
    pub fn term(&mut self) -> Result<Number<'a>, Mistake> {
        let start = *self;
        self.unary(0)?.complete().map_err(|fault| self.fault_since(start, fault))
    }

    fn fault_since(&self, start: Cursor<'_>, fault: &str) -> Mistake {
        Mistake::new(self.since(start), fault)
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
            left = left.combine(operator, right).map_err(|fault| self.fault_since(start, fault))?;
        }
    }

    fn unary(&mut self, depth: u8) -> Result<Number<'a>, Mistake> {
        let start = *self;
        let token = self.peek().ok_or_else(|| self.expected("a number"))?;
        if depth == MAX_DEPTH {
            return Err(Mistake::new(token.span(), "this expression is nested too deeply"));
        }
        self.advance();
        let number = match (token.lexeme, token.text) {
            (Lexeme::Integer(value), _) => return Ok(Number::Integer(value as i64)),
            (Lexeme::Float(value), _) => return Ok(Number::Float(value)),
            (Lexeme::Name, name) if self.ahead(0) == "(" && builtin::is_function(name) => {
                builtin::call(name, &self.arguments(depth + 1)?, self.cpu)
            }
            (Lexeme::Name, _) => return self.name(token),
            (_, "(") => {
                let value = self.binary(1, depth + 1)?;
                return self.expect(")").map(|()| value);
            }
            (_, sign @ ("-" | "+" | "~" | "!")) => match (sign, self.unary(depth + 1)?) {
                ("-", Number::Float(value)) => Ok(Number::Float(-value)),
                ("~", term) => Number::compute([term], |[value]| Ok(!value)),
                ("!", term) => Number::compute([term], |[value]| Ok((value == 0).into())),
                (_, term) => Number::Integer(0).combine(sign, term),
            },
            _ => return Err(start.expected("a number")),
        };
        number.map_err(|fault| self.fault_since(start, fault))
    }

    /// One or more expressions in brackets.
    fn arguments(&mut self, depth: u8) -> Result<Vec<Number<'a>>, Mistake> {
        self.expect("(")?;
        let mut arguments = Vec::new();
        while arguments.is_empty() || self.take(",") {
            arguments.push(self.binary(1, depth)?);
        }
        self.expect(")").map(|()| arguments)
    }

    fn name(&self, token: &Token<'a>) -> Result<Number<'a>, Mistake> {
        let mistake = |message| Mistake::new(token.span(), message).about_value();
        // Only a numbered label, as in `1b`, may start with a digit.
        let after_digits = token.text.trim_start_matches(|c: char| c.is_ascii_digit());
        if after_digits.len() < token.text.len() && !matches!(after_digits, "b" | "f") {
            return Err(mistake(number_advice(token.text)));
        }
        Ok(match split_relocation(token.text).map_err(mistake)? {
            (_, Some(_)) => Number::Linked,
            (name, None) => {
                (self.symbols)(name.trim_matches('"')).map_or(Number::Unknown(name), Number::from)
            }
        })
    }
}
