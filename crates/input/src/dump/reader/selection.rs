//! Which values on a line are code, and whether that code is wanted.

use super::Reader;
use crate::dump::layout::Layout;
use crate::dump::values::Values;
use crate::lines::copies::Showing;
use crate::lines::line::{Column, Line, Place, Run};
use std::ops::Range;

impl Reader<'_, '_> {
    /// The line's code, and the layout that it is in, which at the edges is not quite the text's.
    pub(super) fn code_of(&self, line: &Line<'_>, has_address: bool) -> Option<(Layout, Values)> {
        let own = self.layout;
        let of = |layout: Layout| Some((layout, Values::of(line, &layout, self.chosen_order)?));
        let is_whole = |(_, values): &(Layout, Values)| values.is_whole();
        if let Some(run) = own.runs(line).last() {
            if own.addressing.is_some() && own.is_ruler(line) {
                return None;
            }
            if own.addressing.is_some() && !has_address {
                // A long instruction goes on below its address.
                let goes_on = self.follows_code(line) || own.column.place != Place::Data;
                return of(Layout { leading: 0, ..own }).filter(|found| goes_on && is_whole(found));
            }
            return of(own).filter(|(_, values)| values.size >= 4 || !run.has_tail || has_address);
        }

        let run = line.runs.last().filter(|run| self.belongs_to_code(line, run))?;
        // What is left of a cut line's start may hold numbers too.
        let earlier = line.runs_in(run.column).filter(|other| other.span.end <= run.span.start);
        let leading =
            if self.is_cut_first_line(line, run) { earlier.map(|run| run.count).sum() } else { 0 };
        let other = Layout { column: run.column, leading, ..own };
        of(other).filter(|found| is_whole(found) || run.declared_size.is_some())
    }

    /// Whether a run outside the code's column is part of the code all the same.
    fn belongs_to_code(&self, line: &Line<'_>, run: &Run) -> bool {
        let own = self.layout;
        match run.column {
            // Data among instructions.
            _ if run.declared_size.is_some() => {
                self.is_listing && !run.column.is_muted && !own.column.is_muted
            }
            _ if self.is_cut_first_line(line, run) => true,
            // An encoding that a remark pushed down to a comment line of its own.
            Column { place: place @ Place::Named { .. }, is_muted: true } => {
                place == own.column.place
                    && self.is_listing
                    && !line.is_aside
                    && !line.has_assembly()
                    && self.progress.awaits_code
            }
            // The code of a long instruction, wrapped in the comment column.
            Column { place, .. } if place == own.column.place => {
                own.column.place == Place::Beside && self.follows_code(line) && run.before.is_some()
            }
            // A list that starts after a name or a sentence, and goes on in bare lines.
            Column { place: Place::Data, is_muted: false } => {
                self.follows_code(line) && !self.is_listing && own.addressing.is_none()
            }
            _ if self.stray_word_before(line, run).is_some() => true,
            Column { place, is_muted } => {
                let means_code = matches!(place, Place::Named { means_code: true, .. });
                let is_last =
                    line.text.bytes[run.span.end..].iter().all(|end| b" \t,\\".contains(end));
                own.is_plain()
                    && !is_muted
                    && is_last
                    && line.ordinal + 1 == self.first_line
                    && (means_code || run.width >= 16 && run.count > 1)
            }
        }
    }

    /// Whether `run` is on a line just above the code that has lost its start, and so its column.
    fn is_cut_first_line(&self, line: &Line<'_>, run: &Run) -> bool {
        let address = run.before.as_ref().and_then(|before| line.value_of(before, 16));
        let end = address.map(|address| address.wrapping_add(run.width as u64 / 2));
        let has_lost_prefix = line.has_assembly()
            && run.column.place == self.layout.column.place
            && !run.column.is_muted;
        self.is_listing
            && line.ordinal + 1 == self.first_line
            && (end.is_some() && end == self.edges.first_address || has_lost_prefix)
    }

    /// The one word that stands before `run`, on a line that goes on with bare hex.
    pub(super) fn stray_word_before(&self, line: &Line<'_>, run: &Run) -> Option<Range<usize>> {
        let mut before = line.tokens(line.body..run.span.start);
        let word = before.next().filter(|_| before.next().is_none())?;
        let is_amid_code = self.layout.is_plain() && !self.is_listing && self.follows_code(line);
        let is_prose = run.column == Column { place: Place::Prose, is_muted: false };
        (is_amid_code && is_prose && !run.has_tail && word.text[0] != b'.').then(|| word.span())
    }

    pub(super) fn is_wanted(&mut self, line: &Line<'_>, values: &Values) -> bool {
        let code = &mut self.out.code;
        match self.copies.showing(line, || code.bytes.ends_with(&values.bytes(line))) {
            Showing::First => true,
            Showing::Again | Showing::Unwanted => false,
            Showing::Alternative => {
                let message = "the check lines disagree, and no RUN line says which are for this \
                               target; those that suit it best were read";
                self.out.warn_once(line, values.span.clone(), message);
                let size = self.last_size();
                let Some(start) = self.out.code.bytes.len().checked_sub(size) else { return true };
                let score = |bytes: &[u8]| {
                    let target = self.scorer.target?;
                    let text = target.decode(bytes).text();
                    Some((
                        text.as_bytes().starts_with(&self.progress.mnemonic),
                        target.fit(bytes).score,
                    ))
                };
                let is_better = score(&values.bytes(line)) > score(&self.out.code.bytes[start..]);
                if is_better {
                    self.claim.drop_unsettled();
                    self.out.take_back(size);
                }
                is_better
            }
        }
    }
}
