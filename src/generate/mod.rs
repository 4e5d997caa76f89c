//! Puzzles to order.
