//! Finds the field that announces a format's further dwords, such as SRC0 for DPP. Its values mean
//! the same for every opcode, so they give the length even of an instruction that fits no form.

use std::collections::BTreeMap;

use crate::compile::OpcodeMap;
use crate::form::Form;
use crate::format::Layout;

/// The mask and the value of each announcement, with the layout of a form that has those dwords.
pub fn announcements(map: &OpcodeMap) -> Vec<((u128, u128), &Layout)> {
    let forms = map.entries.values().flatten().flat_map(|entry| entry.forms.iter());
    let longer: Vec<&Form> = forms.filter(|form| form.layout.dwords > map.layout.dwords).collect();
    if longer.is_empty() {
        return Vec::new();
    }
    let is_set_by_all = |&mask: &u128| {
        longer.iter().all(|form| form.required.0 & mask == mask && form.required.1 & mask != 0)
    };
    let fields = map.layout.shown().filter(|field| field.fixed.is_none() && field.key != "OP");
    let [mask] = fields.map(|field| field.mask()).filter(is_set_by_all).collect::<Vec<_>>()[..]
    else {
        panic!("exactly one field of {} must tell that more dwords follow", map.layout.name)
    };
    let mut by_value = BTreeMap::new();
    for form in longer {
        let first = by_value.entry(form.required.1 & mask).or_insert(&form.layout);
        assert_eq!(first.dwords, form.layout.dwords, "{} has two lengths", map.layout.name);
    }
    by_value.into_iter().map(|(value, layout)| ((mask, value), layout)).collect()
}
