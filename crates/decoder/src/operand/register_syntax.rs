//! Registers as people write them: `v5`, `v5.h`, `s[4:7]`, `[v0,v1]`, `vcc_lo`.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::constant::{LITERAL64, ZERO};
use super::register::{Bank, FEWEST_SGPRS, FIRST_VGPR, Register, Special, VCC, alignment};
use crate::isa::Code;
use crate::syntax::{Cursor, Mistake, RegisterCounts};
use crate::target::Generation;

const BANKS: [(&str, Bank); 5] = [
    ("v", Bank::Vector),
    ("s", Bank::Scalar),
    ("ttmp", Bank::TrapTemporary),
    ("acc", Bank::Accumulator),
    ("a", Bank::Accumulator),
];
/// The special registers have the codes after the SGPRs, and some of those from this one on.
const FIRST_LATE_SPECIAL: u32 = 230;
const LONGEST_TUPLE: i64 = 32;
const LAST_INDEX: i64 = 9999;

impl Register {
    /// Takes a register, if one is next.
    pub fn parse(cursor: &mut Cursor<'_>) -> Result<Option<Register>, Mistake> {
        let mut list = *cursor;
        if !list.take("[") {
            return Register::parse_one(cursor);
        }
        let Some(mut tuple) = Register::parse_one(&mut list)? else { return Ok(None) };
        while list.take(",") {
            let start = list;
            let next = tuple.next();
            if Register::parse_one(&mut list)? != Some(next) {
                return Err(Mistake::new(
                    list.since(start),
                    "the registers of a list must follow each other",
                ));
            }
            tuple.dwords += 1;
        }
        list.expect("]")?;
        *cursor = list;
        Ok(Some(tuple))
    }

    /// The register after its last. VCC follows the last SGPR.
    fn next(self) -> Register {
        let index = self.index + u16::from(self.dwords);
        match index.checked_sub(VCC as u16) {
            Some(index @ ..2) if self.bank == Bank::Scalar => {
                Register { bank: Bank::Special(Special::Vcc), index, dwords: 1 }
            }
            _ => Register { index, dwords: 1, ..self },
        }
    }

    /// For a place that takes only numbers, where a register's name would pass for a symbol.
    pub fn refuse(mut cursor: Cursor<'_>) -> Result<(), Mistake> {
        let start = cursor;
        while cursor.take("-") || cursor.take("|") || cursor.take_call("sext") {}
        match Register::parse(&mut cursor)? {
            Some(_) => {
                Err(Mistake::new(cursor.since(start), "this must be a number, and not a register"))
            }
            None if start.ahead(0) == "off" => Err(start.expected("a number")),
            None => Ok(()),
        }
    }

    fn parse_one(cursor: &mut Cursor<'_>) -> Result<Option<Register>, Mistake> {
        let (start, word) = (*cursor, cursor.ahead(0));
        if !word.starts_with(|first: char| first.is_ascii_lowercase()) {
            return Ok(None);
        }
        let numbered = BANKS.iter().find_map(|&(prefix, bank)| {
            let rest = word.strip_prefix(prefix)?;
            let (digits, half) =
                rest.split_at(rest.bytes().take_while(|&byte| byte != b'.').count());
            let index = digits.parse::<u16>().ok().filter(|&index| i64::from(index) <= LAST_INDEX);
            let is_range = rest.is_empty() && cursor.ahead(1) == "[";
            (index.is_some() || is_range).then_some((in_half(bank, half)?, index))
        });
        let Some((mut bank, index)) = numbered else {
            return Ok(special(word).inspect(|_| cursor.advance()));
        };
        cursor.advance();
        if let Some(index) = index {
            return Ok(Some(Register { bank, index, dwords: 1 }));
        }
        cursor.expect("[")?;
        let first = cursor.integer("a register's number", 0..=LAST_INDEX)?;
        let last = match cursor.take(":") {
            true => cursor.integer("the last register", first..=first + LONGEST_TUPLE - 1)?,
            false => first,
        };
        cursor.expect("]")?;
        if let Some(half) = in_half(bank, cursor.ahead(0)).filter(|&half| half != bank) {
            cursor.advance();
            bank = half;
        }
        let tuple = Register { bank, index: first as u16, dwords: (last - first + 1) as u8 };
        if tuple.runs_into_vcc() {
            let message = format!("no GPU has s{last}; to go on into VCC, write {}", tuple.text());
            return Err(Mistake::new(cursor.since(start), message).about_value());
        }
        Ok(Some(tuple))
    }

    /// Raises the count of its kind to take it in.
    pub fn count_in(self, counts: &mut RegisterCounts) {
        let count = match self.bank {
            Bank::Vector | Bank::LowHalf | Bank::HighHalf => &mut counts.vgprs,
            Bank::Accumulator => &mut counts.agprs,
            Bank::Scalar => &mut counts.sgprs,
            Bank::TrapTemporary | Bank::Special(_) => return,
        };
        *count = (self.index + u16::from(self.dwords)).max(*count);
    }

    /// This register at the operand's width, if it is one of those that serve at any.
    pub fn widened(self, dwords: u8) -> Register {
        match self.bank {
            Bank::Special(Special::Null | Special::Status(_) | Special::FlatScratchBase) => {
                Register { dwords, ..self }
            }
            _ => self,
        }
    }

    /// Its operand code, or why the target has none for it.
    pub fn operand_code(self, code: &Code) -> Result<u32, String> {
        let (cpu, generation) = (code.target.cpu().name(), code.generation());
        let lacking = || format!("{cpu} has no {}", self.text());
        let names_it = |&each: &u32| Register::scalar(each, self.dwords, generation) == Ok(self);
        match self.bank {
            // A rule refuses it, as LLVM does, except in a dual instruction.
            Bank::Special(Special::LdsDirect) if !generation.has_literal64() => Ok(LITERAL64),
            _ if !self.exists(code) => Err(lacking()),
            Bank::Scalar | Bank::TrapTemporary => {
                self.aligned_code(generation).filter(names_it).ok_or_else(|| {
                    let step = alignment(self.dwords);
                    format!("{} is misaligned: it must start at a multiple of {step}", self.text())
                })
            }
            Bank::Special(_) => (FEWEST_SGPRS..ZERO)
                .chain(FIRST_LATE_SPECIAL..FIRST_VGPR)
                .rfind(names_it)
                .ok_or_else(lacking),
            _ if self.index < 256 => Ok(FIRST_VGPR + u32::from(self.index)),
            _ if generation == Generation::Gfx1250 => Err(format!(
                "write v{}, and set the high bits with s_set_vgpr_msb",
                self.index % 256
            )),
            _ => Err(lacking()),
        }
    }
}

fn in_half(bank: Bank, suffix: &str) -> Option<Bank> {
    match (bank, suffix) {
        (_, "") => Some(bank),
        (Bank::Vector, ".l") => Some(Bank::LowHalf),
        (Bank::Vector, ".h") => Some(Bank::HighHalf),
        _ => None,
    }
}

pub(crate) fn is_register(mut cursor: Cursor<'_>) -> bool {
    matches!(Register::parse(&mut cursor), Ok(Some(_)))
}

/// The special registers, and those with the number that is in `word`.
pub(crate) fn register_names_like(word: &str) -> Vec<String> {
    let digits: String = word.chars().filter(char::is_ascii_digit).take(4).collect();
    let number = digits.parse::<u16>().ok();
    let numbered = BANKS.iter().filter_map(|(prefix, _)| Some(format!("{prefix}{}", number?)));
    let special = specials().flat_map(|special| {
        let (name, is_pair) = special.name();
        let halves = ["", "_lo", "_hi"].into_iter().take(if is_pair { 3 } else { 1 });
        halves.map(move |half| [name.trim_start_matches("src_"), half].concat())
    });
    numbered.chain(special).collect()
}

fn specials() -> impl Iterator<Item = Special> {
    use Special::*;
    let all = [
        Vcc,
        Exec,
        M0,
        Null,
        FlatScratch,
        XnackMask,
        TrapBase,
        TrapMemory,
        LdsDirect,
        FlatScratchBase,
    ];
    all.into_iter().chain((0..8).map(Status))
}

/// `src_` may be left out.
fn special(word: &str) -> Option<Register> {
    specials().find_map(|special| {
        let (name, is_pair) = special.name();
        let rest =
            word.strip_prefix(name).or_else(|| word.strip_prefix(name.strip_prefix("src_")?))?;
        let (index, dwords) = match (rest, is_pair) {
            ("", true) => (0, 2),
            ("", false) | ("_lo", true) => (0, 1),
            ("_hi", true) => (1, 1),
            _ => return None,
        };
        Some(Register { bank: Bank::Special(special), index, dwords })
    })
}
