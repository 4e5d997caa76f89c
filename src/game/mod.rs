//! The rulebooks' games.
