//! From a fragment to a snapshot. Whatever is sound in a damaged link is kept.

use super::spelling::Spelling;
use crate::model::Snapshot;
use crate::model::code::MachineCode;
use crate::model::dump::DumpView;
use crate::model::modes::Modes;
use crate::model::run::{NOTATIONS, RunRequest};
use crate::model::source::{Adjustments, Source, with_plain_line_ends};
use crate::model::structure::StructureView;
use crate::model::target::{Basis, DEFAULT_CPU, default_target};
use crate::model::view::{Pane, View};
use gfxlens_api::link::{Fault, MAX_UNPACKED, read_annotations, read_metadata, unescape, unpack};
use gfxlens_decoder::{KernelDescriptor, StructureKind, Target};
use gfxlens_input::{ByteOrder, Form, Label, Region};
use std::sync::Arc;

/// What a link opens on.
#[derive(Debug)]
pub struct Opened {
    pub snapshot: Snapshot,
    /// A sentence for each thing that is wrong with the link.
    pub problems: Vec<String>,
}

/// `kept_text` is the text of a link that was too long to hold it, where this tab still has it.
pub fn read(fragment: &str, kept_text: Option<String>) -> Opened {
    let mut link = Reader::new(fragment);
    let length = link.value("zlen", "a hex number", offset_of);
    let (unpacked, fault) =
        link.text("z").map(|packed| unpack(&packed, length)).unwrap_or_default();
    link.add(&unpacked);
    if let Some(fault) = fault {
        link.report(format!(
            "This link is damaged: its compressed part {}.",
            match fault {
                Fault::CutShort => "was cut short, so the end is missing".into(),
                Fault::Changed => "was changed, so none of it was read".into(),
                Fault::TooLong =>
                    format!("unpacks to more than the limit of {MAX_UNPACKED} characters"),
            }
        ));
    }
    let target = link.target();
    let code = link.code();
    let adjustments = Adjustments {
        form: link.value("form", "bytes or assembly", Form::from_name),
        byte_order: link.value("order", "a byte order", ByteOrder::from_name),
        address: link.value("start", "a hex number", number_of),
        skip: link.value("skip", "a hex number", offset_of),
        object: link.value("array", "a hex number", offset_of),
        modes: Modes::from_mattr(&link.attributes("modes")),
        is_assembly: link.raw("asm").is_some() && link.raw("text").is_none(),
    };
    let selection = link.value("sel", "a hex number", offset_of);
    let has_hex = !code.regions().is_empty();

    // A view that a later release added is no damage.
    let pane = link.raw("view").and_then(Pane::from_name).unwrap_or_default();
    let format = |is_own: bool| link.text("format").filter(|_| is_own).unwrap_or_default();
    let (format, map) = (format(pane != Pane::Opcodes), format(pane == Pane::Opcodes));
    let view = View {
        pane,
        format,
        map,
        anchor: link.value("from", "a hex number", offset_of),
        query: link.text("find").unwrap_or_default(),
        earlier: link.text("earlier").unwrap_or_default().into(),
        ignores_registers: link.raw("ignore") == Some("registers"),
        run: link.run(),
        dump: DumpView {
            excerpt: link.text("dump").unwrap_or_default().into(),
            wave: link.value("wave", "a hex number", offset_of),
        },
        structure: link
            .value("kind", "a kind of descriptor or register", StructureKind::from_name)
            .map(|kind| StructureView {
                kind,
                index: link.value("item", "a hex number", offset_of).unwrap_or_default(),
            }),
    };

    let typed = link.text("text").or_else(|| link.text("asm"));
    let text = kept_text.or_else(|| typed.as_deref().map(with_plain_line_ends));
    if text.is_none() && link.raw("omitted").is_some() {
        link.report("The code was too long for a link, so this one holds only the target.".into());
    }
    let basis = match link.raw("auto") {
        Some("named") => Basis::Named,
        Some("pending") if !has_hex => Basis::Pending,
        Some(_) => Basis::Guess,
        None if link.pairs.is_empty() => Basis::Guess,
        None => Basis::Chosen,
    };
    let chosen = (basis == Basis::Chosen).then_some(target);
    let read = |text| Source::of_any_text(text, adjustments, chosen, adjustments.assemble());
    let mut source = match text.map(read) {
        Some(source) if basis == Basis::Pending => source,
        Some(mut source) => {
            // A new guess could be another CPU, and give other bytes than the link's.
            if let Some(job) = source.pending.as_mut().filter(|_| basis == Basis::Guess) {
                job.options.guess = Some(target.cpu().name().into());
            }
            let source = source.beside(code.into(), target);
            disagreement(&source).into_iter().for_each(|problem| link.report(problem));
            source
        }
        None => link
            .source_without_text(code, target, |text| Source::of_text(text, adjustments, chosen)),
    };
    let may_have_code = source.pending.is_some() || !source.code.regions().is_empty();
    if link.raw("cpu").is_none() && may_have_code {
        link.report(format!("This link names no target, so the page assumes {DEFAULT_CPU}."));
    }
    // Beside `hex`, a link with no `sel` has always meant that the first row is selected.
    let selection = selection.or(has_hex.then_some(0));
    source.is_new = selection.is_none() && source.is_unread();
    let selection = selection.unwrap_or_else(|| source.code.opening_offset());
    let snapshot = match basis {
        Basis::Pending => Snapshot { view, ..Snapshot::new(source, None, selection) },
        _ => Snapshot { source: Arc::new(source), target, basis, selection, view },
    };
    Opened { snapshot, problems: link.problems }
}

/// What to say of a source from a link, if its text has been read and gave other bytes.
pub fn disagreement(source: &Source) -> Option<String> {
    let is_read = source.pending.is_none() && source.refusal.is_none();
    (is_read && source.has_code_of_link() && !source.read.bytes().eq(source.code.bytes())).then(|| {
        "This link's text does not read as its bytes, so it may have been cut short or changed. \
         The listing shows the link's bytes until you edit the text."
            .into()
    })
}

struct Reader<'a> {
    /// Keys and their values, still escaped, sorted by key.
    pairs: Vec<(&'a str, &'a str)>,
    problems: Vec<String>,
}

impl<'a> Reader<'a> {
    /// More messages than this would bury the page.
    const MAX_PROBLEMS: usize = 5;

    fn new(fragment: &'a str) -> Reader<'a> {
        let fragment = fragment.strip_prefix('#').unwrap_or(fragment);
        let mut reader = Reader { pairs: Vec::new(), problems: Vec::new() };
        reader.add(fragment);
        if reader.pairs.is_empty() && !fragment.is_empty() {
            let shown = quoted(&unescape(fragment));
            reader.report(format!("This link is damaged: {shown} holds no target and no code."));
        }
        reader
    }

    fn add(&mut self, pairs: &'a str) {
        // `&amp;` is what is left of `&` in a link that was copied out of HTML.
        let parts = pairs.split('&').map(|part| part.strip_prefix("amp;").unwrap_or(part));
        self.pairs.extend(parts.filter_map(|part| part.split_once('=')));
        self.pairs.sort_by_key(|&(key, _)| key);
    }

    fn report(&mut self, problem: String) {
        if self.problems.len() < Self::MAX_PROBLEMS {
            self.problems.push(problem);
        }
    }

    /// The last value of `key`, unless it is empty.
    fn raw(&self, key: &str) -> Option<&'a str> {
        let up_to_key = &self.pairs[..self.pairs.partition_point(|&(other, _)| other <= key)];
        up_to_key.last().filter(|(other, value)| *other == key && !value.is_empty()).map(|p| p.1)
    }

    fn text(&self, key: &str) -> Option<String> {
        self.raw(key).map(unescape)
    }

    fn value<T>(&mut self, key: &str, expected: &str, parse: fn(&str) -> Option<T>) -> Option<T> {
        let text = self.text(key)?;
        let value = parse(&text);
        if value.is_none() {
            let shown = quoted(&text);
            self.report(format!("This link is damaged: its {key}, {shown}, is not {expected}."));
        }
        value
    }

    /// Tools that take a fragment for a form turn `+` into a space.
    fn attributes(&self, key: &str) -> String {
        self.text(key).unwrap_or_default().replace(' ', "+")
    }

    /// They are read again whenever a row is shown, so a flood of them would freeze the page.
    fn region_attributes(&mut self, key: &str) -> String {
        const MOST: usize = 1000;
        let attributes = self.attributes(key);
        if attributes.len() > MOST {
            self.report(format!("This link is damaged: its {key} has over {MOST} characters."));
            return String::new();
        }
        attributes
    }

    fn target(&mut self) -> Target {
        let cpu = self.text("cpu").unwrap_or_else(|| DEFAULT_CPU.into());
        match Target::parse(&cpu, &self.attributes("attr")) {
            Ok((target, warnings)) => {
                for warning in warnings {
                    self.report(format!("In this link's target: {warning}"));
                }
                target
            }
            Err(unknown) => {
                self.report(format!(
                    "This link is for an {unknown}. \
                     The page shows {DEFAULT_CPU} instead, so check the target."
                ));
                default_target()
            }
        }
    }

    fn run(&mut self) -> RunRequest {
        let notation = NOTATIONS.iter().find(|each| Some(each.1) == self.raw("values"));
        let settings = self.text("set").unwrap_or_default();
        RunRequest {
            is_of_selection: self.raw("run") == Some("selection"),
            settings: settings.split(';').filter(|each| !each.is_empty()).map(Into::into).collect(),
            notation: notation.map(|each| each.0).unwrap_or_default(),
            has_edge_cases: self.raw("cases") == Some("edge"),
            start: self.value("at", "a hex number", number_of),
            step: self.value("step", "a hex number", offset_of),
        }
    }

    fn code(&mut self) -> MachineCode {
        let numbered = self.pairs.iter().filter_map(|(key, _)| key.strip_prefix("hex."));
        let mut numbers: Vec<usize> = numbered.filter_map(|n| n.parse().ok()).chain([1]).collect();
        numbers.sort_unstable();
        numbers.dedup();
        let regions = numbers.into_iter().filter_map(|number| self.region(number)).collect();
        let pcs = self.value("pc", "a hex number", |list| list.split(',').map(number_of).collect());
        MachineCode::new(regions, pcs.unwrap_or_default())
    }

    fn region(&mut self, number: usize) -> Option<Region> {
        let names = ["hex", "addr", "labels", "lead", "kd", "meta", "args", "notes"];
        let [hex, addr, labels, lead, kd, meta, args, notes] = names.map(|name| {
            let numbered = format!("{name}.{number}");
            if number == 1 && self.raw(&numbered).is_none() { name.into() } else { numbered }
        });
        let bytes = self.bytes(&hex);
        if bytes.is_empty() {
            return None;
        }
        let address = self.value(&addr, "a hex number", number_of).unwrap_or(0);
        let labels = self.labels(&labels, bytes.len());
        let lead = self.value(&lead, "a count of dwords", |text| number_of(text)?.try_into().ok());
        let annotations = read_annotations(self.raw(&notes).unwrap_or_default(), bytes.len());
        let mut region = Region::new(address, bytes)
            .with_labels(labels)
            .with_attributes(self.region_attributes(&format!("attr.{number}")))
            .with_leftover(lead.unwrap_or(0));
        match annotations {
            Some(annotations) => region = region.with_annotations(annotations),
            None => self.report(format!("This link is damaged: its {notes} cannot be read.")),
        }
        if self.raw(&meta).or(self.raw(&args)).is_some() {
            let [counts, arguments] = [&meta, &args].map(|key| self.raw(key).unwrap_or_default());
            match read_metadata(counts, arguments) {
                Some(metadata) => region = region.with_metadata(metadata),
                None => self
                    .report(format!("This link is damaged: its {meta} or {args} cannot be read.")),
            }
        }
        let descriptor = self.bytes(&kd);
        match descriptor.len() {
            0 => {}
            KernelDescriptor::SIZE | KernelDescriptor::HEADER_SIZE => {
                return Some(region.with_descriptor(&descriptor));
            }
            _ => self.report(format!("This link is damaged: its {kd} is not a whole descriptor.")),
        }
        Some(region)
    }

    /// The bytes up to the first fault. After a lost digit, all later bytes would be wrong.
    fn bytes(&mut self, key: &str) -> Vec<u8> {
        let mut digits = self.text(key).unwrap_or_default();
        digits.retain(|c| !c.is_whitespace());
        let pairs = digits.as_bytes().as_chunks().0.iter();
        let bytes: Vec<u8> = pairs.map_while(|&[high, low]| byte_of(high, low)).collect();
        let rest = &digits[bytes.len() * 2..];
        if !rest.is_empty() {
            let fault = if rest.bytes().all(|digit| digit.is_ascii_hexdigit()) {
                "ends in half a byte, so it may have been cut short".into()
            } else {
                let place = bytes.len() * 2 + 1;
                format!("has {} at digit {place}, so the code stops there", quoted(rest))
            };
            self.report(format!("This link is damaged: its {key} {fault}."));
        }
        bytes
    }

    fn labels(&mut self, key: &str, byte_count: usize) -> Vec<Label> {
        let mut labels = Vec::new();
        for item in self.raw(key).into_iter().flat_map(|list| list.split(',')) {
            let label = item.split_once(':').and_then(|(offset, name)| {
                let offset = offset_of(offset).filter(|&offset| offset < byte_count)?;
                Some(Label::new(offset, unescape(name)))
            });
            match label {
                Some(label) => labels.push(label),
                None => self.report(format!(
                    "This link is damaged: the label {} is at no place in its code.",
                    quoted(item)
                )),
            }
        }
        labels
    }

    fn source_without_text(
        &mut self,
        code: MachineCode,
        target: Target,
        read: impl Fn(String) -> Source,
    ) -> Source {
        // An unknown spelling is no damage: the code is the same in all of them.
        let spelling = self.text("as").and_then(|name| Spelling::from_name(&name));
        let mut source = read(spelling.unwrap_or_default().spell(&code, target));
        if !source.code.bytes().eq(code.bytes()) {
            source =
                Source::of_text(Spelling::default().spell(&code, target), Default::default(), None);
        }
        source.listing(code.into())
    }
}

fn number_of(text: &str) -> Option<u64> {
    u64::from_str_radix(text.strip_prefix("0x").unwrap_or(text), 16).ok()
}

fn offset_of(text: &str) -> Option<usize> {
    number_of(text)?.try_into().ok()
}

fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(24).collect();
    format!("“{shown}{}”", if shown.len() < text.len() { "…" } else { "" })
}

/// The byte that two hex digits spell.
fn byte_of(high: u8, low: u8) -> Option<u8> {
    Some((char::from(high).to_digit(16)? << 4 | char::from(low).to_digit(16)?) as u8)
}
