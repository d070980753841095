//! The operands that name a pixel shader's input: `attr3.x`, and `p10`.

use alloc::format;

use super::Kind;
use crate::FieldRole;
use crate::bits::Bits;
use crate::code::Code;
use crate::explain::Notebook;

use crate::print::{Printer, Sink};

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

const CHANNELS: [&str; 4] = [".x", ".y", ".z", ".w"];

impl Kind for Attribute {
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let start = out.start_operand();
        out.word("attr");
        out.count(code.get(self.number));
        out.link(self.number, FieldRole::Source, start);
        let start = out.position();
        out.word(CHANNELS[code.get(self.channel) as usize]);
        out.link(self.channel, FieldRole::Source, start);
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        let number = code.get(self.number);
        notebook.say(self.number, format!("attribute {number}"));
        notebook.say(
            self.channel,
            format!("channel {}", &CHANNELS[code.get(self.channel) as usize][1..]),
        );
        if number > 32 {
            notebook.object(format!("attribute {number} is past the last, which is 32"));
        }
    }
}

const SLOTS: [&str; 3] = ["p10", "p20", "p0"];

impl Kind for ParameterSlot {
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

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        let meaning = match code.get(self.0) {
            0 => "P10: the value at vertex 1 less that at vertex 0",
            1 => "P20: the value at vertex 2 less that at vertex 0",
            2 => "P0: the value at vertex 0",
            value => {
                notebook.object(format!("{value} names no parameter"));
                "a reserved value"
            }
        };
        notebook.say(self.0, meaning.into());
    }
}
