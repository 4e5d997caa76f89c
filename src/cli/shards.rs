//! `--store`, `--shard` and `--merge`, for every search that can be split.

use std::path::PathBuf;

use serde_json::json;

use super::options::Options;
use super::output::{self, Status};
use crate::ask::shards::{ComputeShard, Job, Store};
use crate::error::Result;
use crate::shard::Shard;

#[derive(clap::Args)]
#[command(next_help_heading = "Long searches")]
pub(super) struct Shards {
    /// Keep each finished shard in this folder, and compute only those that it lacks
    #[arg(long, value_name = "DIR")]
    store: Option<PathBuf>,
    /// Compute only shard I of N, from 1, and store it
    #[arg(long, value_name = "I/N", requires = "store")]
    shard: Option<Shard>,
    /// Compute no shard: answer from the store, and fail if it lacks one
    #[arg(long, requires = "store", conflicts_with = "shard")]
    merge: bool,
    /// Compute nothing, and describe the job to the Python package's cluster driver
    #[arg(long, hide = true, requires = "store", conflicts_with_all = ["shard", "merge"])]
    job: bool,
}

impl Shards {
    /// Where the whole search keeps its shards.
    pub fn store(&self) -> Option<Store> {
        self.store.as_ref().map(|folder| Store { merge: self.merge, ..Store::new(folder) })
    }

    /// Answers `--shard` or `--job`. `None` if the whole search is wanted.
    pub fn part(&self, job: &Job, options: &Options) -> Option<Result<Status>> {
        let folder = self.store.as_ref()?;
        if self.job {
            let store = folder.to_string_lossy();
            let task = json!({ "job": job.to_string(), "store": store, "budget": options.budget().left() });
            output::print(&task.to_string());
            return Some(Ok(Status::Answered));
        }
        let shard = self.shard?;
        Some(options.ask(ComputeShard::new(job, folder, shard.number(), shard.count())))
    }
}
