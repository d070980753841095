//! The target for assembly that names none: the one on which most of it assembles, and of
//! those, the one whose own mnemonics it uses and that its other clues fit.

use super::assembler_for;
use super::clues::{Clues, declared_cpu};
use super::data::integer_directive;
use super::expand::Text;
use super::outline::Statement;
use super::prescan::{QUICK_LOOK, prescan};
use super::symbols::Symbols;
use super::syntax::{Piece, plain_name};
use crate::Options;
use crate::lines::clean::CleanLines;
use crate::model::named_target::NamedTarget;
use crate::target::{guessed_target, has_both_wave_sizes, is_true16_mode_chosen};
use gfxlens_decoder::assemble::{Assembler, Symbol};
use gfxlens_decoder::{Attribute, Cpu, Target};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// The guess for text that assembles on it, whatever other CPUs take that text too.
const FIRST_CHOICE: &str = "gfx1200";
/// Past this many instructions, only those with a new mnemonic are tried, up to the second number.
const SAMPLE: (usize, usize) = (64, 256);

/// Some of the instructions that a program has on one CPU.
#[derive(Default)]
struct Sample {
    instructions: Vec<Sampled>,
    mnemonics: BTreeSet<String>,
    clues: Clues,
    has_data: bool,
    /// How often the program itself objects, with `.error`.
    objections: usize,
    /// Whether it may have others on another CPU.
    asks_for_cpu: bool,
    /// The CPU of a directive that the text's reader does not see, as in an included file.
    declared: Option<Cpu>,
}

struct Sampled {
    text: String,
    /// Those that it uses, with their values there.
    constants: Vec<(String, Symbol)>,
}

fn first_choice() -> Cpu {
    Cpu::from_name(FIRST_CHOICE).expect("it is a CPU")
}

/// The assembler, and the guess as it is before the user's and the text's attributes apply.
/// A program that is all data has none, since its bytes say more.
pub(super) fn best_target(
    lines: CleanLines<'_>,
    named: &NamedTarget,
    options: &Options,
) -> (Assembler, Option<Target>) {
    let text = Text::new("", lines, &options.include_path);
    let first = Sample::of(&text, first_choice(), usize::MAX);
    let earlier = options.guess.as_deref().and_then(Cpu::from_name);
    let (mut best, mut lowest) = (None, (usize::MAX, usize::MAX));
    let is_mode_chosen = is_true16_mode_chosen(named, options);
    for guess in candidates(first.declared.or(earlier)) {
        let assembler = assembler_for(guessed_target(guess, named, options), is_mode_chosen);
        let own = first.asks_for_cpu.then(|| Sample::of(&text, guess.cpu(), QUICK_LOOK));
        if let Some(score) = own.as_ref().unwrap_or(&first).score_below(lowest, &assembler) {
            (best, lowest) = (Some((assembler, guess)), score);
        }
        if lowest == (0, 0) {
            break;
        }
    }
    let (assembler, guess) = best.expect("there are targets");
    let is_all_data = first.has_data && first.instructions.is_empty() && !first.asks_for_cpu;
    (assembler, Some(guess).filter(|_| !is_all_data || first.declared.or(earlier).is_some()))
}

/// The common CPUs from newer to older, then those that have more instructions than they do, and
/// last the rare ones. The first that does best is taken. An `earlier` guess leaves only its wave size open.
fn candidates(earlier: Option<Cpu>) -> Vec<Target> {
    let common = Cpu::all().filter(|cpu| cpu.commonness().is_some());
    let others = Cpu::representatives().filter(|cpu| cpu.commonness().is_none());
    let mut targets: Vec<Target> = Vec::new();
    for cpu in common.chain(others).filter(|_| earlier.is_none()).chain(earlier) {
        targets.push(Target::new(cpu));
        targets.extend(
            has_both_wave_sizes(cpu).then(|| Target::new(cpu).with(Attribute::WAVE64, true)),
        );
    }
    targets.sort_by_key(|&target| {
        let cpu = target.cpu();
        let is_default = target == Target::new(cpu);
        (
            cpu.is_rare(),
            !is_default,
            cpu.commonness().is_none(),
            cpu.name() != FIRST_CHOICE,
            Reverse(cpu),
        )
    });
    targets
}

impl Sample {
    /// It looks at no more than `most` statements.
    fn of(text: &Text<'_>, cpu: Cpu, mut most: usize) -> Sample {
        let mut sample = Sample::default();
        let findings = prescan(text, cpu, QUICK_LOOK, &mut |_, statement, symbols| {
            sample.clues.read(statement);
            match statement {
                Statement::Instruction(text) => sample.add(text, symbols),
                Statement::Directive(name, arguments) => {
                    sample.declared = declared_cpu(name.text, arguments).or(sample.declared);
                    sample.has_data |=
                        symbols.sections.is_code() && integer_directive(name.text).is_some();
                    sample.objections += usize::from(matches!(name.text, ".error" | ".err"));
                }
                _ => {}
            }
            most -= 1;
            sample.instructions.len() < SAMPLE.1 && most > 0
        });
        Sample { asks_for_cpu: findings.asks_for_cpu, ..sample }
    }

    fn add(&mut self, text: Piece<'_>, symbols: &Symbols<'_>) {
        let mnemonic = plain_name(text.text);
        let is_new = !self.mnemonics.contains(mnemonic) && self.mnemonics.insert(mnemonic.into());
        if is_new || self.instructions.len() < SAMPLE.0 {
            let words = text.text.split(|c: char| !c.is_ascii_alphanumeric() && !"_.$".contains(c));
            let constants = words.filter_map(|word| match symbols.get(word, 0)? {
                symbol @ (Symbol::Constant(_) | Symbol::Late(_)) => Some((word.into(), symbol)),
                _ => None,
            });
            self.instructions
                .push(Sampled { text: text.text.into(), constants: constants.collect() });
        }
    }

    /// How many instructions fail, and how many aliases and clues speak against the target, if that
    /// is below `bound`.
    fn score_below(&self, bound: (usize, usize), assembler: &Assembler) -> Option<(usize, usize)> {
        let aliases =
            self.mnemonics.iter().filter(|word| !assembler.has_own_mnemonic(word)).count();
        let mut score = (self.objections, aliases + self.clues.against(assembler.target().cpu()));
        for Sampled { text, constants } in &self.instructions {
            (score < bound).then_some(())?;
            let symbols = |name: &str| Some(constants.iter().find(|each| each.0 == name)?.1);
            score.0 += usize::from(!assembler.accepts(text, 0, &symbols));
        }
        (score < bound).then_some(score)
    }
}
