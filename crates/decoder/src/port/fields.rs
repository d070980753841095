//! How the fields of two encodings differ.

use alloc::vec::Vec;

use crate::Instruction;
use crate::tables::FieldLayout;

/// A field that moved, appeared or went. Its bits are as in [`Field::bits`](crate::Field::bits).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldMove {
    /// AMD's name.
    pub name: &'static str,
    /// Empty for a field that appeared.
    pub old_bits: Vec<(u8, u8)>,
    /// Empty for a field that went.
    pub new_bits: Vec<(u8, u8)>,
}

pub(super) fn moves(old: &Instruction, new: &Instruction) -> Vec<FieldMove> {
    let (olds, news) = (fields(old), fields(new));
    let mut moves: Vec<FieldMove> = Vec::new();
    for name in olds.iter().chain(&news).map(|field| field.name.as_str()) {
        let (old_bits, new_bits) = (bits_of(name, &olds), bits_of(name, &news));
        if old_bits != new_bits && moves.iter().all(|known| known.name != name) {
            moves.push(FieldMove { name, old_bits, new_bits });
        }
    }
    moves
}

fn fields(instruction: &Instruction) -> Vec<&'static FieldLayout> {
    let operations = instruction.outcome.iter().flat_map(|operations| operations.iter());
    operations.flat_map(|operation| operation.form.layout().fields()).collect()
}

fn bits_of(name: &str, fields: &[&FieldLayout]) -> Vec<(u8, u8)> {
    let field = fields.iter().find(|field| field.name.as_str() == name);
    field.map_or_else(Vec::new, |field| field.bits.ranges())
}
