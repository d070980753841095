//! `attr3.x`: one channel of one attribute of a pixel shader's input.

use super::Kind;
use crate::FieldRole;
use crate::bits::Bits;
use crate::code::Code;
use crate::print::{Printer, Sink};

#[derive(Debug)]
pub(crate) struct Attribute {
    number: Bits,
    channel: Bits,
}

pub(super) mod vocabulary {
    use super::*;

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
}
