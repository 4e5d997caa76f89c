//! What `dejaku.cluster` needs: the driver's store, and a worker's tables.

use std::path::PathBuf;

use dejaku::ask::Context;
use dejaku::ask::by_name::{self, Scope};
use dejaku::ask::shards::{self, Folder, Job, Shard};
use pyo3::prelude::*;

use crate::arguments::Whole;
use crate::call::{Outcome, long};
use crate::geometry::{self, Named};

/// Dask gives each core a task of its own.
const ONE_THREAD: Option<Whole> = Some(Whole(1));

/// The text by which a store and a worker know the search of this name.
#[pyfunction]
pub fn job(name: &str, arguments: &str, geometry: Option<Named>) -> Outcome<String> {
    let geometry = geometry::given(&geometry);
    let scope = Scope { geometry, context: &Context::new(), finders: &[] };
    Ok(by_name::job(name, arguments, &scope)?.to_string())
}

/// A folder of finished shards, as it was when it was opened.
#[pyclass(module = "dejaku._dejaku", frozen)]
pub struct Store(Folder);

#[pymethods]
impl Store {
    #[new]
    fn new(py: Python, folder: PathBuf, job: &str, shards: Option<Whole>) -> Outcome<Self> {
        Ok(Self(py.detach(|| job.parse::<Job>()?.open(&folder, shards.map(Whole::size)))?))
    }

    fn count(&self) -> usize {
        self.0.count()
    }

    fn missing(&self) -> Vec<usize> {
        self.0.missing().into_iter().map(Shard::number).collect()
    }

    fn damaged(&self) -> &[String] {
        self.0.damaged()
    }

    fn put(&self, py: Python, file: &[u8]) -> Outcome<()> {
        Ok(py.detach(|| self.0.put(file).map(drop))?)
    }
}

/// A job with the tables that all its shards need.
#[pyclass(module = "dejaku._dejaku", frozen)]
pub struct Work(shards::Work);

#[pymethods]
impl Work {
    #[new]
    fn new(py: Python, job: &str, budget: Option<Whole>) -> Outcome<Self> {
        long(py, budget, ONE_THREAD, &[], |context, _| {
            job.parse::<Job>()?.prepare(&mut context.budget_or(u64::MAX))
        })
        .map(Self)
    }

    fn compute(
        &self,
        py: Python,
        number: usize,
        count: usize,
        budget: Option<Whole>,
    ) -> Outcome<Vec<u8>> {
        long(py, budget, ONE_THREAD, &[], |context, _| {
            self.0.compute(Shard::new(number, count)?, &mut context.budget_or(u64::MAX))
        })
    }
}
