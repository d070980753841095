//! Tells assembly from a listing, which has its bytes beside it.

use super::outline::{Statement, walk};
use crate::Region;
use crate::text::{CleanLines, is_mnemonic};

/// How much of a long text is looked at.
const SAMPLE: usize = 2000;
/// In assembly, a number in a comment may pass for code, but not on one instruction in this many.
const INSTRUCTIONS_PER_STRAY: usize = 4;

/// Whether lines start with mnemonics, and the code that was `found` in the text is only the
/// operands of its directives.
pub(crate) fn is_assembly(lines: CleanLines<'_>, found: &[Region]) -> bool {
    let mut with_code: Vec<usize> = Vec::new();
    let dwords = found.iter().flat_map(|region| {
        (0..region.bytes().len()).step_by(4).filter_map(|offset| region.line_of(offset))
    });
    with_code.extend(dwords.take(SAMPLE));
    with_code.dedup();

    let (mut instructions, mut strays) = (0, with_code.len());
    walk(lines, &mut |line, statement| {
        match statement {
            Statement::Instruction(text) => {
                instructions += usize::from(is_mnemonic(text.split_name().0.text.as_bytes()));
            }
            Statement::Macro(_) => instructions += 1,
            Statement::Label(_) | Statement::DataLabel(_) | Statement::Unclosed(_) => {}
            _ => strays -= usize::from(with_code.binary_search(&line.number).is_ok()),
        }
        instructions < SAMPLE
    });
    instructions > strays * INSTRUCTIONS_PER_STRAY
}
