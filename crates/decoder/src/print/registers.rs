//! The registers that an instruction uses, each with its place in the text.

use alloc::vec::Vec;

use super::Recorder;
use crate::decode::{Context, Instruction};
use crate::model::RegisterUse;

impl Instruction {
    /// The registers of its [facts](Self::facts), each with the place of its name in the text.
    ///
    /// ```
    /// use gfxlens_decoder::{Context, Target};
    ///
    /// let (target, _warnings) = Target::parse("gfx1200", "")?;
    /// let uses = target.decode(&[0x01, 0x05, 0x0a, 0x06]).register_uses(Context::at(0));
    /// assert_eq!((uses[0].registers.to_string(), uses[0].writes), ("v5".into(), true));
    /// # Ok::<(), gfxlens_decoder::UnknownCpu>(())
    /// ```
    pub fn register_uses(&self, context: Context) -> Vec<RegisterUse> {
        let mut uses = Vec::new();
        let Some(facts) = self.facts(context) else { return uses };
        let tokens = Recorder::of(self, &self.high_vgprs(context)).tokens;
        let mut names = tokens.into_iter().filter(|token| token.kind.is_register());
        for operand in facts.operands() {
            let mut span =
                operand.is_named_register().then(|| names.next()).flatten().map(|name| name.span);
            for registers in operand.storage(u8::MAX) {
                let (reads, writes) =
                    (operand.access.reads(), operand.writes().any(|part| part == registers));
                uses.push(RegisterUse { registers, reads, writes, span: span.take() });
            }
            // The text has no name for the part that a compare-and-swap writes.
            let parts =
                operand.writes().filter(|part| operand.storage(u8::MAX).all(|own| own != *part));
            uses.extend(parts.map(|registers| RegisterUse {
                registers,
                reads: false,
                writes: true,
                span: None,
            }));
        }
        uses
    }
}
