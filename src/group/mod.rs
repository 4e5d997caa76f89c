//! Permutation groups. Nothing here knows about Sudoku.
//!
//! Composition is right to left throughout: `a * b` does `b` first. The methods are meant for
//! degrees up to a few thousand, and every result is exact.

mod automorphisms;
mod chain;
#[cfg(test)]
mod examples;
mod perm;
mod perm_group;
mod shortest;

pub(crate) use automorphisms::automorphisms;
pub(crate) use perm::Perm;
pub(crate) use perm_group::PermGroup;
