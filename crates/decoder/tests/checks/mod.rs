//! What must hold of any bytes and any line of assembly. The fuzz targets assert it too.

#![allow(dead_code, reason = "each test and fuzz target uses a part")]

use gfxlens_decoder::assemble::{Assembler, Symbol, evaluate};
use gfxlens_decoder::{Context, Explanation, Instruction, Target};
use std::cell::RefCell;
use std::rc::Rc;

/// Decodes all of `bytes`, and does to the first few instructions what the page does.
pub fn code(target: Target, bytes: &[u8], address: u64) {
    const EXPLAINED: usize = 2;
    let mut rest = bytes;
    for (index, (context, instruction)) in
        target.instructions(bytes, Context::at(address)).enumerate()
    {
        assert!(!instruction.bytes().is_empty());
        rest = rest.strip_prefix(instruction.bytes()).expect("it holds the next bytes");
        let mut text = Vec::new();
        instruction.write_text_in(context, &mut text);
        assert_eq!(!text.is_empty(), instruction.is_valid());
        assert_eq!(instruction.encoding().is_some(), instruction.is_valid());
        assert!(text.iter().all(|&byte| byte == b' ' || byte.is_ascii_graphic()));
        instruction.branch_target(context);
        if index < EXPLAINED {
            let explanation = instruction.explain(context);
            explained(&instruction, &explanation);
            instruction.register_uses(context);
            let again = assembler(target).instruction(&instruction.text(), address, &|_| None);
            // A note says where the text loses something or breaks a rule.
            if instruction.is_valid() && explanation.notes.is_empty() {
                let text = again.map(|again| again.instruction.text());
                assert_eq!(text, Ok(instruction.text()), "{target:?} {:02x?}", instruction.bytes());
            }
        }
    }
    assert!(rest.is_empty());
    target.fit(bytes);
    target.kernel_descriptor(bytes);
}

fn explained(instruction: &Instruction, explanation: &Explanation) {
    assert_eq!(instruction.problem().is_none(), instruction.is_valid());
    let runs = explanation.fields.iter().flat_map(|field| &field.bits);
    let mut bits: Vec<usize> = runs.flat_map(|&(high, low)| low.into()..=high.into()).collect();
    bits.sort_unstable();
    let size = explanation.format.map_or(0, |_| 8 * instruction.bytes().len());
    assert!(bits.into_iter().eq(0..size), "the fields do not tile the bits: {explanation:?}");
    for field in &explanation.fields {
        assert!(!field.meaning.is_empty() && !field.purpose.is_empty(), "{field:?}");
        let is_in_text =
            |&(start, end): &(usize, usize)| explanation.text.get(start..end).is_some();
        assert!(field.spans.iter().all(is_in_text), "{field:?}");
    }
}

/// Assembles `text` as one instruction and as an expression.
pub fn line(target: Target, text: &str, address: u64) {
    let symbols = |name: &str| match name {
        "a" => Some(Symbol::Address(0x100)),
        "b" => Some(Symbol::Address(1 << 63)),
        "c" => Some(Symbol::Constant(i64::MIN)),
        _ => None,
    };
    if let Err(mistake) = evaluate(text, &symbols) {
        assert!(text.get(mistake.span.clone()).is_some(), "{text:?}: {mistake:?}");
    }
    match assembler(target).instruction(text, address, &symbols) {
        Ok(assembled) => {
            let instruction = assembled.instruction;
            assert!(instruction.is_valid(), "{text:?}");
            let padded = [instruction.bytes(), &[0; 4]].concat();
            assert_eq!(target.decode(&padded).bytes(), instruction.bytes(), "{text:?}");
            let mut spans = assembled.warnings.iter().map(|(span, _)| span.clone());
            assert!(spans.all(|span| text.get(span).is_some()), "{text:?}");
        }
        Err(mistake) => {
            assert!(text.get(mistake.span.clone()).is_some(), "{text:?}: {mistake:?}");
            assert!(!mistake.message.is_empty(), "{text:?}");
        }
    }
}

/// The latest are kept, since one takes a moment to make.
fn assembler(target: Target) -> Rc<Assembler> {
    const KEPT: usize = 256;
    thread_local!(static MADE: RefCell<Vec<(Target, Rc<Assembler>)>> = RefCell::default());
    MADE.with_borrow_mut(|made| {
        let known = made.iter().rposition(|(other, _)| *other == target).map(|at| made.remove(at));
        let (_, assembler) = known.unwrap_or_else(|| (target, Rc::new(Assembler::new(target))));
        made.drain(..made.len().saturating_sub(KEPT));
        made.push((target, assembler.clone()));
        assembler
    })
}
