//! A first look through the text: which columns it has, and a sample of each.

use crate::lines::clean::CleanLines;
use crate::lines::copies::Diff;
use crate::lines::line::{Column, Line, Place};
use crate::lines::mentions::Mentions;
use crate::lines::rows::Rows;
use crate::lines::scanner::Scanner;

const SAMPLE_LINES: usize = 96;
const MOST_COLUMNS: usize = 48;
/// Once a column has this many digits, the rest of the text is not going to outweigh it.
const DECISIVE_WIDTH: usize = 1 << 19;

#[derive(Debug)]
pub(crate) struct Sample<'a> {
    pub column: Column,
    /// Its first lines.
    pub lines: Vec<Line<'a>>,
    /// The width of its values in those lines, and in all.
    pub sampled_width: usize,
    pub width: usize,
    /// How many lines have it.
    pub line_count: usize,
    last_ordinal: usize,
}

impl Sample<'_> {
    /// Whether its numbers are the operands of directives such as `.long`.
    pub fn is_declared(&self) -> bool {
        self.lines
            .iter()
            .any(|line| line.runs_in(self.column).any(|run| run.declared_size.is_some()))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Overview<'a> {
    pub samples: Vec<Sample<'a>>,
    pub mentions: Mentions,
    pub diff: Diff,
    pub rows: Rows,
}

impl<'a> Overview<'a> {
    pub fn of(lines: CleanLines<'a>) -> Overview<'a> {
        let (mut overview, mut scanner) = (Overview::default(), Scanner::new(lines));
        while let Some(line) = scanner.next_line() {
            let is_plain_code = matches!(&line.runs[..], [run] if run.span.start == line.body && !run.has_tail && line.text.bytes.len() - run.span.end <= 1);
            if !is_plain_code {
                overview.mentions.read(line);
            }
            overview.rows.add(line);
            overview.diff.look_at(line);
            if overview.count(line) >= DECISIVE_WIDTH {
                break;
            }
        }
        overview
    }

    /// Gives the width of the widest of the line's columns so far.
    fn count(&mut self, line: &Line<'a>) -> usize {
        let mut widest = 0;
        for run in &line.runs {
            // A small number before words is a count or an index.
            if run.has_tail && run.width < 8 {
                continue;
            }
            let known = self.samples.iter().position(|sample| sample.column == run.column);
            let is_dispensable = matches!(run.column.place, Place::Named { means_code: false, .. });
            let room = if is_dispensable { MOST_COLUMNS / 2 } else { MOST_COLUMNS };
            if known.is_none() && self.samples.len() >= room {
                continue;
            }
            let index = known.unwrap_or_else(|| {
                let column = run.column;
                self.samples.push(Sample {
                    column,
                    lines: Vec::new(),
                    sampled_width: 0,
                    width: 0,
                    line_count: 0,
                    last_ordinal: 0,
                });
                self.samples.len() - 1
            });
            let sample = &mut self.samples[index];
            let is_sampled = |last: &Line<'_>| last.ordinal == line.ordinal;
            sample.line_count += usize::from(
                std::mem::replace(&mut sample.last_ordinal, line.ordinal) != line.ordinal,
            );
            if sample.lines.len() < SAMPLE_LINES && !sample.lines.last().is_some_and(is_sampled) {
                sample.lines.push(line.clone());
            }
            if sample.lines.last().is_some_and(is_sampled) {
                sample.sampled_width += run.width;
            }
            sample.width += run.width;
            if run.column.place != Place::Prose && !run.column.is_muted {
                widest = widest.max(sample.width);
            }
        }
        widest
    }
}
