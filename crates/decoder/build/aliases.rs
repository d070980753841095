//! The exceptions to the rule that an instruction's older names assemble too.

use std::fmt::Write;

use crate::catalogue::Catalogue;
use crate::condition;
use crate::generation::Generation;
use crate::source::{Block, alternatives};

/// The static `ALIASES`.
pub fn rust(lines: &[Block], catalogue: &Catalogue) -> String {
    let mnemonics = Generation::ALL.map(|generation| catalogue.ids_in(generation));
    let mut rows = String::new();
    for Block { head, .. } in lines {
        let [words, meanings, _ranges] = &head.words[..] else {
            head.fail("expected a word, a mnemonic or -, and generations")
        };
        let generations = condition::generations(head);
        let is_missing = |name: &String| {
            let is_covered = |&each: &Generation| generations & condition::bit(each) != 0;
            let mut covered = Generation::ALL.into_iter().filter(is_covered);
            covered.any(|each| !mnemonics[each as usize].contains_key(name))
        };
        let (words, meanings) = (alternatives(head, words), alternatives(head, meanings));
        if meanings != ["-"] && meanings.len() != words.len() {
            head.fail("expected as many mnemonics as words");
        }
        for (word, meaning) in words.iter().zip(meanings.iter().cycle()) {
            let meaning = Some(meaning).filter(|meaning| *meaning != "-");
            if meaning.is_some_and(is_missing) {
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
