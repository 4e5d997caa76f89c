//! `group orbits`.

use super::output::progress;
use super::{Options, Status};
use crate::answer::orbits::{Orbits, Patterns};
use crate::error::Result;
use crate::symmetry::counting::{Burnside, Region};

/// Count the boards and their classes from nothing, by Burnside's lemma
#[derive(clap::Args)]
#[group(multiple = false)]
#[command(
    after_help = "Examples:\n  dejaku group orbits --geometry 6x6\n  dejaku group orbits --clues 17"
)]
pub(super) struct Arguments {
    /// Count the classes of patterns of so many cells instead
    #[arg(long, value_name = "N")]
    clues: Option<usize>,
    /// Count the ways to fill the top band, and their classes, instead
    #[arg(long)]
    band: bool,
    /// Also count the classes by the order of their automorphism group
    #[arg(long)]
    automorphisms: bool,
}

impl Arguments {
    pub fn run(self, options: &Options) -> Result<Status> {
        let (geometry, budget) = (options.geometry(), &mut options.budget());
        if let Some(clues) = self.clues {
            return options.answer(&Patterns::of(&geometry, clues, budget)?);
        }
        let (region, noun) = if self.band {
            (Region::band(&geometry)?, "bands")
        } else {
            (Region::whole(&geometry)?, "boards")
        };
        let bar = progress("Counting", 1);
        bar.tick();
        let table = Burnside::of(&region, self.automorphisms, budget, |classes| {
            bar.set_length(classes as u64);
            bar.inc(1);
        })?;
        drop(bar);
        options.answer(&Orbits::new(table, &geometry, noun))
    }
}
