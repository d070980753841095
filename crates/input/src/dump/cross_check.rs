//! Holds the text of an instruction against the bytes beside it.

use super::code_scorer::CodeScorer;
use crate::model::listed_text::ListedText;
use crate::target::{is_printed_as, mnemonic_of, representative_targets, with_each_wave_size};
use gfxlens_decoder::assemble::{Assembler, Symbol};
use gfxlens_decoder::{Context, Cpu, Instruction, Target};
use std::cell::Cell;

/// Text that does not assemble is slow to refuse, and after this much of it the rest is no better.
const MOST_REFUSALS: usize = 2000;
/// The most bytes that an instruction has.
pub(crate) const LONGEST: usize = 20;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Finding {
    /// The text says what this many of the bytes do.
    Agrees(usize),
    /// The bytes are only the start of this, which the text says.
    CutShort(Instruction),
    /// The bytes are this, and the text is something else.
    Disagrees(Instruction),
    /// The text does not assemble, so it says nothing for certain.
    Silent,
}

/// Assemblers take a while to make, so those of one text serve all of its trials and lines.
#[derive(Default)]
pub(crate) struct Assemblers {
    made: Vec<(Target, Assembler)>,
    refusals: usize,
}

/// Text as bytes.
struct Said {
    instruction: Instruction,
    /// Whether its operands are all in the text, and none is a symbol or a place to branch to.
    is_complete: bool,
}

impl Assemblers {
    fn assemble(&mut self, text: &str, target: Target) -> Option<Said> {
        if self.refusals >= MOST_REFUSALS {
            return None;
        }
        let known = self.made.iter().position(|(own, _)| *own == target);
        let index = known.unwrap_or_else(|| {
            self.made.push((target, Assembler::new(target)));
            self.made.len() - 1
        });
        let has_symbol = Cell::new(false);
        let symbols = |_: &str| {
            has_symbol.set(true);
            Some(Symbol::Address(0))
        };
        let assembled = self.made[index].1.instruction(text, 0, &symbols);
        self.refusals += usize::from(assembled.is_err());
        let instruction = target.decode(assembled.ok()?.instruction.bytes());
        // Tools differ in whether they print a branch's distance or its end.
        let is_branch = instruction.branch_target(Context::default()).is_some();
        Some(Said { instruction, is_complete: !has_symbol.get() && !is_branch })
    }
}

pub(crate) struct Witness<'a> {
    /// The target that the text has been for so far.
    pub target: Target,
    pub listed_text: ListedText,
    assemblers: &'a mut Assemblers,
    printed: Vec<u8>,
}

impl<'a> Witness<'a> {
    /// `sample` is some of the code, for a first guess where nothing names the target.
    pub fn new(scorer: CodeScorer, sample: &[u8], assemblers: &'a mut Assemblers) -> Witness<'a> {
        let target = scorer.target.unwrap_or_else(|| scorer.best_fit(sample).target);
        Witness { target, listed_text: ListedText::default(), assemblers, printed: Vec::new() }
    }

    /// The bytes of text that has none beside it.
    pub fn bytes_of(&mut self, text: &str) -> Option<Instruction> {
        let said = self.assemblers.assemble(text, self.target)?;
        let is_plain_branch = is_printed_as(text.as_bytes(), said.instruction.text().as_bytes());
        (said.is_complete || is_plain_branch).then_some(said.instruction)
    }

    /// What `text` says of the instruction at `start` of `code`. The bytes before that are there
    /// since a comment may stand beside any dword of an instruction.
    pub fn examine(&mut self, text: &str, code: &[u8], start: usize) -> Finding {
        let (before, bytes) = (self.target, &code[start..]);
        let finding = self.search(text, code, start);
        if let Finding::Agrees(size @ 1..) = finding {
            self.listed_text.add(text, &bytes[..size], self.target != before);
        }
        finding
    }

    /// Tries the target so far, and then those that fit the earlier lines as well as it does.
    fn search(&mut self, text: &str, code: &[u8], start: usize) -> Finding {
        let bytes = &code[start..];
        let mut finding = self.on(self.target, text, code, start);
        if let Finding::Agrees(_) | Finding::CutShort(_) = finding {
            return finding;
        }
        let is_named_here = names(self.target, text.as_bytes(), bytes);
        let mut cpus: Vec<Cpu> =
            representative_targets().iter().map(|target| target.cpu()).collect();
        cpus.sort_by_key(|cpu| cpu.is_rare());
        let others = [self.target.cpu()].into_iter().chain(cpus).flat_map(with_each_wave_size);
        let (named, unnamed): (Vec<Target>, Vec<Target>) = others
            .filter(|&other| other != self.target)
            .partition(|&other| names(other, text.as_bytes(), bytes));
        // The text may use another name for the instruction, which only assembling tells.
        let may_be_alias = named.is_empty() && !is_named_here && self.listed_text.is_empty();
        let unnamed =
            unnamed.into_iter().filter(|other| may_be_alias && other.decode(bytes).is_valid());
        for other in named.into_iter().chain(unnamed) {
            if !self.listed_text.allows(other, self.target) {
                continue;
            }
            match self.on(other, text, code, start) {
                found @ (Finding::Agrees(_) | Finding::CutShort(_)) => {
                    self.target = other;
                    return found;
                }
                found @ Finding::Disagrees(_)
                    if matches!(finding, Finding::Silent) && !is_named_here =>
                {
                    finding = found;
                }
                _ => {}
            }
        }
        finding
    }

    fn on(&mut self, target: Target, text: &str, code: &[u8], start: usize) -> Finding {
        let bytes = &code[start..];
        let found = target.decode(bytes);
        self.printed.clear();
        found.write_text(&mut self.printed);
        if found.is_valid() && is_printed_as(text.as_bytes(), &self.printed) {
            return Finding::Agrees(found.bytes().len());
        }
        let Some(Said { instruction, is_complete }) = self.assemblers.assemble(text, target) else {
            return Finding::Silent;
        };
        let (said, printed) = (instruction.bytes(), instruction.text());
        let is_same = |other: &Instruction| match is_complete {
            true => {
                other.bytes() == said || is_printed_as(printed.as_bytes(), other.text().as_bytes())
            }
            false => mnemonic_of(printed.as_bytes()) == mnemonic_of(other.text().as_bytes()),
        };
        if is_same(&found) {
            return Finding::Agrees(found.bytes().len());
        }
        if let Some(rest) = said.get(bytes.len()..).filter(|rest| !rest.is_empty()) {
            let whole = target.decode(&[bytes, rest].concat());
            if is_printed_as(printed.as_bytes(), whole.text().as_bytes())
                && (is_complete || said.len() == 4)
            {
                return Finding::CutShort(whole);
            }
        }
        let mut near = (start % 4..code.len()).step_by(4).take(4 * LONGEST);
        match near.any(|at| is_same(&target.decode(&code[at..]))) {
            true => Finding::Agrees(0),
            false => Finding::Disagrees(found),
        }
    }
}

/// Whether `bytes` start an instruction that `target` calls by the mnemonic of `text`.
pub(crate) fn names(target: Target, text: &[u8], bytes: &[u8]) -> bool {
    let mut whole = [0; LONGEST];
    let size = bytes.len().min(LONGEST);
    whole[..size].copy_from_slice(&bytes[..size]);
    let instruction = target.decode(&whole);
    // The zeros that stand for missing bytes may not be valid there.
    let printed = match instruction.is_valid() {
        true => Some(instruction.text()),
        false => instruction.would_be(Context::default()),
    };
    printed.is_some_and(|printed| {
        mnemonic_of(printed.as_bytes()).eq_ignore_ascii_case(mnemonic_of(text))
    })
}
