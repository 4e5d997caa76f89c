//! A folder with the finished shards of one job, split one way.
//!
//! There is no index and no lock. Each shard is written whole under a name of its own, so any
//! number of processes can fill a store, and two that compute the same shard write the same bytes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;

use super::file::{Finished, Unreadable};
use super::{Job, Merged, Shard};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::format::{make_folder, write_whole};
use crate::prose::{counted, listed};

/// A larger file is no shard, and is not read.
const MAX_BYTES: u64 = 1 << 28;
/// How many missing shards an error names.
const MAX_SHARDS_NAMED: usize = 8;

/// A store, as it was when it was opened.
pub struct Store {
    folder: PathBuf,
    job: Job,
    count: usize,
    finished: BTreeMap<usize, Finished>,
    damaged: Vec<String>,
}

impl Store {
    /// Reads a store, or makes one. Without a `count` of shards, it takes the one that is in use.
    pub(crate) fn open(folder: &Path, job: &Job, count: Option<usize>) -> Result<Self> {
        count.map(|count| Shard::new(1, count)).transpose()?;
        make_folder(folder)?;
        let entries = folder.read_dir().and_then(|all| all.map_ok(|one| one.path()).collect());
        let paths: Vec<PathBuf> = entries.map_err(|error| Error::io("read", folder, &error))?;
        let mut sound = Vec::new();
        let mut damaged = Vec::new();
        for path in paths.into_iter().sorted() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            // Files that are being written are hidden.
            if name.starts_with('.') {
                continue;
            }
            match (read(&path)?, Shard::named(&name)) {
                (Ok(finished), _) => sound.push((path, finished)),
                (Err(fault), Some(shard)) => damaged.push((path, shard, fault)),
                (Err(_), None) => {}
            }
        }
        let in_use = sound.iter().map(|one| one.1.shard).chain(damaged.iter().map(|one| one.1));
        let count = count.or(in_use.map(Shard::count).next()).unwrap_or(job.usual_shards());
        let sentence = |(path, _, fault): (PathBuf, Shard, &str)| {
            format!("{} is damaged: {fault}", path.display())
        };
        let mut store = Self {
            folder: folder.to_owned(),
            job: job.clone(),
            count,
            finished: BTreeMap::new(),
            damaged: damaged.into_iter().map(sentence).collect(),
        };
        // Files with the right name go first, so that an error names the copy and not the original.
        sound.sort_by_key(|(path, finished)| *path != store.path(finished.shard));
        for (path, finished) in sound {
            store.admit(&path, finished).map_err(|error| error.within(path.display()))?;
        }
        Ok(store)
    }

    fn admit(&mut self, path: &Path, finished: Finished) -> Result<()> {
        self.check(&finished)?;
        let shard = finished.shard;
        let own = self.path(finished.shard);
        if path != own {
            let own = own.display();
            return Err(Error::input(if self.finished.contains_key(&shard.number) {
                format!("this is a duplicate of shard {shard}, which is in {own}")
            } else {
                format!("this is shard {shard}, which belongs in {own}")
            }));
        }
        self.finished.insert(shard.number, finished);
        Ok(())
    }

    fn check(&self, Finished { job, shard, plan, .. }: &Finished) -> Result<()> {
        let cause = if job.to_json() != self.job.to_json() {
            format!("this shard is of another job, {job}; each job needs a store of its own")
        } else if shard.count != self.count {
            format!(
                "this is shard {shard}, which would overlap shards of {}; a store holds one split",
                self.count
            )
        } else if let Some(other) = self.finished.values().next().filter(|one| one.plan != *plan) {
            format!(
                "shards {shard} and {} come from releases or engines that split the job differently",
                other.shard
            )
        } else {
            return Ok(());
        };
        Err(Error::input(cause))
    }

    /// The number of shards in the job.
    pub fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn path(&self, shard: Shard) -> PathBuf {
        self.folder.join(shard.file_name())
    }

    /// A sentence for each damaged file. Its shard counts as missing.
    pub fn damaged(&self) -> &[String] {
        &self.damaged
    }

    /// The shards that it lacks.
    pub fn missing(&self) -> Vec<Shard> {
        let numbers = (1..=self.count).filter(|number| !self.finished.contains_key(number));
        numbers.map(|number| Shard { number, count: self.count }).collect()
    }

    /// Keeps what [`super::job::Work::compute`] gave, here or elsewhere, if it belongs here.
    pub fn put(&self, bytes: &[u8]) -> Result<Shard> {
        let finished = Finished::read(bytes).map_err(|unreadable| match unreadable {
            Unreadable::Damaged(fault) => Error::input(format!("a shard came damaged: {fault}")),
            Unreadable::Newer(error) => error,
        })?;
        self.check(&finished)?;
        let path = self.path(finished.shard);
        // Another job may have come to the folder since it was opened.
        if let Ok(other) = read(&path)? {
            self.check(&other).map_err(|error| error.within(path.display()))?;
        }
        write_whole(&path, bytes)?;
        Ok(finished.shard)
    }

    /// Computes these shards here, each within a copy of the budget, and keeps each as it is
    /// `done`.
    pub(crate) fn fill(
        &self,
        shards: &[Shard],
        budget: &Budget,
        done: impl Fn() + Sync,
    ) -> Result<()> {
        if shards.is_empty() {
            return Ok(());
        }
        let work = self.job.prepare(&mut budget.clone())?;
        shards.iter().par_bridge().try_for_each(|&shard| {
            self.put(&work.compute(shard, &mut budget.clone())?).map(|_| done())
        })
    }

    /// The job's result, from the folder as it is now. No shard is computed.
    pub(crate) fn merge(&self) -> Result<Merged> {
        let now = Self::open(&self.folder, &self.job, Some(self.count))?;
        let missing = now.missing();
        if !missing.is_empty() {
            let more = (missing.len() > MAX_SHARDS_NAMED)
                .then(|| format!("{} more", missing.len() - MAX_SHARDS_NAMED));
            let named = missing.iter().take(MAX_SHARDS_NAMED).map(Shard::to_string).chain(more);
            let gap = if now.finished.is_empty() {
                "it has no shard".to_owned()
            } else {
                format!("it lacks {}: {}", counted(missing.len(), "shard"), listed(named))
            };
            let gap = format!("cannot merge {}, since {gap}", self.folder.display());
            return Err(Error::input(std::iter::once(gap).chain(now.damaged).join("; ")));
        }
        let results = now.finished.into_values().map(|finished| finished.result).collect();
        self.job.merge(results).map_err(|error| error.within(self.folder.display()))
    }
}

/// A file's shard, or why it has none. It is an error if the file must not be replaced.
fn read(path: &Path) -> Result<Result<Finished, &'static str>> {
    if !path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_BYTES) {
        return Ok(Err("it is not a shard"));
    }
    let bytes = std::fs::read(path).map_err(|error| Error::io("read", path, &error))?;
    match Finished::read(&bytes) {
        Ok(finished) => Ok(Ok(finished)),
        Err(Unreadable::Damaged(fault)) => Ok(Err(fault)),
        Err(Unreadable::Newer(error)) => Err(error.within(path.display())),
    }
}
