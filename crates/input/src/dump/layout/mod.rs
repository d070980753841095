//! A layout: where on each line the code is, how it is spelled, and where its address is.

mod addresses;
mod candidates;
mod leading_numbers;
pub mod ranking;

use crate::ByteOrder;
use crate::lines::line::{Column, ColumnValues, Line, Numeral, Place, Run};
use crate::lines::notation::Notation;
use crate::lines::token::Token;
use crate::lines::vocabulary::AddressPart;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub column: Column,
    /// How many numbers at the start of the column are not code: an address, a line number.
    pub leading: usize,
    pub notation: Notation,
    pub order: ByteOrder,
    pub addressing: Option<Addressing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Addressing {
    pub slot: Slot,
    pub radix: u8,
    /// Whether some line's address is seen to follow from the one before.
    pub is_proven: bool,
}

/// Which number on a line is its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    /// The one that a word such as `PC` announces.
    Named,
    /// The last one before the code.
    Nearest,
    First,
}

impl Layout {
    /// The line's runs in this layout's column.
    pub fn runs<'a>(&self, line: &'a Line<'_>) -> impl Iterator<Item = &'a Run> + Clone + use<'a> {
        line.runs_in(self.column)
    }

    /// The values on a line, with those of the leading number.
    pub fn tokens<'a>(&self, line: &'a Line<'_>) -> ColumnValues<'a> {
        line.values_in(&line.runs, self.column)
    }

    pub fn values<'a>(&self, line: &'a Line<'_>) -> ColumnValues<'a> {
        let mut values = self.tokens(line);
        for _ in 0..self.leading {
            values.next();
        }
        values
    }

    /// Appends the values of a line. Of a very long one, the first are enough to tell its notation.
    pub fn sample<'a>(&self, line: &'a Line<'_>, values: &mut Vec<Token<'a>>) {
        const MOST_VALUES: usize = 512;
        values.extend(self.values(line).take(MOST_VALUES));
    }

    /// Whether its addresses are seen to count its bytes.
    pub fn is_proven(&self) -> bool {
        self.addressing.is_some_and(|found| found.is_proven)
    }

    /// The notation of a line. A directive has its own.
    pub fn notation_of(&self, line: &Line<'_>) -> Notation {
        match self.runs(line).next().and_then(|run| run.declared_size) {
            Some(size) => Notation::Plain { radix: 10, size },
            None => self.notation,
        }
    }

    /// How many bytes a line holds, counting damaged values as whole.
    pub fn size_of(&self, line: &Line<'_>) -> usize {
        let notation = self.notation_of(line);
        let (mut values, mut total) = (self.values(line), 0);
        while let Some(value) = values.next() {
            let count = values.take_stretch(&value, notation).map_or(1, |stretch| stretch.count);
            total += match notation.size_of(&value) {
                Some(size) => count * size,
                None if value.is_damaged_number() => value.width / 2,
                None => 0,
            };
        }
        total
    }

    pub fn numeral(&self, line: &Line<'_>, slot: Slot) -> Option<Numeral> {
        let of_token = |token: Token<'_>| Numeral::at(&token, &line.text.bytes);
        match slot {
            Slot::Named => named_address(line).cloned(),
            Slot::Nearest if self.leading > 0 => {
                self.tokens(line).nth(self.leading - 1).map(of_token)
            }
            Slot::Nearest => match self.runs(line).next() {
                Some(run) => run.before.clone(),
                None => line.first_number.clone().filter(|number| number.is_marked),
            },
            Slot::First => {
                let first_value = self.values(line).next().map_or(usize::MAX, |value| value.start);
                line.first_number.clone().filter(|number| number.span.start < first_value)
            }
        }
    }

    /// A line's address, and the number that gives it.
    pub fn address(&self, line: &Line<'_>) -> Option<(u64, Numeral)> {
        let Addressing { slot, radix, .. } = self.addressing?;
        let numeral = self.numeral(line, slot)?;
        Some((line.value_of(&numeral, radix)?, numeral))
    }

    /// Whether the column holds nothing but code, so that whatever else is in it is a fault.
    pub fn is_plain(&self) -> bool {
        self.column.place == Place::Data && self.addressing.is_none() && self.leading == 0
    }

    /// Whether a line only numbers the columns of a dump: `00 01 02 … 0f`.
    pub fn is_ruler(&self, line: &Line<'_>) -> bool {
        const SHORTEST: usize = 8;
        let mut tokens = self.tokens(line);
        let counts = |at: usize| {
            tokens
                .next()
                .is_some_and(|n| (at > 0 || n.width <= 2) && n.value(16) == Some(at as u64))
        };
        self.runs(line).next().is_some_and(|run| run.before.as_ref().is_none_or(|n| !n.is_marked))
            && (0..SHORTEST).all(counts)
    }
}

/// The last address that a word announces. Where a PC lies just after another, that one is the code's.
fn named_address<'a>(line: &'a Line<'_>) -> Option<&'a Numeral> {
    const FURTHEST_PC: u64 = 4096;
    let last = |wanted| line.addresses.iter().rfind(|pair| pair.0 == wanted).map(|pair| &pair.1);
    let (Some(plain), Some(pc)) = (last(AddressPart::Plain), last(AddressPart::Pc)) else {
        return last(AddressPart::Plain).or(last(AddressPart::Pc));
    };
    let distance =
        line.value_of(pc, 16).zip(line.value_of(plain, 16)).map(|(pc, at)| pc.wrapping_sub(at));
    Some(if distance.is_some_and(|distance| distance < FURTHEST_PC) { plain } else { pc })
}
