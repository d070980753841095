//! Reads code that a text has as numbers: hex dumps, listings, arrays and logs.
//!
//! No tool's layout is known by name. `numbers` runs these stages:
//!
//! 1. `overview` samples each column of numbers.
//! 2. `layout` works out each column's addresses, notation and byte order.
//! 3. `code_column` takes the best column for the code.
//! 4. `reader` reads the whole text in that layout, and `cross_check` holds the bytes against the
//!    instructions beside them.

pub mod byte_list;
pub mod code_column;
pub mod code_scorer;
pub mod cross_check;
pub mod fallback;
pub mod layout;
pub mod numbers;
mod output;
pub mod overview;
mod pcs;
pub mod reader;
mod values;
