//! The packed counters of `s_waitcnt`, and of `s_waitcnt_depctr` and `s_wait_alu`.

use alloc::format;

use super::Kind;
use super::packed::{self, Names};
use crate::isa::Code;
use crate::isa::{Bits, SplitBits};
use crate::model::Counter;
use crate::model::OperandValue;
use crate::sink::Costs;
use crate::sink::Encoder;
use crate::sink::FactSheet;
use crate::sink::Notebook;
use crate::sink::{Printer, Sink};
use crate::syntax::{Cursor, Mistake};
use crate::target::Features;
use crate::target::Generation::{Gfx9, Gfx10, Gfx11, Gfx12};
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
struct CounterField {
    /// In the text, and as a sub-field.
    names: (&'static str, &'static str),
    bits: SplitBits,
    /// What it counts.
    events: &'static str,
}

impl CounterField {
    fn new(names: (&'static str, &'static str), bits: Bits, events: &'static str) -> CounterField {
        CounterField { names, bits: SplitBits::whole(bits), events }
    }

    fn waits(self, code: &Code) -> bool {
        let SplitBits { high, low } = self.bits;
        code.get(low) != low.max() || code.get(high) != high.max()
    }

    fn describe(self, code: &Code, notebook: &mut Notebook) {
        let meaning = match code.words.get_split(self.bits) {
            _ if !self.waits(code) => format!("no wait for {}", self.events),
            0 => format!("waits for all {}", self.events),
            count => format!("waits for all but {count} of the {}", self.events),
        };
        notebook.split_part(self.names.1, self.bits, meaning, self.waits(code));
    }
}

/// Lists the counters that ask for a wait, or all of them where none does.
#[inline(always)]
fn print_counters<const N: usize>(
    counters: &[CounterField; N],
    field: Bits,
    code: &Code,
    out: &mut Printer<impl Sink>,
) {
    let any_waits = counters.iter().any(|counter| counter.waits(code));
    for counter in counters
        .iter()
        .filter(|counter| counter.bits.low.exists() && (counter.waits(code) || !any_waits))
    {
        let start = out.start_modifier(counter.names.0);
        out.word("(");
        out.count(code.words.get_split(counter.bits));
        out.word(")");
        out.link_all(&[counter.bits.high, counter.bits.low], FieldRole::Immediate, start);
    }
    out.link_silent(field, FieldRole::Immediate);
}

fn describe_counters(counters: &[CounterField], field: Bits, code: &Code, notebook: &mut Notebook) {
    counters.iter().for_each(|counter| counter.describe(code, notebook));
    if !counters.iter().any(|counter| counter.waits(code)) {
        notebook.sum_up(field, "waits for nothing".into());
    }
}

/// Reads `name(count)` for some of the counters. The others ask for no wait.
/// With `is_lenient`, as in `s_waitcnt`, a counter may come again, and `_sat` caps its count.
fn read_counters(
    counters: &[CounterField],
    is_lenient: bool,
    cursor: &mut Cursor<'_>,
    code: &mut Code,
) -> Result<(), Mistake> {
    counters.iter().for_each(|counter| code.words.set_split(counter.bits, u32::MAX));
    let present = counters.iter().zip(0..).filter(|(counter, _)| counter.bits.low.exists());
    let names: Names = present.map(|(counter, index)| (counter.names.0, index)).collect();
    let mut given = 0;
    loop {
        let start = *cursor;
        let capped = cursor.ahead(0).strip_suffix("_sat").filter(|_| is_lenient);
        let capped = counters.iter().position(|counter| Some(counter.names.0) == capped);
        let index = match capped {
            Some(index) => {
                cursor.advance();
                index
            }
            None => names.read(cursor, "a counter of this GPU")? as usize,
        };
        if given >> index & 1 == 1 && !is_lenient {
            return Err(packed::repeated(start));
        }
        given |= 1 << index;
        let CounterField { names: (name, _), bits, .. } = counters[index];
        let most = (1 << (bits.high.width + bits.low.width)) - 1;
        cursor.expect("(")?;
        let range = if capped.is_some() { i64::MIN..=i64::MAX } else { 0..=most };
        code.words.set_split(bits, (cursor.integer(name, range)? as u64).min(most as u64) as u32);
        cursor.expect(")")?;
        if !cursor.take("&") && !cursor.take(",") && cursor.is_empty() {
            return Ok(());
        }
    }
}

fn assemble_counters(
    counters: &[CounterField],
    field: Bits,
    is_lenient: bool,
    encoder: &mut Encoder<'_>,
) -> Result<(), Mistake> {
    let example = format!("a counter such as {}(0)", counters[2].names.0);
    packed::assemble(encoder, field, &example, &|cursor, code| {
        if packed::is_at_name(*cursor) && cursor.ahead(1) == "(" {
            return read_counters(counters, is_lenient, cursor, code);
        }
        code.words.set(field, packed::number(cursor, &example, packed::EITHER_SIGN)?);
        Ok(())
    })
}

impl WaitCounters {
    /// Whether its text asks for a wait on vmcnt, on expcnt and on lgkmcnt.
    pub fn asked(&self, code: &Code) -> [bool; 3] {
        self.counters(code).map(|counter| counter.waits(code))
    }

    fn counters(&self, code: &Code) -> [CounterField; 3] {
        let (field, generation) = (self.0, code.generation());
        const SHORT_ACCESSES: &str = "LDS, GDS and scalar memory accesses, and messages";
        let vector_accesses = if generation >= Gfx10 {
            "vector memory loads, samples and returning atomics"
        } else {
            "vector memory loads and stores"
        };
        if generation >= Gfx11 {
            return [
                CounterField::new(("vmcnt", "VMCNT"), field.part(10, 6), vector_accesses),
                CounterField::new(
                    ("expcnt", "EXPCNT"),
                    field.part(0, 3),
                    "exports and parameter loads",
                ),
                CounterField::new(("lgkmcnt", "LGKMCNT"), field.part(4, 6), SHORT_ACCESSES),
            ];
        }
        let high_vmcnt = if generation >= Gfx9 { field.part(14, 2) } else { Bits::NONE };
        [
            CounterField {
                names: ("vmcnt", "VMCNT"),
                bits: SplitBits::new(high_vmcnt, field.part(0, 4)),
                events: vector_accesses,
            },
            CounterField::new(
                ("expcnt", "EXPCNT"),
                field.part(4, 3),
                "exports and other reads of data to send",
            ),
            CounterField::new(
                ("lgkmcnt", "LGKMCNT"),
                field.part(8, if generation == Gfx10 { 6 } else { 4 }),
                SHORT_ACCESSES,
            ),
        ]
    }
}

impl Kind for WaitCounters {
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        sheet.add_value(OperandValue::Control(code.get(self.0)), self.0);
        if code.generation() >= Gfx12 {
            return Counter::of_wave(code.generation())
                .iter()
                .for_each(|&counter| sheet.waits_for(counter, Some(0)));
        }
        let fields =
            self.counters(code).into_iter().zip([Counter::Vm, Counter::Exp, Counter::Lgkm]);
        for (field, counter) in fields.filter(|(field, _)| field.waits(code)) {
            sheet.waits_for(counter, Some(code.words.get_split(field.bits) as u8));
        }
    }

    fn assemble(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        assemble_counters(&self.counters(&encoder.code), self.0, true, encoder)
    }

    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        print_counters(&self.counters(code), self.0, code, out);
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        if code.generation() < Gfx12 {
            return describe_counters(&self.counters(code), self.0, code, notebook);
        }
        for CounterField { names: (_, name), bits, .. } in self.counters(code) {
            notebook.split_part(name, bits, "ignored".into(), false);
        }
        notebook.sum_up(self.0, "ignored: the wave waits for everything".into());
    }

    /// Unused bits cost nothing, as Mesa sets those that widen a counter in later generations.
    fn weigh(&self, code: &Code, costs: &mut Costs) {
        let cost = |counter: CounterField| match code.words.get_split(counter.bits) {
            count if count != 0 && counter.waits(code) => 4 + 3 * count.ilog2() / 2,
            _ => 1,
        };
        costs.charge(self.0, self.counters(code).map(cost).iter().sum());
    }
}

impl DependencyCounters {
    /// Whether every bit that is set is in some counter.
    pub fn has_name(&self, code: &Code) -> bool {
        let mut others = code.words;
        self.counters(code).iter().for_each(|counter| others.set(counter.bits.low, 0));
        others.get(self.0) == 0
    }

    fn counters(&self, code: &Code) -> [CounterField; 7] {
        let hold_width = u8::from(code.target.features().contains(Features::GFX10_B_ENCODING));
        let counter =
            |names, low, width, events| CounterField::new(names, self.0.part(low, width), events);
        [
            counter(("depctr_hold_cnt", "HOLD_CNT"), 7, hold_width, "events of the hold counter"),
            counter(("depctr_sa_sdst", "SA_SDST"), 0, 1, "scalar ALU writes to SGPRs"),
            counter(("depctr_va_vdst", "VA_VDST"), 12, 4, "vector ALU writes to VGPRs"),
            counter(("depctr_va_sdst", "VA_SDST"), 9, 3, "vector ALU writes to SGPRs"),
            counter(("depctr_va_ssrc", "VA_SSRC"), 8, 1, "vector ALU reads of SGPRs"),
            counter(("depctr_va_vcc", "VA_VCC"), 1, 1, "vector ALU writes to VCC"),
            counter(("depctr_vm_vsrc", "VM_VSRC"), 2, 3, "reads of VGPRs by memory instructions"),
        ]
    }
}

impl Kind for DependencyCounters {
    fn gather(&self, code: &Code, sheet: &mut FactSheet<'_>) {
        sheet.add_value(OperandValue::Control(code.get(self.0)), self.0);
    }

    fn assemble(&self, encoder: &mut Encoder<'_>) -> Result<(), Mistake> {
        assemble_counters(&self.counters(&encoder.code), self.0, false, encoder)
    }

    fn print(&self, code: &Code, out: &mut Printer<impl Sink>) {
        if self.has_name(code) {
            return print_counters(&self.counters(code), self.0, code, out);
        }
        let start = out.start_operand();
        out.hex(TokenKind::Number, code.get(self.0).into());
        out.link(self.0, FieldRole::Immediate, start);
    }

    fn describe(&self, code: &Code, notebook: &mut Notebook) {
        describe_counters(&self.counters(code), self.0, code, notebook);
    }
}
