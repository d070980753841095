//! The selected instruction's fields, a row each.

use super::pointing::{is_quiet, role_name, stands_for};
use crate::model::diagram::bit_range;
use gfxlens_decoder::Field;
use leptos::prelude::*;

pub fn field_table(fields: &[Field]) -> AnyView {
    view! {
        <div class="field-table" role="group" aria-label="Fields" tabindex="0">
            <table class="fields">
                <thead>
                    <tr>
                        <th scope="col">"Field"</th>
                        <th scope="col">"Bits"</th>
                        <th scope="col" class="number">"Value"</th>
                        <th scope="col" class="number hex">"Hex"</th>
                        <th scope="col" class="meaning">"Meaning"</th>
                    </tr>
                </thead>
                <tbody>{fields.iter().enumerate().map(field_row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

fn field_row((index, field): (usize, &Field)) -> AnyView {
    let ranges: Vec<String> =
        field.bits.iter().map(|&(high, low)| bit_range(high.into(), low.into())).collect();
    view! {
        <tr
            class:quiet=is_quiet(field)
            data-testid="field"
            data-name=field.name
            data-role=role_name(field.role)
            {..stands_for(vec![index])}
        >
            <th scope="row">{field.name}</th>
            <td class="bits">{ranges.join(", ")}</td>
            <td class="number">{field.value}</td>
            <td class="number hex">{format!("{:#x}", field.value)}</td>
            <td class="meaning">{field.meaning.clone()}</td>
        </tr>
    }
    .into_any()
}
