//! What can be a child of an element. Each kind becomes one of a handful of Leptos's views.

use super::Element;
use leptos::prelude::*;

pub trait Content {
    fn view(self) -> AnyView;
}

impl Content for AnyView {
    fn view(self) -> AnyView {
        self
    }
}

impl Content for Element {
    #[inline(never)]
    fn view(self) -> AnyView {
        self.into_any()
    }
}

impl Content for () {
    #[inline(never)]
    fn view(self) -> AnyView {
        self.into_any()
    }
}

/// Always a text node, so that no text is ever taken for markup.
impl Content for String {
    #[inline(never)]
    fn view(self) -> AnyView {
        self.into_any()
    }
}

impl Content for &str {
    #[inline(never)]
    fn view(self) -> AnyView {
        self.to_owned().view()
    }
}

impl Content for u32 {
    fn view(self) -> AnyView {
        self.to_string().view()
    }
}

impl Content for usize {
    fn view(self) -> AnyView {
        self.to_string().view()
    }
}

impl<T: Content> Content for Option<T> {
    fn view(self) -> AnyView {
        self.map_or_else(|| ().view(), T::view)
    }
}

impl<T: Content> Content for Vec<T> {
    fn view(self) -> AnyView {
        self.listed()
    }
}

impl<T: Content, const N: usize> Content for [T; N] {
    fn view(self) -> AnyView {
        self.listed()
    }
}

impl<T: Content, F: Fn() -> T + Send + 'static> Content for F {
    fn view(self) -> AnyView {
        live(self)
    }
}

/// Content that is made anew whenever a signal that it reads changes.
pub fn live<T: Content>(make: impl Fn() -> T + Send + 'static) -> AnyView {
    #[inline(never)]
    fn of_one_type(make: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        make.into_any()
    }
    of_one_type(Box::new(move || make().view()))
}

/// Children without an element of their own.
pub struct Fragment(Vec<AnyView>);

pub fn fragment() -> Fragment {
    Fragment(Vec::new())
}

impl Fragment {
    pub fn child(mut self, content: impl Content) -> Fragment {
        self.0.push(content.view());
        self
    }
}

impl Content for Fragment {
    #[inline(never)]
    fn view(self) -> AnyView {
        self.0.into_any()
    }
}

pub trait Listed {
    /// The items, one after the other.
    fn listed(self) -> AnyView;
}

impl<I: IntoIterator<Item: Content>> Listed for I {
    fn listed(self) -> AnyView {
        let mut items = fragment();
        for item in self {
            items = items.child(item);
        }
        items.view()
    }
}
