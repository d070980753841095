//! The data and address registers of an image instruction, whose counts follow from other fields.
//!
//! LLVM has a variant of each instruction for the counts that make sense. Where the fields ask for
//! counts that have no variant, it prints the variant that it decoded first, and so does this.

mod assemble;
mod describe;
mod gather;

use super::register::Register;
use super::register_class::{Class, Numbering, aligns_vectors};
use super::{Fault, Kind, Reason};
use crate::FieldRole;
use crate::isa::Bits;
use crate::isa::Code;
use crate::sink::Encoder;
use crate::sink::FactSheet;
use crate::sink::Notebook;
use crate::sink::Objections;
use crate::sink::{Printer, Sink};
use crate::syntax::Mistake;
use crate::target::Generation::{Gfx10, Gfx11, Gfx12};

#[derive(Debug)]
pub(crate) struct ImageRegisters {
    data_rule: DataRule,
    address_rule: AddressRule,
    data: Bits,
    first_address: Bits,
    /// The second of the addresses that are listed one by one. The others are in the bytes after it.
    second_address: Bits,
    /// How many address fields there are.
    address_fields: u8,
    dmask: Bits,
    dim: Bits,
    d16: Bits,
    a16: Bits,
    tfe: Bits,
    lwe: Bits,
    accumulator: Bits,
    /// Counts the dwords of addresses after the first two of the instruction.
    nsa: Bits,
    /// Makes an atomic return the old value.
    returns: Bits,
}

/// What the data registers hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DataRule {
    /// One value for each bit of DMASK.
    Loaded,
    Stored,
    /// One channel of four texels.
    Gathered,
    /// One channel of four samples.
    Samples,
    Atomic,
    /// A new value and one to compare with.
    CompareSwap,
}

/// What the address registers hold, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AddressRule(u8);

pub(super) mod vocabulary {
    use super::*;

    pub const LOADED: DataRule = DataRule::Loaded;
    /// What a query returns, where DMASK chooses among other things than colours.
    pub const SIZES: DataRule = DataRule::Loaded;
    pub const LEVELS: DataRule = DataRule::Loaded;
    pub const STORED: DataRule = DataRule::Stored;
    pub const GATHERED: DataRule = DataRule::Gathered;
    pub const SAMPLES: DataRule = DataRule::Samples;
    pub const OPERAND: DataRule = DataRule::Atomic;
    pub const COMPARE_SWAP: DataRule = DataRule::CompareSwap;

    /// `parts` has a letter for each part of the address, as in [`AddressRule::PARTS`].
    pub const fn image_registers(
        data_rule: DataRule,
        parts: &str,
        data: Bits,
        first_address: Bits,
        dmask: Bits,
    ) -> ImageRegisters {
        const NONE: Bits = Bits::NONE;
        ImageRegisters {
            data_rule,
            address_rule: AddressRule::parse(parts.as_bytes()),
            data,
            first_address,
            second_address: NONE,
            address_fields: 1,
            dmask,
            dim: NONE,
            d16: NONE,
            a16: NONE,
            tfe: NONE,
            lwe: NONE,
            accumulator: NONE,
            nsa: NONE,
            returns: NONE,
        }
    }
}

impl AddressRule {
    /// Texel offsets, bias, depth to compare, gradients, 16-bit gradients, sample coordinates,
    /// texel coordinates, and a level of detail or its clamp.
    const PARTS: [u8; 8] = *b"obzdgstl";

    const fn parse(letters: &[u8]) -> AddressRule {
        let [letter, rest @ ..] = letters else { return AddressRule(0) };
        let mut bit = 0;
        while AddressRule::PARTS[bit] != *letter {
            bit += 1;
        }
        AddressRule(1 << bit | AddressRule::parse(rest).0)
    }

    /// How many of these parts it has.
    fn count(self, letters: &[u8]) -> u8 {
        (self.0 & AddressRule::parse(letters).0).count_ones() as u8
    }

    fn dwords(self, dim: u32, a16: bool, has_g16: bool) -> u8 {
        let (coordinates, gradient_axes): (u8, u8) =
            [(1, 1), (2, 2), (3, 3), (3, 2), (2, 1), (3, 2), (3, 2), (4, 2)][dim as usize];
        let components = self.count(b"st") * coordinates + self.count(b"l");
        let packs_gradients = self.count(b"g") == 1 || a16 && !has_g16;
        let gradients =
            if packs_gradients { gradient_axes.next_multiple_of(2) } else { 2 * gradient_axes };
        self.count(b"obz")
            + self.count(b"dg") * gradients
            + if a16 { components.div_ceil(2) } else { components }
    }

    /// The fewest and the most dwords that LLVM has a variant for.
    fn range(self) -> (u8, u8) {
        if self.count(b"s") == 0 {
            return (1, 4);
        }
        let extra = self.count(b"obz");
        (
            extra + 1 + self.count(b"dg"),
            extra + 3 + self.count(b"l") + 6 * self.count(b"d") + 4 * self.count(b"g"),
        )
    }
}

impl DataRule {
    /// The count in the variant that LLVM decodes first.
    fn first_count(self) -> u8 {
        match self {
            DataRule::Samples => 4,
            DataRule::Gathered | DataRule::CompareSwap => 2,
            _ => 1,
        }
    }

    fn has_count(self, dwords: u8) -> bool {
        match self {
            DataRule::Loaded | DataRule::Stored => true,
            DataRule::Gathered => matches!(dwords, 2 | 4 | 5),
            DataRule::Samples | DataRule::CompareSwap => dwords >= 2,
            DataRule::Atomic => dwords <= 3,
        }
    }
}

/// The options of a slot.
impl ImageRegisters {
    /// The addresses are listed one by one, in `count` fields.
    pub const fn fields(self, count: u8) -> Self {
        ImageRegisters { address_fields: count, ..self }
    }

    pub const fn second(self, second_address: Bits) -> Self {
        ImageRegisters { second_address, ..self }
    }

    pub const fn dim(self, dim: Bits) -> Self {
        ImageRegisters { dim, ..self }
    }

    pub const fn d16(self, d16: Bits) -> Self {
        ImageRegisters { d16, ..self }
    }

    pub const fn a16(self, a16: Bits) -> Self {
        ImageRegisters { a16, ..self }
    }

    pub const fn memory_file(self, accumulator: Bits) -> Self {
        ImageRegisters { accumulator, ..self }
    }

    pub const fn nsa(self, nsa: Bits) -> Self {
        ImageRegisters { nsa, ..self }
    }

    pub const fn returns(self, returns: Bits) -> Self {
        ImageRegisters { returns, ..self }
    }

    pub const fn tfe(self, tfe: Bits) -> Self {
        ImageRegisters { tfe, ..self }
    }

    pub const fn lwe(self, lwe: Bits) -> Self {
        ImageRegisters { lwe, ..self }
    }
}

/// Dwords of data and of address.
#[derive(Clone, Copy)]
struct Counts {
    data: u8,
    address: u8,
}

impl ImageRegisters {
    fn address_field(&self, index: u8) -> Bits {
        if index == 0 { self.first_address } else { self.second_address.part(8 * (index - 1), 8) }
    }

    fn is_listed(&self) -> bool {
        self.address_fields > 1
    }

    fn first_counts(&self) -> Counts {
        let (fewest, most) = self.address_rule.range();
        Counts {
            data: self.data_rule.first_count(),
            address: if self.is_listed() { most.min(self.address_fields) } else { fewest },
        }
    }

    /// What the fields ask for. Before gfx10 no field tells the size of the address.
    fn wanted_counts(&self, code: &Code) -> Counts {
        let channels = if matches!(self.data_rule, DataRule::Gathered | DataRule::Samples) {
            4
        } else {
            code.get(self.dmask).count_ones().max(1) as u8
        };
        let is_packed = code.is_set(self.d16) && code.target.packs_d16();
        let address = match self.dim.exists() {
            true => self.address_rule.dwords(
                code.get(self.dim),
                code.is_set(self.a16),
                code.generation() >= Gfx10,
            ),
            false => self.first_counts().address,
        };
        Counts {
            data: if is_packed { channels.div_ceil(2) } else { channels }
                + code.get(self.tfe) as u8,
            address,
        }
    }

    fn has_address_count(&self, dwords: u8, code: &Code) -> bool {
        let (fewest, most) = self.address_rule.range();
        match code.generation() {
            // Consecutive registers also come in the next power of two.
            _ if !self.is_listed() => {
                (fewest..=most).contains(&dwords)
                    || dwords <= 8 && dwords == most.next_power_of_two()
            }
            Gfx10 => (fewest.max(2)..=self.first_counts().address).contains(&dwords),
            Gfx11 => (fewest.max(2)..=most).contains(&dwords),
            _ => (fewest..=most).contains(&dwords),
        }
    }

    fn counts(&self, code: &Code) -> Counts {
        let (first, wanted) = (self.first_counts(), self.wanted_counts(code));
        let fits = |field: Bits, dwords: u8| code.get(field) + u32::from(dwords) <= 256;
        let (last_field, last_dwords) =
            self.addresses(wanted).last().unwrap_or((self.first_address, 1));
        let is_variant = self.data_rule.has_count(wanted.data)
            && self.has_address_count(wanted.address, code)
            && (wanted.data == first.data
                || fits(self.data, wanted.data)
                    && self.admits(self.data_register(wanted.data, code), code))
            && (wanted.address == first.address || fits(last_field, last_dwords));
        if is_variant { wanted } else { first }
    }

    /// Each address field in use, with its number of registers. The last field takes all that remain.
    fn addresses(&self, counts: Counts) -> impl Iterator<Item = (Bits, u8)> {
        let used = counts.address.min(self.address_fields);
        (0..used).map(move |index| {
            (self.address_field(index), if index + 1 == used { counts.address - index } else { 1 })
        })
    }

    fn data_register(&self, dwords: u8, code: &Code) -> Result<Register, Reason> {
        let index = code.get(self.data);
        if code.is_set(self.accumulator) {
            Register::accumulator(index, dwords)
        } else {
            Ok(Register::vector(index, dwords))
        }
    }

    fn admits(&self, register: Result<Register, Reason>, code: &Code) -> bool {
        register.is_ok_and(|register| {
            Class::EitherFile.admits(register, Numbering::Whole, aligns_vectors(code.generation()))
        })
    }
}

impl Kind for ImageRegisters {
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        self.gather_registers(code, sheet);
    }

    fn assemble(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        self.assemble_data(encoder)?;
        self.assemble_addresses(encoder)
    }

    fn check(&self, code: &Code) -> Result<u8, Fault> {
        let (fewest, most) = self.address_rule.range();
        let spare_field = self.is_listed() && most < self.address_fields;
        if spare_field && code.generation() >= Gfx12 && code.is_set(self.address_field(most)) {
            return Err(Fault { bits: self.address_field(most), reason: Reason::UnusedAddress });
        }
        // Each further address dword must be one that some variant needs.
        if self.is_listed()
            && code.generation() == Gfx10
            && (most + 4 <= self.address_fields || fewest > self.address_fields)
        {
            return Err(Fault {
                bits: self.address_field(self.address_fields - 1),
                reason: Reason::AddressCount,
            });
        }
        self.data_register(self.data_rule.first_count(), code)
            .map(|_| 0)
            .map_err(|reason| Fault { bits: self.data, reason })
    }

    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let counts = self.counts(code);
        let Ok(data) = self.data_register(counts.data, code) else { return };
        let start = out.start_operand();
        data.print_in(self.data, out);
        out.link(
            self.data,
            if self.data_rule == DataRule::Stored {
                FieldRole::Source
            } else {
                FieldRole::Destination
            },
            start,
        );
        out.link(self.accumulator, FieldRole::Modifier, start);
        if !self.admits(Ok(data), code) {
            Class::EitherFile.print_objection(
                data.dwords,
                Numbering::Whole,
                aligns_vectors(code.generation()),
                out,
            );
        }

        let is_bracketed = self.is_listed() && counts.address > 1;
        if is_bracketed {
            out.start_list();
        }
        for (field, dwords) in self.addresses(counts) {
            let start = out.start_operand();
            Register::vector(code.get(field), dwords).print_in(field, out);
            out.link(field, FieldRole::Source, start);
        }
        if is_bracketed {
            out.punctuation("]");
        }
    }

    fn canonicalize(&self, code: &Code, canonical: &mut Code) {
        let used = self.addresses(self.counts(code)).count() as u8;
        if self.nsa.exists() {
            let dwords = (used - 1).div_ceil(4);
            canonical.words.set(self.nsa, dwords.into());
            canonical.fixed_size = 8 + 4 * dwords;
        }
        for index in 1..self.address_fields {
            let field = self.address_field(index);
            canonical.words.set(field, if index < used { code.get(field) } else { 0 });
        }
    }

    fn object(&self, code: &Code, objections: &mut Objections<'_>) {
        let counts = self.counts(code);
        let Ok(data) = self.data_register(counts.data, code) else { return };
        self.object_to_registers(data, counts, code, objections);
        if let Some(reason) = self.objection_to_dmask(code) {
            objections.add(reason);
        }
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        let counts = self.counts(code);
        let Ok(data) = self.data_register(counts.data, code) else { return };
        self.describe_registers(data, counts, code, notebook);
        self.describe_dmask(code, notebook);
    }
}
