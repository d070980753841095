//! The C interface. cbindgen makes `include/gfxlens.h` from these modules, with their comments.
//!
//! Whatever could panic is done inside `status::guard`, so that no panic reaches C.

mod decoder;
mod operand;
mod pointers;
mod request;
mod status;

pub use decoder::*;
pub use operand::*;
pub use request::*;
pub use status::*;

use std::ffi::c_char;

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn gfxlens_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
