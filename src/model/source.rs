//! The text in the input box or the open file, and the code that it stands for.

use super::code::Code;
use gfxlens_decoder::Target;
use gfxlens_input::{ByteOrder, Error, File, Input, Options, assemble, read_text};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    /// Empty while a file is open.
    pub text: String,
    pub file: Option<Arc<OpenFile>>,
    pub adjustments: Adjustments,
    /// What the text or the file reads as.
    pub read: Arc<Code>,
    /// The same, except in a source from a link, whose own code stands until an edit.
    pub code: Arc<Code>,
    /// Why nothing was read.
    pub refusal: Option<Error>,
}

/// A binary file.
#[derive(Debug, PartialEq)]
pub struct OpenFile {
    pub name: String,
    pub size: usize,
    pub contents: File,
}

/// What the user chose in place of the reader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Adjustments {
    pub byte_order: Option<ByteOrder>,
    pub address: Option<u64>,
    pub skip: Option<usize>,
    pub object: Option<usize>,
    /// Whether to assemble the text. A source has it only if the reader would not do so by itself.
    pub is_assembly: bool,
}

impl Source {
    /// `chosen` is the user's target, which helps to tell between readings.
    pub fn of_text(text: String, mut adjustments: Adjustments, chosen: Option<Target>) -> Source {
        let options = adjustments.options(chosen);
        let mut input = read_text(&text, &options);
        adjustments.is_assembly &= !input.as_ref().is_ok_and(Input::is_assembly);
        if adjustments.is_assembly {
            input = assemble(&text, &options);
        }
        Source { text, ..Source::of_input(input, adjustments) }
    }

    pub fn of_file(
        file: Arc<OpenFile>,
        adjustments: Adjustments,
        chosen: Option<Target>,
    ) -> Source {
        let input = file.contents.read(&adjustments.options(chosen));
        Source { file: Some(file), ..Source::of_input(input, adjustments) }
    }

    fn of_input(input: Result<Input, Error>, adjustments: Adjustments) -> Source {
        let refusal = input.as_ref().err().cloned();
        let code = Arc::new(Code::from(input.unwrap_or_default()));
        Source { adjustments, read: code.clone(), code, refusal, ..Source::default() }
    }

    /// The same text or file, read afresh.
    pub fn reread(&self, adjustments: Adjustments, chosen: Option<Target>) -> Source {
        match &self.file {
            Some(file) => Source::of_file(file.clone(), adjustments, chosen),
            None => Source::of_text(self.text.clone(), adjustments, chosen),
        }
    }

    /// This source, listing a link's `code` whatever its text reads as.
    pub fn listing(self, code: Code) -> Source {
        if *self.read == code { self } else { Source { code: Arc::new(code), ..self } }
    }

    /// Whether the code has more to it than the text says.
    pub fn has_code_of_link(&self) -> bool {
        !Arc::ptr_eq(&self.read, &self.code)
    }

    /// Whether the code is what the text assembles to.
    pub fn lists_its_assembly(&self) -> bool {
        self.code.input.is_assembly()
    }

    /// The instruction at `address`, as the assembly has it.
    pub fn statement_at(&self, address: u64) -> Option<&str> {
        self.text.get(self.code.input.statement_at(address)?)
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty() && self.file.is_none() && self.code.regions().is_empty()
    }
}

impl Adjustments {
    pub fn for_assembly(self) -> Adjustments {
        Adjustments { is_assembly: true, ..self }
    }

    fn options(self, chosen: Option<Target>) -> Options {
        let mut options = Options::default().with_byte_order(self.byte_order);
        (options.address, options.skip, options.object) = (self.address, self.skip, self.object);
        options.mcpu = chosen.map(|target| target.cpu().name().into());
        options.mattr = chosen.map(Target::mattr);
        options.mark_text = true;
        options
    }
}

/// A text box turns every line end into `\n`, and places in the text must agree with it.
pub fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
