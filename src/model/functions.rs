//! The functions of a file, as its list shows and filters them.

use super::names::Names;
use super::source::Source;
use gfxlens_input::Function;
use std::ops::Range;

/// A file may have tens of thousands. The filter reaches the rest.
const MAX_LISTED: usize = 200;
const MAX_SUGGESTED: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    /// As the file has it.
    pub name: String,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Here {
        offset: usize,
        regions: Range<usize>,
        size: usize,
        is_kernel: bool,
    },
    /// In the code object with this index, and not in the open one.
    Elsewhere(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Matches {
    pub listed: Vec<Listed>,
    /// How many more there are.
    pub unlisted: usize,
    /// Whether nothing matches, so that those listed only have the nearest names.
    pub are_suggestions: bool,
}

/// Those whose mangled or readable name has `filter`. Without one, the list starts at number `first`.
pub fn matching(source: &Source, names: &Names, filter: &str, first: usize) -> Matches {
    let filter = filter.trim().to_ascii_lowercase();
    let here = || {
        source.code.input.functions().map(|Function { name, regions, size, is_kernel, .. }| {
            let offset = source.code.start_of(regions.start);
            (name, Place::Here { offset, regions, size, is_kernel })
        })
    };
    let listed = |(name, place): (&str, Place)| Listed { name: name.into(), place };
    if filter.is_empty() {
        let listed: Vec<Listed> = here().skip(first).take(MAX_LISTED).map(listed).collect();
        return Matches { unlisted: here().count() - listed.len(), listed, are_suggestions: false };
    }

    let open = source.open_object();
    let directory = source.file.iter().flat_map(|file| &file.directory);
    let elsewhere =
        directory.filter(|(_, objects)| open.is_none_or(|open| !objects.contains(&open)));
    let all = || {
        here().chain(
            elsewhere.clone().map(|(name, objects)| (&name[..], Place::Elsewhere(objects[0]))),
        )
    };
    let has_it = |name: &str| name.to_ascii_lowercase().contains(&filter);
    let mut matches = all().filter(|(name, _)| has_it(name) || has_it(&names.readable(name)));
    let found: Vec<Listed> = matches.by_ref().take(MAX_LISTED).map(listed).collect();
    if !found.is_empty() {
        return Matches { listed: found, unlisted: matches.count(), are_suggestions: false };
    }

    let mut nearest: Vec<(usize, Listed)> = Vec::new();
    for function in all() {
        let distance = distance(&filter, &names.readable(function.0).to_ascii_lowercase());
        let rank = nearest.partition_point(|known| known.0 <= distance);
        if rank < MAX_SUGGESTED && 2 * distance <= filter.len() {
            nearest.insert(rank, (distance, listed(function)));
            nearest.truncate(MAX_SUGGESTED);
        }
    }
    let listed = nearest.into_iter().map(|(_, function)| function).collect();
    Matches { listed, unlisted: 0, are_suggestions: true }
}

/// How many letters of `typed` must change to give the nearest word in `name`.
fn distance(typed: &str, name: &str) -> usize {
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '_');
    let alike = words.filter(|word| 2 * word.len().abs_diff(typed.len()) <= typed.len());
    alike.map(|word| strsim::levenshtein(typed, word)).min().unwrap_or(typed.len())
}

/// The number at which a list without a filter starts, so that it has the function in this region.
pub fn first_listed(source: &Source, region: usize) -> usize {
    let number =
        source.code.input.functions().take_while(|each| each.regions.end <= region).count();
    let page = MAX_LISTED / 2;
    (number.saturating_sub(page / 2) / page) * page
}
