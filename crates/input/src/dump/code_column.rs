//! The column that is taken for the code, and what the user should know about that choice.

use super::code_scorer::CodeScorer;
use super::cross_check::{Assemblers, Witness};
use super::layout::Layout;
use super::layout::ranking::Candidate;
use super::output::Output;
use super::overview::Sample;
use super::reader::{Edges, Reader};
use crate::lines::annotation::check_prefix;
use crate::lines::copies::{Copies, Diff};
use crate::lines::line::{Column, Line, Place};
use crate::lines::notation::Notation;
use crate::lines::notices::notice;
use crate::lines::record_start::is_run_together;
use crate::lines::token::{Kind, Token};
use crate::model::notice::Quoted;
use crate::model::reading::Style;
use crate::{ByteOrder, Reading, Severity};
use memchr::memmem::find;
use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;

/// A column that decodes this well, in bits for each dword, is hardly a hash or an address.
const CONVINCING: i64 = 5;
/// A column is a copy of the code if this many of its dwords are in it.
const COMPARED_DWORDS: usize = 16;

pub(crate) struct CodeColumn<'a> {
    best: Candidate<'a>,
    others: Vec<Candidate<'a>>,
    chosen_order: Option<ByteOrder>,
    scorer: CodeScorer,
}

impl<'a> CodeColumn<'a> {
    pub fn of(
        samples: &'a [Sample<'a>],
        order: Option<ByteOrder>,
        scorer: CodeScorer,
    ) -> Option<Self> {
        let mut others = Vec::new();
        for candidate in samples.iter().filter_map(|sample| Candidate::of(sample, order, scorer)) {
            // A number in a comment is no code unless something says so.
            if !candidate.layout.column.is_muted
                || candidate.structure() > 0
                || candidate.plausibility(scorer) >= CONVINCING
            {
                others.push(candidate);
            }
        }
        if others.len() > 1 {
            others.iter_mut().for_each(|candidate| candidate.weigh(scorer));
            others.sort_by_key(|candidate| Reverse(candidate.weight));
        }
        // Registers and constants decode too, but no text confirms them.
        let heaviest = others.first()?;
        let is_code = |other: &Candidate<'_>| {
            let start = &other.bytes[..other.bytes.len().min(8)];
            other.is_confirmed
                && !other.layout.column.is_muted
                && find(&heaviest.bytes, start).is_none()
        };
        let confirmed = others.iter().position(is_code).filter(|_| !heaviest.is_confirmed);
        // A test's first check line may have lost its prefix, and with it its place among the others.
        let goes_on = |other: &Candidate<'_>| {
            let (first, next) = (&heaviest.sample.lines[0], &other.sample.lines[0]);
            (heaviest.sample.line_count, first.ordinal, next.ordinal) == (1, 1, 2)
                && other.layout.column.place == heaviest.layout.column.place
                && check_prefix(next).is_some()
        };
        let best = others.remove(confirmed.or(others.iter().position(goes_on)).unwrap_or(0));
        Some(CodeColumn { best, others, chosen_order: order, scorer })
    }

    /// Where the column starts.
    pub fn start(&self) -> (&Line<'a>, Range<usize>) {
        start_of(&self.best)
    }

    pub fn column(&self) -> Column {
        self.best.layout.column
    }

    /// The start of its code.
    pub fn sample(&self) -> &[u8] {
        &self.best.bytes
    }

    pub fn line_count(&self) -> usize {
        self.best.sample.line_count
    }

    /// About how many bytes it has.
    pub fn size(&self) -> usize {
        self.best.bytes.len().max(self.best.sample.width / 3)
    }

    pub fn is_confirmed(&self) -> bool {
        self.best.is_confirmed
    }

    pub fn is_convincing(&self) -> bool {
        self.best.plausibility(self.scorer) >= CONVINCING
    }

    /// Whether its addresses count its bytes.
    pub fn is_dump(&self) -> bool {
        self.best.layout.is_proven()
    }

    /// Whether it has no addresses, as an array has none.
    pub fn is_list(&self) -> bool {
        self.best.layout.addressing.is_none() && self.column().place != Place::Beside
    }

    /// Whether many of its lines have an instruction's text too.
    pub fn is_beside_text(&self) -> bool {
        let lines = &self.best.sample.lines;
        4 * lines.iter().filter(|line| line.statement().is_some()).count() >= lines.len()
    }

    /// Whether it is the operands of directives such as `.long`.
    pub fn is_data_of_program(&self) -> bool {
        let Candidate { layout, sample, .. } = self.best;
        let is_directive = |line: &Line<'_>| {
            let name = line.trimmed().split(u8::is_ascii_whitespace).next().unwrap_or_default();
            name.starts_with(b".") && !name.contains(&b':')
        };
        sample.is_declared()
            || layout.column.place != Place::Beside && sample.lines.iter().all(is_directive)
    }

    /// Whether its lines are instructions, so that the first does not start inside one.
    pub fn has_whole_instructions(&self) -> bool {
        let Candidate { layout, sample, .. } = self.best;
        layout.column.place == Place::Beside
            || sample.lines.iter().any(|line| line.has_assembly() && layout.size_of(line) > 4)
    }

    pub fn reader<'b>(
        &self,
        out: Output,
        diff: Diff,
        mut prefixes: Vec<String>,
        assemblers: &'b mut Assemblers,
    ) -> Reader<'a, 'b> {
        let Candidate { layout, sample, .. } = self.best;
        // A test's prefixes say nothing if its encodings stand under others.
        let mut used = sample.lines.iter().filter_map(check_prefix);
        if !used.any(|used| prefixes.iter().any(|wanted| wanted.as_bytes() == used)) {
            prefixes.clear();
        }
        let is_listing = sample.lines.iter().any(|line| {
            line.has_assembly() || layout.runs(line).any(|run| run.declared_size.is_some())
        });
        let has_text = sample.lines.iter().any(Line::has_assembly);
        Reader {
            layout,
            first_line: sample.lines[0].ordinal,
            chosen_order: self.chosen_order,
            scorer: self.scorer,
            is_listing,
            copies: Copies::new(diff, prefixes),
            out,
            anchors: Default::default(),
            witness: has_text.then(|| Witness::new(self.scorer, &self.best.bytes, assemblers)),
            claim: Default::default(),
            edges: Edges::of(&layout, &sample.lines),
            evidence: Default::default(),
            progress: Default::default(),
        }
    }

    fn reading(&self, layout: Layout) -> Reading {
        let line = &self.best.sample.lines[0];
        let is_string = |value: Token<'_>| value.kind == Kind::Escaped;
        let style = match layout.notation_of(line).style() {
            _ if line.text.bytes.contains(&b'\\') && layout.values(line).any(is_string) => {
                Style::Escaped
            }
            // A directive's numbers are each in their own radix.
            Style::Numbers { size, .. } if layout.notation_of(line) != layout.notation => {
                Style::Numbers { radix: 16, size }
            }
            style => style,
        };
        Reading::of_text(style, layout.order)
    }

    /// The reading taken, and the others that the column allows.
    pub fn readings(&self) -> (Reading, Vec<Reading>) {
        let layout = self.best.layout;
        let others = self.best.orders.iter().filter(|&&order| order != layout.order);
        (
            self.reading(layout),
            others.map(|&order| self.reading(Layout { order, ..layout })).collect(),
        )
    }

    pub fn warn_of_doubts(&self, out: &mut Output) {
        let best = &self.best;
        let (taken, others) = self.readings();
        if let Some(rival) = best.rival {
            let rival = self.reading(rival);
            let message = format_args!(
                "this decodes about as well read as {rival}; it was read as {taken}, so check which is right"
            );
            warn(best, out, message);
        } else if let Some(usual) = others.first().filter(|_| best.is_surprising) {
            warn(
                best,
                out,
                format_args!("this was read as {taken}, as it decodes far better than as {usual}"),
            );
        }
        if best.structure() == 0 && best.plausibility(self.scorer) <= 0 {
            warn(
                best,
                out,
                format_args!("this was taken for the code only because nothing else could be"),
            );
        }
        let is_crowded = |line: &&Line<'_>| !line.is_comment && is_run_together(&line.text.bytes);
        if let Some(line) = best.sample.lines.iter().find(is_crowded) {
            let message =
                "several lines seem to be run together here, so code or addresses may be lost";
            out.warn_once(line, line.trimmed_span(), message);
        }
        for other in &self.others {
            let is_comment =
                other.layout.column.is_muted || other.layout.column.place == Place::Beside;
            let is_read = |dword: &[u8]| {
                [&best.bytes, &out.code.bytes].iter().any(|read| find(read, dword).is_some())
            };
            let is_copy = other.bytes.chunks(4).take(COMPARED_DWORDS).all(is_read);
            let is_remark = is_comment && (other.structure() == 0 || other.layout.column.is_muted);
            // Small decimal numbers are everywhere, and nearly all of them decode.
            let is_count = matches!(other.layout.notation, Notation::Plain { radix: 10, .. })
                && other.layout.column.place != Place::Data;
            let is_address = other.sample.lines.iter().all(|line| {
                let own = best.layout.address(line).map(|found| found.1.span);
                other.layout.runs(line).all(|run| Some(&run.span) == own.as_ref())
            });
            // Refilling a text moves some of its lists into comments, and others out of them.
            let place = other.layout.column.place;
            let has_same_name = matches!(place, Place::Named { .. })
                && place == best.layout.column.place
                && other.sample.line_count >= best.sample.line_count;
            let is_likely = || !is_remark && other.plausibility(self.scorer) >= CONVINCING;
            if !is_count && !is_copy && !is_address && (has_same_name || is_likely()) {
                warn(
                    other,
                    out,
                    format_args!(
                        "this looks like code too, but was not read; paste it alone to decode it"
                    ),
                );
            }
        }
    }
}

fn start_of<'a, 'b>(candidate: &'b Candidate<'a>) -> (&'b Line<'a>, Range<usize>) {
    let line = &candidate.sample.lines[0];
    (line, candidate.layout.runs(line).next().map_or(0..1, |run| run.span.clone()))
}

/// Warns at the start of a column.
fn warn(candidate: &Candidate<'_>, out: &mut Output, message: fmt::Arguments<'_>) {
    let (line, span) = start_of(candidate);
    let message = format_args!("{}: {message}", Quoted(line.text.original(span.clone())));
    out.notices.general.push(notice(Severity::Warning, &line.text, span, 0, message));
}
