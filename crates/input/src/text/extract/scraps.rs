//! Notices the parts of instructions that taking one from each line would leave behind.

use super::prose::Role;
use crate::lines::line::Line;
use crate::lines::notices::notice;
use crate::lines::statement::Statement;
use crate::lines::vocabulary::is_known_mnemonic;
use crate::{Notice, Severity};

#[derive(Default)]
pub(super) struct Scraps {
    /// The width of the last line, if an instruction ran to its end.
    open_line: Option<usize>,
    widest_row: usize,
    /// The likeliest rest of a broken line, and how wide that line would be with its first word.
    rest: Option<(usize, Notice)>,
    second: Option<Notice>,
}

impl Scraps {
    pub fn add_row(&mut self, line: &Line<'_>, statement: &Statement, is_framed: bool) {
        let (width, after) = (line.text.bytes.len(), statement.span.end..line.trimmed_span().end);
        self.widest_row = self.widest_row.max(width);
        self.open_line =
            (after.len() <= 2 && !line.text.bytes[after.start..].contains(&b'"')).then_some(width);
        let count = |sign: u8| line.text.bytes.iter().filter(|&&byte| byte == sign).count();
        if is_framed && line.is_last && (count(b'"') % 2 == 1 || count(b'{') > count(b'}')) {
            let message =
                format_args!("the text ends inside a string or a record, so it may be cut off");
            self.second.get_or_insert_with(|| {
                notice(Severity::Warning, &line.text, line.trimmed_span(), 0, message)
            });
        }
        // A string that starts with a mnemonic is another record.
        let is_instruction = |at: &usize| {
            line.tokens(at + 1..after.end).next().is_some_and(|word| is_known_mnemonic(word.text))
        };
        let quotes = after.clone().filter(|&at| line.text.bytes[at] == b'"');
        if is_framed
            && self.second.is_none()
            && let Some(at) = quotes.skip(1).find(is_instruction)
        {
            let message = format_args!("only the first instruction of each line was read");
            self.second = Some(notice(Severity::Warning, &line.text, at..at + 1, 0, message));
        }
    }

    pub fn add_other(&mut self, line: &Line<'_>, role: Role) {
        let Some(width) =
            self.open_line.take().filter(|_| matches!(role, Role::Program | Role::Other))
        else {
            return;
        };
        let word = line.trimmed().split(u8::is_ascii_whitespace).next().unwrap_or_default();
        let is_heading = line.trimmed().ends_with(b":") || word.starts_with(b".") || line.body > 2;
        if !is_heading && self.rest.as_ref().is_none_or(|rest| rest.0 < width + word.len()) {
            let message =
                format_args!("this may be the rest of the instruction above, but it was not read");
            self.rest = Some((
                width + word.len(),
                notice(Severity::Warning, &line.text, line.trimmed_span(), 0, message),
            ));
        }
    }

    /// In a plain program, the assembler itself refuses the rest of a line.
    pub fn finish(self, is_framed: bool) -> Vec<Notice> {
        let rest = self.rest.filter(|rest| is_framed && rest.0 >= self.widest_row);
        rest.map(|rest| rest.1).into_iter().chain(self.second).collect()
    }
}
