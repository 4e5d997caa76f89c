//! The book of puzzles.
