//! How components describe their elements to Leptos: `tag("p.lead").attr("id", "intro").child("Hi")`.
//!
//! It stands in for `view!`, which gives every view a type of its own, and so its own code to build,
//! update and drop it. Here all elements are of one type, which keeps the page within its budget.
//! As in `view!`, a closure in the place of a value or a child follows the signals that it reads.

mod content;
mod render;
mod value;

pub use content::{Content, Listed, fragment, live};
pub use leptos::ev;
pub use value::IntoValue;

use leptos::prelude::*;
use leptos::tachys::html::{element::ElementType, node_ref::NodeRefContainer};
use send_wrapper::SendWrapper;
use std::borrow::Cow;
use value::{Setting, Slot, Value};
use wasm_bindgen::{JsCast, JsValue};

/// It is one pointer, which is all that each call in a chain has to pass on.
pub struct Element(Box<SendWrapper<Parts>>);

struct Parts {
    selector: &'static str,
    settings: Vec<Setting>,
    listeners: Vec<(Cow<'static, str>, Handler)>,
    node_ref: Option<NodeRefLoader>,
    children: Vec<AnyView>,
}

type Handler = Box<dyn Fn(JsValue)>;
type NodeRefLoader = Box<dyn FnOnce(&web_sys::Element)>;

/// An element from its name and its classes, as CSS writes them: `button.small-button`.
pub fn tag(selector: &'static str) -> Element {
    let (settings, listeners, node_ref, children) = Default::default();
    Element(Box::new(SendWrapper::new(Parts { selector, settings, listeners, node_ref, children })))
}

impl Element {
    /// `false` and `None` leave the attribute out.
    pub fn attr(self, name: &'static str, value: impl IntoValue) -> Element {
        self.set(Slot::Attribute, name, value.into_value())
    }

    pub fn test_id(self, id: &'static str) -> Element {
        self.attr("data-testid", id)
    }

    /// Keeps the browser from correcting or completing what is typed in it.
    pub fn takes_code(self) -> Element {
        self.attr("spellcheck", "false").attr("autocomplete", "off").attr("autocapitalize", "off")
    }

    /// A class that comes and goes.
    pub fn class(self, name: &'static str, is_set: impl IntoValue) -> Element {
        self.set(Slot::Class, name, is_set.into_value())
    }

    pub fn style(self, property: &'static str, value: impl IntoValue) -> Element {
        self.set(Slot::Style, property, value.into_value())
    }

    /// A property of the DOM node, such as a control's present `value`.
    pub fn prop(self, name: &'static str, value: impl IntoValue) -> Element {
        self.set(Slot::Property, name, value.into_value())
    }

    pub fn on<E: ev::EventDescriptor>(
        self,
        event: E,
        handler: impl Fn(E::EventType) + 'static,
    ) -> Element
    where
        E::EventType: JsCast,
    {
        self.listen(event.name(), Box::new(move |event| handler(event.unchecked_into())))
    }

    pub fn node_ref<E: ElementType>(mut self, node_ref: NodeRef<E>) -> Element
    where
        E::Output: JsCast + 'static,
    {
        self.0.node_ref = Some(Box::new(move |element| node_ref.load(element)));
        self
    }

    pub fn child(self, content: impl Content) -> Element {
        self.push(content.view())
    }

    // These are not inlined, since hundreds of calls would each get a copy.

    #[inline(never)]
    fn set(mut self, slot: Slot, name: &'static str, value: Value) -> Element {
        self.0.settings.push(Setting { slot, name, value });
        self
    }

    #[inline(never)]
    fn listen(mut self, event: Cow<'static, str>, handler: Handler) -> Element {
        self.0.listeners.push((event, handler));
        self
    }

    #[inline(never)]
    fn push(mut self, child: AnyView) -> Element {
        self.0.children.push(child);
        self
    }
}
