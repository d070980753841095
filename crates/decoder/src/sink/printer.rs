//! The sink that printing writes to, and the spelling of numbers and separators.

use alloc::vec::Vec;

use super::HighVgprs;
use crate::isa::Bits;
use crate::isa::InlineText;
use crate::{FieldRole, TokenKind};

/// Receives an instruction's text. What a sink does not record costs nothing.
pub(crate) trait Sink {
    /// Whether it has a use for [`link`](Self::link).
    const KEEPS_LINKS: bool;

    fn token(&mut self, kind: TokenKind, text: &[u8]);

    /// Receives the first `len` bytes of `text`.
    fn padded<const N: usize>(&mut self, kind: TokenKind, text: &[u8; N], len: usize) {
        self.token(kind, &text[..len]);
    }

    /// How much text there is so far.
    fn position(&self) -> usize;

    /// Says that `bits` made the text from `start` on. That may be none, as for a flag that is clear.
    fn link(&mut self, _bits: Bits, _role: FieldRole, _start: usize) {}
}

impl Sink for Vec<u8> {
    const KEEPS_LINKS: bool = false;

    /// A copy of a fixed size is one or two moves, where any other is a call.
    #[inline]
    fn padded<const N: usize>(&mut self, _kind: TokenKind, text: &[u8; N], len: usize) {
        let end = self.len() + len;
        self.extend((0..N).map(|index| text[index]));
        self.truncate(end);
    }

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
            Separator::Comma => self.punctuation(", "),
            Separator::Space => self.space(),
            Separator::OpenBracket => self.open_bracket(),
        }
        if S::KEEPS_LINKS {
            self.operand_start = self.position();
        }
        self.position()
    }

    #[cold]
    fn open_bracket(&mut self) {
        self.punctuation("[");
    }

    #[inline]
    fn space(&mut self) {
        if self.owes_space {
            self.pay_space();
        }
        self.punctuation(" ");
    }

    #[cold]
    fn pay_space(&mut self) {
        self.owes_space = false;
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
    pub fn short<const N: usize>(&mut self, kind: TokenKind, text: InlineText<N>) {
        self.sink.padded(kind, &text.padded, text.len());
    }

    /// Writes the first `len` bytes of `text`.
    #[inline]
    pub fn padded<const N: usize>(&mut self, kind: TokenKind, text: &[u8; N], len: usize) {
        self.sink.padded(kind, text, len);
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
        match value {
            ..10 => self.token(kind, &[b'0' + value as u8]),
            _ => self.digits(kind, value),
        }
    }

    fn digits(&mut self, kind: TokenKind, value: u32) {
        if value < 1000 {
            return self.short(kind, InlineText::decimal(value));
        }
        self.digits(kind, value / 10);
        self.short(kind, InlineText::decimal(value % 10));
    }

    #[inline]
    pub fn signed(&mut self, kind: TokenKind, value: i32) {
        if value < 0 {
            self.token(kind, b"-");
        }
        self.unsigned(kind, value.unsigned_abs());
    }

    pub fn hex(&mut self, kind: TokenKind, value: u64) {
        let (high, low) = ((value >> 32) as u32, value as u32);
        self.token(kind, b"0x");
        if high == 0 {
            return self.short(kind, InlineText::trimmed_hex(low));
        }
        self.short(kind, InlineText::trimmed_hex(high));
        self.short(kind, InlineText::hex(low, 8));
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
