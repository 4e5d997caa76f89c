//! Takes clues or packets from a board for as long as it stays the only one.
//!
//! If a set is proper with a clue, any second board without it has another digit in that cell. So one
//! yes-or-no question settles each clue, and two glances spare the solver most of those.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Unknown};
use crate::packet::{Board, Geometry, PacketSet, digits_in};
use crate::variety::Clauses;

/// What is taken away one at a time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grain {
    /// A clue, named by its cell.
    Clue,
    /// A packet, named by its index.
    Packet,
}

/// A proper subset of one board.
pub(super) struct Pit<'a> {
    geometry: &'a Geometry,
    grain: Grain,
    pub board: Board,
    pub set: PacketSet,
    /// For each house, the digits of its clues.
    given: Vec<u16>,
    /// For each house and digit, the board's cell.
    cells: Vec<usize>,
    chain: Vec<usize>,
    memory: Option<Memory>,
}

/// On grids that overlap, remembering beats a fresh search.
struct Memory {
    clauses: Clauses,
    /// For a grain that was once needed, the second board that showed it.
    rivals: FxHashMap<usize, PacketSet>,
}

impl<'a> Pit<'a> {
    pub fn new(geometry: &'a Geometry, board: Board, grain: Grain) -> Self {
        let size = geometry.size();
        let houses = geometry.houses();
        let mut cells = vec![0; houses.len() * size];
        for (places, house) in cells.chunks_mut(size).zip(houses) {
            for &cell in &house.cells {
                places[usize::from(board.digits()[cell]) - 1] = cell;
            }
        }
        Self {
            geometry,
            grain,
            set: board.packets(),
            board,
            given: vec![geometry.all_digits(); houses.len()],
            cells,
            chain: Vec::new(),
            memory: (geometry.side() > size).then(|| Memory {
                clauses: Clauses::new(&PacketSet::empty(geometry)),
                rivals: FxHashMap::default(),
            }),
        }
    }

    /// Takes all of some grains that are there, or none if a second board would appear.
    pub fn take(&mut self, grains: &[usize], budget: &mut Budget) -> Result<bool, Unknown> {
        for (taken, &grain) in grains.iter().enumerate() {
            self.toggle(&[grain]);
            if self.is_needed(grain, budget)? {
                self.toggle(&grains[..=taken]);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Puts back those grains that are gone, and removes those that are there.
    pub fn toggle(&mut self, grains: &[usize]) {
        for &grain in grains {
            match self.grain {
                Grain::Packet if self.set.has(grain) => self.set.remove(grain),
                Grain::Packet => self.set.insert(grain),
                Grain::Clue => {
                    let bit = 1 << self.digit(grain);
                    if self.is_clue(grain) {
                        let packets = &self.geometry.constraints()[grain];
                        packets.iter().for_each(|&index| self.set.remove(index));
                    } else {
                        self.set.restrict(grain, bit);
                    }
                    let houses = self.geometry.houses_of(grain);
                    houses.iter().for_each(|&house| self.given[house] ^= bit);
                }
            }
        }
    }

    /// Whether a second board has appeared now that this grain is gone.
    fn is_needed(&mut self, grain: usize, budget: &mut Budget) -> Result<bool, Unknown> {
        budget.spend(1)?;
        match self.grain {
            Grain::Clue if self.is_single(grain) => Ok(false),
            Grain::Clue => Ok(self.can_swap(grain) || self.has_rival(grain, budget)?),
            Grain::Packet => self.has_rival(grain, budget),
        }
    }

    /// Whether the clues make a blank cell a naked or a hidden single.
    fn is_single(&self, cell: usize) -> bool {
        let geometry = self.geometry;
        let bit = 1 << self.digit(cell);
        let is_shut =
            |&other: &usize| other == cell || self.seen(other) & bit != 0 || self.is_clue(other);
        let is_last_place = |&house: &usize| geometry.houses()[house].cells.iter().all(is_shut);
        self.seen(cell) | bit == geometry.all_digits()
            || geometry.houses_of(cell).iter().any(is_last_place)
    }

    /// Whether a blank cell's digit and another can change places along a chain of blank cells.
    fn can_swap(&mut self, start: usize) -> bool {
        let geometry = self.geometry;
        let own = self.digit(start);
        let others = geometry.all_digits() & !self.seen(start) & !(1 << own);
        digits_in(others).any(|other| {
            let both = 1 << own | 1 << (other - 1);
            self.chain.clear();
            self.chain.push(start);
            let mut done = 0;
            while let Some(&cell) = self.chain.get(done) {
                if self.seen(cell) & both != 0 {
                    return false;
                }
                let partner = own + other - 1 - self.digit(cell);
                for house in geometry.houses_of(cell) {
                    let next = self.cells[house * geometry.size() + partner];
                    if !self.chain.contains(&next) {
                        self.chain.push(next);
                    }
                }
                done += 1;
            }
            true
        })
    }

    /// Whether some board lacks a grain that is gone.
    fn has_rival(&mut self, grain: usize, budget: &mut Budget) -> Result<bool, Unknown> {
        let geometry = self.geometry;
        let set = &self.set;
        let question = match self.grain {
            Grain::Clue => set.with(geometry.index(grain, self.digit(grain) + 1)),
            Grain::Packet => set.with_clue(grain),
        };
        let Some(Memory { clauses, rivals }) = &mut self.memory else {
            return Ok(question.count(1, budget)? > 0);
        };
        if rivals.get(&grain).is_some_and(|rival| question.is_subset(rival)) {
            return Ok(true);
        }
        // The solver counts only its conflicts, and here its assumptions are most of the work.
        budget.spend(geometry.cell_count() as u64)?;
        let clue = |cell| Some(geometry.index(cell, question.clue(cell)?));
        let is_blank = |&index: &usize| question.clue(geometry.cell_of(index)).is_none();
        let clues = (0..geometry.cell_count()).filter_map(clue);
        let rival = clauses.board(question.indices().filter(is_blank), clues, budget)?;
        Ok(rival.map(|rival| rivals.insert(grain, rival.packets())).is_some())
    }

    /// The board's digit, from 0.
    fn digit(&self, cell: usize) -> usize {
        usize::from(self.board.digits()[cell]) - 1
    }

    fn is_clue(&self, cell: usize) -> bool {
        self.given[self.geometry.houses_of(cell)[0]] >> self.digit(cell) & 1 == 1
    }

    /// The digits of the clues in a cell's houses.
    fn seen(&self, cell: usize) -> u16 {
        self.geometry.houses_of(cell).iter().fold(0, |seen, &house| seen | self.given[house])
    }
}
