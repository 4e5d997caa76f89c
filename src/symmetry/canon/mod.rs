//! "Essentially the same": canonical forms, the symmetry between two sets, and automorphisms.
//!
//! All three come from one search for the least image. Each cell *marks* the digits that should
//! come first in it: its packets, or in a puzzle its candidates, so that a blank precedes 1 and 1
//! precedes 2. A deduction marks its trigger, and after that its implied packets.

mod digits;
mod plan;
mod search;
#[cfg(test)]
mod tests;

use itertools::Itertools;

use super::{Group, Symmetry};
use crate::budget::{Budget, Unknown};
use crate::error::{Error, Result};
use crate::group::Perm;
use crate::packet::{Board, Geometry, PacketSet};
use digits::{Marks, SECOND};
use plan::{Plan, STRIDE};
use search::Search;

/// A symmetry as a search finds it, which is cheaper to build and to apply than a [`Symmetry`].
pub(crate) struct Arrangement {
    /// For each cell of the result, the cell that it comes from.
    sources: Vec<u16>,
    /// Each digit's new label, both from 0.
    labels: [u8; 9],
}

impl Arrangement {
    pub fn apply(&self, set: &PacketSet) -> PacketSet {
        let all = set.geometry().all_digits();
        let relabel = |mask: u16| {
            let image = |(digit, label): (usize, &u8)| (mask >> digit & 1) << label;
            if mask == all { all } else { self.labels.iter().enumerate().map(image).sum() }
        };
        let masks = self.sources.iter().map(|&cell| relabel(set.candidates(cell.into())));
        PacketSet::from_candidates(set.geometry(), masks)
    }

    pub fn symmetry(&self, geometry: &Geometry) -> Symmetry {
        let sources = Perm::from_images(self.sources.iter().map(|&cell| cell.into()));
        let labels = self.labels[..geometry.size()].iter().map(|&label| label.into());
        let (sources, labels) = sources.zip(Perm::from_images(labels)).expect("both permute");
        Symmetry::new(geometry, sources.inverse(), labels)
    }
}

/// What a symmetry acts on: a packet set, or a deduction's two.
#[derive(PartialEq)]
pub(crate) struct Pattern<'a> {
    geometry: &'a Geometry,
    marks: Vec<Marks>,
    is_puzzle: bool,
}

impl<'a> Pattern<'a> {
    pub fn of(set: &'a PacketSet) -> Self {
        let (geometry, all) = (set.geometry(), Marks::from(set.geometry().all_digits()));
        let cells = 0..geometry.cell_count();
        let mut marks = cells.map(|cell| Marks::from(set.candidates(cell))).collect_vec();
        let is_puzzle = marks.iter().all(|&mask| mask == all || mask.is_power_of_two());
        if !is_puzzle {
            marks.iter_mut().for_each(|mask| *mask ^= all);
        }
        Self { geometry, marks, is_puzzle }
    }

    /// Two disjoint sets of one geometry.
    pub fn pair(trigger: &'a PacketSet, implied: &PacketSet) -> Self {
        debug_assert!(trigger.is_disjoint(implied));
        let geometry = trigger.geometry();
        let packets =
            |set: &PacketSet, cell| Marks::from(set.candidates(cell) ^ geometry.all_digits());
        let marks = |cell| packets(trigger, cell) | packets(implied, cell) << SECOND;
        Self { geometry, marks: (0..geometry.cell_count()).map(marks).collect(), is_puzzle: false }
    }

    /// An arrangement that gives the least image.
    pub fn least(&self, budget: &mut Budget) -> Result<Arrangement, Unknown> {
        Ok(self.search(false, budget)?.0)
    }

    /// The best arrangement, and if `with_pairs`, the pairs that give the automorphisms.
    fn search(
        &self,
        with_pairs: bool,
        budget: &mut Budget,
    ) -> Result<(Arrangement, Vec<[Arrangement; 2]>), Unknown> {
        fn outcome<const N: usize>(
            search: &Search<N>,
            with_pairs: bool,
        ) -> (Arrangement, Vec<[Arrangement; 2]>) {
            (search.best(), if with_pairs { search.equal_pairs() } else { Vec::new() })
        }
        let (plan, size) = (Plan::of(self.geometry)?, self.geometry.size());
        Ok(match plan.cells.len() {
            ..=18 => outcome::<18>(&Search::run(&plan, &self.marks, size, budget)?, with_pairs),
            _ => outcome::<STRIDE>(&Search::run(&plan, &self.marks, size, budget)?, with_pairs),
        })
    }

    /// A symmetry that takes this pattern to the other, if there is one.
    pub fn symmetry_to(&self, other: &Self, budget: &mut Budget) -> Result<Option<Symmetry>> {
        self.geometry.expect(other.geometry)?;
        if self == other {
            return Ok(Some(Symmetry::identity(self.geometry)));
        }
        if self.sizes() != other.sizes() {
            return Ok(None);
        }
        let there = self.least(budget)?.symmetry(self.geometry);
        let back = other.least(budget)?.symmetry(self.geometry).inverse();
        let symmetry = &back * &there;
        Ok(self.is_taken_to(other, &symmetry).then_some(symmetry))
    }

    /// An invariant that spares most searches between different patterns.
    fn sizes(&self) -> (bool, Vec<u32>) {
        (self.is_puzzle, self.marks.iter().map(|marks| marks.count_ones()).sorted().collect())
    }

    fn is_taken_to(&self, other: &Self, symmetry: &Symmetry) -> bool {
        let relabel = |marks: Marks| -> Marks {
            let image = |(digit, label)| (marks >> digit & (1 | 1 << SECOND)) << label;
            symmetry.digits().images().enumerate().map(image).sum()
        };
        let mut moves = self.marks.iter().zip(symmetry.cells().images());
        moves.all(|(&marks, cell)| relabel(marks) == other.marks[cell])
    }

    /// Generators of the symmetries that keep the pattern.
    fn automorphisms(&self, budget: &mut Budget) -> Result<Vec<Symmetry>, Unknown> {
        let quotient = |[one, other]: &[Arrangement; 2]| {
            &other.symmetry(self.geometry).inverse() * &one.symmetry(self.geometry)
        };
        Ok(self.search(true, budget)?.1.iter().map(quotient).collect())
    }

    pub fn stabiliser(&self, budget: &mut Budget) -> Result<Group, Unknown> {
        Ok(Group::generated_by(self.geometry, self.automorphisms(budget)?))
    }
}

impl PacketSet {
    /// The least image under the whole Sudoku group, which equivalent sets share.
    ///
    /// For a set of clues alone it is the least puzzle, blanks first ("minlex"). For any other it
    /// is the least line of one character for each packet, `.` first.
    ///
    /// ```
    /// use dejaku::{Budget, PacketSet};
    ///
    /// let budget = &mut Budget::unlimited();
    /// let (clue, packet): (PacketSet, PacketSet) = ("r2c4=7".parse()?, "r2c4!=7".parse()?);
    /// assert_eq!(clue.canonical(budget)?.notation(), "r9c9=1");
    /// assert_eq!(packet.canonical(budget)?.notation(), "r1c1!=1");
    /// assert_eq!(packet.stabiliser(budget)?.order().to_string(), "1672151040");
    /// assert_eq!(clue.symmetry_to(&packet, budget)?, None);
    /// # Ok::<(), dejaku::Error>(())
    /// ```
    pub fn canonical(&self, budget: &mut Budget) -> Result<Self, Unknown> {
        Ok(Pattern::of(self).least(budget)?.apply(self))
    }

    /// A symmetry that takes this set to its [canonical form](Self::canonical).
    pub fn canonical_symmetry(&self, budget: &mut Budget) -> Result<Symmetry, Unknown> {
        Ok(Pattern::of(self).least(budget)?.symmetry(self.geometry()))
    }

    /// A symmetry that takes this set to `other`, if there is one. It is an error if their
    /// geometries differ.
    pub fn symmetry_to(&self, other: &Self, budget: &mut Budget) -> Result<Option<Symmetry>> {
        Pattern::of(self).symmetry_to(&Pattern::of(other), budget)
    }

    /// The symmetries that keep this set, relabellings of unused digits included.
    pub fn stabiliser(&self, budget: &mut Budget) -> Result<Group, Unknown> {
        Pattern::of(self).stabiliser(budget)
    }
}

impl Board {
    /// A symmetry that takes this board to the least equivalent one. Where several do, it is one
    /// that makes `puzzle` least, so that equivalent puzzles get one image with their boards.
    ///
    /// It is an error if the geometries differ.
    pub fn canonical_symmetry(&self, puzzle: &PacketSet, budget: &mut Budget) -> Result<Symmetry> {
        let packets = self.packets();
        packets.geometry().expect(puzzle.geometry())?;
        let first = packets.canonical_symmetry(budget)?;
        let generators = Pattern::of(&packets).automorphisms(budget)?;
        let mut orbit = vec![(first.apply(puzzle), first)];
        let mut seen = rustc_hash::FxHashSet::from_iter([orbit[0].0.to_string()]);
        let back = orbit[0].1.inverse();
        let generators = generators.iter().map(|keep| &(&orbit[0].1 * keep) * &back).collect_vec();
        let mut done = 0;
        while done < orbit.len() {
            for keep in &generators {
                budget.spend(10)?;
                let image = keep.apply(&orbit[done].0);
                if seen.insert(image.to_string()) {
                    orbit.push((image, keep * &orbit[done].1));
                }
            }
            if orbit.len() > MOST_IMAGES {
                let cause = format!("the puzzle has over {MOST_IMAGES} images on its least board");
                return Err(Error::from(Unknown::TooLarge(cause)));
            }
            done += 1;
        }
        let least = orbit.into_iter().min_by_key(|(image, _)| image.line());
        Ok(least.expect("the orbit holds the puzzle").1)
    }
}

/// Far more than the 648 automorphisms that a 9×9 board can have.
const MOST_IMAGES: usize = 100_000;
