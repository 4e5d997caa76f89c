//! One player's copy of a puzzle.

use crate::error::{Error, Result};
use crate::game::moves::cell_name;
use crate::game::proof::clues;
use crate::game::{Move, Square};
use crate::generate::{Puzzle, Reveal};
use crate::packet::PacketSet;

#[derive(Clone, Debug)]
pub(super) struct Sheet {
    pub squares: Vec<Square>,
    pub bought: Vec<Reveal>,
    /// Each cell that a move changed, with what it held before.
    earlier: Vec<(usize, Square)>,
}

impl Sheet {
    pub fn new(puzzle: &Puzzle) -> Self {
        let square = |cell| puzzle.set.clue(cell).map_or(Square::Empty(0), Square::Given);
        let squares = (0..puzzle.set.geometry().cell_count()).map(square).collect();
        Self { squares, bought: Vec::new(), earlier: Vec::new() }
    }

    /// Makes a move that changes a sheet. Any other does nothing.
    pub fn write(&mut self, chosen: Move, puzzle: &Puzzle) -> Result<()> {
        let geometry = puzzle.set.geometry();
        let refuse =
            |cell, cause| Err(Error::input(format!("{} {cause}", cell_name(geometry, cell))));
        let (cell, square) = match chosen {
            Move::Put { cell, digit, .. } => (cell, Square::Filled(digit)),
            Move::Erase(cell) if self.squares[cell] == Square::Empty(0) => {
                return refuse(cell, "is empty");
            }
            Move::Erase(cell) => (cell, Square::Empty(0)),
            Move::Note { cell, digits } => match self.squares[cell] {
                Square::Empty(notes) => (cell, Square::Empty(notes ^ digits)),
                _ => return refuse(cell, "has a digit, so it takes no note"),
            },
            Move::Undo => {
                let (cell, square) =
                    self.earlier.pop().ok_or_else(|| Error::input("there is nothing to undo"))?;
                self.squares[cell] = square;
                return Ok(());
            }
            Move::Reveal(clue) if self.bought.contains(&clue) => {
                return Err(Error::input("you have bought that clue already"));
            }
            Move::Reveal(clue) => {
                for cell in clue.cells(geometry) {
                    self.squares[cell] = Square::Given(puzzle.board.digits()[cell].into());
                }
                self.bought.push(clue);
                return Ok(());
            }
            _ => return Ok(()),
        };
        if matches!(self.squares[cell], Square::Given(_)) {
            return refuse(cell, "is given, and cannot be changed");
        }
        self.earlier.push((cell, std::mem::replace(&mut self.squares[cell], square)));
        Ok(())
    }

    pub fn empty(&self) -> impl Iterator<Item = usize> {
        (0..self.squares.len()).filter(|&cell| self.squares[cell].digit().is_none())
    }

    /// The cells that hold a wrong digit, with that digit.
    pub fn mistakes(&self, puzzle: &Puzzle) -> impl Iterator<Item = (usize, usize)> {
        let written = self
            .squares
            .iter()
            .enumerate()
            .filter_map(|(cell, square)| Some((cell, square.digit()?)));
        written.filter(|&(cell, digit)| digit != usize::from(puzzle.board.digits()[cell]))
    }

    /// How many digits are right, printed ones too.
    pub fn right(&self, puzzle: &Puzzle) -> usize {
        self.squares.len() - self.empty().count() - self.mistakes(puzzle).count()
    }

    pub fn is_solved(&self, puzzle: &Puzzle) -> bool {
        self.right(puzzle) == self.squares.len()
    }

    /// All its digits as clues.
    pub fn clues(&self, puzzle: &Puzzle) -> PacketSet {
        clues(puzzle.set.geometry(), self.squares.iter().map(|square| square.digit().unwrap_or(0)))
    }
}
