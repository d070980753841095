//! What is measured. Every task has to show that it did all of its work.

use crate::meter::{IsInstruction, Meter, Timed, time_function};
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
    /// Vector instructions that a wave runs in a second.
    pub wave_rate: f64,
    /// The command's full listing on every core, timed by the clock, of the whole workload and of [`SCALE`] times that.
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
    pub seconds: f64,
    pub peak_bytes: u64,
}

pub fn measure(tools: &Tools, workload: &Workload, meter: Meter) -> Result<Column> {
    let Workload { target, whole, slice, scaled } = workload;
    let bench = Bench { tools, meter, target: *target };
    let (listings, [alone_seconds, objdump_seconds]) = bench.listings(whole, scaled)?;
    let mut timings = bench.decoder(slice)?;
    timings.extend(bench.pastes(slice)?);
    for (task, seconds) in [
        ("`gfxlens FILE` on one thread, against `llvm-objdump -d`", alone_seconds),
        ("The same on every core, by the clock", listings[0].seconds),
    ] {
        let (bytes, llvm_seconds) = (whole.code.len(), Some(objdump_seconds));
        timings.push(Timing { task, bytes, seconds, llvm_seconds });
    }
    timings.extend(bench.llvm_mc(slice)?);
    Ok(Column {
        cpu: target.cpu().name(),
        code_bytes: whole.code.len(),
        instructions: whole.instructions,
        slice_bytes: slice.code.len(),
        timings,
        wave_rate: crate::wave::rate(*target, meter)?,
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
        let mut text = Vec::new();
        let mut print = |_, instruction: &Instruction| {
            text.clear();
            instruction.write_text(&mut text);
            black_box(&text);
        };
        let [decode, print, llvm, facts, explain] = self.meter.in_turn([
            &mut || self.each_instruction(object, |_, instruction| _ = black_box(instruction)),
            &mut || self.each_instruction(object, &mut print),
            &mut || self.libllvm(object),
            &mut || self.each_instruction(object, |at, found| _ = black_box(&found.facts(at))),
            &mut || self.each_instruction(object, |at, found| _ = black_box(found.explain(at))),
        ])?;
        let (bytes, llvm) = (object.code.len(), Some(llvm));
        let timing = |task, seconds, llvm_seconds| Timing { task, bytes, seconds, llvm_seconds };
        Ok(vec![
            timing("Decode only, against libLLVM, which also prints", decode, llvm),
            timing("Decode and print, against libLLVM", print, llvm),
            timing("Decode, and find operands, flow and counters", facts, None),
            timing("Decode and explain", explain, None),
        ])
    }

    fn each_instruction(
        &self,
        object: &Object,
        mut work: impl FnMut(Context, &Instruction),
    ) -> Result<f64> {
        time_function(object.instructions, || {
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
        let cpu = self.target.cpu().name();
        let answer = output(self.tools.libllvm().arg(cpu).arg(&object.code_path))?;
        let (count, seconds) = answer.split_once(' ').context("libllvm.c gave no time")?;
        let expected = object.instructions;
        ensure!(
            count.parse() == Ok(expected),
            "libLLVM decoded {count} of {expected} instructions"
        );
        Ok(seconds.parse()?)
    }

    /// The paste reader as a library, which LLVM has nothing like.
    fn pastes(&self, object: &Object) -> Result<[Timing; 2]> {
        let read = |task, text: String| -> Result<Timing> {
            let options = Options::default();
            let input = read_text(&text, &options)?;
            let regions: Vec<&[u8]> = input.regions().iter().map(|region| region.bytes()).collect();
            ensure!(regions.concat() == object.code, "{task}: the bytes are wrong");
            let count_regions =
                || read_text(black_box(&text), &options).map_or(0, |input| input.regions().len());
            let [seconds] =
                self.meter.in_turn([&mut || time_function(regions.len(), count_regions)])?;
            Ok(Timing { task, bytes: text.len(), seconds, llvm_seconds: None })
        };
        let listing = output(self.tools.llvm("llvm-objdump").args(["-d", "-z"]).arg(&object.path))?;
        Ok([
            read("Read pasted hex, in MB of text", byte_lines(&object.code, "", " "))?,
            read("Read a pasted listing, in MB of text", listing)?,
        ])
    }

    /// The command's listings of `whole` and of `scaled`, and the CPU time for `whole` of one
    /// thread and of llvm-objdump.
    fn listings(&self, whole: &Object, scaled: &Path) -> Result<([Listing; 2], [f64; 2])> {
        let gfxlens = |file: &Path, instructions, threads| {
            let mut command = self.tools.gfxlens();
            command.arg(file).env("RAYON_NUM_THREADS", threads);
            Timed::new(command, instructions, |line| line.get(8..11) == Some(b":  "))
        };
        let mut alone = gfxlens(&whole.path, whole.instructions, "1");
        // 0 is one for each core.
        let mut ours = gfxlens(&whole.path, whole.instructions, "0");
        let mut ours_scaled = gfxlens(scaled, SCALE * whole.instructions, "0");
        let mut objdump = self.tools.llvm("llvm-objdump");
        objdump.args(["-d", "-z"]).arg(&whole.path);
        let mut theirs = Timed::new(objdump, whole.instructions, IS_INDENTED);
        let [scaled_seconds, seconds, alone_seconds, llvm_seconds] = self.meter.in_turn([
            &mut || ours_scaled.run_by_the_clock(),
            &mut || ours.run_by_the_clock(),
            &mut || alone.run(),
            &mut || theirs.run(),
        ])?;
        let listing = |file: &Path, seconds, Timed { peak_bytes, .. }| {
            fs::metadata(file).map(|file| Listing { file_bytes: file.len(), seconds, peak_bytes })
        };
        let listings =
            [listing(&whole.path, seconds, ours)?, listing(scaled, scaled_seconds, ours_scaled)?];
        Ok((listings, [alone_seconds, llvm_seconds]))
    }

    /// The command in place of llvm-mc, with the same arguments.
    fn llvm_mc(&self, object: &Object) -> Result<[Timing; 2]> {
        let mcpu = format!("-mcpu={}", self.target.cpu().name());
        let compare = |task, mode: &str, file: &Path| -> Result<Timing> {
            let [mut ours, mut theirs] =
                [self.tools.gfxlens(), self.tools.llvm("llvm-mc")].map(|mut command| {
                    command.args(["-triple=amdgcn-amd-amdhsa", &mcpu, mode]).arg(file);
                    Timed::new(command, object.instructions, IS_INDENTED)
                });
            let [seconds, llvm] = self.meter.in_turn([&mut || ours.run(), &mut || theirs.run()])?;
            Ok(Timing { task, bytes: object.code.len(), seconds, llvm_seconds: Some(llvm) })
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
