//! Splits the search on a large grid by how many packets each digit has: the *profile*.
//!
//! Take a board whose own template, that of the target's digit, a trigger T misses. Its n − 1 other
//! templates can be given to the other digits in any order, and T must spoil every order. By Hall's
//! theorem there are then a digits and n − a templates such that T bars each of those digits from a
//! cell of each of those templates. In a minimal trigger every packet of another digit is needed for
//! such a *rectangle*. So its digit is one of a digits that have n − a packets or more each.
//!
//! Below 14 packets in 9×9 that leaves three cases: no other digit, one with 8 or more, or all eight.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Harvest;
use super::hall;
use super::stabiliser::{Stabiliser, branches, image};
use super::target::{Cells, Layers, Target, members};
use super::templates::{self, Tables};
use crate::budget::{Budget, Unknown};

/// The most parts of one size, which keeps their list within a gigabyte.
const MAX_PARTS: usize = 2_000_000;
/// The boards that the solver is asked for, and how many images of each are kept.
const SAMPLES: usize = 16;
const IMAGES: usize = 32;

/// The triggers that hold `chosen`, lack `barred`, and have `quota` more packets in each layer.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub chosen: Layers,
    pub barred: Layers,
    pub quota: [u8; 9],
}

impl Part {
    /// The unfinished layer with the fewest packets to come.
    pub fn scarcest(&self) -> Option<usize> {
        (0..9).rev().filter(|&layer| self.quota[layer] > 0).min_by_key(|&layer| self.quota[layer])
    }

    pub fn with(mut self, layer: usize, cell: usize, barred: Cells) -> Self {
        self.chosen[layer] |= 1 << cell;
        self.barred[layer] |= barred;
        self.quota[layer] -= 1;
        self
    }

    /// The cells that a layer may still take.
    pub fn free(&self, target: &Target, layer: usize) -> Cells {
        target.useful[layer] & !self.chosen[layer] & !self.barred[layer]
    }
}

pub(super) struct Profiled {
    /// Some boards, for the searches to start with. Any would do.
    samples: Vec<Layers>,
    tables: Tables,
    /// For each size, one set of cells from each class, for the target's own digit.
    own: Vec<Vec<Cells>>,
}

impl Profiled {
    pub fn new(
        target: &Target,
        stabiliser: &Stabiliser,
        budget: &mut Budget,
    ) -> Result<Self, Unknown> {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut boards = Vec::new();
        for _ in 0..SAMPLES {
            let (mut packets, mut board) = ([0; 9], None);
            // Each round bars about an eighth of the placements that the last board did not bar.
            for _ in 0..4 {
                for (layer, useful) in packets.iter_mut().zip(target.useful) {
                    *layer |= (0..3).fold(useful, |cells, _| cells & random.random::<Cells>());
                }
                board = target.board(&packets, budget)?.or(board);
            }
            boards.extend(board);
        }
        let moved = |board: &Layers| {
            let how = stabiliser.listed.choose(&mut random).expect("the identity is listed");
            board.map(|cells| image(how, cells))
        };
        let samples =
            boards.iter().cycle().take(boards.len() * IMAGES).map(moved).unique().collect();
        Ok(Self { samples, tables: Tables::new(target, stabiliser, &boards), own: vec![vec![0]] })
    }

    /// Parts that between them hold an image of every minimal trigger of a size, which is not 0.
    pub fn parts(
        &mut self,
        target: &Target,
        stabiliser: &Stabiliser,
        size: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Part>, Unknown> {
        let mut parts = Vec::new();
        for mut quota in profiles(target, size) {
            let alone = quota[1] == 0;
            let own = if alone { 0 } else { std::mem::take(&mut quota[0]).into() };
            for &cells in self.own(target, stabiliser, own, budget)? {
                let mut part = Part { chosen: [0; 9], barred: [0; 9], quota };
                part.chosen[0] = cells;
                // The fewer of the target's digit, the longer the search, so those are split.
                match part.scarcest().filter(|_| own <= 1) {
                    Some(layer) => {
                        let group = stabiliser.keeping([cells].into_iter());
                        let firsts = branches(&group, members(part.free(target, layer)));
                        parts
                            .extend(firsts.map(|first| part.with(layer, first.cell, first.barred)));
                    }
                    None => parts.push(part),
                }
                if parts.len() > MAX_PARTS {
                    return Err(too_many(size));
                }
            }
        }
        Ok(parts)
    }

    fn own(
        &mut self,
        target: &Target,
        stabiliser: &Stabiliser,
        count: usize,
        budget: &mut Budget,
    ) -> Result<&[Cells], Unknown> {
        while self.own.len() <= count {
            let mut larger = Vec::new();
            for &cells in &self.own[self.own.len() - 1] {
                larger.extend(stabiliser.first_extensions(cells, target.useful[0], budget)?);
                if larger.len() > MAX_PARTS {
                    return Err(too_many(count + target.digits() - 1));
                }
            }
            self.own.push(larger);
        }
        Ok(&self.own[count])
    }

    pub fn search(
        &self,
        target: &Target,
        stabiliser: &Stabiliser,
        part: &Part,
        budget: &mut Budget,
    ) -> Result<Harvest, Unknown> {
        budget.spend(1 + stabiliser.listed.len() as u64 / 64)?;
        let group = stabiliser.keeping(part.chosen.into_iter().chain(part.barred));
        let is_used = |layer: usize| part.quota[layer] > 0 || part.chosen[layer] != 0;
        let triggers = match (1..9).filter(|&layer| is_used(layer)).count() {
            layer @ (0 | 1) => {
                templates::search(target, &self.tables, part, layer, &group, budget)?
            }
            _ => hall::search(target, &self.samples, part, &group, budget)?,
        };
        Ok(Harvest { triggers, cut: true })
    }
}

fn too_many(size: usize) -> Unknown {
    Unknown::TooLarge(format!("the search for size {size} has more than {MAX_PARTS} parts"))
}

/// The profiles that a minimal trigger can have, with the other digits in falling order.
fn profiles(target: &Target, size: usize) -> Vec<[u8; 9]> {
    fn extend(profile: [u8; 9], layer: usize, left: u8, digits: usize, all: &mut Vec<[u8; 9]>) {
        // The digits so far have enough packets for a rectangle if the last and least of them has.
        if left == 0 && (layer == 1 || usize::from(profile[layer - 1]) + layer > digits) {
            all.push(profile);
        }
        let most = if layer == 1 { left } else { left.min(profile[layer - 1]) };
        for count in (1..=most).rev().filter(|_| layer < digits) {
            let mut longer = profile;
            longer[layer] = count;
            extend(longer, layer + 1, left - count, digits, all);
        }
    }
    let (mut all, size) = (Vec::new(), u8::try_from(size).expect("the search stops long before"));
    for own in 0..=size.min(target.useful[0].count_ones() as u8) {
        extend([own, 0, 0, 0, 0, 0, 0, 0, 0], 1, size - own, target.digits(), &mut all);
    }
    all
}
