//! Following an element's size.

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{HtmlDivElement, ResizeObserver};

/// What `measure` says of the element, kept current as it resizes. It is `initial` until mounted.
pub fn measured(
    element: NodeRef<Div>,
    initial: f64,
    measure: fn(&HtmlDivElement) -> f64,
) -> Memo<f64> {
    let size = RwSignal::new(initial);
    // Effects keep their last result until their owner goes, which ends the observation.
    Effect::new(move |_: Option<Option<Observation>>| {
        let element = element.get()?;
        let observed = element.clone();
        let update = move || _ = size.try_set(measure(&element));
        update();
        let callback = Closure::<dyn Fn()>::new(update);
        let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok()?;
        observer.observe(&observed);
        Some(Observation { observer, _callback: callback })
    });
    Memo::new(move |_| size.get())
}

struct Observation {
    observer: ResizeObserver,
    _callback: Closure<dyn Fn()>,
}

impl Drop for Observation {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
