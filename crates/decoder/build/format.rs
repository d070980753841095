//! Formats: named fields at fixed bits, which may move or vanish between generations.

use std::collections::BTreeMap;

use crate::condition;
use crate::generation::Generation;
use crate::glossary::Glossary;
use crate::source::{Block, Line};

/// A run of bits within one dword.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    pub low: u32,
    pub width: u32,
}

impl Run {
    fn parse(line: &Line, text: &str) -> Run {
        let (high, low) = text.split_once(':').unwrap_or((text, text));
        let (high, low) = (line.number(high), line.number(low));
        if high < low || high / 32 != low / 32 {
            line.fail(format!("{text} is not high:low within one dword"));
        }
        Run { low, width: high - low + 1 }
    }

    /// Patterns cover four dwords. The fifth only ever holds image addresses, which look after themselves.
    pub fn place(self, value: u32) -> u128 {
        u128::from(value).checked_shl(self.low).unwrap_or(0)
    }

    pub fn mask(self) -> u128 {
        self.place(u32::MAX >> (32 - self.width))
    }

    fn overlaps(self, other: Run) -> bool {
        self.low < other.low + other.width && other.low < self.low + self.width
    }
}

/// What becomes of a field in an instruction that does not use it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WhenUnused {
    /// Any value decodes, and the canonical encoding has zero.
    Ignored,
    /// Any value decodes, and the canonical encoding keeps it.
    Kept,
    /// Only zero decodes.
    Zero,
    /// Any value decodes, and the canonical encoding has this one. Older compilers leave zero.
    Filled(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Presence {
    Always,
    /// Takes the place of the fields that it overlaps, in instructions that use it.
    Instead,
    /// A handle on bits that belong to another field.
    View,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    /// What shapes call it, in every generation.
    pub key: String,
    /// What AMD calls it in this one.
    pub name: String,
    /// Most significant first.
    pub runs: Vec<Run>,
    pub fixed: Option<u32>,
    pub when_unused: WhenUnused,
    pub presence: Presence,
    /// The line of the glossary that says what it is for. A view has none.
    pub purpose: Option<usize>,
}

impl Field {
    fn parse(line: &Line) -> Field {
        let [key, runs, options @ ..] = &line.words[..] else {
            line.fail("expected a name and bits")
        };
        let mut field = Field {
            key: key.clone(),
            name: key.clone(),
            runs: runs.split(',').map(|run| Run::parse(line, run)).collect(),
            fixed: None,
            when_unused: WhenUnused::Ignored,
            presence: Presence::Always,
            purpose: None,
        };
        let mut options = options.iter().map(String::as_str);
        while let Some(option) = options.next() {
            let mut argument =
                || options.next().unwrap_or_else(|| line.fail(format!("{option} needs a value")));
            match option {
                "=" => field.fixed = Some(line.number(argument())),
                "as" => field.name = argument().into(),
                "zero" => field.when_unused = WhenUnused::Zero,
                "filled" => field.when_unused = WhenUnused::Filled(line.number(argument())),
                "kept" => field.when_unused = WhenUnused::Kept,
                "instead" => field.presence = Presence::Instead,
                "view" => field.presence = Presence::View,
                _ => line.fail(format!("{option:?} is not an option of a field")),
            }
        }
        field
    }

    pub fn mask(&self) -> u128 {
        self.runs.iter().fold(0, |mask, run| mask | run.mask())
    }

    fn overlaps(&self, other: &Field) -> bool {
        self.runs.iter().any(|run| other.runs.iter().any(|&theirs| run.overlaps(theirs)))
    }
}

/// A format as one generation has it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// AMD's name.
    pub name: String,
    /// The format whose opcode numbers this one shares: itself, unless it is declared `like` another.
    pub root: String,
    /// The format of the second half of a dual instruction.
    pub pairs_with: Option<String>,
    pub fields: Vec<Field>,
    pub dwords: u32,
}

impl Layout {
    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == key)
    }

    pub fn opcode_width(&self) -> u32 {
        self.field("OP").map_or(0, |field| field.runs.iter().map(|run| run.width).sum())
    }

    /// The bits of `KEY`, `KEY[2]` or `KEY[7:0]`, where the layout has that field.
    pub fn run(&self, line: &Line, reference: &str) -> Option<Run> {
        let (key, slice) =
            reference.trim_end_matches(']').split_once('[').unwrap_or((reference, ""));
        let [whole] = self.field(key)?.runs[..] else {
            line.fail(format!("{key} is split, so only OP may be"))
        };
        if slice.is_empty() {
            return Some(whole);
        }
        let part = Run::parse(line, slice);
        if part.low + part.width > whole.width {
            line.fail(format!("{reference} is outside the field"));
        }
        Some(Run { low: whole.low + part.low, width: part.width })
    }

    /// Appends the dwords of `extension`, whose bits are numbered from zero.
    pub fn extend(&mut self, extension: &Layout) {
        for mut field in extension.fields.iter().cloned() {
            field.runs.iter_mut().for_each(|run| run.low += 32 * self.dwords);
            self.fields.push(field);
        }
        self.dwords += extension.dwords;
    }

    /// Lets an `instead` field take the place of those under it.
    pub fn choose(&mut self, key: &str) {
        let Some(chosen) =
            self.field(key).filter(|field| field.presence == Presence::Instead).cloned()
        else {
            return;
        };
        self.replace_with(Field { presence: Presence::Always, ..chosen });
    }

    fn replace_with(&mut self, field: Field) {
        let shown = field.presence == Presence::Always;
        self.fields.retain(|old| {
            !(shown
                && old.overlaps(&field)
                && (old.presence == Presence::Always || old.key == field.key))
        });
        self.fields.push(field);
    }

    /// The fields that an explanation lists.
    pub fn shown(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.presence == Presence::Always)
    }

    /// The mask and value of the bits that choose this format.
    pub fn pattern(&self) -> (u128, u128) {
        let fixed = self
            .fields
            .iter()
            .filter_map(|field| Some((field.mask(), field.runs[0].place(field.fixed?))));
        fixed.fold((0, 0), |(mask, value), (more_mask, more_value)| {
            (mask | more_mask, value | more_value)
        })
    }
}

/// The formats and extension dwords of one generation, by the names that the tables use.
pub struct Formats(pub BTreeMap<String, Layout>);

impl Formats {
    pub fn of(generation: Generation, blocks: &[&Block], glossary: &Glossary) -> Formats {
        let mut formats = Formats(BTreeMap::new());
        for block in blocks {
            if let Some(head) = condition::select(&block.head, generation) {
                let lines =
                    block.body.iter().filter_map(|line| condition::select(line, generation));
                let layout = formats.parse(&head, lines, glossary);
                formats.0.insert(head.words[1].clone(), layout);
            }
        }
        formats
    }

    fn parse(&self, head: &Line, lines: impl Iterator<Item = Line>, glossary: &Glossary) -> Layout {
        let [_, name, options @ ..] = &head.words[..] else { head.fail("expected a name") };
        let mut layout = Layout {
            name: name.clone(),
            root: name.clone(),
            pairs_with: None,
            fields: Vec::new(),
            dwords: 0,
        };
        for option in options.chunks(2) {
            match option {
                [word, shown] if word == "as" => layout.name = shown.clone(),
                [word, other] if word == "pairs" => layout.pairs_with = Some(other.clone()),
                [word, other] if word == "like" || word == "copies" => {
                    let other = self.0.get(other).unwrap_or_else(|| {
                        head.fail(format!("{other} is not a plain format of this generation"))
                    });
                    layout.fields = other.fields.clone();
                    if word == "like" {
                        layout.root = other.root.clone();
                    }
                }
                _ => head.fail(format!("{option:?} is not an option of a format")),
            }
        }
        let mut own: Vec<Field> = Vec::new();
        for line in lines {
            let mut field = Field::parse(&line);
            let shown = |field: &Field| field.presence == Presence::Always;
            if let Some(other) =
                own.iter().find(|other| shown(other) && shown(&field) && other.overlaps(&field))
            {
                line.fail(format!("overlaps {}", other.key));
            }
            field.purpose =
                (field.presence != Presence::View).then(|| glossary.find(name, &field.name, &line));
            own.push(field.clone());
            layout.replace_with(field);
        }
        let runs = layout.fields.iter().flat_map(|field| &field.runs);
        layout.dwords =
            runs.map(|run| run.low / 32 + 1).max().unwrap_or_else(|| head.fail("has no fields"));
        layout
    }
}
