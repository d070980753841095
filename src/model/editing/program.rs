//! The input box's assembly with one instruction rewritten. The rest is assembled afresh around it.

use super::data::Data;
use super::typed::last_operand_start;
use super::wording::{Change, remembered, remembering, spliced, wordings};
use crate::model::analysis::Cure;
use crate::model::job::Worker;
use crate::model::target::{Basis, names_cpu};
use crate::model::{Snapshot, hex, listing::Row, source::Source};
use gfxlens_decoder::{Instruction, Target};
use gfxlens_input::{Region, Severity};
use std::{iter::repeat, ops::Range};

const NOT_WRITTEN: &str = "This instruction comes from a macro, a repeat or padding, so it has no \
                           text of its own to change. Edit the program in the input box.";
const NOT_SAID: &str = "Your program was left as it is, since no change to this line alone \
                        gives those bytes. Edit it in the input box.";

/// The place in a program of one row of its listing.
pub struct Place<'a> {
    snapshot: &'a Snapshot,
    row: &'a Row,
    /// What the row's text is assembled for.
    pub target: Target,
    written: Written<'a>,
}

enum Written<'a> {
    Instruction(Range<usize>),
    Data(Data<'a>),
}

/// The program with other text in a [`Place`].
pub struct Trial {
    pub source: Source,
    /// Where that text stands.
    pub span: Range<usize>,
    /// That of the row.
    offset: usize,
}

impl<'a> Place<'a> {
    /// The place of `length` bytes from the start of `row`, or a sentence on why they have none.
    /// `None` if the code is not that of a program in the box.
    pub fn of(
        snapshot: &'a Snapshot,
        row: &'a Row,
        length: usize,
    ) -> Option<Result<Place<'a>, &'static str>> {
        let source = &snapshot.source;
        let code = source.read.in_own_modes();
        let is_program = code.input.is_assembly()
            && !source.is_excerpted()
            && (!source.has_code_of_link() || code.bytes().eq(source.code.bytes()));
        let index = code.region_at(row.offset).filter(|_| is_program)?;
        let (region, start) = (&code.regions()[index], row.offset - code.start_of(index));
        let data = || Data::at(source, region, start..region.bytes().len().min(start + length));
        let written = match code.input.statement_at(code.address_at(row.offset)?) {
            Some(span) => Some(Written::Instruction(span)),
            None => data().map(Written::Data),
        };
        let target = region.target(snapshot.target);
        Some(written.map(|written| Place { snapshot, row, target, written }).ok_or(NOT_WRITTEN))
    }

    fn text(&self) -> &'a str {
        &self.snapshot.source.text
    }

    /// The instruction as the user wrote it. Data has none.
    pub fn statement(&self) -> Option<&'a str> {
        match &self.written {
            Written::Instruction(span) => self.text().get(span.clone()),
            Written::Data(_) => None,
        }
    }

    /// The parts of the text that an instruction can replace: it takes the first, and the others go.
    fn spans(&self) -> Option<Vec<Range<usize>>> {
        match &self.written {
            Written::Instruction(span) => Some(vec![span.clone()]),
            Written::Data(data) => data.whole_directives(),
        }
    }

    /// The program with `text` here. `None` if the row shares a directive with other code.
    pub async fn trying(&self, text: &str, worker: Worker) -> Option<Trial> {
        Some(self.trying_in(self.spans()?, text, worker).await)
    }

    /// The program with a cure at this statement, in lines that are indented like it.
    pub async fn cured(&self, cure: &Cure, worker: Worker) -> Option<Source> {
        let (statement, start) = (self.statement()?, self.spans()?[0].start);
        let line = self.text()[..start].rsplit('\n').next().unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start().len()];
        let lines: Vec<&str> =
            cure.text.lines().chain((!cure.replaces).then_some(statement)).collect();
        Some(self.trying(&lines.join(&format!("\n{indent}")), worker).await?.source)
    }

    async fn trying_in(&self, spans: Vec<Range<usize>>, text: &str, worker: Worker) -> Trial {
        let span = spans[0].start..spans[0].start + text.len();
        let texts = [text.to_owned()].into_iter().chain(repeat(String::new()));
        self.with_changes(spans.into_iter().zip(texts).collect(), span, worker).await
    }

    async fn with_changes(
        &self,
        changes: Vec<Change>,
        span: Range<usize>,
        worker: Worker,
    ) -> Trial {
        let Snapshot { source, target, basis, .. } = self.snapshot;
        // A guess could change with the text, but a target that it names keeps its finer points.
        let is_named = *basis == Basis::Named && names_cpu(&source.read.input);
        let (text, chosen) = (spliced(self.text(), changes), (!is_named).then_some(*target));
        let source =
            Source::of_text_by(worker, text, source.adjustments.for_assembly(), chosen).await;
        Trial { source, span, offset: self.row.offset }
    }

    /// The program with `text` here, which must give `bytes` but for the row's filler.
    pub async fn typed(
        &self,
        text: &str,
        bytes: &[u8],
        worker: Worker,
    ) -> Result<Source, &'static str> {
        let gives_them = |trial: &Trial| {
            let found = trial.instruction(self.target);
            found.is_some_and(|found| found.with_filler_of(&self.row.instruction).bytes() == bytes)
        };
        self.refuse_shared_data()?;
        match self.trying(text, worker).await.filter(gives_them) {
            Some(trial) => Ok(trial.source),
            None => self.in_values(bytes, worker).await.ok_or(NOT_SAID),
        }
    }

    /// The program with `bytes` here, in text that differs as little as it can.
    pub async fn edited(&self, bytes: &[u8], worker: Worker) -> Result<Source, &'static str> {
        self.refuse_shared_data()?;
        match self.in_words(bytes, worker).await {
            Some(trial) => Ok(trial.source),
            None => self.in_values(bytes, worker).await.ok_or(NOT_SAID),
        }
    }

    fn refuse_shared_data(&self) -> Result<(), &'static str> {
        let regions: &[Region] = self.snapshot.source.read.regions();
        match &self.written {
            Written::Data(data) if data.is_shared_with(regions) => Err(NOT_WRITTEN),
            _ => Ok(()),
        }
    }

    async fn in_words(&self, bytes: &[u8], worker: Worker) -> Option<Trial> {
        let mut spans = self.spans()?;
        let original = match &self.written {
            Written::Instruction(_) => {
                Some((self.statement()?, self.target.decode(self.row.instruction.bytes()).text()))
            }
            Written::Data(data) if data.has_expressions() => return None,
            Written::Data(_) => self.take_remembered(&mut spans, worker).await,
        };
        let instruction = self.target.decode(bytes);
        let is_one = instruction.is_valid() && instruction.bytes() == bytes;
        let mut texts = match &original {
            Some((written, old)) if is_one => wordings(written, old, &instruction.text()),
            _ => Vec::from_iter(is_one.then(|| instruction.text())),
        };
        let data =
            |(written, old): (&str, String)| remembering(&hex::directive(bytes), written, &old);
        texts.extend(original.map(data));
        for text in texts {
            let trial = self.trying_in(spans.clone(), &text, worker).await;
            if trial.gives(bytes) || self.gives_but_for_filler(&trial, &instruction) {
                return Some(trial);
            }
        }
        None
    }

    /// The statement that an earlier edit turned into this data, and how it prints.
    /// The first of the `spans` grows to cover the comment that holds it.
    async fn take_remembered(
        &self,
        spans: &mut [Range<usize>],
        worker: Worker,
    ) -> Option<(&'a str, String)> {
        let (written, length) = remembered(&self.text()[spans[0].end..])?;
        let printed = self.trying(written, worker).await?.instruction(self.target)?.text();
        spans[0].end += length;
        Some((written, printed))
    }

    async fn in_values(&self, bytes: &[u8], worker: Worker) -> Option<Source> {
        let Written::Data(data) = &self.written else { return None };
        let trial = match data.changes(bytes) {
            Some(changes) => self.with_changes(changes, 0..0, worker).await,
            None => self.trying_in(data.whole_directives()?, &hex::directive(bytes), worker).await,
        };
        trial.gives(bytes).then_some(trial.source)
    }

    /// Whether the trial differs from `wanted` only where the statement that was there did from its
    /// own bytes, which may have the filler of the older assembler that made a link.
    fn gives_but_for_filler(&self, trial: &Trial, wanted: &Instruction) -> bool {
        let old = &self.row.instruction;
        let found = self.statement().and(trial.instruction(self.target));
        found.zip(old.encoding()).is_some_and(|(found, old_assembled)| {
            let differed = old.bytes().iter().zip(old_assembled.iter()).map(|(a, b)| a ^ b);
            let pairs = wanted.bytes().iter().zip(found.bytes());
            found.bytes().len() == wanted.bytes().len()
                && pairs
                    .zip(differed.chain(repeat(0)))
                    .all(|((a, b), differed)| (a ^ b) & !differed == 0)
        })
    }
}

impl Trial {
    /// The address of the row, if the text for it has no error.
    pub fn address(&self) -> Option<u64> {
        let mut notices = self.source.read.input.notices().iter();
        let has_error = notices.any(|notice| {
            notice.severity() == Severity::Error
                && (self.span.start..=self.span.end).contains(&notice.span().start)
        });
        self.source.read.address_at(self.offset).filter(|_| !has_error)
    }

    /// What the text assembled to, if it is an instruction.
    pub fn instruction(&self, target: Target) -> Option<Instruction> {
        let code = &self.source.read;
        code.input.statement_at(self.address()?).filter(|span| span.start == self.span.start)?;
        let index = code.region_at(self.offset)?;
        Some(target.decode(&code.regions()[index].bytes()[self.offset - code.start_of(index)..]))
    }

    fn gives(&self, bytes: &[u8]) -> bool {
        let found = self.source.read.bytes().skip(self.offset).take(bytes.len());
        self.address().is_some() && found.eq(bytes.iter().copied())
    }
}

/// Whether the branch at `address` is written with a label, so that it follows a change of length.
pub fn names_its_destination(source: &Source, address: u64) -> bool {
    source.statement_at(address).is_some_and(|text| {
        let operand = text[last_operand_start(text)..].trim_start_matches('-');
        !operand.starts_with("0x") && !operand.bytes().all(|c| c.is_ascii_digit())
    })
}
