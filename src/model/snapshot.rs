//! Everything that a link or a history entry restores, and the steps from one such state to the next.

use super::edit::Edit;
use super::source::{Adjustments, OpenFile, Source, with_plain_line_ends};
use super::target::{Basis, automatic};
use super::view::View;
use gfxlens_decoder::Target;
use gfxlens_input::{CodeObject, Error, File, text_of};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub source: Arc<Source>,
    /// The target in effect.
    pub target: Target,
    pub basis: Basis,
    /// The offset in the code of a byte of the selected instruction.
    pub selection: usize,
    pub view: View,
}

impl Snapshot {
    /// Without a `chosen` target, the page is on Auto.
    pub fn new(source: impl Into<Arc<Source>>, chosen: Option<Target>, selection: usize) -> Self {
        let source = source.into();
        let (target, basis) = chosen.map(|target| (target, Basis::Chosen)).unwrap_or_else(|| {
            let choice = automatic(&source.code.input);
            (choice.target, Basis::of(&choice.origin))
        });
        Snapshot { source, target, basis, selection, view: View::default() }
    }

    pub fn chosen(&self) -> Option<Target> {
        (self.basis == Basis::Chosen).then_some(self.target)
    }

    pub fn with_text(&self, text: String, edit: Edit) -> Snapshot {
        let starts_afresh =
            edit == Edit::Replacement || text.is_empty() || self.source.file.is_some();
        let (adjustments, selection) = match starts_afresh {
            true => Default::default(),
            false => (self.source.adjustments, self.selection),
        };
        let read = |text, adjustments| Source::of_text(text, adjustments, self.chosen());
        let mut source = read(text, Adjustments { is_assembly: false, ..adjustments });
        // Half a line of assembly may look like hex, which is no reason to drop the other lines.
        let goes_on = edit == Edit::Keystroke && self.source.read.input.is_assembly();
        if goes_on && !source.read.input.is_assembly() {
            let assembled = read(source.text.clone(), adjustments.for_assembly());
            if assembled.code.byte_count() > 0 {
                source = assembled;
            }
        }
        Snapshot::new(source, self.chosen(), selection)
    }

    /// A code object brings its own target, unless it runs on the one that the user chose.
    pub fn with_file(&self, name: String, bytes: Vec<u8>) -> Result<Snapshot, Error> {
        if let Some(text) = text_of(&bytes)? {
            return Ok(self.with_text(with_plain_line_ends(&text), Edit::Replacement));
        }
        let file = Arc::new(OpenFile { name, size: bytes.len(), contents: File::open(bytes)? });
        let objects = file.contents.objects();
        let chosen = self.chosen().filter(|target| match objects {
            // Raw code and a GPU that the decoder does not know have no target to bring.
            _ if objects.iter().all(|object| object.cpu().is_none()) => true,
            [_] => false,
            _ => objects.iter().any(|object| object.runs_on(target.cpu())),
        });
        let mut source = Source::of_file(file, Adjustments::default(), chosen);
        source.refusal.take().map_or_else(|| Ok(Snapshot::new(source, chosen, 0)), Err)
    }

    pub fn with_object(&self, index: usize) -> Snapshot {
        let adjustments = Adjustments { object: Some(index), ..Adjustments::default() };
        Snapshot::new(self.source.reread(adjustments, None), None, 0)
    }

    pub fn with_adjustments(&self, adjustments: Adjustments) -> Snapshot {
        let selection =
            if adjustments.skip == self.source.adjustments.skip { self.selection } else { 0 };
        Snapshot::new(self.source.reread(adjustments, self.chosen()), self.chosen(), selection)
    }

    /// `None` goes back to Auto.
    pub fn with_target(&self, chosen: Option<Target>) -> Snapshot {
        let Snapshot { source, selection, .. } = self;
        if let Some(object) = chosen.and_then(|target| self.other_object_for(target)) {
            let adjustments = Adjustments { object: Some(object), ..Adjustments::default() };
            Snapshot::new(source.reread(adjustments, chosen), chosen, 0)
        } else if source.has_code_of_link() {
            Snapshot::new(source.clone(), chosen, *selection)
        } else {
            let adjustments =
                Adjustments { object: source.code.input.object(), ..source.adjustments };
            Snapshot::new(source.reread(adjustments, chosen), chosen, *selection)
        }
    }

    /// The file's code object for `target`, if the open one is for another.
    fn other_object_for(&self, target: Target) -> Option<usize> {
        let input = &self.source.code.input;
        let matching = CodeObject::matching(input.objects(), target.cpu().name());
        matching.first().copied().filter(|_| input.object().is_none_or(|i| !matching.contains(&i)))
    }
}
