//! The general modifiers: `clamp`, `offset:16`, `dst_sel:BYTE_0` and `op_sel:[0,1,0]`.

use super::{Fault, Kind, Reason, Term};
use crate::bits::{Bits, BitsList, sign_extend};
use crate::code::Code;
use crate::explain::Notebook;

use crate::print::{Printer, Sink};
use crate::{FieldRole, TokenKind};

/// A word that appears where its bit is set.
#[derive(Debug)]
pub(crate) struct Flag {
    term: &'static Term,
    field: Bits,
}

/// `name:number`, left out when zero.
#[derive(Debug)]
pub(crate) struct NamedNumber {
    term: &'static Term,
    /// Most significant first.
    fields: BitsList,
    signed: bool,
    /// Larger magnitudes are written in hex.
    largest_decimal: u32,
    always: bool,
    role: FieldRole,
}

/// One of a list of names, left out when zero.
#[derive(Debug)]
pub(crate) struct Choice {
    term: &'static Term,
    fields: BitsList,
    always: bool,
}

/// `name:[0,1,0]`, left out when every bit has its default.
#[derive(Debug)]
pub(crate) struct BitList {
    term: &'static Term,
    bits: BitsList,
    default: u32,
}

pub(super) mod vocabulary {
    use super::*;

    pub const fn flag(term: &'static Term, field: Bits) -> Flag {
        Flag { term, field }
    }

    pub const fn number(term: &'static Term, field: Bits) -> NamedNumber {
        let (fields, role) = (BitsList::new(field), FieldRole::Modifier);
        NamedNumber { term, fields, signed: false, largest_decimal: u32::MAX, always: false, role }
    }

    /// A number that is added to an address.
    pub const fn offset(term: &'static Term, field: Bits) -> NamedNumber {
        NamedNumber { role: FieldRole::Immediate, ..number(term, field) }
    }

    pub const fn choice(term: &'static Term, field: Bits) -> Choice {
        Choice { term, fields: BitsList::new(field), always: false }
    }

    pub const fn bit_list(term: &'static Term, first: Bits) -> BitList {
        BitList { term, bits: BitsList::new(first), default: 0 }
    }
}

impl Kind for Flag {
    #[inline]
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let start = if code.is_set(self.field) {
            out.start_modifier(self.term.text)
        } else {
            out.position()
        };
        out.link(self.field, FieldRole::Modifier, start);
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        self.term.describe(&[self.field], code.get(self.field) as i32, code, notebook);
    }
}

#[inline]
fn gather(fields: &BitsList, code: &Code) -> u32 {
    fields.runs().iter().fold(0, |value, &bits| value << bits.width | code.get(bits))
}

impl NamedNumber {
    /// Appends less significant bits.
    pub const fn then(mut self, field: Bits) -> NamedNumber {
        self.fields.push(field);
        self
    }

    pub const fn signed(self) -> NamedNumber {
        NamedNumber { signed: true, ..self }
    }

    pub const fn hex(self) -> NamedNumber {
        NamedNumber { largest_decimal: 0, ..self }
    }

    pub const fn hex_above(self, largest_decimal: u32) -> NamedNumber {
        NamedNumber { largest_decimal, ..self }
    }

    pub const fn always(self) -> NamedNumber {
        NamedNumber { always: true, ..self }
    }

    #[inline]
    fn value(&self, code: &Code) -> i32 {
        let bits = gather(&self.fields, code);
        if self.signed { sign_extend(bits, self.fields.runs()[0].width) } else { bits as i32 }
    }
}

impl Kind for NamedNumber {
    #[inline]
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let value = self.value(code);
        let mut start = out.position();
        if value != 0 || self.always {
            start = out.start_modifier(self.term.text);
            out.word(":");
            if self.largest_decimal == 0 || value.unsigned_abs() > self.largest_decimal {
                out.signed_hex(TokenKind::Modifier, value);
            } else {
                out.signed(TokenKind::Modifier, value);
            }
        }
        out.link_all(self.fields.runs(), self.role, start);
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        self.term.describe(self.fields.runs(), self.value(code), code, notebook);
    }
}

impl Choice {
    /// Appends less significant bits.
    pub const fn then(mut self, field: Bits) -> Choice {
        self.fields.push(field);
        self
    }

    pub const fn always(self) -> Choice {
        Choice { always: true, ..self }
    }
}

impl Kind for Choice {
    #[inline]
    fn check(&self, code: &Code) -> Result<u8, Fault> {
        self.term
            .case(gather(&self.fields, code) as i32, code.generation())
            .map(|_| 0)
            .ok_or(Fault { bits: self.fields.runs()[0], reason: Reason::NoSuchChoice })
    }

    #[inline]
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let value = gather(&self.fields, code);
        let mut start = out.position();
        if value != 0 || self.always {
            start = out.start_modifier(self.term.text);
            match self.term.case(value as i32, code.generation()).and_then(|case| case.spelling) {
                Some(name) => out.word(name),
                None => out.count(value),
            }
        }
        out.link_all(self.fields.runs(), FieldRole::Modifier, start);
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        self.term.describe(self.fields.runs(), gather(&self.fields, code) as i32, code, notebook);
    }
}

impl BitList {
    pub const fn then(mut self, bit: Bits) -> BitList {
        self.bits.push(bit);
        self
    }

    pub const fn ones_by_default(self) -> BitList {
        BitList { default: 1, ..self }
    }
}

impl Kind for BitList {
    #[inline]
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let bits = self.bits.runs();
        let mut start = out.position();
        if bits.iter().any(|&bit| code.get(bit) != self.default) {
            start = out.start_modifier(self.term.text);
            for (index, &bit) in bits.iter().enumerate() {
                out.word(if index == 0 { ":[" } else { "," });
                out.count(code.get(bit));
            }
            out.word("]");
        }
        out.link_all(bits, FieldRole::Modifier, start);
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        for (index, &bit) in self.bits.runs().iter().enumerate() {
            // The result's bit is the fourth of its field, however many sources there are.
            let is_result = self.term.text == "op_sel" && notebook.offset_in_field(bit) == 3;
            let label = ["SRC0", "SRC1", "SRC2", "DST"][if is_result { 3 } else { index }];
            let meaning = self.term.meaning(code.get(bit) as i32, code.generation());
            notebook.say_as(label, bit, meaning, code.get(bit) != self.default);
        }
    }
}
