//! Makes an [`Element`] a view that Leptos can build, mount and update.

use super::value::{Fixed, Setting, Slot, Value};
use super::{Element, Handler, Parts};
use leptos::attr::any_attribute::AnyAttribute;
use leptos::prelude::*;
use leptos::tachys::hydration::Cursor;
use leptos::tachys::view::any_view::AnyViewState;
use leptos::tachys::view::{Mountable, Position, PositionState};
use std::borrow::Cow;
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::Node;

/// An element in the DOM, and what keeps it alive to signals and events.
pub struct Built {
    element: web_sys::Element,
    selector: &'static str,
    slots: Vec<(Slot, &'static str)>,
    effects: Vec<RenderEffect<Fixed>>,
    listeners: Vec<Listener>,
    children: Vec<AnyViewState>,
}

impl Render for Element {
    type State = Built;

    fn build(self) -> Built {
        let mut parts = self.0.take();
        let (name, classes) = parts.selector.split_once('.').unwrap_or((parts.selector, ""));
        let element = document().create_element(name).expect("the browser makes elements");
        if !classes.is_empty() {
            element.set_class_name(&classes.replace('.', " "));
        }
        let slots = parts.settings.iter().map(|setting| (setting.slot, setting.name)).collect();
        let (effects, listeners, children) = Default::default();
        let mut built =
            Built { element, selector: parts.selector, slots, effects, listeners, children };
        for child in std::mem::take(&mut parts.children) {
            let mut child = child.build();
            child.mount(&built.element, None);
            built.children.push(child);
        }
        built.dress(parts);
        built
    }

    /// An element of the same shape is kept, and with it the focus and the scroll position.
    fn rebuild(self, old: &mut Built) {
        let slots = self.0.settings.iter().map(|setting| (setting.slot, setting.name));
        let has_same_shape = self.0.selector == old.selector
            && self.0.children.len() == old.children.len()
            && slots.eq(old.slots.iter().copied());
        if !has_same_shape {
            let mut new = self.build();
            old.insert_before_this(&mut new);
            std::mem::replace(old, new).unmount();
            return;
        }
        let mut parts = self.0.take();
        for (child, old) in std::mem::take(&mut parts.children).into_iter().zip(&mut old.children) {
            child.rebuild(old);
        }
        old.dress(parts);
    }
}

impl Built {
    /// Gives the element all of `parts` but the children, in place of what it had.
    fn dress(&mut self, parts: Parts) {
        self.effects.clear();
        self.listeners.clear();
        for Setting { slot, name, value } in parts.settings {
            if let Value::Fixed(fixed) = &value {
                slot.write(&self.element, name, fixed);
                continue;
            }
            let element = self.element.clone();
            self.effects.push(RenderEffect::new(move |old| {
                let new = value.now();
                // The user changes properties too, so the last value that was set says nothing.
                if slot == Slot::Property || old.as_ref() != Some(&new) {
                    slot.write(&element, name, &new);
                }
                new
            }));
        }
        for (event, handler) in parts.listeners {
            self.listeners.push(Listener::new(&self.element, event, handler));
        }
        if let Some(load) = parts.node_ref {
            load(&self.element);
        }
    }
}

/// It listens until it is dropped.
struct Listener {
    element: web_sys::Element,
    event: Cow<'static, str>,
    callback: Closure<dyn Fn(JsValue)>,
}

impl Listener {
    fn new(element: &web_sys::Element, event: Cow<'static, str>, handler: Handler) -> Listener {
        // The owner has the contexts that a handler may ask for.
        let owner = Owner::current().unwrap_or_default();
        let callback: Closure<dyn Fn(JsValue)> =
            Closure::new(move |event| owner.with(|| untrack(|| handler(event))));
        _ = element.add_event_listener_with_callback(&event, callback.as_ref().unchecked_ref());
        Listener { element: element.clone(), event, callback }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let callback = self.callback.as_ref().unchecked_ref();
        _ = self.element.remove_event_listener_with_callback(&self.event, callback);
    }
}

impl Mountable for Built {
    fn mount(&mut self, parent: &web_sys::Element, marker: Option<&Node>) {
        self.element.mount(parent, marker);
    }

    fn unmount(&mut self) {
        self.element.unmount();
    }

    fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
        self.element.insert_before_this(child)
    }

    fn elements(&self) -> Vec<web_sys::Element> {
        vec![self.element.clone()]
    }
}

leptos::tachys::no_attrs!(Element);

/// Leptos asks this of every view, but calls it only to render on a server.
impl RenderHtml for Element {
    type AsyncOutput = Element;
    type Owned = Element;
    const MIN_LENGTH: usize = 0;

    fn into_owned(self) -> Element {
        self
    }

    fn dry_resolve(&mut self) {}

    async fn resolve(self) -> Element {
        self
    }

    fn to_html_with_buf(
        self,
        _: &mut String,
        _: &mut Position,
        _: bool,
        _: bool,
        _: Vec<AnyAttribute>,
    ) {
        unreachable!("the page is rendered only in the browser")
    }

    fn hydrate<const FROM_SERVER: bool>(self, _: &Cursor, _: &PositionState) -> Built {
        unreachable!("the page is rendered only in the browser")
    }
}
