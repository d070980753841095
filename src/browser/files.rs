//! Reading a file that the user picked or dropped.

use super::runtime::copy_in;
use js_sys::{Uint8Array, futures::JsFuture};
use web_sys::{DragEvent, File};

/// The page holds a file twice while it reads it, in a tab that may get 2 GiB in all.
pub const MAX_FILE_MIB: u32 = 512;

/// The file's bytes, or why not, as a phrase.
pub async fn bytes_of(file: &File) -> Result<Vec<u8>, String> {
    if file.size() > f64::from(MAX_FILE_MIB << 20) {
        return Err(format!(
            "it is larger than the page's limit of {MAX_FILE_MIB} MiB; \
             the gfxlens command opens larger files"
        ));
    }
    match JsFuture::from(file.array_buffer()).await {
        Ok(buffer) => match copy_in(&Uint8Array::new(&buffer)).await {
            bytes if bytes.is_empty() => Err("it is empty".into()),
            bytes => Ok(bytes),
        },
        Err(_) => Err("the browser could not read it; it may be a folder, or have moved".into()),
    }
}

/// Whether files are being dragged, rather than text.
pub fn carries_files(event: &DragEvent) -> bool {
    event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
}
