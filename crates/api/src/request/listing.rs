//! The records of a source's instructions, made only as they are used.

use crate::{Detail, Program, Record};
use gfxlens_decoder::{Context, Instruction};
use gfxlens_input::{Annotation, Annotator, Cursor, Entry};
use serde::{Serialize, Serializer};
use std::sync::OnceLock;

/// Finding a row by its index decodes at most this many.
const ROWS_FOR_A_CHECKPOINT: usize = 64;

/// The rows of some programs. It holds their code, and none of their records.
///
/// It serializes as the list of those.
#[derive(Debug)]
pub struct Listing {
    programs: Vec<Program>,
    detail: Detail,
    index: OnceLock<Index>,
    /// For each region of each program. A walk that needs only text never works them out.
    annotations: OnceLock<Vec<Vec<Vec<Annotation>>>>,
}

#[derive(Debug, Default)]
struct Index {
    checkpoints: Vec<Position>,
    rows: usize,
}

/// A place between two rows of a [`Listing`]. The default is its start.
#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    program: usize,
    cursor: Option<Cursor>,
}

/// An instruction, a word that is not one, or text that was not understood.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    program: usize,
    entry: Entry,
}

impl Row {
    /// What it decoded to, unless it is text that was not understood.
    pub fn code(&self) -> Option<(Context, &Instruction)> {
        match &self.entry {
            Entry::Code { context, instruction, .. } => Some((*context, instruction)),
            Entry::BadText(_) => None,
        }
    }
}

impl Listing {
    pub(super) fn new(programs: Vec<Program>, detail: Detail) -> Listing {
        Listing { programs, detail, index: OnceLock::new(), annotations: OnceLock::new() }
    }

    /// How much was asked for.
    pub fn detail(&self) -> Detail {
        self.detail
    }

    /// Steps over the next row.
    pub fn advance(&self, position: &mut Position) -> Option<Row> {
        loop {
            let program = self.programs.get(position.program)?;
            let cursor =
                position.cursor.get_or_insert_with(|| Cursor::new(program.choice().target));
            if let Some(entry) = cursor.advance(program.input()) {
                return Some(Row { program: position.program, entry });
            }
            *position = Position { program: position.program + 1, cursor: None };
        }
    }

    /// How many rows it has. The first call decodes them all.
    pub fn count(&self) -> usize {
        self.index().rows
    }

    /// The row with this index.
    pub fn row(&self, index: usize) -> Option<Row> {
        let mut position = match index / ROWS_FOR_A_CHECKPOINT {
            0 => Position::default(),
            checkpoint => *self.index().checkpoints.get(checkpoint)?,
        };
        std::iter::from_fn(|| self.advance(&mut position)).nth(index % ROWS_FOR_A_CHECKPOINT)
    }

    /// The record of one of its own rows.
    pub fn record(&self, row: &Row, detail: Detail) -> Record<'_> {
        let program = &self.programs[row.program];
        let (input, choice) = (program.input(), program.choice());
        let annotations_of = |region: usize| &self.annotations()[row.program][region][..];
        let record = row.entry.record(input, choice.target, detail, annotations_of);
        record.with_guess(choice.origin.is_guess()).with_demangled_names()
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let (mut index, mut position) = (Index::default(), Position::default());
            loop {
                if index.rows.is_multiple_of(ROWS_FOR_A_CHECKPOINT) {
                    index.checkpoints.push(position);
                }
                if self.advance(&mut position).is_none() {
                    return index;
                }
                index.rows += 1;
            }
        })
    }

    fn annotations(&self) -> &[Vec<Vec<Annotation>>] {
        let of_program = |program: &Program| {
            let mut annotator = Annotator::new(program.input(), program.choice().target);
            (0..program.input().regions().len()).map(|each| annotator.annotations(each)).collect()
        };
        self.annotations.get_or_init(|| self.programs.iter().map(of_program).collect())
    }
}

impl Serialize for Listing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.programs.iter().flat_map(|each| each.records(self.detail)))
    }
}
