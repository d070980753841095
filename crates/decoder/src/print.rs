//! The sink that printing writes to, and the spelling of numbers and separators.

use alloc::vec::Vec;

use crate::bits::Bits;
use crate::high_vgprs::HighVgprs;
use crate::{FieldRole, TokenKind};

/// Receives an instruction's text. What a sink does not record costs nothing.
pub(crate) trait Sink {
    fn token(&mut self, kind: TokenKind, text: &[u8]);

    /// How much text there is so far.
    fn position(&self) -> usize;

    /// Says that `bits` made the text from `start` on. That may be none, as for a flag that is clear.
    fn link(&mut self, _bits: Bits, _role: FieldRole, _start: usize) {}
}

impl Sink for Vec<u8> {
    #[inline]
    fn token(&mut self, _kind: TokenKind, text: &[u8]) {
        self.extend_from_slice(text);
    }

    #[inline]
    fn position(&self) -> usize {
        self.len()
    }
}

pub(crate) struct Printer<'a, S> {
    sink: &'a mut S,
    pub high_vgprs: &'a HighVgprs,
    next_separator: Separator,
    /// A second space that LLVM leaves before whatever comes next.
    owes_space: bool,
    operand_start: usize,
}

/// What goes before the next operand.
#[derive(Clone, Copy)]
enum Separator {
    Space,
    Comma,
    OpenBracket,
}

impl<'a, S: Sink> Printer<'a, S> {
    #[inline]
    pub fn new(sink: &'a mut S) -> Self {
        Printer {
            sink,
            high_vgprs: HighVgprs::NONE,
            next_separator: Separator::Space,
            owes_space: false,
            operand_start: 0,
        }
    }

    #[inline]
    pub fn position(&self) -> usize {
        self.sink.position()
    }

    #[inline]
    pub fn start_operation(&mut self) -> usize {
        self.next_separator = Separator::Space;
        self.position()
    }

    /// Writes the separator before an operand, and gives the operand's position.
    #[inline]
    pub fn start_operand(&mut self) -> usize {
        match core::mem::replace(&mut self.next_separator, Separator::Comma) {
            Separator::Space => self.space(),
            Separator::Comma => self.punctuation(", "),
            Separator::OpenBracket => self.punctuation("["),
        }
        self.operand_start = self.position();
        self.operand_start
    }

    #[inline]
    fn space(&mut self) {
        if core::mem::take(&mut self.owes_space) {
            self.punctuation(" ");
        }
        self.punctuation(" ");
    }

    pub fn owe_space(&mut self) {
        self.owes_space = true;
    }

    pub fn owes_space(&self) -> bool {
        self.owes_space
    }

    /// Makes the operands that follow a bracketed list, up to a `]` from the caller.
    pub fn start_list(&mut self) {
        self.start_operand();
        self.next_separator = Separator::OpenBracket;
    }

    /// Writes the space before a modifier and its first word, and gives its position.
    #[inline]
    pub fn start_modifier(&mut self, name: &str) -> usize {
        self.space();
        let start = self.position();
        self.word(name);
        start
    }

    #[inline]
    pub fn token(&mut self, kind: TokenKind, text: &[u8]) {
        self.sink.token(kind, text);
    }

    #[inline]
    pub fn punctuation(&mut self, text: &str) {
        self.token(TokenKind::Punctuation, text.as_bytes());
    }

    /// Part of a modifier or of a packed operand.
    #[inline]
    pub fn word(&mut self, text: &str) {
        self.token(TokenKind::Modifier, text.as_bytes());
    }

    pub fn comment(&mut self, text: &str) {
        self.token(TokenKind::Comment, text.as_bytes());
    }

    /// A number within a modifier or a packed operand.
    #[inline]
    pub fn count(&mut self, value: u32) {
        self.unsigned(TokenKind::Modifier, value);
    }

    #[inline]
    pub fn unsigned(&mut self, kind: TokenKind, value: u32) {
        let digit = |value: u32| b'0' + (value % 10) as u8;
        match value {
            0..10 => self.token(kind, &[digit(value)]),
            10..100 => self.token(kind, &[digit(value / 10), digit(value)]),
            _ => {
                let (mut digits, mut rest) = ([0; 10], value);
                let len = value.ilog10() as usize + 1;
                for place in digits[..len].iter_mut().rev() {
                    (*place, rest) = (digit(rest), rest / 10);
                }
                self.token(kind, &digits[..len]);
            }
        }
    }

    #[inline]
    pub fn signed(&mut self, kind: TokenKind, value: i32) {
        if value < 0 {
            self.token(kind, b"-");
        }
        self.unsigned(kind, value.unsigned_abs());
    }

    pub fn hex(&mut self, kind: TokenKind, value: u64) {
        let len = (value | 1).ilog2() as usize / 4 + 1;
        let mut text = *b"0x0000000000000000";
        for (index, place) in text[2..2 + len].iter_mut().rev().enumerate() {
            *place = b"0123456789abcdef"[(value >> (4 * index) & 15) as usize];
        }
        self.token(kind, &text[..2 + len]);
    }

    pub fn signed_hex(&mut self, kind: TokenKind, value: i32) {
        if value < 0 {
            self.token(kind, b"-");
        }
        self.hex(kind, value.unsigned_abs().into());
    }

    #[inline]
    pub fn link(&mut self, bits: Bits, role: FieldRole, start: usize) {
        self.sink.link(bits, role, start);
    }

    #[inline]
    pub fn link_all(&mut self, runs: &[Bits], role: FieldRole, start: usize) {
        runs.iter().for_each(|&bits| self.link(bits, role, start));
    }

    /// Says that `bits` had a part in the operand just written.
    pub fn link_last_operand(&mut self, bits: Bits, role: FieldRole) {
        self.link(bits, role, self.operand_start);
    }

    /// Says that `bits` are in use although they print nothing.
    #[inline]
    pub fn link_silent(&mut self, bits: Bits, role: FieldRole) {
        self.link(bits, role, self.position());
    }
}
