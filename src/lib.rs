//! A workbench for the mathematics of solving Sudoku.

mod answer;
mod budget;
pub mod census;
mod check;
mod claim;
#[doc(hidden)]
pub mod cli;
mod conjecture;
mod error;
mod export;
pub mod figure;
mod format;
mod group;
mod packet;
mod prose;
#[cfg(test)]
mod samples;
mod sat;
mod solving;
pub mod strategy;
mod symmetry;
mod variety;

pub use budget::{Budget, Unknown};
pub use claim::{Checked, Evidence, Report, Verdict};
pub use conjecture::Factorisation;
pub use error::{Error, InputError, Result};
pub use packet::{Board, Geometry, Packet, PacketSet};
pub use solving::{PacketMap, Simple, SolvingSymmetry};
pub use symmetry::{Group, ShortestWord, Symmetry};
pub use variety::Boards;
