//! The text with which a user sets registers: `v1=lane`, `s[0:1]=0x1000`, `v2@3=1.5`.

use super::values::{Given, Reader, integer};
use super::{Lds, Register, Wave};
use crate::number::{Integer, Type};
use std::fmt;

const LONGEST_VALUE: usize = 256;

/// What is wrong with a setting, as a sentence without its full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadSetting {
    setting: String,
    fault: String,
}

impl BadSetting {
    /// The setting, as it was given.
    pub fn setting(&self) -> &str {
        &self.setting
    }
}

impl fmt::Display for BadSetting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fault)
    }
}

impl std::error::Error for BadSetting {}

impl Wave {
    /// Applies `REGISTER=VALUE[,VALUE…]`. `docs/run.md` has all that it can say.
    ///
    /// # Errors
    ///
    /// If the text is not that, or a value does not fit. Then nothing changes.
    pub fn set(&mut self, setting: &str) -> Result<(), BadSetting> {
        let outcome = self.apply(&setting.to_ascii_lowercase());
        outcome.map(drop).map_err(|fault| BadSetting { setting: setting.into(), fault })
    }

    /// The same, which also gives the registers that it set, and the type that their values were written in.
    pub(crate) fn apply(&mut self, setting: &str) -> Result<(Vec<Register>, Type), String> {
        if setting.split(',').any(|value| value.len() > LONGEST_VALUE) {
            return Err(format!("a value has at most {LONGEST_VALUE} characters"));
        }
        let Some((name, values)) = setting.split_once('=') else {
            return Err("a setting is a register, = and a value, as in v1=0x10".into());
        };
        let (name, values) =
            (name.trim(), values.trim().trim_start_matches('[').trim_end_matches(']'));
        let mut values: Vec<&str> = values.split(',').map(str::trim).collect();
        let repeats =
            values.len() > 1 && values.pop_if(|last| matches!(*last, "..." | "…")).is_some();
        if let Some(address) = name.strip_prefix("lds[").and_then(|rest| rest.strip_suffix(']')) {
            return self.set_lds(address, &values).map(|()| (Vec::new(), Type::Bits(32)));
        }

        let (name, lane) =
            name.split_once('@').map_or((name, None), |(name, lane)| (name, Some(lane)));
        let (whole, half) =
            name.split_once('.').map_or((name, None), |(name, half)| (name, Some(half)));
        let (first, offset, width) = match (Register::named(whole), half) {
            (Some((first, dwords)), None) if whole == "vcc" || whole == "exec" => {
                (first, 0, (32 * dwords).min(self.lanes() as u32))
            }
            (Some((first, dwords)), None) => (first, 0, 32 * dwords),
            (Some((first, 1)), Some(half @ ("l" | "h"))) => {
                (first, if half == "h" { 16 } else { 0 }, 16)
            }
            _ => {
                return Err(format!(
                    "there is no register {name}; some names are v1, v1.h, a[0:3], s4, vcc, exec, scc, m0, mode and lds[0]"
                ));
            }
        };

        let cpu = self.target().cpu();
        if !first.plus(width.div_ceil(32) - 1).exists_on(cpu) {
            return Err(format!("{} has no {name}", cpu.name()));
        }

        // Each is a lane, the bits that get the value, and the value's text.
        let mut places: Vec<(usize, u32, u32, &str)> = Vec::new();
        if !first.is_vector() && lane.is_some() {
            return Err(format!("{name} is the same in all lanes"));
        } else if !first.is_vector() && values.len() > 1 {
            if values.len() != width as usize / 32 {
                return Err(format!(
                    "{name} takes one value, or one for each dword, and not {}",
                    values.len()
                ));
            }
            places.extend((0..).zip(values).map(|(index, value)| (0, 32 * index, 32, value)));
        } else {
            let lanes = if first.is_vector() { self.lanes() } else { 1 };
            let Some(start) =
                lane.map_or(Some(0), |lane| lane.trim().parse().ok().filter(|&lane| lane < lanes))
            else {
                return Err(format!("the lanes are 0 to {}", lanes - 1));
            };
            if values.len() > lanes - start {
                return Err(format!(
                    "there are {} values for {} lanes",
                    values.len(),
                    lanes - start
                ));
            }
            let count =
                if repeats || values.len() == 1 && lane.is_none() { lanes } else { values.len() };
            places.extend(
                (start..lanes)
                    .zip(values.iter().cycle().take(count))
                    .map(|(lane, &value)| (lane, offset, width, value)),
            );
        }

        let room = |width| if first == Register::SCC { 1 } else { width };
        let reader = |lane| Reader {
            cpu: self.target().cpu(),
            lane: Some(lane).filter(|_| first.is_vector()),
        };
        let values =
            places.iter().map(|&(lane, _, width, text)| reader(lane).read(text, room(width)));
        let values = values.collect::<Result<Vec<_>, _>>()?;
        for ((lane, offset, width, _), Given { bits, own_type }) in places.into_iter().zip(&values)
        {
            let own_width = if first == Register::SCC { width } else { own_type.width() };
            (offset..offset + width)
                .step_by(own_width as usize)
                .for_each(|at| self.write(first, lane, at, own_width, *bits));
        }
        let telling = values.iter().find(|given| given.bits.value != 0 && given.bits.unknown == 0);
        Ok((
            first.and_following(width.div_ceil(32)).collect(),
            telling.map_or(Type::Bits(32), |given| given.own_type),
        ))
    }

    fn set_lds(&mut self, address: &str, values: &[&str]) -> Result<(), String> {
        let fits = |&address: &i128| {
            address >= 0 && address + 4 * values.len() as i128 <= Lds::SIZE.into()
        };
        let Some(address) = integer(address.trim()).filter(fits) else {
            return Err(format!("the addresses of LDS are 0 to {:#x}", Lds::SIZE - 1));
        };
        let reader = Reader { cpu: self.target().cpu(), lane: None };
        let values =
            values.iter().map(|text| reader.read(text, 32)).collect::<Result<Vec<_>, _>>()?;
        for (address, Given { bits, own_type }) in (address as u32..).step_by(4).zip(values) {
            let width = own_type.width();
            let copies = (0..32).step_by(width as usize).map(|at| bits.unsigned(width) << at);
            self.lds.write(
                address,
                32,
                copies.fold(0.into(), |all: Integer, copy| all | copy),
                false,
            );
        }
        Ok(())
    }
}
