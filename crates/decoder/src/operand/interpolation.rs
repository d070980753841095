//! The operands that name a pixel shader's input: `attr3.x`, and `p10`.

use alloc::format;

use super::Kind;
use super::packed::{self, Names};
use crate::FieldRole;
use crate::isa::Bits;
use crate::isa::Code;
use crate::model::OperandValue;
use crate::sink::Encoder;
use crate::sink::FactSheet;
use crate::sink::Notebook;
use crate::sink::Objections;
use crate::sink::{Printer, Sink};
use crate::syntax::Mistake;

#[derive(Debug)]
pub(crate) struct Attribute {
    number: Bits,
    channel: Bits,
}

/// Which of the three values of an attribute: the two differences, or the value at vertex 0.
#[derive(Debug)]
pub(crate) struct ParameterSlot(Bits);

pub(super) mod vocabulary {
    use super::*;

    pub const fn parameter_slot(field: Bits) -> ParameterSlot {
        ParameterSlot(field)
    }

    pub const fn attribute(number: Bits, channel: Bits) -> Attribute {
        Attribute { number, channel }
    }
}

const LAST_ATTRIBUTE: u32 = 32;
const CHANNELS: [&str; 4] = [".x", ".y", ".z", ".w"];

impl Kind for Attribute {
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        let component = code.get(self.number) << self.channel.width | code.get(self.channel);
        sheet.add_value(OperandValue::Control(component), self.number);
    }

    fn assemble(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        let start = encoder.start_operand("an attribute such as attr0.x")?;
        let parts = CHANNELS.iter().zip(0..).find_map(|(suffix, channel)| {
            let number = start.ahead(0).strip_prefix("attr")?.strip_suffix(suffix)?.parse().ok()?;
            (number <= LAST_ATTRIBUTE).then_some((number, channel))
        });
        let Some((number, channel)) = parts else {
            let wanted = format!("attr0 to attr{LAST_ATTRIBUTE}, with .x, .y, .z or .w");
            return Err(start.expected(&wanted).about_value());
        };
        encoder.operands.advance();
        encoder.set(self.number, number, start.here())?;
        encoder.set(self.channel, channel, start.here())
    }

    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let start = out.start_operand();
        out.word("attr");
        out.count(code.get(self.number));
        out.link(self.number, FieldRole::Source, start);
        let start = out.position();
        out.word(CHANNELS[code.get(self.channel) as usize]);
        out.link(self.channel, FieldRole::Source, start);
    }

    fn object(&self, code: &Code, objections: &mut Objections<'_>) {
        let number = code.get(self.number);
        if number > LAST_ATTRIBUTE {
            objections
                .add(format!("attribute {number} is past the last, which is {LAST_ATTRIBUTE}"));
        }
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        let number = code.get(self.number);
        notebook.say(self.number, format!("attribute {number}"));
        notebook.say(
            self.channel,
            format!("channel {}", &CHANNELS[code.get(self.channel) as usize][1..]),
        );
    }
}

const SLOTS: [&str; 3] = ["p10", "p20", "p0"];

impl Kind for ParameterSlot {
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        sheet.add_value(OperandValue::Control(code.get(self.0)), self.0);
    }

    fn assemble(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        packed::assemble(encoder, self.0, "p10, p20 or p0", &|cursor, code| {
            code.words.set(self.0, Names::numbered(&SLOTS).read(cursor, "a parameter")?);
            Ok(())
        })
    }

    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let (start, value) = (out.start_operand(), code.get(self.0));
        match SLOTS.get(value as usize) {
            Some(name) => out.word(name),
            None => {
                out.word("invalid_param_");
                out.count(value);
            }
        }
        out.link(self.0, FieldRole::Source, start);
    }

    fn object(&self, code: &Code, objections: &mut Objections<'_>) {
        let value = code.get(self.0);
        if value as usize >= SLOTS.len() {
            objections.add(format!("{value} names no parameter"));
        }
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        let meaning = match code.get(self.0) {
            0 => "P10: the value at vertex 1 less that at vertex 0",
            1 => "P20: the value at vertex 2 less that at vertex 0",
            2 => "P0: the value at vertex 0",
            _ => "a reserved value",
        };
        notebook.say(self.0, meaning.into());
    }
}
