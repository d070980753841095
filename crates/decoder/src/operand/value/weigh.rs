//! How rare a [`Value`] is in real code, in bits.

use super::{Reach, Resolved, Value, Width};
use crate::isa::Code;
use crate::model::Port;
use crate::operand::constant::{FIRST_FLOAT, LITERAL};
use crate::operand::register::{Bank, Register, Special};
use crate::operand::register_class::Class;
use crate::sink::{Costs, REFUSED};

/// The cost of a lane mask that has the width of the other wave size.
const OTHER_WAVE_SIZE: u32 = 6;

impl Value {
    #[inline]
    pub(super) fn weigh_resolved(&self, resolved: Resolved, code: &Code, costs: &mut Costs) {
        let cost = match resolved {
            Resolved::Register(register) => self.weigh_register(register, code, costs),
            Resolved::Constant(_) if self.constants.is_none() => REFUSED + 8,
            Resolved::Constant(_) if self.literal_size(code) != 0 => {
                costs.reads_scalar(LITERAL);
                if self.takes_literal { 3 } else { REFUSED }
            }
            Resolved::Constant(constant) => match (constant.value as i16).unsigned_abs() {
                _ if self.operand_code(code) >= FIRST_FLOAT => 7,
                0 => 4,
                1 => 5,
                small if small < 8 || small.is_power_of_two() => 7,
                _ => 9,
            },
        };
        costs.charge(self.field, if self.field.exists() { cost } else { 0 });
    }

    #[inline]
    fn weigh_register(&self, register: Register, code: &Code, costs: &mut Costs) -> u32 {
        let class = if self.width == Width::LaneMask { Class::Scalar } else { self.class_in(code) };
        // CPUs that differ only in having xnack_mask are not worth telling apart.
        let is_refused = !class.admits(register, self.numbering, self.is_aligned(code))
            || !register.exists(code) && register.bank != Bank::Special(Special::XnackMask);
        let is_lane_mask_wide = register.dwords == code.target.lane_mask_dwords();
        let other_wave_size = if is_lane_mask_wide { 0 } else { OTHER_WAVE_SIZE };
        // Each doubling of the number is as common as the one before.
        let by_number = (register.index | 3).ilog2() + 3;
        let cost = match register.bank {
            Bank::Vector | Bank::LowHalf | Bank::HighHalf | Bank::Accumulator => {
                let had_choice = self.reach != Reach::Vgprs && self.constants.is_some();
                let cost = match costs.distance_to_named_vgprs(register.index) {
                    None => by_number,
                    Some(0) => 2,
                    Some(1..=4) => by_number.min(5),
                    Some(5..=16) => by_number.min(7),
                    Some(_) => by_number + 1,
                };
                return cost + u32::from(had_choice) + REFUSED * u32::from(is_refused);
            }
            Bank::Scalar => {
                let is_misaligned = self.operand_code(code) != u32::from(register.index);
                by_number - u32::from(register.dwords > 1 && self.width != Width::LaneMask)
                    + REFUSED * u32::from(is_misaligned)
                    + other_wave_size * u32::from(costs.writes_exec)
            }
            Bank::Special(Special::Vcc) if self.width == Width::LaneMask && register.index == 0 => {
                2
            }
            Bank::Special(Special::Vcc | Special::Exec) if register.index == 0 => {
                4 + other_wave_size
            }
            Bank::Special(Special::Null) if self.constants.is_none() => 2,
            Bank::Special(Special::M0) => 7,
            Bank::Special(Special::Vcc | Special::Exec | Special::Null | Special::FlatScratch) => {
                10
            }
            Bank::TrapTemporary => 11,
            Bank::Special(_) => 14,
        };
        let is_on_bus = !self.selects_lane && register.bank != Bank::Special(Special::Null);
        if self.port == Port::Read && is_on_bus {
            costs.reads_scalar(self.operand_code(code));
        }
        let could_be_vector = self.field.width > 8;
        cost + 2 * u32::from(could_be_vector && self.width != Width::LaneMask)
            + REFUSED * u32::from(is_refused)
    }
}
