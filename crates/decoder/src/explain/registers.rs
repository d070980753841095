//! The registers that an instruction uses, each with its place in the text.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::notebook::Notebook;
use super::recorder::Recorder;
use crate::bits::SplitBits;
use crate::flow::{RegisterUse, Registers};
use crate::{Context, Instruction};

impl Instruction {
    /// The registers that it reads and writes: those of its operands, and then the implicit ones.
    /// Where M0 is added to a register's number, it gives the register in the text.
    pub fn register_uses(&self, context: Context) -> Vec<RegisterUse> {
        let Ok(operations) = &self.outcome else { return Vec::new() };
        let notebook = Notebook::read(self, &self.code, context);
        let recorder = Recorder::of(self, &notebook.high_vgprs);
        let tokens = recorder.tokens.iter().filter(|token| token.kind.is_register());
        let mut unclaimed: Vec<_> = tokens.map(|token| token.span.clone()).collect();
        let mut claim = |name: &str, within: &[(usize, usize)]| {
            let found = unclaimed.iter().position(|span| {
                recorder.text[span.clone()] == *name
                    && within.iter().any(|&(start, end)| start <= span.start && span.end <= end)
            });
            found.map(|index| unclaimed.remove(index))
        };

        let anywhere = [(0, usize::MAX)];
        let mut uses: Vec<RegisterUse> = Vec::new();
        for (field, name, usage) in notebook.registers {
            let own = recorder.spans(SplitBits::whole(field));
            let span = claim(&name, if field.exists() { &own } else { &anywhere });
            uses.push(RegisterUse { span, ..usage });
        }
        for (sign, reads, writes) in [('>', false, true), ('<', true, false)] {
            for name in operations.traits().with(notebook.implied).registers(sign) {
                let registers = Registers::implicit(name, self.code.target);
                let span = claim(&registers.to_string(), &anywhere);
                let same =
                    uses.iter_mut().find(|each| each.registers == registers && each.span.is_none());
                match same.filter(|_| span.is_none()) {
                    Some(same) => {
                        (same.reads, same.writes) = (same.reads | reads, same.writes | writes)
                    }
                    None => uses.push(RegisterUse { registers, reads, writes, span }),
                }
            }
        }
        uses
    }
}
