//! Forcing chains. Suppose a candidate and follow the singles; if some cell or house is left with
//! nothing, the candidate goes. Read backwards, each way to fill that cell or house denies it.
//!
//! A plain forcing chain follows only links that are strong already. A dynamic one, or net, also
//! uses those that its own eliminations make strong. Nishio is a dynamic one on a single digit.
//!
//! The level comes from the size of the smallest proof, written as a tree of statements. Knuth's
//! form of Dijkstra's algorithm finds that size, and it is the same in whatever order ties are met.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::*;
use crate::strategy::catalogue::{Level, longest, surcharge};
use crate::strategy::step::Link;

/// No proof is charged more than this many tenths for its size.
const MOST_SURCHARGE: Level = 14;
const NEVER: u32 = u32::MAX;

pub(super) fn find<const W: usize>(
    at: &Position<W>,
    strategy: Strategy,
    finds: &mut Finds<W>,
) -> Searched {
    let mut candidates = at.open;
    for digit in (0..at.grid.size).filter(|_| strategy == Strategy::Nishio) {
        if template::doomed(at, digit, finds.budget)?.is_empty() {
            candidates[digit] = Cells::NONE;
        }
    }
    if candidates.is_empty() {
        return Ok(());
    }
    let web = Web::new(at, candidates, strategy);
    let mut proof = Proof::new(&web);
    for victim in web.refutable() {
        let allowed = finds.ceiling - strategy.level();
        let limit = if allowed < MOST_SURCHARGE { longest(allowed) + 2 } else { NEVER - 1 };
        finds.budget.spend(web.placements.len() as u64 / 16)?;
        if let Some((size, broken)) = proof.refute(victim, limit) {
            let level = strategy.level() + surcharge(size.saturating_sub(2)).min(MOST_SURCHARGE);
            let conclusion = at.grid.marks([web.placements[victim]]);
            finds.add(level, conclusion, || proof.sketch(at, victim, broken));
        }
    }
    Ok(())
}

/// The open candidates and constraints, numbered afresh.
struct Web {
    dynamic: bool,
    placements: Vec<usize>,
    /// Each constraint's number in the geometry, and its range in `members`.
    constraints: Vec<(usize, std::ops::Range<usize>)>,
    members: Vec<u16>,
    /// For each candidate, `stride` slots for its constraints, and how many are used.
    memberships: Vec<u16>,
    degrees: Vec<usize>,
    stride: usize,
}

impl Web {
    fn new<const W: usize>(at: &Position<W>, candidates: Marks<W>, strategy: Strategy) -> Self {
        let (grid, geometry) = (at.grid, &at.grid.geometry);
        let placements =
            candidates.iter().map(|(cell, digit)| grid.index(cell, digit)).collect_vec();
        let mut numbers = vec![0; geometry.packet_count()];
        placements.iter().enumerate().for_each(|(number, &index)| numbers[index] = number as u16);
        let stride =
            grid.cells.iter().map(|cell| geometry.houses_of(cell).len()).max().unwrap_or(0) + 1;
        let mut web = Self {
            dynamic: strategy != Strategy::ForcingChain,
            constraints: Vec::with_capacity(geometry.constraints().len()),
            members: Vec::with_capacity(stride * placements.len()),
            memberships: vec![0; stride * placements.len()],
            degrees: vec![0; placements.len()],
            stride,
            placements,
        };
        for cell in candidates.cells().iter().filter(|_| strategy != Strategy::Nishio) {
            web.add(cell, bits(at.digits[cell]).map(|digit| numbers[grid.index(cell, digit)]));
        }
        for (house, digit) in (0..grid.houses.len()).cartesian_product(0..grid.size) {
            let places = (grid.houses[house] & candidates[digit]).iter();
            let constraint = geometry.cell_count() + house * grid.size + digit;
            web.add(constraint, places.map(|cell| numbers[grid.index(cell, digit)]));
        }
        web
    }

    fn add(&mut self, constraint: usize, members: impl Iterator<Item = u16>) {
        let start = self.members.len();
        for member in members {
            self.members.push(member);
            let degree = &mut self.degrees[usize::from(member)];
            self.memberships[usize::from(member) * self.stride + *degree] =
                self.constraints.len() as u16;
            *degree += 1;
        }
        if self.members.len() > start {
            self.constraints.push((constraint, start..self.members.len()));
        }
    }

    fn members(&self, constraint: usize) -> impl ExactSizeIterator<Item = usize> + Clone + '_ {
        self.members[self.constraints[constraint].1.clone()].iter().map(|&member| member.into())
    }

    fn constraints_of(&self, candidate: usize) -> impl Iterator<Item = usize> + '_ {
        let slots = &self.memberships[candidate * self.stride..][..self.degrees[candidate]];
        slots.iter().map(|&constraint| constraint.into())
    }

    /// The candidates that have a proof of any size. Each bit of a word follows one supposition.
    fn refutable(&self) -> Vec<usize> {
        type Lanes = Cells<4>;
        const LANES: usize = 256;
        let (total, mut refutable) = (self.placements.len(), Vec::new());
        for first in (0..total).step_by(LANES) {
            let (mut holds, mut fails) = (vec![Lanes::NONE; total], vec![Lanes::NONE; total]);
            holds[first..].iter_mut().take(LANES).enumerate().for_each(|(i, h)| *h = Lanes::one(i));
            let mut broken = Lanes::NONE;
            loop {
                let mut news = Lanes::NONE;
                for members in (0..self.constraints.len()).map(|number| self.members(number)) {
                    let (mut filled, mut crowded) = (Lanes::NONE, Lanes::NONE);
                    let (mut one_left, mut two_left) = (Lanes::NONE, Lanes::NONE);
                    for member in members.clone() {
                        crowded |= filled & holds[member];
                        filled |= holds[member];
                        two_left |= one_left - fails[member];
                        one_left |= Lanes::ALL - fails[member];
                    }
                    broken |= crowded | (Lanes::ALL - one_left);
                    let may_force = members.len() == 2 || (self.dynamic && members.len() > 2);
                    let forced = if may_force { one_left - two_left } else { Lanes::NONE };
                    for member in members {
                        let (held, failed) = (forced - fails[member], filled - holds[member]);
                        news |= (held - holds[member]) | (failed - fails[member]);
                        holds[member] |= held;
                        fails[member] |= failed;
                    }
                }
                if news.is_within(broken) {
                    break;
                }
            }
            refutable.extend(broken.iter().map(|lane| first + lane));
        }
        refutable
    }
}

/// The consequences of one supposition, each with the size of its smallest proof.
struct Proof<'a> {
    web: &'a Web,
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
    fn new(web: &'a Web) -> Self {
        let tally = |constraint| {
            let members = web.members(constraint);
            (members.len() as u16, members.fold(0, |all, member| all ^ member as u16), 0)
        };
        let untouched = (0..web.constraints.len()).map(tally).collect_vec();
        let unknown = vec![(NEVER, 0); web.placements.len()];
        let (tallies, queue) = (untouched.clone(), BinaryHeap::new());
        Self { web, holds: unknown.clone(), fails: unknown, tallies, untouched, queue }
    }

    /// The size of the smallest refutation, up to `limit`, and the constraint that it empties.
    fn refute(&mut self, victim: usize, mut limit: u32) -> Option<(u32, usize)> {
        let web = self.web;
        self.holds.fill((NEVER, 0));
        self.fails.fill((NEVER, 0));
        self.tallies.copy_from_slice(&self.untouched);
        self.queue.clear();
        self.holds[victim].0 = 1;
        self.queue.push(Reverse((1, victim as u16)));
        let mut best = None;
        while let Some(Reverse((size, held))) = self.queue.pop().filter(|next| next.0.0 < limit) {
            if self.holds[usize::from(held)].0 != size || self.fails[usize::from(held)].0 <= size {
                continue;
            }
            for rival in web.constraints_of(held.into()).flat_map(|number| web.members(number)) {
                if rival == usize::from(held) || self.fails[rival].0 != NEVER {
                    continue;
                }
                self.fails[rival] = (size + 1, held);
                for constraint in web.constraints_of(rival) {
                    let (left, last, total) = &mut self.tallies[constraint];
                    *left -= 1;
                    *last ^= rival as u16;
                    // Sizes this large all have the top level, so they need not be told apart.
                    *total = (*total + size + 1).min(NEVER / 4);
                    if *left == 0 && *total <= limit {
                        (best, limit) = (Some((*total, constraint)), *total - 1);
                    } else if *left == 1
                        && *total + 1 < self.holds[usize::from(*last)].0.min(limit)
                        && (web.dynamic || self.untouched[constraint].0 == 2)
                    {
                        self.holds[usize::from(*last)] = (*total + 1, constraint as u16);
                        self.queue.push(Reverse((*total + 1, *last)));
                    }
                }
            }
        }
        best
    }

    fn sketch<'g, const W: usize>(
        &self,
        at: &Position<'g, W>,
        victim: usize,
        broken: usize,
    ) -> Sketch<'g, W> {
        let supposed = Some(self.web.placements[victim]);
        let mut sketch = Sketch::new(at.grid, Pattern { supposed, ..Pattern::default() });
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
        sketch: &mut Sketch<W>,
    ) {
        let (web, geometry) = (self.web, &at.grid.geometry);
        let failed = web.members(constraint).filter(|&member| Some(member) != last);
        for member in failed.clone() {
            let cause = usize::from(self.fails[member].1);
            if !std::mem::replace(&mut shown[cause][1], true) {
                self.show(at, (self.holds[cause].1.into(), Some(cause)), shown, sketch);
            }
            if !std::mem::replace(&mut shown[member][0], true) {
                let [from, to] = [cause, member].map(|candidate| vec![web.placements[candidate]]);
                sketch.pattern.links.push(Link { from, to, strong: false, house: None });
            }
        }
        let number = web.constraints[constraint].0;
        sketch.trigger |= at.grid.marks(geometry.constraints()[number].iter().copied()) - at.open;
        sketch.pattern.links.push(Link {
            from: failed.map(|member| web.placements[member]).collect(),
            to: last.map(|last| web.placements[last]).into_iter().collect(),
            strong: true,
            house: number.checked_sub(geometry.cell_count()).map(|slot| slot / at.grid.size),
        });
    }
}
