//! Reading a text or a file, as a request and an answer that can pass to and from a worker.

use gfxlens_decoder::Cpu;
use gfxlens_input::{File, Input, Options, assemble, read_text, text_of};
use serde::{Deserialize, Serialize};

/// What to do with some bytes, which travel beside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub subject: Subject,
    pub options: Options,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Subject {
    Text(Assemble),
    /// A file that was just picked, and may be a text.
    NewFile,
    OpenFile,
}

/// When a text is assembled, although the reader does not take it for assembly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Assemble {
    Never,
    IfThatGivesCode,
    Always,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The code, or why none was read, as a phrase.
    pub input: Result<Input, String>,
    /// Whether a text was assembled against the reader's opinion.
    pub is_forced_assembly: bool,
    /// Whether a new file brings its own target, in place of the one in the options.
    pub has_own_target: bool,
    /// What a new file holds, if it is a text. It has not been read.
    pub text: Option<String>,
}

impl Outcome {
    pub fn new(input: Result<Input, impl ToString>) -> Outcome {
        let input = input.map_err(|error| error.to_string());
        Outcome { input, is_forced_assembly: false, has_own_target: false, text: None }
    }

    pub fn of_text(text: &str, options: &Options, when: Assemble) -> Outcome {
        let read = read_text(text, options);
        if when == Assemble::Never || read.as_ref().is_ok_and(Input::is_assembly) {
            return Outcome::new(read);
        }
        let assembled = assemble(text, options);
        let has_code = assembled.as_ref().is_ok_and(|input| !input.regions().is_empty());
        match has_code || when == Assemble::Always {
            true => Outcome { is_forced_assembly: true, ..Outcome::new(assembled) },
            false => Outcome::new(read),
        }
    }
}

impl Job {
    pub fn run(self, bytes: Vec<u8>) -> Outcome {
        match self.subject {
            Subject::Text(when) => {
                Outcome::of_text(&String::from_utf8_lossy(&bytes), &self.options, when)
            }
            Subject::NewFile => self.open(bytes).unwrap_or_else(|error| Outcome::new(Err(error))),
            Subject::OpenFile => {
                Outcome::new(File::open(bytes).and_then(|file| file.read(&self.options)))
            }
        }
    }

    /// A code object brings its own target, unless it runs on the one that the user chose.
    #[inline(never)]
    fn open(mut self, bytes: Vec<u8>) -> Result<Outcome, gfxlens_input::Error> {
        if let Some(text) = text_of(&bytes)? {
            let nothing = Outcome::new(Ok::<_, String>(Input::default()));
            return Ok(Outcome { text: Some(text.into()), ..nothing });
        }
        let file = File::open(bytes)?;
        let chosen = self.options.mcpu.as_deref().and_then(Cpu::from_name);
        let has_own_target = match file.objects() {
            // Raw code and a GPU that the decoder does not know have no target to bring.
            objects if objects.iter().all(|object| object.cpu().is_none()) => false,
            [_] => true,
            objects => !chosen.is_some_and(|cpu| objects.iter().any(|each| each.runs_on(cpu))),
        };
        if has_own_target {
            (self.options.mcpu, self.options.mattr) = (None, None);
        }
        Ok(Outcome { has_own_target, ..Outcome::new(file.read(&self.options)) })
    }
}

/// The page and its worker are one build, so neither can fail to understand the other.
#[inline(never)]
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("a message is plain data")
}

#[inline(never)]
pub fn decode<T: for<'a> Deserialize<'a>>(message: &[u8]) -> T {
    postcard::from_bytes(message).expect("a message comes from the same build")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outcome_comes_back_from_the_worker_whole() {
        for text in [
            "; gfx90a\n=> 0x1000 <main>: 0x060a0501 oops\n0x2000: 0xbfb00000",
            "again: v_add_f32 v0, v1, v2\ns_branch again\nv_nonsense",
        ] {
            let mut options = Options::default();
            options.mark_text = true;
            let job = Job { subject: Subject::Text(Assemble::Never), options };
            assert_eq!(decode::<Job>(&encode(&job)), job);
            let outcome = job.run(text.into());
            assert!(!outcome.input.as_ref().unwrap().regions().is_empty());
            assert_eq!(decode::<Outcome>(&encode(&outcome)), outcome);
        }
    }
}
