//! `sendmsg(message, operation, stream)`, the operand of `s_sendmsg`.

use super::Kind;
use crate::bits::Bits;
use crate::code::Code;
use crate::print::{Printer, Sink};
use crate::target::Availability;
use crate::target::Generation::*;
use crate::{FieldRole, TokenKind};

#[derive(Debug)]
pub(crate) struct Message(Bits);

pub(super) mod vocabulary {
    use super::*;

    pub const fn message(field: Bits) -> Message {
        Message(field)
    }
}

/// A number with a name on some targets.
struct Named {
    id: u8,
    name: &'static str,
    available: Availability,
    /// The operations of a message that has them.
    operations: &'static [Named],
    /// Whether an operation goes to one of the geometry shader's streams.
    has_stream: bool,
}

const fn named(id: u8, name: &'static str, available: Availability) -> Named {
    Named { id, name, available, operations: &[], has_stream: false }
}

static MESSAGES: &[Named] = &[
    named(1, "MSG_INTERRUPT", Availability::since(Gfx6)),
    named(2, "MSG_HS_TESSFACTOR", Availability::since(Gfx11)),
    named(3, "MSG_DEALLOC_VGPRS", Availability::since(Gfx11)),
    named(9, "MSG_GS_ALLOC_REQ", Availability::since(Gfx9)),
    named(128, "MSG_RTN_GET_DOORBELL", Availability::since(Gfx11)),
    named(129, "MSG_RTN_GET_DDID", Availability::since(Gfx11)),
    named(130, "MSG_RTN_GET_TMA", Availability::since(Gfx11)),
    named(131, "MSG_RTN_GET_REALTIME", Availability::since(Gfx11)),
    named(132, "MSG_RTN_SAVE_WAVE", Availability::since(Gfx11)),
    named(133, "MSG_RTN_GET_TBA", Availability::since(Gfx11)),
    named(134, "MSG_RTN_GET_TBA_TO_PC", Availability::since(Gfx11)),
    named(135, "MSG_RTN_GET_SE_AID_ID", Availability::since(Gfx12)),
];

fn find(list: &'static [Named], id: u32, code: &Code) -> Option<&'static Named> {
    list.iter().find(|named| u32::from(named.id) == id && named.available.on(code.target))
}

impl Message {
    /// The message, its operation and its stream. From gfx11 the first takes the room of the others.
    fn parts(&self, code: &Code) -> [Bits; 3] {
        if code.generation() >= Gfx11 {
            [self.0.part(0, 8), Bits::NONE, Bits::NONE]
        } else {
            [self.0.part(0, 4), self.0.part(4, 3), self.0.part(8, 2)]
        }
    }

    /// The message and its operation, where the three parts make a known combination.
    fn names(&self, code: &Code) -> Option<(&'static Named, Option<&'static Named>)> {
        let [id, operation, stream] = self.parts(code).map(|bits| code.get(bits));
        let message = find(MESSAGES, id, code)?;
        if message.operations.is_empty() {
            return (operation == 0 && stream == 0).then_some((message, None));
        }
        let operation = find(message.operations, operation, code)?;
        (operation.has_stream || stream == 0).then_some((message, Some(operation)))
    }
}

impl Kind for Message {
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let parts = self.parts(code);
        let mut others = code.words;
        parts.iter().for_each(|&bits| others.set(bits, 0));
        let start = out.start_operand();
        if let Some((message, operation)) = self.names(code) {
            out.word("sendmsg(");
            out.word(message.name);
            if let Some(operation) = operation {
                out.word(", ");
                out.word(operation.name);
                if operation.has_stream {
                    out.word(", ");
                    out.count(code.get(parts[2]));
                }
            }
            out.word(")");
        } else if others.get(self.0) == 0 {
            for (before, bits) in ["sendmsg(", ", ", ", "].into_iter().zip(parts) {
                out.word(before);
                out.count(code.get(bits));
            }
            out.word(")");
        } else {
            out.unsigned(TokenKind::Number, code.get(self.0));
        }
        out.link(self.0, FieldRole::Immediate, start);
    }
}
