//! Walks the lines of a paste, and reports what it cannot use.

use super::collector::{Code, MAX_GAPS, Notices, notice};
use super::digits::Notation;
use super::fault::Fault;
use super::lexer::{Lexer, Token};
use super::shape::{Census, Shape, address_column, paste_style};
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
        has_small_dwords: false,
        has_semicolon_list: false,
    };
    reader.read_lines();
    reader.finish().placed(options)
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
    /// These three are reported at their first place only.
    has_mixed_styles: bool,
    has_small_dwords: bool,
    has_semicolon_list: bool,
}

impl<'a> Reader<'a> {
    fn read_lines(&mut self) {
        let mut comment_line = self.lexer;
        let addresses = (self.style == Style::Dwords).then(|| address_column(self.lexer)).flatten();
        loop {
            if let Some(first) = addresses.filter(|first| self.starts_with(first)) {
                let message = format_args!(
                    "this column counts up like addresses, but was read as code; remove it if so"
                );
                self.report(Severity::Warning, first.span(), message);
            }
            if let Some(last) = self.read_plain_line().unwrap_or_else(|| self.read_other_line()) {
                self.check_semicolon(&last);
            }
            if self.lexer.open_comment.is_some_and(|start| start >= self.lexer.line_start) {
                comment_line = self.lexer;
            }
            if self.notices.stop.is_some() {
                return;
            }
            if !self.lexer.next_line() {
                break;
            }
        }
        if let Some(start) = self.lexer.open_comment {
            let message = format_args!("this comment has no \"*/\", so nothing after it was read");
            self.stop(comment_line, start..start + 2, message);
        }
    }

    /// Whether `token` is the first on the current line.
    fn starts_with(&self, token: &Token<'a>) -> bool {
        { self.lexer }.next().is_some_and(|first| first.start == token.start)
    }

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
        } else if style == Style::Dwords
            && census.could_hold_bytes()
            && !std::mem::replace(&mut self.has_small_dwords, true)
        {
            let message = format_args!("each number here was read as a dword, even the short ones");
            self.report(Severity::Warning, span, message);
        }
        let good = line.filter(|token| token.fits(style));
        let line_size = good.map(|token| token.digits.len().div_ceil(2)).sum();
        for token in line {
            if self.notices.stop.is_some() {
                return None;
            }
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
            if self.notices.stop.is_some() {
                return;
            }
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
                let fault = format_args!(
                    "is left over, as {count} digits are not whole {unit}, so a digit may be missing before it"
                );
                self.leave_out(value.span(), fault, size);
            }
        }
    }

    fn leave_out(&mut self, span: Range<usize>, fault: fmt::Arguments<'_>, gap: usize) {
        let quoted = Quoted(&self.lexer.text()[span.clone()]);
        if gap > 0 && self.code.gaps == MAX_GAPS {
            let message = format_args!("reading stopped here, after {MAX_GAPS} damaged values");
            return self.stop(self.lexer, span, message);
        }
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
        // Brackets and quotes are separators, but `vmcnt(0` would be a strange thing to quote.
        let text = self.lexer.text();
        let start = text[..span.start].trim_end_matches(['(', '[', '"', '\'', '`']).len();
        let end =
            text.len() - text[span.end..].trim_start_matches([')', ']', '"', '\'', '`']).len();
        let (span, quoted) = (start..end, Quoted(&text[start..end]));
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

    /// Reports that the text was not read past `span`, which is on the current line of `place`.
    fn stop(&mut self, place: Lexer<'a>, span: Range<usize>, message: fmt::Arguments<'_>) {
        let address = self.code.current.end();
        self.notices.stop = Some(notice(Severity::Error, &place, span, address, message));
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
            ..Input::default()
        }
    }
}
