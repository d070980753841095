//! Takes away what stands around instructions: frames, pointers, remarks and prose.

use super::prose::{Role, is_plainly_prose, role_of};
use super::scraps::Scraps;
use crate::lines::annotation::{self, Annotation};
use crate::lines::clean::CleanLines;
use crate::lines::edited_text::{EditedText, Edits};
use crate::lines::line::Line;
use crate::lines::notices::{Notices, notice};
use crate::lines::pointer;
use crate::lines::rows::{Frame, Rows};
use crate::lines::scanner::Scanner;
use crate::lines::statement::Statement;
use crate::lines::vocabulary::is_known_mnemonic;
use crate::{Notice, Severity};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// What stands around the instructions of a text, as a first look through it finds.
pub(super) struct Surroundings {
    pub frame: Frame,
    /// Whether it has macros or the like. Any word may then start a line of code.
    is_program: bool,
    /// The ordinals of the first and last lines that are part of a plain program.
    extent: Option<RangeInclusive<usize>>,
    /// Whether anything is to be taken away.
    is_cluttered: bool,
    /// Whether its instructions may have addresses or a PC.
    pub has_places: bool,
    pub doubts: Vec<Notice>,
}

impl Surroundings {
    pub fn of(lines: CleanLines<'_>) -> Surroundings {
        let (mut scanner, mut rows, mut scraps) =
            (Scanner::new(lines), Rows::default(), Scraps::default());
        let (mut extent, mut is_cluttered, mut has_pc, mut numbered) =
            (None::<RangeInclusive<usize>>, false, false, 0);
        while let Some(line) = scanner.next_line() {
            let row = rows.add(line);
            let is_plain = row.as_ref().is_some_and(|(_, frame)| *frame == Frame::None);
            let role = if is_plain { Role::Program } else { role_of(line) };
            match &row {
                Some((statement, _)) => scraps.add_row(line, statement, !is_plain),
                None => scraps.add_other(line, role),
            }
            if role == Role::Program {
                extent = Some(extent.map_or(line.ordinal, |extent| *extent.start())..=line.ordinal);
            }
            has_pc |= line.has_arrow
                || line.pointers > 0
                || !line.is_comment && !line.addresses.is_empty();
            numbered += usize::from(is_plain && line.first_number.is_some());
            is_cluttered |=
                matches!(role, Role::Prose | Role::Other) || clutter(line).next().is_some();
        }
        let (frame, count) = rows.main();
        let is_framed = frame != Frame::None;
        Surroundings {
            has_places: count > 0
                && !rows.is_program
                && (is_framed || has_pc || 2 * numbered >= count),
            is_cluttered: count > 0 && (is_cluttered || is_framed),
            is_program: rows.is_program,
            doubts: scraps.finish(is_framed),
            frame,
            extent,
        }
    }
}

/// The parts of a line of a plain program that are none of it: a time or a pointer, and a remark.
fn clutter(line: &Line<'_>) -> impl Iterator<Item = std::ops::Range<usize>> {
    let bytes = &line.text.bytes[..];
    let prefix = Some(0..line.body)
        .filter(|prefix| bytes[prefix.clone()].iter().any(|byte| !b" \t>".contains(byte)));
    let remark = pointer::remark(bytes).filter(|&start| line.has_assembly() && start > line.body);
    prefix.into_iter().chain(remark.map(|start| start..bytes.len())).filter(|_| !line.is_comment)
}

/// Leaves the instructions and their labels, and makes comments of the other lines.
pub(super) fn remove<'a>(
    edited: &'a EditedText<'_>,
    around: &Surroundings,
    notices: &mut Notices,
) -> Edits<'a> {
    let mut remover = Remover {
        around,
        edits: Edits::of(edited.text()),
        labels: Labels::default(),
        doubts: Vec::new(),
        is_in_metadata: false,
    };
    if !around.is_cluttered {
        return remover.edits;
    }
    let mut scanner = Scanner::new(CleanLines::of(edited.text()));
    for own in edited.lines() {
        let Some(line) = scanner.next_line() else { break };
        let doubt = if around.frame == Frame::None {
            remover.take_plain(line)
        } else {
            remover.take_framed(line)
        };
        if let Some(doubt) = doubt.filter(|doubt| !remover.doubts.contains(doubt)) {
            remover.doubts.push(doubt);
            notices.general.push(notice(
                Severity::Warning,
                &own,
                line.trimmed_span(),
                0,
                format_args!("{doubt}"),
            ));
        }
    }
    remover.edits
}

struct Remover<'a, 'text> {
    around: &'a Surroundings,
    edits: Edits<'text>,
    labels: Labels,
    /// Those that were reported.
    doubts: Vec<&'static str>,
    is_in_metadata: bool,
}

const APART: &str = "this instruction stands apart from the others, so it was not read; paste it alone to decode it";
const ELIDED: &str =
    "code is left out here, so later addresses are too low unless the text gives them";

impl Remover<'_, '_> {
    /// Gives what the user should know of the line.
    fn take_plain(&mut self, line: &Line<'_>) -> Option<&'static str> {
        let statement = line.statement();
        let frame = statement.as_ref().and_then(|statement| Frame::of(line, statement));
        let is_within =
            self.around.extent.as_ref().is_some_and(|extent| extent.contains(&line.ordinal));
        let is_elision = annotation::of(line, false) == Some(Annotation::Elision);
        if line.trimmed().starts_with(b".") && line.trimmed().ends_with(b"_metadata") {
            self.is_in_metadata = !line.trimmed().starts_with(b".end");
        }
        let is_kept = match role_of(line) {
            _ if frame == Some(Frame::None) => true,
            Role::Blank | Role::Program => true,
            // Metadata, the bodies of macros and their calls may look like anything.
            _ if self.is_in_metadata => true,
            _ if self.around.is_program => is_within || !is_plainly_prose(line),
            _ if line.is_aside => is_within,
            Role::Prose => false,
            Role::Other => is_within && !is_elision && annotation::symbol(line).is_none(),
        };
        if !is_kept {
            self.comment_out(line);
            let is_apart = frame.is_some()
                && statement.is_some_and(|own| is_known_mnemonic(&line.text.bytes[own.mnemonic]));
            return is_apart.then_some(APART).or((is_elision && is_within).then_some(ELIDED));
        }
        let labels = if frame.is_some() { self.labels.take(line) } else { String::new() };
        if !labels.is_empty() {
            self.edits.insert(line.text.offset(0), &labels);
            self.edits.replace(line.text.offset(0)..line.text.offset(line.body), "");
        }
        for span in clutter(line) {
            self.edits.replace(line.text.offset(span.start)..line.text.offset(span.end), "");
        }
        None
    }

    fn take_framed(&mut self, line: &Line<'_>) -> Option<&'static str> {
        let frame_of = |statement: &Statement| Frame::of(line, statement);
        let statement = line.statement().or_else(|| line.data_statement());
        match statement {
            Some(statement) if frame_of(&statement).as_ref() == Some(&self.around.frame) => {
                let (text, span) = (&line.text, statement.span.clone());
                self.edits
                    .replace(text.offset(0)..text.offset(span.start), &self.labels.take(line));
                for (at, character) in span.clone().zip(statement.characters(line)) {
                    if character == ' ' && !text.bytes[at].is_ascii_whitespace() {
                        self.edits.replace(text.offset(at)..text.offset(at + 1), " ");
                    }
                }
                self.edits.replace(text.offset(span.end)..text.whole().end, "");
                None
            }
            other => {
                if let Some(Annotation::Label(name)) =
                    annotation::of(line, false).filter(|_| !line.is_aside)
                {
                    self.labels.add(line.text.name(name));
                }
                self.comment_out(line);
                let is_code = |own: Statement| {
                    frame_of(&own).is_some_and(|frame| frame != Frame::Check)
                        && is_known_mnemonic(&line.text.bytes[own.mnemonic])
                };
                other.is_some_and(is_code).then_some(APART)
            }
        }
    }

    /// As a comment, a line can still name the target.
    fn comment_out(&mut self, line: &Line<'_>) {
        self.labels.read_heading(line);
        if !line.trimmed().is_empty() {
            self.edits.insert(line.text.offset(0), "# ");
        }
    }
}

/// The names that wait for the next instruction.
#[derive(Default)]
struct Labels {
    pending: Vec<String>,
    /// The function that a heading names, which the code may start in the middle of.
    function: Option<String>,
    /// A listing may show one place twice, but a program may name it only once.
    used: BTreeSet<String>,
}

impl Labels {
    fn add(&mut self, name: String) {
        const MOST_AT_ONE_PLACE: usize = 16;
        if self.pending.len() < MOST_AT_ONE_PLACE
            && !name.contains(['"', '\\'])
            && self.used.insert(name.clone())
        {
            self.pending.push(name);
        }
    }

    fn read_heading(&mut self, line: &Line<'_>) {
        const BEFORE_NAME: &[u8] = b" function ";
        if let Some(name) = annotation::symbol(line) {
            self.add(line.text.name(name));
        } else if let Some(at) = memchr::memmem::find(line.trimmed(), BEFORE_NAME)
            .filter(|_| line.trimmed().ends_with(b":"))
        {
            let name = line.body + at + BEFORE_NAME.len()..line.trimmed_span().end - 1;
            self.function = Some(line.text.name(name)).filter(|name| !name.is_empty());
        }
    }

    /// The labels of the instruction on `line`, as a program has them.
    fn take(&mut self, line: &Line<'_>) -> String {
        let is_start = memchr::memmem::find(line.trimmed(), b"+0>").is_some();
        let function = self.function.take().filter(|_| is_start);
        let symbol = annotation::symbol(line).map(|name| line.text.name(name));
        function.into_iter().chain(symbol).for_each(|name| self.add(name));
        self.pending.drain(..).map(|name| format!("\"{name}\": ")).collect()
    }
}
