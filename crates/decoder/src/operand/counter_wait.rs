//! Says which counter an instruction waits for, where the count is an operand of another slot.

use super::Kind;
use super::register::{Bank, Register, Special};
use crate::isa::{Bits, Code};
use crate::model::Counter;
use crate::sink::{FactSheet, Notebook, Printer, Sink};

#[derive(Debug)]
pub(crate) enum Waits {
    /// Until the counter has fallen to `count`, plus the value of any `register`.
    For {
        counter: Counter,
        count: Bits,
        register: Bits,
    },
    ForAll,
}

pub(super) mod vocabulary {
    use super::*;

    pub const VMCNT: Counter = Counter::Vm;
    pub const VSCNT: Counter = Counter::Vs;
    pub const LGKMCNT: Counter = Counter::Lgkm;
    pub const EXPCNT: Counter = Counter::Exp;
    pub const LOADCNT: Counter = Counter::Load;
    pub const STORECNT: Counter = Counter::Store;
    pub const SAMPLECNT: Counter = Counter::Sample;
    pub const BVHCNT: Counter = Counter::Bvh;
    pub const DSCNT: Counter = Counter::Ds;
    pub const KMCNT: Counter = Counter::Km;
    pub const ASYNCCNT: Counter = Counter::Async;
    pub const TENSORCNT: Counter = Counter::Tensor;
    pub const XCNT: Counter = Counter::X;

    pub const fn waits(counter: Counter, count: Bits, register: Bits) -> Waits {
        Waits::For { counter, count, register }
    }

    pub const fn waits_for_all() -> Waits {
        Waits::ForAll
    }
}

impl Kind for Waits {
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        let &Waits::For { counter, count, register } = self else {
            let all = Counter::of_wave(code.generation());
            return all.iter().for_each(|&counter| sheet.waits_for(counter, Some(0)));
        };
        let is_null = || {
            let named = Register::scalar(code.get(register), 1, code.generation());
            named.is_ok_and(|named| named.bank == Bank::Special(Special::Null))
        };
        if register.exists() && !is_null() {
            sheet.waits_for(counter, None);
        } else if code.get(count) != count.max() {
            sheet.waits_for(counter, Some(code.get(count) as u8));
        }
    }

    fn print(&self, _code: &Code, _out: &mut Printer<impl Sink>) {}

    fn describe(&self, _code: &Code, _notebook: &mut Notebook) {}
}
