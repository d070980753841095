//! An instruction's text in pieces, one for each operand, while it is being adapted.

use alloc::string::String;
use alloc::vec::Vec;

use crate::Target;
use crate::code::Code;
use crate::decode::Operation;
use crate::operand::{Kind, Operand};
use crate::print::Printer;

#[derive(Clone)]
pub(super) struct Draft {
    pub from: Target,
    pub to: Target,
    /// Two for a dual instruction.
    pub halves: Vec<Half>,
    pub caveats: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Half {
    /// The original.
    pub operation: Operation,
    pub name: &'static str,
    pub suffix: &'static str,
    pub pieces: Vec<Piece>,
}

#[derive(Clone)]
pub(super) struct Piece {
    pub operand: &'static Operand,
    separator: String,
    pub text: String,
}

impl Draft {
    pub fn new(from: Target, to: Target) -> Draft {
        Draft { from, to, halves: Vec::new(), caveats: Vec::new() }
    }

    pub fn add(&mut self, operation: Operation, name: &'static str, code: &Code) {
        let (mut printed, mut spans) = (Vec::new(), Vec::new());
        let mut out = Printer::new(&mut printed);
        for operand in operation.form.operands() {
            let start = out.position();
            operand.print(code, &mut out);
            spans.push((operand, start..out.position()));
        }
        let pieces =
            spans.into_iter().filter(|(_, span)| !span.is_empty()).map(|(operand, span)| {
                let mut separator: String = printed[span].iter().copied().map(char::from).collect();
                let start = separator.len() - separator.trim_start_matches([',', ' ']).len();
                let text = separator.split_off(start);
                Piece { operand, separator, text }
            });
        let suffix = operation.form.suffix.as_str();
        self.halves.push(Half { operation, name, suffix, pieces: pieces.collect() });
    }

    /// The pieces that are registers or constants.
    pub fn values(&mut self) -> impl Iterator<Item = &mut String> {
        let pieces = self.halves.iter_mut().flat_map(|half| &mut half.pieces);
        pieces.filter(|each| matches!(each.operand, Operand::Value(_))).map(|each| &mut each.text)
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for half in &self.halves {
            text.extend([if text.is_empty() { "" } else { " :: " }, half.name, half.suffix]);
            for (index, piece) in half.pieces.iter().enumerate() {
                text.extend([if index == 0 { " " } else { &piece.separator }, &piece.text]);
            }
        }
        text
    }
}
