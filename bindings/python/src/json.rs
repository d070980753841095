//! Records as Python's dicts and lists.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use serde::Serialize;

/// It goes by way of JSON text, so that the result equals what `json.loads` makes of the command's output.
pub fn to_python<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let json =
        serde_json::to_string(value).map_err(|why| PyValueError::new_err(why.to_string()))?;
    LOADS.import(py, "json", "loads")?.call1((json,))
}
