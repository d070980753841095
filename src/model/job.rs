//! Reading a text or a file, as a request and an answer that can pass to and from a worker.

use super::analysis::Inquiry;
use futures::future::LocalBoxFuture;
use gfxlens_api::{Contents, opcode_table};
use gfxlens_decoder::Cpu;
use gfxlens_input::{Error, File, Form, Input, Options, demangle, read_text, text_of};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{collections::BTreeMap, convert::Infallible};

/// What the page sends to its worker.
#[derive(Serialize, Deserialize)]
pub enum Request {
    Read(Job),
    Analyse(Box<Inquiry>),
}

/// What to do with some bytes, which travel beside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub subject: Subject,
    pub options: Options,
}

/// Does a job away from the page, which meanwhile takes input.
pub type Worker = for<'a> fn(&'a Job, &'a [u8]) -> LocalBoxFuture<'a, Outcome>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Subject {
    Text(Assemble),
    /// A file that was just picked, and may be a text.
    NewFile,
    OpenFile,
    /// Mangled names, one on each line.
    Names,
    /// No bytes. It asks for the table of the target in the options, as lines of JSON.
    Opcodes,
}

/// Where a file has several code objects: each function's name, and the indices of those that have it.
pub type Directory = Vec<(String, Vec<usize>)>;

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
    /// A table of opcodes, or what a new file holds if it is a text. That has not been read.
    pub text: Option<String>,
    /// That of a new file.
    pub directory: Directory,
    /// What each of some names stands for.
    pub names: Vec<Option<String>>,
}

impl Outcome {
    pub fn new(input: Result<Input, impl ToString>) -> Outcome {
        let input = input.map_err(|error| error.to_string());
        let (text, directory, names) = Default::default();
        Outcome { input, is_forced_assembly: false, has_own_target: false, text, directory, names }
    }

    fn without_code() -> Outcome {
        Outcome::new(Ok::<_, String>(Input::default()))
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
                let read = Outcome::of_text(&String::from_utf8_lossy(&bytes), &self.options, when);
                Outcome { input: read.input.map(Input::with_assembly_metadata), ..read }
            }
            Subject::Names => {
                let names = String::from_utf8_lossy(&bytes).split('\n').map(demangle).collect();
                Outcome { names, ..Outcome::without_code() }
            }
            Subject::Opcodes => {
                let choice = Input::default().target(&self.options);
                let records = choice.iter().flat_map(|choice| opcode_table(choice.target));
                let lines = records
                    .flat_map(|record| serde_json::to_string(&record).map(|json| json + "\n"));
                Outcome { text: Some(lines.collect()), ..Outcome::without_code() }
            }
            Subject::NewFile => self.open(bytes).unwrap_or_else(|error| Outcome::new(Err(error))),
            Subject::OpenFile => {
                Outcome::new(File::open(bytes).and_then(|file| file.read(&self.options)))
            }
        }
    }

    /// A code object brings its own target, unless it runs on the one that the user chose.
    fn open(mut self, bytes: Vec<u8>) -> Result<Outcome, Error> {
        if let Some(text) = text_of(&bytes)? {
            return Ok(Outcome { text: Some(text.into()), ..Outcome::without_code() });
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
        let directory = if file.objects().len() > 1 { directory_of(&file) } else { Vec::new() };
        Ok(Outcome { has_own_target, directory, ..Outcome::new(file.read(&self.options)) })
    }
}

fn directory_of(file: &File) -> Directory {
    let (contents, mut directory) = (Contents::of(file), BTreeMap::<String, Vec<usize>>::new());
    for index in 0..contents.objects().len() {
        // A code object that does not open says so itself.
        _ = contents.for_each_function(index, |function| {
            directory.entry(function.name.into()).or_default().push(index);
            Ok::<(), Infallible>(())
        });
    }
    directory.into_iter().collect()
}

/// A [`Request`] or its answer, as a message between the page and its worker.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("a message is plain data")
}

/// A page that stays open across a release gets the new worker, and may not understand it.
pub fn decode<T: DeserializeOwned>(message: &[u8]) -> Result<T, String> {
    match postcard::take_from_bytes(message) {
        Ok((value, [])) => Ok(value),
        _ => Err("the site has changed since this page was loaded, so reload it".into()),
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
            assert_eq!(decode(&encode(&job)), Ok(job.clone()));
            let outcome = job.run(text.into());
            assert!(!outcome.input.as_ref().unwrap().regions().is_empty());
            assert!(decode(&encode(&outcome)) == Ok(outcome));
        }
    }

    #[test]
    fn a_message_of_another_shape_is_refused() {
        let message = encode(&Job { subject: Subject::NewFile, options: Options::default() });
        assert!(decode::<Job>(&message[..message.len() - 1]).is_err());
        assert!(decode::<Job>(&[&message[..], &[0]].concat()).is_err());
    }
}
