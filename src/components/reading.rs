//! How the input was read, and the controls that overrule it.

use super::count;
use crate::markup::*;
use crate::model::source::Adjustments;
use crate::state::State;
use gfxlens_input::{ByteOrder, Reading};
use leptos::prelude::*;
use web_sys::HtmlInputElement;

const BYTE_ORDERS: [(ByteOrder, &str); 4] = [
    (ByteOrder::Memory, "Memory order"),
    (ByteOrder::Halfwords, "16-bit words"),
    (ByteOrder::Dwords, "32-bit words"),
    (ByteOrder::Qwords, "64-bit words"),
];

pub fn reading_taken() -> AnyView {
    let state = State::get();
    let byte_count = move || state.source().code.byte_count();
    let readings = Memo::new(move |_| state.source().readings());
    let choice = move |reading: Reading| {
        tag("label")
            .child(
                tag("input")
                    .attr("type", "radio")
                    .attr("name", "reading")
                    .prop("checked", move || state.source().read.input.reading() == reading)
                    .on(ev::change, move |_| state.choose_reading(reading)),
            )
            .child(reading.to_string())
    };
    let contents = move || match readings.get().as_slice() {
        _ if state.source().file.is_some() => "Read from the file".view(),
        [] if state.source().pending.is_some() => "Not read yet".view(),
        [] => "Decodes as you type.".view(),
        [only] => format!("Read as {only}").view(),
        several => fragment()
            .child(tag("span").attr("id", "reading-title").child("Read as"))
            .child(
                tag("div.segments")
                    .attr("role", "radiogroup")
                    .attr("aria-labelledby", "reading-title")
                    .child(several.iter().copied().map(choice).listed()),
            )
            .view(),
    };
    let is_open = RwSignal::new(false);
    let is_moved = move || {
        let Adjustments { address, skip, .. } = state.source().adjustments;
        address.is_some() || skip.is_some()
    };
    let is_fixed = Memo::new(move |_| {
        state.source().is_blank() || state.source().read.input.is_assembly() && !is_moved()
    });
    fragment()
        .child(
            tag("div.reading")
                .test_id("reading")
                .child(contents)
                .child(
                    tag("span.byte-count")
                        .child(move || (byte_count() > 0).then(|| count(byte_count(), "byte"))),
                )
                .child(
                    tag("button.quiet-button.disclosure")
                        .attr("hidden", move || is_fixed.get())
                        .attr("aria-expanded", move || is_open.get().to_string())
                        .on(ev::click, move |_| {
                            state.with_extension(move || {
                                is_open.update(|is_open| *is_open = !*is_open)
                            })
                        })
                        .child("Adjust")
                        .child(move || {
                            is_moved().then(|| {
                                fragment().child(" ").child(tag("span.badge").child("changed"))
                            })
                        }),
                ),
        )
        .child(move || (is_open.get() && !is_fixed.get()).then(adjust))
        .view()
}

#[inline(never)]
fn adjust() -> AnyView {
    let state = State::get();
    let adjustments = move || state.source().adjustments;
    let order = move |(order, name): (Option<ByteOrder>, &'static str)| {
        let is_chosen = move || adjustments().byte_order == order;
        tag("option")
            .attr("value", order.map_or("", ByteOrder::name))
            .prop("selected", is_chosen)
            .child(name)
    };
    let orders = BYTE_ORDERS.into_iter().map(|(order, name)| (Some(order), name));
    let choose_order = move |event| {
        state.adjust(|a| a.byte_order = ByteOrder::from_name(&event_target_value(&event)));
    };
    let set_address = move |event| {
        if let Some(address) = number_in(event_target(&event), 16, "Give an address in hex.") {
            state.adjust(|a| a.address = address);
        }
    };
    let set_skip = move |event| {
        if let Some(skip) =
            number_in(event_target(&event), 10, "Give a count of bytes, as 8 or 0x8.")
        {
            state.adjust(|a| a.skip = skip.map(|skip| skip.try_into().unwrap_or(usize::MAX)));
        }
    };
    let address = move || adjustments().address.map(|a| format!("{a:#x}")).unwrap_or_default();
    let skip = move || adjustments().skip.map(|skip| skip.to_string()).unwrap_or_default();
    tag("div.adjust")
        .child(
            tag("div")
                .attr("hidden", move || {
                    state.source().file.is_some() || state.source().read.input.is_assembly()
                })
                .child(tag("label").attr("for", "order").child("Byte order"))
                .child(
                    tag("select").attr("id", "order").on(ev::change, choose_order).child(
                        [(None, "Best reading")].into_iter().chain(orders).map(order).listed(),
                    ),
                ),
        )
        .child(
            tag("div").child(tag("label").attr("for", "address").child("Start address")).child(
                tag("input")
                    .attr("id", "address")
                    .attr("placeholder", "As given")
                    .prop("value", address)
                    .on(ev::change, set_address),
            ),
        )
        .child(
            tag("div").child(tag("label").attr("for", "skip").child("Start offset")).child(
                tag("input")
                    .attr("id", "skip")
                    .attr("placeholder", "Bytes to skip")
                    .prop("value", skip)
                    .on(ev::change, set_skip),
            ),
        )
        .view()
}

/// The field's number, which is `None` if it is empty. Anything else is refused at the field.
fn number_in(field: HtmlInputElement, radix: u32, advice: &str) -> Option<Option<u64>> {
    let text = field.value().trim().to_ascii_lowercase();
    let (digits, radix) = text.strip_prefix("0x").map_or((&*text, radix), |digits| (digits, 16));
    let number = u64::from_str_radix(digits, radix).ok();
    let is_sound = number.is_some() || text.is_empty();
    field.set_custom_validity(if is_sound { "" } else { advice });
    field.report_validity().then_some(number)
}
