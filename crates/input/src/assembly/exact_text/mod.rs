//! Whether an instruction's text gives back its very bytes, here and in llvm-mc.

use gfxlens_decoder::{Instruction, Target, assemble::Assembler};
use std::collections::BTreeMap;

const LLVM_MC_FAILS: &str = include_str!("llvm_mc_fails.txt");

/// Judges the instructions of one target. Making it takes a moment, so keep it for many.
#[derive(Debug)]
pub struct ExactText {
    assembler: Assembler,
    /// For each row of the list that is about this CPU, its pattern and its exceptions.
    fails: Vec<(&'static str, Vec<&'static str>)>,
    /// Assembling is slow, and code repeats itself.
    verdicts: BTreeMap<Vec<u8>, bool>,
}

impl ExactText {
    /// One for instructions that were decoded for `target`.
    pub fn new(target: Target) -> ExactText {
        let rows = LLVM_MC_FAILS.lines().filter(|line| !line.starts_with('#'));
        let fails = rows.filter_map(|row| {
            let mut cells = row.split(" ; ");
            let (cpus, pattern) = (cells.next()?, cells.next()?);
            let applies = cpus.split(' ').any(|start| target.cpu().name().starts_with(start));
            applies.then(|| (pattern, cells.collect()))
        });
        let assembler = Assembler::in_chosen_mode(target);
        ExactText { assembler, fails: fails.collect(), verdicts: BTreeMap::new() }
    }

    /// Whether both this crate and llvm-mc 23 assemble its text to its bytes.
    pub fn is_exact(&mut self, instruction: &Instruction) -> bool {
        let judge = || {
            let text = instruction.text();
            let is_like = |pattern: &&str| matches(pattern.as_bytes(), text.as_bytes());
            let mut fails = self.fails.iter();
            !fails.any(|(pattern, exceptions)| is_like(pattern) && !exceptions.iter().any(is_like))
                && self.assembler.instruction(&text, 0, &|_| None).is_ok_and(|new| {
                    new.warnings.is_empty() && new.instruction.bytes() == instruction.bytes()
                })
        };
        *self.verdicts.entry(instruction.bytes().into()).or_insert_with(judge)
    }
}

fn matches(pattern: &[u8], text: &[u8]) -> bool {
    match pattern {
        [] => text.is_empty(),
        [wildcard @ (b'*' | b'%'), rest @ ..] => {
            let reach = text.iter().take_while(|&&byte| *wildcard == b'*' || byte != b',').count();
            (0..=reach).any(|length| matches(rest, &text[length..]))
        }
        [byte, rest @ ..] => text.first() == Some(byte) && matches(rest, &text[1..]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_exact_only_where_llvm_mc_23_takes_it_back() {
        for (cpu, text, is_exact) in [
            ("gfx1250", "v_pk_fma_f32 v[0:1], v[0:1], v[2:3], v[0:1]", true),
            ("gfx1250", "v_pk_fma_f32 v[0:1], v[0:1], s[0:1], v[0:1]", false),
            ("gfx1250", "v_pk_fma_f32 v[0:1], v[0:1], s[0:1], v[0:1] op_sel_hi:[1,0,1]", true),
            ("gfx1250", "v_pk_add_f32 v[0:1], s[0:1], v[0:1] op_sel:[1,0] op_sel_hi:[0,1]", false),
            ("gfx942", "v_pk_fma_f32 v[0:1], v[0:1], s[0:1], v[0:1]", true),
            ("gfx1200", "v_add_f32_e64 v0, |lit(0x0)|, v0", false),
            ("gfx1200", "s_setreg_imm32_b32 hwreg(36, 0, 2), 0.5", false),
            ("gfx1200", "s_setreg_imm32_b32 hwreg(36, 0, 2), 3", true),
        ] {
            let target = Target::parse(cpu, "").unwrap().0;
            let assembled = Assembler::new(target).instruction(text, 0, &|_| None).unwrap();
            assert_eq!(ExactText::new(target).is_exact(&assembled.instruction), is_exact, "{text}");
        }
    }
}
