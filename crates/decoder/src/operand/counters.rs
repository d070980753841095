//! The packed counters of `s_waitcnt`, and of `s_waitcnt_depctr` and `s_wait_alu`.

use super::Kind;
use crate::bits::{Bits, SplitBits};
use crate::code::Code;
use crate::print::{Printer, Sink};
use crate::target::Features;
use crate::target::Generation::{Gfx9, Gfx10, Gfx11};
use crate::{FieldRole, TokenKind};

#[derive(Debug)]
pub(crate) struct WaitCounters(Bits);

#[derive(Debug)]
pub(crate) struct DependencyCounters(Bits);

pub(super) mod vocabulary {
    use super::*;

    pub const fn wait_counters(field: Bits) -> WaitCounters {
        WaitCounters(field)
    }

    pub const fn dependency_counters(field: Bits) -> DependencyCounters {
        DependencyCounters(field)
    }
}

/// A counter to wait for. With every bit set it asks for no wait.
#[derive(Clone, Copy)]
struct Counter {
    name: &'static str,
    bits: SplitBits,
}

impl Counter {
    fn new(name: &'static str, bits: Bits) -> Counter {
        Counter { name, bits: SplitBits::new(Bits::NONE, bits) }
    }

    fn waits(self, code: &Code) -> bool {
        self.bits.runs().any(|run| code.get(run) != run.max())
    }
}

/// Lists the counters that ask for a wait, or all of them where none does.
fn print_counters(counters: &[Counter], field: Bits, code: &Code, out: &mut Printer<impl Sink>) {
    let any_waits = counters.iter().any(|counter| counter.waits(code));
    for counter in counters
        .iter()
        .filter(|counter| counter.bits.low.exists() && (counter.waits(code) || !any_waits))
    {
        let start = out.start_modifier(counter.name);
        out.word("(");
        out.count(code.words.get_split(counter.bits));
        out.word(")");
        out.link_all(&[counter.bits.high, counter.bits.low], FieldRole::Immediate, start);
    }
    out.link_silent(field, FieldRole::Immediate);
}

impl WaitCounters {
    fn counters(&self, code: &Code) -> [Counter; 3] {
        let (field, generation) = (self.0, code.generation());
        if generation >= Gfx11 {
            return [("vmcnt", 10, 6), ("expcnt", 0, 3), ("lgkmcnt", 4, 6)]
                .map(|(name, low, width)| Counter::new(name, field.part(low, width)));
        }
        let high_vmcnt = if generation >= Gfx9 { field.part(14, 2) } else { Bits::NONE };
        [
            Counter { name: "vmcnt", bits: SplitBits::new(high_vmcnt, field.part(0, 4)) },
            Counter::new("expcnt", field.part(4, 3)),
            Counter::new("lgkmcnt", field.part(8, if generation == Gfx10 { 6 } else { 4 })),
        ]
    }
}

impl Kind for WaitCounters {
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        print_counters(&self.counters(code), self.0, code, out);
    }
}

impl DependencyCounters {
    fn counters(&self, code: &Code) -> [Counter; 7] {
        let hold_width = u8::from(code.target.features().contains(Features::GFX10_B_ENCODING));
        [
            ("depctr_hold_cnt", 7, hold_width),
            ("depctr_sa_sdst", 0, 1),
            ("depctr_va_vdst", 12, 4),
            ("depctr_va_sdst", 9, 3),
            ("depctr_va_ssrc", 8, 1),
            ("depctr_va_vcc", 1, 1),
            ("depctr_vm_vsrc", 2, 3),
        ]
        .map(|(name, low, width)| Counter::new(name, self.0.part(low, width)))
    }
}

impl Kind for DependencyCounters {
    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        let counters = self.counters(code);
        let mut others = code.words;
        counters.iter().for_each(|counter| others.set(counter.bits.low, 0));
        if others.get(self.0) == 0 {
            return print_counters(&counters, self.0, code, out);
        }
        let start = out.start_operand();
        out.hex(TokenKind::Number, code.get(self.0).into());
        out.link(self.0, FieldRole::Immediate, start);
    }
}
