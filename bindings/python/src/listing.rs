//! The instructions of a source, as a sequence that holds none of them.

use crate::instruction::Instruction;
use gfxlens_api::request::{self, Position};
use pyo3::prelude::*;
use std::sync::Arc;

/// What `gfxlens.Listing` is built on.
#[pyclass(frozen, module = "gfxlens._native")]
pub struct Listing(Arc<request::Listing>);

impl Listing {
    pub fn new(listing: request::Listing) -> Listing {
        Listing(Arc::new(listing))
    }
}

#[pymethods]
impl Listing {
    fn __len__(&self, py: Python<'_>) -> usize {
        py.detach(|| self.0.count())
    }

    fn __iter__(&self) -> ListingIterator {
        ListingIterator { listing: self.0.clone(), position: Position::default() }
    }

    /// The instruction with this index, if there are so many.
    fn get(&self, index: usize) -> Option<Instruction> {
        Some(Instruction::new(self.0.clone(), self.0.row(index)?))
    }
}

#[pyclass(module = "gfxlens._native")]
pub struct ListingIterator {
    listing: Arc<request::Listing>,
    position: Position,
}

#[pymethods]
impl ListingIterator {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Option<Instruction> {
        let row = self.listing.advance(&mut self.position)?;
        Some(Instruction::new(self.listing.clone(), row))
    }
}
