//! Saving a file.

use leptos::prelude::{document, set_timeout};
use std::time::Duration;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

/// Time enough for the browser to ask where to save it.
const LIFETIME: Duration = Duration::from_secs(300);

pub fn save(name: &str, media_type: &str, text: &str) {
    let start = || -> Result<(), JsValue> {
        let options = BlobPropertyBag::new();
        options.set_type(media_type);
        let parts = js_sys::Array::of1(&text.into());
        let blob = Blob::new_with_str_sequence_and_options(&parts, &options)?;
        let url = Url::create_object_url_with_blob(&blob)?;
        let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        link.set_href(&url);
        link.set_download(name);
        link.click();
        set_timeout(move || _ = Url::revoke_object_url(&url), LIFETIME);
        Ok(())
    };
    if let Err(error) = start() {
        web_sys::console::error_2(&"gfxlens could not save the file:".into(), &error);
    }
}
