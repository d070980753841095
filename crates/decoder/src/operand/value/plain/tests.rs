use alloc::vec::Vec;

use super::{Plain, Value};
use crate::isa::Code;
use crate::isa::{Bits, Words};
use crate::operand::constant::LITERAL;
use crate::operand::{Kind, OperandSlot};
use crate::sink::{Printer, Sink};
use crate::{FieldRole, Target, TokenKind};

/// The kind of each character, and how much text each run of bits made.
#[derive(Debug, Default, PartialEq)]
struct Transcript(Vec<(TokenKind, u8)>, Vec<(Bits, FieldRole, usize)>);

impl Sink for Transcript {
    const KEEPS_LINKS: bool = true;

    fn token(&mut self, kind: TokenKind, text: &[u8]) {
        self.0.extend(text.iter().map(|&character| (kind, character)));
    }

    fn position(&self) -> usize {
        self.0.len()
    }

    fn link(&mut self, bits: Bits, role: FieldRole, start: usize) {
        if bits.exists() && !self.1.iter().any(|link| link.0 == bits) {
            self.1.push((bits, role, self.position() - start));
        }
    }
}

/// Each value of the tables in code of zeros and in code of ones, on targets that differ in its rules.
fn cases() -> impl Iterator<Item = (&'static Value, Code)> {
    let cpus = ["gfx600", "gfx803", "gfx942", "gfx1100", "gfx1250"];
    let targets = cpus.map(|cpu| Target::parse(cpu, "").unwrap().0);
    let values = OperandSlot::all().iter().filter_map(|operand| match operand {
        OperandSlot::Value(value) => Some(value),
        _ => None,
    });
    let code =
        |target, fill| Code { words: Words([fill; 32]), target, fixed_size: 8, literal_size: 4 };
    let codes = targets.into_iter().flat_map(move |target| [code(target, 0), code(target, 0xff)]);
    values.flat_map(move |value| codes.clone().map(move |code| (value, code)))
}

fn assert_reads_as_by_the_full_rules(value: &Value, code: &Code) {
    let size = value.check(code);
    assert!(!value.is_plainly_valid(code) || size == Ok(0), "{value:?} in {code:?}");
    let plain_size = value.plain_literal_size(code);
    assert!(plain_size.is_none_or(|plain| size == Ok(plain)), "{value:?} in {code:?}");
    if size.is_ok() {
        let [plain, in_full] = [*value, Value { plain: Plain::NEVER, ..*value }].map(|value| {
            let mut transcript = Transcript::default();
            value.print(code, &mut Printer::new(&mut transcript));
            transcript
        });
        assert_eq!(plain, in_full, "{value:?} in {code:?}");
    }
}

#[test]
fn every_code_reads_as_it_does_by_the_full_rules() {
    for (value, mut code) in cases() {
        for field in 0..=value.field.max() {
            code.words.set(value.field, field);
            assert_reads_as_by_the_full_rules(value, &code);
        }
    }
}

#[test]
fn literals_near_the_inline_constants_read_as_they_do_by_the_full_rules() {
    let floats = (0x3e0..0x410).flat_map(|top| [top << 20, top << 20 | 1 << 31, top << 20 | 1]);
    let literals =
        (-20..70).map(i32::cast_unsigned).chain(floats).chain([0x3e22_f983, 0x3fc4_5f30]);
    for (value, mut code) in cases().filter(|(value, _)| value.constants.is_some()) {
        code.words.set(value.field, LITERAL);
        for literal in literals.clone() {
            code.words.set(code.literal_bits()[0], literal);
            assert_reads_as_by_the_full_rules(value, &code);
        }
    }
}
