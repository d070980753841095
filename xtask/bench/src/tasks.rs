//! What is measured. Every task has to show that it did all of its work.

use crate::meter::{Cost, IsInstruction, Meter};
use crate::tools::{Tools, output};
use crate::workload::{Object, SCALE, Workload};
use anyhow::{Context as _, Result, ensure};
use gfxlens_decoder::{Context, Instruction, Target};
use gfxlens_input::{Options, read_text};
use std::fs;
use std::hint::black_box;
use std::path::Path;

/// The results for one CPU.
pub struct Column {
    pub cpu: &'static str,
    pub code_bytes: usize,
    pub instructions: usize,
    pub slice_bytes: usize,
    pub timings: Vec<Timing>,
    /// The command's full listing, of the whole workload and of [`SCALE`] times that.
    pub listings: [Listing; 2],
}

pub struct Timing {
    pub task: &'static str,
    /// How much gfxlens got through, and in how long.
    pub bytes: usize,
    pub seconds: f64,
    /// LLVM's time for the same input, if it has such a task.
    pub llvm_seconds: Option<f64>,
}

pub struct Listing {
    pub file_bytes: u64,
    pub cost: Cost,
}

pub fn measure(tools: &Tools, workload: &Workload, meter: Meter) -> Result<Column> {
    let Workload { target, whole, slice, scaled } = workload;
    let bench = Bench { tools, meter, target: *target };
    let listings = [
        bench.listing(&whole.path, whole.instructions)?,
        bench.listing(scaled, SCALE * whole.instructions)?,
    ];
    let mut timings = bench.decoder(slice)?;
    timings.extend(bench.pastes(slice)?);
    timings.push(Timing {
        task: "`gfxlens FILE`, against `llvm-objdump -d`",
        bytes: whole.code.len(),
        seconds: listings[0].cost.seconds,
        llvm_seconds: Some(bench.objdump(whole)?),
    });
    timings.extend(bench.llvm_mc(slice)?);
    Ok(Column {
        cpu: target.cpu().name(),
        code_bytes: whole.code.len(),
        instructions: whole.instructions,
        slice_bytes: slice.code.len(),
        timings,
        listings,
    })
}

struct Bench<'a> {
    tools: &'a Tools,
    meter: Meter,
    target: Target,
}

impl Bench<'_> {
    /// The decoder as a library. libLLVM cannot decode without printing, and does not explain.
    fn decoder(&self, object: &Object) -> Result<Vec<Timing>> {
        let decode = self.each_instruction(object, |_, instruction| _ = black_box(instruction))?;
        let mut text = Vec::new();
        let print = self.each_instruction(object, |_, instruction| {
            text.clear();
            instruction.write_text(&mut text);
            black_box(&text);
        })?;
        let explain = self.each_instruction(object, |context, instruction| {
            black_box(instruction.explain(context));
        })?;
        let (bytes, llvm) = (object.code.len(), Some(self.libllvm(object)?));
        let timing = |task, seconds, llvm_seconds| Timing { task, bytes, seconds, llvm_seconds };
        Ok(vec![
            timing("Decode only, against libLLVM, which also prints", decode, llvm),
            timing("Decode and print, against libLLVM", print, llvm),
            timing("Decode and explain", explain, None),
        ])
    }

    fn each_instruction(
        &self,
        object: &Object,
        mut work: impl FnMut(Context, &Instruction),
    ) -> Result<f64> {
        self.meter.function(object.instructions, || {
            let mut instructions =
                self.target.instructions(black_box(&object.code), Context::at(0));
            let mut valid = 0;
            while let Some((context, instruction)) = instructions.advance() {
                work(context, instruction);
                valid += usize::from(instruction.is_valid());
            }
            valid
        })
    }

    fn libllvm(&self, object: &Object) -> Result<f64> {
        self.meter.best(|| {
            let cpu = self.target.cpu().name();
            let answer = output(self.tools.libllvm().arg(cpu).arg(&object.code_path))?;
            let (count, seconds) = answer.split_once(' ').context("libllvm.c gave no time")?;
            let expected = object.instructions;
            ensure!(
                count.parse() == Ok(expected),
                "libLLVM decoded {count} of {expected} instructions"
            );
            Ok(seconds.parse()?)
        })
    }

    /// The paste reader as a library, which LLVM has nothing like.
    fn pastes(&self, object: &Object) -> Result<[Timing; 2]> {
        let read = |task, text: String| -> Result<Timing> {
            let options = Options::default();
            let input = read_text(&text, &options)?;
            let regions: Vec<&[u8]> = input.regions().iter().map(|region| region.bytes()).collect();
            ensure!(regions.concat() == object.code, "{task}: the bytes are wrong");
            let seconds = self.meter.function(regions.len(), || {
                read_text(black_box(&text), &options).map_or(0, |input| input.regions().len())
            })?;
            Ok(Timing { task, bytes: text.len(), seconds, llvm_seconds: None })
        };
        let listing = output(self.tools.llvm("llvm-objdump").args(["-d", "-z"]).arg(&object.path))?;
        Ok([
            read("Read pasted hex, in MB of text", byte_lines(&object.code, "", " "))?,
            read("Read a pasted listing, in MB of text", listing)?,
        ])
    }

    fn listing(&self, file: &Path, instructions: usize) -> Result<Listing> {
        let has_address = |line: &[u8]| line.get(8..11) == Some(b":  ");
        let cost = self.meter.command(self.tools.gfxlens().arg(file), instructions, has_address)?;
        Ok(Listing { file_bytes: fs::metadata(file)?.len(), cost })
    }

    fn objdump(&self, object: &Object) -> Result<f64> {
        let mut command = self.tools.llvm("llvm-objdump");
        command.args(["-d", "-z"]).arg(&object.path);
        Ok(self.meter.command(&command, object.instructions, IS_INDENTED)?.seconds)
    }

    /// The command in place of llvm-mc, with the same arguments.
    fn llvm_mc(&self, object: &Object) -> Result<[Timing; 2]> {
        let mcpu = format!("-mcpu={}", self.target.cpu().name());
        let compare = |task, mode: &str, file: &Path| -> Result<Timing> {
            let [ours, theirs] =
                [self.tools.gfxlens(), self.tools.llvm("llvm-mc")].map(|mut command| {
                    command.args(["-triple=amdgcn-amd-amdhsa", &mcpu, mode]).arg(file);
                    self.meter.command(&command, object.instructions, IS_INDENTED)
                });
            let (seconds, llvm_seconds) = (ours?.seconds, Some(theirs?.seconds));
            Ok(Timing { task, bytes: object.code.len(), seconds, llvm_seconds })
        };
        let instructions = self.target.instructions(&object.code, Context::at(0));
        let assembly: String = instructions.map(|(_, found)| found.text() + "\n").collect();
        let assembly = object.write_beside("s", &assembly)?;
        let bytes = object.write_beside("txt", &byte_lines(&object.code, "0x", ","))?;
        Ok([
            compare("`gfxlens -disassemble`, against llvm-mc", "-disassemble", &bytes)?,
            compare(
                "Assemble with `-show-encoding`, against llvm-mc",
                "-show-encoding",
                &assembly,
            )?,
        ])
    }
}

/// LLVM indents instructions and directives.
const IS_INDENTED: IsInstruction = |line| matches!(line, [b'\t', b'a'..=b'z', ..]);

/// Sixteen bytes a line.
fn byte_lines(code: &[u8], prefix: &str, separator: &str) -> String {
    let line = |bytes: &[u8]| {
        let words: Vec<String> = bytes.iter().map(|byte| format!("{prefix}{byte:02x}")).collect();
        words.join(separator) + "\n"
    };
    code.chunks(16).map(line).collect()
}
