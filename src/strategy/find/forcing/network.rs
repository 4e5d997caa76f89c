//! The position in a compact form, and a quick test of all suppositions at once.

use itertools::Itertools;

use crate::strategy::find::*;

/// The open candidates and constraints, numbered afresh.
pub(super) struct Network {
    pub dynamic: bool,
    /// Whether a constraint that has one candidate from the start may force it.
    pub degenerate: bool,
    pub placements: Vec<usize>,
    /// Each constraint's number in the geometry, and its range in `members`.
    pub constraints: Vec<(usize, std::ops::Range<usize>)>,
    members: Vec<u16>,
    /// For each candidate, `stride` slots for its constraints, and how many are used.
    memberships: Vec<u16>,
    degrees: Vec<usize>,
    stride: usize,
}

impl Network {
    pub fn new<const W: usize>(at: &Position<W>, candidates: Marks<W>, strategy: Strategy) -> Self {
        let grid = at.grid;
        let geometry = &at.grid.geometry;
        let placements =
            candidates.iter().map(|(cell, digit)| grid.index(cell, digit)).collect_vec();
        let mut numbers = vec![0; geometry.packet_count()];
        placements.iter().enumerate().for_each(|(number, &index)| numbers[index] = number as u16);
        let stride =
            grid.cells.iter().map(|cell| geometry.houses_of(cell).len()).max().unwrap_or(0) + 1;
        let mut network = Self {
            dynamic: strategy != Strategy::ForcingChain,
            degenerate: at.degenerate,
            constraints: Vec::with_capacity(geometry.constraints().len()),
            members: Vec::with_capacity(stride * placements.len()),
            memberships: vec![0; stride * placements.len()],
            degrees: vec![0; placements.len()],
            stride,
            placements,
        };
        for cell in candidates.cells().iter().filter(|_| strategy != Strategy::Nishio) {
            network.add(cell, bits(at.digits[cell]).map(|digit| numbers[grid.index(cell, digit)]));
        }
        for (house, digit) in (0..grid.houses.len()).cartesian_product(0..grid.size) {
            let places = (grid.houses[house] & candidates[digit]).iter();
            let constraint = geometry.cell_count() + house * grid.size + digit;
            network.add(constraint, places.map(|cell| numbers[grid.index(cell, digit)]));
        }
        network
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

    pub fn members(&self, constraint: usize) -> impl ExactSizeIterator<Item = usize> + Clone + '_ {
        self.members[self.constraints[constraint].1.clone()].iter().map(|&member| member.into())
    }

    pub fn constraints_of(&self, candidate: usize) -> impl Iterator<Item = usize> + '_ {
        let slots = &self.memberships[candidate * self.stride..][..self.degrees[candidate]];
        slots.iter().map(|&constraint| constraint.into())
    }

    /// The candidates that have a proof of any size. Each bit of a word follows one supposition.
    pub fn refutable(&self) -> Vec<usize> {
        type Lanes = Cells<4>;
        const LANES: usize = 256;
        let total = self.placements.len();
        let mut refutable = Vec::new();
        for first in (0..total).step_by(LANES) {
            let mut holds = vec![Lanes::NONE; total];
            let mut fails = vec![Lanes::NONE; total];
            holds[first..].iter_mut().take(LANES).enumerate().for_each(|(i, h)| *h = Lanes::one(i));
            let mut broken = Lanes::NONE;
            loop {
                let mut changed = Lanes::NONE;
                for members in (0..self.constraints.len()).map(|number| self.members(number)) {
                    let mut filled = Lanes::NONE;
                    let mut crowded = Lanes::NONE;
                    let mut one_left = Lanes::NONE;
                    let mut two_left = Lanes::NONE;
                    for member in members.clone() {
                        crowded |= filled & holds[member];
                        filled |= holds[member];
                        two_left |= one_left - fails[member];
                        one_left |= Lanes::ALL - fails[member];
                    }
                    broken |= crowded | (Lanes::ALL - one_left);
                    let may_force = match members.len() {
                        1 => self.degenerate,
                        2 => true,
                        _ => self.dynamic,
                    };
                    let forced = if may_force { one_left - two_left } else { Lanes::NONE };
                    for member in members {
                        let held = forced - fails[member];
                        let failed = filled - holds[member];
                        changed |= (held - holds[member]) | (failed - fails[member]);
                        holds[member] |= held;
                        fails[member] |= failed;
                    }
                }
                if changed.is_within(broken) {
                    break;
                }
            }
            refutable.extend(broken.iter().map(|lane| first + lane).filter(|&one| one < total));
        }
        refutable
    }
}
