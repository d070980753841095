//! Porting: the same instruction on another target.
//!
//! It is printed, renamed through its row, and assembled there. `meaning` converts or refuses what
//! would assemble to something else, and `spelling` offers what differs only in how it is written.
//!
//! ```
//! use gfxlens_decoder::Target;
//!
//! let load = Target::parse("gfx700", "")?.0.decode(&[0x04, 0x03, 0x00, 0xc0]);
//! assert_eq!(load.text(), "s_load_dword s0, s[2:3], 0x4");
//! let port = load.port(Target::parse("gfx1100", "")?.0).unwrap();
//! assert_eq!(port.instruction.text(), "s_load_b32 s0, s[2:3], 0x10");
//! # Ok::<(), gfxlens_decoder::UnknownCpu>(())
//! ```

mod caveats;
mod fields;
mod meaning;
mod rewrite;
mod spelling;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

pub use fields::FieldMove;

use crate::assemble::Assembler;
use crate::catalogue::Opcode;
use crate::facts::{Facts, RegisterFile, Registers, SpecialRegister};
use crate::target::Features;
use crate::{Context, Instruction, Target};
use rewrite::Rewrite;

/// An instruction as another target has it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Port {
    /// It is valid, and holds the bytes.
    pub instruction: Instruction,
    /// The fields of the two formats that are not at the same bits under the same name.
    pub moves: Vec<FieldMove>,
    /// Sentences on what it does differently there, or may.
    pub caveats: Vec<String>,
}

/// Why an instruction has no equivalent on a target. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoEquivalent(String);

impl fmt::Display for NoEquivalent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for NoEquivalent {}

impl Instruction {
    /// The one instruction that does the same on `target`, with the same registers.
    pub fn port(&self, target: Target) -> Result<Port, NoEquivalent> {
        let Ok(operations) = &self.outcome else {
            return Err(NoEquivalent("These bytes are no instruction.".into()));
        };
        if self.code.target.decodes_like(target) && !self.loses_xnack_mask_on(target) {
            let instruction = target.decode(self.bytes());
            return Ok(Port { instruction, moves: Vec::new(), caveats: Vec::new() });
        }
        let mut rewrite = Rewrite::new(self.code, target);
        for (operation, opcode) in operations.iter().zip(self.opcodes()) {
            rewrite.add(*operation, name_on(target, opcode)?);
        }
        meaning::convert(&mut rewrite).map_err(NoEquivalent)?;

        let is_wanted = |name: &str| rewrite.halves.iter().any(|half| half.name == name);
        let (instruction, mut caveats) =
            first_that_assembles(&Assembler::of_some(target, &is_wanted), &rewrite)?;
        caveats.extend(caveats::between(self, &instruction));
        Ok(Port { instruction, moves: fields::moves(self, &instruction), caveats })
    }

    /// This is the one register that only some of the CPUs that decode alike have.
    fn loses_xnack_mask_on(&self, target: Target) -> bool {
        let has_it = |target: Target| target.features().contains(Features::XNACK);
        let is_mask =
            |each: Registers| each.file == RegisterFile::Special(SpecialRegister::XnackMask);
        let uses_it = |facts: Facts| facts.reads().chain(facts.writes()).any(is_mask);
        has_it(self.code.target)
            && !has_it(target)
            && self.facts(Context::default()).is_some_and(uses_it)
    }
}

fn name_on(target: Target, opcode: Opcode) -> Result<&'static str, NoEquivalent> {
    let likeness =
        |other: &Opcode| (other.means_the_same_as(opcode), other.mnemonic() == opcode.mnemonic());
    if let Some(same) = opcode.on(target).into_iter().max_by_key(likeness) {
        return Ok(same.mnemonic());
    }
    let (cpu, name) = (target.cpu(), opcode.mnemonic());
    let is_in_other_mode = !opcode.on(Target::new(cpu)).is_empty();
    let cpu = cpu.name();
    Err(NoEquivalent(match target.opcodes_named(name).first() {
        Some(other) => format!("On {cpu}, {name} is another instruction: {}", other.summary()),
        None if is_in_other_mode => format!("{cpu} has no {name} with {}.", target.mattr()),
        None => format!("{cpu} has no {name}, under any name."),
    }))
}

/// Failing that, the reason is the mistake of the spelling that was read furthest.
fn first_that_assembles(
    assembler: &Assembler,
    rewrite: &Rewrite,
) -> Result<(Instruction, Vec<String>), NoEquivalent> {
    let mut reason = (usize::MAX, String::new());
    for rewrite in spelling::choices(rewrite) {
        let text = rewrite.text();
        let (span, message) = match assembler.instruction(&text, 0, &|_| None) {
            Ok(mut assembled) => match assembled.warnings.pop() {
                None => return Ok((assembled.instruction, rewrite.caveats)),
                Some(loss) => loss,
            },
            Err(mistake) => (mistake.span, mistake.message),
        };
        let unread = text[span.start..].split(' ').count();
        if unread < reason.0 {
            let place = if span.is_empty() { "the end" } else { &text[span] };
            reason = (unread, format!("At {place}: {message}."));
        }
    }
    Err(NoEquivalent(reason.1))
}
