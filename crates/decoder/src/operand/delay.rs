//! The operand of `s_delay_alu`: what the next instruction depends on, and then a later one.

use alloc::format;
use alloc::string::String;

use super::Kind;
use super::packed::{self, Names};
use crate::isa::Bits;
use crate::isa::Code;
use crate::isa::InlineText;
use crate::model::OperandValue;
use crate::sink::Encoder;
use crate::sink::FactSheet;
use crate::sink::Notebook;
use crate::sink::Objections;
use crate::sink::{Printer, Sink};
use crate::syntax::Mistake;
use crate::{FieldRole, TokenKind};

#[derive(Clone, Copy, Debug)]
pub(crate) struct AluDelay(Bits);

pub(crate) struct Dependency {
    pub name: &'static str,
    /// How many instructions stand between the delay and the one that waits.
    pub skip: usize,
    pub awaited: Awaited,
}

#[derive(Clone, Copy)]
pub(crate) enum Awaited {
    /// The vector instruction so many back, not counting transcendental ones.
    Vector(usize),
    Transcendental(usize),
    /// The field counts cycles, so only the registers tell which scalar instruction is meant.
    Scalar,
    /// No instruction in particular.
    Cycles,
}

pub(super) mod vocabulary {
    use super::*;

    pub const fn alu_delay(field: Bits) -> AluDelay {
        AluDelay(field)
    }
}

const DEPENDENCIES: [&str; 12] = [
    "NO_DEP",
    "VALU_DEP_1",
    "VALU_DEP_2",
    "VALU_DEP_3",
    "VALU_DEP_4",
    "TRANS32_DEP_1",
    "TRANS32_DEP_2",
    "TRANS32_DEP_3",
    "FMA_ACCUM_CYCLE_1",
    "SALU_CYCLE_1",
    "SALU_CYCLE_2",
    "SALU_CYCLE_3",
];
const SKIPS: [&str; 6] = ["SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4"];

struct Part {
    name: &'static str,
    bits: Bits,
    values: &'static [&'static str],
    /// `name(value)` for each value.
    texts: &'static [InlineText<32>],
}

const fn texts<const N: usize>(name: &str, values: [&str; N]) -> [InlineText<32>; N] {
    let (mut texts, mut index) = ([InlineText::of(name).then(InlineText::of("(")); N], 0);
    while index < N {
        texts[index] = texts[index].then(InlineText::of(values[index])).then(InlineText::of(")"));
        index += 1;
    }
    texts
}

macro_rules! part {
    ($name:literal, $bits:expr, $values:ident) => {
        Part { name: $name, bits: $bits, values: &$values, texts: &const { texts($name, $values) } }
    };
}

const PART_NAMES: [&str; 3] = ["INSTID0", "INSTSKIP", "INSTID1"];

impl Part {
    fn is_reserved(&self, code: &Code) -> bool {
        code.get(self.bits) as usize >= self.values.len()
    }

    /// Adds it, if it is set, to the operand that starts at `first`.
    #[inline(always)]
    fn print(&self, first: usize, code: &Code, out: &mut Printer<impl Sink>) {
        let value = code.get(self.bits);
        if value == 0 {
            return;
        }
        if out.position() != first {
            out.punctuation(" | ");
        }
        let start = out.position();
        match self.texts.get(value as usize) {
            Some(&text) => out.short(TokenKind::Modifier, text),
            None => print_invalid(self.name, out),
        }
        out.link(self.bits, FieldRole::Immediate, start);
    }
}

#[cold]
fn print_invalid(part: &str, out: &mut Printer<impl Sink>) {
    out.word(part);
    out.word("(");
    for text in ["/* invalid ", part.trim_end_matches(['0', '1']), " value */"] {
        out.comment(text);
    }
    out.word(")");
}

impl AluDelay {
    #[inline]
    fn parts(&self) -> [Part; 3] {
        [
            part!("instid0", self.0.part(0, 4), DEPENDENCIES),
            part!("instskip", self.0.part(4, 3), SKIPS),
            part!("instid1", self.0.part(7, 4), DEPENDENCIES),
        ]
    }

    /// Whether each part is set, and its text, unless none is set or one has a reserved value.
    #[inline]
    pub fn plain_parts(&self, code: &Code) -> Option<[(bool, &'static InlineText<32>); 3]> {
        let text = |part: Part| {
            let value = code.get(part.bits) as usize;
            Some((value != 0, part.texts.get(value)?))
        };
        let [first, skip, second] = self.parts();
        Some([text(first)?, text(skip)?, text(second)?]).filter(|[a, b, c]| a.0 | b.0 | c.0)
    }

    /// Those that are set, less any with a reserved value.
    pub fn dependencies(&self, code: &Code) -> impl Iterator<Item = Dependency> + use<> {
        let [first, skip, second] = self.parts().map(|part| code.get(part.bits) as usize);
        [(first, 0), (second, skip)].into_iter().filter_map(|(value, skip)| {
            let awaited = match value {
                1..=4 => Awaited::Vector(value),
                5..=7 => Awaited::Transcendental(value - 4),
                8 => Awaited::Cycles,
                9..=11 => Awaited::Scalar,
                _ => return None,
            };
            (skip < SKIPS.len()).then_some(Dependency { name: DEPENDENCIES[value], skip, awaited })
        })
    }
}

fn dependency(value: u32) -> Option<String> {
    Some(match value {
        0 => "no dependency".into(),
        1..=4 => format!("needs the result of the vector ALU instruction {value} back"),
        5..=7 => format!("needs the result of the transcendental instruction {} back", value - 4),
        8 => "waits 1 cycle for an FMA to accumulate".into(),
        9 => "waits 1 cycle for a scalar ALU result".into(),
        10 | 11 => format!("waits {} cycles for a scalar ALU result", value - 8),
        _ => return None,
    })
}

impl Kind for AluDelay {
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        sheet.add_value(OperandValue::Control(code.get(self.0)), self.0);
    }

    fn assemble(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        const EXAMPLE: &str = "a delay such as instid0(VALU_DEP_1)";
        let parts = self.parts();
        packed::assemble(encoder, self.0, EXAMPLE, &|cursor, code| {
            if !packed::is_at_name(*cursor) || cursor.ahead(1) != "(" {
                code.words.set(self.0, packed::number(cursor, EXAMPLE, packed::EITHER_SIGN)?);
                return Ok(());
            }
            let names = Names::numbered(&parts.each_ref().map(|part| part.name));
            loop {
                let part = &parts[names.read(cursor, "a part of a delay")? as usize];
                cursor.expect("(")?;
                let value = Names::numbered(part.values).read(cursor, "a value of this part")?;
                cursor.expect(")")?;
                // The `|` is a true OR, even of a part with itself.
                code.words.set(part.bits, code.get(part.bits) | value);
                if !cursor.take("|") {
                    return Ok(());
                }
            }
        })
    }

    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let first = out.start_operand();
        // Without a loop, each name is a copy of a fixed size.
        let [dependency, skip, later_dependency] = self.parts();
        dependency.print(first, code, out);
        skip.print(first, code, out);
        later_dependency.print(first, code, out);
        if out.position() == first {
            out.token(TokenKind::Number, b"0");
            out.link(self.0, FieldRole::Immediate, first);
        }
    }

    fn object(&self, code: &Code, objections: &mut Objections<'_>) {
        for (part, name) in self.parts().iter().zip(PART_NAMES) {
            if part.is_reserved(code) {
                objections.add(format!("{name} holds a reserved value"));
            }
        }
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        let [first, skip, second] = self.parts().map(|part| part.bits);
        let distance = match code.get(skip) {
            0 => Some("the second dependency is also of the next instruction".into()),
            count @ 1..=5 => {
                Some(format!("the second dependency is of the instruction {count} after the next"))
            }
            _ => None,
        };
        let meanings = [dependency(code.get(first)), distance, dependency(code.get(second))];
        for ((part, name), meaning) in self.parts().iter().zip(PART_NAMES).zip(meanings) {
            notebook.part(
                name,
                part.bits,
                meaning.unwrap_or("a reserved value".into()),
                code.is_set(part.bits),
            );
        }
        if !code.is_set(self.0) {
            notebook.sum_up(self.0, "no delay".into());
        }
    }
}
