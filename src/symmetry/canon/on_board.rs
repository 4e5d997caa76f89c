//! Boards: their automorphisms, and the form that makes the board least and carries a puzzle along.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{BOARD_STEPS, Pattern, board};
use crate::budget::{Budget, Unknown};
use crate::error::Result;
use crate::packet::{Board, PacketSet};
use crate::symmetry::Symmetry;

/// The most images of a puzzle that are compared. A 9×9 board has at most 648 automorphisms.
const MAX_IMAGES: usize = 100_000;

impl Board {
    /// The order of the board's stabiliser. On the usual grid it takes microseconds.
    pub(crate) fn automorphism_count(&self, budget: &mut Budget) -> Result<u64, Unknown> {
        let packets = self.packets();
        let pattern = Pattern::of(&packets);
        if let Some(grid) = pattern.grid() {
            return budget.spend(BOARD_STEPS).map(|()| board::least(&grid).1 as u64);
        }
        let too_many = |_| Unknown::TooLarge("the board has too many automorphisms".to_owned());
        pattern.stabiliser(budget)?.order().try_into().map_err(too_many)
    }

    /// A symmetry that takes this board to the least equivalent one. Where several do, it is one
    /// that makes `puzzle` least, so that equivalent puzzles get one image with their boards.
    ///
    /// It is an error if the geometries differ.
    pub fn canonical_symmetry(&self, puzzle: &PacketSet, budget: &mut Budget) -> Result<Symmetry> {
        let board = self.packets();
        board.geometry().ensure_same(puzzle.geometry())?;
        let first = board.canonical_symmetry(budget)?;
        let generators = Pattern::of(&board).automorphisms(budget)?;
        if generators.is_empty() {
            return Ok(first);
        }
        let generators =
            generators.iter().map(|keep| &(&first * keep) * &first.inverse()).collect_vec();
        let mut seen = FxHashSet::from_iter([first.apply(puzzle).line()]);
        let mut orbit = vec![first];
        let mut done = 0;
        while done < orbit.len() {
            for keep in &generators {
                budget.spend(10)?;
                let symmetry = keep * &orbit[done];
                orbit.extend(seen.insert(symmetry.apply(puzzle).line()).then_some(symmetry));
            }
            if orbit.len() > MAX_IMAGES {
                let cause = format!("the puzzle has over {MAX_IMAGES} images on its least board");
                return Err(Unknown::TooLarge(cause).into());
            }
            done += 1;
        }
        let least = orbit.into_iter().min_by_key(|symmetry| symmetry.apply(puzzle).line());
        Ok(least.expect("the orbit holds the puzzle"))
    }
}
