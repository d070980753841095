//! A sink for printing that also records which fields made each token.

use alloc::string::String;
use alloc::vec::Vec;

use crate::isa::{Bits, SplitBits};
use crate::sink::HighVgprs;
use crate::sink::Sink;
use crate::{FieldRole, Instruction, Token, TokenKind};

pub(crate) struct Recorder {
    pub text: String,
    pub tokens: Vec<Token>,
    links: Vec<Link>,
}

struct Link {
    bits: Bits,
    role: FieldRole,
    span: (usize, usize),
}

impl Sink for Recorder {
    const KEEPS_LINKS: bool = true;

    fn token(&mut self, kind: TokenKind, text: &[u8]) {
        let start = self.text.len();
        self.text.extend(text.iter().copied().map(char::from));
        match self.tokens.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.kind == kind && kind != TokenKind::Punctuation => {
                last.span.end = self.text.len()
            }
            _ => self.tokens.push(Token { kind, span: start..self.text.len() }),
        }
    }

    fn position(&self) -> usize {
        self.text.len()
    }

    fn link(&mut self, bits: Bits, role: FieldRole, start: usize) {
        if bits.exists() {
            self.links.push(Link { bits, role, span: (start, self.text.len()) });
        }
    }
}

impl Recorder {
    pub fn of(instruction: &Instruction, high_vgprs: &HighVgprs) -> Recorder {
        let mut recorder = Recorder {
            text: String::with_capacity(64),
            tokens: Vec::with_capacity(16),
            links: Vec::with_capacity(16),
        };
        instruction.print(high_vgprs, &mut recorder);
        recorder
    }

    fn links(&self, bits: SplitBits) -> impl Iterator<Item = &Link> {
        self.links.iter().filter(move |link| bits.overlaps(link.bits))
    }

    pub fn role(&self, bits: SplitBits) -> Option<FieldRole> {
        self.links(bits).next().map(|link| link.role)
    }

    /// The pieces of text that `bits` made, in order, less those within another.
    pub fn spans(&self, bits: SplitBits) -> Vec<(usize, usize)> {
        let mut spans: Vec<(usize, usize)> =
            self.links(bits).map(|link| link.span).filter(|(start, end)| start < end).collect();
        spans.sort_by_key(|&(start, end)| (start, usize::MAX - end));
        spans.dedup_by(|later, earlier| later.1 <= earlier.1);
        spans
    }
}
