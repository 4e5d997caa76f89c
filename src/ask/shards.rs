//! Long searches in shards, which a folder keeps.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::Serialize;

use super::argument::arguments;
use super::context::Context;
use super::request::{Request, request};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::shard::{self, Merged};
#[doc(hidden)]
pub use crate::shard::{Shard, Store as Folder, Work};

/// All that decides a long search's answer. Its text is how a store and a worker know it.
#[derive(Clone, Debug)]
pub struct Job(pub(super) shard::Job);

impl Job {
    /// The store of this job, as it is now. Without a number of `shards`, it takes the one in use.
    #[doc(hidden)]
    pub fn open(&self, folder: &Path, shards: Option<usize>) -> Result<Folder> {
        Folder::open(folder, &self.0, shards)
    }

    /// The tables that all its shards need.
    #[doc(hidden)]
    pub fn prepare(&self, budget: &mut Budget) -> Result<Work> {
        self.0.prepare(budget)
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.to_json())
    }
}

impl FromStr for Job {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        shard::Job::from_json(text).map(Self)
    }
}

/// A folder that keeps each finished shard, so that a search computes only those that it lacks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Store {
    pub folder: PathBuf,
    /// How many shards there are. By default as many as the folder's have, or else 64.
    pub shards: Option<usize>,
    /// Compute no shard, and fail if one is missing.
    pub merge: bool,
}

arguments! {
    Job: |given| given.text()?.parse();
    Store: |given| Ok(Store { shards: given.get("shards")?, ..Store::new(given.get::<PathBuf>("folder")?) });
}

impl Store {
    /// The folder is made if it is not there.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), shards: None, merge: false }
    }

    /// The result of a whole job. Each shard has the context's budget, and no default one.
    pub(super) fn run(&self, job: &Job, context: &Context) -> Result<Merged> {
        if self.merge && !self.folder.is_dir() {
            let folder = self.folder.display();
            return Err(Error::input(format!("cannot merge {folder}: no such folder")));
        }
        let folder = job.open(&self.folder, self.shards)?;
        if !self.merge {
            fill(&folder, &folder.missing(), context)?;
        }
        folder.merge()
    }
}

fn fill(folder: &Folder, shards: &[Shard], context: &Context) -> Result<()> {
    folder.damaged().iter().for_each(|sentence| context.warn(sentence));
    let advance = |parts| context.advance("shards", parts, shards.len());
    if !shards.is_empty() {
        advance(0);
    }
    folder.fill(shards, &context.budget_or(u64::MAX), || advance(1))
}

request! {
    /// Computes shard `number` of `count`, from 1, unless the folder has it.
    ComputeShard(job: &Job, folder: &Path; number: usize, count: usize)
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Stored {
    pub shard: usize,
    pub of: usize,
    pub file: String,
    /// False if the store had it already.
    pub computed: bool,
}

impl Request for ComputeShard<'_> {
    type Answer = Stored;

    fn run_within(&self, _: &mut Budget, context: &Context) -> Result<Stored> {
        let shard = Shard::new(self.number, self.count)?;
        let folder = self.job.open(self.folder, Some(self.count))?;
        let computed = folder.missing().contains(&shard);
        fill(&folder, computed.then_some(shard).as_slice(), context)?;
        let file = folder.path(shard).display().to_string();
        Ok(Stored { shard: self.number, of: self.count, file, computed })
    }
}

impl fmt::Display for Stored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shard, of, file, computed } = self;
        write!(f, "shard {shard}/{of} is {} in {file}", if *computed { "now" } else { "already" })
    }
}
