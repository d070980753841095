//! `gpr_idx(SRC0,DST)`: the operands whose VGPR numbers M0 is added to.

use super::Kind;
use crate::bits::Bits;
use crate::code::Code;
use crate::explain::Notebook;

use crate::print::{Printer, Sink};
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
        if code.get(self.0) >> OPERANDS.len() != 0 {
            notebook.object("the index mode has only four bits".into());
        }
    }
}
