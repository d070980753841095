//! Names for the fields of the selected instruction, by which its views point at each other.

use gfxlens_decoder::Field;

/// A field, or one of its sub-fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldId {
    /// An index into the explanation's `fields`, which `following_fields` continue.
    pub field: usize,
    /// An index into that field's `parts`.
    pub part: Option<usize>,
}

impl FieldId {
    pub fn whole(field: usize) -> FieldId {
        FieldId { field, part: None }
    }

    /// The field at `index`, and then its sub-fields.
    pub fn with_parts(index: usize, field: &Field) -> impl Iterator<Item = (FieldId, &Field)> {
        let parts = field.parts.iter().enumerate();
        let parts =
            parts.map(move |(number, part)| (FieldId { field: index, part: Some(number) }, part));
        [(FieldId::whole(index), field)].into_iter().chain(parts)
    }
}
