//! Takes clues or packets from a board for as long as it stays the only one.
//!
//! If a set is proper with a clue, any second board without it has another digit in that cell. So
//! one call of the solver decides each clue, and two quick tests avoid most of those calls.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Unknown};
use crate::packet::{Board, Geometry, PacketSet, digits_in};
use crate::variety::Clauses;

/// What is taken away one at a time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    /// A clue, named by its cell.
    Clue,
    /// A packet, named by its index.
    Packet,
}

/// A proper subset of one board.
pub(super) struct Digger<'a> {
    geometry: &'a Geometry,
    unit: Unit,
    pub board: Board,
    pub set: PacketSet,
    /// For each house, the digits of its clues.
    given: Vec<u16>,
    /// For each house and digit, the board's cell.
    cells: Vec<usize>,
    chain: Vec<usize>,
    sat_cache: Option<SatCache>,
}

/// On grids that overlap, an incremental SAT solver is faster than a fresh search.
struct SatCache {
    clauses: Clauses,
    /// For a unit that was once needed, the second board that showed it.
    second_boards: FxHashMap<usize, PacketSet>,
}

impl<'a> Digger<'a> {
    pub fn new(geometry: &'a Geometry, board: Board, unit: Unit) -> Self {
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
            unit,
            set: board.packets(),
            board,
            given: vec![geometry.all_digits(); houses.len()],
            cells,
            chain: Vec::new(),
            sat_cache: (geometry.side() > size).then(|| SatCache {
                clauses: Clauses::new(&PacketSet::empty(geometry)),
                second_boards: FxHashMap::default(),
            }),
        }
    }

    /// Removes all these units, or none if a second board would appear.
    pub fn take(&mut self, units: &[usize], budget: &mut Budget) -> Result<bool, Unknown> {
        for (taken, &unit) in units.iter().enumerate() {
            self.toggle(&[unit]);
            if self.is_needed(unit, budget)? {
                self.toggle(&units[..=taken]);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Puts back those units that are gone, and removes those that are there.
    pub fn toggle(&mut self, units: &[usize]) {
        for &unit in units {
            match self.unit {
                Unit::Packet if self.set.has(unit) => self.set.remove(unit),
                Unit::Packet => self.set.insert(unit),
                Unit::Clue => {
                    let bit = 1 << self.digit(unit);
                    if self.is_clue(unit) {
                        let packets = &self.geometry.constraints()[unit];
                        packets.iter().for_each(|&index| self.set.remove(index));
                    } else {
                        self.set.restrict(unit, bit);
                    }
                    let houses = self.geometry.houses_of(unit);
                    houses.iter().for_each(|&house| self.given[house] ^= bit);
                }
            }
        }
    }

    /// Whether a second board has appeared now that this unit is gone.
    fn is_needed(&mut self, unit: usize, budget: &mut Budget) -> Result<bool, Unknown> {
        budget.spend(1)?;
        match self.unit {
            Unit::Clue if self.is_single(unit) => Ok(false),
            Unit::Clue => Ok(self.can_swap(unit) || self.has_second_board(unit, budget)?),
            Unit::Packet => self.has_second_board(unit, budget),
        }
    }

    /// Whether the clues make a blank cell a naked or a hidden single.
    fn is_single(&self, cell: usize) -> bool {
        let geometry = self.geometry;
        let bit = 1 << self.digit(cell);
        let is_ruled_out = |&other: &usize| {
            other == cell || self.clue_digits_around(other) & bit != 0 || self.is_clue(other)
        };
        let is_last_place =
            |&house: &usize| geometry.houses()[house].cells.iter().all(is_ruled_out);
        self.clue_digits_around(cell) | bit == geometry.all_digits()
            || geometry.houses_of(cell).iter().any(is_last_place)
    }

    /// Whether a blank cell's digit and another can change places along a chain of blank cells.
    fn can_swap(&mut self, start: usize) -> bool {
        let geometry = self.geometry;
        let own = self.digit(start);
        let others = geometry.all_digits() & !self.clue_digits_around(start) & !(1 << own);
        digits_in(others).any(|other| {
            let both = 1 << own | 1 << (other - 1);
            self.chain.clear();
            self.chain.push(start);
            let mut done = 0;
            while let Some(&cell) = self.chain.get(done) {
                if self.clue_digits_around(cell) & both != 0 {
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

    /// Whether some board lacks this unit, which has been removed.
    fn has_second_board(&mut self, unit: usize, budget: &mut Budget) -> Result<bool, Unknown> {
        let geometry = self.geometry;
        let set = &self.set;
        let question = match self.unit {
            Unit::Clue => set.with(geometry.index(unit, self.digit(unit) + 1)),
            Unit::Packet => set.with_clue(unit),
        };
        let Some(SatCache { clauses, second_boards }) = &mut self.sat_cache else {
            return Ok(question.count(1, budget)? > 0);
        };
        if second_boards.get(&unit).is_some_and(|second_board| question.is_subset(second_board)) {
            return Ok(true);
        }
        // The solver counts only its conflicts, and here its assumptions are most of the work.
        budget.spend(geometry.cell_count() as u64)?;
        let clue = |cell| Some(geometry.index(cell, question.clue(cell)?));
        let is_blank = |&index: &usize| question.clue(geometry.cell_of(index)).is_none();
        let clues = (0..geometry.cell_count()).filter_map(clue);
        let second_board = clauses.board(question.indices().filter(is_blank), clues, budget)?;
        Ok(second_board
            .map(|second_board| second_boards.insert(unit, second_board.packets()))
            .is_some())
    }

    /// The board's digit, from 0.
    fn digit(&self, cell: usize) -> usize {
        usize::from(self.board.digits()[cell]) - 1
    }

    fn is_clue(&self, cell: usize) -> bool {
        self.given[self.geometry.houses_of(cell)[0]] >> self.digit(cell) & 1 == 1
    }

    /// The digits of the clues in a cell's houses.
    fn clue_digits_around(&self, cell: usize) -> u16 {
        self.geometry.houses_of(cell).iter().fold(0, |seen, &house| seen | self.given[house])
    }
}
