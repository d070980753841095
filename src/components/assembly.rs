//! An instruction's text, in colour.

use super::pointing::role_name;
use crate::markup::*;
use crate::model::listing::Row;
use crate::model::pieces::{Piece, pieces};
use gfxlens_decoder::{Explanation, TokenKind};
use leptos::prelude::*;

/// The text in syntax colours, with what earlier instructions add to it.
pub fn coloured_text(row: &Row) -> AnyView {
    let (text, tokens) = row.instruction.tokens_in(row.context);
    let spans = tokens.into_iter().map(|token| plain_span(token.kind, text[token.span].to_owned()));
    spans.listed()
}

/// The selected instruction's text, in which each piece is tied to the fields that produced it.
pub fn linked_text(explanation: &Explanation) -> AnyView {
    let span = |Piece { text, kind, fields, closest }| {
        let Some(first) = closest.first() else { return plain_span(kind, text).view() };
        let role = role_name(explanation.fields[first.field].role);
        tag("span.linked")
            .attr("data-role", role)
            .attr("data-token", token_name(kind))
            .lit_by(fields)
            .points_at(closest)
            .child(text)
            .view()
    };
    pieces(explanation).into_iter().map(span).listed()
}

fn plain_span(kind: TokenKind, text: String) -> AnyView {
    tag("span").attr("data-token", token_name(kind)).child(text).view()
}

fn token_name(kind: TokenKind) -> &'static str {
    match kind {
        TokenKind::Mnemonic => "mnemonic",
        TokenKind::VectorRegister => "vector",
        TokenKind::ScalarRegister => "scalar",
        TokenKind::Number => "number",
        TokenKind::Modifier => "modifier",
        TokenKind::Punctuation => "punctuation",
        TokenKind::Comment => "comment",
        _ => "other",
    }
}
