//! Writes other bytes into a text, in the notation of those that they replace.

use crate::lines::clean::CleanLines;
use crate::{Input, MarkRole};
use std::fmt::Write;
use std::ops::Range;

impl Input {
    /// `text`, from which this was read [with marks](crate::Options::mark_text), with `new` in place
    /// of the digits of some bytes of the region with this index. `None` unless they are hex.
    ///
    /// Addresses and all else stay as they are, so read the result to see whether it means what it should.
    pub fn rewrite(
        &self,
        text: &str,
        region: usize,
        offsets: Range<usize>,
        new: &[u8],
    ) -> Option<String> {
        let region = self.regions.get(region)?;
        let order = self.reading.byte_order();
        let size = order.size();
        let line = region.line_of(offsets.start)?;
        let on_line = (0..offsets.start).rev().take_while(|&at| region.line_of(at) == Some(line));
        let before = on_line.count();
        let line_start = CleanLines::of(text).start_of(line)?;

        // A unit is the digits that are reversed together. The change is widened to whole ones.
        let (first, end) = (before / size, (before + offsets.len()).div_ceil(size));
        let origin = offsets.start - before;
        let head = region.bytes.get(origin + first * size..offsets.start)?;
        let tail = region.bytes.get(offsets.end..origin + end * size)?;
        let mut bytes = [head, new, tail].concat();
        order.apply(&mut bytes);
        let units: Vec<_> = self.units(text, line_start, 2 * size).take(end + 1).collect();
        let old = units.get(first..end).filter(|_| bytes.len() % size == 0)?;

        let is_upper =
            units.iter().any(|unit| text[unit.clone()].contains(|c: char| c.is_ascii_uppercase()));
        let mut out = text[..old.first()?.start].to_owned();
        let mut done = out.len();
        let mut chunks = bytes.chunks(size);
        let spell = |out: &mut String, chunk: &[u8]| {
            let start = out.len();
            chunk.iter().for_each(|byte| _ = write!(out, "{byte:02x}"));
            if is_upper {
                out[start..].make_ascii_uppercase();
            }
        };
        for unit in old {
            let gap = &text[done..unit.start];
            done = unit.end;
            match chunks.next() {
                Some(chunk) => {
                    out.push_str(gap);
                    spell(&mut out, chunk);
                }
                // The end of a line may hold a comment.
                None if gap.contains(['\n', '\r']) => {
                    out.push_str(&gap[..gap.len() - prefix(gap).len()]);
                    done += usize::from(text[done..].starts_with(','));
                }
                None => {}
            }
        }
        let joint = joint(text, &units, end - 1);
        for chunk in chunks {
            out.push_str(&joint);
            spell(&mut out, chunk);
        }
        Some(out + &text[done..])
    }

    /// The digits of the code from `start` on, in runs of at most `width`.
    fn units(&self, text: &str, start: usize, width: usize) -> impl Iterator<Item = Range<usize>> {
        let marks = self.marks.iter();
        let marks =
            marks.filter(move |mark| mark.role == MarkRole::Code && mark.span.start >= start);
        let mut spans = marks.map(|mark| mark.span.clone());
        let (text, mut span) = (text.as_bytes(), 0..0);
        std::iter::from_fn(move || {
            loop {
                match text.get(span.clone())? {
                    [] => span = spans.next()?,
                    [b'0', b'x' | b'X', ..] | [b'b', b'\'' | b'"', ..] => span.start += 2,
                    rest => {
                        let digits = rest.iter().take(width).take_while(|b| b.is_ascii_hexdigit());
                        let unit = span.start..span.start + digits.count();
                        span.start = unit.end.max(unit.start + 1);
                        if !unit.is_empty() {
                            return Some(unit);
                        }
                    }
                }
            }
        })
    }
}

/// The `0x` that `text` ends in.
fn prefix(text: &str) -> &'static str {
    ["0x", "0X", "\\x"].into_iter().find(|prefix| text.ends_with(prefix)).unwrap_or("")
}

/// What is to stand between the unit with the index `last` and a new one.
fn joint(text: &str, units: &[Range<usize>], last: usize) -> String {
    let gaps = units.windows(2).map(|pair| &text[pair[0].end..pair[1].start]);
    let is_plain = |gap: &&str| gap.len() <= 4 && !gap.contains(['\n', '\r', '[', ']']);
    let known = gaps.clone().take(last).rfind(is_plain).or_else(|| gaps.clone().find(is_plain));
    known.map(str::to_owned).unwrap_or_else(|| {
        let separator = if text[units[last].end..].starts_with(',') { ", " } else { " " };
        [separator, prefix(&text[..units[last].start])].concat()
    })
}
