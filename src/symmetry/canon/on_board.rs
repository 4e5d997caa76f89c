//! The other canonical form in use: make the board least, and carry the puzzle along.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Pattern;
use crate::budget::{Budget, Unknown};
use crate::error::Result;
use crate::packet::{Board, PacketSet};
use crate::symmetry::Symmetry;

/// Far more than the 648 automorphisms that a 9×9 board can have.
const MOST_IMAGES: usize = 100_000;

impl Board {
    /// A symmetry that takes this board to the least equivalent one. Where several do, it is one
    /// that makes `puzzle` least, so that equivalent puzzles get one image with their boards.
    ///
    /// It is an error if the geometries differ.
    pub fn canonical_symmetry(&self, puzzle: &PacketSet, budget: &mut Budget) -> Result<Symmetry> {
        let board = self.packets();
        board.geometry().expect(puzzle.geometry())?;
        let first = board.canonical_symmetry(budget)?;
        let generators = Pattern::of(&board).automorphisms(budget)?;
        if generators.is_empty() {
            return Ok(first);
        }
        let generators =
            generators.iter().map(|keep| &(&first * keep) * &first.inverse()).collect_vec();
        let mut seen = FxHashSet::from_iter([first.apply(puzzle).line()]);
        let (mut orbit, mut done) = (vec![first], 0);
        while done < orbit.len() {
            for keep in &generators {
                budget.spend(10)?;
                let symmetry = keep * &orbit[done];
                orbit.extend(seen.insert(symmetry.apply(puzzle).line()).then_some(symmetry));
            }
            if orbit.len() > MOST_IMAGES {
                let cause = format!("the puzzle has over {MOST_IMAGES} images on its least board");
                return Err(Unknown::TooLarge(cause).into());
            }
            done += 1;
        }
        let least = orbit.into_iter().min_by_key(|symmetry| symmetry.apply(puzzle).line());
        Ok(least.expect("the orbit holds the puzzle"))
    }
}
