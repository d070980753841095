//! Checks tables of instructions against their explanations.

use gfxlens_decoder::assemble::Assembler;
use gfxlens_decoder::{Context, Explanation, Instruction, Target};

/// `target` is a CPU, and perhaps a space and its attributes.
pub fn parse_target(target: &str) -> Target {
    let (cpu, attributes) = target.split_once(' ').unwrap_or((target, ""));
    Target::parse(cpu, attributes).unwrap().0
}

pub fn assemble(target: &str, text: &str) -> Instruction {
    let assembled = Assembler::new(parse_target(target)).instruction(text, 0, &|_| None);
    assembled.unwrap_or_else(|mistake| panic!("{target} {text}: {mistake:?}")).instruction
}

/// Each line has a target, a text and some cells. `fault` gives what it found, if that is not what they say.
#[track_caller]
fn check(table: &str, fault: impl Fn(Explanation, &[&str]) -> Option<String>) {
    let wrong = table.trim().lines().filter_map(|line| {
        let cells: Vec<&str> = line.split(" | ").map(str::trim).collect();
        let found = fault(assemble(cells[0], cells[1]).explain(Context::at(0)), &cells[2..])?;
        Some(format!("{}\n    but it is: {found}", line.trim()))
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// The cell is the reads, an arrow, and the writes.
#[track_caller]
pub fn check_effects(table: &str) {
    check(table, |explanation, cells| {
        let effects = explanation.effects.unwrap();
        let memory = effects.load.then(|| "memory".into());
        let words = [effects.reads, Vec::from_iter(memory), vec!["->".into()], effects.writes];
        Some(words.concat().join(" ")).filter(|found| found != cells[0])
    });
}

/// The cells are a field, and words of its meaning.
#[track_caller]
pub fn check_meanings(table: &str) {
    check(table, |explanation, cells| {
        let field = explanation.fields.iter().find(|field| field.name == cells[0]);
        let meaning = field.map_or("no such field", |field| &field.meaning);
        (!meaning.contains(cells[1])).then(|| meaning.into())
    });
}

/// The cell is words of the summary.
#[track_caller]
pub fn check_summaries(table: &str) {
    check(table, |explanation, cells| {
        Some(explanation.summary).filter(|summary| !summary.contains(cells[0]))
    });
}
