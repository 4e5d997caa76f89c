//! `fewest`.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::context::Context;
use super::request::{Request, request};
use super::shards::{Job, Store};
use crate::budget::Budget;
use crate::error::Result;
use crate::fewest::{Found, Plan, Settings};
use crate::packet::{Board, Geometry, PacketSet};
use crate::prose::{counted, listed};
use crate::shard::{self, Merged};

request! {
    /// Searches by random walks for few packets that leave one board. The answer is an upper bound.
    Fewest(geometry: &Geometry) {
        /// The same seed gives the same answer.
        seed: u64 = Settings::default().seed,
        /// How many walks to take.
        walks: usize = Settings::default().walks,
        /// The steps of search in each walk.
        steps: u64 = Settings::default().steps,
        /// Where every walk starts. By default each starts from a random board.
        start: Option<PacketSet> = None,
        /// Work in shards, and keep them there.
        store: Option<Store> = None,
    }
}

impl Request for Fewest<'_> {
    type Answer = FewPackets;

    fn run_within(&self, budget: &mut Budget, context: &Context) -> Result<FewPackets> {
        let job = self.job()?;
        let found = match self.store.as_ref().map(|store| store.run(&job, context)).transpose()? {
            Some(Merged::Fewest(found)) => found,
            _ => {
                let plan = Plan::new(self.geometry, self.settings(), budget)?;
                context.advance("walks", 0, self.walks);
                plan.search(budget, || context.advance("walks", 1, self.walks))?
            }
        };
        Ok(FewPackets::of(found))
    }
}

impl Fewest<'_> {
    /// What its shards compute.
    pub fn job(&self) -> Result<Job> {
        self.start.iter().try_for_each(|start| self.geometry.ensure_same(start.geometry()))?;
        Ok(Job(shard::Job::fewest(self.geometry, self.settings())))
    }

    fn settings(&self) -> Settings {
        Settings { seed: self.seed, walks: self.walks, steps: self.steps, from: self.start.clone() }
    }
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FewPackets {
    pub geometry: String,
    pub size: usize,
    pub packets: PacketSet,
    pub notation: String,
    pub board: Board,
    /// The size that each walk reached.
    pub walks: Vec<usize>,
}

impl FewPackets {
    pub(crate) fn of(Found { packets, board, sizes }: Found) -> Self {
        Self {
            geometry: packets.geometry().to_string(),
            size: packets.len(),
            notation: packets.notation(),
            packets,
            board,
            walks: sizes,
        }
    }
}

impl fmt::Display for FewPackets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, notation, board, walks, .. } = self;
        let tally = walks.iter().sorted().dedup_with_count();
        let tally = tally.map(|(walks, size)| format!("{size} ({})", counted(walks, "walk")));
        writeln!(f, "size    {size}\npackets {notation}\nboard   {board}\n")?;
        writeln!(f, "The walks reached {}. A smaller set may exist.", listed(tally))
    }
}
