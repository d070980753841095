//! Runs llvm-mc on many independent lines of input at once, and survives its crashes.

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use std::env;
use std::ffi::OsString;
use std::io::Write;
use std::process::{Command, Output, Stdio};

/// Long enough to hide the cost of starting llvm-mc, and short enough to resend after a crash.
const SHORTEST_BATCH: usize = 500;
const LONGEST_BATCH: usize = 12_000;

/// This follows each question, so that the output can be divided among them. Every target encodes
/// it alike, and no probe will hit upon it.
const SEPARATOR: &str = "v_mov_b32 v0, 0xffff5e9a";
const SEPARATOR_BYTES: [u8; 8] = [0xff, 0x02, 0x00, 0x7e, 0x9a, 0x5e, 0xff, 0xff];

/// An instruction in llvm-mc's output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Printed {
    pub text: String,
    pub encoding: Vec<u8>,
}

/// What llvm-mc printed for one question, or `None` if the question crashed it.
pub type Answer = Option<Vec<Printed>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// Each question is hex. It is decoded up to its first invalid word.
    Disassemble,
    /// Each question is a line of assembly.
    Assemble,
}

/// The program, and the options that choose its target.
#[derive(Clone)]
pub struct LlvmMc {
    program: OsString,
    options: Vec<String>,
}

impl LlvmMc {
    /// Finds version 23, whose text the decoder follows.
    pub fn find() -> Result<LlvmMc> {
        let is_23 = |program: &OsString| {
            let banner = Command::new(program).arg("--version").output();
            banner
                .is_ok_and(|banner| String::from_utf8_lossy(&banner.stdout).contains("version 23."))
        };
        let program = match env::var_os("GFXLENS_LLVM_MC") {
            Some(chosen) => {
                ensure!(is_23(&chosen), "GFXLENS_LLVM_MC is {chosen:?}, which is not llvm-mc 23");
                chosen
            }
            None => ["llvm-mc-23".into(), "llvm-mc".into()].into_iter().find(is_23).context(
                "llvm-mc 23 is not on PATH. Install it (`sudo apt-get install llvm-23`, or \
                 `brew install llvm@23`), or set GFXLENS_LLVM_MC to its path",
            )?,
        };
        Ok(LlvmMc { program, options: Vec::new() })
    }

    /// Every name that `-mcpu` takes.
    pub fn cpu_names(&self) -> Result<Vec<String>> {
        let output = self.for_target("help", "").run(Mode::Assemble, "", Stdio::piped())?;
        let help = String::from_utf8_lossy(&output.stderr);
        let rows = help.lines().skip(2).map_while(|row| row.split_whitespace().next());
        let names: Vec<String> = rows.map(str::to_owned).collect();
        ensure!(!names.is_empty(), "llvm-mc -mcpu=help lists no CPU");
        Ok(names)
    }

    /// It has no disassembler for the oldest generations, and says so.
    pub fn lacks_disassembler(&self) -> bool {
        let refusal = self.check(Mode::Disassemble).err();
        refusal.is_some_and(|error| error.to_string().contains("not yet supported"))
    }

    pub fn for_target(&self, cpu: &str, attributes: &str) -> LlvmMc {
        let options = vec![format!("-mcpu={cpu}"), format!("-mattr={attributes}")];
        LlvmMc { program: self.program.clone(), options }
    }

    /// Fails with llvm-mc's own words unless it works in this mode, and without complaint. For a
    /// CPU or an attribute that it does not know, it would warn and go on as some other target.
    pub fn check(&self, mode: Mode) -> Result<()> {
        let output = self.run(mode, &mode.separator(), Stdio::piped())?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        let complaint = complaint.lines().next().unwrap_or_default();
        let works = complaint.is_empty() && divide(&output.stdout).len() == 1;
        ensure!(works, "llvm-mc {} does not work: {complaint}", self.options.join(" "));
        Ok(())
    }

    /// One answer for each question, in order.
    pub fn ask(&self, mode: Mode, questions: &[String]) -> Result<Vec<Answer>> {
        let share = questions.len().div_ceil(rayon::current_num_threads());
        let size = share.clamp(SHORTEST_BATCH, LONGEST_BATCH);
        let batches = questions.par_chunks(size).map(|batch| self.ask_batch(mode, batch));
        Ok(batches.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    /// A crash loses the output that was still buffered, so standard output does not show which
    /// question caused it. Standard error is not buffered, so after a first crash each question is
    /// followed by a line that draws a diagnostic. That is too slow to do always.
    fn ask_batch(&self, mode: Mode, questions: &[String]) -> Result<Vec<Answer>> {
        let mut answers: Vec<Answer> = vec![None; questions.len()];
        let mut pending: Vec<usize> = (0..questions.len()).collect();
        let mut traced = false;
        while !pending.is_empty() {
            let script = mode.script(pending.iter().map(|&index| &*questions[index]), traced);
            let wants_errors = traced || mode == Mode::Assemble;
            let errors = if wants_errors { Stdio::piped() } else { Stdio::null() };
            let output = self.run(mode, &script, errors)?;
            let diagnosed = lines_diagnosed(&output.stderr);
            let mut printed = divide(&output.stdout);
            let answered = printed.len();
            if mode == Mode::Assemble {
                // The assembler prints some instructions even though it reports an error in them.
                let refused = diagnosed.iter().filter(|&line| line % LINES_PER_QUESTION == 1);
                for index in refused.map(|line| line / LINES_PER_QUESTION) {
                    printed.get_mut(index).map(Vec::clear);
                }
            }
            for (&index, instructions) in pending.iter().zip(printed) {
                answers[index] = Some(instructions);
            }
            if answered == pending.len() {
                break;
            }
            if output.status.success() || answered > pending.len() {
                bail!("llvm-mc gave {answered} answers to {} questions", pending.len());
            }
            if traced {
                let finished = diagnosed.last().map_or(0, |line| line / LINES_PER_QUESTION);
                pending.remove(finished.clamp(answered, pending.len() - 1));
            }
            pending.drain(..answered);
            traced = true;
        }
        Ok(answers)
    }

    fn run(&self, mode: Mode, script: &str, errors: Stdio) -> Result<Output> {
        let mut command = Command::new(&self.program);
        command.args(&self.options).args(["-triple=amdgcn", "-show-encoding"]);
        if mode == Mode::Disassemble {
            command.args(["-disassemble", "-hex"]);
        }
        // Naming the functions in a crash's backtrace takes longer than a whole batch.
        command.env("LLVM_DISABLE_SYMBOLIZATION", "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors);
        let mut child = command.spawn().context("cannot run llvm-mc")?;
        // It reads all of its input before it prints, so this cannot block on unread output.
        let mut input = child.stdin.take().expect("standard input is piped");
        input.write_all(script.as_bytes()).context("llvm-mc did not read its input")?;
        drop(input);
        Ok(child.wait_with_output()?)
    }
}

/// The question, the separator, and the line that may draw a diagnostic.
const LINES_PER_QUESTION: usize = 3;

impl Mode {
    fn separator(self) -> String {
        match self {
            Mode::Disassemble => format!("[{}]\n", crate::case::hex(&SEPARATOR_BYTES)),
            Mode::Assemble => format!("{SEPARATOR}\n"),
        }
    }

    fn script<'a>(self, questions: impl Iterator<Item = &'a str>, traced: bool) -> String {
        let (open, close, trace) = match self {
            Mode::Disassemble => ("[", "]\n", "[ffffffff]\n"),
            Mode::Assemble => ("", "\n", ".err\n"),
        };
        let (separator, trace) = (self.separator(), if traced { trace } else { "\n" });
        questions.flat_map(|question| [open, question, close, &separator, trace]).collect()
    }
}

/// The numbers, from 1, of the input lines that llvm-mc complained of.
fn lines_diagnosed(errors: &[u8]) -> Vec<usize> {
    let line_number = |message: &str| -> Option<usize> {
        message.strip_prefix("<stdin>:")?.split(':').next()?.parse().ok()
    };
    String::from_utf8_lossy(errors).lines().filter_map(line_number).collect()
}

/// The instructions before each separator. What follows the last one is incomplete, and left out.
fn divide(output: &[u8]) -> Vec<Vec<Printed>> {
    let (mut answers, mut instructions, mut text) = (Vec::new(), Vec::new(), "");
    for line in String::from_utf8_lossy(output).lines() {
        // After another comment, the encoding is on a line of its own.
        if line.starts_with('\t') {
            text = line.split(';').next().unwrap_or_default().trim();
        }
        let Some(encoding) = encoding_in(line) else { continue };
        if encoding == SEPARATOR_BYTES {
            answers.push(std::mem::take(&mut instructions));
        } else {
            instructions.push(Printed { text: text.to_owned(), encoding });
        }
    }
    answers
}

/// The bytes of `; encoding: [0x01,0x05,…]`. Those that wait for a relocation are letters there,
/// and are left out.
fn encoding_in(line: &str) -> Option<Vec<u8>> {
    let list = line.rsplit_once("; encoding: [")?.1.strip_suffix(']')?;
    let byte = |item: &str| u8::from_str_radix(item.strip_prefix("0x")?, 16).ok();
    Some(list.split(',').filter_map(byte).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_is_divided_at_separators_up_to_a_crash() {
        let separator = "\tv_mov_b32_e32 v0, 0xffff5e9a ; encoding: [0xff,0x02,0x00,0x7e,0x9a,0x5e,0xff,0xff]\n";
        let commented = "\ts_nop 0      ; a remark\n       ; encoding: [0x00,0x00,0x80,0xbf]\n";
        let output = [separator, commented, separator, commented, &separator[..60]].concat();
        let nop = Printed { text: "s_nop 0".into(), encoding: vec![0, 0, 0x80, 0xbf] };
        assert_eq!(divide(output.as_bytes()), [vec![], vec![nop]]);
    }

    /// A stand-in that echoes each question, crashes on `0bad`, and then loses its last lines.
    #[cfg(unix)]
    #[test]
    fn a_crash_costs_only_the_question_that_caused_it() {
        let script = r#"
            number=0 buffer=
            while read -r line; do
                number=$((number + 1))
                case $line in
                    '') ;;
                    '[0bad]') kill -s KILL $$ ;;
                    '[ffffffff]') echo "<stdin>:$number:2: warning: invalid" >&2 ;;
                    '[ff02007e9a5effff]') buffer="$buffer; encoding: [0xff,0x02,0x00,0x7e,0x9a,0x5e,0xff,0xff]\n" ;;
                    *) buffer="$buffer\t$line ; encoding: [0x00]\n" ;;
                esac
                if [ $((number % 12)) = 0 ]; then printf "$buffer"; buffer=; fi
            done
            printf "$buffer""#;
        let llvm_mc = LlvmMc { program: "sh".into(), options: vec!["-c".into(), script.into()] };
        let question =
            |n| if [0, 6, 7, 19].contains(&n) { "0bad".into() } else { format!("{n:02}") };
        let questions: Vec<String> = (0..20).map(question).collect();
        let echo = |question: &String| {
            let printed = Printed { text: format!("[{question}]"), encoding: vec![0] };
            (question != "0bad").then(|| vec![printed])
        };
        let expected: Vec<Answer> = questions.iter().map(echo).collect();
        assert_eq!(llvm_mc.ask(Mode::Disassemble, &questions).unwrap(), expected);
    }
}
