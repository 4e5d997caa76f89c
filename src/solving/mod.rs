//! Solving symmetries: invertible maps on packet sets that keep every variety.
//!
//! A [`Simple`] one toggles what its trigger implies. A [`SolvingSymmetry`] is a word of those, and
//! a [`PacketMap`] is any word that mixes them with symmetries of the grid.

mod circuit;
mod conjugacy;
mod group;
mod map;
mod parse;
mod simple;
mod size;
#[cfg(test)]
mod tests;
mod word;

pub use group::MapGroup;
pub(crate) use group::{Anatomy, Feeding};
pub use map::PacketMap;
pub use simple::Simple;
pub(crate) use size::ensure_word_fits;
pub use word::SolvingSymmetry;
