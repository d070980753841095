//! A rewritten copy of the user's text, with the way back to it.
//!
//! Whatever reads an edited text's [lines](EditedText::lines) gets places in the user's own text.

use super::clean::CleanLines;
use crate::Mark;
use std::ops::Range;
use std::sync::Arc;

/// An offset in a rewritten text and one in its source, from which the two run in step.
type Shift = (u32, u32);

#[derive(Clone, Debug)]
pub(crate) struct EditedText<'a> {
    original: &'a str,
    /// `None` until something is rewritten.
    rewritten: Option<Rewritten>,
}

#[derive(Clone, Debug)]
struct Rewritten {
    text: Arc<String>,
    /// Those of each rewriting, in the order in which they were done.
    shifts: Vec<Arc<Vec<Shift>>>,
    /// Where each line of the original starts.
    line_starts: Arc<Vec<u32>>,
}

impl<'a> EditedText<'a> {
    pub fn of(original: &'a str) -> EditedText<'a> {
        EditedText { original, rewritten: None }
    }

    pub fn original(&self) -> &'a str {
        self.original
    }

    pub fn text(&self) -> &str {
        self.rewritten.as_ref().map_or(self.original, |rewritten| &rewritten.text)
    }

    pub fn lines(&self) -> CleanLines<'_> {
        CleanLines::of(self.text()).leading_back(self.rewritten.as_ref().map(|_| self))
    }

    /// This edited after `edits`, which were made to its [text](Self::text).
    pub fn after(&self, edits: Edits<'_>) -> EditedText<'a> {
        let Edits { source, mut text, shifts, done, count } = edits;
        if count == 0 {
            return self.clone();
        }
        text.push_str(&source[done..]);
        let (mut all, line_starts) = match &self.rewritten {
            Some(earlier) => (earlier.shifts.clone(), earlier.line_starts.clone()),
            None => (Vec::new(), Arc::new(line_starts(self.original))),
        };
        all.push(Arc::new(shifts));
        let rewritten = Rewritten { text: Arc::new(text), shifts: all, line_starts };
        EditedText { original: self.original, rewritten: Some(rewritten) }
    }

    fn original_offset(&self, offset: usize) -> usize {
        let stages = self.rewritten.iter().flat_map(|rewritten| rewritten.shifts.iter().rev());
        let offset = stages.fold(offset, |offset, shifts| {
            let next = shifts.partition_point(|shift| shift.0 as usize <= offset);
            let (new, old) = shifts[..next].last().copied().unwrap_or_default();
            // What was put in stands where what it replaced did.
            let end = shifts.get(next).map_or(usize::MAX, |shift| shift.1 as usize);
            (old as usize + offset - new as usize).min(end)
        });
        self.original.floor_char_boundary(offset)
    }

    /// Where a part of its text is in the original.
    pub fn original_span(&self, span: Range<usize>) -> Range<usize> {
        let start = self.original_offset(span.start);
        if span.is_empty() {
            return start..start;
        }
        start..self.original.ceil_char_boundary(self.original_offset(span.end - 1) + 1)
    }

    /// The number of the original's line that has this offset of the edited, and that line up to there.
    pub fn original_line(&self, offset: usize) -> (usize, &'a str) {
        let offset = self.original_offset(offset);
        let starts = self.rewritten.as_ref().map_or(&[0][..], |rewritten| &rewritten.line_starts);
        let number = starts.partition_point(|&start| start as usize <= offset);
        (number, &self.original[starts[number - 1] as usize..offset])
    }

    /// Splits the marks that run over the end of a line of the original.
    pub fn split_at_lines(&self, marks: &mut Vec<Mark>) {
        if self.rewritten.is_none() {
            return;
        }
        let pieces = |Mark { span, role }| {
            let text: &str = &self.original[span];
            text.split(['\n', '\r']).map(str::trim).filter(|piece| !piece.is_empty()).map(
                move |piece| {
                    let start = piece.as_ptr().addr() - self.original.as_ptr().addr();
                    Mark { span: start..start + piece.len(), role }
                },
            )
        };
        *marks = std::mem::take(marks).into_iter().flat_map(pieces).collect();
    }
}

fn line_starts(text: &str) -> Vec<u32> {
    CleanLines::of(text).map(|line| line.whole().start as u32).collect()
}

/// Changes to a text, made from its start to its end.
pub(crate) struct Edits<'a> {
    source: &'a str,
    text: String,
    shifts: Vec<Shift>,
    /// How much of the source is dealt with.
    done: usize,
    count: usize,
}

impl<'a> Edits<'a> {
    pub fn of(source: &'a str) -> Edits<'a> {
        Edits { source, text: String::new(), shifts: Vec::new(), done: 0, count: 0 }
    }

    pub fn replace(&mut self, span: Range<usize>, with: &str) {
        let start = span.start.max(self.done);
        self.text.push_str(&self.source[self.done..start]);
        self.text.push_str(with);
        self.done = span.end.max(start);
        if with.len() != self.done - start {
            self.shifts.push((self.text.len() as u32, self.done as u32));
        }
        self.count += 1;
    }

    pub fn insert(&mut self, at: usize, text: &str) {
        self.replace(at..at, text);
    }

    pub fn count(&self) -> usize {
        self.count
    }
}

#[cfg(test)]
mod tests {
    use super::{EditedText, Edits};

    #[test]
    fn places_lead_back_through_every_rewriting() {
        let edited = EditedText::of("1 ab\n2 cé\\nd");
        let mut edits = Edits::of(edited.text());
        edits.replace(0..2, "");
        edits.replace(4..7, "");
        let joined = edited.after(edits);
        let mut edits = Edits::of(joined.text());
        edits.insert(0, "> ");
        edits.replace(5..7, "\n");
        let split = joined.after(edits);
        assert_eq!(split.text(), "> abcé\nd");

        let lines: Vec<_> = split.lines().collect();
        assert_eq!([lines[0].number, lines[1].number], [1, 2]);
        assert_eq!(&edited.text()[lines[0].span(3..6)], "b\n2 cé");
        assert_eq!([lines[0].place(4), lines[1].place(0)], [(2, 3), (2, 7)]);
    }
}
