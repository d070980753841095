//! Walks the lines of a paste, and reports what it cannot use.

use super::collector::{Code, Notices};
use super::digits::Notation;
use super::fault::Fault;
use super::lexer::{Lexer, Token};
use super::shape::{Census, Shape, paste_style};
use crate::notice::Quoted;
use crate::reading::Style;
use crate::{ByteOrder, Input, Options, Reading, Severity};
use std::fmt;
use std::ops::Range;

pub(super) fn read(lexer: Lexer<'_>, options: &Options) -> Input {
    let style = paste_style(lexer);
    let mut reader = Reader {
        lexer,
        style,
        chosen_order: options.byte_order.filter(|_| style != Style::Bytes),
        code: Code::default(),
        notices: Notices::default(),
        scratch: Vec::new(),
        splits_into_dwords: true,
        has_mixed_styles: false,
        has_semicolon_list: false,
    };
    let mut comment_line = lexer;
    loop {
        let line = reader.lexer;
        let last = reader.read_plain_line().unwrap_or_else(|| reader.read_other_line());
        if let Some(last) = last {
            reader.check_semicolon(&last);
        }
        if reader.lexer.in_block_comment() && (!line.in_block_comment() || last.is_some()) {
            comment_line = line;
        }
        if !reader.lexer.next_line() {
            break;
        }
    }
    if reader.lexer.in_block_comment() {
        reader.report_open_comment(comment_line);
    }
    reader.finish()
}

struct Reader<'a> {
    lexer: Lexer<'a>,
    /// The style of the paste as a whole.
    style: Style,
    chosen_order: Option<ByteOrder>,
    code: Code,
    notices: Notices,
    scratch: Vec<u8>,
    /// Whether all the unbroken hex so far could be read as dwords.
    splits_into_dwords: bool,
    /// These two are reported at their first place only.
    has_mixed_styles: bool,
    has_semicolon_list: bool,
}

impl<'a> Reader<'a> {
    fn notation(&self, style: Style) -> Notation {
        Notation { style, byte_order: Reading::of_text(style, self.chosen_order).byte_order() }
    }

    /// Reads a line whose tokens are all plainly code, and gives its last token.
    /// For any other line it changes nothing and gives `None`.
    fn read_plain_line(&mut self) -> Option<Option<Token<'a>>> {
        if self.code.is_in_fragment() {
            return None;
        }
        let (notation, mut lexer) = (self.notation(self.style), self.lexer);
        let region = &mut self.code.current;
        let (start, mut last, mut splits_into_dwords) = (region.bytes.len(), None, true);
        for token in lexer.by_ref() {
            // Among dwords, only the whole line tells whether `0x01` is a byte.
            let is_doubtful = notation.style == Style::Dwords && token.shape() == Shape::Byte;
            if is_doubtful || !token.fits(notation.style) || !notation.is_whole(&token) {
                region.bytes.truncate(start);
                return None;
            }
            notation.append(&token, &mut region.bytes);
            splits_into_dwords &= token.digits.len().is_multiple_of(8);
            last = Some(token);
        }
        if last.is_some() {
            region.lines.mark(start, lexer.line);
        }
        self.splits_into_dwords &= splits_into_dwords;
        self.lexer = lexer;
        Some(last)
    }

    /// Reads any line, and gives its last token.
    fn read_other_line(&mut self) -> Option<Token<'a>> {
        let line = self.lexer;
        let (first, last) = ({ line }.next()?, self.lexer.by_ref().last()?);
        let span = first.start..last.span().end;
        let census = Census::of_line(line);
        if census.is_prose() {
            self.skip_prose(span);
            return Some(last);
        }
        let style = census.line_style(self.style);
        if style != self.style && !std::mem::replace(&mut self.has_mixed_styles, true) {
            let reading = Reading::of_text(style, self.chosen_order);
            let message = format_args!("unlike the rest, this line was read as {reading}");
            self.report(Severity::Warning, span, message);
        }
        let good = line.filter(|token| token.fits(style));
        let line_size = good.map(|token| token.digits.len().div_ceil(2)).sum();
        for token in line {
            if token.fits(style) {
                self.read_token(token, self.notation(style));
            } else {
                let fault = Fault { token, style };
                self.leave_out(token.span(), format_args!("{fault}"), fault.gap(line_size));
            }
        }
        Some(last)
    }

    /// Reads a token that fits its line. Unbroken hex may still hold values that are not whole.
    fn read_token(&mut self, token: Token<'a>, notation: Notation) {
        self.splits_into_dwords &= token.digits.len().is_multiple_of(8);
        let size = notation.value_size();
        for (index, digits) in token.digits.chunks(2 * size).enumerate() {
            let flaws = digits.iter().filter(|digit| !digit.is_ascii_hexdigit()).count();
            let value = Token { start: token.start + index * 2 * size, digits, flaws, ..token };
            if notation.is_whole(&value) {
                self.scratch.clear();
                notation.append(&value, &mut self.scratch);
                self.code.push(&self.scratch, self.lexer.line);
            } else if flaws > 0 {
                self.leave_out(value.span(), format_args!("is not hex"), size);
            } else {
                let unit = if size == 1 { "bytes" } else { "dwords" };
                let count = token.digits.len();
                let fault = format_args!("is left over: {count} digits are not whole {unit}");
                self.leave_out(value.span(), fault, size);
            }
        }
    }

    fn leave_out(&mut self, span: Range<usize>, fault: fmt::Arguments<'_>, gap: usize) {
        let quoted = Quoted(&self.lexer.text()[span.clone()]);
        if gap == 0 {
            self.report(Severity::Error, span, format_args!("{quoted} {fault}; it was skipped"));
        } else {
            let message = format_args!(
                "{quoted} {fault}; it leaves a {gap}-byte gap, \
                 and what follows may start inside an instruction"
            );
            self.report(Severity::Error, span, message);
        }
        self.code.leave_gap(gap);
    }

    /// Above the code, words are a title. Further down they may stand where code should be.
    fn skip_prose(&mut self, span: Range<usize>) {
        let severity = if self.code.is_empty() { Severity::Warning } else { Severity::Error };
        let quoted = Quoted(&self.lexer.text()[span.clone()]);
        self.report(severity, span, format_args!("{quoted} is not hex; the line was skipped"));
    }

    /// In `01;05;0a;06`, all but the first byte is a comment, which the writer hardly meant.
    fn check_semicolon(&mut self, last: &Token<'a>) {
        let (text, end) = (self.lexer.text(), last.span().end);
        if self.has_semicolon_list || last.flaws > 0 || text.as_bytes().get(end) != Some(&b';') {
            return;
        }
        let next = Lexer::new(text, end + 1, self.lexer.line).next();
        if next.is_some_and(|next| next.flaws == 0 && next.span().len() == last.span().len()) {
            self.has_semicolon_list = true;
            let message = format_args!(
                "\";\" starts a comment, so the hex after it was not read; \
                 separate values with commas or spaces"
            );
            self.report(Severity::Warning, end..end + 1, message);
        }
    }

    fn report_open_comment(&mut self, line: Lexer<'a>) {
        let text = &line.text()[line.line_start..line.line_end()];
        let start = line.line_start + text.rfind("/*").unwrap_or(0);
        let span = start..line.line_end();
        let message = format_args!("this comment has no \"*/\", so nothing after it was read");
        self.notices.add(Severity::Error, &line, span, self.code.current.end(), message);
    }

    fn report(&mut self, severity: Severity, span: Range<usize>, message: fmt::Arguments<'_>) {
        self.notices.add(severity, &self.lexer, span, self.code.current.end(), message);
    }

    fn finish(self) -> Input {
        let reading = Reading::of_text(self.style, self.chosen_order);
        let other_order = match (self.style, reading.byte_order()) {
            (Style::Bytes, _) => None,
            (_, ByteOrder::Dwords) => Some(ByteOrder::Memory),
            (Style::Unbroken, _) if !self.splits_into_dwords => None,
            (_, ByteOrder::Memory) => Some(ByteOrder::Dwords),
        };
        let other_reading = other_order.map(|order| Reading::of_text(self.style, Some(order)));
        Input {
            reading,
            other_readings: other_reading.into_iter().collect(),
            notices: self.notices.finish(!self.code.is_empty()),
            regions: self.code.finish(),
        }
    }
}
