//! What ties code to addresses from outside its own lines: a base address, and where waves stopped.

use super::line::{Line, Numeral, Origin};
use super::notices::notice;
use super::token::{Kind, Prefix, Token};
use super::vocabulary::{AddressPart, is_among, parts};
use crate::{Input, Notice, Options, Severity};

/// A GPU has a few thousand waves, and most of them stop at the same few places.
const MAX_PCS: usize = 1000;
/// Code is loaded at the start of a page, so a PC and its offset in a file agree in these bits.
const WITHIN_PAGE: u64 = 0xfff;

/// The words that name where code starts, and those that may go with them in one name.
const BASES: &str = "base start origin address addr va vaddr";
const CODE_NOUNS: &str = "code shader text program pgm kernel function memory mem dump bytes words dwords \
                          instructions isa disassembly load loaded starts starting gpu virtual";
/// An address after one of these is not the code's.
const OTHER_NOUNS: &str = "fault faulting faulty page access violation stack lds scratch buffer kernarg ring \
                           descriptor data hang hung stopped crash crashed error";

/// A PC that a word announces.
struct NamedPc {
    /// In hex, and in decimal if it can be.
    values: [Option<u64>; 2],
    /// Whether it may count from the start of the code.
    is_offset: bool,
    /// The symbol that it counts from, if it has one.
    symbol: Option<String>,
    /// Where it is, if it is plainly a PC, for when the code does not have it.
    place: Option<Notice>,
}

#[derive(Default)]
pub(crate) struct Anchors {
    /// The addresses of the lines that an arrow points at, and where each of those lines ends.
    arrows: Vec<(u64, u64)>,
    /// The lines of code that have more than the fewest pointers so far, by address.
    pointed: Vec<(u64, usize)>,
    /// The fewest pointers on a line of code, and how many lines have so few.
    fewest: Option<(usize, usize)>,
    named: Vec<NamedPc>,
    halves: [Option<u64>; 2],
    /// Whether the last line asked a debugger for the PC.
    is_asked: bool,
    /// A PC that no code has taken as its address.
    pub announced: Option<u64>,
    /// A base address that no code has taken.
    pub base: Option<u64>,
    pub addresses: Addresses,
}

/// What the addresses of the code count from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Addresses {
    /// The text gives none.
    #[default]
    None,
    Plain,
    /// `+0x10:`
    FromBase,
    /// `PC-8:`
    FromPc,
}

impl From<Origin> for Addresses {
    fn from(origin: Origin) -> Addresses {
        match origin {
            Origin::Zero => Addresses::Plain,
            Origin::Base => Addresses::FromBase,
            Origin::Pc { .. } => Addresses::FromPc,
        }
    }
}

impl Anchors {
    /// Notes that the text points at the instruction at `address`, or at one before `end`.
    pub fn point_at(&mut self, address: u64, end: u64) {
        if self.arrows.len() < MAX_PCS {
            self.arrows.push((address, end));
        }
    }

    /// Notes a line of code. `>` and `*` point at it, unless they are on every line.
    pub fn add_code_line(&mut self, line: &Line<'_>, address: u64, end: u64) {
        if line.has_arrow {
            self.point_at(address, end);
        }
        let (fewest, count) = self.fewest.get_or_insert((line.pointers, 0));
        if line.pointers < *fewest {
            (*fewest, *count) = (line.pointers, 0);
        }
        *count += usize::from(line.pointers == *fewest);
        if (line.pointers > *fewest || *count == 1) && self.pointed.len() < MAX_PCS {
            self.pointed.push((address, line.pointers));
        }
    }

    /// Takes the PCs from a line's named numbers, but for `own`, which is only its address.
    pub fn read_pcs(&mut self, line: &Line<'_>, own: Option<&Numeral>) {
        let answer = self.answer(line).map(|numeral| (AddressPart::Pc, numeral));
        for (part, numeral) in
            line.addresses.iter().chain(&answer).filter(|(_, numeral)| Some(numeral) != own)
        {
            let mut values = [16, 10].map(|radix| line.value_of(numeral, radix));
            match part {
                AddressPart::Plain => continue,
                // A register dump gives it in halves.
                AddressPart::PcLow | AddressPart::PcHigh => {
                    self.halves[usize::from(*part == AddressPart::PcHigh)] = values[0];
                    let [Some(low), Some(high)] = self.halves else { continue };
                    (values, self.halves) = ([Some(high << 32 | low), None], [None; 2]);
                }
                AddressPart::Pc | AddressPart::PcOffset | AddressPart::PcInSymbol => {}
            }
            let symbol = (*part == AddressPart::PcInSymbol).then(|| {
                let name = line
                    .tokens(line.body..numeral.span.start)
                    .filter(|token| token.kind == Kind::Word)
                    .last();
                name.map(|name| line.text.name(name.span())).unwrap_or_default()
            });
            let is_offset = *part == AddressPart::PcOffset || symbol.is_some();
            if numeral.origin == Origin::Base {
                // As in C, such a term is decimal unless it has a prefix.
                values = [values[1].or(values[0]), None];
            }
            self.announced = values[0].filter(|_| !is_offset);
            if self.named.len() < MAX_PCS && self.named.iter().all(|known| known.values != values) {
                // `PC 2` is more likely a computer.
                let is_plain = numeral.span.len() > 2 || is_offset;
                let place = is_plain.then(|| {
                    notice(Severity::Warning, &line.text, numeral.span.clone(), 0, format_args!(""))
                });
                self.named.push(NamedPc { values, is_offset, symbol, place });
            }
        }
    }

    /// The address in `$1 = (void (*)()) 0x1004 <f+4>`, on the line after `p $pc`.
    fn answer(&mut self, line: &Line<'_>) -> Option<Numeral> {
        let was_asked = std::mem::replace(&mut self.is_asked, line.trimmed().ends_with(b" $pc"));
        let mut tokens = (was_asked && line.trimmed().starts_with(b"$"))
            .then(|| line.tokens(line.trimmed_span()))?;
        Some(Numeral::at(&tokens.find(|token| token.prefix == Prefix::Hex)?, &line.text.bytes))
    }

    /// Takes a base address from the part of a line before `end`.
    pub fn read_base(&mut self, line: &Line<'_>, end: usize) {
        const MOST_TOKENS: usize = 48;
        if line.first_number.is_none() || line.is_aside || line.has_assembly() {
            return;
        }
        let (mut word, mut is_about_code) = (&b""[..], false);
        for token in line.tokens(line.body..end).take(MOST_TOKENS) {
            match token.kind {
                Kind::Word | Kind::Mark(b'@') => {
                    word = token.text;
                    if parts(word).any(|part| is_among(part, OTHER_NOUNS)) {
                        return;
                    }
                    is_about_code |= parts(word).any(|part| is_among(part, CODE_NOUNS));
                }
                Kind::Number => {
                    let word = std::mem::take(&mut word);
                    let is_base = |part: &[u8]| is_among(part, BASES);
                    let is_name = parts(word).any(is_base)
                        && parts(word).all(|part| is_base(part) || is_among(part, CODE_NOUNS));
                    let is_place = is_about_code && is_among(word, "at from @");
                    let is_long = token.prefix == Prefix::Hex || token.width >= 4;
                    let is_term = line.text.bytes[..token.start].ends_with(b"+");
                    if (is_name || is_place && is_long) && !is_term {
                        self.base = base_of(line, &token).or(self.base);
                    }
                }
                _ => {}
            }
        }
    }

    /// Moves the code to its base, and gives it its PCs.
    pub fn apply(mut self, input: &mut Input, options: &Options) {
        let (fewest, count) = self.fewest.unwrap_or_default();
        self.pointed.retain(|&(_, pointers)| pointers > fewest);
        if self.pointed.len() <= count {
            std::mem::take(&mut self.pointed).into_iter().for_each(|(pc, _)| self.point_at(pc, pc));
        }
        let Some(first) = input.regions.first().map(|region| region.address) else { return };
        let shift = self.shift(input, first, options);
        input.shift(shift);
        if self.addresses == Addresses::FromPc {
            self.point_at(0, 0);
        }

        let (start, regions) = (first.wrapping_add(shift), &input.regions);
        let has = |pc: &u64| {
            regions.iter().any(|region| region.offset_of(*pc).is_some_and(|at| at % 4 == 0))
        };
        let (mut pcs, mut outside, mut unplaced) = (Vec::new(), Vec::new(), None);
        for named in self.named {
            if let Some(symbol) = &named.symbol {
                let mut labels = regions.iter().flat_map(|region| {
                    let own = region.labels.iter().filter(|label| label.name == *symbol);
                    own.map(|label| region.address.wrapping_add(label.offset as u64))
                });
                match labels
                    .next()
                    .zip(named.values[0])
                    .map(|(start, offset)| start.wrapping_add(offset))
                    .filter(has)
                {
                    Some(pc) => pcs.push(pc),
                    None => unplaced = unplaced.or(named.place),
                }
                continue;
            }
            let values = || named.values.into_iter().flatten();
            let offsets = values()
                .filter(|_| named.is_offset)
                .flat_map(|pc| [shift, start].map(|from| from.wrapping_add(pc)));
            match values().chain(offsets).find(has) {
                Some(pc) => pcs.push(pc),
                None => outside.extend(values().next().zip(named.place)),
            }
        }
        // An arrow on a line of several instructions does not say which.
        let arrows =
            self.arrows.iter().map(|&(pc, end)| pc.wrapping_add(shift)..end.wrapping_add(shift));
        let arrows: Vec<u64> = arrows
            .filter(|line| !pcs.iter().any(|pc| line.contains(pc)))
            .map(|line| line.start)
            .collect();
        pcs.extend(arrows.into_iter().filter(has));
        pcs.sort_unstable();
        pcs.dedup();
        pcs.truncate(MAX_PCS);

        outside.retain(|(named, _)| pcs.iter().all(|pc| (pc ^ named) & WITHIN_PAGE != 0));
        let others = match outside.len().saturating_sub(1) {
            0 => String::new(),
            count => format!(", nor are {count} more"),
        };
        if let Some((pc, place)) = outside.into_iter().next() {
            let remedy = match self.addresses {
                Addresses::None if shift == 0 => {
                    "; the text does not say where the code starts, so give its address"
                }
                _ => "",
            };
            let message = format!("the PC, {pc:#x}, is not in this code{others}{remedy}");
            input.add_notice(Notice { message, address: start, ..place });
        }
        if let Some(place) = unplaced.filter(|_| pcs.is_empty()) {
            let message =
                "the PC counts from a symbol that is not in this code, so no row is marked".into();
            input.add_notice(Notice { message, address: start, ..place });
        }
        input.pcs = pcs;
    }

    /// How far the code is from where its own lines put it. Its `first` address is as they have it.
    fn shift(&self, input: &Input, first: u64, options: &Options) -> u64 {
        let mut pcs = self.named.iter().filter(|pc| !pc.is_offset).filter_map(|pc| pc.values[0]);
        let mut has_pc_after = |shift: u64| {
            pcs.any(|pc| {
                input
                    .regions
                    .iter()
                    .any(|region| region.offset_of(pc.wrapping_sub(shift)).is_some())
            })
        };
        match (self.addresses, self.base) {
            (Addresses::FromPc, _) => self.announced.unwrap_or(first.wrapping_neg()),
            (Addresses::None | Addresses::FromBase, Some(base)) => base,
            (Addresses::Plain, Some(base))
                if first < base && (first == 0 || has_pc_after(base)) =>
            {
                base
            }
            // The user's address is where the PC is to be looked for too.
            (Addresses::None, None) => {
                options.address.filter(|&address| has_pc_after(address)).unwrap_or(0)
            }
            _ => 0,
        }
    }
}

/// Code is aligned, which tells the radix of a number without a prefix.
fn base_of(line: &Line<'_>, number: &Token<'_>) -> Option<u64> {
    let hex = line.value_of(&Numeral::at(number, &line.text.bytes), 16)?;
    let decimal = number.value(10).filter(|_| !number.text.starts_with(b"0"));
    let base =
        decimal.filter(|decimal| decimal.trailing_zeros() > hex.trailing_zeros()).unwrap_or(hex);
    base.is_multiple_of(4).then_some(base)
}
