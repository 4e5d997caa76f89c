//! Random boards that some symmetries fix. Any such board can come up, though not equally often.
//!
//! A short search that starts afresh when it stalls fills most grids. Where boards are scarce, the
//! cells take their digits in random order, each the first that the SAT solver allows.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::Random;
use crate::budget::{Budget, Unknown};
use crate::packet::{Board, Geometry, PacketSet, digits_in};
use crate::symmetry::Symmetry;
use crate::variety::{Clauses, placed};

const RESTARTS: usize = 24;
const GUESSES_PER_CELL: usize = 4;
/// Set in a cell's mask once its digit has been removed from its peers.
const FILLED: u16 = 1 << 15;

pub(super) struct BoardFiller {
    geometry: Geometry,
    symmetries: Vec<Symmetry>,
    /// For each cell, the digits that do not clash with their own images.
    start: Vec<u16>,
}

impl BoardFiller {
    pub fn new(geometry: &Geometry, symmetries: &[Symmetry]) -> Self {
        let start = vec![geometry.all_digits(); geometry.cell_count()];
        let mut filler = Self {
            geometry: geometry.clone(),
            symmetries: without_redundant(geometry, symmetries),
            start,
        };
        for (cell, digit) in (0..geometry.cell_count()).cartesian_product(0..geometry.size()) {
            if !symmetries.is_empty()
                && !filler.place(&mut filler.start.clone(), &mut vec![(cell, digit)])
            {
                filler.start[cell] &= !(1 << digit);
            }
        }
        filler
    }

    /// `None` if the symmetries fix no board.
    pub fn board(
        &self,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Option<Board>, Unknown> {
        let allowed = GUESSES_PER_CELL * self.start.len();
        for _ in 0..RESTARTS {
            let mut masks = self.start.clone();
            let mut guesses = allowed;
            let is_full = self.search(&mut masks, &mut Vec::new(), &mut guesses, random);
            budget.spend((allowed - guesses) as u64)?;
            if is_full {
                let masks = masks[masks.len() - self.start.len()..].iter().enumerate();
                let index = |(cell, mask): (usize, &u16)| {
                    self.geometry.index(cell, mask.trailing_zeros() as usize + 1)
                };
                return Ok(Some(Board::from_placements(&self.geometry, masks.map(index))));
            }
        }
        self.board_by_sat(random, budget)
    }

    /// Fills the last grid of a stack of them, with a further grid for each guess.
    fn search(
        &self,
        stack: &mut Vec<u16>,
        pending: &mut Vec<(usize, usize)>,
        guesses: &mut usize,
        random: &mut Random,
    ) -> bool {
        let grid = stack.len() - self.start.len()..stack.len();
        let Some(cell) = cell_with_fewest_digits(&stack[grid.clone()]) else { return true };
        let mut untried = stack[grid.start + cell];
        while untried != 0 && *guesses > 0 {
            *guesses -= 1;
            let choice = random.below(untried.count_ones() as usize);
            let digit = digits_in(untried).nth(choice).expect("the mask has so many") - 1;
            untried ^= 1 << digit;
            stack.extend_from_within(grid.clone());
            pending.clear();
            pending.push((cell, digit));
            if self.place(&mut stack[grid.end..], pending)
                && self.search(stack, pending, guesses, random)
            {
                return true;
            }
            stack.truncate(grid.end);
        }
        false
    }

    /// Places digits from 0, with their images and the naked singles that follow. False at a clash.
    fn place(&self, masks: &mut [u16], pending: &mut Vec<(usize, usize)>) -> bool {
        while let Some((cell, digit)) = pending.pop() {
            let bit = 1 << digit;
            if masks[cell] & bit == 0 {
                return false;
            }
            if std::mem::replace(&mut masks[cell], FILLED | bit) & FILLED != 0 {
                continue;
            }
            let image = |pi: &Symmetry| (pi.cells().image(cell), pi.digits().image(digit));
            pending.extend(self.symmetries.iter().map(image));
            for &peer in self.geometry.peers(cell) {
                let before = masks[peer];
                let left = masks[peer] & !bit;
                masks[peer] = left;
                if (before != left) & (left & left.wrapping_sub(1) == 0) {
                    if left & !FILLED == 0 {
                        return false;
                    }
                    pending.push((peer, left.trailing_zeros() as usize));
                }
            }
        }
        true
    }

    /// The first board under a random order of cells and digits. The solver's models only save
    /// calls, so the result does not depend on them.
    fn board_by_sat(
        &self,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Option<Board>, Unknown> {
        let geometry = &self.geometry;
        let mut clauses =
            Clauses::new(&PacketSet::from_candidates(geometry, self.start.iter().copied()));
        for (pi, index) in self.symmetries.iter().cartesian_product(0..geometry.packet_count()) {
            clauses.sat.add([-placed(index), placed(pi.image(index))]);
        }
        let Some(mut board) = clauses.board([], [], budget)? else { return Ok(None) };
        for cell in random.shuffled(0..geometry.cell_count()) {
            let choices = random.shuffled(digits_in(self.start[cell]));
            for index in choices.into_iter().map(|digit| geometry.index(cell, digit)) {
                if !board.places(index) {
                    let Some(other) = clauses.board([], [index], budget)? else { continue };
                    board = other;
                }
                clauses.sat.add([placed(index)]);
                break;
            }
        }
        Ok(Some(board))
    }
}

/// Drops each symmetry that joins no orbits of the earlier ones on placements. The rest fix the
/// same boards, and are so few that a step stays cheap however long the list was.
fn without_redundant(geometry: &Geometry, symmetries: &[Symmetry]) -> Vec<Symmetry> {
    let mut orbits = UnionFind::new(geometry.packet_count());
    let mut kept = Vec::new();
    for pi in symmetries {
        let mut joins = false;
        for index in 0..geometry.packet_count() {
            joins |= orbits.union(index, pi.image(index));
        }
        if joins {
            kept.push(pi.clone());
        }
    }
    kept
}

/// The first open cell with the fewest digits.
fn cell_with_fewest_digits(masks: &[u16]) -> Option<usize> {
    // The key holds, from its high bits down: whether the cell is filled, its number of digits, and
    // the cell.
    let key = |(cell, mask): (u16, &u16)| mask & FILLED | (mask.count_ones() as u16) << 10 | cell;
    let least = (0..).zip(masks).map(key).min()?;
    (least < FILLED).then_some(usize::from(least % (1 << 10)))
}
