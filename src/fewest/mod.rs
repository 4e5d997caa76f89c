//! The search for few packets that leave one board. It gives an upper bound only.
//!
//! The search is a number of random walks. Each has a stream of random numbers and a number of
//! steps of its own, so they can run in any order.

mod walk;

use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use serde::{Deserialize, Serialize};

use crate::budget::{Budget, Unknown};
use crate::error::{Error, Result};
use crate::packet::{Board, Geometry, PacketSet};
use crate::prose::grouped;
use crate::variety::Clauses;
use walk::Walk;

/// The version of the method. Raise it if a seed's walks change, so that old shards are refused.
pub(crate) const METHOD: u32 = 1;
const MAX_WALKS: usize = 1_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub seed: u64,
    pub walks: usize,
    /// The steps of each walk.
    pub steps: u64,
    /// Where every walk starts, if not from a random board.
    pub from: Option<PacketSet>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seed: 1, walks: 8, steps: 2_000_000, from: None }
    }
}

/// Settings that have been validated.
pub(crate) struct Plan {
    geometry: Geometry,
    settings: Settings,
}

/// The smallest set of each of some walks.
#[derive(Serialize, Deserialize)]
pub(crate) struct Share(Vec<Walked>);

#[derive(Serialize, Deserialize)]
struct Walked {
    walk: usize,
    packets: String,
}

pub(crate) struct Found {
    /// The smallest set of all, from the first walk that has one so small.
    pub packets: PacketSet,
    pub board: Board,
    /// The size that each walk reached.
    pub sizes: Vec<usize>,
}

impl Plan {
    pub fn new(geometry: &Geometry, settings: Settings, budget: &mut Budget) -> Result<Self> {
        if !(1..=MAX_WALKS).contains(&settings.walks) {
            let most = grouped(MAX_WALKS);
            let walks = settings.walks;
            return Err(Error::input(format!("a search has from 1 to {most} walks, not {walks}")));
        }
        if let Some(from) = &settings.from {
            geometry.ensure_same(from.geometry())?;
            let count = from.count(2, budget)?;
            if count != 1 {
                let boards = if count == 0 { "none" } else { "several" };
                let cause = "a walk starts from a set that leaves one board, and this leaves";
                return Err(Error::input(format!("{cause} {boards}")));
            }
        } else if PacketSet::empty(geometry).count(1, budget)? == 0 {
            return Err(Error::input(format!("{geometry} has no board")));
        }
        Ok(Self { geometry: geometry.clone(), settings })
    }

    /// Takes every walk. `progress` is told when one ends.
    pub fn search(&self, budget: &mut Budget, progress: impl Fn() + Sync) -> Result<Found> {
        let share = self.share(&|_| true, budget, progress)?;
        // The confirmation is free, as it is for stored shares, but an interrupt stops it.
        Found::merge_within(&self.geometry, vec![share], &mut budget.part(u64::MAX))
    }

    /// Takes the walks that `has` picks, by their numbers from 0.
    pub fn share(
        &self,
        has: &dyn Fn(usize) -> bool,
        budget: &mut Budget,
        progress: impl Fn() + Sync,
    ) -> Result<Share, Unknown> {
        let Settings { seed, walks, steps, ref from } = self.settings;
        let numbers = (0..walks).filter(|&number| has(number)).collect_vec();
        let walked = budget.run_in_parallel(&numbers, |&number, budget| {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            random.set_stream(number as u64);
            let best =
                Walk::new(&self.geometry, from.as_ref(), random, budget)?.run(steps, budget)?;
            progress();
            Ok(Walked { walk: number + 1, packets: best.notation() })
        })?;
        Ok(Share(walked))
    }
}

impl Found {
    /// The SAT solver, which may have had no part in the walks, confirms the best set.
    pub fn merge(geometry: &Geometry, shares: Vec<Share>) -> Result<Self> {
        Self::merge_within(geometry, shares, &mut Budget::unlimited())
    }

    fn merge_within(geometry: &Geometry, shares: Vec<Share>, budget: &mut Budget) -> Result<Self> {
        let walks = shares.into_iter().flat_map(|share| share.0).sorted_by_key(|one| one.walk);
        let mut sizes = Vec::new();
        let mut smallest: Option<PacketSet> = None;
        for walk in walks {
            let set = PacketSet::parse(&walk.packets, Some(geometry))?;
            sizes.push(set.len());
            if smallest.as_ref().is_none_or(|best| set.len() < best.len()) {
                smallest = Some(set);
            }
        }
        let packets = smallest.ok_or(Unknown::Unconfirmed)?;
        let mut clauses = Clauses::new(&packets);

        let board = clauses.board([], [], budget)?.ok_or(Unknown::Unconfirmed)?;
        for placed in board.placements() {
            if clauses.board([placed], [], budget)?.is_some() {
                return Err(Unknown::Unconfirmed.into());
            }
        }
        Ok(Self { packets, board, sizes })
    }
}
