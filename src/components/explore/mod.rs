//! The views of the instruction set.

use leptos::prelude::*;

pub fn targets() -> AnyView {
    ().into_any()
}

pub fn instructions() -> AnyView {
    ().into_any()
}

pub fn opcodes() -> AnyView {
    ().into_any()
}
