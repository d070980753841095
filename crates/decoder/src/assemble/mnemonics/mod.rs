//! From a mnemonic as it is written to the forms that it may mean.

mod advice;
mod aliases;

use alloc::borrow::Cow;
use alloc::format;
use alloc::vec::Vec;
use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::Mistake;
use crate::decode::Operation;
use crate::explain::wording;
use crate::operand::OperandSlot;
use crate::syntax::lexer::Token;
use crate::tables::{Alias, Entry, Format};
use crate::{Attribute, Target};

/// The ways to encode an operation, in the order in which LLVM tries them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Variant {
    Plain,
    Long,
    Sdwa,
    Dpp,
    LongDpp,
}

/// One that ends in another comes before it.
const SUFFIXES: [(&str, Variant); 5] = [
    ("_e32", Variant::Plain),
    ("_e64", Variant::Long),
    ("_e64_dpp", Variant::LongDpp),
    ("_dpp", Variant::Dpp),
    ("_sdwa", Variant::Sdwa),
];

/// One form that a mnemonic may mean.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub operation: Operation,
    pub opcode: u32,
    pub variant: Variant,
    /// The format of the first half, if this is the second half of a dual instruction.
    pub follows: Option<&'static Format>,
}

/// The forms of a mnemonic that have the suffix with which it is written.
#[derive(Clone, Copy)]
pub(super) struct Candidates<'a> {
    all: &'a [Candidate],
    suffix: Option<(&'static str, Variant)>,
}

impl<'a> Candidates<'a> {
    pub fn iter(self) -> impl Iterator<Item = &'a Candidate> + Clone {
        self.all.iter().filter(move |each| {
            self.suffix.is_none_or(|(suffix, variant)| {
                each.variant == variant || each.operation.form.suffix.as_str() == suffix
            })
        })
    }
}

/// A target's mnemonics, each with its forms in the order in which they are tried.
#[derive(Debug)]
pub(super) struct Index(HashMap<&'static str, Vec<Candidate>, FxBuildHasher>);

impl Index {
    pub fn of(target: Target, is_wanted: &dyn Fn(&str) -> bool) -> Index {
        let mut index: HashMap<_, Vec<Candidate>, _> = HashMap::default();
        let halves = Format::all(target.generation()).flat_map(|first| {
            [(first, None)].into_iter().chain(first.second_half().map(|half| (half, Some(first))))
        });
        for (format, follows) in halves {
            for opcode in 0..format.opcode_end() {
                let has = |needs: &crate::tables::Needs| needs.are_met_by(target.features());
                let entries = format.entries(opcode).iter().filter(|entry| has(entry.needs()));
                for entry in entries.filter(|entry| is_wanted(entry.mnemonic.as_str())) {
                    for form in entry.forms().filter(|form| has(form.needs())) {
                        let operation = Operation { format, entry, form };
                        let new =
                            Candidate { operation, opcode, variant: variant(operation), follows };
                        let known = index.entry(entry.mnemonic.as_str()).or_default();
                        let order = |each: &Candidate| (each.variant, each.operation.form.size);
                        known.insert(known.partition_point(|old| order(old) <= order(&new)), new);
                    }
                }
            }
        }
        Index(index)
    }

    /// The forms that `mnemonic` may mean. There is at least one.
    pub fn candidates(
        &self,
        mnemonic: &Token<'_>,
        target: Target,
    ) -> Result<Candidates<'_>, Mistake> {
        let word = match mnemonic.text {
            text if text.bytes().any(|byte| byte.is_ascii_uppercase()) => {
                Cow::from(text.to_ascii_lowercase())
            }
            text => text.into(),
        };
        if let Some(all) = self.resolve(&word, target) {
            return Ok(Candidates { all, suffix: None });
        }
        let suffixed = SUFFIXES.iter().find_map(|&(suffix, variant)| {
            Some((self.resolve(word.strip_suffix(suffix)?, target)?, suffix, variant))
        });
        let is_refused = Alias::of(&word, target.generation()).is_some();
        let Some((all, suffix, variant)) = suffixed.filter(|_| !is_refused) else {
            return Err(Mistake::new(mnemonic.span(), self.advice(&word, target)));
        };
        let meant = Candidates { all, suffix: Some((suffix, variant)) };
        if meant.iter().next().is_none() {
            let (name, cpu) = (all[0].operation.entry.mnemonic.as_str(), target.cpu().name());
            let has = |variant| all.iter().any(|each| each.variant == variant);
            let others = SUFFIXES.iter().filter(|(_, variant)| has(*variant));
            let others = wording::list(&others.map(|each| each.0.into()).collect::<Vec<_>>());
            let message = format!("{name} has no {suffix} form on {cpu}, only {others}");
            return Err(Mistake::new(mnemonic.span(), message));
        }
        Ok(meant)
    }

    /// Whether `word` is one of this target's own mnemonics, and not an alias.
    pub fn has_own(&self, word: &str) -> bool {
        let word = word.to_ascii_lowercase();
        let stems = SUFFIXES.iter().filter_map(|(suffix, _)| word.strip_suffix(suffix));
        stems.chain([&word[..]]).any(|stem| self.forms(stem).is_some())
    }

    /// Drops the forms of plain arithmetic that take whole registers where `target` has halves.
    /// The tables keep those in both modes, since decoding falls back on them.
    pub fn insist_on_halves(&mut self, target: Target) {
        let without = target.with(Attribute::REAL_TRUE16, false).features();
        let takes_halves = |each: &Candidate| !each.operation.form.needs().are_met_by(without);
        let names = self.0.keys().copied().filter(|name| self.is_plain_arithmetic(name));
        for name in names.collect::<Vec<_>>() {
            let forms = self.0.entry(name).or_default();
            if forms.iter().any(takes_halves) {
                forms.retain(takes_halves);
            }
        }
    }

    /// Whether it has a short form and a long one, and neither compares nor accumulates.
    pub fn is_plain_arithmetic(&self, mnemonic: &str) -> bool {
        let accumulates = |operand: &OperandSlot| matches!(operand, OperandSlot::Value(value) if value.is_updated());
        let is_short = |Candidate { operation, .. }: &Candidate| {
            matches!(operation.format.layout().name.as_str(), "VOP1" | "VOP2")
                && !operation.form.operands().any(accumulates)
        };
        let forms = self.forms(mnemonic).unwrap_or_default();
        forms.iter().any(is_short) && forms.iter().any(|each| each.variant == Variant::Long)
    }

    fn forms(&self, mnemonic: &str) -> Option<&[Candidate]> {
        self.0.get(mnemonic).map(Vec::as_slice)
    }

    /// One for each mnemonic, in no order.
    fn entries(&self) -> impl Iterator<Item = &'static Entry> {
        self.0.values().map(|forms| forms[0].operation.entry)
    }
}

fn variant(Operation { format, form, .. }: Operation) -> Variant {
    let is_dpp = |operand: &OperandSlot| {
        matches!(operand, OperandSlot::DppControl(_) | OperandSlot::LaneSelects(_))
    };
    let name = format.layout().name.as_str();
    let is_long = name.starts_with("VOP3") || name == "VINTERP";
    match (form.operands().any(is_dpp), is_long) {
        (true, true) => Variant::LongDpp,
        (true, false) => Variant::Dpp,
        (false, true) => Variant::Long,
        (false, false) if name.starts_with("VOP") && form.size > format.layout().size => {
            Variant::Sdwa
        }
        (false, false) => Variant::Plain,
    }
}
