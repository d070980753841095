//! The text in the input box or the open file, and the code that it stands for.

use super::code::MachineCode;
use super::job::{Assemble, Directory, Job, Outcome, Subject, Worker};
use super::linked::Linked;
use super::modes::Modes;
use super::text_edit::Edit;
use gfxlens_decoder::Target;
use gfxlens_input::{ByteOrder, CodeObject, Form, MarkRole, Options, Reading, Region};
use gfxlens_input::{MAX_TEXT_BYTES, read_text};
use std::{ops::Range, sync::Arc};

/// A longer text takes long enough to read that typing would wait for it.
pub const MAX_PROMPT_TEXT_BYTES: usize = 64 << 10;
/// Past either of these, a text is too long to put in a link, or to read again after each edit.
const MAX_WHOLE_TEXT_BYTES: usize = 2 << 20;
const MAX_WHOLE_CODE_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    /// Empty while a file is open.
    pub text: String,
    pub file: Option<Arc<OpenFile>>,
    pub adjustments: Adjustments,
    /// What the text or the file reads as.
    pub read: Arc<MachineCode>,
    /// The same, with what is [`linked`](Self::linked).
    pub code: Arc<MachineCode>,
    /// What the link that it came from says beyond the text.
    pub linked: Option<Linked>,
    /// Why nothing was read.
    pub refusal: Option<String>,
    /// The reading that has yet to be done. Until then, the code is that of before, a link's, or none.
    pub pending: Option<Job>,
    /// Whether it is yet to be read for the first time, which also chooses the selection.
    pub is_new: bool,
    /// The function that this first reading selects.
    pub opens_on: Option<String>,
}

/// A binary file.
#[derive(Debug, PartialEq)]
pub struct OpenFile {
    pub name: String,
    pub bytes: Arc<Vec<u8>>,
    pub objects: Vec<CodeObject>,
    pub directory: Directory,
}

/// What the user chose in place of the reader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Adjustments {
    pub form: Option<Form>,
    pub byte_order: Option<ByteOrder>,
    pub address: Option<u64>,
    pub skip: Option<usize>,
    /// The index of a file's code object, or of a text's array.
    pub object: Option<usize>,
    /// In place of those that the input gives its functions.
    pub modes: Modes,
    /// Whether to assemble the text, with no `form` chosen, since it was a program before an edit.
    /// A source has it only if the reader would not do so by itself.
    pub is_assembly: bool,
}

impl Source {
    /// Reads `text` at once. `chosen` is the user's target, which helps to tell between readings.
    pub fn of_text(text: String, adjustments: Adjustments, chosen: Option<Target>) -> Source {
        let outcome = Outcome::of_text(&text, &adjustments.options(chosen), adjustments.assemble());
        Source { text, adjustments, ..Source::default() }.with_outcome(outcome)
    }

    /// The same, but a long text is left to the `worker`.
    pub async fn of_text_by(
        worker: Worker,
        text: String,
        adjustments: Adjustments,
        chosen: Option<Target>,
    ) -> Source {
        if text.len() < MAX_PROMPT_TEXT_BYTES {
            return Source::of_text(text, adjustments, chosen);
        }
        let job = Job {
            subject: Subject::Text(adjustments.assemble()),
            options: adjustments.options(chosen),
        };
        let outcome = worker(&job, text.as_bytes()).await;
        Source { text, adjustments, ..Source::default() }.with_outcome(outcome)
    }

    /// Reads `text` at once if it is short hex, and else leaves that [`pending`](Self::pending).
    /// Assembly is left too, because the caller has a say in the CPU that it is for.
    pub fn of_any_text(
        text: String,
        adjustments: Adjustments,
        chosen: Option<Target>,
        assemble: Assemble,
    ) -> Source {
        let mut options = adjustments.options(chosen);
        options.mark_text = text.len() <= MAX_WHOLE_TEXT_BYTES;
        let source = Source { text, adjustments, ..Source::default() };
        let length = source.text.len();
        // A text past the limit is refused without being read.
        if length > MAX_TEXT_BYTES {
            let refusal = Outcome::new(read_text(&source.text, &options));
            return source.with_outcome(refusal);
        }
        if length < MAX_PROMPT_TEXT_BYTES
            && assemble == Assemble::Never
            && let Ok(input) = read_text(&source.text, &options)
            && !input.is_assembly()
        {
            return source.with_outcome(Outcome::new(Ok::<_, String>(input)));
        }
        let pending = Some(Job { subject: Subject::Text(assemble), options });
        Source { pending, read: source.code.clone(), ..source }
    }

    /// The same text or file, to be read afresh.
    pub fn reread(&self, adjustments: Adjustments, chosen: Option<Target>) -> Source {
        let source = match &self.file {
            None => {
                Source::of_any_text(self.text.clone(), adjustments, chosen, adjustments.assemble())
            }
            Some(_) => {
                Source { file: self.file.clone(), adjustments, ..Source::default() }.unread(chosen)
            }
        };
        let reading = |each: Adjustments| (each.form, each.byte_order);
        let is_read_otherwise = reading(adjustments) != reading(self.adjustments);
        source.succeeding(self, is_read_otherwise)
    }

    /// Its file alone, which takes less memory than with its code, and is read again when it is shown.
    pub fn unread(&self, chosen: Option<Target>) -> Source {
        let Source { file, adjustments, .. } = self;
        let job = Job { subject: Subject::OpenFile, options: adjustments.file_options(chosen) };
        Source {
            file: file.clone(),
            adjustments: *adjustments,
            pending: Some(job),
            ..Source::default()
        }
    }

    /// This source as the next state of `before`, whose code it shows while its own is pending.
    /// A link's bytes give way to those of the text if the user `has_changed` those.
    pub fn succeeding(self, before: &Source, has_changed: bool) -> Source {
        let linked = before.linked.clone();
        let linked = if has_changed { linked.map(Linked::following_text) } else { linked };
        let source = Source { linked, is_new: before.is_new, ..self };
        match source.pending {
            Some(_) => Source { read: before.code.clone(), code: before.code.clone(), ..source },
            None => source.completed(),
        }
    }

    pub fn with_outcome(self, outcome: Outcome) -> Source {
        let refusal = outcome.input.as_ref().err().cloned();
        let read = Arc::new(MachineCode::from(outcome.input.unwrap_or_default()));
        let is_assembly = outcome.is_forced_assembly;
        let adjustments = Adjustments { is_assembly, ..self.adjustments };
        Source { adjustments, read, refusal, pending: None, ..self }.completed()
    }

    /// This source with the `code` that follows from what it has read.
    fn completed(mut self) -> Source {
        self.is_new &= self.refusal.is_some();
        let linked = self.linked.as_mut().filter(|_| self.refusal.is_none());
        let code = linked.and_then(|linked| linked.complete(&self.read, self.adjustments));
        self.code = code.filter(|code| *code != *self.read).map_or(self.read.clone(), Arc::new);
        let modes = self.adjustments.modes;
        self.in_modes(modes)
    }

    pub fn in_modes(self, modes: Modes) -> Source {
        let code = self.code.in_modes(modes);
        let read = if self.has_code_of_link() { self.read } else { code.clone() };
        Source { adjustments: Adjustments { modes, ..self.adjustments }, read, code, ..self }
    }

    /// Whether its reading is still to come, was cancelled, or failed.
    pub fn is_unread(&self) -> bool {
        self.pending.is_some() || self.refusal.is_some()
    }

    /// The code for a link to it. Cancel empties the listing, but takes nothing from a link.
    pub fn code_to_share(&self) -> Arc<MachineCode> {
        match &self.linked {
            Some(linked) if self.refusal.is_some() => linked.placed(self.adjustments).into(),
            _ => self.code.clone(),
        }
    }

    /// The parts of the text that gave code, as far as they are known.
    pub fn code_spans(&self) -> impl DoubleEndedIterator<Item = Range<usize>> {
        let marks = self.read.input.marks().iter().filter(|mark| mark.role == MarkRole::Code);
        marks.map(|mark| mark.span.clone())
    }

    /// What sort of edit makes `text` of its own, of which this much was `selected`.
    pub fn edit_to(&self, text: &str, selected: Range<usize>) -> Edit {
        let ends = self.code_spans().next().zip(self.code_spans().next_back());
        let code =
            ends.filter(|_| self.pending.is_none()).map(|(first, last)| first.start..last.end);
        Edit::of(&self.text, text, code.unwrap_or(0..self.text.len()), selected)
    }

    /// The index of the code object or the array that is open, or is being opened.
    pub fn open_object(&self) -> Option<usize> {
        self.adjustments.object.filter(|_| self.is_unread()).or(self.read.input.object())
    }

    /// The separate programs of a text that has several.
    pub fn arrays(&self) -> &[CodeObject] {
        if self.file.is_some() { &[] } else { self.read.input.objects() }
    }

    /// The reading taken and the others that the text allows. Empty if it has no code.
    pub fn readings(&self) -> Vec<Reading> {
        let input = &self.read.input;
        let mut readings = [input.other_readings(), &[input.reading()]].concat();
        // In the same order whichever is taken, so that their buttons stay where they are.
        readings.sort_by_key(|reading| {
            let order = reading.byte_order();
            (reading.form() == Form::Assembly, order != ByteOrder::Dwords, order.name())
        });
        let has_assembly = readings.iter().any(|reading| reading.form() == Form::Assembly);
        if has_assembly || self.code.byte_count() > 0 { readings } else { Vec::new() }
    }

    /// What makes it take one of its [`readings`](Self::readings).
    pub fn adjustments_for(&self, reading: Reading) -> Adjustments {
        let has_both_forms = self.readings().iter().any(|other| other.form() != reading.form());
        Adjustments {
            form: has_both_forms.then(|| reading.form()),
            byte_order: (reading.form() == Form::Bytes).then(|| reading.byte_order()),
            is_assembly: false,
            ..self.adjustments
        }
    }

    /// Whether it has the same file as `before`, or much the same text.
    pub fn follows_on(&self, before: &Source) -> bool {
        self.has_file_of(before) && Edit::between(&before.text, &self.text) != Edit::Replacement
    }

    /// Whether both have the very same file, or none.
    pub fn has_file_of(&self, other: &Source) -> bool {
        self.file.as_ref().map(Arc::as_ptr) == other.file.as_ref().map(Arc::as_ptr)
    }

    /// What there is to read.
    pub fn bytes(&self) -> &[u8] {
        self.file.as_ref().map_or(self.text.as_bytes(), |file| &file.bytes)
    }

    /// Whether links and edits take only the part around the selection.
    pub fn is_excerpted(&self) -> bool {
        let is_long =
            self.text.len() > MAX_WHOLE_TEXT_BYTES || self.code.byte_count() > MAX_WHOLE_CODE_BYTES;
        self.file.is_some() || is_long && !self.has_code_of_link()
    }

    /// This source, listing a link's `code` whatever its text reads as.
    pub fn listing(self, code: Arc<MachineCode>) -> Source {
        let is_known = |region: &Region| {
            region.metadata().is_some() || !region.stored_annotations().is_empty()
        };
        // Assembly says all that itself.
        let says_more = !self.read.input.is_assembly() && code.regions().iter().any(is_known);
        if self.read == code && !says_more {
            return self;
        }
        let follows_text = self.pending.is_some() || self.read.bytes().eq(code.bytes());
        let linked = Some(Linked::new(code.clone(), self.adjustments, follows_text));
        Source { code, linked, ..self }
    }

    /// This source of a link's text, read for `target`, beside that link's `code`, which may be none.
    pub fn beside(self, code: Arc<MachineCode>, target: Target) -> Source {
        if self.pending.is_some() {
            let source = Source { read: Arc::default(), code: code.clone(), linked: None, ..self };
            return source.listing(code);
        }
        let source = Source { code: self.read.clone(), linked: None, ..self };
        let source = source.filled_like(&code, target);
        // Assembly has the labels, and goes on to be assembled for other targets.
        let is_its_own = source.lists_its_assembly() && source.code.bytes().eq(code.bytes());
        if code.regions().is_empty() || is_its_own && code.is_bare() {
            source
        } else {
            source.listing(code)
        }
    }

    /// This source, whose assembly takes from `code` the bits that its text cannot say.
    /// The assembler that made a link may have filled unused fields in another way.
    pub fn filled_like(self, code: &MachineCode, target: Target) -> Source {
        if !self.lists_its_assembly() || self.code.bytes().eq(code.bytes()) {
            return self;
        }
        let bytes: Vec<u8> = code.bytes().collect();
        let code =
            Arc::new(MachineCode::from(self.code.input.with_equivalent_bytes(&bytes, target)));
        Source { read: code.clone(), code, ..self }
    }

    /// Whether it shows a link's code, and has yet to read the text [`beside`](Self::beside) that.
    pub fn awaits_text_of_link(&self) -> bool {
        self.pending.is_some() && self.has_code_of_link()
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

    pub fn assemble(self) -> Assemble {
        if self.is_assembly { Assemble::Always } else { Assemble::Never }
    }

    pub fn options(self, chosen: Option<Target>) -> Options {
        let mut options = Options::default().with_byte_order(self.byte_order);
        (options.address, options.skip, options.object) = (self.address, self.skip, self.object);
        options.form = self.form;
        options.mcpu = chosen.map(|target| target.cpu().name().into());
        options.mattr = chosen.map(Target::mattr);
        options.mark_text = true;
        options
    }

    /// A file's bytes depend on no attribute, and the user's would hide each function's wave size.
    pub fn file_options(self, chosen: Option<Target>) -> Options {
        let mut options = self.options(chosen);
        (options.mattr, options.source_lines) = (None, true);
        options
    }
}

/// A text box turns every line end into `\n`, and places in the text must agree with it.
pub fn with_plain_line_ends(text: &str) -> String {
    if !text.contains('\r') {
        return text.into();
    }
    text.replace("\r\n", "\n").replace('\r', "\n")
}
