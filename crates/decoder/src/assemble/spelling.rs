//! An expression as llvm-mc prints it: with numbers in decimal, and with its own choice of brackets.

use alloc::format;
use alloc::string::{String, ToString};

use super::{Mistake, Rename, Symbols};
use crate::Cpu;
use crate::syntax::Cursor;
use crate::syntax::builtin::is_function;
use crate::syntax::lexer::Token;
use crate::syntax::split_relocation;
use crate::syntax::{Number, strength};

pub(super) struct Spelled {
    pub text: String,
    pub is_pc_relative: bool,
    outermost: Node,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Node {
    NegativeNumber,
    /// Any other number, a name, or a sign before a term.
    Term,
    /// An addition or a subtraction.
    Sum,
    OtherOperation,
}

/// Spells all of `tokens`. The `symbols` are the constants, which give way to their values.
pub(super) fn spell(
    tokens: &[Token<'_>],
    symbols: Symbols<'_>,
    rename: Rename<'_>,
    cpu: Option<Cpu>,
) -> Result<Spelled, Mistake> {
    let end = tokens.last().map_or(0, |last| last.span().end);
    let mut cursor = Cursor::new(tokens, end, symbols, cpu);
    let mut speller = Speller { cursor, rename };
    // This also finds what is malformed or nested too deeply, so the speller need not.
    match cursor.expression()? {
        _ if !cursor.is_empty() => Err(cursor.expected("an operator")),
        Number::Integer(value) => Ok(Spelled::number(value)),
        Number::Float(_) => Err(speller.cursor.expected("a whole number")),
        _ => speller.binary(1),
    }
}

impl Spelled {
    fn number(value: i64) -> Spelled {
        let outermost = if value < 0 { Node::NegativeNumber } else { Node::Term };
        Spelled { text: value.to_string(), is_pc_relative: false, outermost }
    }

    fn into_term(self) -> String {
        match self.outermost {
            Node::Sum | Node::OtherOperation => format!("({})", self.text),
            Node::NegativeNumber | Node::Term => self.text,
        }
    }

    fn join(self, operator: &str, right: Spelled) -> Spelled {
        let outermost =
            if matches!(operator, "+" | "-") { Node::Sum } else { Node::OtherOperation };
        let is_pc_relative = operator != "-" && (self.is_pc_relative || right.is_pc_relative);
        let continues_sum = outermost == Node::Sum && self.outermost == Node::Sum;
        let mut text = if continues_sum { self.text } else { self.into_term() };
        if (operator, right.outermost) != ("+", Node::NegativeNumber) {
            text += operator;
        }
        text += &right.into_term();
        Spelled { text, is_pc_relative, outermost }
    }
}

struct Speller<'a, 'r> {
    cursor: Cursor<'a>,
    rename: Rename<'r>,
}

impl Speller<'_, '_> {
    fn binary(&mut self, weakest: u8) -> Result<Spelled, Mistake> {
        let mut left = self.unary()?;
        while let operator = self.cursor.ahead(0)
            && strength(operator) >= weakest
        {
            self.cursor.advance();
            left = left.join(operator, self.binary(strength(operator) + 1)?);
        }
        Ok(left)
    }

    /// A function's argument gives way to its value, as a whole expression does.
    fn argument(&mut self) -> Result<String, Mistake> {
        let mut whole = self.cursor;
        if let Ok(Number::Integer(value)) = whole.expression() {
            self.cursor = whole;
            return Ok(value.to_string());
        }
        Ok(self.binary(1)?.text)
    }

    fn unary(&mut self) -> Result<Spelled, Mistake> {
        let mut whole_term = self.cursor;
        let (first, span) = (self.cursor.ahead(0), self.cursor.here());
        self.cursor.advance();
        if matches!(first, "-" | "+" | "~" | "!") {
            let term @ Spelled { is_pc_relative, .. } = self.unary()?;
            let text = format!("{first}{}", term.into_term());
            return Ok(Spelled { text, is_pc_relative, outermost: Node::Term });
        }
        if let Ok(Number::Integer(value)) = whole_term.term() {
            self.cursor = whole_term;
            return Ok(Spelled::number(value));
        }
        if first == "(" {
            let inner = self.binary(1)?;
            return self.cursor.expect(")").map(|()| inner);
        }
        if is_function(first) && self.cursor.take("(") {
            let mut text = format!("{first}({}", self.argument()?);
            while self.cursor.take(",") {
                text += &format!(", {}", self.argument()?);
            }
            self.cursor.expect(")")?;
            return Ok(Spelled { text: text + ")", is_pc_relative: false, outermost: Node::Term });
        }
        let (name, relocation) = split_relocation(first).map_err(|why| Mistake::new(span, why))?;
        let mut text = (self.rename)(name).unwrap_or_else(|| name.into());
        text.extend(relocation.into_iter().flat_map(|(suffix, _)| ["@", suffix]));
        let is_pc_relative = relocation.is_none_or(|(_, is_relative)| is_relative);
        Ok(Spelled { text, is_pc_relative, outermost: Node::Term })
    }
}
