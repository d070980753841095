//! What the text beside some bytes says about their target.

use super::{Candidate, has_both_wave_sizes};
use crate::model::listed_text::ListedText;
use gfxlens_decoder::{Attribute, Cpu, Target};

/// How many instructions a target calls by the same mnemonic, and how many it prints just the same.
type Agreement = (usize, usize);

impl ListedText {
    fn agreement(&self, target: Target) -> Agreement {
        self.0.iter().fold((0, 0), |(named, same), (text, bytes)| {
            let printed = target.decode(bytes).text();
            let (text, printed) = (text.as_bytes(), printed.as_bytes());
            let is_named = mnemonic_of(text).eq_ignore_ascii_case(mnemonic_of(printed));
            (named + usize::from(is_named), same + usize::from(is_printed_as(text, printed)))
        })
    }

    /// The candidates that it agrees with best, each in the wave size that it shows.
    pub fn sift(&self, mut candidates: Vec<Candidate>) -> Vec<Candidate> {
        if self.is_empty() {
            return candidates;
        }
        for candidate in &mut candidates {
            let targets = with_each_wave_size(candidate.cpu).chain([candidate.target]);
            candidate.target =
                targets.max_by_key(|&target| self.agreement(target)).unwrap_or(candidate.target);
        }
        let best = candidates.iter().map(|each| self.agreement(each.target)).max();
        candidates.retain(|each| Some(self.agreement(each.target)) == best);
        candidates
    }

    /// Whether it could be for `other` as well as for `target`.
    pub fn allows(&self, other: Target, target: Target) -> bool {
        other.cpu() == target.cpu() || self.agreement(other).0 >= self.agreement(target).0
    }
}

/// A CPU with its defaults, and then in wave64 if that is another target.
pub(crate) fn with_each_wave_size(cpu: Cpu) -> impl Iterator<Item = Target> {
    let default = Target::new(cpu);
    let wave64 = has_both_wave_sizes(cpu).then(|| default.with(Attribute::WAVE64, true));
    [default].into_iter().chain(wave64)
}

/// The first word of an instruction, without the suffix that some tools leave out.
pub(crate) fn mnemonic_of(text: &[u8]) -> &[u8] {
    let word = text.split(u8::is_ascii_whitespace).next().unwrap_or_default();
    let suffixes = [&b"_e32"[..], b"_e64_dpp", b"_e64", b"_dpp", b"_sdwa"];
    suffixes.iter().find_map(|suffix| word.strip_suffix(*suffix)).unwrap_or(word)
}

/// Whether two texts differ only in case, spacing, a suffix and `.l`.
pub(crate) fn is_printed_as(text: &[u8], printed: &[u8]) -> bool {
    fn operands(text: &[u8]) -> impl Iterator<Item = &[u8]> {
        let words = text.split(|&byte| byte.is_ascii_whitespace() || byte == b',');
        words
            .skip(1)
            .filter(|word| !word.is_empty())
            .map(|word| word.strip_suffix(b".l").unwrap_or(word))
    }
    let is_same = |(a, b): (&[u8], &[u8])| a.eq_ignore_ascii_case(b);
    text == printed
        || is_same((mnemonic_of(text), mnemonic_of(printed)))
            && operands(text).count() == operands(printed).count()
            && operands(text).zip(operands(printed)).all(is_same)
}
