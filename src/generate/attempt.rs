//! One board, and the puzzles that are tried on it.
//!
//! A puzzle that comes near an order is worth more than a fresh one. So it gets a few clues where
//! its strategies stop, and is made minimal again, for as long as that brings it nearer.

use std::ops::AddAssign;

use itertools::Itertools;

use super::demand::{Demand, Verdict};
use super::dig::{Grain, Pit};
use super::order::Plan;
use super::{Puzzle, Random};
use crate::budget::Budget;
use crate::error::Result;
use crate::packet::PacketSet;

/// A puzzle is dropped after a change for every so many cells has brought it no nearer.
const CELLS_PER_CHANGE: usize = 3;
/// Few puzzles have a use for a rare strategy, so one that has is given at least so many changes.
const CHANGES_FOR_A_STRATEGY: usize = 2000;
/// The pieces that one change puts back.
const PUT_BACK: usize = 2;

/// The puzzles that failed, by the reason.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub too_easy: u64,
    pub unused: u64,
    pub too_hard: u64,
    pub with_clue: u64,
    pub repeated: u64,
}

impl Tally {
    pub fn total(self) -> u64 {
        self.too_easy + self.unused + self.too_hard + self.with_clue + self.repeated
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.too_easy += other.too_easy;
        self.unused += other.unused;
        self.too_hard += other.too_hard;
        self.with_clue += other.with_clue;
        self.repeated += other.repeated;
    }
}

/// The pieces of a board, by their numbers in the plan.
#[derive(Clone, Default)]
struct Split {
    kept: Vec<usize>,
    gone: Vec<usize>,
}

impl Plan {
    /// A puzzle that meets the order, if this stream leads to one.
    pub fn attempt(
        &self,
        mut random: Random,
        tally: &mut Tally,
        budget: &mut Budget,
    ) -> Result<Option<Puzzle>> {
        budget.spend(self.geometry.cell_count() as u64)?;
        let board = self.filler.board(&mut random, budget)?.expect("the plan has boards");
        let is_on_board =
            |&piece: &usize| self.grain == Grain::Clue || !board.places(self.pieces[piece][0]);
        let kept = random.shuffled((0..self.pieces.len()).filter(is_on_board));
        let mut pit = Pit::new(&self.geometry, board, self.grain);
        let mut split = Split { kept, gone: Vec::new() };
        self.dig(&mut pit, &mut split, budget)?;
        while self.grains(&split.kept).count() < self.clues && !split.gone.is_empty() {
            self.put_back(&mut pit, &mut split, None, &mut random);
        }
        let patience = self.geometry.cell_count() / CELLS_PER_CHANGE;
        let names_a_strategy = self.demands.iter().any(Demand::names_a_strategy);
        let mut owed = if names_a_strategy { CHANGES_FOR_A_STRATEGY } else { 0 };
        // The puzzle to change, and where its strategies stop.
        let mut nearest: Option<(Split, PacketSet)> = None;
        let mut idle = 0;
        loop {
            match self.judge(&pit.set, tally, budget)? {
                Verdict::Met => return Ok(Some(Puzzle { set: pit.set, board: pit.board })),
                Verdict::Near(end) => {
                    // At a dead end, any other near puzzle is a way out.
                    let known = nearest.as_ref().filter(|_| idle <= patience);
                    let known = known.map_or(0, |(_, end)| end.len());
                    idle = if end.len() > known { 0 } else { idle };
                    if end.len() >= known {
                        nearest = Some((split.clone(), end));
                    }
                }
                Verdict::TooEasy | Verdict::Unused => {}
            }
            idle += 1;
            owed = owed.saturating_sub(1);
            let goes_on = idle <= patience || owed > 0;
            let Some((best, end)) = nearest.as_ref().filter(|_| goes_on) else { return Ok(None) };
            pit.toggle(&self.grains(&split.kept).chain(self.grains(&best.kept)).collect_vec());
            split.clone_from(best);
            random.shuffle(&mut split.kept);
            for _ in 0..PUT_BACK {
                self.put_back(&mut pit, &mut split, Some(end), &mut random);
            }
            if self.clues == 0 {
                self.dig(&mut pit, &mut split, budget)?;
            }
        }
    }

    /// Takes the pieces that can go, in order. What is needed once is needed in every subset.
    fn dig(&self, pit: &mut Pit, split: &mut Split, budget: &mut Budget) -> Result<()> {
        for piece in std::mem::take(&mut split.kept) {
            let is_gone = pit.take(&self.pieces[piece], budget)?;
            if is_gone {
                split.gone.push(piece);
            } else {
                split.kept.push(piece);
            }
        }
        Ok(())
    }

    /// Puts back a random piece, and if `end` is given, one that it lacks.
    fn put_back(
        &self,
        pit: &mut Pit,
        split: &mut Split,
        end: Option<&PacketSet>,
        random: &mut Random,
    ) {
        let is_new = |&grain: &usize| match (self.grain, end) {
            (_, None) => true,
            (Grain::Clue, Some(end)) => end.clue(grain).is_none(),
            (Grain::Packet, Some(end)) => !end.has(grain),
        };
        let helps = |&piece: &usize| self.pieces[piece].iter().any(is_new);
        let choices = split.gone.iter().positions(helps).collect_vec();
        if let Some(&choice) = choices.get(random.below(choices.len())) {
            let piece = split.gone.swap_remove(choice);
            pit.toggle(&self.pieces[piece]);
            split.kept.push(piece);
        }
    }

    fn grains(&self, pieces: &[usize]) -> impl Iterator<Item = usize> {
        pieces.iter().flat_map(|&piece| self.pieces[piece].iter().copied())
    }

    /// The verdict of the first demand that is not met.
    fn judge(&self, set: &PacketSet, tally: &mut Tally, budget: &mut Budget) -> Result<Verdict> {
        let mut cells = 0..self.geometry.cell_count();
        if self.grain == Grain::Packet && cells.any(|cell| set.clue(cell).is_some()) {
            tally.with_clue += 1;
            return Ok(Verdict::Unused);
        }
        for demand in &self.demands {
            let verdict = demand.judge(set, budget)?;
            match verdict {
                Verdict::Met => continue,
                Verdict::TooEasy => tally.too_easy += 1,
                Verdict::Unused => tally.unused += 1,
                Verdict::Near(_) => tally.too_hard += 1,
            }
            return Ok(verdict);
        }
        Ok(Verdict::Met)
    }
}
