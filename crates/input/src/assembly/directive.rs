//! The directives that give bytes or define symbols.

use super::pass::{Fault, Pass, fault_in};
use super::syntax::Piece;
use crate::notice::Quoted;
use crate::text::{CleanLine, is_among};
use crate::{Error, MAX_REPEATED_BYTES, Severity};
use gfxlens_decoder::assemble::{Symbol, evaluate};
use std::ops::Range;

/// The size of each value, by directive. llvm-mc prints the first of each row.
const DATA: [(usize, &str); 4] = [
    (1, ".byte .1byte"),
    (2, ".short .hword .2byte .value"),
    (4, ".long .int .word .4byte"),
    (8, ".quad .8byte"),
];

/// The size of the value that pads, by directive.
const ALIGNMENTS: [(usize, &str); 3] =
    [(1, ".p2align .balign .align"), (2, ".p2alignw .balignw"), (4, ".p2alignl .balignl")];

/// Only those that are known to give no bytes are skipped, or a misspelt `.long` would vanish.
const WITHOUT_BYTES: &str = ".globl .global .local .weak .weakref .hidden .protected .internal \
                             .extern .type .size .file .loc .ident .addrsig .addrsig_sym .comm \
                             .lcomm .no_dead_strip .cg_profile .symver .reloc";
const FAMILIES_WITHOUT_BYTES: [&str; 3] = [".amd", ".hsa", ".cfi_"];

/// The usual name of a directive that lists data.
pub(super) fn data_directive(name: &str) -> Option<&'static str> {
    DATA.iter().find(|row| is_among(name.as_bytes(), row.1))?.1.split(' ').next()
}

impl Pass<'_> {
    pub fn directive(
        &mut self,
        line: &CleanLine<'_>,
        name: Piece<'_>,
        arguments: Piece<'_>,
    ) -> Result<(), Fault> {
        let is = |names: &str| is_among(name.text.as_bytes(), names);
        let size_in = |table: &[(usize, &str)]| table.iter().find(|row| is(row.1)).map(|row| row.0);
        let span = name.start..arguments.span().end.max(name.span().end);
        if let Some(size) = size_in(&DATA) {
            let bytes = self.data(line, arguments, size)?;
            self.emit(line, span, (&bytes, 1), true);
        } else if let Some(size) = size_in(&ALIGNMENTS) {
            let [amount, fill, most] = self.numbers(arguments)?;
            let amount = amount.unwrap_or_default();
            let is_power = name.text[1..].starts_with(['p', 'P']);
            let boundary = if is_power { 1 << amount.min(32) } else { amount.max(1) };
            if !boundary.is_power_of_two() || boundary >> 32 > 0 {
                return Err((arguments.span(), "an alignment is a power of 2 below 2^32".into()));
            }
            let gap = self.here().next_multiple_of(boundary) - self.here();
            let gap = if most.is_some_and(|most| most > 0 && gap > most) { 0 } else { gap };
            if !gap.is_multiple_of(size as u64) {
                return Err((span, format!("{gap} bytes cannot be filled {size} at a time")));
            }
            if fill.is_some() || size > 1 {
                let fill = &fill.unwrap_or(0).to_le_bytes()[..size];
                self.repeat(line, span, (fill, gap / size as u64), true);
            } else {
                self.emit(line, span.clone(), (&[0], gap as usize % 4), true);
                let nop = self.assembler.instruction("s_nop 0", 0, &|_| None);
                let nop = nop.map_err(|mistake| (span.clone(), mistake.message))?;
                self.repeat(line, span, (nop.instruction.bytes(), gap / 4), false);
            }
        } else if is(".fill .zero .space .skip") {
            let [count, second, third] = self.numbers(arguments)?;
            let (size, value) = if is(".fill") { (second, third) } else { (None, second) };
            let (count, size) = (count.unwrap_or_default(), size.unwrap_or(1));
            if (count as i64) < 0 || size > 8 {
                let message = "the count cannot be negative, and the size is from 0 to 8";
                return Err((arguments.span(), message.into()));
            }
            // As in llvm-mc, only the low 32 bits of the value count.
            let value = (value.unwrap_or(0) & 0xffff_ffff).to_le_bytes();
            self.repeat(line, span, (&value[..size as usize], count), true);
        } else if is(WITHOUT_BYTES)
            || FAMILIES_WITHOUT_BYTES.iter().any(|f| name.text.starts_with(f))
        {
            self.skip(line, name);
        } else {
            let advice = "for data, use .byte, .short, .long, .quad or .fill";
            let message = format!("the directive {} is not supported; {advice}", Quoted(name.text));
            return Err((name.span(), message));
        }
        Ok(())
    }

    pub fn assign(
        &mut self,
        line: &CleanLine<'_>,
        name: Piece<'_>,
        value: Piece<'_>,
    ) -> Result<(), Fault> {
        if matches!(name.text, "" | ".") {
            return Err((name.span(), "expected the name of a symbol".into()));
        }
        // Compilers count a kernel's registers with functions such as `max(…)`.
        let calls = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1] == b'(';
        let value = match self.value(value) {
            Err(_) if value.text.as_bytes().windows(2).any(calls) => {
                self.skip(line, name);
                None
            }
            value => value?,
        };
        let place = line.span(name.span()).start;
        if !self.symbols.assign(name.text.trim_matches('"'), place, value) {
            return Err((name.span(), format!("{} is already a label", Quoted(name.text))));
        }
        Ok(())
    }

    fn value(&self, text: Piece<'_>) -> Result<Option<Symbol>, Fault> {
        evaluate(text.text, &|name| self.symbols.get(name, self.here()))
            .map_err(|mistake| fault_in(text, mistake))
    }

    fn data(
        &mut self,
        line: &CleanLine<'_>,
        values: Piece<'_>,
        size: usize,
    ) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        for text in values.arguments() {
            let here = self.here() + bytes.len() as u64;
            let value = evaluate(text.text, &|name| self.symbols.get(name, here));
            let value = number(value.map_err(|mistake| fault_in(text, mistake))?);
            if value.is_none() {
                let message = "this depends on a symbol that is not defined here, so it was left 0";
                self.report(Severity::Warning, line, text.span(), message);
            }
            let (value, bits) = (value.unwrap_or(0), 8 * size);
            if bits < 64 && value >> bits != 0 && (value as i64) >> (bits - 1) != -1 {
                return Err((text.span(), format!("this does not fit in {bits} bits")));
            }
            bytes.extend_from_slice(&value.to_le_bytes()[..size]);
        }
        Ok(bytes)
    }

    /// One to three arguments that decide a size, and so cannot wait for a later definition.
    fn numbers(&self, arguments: Piece<'_>) -> Result<[Option<u64>; 3], Fault> {
        let mut numbers = [None; 3];
        for (index, text) in arguments.arguments().enumerate().filter(|(_, t)| !t.text.is_empty()) {
            let slot =
                numbers.get_mut(index).ok_or((text.span(), "one argument too many".into()))?;
            let looked_ahead = self.symbols.looked_ahead.replace(false);
            let value = self.value(text);
            if self.symbols.looked_ahead.replace(looked_ahead) {
                return Err((text.span(), "this must be defined before it is used here".into()));
            }
            *slot = number(value?);
        }
        numbers[0].map(|_| numbers).ok_or((arguments.span(), "expected a number".into()))
    }

    /// Emits copies of some bytes. Past the limit, it refuses the program instead.
    fn repeat(
        &mut self,
        line: &CleanLine<'_>,
        span: Range<usize>,
        (bytes, count): (&[u8], u64),
        is_data: bool,
    ) {
        let size = count.saturating_mul(bytes.len() as u64);
        if size > (MAX_REPEATED_BYTES - self.repeated) as u64 {
            self.refusal = Some(Error::TooManyRepeats { line: line.number });
            return;
        }
        self.repeated += size as usize;
        self.emit(line, span, (bytes, count as usize), is_data);
    }
}

fn number(symbol: Option<Symbol>) -> Option<u64> {
    match symbol? {
        Symbol::Constant(value) => Some(value as u64),
        Symbol::Address(address) => Some(address),
        _ => None,
    }
}
