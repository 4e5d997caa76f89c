//! Symmetric patterns of clues. The digits play no part, and a named pattern need not be a symmetry
//! of the houses, so a jigsaw or 6×6 can have a quarter turn.

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::group::Perm;
use crate::packet::Geometry;
use crate::symmetry::Symmetry;

/// Maps a cell's row and column. The third argument is the grid's side plus one.
type Move = fn(usize, usize, usize) -> (usize, usize);

const MOVES: [(&str, Move); 6] = [
    ("half-turn", |row, column, side_plus_one| (side_plus_one - row, side_plus_one - column)),
    ("quarter-turn", |row, column, side_plus_one| (column, side_plus_one - row)),
    ("mirror", |row, column, side_plus_one| (row, side_plus_one - column)),
    ("flip", |row, column, side_plus_one| (side_plus_one - row, column)),
    ("diagonal", |row, column, _| (column, row)),
    ("antidiagonal", |row, column, side_plus_one| (side_plus_one - column, side_plus_one - row)),
];

/// A permutation of the cells that must take clues to clues.
#[derive(Clone, Debug)]
pub(crate) struct Pattern(pub(super) Perm);

impl Pattern {
    /// The names, with commas between.
    pub fn names() -> String {
        MOVES.iter().map(|(name, _)| name).join(", ")
    }

    /// A name, or the word of a position symmetry.
    pub fn parse(text: &str, geometry: &Geometry) -> Result<Self> {
        let text = text.trim();
        let Some((_, moved)) = MOVES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text))
        else {
            let word = Symmetry::parse(text, geometry);
            let is_name =
                text.len() > 2 && !text.contains(|c: char| "*∘^(".contains(c) || c.is_numeric());
            return match word {
                Ok(pi) if pi.digits().is_identity() => Ok(Self(pi.cells().clone())),
                Ok(_) => Err(Error::input("a pattern moves cells only; ‹symmetry› also relabels")),
                Err(_) if is_name => Err(Error::input(format!(
                    "there is no such pattern; give a word, or one of {}",
                    Self::names()
                ))),
                Err(error) => Err(error),
            };
        };
        let image = |cell| {
            let (row, column) = geometry.position(cell);
            let (row, column) = moved(row, column, geometry.side() + 1);
            geometry.cell_at(row, column)
        };
        let cells = Perm::from_images((0..geometry.cell_count()).filter_map(image));
        Ok(Self(cells.expect("every geometry's outline has the symmetries of a square")))
    }
}
