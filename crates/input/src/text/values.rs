//! Turns the values on one line into bytes.

use super::fault::Fault;
use super::layout::Layout;
use super::line::{Line, Place};
use super::notation::{Notation, unescape};
use super::notices::notice;
use super::output::Output;
use super::token::{Kind, Prefix, Token, Tokens};
use crate::notice::Quoted;
use crate::{ByteOrder, Error, MarkRole, Reading, Severity};
use std::ops::Range;

/// The values of a line that are to be read, and how.
#[derive(Clone, Debug)]
pub(super) struct Values {
    /// From the first to the last.
    pub span: Range<usize>,
    notation: Notation,
    order: ByteOrder,
    /// The bytes in those that fit the notation.
    pub size: usize,
    is_clean: bool,
    /// Whether the notation is unlike that of the other lines.
    is_mixed: bool,
}

impl Values {
    /// `None` if the line has no code. `chosen` is the user's byte order.
    pub fn of(line: &Line<'_>, layout: &Layout, chosen: Option<ByteOrder>) -> Option<Values> {
        let notation = layout.notation_of(line);
        let own_order = |notation: Notation| match notation.value_size() {
            Some(1) => ByteOrder::Memory,
            _ => chosen.unwrap_or(notation.usual_order()),
        };
        let order = if notation == layout.notation { layout.order } else { own_order(notation) };
        let values = Values::in_notation(line, layout, notation, order);
        // Among dwords, only the whole line tells whether `0x01` is a byte.
        let is_small = |value: Token<'_>| value.width == 2 && value.prefix == Prefix::Hex;
        let may_be_bytes = notation == Notation::DWORDS && layout.values(line).all(is_small);
        if values.as_ref().is_some_and(|values| values.is_clean && !may_be_bytes)
            || !layout.is_plain()
        {
            return values;
        }
        let own = Notation::hex_of(layout.values(line));
        let is_declared = notation != layout.notation;
        let mixed = Values::in_notation(line, layout, own, own_order(own)).filter(|mixed| {
            own != notation && !is_declared && mixed.is_clean && mixed.size.is_multiple_of(4)
        });
        mixed.map(|mixed| Values { is_mixed: true, ..mixed }).or(values)
    }

    fn in_notation(
        line: &Line<'_>,
        layout: &Layout,
        notation: Notation,
        order: ByteOrder,
    ) -> Option<Values> {
        let mut found: Option<Values> = None;
        // The misfits since the last good value, which may be the end of the code.
        let mut doubtful: Option<Range<usize>> = None;
        for value in layout.values(line) {
            let size = size_of(&value, notation, order, layout);
            // Among words, a number that does not fit is just another word.
            let is_fault = layout.is_plain() || value.is_damaged_number();
            if size.is_none() && !is_fault {
                doubtful = Some(doubtful.map_or(value.start, |span| span.start)..value.end());
                continue;
            }
            let is_first = found.is_none();
            let values = found.get_or_insert_with(|| Values {
                span: value.span(),
                notation,
                order,
                size: 0,
                is_clean: true,
                is_mixed: false,
            });
            let starts_dump = is_first && layout.column.place == Place::Data;
            if let Some(span) = doubtful.take().filter(|_| !is_first || starts_dump) {
                (values.span.start, values.is_clean) = (values.span.start.min(span.start), false);
            }
            values.span.end = value.end();
            values.size += size.unwrap_or(0);
            values.is_clean &= size.is_some();
        }
        let mut values = found?;
        if let Some(span) = doubtful.filter(|_| !values.size.is_multiple_of(4)) {
            (values.span.end, values.is_clean) = (span.end, false);
        }
        // A word before the numbers may happen to be hex: `should be 01 05 0a 06`.
        if layout.column.place == Place::Prose && values.size % 4 == 1 {
            let second = values.tokens(line, layout).nth(1)?.start;
            (values.span.start, values.size) = (second, values.size - 1);
        }
        Some(values)
    }

    pub fn is_clean(&self) -> bool {
        self.is_clean
    }

    fn tokens<'a>(
        &self,
        line: &'a Line<'_>,
        layout: &Layout,
    ) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let span = self.span.clone();
        layout.tokens(line).filter(move |value| span.contains(&value.start))
    }

    /// The bytes of the values that fit.
    pub fn bytes(&self, line: &Line<'_>, layout: &Layout) -> Vec<u8> {
        let mut bytes = Vec::new();
        let fitting = self.tokens(line, layout).filter(|v| self.notation.size_of(v).is_some());
        fitting.for_each(|value| self.notation.append(&value, &mut bytes));
        self.order.apply(&mut bytes);
        bytes
    }

    pub fn read(
        &self,
        line: &Line<'_>,
        layout: &Layout,
        out: &mut Output,
        scratch: &mut Vec<u8>,
    ) -> Result<(), Error> {
        self.warn_of_notation(line, layout, out);
        let (mut used, mut last): (Option<Range<usize>>, _) = (None, None);
        for value in self.tokens(line, layout) {
            if out.is_stopped {
                return Ok(());
            }
            let is_used = self.read_value(&value, line, layout, out, scratch)?;
            // Text between two runs is no part of either.
            let ends_run = || layout.runs(line).any(|run| run.span.end == value.end());
            if is_used && out.marks.is_some() {
                used = Some(used.map_or(value.start, |span| span.start)..value.end());
            }
            if let Some(span) = used.take_if(|_| !is_used || ends_run()) {
                out.mark(line, span, MarkRole::Code);
            }
            last = Some(value);
        }
        if let Some(span) = used {
            out.mark(line, span, MarkRole::Code);
        }
        let leftover = out.code.unordered();
        out.leftover = last.filter(|_| leftover > 0).map(|last| {
            let span = last.end().saturating_sub(2 * leftover).max(last.start)..last.end();
            let (quoted, reading) = (Quoted(line.text.original(span.clone())), self.reading());
            let message =
                format_args!("{quoted} is left over when the digits are read as {reading}");
            notice(Severity::Error, &line.text, span, out.code.end(), message)
        });
        Ok(())
    }

    fn reading(&self) -> Reading {
        Reading::of_text(self.notation.style(), self.order)
    }

    fn warn_of_notation(&self, line: &Line<'_>, layout: &Layout, out: &mut Output) {
        let is_small = |value: &Token<'_>| value.width == 2;
        if self.is_mixed && out.is_first_time("mixed") {
            let message = format_args!("unlike the rest, this line was read as {}", self.reading());
            out.report(Severity::Warning, line, self.span.clone(), message);
        } else if let Notation::Plain { radix: 16, size } = self.notation {
            if let Some(short) = self.tokens(line, layout).find(|v| v.width < 2 * usize::from(size))
            {
                let message = "short numbers were read as if only their leading zeros were missing";
                out.warn_once(line, short.span(), message);
            }
        } else if self.notation == Notation::DWORDS
            && self.size > 16
            && self.tokens(line, layout).take(4).filter(is_small).count() == 4
        {
            let message = "each number here was read as a dword, even the short ones";
            out.warn_once(line, self.span.clone(), message);
        }
    }

    /// Gives whether the value was code. `scratch` is left holding its bytes.
    fn read_value(
        &self,
        value: &Token<'_>,
        line: &Line<'_>,
        layout: &Layout,
        out: &mut Output,
        scratch: &mut Vec<u8>,
    ) -> Result<bool, Error> {
        let (number, notation) = (line.text.number, self.notation);
        if value.kind == Kind::Angle {
            let count = Tokens::new(value.body, 0..value.body.len()).find_map(|n| n.value(10));
            self.order.apply(scratch);
            out.repeat(scratch, count.unwrap_or(1).saturating_sub(1), number)?;
            return Ok(true);
        }
        scratch.clear();
        if notation.size_of(value).is_some() {
            notation.append(value, scratch);
            out.code.push(scratch, self.order, number);
        } else if value.kind == Kind::Escaped {
            let fault = unescape(value, scratch).err();
            out.code.push(scratch, ByteOrder::Memory, number);
            if let Some(offset) = fault {
                let start = value.end() - value.body.len().min(value.text.len() - 1) + offset - 1;
                let message =
                    format_args!("this is no byte, so the rest of the string was not read");
                out.report(Severity::Error, line, start..start + 1, message);
            }
        } else if is_placeholder(value, notation, layout) {
            // In `0x12'A'`, the letter only says that the byte before it is not final.
            if !line.text.bytes[..value.start].ends_with(b"'") {
                let bits = value.text.strip_prefix(b"0b").unwrap_or_default();
                let byte = bits.iter().fold(0, |byte: u8, &bit| byte << 1 | u8::from(bit == b'1'));
                out.code.push(&[byte], ByteOrder::Memory, number);
            }
            let message =
                "the letters stand for bits that a fixup has yet to fill in; they were read as 0";
            out.warn_once(line, value.span(), message);
        } else if size_of(value, notation, self.order, layout).is_some() {
            Notation::Unbroken.append(value, scratch);
            out.code.push(scratch, ByteOrder::Memory, number);
        } else if notation == Notation::Unbroken && value.prefix == Prefix::None && value.width > 8
        {
            self.read_flawed_run(value, line, out);
        } else {
            let fault = Fault { value: *value, notation };
            out.leave_out(line, value.span(), format_args!("{fault}"), fault.gap(self.size));
            return Ok(false);
        }
        Ok(true)
    }

    /// Reads what is sound of unbroken hex that has a typo in it, or a digit too few.
    fn read_flawed_run(&self, value: &Token<'_>, line: &Line<'_>, out: &mut Output) {
        let size = self.order.size();
        for (index, digits) in value.text.chunks(2 * size).enumerate() {
            let start = value.start + index * 2 * size;
            let (span, mut bytes) = (start..start + digits.len(), Vec::new());
            if out.is_stopped {
                return;
            } else if !digits.iter().all(u8::is_ascii_hexdigit) {
                out.leave_out(line, span, format_args!("is not hex"), size);
            } else if digits.len() < 2 * size {
                let fault = format_args!(
                    "is left over from {} digits, so a digit may be missing before it",
                    value.width
                );
                out.leave_out(line, span, fault, size);
            } else {
                Notation::Unbroken.append(&Token { body: digits, ..*value }, &mut bytes);
                out.code.push(&bytes, self.order, line.text.number);
            }
        }
    }
}

/// The size of a value that can be read, in the notation or as one of the exceptions to it.
fn size_of(
    value: &Token<'_>,
    notation: Notation,
    order: ByteOrder,
    layout: &Layout,
) -> Option<usize> {
    // A dump's last group is short if the bytes ran out.
    let ends_dump = || {
        let is_dump = layout.addressing.is_some() && order == ByteOrder::Memory;
        let is_short = notation == Notation::DWORDS && value.width < 8;
        Notation::Unbroken.size_of(value).filter(|_| is_dump && is_short)
    };
    match value.kind {
        Kind::Escaped | Kind::Angle => Some(4),
        _ => notation.size_of(value).or_else(ends_dump),
    }
    .or_else(|| is_placeholder(value, notation, layout).then_some(1))
}

/// llvm-mc puts a capital letter where the linker has yet to fill in a byte or a bit.
pub(super) fn is_placeholder(value: &Token<'_>, notation: Notation, layout: &Layout) -> bool {
    notation == Notation::BYTES
        && layout.column.place != Place::Data
        && match value.text {
            [b'A'..=b'Z'] | [b'0', b'b', _, _, _, _, _, _, _, _] => true,
            [b'a'..=b'f'] => value.spaces == 0 && layout.column.place != Place::Prose,
            _ => false,
        }
}
