//! A packet set as the finders see it: the candidates that are still open.
//!
//! A candidate is settled once it has no rival left. It can take no part in a pattern, so it is
//! kept apart. The position is a function of the packet set alone, whatever path led to it.

use std::cell::{Cell, OnceCell};

use super::cells::{Cells, DIGITS, Marks, count};
use super::find::AlmostLocked;
use super::grid::Grid;
use crate::packet::PacketSet;

#[derive(Clone)]
pub(super) struct Position<'a, const W: usize> {
    pub grid: &'a Grid<W>,
    pub open: Marks<W>,
    pub settled: Marks<W>,
    /// Each cell's open digits.
    pub digits: Vec<u16>,
    /// Orbits of placements under the puzzle's automorphisms, if its one board is assumed.
    pub orbits: &'a [Vec<usize>],
    /// For each digit, the open cells last examined, and those of them that no template uses.
    pub doomed: [Cell<(Cells<W>, Cells<W>)>; DIGITS],
    pub almost_locked: OnceCell<Vec<AlmostLocked<W>>>,
}

impl<'a, const W: usize> Position<'a, W> {
    pub fn new(grid: &'a Grid<W>, set: &PacketSet, orbits: &'a [Vec<usize>]) -> Self {
        let mut position = Self {
            grid,
            open: grid.marks(set.absent()),
            settled: Marks::NONE,
            digits: grid.cells.iter().map(|cell| set.candidates(cell)).collect(),
            orbits,
            doomed: std::array::from_fn(|_| Cell::new((Cells::NONE, Cells::NONE))),
            almost_locked: OnceCell::new(),
        };
        position.remove(Marks::NONE);
        position
    }

    /// Adds the packets that deny these placements.
    pub fn remove(&mut self, marks: Marks<W>) {
        for digit in 0..self.grid.size {
            let gone = marks[digit] & self.open[digit];
            gone.iter().for_each(|cell| self.digits[cell] &= !(1 << digit));
            self.open[digit] -= gone;
            self.settled[digit] -= marks[digit];
        }
        for cell in self.cells_with_one_digit().iter() {
            let digit = self.digits[cell].trailing_zeros() as usize;
            if !self.grid.peers[cell].meets(self.open[digit]) {
                self.digits[cell] = 0;
                self.open[digit] -= Cells::one(cell);
                self.settled[digit] |= Cells::one(cell);
            }
        }
        self.almost_locked.take();
    }

    pub fn cells_with_one_digit(&self) -> Cells<W> {
        let (mut once, mut twice) = (Cells::NONE, Cells::NONE);
        for digit in 0..self.grid.size {
            twice |= once & self.open[digit];
            once |= self.open[digit];
        }
        once - twice
    }

    /// The open cells with exactly so many digits.
    pub fn cells_with(&self, digits: usize) -> Cells<W> {
        self.open.cells().iter().filter(|&cell| count(self.digits[cell]) == digits).collect()
    }

    /// A digit's open cells in a house.
    #[inline]
    pub fn places(&self, house: usize, digit: usize) -> Cells<W> {
        self.grid.houses[house] & self.open[digit]
    }

    /// The houses in which a digit has exactly two places, with those places.
    pub fn conjugates(&self, digit: usize) -> impl Iterator<Item = (usize, [usize; 2])> + '_ {
        (0..self.grid.houses.len())
            .filter_map(move |house| Some((house, self.places(house, digit).pair()?)))
    }

    /// The open candidates of some cells.
    pub fn candidates_in(&self, cells: Cells<W>) -> Marks<W> {
        self.open & Marks::block(self.grid.geometry.all_digits(), cells)
    }

    pub fn packets(&self) -> PacketSet {
        self.grid.packets(self.open | self.settled).complement()
    }

    /// Whether a constraint has no candidate left.
    pub fn is_broken(&self) -> bool {
        let left = self.open | self.settled;
        let lacks = |digit| self.grid.houses.iter().any(|house| !house.meets(left[digit]));
        left.cells() != self.grid.cells || (0..self.grid.size).any(lacks)
    }

    /// Whether it is a board, or shows that there is none.
    pub fn is_final(&self) -> bool {
        self.open.is_empty() || self.is_broken()
    }
}
