//! Gives assembled code the addresses and PCs that stand beside its text.

use crate::text::anchors::{Addresses, Anchors};
use crate::text::annotation::{self, Annotation};
use crate::text::clean::CleanLines;
use crate::text::code::without_copies;
use crate::text::line::{Line, Numeral, Origin};
use crate::text::notices::notice;
use crate::text::scanner::Scanner;
use crate::text::statement::Statement;
use crate::text::token::{Prefix, Token};
use crate::{Input, Notice, Options, Severity};
use std::ops::Range;

const SAMPLE_ROWS: usize = 96;
/// An address is among this many numbers on either side of the text.
const MOST_NUMBERS: usize = 6;
const MOST_JUMPS: usize = 100_000;

/// An instruction that was assembled.
#[derive(Clone, Copy)]
struct Row {
    /// From the start of the program.
    offset: u64,
    size: u64,
    /// Where it is written in the user's text.
    start: usize,
}

/// Which number on a line is its address.
#[derive(Clone, Copy)]
struct Slot {
    side: Side,
    index: usize,
    radix: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    /// Counted from the start of the line.
    First,
    /// Counted back from the text.
    Before,
    After,
}

impl Slot {
    fn numeral(self, line: &Line<'_>, statement: &Statement) -> Option<Numeral> {
        let relative =
            line.first_number.clone().filter(|first| matches!(first.origin, Origin::Pc { .. }));
        if self.side == Side::First && self.index == 0 && relative.is_some() {
            return relative;
        }
        let numbers = |span: Range<usize>| line.tokens(span).filter(Token::is_number);
        let before = || numbers(line.body..statement.span.start);
        let token = match self.side {
            Side::First => before().nth(self.index),
            Side::Before => before().nth(before().count().checked_sub(self.index + 1)?),
            Side::After => numbers(statement.span.end..line.text.bytes.len()).nth(self.index),
        };
        Some(Numeral::at(&token?, &line.text.bytes))
    }

    fn address(self, line: &Line<'_>, statement: &Statement) -> Option<u64> {
        line.value_of(&self.numeral(line, statement)?, self.radix)
    }
}

/// Gives `visit` each line, with its instruction if it has one, for as long as that returns true.
fn walk<'a>(
    lines: CleanLines<'a>,
    input: &Input,
    mut visit: impl FnMut(&Line<'a>, Option<(Statement, Row)>) -> bool,
) {
    let regions = input.regions.iter();
    let starts = regions.flat_map(|region| {
        let offsets = (region.address..region.end()).step_by(4);
        offsets.filter_map(|offset| Some((offset, input.statement_at(offset)?.start, region.end())))
    });
    let mut starts = starts.peekable();
    let mut rows = std::iter::from_fn(|| {
        let (offset, start, region_end) = starts.next()?;
        let end = starts.peek().map_or(region_end, |next| next.0.min(region_end));
        Some(Row { offset, size: end - offset, start })
    })
    .peekable();
    let mut scanner = Scanner::new(lines);
    while let Some(line) = scanner.next_line() {
        let row = line.statement().and_then(|statement| {
            let start = line.text.span(statement.span.clone()).start;
            while rows.next_if(|row| row.start < start).is_some() {}
            Some((statement, rows.next_if(|row| row.start == start)?))
        });
        if !visit(line, row) {
            return;
        }
    }
}

/// The number that grows by the size of each instruction, or else one that looks like an address.
fn find_slot(sample: &[(Line<'_>, Statement, Row)]) -> Option<Slot> {
    let (first_line, first, _) = sample.first()?;
    let sides = [Side::First, Side::Before, Side::After].into_iter();
    let places = sides.flat_map(|side| (0..MOST_NUMBERS).map(move |index| (side, index)));
    let slots = places.flat_map(|(side, index)| [16, 10].map(|radix| Slot { side, index, radix }));
    let steps = |slot: Slot| {
        let addresses: Vec<_> =
            sample.iter().map(|(line, statement, _)| slot.address(line, statement)).collect();
        let next = |index: usize| Some(addresses[index]?.wrapping_add(sample[index].2.size));
        (1..sample.len())
            .filter(|&index| addresses[index].is_some() && addresses[index] == next(index - 1))
            .count()
    };
    // Of an address and an offset, the address is the larger.
    let counted = slots.rev().map(|slot| {
        (steps(slot), slot.address(first_line, first).filter(|_| slot.radix == 16), slot)
    });
    let (steps, _, best) = counted.max_by_key(|&(steps, address, _)| (steps, address))?;
    if steps > 0 && 2 * steps >= sample.len() - 1 {
        return Some(best);
    }
    [Side::First, Side::After].map(|side| Slot { side, index: 0, radix: 16 }).into_iter().find(
        |slot| {
            sample.iter().all(|(line, statement, _)| {
                let Some(numeral) = slot.numeral(line, statement) else { return false };
                let number = line.tokens(numeral.span.clone()).next();
                let is_long =
                    number.is_some_and(|number| number.prefix == Prefix::Hex || number.width >= 4);
                let after = line.text.bytes[numeral.span.end..].trim_ascii_start();
                let is_set_off =
                    after.starts_with(b":") || after.starts_with(b"<") && slot.side == Side::First;
                is_long && is_set_off && slot.address(line, statement).is_some_and(|at| at % 4 == 0)
            })
        },
    )
}

/// Gives how many instructions follow from the address before them.
pub(super) fn apply(lines: CleanLines<'_>, input: &mut Input, options: &Options) -> usize {
    let mut sample = Vec::new();
    walk(lines.clone(), input, |line, row| {
        sample.extend(row.map(|(statement, row)| (line.clone(), statement, row)));
        sample.len() < SAMPLE_ROWS
    });
    let mut placer = Placer { slot: find_slot(&sample), ..Placer::default() };
    walk(lines, input, |line, row| {
        placer.take(line, row);
        true
    });
    let Placer { anchors, mut jumps, steps, doubt, .. } = placer;
    // What comes before the first address is just before it in memory too.
    if let Some((offset, address)) = jumps.first_mut() {
        (*offset, *address) = (0, address.wrapping_sub(*offset));
        input.relocate(&jumps);
        input.regions = without_copies(std::mem::take(&mut input.regions));
    }
    doubt.into_iter().for_each(|doubt| input.add_notice(doubt));
    anchors.apply(input, options);
    steps
}

#[derive(Default)]
struct Placer {
    slot: Option<Slot>,
    anchors: Anchors,
    /// Each offset from which the addresses run on, with its address.
    jumps: Vec<(u64, u64)>,
    /// The last instruction, with its address and the ordinal of its line.
    last: Option<(Row, u64, usize)>,
    steps: usize,
    doubt: Option<Notice>,
}

impl Placer {
    fn take(&mut self, line: &Line<'_>, row: Option<(Statement, Row)>) {
        let Some((statement, row)) = row else {
            self.anchors.read_pcs(line, None);
            self.anchors.read_base(line, line.text.bytes.len());
            if let Some((_, address, _)) =
                self.last.filter(|_| annotation::of(line, false) == Some(Annotation::Caret))
            {
                self.anchors.point_at(address, address);
            }
            return;
        };
        let numeral = self.slot.and_then(|slot| slot.numeral(line, &statement));
        let expected = self
            .jumps
            .last()
            .map_or(row.offset, |&(offset, address)| address.wrapping_add(row.offset - offset));
        let stated = self
            .slot
            .and_then(|slot| slot.address(line, &statement))
            .filter(|_| self.jumps.len() < MOST_JUMPS);
        if let (Some(address), Some(numeral)) = (stated, &numeral) {
            self.anchors.addresses = Addresses::from(numeral.origin);
            if self.jumps.is_empty() || address != expected {
                self.check_jump(line, numeral, address, expected);
                self.jumps.push((row.offset, address));
            } else {
                self.steps += 1;
            }
        }
        let address = stated.unwrap_or(expected);
        self.anchors.add_code_line(line, address, address);
        self.last = Some((row, address, line.ordinal));
    }

    /// A short jump, or one between neighbouring lines, means that the text does not give all the bytes.
    fn check_jump(&mut self, line: &Line<'_>, numeral: &Numeral, address: u64, expected: u64) {
        const LONGEST_INSTRUCTION: u64 = 20;
        let Some((_, last, ordinal)) = self.last.filter(|_| self.doubt.is_none()) else { return };
        let (step, size) = (address.wrapping_sub(last), expected.wrapping_sub(last));
        if (1..=2 * LONGEST_INSTRUCTION).contains(&step)
            || ordinal + 1 == line.ordinal && step < 1 << 63
        {
            let message = format_args!(
                "this address is {step} bytes on from the last, but the text between them gives {size}; \
                 code is missing there, or it is for another target"
            );
            self.doubt =
                Some(notice(Severity::Warning, &line.text, numeral.span.clone(), address, message));
        }
    }
}
