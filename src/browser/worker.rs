//! The page's side of the worker, whose own side is `src/bin/worker.rs`.

use super::runtime::{copy_in, copy_out};
use crate::model::analysis::{Answer, Inquiry};
use crate::model::job::{self, Job, Outcome, Request, Worker};
use js_sys::{Error, Promise, Uint8Array, futures::JsFuture};
use wasm_bindgen::prelude::{JsCast, wasm_bindgen};
use web_sys::{AbortController, AbortSignal};

#[wasm_bindgen(raw_module = "./runtime.js")]
extern "C" {
    #[wasm_bindgen(js_name = runInWorker)]
    fn run_in_worker(job: &[u8], bytes: &Uint8Array, stop: &AbortSignal) -> Promise;
}

pub const WORKER: Worker = |job, bytes| Box::pin(in_worker(job, bytes));

/// Does a job in a worker, which stops if the future is dropped.
pub async fn in_worker(job: &Job, bytes: &[u8]) -> Outcome {
    let outcome = match ask(&Request::Read(job.clone()), bytes).await {
        Ok(answer) => job::decode(&copy_in(&answer).await),
        Err(error) => Err(error.message().into()),
    };
    outcome.unwrap_or_else(|why| Outcome::new(Err(format!("gfxlens could not read it ({why})"))))
}

/// The same for a question about a function.
pub async fn inquire(inquiry: Inquiry, bytes: &[u8]) -> Result<Answer, String> {
    match ask(&Request::Analyse(Box::new(inquiry)), bytes).await {
        Ok(answer) => job::decode(&copy_in(&answer).await)?,
        Err(error) => Err(error.message().into()),
    }
}

async fn ask(request: &Request, bytes: &[u8]) -> Result<Uint8Array, Error> {
    let (bytes, stop) = (copy_out(bytes).await, StopOnDrop(AbortController::new()?));
    let answer = run_in_worker(&job::encode(request), &bytes, &stop.0.signal());
    Ok(JsFuture::from(answer).await?.unchecked_into())
}

struct StopOnDrop(AbortController);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}
