//! Everything that a link or a history entry restores, and the steps from one such state to the next.

use super::job::{Assemble, Job, Outcome, Subject};
use super::source::{Adjustments, OpenFile, Source, with_plain_line_ends};
use super::target::{Basis, automatic};
use super::text_edit::Edit;
use super::view::View;
use gfxlens_decoder::Target;
use gfxlens_input::CodeObject;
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
        // Half a line of assembly may look like hex, which is no reason to drop the other lines.
        let goes_on = edit == Edit::Keystroke && self.source.read.input.is_assembly();
        let assemble = if goes_on { Assemble::IfThatGivesCode } else { Assemble::Never };
        let source = Source::of_any_text(text, adjustments, self.chosen(), assemble);
        if source.pending.is_some() && !starts_afresh {
            // The same code would lead to the same guess, which takes too long to make for each key.
            return Snapshot { source: source.meanwhile_as(&self.source).into(), ..self.clone() };
        }
        Snapshot::new(source, self.chosen(), selection)
    }

    /// The job whose outcome [`with_file`](Self::with_file) takes.
    pub fn file_job(&self) -> Job {
        Job { subject: Subject::NewFile, options: Adjustments::default().options(self.chosen()) }
    }

    #[inline(never)]
    pub fn with_file(
        &self,
        name: String,
        bytes: Arc<Vec<u8>>,
        outcome: Outcome,
    ) -> Result<Snapshot, String> {
        if let Some(text) = &outcome.text {
            return Ok(self.with_text(with_plain_line_ends(text), Edit::Replacement));
        }
        let objects = outcome.input.as_ref()?.objects().to_vec();
        let chosen = self.chosen().filter(|_| !outcome.has_own_target);
        let file = Some(Arc::new(OpenFile { name, bytes, objects }));
        Ok(Snapshot::new(Source { file, ..Source::default() }.with_outcome(outcome), chosen, 0))
    }

    /// This snapshot once its source's pending reading is done.
    pub fn with_outcome(&self, outcome: Outcome) -> Snapshot {
        let source = Source::clone(&self.source).with_outcome(outcome);
        if self.source.awaits_text_of_link() {
            return self.with_text_of_link(source);
        }
        let old = &self.source.code;
        let anchor = self.view.anchor.filter(|_| old.byte_count() == 0 || *old == source.code);
        let view = View { anchor, ..self.view.clone() };
        Snapshot { view, ..Snapshot::new(source, self.chosen(), self.selection) }
    }

    /// The text was `read` for the link's own target, since only that can agree with its bytes.
    fn with_text_of_link(&self, read: Source) -> Snapshot {
        let options = self.source.pending.as_ref().map(|job| &job.options);
        let own = options.and_then(|options| read.code.input.target(options).ok());
        let own = own.map_or(self.target, |choice| choice.target);
        let source = Arc::new(read.beside(self.source.code.clone(), own));
        let opened = Snapshot { source, ..self.clone() };
        let now = self.source.adjustments.options(self.chosen());
        let has_moved =
            |Job { options, .. }: &Job| (&options.mcpu, &options.mattr) != (&now.mcpu, &now.mattr);
        match self.source.pending.as_ref().is_some_and(has_moved) {
            true => Snapshot { view: self.view.clone(), ..opened.with_target(self.chosen()) },
            false => opened,
        }
    }

    pub fn with_object(&self, index: usize) -> Snapshot {
        let adjustments = Adjustments { object: Some(index), ..Adjustments::default() };
        Snapshot::new(self.source.reread(adjustments, None), None, 0)
    }

    pub fn with_adjustments(&self, adjustments: Adjustments) -> Snapshot {
        let selection =
            if adjustments.skip == self.source.adjustments.skip { self.selection } else { 0 };
        let mut source = self.source.reread(adjustments, self.chosen());
        // Only another go at a link's text, which is no reason to drop its code.
        if adjustments == self.source.adjustments && self.source.has_code_of_link() {
            source = source.beside(self.source.code.clone(), self.target);
        }
        Snapshot::new(source, self.chosen(), selection)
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
            let object = source.open_object();
            let adjustments = Adjustments { object, ..source.adjustments };
            Snapshot::new(source.reread(adjustments, chosen), chosen, *selection)
        }
    }

    /// The file's code object for `target`, if the open one is for another.
    fn other_object_for(&self, target: Target) -> Option<usize> {
        let matching =
            CodeObject::matching(&self.source.file.as_ref()?.objects, target.cpu().name());
        let open = self.source.open_object();
        matching.first().copied().filter(|_| open.is_none_or(|open| !matching.contains(&open)))
    }
}
