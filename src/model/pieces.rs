//! Cuts an instruction's text into pieces that can be coloured and pointed at.

use gfxlens_decoder::{Explanation, FieldRole, TokenKind};

/// A stretch of text that lies in one token and that the same fields produced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub text: String,
    pub kind: TokenKind,
    /// Indices into the instruction's fields. The one with the closest fit comes first.
    pub fields: Vec<usize>,
}

pub fn pieces(explanation: &Explanation) -> Vec<Piece> {
    let mut spans: Vec<(usize, usize, usize)> = Vec::new();
    for (index, field) in explanation.fields.iter().enumerate() {
        spans.extend(field.spans.iter().map(|&(start, end)| (start, end, index)));
    }
    // A register owes more to its own field than to a flag that picks its register file.
    let is_modifier = |index: usize| explanation.fields[index].role == FieldRole::Modifier;
    spans.sort_by_key(|&(start, end, index)| (end - start, is_modifier(index)));

    let mut pieces = Vec::new();
    for token in &explanation.tokens {
        let mut from = token.span.start;
        while from < token.span.end {
            let edges = spans.iter().flat_map(|&(start, end, _)| [start, end]);
            let to = edges.filter(|&edge| edge > from).fold(token.span.end, usize::min);
            let covering = spans.iter().filter(|&&(start, end, _)| start <= from && to <= end);
            pieces.push(Piece {
                text: explanation.text[from..to].to_owned(),
                kind: token.kind,
                fields: covering.map(|&(_, _, index)| index).collect(),
            });
            from = to;
        }
    }
    pieces
}
