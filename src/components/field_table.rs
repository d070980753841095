//! The selected instruction's fields, a row each, with their sub-fields under them.

use super::editing::{meaning_control, row_key, value_control};
use super::pointing::{is_quiet, look_of, stands_for};
use crate::model::{diagram::bit_range, field_id::FieldId};
use gfxlens_decoder::{Explanation, Field};
use leptos::prelude::*;
use std::sync::Arc;

/// Larger values are shown in hex alone, across both columns, which leaves the meanings their room.
const MAX_DECIMAL: u32 = 0xffff;

pub fn field_table(explanation: &Explanation) -> AnyView {
    let Explanation { fields, following_fields, .. } = explanation;
    let following = (!following_fields.is_empty()).then(|| {
        view! {
            <tbody class="following">
                <tr class="divider">
                    <th scope="rowgroup" colspan="5">
                        "Not consumed"
                        <span>" · what the format would read from the dwords that follow"</span>
                    </th>
                </tr>
                {rows(following_fields, fields.len(), "following-field")}
            </tbody>
        }
    });
    view! {
        <table class="fields" aria-label="Fields">
            <thead>
                <tr>
                    <th scope="col">"Field"</th>
                    <th scope="col" class="bits">"Bits"</th>
                    <th scope="col" class="number">"Value"</th>
                    <th scope="col" class="number hex">"Hex"</th>
                    <th scope="col" class="meaning">"Meaning"</th>
                </tr>
            </thead>
            <tbody>{rows(fields, 0, "field")}</tbody>
            {following}
        </table>
    }
    .into_any()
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
    view! {
        <tr
            class:quiet=is_quiet(whole)
            class:part=is_part
            tabindex="0"
            data-testid=test_id
            data-name=field.name
            data-key=row_key(field)
            data-role=look_of(whole)
            {..stands_for(vec![id])}
        >
            <th scope="row">{field.name}</th>
            <td class="bits">{ranges.join(", ")}</td>
            {(!is_large).then(|| view! { <td class="number">{number(value.to_string(), true)}</td> })}
            <td class="number hex" colspan=is_large.then_some(2)>{number(format!("{value:#x}"), is_large)}</td>
            <td class="meaning">
                {field.at_fault.then(|| view! { <strong class="fault">"At fault"</strong> })}
                {meaning_control(shared.clone())}
                {(!purpose.is_empty()).then(|| view! { <p class="purpose">{purpose}</p> })}
            </td>
        </tr>
    }
    .into_any()
}
