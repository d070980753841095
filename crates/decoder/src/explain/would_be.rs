//! The text that a refused instruction comes nearest to.

use alloc::string::String;
use alloc::vec::Vec;

use crate::operand::{Kind, OperandSlot};
use crate::sink::Printer;
use crate::{Context, Instruction};

impl Instruction {
    /// For an instruction that is not valid but is all there, the text that it would have but for
    /// its [problem](Self::problem): with fixed bits as LLVM wants them, on a target that has the
    /// opcode, and with `?` for each operand that means nothing. `None` where LLVM has no such opcode.
    pub fn would_be(&self, context: Context) -> Option<String> {
        let is_whole_refusal = !self.is_valid() && self.missing_bytes() == 0;
        let operations = is_whole_refusal.then(|| self.nearest_operations())??;
        if operations.first.form.size > self.code.fixed_size {
            return None;
        }
        let mut nearest = Instruction { outcome: Ok(operations), ..*self };
        nearest.code.words.set_head(self.code.words.head() ^ self.all_wrong_bits());
        let (code, high_vgprs) = (&nearest.code, nearest.high_vgprs(context));

        let mut text = Vec::new();
        let mut out = Printer::new(&mut text);
        out.high_vgprs = &high_vgprs;
        for (half, operation) in operations.iter().enumerate() {
            if half > 0 {
                out.punctuation(" :: ");
            }
            operation.print_mnemonic(&mut out);
            for operand in operation.form.operands() {
                match operand {
                    _ if operand.check(code).is_ok_and(|size| size <= code.literal_size) => {
                        operand.print(code, &mut out)
                    }
                    OperandSlot::Value(_)
                    | OperandSlot::Literal(_)
                    | OperandSlot::ImageRegisters(_) => {
                        out.start_operand();
                        out.word("?");
                    }
                    _ => _ = out.start_modifier("?"),
                }
            }
        }
        String::from_utf8(text).ok()
    }
}
