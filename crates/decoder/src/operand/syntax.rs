//! Text that holds no value: `off`, and brackets round a list of operands.

use super::Kind;
use crate::FieldRole;
use crate::bits::Bits;
use crate::code::Code;
use crate::print::{Printer, Sink};

#[derive(Debug)]
pub(crate) enum Syntax {
    /// An absent address, and the field whose value says so.
    Off(Bits),
    /// A field whose value chose this form, and which prints nothing itself.
    Marker(Bits),
    StartList,
    EndList,
    ExtraSpace,
}

pub(super) mod vocabulary {
    use super::*;

    pub const fn off(because_of: Bits) -> Syntax {
        Syntax::Off(because_of)
    }

    pub const fn marker(field: Bits) -> Syntax {
        Syntax::Marker(field)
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
    fn print(&self, _code: &Code, out: &mut Printer<impl Sink>) {
        match *self {
            Syntax::Off(because_of) => {
                let start = out.start_operand();
                out.word("off");
                out.link(
                    because_of,
                    if because_of.width > 1 { FieldRole::Source } else { FieldRole::Modifier },
                    start,
                );
            }
            Syntax::Marker(field) => out.link_silent(field, FieldRole::Encoding),
            Syntax::StartList => out.start_list(),
            Syntax::ExtraSpace => out.owe_space(),
            Syntax::EndList => out.punctuation("]"),
        }
    }
}
