//! Long searches in pieces, which can run anywhere and in any order, and survive a restart.
//!
//! A [`Job`] is a fixed list of parts. Shard I of N takes every Nth part, from the Ith on, and its
//! result is a small file. A [`Store`] is a folder of those, and merging them gives the answer of
//! the whole job, whatever N was.

mod file;
mod job;
mod store;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

pub use job::Work;
pub(crate) use job::{Job, Merged};
pub use store::Store;

use crate::error::{Error, Result, shorten};
use crate::prose::grouped;

/// Each shard is a file in one folder, and each run reads them all.
const MAX_SHARDS: usize = 100_000;

/// Shard I of N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// `number` counts from 1.
    pub fn new(number: usize, count: usize) -> Result<Self> {
        if !(1..=MAX_SHARDS).contains(&count) {
            let most = grouped(MAX_SHARDS);
            return Err(Error::input(format!("a job has from 1 to {most} shards, not {count}")));
        }
        if !(1..=count).contains(&number) {
            return Err(Error::input(format!(
                "there is no shard {number}: they are numbered from 1 to {count}"
            )));
        }
        Ok(Self { number, count })
    }

    /// Its number, from 1.
    pub fn number(self) -> usize {
        self.number
    }

    /// The number of shards in the job.
    pub fn count(self) -> usize {
        self.count
    }

    /// Whether this shard computes a part. Parts count from 0.
    fn has(self, part: usize) -> bool {
        part % self.count + 1 == self.number
    }

    fn file_name(self) -> String {
        let width = self.count.to_string().len();
        format!("shard-{:0width$}-of-{}.json", self.number, self.count)
    }

    /// The shard whose file has this name.
    fn named(name: &str) -> Option<Self> {
        let numbers = name.strip_prefix("shard-")?.strip_suffix(".json")?.replace("-of-", "/");
        numbers.parse().ok().filter(|shard: &Self| shard.file_name() == name)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().parse().ok();
        let (number, count) =
            text.split_once('/').and_then(|(i, n)| number(i).zip(number(n))).ok_or_else(|| {
                let text = shorten(text, 30);
                Error::input(format!("\"{text}\" is not I/N, for shard I of N")).example("3/64")
            })?;
        Self::new(number, count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
