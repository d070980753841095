//! An instruction whose attributes are worked out when they are read.

use crate::json;
use gfxlens_api::Detail;
use gfxlens_api::request::{Listing, Row};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use std::sync::Arc;

/// An instruction, a word that is not one, or text that was not understood.
///
/// Each key of `gfxlens --explain --json` is an attribute, which is None where the key is absent.
#[pyclass(frozen, mapping, module = "gfxlens")]
pub struct Instruction {
    listing: Arc<Listing>,
    row: Row,
    plain: PyOnceLock<Py<PyAny>>,
    explained: PyOnceLock<Py<PyAny>>,
}

impl Instruction {
    pub fn new(listing: Arc<Listing>, row: Row) -> Instruction {
        Instruction { listing, row, plain: PyOnceLock::new(), explained: PyOnceLock::new() }
    }

    fn new_record<'py>(&self, py: Python<'py>, detail: Detail) -> PyResult<Bound<'py, PyAny>> {
        json::to_python(py, &self.listing.record(&self.row, detail))
    }

    fn record<'py>(&self, py: Python<'py>, detail: Detail) -> PyResult<&Bound<'py, PyAny>> {
        let kept = if detail == Detail::Plain { &self.plain } else { &self.explained };
        Ok(kept.get_or_try_init(py, || self.new_record(py, detail).map(Bound::unbind))?.bind(py))
    }
}

/// The methods, with a getter for each of the keys. PyO3 cannot expand a macro among its methods.
macro_rules! methods {
    ($($detail:path => $($key:ident)*;)*) => {
        #[pymethods]
        impl Instruction {
            // A walk through a large file asks for these, so they need no record.

            #[getter]
            fn text(&self) -> String {
                self.row.code().map(|(_, instruction)| instruction.text()).unwrap_or_default()
            }

            #[getter]
            fn valid(&self) -> bool {
                self.row.code().is_some_and(|(_, instruction)| instruction.is_valid())
            }

            $($(
                #[getter]
                fn $key<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                    self.record(py, $detail)?.call_method1("get", (stringify!($key),))
                }
            )*)*

            /// Its JSON record, which has the explanation if it came from `explain`.
            fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                self.new_record(py, self.listing.detail())
            }

            fn __getitem__<'py>(&self, py: Python<'py>, key: &str) -> PyResult<Bound<'py, PyAny>> {
                self.record(py, self.listing.detail())?.get_item(key)
            }

            fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
                let text = if self.valid() { self.text() } else { "not valid".into() };
                Ok(format!("<Instruction {}: {text}>", self.address(py)?))
            }
        }
    };
}

methods! {
    Detail::Plain => line address bytes encoding problem would_be labels demangled descriptor
        metadata pc branch_target relocation arguments reference source_line mcpu guessed;
    Detail::Explained => format fields following_fields summary effects operands reasons cpus
        notes valid_on;
}
