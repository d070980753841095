//! The input box's assembly with one statement rewritten. The rest is assembled afresh around it.

use super::typed::{last_operand_start, with_last_operand};
use super::{Replacement, splice::Splice};
use crate::model::{hex, listing::Row, source::Source};
use gfxlens_decoder::{Encoding, Target};
use gfxlens_input::MarkRole;
use std::{iter::repeat, ops::Range};

/// The assembly in which `new` stands for the bytes that `splice` takes out.
pub fn reassembled(
    source: &Source,
    target: Target,
    splice: &Splice,
    row: &Row,
    new: Replacement,
) -> Option<Source> {
    source.lists_its_assembly().then_some(())?;
    let (region, old) = (&source.code.regions()[splice.region], &splice.old);
    let line = |offset: usize| region.line_of(offset);

    // Data can hold several instructions on a line, and an instruction on several lines.
    let mut lines: Vec<usize> = old.clone().map(line).collect::<Option<_>>()?;
    lines.dedup();
    let size = region.bytes().len();
    let before = (0..old.start).rev().take_while(|&at| line(at) == line(old.start)).count();
    let after = (old.end..size).take_while(|&at| line(at) == line(old.end - 1)).count();
    let (head, tail) = (&region.bytes()[old.start - before..old.start], &region.bytes()[old.end..]);
    let bytes = [head, splice.new, &tail[..after]].concat();
    let spans: Vec<_> = lines.iter().map(|&line| code_on(source, line)).collect::<Option<_>>()?;

    let written = &source.text[spans.first()?.clone()];
    let typed = if let Replacement::Typed(text, _) = new { Some(text) } else { None };
    let texts = match before + after {
        0 => wordings(region.target(target), splice.new, row, written, typed),
        _ => Vec::new(),
    };
    let reassembled = as_assembled(region.target(target), splice.new, source, row);
    texts.into_iter().chain([data(&bytes)]).find_map(|wording| {
        let mut text = source.text.clone();
        for (index, span) in spans.iter().enumerate().rev() {
            text.replace_range(span.clone(), if index == 0 { &wording } else { "" });
        }
        let new = Source::of_text(text, source.adjustments.for_assembly(), Some(target));
        let place = spans[0].start..spans[0].start + wording.len();
        let found: Vec<u8> = new.code.bytes().skip(row.offset - before).take(bytes.len()).collect();
        // Typed text may use a constant that only the whole text defines.
        let mut notices = new.code.input.notices().iter();
        let stands = found == bytes
            || reassembled.as_deref() == Some(&found)
            || typed == Some(&wording) && !notices.any(|n| place.contains(&n.span().start));
        (stands && code_on(&new, lines[0]) == Some(place)).then_some(new)
    })
}

/// What the assembler makes of `new`, if that differs only where it did for the statement that was
/// there, which may have the filler of the older assembler that made a link.
fn as_assembled(target: Target, new: &[u8], source: &Source, row: &Row) -> Option<Encoding> {
    source.statement_at(row.context.address())?;
    let (old, assembled) = (&row.instruction, target.decode(new).encoding()?);
    let old_assembled = old.encoding()?;
    let old_bytes = old.bytes().iter().zip(old_assembled.iter()).map(|(a, b)| a ^ b);
    let mut bytes = new.iter().zip(assembled.iter()).zip(old_bytes.chain(repeat(0)));
    bytes
        .all(|((new, assembled), differed)| (new ^ assembled) & !differed == 0)
        .then_some(assembled)
}

/// The instruction or the directive that made code on the line with this number.
fn code_on(source: &Source, line: usize) -> Option<Range<usize>> {
    let mut lengths = source.text.split_inclusive('\n').map(str::len);
    let start: usize = lengths.by_ref().take(line - 1).sum();
    let line = start..start + lengths.next()?;
    let mut marks = source.read.input.marks().iter().filter(|mark| mark.role == MarkRole::Code);
    marks.find(|mark| line.contains(&mark.span.start)).map(|mark| mark.span.clone())
}

/// Whether the branch at `address` is written with a label, so that it follows a change of length.
pub fn names_its_destination(source: &Source, address: u64) -> bool {
    source.statement_at(address).is_some_and(|text| {
        let operand = text[last_operand_start(text)..].trim_start_matches('-');
        !operand.starts_with("0x") && !operand.bytes().all(|c| c.is_ascii_digit())
    })
}

/// Ways to write the new instruction, best first.
fn wordings(
    target: Target,
    bytes: &[u8],
    row: &Row,
    written: &str,
    typed: Option<&str>,
) -> Vec<String> {
    let instruction = target.decode(bytes);
    let printed = instruction.is_valid().then(|| instruction.text());
    let destination = instruction.branch_target(row.context);
    let keeps_label = destination.is_some()
        && destination == row.instruction.branch_target(row.context)
        && !written.starts_with('.');
    let labelled = (printed.as_ref().filter(|_| keeps_label))
        .map(|printed| with_last_operand(printed, &written[last_operand_start(written)..]));
    [typed.map(str::to_owned), labelled, printed].into_iter().flatten().collect()
}

fn data(bytes: &[u8]) -> String {
    match bytes.len() % 4 {
        0 => format!(".long 0x{}", hex::dwords(bytes).replace(' ', ", 0x")),
        _ => format!(".byte {}", hex::byte_list(bytes, "0x", ", ")),
    }
}
