//! A line as runs of numbers, each in the column that its surroundings put it in.

use super::clean::CleanLine;
use super::notation::Notation;
use super::stretch::Stretch;
use super::token::{Kind, Prefix, Token, Tokens};
use super::vocabulary::AddressPart;
use crate::ByteOrder;
use std::ops::Range;

/// Where on its line a run of numbers stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// With no word before it, or as the contents of an array, a string or a data directive.
    Data,
    /// After assembly text, or first in a comment.
    Beside,
    /// After a name, as in `INST=…`. `name` is a hash of it.
    Named { name: u32, means_code: bool },
    /// Somewhere in a sentence.
    Prose,
}

/// The runs of a text that stand in the same place. One column holds the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Column {
    pub place: Place,
    /// On a line that is all comment, or under a heading that announces something other than code.
    pub is_muted: bool,
}

/// A number that may be an address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Numeral {
    pub span: Range<usize>,
    /// The second term of `base + offset`.
    pub plus: u64,
    /// Whether a colon or a name sets it apart from the values.
    pub is_marked: bool,
    /// Whether it is a bare number in JSON, which has no other radix.
    pub is_decimal: bool,
    pub origin: Origin,
}

/// What an address counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Zero,
    /// `+0x10`
    Base,
    /// `PC-8`. The PC itself has no digits.
    Pc {
        is_negative: bool,
    },
}

impl Numeral {
    /// The number that `token` of `line` is, with nothing to set it apart.
    pub fn at(token: &Token<'_>, line: &[u8]) -> Numeral {
        let before = &line[..token.start];
        let is_decimal = before.trim_ascii_end().ends_with(b"\":") && token.value(10).is_some();
        let is_offset = before.ends_with(b"+") && (before.len() > 1 || token.prefix == Prefix::Hex);
        let origin = if is_offset { Origin::Base } else { Origin::Zero };
        Numeral { span: token.span(), plus: 0, is_marked: false, is_decimal, origin }
    }
}

/// Numbers that follow each other, with any damaged ones among them.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub column: Column,
    pub span: Range<usize>,
    pub count: usize,
    /// The width of all its values together.
    pub width: usize,
    /// The size of each value, where a directive says it.
    pub declared_size: Option<u8>,
    /// The last number before it on the line.
    pub before: Option<Numeral>,
    /// Whether words follow it that are neither assembly nor a comment.
    pub has_tail: bool,
    /// The longest part of it whose numbers are spelled alike.
    pub stretch: Stretch,
}

/// A dump's column of characters, which matches the values before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gutter {
    /// The only order in which it matches, if there is one.
    pub order: Option<ByteOrder>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Line<'a> {
    pub text: CleanLine<'a>,
    /// How many lines up to this one are not blank.
    pub ordinal: usize,
    /// Where it starts after any quote marks and indentation.
    pub body: usize,
    /// Where it ends before any remark, whose words are no values however they are spelled.
    pub end: usize,
    pub runs: Vec<Run>,
    /// Whether it has more runs than are kept.
    pub overflows: bool,
    pub first_number: Option<Numeral>,
    /// The numbers that a word calls addresses.
    pub addresses: Vec<(AddressPart, Numeral)>,
    pub gutter: Option<Gutter>,
    /// Where the mnemonic is, if it has assembly text.
    pub mnemonic: Option<Range<usize>>,
    /// Whether a macro around its numbers says that it swaps their bytes.
    pub is_swapped: bool,
    /// Whether it is a directive whose values only an assembler can work out.
    pub has_expression: bool,
    /// Whether all of it is a comment.
    pub is_comment: bool,
    /// Where a `/*` is that it leaves open.
    pub opens_comment: Option<usize>,
    pub ends_in_comment: bool,
    /// Whether it is under a heading that announces something other than code.
    pub is_aside: bool,
    /// How many `>` and `*` start it. They quote it, unless it has more than its neighbours.
    pub pointers: usize,
    /// Whether an arrow points at it.
    pub has_arrow: bool,
    /// Whether nothing with a letter or a digit follows it.
    pub is_last: bool,
}

impl Line<'_> {
    pub fn has_assembly(&self) -> bool {
        self.mnemonic.is_some()
    }

    pub fn tokens(&self, span: Range<usize>) -> Tokens<'_> {
        Tokens::new(&self.text.bytes, span)
    }

    /// It without quote marks and white space at either end.
    pub fn trimmed(&self) -> &[u8] {
        self.text.bytes[self.body..].trim_ascii_end()
    }

    /// What it would be if it were not commented out.
    pub fn uncommented(&self) -> &[u8] {
        let text = self.trimmed();
        let is_opener = |byte: &&u8| self.is_comment && b"#/; \t".contains(byte);
        &text[text.iter().take_while(is_opener).count()..]
    }

    pub fn trimmed_span(&self) -> Range<usize> {
        self.body..self.body + self.trimmed().len()
    }

    pub fn runs_in(&self, column: Column) -> impl Iterator<Item = &Run> + Clone {
        self.runs.iter().filter(move |run| run.column == column)
    }

    /// The values of those of `runs` that are in `column`.
    pub fn values_in<'a>(&'a self, runs: &'a [Run], column: Column) -> ColumnValues<'a> {
        let (line, runs) = (&self.text.bytes[..], runs.iter());
        ColumnValues { line, column, runs, run: None, at: 0, span: 0..line.len() }
    }

    pub fn value_of(&self, numeral: &Numeral, radix: u8) -> Option<u64> {
        let Some(number) = self.tokens(numeral.span.clone()).next() else { return Some(0) };
        let value = number.value(if numeral.is_decimal { 10 } else { radix })?;
        let is_negative = numeral.origin == Origin::Pc { is_negative: true };
        Some(if is_negative { value.wrapping_neg() } else { value.wrapping_add(numeral.plus) })
    }
}

/// Iterates over numbers, damaged numbers and strings, and any `<repeats 4 times>`.
#[derive(Clone, Debug)]
pub(crate) struct ColumnValues<'a> {
    line: &'a [u8],
    column: Column,
    runs: std::slice::Iter<'a, Run>,
    run: Option<&'a Run>,
    at: usize,
    span: Range<usize>,
}

impl<'a> ColumnValues<'a> {
    /// Only those that start in `span`.
    pub fn within(self, span: Range<usize>) -> Self {
        ColumnValues { span, ..self }
    }

    /// Passes the rest of the stretch that the last value, `first`, starts, if `notation` reads that
    /// as pairs of digits. What holds for `first` then holds for all its numbers.
    #[inline]
    pub fn take_stretch(&mut self, first: &Token<'_>, notation: Notation) -> Option<&'a Stretch> {
        let Run { stretch, span, .. } = self.run?;
        let is_whole = stretch.count > 0
            && stretch.span.start == first.start
            && stretch.span.end <= span.end.min(self.span.end);
        (is_whole && notation.reads_as_pairs(first)).then(|| {
            self.at = stretch.span.end;
            stretch
        })
    }

    /// Whether the last value was the last of its run.
    pub fn has_ended_run(&self) -> bool {
        self.run.is_some_and(|run| self.at == run.span.end)
    }

    /// The next token of the run, if it is a value.
    #[inline(never)]
    fn tokenize(&mut self, run: &Run) -> Option<Token<'a>> {
        let token = Tokens::new(self.line, self.at..run.span.end).next();
        self.at = token.map_or(run.span.end, |token| token.end());
        token.filter(|token| match token.kind {
            Kind::Number | Kind::Word | Kind::Escaped | Kind::Stamp => true,
            Kind::Angle => token.body.starts_with(b"repeats "),
            _ => false,
        })
    }
}

impl<'a> Iterator for ColumnValues<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let Some(run) = self.run.filter(|run| self.at < run.span.end) else {
                let run = self.runs.find(|run| run.column == self.column)?;
                (self.run, self.at) = (Some(run), run.span.start);
                continue;
            };
            let number = run.stretch.number_at(self.line, self.at);
            let Some(value) = number.or_else(|| self.tokenize(run)) else { continue };
            self.at = value.end();
            if self.span.contains(&value.start) {
                return Some(value);
            }
        }
    }
}
