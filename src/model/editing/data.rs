//! Code that a program gives as data, as in `.long 0xbf800000, NOP`.

use super::operands::items;
use super::wording::Change;
use crate::model::{hex, source::Source};
use gfxlens_input::Region;
use std::ops::Range;

/// The size of each value, by directive.
const DIRECTIVES: [(usize, &[&str]); 4] = [
    (1, &[".byte", ".1byte"]),
    (2, &[".short", ".hword", ".2byte", ".value"]),
    (4, &[".long", ".int", ".word", ".4byte"]),
    (8, &[".quad", ".8byte"]),
];

/// The lines that give some bytes. A line can hold several instructions, and an instruction take
/// several lines.
pub struct Data<'a> {
    text: &'a str,
    region: &'a Region,
    lines: Vec<Line>,
    /// The offsets in the region of the bytes that were asked for.
    own: Range<usize>,
}

struct Line {
    number: usize,
    /// The directive with its values.
    span: Range<usize>,
    values: Vec<Range<usize>>,
    value_size: usize,
    /// The offsets in the region of its bytes.
    offsets: Range<usize>,
}

impl<'a> Data<'a> {
    /// `None` unless each of these bytes of the region is written once, as a part of a value.
    pub fn at(source: &'a Source, region: &'a Region, own: Range<usize>) -> Option<Data<'a>> {
        let mut lines: Vec<Line> = Vec::new();
        while let offset = lines.last().map_or(own.start, |line| line.offsets.end)
            && offset < own.end
        {
            lines.push(Line::at(source, region, offset)?);
        }
        Some(Data { text: &source.text, region, lines, own })
    }

    /// Whether a line gives other bytes too, as one in a macro that is used twice does.
    pub fn is_shared_with(&self, regions: &[Region]) -> bool {
        self.lines.iter().any(|line| {
            let count = |region: &Region| {
                let offsets = (0..region.bytes().len()).step_by(line.value_size);
                offsets.filter(|&at| region.line_of(at) == Some(line.number)).count()
            };
            regions.iter().map(count).sum::<usize>() > line.values.len()
        })
    }

    /// The directives, if they hold these bytes and no others, so that an instruction can replace them.
    pub fn whole_directives(&self) -> Option<Vec<Range<usize>>> {
        let offsets = self.lines.first()?.offsets.start..self.lines.last()?.offsets.end;
        (offsets == self.own).then(|| self.lines.iter().map(|line| line.span.clone()).collect())
    }

    /// Whether any value is more than a number.
    pub fn has_expressions(&self) -> bool {
        let is_number = |value: &str| {
            value.starts_with(|c: char| c.is_ascii_digit())
                && value.chars().all(char::is_alphanumeric)
        };
        let mut values = self.lines.iter().flat_map(|line| &line.values);
        !values.all(|span| is_number(&self.text[span.clone()]))
    }

    /// What to change in the text for `new` in place of the bytes. Values that stay are left alone.
    pub fn changes(&self, new: &[u8]) -> Option<Vec<Change>> {
        let bytes = self.region.bytes();
        let start = self.lines.first()?.offsets.start;
        let last = self.lines.last()?;
        let whole = |size: usize, from: usize, to: usize| from + (to - from).next_multiple_of(size);
        let end = whole(last.value_size, last.offsets.start, self.own.end);
        let all = [&bytes[start..self.own.start], new, &bytes[self.own.end..end]].concat();
        let mut rest = &all[..];
        let mut changes = Vec::new();
        for line in &self.lines {
            let old = bytes[line.offsets.start..line.offsets.end.min(end)].chunks(line.value_size);
            let (replaced, later) = line.values.split_at(old.len());
            let mut values = Vec::new();
            for (span, old) in replaced.iter().zip(old) {
                let Some(new) = rest.split_off(..line.value_size) else { break };
                values.push(if new == old { self.text[span.clone()].into() } else { number(new) });
            }
            while line.number == last.number
                && let Some(new) = rest.split_off(..line.value_size)
            {
                values.push(number(new));
            }
            values.extend(later.iter().map(|span| self.text[span.clone()].to_owned()));
            changes.extend(line.changes(values));
        }
        rest.is_empty().then_some(changes)
    }
}

impl Line {
    fn at(source: &Source, region: &Region, offset: usize) -> Option<Line> {
        let number = region.line_of(offset)?;
        let is_on_it = |&at: &usize| region.line_of(at) == Some(number);
        let span = code_on(source, number)?;
        let items = items(&source.text[span.clone()]);
        let (directive, values) = items.split_first()?;
        let name = directive.text.to_ascii_lowercase();
        let &(value_size, _) = DIRECTIVES.iter().find(|(_, names)| names.contains(&&*name))?;
        let start = offset - (0..offset).rev().take_while(is_on_it).count();
        let offsets = start..offset + (offset..).take_while(is_on_it).count();
        let values =
            values.iter().map(|item| span.start + item.span.start..span.start + item.span.end);
        let values: Vec<_> = values.collect();
        (values.len() * value_size == offsets.len()).then_some(Line {
            number,
            span,
            values,
            value_size,
            offsets,
        })
    }

    fn changes(&self, values: Vec<String>) -> Vec<Change> {
        match values.len() {
            0 => vec![(self.span.clone(), String::new())],
            count if count == self.values.len() => {
                self.values.iter().cloned().zip(values).collect()
            }
            _ => vec![(self.values[0].start..self.span.end, values.join(", "))],
        }
    }
}

/// The instruction or the directive that made code on the line with this number.
fn code_on(source: &Source, line: usize) -> Option<Range<usize>> {
    let mut lengths = source.text.split_inclusive('\n').map(str::len);
    let start: usize = lengths.by_ref().take(line - 1).sum();
    let line = start..start + lengths.next()?;
    source.code_spans().find(|span| line.contains(&span.start))
}

fn number(bytes: &[u8]) -> String {
    let mut text = String::from("0x");
    hex::push_bytes(&mut text, bytes.iter().rev().copied());
    text
}
