//! An image instruction's data and address registers from their text.

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use super::ImageRegisters;
use crate::isa::Bits;
use crate::operand::register::{Bank, FIRST_VGPR, Register};
use crate::sink::Encoder;
use crate::syntax::{Cursor, Mistake};

impl ImageRegisters {
    pub(super) fn assemble_data(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        encoder.start_operand("the data registers")?;
        let (data, span) = vector_register(&mut encoder.operands, self.accumulator.exists())?;
        let wanted = self.wanted_counts(&encoder.code).data;
        if data.dwords != wanted {
            let example = Register { dwords: wanted, ..data }.text();
            let message = format!("dmask, d16 and tfe call for data registers such as {example}");
            return Err(Mistake::new(span, message).about_value());
        }
        encoder.set(self.accumulator, (data.bank == Bank::Accumulator).into(), span.clone())?;
        set_register(self.data, data, span, encoder)
    }

    pub(super) fn assemble_addresses(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        let start = encoder.start_operand("the address")?;
        let text = &mut encoder.operands;
        let mut written = Vec::new();
        if text.take("[") {
            while written.is_empty() || text.take(",") {
                written.push(vector_register(text, false)?);
            }
            text.expect("]")?;
        } else {
            written.push(vector_register(text, false)?);
        }
        let (span, counts) = (text.since(start), self.wanted_counts(&encoder.code));
        let given: u8 =
            written.iter().fold(0, |sum, (register, _)| sum.saturating_add(register.dwords));
        // Before gfx10 no field says how long the address is. A row may also be padded to a size that LLVM has.
        let is_right_size = !self.dim.exists()
            || given == counts.address
            || written.len() == 1 && matches!((counts.address, given), (5..=7, 8) | (13..=15, 16));
        if !is_right_size {
            let message =
                format!("by dim and a16 the number of address registers is {}", counts.address);
            return Err(Mistake::new(span, message).about_value());
        }
        let fields: Vec<_> = self.addresses(counts).collect();
        let is_laid_out = match self.is_listed() {
            false => written.len() == 1,
            true => written
                .iter()
                .map(|(register, _)| register.dwords)
                .eq(fields.iter().map(|field| field.1)),
        };
        // A shorter form holds a list that leaves this one's last dword empty.
        let is_shortest = !self.nsa.exists()
            || encoder.code.get(self.nsa) as usize == (written.len() - 1).div_ceil(4);
        if !is_laid_out || !is_shortest {
            let most = self.address_fields.max(1);
            let message = format!(
                "here the address is a list in brackets of up to {most} entries, of which only the last of a full list may be a range"
            );
            return Err(Mistake::new(span, message));
        }
        let mut pairs = fields.into_iter().zip(written);
        pairs.try_for_each(|((field, _), (register, span))| {
            set_register(field, register, span, encoder)
        })
    }
}

fn vector_register(
    text: &mut Cursor<'_>,
    may_be_agpr: bool,
) -> Result<(Register, Range<usize>), Mistake> {
    let start = *text;
    let is_vector = |register: &Register| {
        register.bank == Bank::Vector || may_be_agpr && register.bank == Bank::Accumulator
    };
    let register =
        Register::parse(text)?.filter(is_vector).ok_or_else(|| start.expected("VGPRs"))?;
    Ok((register, text.since(start)))
}

fn set_register(
    field: Bits,
    register: Register,
    span: Range<usize>,
    encoder: &mut Encoder<'_>,
) -> Result<(), Mistake> {
    let code = register.operand_code(&encoder.code);
    let code = code.map_err(|why| Mistake::new(span.clone(), why).about_value())?;
    register.count_in(&mut encoder.registers);
    encoder.set(field, code - FIRST_VGPR, span)
}
