//! A workbench for the mathematics of solving Sudoku.

mod budget;
mod group;

pub use budget::{Budget, Unknown};
