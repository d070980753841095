//! The bits as AMD's manuals draw them: a row for each dword, with its highest bit on the left.

use super::pointing::{role_name, stands_for};
use crate::model::diagram::{Band, bands_by_dword};
use crate::model::hex;
use gfxlens_decoder::Field;
use leptos::prelude::*;

/// Draws an instruction of `length` bytes. `bytes` runs on past it, because the format of a word
/// that does not decode can be longer than the word. `width` is the diagram's, in pixels.
pub fn bit_diagram(fields: &[Field], bytes: &[u8], length: usize, width: Memo<f64>) -> AnyView {
    let dword = |(index, bands): (usize, Vec<Band>)| {
        let value = bytes.chunks(4).nth(index).map_or_else(|| "missing".into(), hex::dwords);
        let is_borrowed = index * 4 >= length && index * 4 < bytes.len();
        let band = |band: Band| band_view(band.field.map(|at| &fields[at]), band, bytes, width);
        view! {
            <div>
                <div class="dword-head">
                    {format!("dword {index}")} <code>{value}</code>
                    {is_borrowed.then_some("(listed as the next row)")}
                </div>
                <div class="dword">{bands.into_iter().map(band).collect_view()}</div>
            </div>
        }
    };
    bands_by_dword(fields, length).into_iter().enumerate().map(dword).collect_view().into_any()
}

fn band_view(field: Option<&Field>, band: Band, bytes: &[u8], width: Memo<f64>) -> AnyView {
    let bits = || (band.low..=band.high).rev();
    let is_marked = |bit| bit == band.high || bit == band.low || (field.is_none() && bit % 8 == 0);
    let numbers = bits().map(|bit| view! { <span>{is_marked(bit).then_some(bit)}</span> });
    let cells = bits().map(|bit| cell(bit, bytes.get(bit / 8).map(|byte| byte >> (bit % 8) & 1)));
    let label = match field {
        Some(field) => label(band.clone(), field.meaning.clone(), width).into_any(),
        None => "no known format".into_any(),
    };
    view! {
        <div
            class="band"
            data-testid="band"
            data-name=field.map(|field| field.name)
            data-role=field.map_or("unused", |field| role_name(field.role))
            style:grid-column=format!("span {}", band.width())
            {..stands_for(band.field.into_iter().collect())}
        >
            <div class="band-ends">{numbers.collect_view()}</div>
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

/// The name, on its side if the band is too narrow, and under it the meaning if there is room.
fn label(band: Band, meaning: String, width: Memo<f64>) -> impl IntoView {
    move || {
        let fits = |text: &str| band.has_room_for(text, width.get());
        let is_upright = fits(&band.label);
        let shows_meaning = is_upright && band.is_whole && !meaning.is_empty() && fits(&meaning);
        view! {
            <span class="band-name" class:turned=!is_upright>{band.label.clone()}</span>
            {shows_meaning.then(|| view! { <span class="band-meaning">{meaning.clone()}</span> })}
        }
    }
}
