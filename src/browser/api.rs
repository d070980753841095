//! `window.gfxlens`, for scripts and the console.

use gfxlens_decoder::Target;
use gfxlens_input::{Detail, Options, read_text};
use js_sys::{Array, Error, Object, Reflect, TypeError};
use serde::Serialize;
use wasm_bindgen::prelude::{Closure, JsValue, UnwrapThrowExt};

pub fn install() {
    let decode = Closure::<dyn Fn(JsValue, JsValue) -> Result<Array, JsValue>>::new(decode);
    let api = Object::new();
    Reflect::set(&api, &"decode".into(), &decode.into_js_value()).unwrap_throw();
    Reflect::set(&js_sys::global(), &"gfxlens".into(), &api).unwrap_throw();
}

/// `decode(text, {mcpu, mattr})`: the records of `gfxlens --explain --json`.
fn decode(text: JsValue, options: JsValue) -> Result<Array, JsValue> {
    let text = text.as_string().ok_or_else(|| TypeError::new("the text must be a string"))?;
    let mcpu = option(&options, "mcpu")?.ok_or_else(|| {
        TypeError::new("say which GPU the code is for, as in {mcpu: \"gfx1201\"}")
    })?;
    let mattr = option(&options, "mattr")?.unwrap_or_default();
    let (target, warnings) = Target::parse(&mcpu, &mattr).map_err(thrown)?;
    for warning in warnings {
        web_sys::console::warn_1(&format!("gfxlens: {warning}").into());
    }

    let input = read_text(&text, &Options::default()).map_err(thrown)?;
    let serializer = serde_wasm_bindgen::Serializer::json_compatible();
    let records = input.records(target, Detail::Explained);
    records.map(|record| record.serialize(&serializer).map_err(JsValue::from)).collect()
}

fn option(options: &JsValue, name: &str) -> Result<Option<String>, JsValue> {
    if options.is_null_or_undefined() {
        return Ok(None);
    }
    if !options.is_object() {
        return Err(TypeError::new("the options must be an object: {mcpu, mattr}").into());
    }
    let value = Reflect::get(options, &name.into())?;
    match value.as_string() {
        None if !value.is_null_or_undefined() => {
            Err(TypeError::new(&format!("{name} must be a string")).into())
        }
        text => Ok(text),
    }
}

fn thrown(error: impl ToString) -> Error {
    Error::new(&error.to_string())
}
