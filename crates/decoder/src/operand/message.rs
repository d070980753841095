//! `sendmsg(message, operation, stream)`, the operand of `s_sendmsg`.

use alloc::format;

use super::Kind;
use super::packed::{self, Names};
use crate::isa::Bits;
use crate::isa::Code;
use crate::isa::{Flow, Properties, State};
use crate::model::OperandValue;
use crate::sink::Encoder;
use crate::sink::FactSheet;
use crate::sink::Notebook;
use crate::sink::{Printer, Sink};
use crate::syntax::{Cursor, Mistake};
use crate::target::Generation::*;
use crate::target::{Availability, between, since};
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
    meaning: &'static str,
    /// The operations of a message that has them.
    operations: &'static [Named],
    /// Whether an operation goes to one of the geometry shader's streams.
    has_stream: bool,
    /// Where a message takes its payload from, or puts its reply.
    effects: Properties,
}

const fn named(
    id: u8,
    name: &'static str,
    available: Availability,
    meaning: &'static str,
) -> Named {
    Named {
        id,
        name,
        available,
        meaning,
        operations: &[],
        has_stream: false,
        effects: Properties::NONE,
    }
}

impl Named {
    const fn with(self, operations: &'static [Named]) -> Named {
        Named { operations, ..self }
    }

    const fn doing(self, effects: Properties) -> Named {
        Named { effects, ..self }
    }

    const fn on_a_stream(self) -> Named {
        Named { has_stream: true, ..self }
    }
}

const READS_M0: Properties = Properties::reading(State::M0);

const GEOMETRY_OPERATIONS: &[Named] = &[
    named(0, "GS_OP_NOP", since(Gfx6), "no operation"),
    named(1, "GS_OP_CUT", since(Gfx6), "ends the strip").on_a_stream(),
    named(2, "GS_OP_EMIT", since(Gfx6), "emits a vertex").on_a_stream(),
    named(3, "GS_OP_EMIT_CUT", since(Gfx6), "emits a vertex and ends the strip").on_a_stream(),
];

const SYSTEM_MESSAGE: u8 = 15;
const SYSTEM_OPERATIONS: &[Named] = &[
    named(1, "SYSMSG_OP_ECC_ERR_INTERRUPT", since(Gfx6), "reports a memory error"),
    named(2, "SYSMSG_OP_REG_RD", since(Gfx6), "reads a register"),
    named(3, "SYSMSG_OP_HOST_TRAP_ACK", between(Gfx6, Gfx8), "acknowledges the host's trap"),
    named(4, "SYSMSG_OP_TTRACE_PC", since(Gfx6), "sends the PC to the thread trace"),
];

/// The replies that come in EXEC are those that AMD's trap handlers wait for.
static MESSAGES: &[Named] = &[
    named(1, "MSG_INTERRUPT", since(Gfx6), "interrupts the host, with data from M0")
        .doing(READS_M0),
    named(2, "MSG_GS", between(Gfx6, Gfx10), "a step of a geometry shader")
        .doing(READS_M0)
        .with(GEOMETRY_OPERATIONS.split_at(1).1),
    named(
        2,
        "MSG_HS_TESSFACTOR",
        since(Gfx11),
        "says whether the tessellation factors are all zero or all one",
    )
    .doing(READS_M0),
    named(3, "MSG_GS_DONE", between(Gfx6, Gfx10), "the geometry shader is done")
        .doing(READS_M0)
        .with(GEOMETRY_OPERATIONS),
    named(3, "MSG_DEALLOC_VGPRS", since(Gfx11), "frees the wave's VGPRs before it ends"),
    named(4, "MSG_SAVEWAVE", between(Gfx8, Gfx10), "the wave is ready to be saved")
        .doing(Properties::writing(State::EXEC_PAIR)),
    named(5, "MSG_STALL_WAVE_GEN", between(Gfx9, Gfx11), "stops new waves from launching"),
    named(6, "MSG_HALT_WAVES", between(Gfx9, Gfx11), "halts the running waves"),
    named(
        7,
        "MSG_ORDERED_PS_DONE",
        between(Gfx9, Gfx10),
        "ends the ordered section of a pixel shader",
    ),
    named(
        8,
        "MSG_EARLY_PRIM_DEALLOC",
        between(Gfx9, Gfx10),
        "frees the primitive's resources early",
    )
    .doing(Properties::reading(State::EXEC)),
    named(
        9,
        "MSG_GS_ALLOC_REQ",
        since(Gfx9),
        "asks for room for the vertices and primitives that M0 counts",
    )
    .doing(READS_M0),
    named(10, "MSG_GET_DOORBELL", between(Gfx9, Gfx10), "fetches the queue's doorbell")
        .doing(Properties::writing(State::EXEC_LO)),
    named(11, "MSG_GET_DDID", between(Gfx10, Gfx10), "fetches the id of the draw or dispatch"),
    named(SYSTEM_MESSAGE, "MSG_SYSMSG", between(Gfx6, Gfx10), "a system message")
        .doing(READS_M0)
        .with(SYSTEM_OPERATIONS),
    named(128, "MSG_RTN_GET_DOORBELL", since(Gfx11), "returns the queue's doorbell"),
    named(129, "MSG_RTN_GET_DDID", since(Gfx11), "returns the id of the draw or dispatch"),
    named(130, "MSG_RTN_GET_TMA", since(Gfx11), "returns the address of the trap handler's memory"),
    named(131, "MSG_RTN_GET_REALTIME", since(Gfx11), "returns the constant-rate clock"),
    named(132, "MSG_RTN_SAVE_WAVE", since(Gfx11), "the wave is ready to be saved"),
    named(133, "MSG_RTN_GET_TBA", since(Gfx11), "returns the trap handler's address"),
    named(134, "MSG_RTN_GET_TBA_TO_PC", since(Gfx11), "jumps to the trap handler's address")
        .doing(Properties { flow: Flow::Jump, ..Properties::NONE }),
    named(
        135,
        "MSG_RTN_GET_SE_AID_ID",
        since(Gfx12),
        "returns the ids of the shader engine and the die",
    ),
    named(
        136,
        "MSG_RTN_GET_CLUSTER_BARRIER_STATE",
        since(Gfx1250),
        "returns the state of the cluster's barrier",
    ),
    named(
        152,
        "MSG_RTN_SAVE_WAVE_HAS_TDM",
        since(Gfx1250),
        "the wave is ready to be saved, and uses the tensor data mover",
    ),
];

fn find(list: &'static [Named], id: u32, code: &Code) -> Option<&'static Named> {
    list.iter().find(|named| u32::from(named.id) == id && named.available.on(code.target))
}

fn names_of<'a>(list: impl IntoIterator<Item = &'a Named>, code: &Code) -> Names {
    let known = list.into_iter().filter(|named| named.available.on(code.target));
    known.map(|named| (named.name, named.id.into())).collect()
}

impl Message {
    pub fn has_name(&self, code: &Code) -> bool {
        self.names(code).is_some()
    }

    /// The rest of `sendmsg(…)`. A message given by name must have just the parts that it uses.
    /// One given by number may have any that fit, in the places that they had before gfx11.
    fn read_call(&self, cursor: &mut Cursor<'_>, code: &Code) -> Result<u32, Mistake> {
        const OPERATION: Bits = Bits::new(4, 3);
        const STREAM: Bits = Bits::new(8, 2);
        let is_named = packed::is_at_name(*cursor);
        let id = names_of(MESSAGES, code).read_or_number(
            cursor,
            "a message of this GPU",
            self.parts(code)[0],
        )?;
        let message = find(MESSAGES, id, code).filter(|_| is_named);
        let unwanted = |cursor: &Cursor<'_>, named: &Named, part: &str| {
            Mistake::new(cursor.here(), format!("{} takes no {part}; leave this out", named.name))
        };

        let has_operation = cursor.take(",");
        let start = *cursor;
        let (mut value, mut operation) = (id, None);
        match message {
            Some(message) if !message.operations.is_empty() => {
                let names = names_of(message.operations, code);
                let what = format!("an operation of {}", message.name);
                let number = has_operation.then(|| names.read_or_number(cursor, &what, OPERATION));
                operation =
                    number.transpose()?.and_then(|number| find(message.operations, number, code));
                value |= u32::from(operation.ok_or_else(|| names.expected(start, &what))?.id)
                    << OPERATION.low;
            }
            _ if !has_operation => {}
            Some(message) => return Err(unwanted(cursor, message, "operation")),
            None => {
                let list = if id == u32::from(SYSTEM_MESSAGE) {
                    SYSTEM_OPERATIONS
                } else {
                    GEOMETRY_OPERATIONS
                };
                value |= names_of(list, code).read_or_number(cursor, "an operation", OPERATION)?
                    << OPERATION.low;
            }
        }
        if cursor.take(",") {
            if let Some(operation) = operation.filter(|operation| !operation.has_stream) {
                return Err(unwanted(cursor, operation, "stream"));
            }
            let last = STREAM.max().min(self.0.max() >> STREAM.low);
            value |= (cursor.integer("the stream", 0..=last.into())? as u32) << STREAM.low;
        }
        cursor.expect(")").map(|()| value)
    }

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
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        sheet.add_value(OperandValue::Control(code.get(self.0)), self.0);
        let message = find(MESSAGES, code.get(self.parts(code)[0]), code);
        sheet.implies(message.map_or(READS_M0, |message| message.effects));
    }

    fn assemble(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        const EXAMPLE: &str = "sendmsg(message)";
        packed::assemble(encoder, self.0, EXAMPLE, &|cursor, code| {
            let value = match cursor.take_call("sendmsg") {
                true => self.read_call(cursor, code)?,
                false => packed::number(cursor, EXAMPLE, 0..=self.0.max().into())?,
            };
            code.words.set(self.0, value);
            Ok(())
        })
    }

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

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        let [id, operation, stream] = self.parts(code);
        let message = find(MESSAGES, code.get(id), code);
        let known = message.and_then(|message| find(message.operations, code.get(operation), code));
        let describe = |named: &Named| format!("{}: {}", named.name, named.meaning);
        let unnamed = format!("message {}, which LLVM has no name for here", code.get(id));
        let meaning = message.map_or(unnamed, describe);
        notebook.sum_up(
            self.0,
            known.map_or(meaning.clone(), |known| format!("{meaning}; {}", describe(known))),
        );
        notebook.part("MSG", id, meaning, true);
        let no_operation =
            if code.is_set(operation) { "no operation of this message" } else { "no operation" };
        notebook.part("OP", operation, known.map_or(no_operation.into(), describe), true);
        let has_stream = known.is_some_and(|known| known.has_stream);
        notebook.part(
            "STREAM",
            stream,
            if has_stream {
                format!("stream {}", code.get(stream))
            } else {
                "not used by this message".into()
            },
            true,
        );
    }
}
