//! What the scripts in `static/` do for the module, and the two ways in that they call.

use crate::model::job::{self, Answer, Job, Outcome};
use js_sys::{Promise, Uint8Array, futures::JsFuture};
use std::panic::PanicHookInfo;
use wasm_bindgen::prelude::{JsCast, JsValue, wasm_bindgen};
use web_sys::{AbortController, AbortSignal};

#[wasm_bindgen(raw_module = "./runtime.js")]
extern "C" {
    /// Whether all of the page's code is there.
    #[wasm_bindgen(js_name = hasExtension)]
    pub fn has_extension() -> bool;

    /// Blocks the page until it is.
    #[wasm_bindgen(js_name = loadExtensionNow)]
    pub fn load_extension_now();

    /// Lets the browser fetch what the first decode did without.
    #[wasm_bindgen(js_name = afterFirstDecode)]
    pub fn after_first_decode();

    #[wasm_bindgen(js_name = runInWorker)]
    fn run_in_worker(job: &[u8], bytes: &Uint8Array, stop: &AbortSignal) -> Promise;

    #[wasm_bindgen(js_name = loadExtension)]
    fn load_extension() -> Promise;

    #[wasm_bindgen(js_name = nextTask)]
    fn next_task() -> Promise;

    fn pause(milliseconds: u32) -> Promise;

    /// Tells the user that the module has stopped for good.
    fn crash(cause: &str);
}

pub fn report_panic(panic: &PanicHookInfo) {
    // Places in the source come with the extension, and are zeros until then.
    let place = panic.location().filter(|place| place.line() != 0);
    let place = place.map(|place| format!(" at {place}")).unwrap_or_default();
    crash(&format!("panicked{place}: {}", panic.payload_as_str().unwrap_or_default()));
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
async fn copy_out(bytes: &[u8]) -> Uint8Array {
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

/// Waits for the rest of the page's code, or says why it did not come.
pub async fn extension() -> Result<(), String> {
    JsFuture::from(load_extension()).await.map(drop).map_err(message_of)
}

fn message_of(error: JsValue) -> String {
    error.unchecked_into::<js_sys::Error>().message().into()
}

/// Does a job in a worker, which stops if the future is dropped.
pub async fn in_worker(job: &Job, bytes: &[u8]) -> Outcome {
    struct StopOnDrop(AbortController);
    impl Drop for StopOnDrop {
        fn drop(&mut self) {
            self.0.abort();
        }
    }
    let answer = async {
        JsFuture::from(load_extension()).await?;
        let (bytes, stop) = (copy_out(bytes).await, StopOnDrop(AbortController::new()?));
        JsFuture::from(run_in_worker(&job::encode(job), &bytes, &stop.0.signal())).await
    };
    match answer.await {
        Ok(answer) => {
            let message = copy_in(&answer.unchecked_into()).await;
            let mut answer = Answer::new(&message);
            while answer.advance() {
                take_a_break().await;
            }
            answer.outcome
        }
        Err(error) => {
            Outcome::new(Err(format!("gfxlens could not read it ({})", message_of(error))))
        }
    }
}

/// The worker's side of [`in_worker`].
#[wasm_bindgen(js_name = runJob)]
pub fn run_job(job: &[u8], bytes: Vec<u8>) -> Vec<u8> {
    job::encode_answer(job::decode_start::<Job>(job).0.run(bytes))
}

#[wasm_bindgen(js_name = showPage)]
pub fn show_page() {
    super::api::install();
    leptos::mount::mount_to_body(crate::components::app);
}
