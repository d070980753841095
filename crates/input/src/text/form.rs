//! Whether the code of a text is its numbers or its instructions.

use crate::dump::code_column::CodeColumn;
use crate::lines::line::Place;
use crate::lines::notices::notice;
use crate::lines::rows::{Frame, Rows};
use crate::model::notice::Quoted;
use crate::target::{mnemonic_of, representative_targets};
use crate::{Form, Input, Notice, Severity};
use gfxlens_decoder::Context;

/// The form that the text is in, where `numbers` is the best of its columns.
pub(super) fn form_of(rows: &Rows, numbers: Option<&CodeColumn<'_>>) -> Form {
    let (frame, count) = rows.main();
    let is_bytes = match numbers {
        _ if count == 0 && !rows.is_program => true,
        None => false,
        Some(numbers) if numbers.is_data_of_program() => false,
        Some(numbers) if numbers.is_beside_text() => is_listing(numbers, rows, count),
        Some(_) if rows.is_program => false,
        // Words that only start as mnemonics do are no evidence.
        Some(numbers) if rows.mnemonics.is_empty() => count <= 4 * numbers.line_count(),
        Some(numbers) => {
            let is_larger = numbers.size() >= 4 * count && (frame == Frame::None || count < 3);
            let is_code = numbers.is_convincing() && !numbers.column().is_muted;
            is_code && is_larger
                || 2 * numbers.size() >= 4 * count && has_instructions(numbers, rows)
        }
    };
    if is_bytes { Form::Bytes } else { Form::Assembly }
}

/// Whether the numbers beside `count` instructions are their bytes, and not remarks on some of them.
fn is_listing(numbers: &CodeColumn<'_>, rows: &Rows, count: usize) -> bool {
    // A test has source lines that are meant to fail, and so have no bytes.
    let (lines, count) = (numbers.line_count(), count.saturating_sub(rows.aside));
    let is_named = matches!(numbers.column().place, Place::Named { means_code: true, .. });
    let covers = match numbers.column().is_muted {
        true => 4 * lines >= count,
        false => 2 * lines + usize::from(is_named) > count,
    };
    covers
        && (numbers.is_confirmed()
            || is_named
            || rows.mnemonics.is_empty()
            || numbers.is_dump() && numbers.is_convincing())
}

/// Whether the numbers decode to most of the instructions that stand on other lines.
fn has_instructions(numbers: &CodeColumn<'_>, rows: &Rows) -> bool {
    representative_targets().iter().any(|target| {
        let decoded = target.instructions(numbers.sample(), Context::default());
        let texts: Vec<String> = decoded.map(|(_, instruction)| instruction.text()).collect();
        let is_there = |written: &&Vec<u8>| {
            texts
                .iter()
                .any(|text| mnemonic_of(text.as_bytes()).eq_ignore_ascii_case(mnemonic_of(written)))
        };
        2 * rows.mnemonics.iter().filter(is_there).count() >= rows.mnemonics.len()
    })
}

/// A warning on numbers that stand apart from the assembly of `input`, and may be other code.
pub(super) fn unread_numbers(numbers: &CodeColumn<'_>, input: &Input) -> Option<Notice> {
    let column = numbers.column();
    let is_announced = matches!(column.place, Place::Named { means_code: true, .. });
    let start = &numbers.sample()[..numbers.sample().len().min(8)];
    let is_copy =
        input.regions.iter().any(|region| memchr::memmem::find(&region.bytes, start).is_some());
    let is_remark =
        column.is_muted || column.place == Place::Beside || numbers.is_data_of_program();
    if is_remark || is_copy || !(numbers.is_convincing() || is_announced) {
        return None;
    }
    let (line, span) = numbers.start();
    let quoted = Quoted(line.text.original(span.clone()));
    let message = format_args!(
        "{quoted}: this looks like code too, but the instructions were read; paste it alone to decode it"
    );
    Some(notice(Severity::Warning, &line.text, span, 0, message))
}

/// A warning on instructions that stand apart from `numbers`, and are not what those decode to.
pub(super) fn unread_instructions(rows: &Rows, numbers: &CodeColumn<'_>) -> Option<Notice> {
    let is_other_code =
        rows.main().1 > 1 && !numbers.is_beside_text() && !has_instructions(numbers, rows);
    rows.first.clone().filter(|_| is_other_code)
}
