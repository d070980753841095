//! Tells instructions apart by their text alone, so that coverage needs no tables.

use crate::case::{GROUP_BITS, Probe, Reading};

/// What DPP8, DPP16 and SDWA always print.
const LANE_CONTROLS: [&str; 3] = ["dpp8:", "row_mask:", "src0_sel:"];

/// One way of encoding one operation: with or without a literal, DPP, a returned value, …
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Form {
    /// With its suffix. A dual instruction has both of its mnemonics here.
    pub mnemonic: String,
    pub length: usize,
    /// LLVM takes some operations in the format of another generation too.
    group: u32,
    commas: usize,
    /// How many address registers are switched off.
    offs: usize,
    /// One of [`LANE_CONTROLS`]. Neither the suffix nor the length tells them apart.
    lane_control: Option<&'static str>,
}

impl Form {
    pub fn of(reading: &Reading) -> Form {
        let mnemonics: Vec<&str> = halves(&reading.text).map(mnemonic).collect();
        let commas = halves(&reading.text).map(operand_commas).sum();
        Form { mnemonic: mnemonics.join("::"), commas, ..Form::of_half(&reading.text, reading) }
    }

    /// The form of each half of a dual instruction, or else the one form.
    pub fn of_halves(reading: &Reading) -> impl Iterator<Item = Form> {
        halves(&reading.text).map(|half| Form::of_half(half, reading))
    }

    /// Such a form is a neighbour of a plainer one, and leads nowhere that that one does not.
    pub fn has_lane_control(&self) -> bool {
        self.lane_control.is_some()
    }

    fn of_half(text: &str, reading: &Reading) -> Form {
        Form {
            mnemonic: mnemonic(text).to_owned(),
            length: reading.length,
            group: Probe::from_bytes(&reading.encoding).top_bits(GROUP_BITS),
            commas: operand_commas(text),
            offs: text.split([' ', ',']).filter(|&word| word == "off").count(),
            lane_control: LANE_CONTROLS.into_iter().find(|sign| text.contains(sign)),
        }
    }
}

fn halves(text: &str) -> impl Iterator<Item = &str> {
    text.split(" :: ")
}

pub fn mnemonic(text: &str) -> &str {
    text.split(' ').next().unwrap_or_default()
}

/// The commas between operands, which leaves out those in brackets and comments.
fn operand_commas(text: &str) -> usize {
    let (mut depth, mut commas) = (0, 0);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'[' | b'(' => depth += 1,
            b']' | b')' => depth -= 1,
            b'/' if text[at..].starts_with("/*") => depth += 1,
            b'*' if text[at..].starts_with("*/") => depth -= 1,
            b',' if depth == 0 => commas += 1,
            _ => {}
        }
    }
    commas
}

/// How many comments such as `/*Invalid register…*/` LLVM has put into the text.
pub fn complaints(text: &str) -> usize {
    text.matches("/*").count()
}

/// The operands without their digits. Texts that share this share their [`vocabulary`], and this is
/// much quicker to get.
pub fn outline(text: &str) -> Vec<u8> {
    text[mnemonic(text).len()..].bytes().filter(|byte| !byte.is_ascii_digit()).collect()
}

/// The names and signs after the mnemonic, without their numbers: each one is a rule of printing.
pub fn vocabulary(text: &str) -> impl Iterator<Item = String> {
    let operands = &text[mnemonic(text).len()..];
    let words = operands.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let names = words.map(|word| match word.starts_with("0x") {
        true => "0x".to_owned(),
        false => word.replace(|c: char| c.is_ascii_digit(), ""),
    });
    let signs = operands.matches(['-', '|', '.']).map(str::to_owned);
    names.filter(|name| !name.is_empty()).chain(signs)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn form(text: &str) -> Form {
        Form::of(&Reading { text: text.into(), length: 8, encoding: Vec::new() })
    }

    #[test]
    fn operand_values_do_not_change_the_form() {
        let plain = form("v_mov_b32_dpp v1, v2 row_shl:1 row_mask:0x1");
        assert_eq!(
            plain,
            form("v_mov_b32_dpp v3, s1/*Invalid, very*/ quad_perm:[0,1] row_mask:0x0")
        );
        assert_ne!(plain, form("v_mov_b32_dpp v1, v2 dpp8:[0,0,0,0,0,0,0,0]"));
        assert_ne!(
            form("flat_atomic_or_b32 v[0:1], v2"),
            form("flat_atomic_or_b32 v3, v[0:1], v2")
        );
        assert_ne!(form("v_a v0 :: v_b v1"), form("v_a v0 :: v_c v1"));
    }

    #[test]
    fn vocabulary_drops_numbers() {
        let words: Vec<String> = vocabulary("v_add_f32_e64 v5, -ttmp3, 0xab mul:2").collect();
        assert_eq!(words, ["v", "ttmp", "0x", "mul", "-"]);
    }
}
