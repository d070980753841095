//! Where operands say what they name, and what the hardware does with it.

use super::HighVgprs;
use crate::isa::{Bits, Properties};
use crate::model::{
    Access, Counter, CounterWait, Facts, Operand, OperandValue, Port, RegisterFile,
};

pub(crate) struct FactSheet<'a> {
    pub facts: &'a mut Facts,
    /// Those of the rows, and those that depend on what the fields hold.
    pub properties: Properties,
    pub address: u64,
    pub high_vgprs: &'a HighVgprs,
    /// Which half of a dual instruction is speaking.
    pub operation: u8,
}

impl FactSheet<'_> {
    #[inline]
    pub fn add(&mut self, operand: Operand) {
        self.facts.operands.push(Operand { operation: self.operation, ..operand });
    }

    /// Adds a source that is no register.
    #[inline]
    pub fn add_value(&mut self, value: OperandValue, field: Bits) {
        self.add(Operand::new(value, field, Port::Read));
    }

    pub fn implies(&mut self, properties: Properties) {
        self.properties = self.properties.with(properties);
    }

    pub fn waits_for(&mut self, counter: Counter, at_most: Option<u8>) {
        self.facts.waits.push(CounterWait { counter, at_most });
    }

    /// The VGPRs that earlier slots write are written with this `access`, and not whole.
    pub fn weaken_vgpr_writes(&mut self, access: Access) {
        for operand in self.facts.operands.iter_mut().filter(|each| each.access == Access::Write) {
            if matches!(operand.value, OperandValue::Registers(own) if own.file == RegisterFile::Vector)
            {
                operand.access = access;
            }
        }
    }

    /// The hardware uses this many registers from the first that `field` names, whatever the text shows.
    pub fn resize(&mut self, field: Bits, dwords: u8) {
        for operand in self.facts.operands.iter_mut().filter(|each| each.field == field) {
            if let OperandValue::Registers(registers) = &mut operand.value
                && registers.file.is_numbered()
            {
                registers.count = dwords;
            }
        }
    }
}
