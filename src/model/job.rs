//! Reading a text or a file, as a request and an answer that can pass to and from a worker.

use gfxlens_decoder::Cpu;
use gfxlens_input::{Error, File, Form, Input, Options, read_text, text_of};
use serde::{Deserialize, Serialize};

/// More than this takes longer than a frame to decode.
const ANSWER_BYTES_PER_STEP: usize = 1 << 20;
const PLAIN_DATA: &str = "a message is plain data";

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
        let mut options = options.clone();
        let mut read = read_text(text, &options);
        // An edit may have taken away the array that was chosen.
        if matches!(read, Err(Error::NotFound(_))) && options.object.take().is_some() {
            read = read_text(text, &options);
        }
        if when == Assemble::Never || read.as_ref().is_ok_and(Input::is_assembly) {
            return Outcome::new(read);
        }
        (options.form, options.object) = (Some(Form::Assembly), None);
        let assembled = read_text(text, &options);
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
    fn open(mut self, bytes: Vec<u8>) -> Result<Outcome, Error> {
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
    postcard::to_allocvec(message).expect(PLAIN_DATA)
}

/// The value that `message` starts with, and what follows it.
#[inline(never)]
pub fn decode_start<T: for<'a> Deserialize<'a>>(message: &[u8]) -> (T, &[u8]) {
    postcard::take_from_bytes(message).expect("a message comes from the same build")
}

/// An outcome without its regions, and then each of those. A file may have hundreds of thousands.
pub fn encode_answer(mut outcome: Outcome) -> Vec<u8> {
    let regions = outcome.input.as_mut().map(Input::regions_in_transit).map(std::mem::take);
    let regions = regions.unwrap_or_default();
    let head = encode(&(outcome, regions.len()));
    let append = |answer, region| postcard::to_extend(region, answer).expect(PLAIN_DATA);
    regions.iter().fold(head, append)
}

/// What [`encode_answer`] made, as far as it is decoded.
pub struct Answer<'a> {
    pub outcome: Outcome,
    rest: &'a [u8],
}

impl Answer<'_> {
    #[inline(never)]
    pub fn new(message: &[u8]) -> Answer<'_> {
        let ((mut outcome, region_count), rest): ((Outcome, usize), _) = decode_start(message);
        if let Ok(input) = &mut outcome.input {
            input.regions_in_transit().reserve_exact(region_count);
        }
        Answer { outcome, rest }
    }

    /// Decodes some more regions, and says whether any are left.
    #[inline(never)]
    pub fn advance(&mut self) -> bool {
        let rest_after = self.rest.len().saturating_sub(ANSWER_BYTES_PER_STEP);
        while let Ok(input) = &mut self.outcome.input
            && self.rest.len() > rest_after
        {
            let (region, rest) = decode_start(self.rest);
            input.regions_in_transit().push(region);
            self.rest = rest;
        }
        !self.rest.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outcome_comes_back_from_the_worker_whole() {
        for text in [
            "; gfx90a\n=> 0x1000 <main>: 0x060a0501 oops\n0x2000: 0xbfb00000",
            &"0x1000: 0x060a0501\n0x2000: 0xbfb00000\n".repeat(30_000),
            "again: v_add_f32 v0, v1, v2\ns_branch again\nv_nonsense",
        ] {
            let mut options = Options::default();
            options.mark_text = true;
            let job = Job { subject: Subject::Text(Assemble::Never), options };
            assert_eq!(decode_start::<Job>(&encode(&job)).0, job);
            let outcome = job.clone().run(text.into());
            assert!(!outcome.input.as_ref().unwrap().regions().is_empty());
            let message = encode_answer(job.run(text.into()));
            let mut answer = Answer::new(&message);
            while answer.advance() {}
            assert!(answer.outcome == outcome);
        }
    }
}
