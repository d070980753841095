//! A shortcut for the commonest instructions: up to four plain operands, and no modifier after them.
//!
//! Each form has a [`Template`], which is worked out from the other tables when they are compiled.
//! With it, checking the operands and writing them takes no loop and hardly a branch.
//! `docs/dev/performance.md` has what it gains.

mod operands;

use alloc::vec::Vec;

use crate::isa::Code;
use crate::isa::InlineText;
use crate::operand::{AluDelay, OperandSlot};
use crate::tables::{Form, Name};
use operands::{PackedOperands, Places, literal_digits};

const COUNT: usize = Form::PLACES;

#[allow(long_running_const_eval, reason = "it has one turn for each form")]
static TEMPLATES: [Template; COUNT] = {
    let (mut templates, mut place) = ([Template::NEVER; COUNT], 0);
    while place != COUNT {
        templates[place] = Template::of(Form::at(place));
        place += 1;
    }
    templates
};

#[derive(Clone, Copy, Debug)]
struct Template {
    /// Of the first two dwords, the bits that the form requires, and its modifiers, which must be 0.
    mask: u64,
    value: u64,
    size: u8,
    /// What follows the mnemonic, with the space before the operands.
    suffix: InlineText<16>,
    operands: PackedOperands,
    /// Whether other operands follow, which are valid whatever their bits.
    has_more: bool,
    /// The field, if the only operand is a delay, as in a sixth of some code.
    delay: Option<AluDelay>,
}

/// The operands of an instruction that fits a template.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortcut {
    template: &'static Template,
    places: Places,
}

impl Template {
    /// It matches no bits, and is for the forms that need the full rules.
    const NEVER: Template = Template {
        mask: 0,
        value: 1,
        size: 0,
        suffix: InlineText::EMPTY,
        operands: PackedOperands::NONE,
        has_more: false,
        delay: None,
    };

    const fn of(form: &Form) -> Template {
        let (required, modifiers) = (form.required(), form.modifier_bits());
        let mask = required.mask | modifiers;
        if mask >> 64 != 0 || required.value & modifiers != 0 {
            return Template::NEVER;
        }
        let (mut operands, mut has_more, mut index) = (PackedOperands::NONE, false, 0);
        while let Some(operand) = form.main_operand(index) {
            match operand {
                OperandSlot::Value(value) if !has_more => match operands.with(value) {
                    Some(more) => operands = more,
                    None => return Template::NEVER,
                },
                _ if operand.is_always_valid() => has_more = true,
                _ => return Template::NEVER,
            }
            index += 1;
        }
        let delay = match form.main_operand(0) {
            Some(&OperandSlot::AluDelay(delay)) if index == 1 => Some(delay),
            _ => None,
        };
        let suffix = form.suffix.short().then(InlineText::of(" "));
        Template {
            mask: mask as u64,
            value: required.value as u64,
            size: form.size,
            suffix,
            operands,
            has_more,
            delay,
        }
    }
}

impl Shortcut {
    /// If the code has the form at this place and fits its template: the operands, and whether one is a literal.
    #[inline]
    pub fn of(place: usize, code: &Code) -> Option<(Shortcut, bool)> {
        let head = code.words.head() as u64;
        let template =
            TEMPLATES.get(place).filter(|template| head & template.mask == template.value)?;
        let (places, has_literal) = template.operands.read(code)?;
        Some((Shortcut { template, places }, has_literal))
    }

    /// The form's size, one look-up sooner. The next instruction waits for it.
    #[inline]
    pub fn fixed_size(&self) -> u8 {
        self.template.size
    }

    /// Appends the instruction's text, or else nothing.
    #[inline]
    pub fn write(&self, mnemonic: Name, code: &Code, out: &mut Vec<u8>) -> Option<()> {
        if self.template.has_more {
            return self.write_delay(mnemonic, code, out);
        }
        if code.words.head() as u64 & self.template.operands.options | u64::from(code.literal_size)
            != 0
        {
            return self.write_with_care(mnemonic, code, out);
        }
        let surplus = if self.template.operands.used == 0 { " ".len() } else { SEPARATOR.len() };
        self.write_operands(mnemonic, surplus, out, |text| {
            (0..PackedOperands::COUNT)
                .for_each(|operand| text.push_short(self.places.text(operand)));
            Some(())
        })
    }

    #[inline(never)]
    fn write_delay(&self, mnemonic: Name, code: &Code, out: &mut Vec<u8>) -> Option<()> {
        const BAR: &[u8; 3] = b" | ";
        let parts = self.template.delay?.plain_parts(code)?;
        self.write_operands(mnemonic, BAR.len(), out, |text| {
            for (is_set, part) in parts {
                text.push(&part.padded, part.len() * usize::from(is_set));
                text.push(BAR, BAR.len() * usize::from(is_set));
            }
            Some(())
        })
    }

    /// For operands with a literal or a sign.
    #[inline(never)]
    fn write_with_care(&self, mnemonic: Name, code: &Code, out: &mut Vec<u8>) -> Option<()> {
        let (operands, places, head) =
            (&self.template.operands, self.places, code.words.head() as u64);
        if head & operands.options == 0 {
            let digits = literal_digits(code)?;
            return self.write_operands(mnemonic, SEPARATOR.len(), out, |text| {
                for operand in 0..PackedOperands::COUNT {
                    if places.is_literal(operand) {
                        text.push(b"0x", 2);
                        text.push_short(&digits);
                    }
                    text.push_short(places.text(operand));
                }
                Some(())
            });
        }
        (head & operands.qualifiers == 0 && code.literal_size == 0).then_some(())?;
        self.write_operands(mnemonic, SEPARATOR.len(), out, |text| {
            for operand in 0..usize::from(operands.used) {
                let [neg, abs] = operands.signs(operand, code);
                // `-1` is another constant than `neg(1)`.
                (!(neg & places.is_number(operand))).then_some(())?;
                text.push(b"-", neg.into());
                text.push(b"|", abs.into());
                text.push_short(places.text(operand));
                text.len -= SEPARATOR.len();
                text.push(b"|", abs.into());
                text.push(SEPARATOR, SEPARATOR.len());
            }
            Some(())
        })
    }

    /// The text ends in a separator of `surplus` bytes, which is taken off.
    #[inline(always)]
    fn write_operands(
        &self,
        mnemonic: Name,
        surplus: usize,
        out: &mut Vec<u8>,
        write: impl FnOnce(&mut Text) -> Option<()>,
    ) -> Option<()> {
        let (mnemonic, start) = (mnemonic.padded::<32>()?, out.len());
        out.extend_from_slice(&[0; ROOM]);
        let mut text = Text { room: out.last_chunk_mut()?, len: 0 };
        text.push(mnemonic.0, mnemonic.1);
        text.push_short(&self.template.suffix);
        let len = write(&mut text).map(|()| text.len - surplus);
        out.truncate(start + len.unwrap_or(0));
        len.map(drop)
    }
}

const SEPARATOR: &[u8; 2] = b", ";
/// A mnemonic, and then a suffix and the operands, none of which is longer than 16 bytes.
/// The three parts of a delay, after its short mnemonic, touch 92.
const ROOM: usize = 32 + 16 + 16 * PackedOperands::COUNT;

struct Text<'a> {
    room: &'a mut [u8; ROOM],
    len: usize,
}

impl Text<'_> {
    /// Keeps the first `len` bytes. A copy of a fixed size is one or two moves, where any other is a call.
    #[inline]
    fn push<const N: usize>(&mut self, padded: &[u8; N], len: usize) {
        self.room[self.len..self.len + N].copy_from_slice(padded);
        self.len += len;
    }

    #[inline]
    fn push_short<const N: usize>(&mut self, text: &InlineText<N>) {
        // The remainder changes nothing, but shows the compiler that what follows has room.
        self.push(&text.padded, text.len() % 16);
    }
}

#[cfg(test)]
mod tests;
