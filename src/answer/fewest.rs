//! The answer of `fewest`.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use crate::fewest::Found;
use crate::packet::{Board, PacketSet};
use crate::prose::{counted, listed};

#[derive(Serialize)]
pub(crate) struct Fewest {
    geometry: String,
    size: usize,
    packets: PacketSet,
    notation: String,
    board: Board,
    /// The size that each walk reached.
    walks: Vec<usize>,
}

impl Fewest {
    pub fn of(Found { packets, board, sizes }: &Found) -> Self {
        Self {
            geometry: packets.geometry().to_string(),
            size: packets.len(),
            packets: packets.clone(),
            notation: packets.notation(),
            board: board.clone(),
            walks: sizes.clone(),
        }
    }
}

impl fmt::Display for Fewest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, notation, board, walks, .. } = self;
        let tally = walks.iter().sorted().dedup_with_count();
        let tally = tally.map(|(walks, size)| format!("{size} ({})", counted(walks, "walk")));
        writeln!(f, "size    {size}\npackets {notation}\nboard   {board}\n")?;
        writeln!(f, "The walks reached {}. A smaller set may exist.", listed(tally))
    }
}
