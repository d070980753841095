//! Works out the opcode map of every format in every generation.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use crate::condition::Needs;
use crate::documented::{self, Documented};
use crate::form::Form;
use crate::format::{Formats, Layout};
use crate::generation::Generation;
use crate::glossary::Glossary;
use crate::properties::Properties;
use crate::property_words;
use crate::row::Row;
use crate::shape::Shapes;
use crate::source::{Block, Line};
use crate::{term, valu};

/// A row's claim on one opcode of one format.
pub struct Entry {
    pub mnemonic: String,
    /// Which row of the tables it comes from, counting through all of them.
    pub row: usize,
    pub needs: Needs,
    pub forms: Rc<[Form]>,
    pub properties: Properties,
    /// Whether the row is marked `wins`, and so may overlap others.
    wins: bool,
}

/// A format with its instructions.
pub struct OpcodeMap {
    pub layout: Layout,
    pub entries: BTreeMap<u32, Vec<Entry>>,
    pub documented: Vec<Documented>,
}

pub struct Isa {
    /// For each generation, its opcode maps by format.
    pub maps: Vec<BTreeMap<String, OpcodeMap>>,
    pub glossary: Glossary,
    /// As Rust.
    pub terms: String,
}

/// The forms that a row has in one format, as lines of items for [`Shapes::expand`].
pub struct Recipe {
    pub format: String,
    pub opcode: u32,
    pub lines: Vec<String>,
}

impl Isa {
    pub fn parse(blocks: &[Block]) -> Isa {
        let (mut formats, mut tables, mut shapes) = (Vec::new(), Vec::new(), Shapes::default());
        let (mut terms, mut glossary, mut documents) =
            (Vec::new(), Glossary::default(), Vec::new());
        for block in blocks {
            match block.head.words[0].as_str() {
                "format" | "extension" => formats.push(block),
                "shape" => shapes.define(block),
                "table" => tables.push(block),
                "documented" => documents.push(block),
                "term" => terms.push(block),
                "glossary" => glossary.add(block),
                _ => block
                    .head
                    .fail("expected format, extension, shape, table, documented, term or glossary"),
            }
        }
        // Those that build on another format come after it, whatever file they are in.
        formats.sort_by_key(|format| {
            format.head.words.iter().any(|word| word == "like" || word == "copies")
        });
        for table in &tables {
            let is_defined =
                |name: &&String| formats.iter().any(|format| format.head.words[1] == **name);
            if let Some(name) = table.head.words[1..]
                .iter()
                .find(|word| !is_defined(word) && property_words::parse(word).is_none())
            {
                table.head.fail(format!("{name} is not a format"));
            }
        }
        let compile = |generation: Generation| {
            let formats = Formats::of(generation, &formats, &glossary);
            let mut compiler = Compiler {
                generation,
                formats,
                shapes: &shapes,
                maps: BTreeMap::new(),
                bound: HashMap::new(),
                rows_read: 0,
            };
            for table in &tables {
                table.body.iter().for_each(|line| compiler.add_row(&table.head.words[1..], line));
            }
            for document in &documents {
                documented::add(document, generation, &mut compiler.maps);
            }
            compiler.maps
        };
        let maps = Generation::ALL.into_iter().map(compile).collect();
        Isa { maps, glossary, terms: term::rust(&terms) }
    }
}

struct Compiler<'a> {
    generation: Generation,
    formats: Formats,
    shapes: &'a Shapes,
    maps: BTreeMap<String, OpcodeMap>,
    /// Most rows repeat another's recipe.
    bound: HashMap<(String, Vec<String>), Rc<[Form]>>,
    rows_read: usize,
}

impl Compiler<'_> {
    /// `heading` names the table's formats, and the traits that all its rows have.
    fn add_row(&mut self, heading: &[String], line: &Line) {
        self.rows_read += 1;
        let Some(mut row) = Row::of(line, self.generation) else { return };
        row.properties = heading
            .iter()
            .filter_map(|word| property_words::parse(word))
            .fold(row.properties, Properties::with);
        if row.properties.unit.is_none() {
            line.fail("has no unit, and neither has its table");
        }
        let formats: Vec<&String> =
            heading.iter().filter(|&name| self.formats.0.contains_key(name)).collect();
        if formats.is_empty() {
            line.fail(format!("{} has none of this table's formats", self.generation.name()));
        }
        for format in formats {
            let recipes = if self.shapes.has(row.shape) {
                let extras = row.traits.iter().copied().filter(|&name| name != "wins");
                let items: Vec<&str> = [row.shape].into_iter().chain(extras).collect();
                vec![Recipe {
                    format: format.clone(),
                    opcode: row.opcode,
                    lines: vec![items.join("; ")],
                }]
            } else {
                valu::compose(&row, format, self.generation, self.shapes)
            };
            recipes.into_iter().for_each(|recipe| self.add_entry(&row, recipe));
        }
    }

    fn add_entry(&mut self, row: &Row, recipe: Recipe) {
        let layout = &self.formats.0[&recipe.format];
        let forms = self.bound.entry((recipe.format.clone(), recipe.lines)).or_insert_with_key(
            |(_, lines)| {
                let variants = lines.iter().flat_map(|text| {
                    self.shapes.expand(&row.line.with_text(text), self.generation)
                });
                variants.filter_map(|items| Form::bind(&self.formats, layout, &items)).collect()
            },
        );
        if forms.is_empty() {
            row.line.fail(format!(
                "has no form in {} on {}",
                recipe.format,
                self.generation.name()
            ));
        }
        if recipe.opcode >> layout.opcode_width() != 0 {
            row.line.fail(format!(
                "the opcode does not fit in {} on {}",
                recipe.format,
                self.generation.name()
            ));
        }
        let entry = Entry {
            mnemonic: row.mnemonic.into(),
            row: self.rows_read,
            needs: row.needs,
            forms: forms.clone(),
            properties: row.properties,
            wins: row.has("wins"),
        };

        let map = self.maps.entry(layout.root.clone());
        let map = map.or_insert_with(|| OpcodeMap {
            layout: self.formats.0[&layout.root].clone(),
            entries: BTreeMap::new(),
            documented: Vec::new(),
        });
        let rivals = map.entries.entry(recipe.opcode).or_default();
        if let Some(rival) =
            rivals.iter().find(|rival| rival.wins == entry.wins && rival.overlaps(&entry))
        {
            let generation = self.generation.name();
            row.line.fail(format!(
                "matches the same bits as {} on {generation}; mark one of them `wins`",
                rival.mnemonic
            ));
        }
        rivals.insert(if entry.wins { 0 } else { rivals.len() }, entry);
    }
}

impl Entry {
    fn overlaps(&self, other: &Entry) -> bool {
        !self.needs.excludes(other.needs)
            && self.forms.iter().any(|form| other.forms.iter().any(|theirs| form.overlaps(theirs)))
    }
}
