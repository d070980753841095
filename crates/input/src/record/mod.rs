//! The JSON record of an instruction, shared by the command and the page.

mod cursor;
mod operand;
#[cfg(feature = "schema")]
mod schema;

pub use cursor::{Cursor, Entry};

use crate::{
    Annotation, AnnotationKind, Annotator, Input, KernelMetadata, Notice, Part, Region, Stretch,
    demangle,
};
use gfxlens_decoder::facts::Facts;
use gfxlens_decoder::{
    Context, Cpu, Effects, Explanation, Field, Instruction, KernelDescriptor, ProblemKind, Target,
};
use operand::OperandRecord;
use serde::ser::{Serialize, Serializer};
use std::borrow::Cow;
use std::ops::Range;

type Demangler = fn(&str) -> Option<String>;

/// How much a [`Record`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// The keys of `--json`.
    Plain,
    /// The keys of `--json --explain`.
    Explained,
}

/// An instruction, a word that is not one, or text that was not understood.
///
/// It serializes as one object of `gfxlens --json`.
#[derive(Clone, Debug)]
pub struct Record<'a> {
    subject: Subject<'a>,
    detail: Detail,
    target: Target,
    is_guess: bool,
    /// It is held as a value, so that a program that never asks for it is built without it.
    demangler: Option<Demangler>,
}

#[derive(Clone, Debug)]
enum Subject<'a> {
    Code {
        input: &'a Input,
        region: usize,
        context: Context,
        instruction: Instruction,
        is_pc: bool,
        annotations: Vec<Annotation>,
    },
    BadText(&'a Notice),
}

impl Input {
    /// A record for each instruction and each [error](crate::Severity::Error) notice, in input order.
    pub fn records(&self, target: Target, detail: Detail) -> impl Iterator<Item = Record<'_>> {
        self.records_of(0..self.regions.len(), target, detail)
    }

    fn records_of(
        &self,
        regions: Range<usize>,
        target: Target,
        detail: Detail,
    ) -> impl Iterator<Item = Record<'_>> {
        let (mut cursor, mut annotator) =
            (Cursor::before(regions.start, target), Annotator::new(self, target));
        let mut annotated = (None, Vec::new());
        std::iter::from_fn(move || {
            let entry = cursor.advance_until(regions.end, self)?;
            if let Entry::Code { region, .. } = entry
                && annotated.0 != Some(region)
            {
                annotated = (Some(region), annotator.annotations(region));
            }
            Some(entry.record(self, target, detail, |_| &annotated.1))
        })
    }
}

impl Stretch {
    /// The [records](Input::records) of its instructions.
    pub fn records<'a>(
        &'a self,
        input: &'a Input,
        target: Target,
        detail: Detail,
    ) -> impl Iterator<Item = Record<'a>> {
        self.instructions(input, target).map(move |(context, instruction)| {
            let entry = Entry::Code { region: self.region, context, instruction };
            entry.record(input, target, detail, |_| &self.annotations)
        })
    }
}

impl<'a> Part<'a> {
    /// The [records](Input::records) of its own regions.
    pub fn records(
        &self,
        target: Target,
        detail: Detail,
    ) -> impl Iterator<Item = Record<'a>> + use<'a> {
        self.input.records_of(self.regions.clone(), target, detail)
    }
}

impl Record<'_> {
    /// How many bytes of code it stands for.
    pub fn size(&self) -> usize {
        match &self.subject {
            Subject::Code { instruction, .. } => instruction.bytes().len(),
            Subject::BadText(_) => 0,
        }
    }

    /// The index of its region, and its address. Text that was not understood has neither.
    pub fn location(&self) -> Option<(usize, u64)> {
        match &self.subject {
            Subject::Code { region, context, .. } => Some((*region, context.address())),
            Subject::BadText(_) => None,
        }
    }

    /// The value of its `valid` key.
    pub fn is_valid(&self) -> bool {
        matches!(&self.subject, Subject::Code { instruction, .. } if instruction.is_valid())
    }

    /// This record, saying which CPU it was decoded for if that `is_guess`.
    #[must_use]
    pub fn with_guess(self, is_guess: bool) -> Self {
        Record { is_guess, ..self }
    }

    /// This record, with the `demangled` keys for the names in it that are mangled.
    #[must_use]
    pub fn with_demangled_names(self) -> Self {
        Record { demangler: Some(demangle), ..self }
    }

    /// An annotation's text with its symbol demangled, if that was asked for and it is mangled.
    fn demangled(&self, annotation: &Annotation) -> Option<String> {
        let symbol = annotation.symbol()?;
        Some(self.demangler?(symbol)? + &annotation.text[symbol.len()..])
    }

    fn keys(&self) -> Keys<'_> {
        match &self.subject {
            Subject::BadText(notice) => Keys {
                line: Some(notice.line),
                address: hex_number(notice.address),
                problem: Some(Problem { kind: ProblemKind::Syntax, message: notice.to_string() }),
                explained: (self.detail == Detail::Explained)
                    .then(|| Explained::new(Explanation::default(), None)),
                ..Keys::default()
            },
            Subject::Code { input, region, context, instruction, is_pc, annotations } => {
                let region = &input.regions[*region];
                let offset = context.address().wrapping_sub(region.address) as usize;
                let kernel = Some(region).filter(|_| offset == 0);
                let labels = LabelsAt { input, region, offset, demangler: None };
                let text_of = |kind| {
                    annotations.iter().find(|each| each.kind == kind).map(|each| &each.text[..])
                };
                let relocation = text_of(AnnotationKind::Relocation);
                let (text, explained) = match self.detail {
                    Detail::Plain => (instruction.text(), None),
                    Detail::Explained => {
                        let mut explanation = input.explain(instruction, *context);
                        let text = std::mem::take(&mut explanation.text);
                        (text, Some(Explained::new(explanation, instruction.facts(*context))))
                    }
                };
                Keys {
                    line: region.line_of(offset),
                    address: hex_number(context.address()),
                    bytes: const_hex::encode(instruction.bytes()),
                    valid: instruction.is_valid(),
                    text,
                    encoding: instruction.encoding().map(|encoding| const_hex::encode(&*encoding)),
                    problem: instruction
                        .problem()
                        .map(|p| Problem { kind: p.kind, message: p.message }),
                    would_be: instruction.would_be(Context::default()),
                    labels: labels.names().next().map(|_| labels),
                    demangled: (self.demangler)
                        .filter(|demangle| labels.names().any(|name| demangle(name).is_some()))
                        .map(|_| LabelsAt { demangler: self.demangler, ..labels }),
                    descriptor: kernel.and_then(|region| region.kernel_descriptor(self.target)),
                    metadata: kernel.and_then(|region| region.metadata()),
                    pc: is_pc.then_some(true),
                    branch_target: instruction
                        .branch_target(*context)
                        .filter(|_| relocation.is_none())
                        .map(hex_number),
                    relocation,
                    arguments: text_of(AnnotationKind::Argument),
                    reference: annotations.iter().find_map(|each| {
                        let AnnotationKind::Reference(address) = each.kind else { return None };
                        let symbol = each.symbol().map(|_| &each.text[..]);
                        Some(Reference {
                            address: hex_number(address),
                            symbol,
                            demangled: self.demangled(each),
                        })
                    }),
                    source_line: text_of(AnnotationKind::SourceLine),
                    mcpu: self.is_guess.then(|| self.target.cpu().name()),
                    guessed: self.is_guess.then_some(true),
                    explained,
                }
            }
        }
    }
}

/// An instruction, a word that is not one, or text that was not understood.
#[derive(Default, serde::Serialize)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(rename = "InstructionRecord")
)]
struct Keys<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    address: String,
    bytes: String,
    valid: bool,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    encoding: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<Problem>,
    #[serde(skip_serializing_if = "Option::is_none")]
    would_be: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<String>>"))]
    labels: Option<LabelsAt<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<Vec<String>>"))]
    demangled: Option<LabelsAt<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    descriptor: Option<KernelDescriptor>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metadata: Option<&'a KernelMetadata>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pc: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    branch_target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    relocation: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arguments: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reference: Option<Reference<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source_line: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mcpu: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guessed: Option<bool>,
    #[serde(flatten)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    explained: Option<Explained>,
}

/// An address that is made from the PC.
#[derive(serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Reference<'a> {
    address: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbol: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    demangled: Option<String>,
}

/// The keys that `--explain` adds.
#[derive(serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Explained {
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<&'static str>,
    fields: Vec<Field>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    following_fields: Vec<Field>,
    summary: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    effects: Option<Effects>,
    #[serde(skip_serializing_if = "Option::is_none")]
    operands: Option<Vec<OperandRecord>>,
    reasons: Vec<String>,
    cpus: Vec<&'static str>,
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    valid_on: Option<Vec<&'static str>>,
}

impl Explained {
    fn new(explanation: Explanation, facts: Option<Facts>) -> Explained {
        let names = |cpus: Vec<Cpu>| cpus.into_iter().map(Cpu::name).collect();
        Explained {
            format: explanation.format,
            fields: explanation.fields,
            following_fields: explanation.following_fields,
            summary: explanation.summary,
            effects: explanation.effects,
            reasons: explanation.reasons,
            cpus: names(explanation.cpus),
            notes: explanation.notes,
            valid_on: facts.is_none().then(|| names(explanation.valid_on)),
            operands: facts.map(|facts| facts.operands().iter().map(OperandRecord::of).collect()),
        }
    }
}

/// Why a record is not valid.
// The decoder's own `Problem` is one that only the decoder can construct.
#[derive(serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Problem {
    kind: ProblemKind,
    message: String,
}

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.keys().serialize(serializer)
    }
}

/// It serializes as the names of the labels of one byte.
#[derive(Clone, Copy)]
struct LabelsAt<'a> {
    input: &'a Input,
    region: &'a Region,
    offset: usize,
    demangler: Option<Demangler>,
}

impl<'a> LabelsAt<'a> {
    fn names(self) -> impl Iterator<Item = &'a str> {
        let labels = self.input.labels_from(self.region, self.offset);
        labels.take_while(move |label| label.0 == self.offset).map(|label| label.1)
    }
}

impl Serialize for LabelsAt<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let demangled = |name| self.demangler?(name).map(Cow::Owned);
        serializer
            .collect_seq(self.names().map(|name| demangled(name).unwrap_or(Cow::Borrowed(name))))
    }
}

/// JavaScript's numbers cannot hold 64 bits.
fn hex_number(number: u64) -> String {
    format!("{number:#x}")
}
