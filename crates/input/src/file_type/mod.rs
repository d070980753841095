//! What kind of file some bytes are: text, a container of code objects, raw code, or something else.

pub mod encoding;
pub mod foreign;
pub mod kind;
pub mod likeness;
