//! Sharing the page's one thread with the browser, through `static/runtime.js`.

use futures::future::{AbortHandle, abortable};
use js_sys::{Promise, Uint8Array, futures::JsFuture};
use leptos::task::spawn_local;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "./runtime.js")]
extern "C" {
    /// Lets the service worker start its downloads, which would have slowed the first decode.
    #[wasm_bindgen(js_name = afterFirstDecode)]
    pub fn after_first_decode();

    #[wasm_bindgen(js_name = nextTask)]
    fn next_task() -> Promise;

    fn pause(milliseconds: u32) -> Promise;
}

/// Lets the browser handle input and draw.
pub async fn take_a_break() {
    _ = JsFuture::from(next_task()).await;
}

pub async fn wait(milliseconds: u32) {
    _ = JsFuture::from(pause(milliseconds)).await;
}

/// Copying more than this to fresh memory takes longer than a frame.
const BYTES_PER_TURN: usize = 2 << 20;

/// Copies into the module's memory, with breaks.
pub async fn copy_in(array: &Uint8Array) -> Vec<u8> {
    let length = array.length() as usize;
    let mut bytes = Vec::with_capacity(length);
    while bytes.len() < length {
        let (start, end) = (bytes.len(), length.min(bytes.len() + BYTES_PER_TURN));
        if start > 0 {
            take_a_break().await;
        }
        bytes.resize(end, 0);
        array.subarray(start as u32, end as u32).copy_to(&mut bytes[start..]);
    }
    bytes
}

/// Copies out of the module's memory, with breaks.
pub async fn copy_out(bytes: &[u8]) -> Uint8Array {
    let (array, mut start) = (Uint8Array::new_with_length(bytes.len() as u32), 0);
    for chunk in bytes.chunks(BYTES_PER_TURN) {
        if start > 0 {
            take_a_break().await;
        }
        let end = start + chunk.len() as u32;
        array.subarray(start, end).copy_from(chunk);
        start = end;
    }
    array
}

/// Work that goes on between events, until it is done or this is dropped.
pub struct Running(AbortHandle);

impl Running {
    pub fn start(work: impl Future<Output = ()> + 'static) -> Running {
        let (work, stop) = abortable(work);
        spawn_local(async { _ = work.await });
        Running(stop)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.abort();
    }
}
