//! An expression as llvm-mc prints it: with numbers in decimal, and with its own choice of brackets.

use alloc::format;
use alloc::string::{String, ToString};

use super::cursor::{Cursor, Number, strength};
use super::lexer::Token;
use super::{Mistake, Rename, Symbols};

/// What may follow a symbol's `@`, and whether the linker then gives a distance from the PC.
const RELOCATIONS: [(&str, bool); 9] = [
    ("abs32@lo", false),
    ("abs32@hi", false),
    ("abs64", false),
    ("rel32@lo", true),
    ("rel32@hi", true),
    ("rel64", true),
    ("gotpcrel", true),
    ("gotpcrel32@lo", true),
    ("gotpcrel32@hi", true),
];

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
) -> Result<Spelled, Mistake> {
    let end = tokens.last().map_or(0, |last| last.span().end);
    let mut cursor = Cursor::new(tokens, end, symbols);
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

    fn unary(&mut self) -> Result<Spelled, Mistake> {
        let mut whole_term = self.cursor;
        let (first, span) = (self.cursor.ahead(0), self.cursor.here());
        self.cursor.advance();
        if matches!(first, "-" | "+" | "~" | "!") {
            let term @ Spelled { is_pc_relative, .. } = self.unary()?;
            let text = format!("{first}{}", term.into_term());
            return Ok(Spelled { text, is_pc_relative, outermost: Node::Term });
        }
        if let Number::Integer(value) = whole_term.term()? {
            self.cursor = whole_term;
            return Ok(Spelled::number(value));
        }
        if first == "(" {
            let inner = self.binary(1)?;
            return self.cursor.expect(")").map(|()| inner);
        }
        self.symbol(first).ok_or_else(|| {
            let known = RELOCATIONS.map(|(name, _)| name).join(", @");
            Mistake::new(span, format!("the relocations are @{known}"))
        })
    }

    /// `None` if its relocation is not known.
    fn symbol(&mut self, text: &str) -> Option<Spelled> {
        let mut spell = |name: &str| (self.rename)(name).unwrap_or_else(|| name.into());
        let (text, is_pc_relative) = match text.split_once('@').filter(|_| !text.starts_with('"')) {
            Some((name, written)) => {
                let is_written = |(known, _): &(&str, bool)| known.eq_ignore_ascii_case(written);
                let (relocation, is_pc_relative) = RELOCATIONS.into_iter().find(is_written)?;
                (format!("{}@{relocation}", spell(name)), is_pc_relative)
            }
            None => (spell(text), true),
        };
        Some(Spelled { text, is_pc_relative, outermost: Node::Term })
    }
}
