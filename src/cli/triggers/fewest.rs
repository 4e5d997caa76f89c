//! The `fewest` command.

use super::shards::{Ran, Shards};
use crate::answer::fewest::Fewest;
use crate::cli::{Options, Status, input, output};
use crate::error::Result;
use crate::fewest::{Plan, Settings};
use crate::shard::{Job, Merged};

/// Search by random walks for few packets that leave one board
#[derive(clap::Args)]
#[command(
    after_help = "The answer is an upper bound, and the same seed always gives the same one.\n\n\
    Examples:\n  dejaku fewest --geometry 6x6\n  \
    dejaku fewest --seed 7 --walks 64 --steps 50000000 --store walks"
)]
pub(in crate::cli) struct Arguments {
    /// The seed of the random numbers
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,
    /// How many walks to take
    #[arg(long, value_name = "N", default_value_t = Settings::default().walks)]
    walks: usize,
    /// The steps of search in each walk
    #[arg(long, value_name = "N", default_value_t = Settings::default().steps)]
    steps: u64,
    /// Start every walk from this set, which must leave one board [default: from random boards]
    #[arg(long, value_name = "PACKETS")]
    from: Option<String>,
    #[command(flatten)]
    shards: Shards,
}

impl Arguments {
    pub fn run(self, options: &Options) -> Result<Status> {
        let Self { seed, walks, steps, from, shards } = self;
        let given = options.given_geometry.as_ref();
        let from = from.map(|text| input::packets(&text, "--from", given)).transpose()?;
        let geometry = from.as_ref().map_or(options.geometry(), |set| set.geometry().clone());
        let settings = Settings { seed, walks, steps, from };
        let found = match shards.run(&Job::fewest(&geometry, settings.clone()), options)? {
            Ran::Shard => return Ok(Status::Answered),
            Ran::Job(Merged::Fewest(found)) => found,
            _ => {
                let budget = &mut options.budget();
                let plan = Plan::new(&geometry, settings, budget)?;
                let bar = output::progress("walks", walks as u64);
                bar.tick();
                plan.search(budget, || bar.inc(1))?
            }
        };
        options.answer(&Fewest::of(&found))
    }
}
