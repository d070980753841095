//! Overruling the attributes that an input gives its regions.

use crate::Input;

impl Input {
    /// This input, in which each region has what `change` makes of its
    /// [attributes](crate::Region::attributes).
    #[must_use]
    pub fn with_attributes_changed(mut self, change: impl Fn(&str) -> String) -> Input {
        for region in &mut self.regions {
            region.attributes = change(&region.attributes);
        }
        self
    }
}
