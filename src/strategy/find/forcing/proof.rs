//! The smallest proof that one supposition fails.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::network::Network;
use crate::strategy::find::*;
use crate::strategy::step::Link;

pub(super) const NEVER: u32 = u32::MAX;

/// The consequences of one supposition, each with the size of its smallest proof.
pub(super) struct Proof<'a> {
    network: &'a Network,
    /// For each candidate: the size of the proof that it holds, and the constraint that forces it.
    holds: Vec<(u32, u16)>,
    /// The size of the proof that it fails, and the rival that holds.
    fails: Vec<(u32, u16)>,
    /// For each constraint: the candidates left, their numbers' XOR, and the others' total size.
    tallies: Vec<(u16, u16, u32)>,
    untouched: Vec<(u16, u16, u32)>,
    queue: BinaryHeap<Reverse<(u32, u16)>>,
}

impl<'a> Proof<'a> {
    pub fn new(network: &'a Network) -> Self {
        let tally = |constraint| {
            let members = network.members(constraint);
            (members.len() as u16, members.fold(0, |all, member| all ^ member as u16), 0)
        };
        let untouched = (0..network.constraints.len()).map(tally).collect_vec();
        let unknown = vec![(NEVER, 0); network.placements.len()];
        let tallies = untouched.clone();
        let queue = BinaryHeap::new();
        Self { network, holds: unknown.clone(), fails: unknown, tallies, untouched, queue }
    }

    /// The size of the smallest refutation, up to `limit`, and the constraint that it empties.
    pub fn refute(&mut self, victim: usize, mut limit: u32) -> Option<(u32, usize)> {
        let network = self.network;
        self.holds.fill((NEVER, 0));
        self.fails.fill((NEVER, 0));
        self.tallies.copy_from_slice(&self.untouched);
        self.queue.clear();
        self.holds[victim].0 = 1;
        self.queue.push(Reverse((1, victim as u16)));
        if network.degenerate {
            self.assume_singles();
        }
        let mut best = None;
        while let Some(Reverse((size, held))) = self.queue.pop().filter(|next| next.0.0 < limit) {
            if self.holds[usize::from(held)].0 != size || self.fails[usize::from(held)].0 <= size {
                continue;
            }
            for rival in
                network.constraints_of(held.into()).flat_map(|number| network.members(number))
            {
                if rival == usize::from(held) || self.fails[rival].0 != NEVER {
                    continue;
                }
                self.fails[rival] = (size + 1, held);
                for constraint in network.constraints_of(rival) {
                    let (left, last, total) = &mut self.tallies[constraint];
                    *left -= 1;
                    *last ^= rival as u16;
                    // Sizes this large all have the top level, so they need not be told apart.
                    *total = (*total + size + 1).min(NEVER / 4);
                    if *left == 0 && *total <= limit {
                        best = Some((*total, constraint));
                        limit = *total - 1;
                    } else if *left == 1
                        && *total + 1 < self.holds[usize::from(*last)].0.min(limit)
                        && (network.dynamic || self.untouched[constraint].0 == 2)
                    {
                        self.holds[usize::from(*last)] = (*total + 1, constraint as u16);
                        self.queue.push(Reverse((*total + 1, *last)));
                    }
                }
            }
        }
        best
    }

    /// Queues each candidate that is alone in a constraint, whatever is supposed.
    fn assume_singles(&mut self) {
        for (constraint, &(left, last, _)) in self.untouched.iter().enumerate() {
            if left == 1 && self.holds[usize::from(last)].0 == NEVER {
                self.holds[usize::from(last)] = (2, constraint as u16);
                self.queue.push(Reverse((2, last)));
            }
        }
    }

    pub fn sketch<'g, const W: usize>(
        &self,
        at: &Position<'g, W>,
        victim: usize,
        broken: usize,
    ) -> PatternBuilder<'g, W> {
        let supposed = Some(self.network.placements[victim]);
        let mut sketch = PatternBuilder::new(at.grid, Pattern { supposed, ..Pattern::default() });
        let mut shown = vec![[false; 2]; self.holds.len()];
        shown[victim][1] = true;
        self.show(at, (broken, None), &mut shown, &mut sketch);
        sketch
    }

    /// Shows why a constraint has only `last` left, or nothing. `shown` tells for each candidate
    /// whether its failing, and its holding, have been shown before.
    fn show<const W: usize>(
        &self,
        at: &Position<W>,
        (constraint, last): (usize, Option<usize>),
        shown: &mut [[bool; 2]],
        sketch: &mut PatternBuilder<W>,
    ) {
        let network = self.network;
        let geometry = &at.grid.geometry;
        let failed = network.members(constraint).filter(|&member| Some(member) != last);
        for member in failed.clone() {
            let cause = usize::from(self.fails[member].1);
            if !std::mem::replace(&mut shown[cause][1], true) {
                self.show(at, (self.holds[cause].1.into(), Some(cause)), shown, sketch);
            }
            if !std::mem::replace(&mut shown[member][0], true) {
                let [from, to] =
                    [cause, member].map(|candidate| vec![network.placements[candidate]]);
                sketch.pattern.links.push(Link { from, to, strong: false, house: None });
            }
        }
        let number = network.constraints[constraint].0;
        let lost = at.grid.marks(geometry.constraints()[number].iter().copied()) - at.open;
        sketch.trigger |= lost;
        let mut from = failed.map(|member| network.placements[member]).collect_vec();
        if from.is_empty() {
            from = at.grid.indices(lost);
        }
        sketch.pattern.links.push(Link {
            from,
            to: last.map(|last| network.placements[last]).into_iter().collect(),
            strong: true,
            house: number.checked_sub(geometry.cell_count()).map(|slot| slot / at.grid.size),
        });
    }
}
