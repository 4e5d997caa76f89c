//! A part of the search for one size, and what searching it gives.

use super::target::{Cells, Layers, Target};
use crate::budget::Unknown;

/// The most triggers of one size that are held before they are sorted into classes.
const MAX_TRIGGERS: usize = 1_500_000;

/// The triggers that hold `chosen`, lack `barred`, and have `quota` more packets in each layer.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub chosen: Layers,
    pub barred: Layers,
    pub quota: [u8; 9],
}

impl Part {
    /// The unfinished layer with the fewest packets to come.
    pub fn smallest_quota(&self) -> Option<usize> {
        (0..9).rev().filter(|&layer| self.quota[layer] > 0).min_by_key(|&layer| self.quota[layer])
    }

    pub fn with(mut self, layer: usize, cell: usize, barred: Cells) -> Self {
        self.chosen[layer] |= 1 << cell;
        self.barred[layer] |= barred;
        self.quota[layer] -= 1;
        self
    }

    pub fn remaining(&self) -> u8 {
        self.quota.iter().sum()
    }

    /// The packets of a layer, chosen or to come.
    pub fn total(&self, layer: usize) -> usize {
        self.chosen[layer].count_ones() as usize + usize::from(self.quota[layer])
    }

    /// Whether enough other digits have enough packets for a rectangle of so many templates.
    pub fn allows(&self, width: usize, digits: usize) -> bool {
        (1..digits).filter(|&layer| self.total(layer) >= width).count() + width >= digits
    }

    /// Whether another digit has a single packet, and every rectangle has a single template.
    pub fn has_digit_with_one_packet(&self, digits: usize) -> bool {
        self.total(digits - 1) == 1 && !(2..digits).any(|width| self.allows(width, digits))
    }

    pub fn bytes(&self) -> impl Iterator<Item = u8> {
        self.chosen.into_iter().chain(self.barred).flat_map(u128::to_le_bytes).chain(self.quota)
    }

    /// The cells that a layer may still take.
    pub fn free(&self, target: &Target, layer: usize) -> Cells {
        target.useful[layer] & !self.chosen[layer] & !self.barred[layer]
    }
}

/// What a search gives: triggers, and the parts with few packets to come, if those are put off.
#[derive(Default)]
pub(super) struct PartOutput {
    pub triggers: Vec<Layers>,
    pub later: Vec<Part>,
    /// Parts with fewer packets to come than this are put off.
    pub below: u8,
}

impl PartOutput {
    pub fn defers(&mut self, part: &Part) -> bool {
        let is_small = part.remaining() < self.below;
        self.later.extend(is_small.then_some(*part));
        is_small
    }
}

/// What one part of a search gives.
#[derive(Default)]
pub(super) struct PartResult {
    /// Minimal triggers of the size. Several may be of one class.
    pub triggers: Vec<Layers>,
    /// Whether the part might have gone on to larger ones.
    pub may_have_larger: bool,
}

/// Stops a search that has found more triggers than fit in memory.
pub(super) fn check_trigger_count(count: usize) -> Result<(), Unknown> {
    if count > MAX_TRIGGERS {
        return Err(Unknown::TooLarge(format!(
            "one size has over {MAX_TRIGGERS} triggers to classify"
        )));
    }
    Ok(())
}
