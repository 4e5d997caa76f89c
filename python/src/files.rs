//! Files of puzzles.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use dejaku::cli::with_flags;
use dejaku::files::{self, Entry, Format, Hints};
use pyo3::prelude::*;

use crate::call::Outcome;
use crate::geometry::Named;
use crate::set::PacketSet;

/// Gives the line, the set, the note and the error of each puzzle in a file or in its text.
#[pyclass(module = "dejaku._dejaku", frozen)]
pub struct Reader(Mutex<files::Reader>);

#[pymethods]
impl Reader {
    #[new]
    #[pyo3(signature = (geometry, format, column, file = None, text = None))]
    fn new(
        py: Python,
        geometry: Option<Named>,
        format: Option<&str>,
        column: Option<String>,
        file: Option<PathBuf>,
        text: Option<String>,
    ) -> Outcome<Self> {
        let format = format.map(str::parse::<Format>).transpose()?;
        let hints =
            Hints::default().geometry(geometry.map(|named| named.0)).format(format).column(column);
        let reader = match file {
            Some(path) => py.detach(|| files::Reader::open(path, hints))?,
            None => files::Reader::from_text(text.unwrap_or_default(), hints),
        };
        Ok(Self(Mutex::new(reader)))
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> Option<(usize, Option<PacketSet>, String, Option<String>)> {
        let next = || self.0.lock().unwrap_or_else(PoisonError::into_inner).next();
        let Entry { line, set, note, .. } = py.detach(next)?;
        let error = set.as_ref().err().map(|error| with_flags(error.clone()).to_string());
        Some((line, set.ok().map(PacketSet), note, error))
    }
}

/// The text of a file that holds these sets and their notes.
#[pyfunction]
pub fn convert(
    py: Python,
    sets: Vec<(Py<PacketSet>, String)>,
    format: &str,
    lossy: bool,
) -> Outcome<String> {
    let sets: Vec<_> = sets.iter().map(|(set, note)| (&set.get().0, note.as_str())).collect();
    Ok(py.detach(|| format.parse::<Format>()?.write_all(&sets, lossy))?)
}

/// Writes a file whole or not at all.
#[pyfunction]
pub fn write(py: Python, path: PathBuf, data: &[u8]) -> Outcome<()> {
    Ok(py.detach(|| files::write_whole(&path, data))?)
}
