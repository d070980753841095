//! Chooses among the layouts that a text allows, by their structure and by how well they decode.
//!
//! All evidence is in bits, as the decoder's plausibility is.

use super::Layout;
use super::candidates;
use crate::ByteOrder;
use crate::dump::code_scorer::CodeScorer;
use crate::dump::cross_check::names;
use crate::dump::overview::Sample;
use crate::dump::values::{Values, is_placeholder};
use crate::lines::line::{Line, Place};
use crate::lines::notation::{Notation, unescape};
use crate::lines::token::{Kind, Prefix};
use crate::target::representative_targets;

/// This much of a column is decoded.
const TRIAL_BYTES: usize = 1024;
/// A reading that is less than this far behind is as good as the best.
const TIE: i64 = 8;
/// The cost of a value that does not fit the notation, and of code that is not whole dwords.
const MISFIT: i64 = 24;
/// What a gutter adds to the order that it matches.
const PROOF: i64 = 1000;
/// What each line adds whose text names the instruction that its bytes start, and how many are asked.
const CONFIRMATION: i64 = 40;
const WITNESSES: usize = 16;
/// What assembly text beside a column says for each of its dwords.
const LISTING: i64 = 40;

/// The best layout of one column.
#[derive(Debug)]
pub(crate) struct Candidate<'a> {
    pub layout: Layout,
    pub sample: &'a Sample<'a>,
    /// The start of its code.
    pub bytes: Vec<u8>,
    /// The byte orders that its notation allows.
    pub orders: Vec<ByteOrder>,
    /// Another layout of the column that is about as good.
    pub rival: Option<Layout>,
    /// Whether its byte order is not the one that such text usually has, on little evidence.
    pub is_surprising: bool,
    /// Whether the text beside it names the instructions that it decodes to.
    pub is_confirmed: bool,
    /// How strongly the text suggests that this column is the code, once it has been weighed.
    pub weight: i64,
}

impl<'a> Candidate<'a> {
    /// `None` if the column cannot be code.
    pub fn of(
        sample: &'a Sample<'a>,
        order: Option<ByteOrder>,
        scorer: CodeScorer,
    ) -> Option<Self> {
        let mut layouts = candidates::layouts(sample.column, &sample.lines);
        // No byte order that the user can choose describes wide numbers.
        if order.is_some() && layouts.len() > 1 {
            layouts.retain(|layout| layout.notation != Notation::Wide);
        }
        let mut trials = Vec::new();
        for layout in layouts {
            add_trials(layout, &sample.lines, order, &mut trials);
        }
        if trials.iter().any(|trial| trial.layout != trials[0].layout) {
            for trial in &mut trials {
                let fit = scorer.best_fit(&trial.bytes);
                (trial.score, trial.is_sound) = (fit.score, fit.all_decode);
            }
        }
        // People paste words that do not decode on purpose, so noise never displaces the usual reading.
        let usual = trials.iter().map(|trial| trial.prior).max()?;
        trials.retain(|trial| trial.prior == usual || 2 * trial.score > trial.bytes.len() as i64);
        trials.sort_by_key(|trial| -trial.total());
        let (best, others) = trials.split_first()?;
        let is_rival = |other: &&Trial| {
            other.is_sound && other.bytes != best.bytes && best.total() - other.total() < TIE
        };
        Some(Candidate {
            layout: best.layout,
            sample,
            bytes: best.bytes.clone(),
            orders: best.orders.clone(),
            rival: others.iter().find(is_rival).map(|other| other.layout),
            is_surprising: best.prior + TIE <= usual && best.bytes.len() <= 8,
            is_confirmed: best.is_confirmed,
            weight: 0,
        })
    }

    /// How well it decodes, for each dword.
    pub fn plausibility(&self, scorer: CodeScorer) -> i64 {
        4 * scorer.best_fit(&self.bytes).score / self.bytes.len().max(4) as i64
    }

    /// What its place alone says for each of its dwords being code.
    pub fn structure(&self) -> i64 {
        let lines = &self.sample.lines;
        let is_listing = 2 * lines.iter().filter(|line| line.has_assembly()).count() >= lines.len();
        let place = match self.layout.column.place {
            _ if is_listing => LISTING,
            Place::Named { means_code: true, .. } => 16,
            Place::Data => 12,
            _ => 0,
        };
        place + if self.layout.is_proven() { 12 } else { 0 }
    }

    /// Sets its weight, which a column that stands alone has no need of.
    pub fn weigh(&mut self, scorer: CodeScorer) {
        /// More noise is no more convincing.
        const MOST_NOISE: i64 = 4;
        let (plausibility, lines) = (self.plausibility(scorer), &self.sample.lines);
        let sampled: usize = lines.iter().map(|line| self.layout.size_of(line)).sum();
        let scale = self.sample.width as f64 / self.sample.sampled_width.max(1) as f64;
        let size = (sampled.max(self.bytes.len()) as f64 * scale) as i64;
        let weight = match plausibility {
            1.. => (self.structure() + plausibility) * size,
            _ if self.structure() >= LISTING => self.structure() * size / 2,
            _ => self.structure() * size.min(4 * MOST_NOISE),
        };
        self.weight = match self.layout.column {
            column if !column.is_muted => weight,
            column if column.place == Place::Data => weight / 256,
            _ => weight / 16,
        };
    }
}

/// A layout in one byte order, and the evidence for it.
struct Trial {
    layout: Layout,
    bytes: Vec<u8>,
    /// The byte orders that its notation allows.
    orders: Vec<ByteOrder>,
    /// What the text alone says for it.
    prior: i64,
    is_confirmed: bool,
    /// How well it decodes, and whether all of it does. A trial with no rival is not decoded.
    score: i64,
    is_sound: bool,
}

impl Trial {
    fn total(&self) -> i64 {
        self.prior + self.score
    }
}

/// Adds a trial for each byte order that `layout` allows. `chosen` takes the place of them all.
fn add_trials(
    layout: Layout,
    lines: &[Line<'_>],
    chosen: Option<ByteOrder>,
    trials: &mut Vec<Trial>,
) {
    let (digits, misfits) = digit_bytes(&layout, lines);
    let is_whole = digits.len().is_multiple_of(4) || digits.len() >= TRIAL_BYTES;
    // Bare numbers are code even if they are damaged or cut short. Among words they are not.
    let is_firm = layout.column.place == Place::Data && !layout.column.is_muted;
    if !is_firm && (digits.len() < 4 || !is_whole && !layout.is_proven() && digits.len() < 12) {
        return;
    }
    let cost = MISFIT * (misfits + i64::from(!is_whole));
    let usual = orders(&layout, lines, digits.len());
    let has_groups = usual.len() > 1 || layout.notation.value_size() != Some(1) && digits.len() > 1;
    for &(own, prior) in &usual {
        let order = chosen.filter(|_| has_groups).unwrap_or(own);
        let mut bytes = digits.clone();
        order.apply(&mut bytes);
        let orders = usual.iter().map(|pair| pair.0).collect();
        let layout = Layout { order, ..layout };
        let (asked, confirmed) = confirmations(&layout, lines);
        let prior = prior - cost + CONFIRMATION * confirmed as i64;
        let is_confirmed = 2 * confirmed > asked;
        trials.push(Trial { layout, bytes, orders, prior, is_confirmed, score: 0, is_sound: true });
    }
}

/// How many of the first lines have an instruction's text, and on how many it names what their bytes start.
fn confirmations(layout: &Layout, lines: &[Line<'_>]) -> (usize, usize) {
    let with_text = lines.iter().filter_map(|line| Some((line, line.statement()?)));
    with_text.take(WITNESSES).fold((0, 0), |(asked, confirmed), (line, statement)| {
        let bytes =
            Values::of(line, layout, None).map(|values| values.bytes(line)).unwrap_or_default();
        let mnemonic = &line.text.bytes[statement.mnemonic];
        let is_named = bytes.len() >= 4
            && representative_targets().iter().any(|&target| names(target, mnemonic, &bytes));
        (asked + usize::from(bytes.len() >= 4), confirmed + usize::from(is_named))
    })
}

/// The first bytes of a column in the order of their digits, and how many values did not fit.
fn digit_bytes(layout: &Layout, lines: &[Line<'_>]) -> (Vec<u8>, i64) {
    let (mut bytes, mut misfits) = (Vec::new(), 0);
    for line in lines.iter().filter(|line| layout.leading == 0 || !layout.is_ruler(line)) {
        let (notation, start) = (layout.notation_of(line), bytes.len());
        for mut value in layout.values(line).take(TRIAL_BYTES) {
            if notation.size_of(&value).is_some() {
                value.body = &value.body[..value.body.len().min(2 * TRIAL_BYTES)];
                notation.append(&value, &mut bytes);
            } else if value.kind == Kind::Escaped {
                misfits += i64::from(unescape(&value, &mut bytes).is_err());
            } else if is_placeholder(&value, notation, layout) {
                bytes.push(0);
            } else {
                misfits += 1;
            }
        }
        // A word before the numbers may happen to be hex: `should be 01 05 0a 06`.
        if layout.column.place == Place::Prose && (bytes.len() - start) % 4 == 1 {
            bytes.remove(start);
        }
        if bytes.len() >= TRIAL_BYTES {
            bytes.truncate(TRIAL_BYTES);
            break;
        }
    }
    (bytes, misfits)
}

/// The byte orders that a column allows, each with the odds that the text alone gives it.
fn orders(layout: &Layout, lines: &[Line<'_>], size: usize) -> Vec<(ByteOrder, i64)> {
    use ByteOrder::{Dwords, Halfwords, Memory, Qwords};
    let mut sample = Vec::new();
    lines.iter().for_each(|line| layout.sample(line, &mut sample));
    let values = || sample.iter();
    let first_width = values().next().map_or(0, |value| value.width);
    let is_even = || values().skip_while(|value| value.width == first_width).nth(1).is_none();
    let is_prefixed = values().any(|value| value.prefix == Prefix::Hex);
    let runs = || lines.iter().flat_map(|line| layout.runs(line));
    if values().any(|value| value.kind == Kind::Escaped) {
        return vec![(Memory, 0)];
    }
    if let Some(size) = runs().filter_map(|run| run.declared_size).max() {
        let own = ByteOrder::of_size(size.into()).unwrap_or_default();
        return [(own, 0), (Memory, -PROOF)][..if size == 1 { 1 } else { 2 }].into();
    }
    let is_listing = lines.iter().any(|line| line.has_assembly());
    let mut orders = match layout.notation {
        Notation::Hex(1) => vec![(Memory, 0)],
        // Real dwords hardly ever look binary.
        Notation::Plain { radix: 2, .. } if values().any(|value| value.text[0] == b'1') => {
            vec![(layout.order, if size >= 4 { TIE } else { -2 })]
        }
        Notation::Wide if is_prefixed => vec![(layout.order, 2)],
        Notation::Plain { .. } | Notation::Wide => vec![(layout.order, -2)],
        Notation::Hex(4) if lines.iter().any(|line| line.is_swapped) => {
            vec![(Dwords, -12), (Memory, 0)]
        }
        Notation::Hex(4) if is_prefixed || is_listing => vec![(Dwords, 0), (Memory, -24)],
        Notation::Hex(4) => vec![(Dwords, 0), (Memory, -8)],
        Notation::Hex(_) => vec![(layout.order, 0), (Dwords, -8), (Memory, -8)],
        Notation::Unbroken => {
            let grouped = match first_width {
                _ if !is_even() => None,
                4 => Some((Halfwords, -2)),
                16 => Some((Qwords, -6)),
                _ => None,
            };
            [(Memory, 0), (Dwords, if is_listing { 0 } else { -6 })]
                .into_iter()
                .chain(grouped)
                .collect()
        }
    };
    orders.retain(|&(order, prior)| prior == 0 || size.is_multiple_of(order.size()));
    let proven = lines.iter().find_map(|line| line.gutter?.order);
    for (order, prior) in &mut orders {
        *prior += if Some(*order) == proven { PROOF } else { 0 };
    }
    orders
}
