//! Tries each form that a mnemonic may mean, and takes the first that the text fits.

use alloc::format;
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use core::mem::take;

use super::encode::encode;
use super::mnemonics::{Candidate, Candidates, Variant};
use super::{Assembled, Assembler};
use crate::decode::Operation;
use crate::explain::objection;
use crate::isa::Bits;
use crate::isa::Code;
use crate::isa::Quirks;
use crate::operand::OperandSlot;
use crate::sink::Encoder;
use crate::syntax::lexer::Token;
use crate::syntax::{Mistake, Nearness, Symbols};

/// An instruction, or half of a dual one.
struct Half<'a> {
    mnemonic: &'a Token<'a>,
    operands: &'a [Token<'a>],
    candidates: Candidates<'a>,
}

pub(super) fn assemble(
    assembler: &Assembler,
    tokens: &[Token<'_>],
    address: u64,
    symbols: Symbols<'_>,
) -> Result<Assembled, Mistake> {
    let mut halves: ArrayVec<Half<'_>, 2> = ArrayVec::new();
    for half in tokens.splitn(2, |token| token.text == "::") {
        let whole = 0..tokens.last().map_or(0, |last| last.span().end);
        let (mnemonic, operands) =
            half.split_first().ok_or_else(|| Mistake::new(whole, "a mnemonic is missing"))?;
        let candidates = assembler.mnemonics.candidates(mnemonic, assembler.target)?;
        halves.push(Half { mnemonic, operands, candidates });
    }

    let mut mistakes: Vec<(Variant, Mistake)> = Vec::new();
    for omits_vcc in [false, true] {
        for choice in
            choices(&halves).filter(|choice| !omits_vcc || choice.iter().any(has_fixed_vcc))
        {
            let mut encoder = Encoder::new(assembler.target, address, symbols);
            encoder.omits_vcc = omits_vcc;
            match attempt(&mut encoder, &choice, &halves) {
                Ok(mut assembled) => {
                    let short = nearest(mistakes.iter().filter(|each| each.0 == Variant::Plain));
                    if let Some(short) = short.filter(|_| choice[0].variant == Variant::Long) {
                        assembled.notes.push(format!(
                            "It needs the long form, _e64. In the short one, {short}."
                        ));
                    }
                    return Ok(assembled);
                }
                Err(mistake) if !omits_vcc || mistake.nearness == Nearness::Rule => {
                    mistakes.push((choice[0].variant, mistake));
                }
                Err(_) => {}
            }
        }
    }
    Err(nearest(mistakes.iter()).cloned().unwrap_or_else(|| mismatch(&halves)))
}

/// The mistake of the form that the text came nearest to. The long form takes most, so it wins a tie.
fn nearest<'a>(
    mistakes: impl DoubleEndedIterator<Item = &'a (Variant, Mistake)>,
) -> Option<&'a Mistake> {
    let progress = |(variant, mistake): &&(Variant, Mistake)| {
        let is_rule = mistake.nearness == Nearness::Rule;
        (
            is_rule,
            mistake.nearness != Nearness::OtherForm,
            mistake.span.start,
            mistake.nearness,
            *variant == Variant::Long,
        )
    };
    mistakes.rev().max_by_key(progress).map(|(_, mistake)| mistake)
}

/// The candidates that go together, one for each half.
fn choices<'a>(halves: &'a [Half<'_>]) -> impl Iterator<Item = ArrayVec<Candidate, 2>> + 'a {
    halves[0].candidates.iter().filter(|first| first.follows.is_none()).flat_map(move |first| {
        let format = first.operation.format;
        let is_whole = halves.len() == 1 && format.second_half().is_none();
        let seconds = halves[1..].iter().flat_map(|second| second.candidates.iter());
        let partners = seconds.filter(move |second| second.follows == Some(format));
        let alone = is_whole.then(|| ArrayVec::from_iter([*first]));
        alone.into_iter().chain(partners.map(|second| [*first, *second].into()))
    })
}

/// Why no candidates go together.
fn mismatch(halves: &[Half<'_>]) -> Mistake {
    let leads = |each: &Candidate| each.operation.format.second_half().is_some();
    let (half, message) = match halves {
        [first, second] if first.candidates.iter().any(leads) => {
            (second, "this cannot be the second half of that dual instruction")
        }
        [first, _] => (first, "this cannot be the first half of a dual instruction"),
        _ => (&halves[0], "this is half of a dual instruction; join it to another with ::"),
    };
    Mistake::new(half.mnemonic.span(), message)
}

fn has_fixed_vcc(candidate: &Candidate) -> bool {
    let is_fixed = |operand: &OperandSlot| matches!(operand, OperandSlot::Value(value) if !value.field().exists());
    candidate.operation.form.operands().any(is_fixed)
}

fn attempt<'a>(
    encoder: &mut Encoder<'a>,
    choice: &[Candidate],
    halves: &[Half<'a>],
) -> Result<Assembled, Mistake> {
    encoder.code.fixed_size = choice[0].operation.form.size;
    for (candidate, half) in choice.iter().zip(halves) {
        let opcode = candidate.operation.format.opcode;
        encoder.set_all(&[opcode.high, opcode.low], candidate.opcode, half.mnemonic.span())?;
        encode(encoder, candidate.operation, half.operands, half.mnemonic.span().end)?;
    }

    let is_unchecked = |each: &Candidate| each.operation.entry.properties().has(Quirks::ANY_BANKS);
    if let Some(half) = choice.iter().position(is_unchecked) {
        let message =
            "llvm-mc may refuse this, as it has no consistent rule for this operation's VGPR banks";
        encoder.warn(halves[half].mnemonic.span(), message.into());
    }

    // The decoder has the last word, so that no bytes are given that would read as something else.
    let Encoder { code, ref sources, .. } = *encoder;
    let instruction = code.target.decode(&code.words.0[..code.size().into()]);
    let is_meant = instruction.outcome.is_ok_and(|operations| {
        operations.iter().zip(choice).all(|(found, meant)| is_alike(found, &meant.operation, &code))
    });
    let (bits, message) = match instruction.problem() {
        Some(problem) => (Bits::NONE, format!("this has no encoding: {}", problem.message)),
        None if !is_meant || instruction.bytes().len() != usize::from(code.size()) => {
            (Bits::NONE, format!("its bytes would mean {}", instruction.text()))
        }
        None => match objection(&instruction) {
            Some(objection) => objection,
            None => {
                let source = |span| sources.iter().find(|(_, other)| *other == span).cloned();
                return Ok(Assembled {
                    instruction,
                    warnings: take(&mut encoder.warnings),
                    notes: Vec::new(),
                    needs_true16: false,
                    undefined: take(&mut encoder.undefined),
                    relocation: encoder.relocation.take(),
                    registers: encoder.registers,
                    unresolved: encoder.unresolved.drain(..).filter_map(source).collect(),
                    written: choice[0].operation,
                    negative: encoder.negative,
                });
            }
        },
    };
    let source = sources.iter().rfind(|(source, _)| source.overlaps(bits));
    let span = source.map_or(halves[0].mnemonic.span(), |(_, span)| span.clone());
    Err(Mistake { nearness: Nearness::Rule, ..Mistake::new(span, message) })
}

/// Two forms can have the same bits, as an offset of 0 and none do. A register is never `off`, though.
fn is_alike(found: &Operation, meant: &Operation, code: &Code) -> bool {
    let offs =
        |operation: &Operation| operation.form.operands().filter(|each| each.is_off()).count();
    let has_two_names =
        [found, meant].iter().any(|each| each.entry.properties().has(Quirks::SHORTHAND));
    (found.entry.mnemonic == meant.entry.mnemonic || has_two_names)
        && meant.form.required().mismatch(code.words.head()) == 0
        && offs(found) == offs(meant)
}
