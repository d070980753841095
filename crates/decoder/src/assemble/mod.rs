//! Assembling: one instruction's text to its bytes, by running the forms that decode it backwards.
//!
//! ```
//! use gfxlens_decoder::{Target, assemble::Assembler};
//!
//! let assembler = Assembler::new(Target::parse("gfx1100", "")?.0);
//! let assembled = assembler.instruction("v_add_f32 v5, v1, v2", 0, &|_| None).unwrap();
//! assert_eq!(assembled.instruction.bytes(), [0x01, 0x05, 0x0a, 0x06]);
//! # Ok::<(), gfxlens_decoder::UnknownCpu>(())
//! ```

mod echo;
mod encode;
mod mnemonics;
mod names;
mod predefined;
mod remedy;
mod select;
mod spelling;

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

pub use crate::syntax::{Mistake, RegisterCounts, Symbol, Symbols};
pub use echo::{Rename, echo_expression};
pub use names::{likely_meaning, nearest_name};
pub use predefined::predefined;

use crate::decode::Operation;
use crate::isa::Bits;
use crate::syntax::{Cursor, lexer};
use crate::{Attribute, Cpu, Instruction, Target};

/// Assembles for one target. Making it takes a moment, so keep it for many instructions.
#[derive(Debug)]
pub struct Assembler {
    target: Target,
    mnemonics: mnemonics::Index,
    /// For 16-bit operands that are spelled as in the other true16 mode.
    other_mode: Option<Box<Assembler>>,
    /// Whether that spelling is taken only where llvm-mc takes it.
    is_mode_chosen: bool,
}

/// An instruction made from text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assembled {
    /// It is valid, and holds the bytes.
    pub instruction: Instruction,
    /// Where the bytes do not say all that the text does, each with its place in the text.
    pub warnings: Vec<(Range<usize>, String)>,
    /// Sentences on the choices that were made, such as why the long form was needed.
    pub notes: Vec<String>,
    /// Whether it names halves of registers, although the target lacks real-true16. Its bytes then
    /// read as it is written only with that attribute, which `instruction` has.
    pub needs_true16: bool,
    /// The operands that are left 0, each with the name in it that is not defined. Each has a warning.
    pub undefined: Vec<(Range<usize>, String)>,
    /// The operand whose bits a linker fills in, such as `table@rel32@lo+4`. It has a note.
    pub relocation: Option<Range<usize>>,
    /// The registers that the text names.
    pub registers: RegisterCounts,
    /// The bits that wait for a symbol, and the operands that name one.
    unresolved: Vec<(Bits, Range<usize>)>,
    /// The first operation in the form that was written, where the same bits may decode as another.
    written: Operation,
    /// As in the encoder.
    negative: Option<(Bits, i64)>,
}

impl Assembler {
    /// An assembler for `target`. If that has its CPU's default true16 mode, 16-bit operands may be
    /// spelled as in either mode: `v5` or `v5.l`.
    pub fn new(target: Target) -> Assembler {
        let default = Target::new(target.cpu());
        if target.has(Attribute::REAL_TRUE16) != default.has(Attribute::REAL_TRUE16) {
            return Assembler::in_chosen_mode(target);
        }
        Assembler::with_other_mode(target, target.toggled(Attribute::REAL_TRUE16), &|_| true)
    }

    /// One that keeps to the true16 mode of `target`, as llvm-mc does.
    pub fn in_chosen_mode(target: Target) -> Assembler {
        let mut assembler = Assembler::of_some(target, &|_| true);
        assembler.mnemonics.insist_on_halves(target);
        Assembler { is_mode_chosen: true, ..assembler }
    }

    /// One for another target, which keeps to its true16 mode if this one does.
    pub fn for_target(&self, target: Target) -> Assembler {
        if self.is_mode_chosen { Assembler::in_chosen_mode(target) } else { Assembler::new(target) }
    }

    /// One that knows only some mnemonics, and is quick to make. It takes halves only with real-true16.
    pub(crate) fn of_some(target: Target, is_wanted: &dyn Fn(&str) -> bool) -> Assembler {
        Assembler::with_other_mode(target, target.with(Attribute::REAL_TRUE16, false), is_wanted)
    }

    fn with_other_mode(
        target: Target,
        other: Target,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Assembler {
        Assembler {
            target,
            mnemonics: mnemonics::Index::of(target, is_wanted),
            other_mode: (other != target)
                .then(|| Box::new(Assembler::with_other_mode(other, other, is_wanted))),
            is_mode_chosen: false,
        }
    }

    /// Some mnemonics that start with `prefix`, each with its summary: a whole match, and then the most common.
    pub fn completions(&self, prefix: &str) -> Vec<(&'static str, &'static str)> {
        self.mnemonics.completions(prefix)
    }

    /// Assembles one instruction, without a label or a trailing comment, that stands at `address`.
    pub fn instruction(
        &self,
        text: &str,
        address: u64,
        symbols: Symbols<'_>,
    ) -> Result<Assembled, Mistake> {
        let tokens = lexer::tokens(text)?;
        let mut assembled = (self.as_written(&tokens, address, symbols))
            .map_err(|mistake| self.with_remedy(mistake, (text, &tokens), address, symbols))?;
        assembled.warnings.extend(tokens.iter().filter_map(remedy::float_that_may_be_hex));
        if let Some(span) = assembled.relocation.clone() {
            assembled.notes.push(format!("A linker fills in {}.", &text[span]));
        }
        if assembled.needs_true16 {
            let note = "Its 16-bit operands were written as halves, as with real-true16.";
            assembled.notes.push(note.into());
        } else if assembled.instruction.code.target != self.target {
            assembled.instruction = self.target.decode(assembled.instruction.bytes());
            assembled.notes.push(
                "Its 16-bit operands were written as whole registers, as without real-true16."
                    .into(),
            );
        }
        Ok(assembled)
    }

    /// Whether [`instruction`](Self::instruction) would succeed. It spends no time on advice.
    pub fn accepts(&self, text: &str, address: u64, symbols: Symbols<'_>) -> bool {
        lexer::tokens(text).is_ok_and(|tokens| self.as_written(&tokens, address, symbols).is_ok())
    }

    /// Whether this target prints `mnemonic`, with or without its suffix. It takes aliases too,
    /// such as the names that older CPUs have for its instructions.
    pub fn has_own_mnemonic(&self, mnemonic: &str) -> bool {
        self.mnemonics.has_own(mnemonic)
    }

    /// What it assembles for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Its instruction is of the true16 mode in which the text is spelled, and so prints in that.
    fn as_written(
        &self,
        tokens: &[lexer::Token<'_>],
        address: u64,
        symbols: Symbols<'_>,
    ) -> Result<Assembled, Mistake> {
        select::assemble(self, tokens, address, symbols).or_else(|mistake| {
            let Some(other) = &self.other_mode else { return Err(mistake) };
            match select::assemble(other, tokens, address, symbols) {
                Ok(found) if self.is_mode_chosen && other.insists_on_halves(&found.instruction) => {
                    Err(mistake)
                }
                Ok(found) => Ok(Assembled {
                    needs_true16: other.target.has(Attribute::REAL_TRUE16),
                    ..found
                }),
                // The spelling is then no fault, so the mode that read further knows the real one.
                Err(later) if !self.is_mode_chosen && later.span.start > mistake.span.start => {
                    Err(later)
                }
                Err(_) => Err(mistake),
            }
        })
    }

    /// Whether, with real-true16, llvm-mc refuses whole registers for this operation's 16-bit operands.
    fn insists_on_halves(&self, instruction: &Instruction) -> bool {
        let mnemonic = instruction.outcome.map(|operations| operations.first.entry.mnemonic);
        mnemonic.is_ok_and(|mnemonic| self.mnemonics.is_plain_arithmetic(mnemonic.as_str()))
    }
}

/// The value of an integer expression, or `None` if it uses an unknown name.
pub fn evaluate(text: &str, symbols: Symbols<'_>) -> Result<Option<Symbol>, Mistake> {
    evaluate_on(None, text, symbols)
}

/// As [`evaluate`], with the CPU that functions such as `totalnumvgprs(…)` depend on.
pub fn evaluate_on(
    cpu: Option<Cpu>,
    text: &str,
    symbols: Symbols<'_>,
) -> Result<Option<Symbol>, Mistake> {
    let tokens = lexer::tokens(text)?;
    let mut cursor = Cursor::new(&tokens, text.len(), symbols, cpu);
    let number = cursor.expression()?;
    if !cursor.is_empty() {
        return Err(cursor.expected("an operator"));
    }
    number.to_symbol().map_err(|fault| Mistake::new(0..text.len(), fault))
}
