//! The bits as AMD's manuals draw them: a row for each dword, with its highest bit on the left.

use super::editing::{Editor, edit_bar, flipping_bits};
use super::pointing::{is_quiet, look_of};
use crate::markup::*;
use crate::model::diagram::{Band, bands_by_dword, drawn_bytes, drawn_fields, part_bands};
use crate::model::{field_id::FieldId, hex};
use gfxlens_decoder::{Explanation, Field, FieldRole};
use leptos::prelude::*;

/// A diagram of more dwords would leave no room for the table if it stayed in view.
const MAX_PINNED_DWORDS: usize = 3;

/// `width` is the diagram's, in pixels.
pub fn bit_diagram(explanation: &Explanation, consumed: &[u8], width: Memo<f64>) -> AnyView {
    let fields = drawn_fields(explanation);
    let bytes = drawn_bytes(consumed, &explanation.following_fields);
    let bit_count = bytes.len().div_ceil(4) * 32;
    let current_bit = Editor::get().current_bit;
    let tab_stop =
        Memo::new(move |_| Some(current_bit.get()).filter(|&bit| bit < bit_count).unwrap_or(31));
    let dword = |(index, bands): (usize, Vec<Band>)| {
        let value = bytes.chunks(4).nth(index).map_or_else(|| "missing".into(), hex::dwords);
        let is_following = (consumed.len()..bytes.len()).contains(&(index * 4));
        let band = |band: Band| {
            let field = band.field.map(|index| fields[index]);
            band_view(band, field, &explanation.text, &bytes, width, tab_stop)
        };
        tag("div")
            .class("following", is_following)
            .child(
                tag("div.dword-head")
                    .child(format!("dword {index}"))
                    .child(tag("code").child(value))
                    .child(is_following.then(|| tag("span.aside").child("not consumed"))),
            )
            .child(tag("div.dword").child(bands.into_iter().map(band).listed()))
    };
    let dwords: Vec<_> =
        bands_by_dword(&fields, bytes.len()).into_iter().enumerate().map(dword).collect();
    let is_short = dwords.len() <= MAX_PINNED_DWORDS;
    tag("div.diagram")
        .class("short", is_short)
        .child(edit_bar())
        .child(
            flipping_bits(tag("div.dwords"), bit_count)
                .attr("role", "group")
                .attr("aria-label", "Bits")
                .child(dwords),
        )
        .view()
}

fn band_view(
    band: Band,
    field: Option<&Field>,
    text: &str,
    bytes: &[u8],
    width: Memo<f64>,
    tab_stop: Memo<usize>,
) -> AnyView {
    let parts = field.map(|field| part_bands(&band, &field.parts)).unwrap_or_default();
    let bits = || (band.low..=band.high).rev();
    let is_marked = |bit| bit == band.high || bit == band.low || (field.is_none() && bit % 8 == 0);
    let numbers = bits().map(|bit| tag("span").child(is_marked(bit).then_some(bit)));
    // From the fourth dword on they have three digits, which are wider than a cell.
    let has_long_numbers = band.low >= 96;
    let cells = bits().map(|bit| {
        let holders = parts.iter().filter(|part| (part.low..=part.high).contains(&bit));
        let value = bytes.get(bit / 8).map(|byte| byte >> (bit % 8) & 1);
        let holders = holders.filter_map(|part| part_id(&band, part)).collect();
        cell(bit, value, field.map_or("", |field| field.name), holders, tab_stop)
    });
    let label = match field {
        Some(field) => label(band.clone(), caption(field, text), width).view(),
        None => "no known format".view(),
    };
    tag("div.band")
        .class("quiet", field.is_some_and(is_quiet))
        .test_id("band")
        .attr("data-name", field.map(|field| field.name))
        .attr("data-role", field.map_or("unused", look_of))
        .style("grid-column", format!("span {}", band.width()))
        .stands_for(band.field.into_iter().map(FieldId::whole).collect())
        .child(tag("div.band-ends").class("turned", has_long_numbers).child(numbers.listed()))
        .child(tag("div.band-bits").child(cells.listed()))
        .child(part_strip(band.clone(), parts.clone(), width))
        .child(tag("div.band-label").child(label))
        .view()
}

fn part_id(band: &Band, part: &Band) -> Option<FieldId> {
    Some(FieldId { field: band.field?, part: part.field })
}

/// A bit, or a dot where the input ended before it. `parts` are the sub-fields that hold it.
fn cell(
    bit: usize,
    value: Option<u8>,
    field: &str,
    parts: Vec<FieldId>,
    tab_stop: Memo<usize>,
) -> AnyView {
    tag("span.bit")
        .class("set", value == Some(1))
        .attr("role", "switch")
        .attr("aria-checked", if value == Some(1) { "true" } else { "false" })
        .attr("aria-label", format!("Bit {bit} {field}"))
        .attr("aria-describedby", "flip-preview")
        .attr("tabindex", move || if tab_stop.get() == bit { "0" } else { "-1" })
        .test_id("bit")
        .attr("data-bit", bit)
        .lit_by(parts)
        .child(value.map_or("·", |value| if value == 1 { "1" } else { "0" }))
        .view()
}

/// A bracket under the bits of each sub-field, where there is room to name a third of them.
fn part_strip(band: Band, parts: Vec<Band>, width: Memo<f64>) -> AnyView {
    live(move || {
        let is_named = |part: &Band| part.has_room_for(&part.label, width.get());
        let bracket = |part: &Band| {
            let columns = format!("{} / span {}", band.high - part.high + 1, part.width());
            tag("span")
                .style("grid-column", columns)
                .lit_by(part_id(&band, part).into_iter().collect())
                .child(is_named(part).then(|| part.label.clone()))
        };
        let named = parts.iter().filter(|part| is_named(part)).count();
        (named > 0 && named * 3 >= parts.len()).then(|| {
            let columns = format!("repeat({}, minmax(0, 1fr))", band.width());
            tag("div.band-parts")
                .style("grid-template-columns", columns)
                .child(parts.iter().map(bracket).listed())
        })
    })
}

/// What stands under a field's name: the text that it produced, or that it is at fault.
fn caption(field: &Field, text: &str) -> String {
    if field.at_fault {
        return "at fault".into();
    }
    let mut pieces: Vec<&str> = field.spans.iter().map(|&(start, end)| &text[start..end]).collect();
    // A literal that several operands share is still one number.
    if field.role == FieldRole::Immediate {
        pieces.dedup();
    }
    pieces.join(" ")
}

/// The name, on its side if the band is too narrow, and under it the text if there is room.
fn label(band: Band, text: String, width: Memo<f64>) -> AnyView {
    live(move || {
        let fits = |text: &str| band.has_room_for(text, width.get());
        let is_upright = fits(&band.label);
        let shows_text = is_upright && band.is_whole && !text.is_empty() && fits(&text);
        fragment()
            .child(tag("span.band-name").class("turned", !is_upright).child(band.label.clone()))
            .child(shows_text.then(|| tag("span.band-text").child(text.clone())))
    })
}
