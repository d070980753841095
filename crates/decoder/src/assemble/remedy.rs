//! What would mend an instruction. A mistake says what is wrong, and this adds what to write.
//!
//! It is slow, since it tries its proposals, so it runs once, after every form has failed.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::Assembler;
use super::encode::modifiers_of;
use super::mnemonics::Candidate;
use super::names::nearest_name;
use crate::operand::OperandSlot;
use crate::syntax::lexer::{self, Lexeme, Token, nesting};
use crate::syntax::{Cause, Mistake, Symbols};

/// The names that one bit of the cache policy has had, before gfx12 made fields of them.
const CACHE_BITS: [[&str; 2]; 3] = [["glc", "sc0"], ["slc", "nt"], ["scc", "sc1"]];
const MOST_LISTED: usize = 12;

/// An instruction that does not assemble.
struct Patient<'a> {
    assembler: &'a Assembler,
    text: &'a str,
    tokens: &'a [Token<'a>],
    /// The forms of the mnemonic that the mistake belongs to.
    forms: Vec<Candidate>,
    address: u64,
    symbols: Symbols<'a>,
}

impl Assembler {
    pub(super) fn with_remedy(
        &self,
        mistake: Mistake,
        (text, tokens): (&str, &[Token<'_>]),
        address: u64,
        symbols: Symbols<'_>,
    ) -> Mistake {
        let mut halves = tokens.split(|token| token.text == "::").filter_map(<[_]>::first);
        let mnemonic = halves.rfind(|mnemonic| mnemonic.start <= mistake.span.start);
        let mnemonic = mnemonic.filter(|word| word.span() != mistake.span);
        let Some(forms) =
            mnemonic.and_then(|word| self.mnemonics.candidates(word, self.target).ok())
        else {
            return mistake;
        };
        let patient = Patient {
            assembler: self,
            text,
            tokens,
            forms: forms.iter().copied().collect(),
            address,
            symbols,
        };
        patient.lane_mask().or_else(|| patient.token(&mistake)).unwrap_or(mistake)
    }
}

/// A warning on a dword such as `3e000000`, which assembles because its `e` passes for an exponent.
pub(super) fn float_that_may_be_hex(token: &Token<'_>) -> Option<(Range<usize>, String)> {
    let (Lexeme::Float(_), digits) = (token.lexeme, token.text) else { return None };
    (digits.len() == 8 && digits.bytes().all(|byte| byte.is_ascii_hexdigit())).then(|| {
        (token.span(), format!("this is read as a decimal float; hex is written 0x{digits}"))
    })
}

impl Patient<'_> {
    fn assembles_with(&self, span: Range<usize>, new: &str) -> bool {
        let text = [&self.text[..span.start], new, &self.text[span.end..]].concat();
        let tokens = lexer::tokens(&text);
        tokens.is_ok_and(|all| self.assembler.as_written(&all, self.address, self.symbols).is_ok())
    }

    fn operands(&self) -> impl Iterator<Item = &'static OperandSlot> {
        self.forms.iter().flat_map(|each| each.operation.form.operands())
    }

    /// A lane mask that is left out, or a carry-out where there is none.
    fn lane_mask(&self) -> Option<Mistake> {
        let mut depth = 0;
        let written = self.tokens[1..].split(|token| {
            depth += nesting(token);
            depth == 0 && token.text == ","
        });
        let written: Vec<&Token<'_>> = written.filter_map(<[_]>::first).collect();
        let is_vcc = |token: &Token<'_>| matches!(token.text, "vcc" | "vcc_lo");
        let vcc = if self.assembler.target.lane_mask_dwords() == 1 { "vcc_lo" } else { "vcc" };
        let values = self.forms.last()?.operation.form.operands().filter_map(|each| match each {
            OperandSlot::Value(value) => Some(value),
            _ => None,
        });
        let masks: Vec<_> = values.enumerate().filter(|(_, value)| value.is_lane_mask()).collect();
        if let ([], [_, carry, next, ..]) = (&masks[..], &written[..])
            && is_vcc(carry)
            && self.assembles_with(carry.start..next.start, "")
        {
            let cpu = self.assembler.target.cpu().name();
            let message = format!(
                "this instruction has no carry-out on {cpu}; leave {} out, or use one with _co_ in its name",
                carry.text
            );
            return Some(Mistake::new(carry.span(), message));
        }
        masks.into_iter().find_map(|(index, mask)| {
            let what = match (mask.is_written(), index) {
                (true, 0) => "the lane mask that takes the result",
                (true, _) => "the carry-out",
                (false, _) => "the lane mask to read",
            };
            let end = self.tokens.last()?.span().end;
            let (span, new, place) = match written.get(index) {
                Some(next) if is_vcc(next) => return None,
                Some(next) => (next.span(), format!("{vcc}, "), "before this"),
                None => (end..end, format!(", {vcc}"), "here"),
            };
            let number = index + 1;
            let message =
                format!("operand {number} is missing: {what}; write {vcc} or SGPRs {place}");
            let is_mended = self.assembles_with(span.start..span.start, &new);
            is_mended.then(|| Mistake::new(span, message))
        })
    }

    /// A better word for the one that is at fault.
    fn token(&self, mistake: &Mistake) -> Option<Mistake> {
        let index = self.tokens.iter().position(|token| token.span() == mistake.span)?;
        let token = &self.tokens[index];
        let takes = |new: &str| self.assembles_with(token.span(), new);
        let advice = match (token.lexeme, token.text) {
            (Lexeme::Name, _) if mistake.cause == Cause::Surplus => {
                return self.modifier(index).map(|message| Mistake::new(token.span(), message));
            }
            (Lexeme::Name, "s") if self.takes_narrow_address(index) => {
                "with a base in SGPRs, the address is one VGPR, which holds an offset".into()
            }
            (Lexeme::Integer(0), _) | (_, "off") if takes("null") => "for none, write null".into(),
            (_, "null" | "off") if takes("0") => "for none, write 0".into(),
            (Lexeme::Integer(0), _) | (_, "null") if takes("off") => "for none, write off".into(),
            (Lexeme::Integer(_), _) if index > 1 && takes("null") && !takes("1") => {
                "put the number in an SGPR".into()
            }
            // The `e` of some hex passes for an exponent.
            (Lexeme::Float(_), digits) if takes(&format!("0x{digits}")) => {
                format!("hex is written 0x{digits}")
            }
            _ => return None,
        };
        Some(Mistake::new(token.span(), format!("{mistake}; {advice}")))
    }

    /// Whether it assembles once some range of VGPRs before the token at `base` is one VGPR.
    fn takes_narrow_address(&self, base: usize) -> bool {
        let tokens = &self.tokens[..base];
        (0..base).filter(|&at| tokens[at].text == "v").take(2).any(|at| {
            let end = tokens[at..].iter().find(|token| token.text == "]");
            end.is_some_and(|end| self.assembles_with(tokens[at].start..end.span().end, "v0"))
        })
    }

    /// The message for a word after the operands that no modifier took.
    fn modifier(&self, index: usize) -> Option<String> {
        let word = self.tokens[index].text;
        let has_value = self.tokens.get(index + 1).is_some_and(|next| next.text == ":");
        let known = modifiers_of(&self.forms, self.assembler.target);
        let names: Vec<&str> = known.iter().map(|(name, _)| name.as_str()).collect();
        let is_repeat = self.tokens[..index].iter().any(|earlier| earlier.text == word);
        let lead = format!("this form of the instruction has no modifier {word}");
        Some(match known.iter().find(|(name, _)| name == word) {
            Some(_) if is_repeat => format!("{word} is given twice; leave one out"),
            Some((_, true)) if !has_value => format!("{word} takes a value after a colon"),
            Some((_, false)) if has_value => format!("{word} takes no value; write it alone"),
            Some(_) => format!("{lead}; it does not go with these operands and modifiers"),
            None => match self.cache_policy(word, &names) {
                Some(own) => {
                    format!("{lead}; on {}, write {own}", self.assembler.target.cpu().name())
                }
                None => match nearest_name(word, &mut names.iter().copied()) {
                    Some(name) => format!("{lead}; the nearest is {name}"),
                    None if !has_value && self.tokens[index - 1].text == "," => return None,
                    None if names.is_empty() => format!("{lead}, or any other"),
                    None if names.len() > MOST_LISTED => lead,
                    None => format!("{lead}; it takes {}", names.join(", ")),
                },
            },
        })
    }

    /// How this target spells what `word` says on others, given the `names` of its modifiers.
    fn cache_policy(&self, word: &str, names: &[&str]) -> Option<String> {
        let hint = self.operands().find_map(|operand| match operand {
            OperandSlot::TemporalHint(hint) => Some(hint),
            _ => None,
        });
        let own = |bit: &[&'static str; 2]| bit.iter().copied().find(|name| names.contains(name));
        let all_own = || CACHE_BITS.iter().filter_map(own).collect::<Vec<_>>().join(" or ");
        let bit = CACHE_BITS.iter().position(|bit| bit.contains(&word));
        let advice = match (hint, bit) {
            (Some(hint), Some(0)) if hint.is_atomic() => "th:TH_ATOMIC_RETURN".into(),
            (Some(hint), Some(1)) => format!("th:{}NT", hint.prefix()),
            (Some(_), _) if bit.is_some() || word == "dlc" => {
                "scope:SCOPE_DEV or scope:SCOPE_SYS".into()
            }
            (None, Some(bit)) => own(&CACHE_BITS[bit]).map_or_else(all_own, String::from),
            (None, None) if matches!(word, "th" | "scope" | "dlc") => all_own(),
            _ => String::new(),
        };
        (!advice.is_empty()).then_some(advice)
    }
}
