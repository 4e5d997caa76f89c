//! The native half of the Python package: the values, and one function for every other request.
//!
//! The doc comments of classes and methods are their Python docstrings.

mod arguments;
mod batch;
mod call;
mod files;
mod game;
mod geometry;
mod map;
mod set;
mod shards;
mod symmetry;

use pyo3::prelude::*;

/// The compiled part of dejaku.
#[pymodule]
mod _dejaku {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::batch::{change_each, rate_each, solve_each};
    #[pymodule_export]
    use crate::call::{ask, spell};
    #[pymodule_export]
    use crate::files::{Reader, convert, write};
    #[pymodule_export]
    use crate::game::Table;
    #[pymodule_export]
    use crate::geometry::Geometry;
    #[pymodule_export]
    use crate::map::{PacketMap, SolvingSymmetry, factor};
    #[pymodule_export]
    use crate::set::{Boards, PacketSet};
    #[pymodule_export]
    use crate::shards::{Store, Work, job};
    #[pymodule_export]
    use crate::symmetry::Symmetry;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The name of every request.
    #[pyfunction]
    fn requests() -> Vec<&'static str> {
        dejaku::ask::by_name::NAMES.to_vec()
    }

    // Python aligns an object to 16 bytes only, so whatever holds the engine's vectors needs a box.
    const _: () = {
        type Values = (Geometry, PacketSet, Symmetry, PacketMap, SolvingSymmetry);
        assert!(align_of::<(Values, Boards, Reader, Store, Table, Work)>() <= 16);
    };

    /// Runs the program on a command line, and gives its exit status.
    #[pyfunction]
    fn main(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| dejaku::cli::run(arguments))
    }
}

/// A name from the Python half of the package.
fn python<'py>(py: Python<'py>, module: &str, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import(format!("dejaku.{module}"))?.getattr(name)
}

/// What a notebook shows for a value, in the format "svg" or "png".
fn picture<'py, T>(value: &Bound<'py, T>, format: &str) -> PyResult<Bound<'py, PyAny>> {
    python(value.py(), "_display", "picture")?.call1((value.as_any(), format))
}
