//! Challenge Sudoku. All of this state is public: a turned card's digit comes from outside.

pub(super) mod game;

use super::table::{Pile, Table, digits_in_pile, each, has, size};
use crate::game::moves::Move;

/// The cell whose card is face up at the start.
pub(crate) const CENTRE: usize = 40;
const ADDED: i32 = 10;
const COMPULSORY: i32 = 20;
pub(crate) const TOO_SLOW: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Challenge {
    pub table: Table,
    pub players: usize,
    pub turn: usize,
    pub scores: [i32; 4],
    pub hands: [Pile; 4],
    /// Each player's cards that no cell can take any more.
    pub aside: [Pile; 4],
    /// The cards that were lost by moves that are not permitted.
    pub forfeited: Pile,
}

/// Why adding a card is not permitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Foul {
    Incompatible,
    NotCompulsory,
    /// The cell is face down, and the position was not declared compulsory.
    Undeclared,
}

impl Challenge {
    pub fn new(players: usize, centre: usize) -> Self {
        let mut table = Table::FACE_DOWN;
        table.turn(CENTRE, centre);
        let none = [[0; 9]; 4];
        Self {
            table,
            players,
            turn: 0,
            scores: [0; 4],
            hands: none,
            aside: none,
            forfeited: [0; 9],
        }
    }

    pub fn hand(&self) -> Pile {
        self.hands[self.turn]
    }

    /// Whether the player in turn has no move. A card in hand always has an open cell.
    pub fn is_over(&self) -> bool {
        self.table.down == 0 && size(self.hand()) == 0
    }

    /// The permitted moves. A compulsory position is always declared.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves: Vec<_> = each(self.table.down).map(Move::Turn).collect();
        for digit in digits_in_pile(self.hand()) {
            let forced = self.table.compulsory(digit);
            let put = |cell| Move::Put { cell, digit, compulsory: has(forced, cell) };
            moves.extend(each(forced | self.table.places(digit)).map(put));
        }
        moves
    }

    /// What a player earns for adding a card now.
    pub fn reward(&self, player: usize, compulsory: bool) -> i32 {
        (if compulsory { COMPULSORY } else { ADDED }) - (size(self.hands[player]) - 1)
    }

    /// Turns a face-down card. It gives the points, or `None` if the player must take the card.
    pub fn turn_card(&mut self, cell: usize, digit: usize) -> Option<i32> {
        let points = self.table.in_sight(cell);
        let stays = self.table.turn(cell, digit);
        self.hands[self.turn][digit - 1] += u8::from(!stays);
        self.end_turn(if stays { points } else { 0 });
        stays.then_some(points)
    }

    /// Adds a card from the hand to a cell that is not face up, and gives the points.
    pub fn add(&mut self, cell: usize, digit: usize, declared: bool) -> Result<i32, Foul> {
        let ruling = if !has(self.table.open(digit), cell) {
            Err(Foul::Incompatible)
        } else if declared && !has(self.table.compulsory(digit), cell) {
            Err(Foul::NotCompulsory)
        } else if !declared && has(self.table.down, cell) {
            Err(Foul::Undeclared)
        } else {
            Ok(self.reward(self.turn, declared))
        };
        self.hands[self.turn][digit - 1] -= 1;
        match ruling {
            Ok(_) => self.table.lay(cell, digit),
            Err(_) => self.forfeited[digit - 1] += 1,
        }
        self.end_turn(ruling.unwrap_or(0));
        ruling
    }

    pub fn overrun(&mut self) {
        self.end_turn(-TOO_SLOW);
    }

    /// Setting an impossible card aside can only help its holder, so it is done for everybody.
    fn end_turn(&mut self, points: i32) {
        self.scores[self.turn] += points;
        for digit in (1..10).filter(|&digit| self.table.open(digit) == 0) {
            for (hand, aside) in self.hands.iter_mut().zip(&mut self.aside) {
                aside[digit - 1] += std::mem::take(&mut hand[digit - 1]);
            }
        }
        self.turn = (self.turn + 1) % self.players;
    }
}
