//! A test for LLVM's suite, which checks each instruction's text and encoding.

use super::{Part, llvm_bytes, options};
use gfxlens_decoder::{Attribute, Instruction, Target};
use gfxlens_input::ExactText;

/// llvm-mc takes one wave size at a time, so a mixed selection has a RUN line for each of its
/// targets, which picks out the cases that carry its prefix.
pub fn write(parts: &[Part]) -> String {
    let mut targets: Vec<Target> = Vec::new();
    for part in parts {
        targets.extend((!targets.contains(&part.target)).then_some(part.target));
    }
    let mut runs: Vec<Run> = (0..targets.len()).map(|index| Run::new(&targets, index)).collect();
    let mut text: String = runs.iter().map(Run::line).collect();
    for part in parts {
        for run in runs.iter_mut().filter(|run| run.target == part.target) {
            text.extend(part.rows.iter().map(|row| run.case(&row.instruction)));
        }
    }
    text
}

struct Run {
    target: Target,
    /// What marks its cases, if it is one of several.
    prefix: Option<String>,
    /// Where LLVM has no disassembler, the test assembles.
    checker: Option<ExactText>,
}

impl Run {
    fn new(targets: &[Target], index: usize) -> Run {
        let target = targets[index];
        let size = |target: &Target| if target.has(Attribute::WAVE64) { 64 } else { 32 };
        let prefix =
            match targets[..index].iter().filter(|each| size(each) == size(&target)).count() {
                0 => format!("W{}", size(&target)),
                earlier => format!("W{}_{}", size(&target), earlier + 1),
            };
        let checker = (!target.cpu().has_llvm_disassembler()).then(|| ExactText::new(target));
        Run { target, prefix: (targets.len() > 1).then_some(prefix), checker }
    }

    fn comment(&self) -> &'static str {
        if self.checker.is_some() { "//" } else { "#" }
    }

    fn line(&self) -> String {
        let mode = if self.checker.is_some() { "" } else { " -disassemble" };
        let tool = format!("llvm-mc -triple=amdgcn {}{mode} -show-encoding", options(self.target));
        let command = match &self.prefix {
            None => format!("{tool} < %s | FileCheck %s"),
            Some(name) => {
                format!("grep ' {name}$' %s | {tool} | FileCheck --check-prefix={name} %s")
            }
        };
        format!("{} RUN: {command}\n", self.comment())
    }

    fn case(&mut self, instruction: &Instruction) -> String {
        let (comment, bytes, text) =
            (self.comment(), llvm_bytes(instruction.bytes()), instruction.text());
        let Some(encoding) = instruction.encoding() else {
            // llvm-mc would go on decoding from inside it, or crash if it is cut off.
            return format!("\n{comment} Not an instruction: {bytes}\n");
        };
        let input = match self.checker.as_mut().map(|checker| checker.is_exact(instruction)) {
            None => &bytes,
            Some(true) => &text,
            Some(false) => return format!("\n{comment} No text assembles to {bytes}\n"),
        };
        let mark =
            self.prefix.as_ref().map(|name| format!(" {comment} {name}")).unwrap_or_default();
        let check = self.prefix.as_deref().unwrap_or("CHECK");
        format!(
            "\n{input}{mark}\n{comment} {check}: {text} ; encoding: [{}]\n",
            llvm_bytes(&encoding)
        )
    }
}
