//! The shares of cases on which two readers agree, and their floors.

use crate::case::{Case, GROUP_BITS, Probe, Reading, Tier, hex};
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The floors under 100% leave room for LLVM's own bugs, which the decoder need not copy.
pub fn score(
    cases: &[Case],
    decode: impl Fn(Probe) -> Result<Option<Reading>>,
) -> Result<[Figure; 4]> {
    let [mut legal, mut odd, mut invalid, mut encoding] =
        [("legal", 100.0), ("odd", 98.0), ("invalid", 98.0), ("encoding", 99.5)]
            .map(|(name, floor)| Figure::new(name, floor));
    for case in cases {
        let ours = decode(case.probe)?;
        let figure = match case.tier {
            Tier::Legal => &mut legal,
            Tier::Odd => &mut odd,
            Tier::Invalid => &mut invalid,
        };
        let text = |reading: &Reading| format!("{}  ({} bytes)", reading.text, reading.length);
        figure.count(case, ours.as_ref(), text);
        if case.reading.as_ref().is_some_and(|theirs| theirs.encoding.len() == theirs.length) {
            encoding.count(case, ours.as_ref(), |reading| hex(&reading.encoding));
        }
    }
    Ok([legal, odd, invalid, encoding])
}

/// The share of some cases on which the decoder agrees with LLVM.
pub struct Figure {
    pub name: &'static str,
    /// In percent.
    floor: f64,
    total: usize,
    /// By the top bits, which stand for the format: one fault seldom shows in one mnemonic only.
    misses: BTreeMap<u32, Misses>,
}

struct Misses {
    count: usize,
    example: String,
}

impl Figure {
    pub fn new(name: &'static str, floor: f64) -> Figure {
        Figure { name, floor, total: 0, misses: BTreeMap::new() }
    }

    pub fn count(
        &mut self,
        case: &Case,
        ours: Option<&Reading>,
        aspect: impl Fn(&Reading) -> String,
    ) {
        let readings = [case.reading.as_ref(), ours];
        let [expected, got] = readings.map(|r| r.map_or_else(|| "invalid".to_owned(), &aspect));
        let length = readings.iter().flatten().map(|reading| reading.length).max();
        self.compare(case.probe, length.unwrap_or(4), &expected, &got);
    }

    pub fn compare(&mut self, probe: Probe, length: usize, expected: &str, got: &str) {
        self.total += 1;
        if expected == got {
            return;
        }
        let misses = self.misses.entry(probe.top_bits(GROUP_BITS)).or_insert_with(|| {
            let bytes = hex(&probe.bytes()[..length]);
            let example = format!("{bytes}\n{:10}llvm  {expected}\n{:10}ours  {got}", "", "");
            Misses { count: 0, example }
        });
        misses.count += 1;
    }

    fn missed(&self) -> usize {
        self.misses.values().map(|misses| misses.count).sum()
    }

    /// Rounded down, so that 100 means no miss.
    pub fn percent(&self) -> f64 {
        (100_000 * (self.total - self.missed()) / self.total.max(1)) as f64 / 1000.0
    }

    /// A figure with no cases fails, since it shows nothing.
    pub fn passes(&self) -> bool {
        self.percent() >= self.floor
    }

    pub fn print(&self, kinds: usize) {
        let percent = self.percent();
        let Figure { name, floor, total, .. } = self;
        let verdict = if self.passes() { "" } else { "  FAILED" };
        let missed = self.missed();
        println!(
            "  {name:10}{percent:8.3}%  {missed:6} of {total:6} differ  floor {floor}%{verdict}"
        );
        let mut commonest: Vec<&Misses> = self.misses.values().collect();
        commonest.sort_by_key(|misses| Reverse(misses.count));
        for Misses { count, example } in commonest.into_iter().take(kinds) {
            println!("      {count} like {example}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nop() -> Reading {
        Reading { text: "s_nop 0".into(), length: 4, encoding: vec![0, 0, 0x80, 0xbf] }
    }

    /// The figures that fail when the decoder reads the nop and the invalid word like this.
    fn failures(for_nop: Option<Reading>, for_invalid: Option<Reading>) -> Vec<&'static str> {
        let (good, bad) = (Probe::from_bytes(&nop().encoding), Probe::from_bytes(&[]));
        let cases = [
            Case { probe: good, tier: Tier::Legal, reading: Some(nop()), assembled: None },
            Case { probe: good, tier: Tier::Odd, reading: Some(nop()), assembled: None },
            Case { probe: bad, tier: Tier::Invalid, reading: None, assembled: None },
        ];
        let decode = |probe| Ok(if probe == good { for_nop.clone() } else { for_invalid.clone() });
        score(&cases, decode).unwrap().iter().filter(|f| !f.passes()).map(|f| f.name).collect()
    }

    #[test]
    fn each_kind_of_difference_fails_its_figure() {
        assert_eq!(failures(Some(nop()), None), [""; 0]);
        let respaced = Reading { text: "s_nop  0".into(), ..nop() };
        assert_eq!(failures(Some(respaced), None), ["legal", "odd"]);
        assert_eq!(failures(Some(Reading { length: 8, ..nop() }), None), ["legal", "odd"]);
        assert_eq!(failures(Some(Reading { encoding: vec![0; 4], ..nop() }), None), ["encoding"]);
        assert_eq!(failures(Some(nop()), Some(nop())), ["invalid"]);
        assert_eq!(failures(None, None), ["legal", "odd", "encoding"]);
    }
}
