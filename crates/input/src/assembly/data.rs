//! The directives that give bytes: numbers, strings, filling and alignment.

use super::line::Line;
use super::pass::Pass;
use super::syntax::{Fault, Piece, STRANGE, fault_in};
use crate::model::statements::Remarks;
use crate::{Error, MAX_REPEATED_BYTES};
use gfxlens_decoder::assemble::{Symbol, evaluate_on};
use std::ops::Range;

/// The size of each whole number that a directive lists, and the name that llvm-mc prints for it.
pub(super) fn integer_directive(word: &str) -> Option<(usize, &'static str)> {
    Some(match word {
        ".byte" | ".1byte" => (1, ".byte"),
        ".short" | ".hword" | ".2byte" | ".value" => (2, ".short"),
        ".long" | ".int" | ".word" | ".4byte" => (4, ".long"),
        ".quad" | ".8byte" => (8, ".quad"),
        _ => return None,
    })
}

impl Pass<'_> {
    /// Gives whether the directive, whose name is `word` in lower case, is one that gives bytes.
    pub fn data_directive(
        &mut self,
        word: &str,
        line: &Line<'_>,
        span: Range<usize>,
        arguments: Piece<'_>,
    ) -> Result<bool, Fault> {
        if let Some((size, _)) = integer_directive(word) {
            return self.integers(line, span, arguments, size).map(|()| true);
        }
        match word {
            ".p2align" | ".balign" | ".align" | ".p2alignw" | ".balignw" | ".p2alignl"
            | ".balignl" => {
                self.align(word, line, span, arguments)?;
            }
            ".fill" | ".zero" | ".space" | ".skip" => self.fill(word, line, span, arguments)?,
            ".org" => self.move_to(line, span, arguments)?,
            ".ascii" | ".asciz" | ".string" | ".float" | ".single" | ".double" | ".uleb128"
            | ".sleb128" => {
                let mut bytes = Vec::new();
                for text in arguments.arguments() {
                    self.append_item(word, line, text, &mut bytes)?;
                }
                self.emit(line, span, (&bytes, 1), true);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// What an expression `ahead` of the next byte means. An unknown name is 0 until all are known.
    fn value(&mut self, text: Piece<'_>, ahead: usize) -> Result<Symbol, Fault> {
        let (here, unknown) =
            (self.here().saturating_add(ahead as u64), std::cell::OnceCell::new());
        let symbols = |name: &str| {
            let symbol = self.symbols.get(name, here);
            symbol.or_else(|| unknown.set(String::from(name)).ok().and(None))
        };
        let value = evaluate_on(Some(self.symbols.cpu), text.text, &symbols);
        match (value.map_err(|mistake| fault_in(text, mistake))?, unknown.get()) {
            (None, Some(name)) if self.knows_all_names => {
                self.tally.undefined += 1;
                Err((text.span(), self.symbols.why_undefined(name)))
            }
            (value, _) => Ok(value.unwrap_or(Symbol::Late(0))),
        }
    }

    fn integers(
        &mut self,
        line: &Line<'_>,
        span: Range<usize>,
        list: Piece<'_>,
        size: usize,
    ) -> Result<(), Fault> {
        if !self.symbols.sections.is_code() {
            self.symbols.sections.advance((size * list.arguments().count()) as u64);
            return Ok(());
        }
        let (mut bytes, mut relocations, bits) = (Vec::new(), Vec::new(), 8 * size);
        for text in list.arguments() {
            let value = match self.value(text, bytes.len())? {
                Symbol::Constant(value) | Symbol::Late(value) => value,
                _ if size < 4 => {
                    return Err((text.span(), format!("an address does not fit in {bits} bits")));
                }
                _ => {
                    relocations.push((bytes.len(), text.text));
                    0
                }
            };
            if bits < 64 && value >> bits != 0 && value >> (bits - 1) != -1 {
                return Err((text.span(), format!("this does not fit in {bits} bits")));
            }
            bytes.extend_from_slice(&value.to_le_bytes()[..size]);
        }
        for (ahead, text) in relocations {
            let notes = vec![format!("A linker fills in {text}.")];
            let remarks = Remarks { notes, relocation: Some(text.into()) };
            self.output.record(&self.symbols.sections, ahead, None, remarks);
        }
        self.emit(line, span, (&bytes, 1), true);
        Ok(())
    }

    /// Appends one string, float or number of varying length.
    fn append_item(
        &mut self,
        word: &str,
        line: &Line<'_>,
        text: Piece<'_>,
        bytes: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        let expected = |what: &str| (text.span(), format!("expected {what}"));
        // To llvm-mc, a leading 0 may mean octal.
        let float = || {
            Some(text.text).filter(|text| {
                !matches!(text.trim_start_matches('-').as_bytes(), [b'0', b'0'..=b'9', ..])
            })
        };
        match word {
            ".float" | ".single" => {
                let value: Option<f32> = float().and_then(|text| text.parse().ok());
                bytes.extend(value.ok_or_else(|| expected("a decimal float"))?.to_le_bytes());
            }
            ".double" => {
                let value: Option<f64> = float().and_then(|text| text.parse().ok());
                bytes.extend(value.ok_or_else(|| expected("a decimal float"))?.to_le_bytes());
            }
            ".uleb128" | ".sleb128" => match self.value(text, bytes.len())? {
                Symbol::Constant(value) | Symbol::Late(value) if word == ".uleb128" => {
                    append_leb128((value as u64).into(), false, bytes);
                }
                Symbol::Constant(value) | Symbol::Late(value) => {
                    append_leb128(value.into(), true, bytes)
                }
                _ => return Err(expected("a number, and not an address")),
            },
            _ => {
                let plain = text.string().ok_or_else(|| expected("a string in quotes"))?;
                let spelled =
                    line.spelled(text).strip_prefix('"').and_then(|s| s.strip_suffix('"'));
                let string = spelled.unwrap_or(plain);
                append_string(string, bytes)
                    .ok_or_else(|| expected("ASCII, and escapes such as \\n and \\x80"))?;
                bytes.extend((word != ".ascii").then_some(0));
            }
        }
        Ok(())
    }

    fn align(
        &mut self,
        word: &str,
        line: &Line<'_>,
        span: Range<usize>,
        arguments: Piece<'_>,
    ) -> Result<(), Fault> {
        let size = match word.as_bytes().last() {
            Some(b'w') => 2,
            Some(b'l') => 4,
            _ => 1,
        };
        let (amount, [fill, most]) = self.numbers(arguments)?;
        let boundary = if word.starts_with(".p2") { 1 << amount.min(32) } else { amount.max(1) };
        if !boundary.is_power_of_two() || boundary >> 32 > 0 {
            return Err((arguments.span(), "an alignment is a power of 2 below 2^32".into()));
        }
        self.symbols.sections.require_alignment(boundary);
        let gap = self.here().wrapping_neg() % boundary;
        let gap = if most.is_some_and(|most| most > 0 && gap > most) { 0 } else { gap };
        if !gap.is_multiple_of(size as u64) {
            return Err((span, format!("{gap} bytes cannot be filled {size} at a time")));
        }
        if fill.is_some() || size > 1 {
            let fill = &fill.unwrap_or(0).to_le_bytes()[..size];
            self.repeat(line, span, (fill, gap / size as u64), true);
        } else if gap > 0 {
            self.emit(line, span.clone(), (&[0], gap % 4), true);
            let nop = self.assembler.instruction("s_nop 0", 0, &|_| None);
            let nop = nop.map_err(|mistake| (span.clone(), mistake.message))?;
            self.repeat(line, span, (nop.instruction.bytes(), gap / 4), false);
        }
        Ok(())
    }

    fn fill(
        &mut self,
        word: &str,
        line: &Line<'_>,
        span: Range<usize>,
        arguments: Piece<'_>,
    ) -> Result<(), Fault> {
        let (count, [second, third]) = self.numbers(arguments)?;
        let (size, value) = if word == ".fill" { (second, third) } else { (None, second) };
        let size = size.unwrap_or(1);
        if (count as i64) < 0 || size > 8 {
            let message = "the count cannot be negative, and the size is from 0 to 8";
            return Err((arguments.span(), message.into()));
        }
        // As in llvm-mc, only the low 32 bits of the value count.
        let value = (value.unwrap_or(0) & 0xffff_ffff).to_le_bytes();
        self.repeat(line, span, (&value[..size as usize], count), true);
        Ok(())
    }

    /// Fills the section up to an offset or a place, with the byte that may follow that.
    pub fn move_to(
        &mut self,
        line: &Line<'_>,
        span: Range<usize>,
        arguments: Piece<'_>,
    ) -> Result<(), Fault> {
        let mut parts = arguments.arguments();
        let place = parts.next().unwrap_or(arguments);
        let fill = parts.next().map_or(Ok(0), |text| self.symbols.number(text))?;
        let offset = match self.symbols.value_now(place)? {
            Symbol::Constant(offset) | Symbol::Late(offset) => offset,
            Symbol::Address(offset) | Symbol::Relocatable { section: 0, offset } => offset as i64,
            _ => -1,
        };
        let gap = u64::try_from(offset).ok().and_then(|offset| offset.checked_sub(self.here()));
        let gap = gap.ok_or((place.span(), "this must be a later place in this section".into()))?;
        self.repeat(line, span, (&[fill as u8], gap), true);
        Ok(())
    }

    /// One to three arguments that decide a size, and so cannot wait for a later definition.
    fn numbers(&self, arguments: Piece<'_>) -> Result<(u64, [Option<u64>; 2]), Fault> {
        let mut numbers = [None; 3];
        for (index, text) in arguments.arguments().enumerate().filter(|(_, t)| !t.text.is_empty()) {
            let slot =
                numbers.get_mut(index).ok_or((text.span(), "one argument too many".into()))?;
            *slot = Some(self.symbols.number(text)? as u64);
        }
        let [first, rest @ ..] = numbers;
        Ok((first.ok_or((arguments.span(), "expected a number".into()))?, rest))
    }

    /// Emits copies of some bytes. Past the limit, it refuses the program instead.
    fn repeat(
        &mut self,
        line: &Line<'_>,
        span: Range<usize>,
        (bytes, count): (&[u8], u64),
        is_data: bool,
    ) {
        if self.symbols.sections.is_code() {
            let size = count.saturating_mul(bytes.len() as u64);
            if size > (MAX_REPEATED_BYTES - self.tally.repeated) as u64 {
                self.refusal = Some(Error::TooManyRepeats { line: line.outer.number });
                return;
            }
            self.tally.repeated += size as usize;
        }
        self.emit(line, span, (bytes, count), is_data);
    }
}

fn append_leb128(mut value: i128, is_signed: bool, bytes: &mut Vec<u8>) {
    let last = if is_signed { -64..64 } else { 0..128 };
    while !last.contains(&value) {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8 & 0x7f);
}

/// `None` if it has an unknown escape, or a character whose bytes were not kept.
fn append_string(mut text: &str, bytes: &mut Vec<u8>) -> Option<()> {
    (!text.contains(STRANGE)).then_some(())?;
    while let Some((plain, escape)) = text.split_once('\\') {
        bytes.extend(plain.bytes());
        let number = |digits: &str, radix, most| {
            let values = digits.chars().map_while(|c| c.to_digit(radix)).take(most);
            values
                .fold((0_u32, 0), |(sum, count), digit| ((sum * radix + digit) & 0xfff, count + 1))
        };
        let (value, length) = match escape.bytes().next()? {
            b'x' | b'X' => Some(number(&escape[1..], 16, usize::MAX))
                .filter(|(_, count)| *count > 0)
                .map(|(value, count)| (value, count + 1))?,
            b'0'..=b'7' => Some(number(escape, 8, 3)).filter(|(value, _)| *value < 256)?,
            letter => {
                let index = b"bfnrt\"\\".iter().position(|&known| known == letter)?;
                (b"\x08\x0c\n\r\t\"\\"[index].into(), 1)
            }
        };
        bytes.push(value as u8);
        text = &escape[length..];
    }
    bytes.extend(text.bytes());
    Some(())
}
