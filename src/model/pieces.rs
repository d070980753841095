//! Cuts an instruction's text into pieces that can be coloured and pointed at.

use super::field_id::FieldId;
use gfxlens_decoder::{Explanation, Field, FieldRole, TokenKind};

/// A stretch of text that lies in one token and that the same fields produced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub text: String,
    pub kind: TokenKind,
    /// Every field and sub-field that produced it.
    pub fields: Vec<FieldId>,
    /// Those that pointing at it should light, the one with the closest fit first.
    pub closest: Vec<FieldId>,
}

pub fn pieces(explanation: &Explanation) -> Vec<Piece> {
    let mut spans: Vec<(usize, usize, FieldId)> = Vec::new();
    for (index, field) in explanation.fields.iter().enumerate() {
        for (id, field) in FieldId::with_parts(index, field) {
            spans.extend(field.spans.iter().map(|&(start, end)| (start, end, id)));
        }
    }
    // A register owes more to its own field than to a flag that picks its register file.
    let is_modifier = |id: FieldId| explanation.fields[id.field].role == FieldRole::Modifier;
    spans.sort_by_key(|&(start, end, id)| (end - start, is_modifier(id)));

    let mut pieces = Vec::new();
    for token in &explanation.tokens {
        let mut from = token.span.start;
        while from < token.span.end {
            let edges = spans.iter().flat_map(|&(start, end, _)| [start, end]);
            let to = edges.filter(|&edge| edge > from).fold(token.span.end, usize::min);
            let covering = spans.iter().filter(|&&(start, end, _)| start <= from && to <= end);
            let fields: Vec<FieldId> = covering.map(|&(_, _, id)| id).collect();
            pieces.push(Piece {
                text: explanation.text[from..to].to_owned(),
                kind: token.kind,
                closest: closest(&fields, &explanation.fields),
                fields,
            });
            from = to;
        }
    }
    pieces
}

/// Sub-fields stand in for their field, unless it takes all of them to make the piece.
fn closest(makers: &[FieldId], fields: &[Field]) -> Vec<FieldId> {
    let is_closest = |id: &FieldId| {
        let parts = makers.iter().filter(|other| other.field == id.field && other.part.is_some());
        let parts_say_more = (1..fields[id.field].parts.len()).contains(&parts.count());
        id.part.is_some() == parts_say_more
    };
    makers.iter().copied().filter(is_closest).collect()
}
