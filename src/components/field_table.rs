//! The selected instruction's fields, a row each, with their sub-fields under them.

use super::editing::{MeaningControl, ValueControl, row_key};
use super::pointing::{is_lit, is_quiet, look_of, points_at};
use crate::model::{diagram::bit_range, field_id::FieldId};
use gfxlens_decoder::{Explanation, Field};
use leptos::prelude::*;
use std::sync::Arc;

/// Larger values are shown in hex alone, across both columns, which leaves the meanings their room.
const MAX_DECIMAL: u32 = 0xffff;

#[component]
pub fn FieldTable(explanation: Arc<Explanation>) -> impl IntoView {
    let Explanation { fields, following_fields, .. } = &*explanation;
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
                    <th class="bits" scope="col">"Bits"</th>
                    <th class="number" scope="col">"Value"</th>
                    <th class="number hex" scope="col">"Hex"</th>
                    <th class="meaning" scope="col">"Meaning"</th>
                </tr>
            </thead>
            <tbody>{rows(fields, 0, "field")}</tbody>
            {following}
        </table>
    }
}

/// A row for each field and each of its parts, which take the look of the whole.
fn rows(fields: &[Field], first_index: usize, test_id: &'static str) -> impl IntoView + use<> {
    let mut rows = Vec::new();
    for (index, whole) in (first_index..).zip(fields) {
        let (is_quiet, look) = (is_quiet(whole), look_of(whole));
        for (id, field) in FieldId::with_parts(index, whole) {
            let test_id = if id.part.is_some() { "part" } else { test_id };
            let field = Arc::new(field.clone());
            rows.push(view! { <FieldRow id field is_quiet look test_id /> });
        }
    }
    rows
}

#[component]
fn FieldRow(
    id: FieldId,
    field: Arc<Field>,
    is_quiet: bool,
    look: &'static str,
    test_id: &'static str,
) -> impl IntoView {
    let ranges: Vec<String> =
        field.bits.iter().map(|&(high, low)| bit_range(high.into(), low.into())).collect();
    let (value, is_large, purpose) = (field.value, field.value > MAX_DECIMAL, field.purpose);
    let decimal = (!is_large).then(|| {
        view! {
            <td class="number">
                <ValueControl field=field.clone() shown=value.to_string() is_tab_stop=true />
            </td>
        }
    });
    view! {
        <tr
            class:quiet=is_quiet
            class:part=id.part.is_some()
            class:lit=is_lit(vec![id])
            // As an attribute it would be removed during each redraw, and the focus with it.
            prop:tabIndex=0
            data-testid=test_id
            data-name=field.name
            data-role=look
            data-key=row_key(&field)
            {..points_at(vec![id])}
        >
            <th scope="row">{field.name}</th>
            <td class="bits">{ranges.join(", ")}</td>
            {decimal}
            <td class="number hex" colspan=is_large.then_some("2")>
                <ValueControl
                    field=field.clone()
                    shown=format!("{value:#x}")
                    is_tab_stop=is_large
                />
            </td>
            <td class="meaning">
                {field.at_fault.then(|| view! { <strong class="fault">"At fault"</strong> })}
                <MeaningControl field=field.clone() />
                {(!purpose.is_empty()).then(|| view! { <p class="purpose">{purpose}</p> })}
            </td>
        </tr>
    }
}
