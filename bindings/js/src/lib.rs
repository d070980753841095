//! The WebAssembly module on which the functions in `ts/api.ts` are built.

use gfxlens_api::request::{Answer, Refusal, Request, Source};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// Passes a refusal back as a value, from which the TypeScript makes its own class of error.
#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Answer(Answer),
    Refusal { refusal: String, place: Option<(usize, usize)> },
}

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// Answers a request about some text. `options` is a JSON object.
#[wasm_bindgen(js_name = answerText)]
pub fn answer_text(mode: &str, text: String, options: &str) -> Result<JsValue, JsError> {
    answer(mode, Source::Text(text), options)
}

/// The same for machine code or a code object.
#[wasm_bindgen(js_name = answerBytes)]
pub fn answer_bytes(mode: &str, bytes: Vec<u8>, options: &str) -> Result<JsValue, JsError> {
    answer(mode, Source::Bytes(bytes), options)
}

fn answer(mode: &str, source: Source, options: &str) -> Result<JsValue, JsError> {
    let answer = Request::from_json(options).and_then(|asked| asked.answer(mode.parse()?, source));
    let outcome = match answer {
        Ok(answer) => Outcome::Answer(answer),
        Err(Refusal { message, place, .. }) => Outcome::Refusal { refusal: message, place },
    };
    Ok(outcome.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}
