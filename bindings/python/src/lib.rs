//! `gfxlens._native`, on which the functions in `python/gfxlens/__init__.py` are built.

mod instruction;
mod json;
mod listing;

use gfxlens_api::request::{Records, Refusal, Request, Source};
use listing::Listing;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use std::path::PathBuf;

pyo3::import_exception!(gfxlens.errors, Error);

#[derive(FromPyObject)]
enum GivenSource {
    Text(String),
    Bytes(PyBackedBytes),
    /// What a file holds, and its folder.
    File(PyBackedBytes, PathBuf),
}

/// Gives the records and the warnings. `options` is a JSON object.
#[pyfunction]
fn answer<'py>(
    py: Python<'py>,
    mode: &str,
    source: GivenSource,
    options: &str,
) -> PyResult<(Bound<'py, PyAny>, Vec<String>)> {
    let source = match source {
        GivenSource::Text(text) => Source::Text(text),
        GivenSource::Bytes(bytes) => Source::Bytes(bytes.to_vec()),
        GivenSource::File(bytes, folder) => Source::File { bytes: bytes.to_vec(), folder },
    };
    let answer =
        py.detach(|| Request::from_json(options)?.answer(mode.parse()?, source)).map_err(raised)?;
    let records = match answer.records {
        Records::Listing(listing) => Listing::new(listing).into_bound_py_any(py)?,
        records => json::to_python(py, &records)?,
    };
    Ok((records, answer.warnings))
}

fn raised(refusal: Refusal) -> PyErr {
    let (line, column) = refusal.place.unzip();
    Error::new_err((refusal.message, line, column))
}

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::answer;
    #[pymodule_export]
    use super::instruction::Instruction;
    #[pymodule_export]
    use super::listing::{Listing, ListingIterator};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
