//! Which target to decode for: the user's, the one that the input names, or a guess from the bytes.

mod detect;
mod listed_text;
mod sample;
mod suggestion;
mod wording;

pub use detect::Candidate;
#[cfg(feature = "containers")]
pub(crate) use detect::LEAST_LEAD_OF_WAVE64;
pub(crate) use listed_text::{is_printed_as, mnemonic_of, with_each_wave_size};
pub use suggestion::Suggestion;

use crate::model::named_target::NamedTarget;
use crate::model::options::names_true16_mode;
use crate::{Input, Options};
use gfxlens_decoder::{Attribute, Cpu, Target, TargetWarning, UnknownCpu};
use std::sync::LazyLock;

/// The target to decode for, and why. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TargetChoice {
    /// The CPU with its attributes.
    pub target: Target,
    /// Where the CPU came from.
    pub origin: Origin,
    /// Where the input names the attributes, if some of them took effect: `line 1`.
    pub attributes_from: Option<String>,
    /// What had no effect in the user's own options.
    pub warnings: Vec<TargetWarning>,
    /// Whether the user or the input says which true16 mode it is, even if that is the default.
    pub is_true16_mode_chosen: bool,
    is_for_assembly: bool,
}

/// Where a CPU came from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The user chose it.
    Chosen,
    /// The input names it.
    Named {
        /// A phrase that can follow "from": `line 1`, `the ELF flags`.
        place: String,
    },
    /// It is a guess from the bytes, or from the instructions of assembly.
    Guess {
        /// The CPUs that fit best, the guess first.
        tied: Vec<Cpu>,
    },
    /// There is no code, or none that fits any CPU, so the CPU is arbitrary.
    NoEvidence,
}

impl Origin {
    /// Whether neither the user nor the input said which CPU it is.
    pub fn is_guess(&self) -> bool {
        matches!(self, Origin::Guess { .. } | Origin::NoEvidence)
    }
}

impl Input {
    /// The target for this input: the CPU in `options`, or else the one that the input names, or
    /// else the best guess. The attributes go likewise, but only a guessed CPU gets a guessed wave size.
    pub fn target(&self, options: &Options) -> Result<TargetChoice, UnknownCpu> {
        let named = &self.named_target;
        let (default, origin) = match (&options.mcpu, &named.mcpu) {
            (Some(mcpu), _) => return choose(mcpu, "", Origin::Chosen, named, options),
            (None, Some(mcpu)) => {
                let origin = Origin::Named { place: named.place.clone() };
                return choose(mcpu, "", origin, named, options);
            }
            (None, None) => self.guess(),
        };
        let choice = choose(default.cpu().name(), &default.mattr(), origin, named, options)?;
        Ok(TargetChoice { is_for_assembly: self.is_assembly(), ..choice })
    }

    fn guess(&self) -> (Target, Origin) {
        if let Some(guess) = self.program.guess {
            return (guess, Origin::Guess { tied: vec![guess.cpu()] });
        }
        let candidates = self.listed_text.sift(self.detect());
        let best = candidates[0];
        let tied =
            candidates.iter().filter(|each| each.rank == best.rank).map(|each| each.cpu).collect();
        let has_evidence = detect::is_evidence(best.fit) || !self.listed_text.is_empty();
        let origin = if has_evidence { Origin::Guess { tied } } else { Origin::NoEvidence };
        (best.target, origin)
    }
}

fn choose(
    mcpu: &str,
    guessed_mattr: &str,
    origin: Origin,
    named: &NamedTarget,
    options: &Options,
) -> Result<TargetChoice, UnknownCpu> {
    let (mut target, warnings) =
        Target::parse(mcpu, options.mattr.as_deref().unwrap_or(guessed_mattr))?;
    let mut attributes_from = None;
    if let (None, Some(mattr)) = (&options.mattr, &named.mattr) {
        let is_wave_size = |item: &&str| {
            [Attribute::WAVE32, Attribute::WAVE64].iter().any(|size| item.ends_with(size.name()))
        };
        // LLVM would give any CPU either wave size.
        let mut items: Vec<&str> = mattr.split(',').map(str::trim).collect();
        items.retain(|item| !is_wave_size(item) || has_both_wave_sizes(target.cpu()));
        let names_wave_size = items.iter().any(is_wave_size);
        if !names_wave_size {
            items.push(guessed_mattr);
        }
        let (with_named, _not_the_users_fault) = Target::parse(mcpu, &items.join(","))?;
        if with_named != target || names_wave_size {
            attributes_from = Some(named.place.clone());
        }
        target = with_named;
    }
    let is_true16_mode_chosen = is_true16_mode_chosen(named, options);
    Ok(TargetChoice {
        target,
        origin,
        attributes_from,
        warnings,
        is_true16_mode_chosen,
        is_for_assembly: false,
    })
}

pub(crate) fn is_true16_mode_chosen(named: &NamedTarget, options: &Options) -> bool {
    options.mattr.as_deref().or(named.mattr.as_deref()).is_some_and(names_true16_mode)
}

pub(crate) fn has_both_wave_sizes(cpu: Cpu) -> bool {
    cpu.attributes().any(|attribute| attribute == Attribute::WAVE64)
}

/// The target that the user chose or the input names. It never guesses.
pub(crate) fn known_target(named: &NamedTarget, options: &Options) -> Option<Target> {
    let mcpu = options.mcpu.as_ref().or(named.mcpu.as_ref())?;
    choose(mcpu, "", Origin::Chosen, named, options).ok().map(|choice| choice.target)
}

/// `guess` with the attributes that the user chose or the input names.
pub(crate) fn guessed_target(guess: Target, named: &NamedTarget, options: &Options) -> Target {
    let choice = choose(guess.cpu().name(), &guess.mattr(), Origin::Chosen, named, options);
    choice.map_or(guess, |choice| choice.target)
}

/// Any real code fits one of these well. The newest comes first.
pub(crate) fn representative_targets() -> &'static [Target] {
    static TARGETS: LazyLock<Vec<Target>> = LazyLock::new(|| {
        let mut targets: Vec<Target> = Cpu::representatives().map(Target::new).collect();
        targets.reverse();
        targets
    });
    &TARGETS
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choice(named: [Option<&str>; 2], chosen: [Option<&str>; 2]) -> String {
        let [mcpu, mattr] = named.map(|text| text.map(String::from));
        let named_target = NamedTarget { mcpu, mattr, place: "line 1".into() };
        let [mcpu, mattr] = chosen.map(|text| text.map(String::from));
        let input = Input { named_target, ..Input::default() };
        let choice = input.target(&Options { mcpu, mattr, ..Options::default() }).unwrap();
        assert_eq!(choice.warnings, []);
        choice.to_string()
    }

    #[test]
    fn what_the_user_chose_comes_before_what_the_input_names() {
        let named = [Some("gfx1200"), Some("+wavefrontsize64,+unheard-of")];
        assert_eq!(
            choice(named, [None; 2]),
            "The target is gfx1200 with +wavefrontsize64, from line 1."
        );
        assert_eq!(choice(named, [None, Some("")]), "The target is gfx1200, from line 1.");
        assert_eq!(
            choice(named, [Some("gfx1030"), None]),
            "The target is gfx1030 with +wavefrontsize64. The attributes are from line 1."
        );
    }

    #[test]
    fn a_named_wave_size_is_left_out_where_the_cpu_has_only_one() {
        let named = [None, Some("+wavefrontsize32,-wavefrontsize64")];
        assert_eq!(choice(named, [Some("gfx900"), None]), "The target is gfx900.");
    }
}
