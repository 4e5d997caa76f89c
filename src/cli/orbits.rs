//! `group orbits`.

use super::output::progress;
use super::triggers::shards::{Ran, Shards};
use super::{Options, Status};
use crate::answer::orbits::{Orbits, Patterns};
use crate::error::Result;
use crate::shard::{Job, Merged};
use crate::symmetry::counting::{Burnside, Region};

/// Count the boards and their classes from nothing, by Burnside's lemma
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  dejaku group orbits --geometry 6x6\n  dejaku group orbits --clues 17\n  \
        dejaku group orbits --automorphisms --store counts"
)]
pub(super) struct Arguments {
    /// Count the classes of patterns of so many cells instead
    #[arg(long, value_name = "N", conflicts_with_all = ["band", "automorphisms", "store"])]
    clues: Option<usize>,
    /// Count the ways to fill the top band, and their classes, instead
    #[arg(long, conflicts_with = "automorphisms")]
    band: bool,
    /// Also count the classes by the order of their automorphism group
    #[arg(long)]
    automorphisms: bool,
    #[command(flatten)]
    shards: Shards,
}

impl Arguments {
    pub fn run(self, options: &Options) -> Result<Status> {
        let (geometry, budget) = (options.geometry(), &mut options.budget());
        if let Some(clues) = self.clues {
            return options.answer(&Patterns::of(&geometry, clues, budget)?);
        }
        let job = Job::orbits(&geometry, self.band, self.automorphisms);
        let table = match self.shards.run(&job, options)? {
            Ran::Shard => return Ok(Status::Answered),
            Ran::Job(Merged::Orbits(table)) => table,
            _ => {
                let (region, bar) = (Region::new(&geometry, self.band)?, progress("Counting", 1));
                bar.tick();
                Burnside::of(region, self.automorphisms, budget, |parts| {
                    bar.set_length(parts as u64);
                    bar.inc(1);
                })?
            }
        };
        options.answer(&Orbits::new(table, &geometry, if self.band { "bands" } else { "boards" }))
    }
}
