//! The names under which GPUs are sold, however people space or shorten them.

use alloc::format;
use alloc::string::String;

use super::Cpu;
use super::product_table::{BRANDS, CONSOLES, PRODUCTS};

/// A product or a chip, by a name that works in place of a CPU's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Product {
    /// `Radeon RX 7900 XTX`, `Navi 31`
    pub name: &'static str,
    /// Its CPU, or the nearest if there is a [caveat](Self::caveat).
    pub cpu: Cpu,
    is_exact: bool,
}

impl Product {
    /// Every known product and chip.
    pub fn all() -> impl Iterator<Item = Product> {
        let rows = PRODUCTS.iter().map(|row| (row, true));
        let rows = rows.chain(CONSOLES.iter().map(|row| (row, false)));
        rows.flat_map(|(&(cpu, names), is_exact)| {
            let cpu = Cpu::from_name(cpu).expect("a product's CPU is in the table");
            names.split(", ").map(move |name| Product { name, cpu, is_exact })
        })
    }

    /// Those whose name is `text` or starts with it, whatever the case and spacing, and with any
    /// brands left out. Whole matches come first.
    pub fn search(text: &str) -> impl Iterator<Item = Product> + use<> {
        let typed = squeezed(text);
        [Match::Whole, Match::Model, Match::Start]
            .into_iter()
            .flat_map(move |wanted| matching(typed.clone(), wanted))
    }

    /// A sentence for the user, if LLVM has no CPU for this product and `cpu` is only the nearest.
    pub fn caveat(self) -> Option<String> {
        let (name, cpu) = (self.name, self.cpu.name());
        (!self.is_exact).then(|| {
            format!("{name} has no CPU in LLVM; {cpu} is the nearest, and some instructions differ")
        })
    }
}

/// The product that `text` names, if that leaves no doubt about the CPU.
pub(super) fn named(text: &str) -> Option<Product> {
    let typed = squeezed(text);
    // Bare numbers recur in every product line, including those that are not in the table.
    if typed.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let mut kinds = [Match::Whole, Match::Model].into_iter();
    let (first, mut others) = kinds.find_map(|wanted| {
        let mut products = matching(typed.clone(), wanted);
        Some((products.next()?, products))
    })?;
    others.all(|other| other.cpu == first.cpu).then_some(first)
}

/// How much of a name was typed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Whole,
    /// All but some brands.
    Model,
    /// The start of that.
    Start,
}

fn matching(typed: String, wanted: Match) -> impl Iterator<Item = Product> {
    Product::all().filter(move |product| compare(&typed, product.name) == Some(wanted))
}

fn compare(typed: &str, name: &str) -> Option<Match> {
    let whole = squeezed(name);
    if !typed.is_empty() && whole.starts_with(typed) {
        return Some(if whole == typed { Match::Whole } else { Match::Start });
    }
    let (brand, rest) = name.split_once(' ').filter(|(word, _)| BRANDS.contains(word))?;
    let after_brand = typed.strip_prefix(&squeezed(brand)).and_then(|typed| compare(typed, rest));
    Some(after_brand.into_iter().chain(compare(typed, rest)).min()?.max(Match::Model))
}

/// Letters and digits in lower case, without what drivers put around a name: `AMD Radeon(TM) 780M Graphics`.
fn squeezed(text: &str) -> String {
    let mut letters = text.to_ascii_lowercase().replace("(tm)", "");
    letters.retain(|letter| letter.is_ascii_alphanumeric());
    let name = letters.strip_prefix("amd").unwrap_or(&letters);
    name.strip_suffix("graphics").unwrap_or(name).into()
}
