//! Sudoku Among Friends: rounds of one, two and three digits on one puzzle.

mod game;
mod players;

pub(super) use game::FriendsGame;

use super::cards::table::{Cells, Table, each, houses_of};
use super::{Skill, random_for_move};
use crate::generate::Puzzle;

pub(crate) const HANDICAPS: [i32; 5] = [0, 4, 6, 8, 10];
const COMPLETED: i32 = 10;
const LEFT_OUT: i32 = 10;
/// The bonus, by the number of identical digits in a turn.
const ALIKE: [i32; 4] = [0, 0, 2, 3];

#[derive(Clone, Copy, Debug)]
pub(super) struct Friends {
    pub table: Table,
    board: [u8; 81],
    players: usize,
    pub scores: [i32; 5],
    /// From 0.
    pub round: usize,
    pub is_final: bool,
    order: [usize; 5],
    /// The place in that order of the player in turn.
    place: usize,
    pub turn: Turn,
}

/// What has happened in a turn so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turn {
    pub entered: usize,
    /// The right digits among them, and 0 for the others.
    right: [usize; 3],
    completed: bool,
    penalised: bool,
}

/// What one digit has earned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Earned {
    pub value: i32,
    pub alike: i32,
    pub completed: i32,
    pub penalty: i32,
}

impl Earned {
    pub fn total(self) -> i32 {
        self.value + self.alike + self.completed - self.penalty
    }
}

/// A 9×9 puzzle in few bytes, since a study keeps up to two million.
#[derive(Clone, Copy)]
pub(super) struct Start {
    board: [u8; 81],
    clues: Cells,
}

impl Start {
    pub fn new(puzzle: &Puzzle) -> Self {
        let board = puzzle.board.digits().try_into().expect("the puzzle is 9×9");
        Self { board, clues: Table::of(&puzzle.set).up }
    }
}

impl Friends {
    /// The start of the game, with a handicap for each player.
    pub fn new(Start { board, clues }: Start, handicaps: &[i32]) -> Self {
        let mut game = Self {
            table: Table::empty_grid(),
            board,
            players: handicaps.len(),
            scores: [0; 5],
            round: 0,
            is_final: false,
            order: [0; 5],
            place: 0,
            turn: Turn::default(),
        };
        for cell in each(clues) {
            game.table.lay(cell, game.answer(cell));
        }
        game.scores[..handicaps.len()].copy_from_slice(handicaps);
        game.begin_round();
        game
    }

    /// The end of a game between computers, without the text of the rulings.
    pub fn played_out(mut self, skill: Skill, seed: u64) -> Self {
        let mut number = 0;
        while !self.is_over() {
            self.fill(self.choose(skill, &mut random_for_move(seed, number)));
            number += 1;
        }
        self
    }

    pub fn is_over(&self) -> bool {
        self.table.empty() == 0
    }

    pub fn mover(&self) -> usize {
        self.order[self.place]
    }

    /// How many digits a turn of this round has.
    pub fn digits(&self) -> usize {
        self.round % 3 + 1
    }

    pub fn answer(&self, cell: usize) -> usize {
        self.board[cell].into()
    }

    /// The players who get no cell in the final round, once the game is over.
    pub fn left_out(&self) -> &[usize] {
        &self.order[self.place + 1..self.players]
    }

    /// Enters a digit in an empty cell. The cell gets the right one in any case.
    pub fn enter(&mut self, cell: usize, digit: usize) -> Earned {
        let mut earned = Earned::default();
        self.table.lay(cell, self.answer(cell));
        if digit == self.answer(cell) {
            let before = self.turn.right.iter().filter(|&&right| right == digit).count();
            self.turn.right[self.turn.entered] = digit;
            earned.value = digit as i32;
            earned.alike = ALIKE[before + 1] - ALIKE[before];
            let completes = houses_of(cell).iter().any(|house| house & self.table.empty() == 0);
            if completes && !std::mem::replace(&mut self.turn.completed, true) {
                earned.completed = COMPLETED;
            }
        } else if !std::mem::replace(&mut self.turn.penalised, true) {
            earned.penalty = self.digits() as i32;
        }
        self.scores[self.mover()] += earned.total();
        self.turn.entered += 1;
        if self.is_over() {
            for place in self.place + 1..self.players {
                self.scores[self.order[place]] += LEFT_OUT;
            }
        } else if self.turn.entered == self.digits() {
            self.end_turn();
        }
        earned
    }

    /// Enters the right digit.
    fn fill(&mut self, cell: usize) -> Earned {
        self.enter(cell, self.answer(cell))
    }

    pub fn end_turn(&mut self) {
        self.turn = Turn::default();
        self.place += 1;
        if self.place == self.players {
            self.round += 1;
            self.begin_round();
        }
    }

    fn begin_round(&mut self) {
        self.place = 0;
        self.order = [0, 1, 2, 3, 4];
        self.is_final = self.table.empty().count_ones() as usize <= self.players * self.digits();
        if self.is_final {
            // The sort is stable, so equal scores keep the first order.
            self.order[..self.players].sort_by_key(|&seat| self.scores[seat]);
        }
    }
}
