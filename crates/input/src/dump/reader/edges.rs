//! Notices where a paste was cut: in a value, in an address, or in a list.

use super::Reader;
use crate::dump::layout::Layout;
use crate::dump::values::Values;
use crate::lines::annotation;
use crate::lines::line::{Line, Numeral, Place};
use crate::lines::notation::Notation;
use crate::lines::notices::notice;
use crate::lines::token::{Kind, Prefix, Token};
use crate::model::notice::Quoted;
use crate::{Notice, Severity};
use std::ops::Range;

/// What the column's first lines say about its edges, and what the lines so far leave open.
#[derive(Default)]
pub(crate) struct Edges {
    padding: Option<Padding>,
    first_row: FirstRow,
    pub first_address: Option<u64>,
    /// The width at which its lines may have been cut.
    widest_line: usize,
    /// How many more brackets have opened than closed, and the warnings for when that stays so.
    depth: isize,
    unclosed: Option<Notice>,
    unopened: Option<Notice>,
    had_tail: bool,
    /// How many characters the last whole address had.
    address_width: usize,
}

/// The width of a column whose values all have the same.
#[derive(Clone, Copy)]
struct Padding {
    width: usize,
    /// Whether some have leading zeros. If none has, they may be this wide by chance.
    is_certain: bool,
    /// Whether there are enough of them to go by even so.
    is_likely: bool,
}

#[derive(Clone, Copy, Default)]
enum FirstRow {
    #[default]
    Whole,
    /// It has only the last digits of this address.
    At(u64),
    /// What stands in place of its address is the rest of a value.
    Cut,
}

impl Edges {
    pub fn of(layout: &Layout, lines: &[Line<'_>]) -> Edges {
        let first_row = first_row(layout, lines).unwrap_or_default();
        let widest_line = lines.iter().map(|line| line.text.bytes.len()).max().unwrap_or(0);
        let first_address =
            lines.first().and_then(|first| layout.address(first)).map(|found| found.0);
        Edges {
            padding: padding(layout, lines),
            first_row,
            first_address,
            widest_line,
            ..Edges::default()
        }
    }
}

fn padding(layout: &Layout, lines: &[Line<'_>]) -> Option<Padding> {
    const FEWEST_VALUES: usize = 3;
    const FEWEST_WITHOUT_ZEROS: usize = 8;
    layout.notation.value_size()?;
    let mut values = Vec::new();
    for line in lines.iter().filter(|line| layout.notation_of(line) == layout.notation) {
        let start = values.len();
        layout.sample(line, &mut values);
        let is_first = |value: &Token<'_>| start == 0 && value.start == line.body;
        // Those that a cut could have shortened do not count.
        let inner = values.split_off(start).into_iter().filter(|value| {
            value.is_number()
                && !is_first(value)
                && (!is_exposed(line, value) || is_full(layout, value))
        });
        values.extend(inner);
    }
    let width = values.first()?.width;
    let is_certain = values.iter().any(|value| value.width > 1 && value.body[0] == b'0');
    (values.len() >= FEWEST_VALUES && values.iter().all(|v| v.width == width)).then_some(Padding {
        width,
        is_certain,
        is_likely: is_certain || values.len() >= FEWEST_WITHOUT_ZEROS,
    })
}

fn is_full(layout: &Layout, value: &Token<'_>) -> bool {
    matches!(layout.notation, Notation::Hex(size) if value.width == 2 * usize::from(size))
}

/// Whether nothing after a value shows that it ends where it seems to.
fn is_exposed(line: &Line<'_>, value: &Token<'_>) -> bool {
    match &line.text.bytes[value.end()..] {
        [] => true,
        // An address, with the start of the symbol after it.
        [b' ', b'<', rest @ ..] => !rest.ends_with(b">"),
        _ => false,
    }
}

/// Looks at the first row of a column whose addresses count its bytes.
fn first_row(layout: &Layout, lines: &[Line<'_>]) -> Option<FirstRow> {
    let [first, second, ..] = lines else { return None };
    let ((address, own), (next, other)) = (layout.address(first)?, layout.address(second)?);
    let expected = next.wrapping_sub(layout.size_of(first) as u64);
    if !layout.is_proven() || address == expected || first.ordinal + 1 != second.ordinal {
        return None;
    }
    let (digits, radix) = (own.span.len() as u32, u64::from(layout.addressing?.radix));
    let is_at_start = own.span.start == first.body && own.span.len() < other.span.len();
    if is_at_start && radix.checked_pow(digits).is_some_and(|limit| expected % limit == address) {
        return Some(FirstRow::At(expected));
    }
    let is_like_others = own.is_marked && other.is_marked;
    let after_next = next.wrapping_add(layout.size_of(second) as u64);
    (!is_like_others && layout.address(lines.get(2)?)?.0 == after_next).then_some(FirstRow::Cut)
}

impl Reader<'_, '_> {
    /// Whether it is a first line whose start is lost, which is then reported.
    pub(super) fn has_lost_its_start(&mut self, line: &Line<'_>) -> bool {
        let is_lost =
            matches!(self.edges.first_row, FirstRow::Cut) && line.ordinal == self.first_line;
        if is_lost {
            let message = "the start of this line is cut off, with its address; it was skipped";
            self.out.warn_once(line, line.trimmed_span(), message);
        }
        is_lost
    }

    /// The address of a line, as far as it is not cut at either end.
    pub(super) fn whole_address(&mut self, line: &Line<'_>) -> Option<(u64, Numeral)> {
        let (address, numeral) = self.layout.address(line)?;
        if numeral.span.end == line.text.bytes.len()
            && numeral.span.len() < self.edges.address_width
        {
            return None;
        }
        self.edges.address_width = numeral.span.len();
        match self.edges.first_row {
            FirstRow::At(whole) if line.ordinal == self.first_line => Some((whole, numeral)),
            _ => Some((address, numeral)),
        }
    }

    /// Takes out of `values` one at either end that has lost some of its digits.
    pub(super) fn find_cut_value(&self, line: &Line<'_>, layout: &Layout, values: &mut Values) {
        let Some(Padding { width, is_certain, is_likely }) = self.edges.padding else { return };
        let Some(run) = layout.runs(line).last() else { return };
        let is_stretch_to_end = run.stretch.count > 1 && run.stretch.span.end == run.span.end;
        let is_first_line = line.ordinal == self.first_line;
        if run.declared_size.is_some() || is_stretch_to_end && !is_first_line {
            return;
        }
        let is_short = |value: &Token<'_>| {
            value.kind == Kind::Number
                && value.width < width
                && layout.notation.size_of(value).is_some()
        };
        let is_at_edge =
            line.is_last || run.count > 1 && line.text.bytes.len() == self.edges.widest_line;
        // Nobody pads a number to less than the width of the others.
        let may_be_cut = |last: &Token<'_>| {
            is_certain || is_likely && is_at_edge || matches!(last.body, [b'0', _, _, ..])
        };
        let first = layout.values(line).next().filter(|first| {
            is_first_line
                && is_likely
                && is_short(first)
                && first.start == line.body
                && first.prefix == Prefix::None
        });
        let last = || {
            layout
                .values(line)
                .last()
                .filter(|last| may_be_cut(last) && is_short(last) && is_exposed(line, last))
        };
        if let Some(cut) = first.or_else(last) {
            values.leave_out(line, cut.span());
        }
    }

    /// Warns of the digits on a line of code that gave no bytes.
    pub(super) fn report_unread_digits(&mut self, line: &Line<'_>, values: &Values) {
        let tail = values.tail.clone().filter(|tail| {
            let is_at_end = line.text.bytes[tail.end..].trim_ascii().is_empty();
            is_at_end && line.tokens(tail.clone()).all(|token| token.is_number())
        });
        // What every line ends in is a column of something else.
        let is_column = std::mem::replace(&mut self.edges.had_tail, values.tail.is_some());
        let is_stray =
            !is_column && !line.has_assembly() && self.layout.column.place != Place::Prose;
        if let Some(span) = values.cut.clone().or(tail.filter(|_| is_stray)) {
            let quoted = Quoted(line.text.original(span.clone()));
            let message = format_args!(
                "{quoted} is shorter than the values around it, as if it were cut; it was not read"
            );
            self.out.report(Severity::Warning, line, span, message);
        }
    }

    /// Follows the brackets around a list of values. `code` is where the line has any.
    pub(super) fn follow_brackets(&mut self, line: &Line<'_>, code: Option<Range<usize>>) {
        let bytes = &line.text.bytes[..];
        let has_other_brackets =
            self.is_listing || self.layout.addressing.is_some() || line.gutter.is_some();
        if has_other_brackets
            || line.is_comment
            || self.copies.is_diff()
            || annotation::is_diff_header(line)
        {
            return;
        }
        let has_brackets = |pair: [u8; 2]| memchr::memchr2(pair[0], pair[1], bytes).is_some();
        let tokens = (has_brackets(*b"[]") || has_brackets(*b"{}"))
            .then(|| line.tokens(line.trimmed_span()));
        for token in
            tokens.into_iter().flatten().take_while(|token| token.kind != Kind::LineComment)
        {
            match token.kind {
                Kind::Mark(b'[' | b'{') => self.edges.depth += 1,
                Kind::Mark(b']' | b'}') => {
                    self.edges.depth -= 1;
                    // On a line of its own, it only ends an excerpt.
                    if self.edges.depth < 0 && code.is_some() && self.edges.unopened.is_none() {
                        let message = format_args!(
                            "this ends a list whose start is missing, so its first value may be cut"
                        );
                        self.edges.unopened =
                            Some(notice(Severity::Warning, &line.text, token.span(), 0, message));
                    }
                }
                _ => {}
            }
        }
        let Some(code) = code.filter(|_| self.edges.depth > 0) else { return };
        let ends_bare = code.end == bytes.len() && bytes[code.clone()].contains(&b',');
        if ends_bare && bytes.len() == self.edges.widest_line {
            let message = format_args!("no comma ends this line of the list, as if it were cut");
            self.warn_if_code_follows(line, message);
        }
        if line.is_last || self.edges.unclosed.is_none() {
            let message = format_args!("this list is never closed, so its end may be cut off");
            self.edges.unclosed =
                Some(notice(Severity::Warning, &line.text, code, self.out.code.end(), message));
        }
    }

    /// Says that bytes are missing, or too many, between two lines that follow each other.
    pub(super) fn report_jump(&mut self, line: &Line<'_>, address: u64) {
        /// Named addresses may be those of separate waves or of a trace, which are further apart.
        const LONGEST_NAMED_GAP: u64 = 16;
        let Some(last) = self.progress.line.filter(|_| self.follows_code(line)) else { return };
        let (step, gap) =
            (address.wrapping_sub(last.address), address.wrapping_sub(self.out.code.end()));
        let is_named = self.layout.addressing.is_none_or(|found| found.slot == super::Slot::Named);
        let is_waves = is_named && !self.is_listing && gap > LONGEST_NAMED_GAP;
        if is_waves || !self.out.is_first_time("jump") {
            return;
        }
        let message = match last.size {
            _ if step as i64 <= 0 => "this address does not follow from the line above".into(),
            size => {
                format!("this address is {step} bytes on from the line above, which gave {size}")
            }
        };
        let message = format_args!("{message}; code may be missing there, and at any later jump");
        self.out.report(Severity::Warning, line, line.trimmed_span(), message);
    }

    pub(super) fn finish_edges(&mut self) {
        let Edges { depth, unclosed, unopened, .. } = std::mem::take(&mut self.edges);
        self.out
            .notices
            .general
            .extend(unclosed.filter(|_| depth > 0).or(unopened.filter(|_| depth < 0)));
    }
}
