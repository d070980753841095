//! What an element's attributes, classes, styles and properties are set to.

use std::borrow::Cow;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, HtmlElement};

pub enum Value {
    Fixed(Fixed),
    /// Worked out anew whenever a signal that it reads changes.
    Live(Box<dyn Fn() -> Value>),
}

#[derive(Clone, PartialEq, Eq)]
pub enum Fixed {
    Flag(bool),
    Text(Cow<'static, str>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Attribute,
    Class,
    Style,
    Property,
}

pub struct Setting {
    pub slot: Slot,
    pub name: &'static str,
    pub value: Value,
}

impl Value {
    pub fn now(&self) -> Fixed {
        match self {
            Value::Fixed(fixed) => fixed.clone(),
            Value::Live(work_out) => work_out().now(),
        }
    }
}

impl Slot {
    pub fn write(self, element: &Element, name: &str, value: &Fixed) {
        let (is_set, text) = match value {
            Fixed::Flag(is_set) => (*is_set, ""),
            Fixed::Text(text) => (true, &**text),
        };
        // Only a name that is not valid makes these fail.
        _ = match self {
            Slot::Attribute if is_set => element.set_attribute(name, text),
            Slot::Attribute => element.remove_attribute(name),
            Slot::Class => element.class_list().toggle_with_force(name, is_set).map(drop),
            Slot::Style => element.unchecked_ref::<HtmlElement>().style().set_property(name, text),
            Slot::Property => {
                let is_flag = matches!(value, Fixed::Flag(_));
                let value = if is_flag { JsValue::from(is_set) } else { text.into() };
                js_sys::Reflect::set(element, &name.into(), &value).map(drop)
            }
        };
    }
}

pub trait IntoValue {
    fn into_value(self) -> Value;
}

impl IntoValue for bool {
    fn into_value(self) -> Value {
        Value::Fixed(Fixed::Flag(self))
    }
}

impl IntoValue for &'static str {
    fn into_value(self) -> Value {
        Value::Fixed(Fixed::Text(self.into()))
    }
}

impl IntoValue for String {
    fn into_value(self) -> Value {
        Value::Fixed(Fixed::Text(self.into()))
    }
}

impl IntoValue for usize {
    fn into_value(self) -> Value {
        self.to_string().into_value()
    }
}

impl<T: IntoValue> IntoValue for Option<T> {
    fn into_value(self) -> Value {
        self.map_or(false.into_value(), T::into_value)
    }
}

impl<T: IntoValue, F: Fn() -> T + 'static> IntoValue for F {
    fn into_value(self) -> Value {
        Value::Live(Box::new(move || self().into_value()))
    }
}
