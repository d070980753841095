//! The input box's text for edited code.

use super::splice::Splice;
use crate::model::source::{Adjustments, Source};
use crate::model::{code::MachineCode, hex, listing::Row};
use gfxlens_decoder::{FieldRole, Target};
use gfxlens_input::ByteOrder;

/// The user's text with only the instruction's digits changed, if that reads as exactly `edited`.
pub fn rewritten(
    source: &Source,
    target: Target,
    splice: &Splice,
    row: &Row,
    edited: &MachineCode,
) -> Option<Source> {
    let Source { text, read, .. } = source;
    // A link's code may be divided in another way than its text.
    let place =
        read.regions().first().map(|_| Splice::new(read, row.offset, splice.old.len(), &[]));
    let Splice { region, old, .. } = place.filter(|_| read.bytes().eq(source.code.bytes()))?;
    let line_of = |offset| read.regions()[region].line_of(offset);
    if has_assembly(text, line_of(old.start)?, line_of(old.end - 1)?, row) {
        return None;
    }
    let text = read.input.rewrite(text, region, old, splice.new)?;
    let byte_order = Some(read.input.reading().byte_order());
    let new = Source::of_text(text, Adjustments { byte_order, ..source.adjustments }, Some(target));
    let is_exact = match source.has_code_of_link() {
        true => new.read.bytes().eq(edited.bytes()),
        false => *new.read == *edited,
    };
    is_exact.then(|| new.listing(edited.clone().into()))
}

/// Whether the lines from `first` to `last`, or their neighbours, say what the instruction is.
fn has_assembly(text: &str, first: usize, last: usize, row: &Row) -> bool {
    let fields = row.instruction.explain(row.context).fields;
    let opcode = fields.iter().find(|field| field.role == FieldRole::Opcode && !field.at_fault);
    let mnemonic = opcode.map(|field| field.meaning.as_str());
    let mut lines = (1..).zip(text.lines()).take(last + 1).skip(first.saturating_sub(2));
    lines.any(|(number, line)| {
        let mut words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        // Other tools have other names for some instructions, which still start alike.
        let is_own = (first..=last).contains(&number);
        let stem = mnemonic
            .and_then(|name| if is_own { name.split_inclusive('_').next() } else { mnemonic });
        stem.is_some_and(|stem| words.any(|word| word.starts_with(stem)))
    })
}

/// `code` as a plain listing of dwords, with its addresses, labels and PCs.
pub fn respelled(code: MachineCode, target: Target) -> Source {
    let is_whole = code.regions().iter().all(|region| region.bytes().len() % 4 == 0);
    let is_bare = code.pcs.is_empty()
        && matches!(code.regions(), [only] if only.address() == 0 && only.labels().is_empty());
    let mut lines = Vec::new();
    for region in code.regions() {
        let mut offset = 0;
        for (at, instruction) in region.instructions(target) {
            let (address, bytes) = (at.address(), instruction.bytes());
            for label in region.labels_at(offset) {
                let name = label.name.replace(char::is_control, "?");
                lines.push(format!("{address:012x} <{name}>:"));
            }
            let digits = if is_whole { hex::dwords(bytes) } else { hex::byte_list(bytes, "", " ") };
            let arrow = if code.pcs.contains(&address) { "=>" } else { "  " };
            lines.push(if is_bare { digits } else { format!("{arrow} {address:012x}: {digits}") });
            offset += bytes.len();
        }
    }
    let byte_order = Some(if is_whole { ByteOrder::Dwords } else { ByteOrder::Memory });
    let adjustments = Adjustments { byte_order, ..Adjustments::default() };
    // No text gives a descriptor or a region's attributes, so the code stands by itself, as a link's does.
    Source::of_text(lines.join("\n"), adjustments, Some(target)).listing(code.into())
}
