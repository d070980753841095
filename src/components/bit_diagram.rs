//! The bits as AMD's manuals draw them: a row for each dword, with its highest bit on the left.

use super::pointing::{is_quiet, role_name, stands_for};
use crate::model::diagram::{Band, bands_by_dword};
use crate::model::hex;
use gfxlens_decoder::{Explanation, Field};
use leptos::prelude::*;

/// `width` is the diagram's, in pixels.
pub fn bit_diagram(explanation: &Explanation, bytes: &[u8], width: Memo<f64>) -> AnyView {
    let dword = |(index, bands): (usize, Vec<Band>)| {
        let value = bytes.chunks(4).nth(index).map_or_else(|| "missing".into(), hex::dwords);
        let band = |band: Band| band_view(explanation, band, bytes, width);
        view! {
            <div>
                <div class="dword-head">{format!("dword {index}")} <code>{value}</code></div>
                <div class="dword">{bands.into_iter().map(band).collect_view()}</div>
            </div>
        }
    };
    bands_by_dword(&explanation.fields, bytes.len())
        .into_iter()
        .enumerate()
        .map(dword)
        .collect_view()
        .into_any()
}

fn band_view(explanation: &Explanation, band: Band, bytes: &[u8], width: Memo<f64>) -> AnyView {
    let field = band.field.map(|index| &explanation.fields[index]);
    let bits = || (band.low..=band.high).rev();
    let is_marked = |bit| bit == band.high || bit == band.low || (field.is_none() && bit % 8 == 0);
    let numbers = bits().map(|bit| view! { <span>{is_marked(bit).then_some(bit)}</span> });
    // From the fourth dword on they have three digits, which are wider than a cell.
    let has_long_numbers = band.low >= 96;
    let cells = bits().map(|bit| cell(bit, bytes.get(bit / 8).map(|byte| byte >> (bit % 8) & 1)));
    let label = match field {
        Some(field) => label(band.clone(), text_of(field, &explanation.text), width).into_any(),
        None => "no known format".into_any(),
    };
    view! {
        <div
            class="band"
            class:quiet=field.is_some_and(is_quiet)
            data-testid="band"
            data-name=field.map(|field| field.name)
            data-role=field.map_or("unused", |field| role_name(field.role))
            style:grid-column=format!("span {}", band.width())
            {..stands_for(band.field.into_iter().collect())}
        >
            <div class="band-ends" class:turned=has_long_numbers>{numbers.collect_view()}</div>
            <div class="band-bits">{cells.collect_view()}</div>
            <div class="band-label">{label}</div>
        </div>
    }
    .into_any()
}

/// A bit, or a dot where the input ended before it.
fn cell(bit: usize, value: Option<u8>) -> impl IntoView {
    view! {
        <span class="bit" class:set=value == Some(1) data-testid="bit" data-bit=bit>
            {value.map_or("·", |value| if value == 1 { "1" } else { "0" })}
        </span>
    }
}

/// The text that a field produced.
fn text_of(field: &Field, text: &str) -> String {
    field.spans.iter().map(|&(start, end)| &text[start..end]).collect::<Vec<_>>().join(" ")
}

/// The name, on its side if the band is too narrow, and under it the text if there is room.
fn label(band: Band, text: String, width: Memo<f64>) -> impl IntoView {
    move || {
        let fits = |text: &str| band.has_room_for(text, width.get());
        let is_upright = fits(&band.label);
        let shows_text = is_upright && band.is_whole && !text.is_empty() && fits(&text);
        view! {
            <span class="band-name" class:turned=!is_upright>{band.label.clone()}</span>
            {shows_text.then(|| view! { <span class="band-text">{text.clone()}</span> })}
        }
    }
}
