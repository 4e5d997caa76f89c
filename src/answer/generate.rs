//! The answers of `generate`.

use std::fmt;

use serde::Serialize;

use crate::generate::Puzzle;
use crate::packet::{Board, PacketSet};
use crate::symmetry::Symmetry;

#[derive(Serialize)]
pub(crate) struct Generated {
    /// A character for each cell, or for each packet if it is not just clues.
    puzzle: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    packets: Option<PacketSet>,
    #[serde(flatten)]
    origin: Origin,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Origin {
    Made { board: Board, clues: usize },
    Twin { symmetry: Symmetry },
}

impl Generated {
    fn new(set: PacketSet, origin: Origin) -> Self {
        match set.puzzle() {
            Some(puzzle) => Self { puzzle, packets: None, origin },
            None => Self { puzzle: set.to_string(), packets: Some(set), origin },
        }
    }
}

impl From<Puzzle> for Generated {
    fn from(puzzle: Puzzle) -> Self {
        let clues = puzzle.clues();
        Self::new(puzzle.set, Origin::Made { board: puzzle.board, clues })
    }
}

/// A twin, and the symmetry that gives it.
impl From<(PacketSet, Symmetry)> for Generated {
    fn from((twin, symmetry): (PacketSet, Symmetry)) -> Self {
        Self::new(twin, Origin::Twin { symmetry })
    }
}

impl fmt::Display for Generated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.puzzle)
    }
}
