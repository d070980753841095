//! The general modifiers: `clamp`, `offset:16`, `dst_sel:BYTE_0` and `op_sel:[0,1,0]`.

use super::{Fault, Kind, Reason};
use crate::bits::{Bits, BitsList, sign_extend};
use crate::code::Code;
use crate::print::{Printer, Sink};
use crate::{FieldRole, TokenKind};

/// A word that appears where its bit is set.
#[derive(Debug)]
pub(crate) struct Flag {
    text: &'static str,
    field: Bits,
}

/// `name:number`, left out when zero.
#[derive(Debug)]
pub(crate) struct NamedNumber {
    name: &'static str,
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
    prefix: &'static str,
    names: &'static Names,
    fields: BitsList,
    always: bool,
}

#[derive(Debug)]
pub(crate) struct Names {
    by_value: &'static [&'static str],
    /// Whether a value past the list is printed as a number rather than refused.
    allows_others: bool,
}

/// `name:[0,1,0]`, left out when every bit has its default.
#[derive(Debug)]
pub(crate) struct BitList {
    name: &'static str,
    bits: BitsList,
    default: u32,
}

pub(super) mod vocabulary {
    use super::*;

    pub const fn flag(text: &'static str, field: Bits) -> Flag {
        Flag { text, field }
    }

    pub const fn number(name: &'static str, field: Bits) -> NamedNumber {
        let (fields, role) = (BitsList::new(field), FieldRole::Modifier);
        NamedNumber { name, fields, signed: false, largest_decimal: u32::MAX, always: false, role }
    }

    /// A number that is added to an address.
    pub const fn offset(name: &'static str, field: Bits) -> NamedNumber {
        NamedNumber { role: FieldRole::Immediate, ..number(name, field) }
    }

    pub const fn choice(prefix: &'static str, names: &'static Names, field: Bits) -> Choice {
        Choice { prefix, names, fields: BitsList::new(field), always: false }
    }

    pub const fn bit_list(name: &'static str, first: Bits) -> BitList {
        BitList { name, bits: BitsList::new(first), default: 0 }
    }

    const fn only(by_value: &'static [&'static str]) -> Names {
        Names { by_value, allows_others: false }
    }

    pub const OUTPUT_SCALES: &Names = &only(&["", "mul:2", "mul:4", "div:2"]);
    const fn or_number(by_value: &'static [&'static str]) -> Names {
        Names { by_value, allows_others: true }
    }

    pub const SDWA_PARTS: &Names =
        &only(&["BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD"]);
    /// The last is reserved, and LLVM prints it as the first.
    pub const SDWA_FILLS: &Names = &only(&["PAD", "SEXT", "PRESERVE", "PAD"]);
    pub const MATRIX_FORMATS: &Names = &or_number(&[
        "MATRIX_FMT_FP8",
        "MATRIX_FMT_BF8",
        "MATRIX_FMT_FP6",
        "MATRIX_FMT_BF6",
        "MATRIX_FMT_FP4",
    ]);
    pub const SCALE_ROWS: &Names = &only(&["MATRIX_SCALE_ROW0", "MATRIX_SCALE_ROW1"]);
    pub const SCALE_FORMATS: &Names =
        &or_number(&["MATRIX_SCALE_FMT_E8", "MATRIX_SCALE_FMT_E5M3", "MATRIX_SCALE_FMT_E4M3"]);
    pub const SCOPES: &Names = &only(&["CU", "SE", "DEV", "SYS"]);
    pub const DIMENSIONS: &Names =
        &only(&["1D", "2D", "3D", "CUBE", "1D_ARRAY", "2D_ARRAY", "2D_MSAA", "2D_MSAA_ARRAY"]);
}

impl Kind for Flag {
    #[inline]
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let start =
            if code.is_set(self.field) { out.start_modifier(self.text) } else { out.position() };
        out.link(self.field, FieldRole::Modifier, start);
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
}

impl Kind for NamedNumber {
    #[inline]
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let bits = gather(&self.fields, code);
        let mut start = out.position();
        if bits != 0 || self.always {
            start = out.start_modifier(self.name);
            out.word(":");
            let value = if self.signed {
                sign_extend(bits, self.fields.runs()[0].width)
            } else {
                bits as i32
            };
            if self.largest_decimal == 0 || value.unsigned_abs() > self.largest_decimal {
                out.signed_hex(TokenKind::Modifier, value);
            } else {
                out.signed(TokenKind::Modifier, value);
            }
        }
        out.link_all(self.fields.runs(), self.role, start);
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
        let is_known = self.names.allows_others
            || (gather(&self.fields, code) as usize) < self.names.by_value.len();
        is_known
            .then_some(0)
            .ok_or(Fault { bits: self.fields.runs()[0], reason: Reason::NoSuchChoice })
    }

    #[inline]
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let value = gather(&self.fields, code);
        let mut start = out.position();
        if value != 0 || self.always {
            start = out.start_modifier(self.prefix);
            match self.names.by_value.get(value as usize) {
                Some(name) => out.word(name),
                None => out.count(value),
            }
        }
        out.link_all(self.fields.runs(), FieldRole::Modifier, start);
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
            start = out.start_modifier(self.name);
            for (index, &bit) in bits.iter().enumerate() {
                out.word(if index == 0 { ":[" } else { "," });
                out.count(code.get(bit));
            }
            out.word("]");
        }
        out.link_all(bits, FieldRole::Modifier, start);
    }
}
