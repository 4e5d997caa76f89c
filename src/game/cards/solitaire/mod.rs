//! Solitaire Sudoku. All of this state is public: a turned card's digit comes from outside.

pub(super) mod game;

use super::table::{Pile, Table, digits_in_pile, each};
use crate::game::moves::Move;

/// The rulebook calls any higher score excellent.
pub(crate) const GOOD: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Solitaire {
    pub table: Table,
    pub hand: Pile,
    /// The player has stopped, or made another move while a third card was due.
    pub stopped: bool,
}

impl Solitaire {
    pub const START: Self = Self { table: Table::FACE_DOWN, hand: [0; 9], stopped: false };

    /// The digit of which a third card is held. It must be placed at once.
    pub fn due(&self) -> Option<usize> {
        (1..10).find(|digit| self.hand[digit - 1] > 2)
    }

    pub fn is_over(&self) -> bool {
        let stuck = |digit| self.table.places(digit) == 0;
        let all_stuck = || self.table.down == 0 && digits_in_pile(self.hand).all(stuck);
        self.stopped || self.due().map_or_else(all_stuck, stuck)
    }

    /// Whether every card is turned and none is due. The player may still be placing cards.
    pub fn is_won(&self) -> bool {
        self.table.down == 0 && self.due().is_none()
    }

    /// For each digit 3, 1 or 0 points, as none, one or two cards of it are held.
    pub fn score(&self) -> i32 {
        let points = || self.hand.iter().map(|&held| [3, 1, 0][usize::from(held)]).sum();
        if self.is_won() { points() } else { 0 }
    }

    /// The moves that do not lose at once.
    pub fn moves(&self) -> Vec<Move> {
        let due = self.due();
        let turns = each(if due.is_some() { 0 } else { self.table.down }).map(Move::Turn);
        let digits = digits_in_pile(self.hand).filter(|&digit| due.is_none_or(|due| due == digit));
        let puts = |digit| each(self.table.places(digit)).map(move |cell| Move::put(cell, digit));
        turns.chain(digits.flat_map(puts)).collect()
    }

    /// Turns a face-down card, and tells whether it stays on the table.
    pub fn turn_card(&mut self, cell: usize, digit: usize) -> bool {
        let stays = self.table.turn(cell, digit);
        self.hand[digit - 1] += u8::from(!stays);
        stays
    }

    /// Places a card from the hand in an empty cell with which it is compatible.
    pub fn place(&mut self, cell: usize, digit: usize) {
        self.hand[digit - 1] -= 1;
        self.table.lay(cell, digit);
    }
}
