//! The two ends of a search on a cluster: the driver's store, and a worker's tables.

use std::path::Path;

use super::Call;
use crate::error::Result;
use crate::shard::{self, Job, Shard};

/// A folder of finished shards, as it was when it was opened.
pub struct Store(shard::Store);

impl Store {
    /// Without a number of `shards`, it takes the one that is in use.
    pub fn open(folder: &Path, job: &str, shards: Option<usize>) -> Result<Self> {
        shard::Store::open(folder, &Job::from_json(job)?, shards).map(Self)
    }

    /// How many shards the job has.
    pub fn count(&self) -> usize {
        self.0.count()
    }

    /// The numbers of those that it lacks.
    pub fn missing(&self) -> Vec<usize> {
        self.0.missing().into_iter().map(Shard::number).collect()
    }

    /// A sentence for each damaged file.
    pub fn damaged(&self) -> &[String] {
        self.0.damaged()
    }

    /// Keeps a shard's file, if it is sound and belongs here.
    pub fn put(&self, file: &[u8]) -> Result<()> {
        self.0.put(file).map(drop)
    }
}

/// A job with the tables that all its shards need.
pub struct Work(shard::Work);

impl Work {
    /// Makes the tables.
    pub fn prepare(job: &str, call: &Call) -> Result<Self> {
        Job::from_json(job)?.prepare(&mut call.budget()).map(Self)
    }

    /// The file of shard `number` of `count`.
    pub fn compute(&self, number: usize, count: usize, call: &Call) -> Result<Vec<u8>> {
        self.0.compute(Shard::new(number, count)?, &mut call.budget())
    }
}
