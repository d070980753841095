//! How a call ends, and its message.

use gfxlens_api::request::Refusal;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call ended. After an error, which is negative, `gfxlens_message` gives the cause.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ok = 0,
    /// There are no more instructions.
    End = 1,
    /// The input, the GPU's name or an option is bad.
    BadInput = -1,
    /// A pointer is null, or there is no current instruction.
    Misuse = -2,
    /// A fault in gfxlens itself.
    InternalError = -3,
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// The cause of this thread's last error, or the warnings of a later `gfxlens_decoder_new`.
/// It may be empty, and is never null. It lasts until the thread's next call.
#[unsafe(no_mangle)]
pub extern "C" fn gfxlens_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub(crate) fn set_message(text: &str) {
    // A thread that is ending has nowhere to keep it.
    _ = MESSAGE.try_with(|message| message.replace(c_string(text)));
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// An error's status and message.
pub(crate) struct Failure(pub Status, pub String);

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Failure {
        Failure(Status::BadInput, refusal.message)
    }
}

/// Does the work of a call, and turns a failure or a panic into a status and a message.
pub(crate) fn guard(work: impl FnOnce() -> Result<Status, Failure>) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let cause = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Failure(Status::InternalError, format!("internal error in gfxlens: {cause}")))
    });
    outcome.unwrap_or_else(|Failure(status, message)| {
        set_message(&message);
        status
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("no such row")), Status::InternalError);
        MESSAGE.with_borrow(|message| {
            assert_eq!(&**message, c"internal error in gfxlens: no such row")
        });
    }
}
