//! Shapes: lists of slots with parameters, choices, and other shapes spliced in.

use std::collections::BTreeMap;

use crate::condition;
use crate::generation::Generation;
use crate::source::{Block, Line, split_call};

struct Shape {
    parameters: Vec<String>,
    body: Vec<Line>,
}

#[derive(Default)]
pub struct Shapes(BTreeMap<String, Shape>);

/// One way through a shape's choices: slots and constraints, one to a line.
pub type Variant = Vec<Line>;

impl Shapes {
    pub fn define(&mut self, block: &Block) {
        let [_, call] = &block.head.words[..] else {
            block.head.fail("expected a name with its parameters")
        };
        let (name, parameters) = split_call(call);
        let shape = Shape {
            parameters: parameters.into_iter().map(String::from).collect(),
            body: block.body.clone(),
        };
        if self.0.insert(name.into(), shape).is_some() {
            block.head.fail("is defined twice");
        }
    }

    pub fn has(&self, call: &str) -> bool {
        self.0.contains_key(split_call(call).0)
    }

    /// Every variant of a line of items, in the order in which the decoder tries them.
    pub fn expand(&self, line: &Line, generation: Generation) -> Vec<Variant> {
        let items = line.words.split(|word| word == ";").filter(|words| !words.is_empty());
        items.fold(vec![Vec::new()], |variants, words| {
            let item = line.with_text(&words.join(" "));
            let endings =
                if self.has(&words[0]) { self.call(&item, generation) } else { vec![vec![item]] };
            product(&variants, &endings)
        })
    }

    fn call(&self, item: &Line, generation: Generation) -> Vec<Variant> {
        let (name, arguments) = split_call(&item.words[0]);
        let shape = &self.0[name];
        if item.words.len() > 1 || arguments.len() != shape.parameters.len() {
            item.fail(format!("{name} takes {:?} and nothing else", shape.parameters));
        }
        let is_alternative = |line: &Line| line.words[0] == "|";
        let mut variants = vec![Vec::new()];
        for group in shape.body.chunk_by(|a, b| is_alternative(a) && is_alternative(b)) {
            let lines: Vec<Line> =
                group.iter().filter_map(|line| condition::select(line, generation)).collect();
            if lines.is_empty() {
                continue;
            }
            let endings = lines.iter().flat_map(|line| {
                let mut text = line.words[usize::from(is_alternative(line))..].join(" ");
                for (parameter, argument) in shape.parameters.iter().zip(&arguments) {
                    text = text.replace(
                        &format!("${parameter}"),
                        if *argument == "_" { "" } else { argument },
                    );
                }
                self.expand(&line.with_text(&text), generation)
            });
            variants = product(&variants, &endings.collect::<Vec<_>>());
        }
        variants
    }
}

fn product(starts: &[Variant], endings: &[Variant]) -> Vec<Variant> {
    starts
        .iter()
        .flat_map(|start| endings.iter().map(move |ending| [&start[..], ending].concat()))
        .collect()
}
