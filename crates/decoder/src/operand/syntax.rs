//! Slots that hold no value: `off`, brackets round a list of operands, and asides on other slots.

use super::{Kind, Term};
use crate::FieldRole;
use crate::isa::Bits;
use crate::isa::Code;
use crate::sink::Encoder;
use crate::sink::FactSheet;
use crate::sink::Notebook;
use crate::sink::Objections;
use crate::sink::{Costs, REFUSED};
use crate::sink::{Printer, Sink};
use crate::syntax::Mistake;

#[derive(Debug)]
pub(crate) enum Syntax {
    /// An absent address, and the field whose value says so.
    Off(&'static Term, Bits),
    /// A field whose value chose this form, and which prints nothing itself.
    Marker(&'static Term, Bits),
    /// A field whose value chose what sort of operand came just before.
    Chooser(&'static Term, Bits),
    /// A bit that LLVM decodes but does not assemble here, and why.
    Refuse(&'static str, Bits),
    /// A note on every instruction of this form.
    Caution(&'static str),
    /// A clause on the register that an earlier slot names, where its use is not the field's usual one.
    Gloss(&'static str, Bits),
    /// While a bit has this value, the hardware uses only the first `dwords` of an earlier slot's tuple.
    Narrowed {
        dwords: u8,
        field: Bits,
        bit: Bits,
        when_set: bool,
    },
    /// A flag that LLVM's assembler takes although the format has no bit for it.
    Dropped(&'static str),
    StartList,
    EndList,
    ExtraSpace,
}

pub(super) mod vocabulary {
    use super::*;

    pub const fn off(term: &'static Term, because_of: Bits) -> Syntax {
        Syntax::Off(term, because_of)
    }

    pub const fn marker(term: &'static Term, field: Bits) -> Syntax {
        Syntax::Marker(term, field)
    }

    pub const fn chooser(term: &'static Term, field: Bits) -> Syntax {
        Syntax::Chooser(term, field)
    }

    pub const fn refuse(reason: &'static str, field: Bits) -> Syntax {
        Syntax::Refuse(reason, field)
    }

    pub const fn caution(sentence: &'static str) -> Syntax {
        Syntax::Caution(sentence)
    }

    pub const fn gloss(clause: &'static str, field: Bits) -> Syntax {
        Syntax::Gloss(clause, field)
    }

    pub const fn narrowed_if(dwords: u8, field: Bits, bit: Bits) -> Syntax {
        Syntax::Narrowed { dwords, field, bit, when_set: true }
    }

    pub const fn narrowed_unless(dwords: u8, field: Bits, bit: Bits) -> Syntax {
        Syntax::Narrowed { dwords, field, bit, when_set: false }
    }

    pub const fn dropped(flag: &'static str) -> Syntax {
        Syntax::Dropped(flag)
    }

    pub const fn start_list() -> Syntax {
        Syntax::StartList
    }

    pub const fn extra_space() -> Syntax {
        Syntax::ExtraSpace
    }

    pub const fn end_list() -> Syntax {
        Syntax::EndList
    }
}

impl Kind for Syntax {
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        if let Syntax::Narrowed { dwords, field, bit, when_set } = *self
            && code.is_set(bit) == when_set
        {
            sheet.resize(field, dwords);
        }
    }

    fn assemble_modifier(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        if let Syntax::Dropped(flag) = self
            && let Some(span) = encoder.flag(flag)
        {
            encoder.warn(span, [flag, " has no bit in this format, so it has no effect"].concat());
        }
        Ok(())
    }

    fn assemble(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        match self {
            Syntax::Off(..) => {
                encoder.start_operand("off")?;
                encoder.operands.expect("off")
            }
            Syntax::StartList => {
                encoder.has_operand();
                encoder.operands.expect("[")
            }
            Syntax::EndList => encoder.operands.expect("]"),
            _ => Ok(()),
        }
    }

    fn print(&self, _code: &Code, out: &mut Printer<impl Sink>) {
        match *self {
            Syntax::Off(_, because_of) => {
                let start = out.start_operand();
                out.word("off");
                out.link(
                    because_of,
                    if because_of.width > 1 { FieldRole::Source } else { FieldRole::Modifier },
                    start,
                );
            }
            Syntax::Marker(_, field) => out.link_silent(field, FieldRole::Encoding),
            Syntax::Chooser(_, field) => out.link_last_operand(field, FieldRole::Modifier),
            Syntax::Refuse(..) | Syntax::Caution(_) | Syntax::Dropped(_) => {}
            Syntax::Gloss(..) | Syntax::Narrowed { .. } => {}
            Syntax::StartList => out.start_list(),
            Syntax::ExtraSpace => out.owe_space(),
            Syntax::EndList => out.punctuation("]"),
        }
    }

    fn object(&self, code: &Code, objections: &mut Objections<'_>) {
        match *self {
            Syntax::Off(term, field)
            | Syntax::Marker(term, field)
            | Syntax::Chooser(term, field) => {
                term.object(field, code.get(field) as i32, code, objections)
            }
            Syntax::Refuse(reason, field) if code.is_set(field) => objections.add(reason),
            _ => {}
        }
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        match *self {
            Syntax::Off(term, field)
            | Syntax::Marker(term, field)
            | Syntax::Chooser(term, field) => {
                term.describe(&[field], code.get(field) as i32, code, notebook)
            }
            Syntax::Caution(sentence) => notebook.note(Bits::NONE, sentence.into()),
            Syntax::Gloss(clause, field) => notebook.add_clause(field, clause),
            _ => {}
        }
    }

    fn weigh(&self, code: &Code, costs: &mut Costs) {
        if let Syntax::Refuse(_, field) = *self
            && code.is_set(field)
        {
            costs.charge(field, REFUSED);
        }
    }
}
