//! Tells whether a puzzle is essentially the same as an earlier one.
//!
//! Equivalent sets have one fingerprint. Others seldom do, so canonical forms, which some
//! geometries make costly, are needed only where fingerprints meet, and a puzzle takes 16 bytes to
//! remember.

use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::Budget;
use crate::error::Result;
use crate::packet::{PacketSet, digits_in};

/// In place of an attempt's number, once its canonical form is known.
const KNOWN: u64 = u64::MAX;
const ROUNDS: usize = 4;

#[derive(Default)]
pub(super) struct Seen {
    /// For each fingerprint, the first attempt that had it.
    firsts: FxHashMap<u64, u64>,
    forms: FxHashSet<PacketSet>,
}

impl Seen {
    /// Records an attempt's set, and tells whether it is new. `redo` recomputes the set of an
    /// earlier attempt.
    pub fn is_new(
        &mut self,
        (attempt, set): (u64, &PacketSet),
        redo: impl FnOnce(u64) -> Result<PacketSet>,
        budget: &mut Budget,
    ) -> Result<bool> {
        let first = match self.firsts.entry(fingerprint(set)) {
            Entry::Occupied(mut entry) => entry.insert(KNOWN),
            Entry::Vacant(entry) => {
                entry.insert(attempt);
                return Ok(true);
            }
        };
        if first != KNOWN {
            self.forms.insert(redo(first)?.canonical(budget)?);
        }
        Ok(self.forms.insert(set.canonical(budget)?))
    }
}

/// Colour refinement: cells that have packets, houses and digits take on their neighbours' colours.
pub(super) fn fingerprint(set: &PacketSet) -> u64 {
    let geometry = set.geometry();
    let cells = (0..geometry.cell_count()).map(|cell| (cell, set.candidates(cell), 1));
    let mut cells = cells.filter(|&(_, mask, _)| mask != geometry.all_digits()).collect_vec();
    let mut houses = vec![0u64; geometry.houses().len()];
    let mut digits = [0u64; 10];
    for _ in 0..ROUNDS {
        for &(cell, mask, colour) in &cells {
            let add = |sum: &mut u64| *sum = sum.wrapping_add(colour);
            geometry.houses_of(cell).iter().for_each(|&house| add(&mut houses[house]));
            digits_in(mask).for_each(|digit| add(&mut digits[digit]));
        }
        for (cell, mask, colour) in &mut cells {
            let in_houses = sum(geometry.houses_of(*cell).iter().map(|&house| houses[house]));
            *colour = mix(in_houses ^ mix(sum(digits_in(*mask).map(|digit| digits[digit]))));
        }
    }
    sum(cells.iter().map(|&(.., colour)| colour))
}

/// A hash of a multiset.
fn sum(colours: impl Iterator<Item = u64>) -> u64 {
    colours.map(mix).fold(0, u64::wrapping_add)
}

fn mix(colour: u64) -> u64 {
    let product = u128::from(colour ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
