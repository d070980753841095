//! The exceptions to the rule that an instruction's older names assemble too.

use std::fmt::Write;

use crate::catalogue::Catalogue;
use crate::condition;
use crate::generation::Generation;
use crate::priors::alternatives;
use crate::source::Block;

/// The static `ALIASES`.
pub fn rust(lines: &[Block], catalogue: &Catalogue) -> String {
    let mnemonics = Generation::ALL.map(|generation| catalogue.ids_in(generation));
    let mut rows = String::new();
    for Block { head, .. } in lines {
        let [words, meanings, _ranges] = &head.words[..] else {
            head.fail("expected a word, a mnemonic or -, and generations")
        };
        let covered = Generation::ALL.map(|each| condition::select(head, each).is_some());
        let generations = covered.iter().rev().fold(0, |set, &is_in| set << 1 | u16::from(is_in));
        let (words, meanings) = (alternatives(head, words), alternatives(head, meanings));
        if meanings != ["-"] && meanings.len() != words.len() {
            head.fail("expected as many mnemonics as words");
        }
        for (word, meaning) in words.iter().zip(meanings.iter().cycle()) {
            let meaning = Some(meaning).filter(|meaning| *meaning != "-");
            let mut tables = mnemonics.iter().zip(covered).filter(|(_, is_in)| *is_in);
            if meaning.is_some_and(|name| tables.any(|(table, _)| !table.contains_key(name))) {
                head.fail(format!("{word} means no instruction in one of these generations"));
            }
            writeln!(
                rows,
                "Alias {{ word: {word:?}, meaning: {meaning:?}, generations: {generations} }},"
            )
            .expect("a String grows");
        }
    }
    format!("static ALIASES: &[Alias] = &[\n{rows}];\n")
}
