//! What a [`Value`]'s fields mean.

use alloc::format;
use alloc::string::String;

use super::{Halves, Reach, Resolved, Value};
use crate::isa::Code;
use crate::operand::constant::{Constant, FIRST_FLOAT, LITERAL64, Spelling, Type};
use crate::operand::register::{Bank, Register};
use crate::operand::register_class::Class;
use crate::operand::register_meaning::describe_file;
use crate::sink::Notebook;
use crate::target::Generation::Gfx1250;

impl Value {
    pub(super) fn describe_resolved(
        &self,
        resolved: Resolved,
        code: &Code,
        notebook: &mut Notebook,
    ) {
        match resolved {
            Resolved::Register(register) => self.describe_register(register, code, notebook),
            Resolved::Constant(constant) => self.describe_constant(constant, code, notebook),
        }
        self.describe_switches(resolved, code, notebook);
    }

    fn describe_register(&self, register: Register, code: &Code, notebook: &mut Notebook) {
        register.describe(self.field, code, notebook);
        if self.halves == Halves::RepeatScalar
            && matches!(register.bank, Bank::Scalar | Bank::TrapTemporary)
        {
            notebook.add_clause(self.field, "of which only the first is read, for both halves");
        }

        if self.reach == Reach::OppositeParity && self.selector.exists() {
            notebook.sum_up(
                self.field,
                format!(
                    "{}: twice the field, and a low bit opposite to that of the other result",
                    register.text()
                ),
            );
        }

        let operand_code = self.operand_code(code);
        if let Some(aligned) =
            register.aligned_code(code.generation()).filter(|&aligned| aligned != operand_code)
        {
            let (name, text) = (notebook.name_of(self.field), register.text());
            let named = Register {
                index: register.index + (operand_code - aligned) as u16,
                dwords: 1,
                ..register
            }
            .text();
            notebook.sum_up(
                self.field,
                format!("{named}, which is misaligned; LLVM rounds it down to {text}"),
            );
            notebook.note(self.field, format!("{name} names {named}, which is misaligned for {} registers. LLVM rounds it down and prints {text}.", register.dwords));
        }
    }

    fn describe_constant(&self, constant: Constant, code: &Code, notebook: &mut Notebook) {
        let (name, size) = (notebook.name_of(self.field), self.literal_size(code));
        if size == 0 && self.operand_code(code) == LITERAL64 {
            return notebook
                .say(self.field, "calls for a 64-bit literal, which this form cannot have".into());
        }
        if size == 0 {
            return notebook.say(self.field, self.read_inline(code));
        }
        if size < code.literal_size {
            // It is no objection, since LLVM assembles some such mixtures.
            notebook.note(self.field, format!("{name} calls for a 32-bit literal, but another operand has made it a 64-bit one."));
        }
        let size = size.min(code.literal_size);

        let (literal, value_type) = (code.literal(), self.constant_type());
        let [low, high] = [literal as u16, (literal >> 16) as u16];
        self.doubt_spelling(constant.spelling, size, code, notebook);
        let reading = if self.f32_unless.exists() && !code.is_set(self.f32_unless) {
            if high != 0 {
                notebook.note(code.literal_bits()[0], format!("{name} reads the whole literal, {literal:#x}, as f32, although the text shows only its low half."));
            }
            Type::F32.read_literal(literal, size)
        } else if value_type.is_half() && code.is_set(self.high_if) {
            if high != low {
                notebook.note(code.literal_bits()[0], format!("{name} reads the high half of the literal, {high:#x}, and not the low half, {low:#x}."));
            }
            format!("the high half {}", value_type.read_half(high))
        } else {
            value_type.read_literal(literal, size)
        };
        notebook.say(self.field, format!("a {}-bit literal follows: {reading}", 8 * size));
        notebook.say_literal(code, reading, value_type.number_type());
    }

    fn read_inline(&self, code: &Code) -> String {
        let (operand_code, generation) = (self.operand_code(code), code.generation());
        let read_as = |value_type: Type| value_type.read_inline(operand_code, generation);
        // From gfx1250 a bf16 operand is handed the f32 constant, and must choose its high half.
        let is_f32 = generation >= Gfx1250 && operand_code >= FIRST_FLOAT;
        let takes_low_half = self.high_if.exists()
            && !code.is_set(self.high_if)
            && (!self.f32_unless.exists() || code.is_set(self.f32_unless));
        match (self.halves, self.constant_type()) {
            (Halves::RepeatConstant, Type::V2Bf16) => read_as(Type::Bf16) + ", in both halves",
            (Halves::RepeatConstant, _) => read_as(Type::F16) + ", in both halves",
            (_, Type::V2Bf16) if is_f32 => {
                read_as(Type::F32) + " as f32, so that only the high half holds it as bf16"
            }
            (_, Type::Bf16) if is_f32 && takes_low_half => format!(
                "the low half of {} as f32; op_sel must choose the high half to get it as bf16",
                read_as(Type::F32)
            ),
            (_, value_type) => read_as(value_type),
        }
    }

    /// Says where LLVM's assembler would read another value from a literal's text.
    fn doubt_spelling(&self, spelling: Spelling, size: u8, code: &Code, notebook: &mut Notebook) {
        let (literal, value_type) = (code.literal(), self.constant_type());
        let has_sign = code.is_set(self.neg) || code.is_set(self.abs);
        if spelling == Spelling::Lit && has_sign {
            notebook.note(self.field, "LLVM's assembler does not keep lit() within a sign modifier, so this text would not give these bytes.".into());
        }
        let is_small = |inline| inline < FIRST_FLOAT;
        if value_type == Type::F64
            && size == 4
            && !has_sign
            && Type::I32.inline_code(literal, code.generation()).is_some_and(is_small)
        {
            notebook.note(self.field, format!("The literal {literal:#x} is the high half of an f64. From this text, LLVM's assembler would make an integer."));
        }
    }

    /// The bits beside the field.
    fn describe_switches(&self, resolved: Resolved, code: &Code, notebook: &mut Notebook) {
        let label = notebook.name_of(self.field);
        let is_vgpr = matches!(
            resolved,
            Resolved::Register(Register { bank: Bank::LowHalf | Bank::HighHalf, .. })
        );
        let selector = match self.reach {
            Reach::Sdwa => {
                Some(["the source is a VGPR", "the source is a scalar register or a constant"])
            }
            Reach::OppositeParity => None,
            _ => is_vgpr.then_some(["the low half", "the high half"]),
        };
        let [neg, abs] = match self.halves {
            Halves::NegatedApart => [
                ["the low half is not negated", "the low half is negated"],
                ["the high half is not negated", "the high half is negated"],
            ],
            _ => [["not negated", "negated"], ["no absolute value", "absolute value"]],
        };
        let switches = [
            (self.selector, selector),
            (self.neg, Some(neg)),
            (self.abs, Some(abs)),
            (self.sext, Some(["extended with zeros", "extended with its sign"])),
        ];
        for (bits, meanings) in switches {
            if let Some(meanings) = meanings {
                let label = label.trim_start_matches('V');
                notebook.say_as(
                    label,
                    bits,
                    meanings[code.get(bits) as usize].into(),
                    code.is_set(bits),
                );
            }
        }
        if matches!(resolved, Resolved::Register(_)) || self.class != Class::EitherFile {
            describe_file(self.accumulator, label, code, notebook);
        }
    }
}
