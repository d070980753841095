//! The other packages' functions, with JSON in and out.

use crate::pointers;
use crate::status::{Failure, Status, c_string, guard};
use gfxlens_api::request::{Request, Source};
use std::ffi::{CString, c_char};
use std::ptr;

/// Answers a request about a text with code in it, or about assembly.
///
/// `mode` is "decode", "explain", "assemble", "check", "stats", "lanes" or "run". `options` is null,
/// or a JSON object such as {"mcpu": "gfx1100"}. `json` gets an object with the keys "records" and
/// "warnings", or null after an error. Free it with `gfxlens_json_free`.
///
/// # Safety
///
/// The strings must end with a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gfxlens_request_text(
    mode: *const c_char,
    text: *const c_char,
    options: *const c_char,
    json: *mut *mut c_char,
) -> Status {
    // SAFETY: The caller vouches for the pointers.
    unsafe {
        answer(mode, || Ok(Source::Text(pointers::text(text, "text")?.into())), options, json)
    }
}

/// As `gfxlens_request_text`, for machine code, a code object or a file that holds some.
///
/// # Safety
///
/// The strings must end with a zero, and there must be `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gfxlens_request_bytes(
    mode: *const c_char,
    bytes: *const u8,
    size: usize,
    options: *const c_char,
    json: *mut *mut c_char,
) -> Status {
    // SAFETY: The caller vouches for the pointers.
    unsafe {
        let source = || Ok(Source::Bytes(pointers::bytes(bytes, size, "bytes")?.into()));
        answer(mode, source, options, json)
    }
}

/// Frees the answer to a request. Null is allowed.
///
/// # Safety
///
/// Its length must not have been changed, and it may not be used afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gfxlens_json_free(json: *mut c_char) {
    if !json.is_null() {
        // SAFETY: It came from `CString::into_raw`, and the caller gives it up.
        drop(unsafe { CString::from_raw(json) });
    }
}

unsafe fn answer(
    mode: *const c_char,
    source: impl FnOnce() -> Result<Source, Failure>,
    options: *const c_char,
    json: *mut *mut c_char,
) -> Status {
    guard(|| {
        // SAFETY: The caller vouches for the pointers.
        let (json, mode, options) = unsafe {
            (
                pointers::out(json, "json")?.write(ptr::null_mut()),
                pointers::text(mode, "mode")?,
                pointers::optional_text(options, "options")?.unwrap_or("{}"),
            )
        };
        let answer = Request::from_json(options)?.answer(mode.parse()?, source()?)?;
        let text = serde_json::to_string(&answer)
            .map_err(|cause| Failure(Status::InternalError, cause.to_string()))?;
        *json = c_string(&text).into_raw();
        Ok(Status::Ok)
    })
}
