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

use super::pairs::Pairs;
use super::part::{Part, PartOutput, PartResult};
use super::placing::Houses;
use super::stabiliser::{Stabiliser, image};
use super::target::{Cells, Layers, Target};
use super::{hall, templates};
use crate::budget::{Budget, Unknown};

/// The most parts of one size, which keeps their list within a gigabyte.
const MAX_PARTS: usize = 2_000_000;
/// The number of packets that a part fixes. More would give smaller parts, but take longer to list.
const DEPTH: u8 = 4;
/// The boards that the solver is asked for, and how many images of each are kept.
const SAMPLES: usize = 16;
const IMAGES: usize = 32;

pub(super) struct Profiled {
    /// Boards for the searches to start with. The choice affects only the speed.
    samples: Vec<Layers>,
    houses: Houses,
    pairs: Option<Pairs>,
    /// For each size, one set of cells from each class, for the target's own digit.
    own: Vec<Vec<Cells>>,
    /// For each size so far, parts that between them hold an image of every minimal trigger.
    pub parts: Vec<Vec<Part>>,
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
            let mut packets = [0; 9];
            let mut board = None;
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
        let houses = Houses::of(&target.geometry);
        let pairs = Pairs::new(target, stabiliser, &houses, budget)?;
        Ok(Self { samples, houses, pairs, own: vec![vec![0]], parts: vec![Vec::new()] })
    }

    #[cfg(test)]
    pub fn without_pairs(self) -> Self {
        Self { pairs: None, ..self }
    }

    /// Lists the parts of the next size.
    pub fn plan(
        &mut self,
        target: &Target,
        stabiliser: &Stabiliser,
        size: usize,
        budget: &mut Budget,
    ) -> Result<(), Unknown> {
        let below = (size as u8 + 1).saturating_sub(DEPTH).max(1);
        let mut out = PartOutput { below, ..PartOutput::default() };
        for quota in profiles(target, size) {
            let own = if quota[1] == 0 { 0 } else { quota[0] };
            // A search with own packets starts from a set of them, so that is what a part extends.
            let listed = own.min(3.max(own.saturating_sub(3)));
            for cells in self.own(target, stabiliser, listed.into(), budget)?.to_vec() {
                let mut part = Part { chosen: [0; 9], barred: [0; 9], quota };
                part.chosen[0] = cells;
                part.quota[0] = quota[0] - listed;
                if listed < own {
                    out.later.push(part);
                } else if !out.defers(&part) {
                    self.visit(target, stabiliser, &part, &mut out, budget)?;
                }
                if out.later.len() > MAX_PARTS {
                    return Err(too_many(size));
                }
            }
        }
        self.parts.push(out.later);
        Ok(())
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
    ) -> Result<PartResult, Unknown> {
        let mut out = PartOutput::default();
        self.visit(target, stabiliser, part, &mut out, budget)?;
        Ok(PartResult { triggers: out.triggers, may_have_larger: true })
    }

    fn visit(
        &self,
        target: &Target,
        stabiliser: &Stabiliser,
        part: &Part,
        out: &mut PartOutput,
        budget: &mut Budget,
    ) -> Result<(), Unknown> {
        let is_used = |layer: usize| part.quota[layer] > 0 || part.chosen[layer] != 0;
        let others = (1..9).filter(|&layer| is_used(layer)).count();
        if others > 0 && part.quota[0] > 0 {
            for cells in stabiliser.first_extensions(part.chosen[0], target.useful[0], budget)? {
                let mut larger = *part;
                larger.chosen[0] = cells;
                larger.quota[0] = part.quota[0] - 1;
                self.visit(target, stabiliser, &larger, out, budget)?;
            }
            return Ok(());
        }
        let dead = match (&self.pairs, others) {
            (Some(_), 0) => Some(Default::default()),
            (Some(pairs), 1) => match pairs.dead(part.chosen[0], &self.houses, budget)? {
                None => return Ok(()),
                dead => dead,
            },
            (Some(pairs), _) if part.has_digit_with_one_packet(target.digits()) => {
                if !pairs.kills_or_closes(part.chosen[0], &self.houses, budget)? {
                    return Ok(());
                }
                None
            }
            _ => None,
        };
        budget.spend(1 + stabiliser.listed.len() as u64 / 64)?;
        let group = stabiliser.keeping(part.chosen.into_iter().chain(part.barred));
        match others {
            0 | 1 => {
                let layer = (others, dead.as_ref());
                templates::search(target, &self.houses, layer, part, &group, out, budget)
            }
            _ => hall::search(target, &self.samples, part, &group, out, budget),
        }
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
    let mut all = Vec::new();
    let size = u8::try_from(size).expect("the search stops long before");
    for own in 0..=size.min(target.useful[0].count_ones() as u8) {
        extend([own, 0, 0, 0, 0, 0, 0, 0, 0], 1, size - own, target.digits(), &mut all);
    }
    all
}
