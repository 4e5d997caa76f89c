//! `--store`, `--shard` and `--merge`, for every search that can be split.

use std::path::PathBuf;

use serde_json::json;

use crate::answer::shard::Stored;
use crate::cli::{Options, output};
use crate::error::{Error, Result};
use crate::shard::{Job, Merged, Shard, Store};

#[derive(clap::Args)]
#[command(next_help_heading = "Long searches")]
pub(in crate::cli) struct Shards {
    /// Keep each finished shard in this folder, and compute only those that it lacks
    #[arg(long, value_name = "DIR")]
    store: Option<PathBuf>,
    /// Compute only shard I of N, from 1, and store it
    #[arg(long, value_name = "I/N", requires = "store")]
    pub shard: Option<Shard>,
    /// Compute no shard: answer from the store, and fail if it lacks one
    #[arg(long, requires = "store", conflicts_with = "shard")]
    merge: bool,
    /// Compute nothing, and describe the job to the Python package's cluster driver
    #[arg(long, hide = true, requires = "store", conflicts_with_all = ["shard", "merge"])]
    job: bool,
}

pub(in crate::cli) enum Ran {
    /// There is no store, so the command must search by itself.
    Nothing,
    /// One shard or none, and the report on it is printed.
    Shard,
    Job(Merged),
}

impl Shards {
    pub fn run(&self, job: &Job, options: &Options) -> Result<Ran> {
        let Some(folder) = &self.store else { return Ok(Ran::Nothing) };
        if self.job {
            let (store, budget) = (folder.to_string_lossy(), options.budget().left());
            output::print(
                &json!({ "job": job.to_json(), "store": store, "budget": budget }).to_string(),
            );
            return Ok(Ran::Shard);
        }
        if self.merge && !folder.is_dir() {
            return Err(Error::input(format!("cannot merge {}: no such folder", folder.display())));
        }
        let store = Store::open(folder, job, self.shard.map(Shard::count))?;
        let missing = store.missing();
        let is_wanted = |&shard: &Shard| !self.merge && self.shard.is_none_or(|one| one == shard);
        let wanted: Vec<_> = missing.iter().copied().filter(is_wanted).collect();
        for sentence in store.damaged().iter().filter(|_| !self.merge) {
            output::message(format_args!("warning: {sentence}"));
        }
        if !wanted.is_empty() {
            let bar = output::progress("shards", wanted.len() as u64);
            bar.tick();
            store.fill(&wanted, &options.budget(), || bar.inc(1))?;
        }
        let Some(shard) = self.shard else { return store.merge().map(Ran::Job) };
        options.answer(&Stored::new(&store, shard, !wanted.is_empty()))?;
        Ok(Ran::Shard)
    }
}
