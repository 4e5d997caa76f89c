//! What `dejaku.cluster` needs: the driver's store, and a worker's tables.

use std::path::PathBuf;

use dejaku::bridge;
use pyo3::prelude::*;

use crate::arguments::Whole;
use crate::call::{Outcome, long};

/// Dask gives each core a task of its own.
const ONE_THREAD: Option<Whole> = Some(Whole(1));

/// A folder of finished shards, as it was when it was opened.
#[pyclass(module = "dejaku._dejaku", frozen)]
pub struct Store(bridge::Store);

#[pymethods]
impl Store {
    #[new]
    fn new(py: Python, folder: PathBuf, job: &str, shards: Option<Whole>) -> Outcome<Self> {
        Ok(Self(py.detach(|| bridge::Store::open(&folder, job, shards.map(Whole::size)))?))
    }

    fn count(&self) -> usize {
        self.0.count()
    }

    fn missing(&self) -> Vec<usize> {
        self.0.missing()
    }

    fn damaged(&self) -> &[String] {
        self.0.damaged()
    }

    fn put(&self, py: Python, file: &[u8]) -> Outcome<()> {
        Ok(py.detach(|| self.0.put(file))?)
    }
}

/// A job with the tables that all its shards need.
#[pyclass(module = "dejaku._dejaku", frozen)]
pub struct Work(bridge::Work);

#[pymethods]
impl Work {
    #[new]
    fn new(py: Python, job: &str, budget: Option<Whole>) -> Outcome<Self> {
        long(py, budget, ONE_THREAD, &[], |call| bridge::Work::prepare(job, call)).map(Self)
    }

    fn compute(
        &self,
        py: Python,
        number: usize,
        count: usize,
        budget: Option<Whole>,
    ) -> Outcome<Vec<u8>> {
        long(py, budget, ONE_THREAD, &[], |call| self.0.compute(number, count, call))
    }
}
