//! What the user hands over, and the programs in it.

use super::{Mode, Refusal, Request};
use crate::{Contents, Options, Program, name_objects};
use gfxlens_input::{Error, File, Form, Input, Region, assemble, read_programs, text_of};
use std::path::PathBuf;

/// So few bytes are taken for an instruction, whatever file they could be the start of, or text they spell.
const MOST_PLAIN_CODE_BYTES: usize = 20;

/// The input of a request.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// Text with code in it, or assembly. It can include no files.
    Text(String),
    /// A code object, a file that holds some, or else machine code.
    /// Only [`Mode::Assemble`] reads it as text, since an instruction's bytes may all be printable.
    Bytes(Vec<u8>),
    /// A file of any kind, which is read as the command reads it.
    File {
        /// What it holds.
        bytes: Vec<u8>,
        /// The one that it is in, where `.include` looks after the working directory.
        folder: PathBuf,
    },
}

/// A source, with the options that it is read with.
pub(super) struct Opened {
    content: Content,
    options: Options,
}

enum Content {
    File(File),
    /// Raw code that a file would take for something else.
    Code(Vec<u8>),
}

impl Source {
    pub(super) fn open(
        self,
        request: &Request,
        mode: Mode,
        warnings: &mut Vec<String>,
    ) -> Result<Opened, Refusal> {
        let mut options = request.options()?;
        let content = match self {
            Source::Text(text) if text_of(text.as_bytes())?.is_none() => {
                return Err(Refusal::new("this string is not text; pass machine code as bytes"));
            }
            Source::Text(text) => Content::File(File::open(text.into_bytes())?),
            Source::Bytes(bytes) if mode == Mode::Assemble => Content::File(File::open(bytes)?),
            Source::Bytes(bytes) => open_bytes(bytes, &options, warnings)?,
            Source::File { bytes, folder } => {
                options.include_path = vec![PathBuf::new(), folder];
                let file = File::open(bytes)?;
                if file.objects().is_empty() && text_of(file.bytes())?.is_none() {
                    warnings.push("This file is not text, so it was read as raw code.".into());
                }
                Content::File(file)
            }
        };
        if let Some(wanted) = &request.object {
            options.object = Some(find_object(&content, &wanted.to_string())?);
        }
        Ok(Opened { content, options })
    }
}

fn open_bytes(
    bytes: Vec<u8>,
    options: &Options,
    warnings: &mut Vec<String>,
) -> Result<Content, Refusal> {
    let bytes = if bytes.len() > MOST_PLAIN_CODE_BYTES {
        let file = File::open(bytes)?;
        if !file.objects().is_empty() || text_of(file.bytes()) == Ok(None) {
            return Ok(Content::File(file));
        }
        let doubt =
            "These bytes look like text, but were read as machine code. Pass text as a string.";
        warnings.push(doubt.into());
        file.bytes().to_vec()
    } else {
        bytes
    };
    if let Some(symbol) = &options.symbol {
        return Err(Refusal::new(format!("this is raw code, so it has no symbol {symbol:?}")));
    }
    Ok(Content::Code(bytes))
}

fn find_object(content: &Content, wanted: &str) -> Result<usize, Refusal> {
    let none = || Refusal::new("this is text or raw code, so it has no code objects");
    let Content::File(file) = content else { return Err(none()) };
    let contents = Contents::of(file);
    contents.find(wanted).ok_or_else(|| match contents.objects() {
        [] => none(),
        objects => Refusal::new(format!(
            "there is no code object {wanted:?}; the file has {}",
            name_objects(objects, None)
        )),
    })
}

impl Opened {
    /// There is one, but for a listing of a text with several arrays.
    pub(super) fn programs(&self, mode: Mode) -> Result<Vec<Program>, Refusal> {
        let shows_errors = matches!(mode, Mode::Decode | Mode::Explain);
        let (inputs, is_blank) = match &self.content {
            Content::Code(bytes) => {
                let region = Region::new(self.options.address.unwrap_or(0), bytes.clone());
                (vec![Input::from_regions([region])], bytes.is_empty())
            }
            Content::File(file) => {
                let text = text_of(file.bytes())?;
                let is_blank = text.as_ref().is_some_and(|text| text.trim().is_empty());
                (self.read(file, text.as_deref(), mode)?, is_blank)
            }
        };
        let has_code = inputs.iter().any(|input| !input.regions().is_empty());
        let settle = |input| {
            let program = Program::new(input, &self.options)?;
            match Refusal::of_errors(program.input()) {
                Some(mut refusal) if !(shows_errors && has_code) => {
                    // On another GPU there may be no error at all.
                    if program.input().is_assembly() {
                        program.warnings().for_each(|each| refusal.message += &format!("\n{each}"));
                    }
                    Err(refusal)
                }
                _ => Ok(program),
            }
        };
        let programs = inputs.into_iter().map(settle).collect::<Result<Vec<_>, _>>()?;
        if has_code || mode == Mode::Assemble || shows_errors && is_blank {
            return Ok(programs);
        }
        Err(Refusal::new("no machine code was found in the input"))
    }

    fn read(&self, file: &File, text: Option<&str>, mode: Mode) -> Result<Vec<Input>, Refusal> {
        let options = &self.options;
        Ok(match (mode, text) {
            (Mode::Assemble, None) => {
                return Err(Refusal::new("this is a binary file, and assembling needs text"));
            }
            (Mode::Assemble, Some(text)) if options.symbol.is_none() => {
                vec![assemble(text, options)?]
            }
            (Mode::Assemble, Some(_)) => {
                let mut options = options.clone();
                options.form = Some(Form::Assembly);
                vec![file.read(&options)?]
            }
            (Mode::Decode | Mode::Explain, Some(text))
                if options.object.is_none() && options.symbol.is_none() =>
            {
                read_programs(text, options)?
            }
            _ => vec![file.read(options)?],
        })
    }

    /// If a symbol was chosen, all of the code object that `part` is from.
    pub(super) fn whole(&self, part: &Input) -> Result<Option<Input>, Error> {
        let (Content::File(file), Some(_)) = (&self.content, &self.options.symbol) else {
            return Ok(None);
        };
        let mut options = self.options.clone();
        (options.symbol, options.object) = (None, part.object());
        file.read(&options).map(Some)
    }
}
