//! What the page says of the target in effect.

use super::source::Source;
use super::target::{Basis, automatic};
use gfxlens_decoder::Target;
use gfxlens_input::{Options, Origin};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub sentence: String,
    /// Another target, to be taken with one click.
    pub offer: Option<Target>,
    /// Whether the listing may well be for the wrong GPU.
    pub is_doubt: bool,
}

pub fn advice(source: &Source, target: Target, basis: Basis) -> Option<Advice> {
    let input = &source.code.input;
    if input.regions().is_empty() {
        return None;
    }
    let doubt = |sentence, offer| Advice { sentence, offer, is_doubt: true };
    let better = || input.better_target(target).map(|s| doubt(s.to_string(), Some(s.target)));
    if basis == Basis::Chosen {
        let named = source.read.input.target(&Options::default()).ok().and_then(|own| {
            let Origin::Named { place } = own.origin else { return None };
            let is_covered =
                input.object().is_some_and(|i| input.objects()[i].runs_on(target.cpu()));
            let (name, chosen) = (own.target.cpu().name(), target.cpu().name());
            let sentence = format!("You chose {chosen}, but the code is for {name}, from {place}.");
            (name != chosen && !is_covered).then(|| doubt(sentence, Some(own.target)))
        });
        return named.or_else(better);
    }

    // A link keeps its target, though its code alone, or a later release, may lead to another.
    let choice = automatic(input);
    let name = target.cpu().name();
    let sentence = match basis {
        _ if (choice.target, Basis::of(&choice.origin)) == (target, basis) => choice.to_string(),
        Basis::Named => format!("The target is {name}, which this link's original input named."),
        _ => format!("The target, {name}, was a guess when this link was made."),
    };
    let plain = Advice { sentence, offer: None, is_doubt: basis == Basis::Guess };
    Some(match better() {
        Some(better) => doubt(format!("{} {}", plain.sentence, better.sentence), better.offer),
        None => plain,
    })
}
