//! Knows the lines that show code a second time, or show code that is not wanted.

use super::annotation::check_prefix;
use super::line::Line;

/// What to do with a line of code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Showing {
    First,
    Again,
    /// It checks the same instruction as the line before, for another run of a test.
    Alternative,
    Unwanted,
}

/// Where a line that starts with `-` is one that was taken out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Diff {
    in_text: bool,
    in_comments: bool,
}

impl Diff {
    pub fn look_at(&mut self, line: &Line<'_>) {
        let is_diff = if line.is_comment { &mut self.in_comments } else { &mut self.in_text };
        let text = line.uncommented();
        *is_diff |= text.starts_with(b"@@ ") || text.starts_with(b"+") && !line.runs.is_empty();
    }
}

#[derive(Default)]
pub(crate) struct Copies {
    diff: Diff,
    /// The check lines to read, if the test says which.
    wanted_prefixes: Vec<String>,
    /// The prefixes of the check lines directly above.
    group: Vec<Vec<u8>>,
    /// The line that the last diagnostic was about, and whether the next line may be its second echo.
    diagnosed: Option<u64>,
    may_be_echo: bool,
}

impl Copies {
    pub fn new(diff: Diff, wanted_prefixes: Vec<String>) -> Copies {
        Copies { diff, wanted_prefixes, ..Copies::default() }
    }

    pub fn after_diagnostic(&mut self, source_line: u64) {
        self.may_be_echo =
            self.diagnosed.replace(source_line).is_none_or(|last| last == source_line);
    }

    pub fn is_diff(&self) -> bool {
        self.diff.in_text || self.diff.in_comments
    }

    /// Whether it is on the old side of a diff.
    pub fn is_removed(&self, line: &Line<'_>) -> bool {
        let is_diff = if line.is_comment { self.diff.in_comments } else { self.diff.in_text };
        is_diff && line.uncommented().starts_with(b"-")
    }

    /// Notes a line that has no code.
    pub fn pass(&mut self, line: &Line<'_>) {
        if !self.group.is_empty() && check_prefix(line).is_none() {
            self.group.clear();
        }
    }

    /// `is_same` tells whether the code read so far ends with the line's.
    pub fn showing(&mut self, line: &Line<'_>, is_same: impl Fn() -> bool) -> Showing {
        if self.is_removed(line) {
            return Showing::Unwanted;
        }
        if std::mem::take(&mut self.may_be_echo) && is_same() {
            return Showing::Again;
        }
        let Some(prefix) = check_prefix(line) else { return Showing::First };
        let wanted = &self.wanted_prefixes;
        if !wanted.is_empty() && !wanted.iter().any(|name| name.as_bytes() == prefix) {
            return Showing::Unwanted;
        }
        if !wanted.is_empty() || self.group.iter().any(|known| known == prefix) {
            self.group.clear();
        }
        self.group.push(prefix.into());
        match self.group.len() {
            1 => Showing::First,
            _ if is_same() => Showing::Again,
            _ => Showing::Alternative,
        }
    }
}
