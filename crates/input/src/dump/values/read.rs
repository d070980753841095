//! Turns the values of one line into bytes, and reports those that give none.

use super::fault::Fault;
use super::{Meaning, Values, extend};
use crate::dump::layout::Layout;
use crate::dump::output::Output;
use crate::lines::line::Line;
use crate::lines::notation::{Notation, append_pairs, unescape};
use crate::lines::notices::notice;
use crate::lines::token::{Prefix, Token, Tokens};
use crate::model::notice::Quoted;
use crate::{ByteOrder, Error, MarkRole, Reading, Severity};
use std::ops::Range;

impl Values {
    pub fn read(&self, line: &Line<'_>, out: &mut Output) -> Result<(), Error> {
        self.warn_of_notation(line, out);
        let (Layout { notation, order, .. }, number) = (self.layout, line.text.number);
        let mut values = self.tokens(line);
        let (mut unmarked, mut last) = (None, 0..0);
        while let Some(value) = values.next() {
            if out.is_stopped {
                return Ok(());
            }
            last = value.span();
            // A kernel's log has the value at the PC in angle brackets.
            let (before, after) = (&line.text.bytes[..value.start], &line.text.bytes[last.end..]);
            if before.ends_with(b"<") && after.starts_with(b">") {
                out.bracketed.get_or_insert(out.code.end());
            }
            let is_used = if let Some(size) = notation.size_of(&value) {
                if let Some(stretch) = values.take_stretch(&value, notation) {
                    stretch.append(&line.text.bytes, out.code.pending());
                    last = stretch.last();
                } else {
                    notation.append(&value, out.code.pending());
                }
                out.repeatable = size;
                true
            } else {
                out.code.commit(order, number);
                self.read_other(&value, line, out)?
            };
            if is_used {
                extend(&mut unmarked, value.start..last.end);
            }
            // Text between two runs is no part of either.
            if let Some(span) = unmarked.take_if(|_| !is_used || values.has_ended_run()) {
                out.mark(line, span, MarkRole::Code);
            }
        }
        out.code.commit(order, number);
        if let Some(span) = unmarked {
            out.mark(line, span, MarkRole::Code);
        }
        self.note_leftover(line, last, out);
        Ok(())
    }

    fn reading(&self) -> Reading {
        Reading::of_text(self.layout.notation.style(), self.layout.order)
    }

    fn warn_of_notation(&self, line: &Line<'_>, out: &mut Output) {
        let is_small = |value: &Token<'_>| value.width == 2;
        if self.is_mixed && out.is_first_time("mixed") {
            let message = format_args!("unlike the rest, this line was read as {}", self.reading());
            out.report(Severity::Warning, line, self.span.clone(), message);
        } else if let Notation::Plain { radix: 16, size } = self.layout.notation {
            // An instruction's text vouches for the bytes beside it.
            let short = self.tokens(line).find(|v| v.width < 2 * usize::from(size));
            if let Some(short) = short.filter(|_| !line.has_assembly()) {
                let message = "short numbers were read as if only their leading zeros were missing";
                out.warn_once(line, short.span(), message);
            }
        } else if self.layout.notation == Notation::DWORDS
            && self.size > 16
            && self.tokens(line).take(4).filter(is_small).count() == 4
        {
            let message = "each number here was read as a dword, even the short ones";
            out.warn_once(line, self.span.clone(), message);
        }
    }

    /// Prepares the error for digits at the end of `last`, in case no later line completes them.
    fn note_leftover(&self, line: &Line<'_>, last: Range<usize>, out: &mut Output) {
        let digits = 2 * out.code.unordered();
        out.leftover = (digits > 0 && !last.is_empty()).then(|| {
            let span = last.end.saturating_sub(digits).max(last.start)..last.end;
            let (quoted, reading) = (Quoted(line.text.original(span.clone())), self.reading());
            let message =
                format_args!("{quoted} is left over when the digits are read as {reading}");
            notice(Severity::Error, &line.text, span, out.code.end(), message)
        });
    }

    /// Reads a value that is not a number in the line's notation, and gives whether it was code.
    fn read_other(
        &self,
        value: &Token<'_>,
        line: &Line<'_>,
        out: &mut Output,
    ) -> Result<bool, Error> {
        let (notation, number) = (self.layout.notation, line.text.number);
        let repeatable = std::mem::take(&mut out.repeatable);
        match Meaning::of(value, line, &self.layout) {
            Meaning::Repeat => {
                let count = Tokens::new(value.body, 0..value.body.len()).find_map(|n| n.value(10));
                let bytes = out.code.last_bytes(repeatable).to_vec();
                out.repeat(&bytes, count.unwrap_or(1).saturating_sub(1), number)?;
            }
            Meaning::Zero(size) => {
                out.code.pending().extend(std::iter::repeat_n(0, size));
                out.code.commit(ByteOrder::Memory, number);
            }
            Meaning::String => read_string(value, line, out),
            Meaning::Placeholder => read_placeholder(value, line, out),
            Meaning::ShortGroup(size) => {
                append_pairs(value.body, out.code.pending());
                out.repeatable = size;
                out.code.commit(ByteOrder::Memory, number);
            }
            _ if (notation, value.prefix) == (Notation::Unbroken, Prefix::None)
                && value.width > 8 =>
            {
                self.read_flawed_run(value, line, out);
            }
            _ => {
                let fault = Fault { value: *value, notation };
                out.leave_out(line, value.span(), format_args!("{fault}"), fault.gap(self.size));
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Reads what is sound of unbroken hex that has a typo in it, or a digit too few.
    fn read_flawed_run(&self, value: &Token<'_>, line: &Line<'_>, out: &mut Output) {
        let (order, number) = (self.layout.order, line.text.number);
        let size = order.size();
        for (index, digits) in value.text.chunks(2 * size).enumerate() {
            let is_hex = digits.iter().all(u8::is_ascii_hexdigit);
            if is_hex && digits.len() == 2 * size {
                append_pairs(digits, out.code.pending());
                continue;
            }
            out.code.commit(order, number);
            let start = value.start + index * 2 * size;
            let width = value.width;
            let fault = if is_hex {
                format_args!(
                    "is left over from {width} digits, so a digit may be missing before it"
                )
            } else {
                format_args!("is not hex")
            };
            out.leave_out(line, start..start + digits.len(), fault, size);
            if out.is_stopped {
                return;
            }
        }
    }
}

fn read_string(string: &Token<'_>, line: &Line<'_>, out: &mut Output) {
    let start = out.code.bytes.len();
    let fault = unescape(string, out.code.pending()).err();
    out.repeatable = out.code.bytes.len() - start;
    out.code.commit(ByteOrder::Memory, line.text.number);
    // Without both quotes, only the escapes are known to be bytes.
    let (before, after) = (&line.text.bytes[..string.start], &line.text.bytes[string.end()..]);
    let is_apart = |byte: &u8| b" \t,+".contains(byte);
    let is_bare = string.text.starts_with(b"\\");
    if is_bare
        && !(before.last().is_none_or(|byte| is_apart(byte) || b"=:".contains(byte))
            && after.first().is_none_or(is_apart))
    {
        let message = "a quote of this string is missing, so only its escapes were read";
        out.warn_once(line, string.span(), message);
    }
    if let Some(offset) = fault {
        let start = string.end() - string.body.len().min(string.text.len() - 1) + offset - 1;
        let message = format_args!("this is no byte, so the rest of the string was not read");
        out.report(Severity::Error, line, start..start + 1, message);
    }
}

fn read_placeholder(value: &Token<'_>, line: &Line<'_>, out: &mut Output) {
    // In `0x12'A'`, the letter only says that the byte before it is not final.
    if !line.text.bytes[..value.start].ends_with(b"'") {
        let bits = value.text.strip_prefix(b"0b").unwrap_or_default();
        let byte = bits.iter().fold(0, |byte: u8, &bit| byte << 1 | u8::from(bit == b'1'));
        out.code.push(&[byte], ByteOrder::Memory, line.text.number);
    }
    let message = "the letters stand for bits that a fixup has yet to fill in; they were read as 0";
    out.warn_once(line, value.span(), message);
}
