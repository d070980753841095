//! What LLVM says of probes on one target.
//!
//! This is the only module that knows how the answers are got. LLVM has no disassembler for the
//! oldest generations. There the decoder's text only suggests what to assemble, and the case is the
//! assembler's own pair of text and bytes.

use crate::case::{Case, PROBE_BYTES, Probe, Reading, Tier, hex};
use crate::decoder;
use crate::llvm_mc::{LlvmMc, Mode, Printed};
use anyhow::Result;
use gfxlens_decoder::Target;

/// `v_mov_b32 v0, 0xffffe0d5`. Its literal starts no instruction, so nothing is printed for it
/// when the instruction before it takes its first dword.
const END_MARK: [u8; 8] = [0xff, 0x02, 0x00, 0x7e, 0xd5, 0xe0, 0xff, 0xff];

pub struct Oracle {
    llvm_mc: LlvmMc,
    pub target: Target,
    /// Without one there are legal cases only.
    pub has_disassembler: bool,
}

impl Oracle {
    pub fn new(llvm_mc: &LlvmMc, target: Target) -> Result<Oracle> {
        let llvm_mc = llvm_mc.for_target(target.cpu().name(), &target.mattr());
        let has_disassembler = !llvm_mc.lacks_disassembler();
        Oracle { llvm_mc, target, has_disassembler }.checked()
    }

    /// The same target, by another name of its CPU.
    pub fn renamed(&self, alias: &str) -> Result<Oracle> {
        Oracle { llvm_mc: self.llvm_mc.for_target(alias, &self.target.mattr()), ..*self }.checked()
    }

    fn checked(self) -> Result<Oracle> {
        if self.has_disassembler {
            self.llvm_mc.check(Mode::Disassemble)?;
        }
        self.llvm_mc.check(Mode::Assemble)?;
        Ok(self)
    }

    /// Quick readings, whose length is only that of the canonical encoding. A crash reads as none.
    pub fn glance(&self, probes: &[Probe]) -> Result<Vec<Option<Reading>>> {
        let reading = |Printed { text, encoding }| Reading {
            text,
            length: Vec::len(&encoding).min(PROBE_BYTES),
            encoding,
        };
        Ok(self.first_instructions(probes)?.into_iter().map(|first| first?.map(reading)).collect())
    }

    /// Full answers, in order. Probes that crash LLVM are left out. Without a disassembler, so are
    /// those whose text does not assemble, and a case can have other bytes than its probe.
    pub fn cases(&self, probes: &[Probe]) -> Result<Vec<Case>> {
        if self.has_disassembler {
            return self.disassembled_cases(probes);
        }
        let readings = decoder::read_all(self.target, probes)?;
        self.assembled_cases(readings.iter().flatten().map(|reading| reading.text.as_str()))
    }

    /// For each line that assembles, what the assembler prints, if that assembles to itself.
    pub fn assembled_cases<'a>(&self, lines: impl Iterator<Item = &'a str>) -> Result<Vec<Case>> {
        let first: Vec<Printed> = self.printed(lines)?.into_iter().flatten().collect();
        let second = self.printed(first.iter().map(|printed| printed.text.as_str()))?;
        // Bytes that wait for a relocation are missing from the encoding.
        let is_sound = |printed: &Printed| matches!(printed.encoding.len(), 4 | 8 | 12 | 16 | 20);
        let stable = first.into_iter().zip(second).filter_map(|(a, b)| b.filter(|b| a == *b));
        let case = |Printed { text, encoding }| {
            let probe = Probe::from_bytes(&encoding);
            let reading = Some(Reading { text, length: Vec::len(&encoding), encoding });
            Case { probe, tier: Tier::Legal, reading, assembled: Some(probe) }
        };
        Ok(stable.filter(is_sound).map(case).collect())
    }

    fn disassembled_cases(&self, probes: &[Probe]) -> Result<Vec<Case>> {
        let answered = probes.iter().zip(self.first_instructions(probes)?);
        let answered: Vec<(Probe, Option<Printed>)> =
            answered.filter_map(|(&probe, first)| Some((probe, first?))).collect();
        let valid: Vec<(Probe, &Printed)> =
            answered.iter().filter_map(|(probe, first)| Some((*probe, first.as_ref()?))).collect();
        let lengths = self.lengths(&valid)?;
        let assembled = self.assemble(valid.iter().map(|(_, printed)| printed.text.as_str()))?;

        let mut details = lengths.into_iter().zip(assembled);
        let case = |(probe, first): (Probe, Option<Printed>)| {
            let Some(Printed { text, encoding }) = first else {
                return Some(Case { probe, tier: Tier::Invalid, reading: None, assembled: None });
            };
            let (length, assembled) = details.next()?;
            let length = length?;
            let is_legal = assembled.as_deref() == Some(&probe.bytes()[..length]);
            let tier = if is_legal { Tier::Legal } else { Tier::Odd };
            let reading = Some(Reading { text, length, encoding });
            let assembled = assembled.as_deref().map(Probe::from_bytes);
            Some(Case { probe, tier, reading, assembled })
        };
        Ok(answered.into_iter().filter_map(case).collect())
    }

    /// The bytes of each line, where it assembles.
    pub fn assemble<'a>(
        &self,
        lines: impl Iterator<Item = &'a str>,
    ) -> Result<Vec<Option<Vec<u8>>>> {
        Ok(self.printed(lines)?.into_iter().map(|printed| Some(printed?.encoding)).collect())
    }

    /// What the assembler prints for each line that it takes.
    pub fn printed<'a>(
        &self,
        lines: impl Iterator<Item = &'a str>,
    ) -> Result<Vec<Option<Printed>>> {
        let lines: Vec<String> = lines.map(str::to_owned).collect();
        let answers = self.llvm_mc.ask(Mode::Assemble, &lines)?;
        Ok(answers.into_iter().map(|answer| answer?.pop()).collect())
    }

    /// `None` for a crash, and `Some(None)` for a refusal.
    fn first_instructions(&self, probes: &[Probe]) -> Result<Vec<Option<Option<Printed>>>> {
        let question = |probe: &Probe| filled(&probe.bytes()[..probe.unfilled_length()]);
        let questions: Vec<String> = probes.iter().map(question).collect();
        let answers = self.llvm_mc.ask(Mode::Disassemble, &questions)?;
        Ok(answers.into_iter().map(|answer| Some(answer?.into_iter().next())).collect())
    }

    /// llvm-mc never says how many bytes it consumed. A length is right if that many bytes and
    /// then the end mark print as exactly the instruction and the end mark. The first guess is the
    /// length of the canonical encoding, and it is nearly always right.
    fn lengths(&self, valid: &[(Probe, &Printed)]) -> Result<Vec<Option<usize>>> {
        let mut lengths = vec![None; valid.len()];
        for attempt in [None].into_iter().chain((4..=PROBE_BYTES).step_by(4).map(Some)) {
            let guess =
                |index: usize| attempt.unwrap_or(valid[index].1.encoding.len().min(PROBE_BYTES));
            let open: Vec<usize> = (0..valid.len()).filter(|&i| lengths[i].is_none()).collect();
            let question = |&i: &usize| hex(&valid[i].0.bytes()[..guess(i)]) + &hex(&END_MARK);
            let questions: Vec<String> = open.iter().map(question).collect();
            let answers = self.llvm_mc.ask(Mode::Disassemble, &questions)?;
            for (index, answer) in open.into_iter().zip(answers) {
                if let Some([first, end]) = answer.as_deref()
                    && first == valid[index].1
                    && end.encoding == END_MARK
                {
                    lengths[index] = Some(guess(index));
                }
            }
        }
        Ok(lengths)
    }
}

/// Hex with enough filler that the last instruction is never cut off, which would crash LLVM.
fn filled(bytes: &[u8]) -> String {
    hex(bytes) + &"ff".repeat(PROBE_BYTES - 4)
}
