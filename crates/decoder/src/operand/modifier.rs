//! The general modifiers: `clamp`, `offset:16`, `dst_sel:BYTE_0` and `op_sel:[0,1,0]`.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Fault, Kind, Reason, Term};
use crate::isa::Code;
use crate::isa::{Bits, BitsList, sign_extend};
use crate::model::Modifier;
use crate::sink::Encoder;
use crate::sink::Notebook;
use crate::sink::Objections;
use crate::sink::Place;
use crate::sink::{Printer, Sink};
use crate::syntax::{Cursor, Mistake};
use crate::{FieldRole, TokenKind};

/// A word that appears where its bit is set.
#[derive(Debug)]
pub(crate) struct Flag {
    term: &'static Term,
    field: Bits,
    /// Whether `name:0` sets it too, as it did in AMD's own assembler.
    is_set_by_zero: bool,
    pub(super) policy: Option<Policy>,
}

/// The part that a modifier plays in the cache policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Policy {
    Caching,
    /// On an atomic, it asks for the old value and says nothing of the caches.
    Returning,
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
    /// What the assembler takes where the text leaves it out.
    default: u8,
    role: FieldRole,
    /// The term speaks of the number times this.
    unit: u16,
}

/// One of a list of names, left out when zero.
#[derive(Debug)]
pub(crate) struct NamedChoice {
    term: &'static Term,
    fields: BitsList,
    always: bool,
    /// What the assembler takes where the text leaves it out, if it may.
    default: Option<u8>,
    pub(super) policy: Option<Policy>,
}

/// `name:[0,1,0]`, left out when every bit has its default.
#[derive(Debug)]
pub(crate) struct BitList {
    term: &'static Term,
    bits: BitsList,
    default: u32,
    /// A bit for each operand that the list has a say about, with the result's as the fourth.
    operands: u8,
}

pub(super) mod vocabulary {
    use super::*;

    pub const CACHING: Policy = Policy::Caching;
    pub const RETURNING: Policy = Policy::Returning;

    pub const fn flag(term: &'static Term, field: Bits) -> Flag {
        Flag { term, field, is_set_by_zero: false, policy: None }
    }

    pub const fn number(term: &'static Term, field: Bits) -> NamedNumber {
        let (fields, role) = (BitsList::new(field), FieldRole::Modifier);
        NamedNumber {
            term,
            fields,
            signed: false,
            largest_decimal: u32::MAX,
            always: false,
            default: 0,
            role,
            unit: 1,
        }
    }

    /// A number that is added to an address.
    pub const fn offset(term: &'static Term, field: Bits) -> NamedNumber {
        NamedNumber { role: FieldRole::Immediate, ..number(term, field) }
    }

    pub const fn choice(term: &'static Term, field: Bits) -> NamedChoice {
        NamedChoice {
            term,
            fields: BitsList::new(field),
            always: false,
            default: Some(0),
            policy: None,
        }
    }

    pub const fn bit_list(term: &'static Term, first: Bits) -> BitList {
        BitList { term, bits: BitsList::new(first), default: 0, operands: 0b1111 }
    }
}

/// Gives a modifier that the text leaves out its default, unless the form must have another value.
fn absent(
    runs: &[Bits],
    default: u32,
    name: &str,
    encoder: &mut Encoder<'_>,
) -> Result<(), Mistake> {
    let mut value = default;
    for &run in runs.iter().rev() {
        encoder.set_default(run, value & run.max());
        if encoder.code.get(run) != value & run.max() {
            return Err(encoder.missing(name));
        }
        value = value.checked_shr(run.width.into()).unwrap_or(0);
    }
    Ok(())
}

impl Flag {
    pub const fn policy(self, policy: Policy) -> Flag {
        Flag { policy: Some(policy), ..self }
    }

    pub const fn set_by_zero(self) -> Flag {
        Flag { is_set_by_zero: true, ..self }
    }
}

impl Kind for Flag {
    fn modifier(&self, code: &Code) -> Option<Modifier> {
        Some(self.term.modifier(code.is_set(self.field).into()))
    }

    fn assemble_modifier(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        let text = self.term.text;
        let given = match text.split_once(':') {
            Some((name, _)) => encoder
                .modifier(name, |value| value.integer(name, 0..=1))?
                .map(|(value, span)| (value == 1 || self.is_set_by_zero, span)),
            None => encoder
                .flag(text)
                .map(|span| (true, span))
                .or_else(|| Some((false, encoder.flag(&["no", text].concat())?))),
        };
        match given {
            // A wider field is one that the form requires to have the value that means this.
            Some((true, _)) if self.field.width > 1 => Ok(()),
            Some((is_set, span)) => encoder.set(self.field, is_set.into(), span),
            None => absent(&[self.field], 0, text, encoder),
        }
    }

    #[inline]
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let start = if code.is_set(self.field) {
            out.start_modifier(self.term.text)
        } else {
            out.position()
        };
        out.link(self.field, FieldRole::Modifier, start);
    }

    fn object(&self, code: &Code, objections: &mut Objections<'_>) {
        self.term.object(self.field, code.get(self.field) as i32, code, objections);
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

    /// The number counts units of this many bytes.
    pub const fn counting(self, unit: u16) -> NamedNumber {
        NamedNumber { unit, ..self }
    }

    pub const fn hex(self) -> NamedNumber {
        NamedNumber { largest_decimal: 0, ..self }
    }

    pub const fn hex_above(self, largest_decimal: u32) -> NamedNumber {
        NamedNumber { largest_decimal, ..self }
    }

    pub const fn by_default(self, default: u8) -> NamedNumber {
        NamedNumber { default, ..self }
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
    fn modifier(&self, code: &Code) -> Option<Modifier> {
        Some(self.term.modifier(self.value(code) * i32::from(self.unit)))
    }

    fn assemble_modifier(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        let (name, runs) = (self.term.text, self.fields.runs());
        let size = 1_i64 << runs.iter().map(|run| run.width).sum::<u8>();
        let range = if self.signed { -size / 2..=size / 2 - 1 } else { 0..=size - 1 };
        match encoder.modifier(name, |value| value.integer(name, range))? {
            Some((value, span)) => encoder.set_all(runs, value as u32, span),
            None => absent(runs, self.default.into(), name, encoder),
        }
    }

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

    fn object(&self, code: &Code, objections: &mut Objections<'_>) {
        let value = self.value(code) * i32::from(self.unit);
        self.term.object(self.fields.runs()[0], value, code, objections);
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        let value = self.value(code) * i32::from(self.unit);
        self.term.describe(self.fields.runs(), value, code, notebook);
        if self.signed {
            notebook.say_signed(self.fields.runs()[0]);
        }
    }
}

impl NamedChoice {
    pub const fn policy(self, policy: Policy) -> NamedChoice {
        NamedChoice { policy: Some(policy), ..self }
    }

    /// Appends less significant bits.
    pub const fn then(mut self, field: Bits) -> NamedChoice {
        self.fields.push(field);
        self
    }

    pub const fn always(self) -> NamedChoice {
        NamedChoice { always: true, default: None, ..self }
    }

    pub const fn by_default(self, default: u8) -> NamedChoice {
        NamedChoice { default: Some(default), ..self }
    }

    /// The value after `name:`, with or without the start that all spellings share.
    fn read(
        &self,
        name: &str,
        spellings: &[(String, u32)],
        value: &mut Cursor<'_>,
    ) -> Result<u32, Mistake> {
        let shared = self.term.text.split_once(':').map_or("", |(_, shared)| shared);
        let own = spellings.iter().filter_map(|(text, number)| {
            Some((text.strip_prefix(name)?.strip_prefix(':')?, *number))
        });
        let word = value.ahead(0);
        let is_word = |text: &str| text == word || text.strip_prefix(shared) == Some(word);
        // A factor of 1 is no modifier.
        let unit = (self.term.text.is_empty() && word == "1").then_some(0);
        if let Some(number) =
            own.clone().find(|(text, _)| is_word(text)).map(|pair| pair.1).or(unit)
        {
            value.advance();
            return Ok(number);
        }
        let mut texts: Vec<&str> = own.map(|(text, _)| text).collect();
        texts.dedup();
        let mistake =
            Mistake::new(value.here(), format!("{name} takes one of {}", texts.join(", ")));
        let width: u8 = self.fields.runs().iter().map(|run| run.width).sum();
        let takes_number = shared.is_empty() && !self.always && !self.term.text.is_empty();
        let number = value.integer(name, 0..=(1 << width) - 1).ok().filter(|_| takes_number);
        number.map(|number| number as u32).ok_or(mistake)
    }
}

impl Kind for NamedChoice {
    fn modifier(&self, code: &Code) -> Option<Modifier> {
        Some(self.term.modifier(gather(&self.fields, code) as i32))
    }

    fn assemble_modifier(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        let target = encoder.code.target;
        // Each is `name:value`, although a term may keep part of the value, or leave all to its cases.
        let spellings = self.term.cases.iter().filter_map(|case| {
            let is_there =
                self.term.case(case.first, target).is_some_and(|found| core::ptr::eq(found, case));
            Some((
                [self.term.text, case.spelling.filter(|_| is_there)?].concat(),
                case.first as u32,
            ))
        });
        let spellings: Vec<(String, u32)> = spellings.collect();
        let mut names: Vec<&str> =
            spellings.iter().filter_map(|(text, _)| Some(text.split_once(':')?.0)).collect();
        names.dedup();
        for &name in &names {
            if let Some((value, span)) =
                encoder.modifier(name, |value| self.read(name, &spellings, value))?
            {
                return encoder.set_all(self.fields.runs(), value, span);
            }
        }
        let name = names.first().copied().unwrap_or_default();
        let Some(default) = self.default else {
            let all: Vec<&str> = spellings.iter().map(|(text, _)| text.as_str()).collect();
            return Err(encoder.missing_choice(name, &all));
        };
        absent(self.fields.runs(), default.into(), name, encoder)
    }

    #[inline]
    fn check(&self, code: &Code) -> Result<u8, Fault> {
        self.term
            .case(gather(&self.fields, code) as i32, code.target)
            .map(|_| 0)
            .ok_or(Fault { bits: self.fields.runs()[0], reason: Reason::NoSuchChoice })
    }

    #[inline]
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let value = gather(&self.fields, code);
        let mut start = out.position();
        if value != 0 || self.always {
            start = out.start_modifier(self.term.text);
            match self.term.case(value as i32, code.target).and_then(|case| case.spelling) {
                Some(name) => out.word(name),
                None => out.count(value),
            }
        }
        out.link_all(self.fields.runs(), FieldRole::Modifier, start);
    }

    fn object(&self, code: &Code, objections: &mut Objections<'_>) {
        self.term.object(
            self.fields.runs()[0],
            gather(&self.fields, code) as i32,
            code,
            objections,
        );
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

    pub const fn only(self, operands: u8) -> BitList {
        BitList { operands, ..self }
    }
}

impl Kind for BitList {
    fn modifier(&self, code: &Code) -> Option<Modifier> {
        let bits = self.bits.runs().iter().rev();
        Some(self.term.modifier(bits.fold(0, |list, &bit| list << 1 | code.get(bit) as i32)))
    }

    fn assemble_modifier(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        /// LLVM reads this many, and ignores those that the instruction has no use for.
        const LONGEST: usize = 4;
        let (name, bits) = (self.term.text, self.bits.runs());
        let read = |list: &mut Cursor<'_>| {
            let mut values = [0; LONGEST];
            list.expect("[")?;
            for (index, value) in values.iter_mut().enumerate() {
                *value = list.integer(name, 0..=1)? as u32;
                if index + 1 == LONGEST || !list.take(",") {
                    break;
                }
            }
            list.expect("]").map(|()| values)
        };
        let Some((values, span)) = encoder.modifier(name, read)? else {
            bits.iter().for_each(|&bit| encoder.set_default(bit, self.default));
            return Ok(());
        };
        let mut present = bits.iter().zip(values).filter(|(bit, _)| bit.exists());
        present.try_for_each(|(&bit, value)| encoder.set(bit, value, span.clone()))
    }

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
            let is_result =
                self.term.text == "op_sel" && Place::offset_of(&notebook.places, bit) == 3;
            let place = if is_result { 3 } else { index as u8 };
            let part = (self.term.parts_on(code.target))
                .find(|part| (part.offset..part.offset + part.width).contains(&place));
            let (label, term, bits) = match part {
                // The first bit of a wider part speaks for all of it.
                Some(part) if part.offset != place => continue,
                Some(part) if bit.exists() => (part.name, part.term, bit.part(0, part.width)),
                _ => (["SRC0", "SRC1", "SRC2", "DST"][usize::from(place)], self.term, bit),
            };
            let meaning = match self.operands >> place & 1 {
                0 => "no meaning for this operand".into(),
                _ => term.meaning(code.get(bits) as i32, code.target),
            };
            notebook.say_as(label, bits, meaning, code.get(bits) != self.default);
        }
    }
}
