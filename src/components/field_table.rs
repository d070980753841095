//! The selected instruction's fields, a row each, with their sub-fields under them.

use super::editing::{meaning_control, row_key, value_control};
use super::pointing::{is_quiet, look_of};
use crate::markup::*;
use crate::model::{diagram::bit_range, field_id::FieldId};
use gfxlens_decoder::{Explanation, Field};
use leptos::prelude::*;
use std::sync::Arc;

/// Larger values are shown in hex alone, across both columns, which leaves the meanings their room.
const MAX_DECIMAL: u32 = 0xffff;

pub fn field_table(explanation: &Explanation) -> AnyView {
    let Explanation { fields, following_fields, .. } = explanation;
    let following = (!following_fields.is_empty()).then(|| {
        tag("tbody.following")
            .child(
                tag("tr.divider").child(
                    tag("th")
                        .attr("scope", "rowgroup")
                        .attr("colspan", "5")
                        .child("Not consumed")
                        .child(
                            tag("span")
                                .child(" · what the format would read from the dwords that follow"),
                        ),
                ),
            )
            .child(rows(following_fields, fields.len(), "following-field"))
    });
    tag("table.fields")
        .attr("aria-label", "Fields")
        .child(
            tag("thead").child(
                tag("tr")
                    .child(tag("th").attr("scope", "col").child("Field"))
                    .child(tag("th.bits").attr("scope", "col").child("Bits"))
                    .child(tag("th.number").attr("scope", "col").child("Value"))
                    .child(tag("th.number.hex").attr("scope", "col").child("Hex"))
                    .child(tag("th.meaning").attr("scope", "col").child("Meaning")),
            ),
        )
        .child(tag("tbody").child(rows(fields, 0, "field")))
        .child(following)
        .view()
}

fn rows(fields: &[Field], first_index: usize, test_id: &'static str) -> Vec<AnyView> {
    let mut rows = Vec::new();
    for (index, whole) in (first_index..).zip(fields) {
        for (id, field) in FieldId::with_parts(index, whole) {
            let test_id = if id.part.is_some() { "part" } else { test_id };
            rows.push(row(id, field, whole, test_id));
        }
    }
    rows
}

/// `whole` is `field` itself, or the field that it is a part of.
fn row(id: FieldId, field: &Field, whole: &Field, test_id: &'static str) -> AnyView {
    let ranges: Vec<String> =
        field.bits.iter().map(|&(high, low)| bit_range(high.into(), low.into())).collect();
    let (is_part, purpose) = (id.part.is_some(), field.purpose);
    let (value, is_large) = (field.value, field.value > MAX_DECIMAL);
    let shared = Arc::new(field.clone());
    let number = |shown, is_tab_stop| value_control(shared.clone(), shown, is_tab_stop);
    tag("tr")
        .class("quiet", is_quiet(whole))
        .class("part", is_part)
        .attr("tabindex", "0")
        .test_id(test_id)
        .attr("data-name", field.name)
        .attr("data-key", row_key(field))
        .attr("data-role", look_of(whole))
        .stands_for(vec![id])
        .child(tag("th").attr("scope", "row").child(field.name))
        .child(tag("td.bits").child(ranges.join(", ")))
        .child((!is_large).then(|| tag("td.number").child(number(value.to_string(), true))))
        .child(
            tag("td.number.hex")
                .attr("colspan", is_large.then_some(2))
                .child(number(format!("{value:#x}"), is_large)),
        )
        .child(
            tag("td.meaning")
                .child(field.at_fault.then(|| tag("strong.fault").child("At fault")))
                .child(meaning_control(shared.clone()))
                .child((!purpose.is_empty()).then(|| tag("p.purpose").child(purpose))),
        )
        .view()
}
