//! Finding a CPU by typing a part of any of its names.

use gfxlens_decoder::{Cpu, Product};

/// A name that matches, and the CPU that it leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub name: &'static str,
    pub cpu: Cpu,
    /// What to say if the CPU is only the nearest.
    pub caveat: Option<String>,
}

impl Found {
    fn new(name: &'static str, cpu: Cpu) -> Found {
        Found { name, cpu, caveat: None }
    }

    fn of_product(product: Product) -> Found {
        Found { name: product.name, cpu: product.cpu, caveat: product.caveat() }
    }
}

/// The best first: a CPU's whole name, products, and then names that have `query` anywhere.
pub fn search(query: &str) -> Vec<Found> {
    let wanted = squeezed(query);
    if wanted.is_empty() {
        return Vec::new();
    }
    let has_it = |name: &str| squeezed(name).contains(&wanted);
    let mut found: Vec<Found> = Vec::new();
    let mut add = |new: Found| {
        if found.iter().all(|old| (squeezed(old.name), old.cpu) != (squeezed(new.name), new.cpu)) {
            found.push(new);
        }
    };
    let names = || {
        Cpu::all().flat_map(|cpu| {
            let names = [cpu.name()].into_iter().chain(cpu.aliases().iter().copied());
            names.map(move |name| Found::new(name, cpu))
        })
    };
    let is_whole =
        |name: &str| squeezed(name).trim_start_matches("gfx") == wanted.trim_start_matches("gfx");
    names().filter(|each| is_whole(each.name)).for_each(&mut add);
    Product::search(query).map(Found::of_product).for_each(&mut add);
    names().filter(|each| has_it(each.name)).for_each(&mut add);
    Cpu::all().filter(|cpu| has_it(cpu.family())).for_each(|cpu| add(Found::new(cpu.name(), cpu)));
    Product::all().filter(|product| has_it(product.name)).map(Found::of_product).for_each(add);
    if found.is_empty() {
        found.extend(Cpu::from_target_id(query).map(|cpu| Found::new(cpu.name(), cpu)));
    }
    found
}

fn squeezed(text: &str) -> String {
    let mut letters = text.to_ascii_lowercase();
    letters.retain(|letter| letter.is_ascii_alphanumeric());
    letters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_likeliest_meaning_comes_first() {
        for (query, name, cpu) in [
            ("mi300x", "Instinct MI300X", "gfx942"),
            ("7900 xt", "Radeon RX 7900 XT", "gfx1100"),
            ("deck", "Steam Deck", "gfx1033"),
            ("906", "gfx906", "gfx906"),
            ("GFX13", "gfx1310", "gfx1310"),
            ("fiji", "fiji", "gfx803"),
            ("rdna 4", "gfx1200", "gfx1200"),
            ("amdgpu9.0a-amd-amdhsa", "gfx90a", "gfx90a"),
        ] {
            let first = &search(query)[0];
            assert_eq!((first.name, first.cpu.name(), &first.caveat), (name, cpu, &None));
        }
        assert!(search("ps5")[0].caveat.is_some());
        assert_eq!([search(" - "), search("rtx 4090")], [[], []]);
    }
}
