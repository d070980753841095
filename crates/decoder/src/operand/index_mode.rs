//! `gpr_idx(SRC0,DST)`: the operands whose VGPR numbers M0 is added to.

use super::Kind;
use super::packed::{self, Names};
use crate::isa::Bits;
use crate::isa::Code;
use crate::model::OperandValue;
use crate::sink::Encoder;
use crate::sink::FactSheet;
use crate::sink::Notebook;
use crate::sink::Objections;
use crate::sink::{Printer, Sink};
use crate::syntax::Mistake;
use crate::{FieldRole, TokenKind};

#[derive(Debug)]
pub(crate) struct IndexMode(Bits);

pub(super) mod vocabulary {
    use super::*;

    pub const fn index_mode(field: Bits) -> IndexMode {
        IndexMode(field)
    }
}

const OPERANDS: [&str; 4] = ["SRC0", "SRC1", "SRC2", "DST"];

impl Kind for IndexMode {
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        sheet.add_value(OperandValue::Control(code.get(self.0)), self.0);
    }

    fn assemble(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        const EXAMPLE: &str = "a mode such as gpr_idx(SRC0,DST)";
        packed::assemble(encoder, self.0, EXAMPLE, &|cursor, code| {
            if !cursor.take_call("gpr_idx") {
                code.words
                    .set(self.0, packed::number(cursor, EXAMPLE, 0..=(1 << OPERANDS.len()) - 1)?);
                return Ok(());
            }
            let mut has_more = cursor.ahead(0) != ")";
            while has_more {
                let start = *cursor;
                let bit = self
                    .0
                    .part(Names::numbered(&OPERANDS).read(cursor, "an operand to index")? as u8, 1);
                if code.is_set(bit) {
                    return Err(packed::repeated(start));
                }
                code.words.set(bit, 1);
                has_more = cursor.take(",");
            }
            cursor.expect(")")
        })
    }

    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let (start, value) = (out.start_operand(), code.get(self.0));
        if value >> OPERANDS.len() != 0 {
            out.hex(TokenKind::Number, value.into());
        } else {
            out.word("gpr_idx(");
            let chosen = OPERANDS.iter().enumerate().filter(|(bit, _)| value >> bit & 1 == 1);
            for (place, (_, name)) in chosen.enumerate() {
                out.word(if place == 0 { "" } else { "," });
                out.word(name);
            }
            out.word(")");
        }
        out.link(self.0, FieldRole::Immediate, start);
    }

    fn object(&self, code: &Code, objections: &mut Objections<'_>) {
        if code.get(self.0) >> OPERANDS.len() != 0 {
            objections.add("the index mode has only four bits");
        }
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        for (bit, name) in (0..).zip(OPERANDS) {
            let bits = self.0.part(bit, 1);
            let meaning = if code.is_set(bits) {
                "the index in M0 is added to its VGPR number"
            } else {
                "not indexed"
            };
            notebook.part(name, bits, meaning.into(), code.is_set(bits));
        }
    }
}
