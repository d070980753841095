//! Rules for the source of all crates, which the compiler does not enforce.

mod layers;
mod no_special_cases;
mod source;
