//! A workbench for the mathematics of solving Sudoku.

mod budget;
mod error;
mod group;
mod packet;
pub mod strategy;

pub use budget::{Budget, Unknown};
pub use error::{Error, InputError, Result};
pub use packet::{Board, Geometry, Packet, PacketSet};
