//! The closed sets that contain a set, ordered by inclusion.
//!
//! They are the intersections of the set's boards, with the set of all packets at the top. The ones
//! that a closed set covers are the largest of its intersections with one more board.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::budget::{Budget, Unknown};
use crate::packet::PacketSet;

const MAX_BOARDS: usize = 2000;
const MAX_CLOSED: usize = 30_000;

/// A set that holds every packet which it triggers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ClosedSet {
    /// The set.
    pub packets: PacketSet,
    /// The size of its variety.
    pub boards: usize,
    /// The positions in the list, from 0, of the largest closed sets strictly within it.
    pub covers: Vec<usize>,
}

/// The closed sets that contain `set`, smallest first.
pub(crate) fn closed_above(
    set: &PacketSet,
    budget: &mut Budget,
) -> Result<Vec<ClosedSet>, Unknown> {
    let too_many = |limit: usize, things: &str| {
        Unknown::TooLarge(format!("more than the limit of {limit} {things} contain the set"))
    };
    let mut search = set.boards();
    let mut boards = Vec::new();
    while let Some(board) = search.next_within(budget)? {
        if boards.len() == MAX_BOARDS {
            return Err(too_many(MAX_BOARDS, "boards"));
        }
        boards.push(board.packets());
    }

    let mut found = Vec::new();
    let mut pending = vec![PacketSet::full(set.geometry())];
    let mut seen = FxHashSet::default();
    while let Some(closed) = pending.pop() {
        budget.spend(1 + boards.len() as u64)?;
        let others = boards.iter().filter(|board| !closed.is_subset(board));
        let meets = others.map(|board| &closed & board).collect_vec();
        let board_count = boards.len() - meets.len();
        let covered = maximal(meets, budget)?;
        pending.extend(covered.iter().filter(|&smaller| seen.insert(smaller.clone())).cloned());
        if seen.len() >= MAX_CLOSED {
            return Err(too_many(MAX_CLOSED, "closed sets"));
        }
        found.push((closed, board_count, covered));
    }

    found.sort_by_cached_key(|(closed, ..)| (closed.len(), closed.indices().collect_vec()));
    let number: FxHashMap<_, _> = found.iter().map(|(closed, ..)| closed).zip(0..).collect();
    let listed = found.iter().map(|(closed, boards, covered)| ClosedSet {
        packets: closed.clone(),
        boards: *boards,
        covers: covered.iter().map(|smaller| number[smaller]).sorted_unstable().collect(),
    });
    Ok(listed.collect())
}

/// Those sets that lie in no other, each once.
fn maximal(mut sets: Vec<PacketSet>, budget: &mut Budget) -> Result<Vec<PacketSet>, Unknown> {
    sets.sort_unstable_by_key(|set| Reverse(set.len()));
    let mut kept: Vec<PacketSet> = Vec::new();
    for set in sets {
        budget.spend(kept.len() as u64 / 64)?;
        if !kept.iter().any(|larger| set.is_subset(larger)) {
            kept.push(set);
        }
    }
    Ok(kept)
}
