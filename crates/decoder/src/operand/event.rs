//! `{ export_ready: 1 }`, the operand of `s_wait_event`: one named bit, or else any number.

use alloc::format;

use super::packed::{self, Names};
use super::{Kind, Term};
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
pub(crate) struct Event {
    term: &'static Term,
    name: &'static str,
    field: Bits,
    named_bit: Bits,
}

pub(super) mod vocabulary {
    use super::*;

    pub const fn event(
        term: &'static Term,
        name: &'static str,
        field: Bits,
        named_bit: Bits,
    ) -> Event {
        Event { term, name, field, named_bit }
    }
}

impl Kind for Event {
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        sheet.add_value(OperandValue::Control(code.get(self.field)), self.field);
    }

    fn assemble(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        let example = format!("{{ {}: 1 }}", self.name);
        packed::assemble(encoder, self.field, &example, &|cursor, code| {
            if !cursor.take("{") {
                let number = packed::number(cursor, &example, packed::EITHER_SIGN)?;
                code.words.set(self.field, number);
            } else if !cursor.take("}") {
                Names::numbered(&[self.name]).read(cursor, "an event of this GPU")?;
                cursor.expect(":")?;
                code.words.set(self.named_bit, cursor.integer(self.name, 0..=1)? as u32);
                cursor.expect("}")?;
            }
            Ok(())
        })
    }

    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let mut others = code.words;
        others.set(self.named_bit, 0);
        let start = out.start_operand();
        if others.get(self.field) == 0 {
            ["{ ", self.name, ": "].into_iter().for_each(|text| out.word(text));
            out.count(code.get(self.named_bit));
            out.word(" }");
        } else {
            out.hex(TokenKind::Number, code.get(self.field).into());
        }
        out.link(self.field, FieldRole::Immediate, start);
    }

    fn object(&self, code: &Code, objections: &mut Objections<'_>) {
        self.term.object(self.field, code.get(self.field) as i32, code, objections);
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        self.term.describe(&[self.field], code.get(self.field) as i32, code, notebook);
    }
}
