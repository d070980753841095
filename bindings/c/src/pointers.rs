//! C's pointers as references. Each must be null, or valid for as long as the result is used.

use crate::status::{Failure, Status};
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

pub fn null(name: &str) -> Failure {
    Failure(Status::Misuse, format!("{name} is null"))
}

/// The place for a result, which need not be initialised.
pub unsafe fn out<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut MaybeUninit<T>, Failure> {
    // SAFETY: The caller vouches for the pointer.
    unsafe { pointer.cast::<MaybeUninit<T>>().as_mut() }.ok_or_else(|| null(name))
}

/// An empty array may be null.
pub unsafe fn bytes<'a>(start: *const u8, size: usize, name: &str) -> Result<&'a [u8], Failure> {
    match size {
        0 => Ok(&[]),
        _ if start.is_null() => Err(null(name)),
        // SAFETY: The caller vouches for the pointer and the size.
        _ => Ok(unsafe { std::slice::from_raw_parts(start, size) }),
    }
}

pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, Failure> {
    // SAFETY: The caller vouches for the pointer.
    unsafe { optional_text(pointer, name) }?.ok_or_else(|| null(name))
}

pub unsafe fn optional_text<'a>(
    pointer: *const c_char,
    name: &str,
) -> Result<Option<&'a str>, Failure> {
    // SAFETY: The caller vouches for the pointer, and that the string ends.
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_str());
    text.transpose().map_err(|cause| Failure(Status::BadInput, format!("in {name}: {cause}")))
}
