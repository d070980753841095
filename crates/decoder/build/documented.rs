//! Opcodes that a document names and LLVM does not decode.

use std::collections::BTreeMap;

use crate::compile::OpcodeMap;
use crate::condition::Needs;
use crate::generation::Generation;
use crate::row::Row;
use crate::source::Block;

pub struct Documented {
    pub mnemonic: String,
    pub opcode: u32,
    pub needs: Needs,
    /// The document, as a message names it.
    pub source: String,
}

/// Adds a block's rows to the maps of one generation, which must have all their entries by now.
pub fn add(block: &Block, generation: Generation, maps: &mut BTreeMap<String, OpcodeMap>) {
    let (source, on) = (block.head.prose_after(1), generation.name());
    if source.is_empty() {
        block.head.fail("expected a source");
    }
    for row in block.body.iter().filter_map(|line| Row::of(line, generation)) {
        let Row { line, mnemonic, shape: format, opcode, needs, .. } = row;
        if let Some(word) = row.traits.first() {
            line.fail(format!("{word:?} is not a feature or an opcode"));
        }
        let map = (maps.get_mut(format))
            .unwrap_or_else(|| line.fail(format!("{format} is not a format of {on}")));
        if opcode >> map.layout.opcode_width() != 0 {
            line.fail(format!("the opcode does not fit in {format} on {on}"));
        }
        let valid = map.entries.get(&opcode).into_iter().flatten();
        let named = map.documented.iter().filter(|other| other.opcode == opcode);
        let mut rivals = (valid.map(|entry| (&entry.mnemonic, entry.needs)))
            .chain(named.map(|other| (&other.mnemonic, other.needs)));
        if let Some((rival, _)) = rivals.find(|&(_, theirs)| !needs.excludes(theirs)) {
            line.fail(format!("has the opcode of {rival} on {on}"));
        }
        let (mnemonic, source) = (mnemonic.into(), source.clone());
        map.documented.push(Documented { mnemonic, opcode, needs, source });
    }
}
